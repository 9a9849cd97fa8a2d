/* Lists of strings, and shell quoting and word splitting. */

#include "base/shell.h"

#include "base/map.h"

void strings_add_all(struct arena *arena, struct strings *strings,
		     const struct strings *more)
{
	VEC_EACH (const char *string, *more)
		strings_add(arena, strings, string);
}

void shell_quote(struct buf *out, struct str text)
{
	buf_putc(out, '\'');
	while (text.ptr) {
		buf_add(out, str_cut(&text, '\''));
		buf_puts(out, text.ptr ? "'\\''" : "'");
	}
}

const char *shell_word(struct arena *arena, const char *text)
{
	struct buf word = { .arena = arena };
	const char *end = text;

	while (is_letter(*end) || is_digit(*end) ||
	       (*end && strchr("+,-./:=@_", *end)))
		end++;
	if (end > text && !*end)
		return text;
	shell_quote(&word, str_from(text));
	return buf_cstr(&word);
}

/* Append the first word of `text`, unquoted, and return where it ends. */
static const char *take_word(struct buf *word, const char *text)
{
	char quote = 0;

	for (; *text && (quote || !is_space(*text)); text++) {
		if (*text == '\\' && quote != '\'' && text[1])
			buf_putc(word, *++text);
		else if (*text == quote)
			quote = 0;
		else if (!quote && (*text == '"' || *text == '\''))
			quote = *text;
		else
			buf_putc(word, *text);
	}
	return text;
}

void shell_split(struct arena *arena, struct strings *words, const char *text)
{
	while (*text) {
		struct buf word = { .arena = arena };

		if (is_space(*text)) {
			text++;
			continue;
		}
		text = take_word(&word, text);
		strings_add(arena, words, buf_cstr(&word));
	}
}

static int compare_texts(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strings_sort(struct strings *strings)
{
	VEC_SORT(*strings, compare_texts);
}

struct strings strings_unique(struct arena *arena,
			      const struct strings *strings)
{
	struct map seen = { .arena = arena };
	struct strings once = { 0 };

	VEC_EACH (const char *string, *strings)
		if (map_add(&seen, str_from(string)))
			strings_add(arena, &once, string);
	return once;
}

const char *strings_joined(struct arena *arena, const struct strings *strings,
			   const char *separator)
{
	struct buf out = { .arena = arena };

	for (size_t i = 0; i < strings->count; i++)
		buf_printf(&out, "%s%s", i ? separator : "", strings->items[i]);
	return buf_cstr(&out);
}

bool strings_has(const struct strings *strings, const char *item)
{
	VEC_EACH (const char *string, *strings)
		if (!strcmp(string, item))
			return true;
	return false;
}
