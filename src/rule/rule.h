#ifndef TF_RULE_H
#define TF_RULE_H

#include "move/set.h"
#include "rule/template.h"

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
	const char *origin;
	struct selector selector;
	const struct key_template *by, *to;
	VEC(struct str) keys;
	bool has_keys;
	enum shift shift;
	VEC(int64_t) shift_at; /* in order; --insert has one */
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

/* Whether the rule selects anything in `state`; and whether anything is where it leads. */
bool rule_selects(const struct rule *rule, const struct state *state);
bool rule_has_led_to(const struct rule *rule, const struct state *state);

/* Add each rule's claims to `moves`, leaders before their followers. */
int rules_apply(struct moves *moves, struct rule *const *rules, size_t count,
		bool missing_ok, struct error *err);

#endif
