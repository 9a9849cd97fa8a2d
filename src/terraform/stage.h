#ifndef TF_TERRAFORM_STAGE_H
#define TF_TERRAFORM_STAGE_H

#include "plan/plan.h"
#include "terraform/workspace.h"

/*
 * Where a directory is planned against private copies of its states. That is in
 * the mirror, where an override file points Terraform at a local backend, and
 * with a data directory of our own. So neither the user's files nor the real
 * backend are touched.
 */

/*
 * Set it up for the workspace's directory, if that is not done, and queue its
 * init.
 */
int stage_prepare(struct workspace *workspace);

/*
 * Queue `terraform validate` in the mirror, for a directory with no state. If
 * need be, it is initialised there with no backend, and from the directory
 * `providers` unless that is NULL.
 */
void stage_validate(struct workspace *workspace, const char *providers);

/*
 * In rehearsal.c. Plans, as JSON that has been read. A plan that printed an
 * error has failed, whatever its status.
 */

/* A plan, which lives in its own arena. */
struct rehearsal {
	struct arena arena;
	struct plan plan;
	struct str shown; /* the plan as people read it */
	bool has_refreshed;
	/* While it is made. */
	const struct state *state;
	const char *saved;
};

/*
 * Queue a plan against `state`, on the stage, which must be prepared and waited
 * for.
 */
void rehearse(struct workspace *workspace, const struct state *state,
	      bool refresh, struct rehearsal *rehearsal);

/* Queue a plan of the real directory against its real backend. */
void plan_really(struct workspace *workspace, struct rehearsal *rehearsal);

/* Queue the reading of a plan that the user has saved. */
void plan_show(struct workspace *workspace, const char *saved,
	       struct rehearsal *rehearsal);

/*
 * In remote_state.c. Lets a rehearsal read outputs that are not pushed yet.
 * Each terraform_remote_state block in the mirror is overridden to read a
 * private state in place of the real one.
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
