/*
 * Reads the arguments that the user gives for a plan, after -- and in
 * TF_CLI_ARGS, as Terraform would read them.
 */

#include "terraform/call.h"

#include "base/path.h"

#include <unistd.h>

#define PLACEHOLDER "{workspace}"

struct flag {
	struct str name;   /* without its dashes; absent for an operand */
	const char *value; /* or NULL */
};

const char *with_workspace(struct arena *arena, const char *text,
			   const char *workspace)
{
	struct buf result = { .arena = arena };

	for (const char *at = strstr(text, PLACEHOLDER); at;
	     at = strstr(text, PLACEHOLDER)) {
		buf_add(&result, str_between(text, at));
		buf_puts(&result, workspace);
		text = at + strlen(PLACEHOLDER);
	}
	buf_puts(&result, text);
	return buf_cstr(&result);
}

/*
 * Terraform takes one dash or two, and a value after "=" or as the next word.
 */
static struct flag take_flag(const struct strings *words, size_t *next)
{
	static const char *const with_value[] = { "var",
						  "var-file",
						  "out",
						  "replace",
						  "lock-timeout",
						  "parallelism",
						  "generate-config-out",
						  NULL };
	const char *word = words->items[(*next)++];
	struct flag flag = { 0 };
	struct str rest;

	if (word[0] != '-')
		return flag;
	rest = str_from(word + 1 + (word[1] == '-'));
	flag.name = str_cut(&rest, '=');
	flag.value = rest.ptr;
	if (!flag.value && str_among(flag.name, with_value) &&
	    *next < words->count)
		flag.value = words->items[(*next)++];
	return flag;
}

static bool is_true(struct flag flag)
{
	static const char *const falsehoods[] = { "false", "f", "0", NULL };

	return !flag.value || !str_among(str_from(flag.value), falsehoods);
}

static bool is_variable(struct flag flag)
{
	return flag.value &&
	       (str_is(flag.name, "var") || str_is(flag.name, "var-file"));
}

static int check_flag(struct flag flag, bool may_be_partial, struct error *err)
{
	static const char *const partial[] = { "target",       "target-file",
					       "exclude",      "exclude-file",
					       "refresh-only", "destroy",
					       "invoke",       NULL };
	static const char *const elsewhere[] = { "state", "state-out", "backup",
						 NULL };

	if (str_among(flag.name, elsewhere))
		return error_at(
			err, NULL,
			"with -%.*s the rehearsal would use another file than the state that "
			"is pushed; drop it, from TF_CLI_ARGS too",
			STR_ARG(flag.name));
	if (str_among(flag.name, partial) && !may_be_partial)
		return error_at(
			err, NULL,
			"a plan with -%.*s can miss a wrong key; drop it, from TF_CLI_ARGS too",
			STR_ARG(flag.name));
	return 0;
}

/* Add the words of that variable of the environment. */
static void add_words(const struct directory *directory, struct strings *words,
		      const char *name)
{
	const char *value = environment_get(&directory->environment, name);

	shell_split(directory->runner->arena, words, value ? value : "");
}

const char *variable_file_in(const char *word)
{
	struct str start = STR("-var-file=");

	return str_starts(str_from(word), start) ? word + start.len : NULL;
}

bool push_has_flag(const struct directory *directory, const char *name)
{
	struct strings words = { 0 };

	add_words(directory, &words, "TF_CLI_ARGS");
	add_words(directory, &words, "TF_CLI_ARGS_state_push");
	for (size_t next = 0; next < words.count;) {
		struct flag flag = take_flag(&words, &next);

		if (str_is(flag.name, name) && is_true(flag))
			return true;
	}
	return false;
}

static int read_arguments(struct workspace *workspace, bool may_be_partial)
{
	const struct directory *directory = workspace->directory;
	struct plan_arguments *arguments = &workspace->arguments;
	struct arena *arena = directory->runner->arena;
	struct strings words = { 0 };
	size_t for_all;

	if (strchr(workspace->name, '/'))
		return error_at(
			directory->err, NULL,
			"'%s' cannot be the name of a workspace; see '%s workspace list'",
			workspace->name, directory->command);
	add_words(directory, &words, "TF_CLI_ARGS");
	for_all = words.count;
	add_words(directory, &words, "TF_CLI_ARGS_plan");
	strings_add_all(arena, &words, &arguments->own);
	for (size_t next = 0; next < words.count;) {
		struct flag flag = take_flag(&words, &next);

		if (check_flag(flag, may_be_partial, directory->err) < 0)
			return -1;
		if (is_variable(flag)) {
			const char *word =
				arena_printf(arena, "-%.*s=%s",
					     STR_ARG(flag.name), flag.value);

			strings_add(arena, &arguments->all_variables, word);
			if (next > for_all)
				strings_add(arena, &arguments->variables, word);
		}
		if (str_is(flag.name, "out"))
			arguments->out = flag.value;
		if (str_is(flag.name, "refresh"))
			arguments->refreshes = is_true(flag);
	}
	if (push_has_flag(directory, "force"))
		return error_at(
			directory->err, NULL,
			"with -force a push could overwrite someone else's write; "
			"drop it from TF_CLI_ARGS and TF_CLI_ARGS_state_push");
	return 0;
}

struct workspace *workspace_new(struct directory *directory, const char *name,
				const struct strings *plan_arguments,
				bool may_be_partial)
{
	struct arena *arena = directory->runner->arena;
	struct workspace *workspace = NEW(arena, struct workspace, 1);
	struct strings *own = &workspace->arguments.own;

	*workspace = (struct workspace){
		directory, name, { .refreshes = true }, .label = ""
	};
	strings_add_all(arena, own, &directory->plan_arguments);
	strings_add_all(arena, own, plan_arguments);
	VEC_EACH_PTR (const char **word, *own)
		*word = with_workspace(arena, *word, name);
	return read_arguments(workspace, may_be_partial) < 0 ? NULL : workspace;
}

/*
 * Whether a -var or a -var-file is for this call's root. A file that the
 * current directory lacks is still passed, so that Terraform reports the user's
 * mistake.
 */
static bool is_meant_for(const struct call *call, struct flag flag)
{
	const struct directory *directory = call->workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct str setting = str_from(flag.value);

	if (str_is(flag.name, "var-file"))
		return !directory->home ||
		       access(path_from(arena, call->command.directory,
					flag.value),
			      F_OK) == 0;
	return folder_named(arena,
			    call->place ? directory->staged_code
					: directory->code,
			    STR("var"), str_cut(&setting, '=')) != NULL;
}

void call_add_words(struct call *call, const struct strings *words)
{
	const struct directory *directory = call->workspace->directory;

	for (size_t first = 0, next = 0; next < words->count; first = next) {
		struct flag flag = take_flag(words, &next);

		if (directory->code && is_variable(flag) &&
		    !is_meant_for(call, flag))
			continue;
		while (first < next)
			strings_add(directory->runner->arena,
				    &call->command.arguments,
				    words->items[first++]);
	}
}
