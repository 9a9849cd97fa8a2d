/*
 * Turns a record's "why", "like" and "doubt" into phrases for comments and
 * tables.
 *
 * Its declarations are in formats.h.
 */

#include "emit/formats.h"

#include "base/unicode.h"
#include "base/vec.h"
#include "json/text.h"

static const struct reason {
	const char *why, *words;
} reasons[] = {
	{ "values", "its values single it out" },
	{ "name", "it keeps its name" },
	{ "reference", "a reference leads to it" },
	{ "module", "it goes with its module" },
	{ "index", "its block keeps its keys" },
	{ "block", "its address keeps its words" },
	{ "key", "its new key fits its old name" },
	{ "parked", "it steps aside, to be destroyed" },
	{ "planned", "Terraform would make this move itself" },
	{ "copied", "it is there already" },
};

struct grounds grounds_of(struct arena *arena, const struct change *record)
{
	struct str why = json_string_of(arena, record->why),
		   like = json_string_of(arena, record->like);
	const char *words = NULL;

	if (like.len)
		return (struct grounds){ str_is(why, "index")
						 ? "it shares its index with "
						 : "it follows ",
					 like };
	for (size_t i = 0; i < COUNT_OF(reasons); i++)
		if (str_is(why, reasons[i].why))
			words = reasons[i].words;
	if (!words)
		words = record->is_assumed
				? "the plan shows only that the two are alike"
				: "";
	return (struct grounds){ words, NO_STR };
}

struct str assumption(struct arena *arena, const struct change *record)
{
	struct grounds grounds = grounds_of(arena, record);
	struct str doubt = json_string_of(arena, record->doubt);
	struct buf line = { .arena = arena };

	if (!record->is_assumed)
		return STR(
			"This needs the address that an assumed move gives up.");
	buf_printf(&line, "Assumed: %s", grounds.words);
	unicode_add_visible(&line, grounds.leader);
	buf_putc(&line, '.');
	if (doubt.len)
		buf_putc(&line, ' ');
	unicode_add_visible(&line, doubt);
	return buf_str(&line);
}
