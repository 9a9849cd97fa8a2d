#ifndef TF_TERRAFORM_CALL_H
#define TF_TERRAFORM_CALL_H

#include "json/tree.h"
#include "terraform/stage.h"

/* What the files of terraform/ share. */

enum verb {
	VERB_INIT,
	VERB_VALIDATE,
	VERB_LIST,
	VERB_PULL,
	VERB_PUSH,
	VERB_REMOVE,
	VERB_PLAN,
	VERB_SHOW,
};

/* One command of Terraform, which gets the variables that it needs. */
struct call {
	struct workspace *workspace;
	enum verb verb;
	struct strings arguments; /* after the variables */
	/* Where it runs; NULL for the directory or, if staged, its mirror. */
	const char *place;
	void (*then)(struct call *call); /* called if it has run; may be NULL */
	void *context;
	/* If it fails, this is the error, and `then` is not called; or NULL. */
	const char *failure;
	bool is_refusal; /* `failure` is a refusal */
	/* It has the stage's data directory, and so the stage's backend. */
	bool is_staged;
	bool must_finish; /* see process.h */
	bool is_quiet;	  /* its errors are not passed on */

	/* Set when it runs. */
	struct command command;
	struct str errors;
	bool has_variables;
	/*
	 * It exited 0 and printed no error. A wrapper may hide the status, and
	 * so may Terraform.
	 */
	bool has_succeeded;
};

/* Queue a copy of `call`, with `words` added to its arguments. */
struct call *call_queue(struct call call, const char *words);

/* For runner_wait(). The first says whether it runs. */
bool call_start(struct call *call);
void call_end(struct call *call, int status);

/*
 * Read the one document of that kind among the lines that a call printed, to
 * which a wrapper may have added. 1 if it is there, and 0 if there is no JSON.
 */
int call_document(const struct call *call, struct arena *arena,
		  enum document_kind kind, const struct watchlist *watchlist,
		  struct document *document);

/*
 * Those of the plan's -var and -var-file that another verb is given. A file
 * that is missing is left out: an unused workspace often has no
 * {workspace}.tfvars, and only its plan would need that.
 */
struct strings verb_variables(const struct workspace *workspace,
			      enum verb verb);

/* In arguments.c. The file that a -var-file=... names; NULL for a -var. */
const char *variable_file_in(const char *word);

/*
 * Add the words to the call's command, but no -var or -var-file that is meant
 * for another root.
 */
void call_add_words(struct call *call, const struct strings *words);

/* Whether TF_CLI_ARGS, or its form for `state push`, has this flag. */
bool push_has_flag(const struct directory *directory, const char *name);

/* In directory.c. The path of a file, named from where Terraform runs. */
const char *directory_file(const struct directory *directory, const char *name);

/* The JSON of a file in its .terraform; NULL if there is none. */
struct json *directory_json(const struct directory *directory,
			    const char *name);

/*
 * The path of a new private file with that text. After a failure, nothing runs
 * that could miss it.
 */
const char *private_file(const struct directory *directory, const char *name,
			 struct str text);

/* In stage.c. The path of a file on the stage. */
const char *on_stage(const struct directory *directory, const char *name);

/* Give one of the directory's files other text in the mirror. */
int stage_put(const struct directory *directory, const char *name,
	      struct str text);

/* Give the stage a unit's null inputs, as they are now. */
int stage_put_inputs(const struct directory *directory);

/* Link the stage to `name` in the owner's .terraform, if that is there. */
void stage_borrow(const struct directory *directory,
		  const struct directory *owner, const char *name);

/*
 * The file in which the stage keeps that workspace's state, for which it makes
 * room.
 */
const char *stage_state_path(const struct workspace *workspace);

/*
 * In terragrunt.c. Ask Terragrunt, the directory's program, how it would run a
 * plan of this unit, and have the directory do that itself. Through Terragrunt,
 * the rehearsal's environment would reach the unit's dependencies and its hooks
 * too.
 */
int terragrunt_enter(struct directory *unit);

/* Do that again, with the stand-ins' outputs for those of its dependencies. */
int terragrunt_enter_with(struct directory *unit,
			  const struct stand_ins *stand_ins);

/* The program that Terragrunt runs, unless a unit names another. */
const char *terragrunt_binary(struct arena *arena,
			      const struct strings *environment);

#endif
