#ifndef TF_RULE_APPLY_H
#define TF_RULE_APPLY_H

#include "rule/rule.h"
#include "state/selection.h"

/* The steps that apply.c takes to turn a rule into claims. */

/*
 * In leaders.c. Finds leaders for --like. In `aws_eip.ip --like
 * aws_instance.web`, the follower aws_eip.ip[0] takes the new key of its
 * leader, aws_instance.web[0]. With `--via instance`, the leader is instead the
 * one whose id is in the follower's attribute "instance".
 */

/* What the rules of one command share, to find leaders. */
struct leadership {
	struct selection *selection;
	struct map by_like;
	/*
	 * The values by which the state's objects can be referred to
	 * (value/link.h): only the ids, and all of them. Each is made when
	 * first needed.
	 */
	const struct handles *ids, *handles;
};

/*
 * The candidates that a rule's --like selects. Refuses, and returns NULL, if
 * there are none.
 */
struct leaders *leaders_of(struct leadership *leadership,
			   const struct rule *rule, struct error *err);

/*
 * Find the nearest candidate that has the follower's old key or, with --via,
 * that the follower's attribute refers to. Refuse if there is none, or several.
 */
int leaders_find(struct leaders *leaders, const struct rule *rule,
		 struct arena *scratch, struct subject follower,
		 struct subject *leader, struct error *err);

/*
 * In shift.c. --drop and --insert: where the items of a list made by count go.
 */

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

/*
 * In target.c. The new address of an instance, from a rule's --to and its key.
 */

/*
 * The address that `rule` gives the instance of `bindings`. Their `key` must be
 * the one that the rule made, or else the old one. The result may be in
 * `scratch`.
 */
int rule_target(const struct rule *rule, struct bindings *bindings,
		struct arena *scratch, struct addr *to, struct error *err);

#endif
