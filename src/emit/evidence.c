#include "emit/evidence.h"

#include "base/unicode.h"
#include "json/text.h"

struct str assumption(struct arena *arena, const struct change *record)
{
	struct str why = json_string_of(arena, record->why),
		   like = json_string_of(arena, record->like);
	struct buf line = { .arena = arena };

	buf_puts(&line, "Assumed, not proved: ");
	if (like.len) {
		buf_puts(&line, str_is(why, "index")
					? "it shares its index with "
					: "it follows ");
		unicode_add_visible(&line, like);
	} else if (str_is(why, "index") || str_is(why, "block")) {
		buf_puts(&line, str_is(why, "index")
					? "its block keeps its keys"
					: "its block keeps its name");
	} else if (str_is(why, "module") || str_is(why, "key")) {
		buf_puts(&line, str_is(why, "key")
					? "its new key fits its old name"
					: "it goes with its module");
	} else {
		buf_puts(&line, "the plan shows only that the two are alike");
	}
	buf_putc(&line, '.');
	return buf_str(&line);
}
