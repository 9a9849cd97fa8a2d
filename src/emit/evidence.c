#include "emit/evidence.h"

#include "base/unicode.h"
#include "base/vec.h"
#include "json/text.h"

static const struct reason {
	const char *why, *if_proved, *if_assumed;
} reasons[] = {
	{ "values", "its values single it out", NULL },
	{ "name", "it keeps its name", NULL },
	{ "reference", "a reference leads to it", NULL },
	{ "module", "it goes with its module", "it goes with its module" },
	{ "index", "its block keeps its keys", "its block keeps its keys" },
	{ "block", "its block keeps its name", "its block keeps its name" },
	{ "key", NULL, "its new key fits its old name" },
	{ "parked", "it steps aside, to be destroyed", NULL },
	{ "planned", "Terraform would make this move itself", NULL },
	{ "copied", "it is there already", NULL },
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
			words = record->is_assumed ? reasons[i].if_assumed
						   : reasons[i].if_proved;
	if (!words)
		words = record->is_assumed
				? "the plan shows only that the two are alike"
				: "";
	return (struct grounds){ words, NO_STR };
}

struct str assumption(struct arena *arena, const struct change *record)
{
	struct grounds grounds = grounds_of(arena, record);
	struct buf line = { .arena = arena };

	if (!record->is_assumed)
		return STR(
			"This needs the address that an assumed move gives up.");
	buf_printf(&line, "Assumed, not proved: %s", grounds.words);
	unicode_add_visible(&line, grounds.leader);
	buf_putc(&line, '.');
	return buf_str(&line);
}
