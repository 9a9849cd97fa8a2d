/*
 * The last step: the states are pushed if that is asked, and the files saved.
 */

#include "verify/verification.h"

#include "edit/save.h"
#include "migrate/push.h"

int check_code_unchanged(struct verification *v)
{
	bool *is_used = NEW(v->arena, bool, v->config->folders.count);

	VEC_EACH (struct reached *reached, v->roots)
		if (reached->treatment != LEFT_OUT)
			folders_mark(is_used, reached->root->folder);
	for (size_t i = 0; i < v->config->folders.count; i++)
		if (is_used[i] &&
		    folder_check_unchanged(v->config->folders.items[i],
					   v->err) < 0)
			return -1;
	return 0;
}

/* Each state is a party of its own, since no object goes to another. */
static int push_states(struct verification *v, const char **standing)
{
	struct migration *m = &v->migration;
	int status;

	VEC_EACH (struct reached *reached, v->roots) {
		reached->directory.err = v->err;
		VEC_EACH (struct trial *trial, reached->trials) {
			struct party *party = party_add(m);

			party_add_remote(m, party, &trial->remote);
			pushes_order(m, party);
		}
	}
	status = push_all(m);
	if (any_push_begun(m))
		*standing =
			"no file was changed, so the code no longer fits what was pushed, and an apply would "
			"destroy; undo each push as said above, or from .tfrekey, and run this again";
	return status;
}

/*
 * The new text is on the disk before any push, so that little can fail after
 * one.
 */
int finish(struct verification *v, const char **standing)
{
	struct journal journal;

	if (save_begin(&journal, &v->edits, v->err) < 0)
		return -1;
	if (check_code_unchanged(v) < 0 || signal_caught() ||
	    (v->options->pushes && push_states(v, standing) < 0)) {
		save_abandon(&journal);
		return -1;
	}
	return save_commit(&journal, v->err);
}

static void tell_command(struct verification *v, const struct reached *reached,
			 struct skipped skipped)
{
	const struct root *root = reached->root;
	const char *place = directory_for_user(&reached->directory);
	struct buf line = { .arena = v->arena };

	if (v->refactoring->transfer && reached == v->roots.items[AFTER]) {
		runner_say(
			v->runner,
			"%s was skipped; its next apply creates objects of its own for these blocks",
			skipped.name);
		return;
	}
	if (!root->folder) {
		runner_say(
			v->runner,
			"%s was skipped; if it uses this code, run 'tfstate-migrate --match' there before any apply",
			skipped.name);
		return;
	}
	if (place)
		buf_printf(&line, "cd %s && ", shell_word(v->arena, place));
	buf_printf(
		&line, "%stfstate-migrate --push %s%s",
		root->is_unit ? "TERRAFORM=terragrunt " : "",
		v->refactoring->rules
			? v->refactoring->rules(v->refactoring->context, root)
			: moves_as_rules(v->arena, &v->fixed, root->folder),
		skipped.arguments);
	runner_say(v->runner,
		   "%s was skipped; before any apply with it, run: %s",
		   skipped.name, buf_cstr(&line));
}

void tell_what_is_next(struct verification *v)
{
	const char *init =
		v->refactoring->changes_calls
			? arena_printf(v->arena, "run '%s init'%s, ",
				       v->runner->command,
				       v->roots.count > 1 ? " in each root"
							  : "")
			: "";
	struct buf done = { .arena = v->arena };
	size_t files = v->edits.files.count;

	VEC_EACH (const struct reached *reached, v->roots)
		VEC_EACH_PTR (const struct skipped *skipped, reached->skipped)
			if (v->refactoring->needs_values || v->options->pushes)
				tell_command(v, reached, *skipped);
	buf_printf(&done, "done: %zu file%s changed", files,
		   files == 1 ? "" : "s");
	if (v->options->pushes && v->fixed.count + v->refactoring->needs_values)
		buf_printf(
			&done,
			", and the states moved; %smerge this before anyone applies",
			init);
	else if (v->block_count)
		buf_printf(&done,
			   ", with %zu moved block%s; %scommit this, and apply",
			   v->block_count, v->block_count == 1 ? "" : "s",
			   init);
	else
		buf_printf(&done, "; %scommit this", init);
	runner_say(v->runner, "%s", buf_cstr(&done));
}
