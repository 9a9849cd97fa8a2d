#include "migrate/terragrunt.h"

#include "json/tree.h"
#include "migrate/files.h"

#include <unistd.h>

static int ask(struct arena *arena, const struct directory *unit,
	       const char *question, struct str *answer, struct error *err)
{
	struct command command = { .environment = &unit->environment,
				   .directory = unit->home,
				   .output = private_path(arena, "answer") };
	struct input input;

	strings_add(arena, &command.arguments, unit->program);
	shell_split(arena, &command.arguments, question);
	if (process_wait(process_start(&command, err)) != 0)
		return error_at(
			err, NULL,
			"'%s %s' failed; run this in a unit, with Terragrunt 0.85 or later",
			unit->command, question);
	if (file_read(arena, command.output, &input, err) < 0)
		return -1;
	*answer = input.bytes;
	return 0;
}

static const struct json *ask_for_json(struct arena *arena,
				       const struct directory *unit,
				       const char *question, struct error *err)
{
	struct str answer = NO_STR;
	const struct json *json;

	if (ask(arena, unit, question, &answer, err) < 0)
		return NULL;
	json = json_parse(arena, answer, &(struct error){ .arena = arena });
	if (!json)
		error_at(
			err, NULL,
			"'%s %s' printed something else than JSON; run it to see what",
			unit->command, question);
	return json;
}

static const char *text_of(struct arena *arena, const struct json *value)
{
	return arena_printf(arena, "%.*s", STR_ARG(json_string(value)));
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

int terragrunt_enter(struct arena *arena, struct directory *directory,
		     struct error *err)
{
	const struct json *info, *config;
	struct str environment = NO_STR;
	const char *binary;

	/* This also fetches the source and initialises it, if need be. */
	if (ask(arena, directory, "exec --in-download-dir -- env -0",
		&environment, err) < 0)
		return -1;
	info = ask_for_json(arena, directory, "info print", err);
	config = info ? ask_for_json(arena, directory, "render --json", err)
		      : NULL;
	if (!config)
		return -1;
	directory->environment = (struct strings){ 0 };
	while (environment.len) {
		struct str item = str_cut(&environment, '\0');

		strings_add(arena, &directory->environment,
			    arena_printf(arena, "%.*s", STR_ARG(item)));
	}
	for (const struct json *block = items_of(
		     json_get(config, STR("terraform")), "extra_arguments");
	     block; block = block->next)
		add_extra_arguments(arena, directory, block);
	binary = text_of(arena, json_get(info, STR("terraform_binary")));
	directory->is_unit = true;
	directory->path = text_of(arena, json_get(info, STR("working_dir")));
	directory->program =
		program_find(arena, binary, &directory->environment);
	if (!directory->program)
		return error_at(
			err, NULL,
			"cannot find %s, which Terragrunt would run; install it, or set TG_TF_PATH",
			binary);
	return 0;
}
