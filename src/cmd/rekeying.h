#ifndef TF_CMD_REKEYING_H
#define TF_CMD_REKEYING_H

#include "cmd/cli.h"
#include "rule/rule.h"

/* The command line of tfstate-rekey, for each program that takes its rules. */

enum {
	BY = OPTION_FIRST_OWN,
	KEYS,
	LIKE,
	VIA,
	TO,
	DROP,
	INSERT,
	KEEP_SERIAL,
	MISSING_OK,
	FORGET,
	RETYPE,
	REPLACE_PROVIDER,
	OPTION_AFTER_REKEYING
};

/*
 * They end under the heading of the options, so that a program can add its own.
 */
/* clang-format off */
#define RULE_FLAGS \
	{ "", 0, "Actions:" }, \
	{ "--by TEMPLATE", BY, \
	  "make the key from the instance's attributes" }, \
	{ "--keys LIST", KEYS, \
	  "give index i item i of a,b,c or of a JSON array" }, \
	{ "--like SELECTOR", LIKE, \
	  "follow that resource: take the new key of the same index" }, \
	{ "--via PATH", VIA, \
	  "with --like: follow the one whose id this attribute holds" }, \
	{ "--to TEMPLATE", TO, "move to another address" }, \
	{ "--drop N[,N]...", DROP, \
	  "these items leave the list: later ones slide down, and they are parked past its end, to be destroyed" }, \
	{ "--insert N", INSERT, "items from N on slide up" }, \
	{ "--forget", FORGET, \
	  "take the objects out of the state, and destroy nothing" }, \
	{ "", 0, "Options:" }, \
	{ "-E REGEX", 'E', "in place of a selector: a regular expression" }, \
	{ "-m, --moves FILE", 'm', \
	  "take moves from JSON records; - is standard input" }, \
	{ "--retype", RETYPE, \
	  "let a move change the type, between two names of one schema" }, \
	{ "--replace-provider FROM=TO", REPLACE_PROVIDER, \
	  "give objects another provider source; needs no rule" }, \
	{ "--missing-ok", MISSING_OK, \
	  "let a selector or a source match nothing" }
/* clang-format on */

/* Start with the first two members set, and the rest zeroed. */
struct rekeying {
	struct cli *cli;
	bool takes_bare_selectors; /* a rule may lack its action */
	VEC(struct rule *) rules;
	VEC(const char *) record_paths;
	struct changes *records; /* one for each path */
	struct changes named;	 /* those of them that name their state */
	const char *path;	 /* a last operand that has no action */
	bool dry_run, in_place, keep_serial, missing_ok, retype;
	struct substitutions substitutions;
	struct watchlist watchlist;
	struct rule_text unfinished;
};

/* Take what cli_next() gave, if it is one of these options or an operand. */
void rekeying_take(struct rekeying *rekeying, int option);

/* Finish the last rule, and say whether there is anything to do. */
bool rekeying_end(struct rekeying *rekeying);

void rekeying_read_records(struct rekeying *rekeying);

/* These two take a `struct rekeying`, in the form that migrate.h calls. */

/*
 * Whether all that the rules and records name has left one state, and is in the
 * other.
 */
bool rekeying_has_arrived(void *rekeying, const struct state *source,
			  const struct state *destination);

/* Claim and settle the moves in one state. Errors are left with the cli. */
int rekeying_relocate(void *rekeying, struct moves *moves,
		      struct relocation *relocation);

#endif
