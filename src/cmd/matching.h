#ifndef TF_CMD_MATCHING_H
#define TF_CMD_MATCHING_H

#include "cmd/cli.h"
#include "match/match.h"

/* The options of tfplan-match that say how to match, for each program that takes them. */

enum {
	IGNORE = OPTION_FIRST_OWN,
	EXACT,
	STRICT,
	SURE,
	GUESS,
	CHECK,
	MADE,
	COLLAPSE,
	RETYPE_PAIR,
	OPTION_AFTER_MATCHING
};

/* clang-format off */
#define MATCHING_OPTIONS \
	{ "ignore", required_argument, NULL, IGNORE }, \
	{ "exact", no_argument, NULL, EXACT }, \
	{ "strict", no_argument, NULL, STRICT }, \
	{ "sure", no_argument, NULL, SURE }, \
	{ "guess", no_argument, NULL, GUESS }, \
	{ "check", no_argument, NULL, CHECK }, \
	{ "after", required_argument, NULL, MADE }, \
	{ "collapse", no_argument, NULL, COLLAPSE }, \
	{ "retype", required_argument, NULL, RETYPE_PAIR }
/* clang-format on */

/* Take what cli_next() gave, if it is one of those. --strict and --check are the caller's. */
void matching_take(struct cli *cli, struct match_options *match, int option);

#endif
