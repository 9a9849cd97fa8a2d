#ifndef TF_REFACTOR_DRAFT_H
#define TF_REFACTOR_DRAFT_H

#include "base/side.h"
#include "config/config.h"
#include "edit/edit.h"

/*
 * Changes to the code, said in terms of its tree. A draft keeps each file's line ends,
 * lines up the blocks that it changes, and counts references, so that it can take out
 * the locals and variables that the changes leave unused. Texts end their lines with LF.
 */

/* A span of a file gives way to `text`, which is absent for a removal. */
struct revision {
	const struct hcl *
		unit; /* the top-level block that holds the span, or else the file */
	struct str span, text;
	const struct hcl *tree; /* of a new expression */
	size_t position;
};

/* Start with draft_new(). */
struct draft {
	struct arena *arena;
	const struct config *config;
	VEC(struct revision *) revisions;
	struct map replaced;   /* by node */
	struct map gains;      /* in references, by declaration */
	struct map items_left; /* in each block that has lost one */
	const struct hcl *
		spoilt; /* a block beside which one was added that does not parse */
	struct declarations weakened; /* those that have lost one */
};

struct draft draft_new(struct arena *arena, const struct config *config);

/* Replace an expression of `folder`. */
void draft_replace(struct draft *d, const struct folder *folder,
		   const struct hcl *node, const char *text);

void draft_rename(struct draft *d, const struct hcl *attribute,
		  const char *name);

/* Take out a block, an attribute or a member of a JSON file, with its comments. */
void draft_remove(struct draft *d, const struct folder *folder,
		  const struct hcl *item);

/* Add `name = value` after `sibling`, which is an attribute or a member of a JSON file. */
void draft_add_attribute(struct draft *d, const struct hcl *sibling,
			 const char *name, const char *value);

/* Add a top-level block beside the one that holds a declaration, and beside its twin. */
void draft_add_block(struct draft *d, const struct declaration *beside,
		     enum side side, const char *text);

/* In unused.c. Take out what has lost its last reference, from calls, tests and .tfvars files too. */
void draft_drop_unused(struct draft *d);

int draft_finish(struct draft *d, struct edits *edits, struct error *err);

#endif
