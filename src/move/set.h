#ifndef TF_MOVE_SET_H
#define TF_MOVE_SET_H

#include "move/relocation.h"
#include "state/subject.h"

/* Where one rule or record sends one subject. */
struct claim {
	struct addr to;
	struct key key; /* the key that its followers take */
	/* for messages; one pointer for each rule or file */
	const char *origin;
	bool is_rule;
	bool parks; /* the subject has left its list, and is to be destroyed */
	bool forgets; /* it leaves the state, and `to` is its own address */
};

/* The moves asked of one state. All of them take effect at once. */
struct moves {
	struct arena *arena;
	const struct state *state;
	struct claim **instances, **modules; /* by position */

	/* Set these before the first claim. */
	bool may_retype;
	bool is_extract; /* all is forgotten that no claim covers */
	const struct substitutions *substitutions;
	bool may_lack_providers; /* a substitution need not fit any */

	/*
	 * The first subject whose key was missing or not its own, for a hint.
	 */
	struct subject suspect;
	const char *suspect_origin;
};

struct moves moves_new(struct arena *arena, const struct state *state);

/* The claim on `subject`, or NULL. */
const struct claim *moves_find(const struct moves *moves,
			       struct subject subject);

/* The claim on the instance, or else on the nearest module around it; or NULL. */
const struct claim *moves_nearest(const struct moves *moves,
				  const struct instance *instance);

/* Whether a claim parks the instance, or a module around it. */
bool moves_park(const struct moves *moves, const struct instance *instance);

/* Add a claim, which may leave its subject where it is. */
int moves_claim(struct moves *moves, struct subject subject,
		const struct claim *claim, struct error *err);

/* Add a claim that the subject stays where it is, or else is forgotten. */
int moves_claim_in_place(struct moves *moves, struct subject subject,
			 const char *origin, bool forgets, struct error *err);

/* The last key of `to` or, if it has none, that of a module new around it. */
struct key key_for_followers(const struct addr *from, const struct addr *to);

void moves_suspect(struct moves *moves, struct subject subject,
		   const char *origin);

/* Compose the claims on modules with those inside them, and check the whole. */
int moves_settle(struct moves *moves, struct relocation *relocation,
		 struct error *err);

/* Refuse a move that no state could make, and a change of type unless asked. */
int move_check(const struct addr *from, const struct addr *to, bool may_retype,
	       struct error *err);

#endif
