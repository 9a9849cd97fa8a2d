#ifndef TF_STATE_H
#define TF_STATE_H

#include "addr/provider.h"
#include "document/document.h"

/*
 * The model of a state file. It points into the input, which must outlive it,
 * and is never changed: rewrite/write.h makes new bytes from it.
 *
 * Entries and objects mirror the file. Modules, resources and instances group
 * them by address, as Terraform does.
 */

/* One item of "resources". Terraform merges entries that have one address. */
struct entry {
	const struct outline *outline;
	struct addr addr;
	const struct resource *resource;
	struct object *objects;
	size_t object_count;
	/*
	 * In a joined state (state/join.h): which input the entry comes from.
	 */
	size_t part;
};

/* One item of "instances": the current object, or a deposed one. */
struct object {
	const struct outline *outline;
	const struct entry *entry;
	const struct instance *instance;
	/* The same, unless this state is a view of another (state/join.h). */
	const struct instance *original;
	/* object_provider(), parsed. Equal texts in one input share it. */
	const struct provider *provider;
	struct key key;
};

/* One address with its key, such as aws_instance.web[0]. */
struct instance {
	const struct resource *resource;
	/* The current object, if there is one, and then the deposed objects. */
	const struct object *const *objects;
	size_t object_count;
};

/* All the instances of one resource in one module instance. */
struct resource {
	struct addr addr; /* the whole */
	const struct state_module *home;
	const struct entry *entry; /* the first */
	const struct instance *instances;
	size_t instance_count; /* may be 0 */
};

/* A module instance that holds resources, at any depth, or the root. */
struct state_module {
	const struct module *path;
	const struct state_module *parent, *first_child, *next_sibling;
	const struct resource *resources; /* those directly in it */
	size_t resource_count;
	size_t position; /* in `modules` of the state */
};

/* All but `entries` and `objects` are in the order of `state list`. */
struct state {
	struct document document; /* of format 4, even if the input was not */
	/* The input was of format 3. */
	bool upgraded;
	/* Made by state/join.h. `document` is then that of the first input. */
	bool is_joined;
	/*
	 * The secrets of resources that generate one, as random_password does.
	 */
	const struct secrets *passwords;
	/*
	 * The passwords, and every value that Terraform marks as sensitive.
	 * attributes.c fills this in when it is first needed.
	 */
	struct secrets *marked;
	struct entry *entries;
	struct object *objects;
	struct instance *instances;
	struct resource *resources;
	struct state_module **modules; /* the root comes first */
	size_t entry_count, object_count, instance_count, resource_count,
		module_count;
};

/* Read `text`, of format 3 or 4. `watchlist` may be NULL. */
int state_read(struct arena *arena, struct str text,
	       const struct watchlist *watchlist, struct state *state,
	       struct error *err);

/*
 * The same, but empty text gives a blank state. `state pull` prints nothing for
 * a new directory.
 */
int state_read_or_blank(struct arena *arena, struct str text,
			const struct watchlist *watchlist, struct state *state,
			struct error *err);

/* The same, from a document of kind DOCUMENT_STATE. */
int state_from_document(struct arena *arena, const struct document *document,
			struct state *state, struct error *err);

/* Binary searches, which return NULL if nothing is found. */
const struct state_module *state_find_module(const struct state *state,
					     const struct module *path);
const struct resource *state_find_resource(const struct state *state,
					   const struct addr *addr);
const struct instance *resource_find_instance(const struct resource *resource,
					      struct key key);
const struct instance *state_find_instance(const struct state *state,
					   const struct addr *addr);

/*
 * Whether the state has the resource instance or module instance at `addr`. For
 * a resource without a key, any instance of that resource will do.
 */
bool state_has(const struct state *state, const struct addr *addr);

/*
 * The innermost of `home` and its ancestors that `path` also passes through, if
 * keys are ignored. For module.a[0].module.b and the path module.a.module.c,
 * that is module.a[0].
 */
const struct state_module *state_module_shared(const struct state_module *home,
					       const struct module *path);

static inline struct key instance_key(const struct instance *instance)
{
	return instance->objects[0]->key;
}

static inline struct addr instance_addr(const struct instance *instance)
{
	struct addr addr = instance->resource->addr;

	addr.whole = false;
	addr.key = instance_key(instance);
	return addr;
}

/* In a joined state: which input the instance comes from. */
static inline size_t instance_part(const struct instance *instance)
{
	return instance->objects[0]->entry->part;
}

/* The instance in the state that was read, for one in a view; NULL for NULL. */
static inline const struct instance *
instance_original(const struct instance *instance)
{
	return instance ? instance->objects[0]->original : NULL;
}

/* The index in state->instances. Arrays that are "by position" use it. */
static inline size_t instance_position(const struct state *state,
				       const struct instance *instance)
{
	return (size_t)(instance - state->instances);
}

/* The state's serial; 0 if that is missing or not a whole number. */
int64_t state_serial(const struct state *state);

/*
 * Whether the state has no instances, outputs or lineage. Some backends make up
 * such a state when they have none.
 */
bool state_is_blank(const struct state *state);

/* Whether Terraform 0.12 or earlier wrote the state. */
bool state_is_before_0_13(struct arena *arena, const struct state *state);

/* The raw deposed key; empty for a current object. */
struct str object_deposed(const struct object *object);

/* The object's provider address as raw JSON: its own, or else its entry's. */
struct str object_provider(const struct object *object);

/* In index.c, for read.c and join.c. */

/*
 * Sort the entries and objects of `state` into modules, resources and
 * instances. Fails if two objects have one address.
 */
int state_index(struct arena *arena, struct state *state, struct error *err);

#endif
