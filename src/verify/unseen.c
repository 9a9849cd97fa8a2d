/*
 * check_unseen() of verification.h. One directory often serves several
 * environments, of which only one is initialised:
 *
 *   terraform init -backend-config=prod.tfbackend
 *   terraform apply -var-file=prod.tfvars
 *
 * No plan of ours covers the others. Their signs are a .tfvars file that no plan
 * uses, and a backend block that does not say where the state is.
 */

#include "verify/verification.h"

#include "base/path.h"
#include "config/tfvars.h"
#include "config/tree.h"

static struct map used_files(struct verification *v)
{
	struct map used = { .arena = v->arena };

	VEC_EACH (struct reached *reached, v->roots) {
		VEC_EACH (struct workspace *workspace, reached->workspaces) {
			struct strings files =
				workspace_variable_files(workspace);

			VEC_EACH (const char *file, files)
				map_add(&used,
					str_from(path_real(v->arena, file)));
		}
	}
	return used;
}

/*
 * Why the moves of that root may depend on a .tfvars file, as the start of a
 * message; NULL if they do not.
 */
static const char *why_file_matters(struct verification *v,
				    const struct reached *reached,
				    const char *name)
{
	struct map names = { .arena = v->arena };
	struct error err = { .arena = v->arena };

	tfvars_add_names(v->arena, name, &names, &err);
	VEC_EACH (const struct declaration *variable,
		  v->refactoring->variables) {
		if (variable->folder != reached->root->folder)
			continue;
		if (err.fault)
			return arena_printf(
				v->arena,
				"%s cannot be read (%s), and may set %.*s",
				name, err.errors.kept[0].text,
				STR_ARG(variable->name));
		if (map_get(&names, variable->name))
			return arena_printf(v->arena, "%s sets %.*s", name,
					    STR_ARG(variable->name));
	}
	return NULL;
}

static void check_variable_file(struct verification *v, struct reached *reached,
				const char *path)
{
	const char *name = path_relative(v->arena, path_real(v->arena, "."),
					 path),
		   *root = path_real(v->arena, reached->root->path),
		   *why = why_file_matters(v, reached, name);

	if (!why)
		return;
	if (is_skipped(v->arena, &v->options->skipped, path))
		root_skip(v, reached, name,
			  "-- -var-file=", path_relative(v->arena, root, path));
	else if (v->options->only_shows)
		runner_say(v->runner, "the patch lacks the moved blocks for %s",
			   name);
	else
		error_refuse(
			v->err,
			"%s, on which the moves depend, and no plan uses it; if it is a workspace's, "
			"end with -- '-var-file={workspace}.tfvars', and otherwise pass --skip %s",
			why, shell_word(v->arena, name));
}

/*
 * The files that may be meant for a root: its own, those of no root, and those
 * beside a file that its plan reads.
 */
static struct strings files_near(struct verification *v,
				 const struct reached *reached)
{
	struct strings files = { 0 },
		       read = workspace_variable_files(
			       reached->trials.items[0]->remote.workspace);

	VEC_EACH (const char *path, reached->root->variable_files)
		strings_add(v->arena, &files, path);
	VEC_EACH (const char *path, v->config->loose_files)
		strings_add(v->arena, &files, path);
	VEC_EACH (const char *path, read) {
		struct strings beside =
			tfvars_in(v->arena, path_directory(v->arena, path));

		for (size_t i = 0;
		     !tfvars_is_automatic(path_name(path)) && i < beside.count;
		     i++)
			strings_add(v->arena, &files, beside.items[i]);
	}
	return strings_unique(v->arena, &files);
}

/* Terragrunt copies a unit's automatic files to where they are read. */
static void check_files(struct verification *v, struct reached *reached,
			const struct map *used)
{
	struct strings files = files_near(v, reached);

	VEC_EACH (const char *path, files)
		if (!map_get(used, str_from(path_real(v->arena, path))) &&
		    !(reached->root->is_unit &&
		      tfvars_is_automatic(path_name(path))))
			check_variable_file(v, reached, path);
}

/*
 * Whether a variable on which the moves depend is set where we would not find
 * another environment's value: by -var, in the environment, or in a file that is
 * outside the tree or not named .tfvars.
 */
static bool has_outside_value(struct verification *v,
			      const struct reached *reached)
{
	struct map names = workspace_variable_names(reached->selected);
	struct strings files = workspace_variable_files(reached->selected);

	VEC_EACH (const char *file, files)
		if (!is_tfvars_name(file) ||
		    !path_is_within(path_real(v->arena, file), v->config->top))
			tfvars_add_names(v->arena, file, &names,
					 NO_ERRORS(v->arena));
	VEC_EACH (const struct declaration *variable, v->refactoring->variables)
		if (variable->folder == reached->root->folder &&
		    map_get(&names, variable->name))
			return true;
	return false;
}

/*
 * Moved blocks that are true in every state serve the unseen ones too. A push
 * does not, and neither do a prune, or keys that come from outside the code.
 */
static void check_backend(struct verification *v, struct reached *reached)
{
	const struct refactoring *refactoring = v->refactoring;
	const char *name = root_name(reached);

	if (!reached->selected || reached->root->is_unit ||
	    (refactoring->transfer && reached == v->roots.items[AFTER]) ||
	    !backend_is_partial(&reached->directory,
				backend_block(reached->root->folder)))
		return;
	if (!v->options->pushes && !refactoring->needs_all_states &&
	    !has_outside_value(v, reached))
		return;
	if (v->options->has_one_backend)
		VEC_ADD(v->arena, reached->skipped,
			(struct skipped){
				arena_printf(v->arena,
					     "any other backend of %s", name),
				"" });
	else
		error_refuse(
			v->err,
			"the backend block of %s does not say where the state is, so other states may share this code "
			"and would plan to destroy; pass --this-backend if there are none, or if you see to them yourself",
			name);
}

int check_unseen(struct verification *v)
{
	struct map used = used_files(v);

	VEC_EACH (struct reached *reached, v->roots) {
		check_backend(v, reached);
		if (v->refactoring->variables.count && reached->trials.count)
			check_files(v, reached, &used);
	}
	return error_status(v->err);
}
