/*
 * Forms the groups: all blocks that count one list, or one number, convert
 * together. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "base/bounds.h"
#include "hcl/write.h"

bool is_length(const struct conversion *v, const struct group *group,
	       const struct hcl *node)
{
	const struct declaration *declaration =
		referenced(group->folder, node = hcl_unwrap(node));
	const struct member *member;
	struct count count;

	if (!hcl_is(node, HCL_CALL, "length") &&
	    !(declaration && declaration->kind >= DECLARED_VARIABLE))
		return false;
	count = count_read(v->arena, group->folder, node);
	member = member_of(v, count.view.block);
	if (count.kind != COUNTS_LIST)
		return count.number && hcl_whole_number(count.number) < 0 &&
		       map_get(&group->numbers,
			       identity_of(v->arena, group->folder,
					   count.number));
	if (member)
		return member->group == group;
	return group->list && str_equal(count.view.identity,
					group->leader->count.view.identity);
}

struct list_search {
	const struct conversion *v;
	const struct group *group;
};

static bool is_list(void *context, const struct hcl *node)
{
	const struct list_search *s = context;
	const struct hcl *list = s->group->source;
	const struct member *member =
		member_of(s->v, referenced(s->group->folder, node));

	if (member)
		return member->group == s->group;
	if (list && node->kind == list->kind &&
	    str_equal(node->name, list->name))
		return hcl_equal(s->v->arena, node, list);
	return is_length(s->v, s->group, node);
}

bool depends_on_list(const struct conversion *v, const struct group *group,
		     const struct hcl *node)
{
	struct list_search s = { v, group };

	return reaches(v->arena, group->folder, node,
		       (struct search){ is_list, &s, .only_counts = true });
}

static bool has_condition(const struct conversion *v,
			  const struct conditions *conditions,
			  struct condition sought)
{
	VEC_EACH_PTR (const struct condition *condition, *conditions)
		if (condition->test == sought.test &&
		    hcl_equal(v->arena, condition->node, sought.node))
			return true;
	return false;
}

bool exists_with(const struct conversion *v, const struct member *a,
		 const struct member *b)
{
	VEC_EACH_PTR (const struct condition *condition, a->conditions)
		if (!has_condition(v, &b->conditions, *condition))
			return false;
	return true;
}

/*
 * Whether a condition can be dropped: `length(list) > 0 ? length(list) : 0` is
 * just the length. The same holds for the block that a follower counts.
 */
static bool says_nothing(const struct conversion *v,
			 const struct member *member,
			 struct condition condition)
{
	const struct hcl *tested = tested_for_zero(condition.node);
	bool means_some = str_is(condition.node->name, "==") ||
					  str_is(condition.node->name, "<")
				  ? condition.test == IF_FALSE
				  : condition.test == IF_TRUE;
	struct count count;

	if (!tested || !means_some || !is_length(v, member->group, tested))
		return false;
	count = count_read(v->arena, member->block->folder, tested);
	return !count.conditions.count &&
	       (!count.view.block ||
		(member->counting->tied &&
		 member->counting->tied->block == count.view.block));
}

static void take_conditions(struct conversion *v, struct member *member)
{
	const struct conditions *all = &member->counting->count.conditions;

	VEC_EACH_PTR (const struct condition *condition, *all)
		if (!says_nothing(v, member, *condition) &&
		    !has_condition(v, &member->conditions, *condition))
			VEC_ADD(v->arena, member->conditions, *condition);
}

/* Refuse a block that cannot be rewritten. */
static int check_block(struct conversion *v, const struct counting *counting)
{
	const struct declaration *block = counting->block;
	const struct hcl *again = hcl_value(block->again, "count");
	const char *place = unparsed_reference(v->arena, block);

	if (!source_of_node(block->node))
		return error_refuse(
			v->err,
			"%s: the count of %s is in JSON, which is not rewritten; change what generates that file",
			hcl_enclosing(block->node, HCL_FILE)->name.ptr,
			block->spelling);
	if (counting->count.kind == COUNTS_TOGGLE)
		return refuse_at(
			v->err, counting->attribute,
			"the count of %s is a toggle, 0 or 1, so no instance can shift; leave it as it is",
			block->spelling);
	if (block->again &&
	    (!again || !source_of_node(again) ||
	     !hcl_equal(v->arena, again, counting->attribute->child)))
		return refuse_at(
			v->err, block->again,
			"%s is declared here again, without the same count; merge the two first",
			block->spelling);
	if (place)
		return error_refuse(
			v->err,
			"%s: this refers to %s, and the file is not rewritten, being JSON or broken; move that part to a .tf file",
			place, block->spelling);
	if (!block->folder->paths.count)
		return refuse_at(
			v->err, block->node,
			"the module of %s is called in more ways than the limit of %d; convert a copy that has fewer callers",
			block->spelling, MAX_CALL_PATHS);
	return 0;
}

static int member_add(struct conversion *v, struct group *group,
		      const struct counting *counting)
{
	struct member *member = MAP_ENSURE(
		&v->members, BYTES_OF(counting->block), struct member);
	const struct hcl *number = counting->count.number;

	if (member->group && member->group->request != group->request)
		return refuse_at(
			v->err, counting->attribute,
			"%s follows %s, and takes its keys; leave one of their rules out",
			counting->block->spelling,
			member->group->leader->block->spelling);
	if (member->group)
		return 0;
	*member = (struct member){ counting, counting->block, .group = group };
	VEC_ADD(v->arena, group->members, member);
	if (number && map_add(&group->numbers,
			      identity_of(v->arena, group->folder, number)))
		VEC_ADD(v->arena, group->counters, member);
	return check_block(v, counting);
}

static struct group *group_new(struct conversion *v,
			       const struct request *request,
			       const struct counting *counting)
{
	struct group *group = NEW(v->arena, struct group, 1);
	struct scope scope = { .folder = counting->block->folder };

	group->request = request;
	group->leader = counting;
	group->folder = scope.folder;
	group->is_pinned = request->is_pinned;
	if (!request->is_pinned || !counting->count.number)
		group->list = counting->count.view.list;
	group->source = follow_aliases(v->arena, &scope, group->list);
	group->numbers.arena = group->tables_by_name.arena = v->arena;
	VEC_ADD(v->arena, v->groups, group);
	return group;
}

/*
 * What the blocks of one group share. A block that reads sort(list) has its
 * keys in another order, so it is in another group; as is one in another
 * module.
 */
static struct str group_name(struct conversion *v,
			     const struct counting *counting)
{
	return str_printf(v->arena, "%d %.*s", (int)counting->order,
			  STR_ARG(counting->count.view.identity));
}

/* Add the family of the named block, in as many groups as that takes. */
static int add_family(struct conversion *v, struct group *named)
{
	const struct counting *leader = named->request->counting;
	struct map groups = { .arena = v->arena };

	map_put(&groups, group_name(v, leader), named);
	VEC_EACH (const struct counting *counting, *leader->family) {
		struct group **group = (struct group **)map_at(
			&groups, group_name(v, counting));

		if (!*group && named->is_pinned)
			continue;
		if (!*group) {
			*group = group_new(v, named->request, counting);
			if (counting->order == leader->order &&
			    counting->block->folder != named->folder)
				(*group)->sibling = named;
		}
		if (member_add(v, *group, counting) < 0)
			return -1;
	}
	return 0;
}

static int add_all(struct conversion *v, struct group *group,
		   const struct countings *countings)
{
	VEC_EACH (struct counting *counting, *countings)
		if (member_add(v, group, counting) < 0)
			return -1;
	return 0;
}

/* Add the blocks named with --like, which must have the same literal count. */
static int add_likes(struct conversion *v, struct group *group)
{
	const struct counting *leader = group->request->counting;
	int64_t number = hcl_whole_number(leader->count.number);

	VEC_EACH (const struct counting *like, group->request->likes) {
		if (member_of(v, like->block))
			continue;
		if (number < 0 ||
		    number != hcl_whole_number(like->count.number) ||
		    like->block->folder != group->folder)
			return refuse_at(
				v->err, like->attribute,
				"%s is not counted as %s is; give it a rule of its own",
				like->block->spelling, leader->block->spelling);
		if (add_all(v, group, like->same_number) < 0)
			return -1;
	}
	return 0;
}

int groups_add(struct conversion *v, const struct request *request)
{
	const struct counting *counting = request->counting;
	size_t first = v->groups.count;
	struct group *group = group_new(v, request, counting);

	group->rule = request->rules.count ? request->rules.items[0] : NULL;
	if (member_add(v, group, counting) < 0)
		return -1;
	if (!group->list && !group->rule)
		return refuse_key(
			v, group,
			"counts a number, and not one list, so its instances have no names; give --keys, or --by an argument that names them");
	if ((group->list ? add_family(v, group)
			 : add_all(v, group, counting->same_number)) < 0 ||
	    add_likes(v, group) < 0)
		return -1;
	for (size_t i = first; i < v->groups.count; i++)
		VEC_EACH (struct member *member, v->groups.items[i]->members)
			take_conditions(v, member);
	return 0;
}
