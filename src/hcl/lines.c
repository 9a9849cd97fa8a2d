/* Lines, and the comments that a block or an attribute owns, for syntax.h. */

#include "hcl/syntax.h"

struct str hcl_line_at(const struct hcl *node, const char *at)
{
	struct str file = hcl_enclosing(node, HCL_FILE)->text;
	const char *start = at,
		   *end = memchr(at, '\n', (size_t)(str_end(file) - at));

	while (start > file.ptr && start[-1] != '\n')
		start--;
	return str_between(start, end ? end + 1 : str_end(file));
}

static bool starts_comment(struct str text)
{
	return str_starts(text, STR("#")) || str_starts(text, STR("//")) ||
	       (str_starts(text, STR("/*")) &&
		str_find(text, STR("*/")) == str_end(text) - 2);
}

/* Where the comment starts that ends on the line above `at`, with nothing else on its lines; or NULL. */
static const char *comment_above(const struct hcl *item, const char *at)
{
	const char *first = hcl_enclosing(item, HCL_FILE)->text.ptr;
	struct str line = at > first ? hcl_line_at(item, at - 1) : NO_STR;
	bool is_long = str_ends(str_trim(line), STR("*/")) &&
		       !starts_comment(str_trim(line));

	while (is_long && line.ptr > first && !str_find(line, STR("/*")))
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
