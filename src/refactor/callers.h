#ifndef TF_REFACTOR_CALLERS_H
#define TF_REFACTOR_CALLERS_H

#include "config/follow.h"
#include "refactor/refactoring.h"

/*
 * Everything that gives a module its values: each call of it from each root, with that
 * root's .tfvars files, and each run of its tests. A caller's values come from the probe
 * if it was planned, and otherwise from what the code spells.
 */

struct caller {
	const struct root *
		root; /* NULL for a test, or the defaults, of a module that is no root */
	struct scope scope;
	const struct module *module;
	const struct evidence
		*evidence; /* NULL if it is known only from the code */
	const struct json **
		answers; /* by the number of the question; NULL if no probe ran there */
	/* What makes it differ from the root's plain run: a .tfvars file that no plan used, or a run block. */
	const struct hcl *variant;
};

/* Each module that is no root has one such caller, which stands for one that is yet to come. */
static inline bool is_only_defaults(const struct caller *caller)
{
	return !caller->root && !caller->variant;
}

VEC_TYPE(callers, struct caller);

/* Start with inquiry_new(). */
struct inquiry {
	struct arena *arena;
	const struct config *config;
	bool is_asking; /* each question that the code does not answer goes into `probes` */
	struct probes probes;
	struct map numbers; /* of the questions, by folder and text */
	struct map planned; /* callers, by folder */
	struct map callers; /* all of them, by folder; made when first needed */
};

struct inquiry inquiry_new(struct arena *arena, const struct config *config);

/* Add a caller for each module instance that the state or the probes show. */
void inquiry_learn(struct inquiry *inquiry, const struct evidence *evidence);

const struct callers *callers_of(struct inquiry *inquiry,
				 const struct folder *folder);

struct answer {
	const struct json *value; /* NULL if it is not known */
	bool is_guess;
	enum json_kind
		secret; /* the kind of a value that is withheld as sensitive */
};

/* The value of `question` in that caller. `node`, which may be NULL, is the same as part of the code. */
struct answer ask(struct arena *scratch, struct inquiry *inquiry,
		  const struct caller *caller, const char *question,
		  const struct hcl *node);

/* As in "module.app in envs/prod", for a message. */
const char *caller_name(struct arena *arena, const struct caller *caller);

/* The first root with that code, or NULL. */
const struct root *root_of(const struct config *config,
			   const struct folder *folder);

/* The files that Terraform reads there unasked, and then `variant`, which may be NULL. */
const struct nodes *settings_of(struct arena *arena,
				const struct config *config,
				const struct root *root,
				const struct hcl *variant);

#endif
