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
	bool keeps_layout; /* a block that was not lined up stays so */
};

struct draft draft_new(struct arena *arena, const struct config *config);

/* Replace an expression of `folder`. */
void draft_replace(struct draft *d, const struct folder *folder,
		   const struct hcl *node, const char *text);

/* Give another name to a block, in its last label; or to an attribute, a member or a literal key. */
void draft_rename(struct draft *d, const struct hcl *node, const char *name);

/* Put `text` before or after an expression. References in it are not counted. */
void draft_insert(struct draft *d, const struct hcl *node, enum side side,
		  const char *text);

/* Of the expression `node`, leave only a part. References in the rest are not counted. */
void draft_keep_only(struct draft *d, const struct hcl *node,
		     const struct hcl *kept);

/* Whether the node is replaced or taken out, by itself or with something around it. */
bool draft_covers(const struct draft *d, const struct hcl *node);

/* Take out a block, an attribute or a member of a JSON file, with its comments. */
void draft_remove(struct draft *d, const struct folder *folder,
		  const struct hcl *item);

/* The same, and the last one takes its `locals` or `variables` block along. */
void draft_remove_item(struct draft *d, const struct folder *folder,
		       const struct hcl *item);

/* Make the value of `attribute` a list of these, each once. With none, take the attribute out. */
void draft_set_list(struct draft *d, const struct folder *folder,
		    const struct hcl *attribute, const struct strings *texts);

/* For the files of the draft. The span lies in the block or the file that holds `node`. */
struct revision *draft_revise(struct draft *d, const struct hcl *node,
			      struct str span, struct str text);
void draft_count_references(struct draft *d, const struct folder *folder,
			    const struct hcl *root, int gain);

/* In additions.c. Each text has no margin, and one that starts with a line break gets a blank line before it. */

/* Add lines after an attribute or a nested block. */
void draft_add_lines(struct draft *d, const struct hcl *sibling,
		     const char *text);

/* Add lines at the start of a block, with a blank line after them; or at its end. */
void draft_add_first(struct draft *d, const struct hcl *block,
		     const char *text);
void draft_add_last(struct draft *d, const struct hcl *block, const char *text);

/* Add a count or a for_each where people put it: first, or after the source of a call. */
void draft_add_repetition(struct draft *d, const struct declaration *block,
			  const char *text);

/* Add lines at the end of an object. */
void draft_add_items(struct draft *d, const struct hcl *object,
		     const char *text);

/* Add `name = value` after `sibling`, which is an attribute or a member of a JSON file. */
void draft_add_attribute(struct draft *d, const struct hcl *sibling,
			 const char *name, const char *value);

/* Add top-level blocks beside the one that holds a declaration, and beside its twin. */
void draft_add_block(struct draft *d, const struct declaration *beside,
		     enum side side, const char *text);

/* `text` with `margin` before each line but the first. Blank lines, and those of a heredoc, stay. */
const char *indented(struct arena *arena, struct str margin, const char *text);

/* The text of an expression, as it would stand on a line with no margin. */
const char *outdented(struct arena *arena, const struct hcl *node);

/* In unused.c. Take out what has lost its last reference, from calls, tests and .tfvars files too. */
void draft_drop_unused(struct draft *d);

/* Whether it is a local, a variable or a called module's output that nothing uses. */
bool draft_is_unused(struct draft *d, const struct declaration *declaration);

/* Take out one of those, used or not. */
void draft_drop(struct draft *d, const struct declaration *declaration);

/* In layout.c. The lines of a block or a local, from a draft that changes nothing else. */
struct str draft_text(struct draft *d, const struct hcl *item);

int draft_finish(struct draft *d, struct edits *edits, struct error *err);

#endif
