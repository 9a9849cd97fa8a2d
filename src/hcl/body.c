/* Parses files, blocks and attributes, for hcl_parse() in syntax.h. */

#include "base/unicode.h"
#include "hcl/parser.h"

static uint32_t line_at(struct parser *p, const char *at)
{
	for (; p->counted_to < at; p->counted_to++)
		p->line += *p->counted_to == '\n';
	return p->line;
}

/* label = name | quoted string without ${...} */
static struct hcl *parse_label(struct parser *p)
{
	struct hcl *label = parser_peek(p) == '"' ? parse_template(p)
						  : parse_name(p, HCL_LABEL);

	if (p->fault || label->kind == HCL_LABEL)
		return label;
	if (label->child &&
	    (label->child->kind != HCL_TEXT || label->child->next))
		parser_fail(p, "a label cannot hold ${...}; write it out");
	*label = (struct hcl){ HCL_LABEL, .text = label->text,
			       .name = { label->text.ptr + 1,
					 label->text.len - 2 } };
	return label;
}

static void parse_items(struct parser *p, struct hcl *body);
static struct hcl *parse_item(struct parser *p, bool may_be_block);

/*
 * What follows a block's type:
 *
 *   label* "{" (newline item* | attribute?) "}"
 */
static void parse_block(struct parser *p, struct hcl *block)
{
	while (!p->fault && !parser_take(p, "{")) {
		if (parser_peek(p) == '\n' || parser_peek(p) < 0)
			parser_fail(
				p,
				"expected = and a value, or { to open a block");
		node_add(block, parse_label(p));
	}
	if (parser_peek(p) == '\n') {
		parse_items(p, block);
		parser_expect(p, "}", "a block is never closed; add }");
		return;
	}
	if (parser_peek(p) != '}')
		node_add(block, parse_item(p, false));
	parser_expect(p, "}",
		      "a block on one line holds one attribute; expected }");
}

/* item = name "=" expression | name block */
static struct hcl *parse_item(struct parser *p, bool may_be_block)
{
	struct hcl *item = node_start(p, HCL_ATTRIBUTE, NULL);

	item->name = item->text = parser_name(p);
	item->line = line_at(p, item->name.ptr);
	if (!item->name.len) {
		parser_fail(p,
			    "expected the name of an attribute or of a block");
	} else if (parser_take(p, "=")) {
		node_add(item, parse_expression(p));
	} else if (may_be_block) {
		item->kind = HCL_BLOCK;
		parser_descend(p);
		parse_block(p, item);
		p->depth--;
	} else {
		parser_fail(
			p,
			"a block on one line holds one attribute; expected =");
	}
	return node_end(p, item);
}

/* One item on each line, up to the block's "}" or the end of the file. */
static void parse_items(struct parser *p, struct hcl *body)
{
	while (parser_peek(p) >= 0 &&
	       (body->kind == HCL_FILE || parser_peek(p) != '}')) {
		if (parser_take(p, "\n"))
			continue;
		node_add(body, parse_item(p, true));
		if (parser_peek(p) != '\n' && parser_peek(p) >= 0)
			parser_fail(p, "expected the end of the line");
	}
}

/* What to say of the parser's first error. Some bytes explain it better. */
static const char *cause_of(const struct parser *p)
{
	struct cursor c = { p->fault_at, p->c.end };

	if (peek(&c) == '\r')
		return "a line must end in LF or CRLF, and not in CR alone; convert the file";
	if (peek(&c) >= 0 && unicode_next(&c) < 0)
		return "this is not UTF-8; convert the file with iconv";
	return p->fault;
}

/* Add the parser's first error to `err`, and return NULL. */
static struct hcl *report(const struct parser *p, const char *path,
			  struct str text, struct error *err)
{
	size_t line, column;

	text_position(text, p->fault_at, &line, &column);
	error_at(err, NULL, "%s:%zu:%zu: %s", path, line, column, cause_of(p));
	return NULL;
}

struct hcl *hcl_parse(struct arena *arena, const char *path, struct str text,
		      struct comments *comments, struct error *err)
{
	struct parser p = { arena,
			    cursor_on(text),
			    .sees_newlines = true,
			    .comments = comments,
			    .counted_to = text.ptr,
			    .line = 1 };
	struct hcl *file = node_start(&p, HCL_FILE, NULL);
	const char *nul = str_find(text, STR("\0"));

	/* The edits build C strings, which a NUL would cut short. */
	if (nul) {
		p.c.at = nul;
		parser_fail(
			&p,
			"this is a NUL byte; delete it or, in a string, write \\u0000");
	}
	parse_items(&p, file);
	file->text = text;
	file->name = str_from(path);
	return p.fault ? report(&p, path, text, err) : file;
}

struct hcl *hcl_parse_expression(struct arena *arena, struct str text,
				 struct error *err)
{
	struct parser p = { arena, cursor_on(text), .depth = 0 };
	struct hcl *node = parse_expression(&p);

	if (parser_peek(&p) >= 0)
		parser_fail(&p, "expected the end of the expression");
	return p.fault ? report(&p, "expression", text, err) : node;
}
