/*
 * Chooses a group's key: what --by says, or else the item itself, or some of
 * its fields. Refuses a key that for_each could not take. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "refactor/convert/template_code.h"
#include "value/secret_names.h"

/* Whether `node` is just the item of a use, or its one field. */
static bool is_all_of(const struct use *use, const struct hcl *node)
{
	return use->kind == USE_ITEM &&
	       (use->field.ptr
			? use->field_node == node
			: use->access.node == node && !*use->access.view.steps);
}

/*
 * --by gives an expression. If that is just the item, or one field of it, it is
 * dropped for the simpler form. Otherwise each var.list[count.index] in it is
 * rewritten, so that it can stand in a loop over the items.
 */
int key_from_rule(struct conversion *v, struct group *group)
{
	const struct hcl *root;
	struct nodes indexes;

	if (!group->rule || !group->rule->by)
		return 0;
	root = template_as_code(v->arena, v->converter->census, group->leader,
				group->rule->by, v->converter->is_filter,
				v->err);
	if (!root)
		return -1;
	group->expression = root;
	indexes = indexes_in(v->arena, root);
	if (!indexes.count)
		return refuse_at(
			v->err, group->leader->attribute,
			"%.*s does not depend on count.index, so all instances would have one key; choose another attribute, or give --keys",
			STR_ARG(group->rule->by->text));
	for (size_t i = 0; !group->is_pinned && i < indexes.count; i++) {
		struct use use =
			use_read(v, group->members.items[0], indexes.items[i]);

		if (use.kind != USE_ITEM ||
		    use.access.view.order == ORDER_VALUES ||
		    (use.access.view.order == ORDER_KEYS &&
		     !is_all_of(&use, root)))
			return refuse_key(
				v, group,
				"would have a key that is made from a position, and not from the item of its list; leave --by out, or name an argument that holds the item");
		if (!is_all_of(&use, root)) {
			rewrite_add(v, WRITE_ITEM, use.access.node, use.member)
				->access = use.access;
			continue;
		}
		group->expression = NULL;
		if (use.field.ptr)
			VEC_ADD(v->arena, group->fields,
				(struct field){ .name = use.field });
	}
	return 0;
}

/*
 * Set the group's shape, from the known values, the declared types and the way
 * that the items are used. If they show nothing else, it stays SHAPE_STRINGS.
 */
static int find_shape(struct conversion *v, struct group *group)
{
	enum value_type whole =
		trace_type(v->arena, group->folder, group->list, NULL);
	enum value_type item = item_type(v, group, group->list);
	VEC(const struct view *) views = { 0 };
	bool is_map = whole == TYPE_MAP;
	bool has_members = item == TYPE_MAP || group->fields.count;
	bool has_lists = item == TYPE_LIST || item == TYPE_SET;
	bool has_numbers = item == TYPE_SCALAR;

	VEC_EACH_PTR (const struct sample *sample, group->samples) {
		is_map |= json_kind(sample->items) == JSON_OBJECT;
		JSON_EACH (one, sample->items) {
			has_members |= one->kind == JSON_OBJECT;
			has_lists |= one->kind == JSON_ARRAY;
			has_numbers |= one->kind == JSON_NUMBER;
		}
	}
	VEC_EACH (const struct member *member, group->members)
		VEC_ADD(v->arena, views, &member->counting->count.view);
	VEC_EACH (const struct use *use, group->item_uses) {
		VEC_ADD(v->arena, views, &use->access.view);
		has_members |= use->field.ptr != NULL;
	}
	group->is_set = whole == TYPE_SET;
	VEC_EACH (const struct view *view, views) {
		is_map |= view->order == ORDER_KEYS ||
			  view->order == ORDER_VALUES;
		has_members |= *view->steps != '\0';
		group->is_set |= view->is_set && whole != TYPE_LIST;
	}
	if (is_map)
		group->shape = SHAPE_MAP;
	else if (has_members)
		group->shape = SHAPE_OBJECTS;
	else if (has_lists && !group->expression)
		return refuse_key(
			v, group,
			"counts a list of lists, whose items have no names; name each instance with --keys");
	else if (has_numbers && item != TYPE_STRING)
		group->shape = SHAPE_NUMBERS;
	return 0;
}

/*
 * A call's depends_on defers the data sources inside it whenever that has a
 * change pending.
 */
static bool is_called_with_depends_on(struct map *seen,
				      const struct folder *folder)
{
	if (!map_add(seen, BYTES_OF(folder)))
		return false;
	VEC_EACH (const struct declaration *call, folder->callers)
		if (hcl_value(call->node, "depends_on") ||
		    is_called_with_depends_on(seen, call->folder))
			return true;
	return false;
}

static const char *origin_name(struct arena *arena, const struct hcl *origin)
{
	const char *place =
		hcl_enclosing(origin, HCL_FILE)
			? arena_printf(arena, " (%s)", hcl_place(arena, origin))
			: "";

	if (origin->kind == HCL_CALL)
		return arena_printf(arena, "%.*s()%s", STR_ARG(origin->name),
				    place);
	return arena_printf(
		arena, "%.*s%s",
		STR_ARG(origin->kind == HCL_MEMBER || origin->kind == HCL_NAME
				? origin->text
				: STR("too much")),
		place);
}

const char *key_trouble(struct conversion *v, const struct group *group,
			struct str field, struct origins *origins)
{
	struct part_of member = { ITS_MEMBER, .name = field }, part = {
		group->shape == SHAPE_MAP ? ITS_KEYS : ITS_ITEMS,
		.then = field.ptr ? &member : NULL, .is_counted = true
	};
	struct map seen = { .arena = v->arena };

	trace_origins(v->arena, group->folder,
		      group->expression ? group->expression : group->list,
		      group->expression ? NULL : &part, origins);
	if (secret_origin(origins))
		return arena_printf(
			v->arena,
			"%s, which is sensitive, and addresses are shown in every plan",
			origin_name(v->arena, secret_origin(origins)));
	if (field.ptr && is_secret_name(field))
		return arena_printf(v->arena,
				    "%.*s, which is sensitive by its name",
				    STR_ARG(field));
	/* Pinned keys are written out, so they are always known. */
	if (group->is_pinned)
		return NULL;
	if (origins->unknown)
		return arena_printf(
			v->arena,
			"%s, which may be known only after an apply, so for_each would fail on an empty state",
			origin_name(v->arena, origins->unknown));
	VEC_EACH (const struct declaration *declaration, origins->data)
		if (is_called_with_depends_on(&seen, declaration->folder))
			return arena_printf(
				v->arena,
				"%s, which the depends_on of its module's call may leave unknown until an apply",
				declaration->spelling);
	return NULL;
}

/*
 * Whether the items are settings, by the name of the list or of the arguments
 * that take them. Keyed by its size, a server would be destroyed when it is
 * resized.
 */
static bool holds_settings(struct conversion *v, const struct group *group)
{
	if (is_list_of_settings(v->arena, expression_name(group->list)))
		return true;
	VEC_EACH (const struct use *use, group->item_uses)
		if (!is_list_of_settings(
			    v->arena,
			    argument_name(v->arena, use->access.node)))
			return false;
	return group->item_uses.count > 0;
}

/* Refuse a key that is sensitive or unknown, or items made from positions. */
static int check_origins(struct conversion *v, struct group *group)
{
	struct origins whole = { 0 };

	for (size_t i = 0; i < group->fields.count || !i; i++) {
		const char *trouble = key_trouble(
			v, group,
			group->fields.count ? group->fields.items[i].name
					    : NO_STR,
			&group->origins);

		if (trouble)
			return refuse_key(
				v, group,
				"would have a key that depends on %s; choose another with --by, or give --keys",
				trouble);
	}
	if (group->is_pinned)
		return 0;
	trace_origins(v->arena, group->folder, group->list,
		      &(struct part_of){ .kind = ITS_ITEMS }, &whole);
	if (whole.position)
		return refuse_at(
			v->err, whole.position,
			"the items that %s counts are made from their positions here, so they would change when one leaves; write them out first",
			group->leader->block->spelling);
	return 0;
}

/*
 * A word for one item, for loop variables and new names: "server" for
 * var.servers. Failing that, it comes from the leader's type or name.
 */
static const char *noun_of(struct conversion *v, const struct group *group)
{
	static const char *const vague[] = { "default", "main", "this", NULL };
	const struct declaration *leader = group->leader->block;
	const char *noun =
		group->is_pinned
			? "item"
			: item_noun(v->arena, expression_name(group->list));
	bool is_by_type =
		str_among(leader->name, vague) ||
		(!group->is_pinned && expression_name(group->list).len);

	if (strcmp(noun, "item") != 0 ||
	    (is_by_type && str_is(leader->type, "terraform_data")))
		return noun;
	noun = plural(v->arena,
		      last_word(is_by_type ? leader->type : leader->name));
	return item_noun(v->arena, str_from(noun));
}

int key_choose(struct conversion *v, struct group *group)
{
	const struct group *sibling = group->sibling;

	group->noun = noun_of(v, group);
	if (group->is_pinned)
		return group->expression ? check_origins(v, group) : 0;
	if (find_shape(v, group) < 0)
		return -1;
	if (sibling && (sibling->expression || sibling->shape != group->shape ||
			sibling->is_set != group->is_set))
		group->sibling = sibling = NULL;
	for (size_t i = 0; sibling && i < sibling->fields.count; i++)
		VEC_ADD(v->arena, group->fields, sibling->fields.items[i]);
	if (!sibling && group->fields.count)
		group->fields.items[0] =
			field_describe(v, group, group->fields.items->name);
	if (group->shape == SHAPE_OBJECTS && !group->fields.count &&
	    !group->expression && fields_choose(v, group) < 0)
		return -1;
	if (group->shape <= SHAPE_NUMBERS &&
	    !(group->rule && group->rule->by) && !sibling &&
	    holds_settings(v, group))
		return refuse_key(
			v, group,
			"counts a list of settings, which name nothing and may change in place; name each instance with --keys");
	/* Which fields the items have may be for the plans to show. */
	if (group->shape == SHAPE_OBJECTS && !group->fields.count &&
	    !group->expression)
		return 0;
	return check_origins(v, group);
}
