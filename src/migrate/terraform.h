#ifndef TF_MIGRATE_TERRAFORM_H
#define TF_MIGRATE_TERRAFORM_H

#include "migrate/migration.h"

/* Terraform's commands for one remote state, each with the variables it needs. */

enum verb {
	VERB_LIST,
	VERB_PULL,
	VERB_PUSH,
	VERB_PLAN,
	VERB_SHOW,
};

struct call {
	enum verb verb;
	const struct strings *environment; /* NULL for the directory's */
	struct strings arguments;	   /* after the variables */
	bool must_finish;
	const char
		*output; /* set to the private file that has what it printed */
};

/* Its exit status, or -1 if it did not run. */
int terraform_call(struct migration *m, struct remote *remote,
		   struct call *call);

/*
 * Read the one document of that kind among the lines that a call printed, to
 * which a wrapper may have added. 1 if it is there, and 0 if there is no JSON.
 */
int terraform_document(struct migration *m, struct arena *arena,
		       const struct call *call, enum document_kind kind,
		       struct document *document);

/* Refuse a workspace that its directory lacks, since to pull it might create it. */
int terraform_check_workspaces(struct migration *m, struct remote *first);

/* 1 if there is a state, and 0 if there is none: then `state` is blank. */
int terraform_pull(struct migration *m, struct remote *remote,
		   struct state *state);

/* The user's command to push a file of the directory's home, without any -var. */
const char *terraform_push_line(struct migration *m,
				const struct remote *remote, const char *path);

#endif
