/*
 * Parses templates, which are quoted strings and heredocs, for parser.h. A
 * template is a sequence of literal texts, ${interpolations} and %{ directives
 * }.
 */

#include "hcl/parser.h"

#include "base/unicode.h"

/* The template that is being parsed. */
struct quotation {
	struct parser *p;
	struct str marker; /* EOT in <<EOT; absent in a quoted string */
};

static bool is_blank(int c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

/*
 * If the closing quote or the heredoc's marker line is next, return the end of
 * the quote or marker; otherwise NULL.
 */
static const char *end_here(const struct quotation *t)
{
	struct cursor c = t->p->c;
	const char *end;

	if (!t->marker.ptr)
		return peek(&c) == '"' ? c.at + 1 : NULL;
	if (c.at[-1] != '\n')
		return NULL;
	consume_while(&c, is_blank);
	if (!str_starts(cursor_rest(&c), t->marker))
		return NULL;
	end = c.at += t->marker.len;
	consume_while(&c, is_blank);
	return peek(&c) == '\n' || peek(&c) < 0 ? end : NULL;
}

/* Whether "${" or "%{" is next; `sigil` is its first byte. */
static bool opens(const struct cursor *c, char sigil)
{
	return peek(c) == sigil && c->at + 1 < c->end && c->at[1] == '{';
}

/* Step over what follows a backslash. */
static void skip_escape(struct parser *p)
{
	if (peek(&p->c) > 0 && strchr("nrt\"\\uU", peek(&p->c)))
		p->c.at++;
	else
		parser_fail(p, "unknown escape; write a backslash as \\\\");
}

/* As in Terraform, only a comment may have bytes that are not UTF-8. */
static void skip_character(struct parser *p)
{
	struct cursor after = p->c;

	if (unicode_next(&after) < 0)
		parser_fail(p, "expected a character");
	else
		p->c = after;
}

/* Literal text. $${ and %%{ are escapes, and a heredoc has no others. */
static struct hcl *parse_text(struct quotation *t)
{
	struct parser *p = t->p;
	struct cursor *c = &p->c;
	struct hcl *text = node_start(p, HCL_TEXT, NULL);

	while (!p->fault && !opens(c, '$') && !opens(c, '%') && !end_here(t)) {
		int next = peek(c);

		if (next < 0 && t->marker.ptr)
			parser_fail(
				p,
				"a heredoc is never closed; end it with its marker on a line of its own");
		else if (next < 0 || (next == '\n' && !t->marker.ptr))
			parser_fail(
				p,
				"a string is not closed on this line; add the quote, or write \\n");
		else if (!t->marker.ptr && consume(c, "\\"))
			skip_escape(p);
		else if (!(next == '$' && consume(c, "$${")) &&
			 !(next == '%' && consume(c, "%%{")))
			skip_character(p);
	}
	p->token_end = c->at;
	return node_end(p, text);
}

static void open_braces(struct parser *p)
{
	p->c.at += 2;
	consume(&p->c, "~");
}

static void close_braces(struct parser *p)
{
	if (!parser_take(p, "}"))
		parser_expect(p, "~}",
			      "expected } to close what ${ or %{ opened");
}

static struct hcl *parse_interpolation(struct parser *p)
{
	struct hcl *node = node_start(p, HCL_INTERPOLATION, NULL);

	open_braces(p);
	node_add(node, parse_expression(p));
	close_braces(p);
	return node_end(p, node);
}

/* Take `%{ word }` if it is next. */
static bool take_closer(struct parser *p, const char *word)
{
	struct cursor before = p->c;

	if (!opens(&p->c, '%'))
		return false;
	open_braces(p);
	if (!parser_take_keyword(p, word)) {
		p->c = before;
		return false;
	}
	close_braces(p);
	return true;
}

static struct hcl *parse_part(struct quotation *t);

static void parse_directive_body(struct quotation *t, struct hcl *directive)
{
	struct parser *p = t->p;
	bool may_have_else = directive->kind == HCL_IF;
	const char *closer = may_have_else ? "endif" : "endfor";

	while (!take_closer(p, closer) && !p->fault) {
		if (end_here(t))
			parser_fail(
				p,
				"a directive is never closed; add %{ endif } or %{ endfor }");
		else if (may_have_else && take_closer(p, "else"))
			may_have_else = false;
		else
			node_add(directive, parse_part(t));
	}
}

/* %{ if c }...%{ else }...%{ endif } or %{ for x in c }...%{ endfor } */
static struct hcl *parse_directive(struct quotation *t)
{
	struct parser *p = t->p;
	struct hcl *directive = node_start(p, HCL_IF, NULL);

	directive->name = STR("%");
	open_braces(p);
	if (parser_take_keyword(p, "for"))
		parse_for_head(p, directive);
	else if (parser_take_keyword(p, "if"))
		node_add(directive, parse_expression(p));
	else
		parser_fail(p, "expected if or for; write a plain %{ as %%{");
	parser_descend(p);
	close_braces(p);
	parse_directive_body(t, directive);
	p->depth--;
	return node_end(p, directive);
}

static struct hcl *parse_part(struct quotation *t)
{
	if (opens(&t->p->c, '$'))
		return parse_interpolation(t->p);
	return opens(&t->p->c, '%') ? parse_directive(t) : parse_text(t);
}

/* Take <<EOT or <<-EOT, and the line break. */
static void open_heredoc(struct quotation *t)
{
	struct cursor *c = &t->p->c;
	const char *start;

	if (!consume(c, "<<"))
		parser_fail(t->p, "expected a value");
	consume(c, "-");
	start = c->at;
	t->marker = parser_name(t->p);
	if (!t->marker.len || t->marker.ptr != start ||
	    (!consume(c, "\n") && !consume(c, "\r\n")))
		parser_fail(
			t->p,
			"a heredoc starts with <<, a name and the end of the line");
}

struct hcl *parse_template(struct parser *p)
{
	struct hcl *node = node_start(
		p, peek(&p->c) == '"' ? HCL_QUOTED : HCL_HEREDOC, NULL);
	struct quotation t = { .p = p };
	bool outside = p->sees_newlines;

	if (!consume(&p->c, "\""))
		open_heredoc(&t);
	p->sees_newlines = false;
	while (!p->fault && !end_here(&t))
		node_add(node, parse_part(&t));
	if (!p->fault)
		p->token_end = p->c.at = end_here(&t);
	p->sees_newlines = outside;
	return node_end(p, node);
}
