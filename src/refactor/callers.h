#ifndef TF_REFACTOR_CALLERS_H
#define TF_REFACTOR_CALLERS_H

#include "config/follow.h"
#include "refactor/refactoring.h"

/*
 * Finds the value that an expression has in each use of a module.
 *
 * A caller is one way in which a module gets its variables: a call from a root,
 * with one choice of that root's .tfvars files, or a run block of a test. If a
 * caller was planned, its values come from the probe in that plan. Otherwise
 * they come from the literals in the code.
 *
 * An edit is worked out twice. The first time, `is_asking` is set, and ask()
 * collects the expressions for the probes. After the plans, inquiry_learn()
 * takes the results, and ask() answers from them.
 */

struct caller {
	/* NULL for a test, or for the defaults, of a module that is no root. */
	const struct root *root;
	struct scope scope;
	const struct module *module;
	/* NULL if the caller is known only from the code. */
	const struct evidence *evidence;
	/* Indexed as the probe's questions are; NULL if no probe ran here. */
	const struct json **answers;
	/*
	 * What sets this caller apart from a plain run of the root: a .tfvars
	 * file that no plan used, or a run block. Otherwise NULL.
	 */
	const struct hcl *variant;
};

/*
 * Whether the caller sets no variable. Each module that is no root has one such
 * caller, which stands for calls that may be written later.
 */
static inline bool is_only_defaults(const struct caller *caller)
{
	return !caller->root && !caller->variant;
}

VEC_TYPE(callers, struct caller);

/* The questions about values, and their answers. Start with inquiry_new(). */
struct inquiry {
	struct arena *arena;
	const struct config *config;
	/* If set, ask() adds to `probes` what the code does not answer. */
	bool is_asking;
	struct probes probes;
	struct map numbers; /* of the questions, by folder and text */
	/* The callers that inquiry_learn() has added, by folder. */
	struct map planned;
	/* The cache of callers_of(), by folder. */
	struct map callers;
};

struct inquiry inquiry_new(struct arena *arena, const struct config *config);

/* Add a caller for each module instance that the state or the probes show. */
void inquiry_learn(struct inquiry *inquiry, const struct evidence *evidence);

/* All the callers of a folder, with the planned ones first. */
const struct callers *callers_of(struct inquiry *inquiry,
				 const struct folder *folder);

struct answer {
	const struct json *value; /* NULL if it is not known */
	/* Set if -var or the environment may give another value. */
	bool is_guess;
	/* If the value is withheld as sensitive, its kind. */
	enum json_kind secret;
};

/*
 * The value of the expression `question` in one caller. `node` is the same
 * expression in the code, through which literals can be found; or NULL.
 */
struct answer ask(struct arena *scratch, struct inquiry *inquiry,
		  const struct caller *caller, const char *question,
		  const struct hcl *node);

/* As in "module.app in envs/prod", for a message. */
const char *caller_name(struct arena *arena, const struct caller *caller);

/* The first root with that code, or NULL. */
const struct root *root_of(const struct config *config,
			   const struct folder *folder);

/*
 * The `settings` of a scope: the .tfvars files that Terraform loads
 * automatically in `root`, and then `variant`. Either may be NULL.
 */
const struct nodes *settings_of(struct arena *arena,
				const struct config *config,
				const struct root *root,
				const struct hcl *variant);

#endif
