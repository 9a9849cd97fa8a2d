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

struct trial {
	struct matcher m;
	/* The value_hash() of each known value in the plan before. */
	struct map known;
	/* By address: what the provider computed in the plan before. */
	struct map created;
	/*
	 * By address: for an object whose unknown values came from just one
	 * object in the plan before, that object's slot in `moved`.
	 */
	struct map awaited;
	struct map moved; /* the old objects, by their new addresses */
	struct trial_result *results;
	/*
	 * Old objects whose addresses are certain; the first `checked` have had
	 * their references checked.
	 */
	struct nodes trusted;
	size_t checked;
};

static struct str address_of(struct trial *t, const struct node *node)
{
	return str_from(addr_text(t->m.arena, &node->addr));
}

/* Only a plan that would create an object shows what its provider makes up. */
static struct computed *computed_by(struct trial *t, const struct node *after)
{
	return MAP_ENSURE(&t->created, address_of(t, after), struct computed);
}

/*
 * A hash of an object's address, a place and the values there. It uses no
 * pointers, so it can be compared between two plans.
 */
static uint64_t value_hash(struct matcher *m, const struct node *after,
			   struct fact_run run)
{
	uint64_t hash =
		str_hash(str_from(addr_text(&m->scratch, &after->addr)));

	for (const struct place *place = run.first->place; place;
	     place = place->up)
		hash = hash_mix(hash, str_hash(place->name));
	for (; run.first < run.end; run.first++)
		hash = hash_mix(hash, str_hash(run.first->text));
	return hash;
}

static void add_known(struct matcher *m, struct map *known,
		      const struct node *after)
{
	for (size_t i = 0; i < after->facts.count;) {
		struct fact_run run = run_from(after, &after->facts.items[i]);
		uint64_t hash = value_hash(m, after, run);

		arena_reset(&m->scratch);
		map_add(known, BYTES_OF(hash));
		i += run_length(run);
	}
}

/* If `after` refers to just one object that is not kept, note which. */
static void add_awaited(struct trial *t, const struct node *after)
{
	const struct node *only = NULL;

	VEC_EACH_PTR (const struct link *link, after->targets) {
		const struct node *target = link->other;

		if (!is_kept(target) && only && only != target)
			return;
		only = is_kept(target) ? only : target;
	}
	if (only)
		*map_at(&t->awaited, address_of(t, after)) =
			map_at(&t->moved, address_of(t, only));
}

static void read_plan_before(struct trial *t, const struct plan *before)
{
	struct arena work = { 0 };
	struct match_options options = { 0 };
	struct matcher m = { &work, .plan = before, .options = &options };

	model_build(&m);
	links_find(&m);
	targets_find(&m);

	for (size_t i = 0; i <= m.objects[AFTER].count; i++) {
		const struct node *after = object_at(&m, AFTER, i);

		add_known(&m, &t->known, after);
		add_awaited(t, after);

		*computed_by(t, after) = after->computes;
	}
	arena_release(&m.scratch);
	arena_release(&work);
}

/*
 * Whether the configuration gives `after` a value there that the plan before
 * lacked.
 */
static bool is_newly_known(struct trial *t, const struct node *after,
			   const struct place *place)
{
	struct fact_run run = run_at(after, place);
	uint64_t hash;

	arena_reset(&t->m.scratch);
	if (!run.first ||
	    (lists_arguments(after) && !is_configured(after, place)))
		return false;
	hash = value_hash(&t->m, after, run);
	return !map_get(&t->known, BYTES_OF(hash));
}

/* The result for the object's move; NULL unless that move is assumed. */
static struct trial_result *result_of(struct trial *t,
				      const struct node *before)
{
	return before->made && before->made->is_assumed && before->partner
		       ? &t->results[before->made - t->m.options->made->items]
		       : NULL;
}

/*
 * The values must be equal, and a generated value must also keep the words of
 * its address. If the user meant a new password, moving the old one there would
 * give its users their old values back just as well.
 */
static bool may_be_confirmed(struct trial *t, const struct node *before)
{
	struct likeness values = compare(&t->m, before, before->partner, NULL);

	return !values.differences &&
	       (!is_generated(before, before->partner, values) ||
		keeps_words(&t->m, before, before->partner));
}

static void confirm(struct trial *t, struct node *before)
{
	struct trial_result *result = result_of(t, before);

	if (!result || result->kind || !may_be_confirmed(t, before))
		return;
	result->kind = TRIAL_CONFIRMS;
	nodes_add(t->m.arena, &t->trusted, before);
}

/*
 * What used to hold `before` now holds `after`, so `before` should have gone to
 * that address.
 */
static void refute(struct trial *t, const struct node *before,
		   const struct node *after)
{
	bool fits;

	arena_reset(&t->m.scratch);
	fits = after->partner && result_of(t, after->partner) &&
	       compare(&t->m, before, after, NULL).agrees;
	*result_of(t, before) =
		(struct trial_result){ TRIAL_REFUTES,
				       fits ? &after->change->addr : NULL };
}

/*
 * Compare what one certain object held with what it will hold, and confirm or
 * refute the moves of those objects. Both lists of links are sorted by place. A
 * link among siblings says nothing, as the list has them all.
 */
static void check_links(struct trial *t, const struct node *before,
			const struct node *after)
{
	const struct link *now = after->holds.items;
	size_t first = 0, count = after->holds.count;

	VEC_EACH_PTR (const struct link *had, before->holds) {
		const struct node *another = NULL;
		bool is_back = false;

		while (first < count &&
		       now[first].place->number < had->place->number)
			first++;
		if (had->is_among_siblings || !result_of(t, had->other))
			continue;
		for (size_t j = first; j < count && now[j].place == had->place;
		     j++) {
			is_back |= now[j].other == had->other->partner;
			if (now[j].other->block->type ==
			    had->other->block->type)
				another = now[j].other;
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
	struct node **source = map_get(&t->awaited, address_of(t, after));

	if (!source || !*source || !after->change ||
	    after->change->action != ACTION_KEEP)
		return;
	VEC_EACH_PTR (const struct fact *fact, after->facts)
		if (fact->text.len >= SHORTEST_DERIVED && !fact->holds &&
		    is_newly_known(t, after, fact->place))
			confirm(t, *source);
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
	       is_named(compare(&t->m, before, before->namesake, NULL));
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
	struct trial t = {
		.m = { .arena = &work,
		       .plan = plan,
		       .options = &(struct match_options){ .made = made } },
		.known = { .arena = &work },

		.created = { .arena = &work },
		.awaited = { .arena = &work },
		.moved = { .arena = &work },

		.results = NEW(arena, struct trial_result, made->count),
	};
	const struct nodes *befores = &t.m.objects[BEFORE];
	struct rivals rivals = { .m = &t.m };

	read_plan_before(&t, before_them);
	model_build(&t.m);
	links_find(&t.m);
	nodes_add(&work, &t.trusted, t.m.outputs[BEFORE]);
	VEC_EACH (struct node *before, *befores) {
		if (before->made && before->partner) {
			before->partner->computes =
				*computed_by(&t, before->partner);
			*map_at(&t.moved, address_of(&t, before->partner)) =
				before;
		}
		if (is_in_its_place(&t, before))
			nodes_add(&work, &t.trusted, before);
	}
	check_trusted(&t);
	VEC_EACH (struct node *before, *befores)
		if (result_of(&t, before) && has_no_rival(&rivals, before))
			confirm(&t, before);
	check_trusted(&t);
	arena_release(&t.m.scratch);
	arena_release(&work);
	return t.results;
}
