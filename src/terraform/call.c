/*
 * Starts one command of Terraform, judges whether it succeeded, and picks its
 * JSON out of whatever a wrapper prints around it.
 */

#include "terraform/call.h"

#include "base/file.h"
#include "terraform/manifest.h"

#include <unistd.h>

static const char *const verbs[] = {
	[VERB_INIT] = "init",		[VERB_VALIDATE] = "validate",
	[VERB_LIST] = "workspace list", [VERB_PULL] = "state pull",
	[VERB_PUSH] = "state push",	[VERB_REMOVE] = "state rm",
	[VERB_PLAN] = "plan",		[VERB_SHOW] = "show -json",
};

/* A plan gets none, because its own arguments have them already. */
struct strings verb_variables(const struct workspace *workspace, enum verb verb)
{
	const struct directory *directory = workspace->directory;
	struct strings words = { 0 };

	if (verb == VERB_PLAN || verb == VERB_INIT || verb == VERB_VALIDATE ||
	    directory->takes_no_variables >> verb & 1)
		return words;
	VEC_EACH (const char *word, workspace->arguments.variables) {
		const char *file = variable_file_in(word);

		if (!file || access(directory_file(directory, file), F_OK) == 0)
			strings_add(directory->runner->arena, &words, word);
	}
	return words;
}

struct call *call_queue(struct call call, const char *words)
{
	struct runner *runner = call.workspace->directory->runner;
	struct call *queued = arena_copy(runner->arena, &call, sizeof(call));

	if (call.is_staged && !call.place)
		queued->place = call.workspace->directory->mirrored;
	queued->arguments = (struct strings){ 0 };
	strings_add_all(runner->arena, &queued->arguments, &call.arguments);
	shell_split(runner->arena, &queued->arguments, words);
	VEC_ADD(runner->arena, runner->queue, queued);
	return queued;
}

/* An `init` is for the stage, so it lacks what is meant for the real backend. */
static void set_environment(struct call *call)
{
	static const char *const not_for_init[] = { "TF_CLI_ARGS",
						    "TF_CLI_ARGS_init",
						    "TF_ENCRYPTION",
						    "TF_WORKSPACE" };
	const struct directory *directory = call->workspace->directory;
	struct strings *environment = &call->command.environment;
	struct arena *arena = directory->runner->arena;

	*environment = directory->environment;
	if (call->is_staged)
		environment_set(arena, environment, "TF_DATA_DIR",
				on_stage(directory, "data"));
	for (size_t i = 0;
	     call->verb == VERB_INIT && i < COUNT_OF(not_for_init); i++)
		environment_set(arena, environment, not_for_init[i], NULL);
	environment_set(arena, environment, "PWD", call->command.directory);
	if (call->verb >= VERB_PULL)
		environment_set(arena, environment, "TF_WORKSPACE",
				call->workspace->name);
}

bool call_start(struct call *call)
{
	const struct directory *directory = call->workspace->directory;
	struct strings variables = verb_variables(call->workspace, call->verb);
	struct arena *arena = directory->runner->arena;
	struct command *command = &call->command;

	if (directory->err->fault && !call->must_finish)
		return false;
	*command =
		(struct command){ call->place ? call->place : directory->path,
				  .must_finish = call->must_finish };
	set_environment(call);
	strings_add(arena, &command->arguments, directory->program);
	shell_split(arena, &command->arguments, verbs[call->verb]);
	call_add_words(call, &variables);
	call_add_words(call, &call->arguments);
	call->has_variables = variables.count > 0;
	return process_start(command, directory->err);
}

/*
 * If Terraform fails on a lock file of OpenTofu's, it advises overwriting that
 * file. Give better advice.
 */
static void suggest_tofu(const struct directory *directory)
{
	struct str lock = file_text(directory->runner->arena,
				    directory_file(directory, LOCK_FILE));

	if (!strcmp(directory->command, "terraform") && lock.len &&
	    str_find(lock, STR("registry.opentofu.org")))
		directory->err->hint =
			"the lock file is OpenTofu's; set TERRAFORM=tofu";
}

static bool has_error_line(struct str text)
{
	return text.len && (str_starts(text, STR("Error: ")) ||
			    str_find(text, STR("\nError: ")) ||
			    str_find(text, STR("\u2502 Error: ")));
}

static bool is_success(const struct call *call, int status)
{
	/* With -detailed-exitcode, 2 means changes. */
	bool is_plan = call->verb == VERB_PLAN;

	return (status == 0 || (is_plan && status == 2)) &&
	       !has_error_line(call->errors) &&
	       !(is_plan && has_error_line(file_text(
				    call->workspace->directory->runner->arena,
				    call->command.output)));
}

void call_end(struct call *call, int status)
{
	struct directory *directory = call->workspace->directory;
	struct runner *runner = directory->runner;

	call->errors = file_text(runner->arena, call->command.errors);
	/*
	 * Which commands know -var depends on the program and on its version.
	 */
	if (status > 0 && call->has_variables && call->errors.len &&
	    str_find(call->errors, STR("not defined: -var"))) {
		directory->takes_no_variables |= 1U << call->verb;
		VEC_ADD(runner->arena, runner->queue, call);
		return;
	}
	call->has_succeeded = is_success(call, status);
	if (status == 1)
		suggest_tofu(directory);
	if (!call->is_quiet && !directory->is_quiet)
		runner_relay(runner, call->errors);
	if (!call->has_succeeded && call->is_refusal)
		error_refuse(directory->err, "%s", call->failure);
	else if (!call->has_succeeded && call->failure)
		error_at(directory->err, NULL, "%s", call->failure);
	else if (call->then)
		call->then(call);
}

/*
 * Cut the next JSON object out of the output. Terraform prints one either on a
 * single line, or indented between a line "{" and a line "}".
 */
static struct str next_object(struct str *rest)
{
	while (rest->len) {
		struct str line = str_cut(rest, '\n'), last = line;

		if (!str_starts(line, STR("{")))
			continue;
		while (str_is(str_trim(line), "{") && rest->len &&
		       !str_starts(last, STR("}")))
			last = str_cut(rest, '\n');
		while (str_starts(*rest, STR("\n")))
			*rest = str_skip(*rest, 1);
		return str_between(line.ptr,
				   rest->ptr ? rest->ptr : str_end(last));
	}
	return NO_STR;
}

int call_document(const struct call *call, struct arena *arena,
		  enum document_kind kind, const struct watchlist *watchlist,
		  struct document *document)
{
	struct error *err = call->workspace->directory->err;
	size_t objects = 0, wanted = 0;
	struct input input;

	if (file_read(arena, call->command.output, &input, err) < 0)
		return -1;
	unlink(call->command.output);
	for (struct str text = next_object(&input.text); text.ptr;
	     text = next_object(&input.text)) {
		struct document found;

		objects++;
		if (document_read(arena, text, kind, watchlist, &found,
				  NO_ERRORS(arena)) < 0)
			continue;
		*document = found;
		wanted++;
	}
	if (objects && wanted != 1)
		return error_at(
			err, NULL,
			"'%s' did not print one whole %s; if TERRAFORM is a wrapper that "
			"rewrites the output, name the program itself",
			verbs[call->verb],
			kind == DOCUMENT_PLAN ? "plan" : "state");
	return objects > 0;
}
