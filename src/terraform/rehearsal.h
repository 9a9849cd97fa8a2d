#ifndef TF_TERRAFORM_REHEARSAL_H
#define TF_TERRAFORM_REHEARSAL_H

#include "plan/plan.h"
#include "terraform/workspace.h"

/*
 * Plans, as JSON that has been read. A plan that printed an error has failed,
 * whatever its status.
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
 * Queue a plan against `state`, on the stage of stage.h, which must be prepared
 * and waited for.
 */
void rehearse(struct workspace *workspace, const struct state *state,
	      bool refresh, struct rehearsal *rehearsal);

/* Queue a plan of the real directory against its real backend. */
void plan_really(struct workspace *workspace, struct rehearsal *rehearsal);

/* Queue the reading of a plan that the user has saved. */
void plan_show(struct workspace *workspace, const char *saved,
	       struct rehearsal *rehearsal);

#endif
