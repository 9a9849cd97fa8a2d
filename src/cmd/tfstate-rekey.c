#include "cmd/rekeying.h"
#include "move/expand.h"
#include "rewrite/in_place.h"
#include "rewrite/write.h"

static const struct option options[] = { REKEYING_OPTIONS, STATE_ONLY_OPTIONS,
					 COMMON_OPTIONS };

static const struct program program = {
	.name = "tfstate-rekey",
	.usage = "[OPTION]... [SELECTOR ACTION...]... [FILE]",
	.short_options = REKEYING_SHORT_OPTIONS,
	.long_options = options,
	.help = "Change addresses in a Terraform or OpenTofu state, and nothing else.\n"
		"A SELECTOR is an address with * wildcards, or -E REGEX; see tfrekey(5).\n"
		"\n"
		"Actions:\n"
		"  --by TEMPLATE     make the key from the instance's attributes\n"
		"  --keys LIST       give index i item i of a,b,c or of a JSON array\n"
		"  --like SELECTOR   follow that resource: take the new key of the same index\n"
		"  --via PATH        with --like: follow the one whose id this attribute holds\n"
		"  --to TEMPLATE     move to another address\n"
		"  --drop N[,N]...   these items leave the list: later ones slide down, and they\n"
		"                    are parked past its end, to be destroyed\n"
		"  --insert N        items from N on slide up\n"
		"  --forget          take the objects out of the state, and destroy nothing\n"
		"\n"
		"Options:\n"
		"  -m, --moves FILE  take moves from JSON records; - is standard input\n"
		"  -n, --dry-run     write the move records instead of the state\n"
		"  -i, --in-place    replace FILE, after writing FILE.backup\n"
		"  --retype          let a move change the type, between two names of one schema\n"
		"  --replace-provider FROM=TO\n"
		"                    give objects another provider source; needs no rule\n"
		"  --keep-serial     do not raise the serial: for a second run in one pipeline\n"
		"  --missing-ok      let a selector or a source match nothing\n"
		"  -h, --help        show this; --version shows the version\n"
		"\n"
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

	/* A dry run builds the state too, so that it refuses the same things. */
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
