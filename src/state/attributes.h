#ifndef TF_STATE_ATTRIBUTES_H
#define TF_STATE_ATTRIBUTES_H

#include "state/state.h"
#include "value/link.h"
#include "value/secrets.h"

/* The attributes of a state's objects, as the trees of value/value.h. */

/*
 * Parse an object's attributes into `scratch`; never NULL. All is cleared for
 * showing except the object's own secrets, and copies of those or of `others`.
 * `others` may be NULL.
 */
struct json *attributes_load(struct arena *scratch, const struct object *object,
			     const struct secrets *others);

/* The same for the state's outputs: {"NAME": {"value": ..., "type": ...}}. */
struct json *outputs_load(struct arena *scratch, const struct state *state,
			  const struct secrets *others);

/* Add the secrets of every object and output to `secrets`. */
void state_gather_secrets(const struct state *state, struct secrets *secrets);
/* Add only the secrets of resources that generate one, like random_password. */
void state_gather_passwords(const struct state *state, struct secrets *secrets);

/*
 * Call before reading a state, to make attribute_get() quick for paths that
 * start at the top-level attribute `name`.
 */
void state_watch_shown(struct watchlist *watchlist, struct str name);

/*
 * The scalar at `path`, as value_text() gives it. It is refused as a secret if
 * it is or holds one of the object's own secrets, a password that the state
 * generates or, unless the path is that of an id or a name, a value that is
 * marked anywhere in the state. state_watch_shown() makes this quicker, and
 * never changes the answer.
 */
enum lookup attribute_get(struct arena *scratch, const struct state *state,
			  const struct object *object, const struct path *path,
			  struct str *text);

/*
 * The object's id, by attribute_get(); absent if it has none or it is secret.
 */
struct str attribute_id(struct arena *scratch, const struct state *state,
			const struct object *object);

/* As attribute_get(), but it gives secrets too. Only compare the result. */
enum lookup attribute_get_private(struct arena *scratch,
				  const struct state *state,
				  const struct object *object,
				  const struct path *path, struct str *text);

/* The same for the top-level attribute `name`; absent if that is no scalar. */
struct str attribute_private_text(struct arena *scratch,
				  const struct state *state,
				  const struct object *object, struct str name);

/*
 * Index the values by which objects refer to each other (value/link.h). The
 * owners in the index are `struct instance`s. state_ids() has only the ids, and
 * is quick if state_watch_ids() was called before the reading. state_handles()
 * has names and generated values too, and parses every instance.
 */
void state_watch_ids(struct watchlist *watchlist);
struct handles *state_ids(struct arena *arena, const struct state *state);
struct handles *state_handles(struct arena *arena, const struct state *state);

#endif
