/* Makes one state out of several, or out of some instances of one. */

#include "state/join.h"

#include "addr/parts.h"
#include "value/secrets.h"

/* An empty state with room for that many entries and objects. */
static struct state begin(struct arena *arena, const struct state *first,
			  size_t entries, size_t objects)
{
	return (struct state){ .document = first->document,
			       .upgraded = first->upgraded,
			       .passwords = first->passwords,
			       .marked = secrets_new(arena),
			       .entries = NEW(arena, struct entry, entries),
			       .objects = NEW(arena, struct object, objects) };
}

static struct entry *add_entry(struct state *state,
			       const struct entry *original)
{
	struct entry *entry = &state->entries[state->entry_count++];

	*entry = (struct entry){ .outline = original->outline,
				 .addr = original->addr,
				 .objects =
					 state->objects + state->object_count };
	return entry;
}

/* Add a copy of `original` to the entry that was added last. */
static void add_object(struct state *state, const struct object *original)
{
	struct entry *entry = &state->entries[state->entry_count - 1];

	entry->object_count++;
	state->objects[state->object_count++] =
		(struct object){ .outline = original->outline,
				 .entry = entry,
				 .key = original->key };
}

static void add_part(struct arena *arena, struct state *joined,
		     const struct state *state, size_t part, bool apart)
{
	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *original = &state->entries[i];
		struct entry *entry = add_entry(joined, original);

		entry->part = part;
		if (apart && i &&
		    original[-1].addr.module == original->addr.module)
			entry->addr.module = entry[-1].addr.module;
		else if (apart)
			entry->addr = addr_into_part(arena, entry->addr, part);
		for (size_t j = 0; j < original->object_count; j++)
			add_object(joined, &original->objects[j]);
	}
}

static struct state join(struct arena *arena, const struct states *parts,
			 bool apart)
{
	size_t entries = 0, objects = 0;
	struct state joined;

	VEC_EACH (const struct state *state, *parts) {
		entries += state->entry_count;
		objects += state->object_count;
	}
	joined = begin(arena, parts->items[0], entries, objects);
	joined.is_joined = true;
	for (size_t i = 0; i < parts->count; i++)
		add_part(arena, &joined, parts->items[i], i, apart);
	state_index(arena, &joined, &(struct error){ .arena = arena });
	return joined;
}

struct state state_join(struct arena *arena, const struct states *parts)
{
	return join(arena, parts, false);
}

struct state state_join_apart(struct arena *arena, const struct states *parts)
{
	return join(arena, parts, true);
}

struct state state_excerpt(struct arena *arena, const struct state *state,
			   const struct instances *kept)
{
	const struct entry *last = NULL;
	struct state excerpt;
	size_t objects = 0;

	VEC_EACH (const struct instance *instance, *kept)
		objects += instance->object_count;
	excerpt = begin(arena, state, objects, objects);
	VEC_EACH (const struct instance *instance, *kept) {
		for (size_t j = 0; j < instance->object_count; j++) {
			const struct object *object = instance->objects[j];

			if (object->entry != last)
				add_entry(&excerpt, last = object->entry);
			add_object(&excerpt, object);
		}
	}
	state_index(arena, &excerpt, &(struct error){ .arena = arena });
	return excerpt;
}
