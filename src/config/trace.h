#ifndef TF_CONFIG_TRACE_H
#define TF_CONFIG_TRACE_H

#include "config/config.h"

/* What can be told of a value without evaluating it, through locals and variables. */

/* The part of a value that is asked about. NULL is all of it. */
struct part_of {
	enum {
		ITS_MEMBER, /* called `name` */
		ITS_ITEMS,
		ITS_KEYS,
	} kind;
	struct str name;
	const struct part_of *then;
	bool is_counted; /* a count takes the length of this collection, so that is known */
};

/* Where a value comes from. Each node is one place that gives it that trait. */
struct origins {
	/* It is, or may be, known only after an apply. */
	const struct hcl *unknown;
	const struct hcl *secret,
		*named_secret; /* by a mark; by a name alone */
	const struct hcl
		*position; /* the index that a `for` over a list gives */
	bool is_of_the_run; /* the workspace, or a variable that no block declares */
	bool is_ephemeral;
	struct declarations variables; /* of any module, and perhaps repeated */
	struct declarations data;      /* the data sources that it reads */
};

static inline const struct hcl *secret_origin(const struct origins *origins)
{
	return origins->secret ? origins->secret : origins->named_secret;
}

/* Add the origins of that part of `node`, which is in `folder`. */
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

/* What that part evidently is. */
enum value_type trace_type(struct arena *arena, const struct folder *folder,
			   const struct hcl *node, const struct part_of *part);

/* The value that an object which is written out gives to `name`; or NULL. */
const struct hcl *object_member(struct arena *arena, const struct hcl *object,
				struct str name);

#endif
