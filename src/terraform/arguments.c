/*
 * Reads the arguments that the user gives for a plan, after -- and in
 * TF_CLI_ARGS, as Terraform would read them.
 */

#include "terraform/arguments.h"

#include "terraform/process.h"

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

static struct strings words_in(struct arena *arena,
			       const struct strings *environment,
			       const char *name)
{
	const char *value = environment_get(environment, name);
	struct strings words = { 0 };

	shell_split(arena, &words, value ? value : "");
	return words;
}

const char *variable_file_in(const char *word)
{
	struct str start = STR("-var-file=");

	return str_starts(str_from(word), start) ? word + start.len : NULL;
}

bool push_has_flag(struct arena *arena, const struct strings *environment,
		   const char *name)
{
	struct strings words = words_in(arena, environment, "TF_CLI_ARGS"),
		       more = words_in(arena, environment,
				       "TF_CLI_ARGS_state_push");

	strings_add_all(arena, &words, &more);
	for (size_t next = 0; next < words.count;) {
		struct flag flag = take_flag(&words, &next);

		if (str_is(flag.name, name) && is_true(flag))
			return true;
	}
	return false;
}

int plan_arguments_read(struct arena *arena, const struct strings *given,
			const struct strings *environment,
			const char *workspace, bool may_be_partial,
			struct plan_arguments *arguments, struct error *err)
{
	struct strings words = words_in(arena, environment, "TF_CLI_ARGS"),
		       for_plans =
			       words_in(arena, environment, "TF_CLI_ARGS_plan");
	size_t for_all = words.count;

	*arguments = (struct plan_arguments){ .refreshes = true };
	VEC_EACH (const char *item, *given)
		strings_add(arena, &arguments->own,
			    with_workspace(arena, item, workspace));
	strings_add_all(arena, &words, &for_plans);
	strings_add_all(arena, &words, &arguments->own);
	for (size_t next = 0; next < words.count;) {
		struct flag flag = take_flag(&words, &next);
		bool is_variable = str_is(flag.name, "var") ||
				   str_is(flag.name, "var-file");

		if (check_flag(flag, may_be_partial, err) < 0)
			return -1;
		if (is_variable && flag.value) {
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
	if (push_has_flag(arena, environment, "force"))
		return error_at(
			err, NULL,
			"with -force a push could overwrite someone else's write; "
			"drop it from TF_CLI_ARGS and TF_CLI_ARGS_state_push");
	return 0;
}

struct strings arguments_fitting(struct arena *arena,
				 const struct strings *words,
				 bool (*fits)(void *context, const char *word),
				 void *context)
{
	struct strings kept = { 0 };

	for (size_t next = 0; next < words->count;) {
		size_t first = next;
		struct flag flag = take_flag(words, &next);

		if (flag.value &&
		    (str_is(flag.name, "var") ||
		     str_is(flag.name, "var-file")) &&
		    !fits(context,
			  arena_printf(arena, "-%.*s=%s", STR_ARG(flag.name),
				       flag.value)))
			continue;
		while (first < next)
			strings_add(arena, &kept, words->items[first++]);
	}
	return kept;
}
