#ifndef TF_CONFIG_TRACE_H
#define TF_CONFIG_TRACE_H

#include "config/config.h"

/*
 * Static analysis of an expression: where its value comes from, and what type
 * it has. Both follow locals and variables, and evaluate nothing.
 */

/*
 * A path to the part of a value that is asked about; NULL means the entire
 * value. For the `id` of each item of a list, it is ITS_ITEMS, then ITS_MEMBER
 * "id".
 */
struct part_of {
	enum {
		ITS_MEMBER, /* called `name` */
		ITS_ITEMS,
		ITS_KEYS,
	} kind;
	struct str name;
	const struct part_of *then;
	/*
	 * Set if a count takes the length of this collection. The length must
	 * then be known at plan time.
	 */
	bool is_counted;
};

/*
 * What a value depends on. Each node is one example that can be shown in a
 * message, or NULL if there is none.
 */
struct origins {
	/* Something that is, or may be, known only after an apply. */
	const struct hcl *unknown;
	/*
	 * Something marked as sensitive; and something whose name suggests that
	 * it is a secret.
	 */
	const struct hcl *secret, *named_secret;
	/* A use of the index in `for i, x in list`. */
	const struct hcl *position;
	/*
	 * Set if the value depends on terraform.workspace, or on a variable
	 * that no block declares.
	 */
	bool varies_by_run;
	bool is_ephemeral;
	/*
	 * The variables that it reads, of any module. There may be duplicates.
	 */
	struct declarations variables;
	struct declarations data; /* the data sources that it reads */
};

static inline const struct hcl *secret_origin(const struct origins *origins)
{
	return origins->secret ? origins->secret : origins->named_secret;
}

/* Add to `origins` what `part` of `node` depends on. `node` is in `folder`. */
void trace_origins(struct arena *arena, const struct folder *folder,
		   const struct hcl *node, const struct part_of *part,
		   struct origins *origins);

enum value_type {
	TYPE_UNSURE,
	TYPE_STRING,
	TYPE_SCALAR, /* a number or a boolean */
	TYPE_LIST,
	TYPE_MAP, /* or an object */
	TYPE_SET,
};

/*
 * The type of `part` of `node`; TYPE_UNSURE unless the code makes it evident.
 */
enum value_type trace_type(struct arena *arena, const struct folder *folder,
			   const struct hcl *node, const struct part_of *part);

/* The value of `name` in an object literal; or NULL. */
const struct hcl *object_member(struct arena *arena, const struct hcl *object,
				struct str name);

#endif
