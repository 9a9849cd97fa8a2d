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

#define REKEYING_SHORT_OPTIONS "m:niE:"

/* clang-format off */
#define REKEYING_OPTIONS \
	{ "by", required_argument, NULL, BY }, \
	{ "keys", required_argument, NULL, KEYS }, \
	{ "like", required_argument, NULL, LIKE }, \
	{ "via", required_argument, NULL, VIA }, \
	{ "to", required_argument, NULL, TO }, \
	{ "drop", required_argument, NULL, DROP }, \
	{ "insert", required_argument, NULL, INSERT }, \
	{ "moves", required_argument, NULL, 'm' }, \
	{ "dry-run", no_argument, NULL, 'n' }, \
	{ "in-place", no_argument, NULL, 'i' }, \
	{ "keep-serial", no_argument, NULL, KEEP_SERIAL }, \
	{ "missing-ok", no_argument, NULL, MISSING_OK }

/* These change a state in ways that no code can follow. */
#define STATE_ONLY_OPTIONS \
	{ "forget", no_argument, NULL, FORGET }, \
	{ "retype", no_argument, NULL, RETYPE }, \
	{ "replace-provider", required_argument, NULL, REPLACE_PROVIDER }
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

/* Whether all that the rules and records name has left one state, and is in the other. */
bool rekeying_has_arrived(const struct rekeying *rekeying,
			  const struct state *source,
			  const struct state *destination);

/* Claim and settle the moves in one state. Errors are left with the cli. */
int rekeying_relocate(const struct rekeying *rekeying, struct moves *moves,
		      struct relocation *relocation);

#endif
