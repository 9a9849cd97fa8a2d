/*
 * Asks Terragrunt how it would run Terraform in a unit: where, with which
 * environment and with which arguments.
 */

#include "terraform/call.h"

#include "base/file.h"
#include "json/text.h"

#include <sys/stat.h>
#include <unistd.h>

/* A shell command that prints the environment, with the directory in PWD. */
#define REPORT "export PWD; exec env -0"
#define MARKER "-tfrekey-report"

struct answer {
	bool has_succeeded;
	struct str output, errors;
};

static struct answer ask(const struct directory *unit, const char *question)
{
	struct arena *arena = unit->runner->arena;
	struct command command = { unit->home,
				   .environment = unit->environment };
	bool has_succeeded;

	strings_add(arena, &command.arguments, unit->program);
	has_succeeded = process_run(&command, question, unit->err);
	return (struct answer){ has_succeeded, file_text(arena, command.output),
				file_text(arena, command.errors) };
}

static int fail(const struct directory *unit, struct answer answer,
		const char *question)
{
	if (!unit->is_quiet)
		runner_relay(unit->runner, answer.errors);
	return error_at(
		unit->err, NULL,
		"'%s %s' failed %s; it needs a unit, Terragrunt 0.85 or later, and mock_outputs for what a dependency lacks",
		unit->command, question, directory_place(unit));
}

static const struct json *render(const struct directory *unit)
{
	struct arena *arena = unit->runner->arena;
	struct answer answer = ask(unit, "render --json");
	const struct json *config =
		answer.has_succeeded && answer.output.len
			? json_parse(arena, answer.output, NO_ERRORS(arena))
			: NULL;

	if (!config)
		fail(unit, answer, "render --json");
	return config;
}

struct str terragrunt_source(struct runner *runner, const char *home)
{
	struct error unheard = { .arena = runner->arena };
	struct directory unit = { runner, &unheard, home, DIRECTORY_UNIT,
				  .is_quiet = true };
	const struct json *config =
		directory_find_program(&unit) == 0 ? render(&unit) : NULL;
	struct str source = json_string(
		json_get(json_get(config, STR("terraform")), STR("source")));

	return config && !source.ptr ? STR("") : source;
}

const char *terragrunt_binary(struct arena *arena,
			      const struct strings *environment)
{
	const char *named = environment_get(environment, "TG_TF_PATH");

	if (!named)
		named = environment_get(environment, "TERRAGRUNT_TFPATH");
	if (named)
		return named;
	return program_find(arena, "tofu", environment) ? "tofu" : "terraform";
}

static const char *text_of(struct arena *arena, const struct json *value)
{
	return str_cstr(arena, json_string(value));
}

static const struct json *items_of(const struct json *object, const char *name)
{
	return json_first(json_get(object, str_from(name)));
}

static void add_extra_arguments(struct arena *arena, struct directory *unit,
				const struct json *block)
{
	const struct json *item = items_of(block, "commands");
	struct strings *arguments = &unit->plan_arguments;

	while (item && !str_is(json_string(item), "plan"))
		item = item->next;
	if (!item)
		return;
	for (item = items_of(block, "arguments"); item; item = item->next)
		strings_add(arena, arguments, text_of(arena, item));
	for (item = items_of(block, "required_var_files"); item;
	     item = item->next)
		strings_add(arena, arguments,
			    arena_printf(arena, "-var-file=%s",
					 text_of(arena, item)));
	for (item = items_of(block, "optional_var_files"); item;
	     item = item->next)
		if (access(text_of(arena, item), F_OK) == 0)
			strings_add(arena, arguments,
				    arena_printf(arena, "-var-file=%s",
						 text_of(arena, item)));
	for (item = items_of(block, "env_vars"); item; item = item->next)
		environment_set(arena, &unit->environment,
				str_cstr(arena, item->name),
				text_of(arena, item));
}

/*
 * The environment cannot say null, so Terragrunt gives a plan such inputs in a
 * file.
 */
static struct str null_inputs(struct arena *arena, const struct json *config)
{
	struct buf file = { .arena = arena };

	for (const struct json *input = items_of(config, "inputs"); input;
	     input = input->next) {
		if (input->kind == JSON_NULL) {
			buf_putc(&file, file.len ? ',' : '{');
			json_quote(&file, input->name);
			buf_puts(&file, ":null");
		}
	}
	return file.len ? str_printf(arena, "%s}", buf_cstr(&file)) : NO_STR;
}

/*
 * Make a script to stand in for Terraform. It does what `cases`, the inside of
 * a shell's `case`, says, and passes any other command on to `program`.
 */
static const char *script_for(const struct directory *unit, const char *cases,
			      const char *program)
{
	struct arena *arena = unit->runner->arena;
	const char *text = arena_printf(
			   arena, "#!/bin/sh\ncase %s\nesac\nexec %s \"$@\"\n",
			   cases, shell_word(arena, program)),
		   *path = private_file(unit, "terraform", str_from(text));

	chmod(path, 0700);
	return path;
}

/*
 * Get the environment of a plan, for a unit where `terragrunt exec` fails. Mock
 * outputs may be limited to some commands, and exec is never among them. So ask
 * Terragrunt for a plan, with a script in place of Terraform. For that plan the
 * script prints its environment; any other command it passes on.
 */
static struct answer report_as_plan(const struct directory *unit,
				    const char *program)
{
	struct arena *arena = unit->runner->arena;
	const char *report = private_path(arena, "report"),
		   *cases = arena_printf(arena,
					 "\" $* \" in *' " MARKER
					 " '*) exec >%s; " REPORT ";;",
					 shell_word(arena, report)),
		   *script =
			   shell_word(arena, script_for(unit, cases, program));
	struct answer answer = ask(
		unit, arena_printf(arena, "run --tf-path %s -- plan " MARKER,
				   script));

	answer.output = file_text(arena, report);
	answer.has_succeeded = answer.output.len > 0;
	return answer;
}

int terragrunt_enter(struct directory *unit)
{
	struct arena *arena = unit->runner->arena;
	const struct json *config = render(unit);
	const char *binary = text_of(arena,
				     json_get(config, STR("terraform_binary"))),
		   *program, *place;
	struct answer report;

	if (!config)
		return -1;
	if (!*binary || environment_get(&unit->environment, "TG_TF_PATH"))
		binary = terragrunt_binary(arena, &unit->environment);
	program = program_find(arena, binary, &unit->environment);
	if (!program)
		return error_at(
			unit->err, NULL,
			"cannot find %s, which Terragrunt would run; install it, or set TG_TF_PATH",
			binary);
	/* This also fetches the source and initialises it, if need be. */
	report = ask(unit, "exec --in-download-dir -- sh -c '" REPORT "'");
	if (!report.has_succeeded && items_of(config, "dependency"))
		report = report_as_plan(unit, program);
	if (!report.has_succeeded)
		return fail(unit, report, "exec");
	unit->environment = (struct strings){ 0 };
	while (report.output.len)
		strings_add(arena, &unit->environment,
			    str_cstr(arena, str_cut(&report.output, '\0')));
	place = environment_get(&unit->environment, "PWD");
	if (!place)
		return fail(unit, report, "exec");
	for (const struct json *block = items_of(
		     json_get(config, STR("terraform")), "extra_arguments");
	     block; block = block->next)
		add_extra_arguments(arena, unit, block);
	unit->null_inputs = null_inputs(arena, config);
	unit->has_dependencies = items_of(config, "dependency") != NULL;
	unit->path = path_real(arena, place);
	unit->program = program;
	return 0;
}

/*
 * Terragrunt gets a dependency's outputs by running `terraform output` in its
 * cache. So it is given a program that answers for the stand-ins, and passes on
 * all else. An unknown output cannot be said that way, so then the mock outputs
 * have to serve.
 */
int terragrunt_enter_with(struct directory *unit,
			  const struct stand_ins *stand_ins)
{
	struct arena *arena = unit->runner->arena;
	const char *program = unit->program, *script;
	struct buf cases = { .arena = arena };

	buf_puts(&cases, "$1:$(pwd -P) in");
	VEC_EACH (const struct stand_in *stand_in, *stand_ins) {
		const char *place = stand_in->workspace->directory->path,
			   *outputs = private_file(unit, "outputs",
						   stand_in->outputs);

		if (!stand_in->has_unknown)
			buf_printf(&cases, "\noutput:%s) exec cat %s;;",
				   shell_word(arena, place),
				   shell_word(arena, outputs));
	}
	script = script_for(unit, buf_cstr(&cases), program);
	if (directory_find_program(unit) < 0)
		return -1;
	environment_set(arena, &unit->environment, "TG_TF_PATH", script);
	environment_set(arena, &unit->environment,
			"TG_DEPENDENCY_FETCH_OUTPUT_FROM_STATE", NULL);
	terragrunt_enter(unit);
	unit->program = program;
	return error_status(unit->err);
}
