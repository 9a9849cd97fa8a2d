#ifndef TF_REFACTOR_DRAFT_H
#define TF_REFACTOR_DRAFT_H

#include "base/side.h"
#include "config/config.h"
#include "edit/edit.h"

/*
 * A draft collects changes to the code in terms of its tree: replace this
 * expression, remove that block. draft_finish() turns them into edits.
 *
 * A draft keeps each file's line endings, and aligns the blocks that it changes
 * as `terraform fmt` would. It also counts references, so that it can remove
 * the locals and variables that the changes leave unused. Texts that are passed
 * in end their lines with LF.
 */

/* One change: `text` replaces `span`. For a removal, `text` is NO_STR. */
struct revision {
	/* The top-level block that contains the span, or else the file. */
	const struct hcl *unit;
	struct str span, text;
	const struct hcl *tree; /* of a new expression */
	/*
	 * For a removal: the end of comments at its start, which stay if they
	 * also head the lines that follow. Otherwise NULL.
	 */
	const char *heading_end;
	/* The order in which the revisions were made. */
	size_t position;
};

VEC_TYPE(revisions, struct revision *);

/* Start with draft_new(). */
struct draft {
	struct arena *arena;
	const struct config *config;
	struct revisions revisions;
	/*
	 * The revision of each node that is replaced or removed. additions.c
	 * also notes here the closing braces that it has put on a new line.
	 */
	struct map replaced;
	/* By declaration: the references added, less those removed. */
	struct map gains;
	/* By block: how many items remain after draft_remove_item(). */
	struct map items_left;
	/* A block at which the new code does not parse; or NULL. */
	const struct hcl *unparsable;
	/*
	 * What draft_drop_unused() is to check, such as the declarations that
	 * have lost a reference.
	 */
	struct declarations maybe_unused;
	/* If set, a block is aligned only if it was aligned before. */
	bool keeps_layout;
};

struct draft draft_new(struct arena *arena, const struct config *config);

/* Replace an expression of `folder`. */
void draft_replace(struct draft *d, const struct folder *folder,
		   const struct hcl *node, const char *text);

/*
 * Rename a block (in its last label), an attribute, a member or a literal key.
 */
void draft_rename(struct draft *d, const struct hcl *node, const char *name);

/*
 * Put `text` before or after an expression. The references in `text` are not
 * counted.
 */
void draft_insert(struct draft *d, const struct hcl *node, enum side side,
		  const char *text);

/*
 * Replace the expression `node` by its part `kept`: one(x) becomes x. The
 * references that this removes are not counted.
 */
void draft_keep_only(struct draft *d, const struct hcl *node,
		     const struct hcl *kept);

/* Whether the node, or anything around it, is replaced or removed. */
bool draft_covers(const struct draft *d, const struct hcl *node);

/*
 * Take out a block, an attribute or a member of a JSON file, with its comments.
 */
void draft_remove(struct draft *d, const struct folder *folder,
		  const struct hcl *item);

/*
 * The same, but removing a block's last item removes the block too, so that no
 * empty `locals` or `variables` remains. `item` may be NULL.
 */
void draft_remove_item(struct draft *d, const struct folder *folder,
		       const struct hcl *item);

/*
 * Make the depends_on of `block` a list of `texts`, without duplicates. It is
 * added if the block has none, and removed if there are no texts.
 */
void draft_set_depends_on(struct draft *d, const struct folder *folder,
			  const struct hcl *block, const struct strings *texts);

/*
 * The basic change, on which the others are built: replace `span` by `text`,
 * and count no references. The span lies in the top-level block, or the file,
 * that contains `node`.
 */
struct revision *draft_revise(struct draft *d, const struct hcl *node,
			      struct str span, struct str text);
/*
 * Add `gain` to the count of each declaration that is referred to under `root`,
 * as the draft has changed it so far.
 */
void draft_count_references(struct draft *d, const struct folder *folder,
			    const struct hcl *root, int gain);

/*
 * In additions.c. Pass each text without indentation. A text that starts with a
 * line break gets a blank line before it.
 */

/* Add lines after an attribute or a nested block. */
void draft_add_lines(struct draft *d, const struct hcl *sibling,
		     const char *text);

/*
 * Add lines at the start of a block, with a blank line after them; or at its
 * end.
 */
void draft_add_first(struct draft *d, const struct hcl *block,
		     const char *text);
void draft_add_last(struct draft *d, const struct hcl *block, const char *text);

/*
 * Add a count or a for_each where people put it: first, or after the source of
 * a call.
 */
void draft_add_repetition(struct draft *d, const struct declaration *block,
			  const char *text);

/* Add lines at the end of an object. */
void draft_add_items(struct draft *d, const struct hcl *object,
		     const char *text);

/*
 * Add `name = value` after `sibling`, which is an attribute or a member of a
 * JSON file.
 */
void draft_add_attribute(struct draft *d, const struct hcl *sibling,
			 const char *name, const char *value);

/*
 * Add top-level blocks before or after the block of a declaration. If a .tofu
 * file declares it again, add them there too.
 */
void draft_add_block(struct draft *d, const struct declaration *beside,
		     enum side side, const char *text);

/*
 * `text` with `margin` before each line but the first. Blank lines and the
 * lines of a heredoc are not indented.
 */
const char *indented(struct arena *arena, struct str margin, const char *text);

/* The same, but first take the indentation `old` off those lines. */
const char *with_margin(struct arena *arena, struct str text, struct str old,
			struct str margin);

/* The text of an expression, less the indentation of its first line. */
const char *outdented(struct arena *arena, const struct hcl *node);

/* In unused.c. */

/* Remove each declaration that has lost its last reference. */
void draft_drop_unused(struct draft *d);

/*
 * Whether it is a local, a variable or a called module's output that nothing
 * uses.
 */
bool draft_is_unused(struct draft *d, const struct declaration *declaration);

/*
 * Remove such a declaration, used or not. A variable's values are also removed
 * from calls, tests and .tfvars files.
 */
void draft_drop(struct draft *d, const struct declaration *declaration);

/* In layout.c. */

/*
 * The revised text of one block or local, with its comments. The draft must
 * change nothing outside `item`.
 */
struct str draft_text(struct draft *d, const struct hcl *item);

/* Add the draft's changes to `edits`. Refuse if new code does not parse. */
int draft_finish(struct draft *d, struct edits *edits, struct error *err);

#endif
