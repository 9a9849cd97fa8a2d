/* hcl_align() of write.h. */

#include "base/cursor.h"
#include "base/unicode.h"
#include "hcl/write.h"

/* Something that lines up with its like on the lines just above and below. */
struct cell {
	struct str lead;   /* its line before it, without the last blanks */
	const char *start; /* of the cell itself */
	const char *
		line_end; /* of the last line that belongs to it; NULL if it lines up with nothing */
};

VEC_TYPE(cells, struct cell);

static bool is_blank(int c)
{
	return c == ' ' || c == '\t';
}

/* The line before `at`. It is absent if that is too long to be worth a look. */
static struct str lead_of(struct str text, const char *at)
{
	const size_t longest = 4096;
	size_t room = (size_t)(at - text.ptr) < longest
			      ? (size_t)(at - text.ptr)
			      : longest;
	const char *start = memrchr(at - room, '\n', room);

	if (!start && room == longest)
		return NO_STR;
	start = start ? start + 1 : text.ptr;
	while (at > start && is_blank(at[-1]))
		at--;
	return str_between(start, at);
}

/* Where the line ends; NULL if it goes on to close a bracket. */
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

static void add_sign(struct arena *arena, struct cells *cells, struct str text,
		     const struct hcl *node)
{
	const struct hcl *value =
		node->kind == HCL_ITEM ? node->child->next : node->child;
	struct cursor sign = { str_end(node->kind == HCL_ITEM
					       ? node->child->text
					       : node->name),
			       value->text.ptr };
	struct str before = lead_of(text, node->text.ptr);
	bool is_long =
		value->kind != HCL_HEREDOC && str_find(node->text, STR("\n"));
	const char *line_end;

	consume_while(&sign, is_blank);
	if (peek(&sign) != '=' || !before.ptr || before.len)
		return;
	line_end = is_long ? NULL
			   : bare_line_end((struct cursor){ str_end(node->text),
							    str_end(text) });
	if ((line_end || is_long) && lead_of(text, sign.at).ptr)
		VEC_ADD(arena, *cells,
			(struct cell){ lead_of(text, sign.at), sign.at,
				       line_end });
}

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
			add_sign(arena, &cells, text, node);
	text = line_up(arena, text, &cells);
	cells.count = 0;
	hcl_parse(arena, "", text, &comments, &unused);
	VEC_EACH (struct str comment, comments) {
		struct str lead = lead_of(text, comment.ptr);

		if (lead.len)
			VEC_ADD(arena, cells,
				(struct cell){ lead, comment.ptr,
					       str_end(comment) });
	}
	return line_up(arena, text, &cells);
}
