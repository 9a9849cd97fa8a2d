/*
 * Compares the facts of an old object and a new one, place by place. `had` is
 * the old object's run of facts at a place, and `wanted` the new one's.
 */
#include "match/compare.h"

#include "match/facts.h"

/*
 * What a provider keeps may have a prefix that the user did not write:
 * "b/logs".
 */
static bool has_only_a_prefix_more(struct str whole, struct str part)
{
	return whole.len > part.len && str_ends(whole, part) &&
	       whole.ptr[whole.len - part.len - 1] == '/';
}

/* Whether each value of `part` is also in `whole`. Both are sorted by hash. */
static bool is_within(struct facts part, struct facts whole)
{
	size_t i = 0;

	VEC_EACH_PTR (const struct fact *fact, part) {
		while (i < whole.count && whole.items[i].hash < fact->hash)
			i++;
		if (i == whole.count || whole.items[i].hash != fact->hash)
			return false;
	}
	return true;
}

static bool is_equal(struct facts had, struct facts wanted)
{
	const struct fact *was = had.items, *is = wanted.items;

	if (!had.count)
		return false;
	if (is->is_stale)
		return was->rest == is->rest;
	return is_within(wanted, had) ||
	       (had.count == 1 && wanted.count == 1 && is->kind == FACT_TEXT &&
		(has_only_a_prefix_more(was->text, is->text) ||
		 has_only_a_prefix_more(is->text, was->text)));
}

/*
 * A planned value such as "${random_id.x[1].hex}-logs" comes from whichever
 * object has index 1 now, which is the wrong one if that list slides. Only the
 * rest of such a name, "-logs", can be compared.
 */
static bool is_comparable(struct facts wanted)
{
	VEC_EACH_PTR (const struct fact *fact, wanted)
		if (fact->is_stale)
			return wanted.count == 1 && fact->rest;
	return true;
}

/* The maps in which `one` has a key that `other` lacks. */
static struct places maps_with_more(struct arena *scratch,
				    const struct node *one,
				    const struct node *other)
{
	struct places maps = { 0 };

	VEC_EACH (const struct place *key, one->map_keys)
		if (!places_contain(&other->map_keys, key) &&
		    (other->side == BEFORE ||
		     (!is_unknown_at(other, key) &&
		      (is_configured(other, key) || !is_kept(other)))))
			VEC_ADD(scratch, maps, key->attribute);
	places_settle(&maps);
	return maps;
}

/*
 * Two objects whose maps have no key in common differ in no value, as with
 * triggers = { a = 1 } and triggers = { b = 2 }. If each has keys of its own in
 * one map, and no name decides, they count as differently named.
 */
static void weigh_maps(struct likeness *likeness, struct arena *scratch,
		       const struct node *before, const struct node *after)
{
	struct places lost = maps_with_more(scratch, before, after),
		      gained = maps_with_more(scratch, after, before);

	likeness->is_exact &= !lost.count && !gained.count;
	for (size_t i = 0; !likeness->names && i < lost.count; i++)
		if (places_contain(&gained, lost.items[i]))
			likeness->names = NAMES_DIFFER;
}

/* Let the best kind of name decide; within a kind, any difference does. */
static void weigh_name(struct likeness *likeness, enum role role, bool equal)
{
	if (role > ROLE_LABEL || role > likeness->named_by)
		return;
	if (role < likeness->named_by || !equal)
		likeness->names = equal ? NAMES_EQUAL : NAMES_DIFFER;
	likeness->named_by = role;
}

struct likeness compare(struct matcher *m, const struct node *before,
			const struct node *after, struct places *differing)
{
	struct likeness likeness = { .named_by = ROLE_LOCATOR,
				     .agrees = true,
				     .is_exact = true };
	bool lives_elsewhere = false;

	m->work += 1 + after->facts.count + before->map_keys.count;
	for (struct facts wanted = { 0 }; next_run(after, &wanted);) {
		const struct place *place = wanted.items->place;
		struct facts had = run_at(before, place);
		const struct fact *was = had.items, *is = wanted.items;
		bool equal = is_equal(had, wanted);

		if (!is_comparable(wanted) ||
		    (!had.count &&
		     (!is_configured(after, place) || is->kind >= FACT_SWITCH)))
			continue;
		likeness.differences += !equal;
		if (!equal && differing)
			VEC_ADD(&m->scratch, *differing, place);
		if (!had.count)
			continue;
		likeness.agrees &= equal;
		lives_elsewhere |=
			!equal &&
			(was->is_in_id ||
			 (!place->in_list && is_home(place->name, was->text)));
		weigh_name(&likeness, fact_role(was), equal);
		likeness.shares_a_name |=
			equal && (fact_role(was) == ROLE_NAME ||
				  fact_role(was) == ROLE_LABEL);
		if (fact_role(was) <= ROLE_LABEL && !is->is_stale)
			likeness.is_exact &= was->hash == is->hash;
	}
	if (lives_elsewhere)
		likeness.names = NAMES_DIFFER;
	likeness.is_exact &= !likeness.differences;
	if (before->map_keys.count || after->map_keys.count)
		weigh_maps(&likeness, &m->scratch, before, after);
	return likeness;
}

/* Whether one place has several values among the members of a block. */
struct spread {
	uint64_t first;
	bool varies;
};

static struct spread *spread_at(struct matcher *m, const struct block *block,
				const struct place *place)
{
	uint64_t hash = hash_with(hash_with(0, block), place);

	return MAP_ENSURE(&m->varying, BYTES_OF(hash), struct spread);
}

static void add_to_spreads(struct matcher *m, const struct node *member)
{
	for (struct facts run = { 0 }; next_run(member, &run);) {
		struct spread *spread =
			spread_at(m, member->block, run.items->place);
		uint64_t hash = 0;

		VEC_EACH_PTR (const struct fact *fact, run)
			hash = hash_mix(hash, fact->hash);
		spread->varies |= spread->first && spread->first != hash;
		spread->first = hash;
	}
}

/*
 * Whether the members of the block have different values at `place`. The entry
 * for a NULL place says whether the block has been read yet.
 */
static bool varies(struct matcher *m, const struct block *block,
		   const struct place *place)
{
	struct spread *whole = spread_at(m, block, NULL);

	for (size_t i = 0; !whole->first && i < block->members.count; i++)
		add_to_spreads(m, block->members.items[i]);
	whole->first = 1;
	return spread_at(m, block, place)->varies;
}

bool differs_per_instance(struct matcher *m, const struct node *before,
			  const struct node *after)
{
	struct places differing = { 0 };

	compare(m, before, after, &differing);
	VEC_EACH (const struct place *place, differing)
		if (varies(m, before->block, place) ||
		    varies(m, after->block, place))
			return true;
	return false;
}

/* How well a value that the two objects share tells them from others. */
static enum telling value_tells(struct matcher *m, const struct node *before,
				const struct node *after,
				const struct fact *had)
{
	const struct place *place = had->place;

	if (!may_tell(had))
		return TELLS_NOTHING;
	if (had->ends_id || (place->role == ROLE_LOCATOR && had->text.len > 1))
		return had->kind == FACT_NUMBER && !had->ends_id
			       ? TELLS_BY_PORT
			       : TELLS_BY_LOCATOR;
	if (had->kind == FACT_NUMBER)
		return TELLS_NOTHING;
	/*
	 * Where a provider computes next to nothing, the text is all that the
	 * object is.
	 */
	if (after->computes.little && !had->holds &&
	    (is_configured(after, place) || !lists_arguments(after)))
		return TELLS_BY_TEXT;
	return varies(m, before->block, place) || varies(m, after->block, place)
		       ? TELLS_BY_TEXT
		       : TELLS_NOTHING;
}

enum telling equal_values_tell(struct matcher *m, const struct node *before,
			       const struct node *after)
{
	enum telling most = TELLS_NOTHING;

	for (struct facts wanted = { 0 }; next_run(after, &wanted);) {
		struct facts had = run_at(before, wanted.items->place);
		enum telling telling =
			is_comparable(wanted) && is_equal(had, wanted)
				? value_tells(m, before, after, had.items)
				: TELLS_NOTHING;

		most = telling > most ? telling : most;
	}
	return most;
}

bool is_generated(const struct node *before, const struct node *after,
		  struct likeness values)
{
	return !is_named(values) &&
	       (after->computes.a_secret ||
		(!before->holds.count && !after->computes.little));
}
