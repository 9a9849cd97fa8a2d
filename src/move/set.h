#ifndef TF_MOVE_SET_H
#define TF_MOVE_SET_H

#include "move/relocation.h"
#include "state/subject.h"

/*
 * Collects the moves that rules and records ask of one state. Start with
 * moves_new(), add claims, and call moves_settle() to get a relocation.
 */

/* Where one rule or record sends one subject. */
struct claim {
	struct addr to;
	/* The key that the subject's followers take, by --like. */
	struct key key;
	/* The rule or file, for messages. Origins are compared as pointers. */
	const char *origin;
	/* The claim comes from a rule, not from a record. */
	bool is_rule;
	/* --drop moves the subject out of its list, to be destroyed. */
	bool parks;
	/* The subject leaves the state, and `to` is its own address. */
	bool forgets;
};

/* The moves asked of one state. All of them take effect at once. */
struct moves {
	struct arena *arena;
	const struct state *state;
	/*
	 * Indexed like state->instances and state->modules; NULL for no claim.
	 */
	struct claim **instances, **modules;

	/* Set these before the first claim. */
	bool may_retype;
	/* Forget everything that no claim covers. */
	bool is_extract;
	const struct substitutions *substitutions;
	/* Accept a substitution that matches no provider. */
	bool may_lack_providers;

	/*
	 * The first subject whose key was missing or collided, and its rule's
	 * origin. The caller may use them to suggest a better --by.
	 */
	struct subject suspect;
	const char *suspect_origin;
};

struct moves moves_new(struct arena *arena, const struct state *state);

/* The claim on `subject`, or NULL. */
const struct claim *moves_find(const struct moves *moves,
			       struct subject subject);

/*
 * The claim on the instance, or else on the nearest module around it; or NULL.
 */
const struct claim *moves_nearest(const struct moves *moves,
				  const struct instance *instance);

/* Whether a claim parks the instance, or a module around it. */
bool moves_park(const struct moves *moves, const struct instance *instance);

/*
 * Add a claim, which may leave its subject where it is. Refuse it if another
 * origin has claimed the subject, if it contradicts an earlier claim, or if
 * move_check() does.
 */
int moves_claim(struct moves *moves, struct subject subject,
		const struct claim *claim, struct error *err);

/* Add a claim that the subject stays where it is, or else is forgotten. */
int moves_claim_in_place(struct moves *moves, struct subject subject,
			 const char *origin, bool forgets, struct error *err);

/*
 * The last key of `to`. If it has none, the key of the innermost keyed module
 * that the move puts around it: "a" for a move of t.x[0] to module.m["a"].t.x.
 */
struct key key_for_followers(const struct addr *from, const struct addr *to);

/* Set `suspect` and `suspect_origin`, unless they are set already. */
void moves_suspect(struct moves *moves, struct subject subject,
		   const char *origin);

/*
 * Combine the claims on modules with the claims inside them, and fill in
 * `relocation`. Refuse collisions and claims that contradict each other.
 */
int moves_settle(struct moves *moves, struct relocation *relocation,
		 struct error *err);

/*
 * Refuse a target that exceeds a limit or has another mode and, unless
 * `may_retype`, one of another type.
 */
int move_check(const struct addr *from, const struct addr *to, bool may_retype,
	       struct error *err);

/* In substitute.c. */

/*
 * Count the instances that get another provider. Refuse a substitution that
 * matches no instance, and warn of a new type that the instance's provider is
 * unlikely to have.
 */
int substitutions_settle(const struct moves *moves,
			 struct relocation *relocation, struct error *err);

/* Whether an instance that is kept gets another provider. */
bool is_substituted(const struct relocation *relocation, struct arena *scratch,
		    const struct instance *instance);

#endif
