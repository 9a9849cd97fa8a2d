#include "migrate/terraform.h"

#include "migrate/files.h"

#include <unistd.h>

static const char *const verbs[] = { "workspace list", "state pull",
				     "state push", "plan", "show -json" };

static bool takes_variables(const struct remote *remote, enum verb verb)
{
	return verb != VERB_PLAN && remote->arguments.variables.list.count &&
	       !(remote->directory->takes_no_variables >> verb & 1);
}

/* Which commands know -var depends on the program and on its version. */
static bool has_refused_variables(struct migration *m, const char *errors)
{
	struct input input = { 0 };

	file_read(m->arena, errors, &input,
		  &(struct error){ .arena = m->arena });
	return input.bytes.len &&
	       str_find(input.bytes, STR("not defined: -var"));
}

/* Terraform's own remedy for OpenTofu's lock file is to overwrite it. */
static void suggest_tofu(struct migration *m, const struct directory *directory)
{
	struct input lock = { 0 };

	file_read(m->arena,
		  path_from(m->arena, directory->path, ".terraform.lock.hcl"),
		  &lock, &(struct error){ .arena = m->arena });
	if (!strcmp(directory->command, "terraform") && lock.text.len &&
	    str_find(lock.text, STR("registry.opentofu.org")))
		m->err->hint =
			"the lock file is OpenTofu's; set TERRAFORM=tofu";
}

int terraform_call(struct migration *m, struct remote *remote,
		   struct call *call)
{
	struct directory *directory = remote->directory;
	struct strings environment = environment_with(
		m->arena,
		call->environment ? call->environment : &directory->environment,
		"TF_WORKSPACE", remote->workspace);
	struct command command = { .directory = directory->path,
				   .environment =
					   call->verb == VERB_LIST
						   ? &directory->environment
						   : &environment,
				   .must_finish = call->must_finish };
	int status;

	command.output = call->output = private_path(m->arena, "output");
	strings_add(m->arena, &command.arguments, directory->program);
	shell_split(m->arena, &command.arguments, verbs[call->verb]);
	if (takes_variables(remote, call->verb)) {
		strings_add_all(m->arena, &command.arguments,
				&remote->arguments.variables);
		command.errors = private_path(m->arena, "errors");
	}
	strings_add_all(m->arena, &command.arguments, &call->arguments);
	status = process_wait(process_start(&command, m->err));
	if (status == 1)
		suggest_tofu(m, directory);
	if (!command.errors)
		return status;
	if (status > 0 && has_refused_variables(m, command.errors)) {
		directory->takes_no_variables |= 1U << call->verb;
		return terraform_call(m, remote, call);
	}
	migration_relay(m, command.errors);
	return status;
}

/* Terraform prints a document on one line, or indented between "{" and "}". */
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

int terraform_document(struct migration *m, struct arena *arena,
		       const struct call *call, enum document_kind kind,
		       struct document *document)
{
	size_t objects = 0, wanted = 0;
	struct input input;

	if (file_read(arena, call->output, &input, m->err) < 0)
		return -1;
	unlink(call->output);
	for (struct str text = next_object(&input.text); text.ptr;
	     text = next_object(&input.text)) {
		struct document found;

		objects++;
		if (document_read(arena, text, kind, &m->watchlist, &found,
				  &(struct error){ .arena = arena }) < 0)
			continue;
		*document = found;
		wanted++;
	}
	if (objects && wanted != 1)
		return error_at(
			m->err, NULL,
			"'%s' did not print one whole %s; if TERRAFORM is a wrapper that "
			"rewrites the output, name the program itself",
			verbs[call->verb],
			kind == DOCUMENT_PLAN ? "plan" : "state");
	return objects > 0;
}

static const char *place_of(struct migration *m,
			    const struct directory *directory)
{
	return directory->home
		       ? arena_printf(m->arena, "in %s", directory->home)
		       : "here";
}

int terraform_check_workspaces(struct migration *m, struct remote *first)
{
	const struct directory *directory = first->directory;
	struct call call = { .verb = VERB_LIST };
	struct map listed = { .arena = m->arena };
	struct input input;

	if (terraform_call(m, first, &call) != 0)
		return error_at(
			m->err, NULL,
			"'%s workspace list' failed; has '%s init' been run %s?",
			directory->command, directory->command,
			place_of(m, directory));
	if (file_read(m->arena, call.output, &input, m->err) < 0)
		return -1;
	while (input.text.len) {
		struct str line = str_cut(&input.text, '\n');

		if (str_starts(line, STR("* ")) || str_starts(line, STR("  ")))
			map_add(&listed, str_trim(str_skip(line, 2)));
	}
	for (size_t i = 0; i < m->remotes.count; i++) {
		const struct remote *remote = &m->remotes.items[i];

		if (remote->directory == directory &&
		    !map_get(&listed, str_from(remote->workspace)))
			error_at(
				m->err, NULL,
				"there is no workspace '%s' %s; see '%s workspace list'",
				remote->workspace, place_of(m, directory),
				directory->command);
	}
	return error_status(m->err);
}

int terraform_pull(struct migration *m, struct remote *remote,
		   struct state *state)
{
	const char *command = remote->directory->command;
	struct call call = { .verb = VERB_PULL };
	struct document document = { 0 };
	int found;

	if (terraform_call(m, remote, &call) != 0)
		return error_at(
			m->err, NULL,
			"'%s state pull' failed; it needs '%s init' to have been run %s, "
			"and any variable that the backend or the encryption uses, after --",
			command, command, place_of(m, remote->directory));
	found = terraform_document(m, m->arena, &call, DOCUMENT_STATE,
				   &document);
	if (found <= 0)
		return found < 0 ? -1
				 : state_read_or_blank(m->arena, NO_STR,
						       &m->watchlist, state,
						       m->err);
	if (state_from_document(m->arena, &document, state, m->err) < 0) {
		error_locate(m->err, "the pulled state", document.text);
		return -1;
	}
	return !state_is_blank(state);
}

const char *terraform_push_line(struct migration *m,
				const struct remote *remote, const char *path)
{
	const struct directory *directory = remote->directory;
	const struct strings *variables = &remote->arguments.variables;
	struct buf line = { .arena = m->arena };
	bool lacks_values = false;

	if (directory->home)
		buf_printf(&line, "(cd %s && ",
			   shell_word(m->arena, directory->home));
	buf_printf(&line, "TF_WORKSPACE=%s %s %sstate push",
		   shell_word(m->arena, remote->workspace),
		   shell_word(m->arena, directory->command),
		   directory->is_unit ? "run -- " : "");
	for (size_t i = 0;
	     takes_variables(remote, VERB_PUSH) && i < variables->list.count;
	     i++) {
		if (str_starts(str_from(variables->list.items[i]),
			       STR("-var=")))
			lacks_values = true;
		else
			buf_printf(
				&line, " %s",
				shell_word(m->arena, variables->list.items[i]));
	}
	buf_printf(
		&line, " %s%s%s",
		shell_word(m->arena,
			   directory->is_unit
				   ? path_absolute(m->arena,
						   path_from(m->arena,
							     directory->home,
							     path))
				   : path),
		directory->home ? ")" : "",
		lacks_values
			? " # with any -var that the backend or the encryption needs"
			: "");
	return buf_cstr(&line);
}
