/* tfstate-migrate: its command line. The work is done in migrate/. */

#include "cmd/rekeying.h"
#include "migrate/migrate.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
	PUSH = OPTION_AFTER_REKEYING,
	MATCH,
	ALLOW,
	ALLOW_CHANGES,
	SHOW_PLAN,
	RECORDS,
	WORKSPACES,
	INTO,
	NO_PLAN
};

static const struct flag flags[] = {
	RULE_FLAGS,
	{ "--push", PUSH,
	  "push, if the plan has no changes and nobody has written to the state meanwhile" },
	{ "--match", MATCH, "take no rules, but find the moves by planning" },
	{ "--into DIR[@WORKSPACE]", INTO,
	  "send the selected objects to that directory's state; with --match, it may be repeated" },
	{ "--allow KINDS[:SELECTOR]", ALLOW,
	  "accept such changes, as tfplan-check does; the kind assumed accepts moves that no plan confirms" },
	{ "--allow-changes", ALLOW_CHANGES,
	  "accept any plan, even one that destroys" },
	{ "--records FILE", RECORDS,
	  "also write the moves there, for tfmoves-emit" },
	{ "--no-plan", NO_PLAN,
	  "stop there: only show and write the moves of the rules" },
	{ "--workspaces A,B,C", WORKSPACES,
	  "rehearse them all before pushing any; {workspace} in a plan argument is replaced" },
	{ "--show-plan", SHOW_PLAN, "show the whole plan, values included" },
	{ "-n, --dry-run", 'n', NULL },
	{ "-i, --in-place", 'i', NULL },
	{ "--keep-serial", KEEP_SERIAL, NULL },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfstate-migrate",
	.usage = "[OPTION]... (--match | RULE...) [-- PLAN-ARGUMENT...]",
	.flags = flags,
	.summary =
		"Edit the configuration, then run this in its directory. It pulls the state, moves\n"
		"objects by the rules of tfstate-rekey, and rehearses a plan against the result.\n"
		"Without --push, it writes to no state.\n",
	.closing =
		"TERRAFORM=tofu or TERRAFORM=terragrunt chooses the program. 'man 7 tfrekey' is\n"
		"a guide by task.\n"
		"\n"
		"Examples:\n"
		"  tfstate-migrate aws_instance.web --by tags.Name\n"
		"  tfstate-migrate --match --push --allow output\n"
		"  tfstate-migrate --push --into ../network module.network\n"
		"  tfstate-migrate --push --workspaces dev,prod aws_instance.web --drop 1 \\\n"
		"      -- -var-file={workspace}.tfvars\n",
};

static void add_workspaces(struct cli *cli, struct strings *workspaces)
{
	for (struct str rest = str_from(optarg); rest.ptr;) {
		const char *name =
			str_cstr(&cli->arena, str_trim(str_cut(&rest, ',')));

		if (!*name)
			cli_usage_error(
				cli,
				"--workspaces has an empty name; write it as dev,prod");
		if (strings_has(workspaces, name))
			cli_usage_error(cli, "--workspaces has '%s' twice",
					name);
		strings_add(&cli->arena, workspaces, name);
	}
}

static bool is_same_directory(const struct stat *info, const char *path)
{
	struct stat other;

	return stat(path ? path : ".", &other) == 0 &&
	       other.st_dev == info->st_dev && other.st_ino == info->st_ino;
}

static void add_directory(struct cli *cli, struct migrate_options *request)
{
	char *at = access(optarg, F_OK) < 0 ? strrchr(optarg, '@') : NULL;
	struct state_place place = { optarg, at && at[1] ? at + 1 : NULL };
	struct stat info;

	if (at)
		*at = '\0';
	if (stat(optarg, &info) < 0 || !S_ISDIR(info.st_mode))
		cli_usage_error(
			cli,
			"--into %s: that is no directory; name the one with the other configuration",
			optarg);
	VEC_EACH (struct state_place known, request->places)
		if (!place.workspace && is_same_directory(&info, known.home))
			cli_usage_error(
				cli,
				"--into %s: that is this directory, or one that is named already; for another workspace of it, write DIR@WORKSPACE",
				optarg);
	VEC_ADD(&cli->arena, request->places, place);
}

static void check_rules(struct cli *cli, struct rekeying *rekeying,
			const struct migrate_options *request)
{
	bool has_rules = rekeying_end(rekeying), matches = request->matches;

	if (rekeying->in_place || rekeying->dry_run || rekeying->keep_serial)
		cli_usage_error(
			cli,
			"%s has no use here; leave it out, as --push alone says whether to write",
			rekeying->in_place  ? "--in-place"
			: rekeying->dry_run ? "--dry-run"
					    : "--keep-serial");
	VEC_EACH (const struct rule *rule, rekeying->rules)
		if (request->places.count == 1 &&
		    !rule_text_moves(&rule->text) && !rule->text.forget)
			rekeying->path = rule->text.selector;
	if (rekeying->path)
		cli_usage_error(
			cli,
			"'%s' needs an action, such as --by, --keys, --like or --to; "
			"the state is pulled, and not named",
			rekeying->path);
	if (has_rules && matches)
		cli_usage_error(
			cli,
			"--match finds the moves itself; leave it out, or the rules");
	if (!has_rules && !matches)
		cli_usage_error(
			cli, "nothing to do; give rules, --moves or --match");
}

static struct migrate_options parse_arguments(struct cli *cli,
					      struct rekeying *rekeying)
{
	struct migrate_options request = { .plans = true,
					   .relocate = rekeying_relocate,
					   .has_arrived = rekeying_has_arrived,
					   .context = rekeying };

	VEC_ADD(&cli->arena, request.places, (struct state_place){ 0 });
	for (int option; (option = cli_next(cli)) >= 0;) {
		request.matches |= option == MATCH;
		request.push |= option == PUSH;
		request.plans &= option != NO_PLAN;
		request.show_plan |= option == SHOW_PLAN;
		request.allowances.any_change |= option == ALLOW_CHANGES;
		if (option == ALLOW)
			cli_add_allowance(cli, &request.allowances, ALL_KINDS);
		else if (option == RECORDS && !strcmp(optarg, "-"))
			cli_usage_error(
				cli,
				"standard output has the table; give --records a file");
		else if (option == RECORDS)
			request.records_path = optarg;
		else if (option == INTO)
			add_directory(cli, &request);
		else if (option == WORKSPACES)
			add_workspaces(cli, &request.workspaces);
		else if (cli->options_ended)
			strings_add(&cli->arena, &request.plan_arguments,
				    optarg);
		else
			rekeying_take(rekeying, option);
	}
	if (request.matches && rekeying->retype)
		cli_usage_error(
			cli,
			"--retype needs rules; to find a change of type in a plan, use tfplan-match --retype OLD=NEW, and moved blocks");
	VEC_EACH (struct state_place place, request.places)
		if (place.workspace && request.workspaces.count > 1)
			cli_usage_error(
				cli,
				"one workspace cannot take the objects of several; leave out @WORKSPACE");
	if (!request.plans && (request.push || request.matches))
		cli_usage_error(
			cli,
			"--push and --match need plans; leave out --no-plan");
	check_rules(cli, rekeying, &request);
	request.watchlist = rekeying->watchlist;
	request.substitutions = &rekeying->substitutions;
	request.may_retype = rekeying->retype;
	return request;
}

static void refuse_assumed(struct cli *cli, const struct changes *records,
			   const struct allowances *allowances)
{
	VEC_EACH_PTR (const struct change *move, *records)
		if (move->is_assumed && move->from && !is_parking(move) &&
		    !is_assumption_allowed(allowances, &cli->arena, move->from,
					   move->to))
			error_refuse(
				&cli->err,
				"the move of %s is only assumed; if it is right, pass --allow assumed",
				addr_text(&cli->arena, move->from));
	cli_check(cli, error_status(&cli->err), NULL);
}

/* Records that name their states say by themselves what goes where. */
static void take_records(struct cli *cli, struct rekeying *rekeying,
			 struct migrate_options *request)
{
	size_t count = 0;

	rekeying_read_records(rekeying);
	for (size_t i = 0; i < rekeying->record_paths.count; i++) {
		count += rekeying->records[i].count;
		if (request->push)
			refuse_assumed(cli, &rekeying->records[i],
				       &request->allowances);
	}
	if (request->places.count == 1 || request->matches)
		return;
	if (rekeying->named.count) {
		if (rekeying->rules.count || count > rekeying->named.count)
			cli_usage_error(
				cli,
				"these records say which state each object goes to; "
				"give them without rules or other records");
		request->records = &rekeying->named;
	} else if (request->places.count > 2) {
		cli_usage_error(
			cli,
			"rules send objects to one directory; run this once for each, or use --match");
	} else if (!rekeying->rules.count && !rekeying->record_paths.count) {
		cli_usage_error(
			cli,
			"say what goes there, with a selector such as module.network");
	}
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct rekeying rekeying = { .cli = cli, .takes_bare_selectors = true };
	struct migrate_options request = parse_arguments(cli, &rekeying);
	const char *standing;

	take_records(cli, &rekeying, &request);
	if (migrate(cli_runner(cli), &request, &standing, &cli->err) == 0)
		return 0;
	return cli_report_run(cli, standing);
}
