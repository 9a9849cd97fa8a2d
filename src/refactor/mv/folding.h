#ifndef TF_REFACTOR_MV_FOLDING_H
#define TF_REFACTOR_MV_FOLDING_H

#include "refactor/mv/request.h"

/*
 * What fold.c and fold_body.c share. The blocks that are folded into one are
 * called copies. fold.c has an example.
 */

/* A value that differs among the copies, and becomes each.value.NAME. */
struct field {
	const char *name;
	const char **texts; /* by copy */
	/* By copy: the comments above the value's line, and after it. */
	struct str (*comments)[2];
};

struct folding {
	struct editor *e;
	struct arena *arena;
	const struct folder *folder;
	size_t count;
	/*
	 * The first copy is edited into the one block, and the rest are
	 * removed.
	 */
	const struct declaration **copies;
	struct map is_copy; /* the same, as a set */
	struct str *keys;
	VEC(struct field) fields;
	/*
	 * The fields so far, by name and values; and the names that are taken.
	 */
	struct map fields_by_texts, field_names;
	struct map lists; /* the depends_on lists that are rewritten */
};

/*
 * One node for each copy, at the same place in its body; NULL where a copy has
 * none.
 */
typedef const struct hcl **column;

/*
 * Edit the first of `bodies` to serve for all the copies, and add a field for
 * each value that differs.
 */
void fold_body(struct folding *f, column bodies);

#endif
