#ifndef TF_TERRAFORM_CALL_H
#define TF_TERRAFORM_CALL_H

#include "document/document.h"
#include "terraform/workspace.h"

/*
 * One command of Terraform, with the variables that it needs. For the files of
 * terraform/.
 */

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

struct call {
	struct workspace *workspace;
	enum verb verb;
	struct strings arguments; /* after the variables */
	/* Where it runs; NULL for the directory's own path. */
	const char *place;
	const struct strings *environment; /* NULL for the directory's */
	bool must_finish;		   /* see process.h */
	bool is_quiet;			   /* its errors are not passed on */
	void (*then)(struct call *call); /* called if it has run; may be NULL */
	void *context;
	/* Set when it runs. */
	pid_t process;
	bool has_variables;
	int status;
	const char *output_path, *errors_path; /* private files */
	struct str errors;
};

/*
 * Queue a copy of `call`, with `words` added to its arguments. Until it has
 * run, its status is -1.
 */
struct call *call_queue(struct call call, const char *words);

/* For runner_wait(). The first says whether it runs. */
bool call_start(struct call *call);
void call_end(struct call *call, int status);

/*
 * Whether it exited 0 and printed no error. A wrapper may hide the status, and
 * so may Terraform.
 */
bool call_succeeded(const struct call *call);

/*
 * Read the one document of that kind among the lines that a call printed, to
 * which a wrapper may have added. 1 if it is there, and 0 if there is no JSON.
 */
int call_document(const struct call *call, struct arena *arena,
		  enum document_kind kind, const struct watchlist *watchlist,
		  struct document *document);

/* Whether that verb is given the -var and -var-file of the plan. */
bool verb_takes_variables(const struct workspace *workspace, enum verb verb);

#endif
