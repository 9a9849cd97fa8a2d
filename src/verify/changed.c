/* What the user has edited, as git sees it. */

#include "verify/verification.h"

#include "base/file.h"
#include "base/path.h"
#include "terraform/private.h"

static bool is_code(struct str name)
{
	static const char *const endings[] = { ".tf", ".tofu", ".tfvars",
					       ".json", ".hcl" };

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (str_ends(name, str_from(endings[i])))
			return true;
	return false;
}

/* Empty outside a work tree, or without git. */
static struct str status_of(struct verification *v)
{
	static const char *const words[] = { "git",
					     "--no-optional-locks",
					     "status",
					     "--porcelain",
					     "-z",
					     "--no-renames",
					     "--untracked-files=all" };
	struct strings environment = environment_own(v->arena);
	struct command command = { .environment = &environment,
				   .directory = v->config->top,
				   .output = private_path(v->arena, "status"),
				   .errors = "/dev/null" };
	struct error unheard = { .arena = v->arena };
	struct input output = { 0 };
	pid_t child;

	for (size_t i = 0; i < COUNT_OF(words); i++)
		strings_add(v->arena, &command.arguments, words[i]);
	child = process_start(&command, &unheard);
	if (child > 0 && process_wait(&child) == 0)
		file_read(v->arena, command.output, &output, &unheard);
	return output.bytes;
}

struct map changed_paths(struct verification *v)
{
	struct map paths = { .arena = v->arena };

	/* Each entry is two letters, a space, and a path from the top of the work tree. */
	for (struct str rest = status_of(v); rest.len;) {
		struct str entry = str_cut(&rest, '\0');
		const char *path;

		if (entry.len <= 3 || !is_code(entry))
			continue;
		path = path_joined(v->arena, v->config->top,
				   str_skip(entry, 3));
		map_add(&paths, str_from(path));
		map_add(&paths, str_from(path_directory(v->arena, path)));
	}
	return paths;
}
