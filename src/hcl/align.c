/*
 * hcl_align() of write.h. It makes two passes: first the equals signs, then the
 * trailing comments, which the first pass may have moved.
 */

#include "base/cursor.h"
#include "base/unicode.h"
#include "hcl/write.h"

/* An equals sign or a comment, to align with those on adjacent lines. */
struct cell {
	struct str lead; /* the line up to the cell, without trailing blanks */
	const char *start;
	/* The end of its last line; NULL if it is aligned with no other. */
	const char *line_end;
};

VEC_TYPE(cells, struct cell);

static bool is_blank(int c)
{
	return c == ' ' || c == '\t';
}

/*
 * The line up to `at`, without trailing blanks. It is absent if it is very
 * long, which keeps the work on a huge line linear.
 */
static struct str lead_of(struct str text, const char *at)
{
	const size_t longest = 4096;
	size_t offset = (size_t)(at - text.ptr);
	size_t room = offset < longest ? offset : longest;
	const char *start = str_find_last(str_between(at - room, at), '\n');

	if (!start && room == longest)
		return NO_STR;
	start = start ? start + 1 : text.ptr;
	while (at > start && is_blank(at[-1]))
		at--;
	return str_between(start, at);
}

/*
 * The end of the line on which a value has ended at `c`. NULL if punctuation
 * other than a comma follows the value, such as a closing bracket.
 */
static const char *bare_line_end(struct cursor c)
{
	consume_while(&c, is_blank);
	consume(&c, ",");
	consume_while(&c, is_blank);
	if (c.at < c.end && !strchr("\r\n#/", *c.at) && *c.at != '"' &&
	    !is_letter(*c.at))
		return NULL;
	while (c.at < c.end && *c.at != '\n')
		c.at++;
	return c.at;
}

/*
 * Add the "=" of an attribute or an object's item that starts its line. A value
 * of several lines, except a heredoc, is aligned with no other.
 */
static void add_equals(struct arena *arena, struct cells *cells,
		       struct str text, const struct hcl *node)
{
	bool is_item = node->kind == HCL_ITEM;
	struct str key = is_item ? node->child->text : node->name;
	const struct hcl *value = is_item ? node->child->next : node->child;
	struct cursor equals = { str_end(key), value->text.ptr };
	struct cursor after = { str_end(node->text), str_end(text) };
	struct str before = lead_of(text, node->text.ptr);
	bool is_long =
		value->kind != HCL_HEREDOC && str_find(node->text, STR("\n"));
	const char *line_end;

	consume_while(&equals, is_blank);
	if (peek(&equals) != '=' || !before.ptr || before.len)
		return;
	line_end = is_long ? NULL : bare_line_end(after);
	if ((line_end || is_long) && lead_of(text, equals.at).ptr)
		VEC_ADD(arena, *cells,
			(struct cell){ lead_of(text, equals.at), equals.at,
				       line_end });
}

/* Pad each run of cells on consecutive lines to its widest lead. */
static struct str line_up(struct arena *arena, struct str text,
			  const struct cells *cells)
{
	const struct cell *all = cells->items;
	struct buf out = { .arena = arena };
	const char *done = text.ptr;

	for (size_t first = 0, end = 0; first < cells->count; first = end) {
		size_t widest = 0;

		do {
			size_t width = unicode_length(all[end++].lead);

			widest = width > widest ? width : widest;
		} while (end < cells->count && all[end].line_end &&
			 all[end - 1].line_end &&
			 all[end].lead.ptr == all[end - 1].line_end + 1);
		for (size_t i = first; i < end; i++) {
			buf_add(&out, str_between(done, str_end(all[i].lead)));
			buf_repeat(&out, ' ',
				   widest - unicode_length(all[i].lead) + 1);
			done = all[i].start;
		}
	}
	buf_add(&out, str_between(done, str_end(text)));
	return buf_str(&out);
}

struct str hcl_align(struct arena *arena, struct str text)
{
	struct error unused = { .arena = arena };
	const struct hcl *file = hcl_parse(arena, "", text, NULL, &unused);
	struct comments comments = { 0 };
	struct cells cells = { 0 };

	if (!file)
		return NO_STR;
	for (const struct hcl *node = file; node;
	     node = hcl_next(node, file, node->kind != HCL_HEREDOC))
		if (node->kind == HCL_ATTRIBUTE || node->kind == HCL_ITEM)
			add_equals(arena, &cells, text, node);
	text = line_up(arena, text, &cells);
	cells.count = 0;
	hcl_parse(arena, "", text, &comments, &unused);
	VEC_EACH (struct str comment, comments) {
		struct str lead = lead_of(text, comment.ptr);

		if (lead.len && comment.len)
			VEC_ADD(arena, cells,
				(struct cell){ lead, comment.ptr,
					       str_end(comment) });
	}
	return line_up(arena, text, &cells);
}
