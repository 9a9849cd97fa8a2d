#ifndef TF_REFACTOR_BORDER_ROOTS_H
#define TF_REFACTOR_BORDER_ROOTS_H

#include "refactor/border/crossing.h"

/*
 * A crossing from one root to another. Only resources and calls have objects, so only
 * their values cross: as an output on one side, which the other reads through
 * terraform_remote_state. Variables, locals, data sources and provider blocks are copied.
 *
 *   roots.c         who goes, and the checks
 *   copies.c        what is copied, with the values in .tfvars files
 *   remote_reads.c  what is read through terraform_remote_state, and what is no more
 */

/* How one root reads the other. */
struct reader {
	const char *
		spelling; /* of the block that new references use; NULL if it needs none */
	bool is_new;
	const char *
		need; /* a block of the other root that it has come to need; or NULL */
};

struct roots {
	const struct transfer *transfer;
	struct reader readers[2]; /* BEFORE is the root that the blocks leave */
	struct map
		reads; /* the folder whose state each terraform_remote_state block reads, of these two */
	struct map compared; /* for is_in_destination() */
	bool takes_all;	     /* no resource and no call stays */
};

static inline enum side side_of(const struct crossing *x,
				const struct folder *folder)
{
	return folder == x->to ? AFTER : BEFORE;
}

/* Whether it does not stand among the resources. */
static inline bool goes_apart(const struct traveller *traveller)
{
	return hcl_is(traveller->item, HCL_BLOCK, "variable") ||
	       hcl_is(traveller->item, HCL_BLOCK, "output") ||
	       hcl_is(traveller->item, HCL_BLOCK, "provider");
}

/* Whether it is a terraform_remote_state of that root. */
static inline bool reads_root(const struct crossing *x,
			      const struct declaration *declaration,
			      const struct folder *root)
{
	return x->roots &&
	       map_get(&x->roots->reads, BYTES_OF(declaration)) == root;
}

/* In roots.c. What code in `other` would call that root: "network" for ../network, and for ../../network/prod from app/prod. */
const char *root_word(struct arena *arena, const struct folder *root,
		      const struct folder *other);

/* Add blocks of one kind to a root, after the last of that kind in the file for it. */
void root_add(struct crossing *x, const struct folder *root, enum declared kind,
	      const char *text);

/* As messages call it. */
const char *root_label(const struct folder *root);

/* In copies.c. Whether the second root has a declaration of that name and that meaning. */
bool is_in_destination(struct crossing *x,
		       const struct declaration *declaration);

void copy_add(struct crossing *x, const struct declaration *declaration);

/* Add a copy of all that the travellers need, and require their providers. */
int copies_add(struct crossing *x);

/* Give the second root the values of the variables that were copied. */
int copies_write_values(struct crossing *x);

/* In remote_reads.c. Ask the plans which blocks read the other root. */
void remote_states_find(struct crossing *x);

/* For the reference in data.terraform_remote_state.net.outputs.id: that whole reading, and "id". NULL if it names no output. */
const struct hcl *output_read_at(struct arena *arena,
				 const struct hcl *reference, struct str *name);

/* The spelling of the block through which `reader` reads the other root, for the sake of `needed`. */
const char *remote_state_in(struct crossing *x, const struct folder *reader,
			    const struct declaration *needed);

/* What takes the place of a reference to a block that ends in the other root. */
const char *through_remote_state(struct crossing *x, struct site site,
				 const struct declaration *declaration,
				 const struct carried *carried);

/* What takes the place of `node` if it reads an output whose value is now in the same root; or NULL. */
const char *remote_read_inlined(struct crossing *x, struct site site,
				const struct hcl *node);

/* Declare the new outputs and terraform_remote_state blocks. */
void remote_states_write(struct crossing *x);

#endif
