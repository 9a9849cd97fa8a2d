/* tfstate-rekey: change the addresses in a state, and nothing else. */

#include "cmd/rekeying.h"
#include "move/expand.h"
#include "rewrite/in_place.h"
#include "rewrite/write.h"

static const struct flag flags[] = {
	RULE_FLAGS,
	{ "-n, --dry-run", 'n', "write the move records instead of the state" },
	{ "-i, --in-place", 'i', "replace FILE, after writing FILE.backup" },
	{ "--keep-serial", KEEP_SERIAL,
	  "do not raise the serial: for a second run in one pipeline" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfstate-rekey",
	.usage = "[OPTION]... [SELECTOR ACTION...]... [FILE]",
	.flags = flags,
	.summary =
		"Change addresses in a Terraform or OpenTofu state, and nothing else.\n"
		"A SELECTOR is an address with * wildcards, or -E REGEX; see tfrekey(5).\n",
	.closing =
		"Examples:\n"
		"  tfstate-rekey aws_instance.web --by tags.Name \\\n"
		"      aws_eip.web --like aws_instance.web old.tfstate > new.tfstate\n"
		"  tfstate-rekey -n null_resource.vms --by '{triggers.role}-{@n}' old.tfstate\n"
		"  tfstate-rekey module.app --to module.service -i terraform.tfstate\n",
};

static struct rekeying parse_arguments(struct cli *cli)
{
	struct rekeying request = { .cli = cli };

	for (int option; (option = cli_next(cli)) >= 0;)
		rekeying_take(&request, option);
	if (!rekeying_end(&request))
		cli_usage_error(cli, "nothing to do; give a selector and an "
				     "action, or --moves");
	if (request.in_place && (!request.path || !strcmp(request.path, "-")))
		cli_usage_error(cli,
				"--in-place needs the name of the state file");
	request.in_place &= !request.dry_run;
	return request;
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
	struct rekeying request = parse_arguments(cli);
	struct rope out = { .arena = &cli->arena }, nothing = out;
	struct relocation relocation = { 0 };
	struct error *err = &cli->err;
	struct replacement file;
	struct input input;
	struct state state;
	struct moves moves;

	rekeying_read_records(&request);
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
		  state_read(&cli->arena, input.text, &request.watchlist,
			     &state, err),
		  &input);
	moves = moves_new(&cli->arena, &state);
	cli_check(cli, rekeying_relocate(&request, &moves, &relocation),
		  &input);

	/*
	 * A dry run builds the state too, so that it refuses the same things.
	 */
	if (relocation_changes(&relocation))
		cli_check(
			cli,
			state_write(&relocation,
				    (struct write_options){
					    .keep_serial = request.keep_serial,
					    .dry_run = request.dry_run },
				    &out, err),
			&input);
	else
		rope_add(&out, input.text);
	if (request.dry_run) {
		struct buf records = { .arena = &cli->arena };

		relocation_write_records(&records, &relocation);
		cli_write_buf(cli, &records);
		return 0;
	}
	if (request.in_place && relocation_changes(&relocation))
		replace_file(cli, &file, &input, &out);
	if (state.upgraded && relocation_changes(&relocation))
		cli_note_upgrade(cli);
	cli_write(cli, request.in_place ? &nothing : &out);
	return 0;
}
