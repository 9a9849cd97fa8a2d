/* Finds the list behind an expression, and the places that index a list. */
#ifndef TF_REFACTOR_CONVERT_VIEW_H
#define TF_REFACTOR_CONVERT_VIEW_H

#include "config/follow.h"

enum order {
	ORDER_OWN,
	ORDER_KEYS,   /* keys(var.m) */
	ORDER_VALUES, /* values(var.m) */
	ORDER_SORTED,
	ORDER_REVERSED,
};

/*
 * An expression with one element for each item of `list`. var.users[*].name is
 * a view of var.users with the steps ".name", and so is a local that holds it.
 */
struct view {
	const struct hcl *list; /* as the code spells it */
	/* The same for all spellings of the list; see identity_of(). */
	struct str identity;
	const struct declaration *block; /* if `list` is a block with a count */
	enum order order;
	/* It was put through tolist(), so it is probably a set. */
	bool is_set;
	const char *steps;
	const struct hcl *padding; /* the [""] of concat(x[*].id, [""]) */
};

/* The function that gives each order: "sort"; empty for ORDER_OWN. */
extern const char *const order_functions[];

/* ORDER_SORTED or ORDER_REVERSED if the view is so; else ORDER_OWN. */
static inline enum order rearrangement(const struct view *view)
{
	return view->order >= ORDER_SORTED ? view->order : ORDER_OWN;
}

/* A text that only equal expressions of one module share. */
struct str identity_of(struct arena *arena, const struct folder *folder,
		       const struct hcl *node);

struct view view_read(struct arena *arena, const struct folder *folder,
		      const struct hcl *node);

/* collection[index], or element(collection, index). */
struct access {
	const struct hcl *node; /* NULL if there is no access */
	const struct hcl *collection, *index;
	struct view view; /* of the collection, which may be padded */
	bool wraps;	  /* an index past the end starts again */
	/* The code wraps by % length(collection), which `index` leaves out. */
	bool has_modulo;
};

/* The access whose index `node` is. */
struct access access_by_index(struct arena *arena, const struct folder *folder,
			      const struct hcl *node);

/* The access whose collection `node` is. */
struct access access_of_collection(struct arena *arena,
				   const struct folder *folder,
				   const struct hcl *node);

/*
 * A text that identifies the list whose order `node` has, followed across calls
 * and outputs and through splats and loops. Sets `*is_of_blocks` if the way
 * leads through a block with a count.
 */
struct str order_origin(struct arena *arena, struct scope scope,
			const struct hcl *node, bool *is_of_blocks);

/* Each count.index within `root`, which may be NULL. */
struct nodes indexes_in(struct arena *arena, const struct hcl *root);

/* Whether `node` is the `binder` of a loop, or a use of that variable. */
bool is_loop_variable(const struct hcl *node, const struct hcl *binder);

bool is_empty_list(const struct hcl *node);

#endif
