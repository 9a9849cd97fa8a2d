#ifndef TF_RULE_SHIFT_H
#define TF_RULE_SHIFT_H

#include "rule/rule.h"

/* --drop and --insert: where the items of a list go. */

struct slide {
	struct key key;
	bool is_parked;
};

/* The instances of one resource or call, in the order of their keys. */
struct list {
	struct subject subject; /* any one of them */
	VEC(struct slide) items;
};

/*
 * Give each item its new key, and raise `*highest` to the list's last index. With
 * --drop 1, the indexes 0, 1, 2 become 0, 3, 1. That leaves a hole at 2 until the
 * apply, and a list with such a hole is refused, so a second run does no harm.
 */
int shift_list(const struct rule *rule, struct list *list, int64_t *highest,
	       struct error *err);

/* After all the lists: refuse a rule whose indexes lie past the end of each. */
int shift_check_reach(const struct rule *rule, int64_t highest,
		      struct error *err);

#endif
