#include "match/candidates.h"

#include "json/text.h"
#include "record/write.h"

#define CANDIDATES_WEIGHED 32
#define CANDIDATES_SHOWN 10
#define DIFFERING_SHOWN 3

struct candidate {
	const struct node *node;
	size_t differences, position;
};

struct candidates {
	VEC(struct candidate) list;
};

bool is_left_over(const struct node *object, enum side side)
{
	return !object->partner &&
	       (!stays(object) || (side == AFTER && object->namesake->partner &&
				   object->namesake->partner != object));
}

static struct str list_sign(struct matcher *m, const void *scope,
			    const struct node *object, enum side side)
{
	return sign_of(m, scope, side, object->addr.type);
}

struct leftovers leftovers_index(struct matcher *m)
{
	struct leftovers leftovers = { m, { .arena = m->arena } };

	for (enum side side = BEFORE; side <= AFTER; side++) {
		for (size_t i = 0; i < m->objects[side].list.count; i++) {
			struct node *object = m->objects[side].list.items[i];
			const void *scopes[] = { object->family, object->kind,
						 NULL };

			for (size_t j = 0;
			     is_left_over(object, side) && j < COUNT_OF(scopes);
			     j++)
				nodes_add(m->arena,
					  MAP_ENSURE(&leftovers.lists,
						     list_sign(m, scopes[j],
							       object, side),
						     struct nodes),
					  object);
		}
	}
	return leftovers;
}

void write_changed(struct buf *out, struct matcher *m, const struct node *old,
		   const struct node *after, bool always)
{
	struct paths paths = { 0 };

	if (!agrees(old, after)) {
		arena_reset(&m->scratch);
		paths = facts_missing(m, after, &old->kind->facts);
	}
	if (paths.list.count || always)
		record_add_strings(out, "changed", paths.list.items,
				   paths.list.count);
}

static void weigh(struct leftovers *leftovers, struct arena *work,
		  const void *scope, const struct node *object, enum side side,
		  struct candidates *found)
{
	struct matcher *m = leftovers->m;
	const struct nodes *others =
		map_get(&leftovers->lists, list_sign(m, scope, object, !side));

	for (size_t i = 0; others && i < others->list.count &&
			   found->list.count < CANDIDATES_WEIGHED;
	     i++) {
		struct node *other = others->list.items[i];
		const struct hashes *old =
			&(side == BEFORE ? object : other)->kind->facts;
		const struct hashes *after =
			&(side == BEFORE ? other : object)->kind->facts;
		struct candidate candidate = { other, 0, found->list.count };

		if (other->visit == m->visit)
			continue;
		other->visit = m->visit;
		for (size_t j = 0; j < after->list.count; j++)
			candidate.differences +=
				!hashes_contain(old, after->list.items[j]);
		VEC_ADD(work, found->list, candidate);
	}
}

static int compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;
	int order = ORDER(a->differences, b->differences);

	return order ? order : ORDER(a->position, b->position);
}

void leftovers_write_candidates(struct buf *out, struct leftovers *leftovers,
				const struct node *object, enum side side)
{
	struct matcher *m = leftovers->m;
	const struct kind *kind = object->kind;
	struct candidates found = { 0 };
	struct arena work = { 0 };

	m->visit++;
	weigh(leftovers, &work, object->family, object, side, &found);
	for (size_t i = 0; !found.list.count && i < kind->agrees.count &&
			   i < CANDIDATES_WEIGHED;
	     i++)
		if (kind->agrees.items[i]->facts.list.count)
			weigh(leftovers, &work, kind->agrees.items[i], object,
			      side, &found);
	if (!found.list.count)
		weigh(leftovers, &work, NULL, object, side, &found);
	VEC_SORT(found.list, compare_candidates);
	buf_puts(out, ",\"candidates\":[");
	for (size_t i = 0; i < found.list.count; i++) {
		const struct candidate *candidate = &found.list.items[i];
		const struct node *other = candidate->node;

		if (i >= (candidate->differences ? DIFFERING_SHOWN
						 : CANDIDATES_SHOWN))
			break;
		json_separate(out);
		buf_puts(out, "{\"address\":");
		addr_to_json(out, &m->sign, &other->addr);
		write_changed(out, m, side == BEFORE ? object : other,
			      side == BEFORE ? other : object, true);
		buf_putc(out, '}');
	}
	buf_putc(out, ']');
	arena_release(&work);
}
