#ifndef TF_RULE_LEADERS_H
#define TF_RULE_LEADERS_H

#include "rule/rule.h"
#include "state/selection.h"

/* What the rules of one command share, to find leaders. */
struct leadership {
	struct selection *selection;
	struct map by_like;
	/* The state's ids, and all its handles; each is made when first needed. */
	const struct handles *ids, *handles;
};

/* What the --like of a rule selects; NULL, with a refusal, if that is nothing. */
struct leaders *leaders_of(struct leadership *leadership,
			   const struct rule *rule, struct error *err);

/*
 * The one nearest leader that has the follower's old key or, with --via, that
 * it links to. Refuse if there is none, or several.
 */
int leaders_find(struct leaders *leaders, const struct rule *rule,
		 struct arena *scratch, struct subject follower,
		 struct subject *leader, struct error *err);

#endif
