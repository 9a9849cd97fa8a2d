#ifndef TF_MAP_H
#define TF_MAP_H

#include "base/str.h"

/* Hash maps and sets. Entries cannot be removed or listed. */

/* A hash map from bytes to pointers. Start with `{ .arena = a }`. */
struct map {
	struct arena *arena;
	struct map_slot *slots;
	size_t count, capacity;
};

/* The value under `key`, or NULL. */
void *map_get(const struct map *map, struct str key);

/*
 * Where the value under `key` is kept, NULL at first. The map copies a new
 * key. The place stays valid for as long as the map.
 */
void **map_at(struct map *map, struct str key);

/* Set the value under `key`. The map itself never writes through it. */
static inline void map_put(struct map *map, struct str key, const void *value)
{
	*map_at(map, key) = (void *)value;
}

/* The value under `key`, first set to `size` zeroed bytes if there is none. */
void *map_ensure(struct map *map, struct str key, size_t size);
#define MAP_ENSURE(map, key, type) ((type *)map_ensure(map, key, sizeof(type)))

/* For a map used as a set: add `key`, and say whether it is new. */
bool map_add(struct map *map, struct str key);

/* The bytes of a variable without padding, as a key. */
#define BYTES_OF(variable) \
	((struct str){ (const char *)&(variable), sizeof(variable) })

#endif
