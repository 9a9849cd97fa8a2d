/* Pairs the changes of two plans, to find those that only one plan has. */

#include "check/compare.h"

#include "base/map.h"

/*
 * Where the edit takes an instance of the first plan, which the state may lack.
 */
static struct addr moved_to(struct arena *arena, const struct edit_moves *moves,
			    const struct addr *addr)
{
	const struct instance *instance =
		state_find_instance(moves->relocation->state, addr);
	struct addr to =
		instance ? relocated(moves->relocation, instance) : *addr;

	return addr_equal(&to, addr) ? redirected(arena, moves->blocks, *addr)
				     : to;
}

/*
 * A map key that is equal for the same change in both plans: the address after
 * the edit, the action and the new values. `moves` is NULL for the second plan.
 * An object that is yet to be created has no move, and may have another
 * instance key afterwards, so only its block counts.
 */
static struct str change_key(struct arena *arena, const struct finding *finding,
			     const struct edit_moves *moves)
{
	const struct effect *effect = finding->effect;
	struct addr addr = moves && effect->planned
				   ? moved_to(arena, moves, &effect->addr)
				   : effect->addr;
	struct buf key = { .arena = arena };

	if (effect->action == ACTION_CREATE || finding->kind == KIND_IMPORT ||
	    finding->kind == KIND_INVOKE)
		addr_format_config(&key, &addr);
	else
		addr_format(&key, &addr);
	buf_printf(&key, " %d %d ", (int)effect->action,
		   finding->kind == KIND_IMPORT);
	if (effect->planned)
		buf_add(&key, effect->planned->deposed);
	json_canonical(&key, arena,
		       json_expand(arena, effect->sides[AFTER].raw));
	json_canonical(&key, arena, json_expand(arena, effect->unknown));
	return buf_str(&key);
}

static size_t *count_of(struct map *counts, const struct finding *finding,
			const struct edit_moves *moves)
{
	return MAP_ENSURE(counts, change_key(counts->arena, finding, moves),
			  size_t);
}

/*
 * Mark each finding that `others` has too as pending, and as no offence. Return
 * how many there are. `own` and `theirs` are the moves to apply to each side.
 */
static size_t excuse(struct arena *arena, struct findings *findings,
		     const struct edit_moves *own,
		     const struct findings *others,
		     const struct edit_moves *theirs)
{
	struct map counts = { .arena = arena };
	size_t shared = 0;

	VEC_EACH_PTR (const struct finding *finding, *others)
		++*count_of(&counts, finding, theirs);
	VEC_EACH_PTR (struct finding *finding, *findings) {
		size_t *count = count_of(&counts, finding, own);

		if (!*count)
			continue;
		--*count;
		shared++;
		finding->is_pending = true;
		findings->offences -= finding->is_offence;
		finding->is_offence = false;
	}
	return shared;
}

/*
 * Find a move's target that the second plan lacks. Otherwise a plan that never
 * read the new code would pass, since it equals the first plan.
 */
static const struct addr *find_unmoved(struct arena *arena,
				       const struct plan *const plans[2],
				       const struct edit_moves *moves)
{
	struct map planned = { .arena = arena };

	for (size_t i = 0; i < plans[AFTER]->count; i++)
		map_add(&planned,
			addr_str(arena, &plans[AFTER]->changes[i].addr));
	for (size_t i = 0; i < plans[BEFORE]->count; i++) {
		const struct addr *from = &plans[BEFORE]->changes[i].addr;
		struct addr to = moved_to(arena, moves, from);

		if (from->mode == MODE_MANAGED && !addr_equal(from, &to) &&
		    !map_get(&planned, addr_str(arena, &to)))
			return addr_new(arena, to);
	}
	return NULL;
}

int plans_compare(struct arena *arena, const struct plan *const plans[2],
		  const struct edit_moves *moves,
		  const struct allowances *allowances,
		  struct differences *differences, struct error *err)
{
	struct findings *added = &differences->added,
			*lost = &differences->lost;

	if (check_plan(arena, plans[BEFORE], allowances, lost, err) < 0 ||
	    check_plan(arena, plans[AFTER], allowances, added, err) < 0)
		return -1;
	differences->pending = excuse(arena, added, NULL, lost, moves);
	excuse(arena, lost, moves, added, NULL);
	differences->unmoved = find_unmoved(arena, plans, moves);
	return 0;
}
