#ifndef TF_STATE_SUBJECT_H
#define TF_STATE_SUBJECT_H

#include "addr/selector.h"
#include "state/attributes.h"

/* Something in a state that can be given a new key or address. */
struct subject {
	const struct instance *instance;   /* if NULL, it is the module */
	const struct state_module *module; /* the instance's own, otherwise */
};

VEC_TYPE(subjects, struct subject);

static inline struct subject
subject_of_instance(const struct instance *instance)
{
	return (struct subject){ instance, instance->resource->home };
}

struct addr subject_addr(struct subject subject);
const char *subject_text(struct arena *arena, struct subject subject);

/* The module instance that it is in. */
static inline const struct state_module *subject_home(struct subject subject)
{
	return subject.instance ? subject.module : subject.module->parent;
}

/* Whether they are instances of one resource, or of one module call. */
bool subjects_are_siblings(struct subject a, struct subject b);

/* The module instances or the resource instances, in `state list` order. */
size_t subject_count(const struct state *state, bool modules);
struct subject subject_at(const struct state *state, bool modules, size_t i);

/* The way from a subject to an attribute. */
struct subject_path {
	struct str text;
	struct addr inner; /* for a module: a resource, relative to it */
	struct path attribute;
};

/* Interpret a parsed path for subjects that are modules, or that are not. */
int subject_path_from(struct arena *arena, const struct path *path,
		      bool modules, struct subject_path *result,
		      struct error *err);

/* The object in which the path's attribute is; NULL if there is none. */
const struct object *subject_object(struct arena *scratch,
				    const struct state *state,
				    struct subject subject,
				    const struct subject_path *path);

/* Refuse, saying why `found` is no usable value. */
int subject_refuse_lookup(struct subject subject,
			  const struct subject_path *path, enum lookup found,
			  struct error *err);

/*
 * A clause for the next error that names the address most like `wanted`. Each
 * is a pass over the state, so after the first few errors it is "".
 */
const char *suggest_address(const struct error *err, const struct state *state,
			    struct str wanted, bool modules);

#endif
