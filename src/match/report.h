#ifndef TF_MATCH_REPORT_H
#define TF_MATCH_REPORT_H

#include "match/leftovers.h"

/* Append the records, in the order of `state list`, and count them. */
struct match_totals report(struct buf *out, struct leftovers *leftovers,
			   const struct outcome *outcomes);

#endif
