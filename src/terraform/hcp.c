/*
 * The checks for HCP Terraform. We do not call its API. Each check runs a
 * harmless Terraform command that fails in just the case that we want to find.
 */

#include "terraform/call.h"

#include "config/tfvars.h"
#include "terraform/backend.h"

/* No configuration has this, so a command that names it does nothing. */
#define NOTHING "terraform_data.tfrekey_asks_only"

bool is_hcp(const struct directory *directory)
{
	return !strcmp(backend_read(directory, "").type, "remote");
}

/*
 * The names of the root's variables that get no value on this machine, with
 * commas between; NULL after an error.
 */
static char *missing_variables(const struct workspace *workspace)
{
	const struct directory *directory = workspace->directory;
	struct buf missing = { .arena = directory->runner->arena };
	struct map given = workspace_variable_names(workspace);
	struct strings files = workspace_variable_files(workspace);
	const struct declarations *all;
	struct config config;

	if (config_read(missing.arena, directory->path, &config,
			directory->err) < 0)
		return NULL;
	VEC_EACH (const char *file, files)
		tfvars_add_names(missing.arena, file, &given,
				 NO_ERRORS(missing.arena));
	all = &config_home(&config)->declarations;
	VEC_EACH (const struct declaration *declaration, *all)
		if (declaration->kind == DECLARED_VARIABLE &&
		    !map_get(&given, declaration->name))
			buf_printf(&missing, "%s%.*s", missing.len ? ", " : "",
				   STR_ARG(declaration->name));
	return buf_cstr(&missing);
}

/* Queue a call, and refuse if it fails. */
static void require(struct call call, const char *words, const char *refusal)
{
	call.failure = refusal;
	call.is_refusal = true;
	call_queue(call, words);
}

void hcp_check(struct workspace *workspace, bool will_push)
{
	const struct directory *directory = workspace->directory;
	struct arena *arena = directory->runner->arena;
	const char *missing;

	if (!is_hcp(directory))
		return;
	/*
	 * Terraform compares the versions for any command that could write,
	 * even in a dry run.
	 */
	if (will_push && !push_has_flag(directory, "ignore-remote-version"))
		require((struct call){ workspace, .verb = VERB_REMOVE },
			"-no-color -dry-run -lock=false " NOTHING,
			arena_printf(
				arena,
				"workspace %s would refuse a push from this %s, as said above; run the version that it "
				"is set to",
				workspace->name, directory->command));
	/*
	 * To find out whether the workspace plans remotely, pass -parallelism:
	 * Terraform refuses that for a remote plan, before it starts any run. A
	 * local plan with this -target does nothing.
	 */
	missing = missing_variables(workspace);
	if (missing && *missing)
		require((struct call){ workspace, VERB_PLAN,
				       workspace->arguments.variables,
				       .is_quiet = true },
			"-input=false -no-color -lock=false -refresh=false -parallelism=3 -target=" NOTHING,
			arena_printf(
				arena,
				"workspace %s does not plan on this machine, so HCP Terraform may hold values that a "
				"rehearsal would take from defaults; give each of these variables here, as "
				"TF_VAR_name or after --: %s",
				workspace->name, missing));
}
