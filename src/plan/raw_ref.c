/*
 * Parses the references that a plan lists for an expression, for
 * config_module.h.
 */

#include "plan/config_module.h"

#include "addr/lex.h"

static struct raw_ref parse_ref(struct arena *arena, struct str text)
{
	struct error ignored = { .arena = arena };
	struct lexer lexer = { cursor_on(text), arena, &ignored, false };
	struct raw_ref ref = { .text = text };

	for (size_t i = 0; i < COUNT_OF(ref.parts); i++) {
		struct key key;

		ref.parts[i] = lex_name(&lexer);
		if (lex_key(&lexer, &key) < 0)
			break;
		if (ref.key.kind == KEY_NONE) {
			ref.key = key;
			ref.keyed_part = i;
		}
		if (!lex_consume(&lexer, "."))
			break;
	}
	return ref;
}

/*
 * Terraform follows a reference with its prefixes: t.a[0].id, t.a[0], t.a. Only
 * the longest counts.
 */
static bool is_shortened(struct str text, struct str previous)
{
	return previous.len > text.len && str_starts(previous, text) &&
	       (previous.ptr[text.len] == '.' || previous.ptr[text.len] == '[');
}

void gather_refs(struct arena *arena, const struct json *expression,
		 struct raw_refs *found)
{
	const struct json *names = json_get(expression, STR("references"));
	struct str previous = NO_STR;

	if (json_get(expression, STR("constant_value")))
		return;
	if (json_kind(json_first(names)) != JSON_STRING) {
		/* This is a nested block, or a list of blocks. */
		JSON_EACH (m, expression)
			gather_refs(arena, m, found);
		return;
	}
	JSON_EACH (name, names) {
		if (!is_shortened(name->text, previous))
			VEC_ADD(arena, *found, parse_ref(arena, name->text));
		previous = name->text;
	}
}

bool ref_starts(const struct raw_ref *ref, const char *word)
{
	return ref && str_is(ref->parts[0], word);
}
