/*
 * Asks Terragrunt how it would run Terraform in a unit: where, with which
 * environment and with which arguments.
 */

#include "terraform/terragrunt.h"

#include "base/file.h"
#include "json/text.h"
#include "json/tree.h"
#include "terraform/private.h"

#include <sys/stat.h>
#include <unistd.h>

/* A shell command that prints the environment, with the directory in PWD. */
#define REPORT "export PWD; exec env -0"
#define MARKER "-tfrekey-report"

struct answer {
	int status;
	struct str output, errors;
};

static struct answer ask(const struct directory *unit, const char *question)
{
	struct arena *arena = unit->runner->arena;
	struct command command = { .environment = &unit->environment,
				   .directory = unit->home,
				   .output = private_path(arena, "answer"),
				   .errors = private_path(arena, "errors") };
	struct answer answer = { .status = -1 };
	pid_t child;

	strings_add(arena, &command.arguments, unit->program);
	shell_split(arena, &command.arguments, question);
	child = process_start(&command, unit->err);
	if (child > 0)
		answer.status = process_wait(&child);
	answer.output = file_text(arena, command.output);
	answer.errors = file_text(arena, command.errors);
	return answer;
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
		answer.status == 0 && answer.output.len
			? json_parse(arena, answer.output,
				     &(struct error){ .arena = arena })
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
		unit->environment = environment_with(
			arena, &unit->environment,
			arena_printf(arena, "%.*s", STR_ARG(item->name)),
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
	return file.len ? str_from(arena_printf(arena, "%s}", buf_cstr(&file)))
			: NO_STR;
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
	const char *script = private_path(arena, "terraform"),
		   *report = private_path(arena, "report");
	struct answer answer = { .status = -1 };

	if (file_write(script,
		       str_from(arena_printf(
			       arena,
			       "#!/bin/sh\ncase \" $* \" in *' " MARKER
			       " '*) exec >%s; " REPORT
			       ";; esac\nexec %s \"$@\"\n",
			       shell_word(arena, report),
			       shell_word(arena, program))),
		       WRITE_NEW, unit->err) < 0)
		return answer;
	chmod(script, 0700);
	answer = ask(unit,
		     arena_printf(arena, "run --tf-path %s -- plan " MARKER,
				  shell_word(arena, script)));
	answer.output = file_text(arena, report);
	answer.status = answer.output.len ? 0 : -1;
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
	if (report.status != 0 && items_of(config, "dependency"))
		report = report_as_plan(unit, program);
	if (report.status != 0)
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
	const char *script = private_path(arena, "terraform"),
		   *program = unit->program;
	struct buf text = { .arena = arena };

	buf_puts(&text, "#!/bin/sh\ncase $1:$(pwd -P) in\n");
	VEC_EACH (const struct stand_in *stand_in, *stand_ins) {
		const char *outputs = private_path(arena, "outputs");

		if (!stand_in->has_unknown &&
		    file_write(outputs, stand_in->outputs, WRITE_NEW,
			       unit->err) == 0)
			buf_printf(&text, "output:%s) exec cat %s;;\n",
				   shell_word(arena, stand_in->workspace
							     ->directory->path),
				   shell_word(arena, outputs));
	}
	buf_printf(&text, "esac\nexec %s \"$@\"\n", shell_word(arena, program));
	if (file_write(script, buf_str(&text), WRITE_NEW, unit->err) < 0 ||
	    directory_find_program(unit) < 0)
		return -1;
	chmod(script, 0700);
	unit->environment = environment_with(arena, &unit->environment,
					     "TG_TF_PATH", script);
	unit->environment =
		environment_with(arena, &unit->environment,
				 "TG_DEPENDENCY_FETCH_OUTPUT_FROM_STATE", NULL);
	terragrunt_enter(unit);
	unit->program = program;
	return error_status(unit->err);
}
