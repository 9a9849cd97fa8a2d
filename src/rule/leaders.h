#ifndef TF_RULE_LEADERS_H
#define TF_RULE_LEADERS_H

#include "rule/rule.h"
#include "state/selection.h"

/*
 * Finds leaders for --like. In `aws_eip.ip --like aws_instance.web`, the
 * follower aws_eip.ip[0] takes the new key of its leader, aws_instance.web[0].
 * With `--via instance`, the leader is instead the one whose id is in the
 * follower's attribute "instance".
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

#endif
