#include "keys/links.h"

/* Resources that configure another share its id; more than this is no id. */
#define MAX_OWNERS 16

struct owner_list {
	VEC(struct subject) list;
};

/* The instance if it has a key, or else the nearest module that has one. */
static struct subject keyed_subject(const struct instance *instance)
{
	struct subject subject = subject_of_instance(instance);

	while (subject.module) {
		struct addr addr = subject_addr(subject);

		if (addr_last_key(&addr).kind != KEY_NONE)
			break;
		subject = (struct subject){ NULL, subject_home(subject) };
	}
	return subject;
}

struct owners owners_index(struct arena *arena, const struct state *state)
{
	const struct str names[] = { STR("id"), STR("arn") };
	struct owners owners = { { .arena = arena } };
	struct arena scratch = { 0 };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		struct subject owner = keyed_subject(instance);

		if (!owner.module ||
		    (!owner.instance &&
		     instance->resource->addr.mode != MODE_MANAGED))
			continue;
		arena_reset(&scratch);
		for (size_t j = 0; j < COUNT_OF(names); j++) {
			struct str id =
				attribute_text(&scratch, state,
					       instance->objects[0], names[j]);
			struct owner_list *found;

			if (is_placeholder_id(id))
				continue;
			found = MAP_ENSURE(&owners.by_id, id,
					   struct owner_list);
			if (found->list.count < MAX_OWNERS)
				VEC_ADD(arena, found->list, owner);
		}
	}
	arena_release(&scratch);
	return owners;
}

/* Whether each value belongs to a different sibling of `leader`. */
static bool points_at_siblings(const struct owners *owners,
			       const struct column *column,
			       struct subject leader)
{
	struct arena scratch = { 0 };
	struct map seen = { .arena = &scratch };

	for (size_t row = 0; row == seen.count && row < column->values.count;
	     row++) {
		const struct owner_list *found =
			map_get(&owners->by_id, column->values.items[row]);

		for (size_t i = 0; found && i < found->list.count; i++)
			if (subjects_are_siblings(leader, found->list.items[i]))
				map_add(&seen, BYTES_OF(found->list.items[i]));
	}
	arena_release(&scratch);
	return seen.count == column->values.count;
}

static bool has_leader(const struct links *links, struct subject leader)
{
	for (size_t i = 0; i < links->list.count; i++)
		if (subjects_are_siblings(leader, links->list.items[i].leader))
			return true;
	return false;
}

struct links links_find(struct arena *arena, const struct owners *owners,
			const struct table *table, struct subject follower,
			size_t rows)
{
	const struct module *home = follower.module->path;
	struct links links = { 0 };

	for (size_t i = 0;
	     i < table->columns.count && links.list.count < MAX_OWNERS; i++) {
		const struct column *column = table->columns.items[i];
		const struct owner_list *found =
			map_get(&owners->by_id, column->values.items[0]);

		if (column->distinct < rows || str_is(column->path, "id") ||
		    str_is(column->path, "arn"))
			continue;
		for (size_t j = 0; found && j < found->list.count; j++) {
			struct subject leader = found->list.items[j];
			/*
			 * Neither a module around it nor one inside it leads
			 * it.
			 */
			bool nested =
				(!leader.instance &&
				 module_contains(leader.module->path, home)) ||
				(!follower.instance &&
				 module_contains(home, leader.module->path));

			if (!nested &&
			    !subjects_are_siblings(leader, follower) &&
			    !has_leader(&links, leader) &&
			    points_at_siblings(owners, column, leader))
				VEC_ADD(arena, links.list,
					(struct link){
						leader,
						str_copy(arena,
							 column->path) });
		}
	}
	return links;
}
