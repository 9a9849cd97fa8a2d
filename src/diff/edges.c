#include "diff/edges.h"

#include "diff/cycles.h"

/* The first thing that is wrong with an object's lists. */
struct flaw {
	const struct name *name; /* NULL if nothing is */
	bool is_missing;
};

/* Twins whose lists do not fit as they are paired, but may in another order. */
VEC_TYPE(misfits, const struct instance *); /* the old ones */

struct checker {
	const struct pairing *pairing;
	struct arena arena, scratch;
	struct carrier *carrier;
	struct ordering *ordering;
	bool any_moved, is_transfer;
	bool is_strict; /* a twin that seems to drop an edge may only be mispaired */
	struct map misfits;
	VEC(struct misfits *) all_misfits;
	struct error *err;
};

/* How one new list departs from what is due. */
struct discrepancy {
	struct dues unmet;
	struct names extra;
};

static struct discrepancy compare_lists(struct checker *k,
					const struct dues *dues,
					const struct names *actual)
{
	struct map due_names = { .arena = &k->scratch }, listed = due_names;
	struct discrepancy found = { 0 };

	VEC_EACH (const struct name *name, *actual)
		map_add(&listed, name->text);
	VEC_EACH_PTR (const struct due *due, *dues) {
		map_add(&due_names, due->name->text);
		if (!map_get(&listed, due->name->text))
			VEC_ADD(&k->scratch, found.unmet, *due);
	}
	VEC_EACH (const struct name *name, *actual)
		if (!map_get(&due_names, name->text))
			VEC_ADD(&k->scratch, found.extra, name);
	return found;
}

static bool stands_in(struct checker *k, const struct due *due,
		      const struct name *name)
{
	return (due->twins || due->absent) &&
	       ++k->ordering->work < MAX_CHECKING_WORK &&
	       may_stand_in(k->carrier, due, name);
}

static bool is_accounted_for(struct checker *k, const struct dues *all,
			     const struct dues *unmet, const struct name *extra)
{
	VEC_EACH_PTR (const struct due *due, *unmet)
		if (stands_in(k, due, extra))
			return true;
	VEC_EACH_PTR (const struct due *due, *all)
		if (is_open_ended(k->carrier, due) && stands_in(k, due, extra))
			return true;
	return false;
}

static bool is_excused(struct checker *k, const struct object *after,
		       const struct due *due, const struct names *extra)
{
	if (k->is_transfer && !due->is_held)
		return true;
	for (size_t i = 0; (due->twins || due->absent) && i < extra->count; i++)
		if (stands_in(k, due, extra->items[i]))
			return true;
	return k->any_moved && !k->is_strict &&
	       would_close_cycle(k->ordering,
				 block_name(k->carrier, &after->entry->addr),
				 due->name);
}

static struct flaw check_list(struct checker *k, const struct object *before,
			      const struct object *after, uint32_t id)
{
	struct dues dues = dues_of(k->carrier, &k->scratch, before, after, id);
	struct names actual = names_listed(k->carrier, &k->scratch, after, id);
	struct discrepancy found = compare_lists(k, &dues, &actual);

	VEC_EACH (const struct name *name, found.extra)
		if (!is_accounted_for(k, &dues, &found.unmet, name))
			return (struct flaw){ name, false };
	VEC_EACH_PTR (const struct due *due, found.unmet)
		if (!is_excused(k, after, due, &found.extra))
			return (struct flaw){ due->name, true };
	return (struct flaw){ 0 };
}

static struct flaw check_pair(struct checker *k, const struct instance *before,
			      const struct instance *after)
{
	struct flaw flaw = { 0 };

	for (size_t i = 0; !flaw.name && i < before->object_count; i++) {
		arena_reset(&k->scratch);
		flaw = check_list(k, before->objects[i], after->objects[i],
				  OBJECT_DEPENDENCIES);
		if (!flaw.name)
			flaw = check_list(k, before->objects[i],
					  after->objects[i], OBJECT_DEPENDS_ON);
	}
	return flaw;
}

static void report(struct checker *k, const struct instance *after,
		   struct flaw flaw)
{
	struct addr addr = instance_addr(after);

	error_refuse(
		k->err,
		flaw.is_missing
			? "%s has lost its dependency on %.*s"
			: "%s has a dependency on %.*s, which the moves do not explain",
		addr_text(&k->scratch, &addr), STR_ARG(flaw.name->text));
}

static bool has_same_lists(const struct instance *a, const struct instance *b)
{
	const struct outline *left = a->objects[0]->outline,
			     *right = b->objects[0]->outline;

	return a->resource == b->resource && a->object_count == 1 &&
	       b->object_count == 1 &&
	       str_equal(outline_get(left, OBJECT_DEPENDENCIES),
			 outline_get(right, OBJECT_DEPENDENCIES)) &&
	       str_equal(outline_get(left, OBJECT_DEPENDS_ON),
			 outline_get(right, OBJECT_DEPENDS_ON));
}

static void check_pairs(struct checker *k)
{
	const struct state *state = k->pairing->states[BEFORE];
	const struct instance *const *partners = k->pairing->partners[BEFORE];
	struct flaw flaw = { 0 };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *before = &state->instances[i];
		const void *twins = k->pairing->twins[BEFORE][i];
		struct misfits *misfits;

		k->is_strict = twins != NULL;
		if (!i || twins != k->pairing->twins[BEFORE][i - 1] ||
		    !has_same_lists(before, before - 1) ||
		    !has_same_lists(partners[i], partners[i - 1]))
			flaw = check_pair(k, before, partners[i]);
		if (flaw.name && !twins)
			report(k, partners[i], flaw);
		if (!flaw.name || !twins)
			continue;
		misfits = MAP_ENSURE(&k->misfits, BYTES_OF(twins),
				     struct misfits);
		if (!misfits->count)
			VEC_ADD(&k->arena, k->all_misfits, misfits);
		VEC_ADD(&k->arena, *misfits, before);
	}
}

/* Trying one twin against another costs about as much as following this many edges. */
#define WORK_OF_A_TRY 200

static void pair_again(struct checker *k, const struct misfits *misfits)
{
	size_t count = misfits->count, next = 0;
	bool *taken = NEW(&k->arena, bool, count);

	for (size_t i = 0; i < count; i++) {
		const struct instance *own = misfits->items[i];
		const struct instance *after =
			partner_of(k->pairing, BEFORE, own);
		bool fits = false;
		struct flaw flaw;

		for (size_t tries = 0; !fits && tries < 2 * count &&
				       k->ordering->work < MAX_CHECKING_WORK;
		     tries++) {
			k->ordering->work += WORK_OF_A_TRY;
			/* First without that excuse, then with it. */
			k->is_strict = tries < count;
			fits = !taken[next] &&
			       !check_pair(k, misfits->items[next], after).name;
			taken[next] |= fits;
			next = (next + 1) % count;
		}
		if (fits)
			continue;
		flaw = check_pair(k, own, after);
		if (flaw.name)
			report(k, after, flaw);
	}
}

static bool any_moved(const struct pairing *pairing)
{
	const struct state *state = pairing->states[BEFORE];

	for (size_t i = 0; i < state->instance_count; i++)
		if (!addr_same_block(
			    &state->instances[i].resource->addr,
			    &pairing->partners[BEFORE][i]->resource->addr))
			return true;
	return false;
}

int edges_check(const struct pairing *pairing, bool is_transfer,
		struct error *err)
{
	struct checker k = { .pairing = pairing,
			     .any_moved = any_moved(pairing),
			     .is_transfer = is_transfer,
			     .err = err };
	const struct name *in_cycle;

	k.misfits.arena = &k.arena;
	k.carrier = carrier_new(&k.arena, pairing);
	k.ordering = ordering_new(k.carrier);
	check_pairs(&k);
	VEC_EACH (struct misfits *misfits, k.all_misfits)
		pair_again(&k, misfits);
	in_cycle = find_new_cycle(k.ordering);
	if (in_cycle)
		error_refuse(
			err,
			"%.*s is in a cycle of dependencies, on which a destroy would fail",
			STR_ARG(in_cycle->text));
	if (k.ordering->work >= MAX_CHECKING_WORK)
		error_refuse(
			err,
			"checking these dependencies passes the limit of work; "
			"move fewer at a time, and apply in between");
	arena_release(&k.scratch);
	arena_release(&k.arena);
	return error_status(err);
}
