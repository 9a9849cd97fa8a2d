#ifndef TF_TERRAFORM_REMOTE_STATE_H
#define TF_TERRAFORM_REMOTE_STATE_H

#include "terraform/workspace.h"

/*
 * Lets a rehearsal read outputs that are not pushed yet. Each
 * terraform_remote_state block in the mirror is overridden to read a private
 * state in place of the real one.
 */

/* What is read in place of one workspace's outputs. */
struct stand_in {
	struct workspace *workspace;
	struct str outputs; /* as in a state */
	bool has_unknown;   /* one that it lacks is known only after an apply */
	const char *path; /* of a state with those; NULL until that is needed */
};

VEC_TYPE(stand_ins, struct stand_in *);

/*
 * Take all overrides away, and say whether the directory's code may read
 * another state.
 */
bool remote_states_reset(const struct directory *directory);

/*
 * Have the directory's next plans read the stand-ins. This waits for what it
 * runs.
 */
int remote_states_redirect(struct directory *directory,
			   const struct stand_ins *stand_ins);

#endif
