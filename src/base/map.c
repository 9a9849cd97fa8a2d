/*
 * A hash table with linear probing. Entries are allocated apart from the slots,
 * so they stay in place when the table grows.
 */

#include "base/map.h"

struct map_entry {
	void *value;
	size_t len;
	char key[];
};

struct map_slot {
	uint64_t hash;
	struct map_entry *entry;
};

/*
 * Most keys are a pointer or a hash. Such eight bytes are hashed and compared
 * as one integer, without a loop or a call.
 */
static inline bool is_word(struct str key)
{
	return key.len == sizeof(uint64_t);
}

static inline uint64_t hash_of(struct str key)
{
	return is_word(key) ? hash_mix(0, word_at(key.ptr)) : str_hash(key);
}

static inline bool has_key(const struct map_entry *entry, struct str key)
{
	if (is_word(key))
		return entry->len == key.len &&
		       word_at(entry->key) == word_at(key.ptr);
	return str_equal((struct str){ entry->key, entry->len }, key);
}

/* The slot that holds `key`, or the empty one where it belongs. */
static inline struct map_slot *find_slot(const struct map *map, struct str key,
					 uint64_t hash)
{
	for (size_t i = hash;; i++) {
		struct map_slot *slot = &map->slots[i & (map->capacity - 1)];

		if (!slot->entry ||
		    (slot->hash == hash && has_key(slot->entry, key)))
			return slot;
	}
}

static void grow(struct map *map)
{
	const struct map_slot *before = map->slots;
	size_t old_capacity = map->capacity;

	map->capacity = old_capacity ? old_capacity * 2 : 8;
	map->slots = NEW(map->arena, struct map_slot, map->capacity);
	for (size_t i = 0; i < old_capacity; i++) {
		size_t at = before[i].hash;

		if (!before[i].entry)
			continue;
		while (map->slots[at & (map->capacity - 1)].entry)
			at++;
		map->slots[at & (map->capacity - 1)] = before[i];
	}
}

void *map_get(const struct map *map, struct str key)
{
	const struct map_entry *entry =
		map->count ? find_slot(map, key, hash_of(key))->entry : NULL;

	return entry ? entry->value : NULL;
}

void **map_at(struct map *map, struct str key)
{
	uint64_t hash = hash_of(key);
	struct map_slot *slot;

	if (map->count * 4 >= map->capacity * 3)
		grow(map);
	slot = find_slot(map, key, hash);
	if (!slot->entry) {
		slot->hash = hash;
		slot->entry = arena_alloc(map->arena, 1,
					  sizeof(struct map_entry) + key.len);
		slot->entry->len = key.len;
		if (key.len)
			memcpy(slot->entry->key, key.ptr, key.len);
		map->count++;
	}
	return &slot->entry->value;
}

void *map_ensure(struct map *map, struct str key, size_t size)
{
	void **value = map_at(map, key);

	if (!*value)
		*value = arena_alloc(map->arena, 1, size);
	return *value;
}

bool map_add(struct map *map, struct str key)
{
	void **value = map_at(map, key);
	bool fresh = !*value;

	*value = value;
	return fresh;
}
