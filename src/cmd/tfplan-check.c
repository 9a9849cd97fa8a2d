/* tfplan-check: fail unless a plan only moves objects. */

#include "check/check.h"
#include "cmd/cli.h"

enum {
	ALLOW = OPTION_FIRST_OWN
};

static const struct flag flags[] = {
	{ "--allow KINDS[:SELECTOR]", ALLOW,
	  "accept such changes, everywhere or only there" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfplan-check",
	.usage = "[--allow KIND[,KIND]...[:SELECTOR]]... [FILE]",
	.flags = flags,
	.summary =
		"Exit 0 only if a plan does nothing but move objects, and what is allowed.\n"
		"Write one JSON record for each other change.\n",
	.closing =
		"The kinds are create, update, replace, destroy, import, forget, output, invoke\n"
		"and crossed. A crossed change gives an instance a secret, an id or a name that\n"
		"its sibling had. That is the mark of a wrong key, and no other kind allows it.\n"
		"\n"
		"Examples:\n"
		"  terraform plan -out=tfplan && terraform show -json tfplan | tfplan-check\n"
		"  tfplan-check --allow output --allow create,update:module.app plan.json\n",
};

static void summarize(struct cli *cli, const struct findings *findings)
{
	struct arena *arena = &cli->arena;

	if (findings->offences)
		cli_note(
			cli, "check failed: the plan has %s; %s",
			findings_totals(arena, findings, true),
			any_is_crossed(findings)
				? "what is crossed has a wrong key, so correct the moves"
				: "correct the moves or the configuration, or pass --allow");
	else if (findings->count)
		cli_note(cli,
			 "the plan has %zu move%s, and what is allowed: %s",
			 findings->moves, findings->moves == 1 ? "" : "s",
			 findings_totals(arena, findings, false));
	else
		cli_note(cli, "the plan has %zu move%s, and no change",
			 findings->moves, findings->moves == 1 ? "" : "s");
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct buf out = { .arena = &cli->arena };
	struct allowances allowances = { 0 };
	struct error *err = &cli->err;
	struct findings findings;
	const char *path = NULL;
	struct input input;
	struct plan plan;

	for (int option; (option = cli_next(cli)) >= 0;) {
		if (option == ALLOW)
			cli_add_allowance(cli, &allowances, PLAN_KINDS);
		else
			cli_set_file(cli, &path);
	}
	input = cli_read(cli, path);
	cli_check(cli, plan_read(&cli->arena, input.text, &plan, err), &input);
	cli_check(cli,
		  check_plan(&cli->arena, &plan, &allowances, &findings, err),
		  &input);
	cli_check(cli, check_all_planned(&cli->arena, &plan, &allowances, err),
		  &input);
	findings_write_records(&out, &findings);
	cli_write_buf(cli, &out);
	summarize(cli, &findings);
	return findings.offences > 0;
}
