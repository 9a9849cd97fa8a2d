/*
 * The steps of `tfrekey mv --into`. They are those of verify.h, but the two
 * roots are planned together, as one may read the other, and their states are
 * pushed before the files are saved.
 */

#include "verify/pairs.h"

#include "base/file.h"
#include "config/tfvars.h"
#include "config/tree.h"
#include "edit/save.h"
#include "migrate/copy.h"
#include "migrate/push.h"
#include "terraform/manifest.h"

/* Plan the party's copies, and give those plans to the trials. */
static int plan_pair(struct verification *v, const struct pair *pair,
		     enum side when)
{
	int status;

	VEC_EACH (const struct remote *remote, pair->party->remotes)
		runner_say(v->runner, "planning the state%s %s the edit",
			   remote->workspace->label,
			   when == BEFORE ? "before" : "after");
	status = party_rehearse(&v->migration, pair->party, true);
	for (enum side side = BEFORE; side <= AFTER; side++)
		pair->trials[side]->plans[when] =
			pair->trials[side]->remote.rehearsal;
	return status;
}

static int plan_old_code(struct verification *v, const struct pairs *pairs)
{
	if (prepare_mirror(v) < 0)
		return -1;
	VEC_EACH_PTR (const struct pair *pair, *pairs) {
		if (pair_states_before(v, pair) < 0 ||
		    plan_pair(v, pair, BEFORE) < 0)
			return -1;
		for (enum side side = BEFORE; side <= AFTER; side++) {
			struct trial *trial = pair->trials[side];

			trial->state = trial->remote.copy.state;
			trial->evidence = (struct evidence){
				v->roots.items[side]->root, &trial->state,
				probes_take(v->arena,
					    &trial->plans[BEFORE].plan),
				workspace_variable_files(
					trial->remote.workspace)
			};
			v->refactoring->learn(v->refactoring->context,
					      &trial->evidence);
		}
	}
	return 0;
}

/*
 * The blocks that go are in the first root's plan before the edit, and in the
 * second root's after it. Move their changes from one first plan to the other,
 * so that each root's two plans can be compared.
 */
static void hand_over(struct verification *v, struct plan *from,
		      struct plan *to)
{
	struct planned *all =
		NEW(v->arena, struct planned, from->count + to->count);
	size_t kept = 0, count = 0;

	for (size_t i = 0; i < to->count; i++)
		all[count++] = to->changes[i];
	for (size_t i = 0; i < from->count; i++) {
		if (goes_along(v, &from->changes[i].addr))
			all[count++] = from->changes[i];
		else
			from->changes[kept++] = from->changes[i];
	}
	planned_sort(all, count);
	from->count = kept;
	to->changes = all;
	to->count = count;
}

static int judge_pair(struct verification *v, const struct pair *pair)
{
	static const struct redirects none;

	hand_over(v, &pair->trials[BEFORE]->plans[BEFORE].plan,
		  &pair->trials[AFTER]->plans[BEFORE].plan);
	for (enum side side = BEFORE; side <= AFTER; side++) {
		struct trial *trial = pair->trials[side];
		struct str unknown = outputs_after(v->arena, &trial->remote,
						   &trial->plans[AFTER].plan)
					     .unknown;

		if (unknown.ptr)
			return error_refuse(
				v->err,
				"the state%s would need output.%.*s, which only an apply can tell; apply what is pending first",
				trial->remote.workspace->label,
				STR_ARG(unknown));
		v->roots.items[side]->fixed = &none;
		if (moves_in_state(v->arena, &none, &trial->state,
				   &trial->relocation, v->err) < 0)
			return -1;
		judge_trial(v, v->roots.items[side], trial);
	}
	if (v->err->fault ||
	    outputs_add_to_copies(&v->migration, pair->party) < 0)
		return -1;
	return pushes_order(&v->migration, pair->party);
}

/*
 * The second root is planned with all the first's providers, and keeps those
 * that its plans name.
 */
static int plan_new_code(struct verification *v, const struct pairs *pairs)
{
	struct directory *from = &v->roots.items[BEFORE]->directory,
			 *to = &v->roots.items[AFTER]->directory;
	struct input lock = { .name = path_from(v->arena, to->home,
						LOCK_FILE) };
	struct buf configurations = { .arena = v->arena };
	struct config edited;
	struct str text;

	if (mirror_edits(v, &edited) < 0 || prepare_mirror(v) < 0 ||
	    lock_borrow(to, from) < 0 ||
	    manifest_stage_borrowed(to, edited.roots.items[AFTER].folder, from,
				    &v->refactoring->transfer->blocks) < 0)
		return -1;
	from->staged_code = config_home(&edited);
	to->staged_code = edited.roots.items[AFTER].folder;
	VEC_EACH_PTR (const struct pair *pair, *pairs) {
		if (pair_settle(v, pair, config_home(&edited)) < 0 ||
		    plan_pair(v, pair, AFTER) < 0 || judge_pair(v, pair) < 0)
			return -1;
		buf_add(&configurations,
			pair->trials[AFTER]->plans[AFTER].plan.configuration);
	}
	buf_putc(&configurations, '\n');
	text = lock_merged(to, from, buf_str(&configurations));
	to->needs_init = text.ptr != NULL;
	lock.bytes = file_bytes(v->arena, lock.name);
	if (text.ptr)
		edits_rewrite(&v->edits, &lock, text);
	return 0;
}

/*
 * Git cannot bring back a file that it ignores, so the first root's keeps its
 * values. Terraform only warns of a value that has no variable.
 */
static int keep_ignored_values(struct verification *v)
{
	VEC_EACH (const struct edited_file *file, v->edits.files) {
		if (!is_tfvars_name(file->name) || file->origin ||
		    !file->before.len || !ignored_by(v, file->path))
			continue;
		edits_rewrite(&v->edits, &(struct input){ .name = file->name },
			      file->before);
		runner_say(
			v->runner,
			"git ignores %s, so it keeps the values that moved; delete those once you need no undo",
			file->name);
	}
	return edits_settle(&v->edits, v->err);
}

/*
 * Values go from the file `origin` to the file `name`, as from secret.tfvars to
 * ../network/secret.tfvars. Refuse if git ignores `origin`, and would not ignore
 * `name`. A new root gets a copy of the source root's .gitignore, which git
 * cannot be asked about yet, so a pattern in that file counts for both.
 */
static void check_still_ignored(struct verification *v, const char *origin,
				const char *name)
{
	const char *path = path_real(v->arena, name),
		   *ignore_file = ignored_by(v, path_real(v->arena, origin));
	bool is_copied =
		edits_find(&v->edits,
			   path_from(v->arena,
				     v->roots.items[AFTER]->root->path,
				     ".gitignore")) &&
		ignore_file &&
		!strcmp(ignore_file, path_real(v->arena, ".gitignore"));

	if (ignore_file && !is_copied && path_is_within(path, v->config->top) &&
	    !ignored_by(v, path))
		error_refuse(
			v->err,
			"git ignores %s, whose values would go to %s; add that to a .gitignore too",
			origin, name);
}

static int check_values_ignored(struct verification *v)
{
	const struct transfer_end *to = &v->refactoring->transfer->ends[AFTER];

	if (check_git_works(v) < 0)
		return -1;
	VEC_EACH (const struct edited_file *file, v->edits.files)
		if (file->origin)
			check_still_ignored(v, file->origin, file->name);
	if (!to->root->folder->sources.count)
		check_still_ignored(v, "terraform.tfstate",
				    path_from(v->arena, to->root->path,
					      "terraform.tfstate"));
	return error_status(v->err);
}

static const char *half_done(struct verification *v)
{
	return arena_printf(
		v->arena,
		"no file was changed, but the states may have been: an apply here or in %s could destroy objects, "
		"so apply in neither, and run this again to finish",
		root_name(v->roots.items[AFTER]));
}

/*
 * Nothing can be said after a SIGKILL, so the danger is named before it begins.
 */
static int push_and_save(struct verification *v, const char **standing)
{
	struct migration *m = &v->migration;
	const char *second = root_name(v->roots.items[AFTER]);
	struct journal journal;
	int status;

	if (save_begin(&journal, &v->edits, v->err) < 0)
		return -1;
	runner_say(
		v->runner,
		"until this is done, an apply here or in %s could destroy objects; if it stops, run the same command again",
		second);
	status = signal_caught() ? -1 : push_all(m);
	if (status < 0)
		save_abandon(&journal);
	else
		status = save_commit(&journal, v->err);
	if (any_push_begun(m))
		*standing = half_done(v);
	return status;
}

int transfer_run(struct verification *v, const char **standing)
{
	const struct refactoring *refactoring = v->refactoring;
	struct pairs pairs = { 0 };

	if (!refactoring->transfer->blocks.count) {
		runner_say(v->runner, "nothing is left to move");
		return 0;
	}
	for (enum side side = BEFORE; side <= AFTER; side++)
		if (is_skipped(v->arena, &v->options->skipped,
			       v->config->roots.items[side].path))
			return error_refuse(
				v->err,
				"the move needs both roots; give --skip only a workspace or a .tfvars file");
	if (roots_pull(v, NULL) < 0)
		return -1;
	for (enum side side = BEFORE; side <= AFTER; side++)
		v->roots.items[side]->directory.err = v->err;
	v->allowances.output_actions =
		1U << ACTION_CREATE | 1U << ACTION_DELETE;
	if (pairs_make(v, &pairs) < 0)
		return -1;
	VEC_EACH_PTR (const struct pair *pair, pairs)
		if (holds_arrivals(v, &pair->trials[AFTER]->remote.pulled))
			*standing = half_done(v);
	if (check_unseen(v) < 0 || plan_old_code(v, &pairs) < 0 ||
	    refactoring->edit(refactoring->context, &v->edits, &v->fixed) < 0 ||
	    check_values_ignored(v) < 0 || keep_ignored_values(v) < 0)
		return -1;
	/* The patch helps to see why the plans differ. */
	if (plan_new_code(v, &pairs) < 0) {
		if (!v->options->pushes)
			show_patch(v);
		else if (!v->err->hint)
			v->err->hint = "to see the patch, leave out --push";
		return -1;
	}
	if (check_code_unchanged(v) < 0 || show_patch(v) < 0 ||
	    (v->options->pushes && push_and_save(v, standing) < 0))
		return -1;
	if (v->options->pushes)
		tell_what_is_next(v);
	else
		runner_say(
			v->runner,
			"the rehearsal passed, and nothing was changed; run this again with --push");
	return 0;
}
