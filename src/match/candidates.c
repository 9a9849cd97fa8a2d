#include "match/candidates.h"

#include "addr/record.h"
#include "json/text.h"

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

bool is_left_over(const struct node *object, enum when when)
{
	return !object->partner &&
	       (!stays(object) || (when == AFTER && object->namesake->partner &&
				   object->namesake->partner != object));
}

static struct str list_sign(struct matcher *m, const void *scope,
			    const struct node *object, enum when when)
{
	return sign_of(m, scope, when, object->addr.type);
}

struct leftovers leftovers_index(struct matcher *m)
{
	struct leftovers leftovers = { m, { .arena = m->arena } };

	for (enum when when = BEFORE; when <= AFTER; when++) {
		for (size_t i = 0; i < m->objects[when].list.count; i++) {
			struct node *object = m->objects[when].list.items[i];
			const void *scopes[] = { object->family, object->kind,
						 NULL };

			for (size_t j = 0;
			     is_left_over(object, when) && j < COUNT_OF(scopes);
			     j++)
				nodes_add(m->arena,
					  MAP_ENSURE(&leftovers.lists,
						     list_sign(m, scopes[j],
							       object, when),
						     struct nodes),
					  object);
		}
	}
	return leftovers;
}

void write_changed(struct buf *out, struct matcher *m, const struct node *old,
		   const struct node *new, bool always)
{
	struct paths paths = { 0 };

	if (!agrees(old, new)) {
		arena_reset(&m->scratch);
		paths = facts_missing(m, new, &old->kind->facts);
	}
	if (paths.list.count || always)
		record_add_strings(out, "changed", paths.list.items,
				   paths.list.count);
}

static void weigh(struct leftovers *leftovers, struct arena *work,
		  const void *scope, const struct node *object, enum when when,
		  struct candidates *found)
{
	struct matcher *m = leftovers->m;
	const struct nodes *others =
		map_get(&leftovers->lists, list_sign(m, scope, object, !when));

	for (size_t i = 0; others && i < others->list.count &&
			   found->list.count < CANDIDATES_WEIGHED;
	     i++) {
		struct node *other = others->list.items[i];
		const struct hashes *old =
			&(when == BEFORE ? object : other)->kind->facts;
		const struct hashes *new =
			&(when == BEFORE ? other : object)->kind->facts;
		struct candidate candidate = { other, 0, found->list.count };

		if (other->visit == m->visit)
			continue;
		other->visit = m->visit;
		for (size_t j = 0; j < new->list.count; j++)
			candidate.differences +=
				!hashes_contain(old, new->list.items[j]);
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
				const struct node *object, enum when when)
{
	struct matcher *m = leftovers->m;
	const struct kind *kind = object->kind;
	struct candidates found = { 0 };
	struct arena work = { 0 };

	m->visit++;
	weigh(leftovers, &work, object->family, object, when, &found);
	for (size_t i = 0; !found.list.count && i < kind->agrees.count &&
			   i < CANDIDATES_WEIGHED;
	     i++)
		if (kind->agrees.items[i]->facts.list.count)
			weigh(leftovers, &work, kind->agrees.items[i], object,
			      when, &found);
	if (!found.list.count)
		weigh(leftovers, &work, NULL, object, when, &found);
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
		write_changed(out, m, when == BEFORE ? object : other,
			      when == BEFORE ? other : object, true);
		buf_putc(out, '}');
	}
	buf_putc(out, ']');
	arena_release(&work);
}
