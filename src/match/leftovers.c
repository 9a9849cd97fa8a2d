/*
 * Lists the attributes in which two objects differ, and ranks the candidates
 * for an unmatched object by how few those are. Serves outcome.h.
 */
#include "match/outcome.h"

#include "match/candidates.h"
#include "match/compare.h"
#include "match/facts.h"

#define MAX_WEIGHED 32
#define EQUAL_ONES_SHOWN 10
#define DIFFERING_ONES_SHOWN 3

const struct secrets *all_secrets(struct matcher *m)
{
	if (!m->secrets)
		m->secrets = plan_secrets(m->arena, m->plan);
	return m->secrets;
}

/* The printing of the paths within one container. */
struct printer {
	struct matcher *m;
	struct type *type;
	const struct place *place;
	const struct places *differing;
	/* The outermost list of several items around it. */
	const struct trail *set;
	struct paths *paths;
};

/*
 * The visitor for value_walk(). Items of a list are compared in any order, so a
 * difference inside a list of several is reported as the list's path.
 */
static bool print_path(void *context, const struct trail *trail)
{
	struct printer *p = context, inner = *p;
	const struct json *value = trail->value;

	inner.place = place_of(p->m, p->type, p->place, trail);
	if (!inner.set && value->kind == JSON_ARRAY && value->child &&
	    value->child->next)
		inner.set = trail;
	if (places_contain(p->differing, inner.place))
		paths_add(&p->m->scratch, p->paths,
			  inner.set ? inner.set : trail);
	if (value->kind == JSON_OBJECT)
		json_sort_members(&p->m->scratch, trail->value);
	value_walk(trail, print_path, &inner);
	return false;
}

static bool has_nested(const struct places *places)
{
	VEC_EACH (const struct place *place, *places)
		if (place->attribute != place)
			return true;
	return false;
}

struct paths paths_that_differ(struct matcher *m, const struct node *before,
			       const struct node *after)
{

	struct value_source source;
	struct places differing = { 0 };
	struct paths paths = { 0 };
	struct json *root;

	if (!compare(m, before, after, &differing).differences)
		return paths;
	source = planned_values(after->change, AFTER);
	root = values_of(m, after);
	secrets_clear(has_nested(&differing) ? all_secrets(m) : NULL,
		      &m->scratch, &source, root);
	json_sort_members(&m->scratch, root);
	value_walk(&(struct trail){ .value = root }, print_path,
		   &(struct printer){ m, after->block->type,
				      &after->block->type->root, &differing,
				      NULL, &paths });
	return paths;
}

struct weighed {
	struct node *node;
	size_t differences;
	bool is_in_other_block;
};

VEC_TYPE(pool, struct weighed);

/* Add up to MAX_WEIGHED leftovers of `others` that are not yet in the pool. */
static void weigh_all(struct matcher *m, struct pool *pool,
		      const struct node *node, const struct nodes *others)
{
	for (size_t i = 0, added = 0; i < others->count && added < MAX_WEIGHED;
	     i++) {
		struct node *other = others->items[i];
		bool is_before = node->side == BEFORE;

		if (!other->is_left_over || other->visit == m->visit)
			continue;
		other->visit = m->visit;
		added++;
		VEC_ADD(&m->scratch, *pool,
			(struct weighed){
				other,
				compare(m, is_before ? node : other,
					is_before ? other : node, NULL)
					.differences,
				other->block != node->block->namesake });
	}
}

static int compare_weighed(const void *left, const void *right)
{
	const struct weighed *a = left, *b = right;
	int order = ORDER(a->differences, b->differences);

	if (!order)
		order = ORDER(a->is_in_other_block, b->is_in_other_block);
	return order ? order : addr_compare(&a->node->addr, &b->node->addr);
}

struct nodes nearest_to(struct matcher *m, const struct node *node)
{

	struct nodes similar = candidates_of(m, node, BY_NAME | BY_VALUE),
		     nearest = { 0 };
	struct pool pool = { 0 };

	m->visit++;
	weigh_all(m, &pool, node, &node->block->type->left_over[!node->side]);
	weigh_all(m, &pool, node, &similar);
	VEC_SORT(pool, compare_weighed);
	for (size_t i = 0; i < pool.count; i++) {
		const struct weighed *next = &pool.items[i];

		if (i >= (next->differences ? DIFFERING_ONES_SHOWN
					    : EQUAL_ONES_SHOWN))
			break;
		nodes_add(&m->scratch, &nearest, next->node);
	}
	return nearest;
}
