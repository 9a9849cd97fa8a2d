/*
 * Starts one command of Terraform, judges whether it succeeded, and picks its
 * JSON out of whatever a wrapper prints around it.
 */

#include "terraform/call.h"

#include "base/file.h"
#include "terraform/private.h"

#include <unistd.h>

static const char *const verbs[] = {
	[VERB_INIT] = "init",		[VERB_VALIDATE] = "validate",
	[VERB_LIST] = "workspace list", [VERB_PULL] = "state pull",
	[VERB_PUSH] = "state push",	[VERB_REMOVE] = "state rm",
	[VERB_PLAN] = "plan",		[VERB_SHOW] = "show -json",
};

/* A plan is left out because its own arguments have the variables already. */
bool verb_takes_variables(const struct workspace *workspace, enum verb verb)
{
	return verb != VERB_PLAN && verb != VERB_INIT &&
	       verb != VERB_VALIDATE && workspace->arguments.variables.count &&
	       !(workspace->directory->takes_no_variables >> verb & 1);
}

struct call *call_queue(struct call call, const char *words)
{
	struct runner *runner = call.workspace->directory->runner;
	struct call *queued = arena_copy(runner->arena, &call, sizeof(call));

	queued->status = -1;
	queued->arguments = (struct strings){ 0 };
	strings_add_all(runner->arena, &queued->arguments, &call.arguments);
	shell_split(runner->arena, &queued->arguments, words);
	VEC_ADD(runner->arena, runner->queue, queued);
	return queued;
}

/*
 * Add the variables, but no -var-file that is missing. An unused workspace
 * often has no {workspace}.tfvars, and only its plan would need that file.
 */
static void add_variables(struct strings *arguments,
			  const struct workspace *workspace)
{
	const struct directory *directory = workspace->directory;
	struct arena *arena = directory->runner->arena;

	VEC_EACH (const char *word, workspace->arguments.variables) {
		const char *file = variable_file_in(word);

		if (!file ||
		    access(path_from(arena, directory->path, file), F_OK) == 0)
			strings_add(arena, arguments, word);
	}
}

/*
 * Whether a -var or a -var-file is for this call's root. A file that the
 * current directory lacks is still passed, so that Terraform reports the user's
 * mistake.
 */
static bool is_meant_for(void *context, const char *word)
{
	const struct call *call = context;
	const struct directory *directory = call->workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct str setting = str_skip(str_from(word), strlen("-var="));
	const char *file = variable_file_in(word);

	if (file)
		return !directory->home ||
		       access(path_from(arena,
					call->place ? call->place
						    : directory->path,
					file),
			      F_OK) == 0;
	return folder_named(arena,
			    call->place ? directory->staged_code
					: directory->code,
			    STR("var"), str_cut(&setting, '=')) != NULL;
}

bool call_start(struct call *call)
{
	struct directory *directory = call->workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct command command = { .directory = call->place ? call->place
							    : directory->path,
				   .must_finish = call->must_finish };
	struct strings environment = environment_with(
		arena,
		call->environment ? call->environment : &directory->environment,
		"PWD", command.directory);

	if (directory->err->fault && !call->must_finish)
		return false;
	if (call->verb >= VERB_PULL)
		environment =
			environment_with(arena, &environment, "TF_WORKSPACE",
					 call->workspace->name);
	command.environment = &environment;
	command.output = call->output_path = private_path(arena, "output");
	command.errors = call->errors_path = private_path(arena, "errors");
	strings_add(arena, &command.arguments, directory->program);
	shell_split(arena, &command.arguments, verbs[call->verb]);
	call->has_variables = verb_takes_variables(call->workspace, call->verb);
	if (call->has_variables)
		add_variables(&command.arguments, call->workspace);
	strings_add_all(arena, &command.arguments, &call->arguments);
	if (directory->code)
		command.arguments = arguments_fitting(arena, &command.arguments,
						      is_meant_for, call);
	call->process = process_start(&command, directory->err);
	return call->process > 0;
}

/*
 * If Terraform fails on a lock file of OpenTofu's, it advises overwriting that
 * file. Give better advice.
 */
static void suggest_tofu(const struct directory *directory)
{
	struct arena *arena = directory->runner->arena;
	struct str lock = file_text(arena, path_from(arena, directory->path,
						     ".terraform.lock.hcl"));

	if (!strcmp(directory->command, "terraform") && lock.len &&
	    str_find(lock, STR("registry.opentofu.org")))
		directory->err->hint =
			"the lock file is OpenTofu's; set TERRAFORM=tofu";
}

void call_end(struct call *call, int status)
{
	struct directory *directory = call->workspace->directory;
	struct runner *runner = directory->runner;

	call->errors = file_text(runner->arena, call->errors_path);
	/*
	 * Which commands know -var depends on the program and on its version.
	 */
	if (status > 0 && call->has_variables && call->errors.len &&
	    str_find(call->errors, STR("not defined: -var"))) {
		directory->takes_no_variables |= 1U << call->verb;
		VEC_ADD(runner->arena, runner->queue, call);
		return;
	}
	call->status = status;
	if (status == 1)
		suggest_tofu(directory);
	if (!call->is_quiet && !directory->is_quiet)
		runner_relay(runner, call->errors);
	if (call->then)
		call->then(call);
}

static bool has_error_line(struct str text)
{
	return text.len && (str_starts(text, STR("Error: ")) ||
			    str_find(text, STR("\nError: ")) ||
			    str_find(text, STR("\u2502 Error: ")));
}

bool call_succeeded(const struct call *call)
{
	/* With -detailed-exitcode, 2 means changes. */
	bool is_plan = call->verb == VERB_PLAN;

	return (call->status == 0 || (is_plan && call->status == 2)) &&
	       !has_error_line(call->errors) &&
	       !(is_plan && has_error_line(file_text(
				    call->workspace->directory->runner->arena,
				    call->output_path)));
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

	if (file_read(arena, call->output_path, &input, err) < 0)
		return -1;
	unlink(call->output_path);
	for (struct str text = next_object(&input.text); text.ptr;
	     text = next_object(&input.text)) {
		struct document found;

		objects++;
		if (document_read(arena, text, kind, watchlist, &found,
				  &(struct error){ .arena = arena }) < 0)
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
