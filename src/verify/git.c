/*
 * What git says of the user's files: which are edited, and which are ignored.
 */

#include "verify/verification.h"

#include "base/file.h"

#include <unistd.h>

static const char *const code_endings[] = { ".tf",   ".tofu", ".tfvars",
					    ".json", ".hcl",  NULL };

/*
 * What it prints; absent if it fails, as it does outside a work tree, or if
 * there is no git.
 */
static struct str git(struct verification *v, const char *words)
{
	struct command command = { v->config->top,
				   .environment = environment_own(v->arena) };
	struct error unheard = { .arena = v->arena };

	shell_split(v->arena, &command.arguments, "git --no-optional-locks");
	return process_run(&command, words, &unheard)
		       ? file_bytes(v->arena, command.output)
		       : NO_STR;
}

int check_git_works(struct verification *v)
{
	if (access(path_from(v->arena, v->config->top, ".git"), F_OK) < 0 ||
	    git(v, "rev-parse --git-dir").len)
		return 0;
	return error_at(
		v->err, NULL,
		"git fails in %s, so it cannot say which files are edited or ignored; "
		"install git, or mend what 'git status' reports",
		v->config->top);
}

/* With -v, git prints a line that starts with "FILE:LINE:PATTERN". */
const char *ignored_by(struct verification *v, const char *path)
{
	const char *word = shell_word(v->arena, path);
	struct str line;

	/* With -v, git also succeeds for a pattern that starts with "!". */
	if (!git(v, arena_printf(v->arena, "check-ignore -- %s", word)).len)
		return NULL;
	line = git(v,
		   arena_printf(v->arena,
				"-c core.quotePath=false check-ignore -v -- %s",
				word));
	return path_from(v->arena, v->config->top,
			 str_cstr(v->arena, str_cut(&line, ':')));
}

struct map changed_paths(struct verification *v)
{
	struct map paths = { .arena = v->arena };

	/*
	 * Each entry is two letters, a space, and a path from the top of the
	 * work tree.
	 */
	for (struct str rest = git(
		     v,
		     "status --porcelain -z --no-renames --untracked-files=all");
	     rest.len;) {
		struct str entry = str_cut(&rest, '\0');
		const char *path;

		if (entry.len <= 3 ||
		    !path_ends(str_cstr(v->arena, entry), code_endings))
			continue;
		path = path_joined(v->arena, v->config->top,
				   str_skip(entry, 3));
		map_add(&paths, str_from(path));
		map_add(&paths, str_from(path_directory(v->arena, path)));
	}
	return paths;
}
