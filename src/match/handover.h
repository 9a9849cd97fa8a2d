#ifndef TF_MATCH_HANDOVER_H
#define TF_MATCH_HANDOVER_H

#include "match/facts.h"

/*
 * An old object may be carried over by other means than a move: an import has its id
 * or secret, or a variable has. Set `is_imported_anew` and `is_in_a_variable`.
 * `texts` has those of each old object, in their order.
 */
void handovers_find(struct matcher *m, const struct texts *texts);

#endif
