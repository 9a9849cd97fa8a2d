#ifndef TF_VALUE_WALK_H
#define TF_VALUE_WALK_H

#include "base/vec.h"
#include "value/value.h"

/* Visiting every value of a tree, and printing the path to a value. */

/*
 * A value together with the chain of containers above it, from which its path,
 * such as ingress[0].cidr, can be printed. Trails live on the stack, so a
 * visitor must not keep one.
 */
struct trail {
	const struct trail *up; /* NULL for the root */
	struct json *value;
	size_t index;  /* among its parent's members */
	size_t length; /* of the printed path, roughly */
	uint64_t hash; /* of the names on the way, without any index */
};

/*
 * Extend `up` to `member`, which is number `index` in the container up->value.
 */
struct trail trail_to(const struct trail *up, struct json *member,
		      size_t index);

/* The hash of a trail, after one more step to an object's member `name`. */
uint64_t trail_hash_step(uint64_t hash, struct str name);

/*
 * Append the trail's path to `path`, in a form that path_parse() reads. A map
 * key can be a secret too: the path stops before the first name that lacks
 * VALUE_NAME_CLEARED, and the result is then false.
 */
bool trail_format(struct buf *path, const struct trail *trail);

/* The same for the last step alone, if `path` holds the steps before it. */
bool trail_format_step(struct buf *path, const struct trail *trail);

VEC_TYPE(paths, struct str);

/* Add the path as trail_format() prints it, unless it repeats the last path. */
void paths_add(struct arena *arena, struct paths *paths,
	       const struct trail *trail);

/*
 * Append the whole path, even if a name in it is secret. Never show the result.
 */
void trail_format_private(struct buf *path, const struct trail *trail);

/* Called for each value. For a container, returning false skips its members. */
typedef bool value_visitor(void *context, const struct trail *trail);

/* Visit everything inside from->value, depth first and in order. */
void value_walk(const struct trail *from, value_visitor *visit, void *context);

#endif
