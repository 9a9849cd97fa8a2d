/* The sorting function behind VEC_SORT(). */

#include "base/vec.h"

#include <stdlib.h>

void sort(void *items, size_t count, size_t size,
	  int (*compare)(const void *, const void *))
{
	const char *item = items;

	for (size_t i = 1; i < count; i++, item += size) {
		if (compare(item, item + size) > 0) {
			qsort(items, count, size, compare);
			return;
		}
	}
}
