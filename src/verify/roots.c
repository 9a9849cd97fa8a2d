/*
 * The roots that an edit reaches: open them, pull their states, and decide what
 * the failure of one means for the run.
 */

#include "verify/verification.h"

#include "base/path.h"
#include "config/tfvars.h"
#include "config/tree.h"

#include <stdlib.h>

const char *root_name(const struct reached *reached)
{
	return path_label(reached->directory.home);
}

static void add_root(struct verification *v, const struct root *root)
{
	const struct verify_options *options = v->options;
	struct reached *reached = NEW(v->arena, struct reached, 1);
	bool is_home = root == v->config->roots.items;

	*reached =
		(struct reached){ root, TO_PLAN, .err = { .arena = v->arena } };
	reached->directory = (struct directory){
		v->runner, &reached->err, is_home ? NULL : root->path,
		root->is_unit ? DIRECTORY_UNIT : DIRECTORY_PLAIN,
		.is_quiet = options->only_shows
	};
	if (v->refactoring->transfer)
		reached->directory.code = reached->directory.staged_code =
			root->folder;
	if (!root->has_state || options->only_validates)
		reached->treatment =
			options->only_shows ? LEFT_OUT : TO_VALIDATE;
	if (is_skipped(v->arena, &options->skipped, root->path)) {
		reached->treatment = LEFT_OUT;
		if (root->has_state)
			VEC_ADD(v->arena, reached->skipped,
				(struct skipped){ root_name(reached), "" });
	}
	VEC_ADD(v->arena, v->roots, reached);
}

/*
 * If the run can do without a root in which Terraform failed, say what that
 * means; otherwise give NULL.
 */
static const char *excuse_for(struct verification *v,
			      const struct reached *reached)
{
	const struct refactoring *refactoring = v->refactoring;
	const char *name = root_name(reached);
	bool is_home = !reached->directory.home;

	if (v->options->only_shows)
		return arena_printf(
			v->arena,
			refactoring->needs_values
				? "the patch lacks the moved blocks for %s"
				: "the state of %s is not checked",
			name);
	if (v->has_edited)
		return NULL;
	if (reached->treatment == TO_VALIDATE &&
	    !(is_home && v->options->only_validates))
		return arena_printf(v->arena,
				    "%s has no state, and is left out", name);
	if (is_home || refactoring->transfer || refactoring->needs_values ||
	    refactoring->needs_plans || v->options->pushes)
		return NULL;
	return arena_printf(v->arena,
			    "%s needs no blocks of its own, and is left out",
			    name);
}

/*
 * Terraform's own error for a .tfvars file in the wrong encoding, or with the
 * wrong line ends, does not name that cause. So add the parser's.
 */
static void add_file_errors(struct verification *v, struct reached *reached)
{
	struct strings files = workspace_variable_files(reached->selected);

	VEC_EACH (const char *file, files)
		tfvars_add_names(
			v->arena,
			path_relative(v->arena, path_real(v->arena, "."), file),
			&(struct map){ .arena = v->arena }, &reached->err);
}

/*
 * Decide what it means that Terraform failed in a root. The root is left out if
 * the run can do without it. Otherwise the run fails: with status 2 for the
 * current directory, and as a refusal for another root.
 */
static void judge_failure(struct verification *v, struct reached *reached)
{
	const char *name = root_name(reached), *excuse = excuse_for(v, reached);
	bool is_home = !reached->directory.home;

	reached->treatment = LEFT_OUT;
	if (excuse) {
		runner_say(v->runner, "%s: %s", excuse,
			   reached->err.errors.kept[0].text);
		reached->trials.count = 0;
		return;
	}
	if (reached->selected && !v->has_edited)
		add_file_errors(v, reached);
	error_take(v->err, &reached->err,
		   !is_home && !v->refactoring->transfer);
	if (v->refactoring->transfer)
		return;
	if (v->has_edited)
		error_refuse(
			v->err,
			"the edited code fails in %s; see the patch with -n",
			name);
	else if (!is_home)
		error_refuse(
			v->err,
			"%s shares this code and cannot be planned from here; mend that, or pass --skip %s",
			name, shell_word(v->arena, name));
	if (!v->has_edited && reached->names.count > 1 && !v->err->hint)
		v->err->hint =
			"give each workspace its variables with -- '-var-file={workspace}.tfvars', "
			"or leave one out with --skip DIR@WORKSPACE";
}

int roots_wait(struct verification *v)
{
	if (runner_wait(v->runner) < 0)
		return -1;
	VEC_EACH (struct reached *reached, v->roots)
		if (reached->treatment != LEFT_OUT && reached->err.fault)
			judge_failure(v, reached);
	return error_status(v->err);
}

struct workspace *workspace_of(struct verification *v, struct reached *reached,
			       const char *name)
{
	struct workspace *workspace = workspace_new(
		&reached->directory, name, &v->options->plan_arguments, false);
	struct buf label = { .arena = v->arena };

	if (!workspace)
		return NULL;
	if (reached->names.count > 1)
		buf_printf(&label, " of workspace %s", name);
	if (reached->directory.home)
		buf_printf(&label, " in %s", reached->directory.home);
	workspace->label = buf_cstr(&label);
	workspace->watchlist = &v->watchlist;
	workspace->arguments.out = NULL;
	return workspace;
}

static void open_root(struct verification *v, struct reached *reached)
{
	const struct folder *folder = reached->root->folder;
	const char *data = getenv("TF_DATA_DIR");

	if (reached->directory.home && data && data[0] == '/') {
		error_at(
			&reached->err, NULL,
			"TF_DATA_DIR is an absolute path, so %s would be given another root's backend; make it relative",
			root_name(reached));
		return;
	}
	if (!folder) {
		error_at(&reached->err, NULL,
			 "Terragrunt does not say what the source of %s is",
			 root_name(reached));
		return;
	}
	if (folders_check(v->config, folders_under(v->arena, v->config, folder),
			  &reached->err) < 0 ||
	    directory_open(&reached->directory) < 0)
		return;
	reached->selected = workspace_of(
		v, reached, directory_workspace(&reached->directory));
	if (!reached->selected || reached->treatment != TO_PLAN)
		return;
	workspace_list(reached->selected, &reached->names);
	if (makes_first_plans(v))
		stage_prepare(reached->selected);
}

void root_skip(struct verification *v, struct reached *reached,
	       const char *name, const char *option, const char *value)
{
	VEC_ADD(v->arena, reached->skipped,
		(struct skipped){ name,
				  arena_printf(v->arena, " %s%s", option,
					       shell_word(v->arena, value)) });
}

static bool is_workspace_skipped(struct verification *v,
				 const struct reached *reached,
				 const char *name)
{
	return is_skipped(v->arena, &v->options->skipped,
			  arena_printf(v->arena, "%s@%s",
				       path_real(v->arena, reached->root->path),
				       name));
}

static void pull_root(struct verification *v, struct reached *reached)
{
	VEC_EACH (const char *name, reached->names) {
		struct trial *trial = NEW(v->arena, struct trial, 1);
		struct workspace *workspace = workspace_of(v, reached, name);

		if (!workspace)
			return;
		VEC_ADD(v->arena, reached->workspaces, workspace);
		if (is_workspace_skipped(v, reached, workspace->name)) {
			root_skip(v, reached,
				  arena_printf(v->arena, "the state%s",
					       workspace->label),
				  "--workspaces ", name);
			continue;
		}
		trial->remote.workspace = workspace;
		VEC_ADD(v->arena, reached->trials, trial);
		runner_say(v->runner, "pulling the state%s", workspace->label);
		workspace_pull(workspace, &trial->remote.pulled, false);
		if (makes_first_plans(v))
			hcp_check(workspace, v->options->pushes);
	}
}

static void survey(struct verification *v, const struct reached *reached)
{
	const struct refactoring *refactoring = v->refactoring;

	VEC_EACH (struct trial *trial, reached->trials)
		refactoring->survey(refactoring->context, reached->root,
				    &trial->remote.pulled);
	if (reached->root->has_state &&
	    (reached->treatment != TO_PLAN || reached->skipped.count))
		refactoring->survey(refactoring->context, reached->root, NULL);
}

/*
 * A workspace with no objects has no moves, and often no variables to plan
 * with.
 */
static void drop_empty(struct verification *v, struct reached *reached)
{
	size_t kept = 0;

	VEC_EACH (struct trial *trial, reached->trials)
		if (trial->remote.pulled.instance_count)
			reached->trials.items[kept++] = trial;
	reached->trials.count = kept;
	if (!kept && reached->treatment == TO_PLAN)
		reached->treatment =
			v->options->only_shows || reached->root->is_unit
				? LEFT_OUT
				: TO_VALIDATE;
}

int roots_pull(struct verification *v, const struct map *paths)
{
	const bool *is_reached =
		paths ? roots_reached(v->arena, v->config, paths) : NULL;
	bool any_state = false;

	for (size_t i = 0; i < v->config->roots.count; i++)
		if (is_reached ? is_reached[i] ||
					 (!i &&
					  config_home(v->config)->sources.count)
			       : i <= AFTER)
			add_root(v, &v->config->roots.items[i]);
	VEC_EACH (struct reached *reached, v->roots) {
		any_state |= reached->root->has_state;
		if (reached->treatment != LEFT_OUT)
			open_root(v, reached);
	}
	if (!any_state && v->options->only_shows &&
	    v->refactoring->needs_values)
		runner_say(
			v->runner,
			"the patch lacks the moved blocks, since there is no state");
	if (roots_wait(v) < 0)
		return -1;
	VEC_EACH (struct reached *reached, v->roots)
		if (reached->treatment == TO_PLAN)
			pull_root(v, reached);
	if (roots_wait(v) < 0)
		return -1;
	for (size_t i = 0; paths && i < v->roots.count; i++) {
		if (v->refactoring->survey)
			survey(v, v->roots.items[i]);
		drop_empty(v, v->roots.items[i]);
	}
	return 0;
}
