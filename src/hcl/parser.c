/* Tokens and node building for the HCL parser. */

#include "hcl/parser.h"

#include "base/bounds.h"
#include "base/unicode.h"

void *parser_fail(struct parser *p, const char *fault)
{
	if (!p->fault) {
		p->fault = fault;
		p->fault_at = p->c.at;
	}
	return NULL;
}

/* The parser may back up and meet a comment again; it is listed only once. */
static void skip_line_comment(struct parser *p)
{
	const char *start = p->c.at,
		   *end = memchr(start, '\n', cursor_rest(&p->c).len);
	struct comments *comments = p->comments;

	p->c.at = end ? end : p->c.end;
	if (comments && (!comments->count ||
			 comments->items[comments->count - 1].ptr < start))
		VEC_ADD(p->arena, *comments, str_between(start, p->c.at));
}

static void skip_block_comment(struct parser *p)
{
	const char *end = str_find(str_skip(cursor_rest(&p->c), 2), STR("*/"));

	if (!end)
		parser_fail(p, "this comment is never closed; add */");
	p->c.at = end ? end + 2 : p->c.end;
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
		else if (next == '#' || second == '/')
			skip_line_comment(p);
		else if (second == '*')
			skip_block_comment(p);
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

static bool skip_name_character(struct cursor *c, bool is_first)
{
	struct cursor ahead = *c;
	int next = peek(c);

	if (next < 0x80) {
		if (!is_letter(next) && next != '_' &&
		    (is_first || (!is_digit(next) && next != '-')))
			return false;
		c->at++;
		return true;
	}
	if (!(is_first ? unicode_starts_name
		       : unicode_continues_name)(unicode_next(&ahead)))
		return false;
	*c = ahead;
	return true;
}

struct str parser_name(struct parser *p)
{
	const char *start;

	parser_peek(p);
	start = p->c.at;
	while (skip_name_character(&p->c, p->c.at == start))
		p->token_end = p->c.at;
	return str_between(start, p->c.at);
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

bool parser_descend(struct parser *p)
{
	return ++p->depth <= MAX_HCL_DEPTH ||
	       parser_fail(p, TOO_DEEP(MAX_HCL_DEPTH));
}

struct builder node_start(struct parser *p, enum hcl_kind kind,
			  struct hcl *first)
{
	struct hcl *node = NEW(p->arena, struct hcl, 1);
	struct builder b = { node, &node->child };

	node->kind = kind;
	node->text.ptr = first ? first->text.ptr : p->c.at;
	node_add(&b, first);
	return b;
}

bool node_add(struct builder *b, struct hcl *child)
{
	if (!child)
		return false;
	child->parent = b->node;
	if (child->height >= b->node->height)
		b->node->height = child->height + 1;
	*b->tail = child;
	b->tail = &child->next;
	return true;
}

/*
 * `depth` does not bound a chain such as a.b.c or a + b + c, which is parsed in
 * a loop. So the height is checked too, for code that recurses over the tree.
 */
struct hcl *node_end(struct parser *p, struct builder *b)
{
	struct hcl *node = b->node;

	node->text = str_between(node->text.ptr, p->token_end);
	return node->height > MAX_HCL_DEPTH
		       ? parser_fail(p, TOO_DEEP(MAX_HCL_DEPTH))
		       : node;
}

struct hcl *parse_name(struct parser *p, enum hcl_kind kind)
{
	struct str name = parser_name(p);
	struct hcl *node;

	if (!name.len)
		return parser_fail(p, "expected a name");
	node = node_start(p, kind, NULL).node;
	node->text = node->name = name;
	return node;
}
