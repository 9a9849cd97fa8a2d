#ifndef TF_STATE_SUBJECT_H
#define TF_STATE_SUBJECT_H

#include "addr/selector.h"
#include "state/attributes.h"

/*
 * Subjects: the things in a state that a rule can give a new key or address. A
 * subject is a resource instance or a module instance.
 */

struct subject {
	/* NULL if the subject is a module instance. */
	const struct instance *instance;
	/* That module instance, or else the one that `instance` is in. */
	const struct state_module *module;
};

VEC_TYPE(subjects, struct subject);

static inline struct subject
subject_of_instance(const struct instance *instance)
{
	return (struct subject){ instance, instance->resource->home };
}

struct addr subject_addr(struct subject subject);
const char *subject_text(struct arena *arena, struct subject subject);

/* The module instance that contains the subject; NULL for the root. */
static inline const struct state_module *subject_home(struct subject subject)
{
	return subject.instance ? subject.module : subject.module->parent;
}

/* subject_home() as a subject. For the root, the result's `module` is NULL. */
static inline struct subject subject_parent(struct subject subject)
{
	return (struct subject){ NULL, subject_home(subject) };
}

/* Whether `a` and `b` are instances of one resource, or of one module call. */
bool subjects_are_siblings(struct subject a, struct subject b);

/*
 * Count or index the module instances without the root, if `modules`, or else
 * the resource instances. They are in the order of `state list`.
 */
size_t subject_count(const struct state *state, bool modules);
struct subject subject_at(const struct state *state, bool modules, size_t i);

/*
 * The path of an attribute, as given to --by or --via. For a module it starts
 * with a resource inside the module: aws_sqs_queue.jobs.name.
 */
struct subject_path {
	struct str text;
	struct addr inner; /* for a module: a resource, relative to it */
	struct path attribute;
};

/* Split a parsed path. `modules` says whether the subjects are modules. */
int subject_path_from(struct arena *arena, const struct path *path,
		      bool modules, struct subject_path *result,
		      struct error *err);

/* attribute_get() or attribute_get_private(). */
typedef enum lookup attribute_getter(struct arena *scratch,
				     const struct state *state,
				     const struct object *object,
				     const struct path *path, struct str *text);

/*
 * Have `get` give the text of the subject's attribute at `path`, or refuse with
 * the reason. Inside a module, a resource with only one instance needs no key
 * in the path.
 */
int subject_attribute(struct arena *scratch, const struct state *state,
		      struct subject subject, const struct subject_path *path,
		      attribute_getter *get, struct str *text,
		      struct error *err);

/*
 * A clause such as " (the nearest is aws_instance.web)", for the next error
 * about an address `wanted` that is not in the state. Each call is a pass over
 * the state, so once `err` has a few errors the result is "".
 */
const char *suggest_address(const struct error *err, const struct state *state,
			    struct str wanted, bool modules);

#endif
