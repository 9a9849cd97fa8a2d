#ifndef TF_RULE_H
#define TF_RULE_H

#include "move/set.h"
#include "rule/template.h"

/*
 * A rule is a selector and the actions on what it selects:
 *
 *   aws_instance.web --by tags.Name --to aws_instance.app
 *
 * At most one of --by, --keys, --like, --drop and --insert makes the new key,
 * and --to gives the rest of the new address. Applying a rule makes a claim
 * (move/set.h) for each resource instance or module instance that it selects.
 */

/* One rule as the command line gives it; NULL for what it leaves out. */
struct rule_text {
	const char *selector, *by, *keys, *like, *via, *to, *drop, *insert;
	bool selector_is_regex, like_is_regex, forget;
};

static inline bool rule_text_moves(const struct rule_text *text)
{
	return text->by || text->keys || text->like || text->via || text->to ||
	       text->drop || text->insert;
}

enum shift {
	SHIFT_NONE,
	SHIFT_DROP,
	SHIFT_INSERT,
};

struct rule {
	struct rule_text text;
	/* How messages name it: "the rule for 'SELECTOR'". */
	const char *origin;
	struct selector selector;
	const struct key_template *by, *to;
	VEC(struct str) keys;
	bool has_keys;
	enum shift shift;
	/* The indexes of --drop, sorted, or the one of --insert. */
	VEC(int64_t) shift_at;
	const struct selector *like;
	const struct subject_path *via;
};

/* Check all that can be checked without a state. Keeps pointers to `text`. */
struct rule *rule_parse(struct arena *arena, const struct rule_text *text,
			struct error *err);

/* Note the attributes that the rule will read. */
void rule_watch(const struct rule *rule, struct watchlist *watchlist);

static inline bool rule_makes_key(const struct rule *rule)
{
	return rule->by || rule->has_keys || rule->like || rule->shift;
}

/* Whether the rule selects anything in `state`. In traces.c. */
bool rule_selects(const struct rule *rule, const struct state *state);
/*
 * Whether `state` has anything that the rule's --to could have made or, without
 * --to, that the rule selects. In traces.c.
 */
bool rule_target_exists(const struct rule *rule, const struct state *state);

/*
 * Add each rule's claims to `moves`, leaders before their followers. With
 * `missing_ok`, a selector may match nothing. In apply.c.
 */
int rules_apply(struct moves *moves, struct rule *const *rules, size_t count,
		bool missing_ok, struct error *err);

#endif
