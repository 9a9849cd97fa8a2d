#ifndef TF_EMIT_JOBS_H
#define TF_EMIT_JOBS_H

#include "base/map.h"
#include "move/compose.h"
#include "record/read.h"

/*
 * The moves and forgets of a set of records, checked and related to each other
 * without a state at hand. The records all take effect at once, but Terraform
 * takes commands and moved blocks one at a time; order.h makes such steps.
 */

/*
 * A job is one move or forget that is to be written. With no key at either end,
 * as in t.a -> t.b, a record may mean all the instances, so it is taken to.
 *
 * For module.a -> module.b and module.a.t.x -> module.b.t.y, the second has
 * `final` module.b.t.y and `to` module.a.t.y. Its `within` and `outer` are both
 * the first.
 */
struct job {
	struct addr from;
	/* Where it is when all the moves are done. */
	struct addr final;
	/* Where its own step takes it, before `within` moves. */
	struct addr to;
	/* The innermost moving module that it stays inside, or NULL. */
	const struct job *within;
	/* The move of the nearest module around `from`, or NULL. */
	struct job *outer;
	/* If this moves a module: the same move, as compose() takes it. */
	struct module_move as_module;
	const struct change *record;
	/* Its index in `struct jobs`. */
	size_t position;
};

struct jobs {
	struct arena *arena;
	VEC(struct job); /* in the order of `state list` */
	/* For job_leaving() and job_entering(). */
	struct map sources, targets;
	struct buf key;
};

/* The hint for a refusal that only moved blocks suffer from. */
#define BLOCKS_CANNOT                                                     \
	"moved blocks cannot say this; use -f sh, or tfstate-migrate or " \
	"tfstate-rekey --moves, which makes all moves at once"

struct job_options {
	bool reverse;
	/*
	 * Start from a record's "planned_from", which is its address after the
	 * existing moved blocks, and leave out data sources.
	 */
	bool for_blocks;
};

/* Gather the moves, and refuse those that no format could make. */
int jobs_make(struct arena *arena, const struct changes *changes,
	      struct job_options options, struct jobs *jobs, struct error *err);

/* `a -> b` for a message or, with no `to`, `forgetting a`. */
const char *change_text(struct arena *arena, const struct addr *from,
			const struct addr *to);

/* The move whose `from` is exactly `scope`, or NULL. */
struct job *job_leaving(struct jobs *jobs, const struct addr *scope);
/*
 * The move whose `to` is exactly `scope` and that has this `within`, or NULL.
 */
struct job *job_entering(struct jobs *jobs, const struct addr *scope,
			 const struct job *within);

/*
 * In removal.c. A removed block takes no key. So one instance is forgotten by
 * two blocks, which move it to a name that is not declared and then remove that
 * name:
 *
 *   moved   { from = t.web[1], to = t.web_forgotten_5e0c9a41b7[1] }
 *   removed { from = t.web_forgotten_5e0c9a41b7 ... }
 */

/* A hash of all the forgets, so that other sets of records get other names. */
uint64_t removals_salt(struct arena *arena, const struct changes *changes);

/*
 * Where `from` goes to be forgotten: a temporary name in the root module, with
 * the same key. All instances of one resource or call get the same name.
 */
struct addr removal_address(struct arena *arena, const struct addr *from,
			    uint64_t salt);

/* A name that no configuration declares, such as web_forgotten_5e0c9a41b7. */
struct str spare_name(struct arena *arena, struct str name, const char *purpose,
		      uint64_t hash);

/* Whether no step of the address has a key, so a removed block can name it. */
bool has_no_keys(const struct addr *addr);

#endif
