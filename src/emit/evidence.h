#ifndef TF_EMIT_EVIDENCE_H
#define TF_EMIT_EVIDENCE_H

#include "record/read.h"

/* What an assumed move rests on, as one sentence on one line. */
struct str assumption(struct arena *arena, const struct change *record);

#endif
