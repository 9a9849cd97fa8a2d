/* The matcher's options, for tfplan-match and tfrekey check. */

#include "cmd/matching.h"
#include "addr/lex.h"
#include "value/walk.h"

/* Add a `[TYPE:]PATH`. An error points into `text`, which must last. */
static int match_ignore(struct arena *arena, struct match_options *options,
			struct str text, struct error *err)
{
	struct ignored ignored = { .text = text };
	struct str rest = text, type = str_cut(&rest, ':');
	struct path path;

	if (rest.ptr && is_stored_name(type))
		ignored.type = type;
	if (path_parse_whole(arena, ignored.type.ptr ? rest : text, &path,
			     err) < 0)
		return error_in_argument(err, "--ignore", text);
	for (size_t i = 0; i < path.count; i++) {
		const struct path_step *step = &path.steps[i];
		bool may_be_index = step->index >= 0 || str_is(step->name, "*");

		if (step->spelling == STEP_QUOTED || !may_be_index)
			ignored.path =
				trail_hash_step(ignored.path, step->name);
		if (step->spelling != STEP_INDEX)
			ignored.as_names =
				trail_hash_step(ignored.as_names, step->name);
	}
	VEC_ADD(arena, options->ignored, ignored);
	return 0;
}

/* Add an `OLD=NEW`. */
static int match_retype(struct arena *arena, struct match_options *options,
			struct str text, struct error *err)
{
	struct retyping added = { .to = text };

	added.from = str_cut(&added.to, '=');
	if (!added.to.ptr || !is_stored_name(added.from) ||
	    !is_stored_name(added.to) || str_equal(added.from, added.to))
		return error_at(
			err, NULL,
			"--retype takes two types, as in null_resource=terraform_data; '%.*s' is not that",
			STR_ARG(text));
	VEC_EACH_PTR (const struct retyping *other, options->retypings)
		if (str_equal(other->from, added.from) ||
		    str_equal(other->from, added.to) ||
		    str_equal(other->to, added.from))
			return error_at(
				err, NULL,
				"--retype %.*s conflicts with an earlier one; give each old type one new type, which stays",
				STR_ARG(text));
	VEC_ADD(arena, options->retypings, added);
	return 0;
}

static void add_made(struct cli *cli, struct match_options *match)
{
	struct changes more = cli_read_changes(cli, optarg),
		       *made = NEW(&cli->arena, struct changes, 1);

	if (match->made)
		*made = *match->made;
	VEC_EACH_PTR (const struct change *change, more)
		VEC_ADD(&cli->arena, *made, *change);
	match->made = made;
}

void matching_take(struct cli *cli, struct match_options *match, int option)
{
	match->exact |= option == EXACT;
	match->sure |= option == SURE;
	match->guess |= option == GUESS;
	match->collapse |= option == COLLAPSE;
	if (option == IGNORE)
		match_ignore(&cli->arena, match, str_from(optarg), &cli->err);
	else if (option == RETYPE_PAIR)
		match_retype(&cli->arena, match, str_from(optarg), &cli->err);
	else if (option == MADE)
		add_made(cli, match);
	cli_check(cli, error_status(&cli->err), NULL);
	if (match->sure && match->guess)
		cli_usage_error(
			cli,
			"--sure leaves out all that --guess adds; keep one of them");
}
