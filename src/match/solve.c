#include "match/solve.h"

#include "match/by_place.h"
#include "match/by_values.h"
#include "match/leaders.h"
#include "match/modules.h"
#include "match/words.h"

/*
 * Each pass is linear, and real chains of evidence are far shorter than this.
 */
#define MAX_ROUNDS 200

enum pass {
	BY_NAME,
	BY_VALUES,
	BY_PLACE,
	BY_VALUES_UNWAITED, /* even if what it refers to is still unpaired */
	BY_INDEX_ALONE,
	BY_PLACE_DRIFTED,
	PASSES,
};

/* How the instances of one block fare in one pass. */
struct block {
	size_t members, proposed, rivalled;
	bool conflict;
};

struct proposal {
	struct node *old;
	struct verdict verdict;
	enum why why;
	struct block *block;
};

struct solver {
	struct matcher *m;
	struct arena work;
	struct nodes free;
	VEC(struct proposal) proposals;
	struct map blocks, suitors;
	struct map held; /* by block, the facts of its free old objects */
	bool indexed;
};

static bool has_prospect(const struct node *old)
{
	if (stays(old) && !old->namesake->partner)
		return true;
	for (size_t i = 0; i < old->kind->agrees.count; i++) {
		const struct kind *kind = old->kind->agrees.items[i];

		if (kind->free && (kind->name_count || !old->kind->name_count))
			return true;
	}
	return false;
}

static bool *flag_of(struct node *node, bool doom)
{
	return doom ? &node->doomed : &node->disputed;
}

/* Doom passes to those that hold a doomed id; a dispute goes both ways. */
static void spread(struct solver *s, bool doom)
{
	struct nodes queue = { 0 };

	for (size_t i = 0; i < s->free.list.count; i++)
		if (*flag_of(s->free.list.items[i], doom))
			VEC_ADD(&s->work, queue.list, s->free.list.items[i]);
	for (size_t next = 0; next < queue.list.count; next++) {
		const struct node *old = queue.list.items[next];

		for (size_t i = 0; i < old->links.count; i++) {
			const struct id_link *link = &old->links.items[i];

			if (link->other->partner ||
			    *flag_of(link->other, doom) ||
			    (doom ? link->holds : link->shared))
				continue;
			*flag_of(link->other, doom) = true;
			VEC_ADD(&s->work, queue.list, link->other);
		}
	}
}

/*
 * What goes with a really deleted object only looks like what comes with a new
 * one.
 */
static void find_doomed(struct solver *s)
{
	struct node **all = s->free.list.items;

	for (size_t i = 0; i < s->free.list.count; i++) {
		all[i]->doomed = !has_prospect(all[i]);
		all[i]->parent->doomed = false;
	}
	spread(s, true);
	/*
	 * A module is doomed if it goes, and so does all in it that has a name.
	 */
	for (size_t i = 0; i < s->free.list.count; i++)
		if (all[i]->kind->name_count && all[i]->doomed)
			all[i]->parent->doomed = !all[i]->parent->namesake &&
						 !all[i]->parent->partner;
	for (size_t i = 0; i < s->free.list.count; i++)
		if (all[i]->kind->name_count && !all[i]->doomed)
			all[i]->parent->doomed = false;
}

/* Whether it holds the id of an unpaired object: any, or a doomed one. */
static bool holds_unpaired(const struct node *old, bool doomed)
{
	for (size_t i = 0; i < old->links.count; i++) {
		const struct node *other = old->links.items[i].other;

		if (old->links.items[i].holds && !other->partner &&
		    (doomed ? other->doomed : !stays(other)))
			return true;
	}
	return false;
}

static void propose_by_values(struct matcher *m, struct proposal *p,
			      enum pass pass)
{
	const struct node *old = p->old;
	struct node *after = partner_by_name(m, old);
	bool is_sure = after && (old->family->size[BEFORE] > 1 ||
				 after == old->namesake);

	if (after)
		p->why = agrees(old, after) ? WHY_VALUES : WHY_NAME;
	else if (pass != BY_NAME)
		after = partner_by_values(m, old, &p->why);
	if (!after || (!is_sure && pass == BY_NAME && old->links.count))
		return;
	if (!is_sure && p->why != WHY_MODULE &&
	    (holds_unpaired(old, pass != BY_VALUES) ||
	     (old->parent->doomed && !(old->doomed && p->why == WHY_NAME))))
		return;
	p->verdict.after = after;
}

/*
 * Values can drift; where both index and reference point elsewhere, they may
 * have.
 */
static void check_against_place(struct matcher *m, struct proposal *p)
{
	struct verdict place;

	if (!p->verdict.after || !p->old->links.count ||
	    partner_by_name(m, p->old))
		return;
	place = weigh_place(m, p->old, true);
	if (place.by_index && place.by_reference && place.after &&
	    place.after != p->verdict.after)
		p->verdict.after = NULL;
}

static bool has_free_match(const struct node *object)
{
	for (size_t i = 0; i < object->kind->agrees.count; i++) {
		const struct kind *kind = object->kind->agrees.items[i];

		if (kind->free && kind->facts.list.count)
			return true;
	}
	return false;
}

static void note_held_facts(struct solver *s)
{
	for (size_t i = 0; i < s->free.list.count; i++) {
		const struct node *old = s->free.list.items[i];

		for (size_t j = 0; j < old->kind->facts.list.count; j++)
			map_add(&s->held,
				sign_of(s->m, old->family,
					old->kind->facts.list.items[j],
					NO_STR));
	}
}

/* A value that another old object holds has not drifted: it is that one's. */
static bool takes_from_another(struct solver *s, const struct node *old,
			       const struct node *after)
{
	for (size_t i = 0; i < after->kind->facts.list.count; i++) {
		uint64_t fact = after->kind->facts.list.items[i];

		if (!hashes_contain(&old->kind->facts, fact) &&
		    map_get(&s->held, sign_of(s->m, old->family, fact, NO_STR)))
			return true;
	}
	return false;
}

static bool may_have_drifted(struct solver *s, const struct node *old,
			     const struct verdict *verdict)
{
	if (names_differ(old, verdict->after, UINT32_MAX))
		return false;
	if (verdict->by_module)
		return old->slot != old ||
		       !takes_from_another(s, old, verdict->after);
	return !stays(old) && verdict->by_index && !has_free_match(old) &&
	       !has_free_match(verdict->after) &&
	       !takes_from_another(s, old, verdict->after);
}

static void propose_by_place(struct solver *s, struct proposal *p,
			     enum pass pass)
{
	const struct node *old = p->old;
	struct verdict *v = &p->verdict;

	*v = weigh_place(s->m, old, pass == BY_PLACE_DRIFTED);
	p->why = v->by_module  ? WHY_MODULE
		 : v->by_index ? WHY_INDEX
			       : WHY_REFERENCE;
	if (!v->after)
		return;
	if (pass == BY_PLACE_DRIFTED && !may_have_drifted(s, old, v))
		v->after = NULL;
	else if (p->why == WHY_INDEX && !v->by_reference)
		v->after = pass >= BY_INDEX_ALONE && !old->disputed &&
					   old->family->changes
				   ? v->after
				   : NULL;
	else if (p->why == WHY_REFERENCE && v->by_piece)
		v->after =
			holds_unpaired(old, pass != BY_PLACE) ? NULL : v->after;
}

static void gather_proposals(struct solver *s, enum pass pass)
{
	struct matcher *m = s->m;

	for (size_t i = 0; i < s->free.list.count; i++) {
		struct proposal p = { .old = s->free.list.items[i] };
		const void *block[] = { p.old->family,
					p.old->slot ? p.old->slot->siblings
						    : NULL };

		if (pass == BY_PLACE || pass >= BY_INDEX_ALONE) {
			propose_by_place(s, &p, pass);
		} else {
			propose_by_values(m, &p, pass);
			if (pass != BY_NAME)
				check_against_place(m, &p);
		}
		p.block = MAP_ENSURE(&s->blocks, BYTES_OF(block), struct block);
		p.block->members += !p.old->doomed || p.verdict.after;
		p.block->proposed += p.verdict.after != NULL;
		p.block->rivalled += p.verdict.after && p.verdict.rivalled;
		p.block->conflict |=
			p.verdict.conflict && pass != BY_PLACE_DRIFTED;
		VEC_ADD(&s->work, s->proposals, p);
		if (p.verdict.after)
			++*MAP_ENSURE(&s->suitors, BYTES_OF(p.verdict.after),
				      size_t);
	}
}

/*
 * References that may be to neighbours, and rivals for one object, void a
 * block.
 */
static void find_disputes(struct solver *s)
{
	for (size_t i = 0; i < s->proposals.count; i++) {
		struct proposal *p = &s->proposals.items[i];
		struct block *block = p->block;

		if (!p->verdict.after)
			continue;
		if (*(size_t *)map_get(&s->suitors,
				       BYTES_OF(p->verdict.after)) > 1) {
			block->conflict |= p->why == WHY_REFERENCE;
			p->verdict.after = NULL;
		} else if (p->why == WHY_REFERENCE && p->verdict.crossed) {
			block->conflict |= block->proposed < block->members ||
					   block->rivalled == block->proposed;
		}
	}
	for (size_t i = 0; i < s->proposals.count; i++) {
		struct proposal *p = &s->proposals.items[i];

		p->old->disputed = p->block->conflict ||
				   (p->old->disputed && p->why < WHY_MODULE);
		if (p->block->conflict && p->why > WHY_MODULE &&
		    !(p->verdict.by_index && p->verdict.by_reference))
			p->verdict.after = NULL;
	}
}

static bool accept_proposals(struct solver *s)
{
	size_t kept = 0, before = s->free.list.count;

	for (size_t i = 0; i < s->proposals.count; i++) {
		const struct proposal *p = &s->proposals.items[i];
		struct node *old = p->old, *after = p->verdict.after;

		if (!after) {
			s->free.list.items[kept++] = old;
			continue;
		}
		old->partner = after;
		after->partner = old;
		old->why = p->why;
		old->like = p->verdict.like;
		old->kind->free--;
		after->kind->free--;
		old->family->waiting -= !stays(old);
		modules_vote(old, after);
	}
	for (size_t i = 0; i < s->proposals.count; i++)
		if (s->proposals.items[i].verdict.after)
			precedents_add(s->m, s->proposals.items[i].old);
	s->free.list.count = kept;
	return kept < before;
}

/* A module whose contents are in dispute cannot go by its index either. */
static bool pair_modules(struct solver *s)
{
	for (size_t i = 0; i < s->free.list.count; i++) {
		const struct node *old = s->free.list.items[i];

		for (struct node *m = old->parent; old->disputed && m->parent;
		     m = m->parent)
			m->disputed |=
				!m->partner && !m->namesake && m->slot == m;
	}
	return precedents_pair_modules(s->m);
}

static bool run_pass(struct solver *s, enum pass pass)
{
	if (pass != BY_NAME && !s->indexed) {
		words_index(s->m);
		s->indexed = true;
	}
	arena_reset(&s->work);
	memset(&s->proposals, 0, sizeof(s->proposals));
	s->blocks = s->suitors = s->held = (struct map){ .arena = &s->work };
	find_doomed(s);
	if (pass >= BY_INDEX_ALONE)
		spread(s, false);
	if (pass == BY_PLACE_DRIFTED && pair_modules(s))
		return true;
	if (pass == BY_PLACE_DRIFTED && s->m->options->exact)
		return false;
	if (pass == BY_PLACE_DRIFTED)
		note_held_facts(s);
	if (pass == BY_VALUES || pass == BY_VALUES_UNWAITED)
		values_recount(s->m);
	gather_proposals(s, pass);
	find_disputes(s);
	return accept_proposals(s);
}

void solve(struct matcher *m)
{
	struct solver s = { .m = m };
	enum pass pass = BY_NAME;

	for (size_t i = 0; i < m->objects[BEFORE].list.count; i++)
		if (is_free(m->objects[BEFORE].list.items[i]))
			VEC_ADD(m->arena, s.free.list,
				m->objects[BEFORE].list.items[i]);
	for (size_t rounds = 0;
	     pass < PASSES && rounds < MAX_ROUNDS && s.free.list.count;) {
		bool progress = run_pass(&s, pass);

		rounds += progress;
		pass = progress ? BY_NAME : pass + 1;
	}
	arena_release(&s.work);
}
