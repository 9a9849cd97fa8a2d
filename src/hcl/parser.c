/* Tokens and node building for the HCL parser. */

#include "hcl/parser.h"

#include "base/bounds.h"

void parser_fail(struct parser *p, const char *fault)
{
	if (!p->fault) {
		p->fault = fault;
		p->fault_at = p->c.at;
	}
	p->c.at = p->c.end;
}

/* The parser may back up and meet a comment again; it is listed only once. */
static void skip_comment(struct parser *p)
{
	struct str comment = consume_comment(&p->c);
	struct comments *comments = p->comments;
	bool is_line = !str_starts(comment, STR("/*"));
	const char *cr = str_find(str_trim(comment), STR("\r"));

	if (!comment.len) {
		parser_fail(p, "this comment is never closed; add */");
	} else if (is_line && cr && peek(&p->c) < 0) {
		/* With lines that end in CR, the rest of the file is this comment. */
		p->c.at = cr;
		parser_fail(p, "expected the end of the line");
	} else if (comments && is_line &&
		   (!comments->count ||
		    comments->items[comments->count - 1].ptr < comment.ptr)) {
		VEC_ADD(p->arena, *comments, comment);
	}
}

int parser_peek(struct parser *p)
{
	for (;;) {
		int next = peek(&p->c);
		int second =
			next == '/' && p->c.at + 1 < p->c.end ? p->c.at[1] : 0;

		if (next == ' ' || next == '\t' ||
		    (next == '\n' && !p->sees_newlines) ||
		    (next == '\r' &&
		     str_starts(cursor_rest(&p->c), STR("\r\n"))))
			p->c.at++;
		else if (next == '#' || second == '/' || second == '*')
			skip_comment(p);
		else
			return next;
	}
}

bool parser_take(struct parser *p, const char *token)
{
	if (parser_peek(p) != *token || !consume(&p->c, token))
		return false;
	p->token_end = p->c.at;
	return true;
}

void parser_expect(struct parser *p, const char *token, const char *fault)
{
	if (!parser_take(p, token))
		parser_fail(p, fault);
}

struct str parser_name(struct parser *p)
{
	struct str name;

	parser_peek(p);
	name = consume_identifier(&p->c);
	if (name.len)
		p->token_end = p->c.at;
	return name;
}

bool parser_take_keyword(struct parser *p, const char *word)
{
	const char *token_end = p->token_end;
	struct str name = parser_name(p);

	if (str_is(name, word))
		return true;
	p->c.at = name.ptr;
	p->token_end = token_end;
	return false;
}

#define SPELLED(number) #number
#define TOO_DEEP(limit)                                     \
	"this is nested deeper than the limit of " SPELLED( \
		limit) " levels; move a part into a local"

void parser_descend(struct parser *p)
{
	if (++p->depth > MAX_HCL_DEPTH)
		parser_fail(p, TOO_DEEP(MAX_HCL_DEPTH));
}

struct hcl *node_start(struct parser *p, enum hcl_kind kind, struct hcl *first)
{
	struct hcl *node = NEW(p->arena, struct hcl, 1);

	node->kind = kind;
	node->text.ptr = first ? first->text.ptr : p->c.at;
	if (first)
		node_add(node, first);
	return node;
}

void node_add(struct hcl *node, struct hcl *child)
{
	child->parent = node;
	if (node->last)
		node->last->next = child;
	else
		node->child = child;
	node->last = child;
	if (child->height >= node->height)
		node->height = child->height + 1;
}

/*
 * `depth` does not bound a chain such as a.b.c or a + b + c, which is parsed in
 * a loop. So the height is checked too, for code that recurses over the tree.
 */
struct hcl *node_end(struct parser *p, struct hcl *node)
{

	if (node->height > MAX_HCL_DEPTH)
		parser_fail(p, TOO_DEEP(MAX_HCL_DEPTH));
	if (!p->fault)
		node->text = str_between(node->text.ptr, p->token_end);
	return node;
}

struct hcl *parse_name(struct parser *p, enum hcl_kind kind)
{
	struct hcl *node = node_start(p, kind, NULL);

	node->text = node->name = parser_name(p);
	if (!node->name.len)
		parser_fail(p, "expected a name");
	return node;
}
