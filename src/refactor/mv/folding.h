#ifndef TF_REFACTOR_MV_FOLDING_H
#define TF_REFACTOR_MV_FOLDING_H

#include "refactor/mv/request.h"

/* What fold.c and fold_body.c share. */

/* A member of each entry of the map. */
struct field {
	const char *name;
	const char **texts; /* by copy */
	struct str (*comments)
		[2]; /* likewise: those above its line, and the one after it */
};

struct folding {
	struct editor *e;
	struct arena *arena;
	const struct folder *folder;
	size_t count;
	const struct declaration **copies; /* the first is the one that stays */
	struct str *keys;
	VEC(struct field) fields;
	struct map fields_by_texts, field_names;
};

/* One node for each copy, at the same place in its body; NULL where a copy has none. */
typedef const struct hcl **column;

/* Make the first of these blocks serve for all the copies, and add the fields for what differs. */
void fold_body(struct folding *f, column bodies);

#endif
