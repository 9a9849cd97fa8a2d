#ifndef TF_VALUE_WALK_H
#define TF_VALUE_WALK_H

#include "base/vec.h"
#include "value/value.h"

/* The way from the root of a tree to one of its values. */
struct trail {
	const struct trail *up; /* NULL for the root */
	struct json *value;
	size_t index;  /* among its parent's members */
	size_t length; /* of the printed path, roughly */
	uint64_t hash; /* of the names on the way, without any index */
};

/* The way to `member`, which is at `index` within the value that `up` leads to. */
struct trail trail_to(const struct trail *up, struct json *member,
		      size_t index);

/* What the hash of a trail becomes at a member of an object. */
uint64_t trail_hash_step(uint64_t hash, struct str name);

/*
 * Extend a printed path so that it parses back. It stops short of a name that
 * is not cleared, and then returns false.
 */
bool trail_format(struct buf *path, const struct trail *trail);

VEC_TYPE(paths, struct str);

/* Add the path as trail_format() prints it, unless that is the last one already. */
void paths_add(struct arena *arena, struct paths *paths,
	       const struct trail *trail);

/* The whole path, secret or not, for judging by its words only. */
void trail_format_private(struct buf *path, const struct trail *trail);

/* Called for a container before its members; false passes over those. */
typedef bool value_visitor(void *context, const struct trail *trail);

/* Visit everything inside the value that `from` leads to, in order. */
void value_walk(const struct trail *from, value_visitor *visit, void *context);

#endif
