#ifndef TF_STATE_H
#define TF_STATE_H

#include "addr/provider.h"
#include "document/document.h"

/*
 * A state as spans of its input, which must outlive it. It is never changed:
 * rewrite/write.h makes new bytes from it.
 */

/* One item of "resources". Terraform merges those that have one address. */
struct entry {
	const struct outline *outline;
	struct addr addr;
	const struct resource *resource;
	struct object *objects;
	size_t object_count;
	size_t part; /* which of the joined states it comes from */
};

/* One item of "instances": the current object, or a deposed one. */
struct object {
	const struct outline *outline;
	const struct entry *entry;
	const struct instance *instance;
	struct key key;
};

struct instance {
	const struct resource *resource;
	/* current first, if there is one */
	const struct object *const *objects;
	size_t object_count;
};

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
	bool upgraded;
	bool is_joined; /* from several, of which one lends the document */
	/* What its resources generate, such as random_password does. */
	const struct secrets *passwords;
	/* Those, and all that Terraform marks. attributes.h fills it in when asked. */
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

/* The same, but no text, as `state pull` gives for a new directory, is blank. */
int state_read_or_blank(struct arena *arena, struct str text,
			const struct watchlist *watchlist, struct state *state,
			struct error *err);

/* The same, from a document of kind DOCUMENT_STATE. */
int state_from_document(struct arena *arena, const struct document *document,
			struct state *state, struct error *err);

/* These give NULL for what is not there. */
const struct state_module *state_find_module(const struct state *state,
					     const struct module *path);
const struct resource *state_find_resource(const struct state *state,
					   const struct addr *addr);
const struct instance *resource_find_instance(const struct resource *resource,
					      struct key key);
const struct instance *state_find_instance(const struct state *state,
					   const struct addr *addr);

/* Whether it has that instance or module instance or, for no key, any of that resource. */
bool state_has(const struct state *state, const struct addr *addr);

/* `home`, or the nearest around it, whose call also holds `path`. */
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

static inline size_t instance_part(const struct instance *instance)
{
	return instance->objects[0]->entry->part;
}

static inline size_t instance_position(const struct state *state,
				       const struct instance *instance)
{
	return (size_t)(instance - state->instances);
}

/* 0 if it has none that is a whole number. */
int64_t state_serial(const struct state *state);

/* Whether it stands for no state at all: some backends make up such a one. */
bool state_is_blank(const struct state *state);

/* Whether Terraform 0.12 or earlier wrote it. */
bool state_is_before_0_13(struct arena *arena, const struct state *state);

/* The raw deposed key; empty for a current object. */
struct str object_deposed(const struct object *object);

/* The raw address of the object's own provider, or else of its entry's. */
struct str object_provider(const struct object *object);

#endif
