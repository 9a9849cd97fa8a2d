/*
 * The steps of one crossing, and where the moved text is written. See
 * crossing.h.
 */

#include "refactor/border/roots.h"

#include "base/path.h"

struct crossing crossing_between(struct editor *e, const struct folder *from,
				 const struct folder *to)
{
	struct map empty = { .arena = e->arena };

	return (struct crossing){
		e,
		e->arena,
		.from = from,
		.to = to,
		.is_inward = true,
		.by_item = empty,
		.call_references = empty,
		.ports = { { to, DECLARED_OUTPUT, .by_value = empty, empty },
			   { from, DECLARED_OUTPUT, .by_value = empty,
			     empty } },
		.needless_ports = empty,
		.locals_by_port = empty,
		.files = empty,
		.dependents_by_block = empty,
		.names = { .arena = e->arena },
	};
}

struct crossing crossing_new(struct editor *e, const struct declaration *call,
			     bool is_inward)
{
	struct crossing x =
		crossing_between(e, is_inward ? call->folder : call->called,
				 is_inward ? call->called : call->folder);

	x.call = call;
	x.label = call->spelling;
	x.prefix = call->name;
	x.is_inward = is_inward;
	x.ports[BEFORE].folder = x.ports[AFTER].folder = call->called;
	x.ports[side_of(&x, call->called)].kind = DECLARED_VARIABLE;
	VEC_EACH_PTR (const struct reference *reference, call->references)
		map_add(&x.call_references, BYTES_OF(reference->node));
	return x;
}

const char *file_for_kind(struct crossing *x, const struct folder *folder,
			  enum declared kind)
{
	static const char *const usual[] = {
		[DECLARED_RESOURCE] = "main.tf",
		[DECLARED_VARIABLE] = "variables.tf",
		[DECLARED_OUTPUT] = "outputs.tf",
	};
	const struct declaration *last = NULL;

	VEC_EACH (const struct declaration *other, folder->declarations)
		if (other->kind == kind && !other->again)
			last = other;
	if (last && !folder_source(folder, usual[kind]))
		return source_of_node(last->node)->input.name;
	return path_joined(x->arena, folder->path, str_from(usual[kind]));
}

void declarations_write(struct crossing *x, const struct folder *folder,
			enum declared kind, const char *text)
{
	const char *file = file_for_kind(x, folder, kind);
	const struct declaration *last = NULL;

	VEC_EACH (const struct declaration *other, folder->declarations)
		if ((other->kind == kind || (kind == DECLARED_RESOURCE &&
					     other->kind <= DECLARED_CALL)) &&
		    !other->again &&
		    !strcmp(source_of_node(other->node)->input.name, file))
			last = other;
	if (*text && last && x->roots)
		draft_add_block(&x->e->draft, last, AFTER, text);
	else if (*text)
		editor_append(x->e, file, text,
			      x->call ? x->call->folder : x->from);
}

void call_add_paragraph(struct crossing *x, const char *text)
{
	const struct hcl *last = NULL;

	HCL_EACH (item, x->call->node)
		if (item->kind == HCL_ATTRIBUTE &&
		    is_meta_argument(item->name) &&
		    !str_is(item->name, "depends_on"))
			last = item;
	draft_add_lines(&x->e->draft, last,
			arena_printf(x->arena, "\n%s", text));
}

static int compare_items(const void *left, const void *right)
{
	const struct hcl *a = (*(struct moving_item *const *)left)->item,
			 *b = (*(struct moving_item *const *)right)->item;
	int order = str_compare(hcl_enclosing(a, HCL_FILE)->name,
				hcl_enclosing(b, HCL_FILE)->name);

	return order ? order : ORDER(a->line, b->line);
}

/*
 * The comments above a locals block move with its first local, if all its
 * locals move.
 */
static struct str heading_of_locals(struct crossing *x, const struct hcl *local)
{
	const struct hcl *block = local->parent, *other = block->child;

	if (local != other)
		return NO_STR;
	while (other && moving_at(x, other) && !moving_at(x, other)->is_copy)
		other = other->next;
	return other ? NO_STR
		     : str_between(hcl_own_lines(block).ptr, block->text.ptr);
}

/*
 * Add the lines to the last locals block of `file`. False if there is none, or
 * if its closing brace does not start a line.
 */
static bool join_locals(struct crossing *x, const char *file, const char *lines)
{
	const struct source *source = folder_source(x->to, path_name(file));
	const struct hcl *last = NULL;
	struct str line;

	for (const struct hcl *block = source ? hcl_child(source->tree, 0)
					      : NULL;
	     block; block = block->next)
		last = hcl_is(block, HCL_BLOCK, "locals") ? block : last;
	line = last ? hcl_line_at(last, str_end(last->text) - 1) : NO_STR;
	if (!last || *str_trim(line).ptr != '}')
		return false;
	draft_revise(&x->e->draft, last, (struct str){ line.ptr, 0 },
		     str_printf(x->arena, "%s\n", lines));
	return true;
}

/*
 * The text to add to `file`: the locals first, unless they can join a block
 * there, and then the other items in their old order.
 */
static const char *moved_text(struct crossing *x, const char *file)
{
	struct strings blocks = { 0 };
	struct buf heading = { .arena = x->arena };
	const char *rest;

	VEC_EACH (struct moving_item *moving, x->moving) {
		const struct hcl *item = moving->item;
		bool is_local = item->kind == HCL_ATTRIBUTE;
		struct str text;

		if ((x->roots && has_own_file(moving)) || moving->is_unwritten)
			continue;
		text = draft_text(&moving->draft, item);
		if (is_local)
			buf_add(&heading, heading_of_locals(x, item));
		strings_add(x->arena, is_local ? &x->locals : &blocks,
			    arena_printf(x->arena, "%s%.*s",
					 is_local && !is_space(*text.ptr) ? "  "
									  : "",
					 STR_ARG(text)));
	}
	rest = strings_joined(x->arena, &blocks, "\n\n");
	if (!x->locals.count ||
	    (!heading.len &&
	     join_locals(x, file, strings_joined(x->arena, &x->locals, "\n"))))
		return rest;
	return arena_printf(x->arena, "%slocals {\n%s\n}%s%s",
			    buf_cstr(&heading),
			    strings_joined(x->arena, &x->locals, "\n"),
			    *rest ? "\n\n" : "", rest);
}

/* Give a moving item its new name and, for a call, its new source. */
static void rewrite_head(struct crossing *x, struct moving_item *moving)
{
	if (!str_equal(moving->name, moving->declaration->name))
		draft_rename(&moving->draft, moving->item,
			     str_cstr(x->arena, moving->name));
	if (moving->declaration->kind != DECLARED_CALL)
		return;
	source_rewrite(x, moving);
	x->e->changes_calls = true;
}

int crossing_make(struct crossing *x)
{
	struct editor *e = x->e;
	const char *file = x->is_inward
				   ? file_for_kind(x, x->to, DECLARED_RESOURCE)
				   : source_of_node(x->call->node)->input.name;
	struct strings call_deps;
	const char *text;

	VEC_SORT(x->moving, compare_items);
	if (moving_check(x) < 0 ||
	    (x->call && (ports_drop_inlined(x) < 0 || providers_pass(x) < 0)))
		return -1;
	if (!x->is_inward)
		validations_pass(x);
	files_take(x);
	references_rewrite(x);
	call_deps = depends_on_rewrite(x);
	if (x->roots)
		remote_states_write(x);
	ports_write(x);
	if (call_deps.count)
		call_add_paragraph(
			x, arena_printf(
				   x->arena, "depends_on = [%s]",
				   strings_joined(x->arena, &call_deps, ", ")));
	VEC_EACH (struct moving_item *moving, x->moving) {
		if (moving->declaration)
			rewrite_head(x, moving);
		if (!x->dissolves && !moving->is_copy)
			draft_remove_item(&e->draft, x->from, moving->item);
	}
	text = moved_text(x, file);
	if (x->is_inward)
		declarations_write(x, x->to, DECLARED_RESOURCE, text);
	else if (*text)
		draft_add_block(&e->draft, x->call, AFTER,
				arena_printf(x->arena, "%s%s",
					     x->heading ? x->heading : "",
					     text));
	strings_add(x->arena, &e->to_tidy, x->to->path);
	if (!x->dissolves)
		strings_add(x->arena, &e->to_tidy, x->from->path);
	return error_status(e->err);
}
