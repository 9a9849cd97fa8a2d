/*
 * Groups the objects that are near each other, as steps.h defines that, by
 * union-find. Each block, type and module instance is an element too, through
 * which its objects are joined.
 */
#include "match/steps.h"

#include "plan/config_references.h"

static struct group *root_of(struct group *group)
{
	while (group->parent) {
		if (group->parent->parent)
			group->parent = group->parent->parent;
		group = group->parent;
	}
	return group;
}

static void join(struct group *a, struct group *b)
{
	a = root_of(a);
	b = root_of(b);
	if (a == b)
		return;
	a->parent = b;
	b->is_disturbed |= a->is_disturbed;
}

/* Whether the object has not moved, and certainly keeps its address. */
static bool stays(const struct node *node)
{
	return node->partner && node->partner == node->namesake &&
	       !node->may_slide &&
	       !(node->side == BEFORE ? node : node->partner)->has_moved;
}

/* Join a new object to the blocks that one of its arguments refers to. */
static void join_targets(struct node *after, struct str argument)
{
	const struct references *references =
		config_references(after->block->config, argument);

	VEC_EACH_PTR (const struct reference *reference, *references) {
		struct block *block =
			reference->target ? reference->target->notes : NULL;

		/* A block in which all stay has joined no group. */
		if (block && block->group.parent)
			join(&block->group, &after->group);
	}
}

static void join_neighbours(struct node *node)
{
	struct scope *scope = node->scope;

	join(&node->block->group, &node->group);
	if (node->block->namesake)
		join(&node->block->namesake->group, &node->group);
	if (scope->parent)
		join(&(scope->namesake ? scope->namesake : scope)->group,
		     &node->group);

	join(&node->block->type->group, &node->group);
	if (node->partner)
		join(&node->partner->group, &node->group);
	VEC_EACH_PTR (const struct link *link, node->holds)
		if (!stays(link->other))
			join(&link->other->group, &node->group);
}

void groups_find(struct matcher *m)
{
	struct nodes afters = { 0 };

	for (enum side side = BEFORE; side <= AFTER; side++) {
		VEC_EACH (struct node *node, m->objects[side]) {
			if (!node->is_changed && stays(node))
				continue;
			root_of(&node->group)->is_disturbed |= node->is_changed;
			join_neighbours(node);
			if (side == AFTER)
				nodes_add(m->arena, &afters, node);
		}
	}
	VEC_EACH (struct node *after, afters) {
		VEC_EACH (const struct place *place, after->unknowns)
			join_targets(after, place->attribute->name);
		join_targets(after, PROVISIONERS);
	}
}

bool is_near_a_change(struct node *node)
{
	return root_of(&node->group)->is_disturbed;
}
