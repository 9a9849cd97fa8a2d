/*
 * plan_join() of plan.h: copies the changes with new addresses. The outputs and
 * the configuration are joined when they are read.
 */

#include "plan/plan.h"

#include "addr/parts.h"

static void add_changes(struct arena *arena, struct planned *all,
			size_t *filled, const struct planned *list,
			size_t count, size_t part)
{
	for (size_t i = 0; i < count; i++) {
		struct planned *change = &all[(*filled)++];

		*change = list[i];
		if (i && list[i - 1].addr.module == list[i].addr.module)
			change->addr.module = change[-1].addr.module;
		else
			change->addr =
				addr_into_part(arena, change->addr, part);
		if (change->previous)
			change->previous = addr_new(
				arena,
				addr_into_part(arena, *change->previous, part));
	}
}

struct plan plan_join(struct arena *arena, const struct plan *parts,
		      size_t count)
{
	size_t changes = 0, vanished = 0;
	struct plan joined = { .parts = parts, .part_count = count };

	for (size_t i = 0; i < count; i++) {
		changes += parts[i].count;
		vanished += parts[i].vanished_count;
	}
	joined.changes = NEW(arena, struct planned, changes);
	joined.vanished = NEW(arena, struct planned, vanished);
	for (size_t i = 0; i < count; i++) {
		add_changes(arena, joined.changes, &joined.count,
			    parts[i].changes, parts[i].count, i);
		add_changes(arena, joined.vanished, &joined.vanished_count,
			    parts[i].vanished, parts[i].vanished_count, i);
		joined.is_partial |= parts[i].is_partial;
		joined.has_failed |= parts[i].has_failed;
	}
	planned_sort(joined.changes, joined.count);
	planned_sort(joined.vanished, joined.vanished_count);
	return joined;
}
