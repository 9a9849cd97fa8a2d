/*
 * Prints the new code for each rewrite, in the forms that people write by hand.
 * Nothing here refuses.
 */
#include "refactor/convert/print.h"

#include "hcl/write.h"

struct printer {
	const struct conversion *v;
	/* What stands for the item in the key's expression; or NULL. */
	const char *item;
};

static bool replaces(struct hcl_writer *writer, const struct hcl *node);

static const char *print(struct printer p, const struct hcl *node,
			 enum hcl_style style, bool as_operand)
{
	struct buf out = { .arena = p.v->arena };
	struct hcl_writer writer = { &out, style, replaces, &p };

	(as_operand ? hcl_write_operand : hcl_write)(&writer, node);
	return buf_cstr(&out);
}

const char *code_of(const struct conversion *v, const struct hcl *node)
{
	return print((struct printer){ .v = v }, node, HCL_AS_IT_IS, false);
}

const char *copy_of(const struct conversion *v, const struct hcl *node,
		    bool as_operand)
{
	return print((struct printer){ .v = v }, node,
		     node->kind == HCL_TUPLE ? HCL_AS_IT_IS : HCL_ON_ONE_LINE,
		     as_operand);
}

/* The code for the list: as the member's count spells it, or the pinned one. */
static const char *list_of(const struct conversion *v,
			   const struct member *member)
{
	return member->group->is_pinned
		       ? member->group->pinned.reference
		       : copy_of(v, member->counting->count.view.list, true);
}

/*
 * The list that has the items in the order of the old indexes. For a map, they
 * are its keys.
 */
static const char *ordered_list(const struct conversion *v,
				const struct member *member, bool is_indexed)
{
	const struct group *group = member->group;
	const char *function =
		group->is_pinned ? ""
				 : order_functions[member->counting->order];

	if (group->shape == SHAPE_MAP)
		function = "keys";
	else if (!*function && group->is_set && is_indexed)
		function = "tolist";
	return *function ? arena_printf(v->arena, "%s(%s)", function,
					list_of(v, member))
			 : list_of(v, member);
}

/* The code for the key of `item`, such as "${item.zone}-${item.name}". */
static const char *key_of(const struct conversion *v, const struct group *group,
			  const char *item)
{
	struct buf out = { .arena = v->arena };

	if (group->expression)
		return print((struct printer){ v, item }, group->expression,
			     HCL_ON_ONE_LINE, false);
	if (group->fields.count < 2)
		return group->fields.count
			       ? field_of(v->arena, group->fields.items, item)
			       : item;
	for (size_t i = 0; i < group->fields.count; i++)
		buf_printf(&out, "%s${%s}", i ? "-" : "\"",
			   field_of(v->arena, &group->fields.items[i], item));
	buf_putc(&out, '"');
	return buf_cstr(&out);
}

/* A loop variable that hides nothing at `node`, which may be NULL. */
static const char *loop_name(const struct conversion *v,
			     const struct member *member,
			     const struct hcl *node)
{
	const char *noun = str_is(member->block->type, member->group->noun)
				   ? "item"
				   : member->group->noun;

	return unused_name(
		v->arena,
		unused_name(v->arena, noun, member->group->expression), node);
}

/*
 * For `count = length(aws_subnet.a)`: that block, if `for_each = aws_subnet.a`
 * gives the member all that it needs; else NULL.
 */
static const struct member *followed_by(const struct conversion *v,
					const struct member *member)
{
	const struct member *tied =
		member->counting->tied
			? member_of(v, member->counting->tied->block)
			: NULL;

	return tied && tied->group == member->group && !member->needs_value &&
			       !member->zipped && exists_with(v, member, tied)
		       ? tied
		       : NULL;
}

/*
 * `count = length(x)` may have been the member's only reference to x, and it
 * must still wait for x. If so, add `length(x) > 0` to the condition.
 */
static const char *with_tie(const struct conversion *v,
			    const struct member *member, const char *condition)
{
	const struct declaration *tied =
		member->counting->tied ? member->counting->tied->block : NULL;
	const struct hcl *root = member->block->node;

	if (!tied)
		return condition;
	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, node != member->counting->attribute))
		if (referenced(member->block->folder, node) == tied)
			return condition;
	VEC_EACH (const struct use *use, member->uses)
		if (use->access.view.block == tied)
			return condition;
	return arena_printf(v->arena,
			    *condition ? "length(%s) > 0 && (%s)"
				       : "length(%s) > 0%s",
			    tied->spelling, condition);
}

/* `condition ? text : otherwise`, or just `text` without a condition. */
static const char *under(const struct conversion *v, const char *condition,
			 const char *text, const char *otherwise)
{
	return *condition ? arena_printf(v->arena, "%s ? %s : %s", condition,
					 text, otherwise)
			  : text;
}

/* zipmap(KEYS, PARALLEL_LIST) */
static const char *zipmap_of(const struct conversion *v,
			     const struct member *member,
			     const struct hcl *parallel)
{
	const char *name = loop_name(v, member, NULL),
		   *key = key_of(v, member->group, name),
		   *list = ordered_list(v, member, true);

	if (member->group->fields.count == 1 &&
	    !member->group->fields.items->fallback)
		list = arena_printf(v->arena, "%s[*]%s", list,
				    key + strlen(name));
	else if (key != name)
		list = loop_text(
			v,
			(struct loop){ "[]", name, list, key, .condition = "" },
			NULL);
	return arena_printf(v->arena, "zipmap(%s, %s)", list,
			    copy_of(v, parallel, false));
}

const char *for_each_of(const struct conversion *v, const struct member *member,
			const struct hcl *place)
{
	const struct group *group = member->group;
	const char *list = list_of(v, member),
		   *name = loop_name(v, member, NULL),
		   *condition = with_tie(v, member, condition_of(v, member));

	if (followed_by(v, member))
		return followed_by(v, member)->block->spelling;
	if (member->zipped)
		return under(v, condition, zipmap_of(v, member, member->zipped),
			     "{}");
	if (is_keyed_by_item(group))
		return !*condition && !group->is_pinned &&
				       trace_type(v->arena, group->folder,
						  group->list, NULL) == TYPE_SET
			       ? list
			       : arena_printf(v->arena, "toset(%s)",
					      under(v, condition, list, "[]"));
	if (group->shape != SHAPE_MAP)
		return loop_text(
			v,
			(struct loop){ "{}", name, list,
				       arena_printf(v->arena, "%s => %s",
						    key_of(v, group, name),
						    name),
				       condition, is_guarded(v, member),
				       .keyed = group },
			place);
	if (!*condition || group->is_pinned || is_guarded(v, member) ||
	    item_type(v, group, group->list) == TYPE_STRING)
		return under(v, condition, list, "{}");
	return loop_text(v,
			 (struct loop){ "{}", "key, value", list,
					"key => value",
					.condition = condition },
			 place);
}

/* The code for the key that an old index stands for: var.names[0] for 0. */
static const char *key_at(const struct conversion *v,
			  const struct rewrite *rewrite,
			  const struct hcl *index)
{
	const struct group *group = rewrite->member->group;
	const char *key;

	index = hcl_unwrap(index);
	if (is_key_now(v, index))
		return code_of(v, index);
	if (index->kind == HCL_CONDITIONAL)
		return arena_printf(v->arena, "%s ? %s : %s",
				    copy_of(v, index->child, false),
				    key_at(v, rewrite, hcl_child(index, 1)),
				    key_at(v, rewrite, hcl_child(index, 2)));
	key = arena_printf(v->arena,
			   rewrite->access.wraps && hcl_whole_number(index)
				   ? "element(%s, %s)"
				   : "%s[%s]",
			   rewrite->keeps_order
				   ? group->order.reference
				   : ordered_list(v, rewrite->member, true),
			   copy_of(v, index, false));
	return rewrite->keeps_order ? key : key_of(v, group, key);
}

/* x[KEY]; within try() if the old code padded the list with a fallback. */
static const char *instance_text(const struct conversion *v,
				 const struct rewrite *rewrite)
{
	const struct view *view = &rewrite->access.view;
	const struct member *tied =
		rewrite->user ? followed_by(v, rewrite->user) : NULL;
	const char *text;

	if (tied && tied == rewrite->member &&
	    usage_of(rewrite->node) == USED_AS_VALUE)
		text = arena_printf(v->arena, "each.value%s", view->steps);
	else
		text = arena_printf(
			v->arena, "%.*s[%s]%s", STR_ARG(view->list->text),
			key_at(v, rewrite, rewrite->access.index), view->steps);
	return view->padding
		       ? arena_printf(v->arena, "try(%s, %s)", text,
				      copy_of(v, view->padding->child, false))
		       : text;
}

/* The steps that a splat applies to each item. */
static void add_steps(const struct conversion *v, struct buf *out,
		      const struct hcl *step, const struct hcl *splat)
{
	if (step == splat)
		return;
	add_steps(v, out, step->child, splat);
	if (step->kind == HCL_INDEX)
		buf_printf(out, "[%s]", copy_of(v, step->child->next, false));
	else
		buf_add(out, str_trim(str_between(str_end(step->child->text),
						  str_end(step->text))));
}

static const char *loop_item(const struct conversion *v,
			     const struct member *member,
			     const struct hcl *place)
{
	return arena_printf(
		v->arena, "%s[%s]", member->block->spelling,
		key_of(v, member->group, loop_name(v, member, place)));
}

const char *list_text(const struct conversion *v, const struct rewrite *rewrite,
		      const struct hcl *place)
{
	const struct member *member = rewrite->member;
	struct buf result = { .arena = v->arena };

	if (member->group->shape == SHAPE_MAP)
		buf_printf(&result, "values(%s)%s", member->block->spelling,
			   rewrite->inner ? "[*]" : "");
	else
		buf_puts(&result, loop_item(v, member, rewrite->node));
	if (rewrite->inner)
		add_steps(v, &result, rewrite->node, rewrite->inner);
	if (member->group->shape == SHAPE_MAP)
		return hcl_is(rewrite->node->parent, HCL_INDEX, NULL)
			       ? arena_printf(v->arena, "(%s)",
					      buf_cstr(&result))
			       : buf_cstr(&result);
	return loop_text(
		v,
		(struct loop){ "[]", loop_name(v, member, rewrite->node),
			       ordered_list(v, member, false),
			       buf_cstr(&result), condition_of(v, member),
			       .is_guarded = is_guarded(v, member) },
		place);
}

static const char *text_of(const struct printer *p,
			   const struct rewrite *rewrite)
{
	const struct conversion *v = p->v;
	const struct member *member = rewrite->member;
	const struct hcl *other = rewrite->access.collection;
	const struct table *table = rewrite->table;

	switch (rewrite->kind) {
	case WRITE_KEY:
		return "each.key";
	case WRITE_ITEM:
		return arena_printf(v->arena, "%s%s",
				    p->item ? p->item : "each.value",
				    rewrite->access.view.steps);
	case WRITE_PARALLEL:
		if (member->zipped &&
		    str_equal(member->zipped->text, other->text))
			return "each.value";
		return arena_printf(v->arena, "%s[each.key]",
				    zipmap_of(v, member, other));
	case WRITE_TABLE:
		if (!member->group->is_pinned)
			return arena_printf(v->arena, "%s[each.key]",
					    table->reference);
		return table->name ? arena_printf(v->arena, "each.value.%s",
						  table->name)
				   : "each.value";
	case WRITE_INSTANCE:
		return instance_text(v, rewrite);
	case WRITE_LIST:

		if (is_inside_rewrite(v, rewrite->node))
			return list_text(v, rewrite, NULL);
		return list_text(v, rewrite, rewrite->node);

	case WRITE_LENGTH:
		return arena_printf(v->arena, "length(%s)", list_of(v, member));
	case WRITE_LOOP_LIST:
		return ordered_list(v, member, false);
	case WRITE_LOOP_NAME:
		return loop_name(v, member, rewrite->inner);
	case WRITE_LOOP_ITEM:
		return loop_item(v, member, rewrite->inner);
	case WRITE_FOR_EACH:
		return member->shared ? member->shared
				      : for_each_of(v, member, rewrite->node);
	case WRITE_TEXT:
		break;
	}
	return rewrite->text;
}

/* The callback of hcl_write(): writes each node that has a rewrite. */
static bool replaces(struct hcl_writer *writer, const struct hcl *node)
{
	const struct printer *p = writer->context;
	const struct rewrite *rewrite = rewrite_of(p->v, node);

	if (rewrite)
		buf_puts(writer->out, text_of(p, rewrite));
	return rewrite != NULL;
}
