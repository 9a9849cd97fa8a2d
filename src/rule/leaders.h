#ifndef TF_RULE_LEADERS_H
#define TF_RULE_LEADERS_H

#include "rule/rule.h"

/* What the --like of one rule selects, by old key or, with --via, by id. */
struct leaders {
	const struct state *state;
	const struct rule *rule;
	struct map by_sign;
	struct buf sign;
};

int leaders_index(struct arena *arena, const struct state *state,
		  const struct rule *rule, struct leaders *leaders,
		  struct error *err);

/* The one nearest leader of `follower`; refuse if there is none, or several. */
int leaders_find(struct leaders *leaders, struct arena *scratch,
		 struct subject follower, struct subject *leader,
		 struct error *err);

#endif
