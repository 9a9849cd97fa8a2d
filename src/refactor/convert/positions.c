/* What takes the place of each count.index, so that no position survives. */

#include "refactor/convert/conversion.h"

#include "hcl/write.h"
#include "refactor/convert/nouns.h"

static bool runs_at_destroy(const struct hcl *block)
{
	const struct hcl *when = hcl_value(block, "when");

	return hcl_is(block, HCL_BLOCK, "provisioner") && when &&
	       str_find(when->text, STR("destroy"));
}

/* The name of a place that takes each.key and nothing else; or NULL. The block's own connection serves all its provisioners. */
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
	for (const struct hcl *other = top->child; other; other = other->next)
		if ((other == part || hcl_is(part, HCL_BLOCK, "connection")) &&
		    runs_at_destroy(other))
			return "a destroy provisioner";
	return NULL;
}

static void write_key(struct conversion *v, const struct member *member,
		      const struct hcl *node)
{
	rewrite_add(v, (struct rewrite){ WRITE_KEY, node, .member = member,
					 .is_key = true });
}

static void write_table(struct conversion *v, struct member *member,
			const struct hcl *node, const struct table *table)
{
	member->needs_value |= member->group->is_pinned;
	rewrite_add(v, (struct rewrite){ WRITE_TABLE, node, .member = member,
					 .table = table,
					 .is_key = table->kind == TABLE_KEYS });
}

static bool is_key_field(const struct conversion *v, const struct group *group,
			 const struct use *use)
{
	const struct field *field = group->fields.items;

	return group->fields.count == 1 && field->is_string && use->field.ptr &&
	       str_equal(use->field, field->name) &&
	       (!field->fallback ||
		(use->fallback &&
		 !strcmp(field->fallback,
			 str_cstr(v->arena, use->fallback->text))));
}

/* var.m[keys(var.m)[count.index]] is the map's value. */
static const struct hcl *lookup_around(const struct conversion *v,
				       const struct member *member,
				       const struct use *use)
{
	const struct hcl *key = hcl_wrapped(use->access.node),
			 *outer = key->parent;
	struct view view;

	if ((outer->kind != HCL_INDEX && !hcl_is(outer, HCL_CALL, "lookup")) ||
	    outer->child->next != key)
		return NULL;
	view = view_read(v->arena, member->block->folder, outer->child);
	return !view.order && !*view.steps &&
			       str_equal(view.identity,
					 use->access.view.identity)
		       ? outer
		       : NULL;
}

static void replace_item(struct conversion *v, struct member *member,
			 const struct use *use)
{
	const struct group *group = member->group;
	bool is_map_key = use->access.view.order == ORDER_KEYS;
	const struct hcl *lookup =
		is_map_key ? lookup_around(v, member, use) : NULL;

	if (is_key_field(v, group, use)) {
		write_key(v, member, use->field_node);
	} else if (!lookup && (is_map_key || (group->shape == SHAPE_STRINGS &&
					      !group->expression))) {
		write_key(v, member, use->access.node);
	} else {
		member->needs_value = true;
		rewrite_add(
			v, (struct rewrite){ WRITE_ITEM,
					     lookup ? lookup : use->access.node,
					     .member = member,
					     .access = use->access });
	}
}

/* False if the use is not the index of a converted block. */
static bool replace_instance(struct conversion *v, struct member *member,
			     const struct use *use)
{
	const struct member *other = member_of(v, use->access.view.block);
	const struct hcl *padding = use->access.view.padding;
	bool is_own = other && other->group == member->group &&
		      hcl_is_pair(use->position, "count", "index");
	struct rewrite rewrite = { WRITE_INSTANCE, use->access.node,
				   .member = other,
				   .user = is_own && !use->is_branch ? member
								     : NULL,
				   .access = use->access };

	if (!other || use->access.view.order)
		return false;
	if (rewrite.user && exists_with(v, other, member))
		rewrite.access.view.padding = NULL;
	else if (padding &&
		 (!rewrite.user || !use->access.wraps ||
		  padding->kind != HCL_TUPLE || hcl_count(padding) != 1))
		return false;
	if (is_own)
		write_key(v, member, use->position);
	else
		write_table(v, member, use->position,
			    table_of_keys(v, member, use, other->group));
	rewrite_add(v, rewrite);
	return true;
}

/* The variable or the literal that a list is, or is split from; NULL if it is computed otherwise. */
static const struct hcl *plain_source(const struct conversion *v,
				      const struct folder *folder,
				      const struct hcl *node)
{
	for (size_t steps = 0; node && steps < MAX_FOLLOWED; steps++) {
		const struct declaration *declaration =
			referenced(folder, node = hcl_bare(node));

		if (node->kind == HCL_TUPLE || node->kind == HCL_OBJECT ||
		    (declaration && declaration->kind == DECLARED_VARIABLE))
			return node;
		if (declaration)
			node = follow(v->arena,
				      &(struct scope){ .folder = folder },
				      node);
		else if (hcl_is(node, HCL_CALL, "split"))
			node = hcl_child(node, 1);
		else
			node = node->kind == HCL_MEMBER ||
					       node->kind == HCL_INDEX ||
					       node->kind == HCL_SPLAT ||
					       hcl_is(node, HCL_CALL, "lookup")
				       ? node->child
				       : NULL;
	}
	return NULL;
}

/* 1 if the other list is made from this one, item for item; -1 if from blocks that count another; 0 if there is no telling. */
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
 * Whether the other list is as long as this one in every caller. It may also be empty,
 * if the block guards against that; `*is_exact` is then cleared. With no values to go by,
 * it is taken to be unless `must_see`.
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

/* A parallel list has a value for each item, and an item leaves both lists. */
static bool replace_parallel(struct conversion *v, struct member *member,
			     const struct use *use)
{
	struct group *group = member->group;
	const struct access *access = &use->access;
	const struct hcl *source =
		plain_source(v, group->folder, access->collection);
	struct origins origins = { 0 };
	bool is_exact = true, is_parallel;
	struct rewrite *rewrite;
	int kinship;

	if (!group->list || use->is_branch || access->view.padding ||
	    access->view.block || !hcl_is_pair(use->position, "count", "index"))
		return false;
	kinship = leader_of(group)->counting->order
			  ? 0
			  : compare_origins(v, group, access->collection);
	is_parallel = is_as_long(v, group, use, access->wraps || kinship < 0,
				 &is_exact) &&
		      (!kinship || (kinship < 0 && !access->wraps)) &&
		      !access->has_modulo && hcl_is(source, HCL_MEMBER, NULL) &&
		      !group->is_pinned &&
		      !is_counted(v->arena, v->converter->census, group->folder,
				  &access->view) &&
		      !depends_on_list(v, group, access->collection);
	if (!is_parallel && kinship <= 0)
		return false;
	group->needs_order = true;
	rewrite = rewrite_add(v, (struct rewrite){ WRITE_PARALLEL, access->node,
						   .member = member,
						   .access = *access });
	/* for_each cannot take a list that is sensitive or unknown, and a conditional would change the types of a mixed one. */
	trace_origins(v->arena, group->folder, access->collection, NULL,
		      &origins);
	if (is_parallel && is_exact && !member->zipped &&
	    group->shape == SHAPE_STRINGS && !group->expression &&
	    !origins.unknown && !origins.secret &&
	    (!member->conditions.count ||
	     trace_type(v->arena, group->folder, access->collection,
			&(struct part_of){ .kind = ITS_ITEMS })))
		member->zipped = rewrite;
	return true;
}

/* Plain strings are written down. Ids and secrets stay where they are, and their number is. */
static bool replace_other_item(struct conversion *v, struct member *member,
			       const struct use *use, bool must)
{
	const struct folder *folder = member->block->folder;
	const struct hcl *other = use->access.collection;
	struct origins origins = { 0 };
	const struct table *table;

	if (use->is_branch ||
	    (!must && (!plain_source(v, folder, other) ||
		       is_list_of_ids(v->arena, expression_name(other)))))
		return false;
	trace_origins(v->arena, folder, other, NULL, &origins);
	table = origins.unknown || secret_origin(&origins) || origins.data.count
			? NULL
			: table_of_items(v, member, use);
	if (table)
		write_table(v, member, use->access.node, table);
	return table != NULL;
}

static bool has_length(const struct conversion *v, const struct group *group,
		       const struct hcl *root)
{
	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, true))
		if (is_length(v, group, node))
			return true;
	return false;
}

/* The uses that are left as numbers. */
struct leftovers {
	VEC(struct leftover {
		struct member *member;
		const struct hcl *position;
	});
	struct map signs; /* of those without a length in them */
};

/*
 * The group's only sum, such as 100 + count.index, is written down whole, and so is
 * whatever uses the length. Otherwise one table of positions serves all the arithmetic.
 */
static void replace_numbers(struct conversion *v, const struct group *group,
			    const struct leftovers *left)
{
	VEC_EACH_PTR (const struct leftover *leftover, *left) {
		struct member *member = leftover->member;
		const struct hcl *root = leftover->position;

		if (has_length(v, group, root) ||
		    (left->signs.count == 1 && is_sum(v, group, root))) {
			write_table(v, member, root,
				    table_of_numbers(v, member, root));
			continue;
		}
		for (const struct hcl *node = root; node;
		     node = hcl_next(node, root, true))
			if (hcl_is_pair(node, "count", "index"))
				write_table(v, member, node,
					    table_of_numbers(v, member, node));
	}
}

static int replace_use(struct conversion *v, struct member *member,
		       const struct use *use, struct leftovers *left)
{
	const char *place = restricted_place(use->position);
	bool shifts;

	if (place && use->kind != USE_KEY &&
	    !(replace_instance(v, member, use) &&
	      rewrite_of(v, use->access.node)->user))
		return refuse_at(
			v->err, use->position,
			"%s of %s uses count.index, and can have only each.key; keep the number in an argument, apply, and read it through self",
			place, member->block->spelling);
	if (use->kind == USE_KEY)
		write_key(v, member, use->position);
	else if (use->kind == USE_ITEM)
		replace_item(v, member, use);
	if (use->kind != USE_NUMBER ||
	    (use->access.node && (replace_instance(v, member, use) ||
				  replace_parallel(v, member, use))))
		return 0;
	shifts = use->access.node &&
		 depends_on_list(v, member->group, use->access.collection);
	if (use->access.node && replace_other_item(v, member, use, shifts))
		return 0;
	if (shifts)
		return refuse_at(
			v->err, use->position,
			"%s picks by position from something that shifts when one of its items leaves; make that a map by key, or count the same list there",
			member->block->spelling);
	VEC_ADD(v->arena, *left, (struct leftover){ member, use->position });
	if (!has_length(v, member->group, use->position))
		map_add(&left->signs,
			hcl_text(v->arena, use->position, HCL_AS_A_SIGN));
	return 0;
}

static bool asks_for_position(const struct conversion *v,
			      const struct group *group, const struct hcl *node)
{
	if (hcl_is(node, HCL_CALL, "index") && node->child && group->list)
		return str_equal(
			view_read(v->arena, group->folder, node->child)
				.identity,
			leader_of(group)->counting->count.view.identity);
	return node == hcl_bare(node) && is_length(v, group, node) &&
	       tested_for_zero(hcl_wrapped(node)->parent) != node;
}

static void rename_each(struct conversion *v, const struct member *member,
			const struct hcl *binder)
{
	const char *name = unused_name(v->arena, "item", binder->parent);

	for (const struct hcl *node = binder; node;
	     node = hcl_next(node, binder->parent, true))
		if (node == binder || (node->kind == HCL_NAME &&
				       hcl_binding(node, node->name) == binder))
			rewrite_add(v, (struct rewrite){ WRITE_TEXT, node,
							 .member = member,
							 .text = name });
}

/* What is left of the block must not change when another item leaves, nor hide `each`. */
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

/* With `count = 2 * length(list)`, a block's instances would be handed to other items when one leaves. */
static int check_bystanders(struct conversion *v, const struct group *group)
{
	const struct countings *others =
		group->list ? counted_by_length(v->arena, v->converter->census,
						leader_of(group)->counting)
			    : NULL;

	for (size_t i = 0; others && i < others->count; i++)
		if (!member_of(v, others->items[i]->block))
			return refuse_at(
				v->err, others->items[i]->attribute,
				"the count of %s is computed from the list of %s, so its instances would still shift when an item leaves; name it too, with --keys",
				others->items[i]->block->spelling,
				leader_of(group)->block->spelling);
	return 0;
}

int positions_replace(struct conversion *v, struct group *group)
{
	struct leftovers left = { .signs = { .arena = v->arena } };

	VEC_EACH (struct member *member, group->members) {
		rewrite_add(
			v, (struct rewrite){ WRITE_FOR_EACH,
					     member->counting->attribute->child,
					     .member = member });
		if (member->block->again)
			rewrite_add(v, (struct rewrite){
					       WRITE_FOR_EACH,
					       hcl_value(member->block->again,
							 "count"),
					       .member = member });
		VEC_EACH_PTR (const struct use *use, member->uses)
			if (replace_use(v, member, use, &left) < 0)
				return -1;
	}
	replace_numbers(v, group, &left);
	VEC_EACH (const struct member *member, group->members)
		if (check_rest(v, member, member->block->node) < 0 ||
		    check_rest(v, member, member->block->again) < 0)
			return -1;
	return check_bystanders(v, group);
}
