#ifndef TF_MATCH_ADVICE_H
#define TF_MATCH_ADVICE_H

#include "match/leftovers.h"

/*
 * What the user could do about the unmatched objects, as the end of a sentence.
 * An --ignore is given only if trying it does pair more.
 */
const char *advise(struct arena *arena, struct leftovers *leftovers,
		   const struct outcome *outcomes,
		   const struct match_totals *totals);

#endif
