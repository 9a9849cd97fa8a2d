#ifndef TF_EMIT_EVIDENCE_H
#define TF_EMIT_EVIDENCE_H

#include "record/read.h"

/* Puts into words why the matcher proposed a move. */

/* The reason for a move, to be shown as `words` followed by `leader`. */
struct grounds {
	/* Our own phrase; empty if the record has no reason that we know. */
	const char *words;
	/* The leader's address, if any. It is not yet escaped for showing. */
	struct str leader;
};

struct grounds grounds_of(struct arena *arena, const struct change *record);

/* The one-line comment for an assumed or withheld move: reason and doubt. */
struct str assumption(struct arena *arena, const struct change *record);

#endif
