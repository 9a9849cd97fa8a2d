#ifndef TF_ARENA_H
#define TF_ARENA_H

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Memory that is allocated piece by piece, and freed all at once. */

/*
 * An allocation of OWN_BLOCK_SIZE bytes or more gets its own malloc(3) block. A
 * sanitizer sees an overrun only if every allocation does.
 */
#ifdef TF_SEPARATE_ALLOCATIONS
#define OWN_BLOCK_SIZE 1
#else
#define OWN_BLOCK_SIZE 4096
#endif

/*
 * Owns allocations until it is released. A zeroed arena is ready for use.
 * Nothing here returns NULL: without memory the process exits with status 2.
 */
struct arena {
	struct arena_block *blocks;
	struct arena_cleanup *cleanups;
	char *chunk; /* small allocations are cut from this */
	size_t chunk_size, used;
	/* Bytes used in earlier chunks. */
	size_t filled;
};

static inline size_t arena_aligned(size_t size)
{
	return (size + alignof(int64_t) - 1) & ~(alignof(int64_t) - 1);
}

/* The slow path of arena_take(): the size is large, or the chunk is full. */
void *arena_take_anew(struct arena *arena, size_t size);

/*
 * Memory that is not zeroed. Inline, since a call would cost more than the
 * allocation.
 */
static inline void *arena_take(struct arena *arena, size_t size)
{
	size_t start = arena->used;

	if (size >= OWN_BLOCK_SIZE || size >= arena->chunk_size - start)
		return arena_take_anew(arena, size);
	arena->used += arena_aligned(size);
	return arena->chunk + start;
}

/* Zeroed memory for `count` items. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
#define NEW(arena, type, count) \
	((type *)arena_alloc(arena, count, sizeof(type)))

static inline void *arena_copy(struct arena *arena, const void *data,
			       size_t size)
{
	void *ptr = arena_take(arena, size);

	return size ? memcpy(ptr, data, size) : ptr;
}

/*
 * Grow `ptr`, which is NULL or an allocation of `old_size` bytes from this
 * arena. It may move, and the new bytes are not zeroed.
 */
void *arena_grow(struct arena *arena, void *ptr, size_t old_size, size_t size);

/* Call `release(object)` when the arena is reset or released. */
void arena_defer(struct arena *arena, void (*release)(void *), void *object);

/* Drop every allocation but keep a chunk, for a scratch arena in a loop. */
void arena_reset(struct arena *arena);
void arena_release(struct arena *arena);

/*
 * Ask the kernel to use huge pages for a large block that is about to be
 * filled. With ordinary pages, filling it takes twice as long.
 */
void ask_for_large_pages(void *ptr, size_t size);

/* Return `ptr`, the result of an allocator, or exit if it is NULL. */
void *allocated(void *ptr);

/* The name that starts the out-of-memory message. */
extern const char *program_name;

#endif
