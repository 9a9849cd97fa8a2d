/* Guesses where a large document can be split between two threads. */

#include "json/seam.h"

#include "base/cursor.h"

/*
 * The last byte before `at` that is not white space, if it is `byte`; otherwise
 * NULL. `at` may be NULL.
 */
static const char *back_to(struct str text, const char *at, char byte)
{
	while (at && at > text.ptr && is_space(at[-1]))
		at--;
	return at && at > text.ptr && at[-1] == byte ? at - 1 : NULL;
}

/* Terraform starts an item with one of the first two members of its shape. */
static bool starts_item(struct cursor c, const struct json_shape *item)
{
	consume_while(&c, is_space);
	if (!consume(&c, "\""))
		return false;
	for (size_t i = 0; i < 2 && i < item->count; i++) {
		struct cursor name = c;

		if (consume(&name, item->known[i].name.ptr) &&
		    consume(&name, "\""))
			return true;
	}
	return false;
}

/* Look for `}, {` followed by a likely first member, as in `}, {"mode"`. */
bool seam_guess(struct str text, const struct json_shape *shape,
		struct seam *seam)
{
	const char *at = text.ptr + text.len / 2, *limit = at + text.len / 4;

	for (; (at = memchr(at, '{', (size_t)(limit - at))); at++) {
		const char *close = back_to(text, back_to(text, at, ','), '}');

		for (uint32_t id = 0; close && id < shape->count; id++) {
			if (shape->known[id].list &&
			    starts_item(
				    (struct cursor){ at + 1, str_end(text) },
				    shape->known[id].inner)) {
				*seam = (struct seam){ close + 1, at, id };
				return true;
			}
		}
	}
	return false;
}
