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
 * 1. history.c notes what each name meant in the old state, and where those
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
 *   its module, and history.c infers where that module went. Where the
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
VEC_TYPE(suspects, const struct instance_pair *);

struct checker {
	struct arena arena, scratch;
	const struct history *history;
	struct ordering *ordering;
	bool is_transfer;
	/*
	 * Do not excuse a missing dependency because it would close a cycle.
	 * Set while checking identical instances, where the cause may be a
	 * wrong pair.
	 */
	bool is_strict;
	size_t lists; /* how many have been checked */
	/* From an identical set to its `struct suspects`. */
	struct map suspects;
	VEC(struct suspects *) all_suspects;
	struct error *err;
};

static bool has_stand_ins(const struct want *want)
{
	return want->identical || want->absent;
}

/* may_stand_in(), counted against the limit of work. */
static bool stands_in(struct checker *k, const struct want *want,
		      const struct name *name)
{
	return ++k->ordering->work < MAX_CHECKING_WORK &&
	       may_stand_in(k->history, want, name);
}

static bool stands_in_for_any(struct checker *k, const struct wants *wants,
			      const struct name *name)
{
	VEC_EACH_PTR (const struct want *want, *wants)
		if (stands_in(k, want, name))
			return true;
	return false;
}

/* Whether `want` may be missing from the list of the new object `after`. */
static bool is_excused(struct checker *k, const struct object *after,
		       const struct want *want, const struct names *extra)
{
	if (k->is_transfer && !want->has_object)
		return true;
	for (size_t i = 0; has_stand_ins(want) && i < extra->count; i++)
		if (stands_in(k, want, extra->items[i]))
			return true;
	return k->history->any_moved && !k->is_strict &&
	       would_close_cycle(
		       k->ordering,
		       block_name(k->history->catalog, &after->entry->addr),
		       want->name->block);
}

/*
 * Compare the list `id`, which is OBJECT_DEPENDENCIES or OBJECT_DEPENDS_ON,
 * with the wants. A name that is not wanted must stand in for an open want: one
 * that is missing, or whose module may have gone to several places.
 */
static struct flaw check_list(struct checker *k, const struct object *before,
			      const struct object *after, uint32_t id)
{
	struct wants wants =
		wanted_names(k->history, &k->scratch, before, after, id);
	struct names listed =
		names_listed(k->history->catalog, &k->scratch, after, id);
	struct wants open = { 0 };
	struct names extra = { 0 };
	size_t list = ++k->lists;

	VEC_EACH (struct name *name, listed)
		name->listed_in = list;
	VEC_EACH_PTR (const struct want *want, wants) {
		want->name->wanted_in = list;
		if (has_stand_ins(want) &&
		    (want->name->listed_in != list ||
		     (want->absent && is_unclear(want->went))))
			VEC_ADD(&k->scratch, open, *want);
	}
	VEC_EACH (struct name *name, listed) {
		if (name->wanted_in == list)
			continue;
		if (!stands_in_for_any(k, &open, name))
			return (struct flaw){ name, false };
		VEC_ADD(&k->scratch, extra, name);
	}
	VEC_EACH_PTR (const struct want *want, wants)
		if (want->name->listed_in != list &&
		    !is_excused(k, after, want, &extra))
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

/*
 * Check each pair. A flaw is reported at once, unless the instance has
 * identical ones: then it becomes a suspect.
 */
static void check_pairs(struct checker *k, const struct instance_pairs *pairs)
{
	struct flaw flaw = { 0 };

	VEC_EACH_PTR (const struct instance_pair *pair, *pairs) {
		struct suspects *suspects;

		k->is_strict = pair->identical != NULL;
		/*
		 * The instances of a resource usually have the same lists. Then
		 * the verdict on the previous pair holds for this one.
		 */
		if (pair == pairs->items ||
		    pair->identical != pair[-1].identical ||
		    !has_same_lists(pair->before, pair[-1].before) ||
		    !has_same_lists(pair->after, pair[-1].after))
			flaw = check_pair(k, pair->before, pair->after);
		if (flaw.name && !pair->identical)
			report(k, pair->after, flaw);
		if (!flaw.name || !pair->identical)
			continue;
		suspects = MAP_ENSURE(&k->suspects, BYTES_OF(pair->identical),
				      struct suspects);
		if (!suspects->count)
			VEC_ADD(&k->arena, k->all_suspects, suspects);
		VEC_ADD(&k->arena, *suspects, pair);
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

	VEC_EACH (const struct instance_pair *own, *suspects) {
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
			       !check_pair(k, suspects->items[next]->before,
					   own->after)
					.name;
			taken[next] |= fits;
			next = (next + 1) % count;
		}
		if (fits)
			continue;
		flaw = check_pair(k, own->before, own->after);
		if (flaw.name)
			report(k, own->after, flaw);
	}
}

int edges_check(const struct route *route, struct error *err)
{
	struct checker k = { .is_transfer = is_transfer_route(route),
			     .err = err };
	const struct name *in_cycle;

	k.suspects.arena = &k.arena;
	k.history = history_of(&k.arena, route);
	k.ordering = ordering_new(k.history);
	check_pairs(&k, &route->pairs);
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
