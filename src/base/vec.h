#ifndef TF_VEC_H
#define TF_VEC_H

#include "base/arena.h"

/* Growable arrays of any type, with loops over them and sorting. */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array in an arena; zeroed, it is empty. Adding may move items. */
#define VEC(type)                       \
	struct {                        \
		type *items;            \
		size_t count, capacity; \
	}

/* Define `struct name` as such an array, so that functions can take it. */
#define VEC_TYPE(name, type) \
	struct name {        \
		VEC(type);   \
	}

/*
 * Loop over the items, or over pointers to them:
 *
 *   VEC_EACH (const char *name, names)
 *           puts(name);
 *
 * Items that are added during the loop are visited too, but adding invalidates
 * the pointer from VEC_EACH_PTR. `break` and `continue` work as usual.
 */
#define VEC_EACH(declaration, vec) VEC_LOOP_AT(declaration, , vec, __LINE__)
#define VEC_EACH_PTR(declaration, vec) \
	VEC_LOOP_AT(declaration, &, vec, __LINE__)

/*
 * The inner loop runs once, to declare the item. A `break` there leaves
 * `goes_on` at 0, which ends the outer loop too. The line number in the names
 * lets loops nest.
 */
#define VEC_LOOP_AT(declaration, of, vec, line) \
	VEC_LOOP(declaration, of, vec, line)
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none */
#define VEC_LOOP(declaration, of, vec, line)                               \
	for (size_t at##line = 0, goes_on##line = 1;                       \
	     goes_on##line && at##line < (vec).count; at##line++)          \
		for (declaration =                                         \
			     (goes_on##line = 0, of(vec).items[at##line]); \
		     !goes_on##line; goes_on##line = 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Append an item. `vec` is evaluated several times. */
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
