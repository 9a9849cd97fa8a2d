#ifndef TF_RULE_APPLY_H
#define TF_RULE_APPLY_H

#include "rule/rule.h"
#include "state/selection.h"

/* The steps that apply.c takes to turn a rule into claims. */

/* An instance that a rule selected and, for --like, its leader. */
struct chosen {
	struct subject subject, leader;
	/* Its old key, which lists_apply() replaces by the new one. */
	struct key key;
	/* --drop moves it past the end, where Terraform will destroy it. */
	bool is_parked;
};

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
 * In lists.c. --keys, --drop and --insert treat each resource or call as one
 * list.
 */

/*
 * Check each list among the instances that the rule selected, and give its
 * items their new keys.
 */
int lists_apply(const struct rule *rule, struct chosen *all, size_t count,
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
