/* The reasons to pair two objects, in tiers from the strongest down. */
#ifndef TF_MATCH_RULES_H
#define TF_MATCH_RULES_H

#include "match/pair.h"

/* What may speak for a pair, in the order in which it is tried. */
enum tier {
	TIER_NAMES,
	TIER_LINKS,
	TIER_MODULES,
	TIER_VALUES,
	TIER_PORTS, /* from here on, the pairs are guesses */
	TIER_GUESSES,
	TIER_KEYS, /* from here on, only with --guess */
	TIER_LONERS,
	TIER_THE_LAST,
	TIER_STAYING, /* always: an item that nothing moves keeps its index */
};

struct rule {
	enum tier tier;
	/* The kinds of bucket (candidates.h) in which such a pair meets. */
	unsigned kinds;
	const char *why; /* for the record */
	/* Never called for a vetoed pair. NULL for TIER_STAYING. */
	bool (*supports)(const struct pair *pair);
};

/* Sorted by tier. There are at most 32. */
extern const struct rule rules[];
extern const size_t rule_count;

static inline bool is_a_guess(const struct rule *rule)
{
	return rule->tier >= TIER_PORTS;
}

#endif
