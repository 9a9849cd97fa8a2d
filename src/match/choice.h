#ifndef TF_MATCH_CHOICE_H
#define TF_MATCH_CHOICE_H

#include "match/peers.h"
#include "plan/config_references.h"
#include "value/words.h"

/* Which new object another will refer to, as far as a plan shows that. */

/* What the new side says of a link that the old side has; the worst first. */
enum echo {
	ECHO_CROSSED, /* it leads to another object */
	ECHO_DOUBTED, /* a hint leads to another */
	ECHO_SILENT,
	ECHO_HINTED, /* the keys fit, but a local or each.value does the choosing */
	ECHO_SOLE,  /* it is the only one that the reference can mean */
	ECHO_KEYED, /* a key chooses it */
};

/*
 * Whether `holder` refers to `target` at `place`; both are new. If the old
 * indexes of the two were not in step, only a key can choose.
 */
enum echo echo_of(struct matcher *m, const struct node *holder,
		  const struct place *place, const struct node *target,
		  bool were_in_step);

/* Whether it picks `target` by an index into an output, which may have another order. */
bool indexes_an_output(const struct node *holder, const struct place *place,
		       const struct node *target);

/* Fill in the `targets`, `referrers` and `hides_references` of all new objects. */
void find_targets(struct matcher *m);

/* The map keys that lead from the attribute down to `place`, which may be NULL. */
struct keys map_keys_above(struct arena *scratch, const struct place *place);

/* Add the pieces of the keys by which `holder` may choose at `place`, or NULL. */
void add_choosing_pieces(struct arena *arena, struct hashes *pieces,
			 const struct node *holder, const struct place *place);

#endif
