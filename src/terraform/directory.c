/*
 * Finds the program to run in a directory, its environment, and its selected
 * workspace.
 */

#include "terraform/call.h"

#include "base/file.h"

static bool is_terragrunt(const char *command)
{
	return str_starts(str_from(path_name(command)), STR("terragrunt"));
}

int directory_find_program(struct directory *directory)
{
	struct arena *arena = directory->runner->arena;
	const char *command = directory->runner->command;

	directory->path =
		path_real(arena, directory->home ? directory->home : ".");
	directory->environment = environment_own(arena);
	if (directory->kind == DIRECTORY_AS_COMMAND)
		directory->kind = is_terragrunt(command) ? DIRECTORY_UNIT
							 : DIRECTORY_PLAIN;
	if (directory->kind == DIRECTORY_UNIT && !is_terragrunt(command))
		command = "terragrunt";
	if (directory->kind == DIRECTORY_PLAIN && is_terragrunt(command))
		command = terragrunt_binary(arena, &directory->environment);
	directory->command = command;
	directory->program =
		program_find(arena, command, &directory->environment);
	if (!directory->program)
		return error_at(directory->err, NULL,
				"cannot find %s; install it, or set TERRAFORM",
				command);
	/*
	 * The wrapper that GitHub's setup actions install copies all output,
	 * and so each state, to the file in GITHUB_OUTPUT. Give it a private
	 * file instead.
	 */
	if (environment_get(&directory->environment, "GITHUB_OUTPUT"))
		environment_set(
			arena, &directory->environment, "GITHUB_OUTPUT",
			private_file(directory, "step-outputs", STR("")));
	return error_status(directory->err);
}

int directory_open(struct directory *directory)
{
	if (directory_find_program(directory) < 0)
		return -1;
	return directory->kind == DIRECTORY_UNIT ? terragrunt_enter(directory)
						 : 0;
}

const char *directory_file(const struct directory *directory, const char *name)
{
	return path_from(directory->runner->arena, directory->path, name);
}

const char *private_file(const struct directory *directory, const char *name,
			 struct str text)
{
	const char *path = private_path(directory->runner->arena, name);

	file_write(path, text, WRITE_NEW, directory->err);
	return path;
}

const char *directory_data(const struct directory *directory)
{
	const char *data =
		environment_get(&directory->environment, "TF_DATA_DIR");

	return directory_file(directory, data ? data : ".terraform");
}

struct json *directory_json(const struct directory *directory, const char *name)
{
	struct arena *arena = directory->runner->arena;
	struct str text = file_text(
		arena, path_from(arena, directory_data(directory), name));

	return text.len ? json_parse(arena, text, NO_ERRORS(arena)) : NULL;
}

/*
 * Look in the two places where `workspace show` looks. Running that command is
 * no good, as a wrapper may add lines to its answer.
 */
const char *directory_workspace(const struct directory *directory)
{
	struct arena *arena = directory->runner->arena;
	const char *name =
		environment_get(&directory->environment, "TF_WORKSPACE");
	struct str selected =
		file_text(arena, path_from(arena, directory_data(directory),
					   "environment"));

	if (name)
		return name;
	return selected.len && str_trim(selected).len
		       ? str_cstr(arena, str_trim(selected))
		       : "default";
}

const char *directory_place(const struct directory *directory)
{
	return directory->home ? arena_printf(directory->runner->arena, "in %s",
					      directory->home)
			       : "here";
}

const char *directory_for_user(const struct directory *directory)
{
	const struct runner *runner = directory->runner;

	return directory->home ? path_from(runner->arena, runner->moved_to,
					   directory->home)
			       : runner->moved_to;
}
