#ifndef TF_REFACTOR_BORDER_ROOTS_H
#define TF_REFACTOR_BORDER_ROOTS_H

#include "refactor/border/crossing.h"

/*
 * A crossing from one root, the source, to another, the destination. Only
 * resources and calls have objects, so only their values are passed between the
 * roots: as an output of one, which the other reads through
 * terraform_remote_state. Variables, locals, data sources and provider blocks
 * are copied.
 *
 *   roots.c         which items move, and the checks
 *   copies.c        what is copied, with the values in .tfvars files
 *   remote_reads.c  adding and inlining reads of terraform_remote_state
 */

/* How one root reads the other. */
struct reader {
	/* The terraform_remote_state block for new references; or NULL. */
	const char *spelling;
	/* Set if that block has to be written. */
	bool is_new;
	/*
	 * For messages: a block of the other root that this one now needs; or
	 * NULL.
	 */
	const char *need;
};

struct roots {
	const struct transfer *transfer;
	/* BEFORE is the source, and AFTER the destination. */
	struct reader readers[2];
	/*
	 * For each terraform_remote_state block with which one of the two roots
	 * reads the other: the folder that it reads.
	 */
	struct map reads;
	struct map repeated; /* for remote_each(), by block */
	struct map compared; /* for is_in_destination() */
	bool takes_all;	     /* no resource and no call stays */
};

/*
 * Whether the item goes with others of its kind, as in variables.tf, and not
 * among the resources.
 */
static inline bool has_own_file(const struct moving_item *moving)
{
	return hcl_is(moving->item, HCL_BLOCK, "variable") ||
	       hcl_is(moving->item, HCL_BLOCK, "output") ||
	       hcl_is(moving->item, HCL_BLOCK, "provider");
}

/* Whether the declaration is a terraform_remote_state that reads `root`. */
static inline bool reads_root(const struct crossing *x,
			      const struct declaration *declaration,
			      const struct folder *root)
{
	return x->roots &&
	       map_get(&x->roots->reads, BYTES_OF(declaration)) == root;
}

/* In roots.c. */

/*
 * An identifier by which code in `other` can name `root`: "network" for
 * ../network, and also for ../../network/prod as seen from app/prod.
 */
const char *root_word(struct arena *arena, const struct folder *root,
		      const struct folder *other);

/* In copies.c. */

/* Whether the destination has a declaration with the same name and meaning. */
bool is_in_destination(struct crossing *x,
		       const struct declaration *declaration);

/* Copy a declaration to the destination. */
void copy_add(struct crossing *x, const struct declaration *declaration);

/* Copy all that the moving items need, and require their providers. */
int copies_add(struct crossing *x);

/*
 * Write the values of the copied variables to the destination's .tfvars files.
 */
int copies_write_values(struct crossing *x);

/* In remote_reads.c. */

/* Ask the plans which terraform_remote_state blocks read the other root. */
void remote_states_find(struct crossing *x);

/*
 * Given the reference in data.terraform_remote_state.net.outputs.id, return
 * "id". NO_STR if no one output is named.
 */
struct str output_read_at(struct arena *arena, const struct hcl *reference);

/*
 * The same, given that entire expression, which is in `folder`. NO_STR unless
 * it reads the other root.
 */
struct str output_read_by(struct crossing *x, const struct folder *folder,
			  const struct hcl *read);

/*
 * The spelling of the block through which `reader` reads the other root, which
 * is added if there is none. `needed` is the reason, for messages.
 */
const char *remote_state_in(struct crossing *x, const struct folder *reader,
			    const struct declaration *needed);

/* The replacement for a reference to a block that ends up in the other root. */
const char *through_remote_state(struct crossing *x, struct site site,
				 const struct declaration *declaration,
				 const struct carried *carried);

/*
 * If `node` reads an output whose value ends up in the same root, the
 * expression that replaces it. Otherwise NULL.
 */
const char *remote_read_inlined(struct crossing *x, struct site site,
				const struct hcl *node);

/*
 * In a block with for_each over a block of the other root: what replaces `node`
 * if it is that for_each, or an attribute of each.value. Otherwise NULL.
 */
const char *remote_each(struct crossing *x, struct site site,
			const struct hcl *node);

/* Declare the new terraform_remote_state blocks. */
void remote_states_write(struct crossing *x);

#endif
