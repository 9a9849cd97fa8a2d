#ifndef TF_VEC_H
#define TF_VEC_H

#include "base/arena.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array in an arena; zeroed, it is empty. Adding may move items. */
#define VEC(type)                       \
	struct {                        \
		type *items;            \
		size_t count, capacity; \
	}

/* `vec` is evaluated several times. */
#define VEC_ADD(arena, vec, ...)                                           \
	((vec).items = vec_reserve(arena, (vec).items, (vec).count,        \
				   &(vec).capacity, sizeof(*(vec).items)), \
	 (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

#define VEC_SORT(vec, compare) \
	sort((vec).items, (vec).count, sizeof(*(vec).items), compare)

static inline void *vec_reserve(struct arena *arena, void *items, size_t count,
				size_t *capacity, size_t size)
{
	if (count < *capacity)
		return items;
	*capacity = count ? count * 2 : 2;
	return arena_grow(arena, items, count * size, *capacity * size);
}

/* qsort(3), but linear on what is already in order, as most input is. */
void sort(void *items, size_t count, size_t size,
	  int (*compare)(const void *, const void *));

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
