#include "cmd/cli.h"
#include "keys/keys.h"
#include "move/expand.h"
#include "rewrite/in_place.h"
#include "rewrite/write.h"
#include "rule/rule.h"

enum {
	BY = OPTION_FIRST_OWN,
	KEYS,
	LIKE,
	VIA,
	TO,
	DROP,
	INSERT,
	KEEP_SERIAL,
	MISSING_OK
};

/* The actions come first, in the order of their values. */
static const struct option options[] = {
	{ "by", required_argument, NULL, BY },
	{ "keys", required_argument, NULL, KEYS },
	{ "like", required_argument, NULL, LIKE },
	{ "via", required_argument, NULL, VIA },
	{ "to", required_argument, NULL, TO },
	{ "drop", required_argument, NULL, DROP },
	{ "insert", required_argument, NULL, INSERT },
	{ "moves", required_argument, NULL, 'm' },
	{ "dry-run", no_argument, NULL, 'n' },
	{ "in-place", no_argument, NULL, 'i' },
	{ "keep-serial", no_argument, NULL, KEEP_SERIAL },
	{ "missing-ok", no_argument, NULL, MISSING_OK },
	/* Scripts may have these short forms, which --drop and --insert share. */
	{ "d", no_argument, NULL, 'n' },
	{ "dr", no_argument, NULL, 'n' },
	{ "i", no_argument, NULL, 'i' },
	{ "in", no_argument, NULL, 'i' },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfstate-rekey",
	.usage = "[OPTION]... [SELECTOR ACTION...]... [FILE]",
	.short_options = "m:niE:",
	.long_options = options,
	.help = "Change addresses in a Terraform or OpenTofu state, and nothing else.\n"
		"A SELECTOR is an address with * wildcards, or -E REGEX; see tfrekey(5).\n"
		"\n"
		"Actions:\n"
		"  --by TEMPLATE     make the key from the instance's attributes\n"
		"  --keys LIST       give index i item i of a,b,c or of a JSON array\n"
		"  --like SELECTOR   take the new key of the leader with the same old key\n"
		"  --via PATH        with --like: the leader whose id or name this attribute holds\n"
		"  --to TEMPLATE     move to another address\n"
		"  --drop N          item N leaves the list: later ones slide down, and it is\n"
		"                    parked at the end, to be destroyed\n"
		"  --insert N        items from N on slide up; like --drop, it acts again on a\n"
		"                    second run\n"
		"\n"
		"Options:\n"
		"  -m, --moves FILE  take moves from JSON records; - is standard input\n"
		"  -n, --dry-run     write the move records instead of the state\n"
		"  -i, --in-place    replace FILE, after writing FILE.backup\n"
		"  --keep-serial     for each tfstate-rekey after the first in a pipeline\n"
		"  --missing-ok      let a selector or a source match nothing\n"
		"  -h, --help        show this; --version shows the version\n"
		"\n"
		"Examples:\n"
		"  tfstate-rekey aws_instance.web --by tags.Name \\\n"
		"      aws_eip.web --like aws_instance.web old.tfstate > new.tfstate\n"
		"  tfstate-rekey -n null_resource.vms --by '{triggers.role}-{@n}' old.tfstate\n"
		"  tfstate-rekey module.app --to module.service -i terraform.tfstate\n",
};

struct request {
	VEC(struct rule *) rules;
	VEC(const char *) record_paths;
	const char *path;
	bool dry_run, in_place, keep_serial, missing_ok;
};

static bool has_action(const struct rule_text *text)
{
	return text->by || text->keys || text->like || text->via || text->to ||
	       text->drop || text->insert;
}

static void set_action(struct cli *cli, struct rule_text *text, int option)
{
	const char **places[] = { &text->by,	&text->keys, &text->like,
				  &text->via,	&text->to,   &text->drop,
				  &text->insert };
	const char *name = options[option - BY].name;

	if (!text->selector)
		cli_usage_error(cli, "--%s needs a selector before it", name);
	if (*places[option - BY])
		cli_usage_error(cli,
				"'%s' has --%s twice; start each rule with its "
				"own selector",
				text->selector, name);
	if (option == LIKE)
		text->like_is_regex = cli_take_regex(cli);
	*places[option - BY] = optarg;
}

/*
 * An operand is a selector if actions follow it; otherwise the last, the file.
 */
static void end_rule(struct cli *cli, struct request *request,
		     const struct rule_text *text, bool is_last)
{
	struct rule *rule;

	if (!text->selector)
		return;
	if (!has_action(text)) {
		if (!is_last || text->selector_is_regex)
			cli_usage_error(
				cli,
				"'%s' needs an action, such as --by, --keys, "
				"--like or --to; if it is the state, put it last",
				text->selector);
		request->path = text->selector;
		return;
	}
	rule = rule_parse(&cli->arena, text, &cli->err);
	cli_check(cli, rule ? 0 : -1, NULL);
	VEC_ADD(&cli->arena, request->rules, rule);
}

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { 0 };
	struct rule_text text = { 0 };

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.dry_run |= option == 'n';
		request.in_place |= option == 'i';
		request.keep_serial |= option == KEEP_SERIAL;
		request.missing_ok |= option == MISSING_OK;
		if (option == 'm') {
			VEC_ADD(&cli->arena, request.record_paths, optarg);
		} else if (option >= BY && option <= INSERT) {
			set_action(cli, &text, option);
		} else if (option == OPTION_OPERAND || option == 'E') {
			end_rule(cli, &request, &text, false);
			text = (struct rule_text){ .selector = optarg,
						   .selector_is_regex =
							   option == 'E' };
		}
	}
	end_rule(cli, &request, &text, true);
	if (!request.rules.count && !request.record_paths.count)
		cli_usage_error(cli, "nothing to do; give a selector and an "
				     "action, or --moves");
	if (request.in_place && (!request.path || !strcmp(request.path, "-")))
		cli_usage_error(cli,
				"--in-place needs the name of the state file");
	request.in_place &= !request.dry_run;
	return request;
}

static struct changes *read_records(struct cli *cli,
				    const struct request *request)
{
	struct changes *all =
		NEW(&cli->arena, struct changes, request->record_paths.count);

	for (size_t i = 0; i < request->record_paths.count; i++)
		all[i] = cli_read_changes(cli, request->record_paths.items[i]);
	return all;
}

/* When --by failed, name what would have worked for the same subjects. */
static const char *hint_for(struct cli *cli, const struct moves *moves,
			    const struct rule *rule)
{
	bool modules = selects_modules(&rule->selector);
	struct error ignored = { .arena = &cli->arena };
	VEC(struct subject) peers = { 0 };

	for (size_t i = 0; i < subject_count(moves->state, modules); i++) {
		struct subject subject = subject_at(moves->state, modules, i);
		struct addr addr = subject_addr(subject);

		if (subjects_are_siblings(subject, moves->suspect) ||
		    (rule->to &&
		     subject_home(subject) == subject_home(moves->suspect) &&
		     selector_match(&rule->selector, &cli->arena, &addr, NULL,
				    &ignored) > 0))
			VEC_ADD(&cli->arena, peers, subject);
	}
	return keys_hint(&cli->arena, moves->state, peers.items, peers.count);
}

static int find_moves(struct cli *cli, const struct request *request,
		      const struct changes *records, const struct state *state,
		      struct relocation *relocation)
{
	struct moves moves = moves_new(&cli->arena, state);
	struct error *err = &cli->err;

	for (size_t i = 0; i < request->record_paths.count; i++)
		moves_claim_records(
			&moves, &records[i],
			arena_printf(&cli->arena, "--moves %s",
				     request->record_paths.items[i]),
			request->missing_ok, err);
	if (rules_apply(&moves, request->rules.items, request->rules.count,
			request->missing_ok, err) == 0 &&
	    moves_settle(&moves, relocation, err) == 0)
		return 0;
	for (size_t i = 0; i < request->rules.count; i++) {
		const struct rule *rule = request->rules.items[i];

		if (rule->by && rule->origin == moves.suspect_origin)
			err->hint = hint_for(cli, &moves, rule);
	}
	return -1;
}

static void warn_of_shifts(struct cli *cli, const struct request *request)
{
	for (size_t i = 0; i < request->rules.count; i++) {
		if (request->rules.items[i]->shift) {
			error_warn(
				&cli->err,
				"--drop and --insert act again on a second run; "
				"use them once for each state");
			return;
		}
	}
}

static void replace_file(struct cli *cli, const struct replacement *file,
			 const struct input *input, const struct rope *out)
{
	const char *backup;

	cli_check(
		cli,
		replacement_commit(file, input->bytes, out, &backup, &cli->err),
		NULL);
	if (!str_ends(str_from(backup), STR(".backup")))
		cli_note(
			cli,
			"there was a backup already, so the old state is in %s",
			backup);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	const struct changes *records = read_records(cli, &request);
	struct rope out = { .arena = &cli->arena }, nothing = out;
	struct watchlist watchlist = { 0 };
	struct relocation relocation = { 0 };
	struct error *err = &cli->err;
	struct replacement file;
	struct input input;
	struct state state;

	for (size_t i = 0; i < request.rules.count; i++)
		rule_watch(request.rules.items[i], &watchlist);
	if (request.in_place) {
		cli_check(cli,
			  replacement_begin(&cli->arena, request.path, &file,
					    err),
			  NULL);
		cli_check(cli,
			  input_read(&cli->arena, file.fd, file.name, &input,
				     err),
			  NULL);
	} else {
		input = cli_read(cli, request.path);
	}
	cli_check(cli,
		  state_read(&cli->arena, input.text, &watchlist, &state, err),
		  &input);
	cli_check(cli, find_moves(cli, &request, records, &state, &relocation),
		  &input);

	for (size_t i = 0; !relocation.moved && i < request.record_paths.count;
	     i++)
		cli_check(cli, changes_refuse_unknown(&records[i], err), NULL);

	/* A dry run builds the state too, so that it refuses the same things. */
	if (relocation.moved)
		cli_check(
			cli,
			state_write(&relocation,
				    (struct write_options){ request.keep_serial,
							    request.dry_run },
				    &out, err),
			&input);
	else
		rope_add(&out, input.text);
	if (relocation.moved)
		warn_of_shifts(cli, &request);
	if (request.dry_run) {
		struct buf moves = { .arena = &cli->arena };

		relocation_write_records(&moves, &relocation);
		cli_write_buf(cli, &moves);
		return 0;
	}
	if (request.in_place && relocation.moved)
		replace_file(cli, &file, &input, &out);
	if (state.upgraded && relocation.moved)
		cli_note(cli, "upgraded the state from format 3 to format 4, "
			      "which needs Terraform 0.12 or later");
	cli_write(cli, request.in_place ? &nothing : &out);
	return 0;
}
