#ifndef TF_MATCH_RULES_H
#define TF_MATCH_RULES_H

#include "match/pair.h"

/*
 * The rules by which objects are paired. To add one, write its functions and
 * give it a row: in proofs.c if its pairs are sure, in guesses.c if they are
 * assumed, in vetoes.c if it forbids, or in guards.c if it only casts doubt.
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
	bool needs_all; /* it must pair all that is undecided in both blocks */
	bool needs_guess; /* it is used only with --guess */
};

/* Each ends with a row that has no name. */
extern const struct rule proofs[], guesses[];

/* Whether the two cannot be one object. Every pair, and every rival, passes this. */
bool is_vetoed(const struct pair *pair);

/* Whether the evidence of `rule` is too weak here, though no rival is better. */
bool is_guarded(const struct pair *pair, const struct rule *rule);

/* What several rules share. */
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
