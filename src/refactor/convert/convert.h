/* Rewrites count as for_each. conversion.h says how that is worked out. */
#ifndef TF_REFACTOR_CONVERT_CONVERT_H
#define TF_REFACTOR_CONVERT_CONVERT_H

#include "refactor/refactoring.h"
#include "rule/rule.h"

struct convert_options {
	/*
	 * --all: convert all that the listing offers, and skip with a warning
	 * what the plans then rule out.
	 */
	bool takes_all;
	bool may_lack_state; /* there may be no state at all */
	bool has_no_plans;
};

/*
 * For tfrekey, which has every root in `config`, and plans each. With nothing
 * to convert, `refactoring->context` is NULL.
 */
int convert_as_refactoring(struct arena *arena, const struct config *config,
			   struct rule *const *rules, size_t count,
			   struct convert_options options,
			   struct refactoring *refactoring, struct error *err);

enum listing {
	LIST_RECORDS,
	/* A line for each list that converts, as tfconfig-rekey takes it. */
	LIST_RULES,
	/* The same for tfrekey, and a comment for each other count. */
	LIST_COMMANDS,
};

/* Append what converting each count would take, or why it is refused. */
void convert_list(struct buf *out, const struct config *config,
		  enum listing listing);

/*
 * The rest is for tfconfig-rekey, the filter, which has no plans. This first
 * step refuses all that the code alone rules out. NULL after an error.
 */
struct converter *convert_begin(struct arena *arena,
				const struct config *config,
				struct rule *const *rules, size_t count,
				struct error *err);

/* The arguments with which tfstate-rekey makes the same moves. */
const char *convert_rules(struct converter *c);

/*
 * Parse those rules, and note what they read of a state. Refuses if only the
 * user or a plan has the keys.
 */
int convert_watch(struct converter *c, struct watchlist *watchlist);

/*
 * Append the move records for `state`, and learn its keys for convert_edit().
 */
int convert_move(struct buf *out, struct converter *c,
		 const struct state *state, bool missing_ok);

/* Add the edits. Refuses if a value must be written down, and is not known. */
int convert_edit(struct converter *c, struct edits *edits);

#endif
