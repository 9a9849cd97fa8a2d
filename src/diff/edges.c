/*
 * Checks that a new state has the right dependencies. Terraform destroys
 * objects in the order that these give, so a wrong list does its harm long
 * after the push.
 *
 * src/rewrite writes the lists, and this checker must share no code with it: a
 * fault in shared code would approve of itself. The checker is not even told
 * the moves. It has only the two states and the pairing, which says which old
 * instance is which new one.
 *
 * A worked example. The pairing has found three moves, one of which splits a
 * resource:
 *
 *   old state         dependencies     new address
 *   aws_vpc.main                       aws_vpc.this
 *   aws_subnet.a[0]   aws_vpc.main     aws_subnet.public
 *   aws_subnet.a[1]   aws_vpc.main     aws_subnet.private
 *   aws_instance.web  aws_subnet.a     (the same)
 *
 * 1. carried.c notes what each name meant in the old state, and where those
 *    instances are now. A dependency has no key, so aws_subnet.a meant both
 *    subnets.
 * 2. For each object, carried.c translates the old list into the names that the
 *    new list must have, the "wants". For aws_instance.web those are
 *    aws_subnet.public and aws_subnet.private.
 * 3. check_list() compares the wants with the real new list. If that is
 *    ["aws_subnet.a", "aws_subnet.public"], then aws_subnet.a is extra and
 *    aws_subnet.private is missing. Either fails the check.
 * 4. cycles.c checks that the new lists have no cycle through a block that
 *    instances moved to.
 *
 * The rest of the code is for four cases in which a correct list differs from
 * the wants:
 *
 * - A want would close a cycle. If t.a depends on t.b and t.b on t.c, and t.a
 *   and t.c become t.x[0] and t.x[1], then t.x and t.b would depend on each
 *   other. Either dependency may be missing, and step 4 insists that one is.
 * - Instances are identical, so the pairing had to guess which is which. A
 *   dependency on one may then name the new block of any of them
 *   (may_stand_in), and they may have each other's lists (pair_again).
 * - An old name has no object in the state, such as an ephemeral resource or
 *   one with count = 0. No pair shows its new name, so it is taken to go with
 *   its module, and departures.c infers where that module went. Where the
 *   evidence is unclear, any name that fits the evidence passes.
 * - In a transfer to another state, a dependency on what stayed behind may be
 *   missing.
 */

#include "diff/edges.h"

/* The first thing that is wrong with an object's lists. */
struct flaw {
	const struct name *name; /* NULL if nothing is */
	bool is_missing;
};

/*
 * The old instances of one identical set whose lists do not fit their partners'
 * lists. They may only be paired wrongly, so pair_again() tries them in another
 * order.
 */
VEC_TYPE(suspects, const struct instance *);

struct checker {
	const struct pairing *pairing;
	struct arena arena, scratch;
	struct catalog *catalog;
	struct ordering *ordering;
	bool any_moved, is_transfer;
	/*
	 * Do not excuse a missing dependency because it would close a cycle.
	 * Set while checking identical instances, where the cause may be a
	 * wrong pair.
	 */
	bool is_strict;
	/* From an identical set to its `struct suspects`. */
	struct map suspects;
	VEC(struct suspects *) all_suspects;
	struct error *err;
};

/* How one new list differs from the wants. */
struct list_diff {
	struct wants missing;
	struct names extra;
};

static struct list_diff compare_lists(struct checker *k,
				      const struct wants *wants,
				      const struct names *actual)
{
	struct map wanted = { .arena = &k->scratch }, listed = wanted;
	struct list_diff found = { 0 };

	VEC_EACH (const struct name *name, *actual)
		map_add(&listed, name->text);
	VEC_EACH_PTR (const struct want *want, *wants) {
		map_add(&wanted, want->name->text);
		if (!map_get(&listed, want->name->text))
			VEC_ADD(&k->scratch, found.missing, *want);
	}
	VEC_EACH (const struct name *name, *actual)
		if (!map_get(&wanted, name->text))
			VEC_ADD(&k->scratch, found.extra, name);
	return found;
}

/* may_stand_in(), counted against the limit of work. */
static bool stands_in(struct checker *k, const struct want *want,
		      const struct name *name)
{
	return (want->identical || want->absent) &&
	       ++k->ordering->work < MAX_CHECKING_WORK &&
	       may_stand_in(k->catalog, want, name);
}

/*
 * Whether a name that is listed but not wanted is acceptable: it replaces a
 * missing want, or it is one more name for a want whose module may have been
 * split.
 */
static bool is_accounted_for(struct checker *k, const struct wants *all,
			     const struct wants *missing,
			     const struct name *extra)
{
	VEC_EACH_PTR (const struct want *want, *missing)
		if (stands_in(k, want, extra))
			return true;
	VEC_EACH_PTR (const struct want *want, *all)
		if (may_be_split(k->catalog, want) && stands_in(k, want, extra))
			return true;
	return false;
}

/* Whether `want` may be missing from the list of the new object `after`. */
static bool is_excused(struct checker *k, const struct object *after,
		       const struct want *want, const struct names *extra)
{
	if (k->is_transfer && !want->has_object)
		return true;
	for (size_t i = 0;
	     (want->identical || want->absent) && i < extra->count; i++)
		if (stands_in(k, want, extra->items[i]))
			return true;
	return k->any_moved && !k->is_strict &&
	       would_close_cycle(k->ordering,
				 block_name(k->catalog, &after->entry->addr),
				 want->name);
}

/* `id` says which list: OBJECT_DEPENDENCIES or OBJECT_DEPENDS_ON. */
static struct flaw check_list(struct checker *k, const struct object *before,
			      const struct object *after, uint32_t id)
{
	struct wants wants =
		wanted_names(k->catalog, &k->scratch, before, after, id);
	struct names actual = names_listed(k->catalog, &k->scratch, after, id);
	struct list_diff found = compare_lists(k, &wants, &actual);

	VEC_EACH (const struct name *name, found.extra)
		if (!is_accounted_for(k, &wants, &found.missing, name))
			return (struct flaw){ name, false };
	VEC_EACH_PTR (const struct want *want, found.missing)
		if (!is_excused(k, after, want, &found.extra))
			return (struct flaw){ want->name, true };
	return (struct flaw){ 0 };
}

/* Check both lists of the current object and of each deposed one. */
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

/* Whether two instances of one resource have the same lists, byte for byte. */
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

/*
 * Check each old instance against its partner. A flaw is reported at once,
 * unless the instance has identical ones: then it becomes a suspect.
 */
static void check_pairs(struct checker *k)
{
	const struct state *state = k->pairing->states[BEFORE];
	const struct instance *const *partners = k->pairing->partners[BEFORE];
	struct flaw flaw = { 0 };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *before = &state->instances[i];
		const void *identical = k->pairing->identical[BEFORE][i];
		struct suspects *suspects;

		k->is_strict = identical != NULL;
		/*
		 * The instances of a resource usually have the same lists. Then
		 * the verdict on the previous pair holds for this one.
		 */
		if (!i || identical != k->pairing->identical[BEFORE][i - 1] ||
		    !has_same_lists(before, before - 1) ||
		    !has_same_lists(partners[i], partners[i - 1]))
			flaw = check_pair(k, before, partners[i]);
		if (flaw.name && !identical)
			report(k, partners[i], flaw);
		if (!flaw.name || !identical)
			continue;
		suspects = MAP_ENSURE(&k->suspects, BYTES_OF(identical),
				      struct suspects);
		if (!suspects->count)
			VEC_ADD(&k->arena, k->all_suspects, suspects);
		VEC_ADD(&k->arena, *suspects, before);
	}
}

/* Trying one pair costs about as much as following this many edges. */
#define WORK_OF_A_TRY 200

/*
 * Find each suspect's partner an old instance, among the suspects not yet
 * taken, whose lists fit. Say t.a and t.b are identical, but only t.a depends
 * on t.vpc. They became t.y and t.x, and the pairing guessed t.a -> t.x and
 * t.b -> t.y. Both pairs fail, but here t.x fits t.b and t.y fits t.a.
 *
 * The search is greedy. Each starts where the last one ended, so a set that is
 * only rotated takes linear time.
 */
static void pair_again(struct checker *k, const struct suspects *suspects)
{
	size_t count = suspects->count, next = 0;
	bool *taken = NEW(&k->arena, bool, count);

	for (size_t i = 0; i < count; i++) {
		const struct instance *own = suspects->items[i];
		const struct instance *after =
			partner_of(k->pairing, BEFORE, own);
		bool fits = false;
		struct flaw flaw;

		for (size_t tries = 0; !fits && tries < 2 * count &&
				       k->ordering->work < MAX_CHECKING_WORK;
		     tries++) {
			k->ordering->work += WORK_OF_A_TRY;
			/*
			 * Go round twice: a cycle is an excuse only in the
			 * second round.
			 */
			k->is_strict = tries < count;
			fits = !taken[next] &&
			       !check_pair(k, suspects->items[next], after)
					.name;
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

/* Whether any instance changed its block; a new key alone does not count. */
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

	k.suspects.arena = &k.arena;
	k.catalog = catalog_new(&k.arena, pairing);
	k.ordering = ordering_new(k.catalog);
	check_pairs(&k);
	VEC_EACH (struct suspects *suspects, k.all_suspects)
		pair_again(&k, suspects);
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
