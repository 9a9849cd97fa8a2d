/* tfrekey mv and tfrekey fold, which both take FROM... TO. */

#include "cmd/commands.h"

#include "base/path.h"
#include "cmd/editing.h"
#include "refactor/mv/into.h"
#include "terraform/workspace.h"

#include <unistd.h>

enum {
	INTO = OPTION_AFTER_EDITING
};

static const struct flag mv_flags[] = {
	MOVING_FLAGS,
	{ "--into DIR[@WORKSPACE]", INTO,
	  "with no TO: to that root; it needs --push" },
	{ "--by TEMPLATE", BY,
	  "with FROM alone: change all the keys of its for_each" },
	EDITING_FLAGS,
	COMMON_FLAGS,
};

static const struct program mv = {
	.name = "tfrekey",
	.usage = "mv [OPTION]... FROM... TO [-- PLAN-ARGUMENT...]",
	.flags = mv_flags,
	.summary =
		"Like 'terraform state mv', but the code moves too, and gets its moved blocks.\n",
	.closing =
		"Examples:\n"
		"  tfrekey mv aws_instance.web aws_instance.app             # rename\n"
		"  tfrekey mv aws_sqs_queue.{jobs,dead} module.queue        # into a module\n"
		"  tfrekey mv module.queue .                                # dissolve it\n"
		"  tfrekey mv --push --into ../net aws_vpc.main module.dns  # split this root\n"
		"  tfrekey mv --push --into ../app .                        # merge it\n"
		"  tfrekey mv aws_eip.nat 'aws_eip.nat[0]' --if var.nat     # add a toggle\n"
		"  tfrekey mv 'module.dev[\"bob\"]' 'module.dev[\"rob\"]'       # change a key\n",
};

static const struct flag fold_flags[] = {
	{ "--keys LIST", KEYS,
	  "their keys, a,b,c; otherwise what differs in their names" },
	EDITING_FLAGS,
	COMMON_FLAGS,
};

static const struct program fold = {
	.name = "tfrekey",
	.usage = "fold [OPTION]... FROM... TO [-- PLAN-ARGUMENT...]",
	.flags = fold_flags,
	.summary =
		"Make one block with for_each of several copies: resources of one type, or calls\n"
		"of one module. What differs among them goes into the map.\n",
	.closing =
		"Examples:\n"
		"  tfrekey fold aws_sqs_queue.{jobs,mail} aws_sqs_queue.this\n"
		"  tfrekey fold 'module.site_*' module.site\n",
};

static struct rule *rule_of(struct cli *cli, struct rule_text text)
{
	struct rule *rule;

	mv_allow_reserved(&cli->arena, &text);
	rule = rule_parse(&cli->arena, &text, &cli->err);

	/* Nobody typed the option that such a message starts with. */
	if (!rule &&
	    str_starts(str_from(cli->err.errors.kept[0].text), STR("--to")))
		cli->err.errors.kept[0].text = arena_printf(
			&cli->arena, "target%s",
			cli->err.errors.kept[0].text + strlen("--to"));
	cli_check(cli, rule ? 0 : -1, NULL);
	return rule;
}

/*
 * In HCP Terraform each state has a name of its own, so there the selected
 * workspaces go together.
 */
static void find_ends(struct editing *editing, const char *workspace,
		      struct transfer *transfer)
{
	struct directory directories[2];
	struct cli *cli = editing->cli;

	for (enum side side = BEFORE; side <= AFTER; side++) {
		const struct root *root = &editing->config.roots.items[side];

		if (root->is_unit)
			error_refuse(
				&cli->err,
				"a Terragrunt unit gets its values from terragrunt.hcl, which is not edited; "
				"move the code by hand, and the objects with tfstate-migrate --into");
		directories[side] =
			(struct directory){ editing_runner(editing), &cli->err,
					    root->path,
					    .kind = DIRECTORY_PLAIN };
		cli_check(cli,
			  cli->err.fault
				  ? -1
				  : directory_find_program(&directories[side]),
			  NULL);
		transfer->ends[side].root = root;
	}
	if (!workspace &&
	    (is_hcp(&directories[BEFORE]) || is_hcp(&directories[AFTER])))
		workspace = directory_workspace(&directories[AFTER]);
	transfer->ends[BEFORE].workspace =
		workspace ? directory_workspace(&directories[BEFORE]) : NULL;
	transfer->ends[AFTER].workspace = workspace;
	for (enum side side = BEFORE; side <= AFTER; side++)
		transfer->ends[side].backend = backend_read(
			&directories[side],
			workspace ? transfer->ends[side].workspace : "");
}

static int move_into(struct editing *editing, const struct strings *operands)
{
	struct cli *cli = editing->cli;
	const char *at = strrchr(editing->into, '@');
	struct transfer transfer = { 0 };
	struct refactoring refactoring;
	VEC(struct rule *) rules = { 0 };

	if (!operands->count)
		cli_usage_error(cli, "name what moves, or . for everything");
	if (editing->moving.condition || editing->moving.source ||
	    editing->options.only_validates)
		cli_usage_error(
			cli,
			"--into moves blocks as they are, and needs plans; leave out --if, --source and --no-plan");
	if (at &&
	    (!at[1] || strchr(at, '/') ||
	     access(path_from(&cli->arena, editing->directory, editing->into),
		    F_OK) == 0))
		at = NULL;
	if (at)
		editing->into =
			str_cstr(&cli->arena, str_between(editing->into, at));
	for (size_t i = 0; !strings_has(operands, ".") && i < operands->count;
	     i++)
		VEC_ADD(&cli->arena, rules,
			rule_of(cli, (struct rule_text){
					     .selector = operands->items[i] }));
	editing_read(editing, false);
	editing->options.pushes &= !editing->options.only_shows;
	editing->options.only_shows = false;
	find_ends(editing, at ? at + 1 : NULL, &transfer);
	cli_check(cli,
		  into_as_refactoring(&cli->arena, &editing->config,
				      rules.items, rules.count, &transfer,
				      &editing->options.allowances,
				      &refactoring, &cli->err),
		  NULL);
	return editing_finish(editing, &refactoring);
}

static int run(const struct program *program, int argc, char **argv)
{
	struct cli *cli = cli_start(program, argc, argv);
	struct editing editing = { cli,
				   .moving = { .folds = program == &fold } };
	struct strings operands = { 0 };
	struct rule_text action = { 0 };
	VEC(struct rule *) rules = { 0 };

	for (int option; (option = cli_next(cli)) >= 0;) {
		if (editing_take(&editing, option))
			continue;
		if (option == BY)
			action.by = optarg;
		else if (option == INTO)
			editing.into = optarg;
		else if (option == KEYS)
			editing.moving.keys = rule_of(
				cli,
				(struct rule_text){ "a.b", .keys = optarg });
		else
			strings_add(&cli->arena, &operands, optarg);
	}
	if (editing.into && action.by)
		cli_usage_error(
			cli,
			"--into keeps the keys; give --by a command of its own");
	if (editing.into)
		return move_into(&editing, &operands);
	if (action.by ? operands.count != 1 : operands.count < 2)
		cli_usage_error(
			cli, action.by
				     ? "--by takes one block, and no target"
				     : "name what moves, and then its target");
	if (!action.by)
		action.to = operands.items[--operands.count];
	if (action.to && !strcmp(action.to, "."))
		action.to = NULL;
	VEC_EACH (const char *operand, operands) {
		action.selector = operand;
		VEC_ADD(&cli->arena, rules, rule_of(cli, action));
	}
	editing_read(&editing, false);
	return editing_move(&editing, rules.items, rules.count);
}

int command_mv(int argc, char **argv)
{
	return run(&mv, argc, argv);
}

int command_fold(int argc, char **argv)
{
	return run(&fold, argc, argv);
}
