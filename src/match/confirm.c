/*
 * Judges assumed moves by a plan made after them (a "trial"). It starts from
 * the outputs and the objects whose addresses are certain, and checks whether
 * each still holds what it held before. An object that is confirmed so is then
 * checked in the same way.
 */
#include "match/confirm.h"

#include "match/address.h"
#include "match/compare.h"
#include "match/facts.h"
#include "match/refers.h"
#include "match/steps.h"

/* A shorter value, such as the name of a zone, may come back by chance. */
#define SHORTEST_DERIVED 16

/* What the plan before said of one new address. */
struct earlier {
	/* Only a plan that creates an object shows what is computed. */
	struct computed computes;
	/* The one object that its unknown values came from, or NULL. */
	const struct earlier *awaited;
	/* The old object that has been moved there since, or NULL. */
	struct node *moved;
};

struct trial {
	struct matcher *m;
	/* The value_hash() of each known value in the plan before. */
	struct map known;
	struct map earlier; /* by address */
	struct trial_result *results;
	/*
	 * Old objects whose addresses are certain; the first `checked` have had
	 * their references checked.
	 */
	struct nodes trusted;
	size_t checked;
};

static struct earlier *earlier_at(struct trial *t, const struct node *after)
{
	return MAP_ENSURE(&t->earlier, addr_str(t->earlier.arena, &after->addr),
			  struct earlier);
}

/*
 * A hash of an object's address, a place and the values there. It uses no
 * pointers, so it can be compared between two plans.
 */
static uint64_t value_hash(struct matcher *m, const struct node *after,
			   struct facts run)
{
	uint64_t hash = str_hash(addr_str(&m->scratch, &after->addr));

	for (const struct place *place = run.items->place; place;
	     place = place->up)
		hash = hash_mix(hash, str_hash(place->name));
	VEC_EACH_PTR (const struct fact *fact, run)
		hash = hash_mix(hash, str_hash(fact->text));
	return hash;
}

/* The one object that `after` refers to and that is not kept; or NULL. */
static const struct node *only_target(const struct node *after)
{
	const struct node *only = NULL;

	VEC_EACH_PTR (const struct link *link, after->targets) {
		if (is_kept(link->other))
			continue;
		if (only && only != link->other)
			return NULL;
		only = link->other;
	}
	return only;
}

static void read_plan_before(struct trial *t, const struct plan *before)
{
	struct arena work = { 0 };
	const struct match_options none = { 0 };
	struct matcher *m = matcher_new(&work, before, &none);

	targets_find(m);
	VEC_EACH (const struct node *after, m->nodes[AFTER]) {
		const struct node *target = only_target(after);

		*earlier_at(t, after) = (struct earlier){
			after->computes,
			.awaited = target ? earlier_at(t, target) : NULL
		};
		arena_reset(&m->scratch);
		for (struct facts run = { 0 }; next_run(after, &run);) {
			uint64_t hash = value_hash(m, after, run);

			map_add(&t->known, BYTES_OF(hash));
		}
	}
	arena_release(&m->scratch);
	arena_release(&work);
}

/*
 * Whether the configuration gives `after` a value there that the plan before
 * lacked.
 */
static bool is_newly_known(struct trial *t, const struct node *after,
			   const struct place *place)
{
	struct facts run = run_at(after, place);
	uint64_t hash;

	arena_reset(&t->m->scratch);
	if (!run.count ||
	    (lists_arguments(after) && !is_configured(after, place)))
		return false;
	hash = value_hash(t->m, after, run);
	return !map_get(&t->known, BYTES_OF(hash));
}

/* The result for the object's move; NULL unless that move is assumed. */
static struct trial_result *result_of(struct trial *t,
				      const struct node *before)
{
	return is_on_trial(before)
		       ? &t->results[before->made - t->m->options->made->items]
		       : NULL;
}

/*
 * The values must be equal, and a generated value must also keep the words of
 * its address. If the user meant a new password, moving the old one there would
 * give its users their old values back just as well.
 */
static bool may_be_confirmed(struct trial *t, const struct node *before)
{
	struct likeness values = compare(t->m, before, before->partner, NULL);

	return !values.differences &&
	       (!is_generated(before, before->partner, values) ||
		keeps_words(t->m, before, before->partner));
}

static void confirm(struct trial *t, struct node *before)
{
	struct trial_result *result = result_of(t, before);

	if (!result || result->kind || !may_be_confirmed(t, before))
		return;
	result->kind = TRIAL_CONFIRMS;
	nodes_add(t->m->arena, &t->trusted, before);
}

/*
 * What used to hold `before` now holds `after`, so `before` should have gone to
 * that address.
 */
static void refute(struct trial *t, const struct node *before,
		   const struct node *after)
{
	bool fits;

	arena_reset(&t->m->scratch);
	fits = after->partner && is_on_trial(after->partner) &&
	       compare(t->m, before, after, NULL).agrees;
	*result_of(t, before) =
		(struct trial_result){ TRIAL_REFUTES,
				       fits ? &after->change->addr : NULL };
}

/*
 * Compare what one certain object held with what it will hold, and confirm or
 * refute the moves of those objects. A link among siblings says nothing, as the
 * list has them all.
 */
static void check_links(struct trial *t, const struct node *before,
			const struct node *after)
{
	VEC_EACH_PTR (const struct link *had, before->holds) {
		const struct node *another = NULL;
		bool is_back = false;
		struct links held;

		if (had->is_among_siblings || !is_on_trial(had->other))
			continue;
		held = holds_at(after, had->place);
		VEC_EACH_PTR (const struct link *now, held) {
			is_back |= now->other == had->other->partner;
			if (now->other->block->type == had->other->block->type)
				another = now->other;
		}
		if (is_back && is_newly_known(t, after, had->place))
			confirm(t, had->other);
		else if (!is_back && another)
			refute(t, had->other, another);
	}
}

/*
 * A value derived from an object, such as the hash of a password, is no link.
 * But if it comes back unchanged, it confirms that object's move too.
 */
static void check_derived(struct trial *t, const struct node *after)
{
	const struct earlier *source = earlier_at(t, after)->awaited;

	if (!source || !source->moved || !after->change ||
	    after->change->action != ACTION_KEEP)
		return;
	VEC_EACH_PTR (const struct fact *fact, after->facts)
		if (fact->text.len >= SHORTEST_DERIVED && !fact->holds &&
		    is_newly_known(t, after, fact->place))
			confirm(t, source->moved);
}

/*
 * Whether the object's address is certain. An item of a list that did not move
 * may look just like the one that should be there, so it needs a name.
 */
static bool is_in_its_place(struct trial *t, const struct node *before)
{
	if (before->partner)
		return before->is_sure;
	return before->namesake && !before->is_gone &&
	       is_named(compare(t->m, before, before->namesake, NULL));
}

/* Check each trusted object once. A confirmed move adds its object to them. */
static void check_trusted(struct trial *t)
{
	while (t->checked < t->trusted.count) {
		const struct node *before = t->trusted.items[t->checked++];
		const struct node *after =
			before->partner ? before->partner : before->namesake;

		check_links(t, before, after);
		check_derived(t, after);
	}
}

struct trial_result *confirm_moves(struct arena *arena, const struct plan *plan,
				   const struct changes *made,
				   const struct plan *before_them)
{
	struct arena work = { 0 };
	const struct match_options options = { .made = made };
	struct trial t = { .known = { .arena = &work },
			   .earlier = { .arena = &work },
			   .results = NEW(arena, struct trial_result,
					  made->count) };

	read_plan_before(&t, before_them);
	t.m = matcher_new(&work, plan, &options);
	/* The outputs are the last node, and are trusted first. */
	nodes_add(&work, &t.trusted,
		  t.m->nodes[BEFORE].items[t.m->objects[BEFORE].count]);
	VEC_EACH (struct node *before, t.m->objects[BEFORE]) {
		if (before->made && before->partner) {
			struct earlier *earlier =
				earlier_at(&t, before->partner);

			before->partner->computes = earlier->computes;
			earlier->moved = before;
		}
		if (is_in_its_place(&t, before))
			nodes_add(&work, &t.trusted, before);
	}
	check_trusted(&t);
	rivals_find(t.m);
	VEC_EACH (struct node *before, t.m->objects[BEFORE])
		if (before->has_no_rival)
			confirm(&t, before);
	check_trusted(&t);
	arena_release(&t.m->scratch);
	arena_release(&work);
	return t.results;
}
