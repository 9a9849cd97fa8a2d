/* Finds lines, and the comments of a block or an attribute, for syntax.h. */

#include "hcl/syntax.h"
#include "hcl/tokens.h"

struct str hcl_line_at(const struct hcl *node, const char *at)
{
	struct str file = hcl_enclosing(node, HCL_FILE)->text;
	const char *start = at,
		   *end = memchr(at, '\n', (size_t)(str_end(file) - at));

	while (start > file.ptr && start[-1] != '\n')
		start--;
	return str_between(start, end ? end + 1 : str_end(file));
}

/* Whether `text` starts with # or //, or is exactly one block comment. */
static bool starts_comment(struct str text)
{
	return str_starts(text, STR("#")) || str_starts(text, STR("//")) ||
	       (str_starts(text, STR("/*")) &&
		str_find(text, STR("*/")) == str_end(text) - 2);
}

/*
 * If a comment ends on the line above `at` and has its lines to itself, return
 * the start of its first line; otherwise NULL.
 */
static const char *comment_above(const struct hcl *item, const char *at)
{
	const char *first = hcl_enclosing(item, HCL_FILE)->text.ptr;
	struct str line = at > first ? hcl_line_at(item, at - 1) : NO_STR;
	bool is_block = str_ends(str_trim(line), STR("*/")) &&
			!starts_comment(str_trim(line));

	while (is_block && line.ptr > first && !str_find(line, STR("/*")))
		line = hcl_line_at(item, line.ptr - 1);
	return line.ptr && starts_comment(str_trim(str_between(line.ptr, at)))
		       ? line.ptr
		       : NULL;
}

struct str hcl_own_lines(const struct hcl *item)
{
	const char *start = hcl_line_at(item, item->text.ptr).ptr,
		   *end = str_end(hcl_line_at(item, str_end(item->text)));
	struct str after = str_trim(str_between(str_end(item->text), end));

	if (str_trim(str_between(start, item->text.ptr)).len ||
	    (after.len && !starts_comment(after)))
		return item->text;
	while (comment_above(item, start))
		start = comment_above(item, start);
	return str_between(start, end);
}

struct str hcl_margin(const struct hcl *node)
{
	struct str line = hcl_line_at(node, node->text.ptr);

	return str_between(line.ptr, str_trim(line).ptr);
}

/* `gap` holds no string, so whatever looks like a comment in it is one. */
static void add_from_gap(struct arena *arena, struct str gap,
			 struct comments *comments)
{
	for (struct cursor c = cursor_on(gap); c.at < c.end;) {
		struct str comment = consume_comment(&c);

		if (comment.len)
			VEC_ADD(arena, *comments, str_trim(comment));
		else
			c.at++;
	}
}

void hcl_add_comments(struct arena *arena, const struct hcl *node,
		      struct comments *comments)
{
	struct str text = node->kind == HCL_BLOCK || node->kind == HCL_ATTRIBUTE
				  ? hcl_own_lines(node)
				  : node->text;
	const char *at = text.ptr;

	for (const struct hcl *inner = node; inner;) {
		bool is_opaque = inner->kind == HCL_QUOTED ||
				 inner->kind == HCL_HEREDOC ||
				 inner->kind == HCL_LABEL;

		if (is_opaque) {
			add_from_gap(arena, str_between(at, inner->text.ptr),
				     comments);
			at = str_end(inner->text);
		}
		inner = hcl_next(inner, node, !is_opaque);
	}
	add_from_gap(arena, str_between(at, str_end(text)), comments);
}
