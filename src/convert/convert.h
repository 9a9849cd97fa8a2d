#ifndef TF_CONVERT_H
#define TF_CONVERT_H

#include "config/config.h"
#include "rule/rule.h"

/* Rewriting count as for_each, by the rules that also move the state. */

struct edit {
	const struct source *source;
	struct str bytes; /* all that the file is to hold */
};

struct edits {
	VEC(struct edit) list;
};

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

/* The files that change. Refuses if a key must be spelled, and only a state has it. */
int convert_edit(struct converter *converter, struct edits *edits);

/* Append a record for each count; or, `as_commands`, a line for each that converts. */
void convert_list(struct buf *out, const struct config *config,
		  bool as_commands);

/* Append a patch that `git apply` and `patch -p1` take where we run. */
void edits_write_patch(struct buf *out, const struct edits *edits);

/* Replace all the files or none. With `undo`, put back what they held. */
int edits_save(const struct edits *edits, bool undo, struct error *err);

#endif
