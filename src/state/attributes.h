#ifndef TF_STATE_ATTRIBUTES_H
#define TF_STATE_ATTRIBUTES_H

#include "json/path.h"
#include "state/state.h"
#include "value/secrets.h"

/*
 * An object's attributes as a tree in `scratch`, never NULL. Dynamic values
 * are unwrapped, and secrets flagged: those that the state marks, those that
 * their name gives away, and their copies within the object.
 */
struct json *attributes_load(struct arena *scratch,
			     const struct object *object);

/* Remember the values of the outputs that are marked sensitive. */
void secrets_gather_outputs(struct secrets *secrets, const struct state *state);

enum lookup {
	LOOKUP_FOUND,
	LOOKUP_MISSING,
	LOOKUP_NULL,
	LOOKUP_NOT_SCALAR,
	LOOKUP_SECRET, /* the value is found too, for comparing */
};

/*
 * The scalar at `path`, as the text that Terraform's tostring() would give.
 * This is quick if the path starts at a watched attribute.
 */
enum lookup attribute_get(struct arena *scratch, const struct state *state,
			  const struct object *object, const struct path *path,
			  struct str *text);

/* The same for a node of a tree. */
enum lookup scalar_text(struct arena *scratch, const struct json *value,
			struct str *text);

/* The top-level scalar `name`, secret or not; absent if there is none. */
struct str attribute_text(struct arena *scratch, const struct state *state,
			  const struct object *object, struct str name);

/* Whether an id stands for no one object, like "none" of random_password. */
bool is_placeholder_id(struct str id);

/* Extend a printed path to `member`, which is at `index` within `parent`. */
void attribute_path_add(struct buf *path, const struct json *parent,
			const struct json *member, size_t index);

#endif
