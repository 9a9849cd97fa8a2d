#include "plan/mention.h"

#include "addr/lex.h"

static struct mention parse_mention(struct arena *arena, struct str text)
{
	struct error ignored = { .arena = arena };
	struct lexer lexer = { cursor_on(text), arena, &ignored, false };
	struct mention mention = { .text = text };

	for (size_t i = 0; i < COUNT_OF(mention.parts); i++) {
		struct key key;

		mention.parts[i] = lex_name(&lexer);
		if (lex_key(&lexer, &key) < 0)
			break;
		if (mention.key.kind == KEY_NONE) {
			mention.key = key;
			mention.keyed_part = i;
		}
		if (!lex_consume(&lexer, "."))
			break;
	}
	return mention;
}

/* Each name is listed again at every shorter length; only the longest counts. */
static bool is_shortened(struct str text, struct str previous)
{
	return previous.len > text.len && str_starts(previous, text) &&
	       (previous.ptr[text.len] == '.' || previous.ptr[text.len] == '[');
}

void gather_mentions(struct arena *arena, const struct json *expression,
		     struct mentions *found)
{
	const struct json *names = json_get(expression, STR("references"));
	struct str previous = NO_STR;

	if (json_get(expression, STR("constant_value")))
		return;
	if (json_kind(json_first(names)) != JSON_STRING) {
		/* It is a nested block, or a list of them. */
		for (const struct json *m = json_first(expression); m;
		     m = m->next)
			gather_mentions(arena, m, found);
		return;
	}
	for (const struct json *name = names->child; name; name = name->next) {
		if (!is_shortened(name->text, previous))
			VEC_ADD(arena, *found,
				parse_mention(arena, name->text));
		previous = name->text;
	}
}

bool mention_starts(const struct mention *mention, const char *word)
{
	return mention && str_is(mention->parts[0], word);
}
