/*
 * leads_find() of table.h: finds attributes that hold the ids of another
 * resource's instances.
 */

#include "keys/table.h"

/*
 * Resources that configure another share its id, as aws_s3_bucket_policy does a
 * bucket's. Only this many are looked at, and about as many leads are given.
 */
#define MAX_OWNERS 16

/* The instance if it has a key, or else the nearest module that has one. */
static struct subject keyed_subject(const struct instance *instance)
{
	struct subject subject = subject_of_instance(instance);

	while (subject.module) {
		struct addr addr = subject_addr(subject);

		if (addr_last_key(&addr).kind != KEY_NONE)
			break;
		subject = subject_parent(subject);
	}
	return subject;
}

/* The keyed resources and modules whose id is `text`. */
static struct subjects owners_of(const struct handles *ids,
				 struct arena *scratch, struct str text)
{
	const struct handle *id = handles_find(ids, scratch, text);
	struct subjects owners = { 0 };

	for (size_t i = 0; id && i < id->owners.count && i < MAX_OWNERS; i++) {
		const struct instance *instance = id->owners.items[i].object;
		struct subject owner = keyed_subject(instance);

		if (owner.instance ||
		    (owner.module &&
		     instance->resource->addr.mode == MODE_MANAGED))
			VEC_ADD(scratch, owners, owner);
	}
	return owners;
}

/* Whether each value belongs to a different sibling of `leader`. */
static bool points_at_siblings(const struct handles *ids,
			       const struct column *column,
			       struct subject leader)
{
	struct arena scratch = { 0 };
	struct map seen = { .arena = &scratch };

	for (size_t row = 0; row == seen.count && row < column->values.count;
	     row++) {
		struct subjects owners =
			owners_of(ids, &scratch, column->values.items[row]);

		VEC_EACH_PTR (const struct subject *subject, owners)
			if (subjects_are_siblings(leader, *subject))
				map_add(&seen, BYTES_OF(*subject));
	}
	arena_release(&scratch);
	return seen.count == column->values.count;
}

static bool may_lead(const struct leads *leads, struct subject leader,
		     struct subject follower)
{
	const struct module *home = follower.module->path;

	/* A leader neither contains its follower, nor lies inside it. */
	if ((!leader.instance && module_contains(leader.module->path, home)) ||
	    (!follower.instance &&
	     module_contains(home, leader.module->path)) ||
	    subjects_are_siblings(leader, follower))
		return false;
	VEC_EACH_PTR (const struct lead *lead, *leads)
		if (subjects_are_siblings(leader, lead->leader))
			return false;
	return true;
}

struct leads leads_find(struct arena *arena, const struct handles *ids,
			const struct table *table, struct subject follower)
{
	struct leads leads = { 0 };

	VEC_EACH (const struct column *column, table->columns) {
		struct subjects owners;

		if (leads.count >= MAX_OWNERS)
			break;
		if (column->distinct < table->rows ||
		    str_is(column->path, "id") || str_is(column->path, "arn"))
			continue;
		owners = owners_of(ids, arena, column->values.items[0]);
		VEC_EACH (struct subject leader, owners)
			if (may_lead(&leads, leader, follower) &&
			    points_at_siblings(ids, column, leader))
				VEC_ADD(arena, leads,
					(struct lead){ leader, column->path });
	}
	return leads;
}
