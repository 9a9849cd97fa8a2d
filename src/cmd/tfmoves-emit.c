/* tfmoves-emit: turn move records into moved blocks, a script or a table. */

#include "check/allow.h"
#include "cmd/cli.h"
#include "emit/assumed.h"
#include "emit/formats.h"
#include "record/several.h"

#include <stdlib.h>
#include <unistd.h>

enum {
	REVERSE = OPTION_FIRST_OWN,
	WITHIN,
	STATE,
	ALLOW
};

static const struct flag flags[] = {
	{ "-f, --format FORMAT", 'f',
	  "hcl (the default) or json for moved, removed and import blocks; sh for a script of terraform state commands; tfmigrate for its migration file; text or markdown for a table of all the records" },
	{ "--allow assumed[:SELECTOR]", ALLOW,
	  "make assumed moves; otherwise they are comments" },
	{ "--reverse", REVERSE, "write the undo" },
	{ "--within MODULE", WITHIN,
	  "write addresses for a file inside that module" },
	{ "--state NAME", STATE,
	  "of records about several states, write those for this one" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfmoves-emit",
	.usage = "[-f FORMAT] [OPTION]... [FILE]",
	.flags = flags,
	.summary =
		"Turn move records into something that Terraform or a person reads.\n",
	.closing =
		"Examples:\n"
		"  terraform show -json tfplan | tfplan-match | tfmoves-emit >> moved.tf\n"
		"  tfstate-diff old.tfstate new.tfstate | tfmoves-emit -f text\n"
		"  tfmoves-emit -f sh --reverse moves.jsonl > undo.sh\n",
};

static const struct format {
	const char *name;
	/* NULL for a table of all the records, which main() picks by name. */
	void (*write)(struct buf *, const struct single_moves *);
	bool is_blocks;
} formats[] = {
	{ "hcl", format_hcl, true }, { "json", format_json, true },
	{ "sh", format_sh, false },  { "tfmigrate", format_tfmigrate, false },
	{ "text", NULL, false },     { "markdown", NULL, false },
};

struct request {
	const struct format *format;
	struct selectors within;
	const char *path;
	struct str state;
	struct allowances allowances;
	bool reverse;
};

static const struct format *find_format(struct cli *cli, const char *name)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (!strcmp(formats[i].name, name))
			return &formats[i];
	cli_usage_error(
		cli,
		"unknown format '%s'; use hcl, json, sh, tfmigrate, text or markdown",
		name);
}

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { .format = formats };

	for (int option; (option = cli_next(cli)) >= 0;) {
		if (option == 'f')
			request.format = find_format(cli, optarg);
		else if (option == REVERSE)
			request.reverse = true;
		else if (option == ALLOW)
			cli_add_allowance(cli, &request.allowances,
					  1U << KIND_ASSUMED);
		else if (option == STATE)
			request.state = str_from(optarg);
		else if (option == WITHIN)
			cli_add_selector(cli, &request.within, false);
		else
			cli_set_file(cli, &request.path);
	}
	if (!request.within.count)
		return request;
	if (request.within.count > 1 || !selects_modules(request.within.items))
		cli_usage_error(
			cli, "--within takes one module, such as module.app");
	if (request.format->write && !request.format->is_blocks)
		cli_usage_error(cli, "commands need whole addresses; use "
				     "--within with hcl or json");
	return request;
}

/* Keep the records that concern the state. A name that none has is mistyped. */
static int pick_state(struct changes *changes, struct str name,
		      struct error *err)
{
	struct str other = NO_STR;
	bool is_named = false;
	size_t kept = 0;

	VEC_EACH_PTR (const struct change *change, *changes) {
		if (!change_concerns(change, name)) {
			other = change->state;
			continue;
		}
		is_named |= change->state.ptr != NULL;
		changes->items[kept++] = *change;
	}
	changes->count = kept;
	if (other.ptr && !is_named)
		return error_refuse(
			err,
			"no record is of the state '%.*s'; use a name that the records have, such as '%.*s'",
			STR_ARG(name), STR_ARG(other));
	return 0;
}

/* The records as one state's blocks or commands can say them. */
static int narrow_to_one_state(struct arena *arena,
			       const struct request *request,
			       struct changes *changes, struct error *err)
{
	struct two_states span = changes_two_states(changes, true);

	if (!span.first.ptr)
		return 0;
	if (!request->state.ptr)
		return error_refuse(
			err,
			"these records are about the states '%.*s' and '%.*s'; write a file for each, with --state NAME",
			STR_ARG(span.first), STR_ARG(span.second));
	if (!request->format->is_blocks)
		return error_refuse(
			err,
			"no command of Terraform moves an object to another backend; use blocks, "
			"-f tfmigrate or tfstate-migrate --into");
	*changes = changes_of_state(arena, changes, request->state);
	return 0;
}

static void warn_of_types(const struct single_moves *moves, struct error *err)
{
	VEC_EACH_PTR (const struct single_move *move, *moves) {
		if (changes_type(&move->from, &move->to)) {
			error_warn(
				err,
				"a moved block from %.*s to %.*s works only if the provider supports it; "
				"if not, and they have one schema, use tfstate-migrate --retype",
				STR_ARG(move->from.type),
				STR_ARG(move->to.type));
			return;
		}
	}
}

static int narrow_to_module(struct arena *arena, const struct request *request,
			    struct changes *changes, struct error *err)
{
	return request->within.count
		       ? changes_within(arena, changes, request->within.items,
					err)
		       : 0;
}

static void withhold(struct arena *arena, const struct request *request,
		     struct changes *changes, struct error *err)
{
	size_t count;

	VEC_EACH_PTR (struct change *change, *changes)
		change->is_withheld =
			change->is_assumed && change->from &&
			!is_assumption_allowed(&request->allowances, arena,
					       change->from, change->to);
	count = withhold_dependants(arena, changes, request->reverse);
	if (count)
		error_warn(
			err,
			"%zu move%s only assumed, and so written as a comment; "
			"read %s, and if that is right, pass --allow assumed",
			count, count == 1 ? " is" : "s are",
			count == 1 ? "it" : "them");
}

static int order(struct arena *arena, const struct request *request,
		 struct changes *changes, struct single_moves *moves,
		 struct error *err)
{
	bool has_transfers = false;

	withhold(arena, request, changes, err);

	VEC_EACH_PTR (const struct change *change, *changes)
		has_transfers |= is_transfer(change);
	if (request->reverse)
		transfers_reverse(changes);
	if (has_transfers && request->format->write == format_tfmigrate)
		return order_for_two_states(arena, changes, moves, err);
	if (narrow_to_one_state(arena, request, changes, err) < 0 ||
	    narrow_to_module(arena, request, changes, err) < 0 ||
	    (request->format->is_blocks ? order_as_blocks : order_as_commands)(
		    arena, changes, request->reverse, moves, err) < 0 ||
	    arrivals_add(arena, changes, moves, err) < 0)
		return -1;
	warn_of_types(moves, err);
	return moves->count || moves->arrivals.count
		       ? 0
		       : changes_refuse_unknown(changes, err);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct changes changes = cli_read_changes(cli, request.path);
	struct buf out = { .arena = &cli->arena };
	const char *no_colour = getenv("NO_COLOR");
	struct single_moves moves = { 0 };
	struct error *err = &cli->err;

	if (request.state.ptr)
		cli_check(cli, pick_state(&changes, request.state, err), NULL);
	if (request.format->write) {
		cli_check(cli,
			  order(&cli->arena, &request, &changes, &moves, err),
			  NULL);
		request.format->write(&out, &moves);
	} else {
		cli_check(
			cli,
			narrow_to_module(&cli->arena, &request, &changes, err),
			NULL);
		if (!strcmp(request.format->name, "markdown"))
			format_markdown(&out, &changes, request.reverse);
		else
			format_text(&out, &changes, request.reverse,
				    isatty(STDOUT_FILENO) &&
					    !(no_colour && *no_colour));
	}
	cli_write_buf(cli, &out);
	return 0;
}
