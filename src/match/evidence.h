#ifndef TF_MATCH_EVIDENCE_H
#define TF_MATCH_EVIDENCE_H

#include "match/model.h"

/* Read every object's facts, and find the links on both sides. */
void evidence_read(struct matcher *m);

#endif
