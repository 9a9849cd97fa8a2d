#ifndef TF_RULE_SHIFT_H
#define TF_RULE_SHIFT_H

#include "rule/rule.h"

/* --drop and --insert: where the items of a list made by count go. */

/* One item of a list. */
struct slide {
	/* Its old key, which shift_list() replaces by the new one. */
	struct key key;
	/*
	 * It is dropped: moved past the end, where Terraform will destroy it.
	 */
	bool is_parked;
};

/* The instances of one resource or call, in the order of their keys. */
struct list {
	struct subject subject; /* any one of them */
	VEC(struct slide) items;
};

/*
 * Give each item its new key, and raise `*highest` to the list's last index.
 * With --drop 1, the indexes 0, 1, 2 become 0, 3, 1. That leaves a hole at 2
 * until the apply, and a list with such a hole is refused, so a second run does
 * no harm.
 */
int shift_list(const struct rule *rule, struct list *list, int64_t *highest,
	       struct error *err);

/*
 * After all the lists, with their `highest` index: refuse the rule if no list
 * has indexes, or none reaches an index of --drop. For --insert that only
 * warns.
 */
int shift_check_reach(const struct rule *rule, int64_t highest,
		      struct error *err);

#endif
