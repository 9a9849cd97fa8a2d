#ifndef TF_STATE_ATTRIBUTES_H
#define TF_STATE_ATTRIBUTES_H

#include "state/state.h"
#include "value/link.h"
#include "value/secrets.h"

/* The attributes of a state's objects, as values. */

/*
 * An object's attributes as a tree in `scratch`, never NULL, and cleared of
 * its own secrets and of `others`.
 */
struct json *attributes_load(struct arena *scratch, const struct object *object,
			     const struct secrets *others);

/* The outputs, each with its value and type, cleared likewise. */
struct json *outputs_load(struct arena *scratch, const struct state *state,
			  const struct secrets *others);

/* Add the secrets of every object and output, or only those that are made here. */
void state_gather_secrets(const struct state *state, struct secrets *secrets);
void state_gather_passwords(const struct state *state, struct secrets *secrets);

/* Have the reading note what attribute_get() needs for the attribute `name`. */
void state_watch_shown(struct watchlist *watchlist, struct str name);

/*
 * The scalar at `path`, as value_text() gives it, judged with the object's own
 * secrets and those that the state generates or marks. It is quicker, and no different, if the
 * path starts at a watched attribute.
 */
enum lookup attribute_get(struct arena *scratch, const struct state *state,
			  const struct object *object, const struct path *path,
			  struct str *text);

/* That for its id; absent if it has none, or that is a secret. */
struct str attribute_id(struct arena *scratch, const struct state *state,
			const struct object *object);

/* As attribute_get(), but secret or not, for comparing only. */
enum lookup attribute_get_private(struct arena *scratch,
				  const struct state *state,
				  const struct object *object,
				  const struct path *path, struct str *text);

/* That for the top-level attribute `name`; absent if it is no scalar. */
struct str attribute_private_text(struct arena *scratch,
				  const struct state *state,
				  const struct object *object, struct str name);

/*
 * The handles of all the instances, which are their owners: only the ids, which
 * is quick if state_watch_ids() was used, or those of every rank.
 */
void state_watch_ids(struct watchlist *watchlist);
struct handles *state_ids(struct arena *arena, const struct state *state);
struct handles *state_handles(struct arena *arena, const struct state *state);

#endif
