/* Makes one state out of several, or out of some instances of one. */

#include "state/join.h"

#include "addr/parts.h"
#include "value/secrets.h"

/*
 * Copy the entries and objects of `state` to `view`. `is_gone` may be NULL, or
 * says by position which instances to leave out.
 */
static void add_part(struct arena *arena, struct state *view,
		     const struct state *state, size_t part, bool apart,
		     const bool *is_gone)
{
	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *original = &state->entries[i];
		struct entry *entry = &view->entries[view->entry_count++];

		*entry = (struct entry){ .outline = original->outline,
					 .addr = original->addr,
					 .objects = view->objects +
						    view->object_count,
					 .part = part };
		if (apart && i &&
		    original[-1].addr.module == original->addr.module)
			entry->addr.module = entry[-1].addr.module;
		else if (apart)
			entry->addr = addr_into_part(arena, entry->addr, part);
		for (size_t j = 0; j < original->object_count; j++) {
			struct object object = original->objects[j];

			if (is_gone &&
			    is_gone[instance_position(state, object.instance)])
				continue;
			object.entry = entry;
			entry->objects[entry->object_count++] = object;
		}
		view->object_count += entry->object_count;
	}
}

static struct state join(struct arena *arena, const struct state *const *parts,
			 size_t count, bool apart, const bool *is_gone)
{
	struct state view = { .document = parts[0]->document,
			      .upgraded = parts[0]->upgraded,
			      .is_joined = true,
			      .passwords = parts[0]->passwords,
			      .marked = secrets_new(arena) };
	size_t entries = 0, objects = 0;

	for (size_t i = 0; i < count; i++) {
		entries += parts[i]->entry_count;
		objects += parts[i]->object_count;
	}
	view.entries = NEW(arena, struct entry, entries);
	view.objects = NEW(arena, struct object, objects);
	for (size_t i = 0; i < count; i++)
		add_part(arena, &view, parts[i], i, apart, is_gone);
	state_index(arena, &view, NO_ERRORS(arena));
	return view;
}

struct state state_join(struct arena *arena, const struct states *parts)
{
	return join(arena, parts->items, parts->count, false, NULL);
}

struct state state_join_apart(struct arena *arena, const struct states *parts)
{
	return join(arena, parts->items, parts->count, true, NULL);
}

const struct state *state_without(struct arena *arena,
				  const struct state *state,
				  const struct instances *gone)
{
	bool *is_gone = NEW(arena, bool, state->instance_count);
	struct state *view = NEW(arena, struct state, 1);

	VEC_EACH (const struct instance *instance, *gone)
		is_gone[instance_position(state, instance)] = true;
	*view = join(arena, &state, 1, false, is_gone);
	return view;
}
