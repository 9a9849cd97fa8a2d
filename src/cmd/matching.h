#ifndef TF_CMD_MATCHING_H
#define TF_CMD_MATCHING_H

#include "cmd/cli.h"
#include "match/match.h"

/*
 * The options of tfplan-match that say how to match, for each program that
 * takes them.
 */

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
#define MATCHING_FLAGS \
	{ "--guess", GUESS, \
	  "also assume a pair that only equal settings support" }, \
	{ "--ignore [TYPE:]PATH", IGNORE, \
	  "leave an attribute out of the comparison" }, \
	{ "--exact", EXACT, "pair nothing whose known values differ" }, \
	{ "--retype OLD=NEW", RETYPE_PAIR, \
	  "let objects of one type pair with those of another" }, \
	{ "--after RECORDS", MADE, \
	  "moves that the planned state has had already" }, \
	{ "--collapse", COLLAPSE, \
	  "one record for a module or a resource that moves whole" }
/* clang-format on */

/*
 * Take what cli_next() gave, if it is one of those. --strict and --check are
 * the caller's.
 */
void matching_take(struct cli *cli, struct match_options *match, int option);

#endif
