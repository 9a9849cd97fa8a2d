#include "match/captions.h"

#include "base/unicode.h"

/* On either side of a handle; with more, a caption would have too many words. */
#define MAX_CAPTION_BYTES 48
#define MAX_FIELDS_BESIDE 3

static struct str last_bytes(struct str text)
{
	return text.len > MAX_CAPTION_BYTES
		       ? str_skip(text, text.len - MAX_CAPTION_BYTES)
		       : text;
}

/* The end of `text`, back to the start of its line. */
static struct str line_end(struct str text)
{
	size_t length = 0;

	while (length < text.len && length < MAX_CAPTION_BYTES &&
	       text.ptr[text.len - length - 1] != '\n')
		length++;
	return str_skip(text, text.len - length);
}

static struct str line_start(struct str text)
{
	text.len = text.len < MAX_CAPTION_BYTES ? text.len : MAX_CAPTION_BYTES;
	return str_cut(&text, '\n');
}

/* Take what precedes `handle`, and the handle, off `rest`; all of it if there is none. */
static struct str take_until(struct arena *scratch, struct str *rest,
			     struct str handle)
{
	struct str lower = unicode_lower(scratch, handle);
	const char *at = lower.len ? str_find(*rest, lower) : NULL;
	struct str gap = at ? str_between(rest->ptr, at) : *rest;

	*rest = str_skip(*rest, gap.len + (at ? lower.len : 0));
	return gap;
}

/* Each has a line like "token = ...", and the last line is one: so labels stand above. */
static bool has_headings(const struct str *gaps, size_t count)
{
	return count > 1 && str_equal(line_end(gaps[0]), line_end(gaps[1])) &&
	       str_equal(line_start(gaps[1]), line_start(gaps[count])) &&
	       !str_trim(str_skip(gaps[count], line_start(gaps[count]).len))
			.len &&
	       IS_ON(headings_are_captions);
}

void note_captions(struct matcher *m, struct str text,
		   const struct listed *listed)
{
	const struct listed_item *items = listed->list.items;
	size_t count = listed->list.count;
	struct str rest = unicode_lower(&m->scratch, text);
	struct str *gaps = NEW(&m->scratch, struct str, count + 1);
	bool reads_above;

	for (size_t i = 0; i <= count; i++)
		gaps[i] = take_until(&m->scratch, &rest,
				     i < count ? items[i].handle : STR(""));
	reads_above = has_headings(gaps, count);
	for (size_t i = 0; i < count; i++) {
		struct str head =
			reads_above ? last_bytes(gaps[i]) : line_end(gaps[i]);
		bool is_alone =
			(!i || str_find(gaps[i], STR("\n"))) &&
			(i + 1 == count || str_find(gaps[i + 1], STR("\n")));
		struct str tail = is_alone ? line_start(gaps[i + 1]) : STR("");

		if (!items[i].node->partner && !items[i].node->caption.len)
			items[i].node->caption = str_from(
				arena_printf(m->arena, "%.*s %.*s",
					     STR_ARG(head), STR_ARG(tail)));
	}
}

/* Terraform sorts an object's keys, so the next item starts where they fall back. */
static bool are_in_one_item(const struct text *one, const struct text *next)
{
	return one->place->up == next->place->up && one->place->name.ptr &&
	       next->place->name.ptr &&
	       str_compare(one->place->name, next->place->name) < 0;
}

void note_item_caption(struct matcher *m, const struct texts *texts, size_t at,
		       struct node *held)
{
	const struct text *items = texts->list.items;
	struct buf caption = { .arena = &m->scratch };
	size_t first = at, last = at;

	if (!items[at].place->in_list || held->partner || held->caption.len ||
	    !IS_ON(items_have_captions))
		return;
	while (first && at - first < MAX_FIELDS_BESIDE &&
	       are_in_one_item(&items[first - 1], &items[first]))
		first--;
	while (last + 1 < texts->list.count && last - at < MAX_FIELDS_BESIDE &&
	       are_in_one_item(&items[last], &items[last + 1]))
		last++;
	for (size_t i = first; i <= last; i++)
		if (i != at &&
		    caption.len + items[i].text.len < MAX_CAPTION_BYTES)
			buf_printf(&caption, "%.*s ", STR_ARG(items[i].text));
	if (caption.len)
		held->caption = str_copy(m->arena, buf_str(&caption));
}
