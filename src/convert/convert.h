#ifndef TF_CONVERT_H
#define TF_CONVERT_H

#include "config/config.h"
#include "refactor/refactoring.h"
#include "rule/rule.h"

/* Rewriting count as for_each, by the rules that also move the state. */

/*
 * Find the blocks that the rules name, and their followers. This refuses all
 * that the code alone speaks against, and warns. NULL after an error.
 */
struct converter *convert_begin(struct arena *arena,
				const struct config *config,
				struct rule *const *rules, size_t count,
				struct error *err);

/* Append the arguments with which tfstate-rekey makes the same moves, as one line. */
void convert_write_rules(struct buf *out, struct converter *converter);

void convert_watch(struct converter *converter, struct watchlist *watchlist);

/* Append the move records for `state`, and learn its keys for convert_edit(). */
int convert_move(struct buf *out, struct converter *converter,
		 const struct state *state, bool missing_ok);

/* Add the edits. Refuses if a key must be spelled, and only a state has it. */
int convert_edit(struct converter *converter, struct edits *edits);

struct convert_options {
	bool missing_ok;     /* the states may have no instance of a block */
	bool may_lack_state; /* there may be no state at all */
};

/* All of the above for tfrekey, which has every root in `config`, and plans each. */
int convert_as_refactoring(struct arena *arena, const struct config *config,
			   struct rule *const *rules, size_t count,
			   struct convert_options options,
			   struct refactoring *refactoring, struct error *err);

/* Append a record for each count; or, `as_commands`, a line for each that converts. */
void convert_list(struct buf *out, const struct config *config,
		  bool as_commands);

struct offered_rules {
	VEC(struct rule *) list;
};

/* The rules of that list which need nothing more from the user, and can run together. */
struct offered_rules convert_offers(struct arena *arena,
				    const struct config *config);

#endif
