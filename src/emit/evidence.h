#ifndef TF_EMIT_EVIDENCE_H
#define TF_EMIT_EVIDENCE_H

#include "record/read.h"

/* What a move rests on, for people: our own words, and then its leader, if any. */
struct grounds {
	const char
		*words; /* empty if the record gives no reason that we know */
	struct str
		leader; /* as the record has it, and so not yet safe to show */
};

struct grounds grounds_of(struct arena *arena, const struct change *record);

/* That for an assumed or a withheld move, with its doubt, on one line. */
struct str assumption(struct arena *arena, const struct change *record);

#endif
