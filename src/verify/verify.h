#ifndef TF_VERIFY_VERIFY_H
#define TF_VERIFY_VERIFY_H

#include "check/allow.h"
#include "refactor/refactoring.h"
#include "terraform/runner.h"

/*
 * The steps that every editing command of tfrekey takes after it has worked out
 * its edits: find the roots that they reach, plan each workspace of those
 * before and after in the mirror, compare the plans, and only then write the
 * user's files.
 */
struct verify_options {
	struct strings plan_arguments;
	/*
	 * The real paths of roots, directories of roots and .tfvars files; or
	 * ROOT@WORKSPACE.
	 */
	struct strings skipped;
	struct allowances allowances;
	/* The patch, with what blocks can be had without both plans. */
	bool only_shows;
	bool pushes; /* move the states, and write no blocks */
	bool only_validates;
	bool has_one_backend; /* --this-backend */
};

/*
 * The runner must be started. On failure, `*standing` is a line for the user
 * that says what was changed despite the failure. A signal is a failure too,
 * and its errors should not be shown: ask signal_caught() first.
 */
int verify(struct runner *runner, const struct config *config,
	   const struct refactoring *refactoring,
	   const struct verify_options *options, const char **standing,
	   struct error *err);

#endif
