/* Finds a folder's declarations, and looks them up. For config.h. */

#include "addr/lex.h"
#include "base/path.h"
#include "config/config.h"

#define MAX_SPELLING 1024

static const struct {
	const char *block, *prefix;
	size_t labels;
} kinds[] = {
	[DECLARED_RESOURCE] = { "resource", "", 2 },
	[DECLARED_DATA] = { "data", "data.", 2 },
	[DECLARED_EPHEMERAL] = { "ephemeral", "ephemeral.", 2 },
	[DECLARED_CALL] = { "module", "", 1 },
	[DECLARED_VARIABLE] = { "variable", "", 1 },
	[DECLARED_LOCAL] = { "locals", "", 0 },
	[DECLARED_OUTPUT] = { "output", "output:", 1 },
};

static void declare(struct arena *arena, struct folder *folder,
		    enum declared kind, const struct hcl *node, struct str type,
		    struct str name)
{
	const char *spelling =
		arena_printf(arena, "%s%.*s.%.*s", kinds[kind].prefix,
			     STR_ARG(type), STR_ARG(name));
	struct declaration *declaration = MAP_ENSURE(
		&folder->by_spelling, str_from(spelling), struct declaration);

	if (declaration->node) {
		declaration->again = node;
		return;
	}
	*declaration = (struct declaration){ kind, spelling, type,
					     name, node,     .folder = folder };
	VEC_ADD(arena, folder->declarations, declaration);
}

static void declare_block(struct arena *arena, struct folder *folder,
			  const struct hcl *block)
{
	const struct hcl *first = block->child,
			 *second = first ? first->next : NULL;
	size_t labels = hcl_is(first, HCL_LABEL, NULL) +
			hcl_is(second, HCL_LABEL, NULL);
	enum declared kind = 0;

	while (kind < COUNT_OF(kinds) &&
	       !hcl_is(block, HCL_BLOCK, kinds[kind].block))
		kind++;
	if (kind == COUNT_OF(kinds) || labels != kinds[kind].labels)
		return;
	if (labels == 2)
		declare(arena, folder, kind, block, first->name, second->name);
	else if (labels == 1)
		declare(arena, folder, kind, block,
			kind == DECLARED_VARIABLE ? STR("var") : block->name,
			first->name);
	for (; !labels && first; first = first->next)
		if (first->kind == HCL_ATTRIBUTE)
			declare(arena, folder, kind, first, STR("local"),
				first->name);
}

void folder_index(struct arena *arena, struct folder *folder)
{
	folder->by_spelling.arena = arena;
	VEC_EACH (const struct source *source, folder->sources) {
		for (const struct hcl *block = hcl_child(source->tree, 0);
		     block && !source->is_test; block = block->next)
			declare_block(arena, folder, block);
		/*
		 * Declare each JSON block twice. is_redeclared() is then true,
		 * so nothing edits the block or trusts its values.
		 */
		HCL_EACH (block, source->outline) {
			declare_block(arena, folder, block);
			declare_block(arena, folder, block);
		}
	}
	VEC_EACH (struct source *source, folder->sources)
		if (!source->is_test)
			references_add(arena, folder, source->tree);
}

const struct declaration *folder_find(const struct folder *folder,
				      struct str spelling)
{
	return map_get(&folder->by_spelling, spelling);
}

/* Append one dot-separated part to a spelling. False if it does not fit. */
static bool append(char *spelling, size_t *len, struct str part)
{
	if (*len + part.len + 1 >= MAX_SPELLING)
		return false;
	if (*len)
		spelling[(*len)++] = '.';
	memcpy(spelling + *len, part.ptr, part.len);
	*len += part.len;
	return true;
}

/*
 * A reference has two parts (var.x) or three (data.t.x), and resource.t.x means
 * t.x. This is called for nearly every node, so it builds the spelling on the
 * stack.
 */
const struct declaration *referenced(const struct folder *folder,
				     const struct hcl *node)
{
	const struct declaration *declaration;
	const struct hcl *type, *head;
	char spelling[MAX_SPELLING];
	size_t len = 0;

	if (!hcl_is(node, HCL_MEMBER, NULL))
		return NULL;
	type = node->child;
	head = type->kind == HCL_MEMBER ? type->child : type;
	if (head->kind != HCL_NAME ||
	    (head != type && !str_is(head->name, "resource") &&
	     !append(spelling, &len, head->name)) ||
	    !append(spelling, &len, type->name) ||
	    !append(spelling, &len, node->name))
		return NULL;
	declaration = folder_find(folder, (struct str){ spelling, len });
	return declaration && !hcl_binding(node, head->name) ? declaration
							     : NULL;
}

const struct declaration *declared_by(struct arena *scratch,
				      const struct folder *folder,
				      const struct hcl *block)
{
	const struct hcl *first = block->child;
	bool is_call = hcl_is(block, HCL_BLOCK, "module");
	const struct hcl *last = is_call || !first ? first : first->next;
	struct str type;

	if (!hcl_is(last, HCL_LABEL, NULL) || block->parent->kind != HCL_FILE)
		return NULL;
	type = is_call ? block->name : first->name;
	if (!is_call && !str_is(block->name, "resource"))
		type = str_printf(scratch, "%.*s.%.*s", STR_ARG(block->name),
				  STR_ARG(type));
	return folder_named(scratch, folder, type, last->name);
}

bool is_redeclared(const struct declaration *declaration)
{
	return declaration->again &&
	       (declaration->again == declaration->node ||
		!str_equal(declaration->again->text, declaration->node->text));
}

const struct declaration *folder_named(struct arena *scratch,
				       const struct folder *folder,
				       struct str type, struct str name)
{
	return folder_find(folder, str_printf(scratch, "%.*s.%.*s",
					      STR_ARG(type), STR_ARG(name)));
}

const struct declaration *folder_output(struct arena *scratch,
					const struct folder *folder,
					struct str name)
{
	return folder_named(scratch, folder, STR(OUTPUT_KIND), name);
}

bool is_repeated(const struct declaration *declaration)
{
	return declaration->kind <= DECLARED_CALL &&
	       (hcl_value(declaration->node, "count") ||
		hcl_value(declaration->node, "for_each") ||
		hcl_value(declaration->again, "count") ||
		hcl_value(declaration->again, "for_each"));
}

bool is_set_true(const struct hcl *block, const char *name)
{
	const struct hcl *value = hcl_unwrap(hcl_value(block, name));

	return value && !hcl_is(value, HCL_NAME, "false");
}

const char *spelled_as(struct arena *arena,
		       const struct declaration *declaration, struct str name)
{
	return arena_printf(
		arena, "%.*s%.*s",
		(int)(strlen(declaration->spelling) - declaration->name.len),
		declaration->spelling, STR_ARG(name));
}

const struct hcl *item_around(const struct hcl *node)
{
	const struct hcl *top = hcl_top_block(node);

	return node != top && hcl_is(top, HCL_BLOCK, "locals")
		       ? hcl_enclosing(node, HCL_ATTRIBUTE)
		       : top;
}

struct addr declaration_addr(struct arena *arena,
			     const struct declaration *declaration,
			     const struct module *path)
{
	enum mode mode = declaration->kind == DECLARED_DATA ? MODE_DATA
			 : declaration->kind == DECLARED_EPHEMERAL
				 ? MODE_EPHEMERAL
				 : MODE_MANAGED;
	struct step *step = NEW(arena, struct step, 1);

	if (declaration->kind != DECLARED_CALL)
		return (struct addr){ path, mode, .type = declaration->type,
				      .name = declaration->name };
	step->name = declaration->name;
	return addr_of_module(
		module_join(arena, path, module_make(arena, step, 1), 0));
}

struct str literal_text(struct arena *arena, const struct hcl *node)
{
	struct error unused = { .arena = arena };
	struct key key;

	if (hcl_is(node, HCL_WORD, NULL))
		return node->name;
	if (!hcl_is(node, HCL_QUOTED, NULL) ||
	    (node->child &&
	     (node->child->kind != HCL_TEXT || node->child->next)) ||
	    lex_string(&(struct lexer){ cursor_on(node->text), arena, &unused,
					false },
		       &key) < 0)
		return NO_STR;
	return key.text;
}

const struct source *source_of_node(const struct hcl *node)
{
	const struct hcl *file = hcl_enclosing(node, HCL_FILE);

	return file ? file->notes : NULL;
}

int refuse_at(struct error *err, const struct hcl *node, const char *format,
	      ...)
{
	struct buf text = { .arena = err->arena };
	va_list args;

	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	if (error_is_full(err) || !hcl_enclosing(node, HCL_FILE))
		return error_refuse(err, "%s", buf_cstr(&text));
	return error_refuse(err, "%s: %s", hcl_place(err->arena, node),
			    buf_cstr(&text));
}

const struct source *folder_source(const struct folder *folder,
				   const char *name)
{
	VEC_EACH (struct source *source, folder->sources)
		if (!strcmp(path_name(source->input.name), name))
			return source;
	return NULL;
}

const char *declaration_name(const struct declaration *declaration)
{
	return declaration->spelling +
	       (declaration->kind == DECLARED_OUTPUT
			? strlen(kinds[DECLARED_OUTPUT].prefix)
			: 0);
}

const struct hcl *configured_provider(const struct folder *folder,
				      struct str name)
{
	VEC_EACH (const struct source *source, folder->sources)
		for (const struct hcl *block = hcl_child(source->tree, 0);
		     block && !source->is_test; block = block->next)
			if (hcl_is(block, HCL_BLOCK, "provider") &&
			    hcl_count(block) >
				    1U + !!hcl_value(block, "alias") &&
			    (!name.ptr || str_equal(block->child->name, name)))
				return block;
	return NULL;
}

const char *declaration_place(struct arena *arena,
			      const struct declaration *declaration)
{
	return source_of_node(declaration->node)
		       ? hcl_place(arena, declaration->node)
		       : hcl_enclosing(declaration->node, HCL_FILE)->name.ptr;
}
