/*
 * Replaces each count.index, so that no instance depends on its position. The
 * forms are tried in this order:
 *
 *   var.names[count.index]     each.key, or each.value
 *   aws_subnet.a[count.index]  aws_subnet.a[each.key]
 *   var.sizes[count.index]     zipmap(var.names, var.sizes)[each.key]
 *   var.zones[count.index]     a table of today's items
 *   100 + count.index          a table of today's numbers
 *
 * Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "hcl/write.h"

static bool runs_at_destroy(const struct hcl *block)
{
	const struct hcl *when = hcl_value(block, "when");

	return hcl_is(block, HCL_BLOCK, "provisioner") && when &&
	       str_find(when->text, STR("destroy"));
}

/*
 * If `node` is where Terraform allows each.key but no other reference, the name
 * of that place for a message; else NULL. A block's own connection serves all
 * its provisioners, and so is restricted if any runs at destroy.
 */
static const char *restricted_place(const struct hcl *node)
{
	const struct hcl *top = hcl_top_block(node),
			 *attribute = hcl_enclosing(node, HCL_ATTRIBUTE),
			 *part = attribute;

	if (usage_of(node) == USED_AS_TRIGGER ||
	    (str_is(attribute->name, "actions") &&
	     str_is(attribute->parent->name, "action_trigger")))
		return "a trigger";
	while (part->parent != top)
		part = part->parent;
	HCL_EACH (other, top)
		if ((other == part || hcl_is(part, HCL_BLOCK, "connection")) &&
		    runs_at_destroy(other))
			return "a destroy provisioner";
	return NULL;
}

static void write_table(struct conversion *v, struct member *member,
			const struct hcl *node, const struct table *table)
{
	member->needs_value |= member->group->is_pinned;
	rewrite_add(v, WRITE_TABLE, node, member)->table = table;
}

/* Whether the use reads exactly the field that is the key. */
static bool is_key_field(const struct group *group, const struct use *use)
{
	const struct field *field = group->fields.items;

	return group->fields.count == 1 && field->is_string && use->field.ptr &&
	       str_equal(use->field, field->name) &&
	       (!field->fallback ||
		(use->fallback &&
		 str_is(use->fallback->text, field->fallback)));
}

/*
 * The whole of var.m[keys(var.m)[count.index]], which is each.value; or NULL.
 */
static const struct hcl *lookup_around(const struct conversion *v,
				       const struct use *use)
{
	const struct hcl *key = hcl_wrapped(use->access.node),
			 *outer = key->parent;
	struct view view;

	if ((outer->kind != HCL_INDEX && !hcl_is(outer, HCL_CALL, "lookup")) ||
	    outer->child->next != key)
		return NULL;
	view = view_read(v->arena, use->member->block->folder, outer->child);
	if (view.order || *view.steps)
		return NULL;
	return str_equal(view.identity, use->access.view.identity) ? outer
								   : NULL;
}

static void replace_item(struct conversion *v, const struct use *use)
{
	struct member *member = use->member;
	const struct group *group = member->group;
	bool is_map_key = use->access.view.order == ORDER_KEYS;
	const struct hcl *lookup = is_map_key ? lookup_around(v, use) : NULL;
	const struct hcl *item = lookup ? lookup : use->access.node;

	if (is_key_field(group, use)) {
		rewrite_add(v, WRITE_KEY, use->field_node, member);
	} else if (!lookup && (is_map_key || is_keyed_by_item(group))) {
		rewrite_add(v, WRITE_KEY, item, member);
	} else {
		member->needs_value = true;
		rewrite_add(v, WRITE_ITEM, item, member)->access = use->access;
	}
}

/*
 * Rewrite an index into a converted block: by each.key if that is in the same
 * group, or else by a table of its keys. False if the use is no such index.
 */
static bool replace_instance(struct conversion *v, const struct use *use)
{
	struct member *member = use->member;
	const struct member *other = member_of(v, use->access.view.block);
	const struct hcl *padding = use->access.view.padding;
	bool is_own = other && other->group == member->group &&
		      hcl_is_pair(use->position, "count", "index");
	bool is_whole_index = is_own && !use->is_branch;
	struct rewrite *rewrite;

	if (!other || use->access.view.order)
		return false;
	if (is_whole_index && exists_with(v, other, member))
		padding = NULL;
	if (padding && (!is_whole_index || !use->access.wraps ||
			padding->kind != HCL_TUPLE || hcl_count(padding) != 1))
		return false;
	if (is_own)
		rewrite_add(v, WRITE_KEY, use->position, member);
	else
		write_table(v, member, use->position,
			    table_of_keys(v, use, other->group));
	rewrite = rewrite_add(v, WRITE_INSTANCE, use->access.node, other);
	rewrite->user = is_whole_index ? member : NULL;
	rewrite->access = use->access;
	rewrite->access.view.padding = padding;
	return true;
}

/*
 * The variable or the literal that a list is, or is split from; NULL if it is
 * computed otherwise.
 */
static const struct hcl *plain_source(const struct conversion *v,
				      const struct folder *folder,
				      const struct hcl *node)
{
	for (size_t steps = 0; node && steps < MAX_FOLLOWED; steps++) {
		const struct declaration *declaration =
			referenced(folder, node = hcl_unwrap(node));

		if (node->kind == HCL_TUPLE || node->kind == HCL_OBJECT ||
		    (declaration && declaration->kind == DECLARED_VARIABLE))
			return node;
		if (declaration)
			node = follow(v->arena,
				      &(struct scope){ .folder = folder },
				      node);
		else if (hcl_is(node, HCL_CALL, "split"))
			node = hcl_child(node, 1);
		else if (node->kind == HCL_MEMBER || node->kind == HCL_INDEX ||
			 node->kind == HCL_SPLAT ||
			 hcl_is(node, HCL_CALL, "lookup"))
			node = node->child;
		else
			break;
	}
	return NULL;
}

/*
 * Returns 1 if the other list is made from the group's, item for item; -1 if it
 * is made from blocks that count another list; 0 if the code does not show.
 */
static int compare_origins(struct conversion *v, const struct group *group,
			   const struct hcl *other)
{
	int verdict = 0;

	for (size_t i = 0; verdict <= 0 && i < group->folder->paths.count;
	     i++) {
		struct scope scope = {
			group->folder,
			.calls = group->folder->paths.items[i].calls
		};
		bool is_of_blocks = false, unused = false;

		if (str_equal(
			    order_origin(v->arena, scope, other, &is_of_blocks),
			    order_origin(v->arena, scope, group->list,
					 &unused)))
			verdict = 1;
		else if (is_of_blocks)
			verdict = -1;
	}
	return verdict;
}

/*
 * Whether the other list is as long as the group's in every caller. It may also
 * be empty, since the block may guard against that; `*is_exact` is then
 * cleared. With no values to go by, the answer is yes unless `must_see`.
 */
static bool is_as_long(struct conversion *v, const struct group *group,
		       const struct use *use, bool must_see, bool *is_exact)
{
	const struct hcl *other = use->access.collection;
	const char *question = arena_printf(
		v->arena,
		"try([for _ in try(nonsensitive(%.*s\n), %.*s\n) : 0], null)",
		STR_ARG(other->text), STR_ARG(other->text));
	bool is_seen = false, is_equal = true;

	VEC_EACH_PTR (const struct sample *sample, group->samples) {
		const struct json *items = ask(v->arena, &v->converter->inquiry,
					       sample->caller, question, other)
						   .value;
		size_t length = sample->has_keys ? sample->keys.count
						 : json_count(sample->items);

		if (!sample->is_relevant || !items ||
		    !(sample->has_keys || sample->items))
			continue;
		*is_exact &= json_count(items) == length;
		is_seen |= length && json_count(items) == length;
		is_equal &=
			!length || !items->child || json_count(items) == length;
	}
	return is_equal && (is_seen || !must_see);
}

/*
 * Rewrite an index into a parallel list: one that has a value for each item, so
 * that the user removes an item from both lists. False if it is not one.
 */
static bool replace_parallel(struct conversion *v, const struct use *use)
{
	struct member *member = use->member;
	struct group *group = member->group;
	const struct access *access = &use->access;
	const struct hcl *source =
		plain_source(v, group->folder, access->collection);
	struct origins origins = { 0 };
	bool is_exact = true, is_parallel;
	int relation;

	if (!group->list || use->is_branch || access->view.padding ||
	    access->view.block || !hcl_is_pair(use->position, "count", "index"))
		return false;
	relation = group->leader->order
			   ? 0
			   : compare_origins(v, group, access->collection);
	is_parallel = is_as_long(v, group, use, access->wraps || relation < 0,
				 &is_exact) &&
		      (!relation || (relation < 0 && !access->wraps)) &&
		      !access->has_modulo && hcl_is(source, HCL_MEMBER, NULL) &&
		      !group->is_pinned &&
		      !map_get(&v->converter->census->counted,
			       access->view.identity) &&
		      !depends_on_list(v, group, access->collection);
	if (!is_parallel && relation <= 0)
		return false;
	group->needs_order = true;
	rewrite_add(v, WRITE_PARALLEL, access->node, member)->access = *access;
	/*
	 * for_each cannot take a list that is sensitive or unknown, and a
	 * conditional would change the types of a mixed one.
	 */
	trace_origins(v->arena, group->folder, access->collection, NULL,
		      &origins);
	if (is_parallel && is_exact && !member->zipped &&
	    is_keyed_by_item(group) && !origins.unknown && !origins.secret &&
	    (!member->conditions.count ||
	     item_type(v, group, access->collection)))
		member->zipped = access->collection;
	return true;
}

/*
 * Replace an item of another list by a table of today's items; false if that is
 * not done. Ids and computed lists are copied only if we `must`, and secrets
 * never. The caller then writes down the index instead.
 */
static bool replace_other_item(struct conversion *v, const struct use *use,
			       bool must)
{
	static const char *const ids[] = { "arn", "id", "link", NULL };
	const struct folder *folder = use->member->block->folder;
	const struct hcl *other = use->access.collection;
	struct origins origins = { 0 };
	const struct table *table;

	if (use->is_branch ||
	    (!must && (!plain_source(v, folder, other) ||
		       is_named(v->arena, expression_name(other), ids))))
		return false;
	trace_origins(v->arena, folder, other, NULL, &origins);
	if (origins.unknown || secret_origin(&origins) || origins.data.count)
		return false;
	table = table_of_items(v, use);
	if (table)
		write_table(v, use->member, use->access.node, table);
	return table != NULL;
}

static bool has_length(const struct conversion *v, const struct group *group,
		       const struct hcl *root)
{
	HCL_WALK (node, root)
		if (is_length(v, group, node))
			return true;
	return false;
}

/*
 * If the group has only one sum, such as 100 + count.index, its results are
 * written down; so are those of whatever uses the list's length. Otherwise one
 * table of the old indexes serves all the arithmetic.
 */
static void replace_numbers(struct conversion *v, const struct group *group,
			    const struct uses *numbers)
{
	struct map sums = { .arena = v->arena };

	VEC_EACH (const struct use *use, *numbers)
		if (!has_length(v, group, use->position))
			map_add(&sums, hcl_text(v->arena, use->position,
						HCL_CANONICAL));
	VEC_EACH (const struct use *use, *numbers) {
		struct nodes written = { 0 };

		if (has_length(v, group, use->position) ||
		    (sums.count == 1 && is_sum(v, group, use->position)))
			VEC_ADD(v->arena, written, use->position);
		else
			written = indexes_in(v->arena, use->position);
		VEC_EACH (const struct hcl *node, written)
			write_table(v, use->member, node,
				    table_of_numbers(v, use->member, node));
	}
}

/* Rewrite one use, or else add it to the `numbers` that are left. */
static int replace_use(struct conversion *v, const struct use *use,
		       struct uses *numbers)
{
	const struct member *member = use->member;
	const char *place = restricted_place(use->position);
	bool shifts;

	if (place && use->kind != USE_KEY &&
	    !(replace_instance(v, use) &&
	      rewrite_of(v, use->access.node)->user))
		return refuse_at(
			v->err, use->position,
			"%s of %s uses count.index, and can have only each.key; keep the number in an argument, apply, and read it through self",
			place, member->block->spelling);
	if (use->kind == USE_KEY)
		rewrite_add(v, WRITE_KEY, use->position, member);
	else if (use->kind == USE_ITEM)
		replace_item(v, use);
	if (use->kind != USE_NUMBER ||
	    (use->access.node &&
	     (replace_instance(v, use) || replace_parallel(v, use))))
		return 0;
	shifts = use->access.node &&
		 depends_on_list(v, member->group, use->access.collection);
	if (use->access.node && replace_other_item(v, use, shifts))
		return 0;
	if (shifts)
		return refuse_at(
			v->err, use->position,
			"%s picks by position from something that shifts when one of its items leaves; make that a map by key, or count the same list there",
			member->block->spelling);
	VEC_ADD(v->arena, *numbers, use);
	return 0;
}

/* Whether `node` is index(list, ...), or the length other than in `> 0`. */
static bool asks_for_position(const struct conversion *v,
			      const struct group *group, const struct hcl *node)
{
	if (hcl_is(node, HCL_CALL, "index") && node->child && group->list)
		return str_equal(view_read(v->arena, group->folder, node->child)
					 .identity,
				 group->leader->count.view.identity);
	return node == hcl_unwrap(node) && is_length(v, group, node) &&
	       tested_for_zero(hcl_wrapped(node)->parent) != node;
}

/* Rename a loop variable called "each", which would hide the new each.key. */
static void rename_each(struct conversion *v, const struct member *member,
			const struct hcl *binder)
{
	const char *name = unused_name(v->arena, "item", binder->parent);

	for (const struct hcl *node = binder; node;
	     node = hcl_next(node, binder->parent, true))
		if (is_loop_variable(node, binder))
			rewrite_add(v, WRITE_TEXT, node, member)->text = name;
}

/*
 * Check the code of the block that is not rewritten. It must not change when
 * another item is removed, nor hide `each`.
 */
static int check_rest(struct conversion *v, const struct member *member,
		      const struct hcl *block)
{
	for (const struct hcl *node = block; node;
	     node = hcl_next(node, block, !rewrite_of(v, node))) {
		const struct hcl *each =
			rewrite_of(v, node) ? hcl_binding(node, STR("each"))
					    : NULL;

		if (hcl_is(each, HCL_BLOCK, NULL))
			return refuse_at(
				v->err, each,
				"this block's iterator is called each, which for_each needs; rename it");
		if (each && !rewrite_of(v, each))
			rename_each(v, member, each);
		if (!rewrite_of(v, node) &&
		    asks_for_position(v, member->group, node))
			return refuse_at(
				v->err, node,
				"%s reads the length of its list here, or a position in it, so every instance would change when one leaves; give that a value of its own",
				member->block->spelling);
	}
	return 0;
}

/*
 * Refuse if a block that keeps its count has `count = 2 * length(list)`: its
 * instances would pass to other items when one is removed.
 */
static int check_other_counts(struct conversion *v, const struct group *group)
{
	const struct countings *others =
		map_get(&v->converter->census->by_length,
			group->leader->count.view.identity);

	for (size_t i = 0; group->list && others && i < others->count; i++)
		if (!member_of(v, others->items[i]->block))
			return refuse_at(
				v->err, others->items[i]->attribute,
				"the count of %s is computed from the list of %s, so its instances would still shift when an item leaves; name it too, with --keys",
				others->items[i]->block->spelling,
				group->leader->block->spelling);
	return 0;
}

int positions_replace(struct conversion *v, struct group *group)
{
	struct uses numbers = { 0 };

	VEC_EACH (const struct member *member, group->members) {
		const struct hcl *count = member->counting->attribute->child;
		const struct hcl *again =
			hcl_value(member->block->again, "count");

		rewrite_add(v, WRITE_FOR_EACH, count, member);
		if (again)
			rewrite_add(v, WRITE_FOR_EACH, again, member);
	}
	VEC_EACH (const struct use *use, group->uses)
		if (replace_use(v, use, &numbers) < 0)
			return -1;
	replace_numbers(v, group, &numbers);
	VEC_EACH (const struct member *member, group->members)
		if (check_rest(v, member, member->block->node) < 0 ||
		    check_rest(v, member, member->block->again) < 0)
			return -1;
	return check_other_counts(v, group);
}
