/* Lists the workspaces of a directory, and pulls and pushes their states. */

#include "terraform/call.h"

#include "base/file.h"
#include "config/tfvars.h"

static void read_list(struct call *call)
{
	struct directory *directory = call->workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct str text = file_text(arena, call->command.output);

	/*
	 * A backend without workspaces, such as http, has only the default one.
	 */
	if (call->errors.len &&
	    str_find(call->errors, STR("workspaces not supported"))) {
		strings_add(arena, call->context, "default");
		return;
	}
	if (!call->has_succeeded) {
		if (!directory->is_quiet)
			runner_relay(directory->runner, call->errors);
		error_at(
			directory->err, NULL,
			"'%s workspace list' failed; has '%s init' been run %s?",
			directory->command, directory->command,
			directory_place(directory));
		return;
	}
	while (text.len) {
		struct str line = str_cut(&text, '\n');

		if (str_starts(line, STR("* ")) || str_starts(line, STR("  ")))
			strings_add(
				arena, call->context,
				str_cstr(arena, str_trim(str_skip(line, 2))));
	}
}

void workspace_list(struct workspace *workspace, struct strings *names)
{
	call_queue((struct call){ workspace, VERB_LIST, .is_quiet = true,
				  .then = read_list, .context = names },
		   "");
}

static void read_state(struct call *call)
{
	const struct workspace *workspace = call->workspace;
	const struct directory *directory = workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct document document = { 0 };
	int found = call_document(call, arena, DOCUMENT_STATE,
				  workspace->watchlist, &document);

	if (!found)
		state_read_or_blank(arena, NO_STR, workspace->watchlist,
				    call->context, directory->err);
	else if (found > 0 &&
		 state_from_document(arena, &document, call->context,
				     directory->err) < 0)
		error_locate(directory->err, "the pulled state", document.text);
}

void workspace_pull(struct workspace *workspace, struct state *state,
		    bool must_finish)
{
	const struct directory *directory = workspace->directory;
	const char *failure = arena_printf(
		directory->runner->arena,
		"'%s state pull' failed; it needs '%s init' to have been run %s, "
		"and any variable that the backend or the encryption uses, after --",
		directory->command, directory->command,
		directory_place(directory));

	call_queue((struct call){ workspace, VERB_PULL,
				  .must_finish = must_finish,
				  .failure = failure, .then = read_state,
				  .context = state },
		   "");
}

int workspace_push(struct workspace *workspace, const char *path)
{
	struct directory *directory = workspace->directory;
	const struct call *call = call_queue(
		(struct call){ workspace, VERB_PUSH, .must_finish = true },
		shell_word(directory->runner->arena, path));

	runner_wait(directory->runner);
	return call->has_succeeded
		       ? 0
		       : error_at(directory->err, NULL, "the push%s failed",
				  workspace->label);
}

const char *workspace_push_line(const struct workspace *workspace,
				const char *path, const char *ending)
{
	const struct directory *directory = workspace->directory;
	struct strings variables = verb_variables(workspace, VERB_PUSH);
	struct arena *arena = directory->runner->arena;
	const char *place = directory_for_user(directory);
	struct buf line = { .arena = arena };
	bool is_unit = directory->kind == DIRECTORY_UNIT, lacks_values = false;

	if (place)
		buf_printf(&line, "(cd %s && ", shell_word(arena, place));
	if (directory->needs_init)
		buf_printf(&line, "%s init && ",
			   shell_word(arena, directory->command));
	buf_printf(&line, "TF_WORKSPACE=%s %s %sstate push",
		   shell_word(arena, workspace->name),
		   shell_word(arena, directory->command),
		   is_unit ? "run -- " : "");
	VEC_EACH (const char *word, variables) {
		if (variable_file_in(word))
			buf_printf(&line, " %s", shell_word(arena, word));
		else
			lacks_values = true;
	}
	if (is_unit)
		path = path_real(arena,
				 path_from(arena, directory->home, path));
	buf_printf(
		&line, " %s%s%s%s", shell_word(arena, path), place ? ")" : "",
		ending,
		lacks_values
			? " # with any -var that the backend or the encryption needs"
			: "");
	return buf_cstr(&line);
}

struct strings workspace_variable_files(const struct workspace *workspace)
{
	const struct directory *directory = workspace->directory;
	const struct strings *given = &workspace->arguments.all_variables;
	struct arena *arena = directory->runner->arena;
	struct strings all = tfvars_in(arena, directory->path), files = { 0 };

	VEC_EACH (const char *item, all)
		if (tfvars_is_automatic(path_name(item)))
			strings_add(arena, &files, item);
	VEC_EACH (const char *item, *given)
		if (variable_file_in(item))
			strings_add(arena, &files,
				    directory_file(directory,
						   variable_file_in(item)));
	return files;
}

struct map workspace_variable_names(const struct workspace *workspace)
{
	const struct strings *words = &workspace->arguments.all_variables,
			     *environment = &workspace->directory->environment;
	struct map names = { .arena = workspace->directory->runner->arena };

	VEC_EACH (const char *word, *words) {
		struct str rest = str_from(word);

		if (str_is(str_cut(&rest, '='), "-var"))
			map_add(&names, str_cut(&rest, '='));
	}
	VEC_EACH (const char *item, *environment) {
		struct str rest = str_from(item), name = str_cut(&rest, '=');

		if (str_starts(name, STR("TF_VAR_")))
			map_add(&names, str_skip(name, strlen("TF_VAR_")));
	}
	return names;
}
