#include "convert/forms.h"

#include "convert/editor.h"

const char *fresh_name(struct arena *arena, const char *name,
		       const struct hcl *root)
{
	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, true))
		if (hcl_is(node, HCL_NAME, name) ||
		    hcl_is(node, HCL_BINDER, name))
			return fresh_name(
				arena, arena_printf(arena, "%s_", name), root);
	return name;
}

const char *code_of(struct converter *c, const struct folder *folder,
		    const struct hcl *node, bool as_operand)
{
	struct editor editor = { .c = c, .folder = folder };
	struct buf code = { .arena = c->arena };
	struct hcl_writer writer =
		editor_writer(&editor, &code, HCL_ON_ONE_LINE);

	(as_operand ? hcl_write_operand : hcl_write)(&writer, hcl_bare(node));
	return buf_cstr(&code);
}

static bool claim_name(struct converter *c, const struct folder *folder,
		       const char *name)
{
	struct str spelling =
		str_from(arena_printf(c->arena, "local.%s", name));

	return !folder_find(folder, spelling) &&
	       map_add(&c->names, str_from(arena_printf(c->arena, "%s %s", name,
							folder->path)));
}

static const char *use_helper(struct converter *c, const struct helper *helper,
			      const char *ending)
{
	const struct declaration *block = helper->owner->block;

	for (unsigned n = 0; !helper->name; n++) {
		const char *name = arena_printf(c->arena, "%.*s_%s",
						STR_ARG(block->name), ending);

		if (n)
			name = arena_printf(c->arena, "%.*s_%s",
					    STR_ARG(block->type), name);
		if (n > 1)
			name = arena_printf(c->arena, "%s_%u", name, n);
		if (claim_name(c, block->folder, name))
			((struct helper *)helper)->name = name;
	}
	return arena_printf(c->arena, "local.%s", helper->name);
}

/* In the leader's folder all use the leader's name for what they are counted over. */
static const struct counting *base_of(const struct member *member)
{
	const struct member *leader = leader_of(member->group);

	return (member->block->folder == leader->block->folder ? leader
							       : member)
		->counting;
}

/* count takes a sensitive value, and for_each does not. */
static const char *unmarked(struct converter *c, const struct folder *folder,
			    const struct hcl *node, const char *code)
{
	struct origins origins = { 0 };

	trace_origins(c->arena, folder, node,
		      &(struct part_of){ .kind = ITS_KEYS }, &origins);
	return origins.secret ? arena_printf(c->arena, "nonsensitive(%s)", code)
			      : code;
}

static const char *number_of(struct converter *c, const struct member *member,
			     bool as_operand)
{
	const struct counting *base = base_of(member);
	const char *code = code_of(c, base->block->folder, base->over,
				   as_operand && base->kind != COUNTS_ITEMS);

	return unmarked(c, base->block->folder, base->over,
			base->kind == COUNTS_ITEMS
				? arena_printf(c->arena, "length(%s)", code)
				: code);
}

static const char *collection_of(struct converter *c,
				 const struct member *member)
{
	const struct counting *base = base_of(member);
	struct str wrapper = member->group->key.wrapper;
	const char *code = code_of(c, base->block->folder, base->over, false);

	return wrapper.len ? arena_printf(c->arena, "%.*s(%s)",
					  STR_ARG(wrapper), code)
			   : code;
}

/* A condition may guard what would fail, so each keeps its own question mark. */
static const char *conditionally(struct converter *c,
				 const struct member *member, const char *code,
				 const char *nothing)
{
	const struct counting *counting = member->counting;

	for (size_t i = counting->conditions.count; i-- > 0;) {
		const struct condition *condition =
			&counting->conditions.items[i];
		const struct folder *folder = member->block->folder;
		const char *test =
			unmarked(c, folder, condition->node,
				 code_of(c, folder, condition->node,
					 hcl_bare(condition->node)->kind ==
						 HCL_CONDITIONAL));

		if (i + 1 < counting->conditions.count)
			code = arena_printf(c->arena, "(%s)", code);
		code = arena_printf(c->arena, "%s ? %s : %s", test,
				    condition->is_negated ? nothing : code,
				    condition->is_negated ? code : nothing);
	}
	return code;
}

/* The head and the key of a loop over the old indexes. */
struct loop {
	const char *head, *key, *item;
};

static struct loop loop_of(struct converter *c, const struct member *member)
{
	const struct key_code *key = &member->group->key;
	const struct member *leader = leader_of(member->group);
	struct editor editor = {
		c, leader->block->folder, .looping = leader,
		.index_name = fresh_name(c->arena, "i", key->tree),
		.item_name = key->has_item
				     ? fresh_name(c->arena, "v", key->tree)
				     : NULL
	};
	struct buf code = { .arena = c->arena };
	struct hcl_writer writer =
		editor_writer(&editor, &code, HCL_ON_ONE_LINE);
	struct loop loop = { .item = editor.item_name };

	hcl_write(&writer, key->tree);
	loop.key = buf_cstr(&code);
	if (!key->has_item)
		loop.head = arena_printf(c->arena, "for %s in range(%s)",
					 editor.index_name,
					 number_of(c, member, false));
	else
		loop.head =
			arena_printf(c->arena, "for %s%s%s in %s",
				     key->has_position ? editor.index_name : "",
				     key->has_position ? ", " : "", loop.item,
				     collection_of(c, member));
	return loop;
}

static const char *pins_of(struct converter *c, const struct member *member)
{
	const char *pins = use_helper(c, &member->group->pins, "index");

	if (!counts_a_literal(member->counting))
		pins = arena_printf(c->arena,
				    "{ for k, i in %s : k => i if i < %s }",
				    pins, number_of(c, member, true));
	return conditionally(c, member, pins, "{}");
}

static const char *keys_definition(struct converter *c,
				   const struct member *member)
{
	const struct key_code *key = &member->group->key;
	struct loop loop;

	if (!key->tree)
		return arena_printf(
			c->arena,
			"values({ for k, i in %s : format(\"%%04d\", i) => k })",
			pins_of(c, member));
	if (key->is_item && key->is_string)
		return conditionally(c, member, collection_of(c, member), "[]");
	loop = loop_of(c, member);
	return conditionally(c, member,
			     arena_printf(c->arena,
					  key->is_string
						  ? "[%s : %s]"
						  : "[%s : tostring(%s)]",
					  loop.head, loop.key),
			     "[]");
}

static bool list_is_its_keys(struct converter *c, const struct member *member)
{
	const struct key_code *key = &member->group->key;
	const struct counting *base = base_of(member);

	return key->is_item && key->is_string && !key->wrapper.len &&
	       !member->counting->conditions.count &&
	       mentioned(base->block->folder, base->over) &&
	       trace_sort(c->arena, base->block->folder, base->over,
			  &(struct part_of){ .kind = ITS_ITEMS }) ==
		       SORT_STRING;
}

const char *keys_of(struct converter *c, const struct member *member)
{
	return list_is_its_keys(c, member)
		       ? collection_of(c, member)
		       : use_helper(c, member->keys, "keys");
}

const char *list_of(struct converter *c, const struct member *member)
{
	return use_helper(c, &member->list, "list");
}

const char *for_each_of(struct converter *c, const struct member *member)
{
	const struct counting *base = base_of(member);
	const struct declaration *via = member->counting->via;
	const char *tie = "";
	struct loop loop;

	if (member->keeps_tie)
		tie = arena_printf(c->arena,
				   member_of(c, via)
					   ? " if contains(keys(%s), k)"
					   : " if i < length(%s)",
				   via->spelling);
	switch (member->form) {
	case FORM_PINNED:
		return *tie ? arena_printf(c->arena,
					   "{ for k, i in %s : k => i%s }",
					   pins_of(c, member), tie)
			    : pins_of(c, member);
	case FORM_MAP:
		return code_of(c, base->block->folder, base->over, false);
	case FORM_SET:
		return arena_printf(c->arena, "toset(%s)", keys_of(c, member));
	case FORM_ITEMS:
		loop = loop_of(c, member);
		return arena_printf(c->arena, "{ %s : %s => %s }", loop.head,
				    loop.key, loop.item);
	default:
		return arena_printf(c->arena, "{ for i, k in %s : k => i%s }",
				    keys_of(c, member), tie);
	}
}

static void write_pins(struct buf *out, const struct group *group)
{
	buf_printf(out, "  %s = {\n", group->pins.name);
	for (size_t i = 0; i < group->rule->keys.count; i++) {
		struct str key = group->rule->keys.items[i];
		bool is_word = key.len && is_letter(*key.ptr) &&
			       !str_is(key, "for") && !str_is(key, "null");

		for (size_t j = 0; j < key.len; j++)
			is_word &= is_letter(key.ptr[j]) ||
				   is_digit(key.ptr[j]) || key.ptr[j] == '_' ||
				   key.ptr[j] == '-';
		buf_puts(out, "    ");
		(is_word ? buf_add : hcl_quote)(out, key);
		buf_printf(out, " = %zu\n", i);
	}
	buf_puts(out, "  }\n");
}

struct str locals_after(struct converter *c, const struct member *member)
{
	const struct declaration *block = member->block;
	struct buf lines = { .arena = c->arena };

	if (member->group->pins.owner == member && member->group->pins.name)
		write_pins(&lines, member->group);
	if (member->keys->owner == member && member->keys->name)
		buf_printf(&lines, "  %s = %s\n", member->keys->name,
			   keys_definition(c, member));
	/* Without the test, an import or -target fails while an instance is not in the state. */
	if (member->list.name)
		buf_printf(
			&lines,
			"  %s = [for k in %s : %s[k] if contains(keys(%s), k)]\n",
			member->list.name, keys_of(c, member), block->spelling,
			block->spelling);
	return lines.len ? str_from(arena_printf(c->arena, "locals {\n%s}",
						 buf_cstr(&lines)))
			 : STR("");
}
