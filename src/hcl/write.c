/*
 * Writes a node as its children and the gaps between them. The style decides
 * only how the gaps are written.
 */

#include "hcl/write.h"

#include "hcl/tokens.h"

/* Step over blanks and comments, and say whether there were any. */
static bool skip_layout(struct cursor *c)
{
	const char *start = c->at;

	do
		consume_while(c, is_space);
	while (consume_comment(c).len);
	return c->at > start;
}

static bool is_among(int c, const char *set)
{
	return c > 0 && strchr(set, c);
}

/*
 * Write the source text around or between the children of `node`, such as the
 * "(" or ", " of a call. `is_last` marks the gap after the last child.
 *
 * Unless the style is HCL_AS_IT_IS, comments and a trailing comma are dropped.
 * An object's items get commas, since line breaks may have separated them. In
 * HCL_ON_ONE_LINE, blanks shrink to one space, or none just inside brackets.
 */
static void write_gap(struct hcl_writer *w, const struct hcl *node,
		      struct str gap, bool is_last)
{
	struct cursor c = cursor_on(gap);
	int last = 0;

	if (w->style == HCL_AS_IT_IS || !node->child ||
	    node->kind == HCL_HEREDOC) {
		buf_add(w->out, gap);
		return;
	}
	if (node->kind == HCL_OBJECT) {
		buf_puts(w->out, gap.ptr == node->text.ptr ? "{ "
				 : is_last		   ? " }"
							   : ", ");
		return;
	}
	while (c.at < c.end) {
		bool had_layout = skip_layout(&c);
		int next = peek(&c);

		if (w->style == HCL_ON_ONE_LINE &&
		    (had_layout || last == ',') && !is_among(last, "([.") &&
		    !is_among(next, ")],.") &&
		    !(node->kind == HCL_INDEX && next == '['))
			buf_putc(w->out, ' ');
		if (next < 0)
			return;
		c.at++;
		if (next == ',' && is_last)
			continue;
		buf_putc(w->out, (char)(last = next));
	}
	if (last == ',' && w->style == HCL_ON_ONE_LINE)
		buf_putc(w->out, ' ');
}

void hcl_write(struct hcl_writer *writer, const struct hcl *node)
{
	const char *at;

	if (writer->style == HCL_CANONICAL && node->kind == HCL_QUOTED)
		node = hcl_unwrap(node);
	if (writer->replaces && writer->replaces(writer, node))
		return;
	at = node->text.ptr;
	HCL_EACH (child, node) {
		write_gap(writer, node, str_between(at, child->text.ptr),
			  false);
		hcl_write(writer, child);
		at = str_end(child->text);
	}
	write_gap(writer, node, str_between(at, str_end(node->text)), true);
}

bool hcl_ends_in_splat(const struct hcl *node)
{
	while (node->kind == HCL_MEMBER || node->kind == HCL_INDEX)
		node = node->child;
	return node->kind == HCL_SPLAT;
}

void hcl_write_operand(struct hcl_writer *writer, const struct hcl *node)
{
	bool is_loose;

	node = hcl_unwrap(node);
	is_loose = node->kind == HCL_UNARY || node->kind == HCL_BINARY ||
		   node->kind == HCL_CONDITIONAL || hcl_ends_in_splat(node);
	buf_puts(writer->out, is_loose ? "(" : "");
	hcl_write(writer, node);
	buf_puts(writer->out, is_loose ? ")" : "");
}

struct str hcl_text(struct arena *arena, const struct hcl *node,
		    enum hcl_style style)
{
	struct buf text = { .arena = arena };

	hcl_write(&(struct hcl_writer){ .out = &text, .style = style }, node);
	return buf_str(&text);
}

bool hcl_equal(struct arena *scratch, const struct hcl *a, const struct hcl *b)
{
	return str_equal(hcl_text(scratch, a, HCL_CANONICAL),
			 hcl_text(scratch, b, HCL_CANONICAL));
}
