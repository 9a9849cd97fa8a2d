#include "migrate/directory.h"

#include "migrate/files.h"
#include "migrate/terragrunt.h"

int directory_open(struct arena *arena, const char *command, const char *home,
		   struct directory *directory, struct error *err)
{
	const char *slash = strrchr(command, '/');
	const char *outputs = private_path(arena, "step-outputs");

	*directory =
		(struct directory){ .command = command,
				    .home = home,
				    .path = home ? path_absolute(arena, home)
						 : NULL,
				    .environment = environment_own(arena) };
	directory->program =
		program_find(arena, command, &directory->environment);
	if (!directory->program)
		return error_at(err, NULL,
				"cannot find %s; install it, or set TERRAFORM",
				command);
	/* The wrapper of GitHub's setup actions copies each state and plan there. */
	if (environment_get(&directory->environment, "GITHUB_OUTPUT")) {
		if (file_write(outputs, STR(""), WRITE_NEW, err) < 0)
			return -1;
		directory->environment =
			environment_with(arena, &directory->environment,
					 "GITHUB_OUTPUT", outputs);
	}
	if (str_starts(str_from(slash ? slash + 1 : command),
		       STR("terragrunt")))
		return terragrunt_enter(arena, directory, err);
	return 0;
}

const char *directory_data(struct arena *arena,
			   const struct directory *directory)
{
	const char *data =
		environment_get(&directory->environment, "TF_DATA_DIR");

	return path_absolute(arena, path_from(arena, directory->path,
					      data ? data : ".terraform"));
}

/* `workspace show` looks in these two places, and a wrapper would add to its answer. */
const char *directory_workspace(struct arena *arena,
				const struct directory *directory)
{
	const char *name =
		environment_get(&directory->environment, "TF_WORKSPACE");
	struct input selected = { 0 };

	if (name)
		return name;
	file_read(arena,
		  path_from(arena, directory_data(arena, directory),
			    "environment"),
		  &selected, &(struct error){ .arena = arena });
	if (!selected.text.len || !str_trim(selected.text).len)
		return "default";
	return arena_printf(arena, "%.*s", STR_ARG(str_trim(selected.text)));
}
