/*
 * The arena allocator. An arena is a list of blocks from malloc(3). Small
 * allocations are cut from the newest shared block, the "chunk". A large one
 * gets a block of its own, so that realloc(3) can grow it.
 */

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define CHUNK_SIZE ((size_t)64 * 1024)
#define LARGE_SIZE ((size_t)4 << 20)

/* The header of a block. The usable memory follows it. */
struct arena_block {
	struct arena_block *previous, *next;
};

struct arena_cleanup {
	struct arena_cleanup *next;
	void (*release)(void *);
	void *object;
};

const char *program_name = "tfrekey";

void *allocated(void *ptr)
{
	if (!ptr) {
		fprintf(stderr,
			"%s: out of memory; free some or raise the limit, and "
			"run again\n",
			program_name);
		_Exit(2);
	}
	return ptr;
}

static void *link_block(struct arena *arena, struct arena_block *block)
{
	block->previous = NULL;
	block->next = arena->blocks;
	if (block->next)
		block->next->previous = block;
	arena->blocks = block;
	return block + 1;
}

static struct arena_block *unlink_block(struct arena *arena, void *ptr)
{
	struct arena_block *block = (struct arena_block *)ptr - 1;

	if (block->previous)
		block->previous->next = block->next;
	else
		arena->blocks = block->next;
	if (block->next)
		block->next->previous = block->previous;
	return block;
}

/* `block` is NULL or unlinked. Returns the memory after its header. */
static void *resize_block(struct arena *arena, struct arena_block *block,
			  size_t size)
{
	if (size > SIZE_MAX / 2)
		return allocated(NULL);
	return link_block(arena,
			  allocated(realloc(block, sizeof(*block) + size)));
}

void ask_for_large_pages(void *ptr, size_t size)
{
#ifdef MADV_HUGEPAGE
	size_t misaligned = (uintptr_t)ptr % (size_t)sysconf(_SC_PAGESIZE);

	if (size >= LARGE_SIZE)
		madvise((char *)ptr - misaligned, size + misaligned,
			MADV_HUGEPAGE);
#else
	(void)ptr, (void)size;
#endif
}

/*
 * Once an arena is large, its chunks are large too, and use huge pages.
 * Otherwise a fifth of the time would go to page faults.
 */
static void add_chunk(struct arena *arena)
{
	arena->filled += arena->used;
	arena->chunk_size =
		arena->filled < LARGE_SIZE ? CHUNK_SIZE : 4 * LARGE_SIZE;
	arena->chunk = resize_block(arena, NULL, arena->chunk_size);
	ask_for_large_pages(arena->chunk, arena->chunk_size);
}

void *arena_take_anew(struct arena *arena, size_t size)
{
	if (size >= OWN_BLOCK_SIZE)
		return resize_block(arena, NULL, size);
	add_chunk(arena);
	arena->used = arena_aligned(size);
	return arena->chunk;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
	void *ptr;

	if (count > 1 && size > SIZE_MAX / count)
		return allocated(NULL);
	ptr = arena_take(arena, count * size);
	if (count * size >= LARGE_SIZE)
		ask_for_large_pages(ptr, count * size);
	return memset(ptr, 0, count * size);
}

void *arena_grow(struct arena *arena, void *ptr, size_t old_size, size_t size)
{
	void *grown;

	if (old_size >= OWN_BLOCK_SIZE)
		return resize_block(arena, unlink_block(arena, ptr), size);
	grown = arena_take(arena, size);
	return old_size ? memcpy(grown, ptr, old_size) : grown;
}

void arena_defer(struct arena *arena, void (*release)(void *), void *object)
{
	struct arena_cleanup *cleanup = NEW(arena, struct arena_cleanup, 1);

	*cleanup = (struct arena_cleanup){ arena->cleanups, release, object };
	arena->cleanups = cleanup;
}

static void drop_blocks(struct arena *arena)
{
	for (; arena->cleanups; arena->cleanups = arena->cleanups->next)
		arena->cleanups->release(arena->cleanups->object);
	while (arena->blocks) {
		struct arena_block *next = arena->blocks->next;

		free(arena->blocks);
		arena->blocks = next;
	}
	arena->used = arena->filled = 0;
}

void arena_reset(struct arena *arena)
{
	struct arena_block *kept =
		arena->chunk ? unlink_block(arena, arena->chunk) : NULL;

	drop_blocks(arena);
	if (kept)
		link_block(arena, kept);
}

void arena_release(struct arena *arena)
{
	drop_blocks(arena);
	arena->chunk = NULL;
	arena->chunk_size = 0;
}
