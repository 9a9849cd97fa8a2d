#ifndef TF_MATCH_RULES_H
#define TF_MATCH_RULES_H

#include "match/search.h"

/*
 * The rules by which objects are paired. To add one, write its functions and
 * give it a row: in proofs.c if its pairs are sure, in guesses.c if they are
 * assumed, in vetoes.c if it forbids, or in guards.c if it only casts doubt.
 * A doubt that looks beyond the pair, with search.h, goes by its source: a shared name
 * in namesakes.c, a module's other objects in tenants.c, a user in users.c and its
 * entries in entries.c, a dependency in reliance.c, a look-alike in heirs.c if it is in
 * use and else in rivals.c, a label in claims.c, a value that fits another key in
 * misfits.c, and a list that changed in slides.c.
 */

/* Where a rule files an object. */
struct signer;

/*
 * Two objects are weighed against each other only if one rule gives both the
 * same sign. So a rule must sign alike all the pairs that it supports.
 */
void add_sign(struct signer *signer, uint64_t sign);

struct rule {
	const char *name;
	bool (*supports)(const struct pair *pair);
	/* Called for objects of both sides, and again when a neighbour is paired. */
	void (*sign)(struct matcher *m, const struct node *node,
		     struct signer *signer);
	const char *why; /* for the record */
	/* NULL if its pairs are always assumed. */
	bool (*proves)(const struct pair *pair);
	/* The old object that the pair follows, if any; may be NULL. */
	const struct node *(*leader)(const struct pair *pair);
	enum tier tier;
	bool may_lead; /* others may follow its pairs, as they do proved ones */
	bool needs_all; /* it must pair all of both blocks, or fill every part of a split */
	bool needs_guess; /* it is used only with --guess */
};

/* Each ends with a row that has no name. */
extern const struct rule proofs[], guesses[];

/* Whether the two cannot be one object. Every pair, and every rival, passes this. */
bool is_vetoed(const struct pair *pair);

#define IN(tier) (1U << (tier))
#define IN_GUESSES (IN(TIER_GUESS) | IN(TIER_LAST_RESORT))

struct guard {
	const char *name;
	bool (*applies)(const struct pair *pair);
	unsigned tiers; /* IN() each of those whose winners it doubts */
};

/* Each ends with a row that has no name. */
extern const struct guard namesake_guards[], tenant_guards[], user_guards[],
	entry_guards[], reliance_guards[], heir_guards[], rival_guards[],
	label_guards[], misfit_guards[], slide_guards[];

enum doubt {
	DOUBT_NONE,
	DOUBT_OPEN, /* a guard was cut short, and a link speaks for the pair */
	DOUBT_FOUND /* or one was cut short, and no link does */
};

/* Whether the evidence of `rule` is too weak here, though no rival is better. */
enum doubt doubt_of(const struct pair *pair, const struct rule *rule);

/* Whether another new object looks like it, and is in no old one's place. */
bool lookalike_is_new(const struct pair *pair);

/* What several rules share. */
bool address_follows_value(const struct pair *pair);
bool has_paired_user(struct matcher *m, const struct node *after);
bool holders_are_gone(const struct pair *pair);
bool is_unheld_job(const struct pair *pair);
bool labels_echo(struct matcher *m, const struct node *a, const struct node *b);
bool members_may_pass_on(const struct pair *pair);
bool module_changes_key(const struct scope *scope);
bool name_alone_lacks_its_key(const struct pair *pair);
bool name_overrules_links(const struct pair *pair);
bool rests_on_a_renamed_module(const struct pair *pair);
bool by_value(const struct pair *pair);
bool by_module(const struct pair *pair);
bool by_index(const struct pair *pair);
void sign_links(struct matcher *m, const struct node *node,
		struct signer *signer);
void sign_values(struct matcher *m, const struct node *node,
		 struct signer *signer);
void sign_shapes(const struct node *node, bool with_settings,
		 struct signer *signer);

#endif
