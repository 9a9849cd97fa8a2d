/* Parses expressions, for parser.h. The grammar is above each function. */

#include "base/decimal.h"
#include "hcl/parser.h"

/*
 * Within brackets a line break is a blank, except between the items of an
 * object. enter() sets that mode and returns the old one. leave() takes the
 * closing bracket, restores the mode and ends the node.
 */
static bool enter(struct parser *p, bool sees_newlines)
{
	bool outside = p->sees_newlines;

	p->sees_newlines = sees_newlines;
	return outside;
}

static struct hcl *leave(struct parser *p, struct hcl *node, const char *closer,
			 bool outside)
{
	const char *fault =
		"expected }, or a comma or a new line between items";

	if (*closer == ')')
		fault = "expected ), or a comma between arguments";
	else if (*closer == ']')
		fault = "expected ], or a comma between items";
	parser_expect(p, closer, fault);
	p->sees_newlines = outside;
	return node_end(p, node);
}

void parse_for_head(struct parser *p, struct hcl *loop)
{
	loop->kind = HCL_FOR;
	node_add(loop, parse_name(p, HCL_BINDER));
	if (parser_take(p, ","))
		node_add(loop, parse_name(p, HCL_BINDER));
	if (!parser_take_keyword(p, "in"))
		parser_fail(p, "expected \"in\" after the names of a for");
	node_add(loop, parse_expression(p));
}

/* for = head ":" expr ("=>" expr "..."?)? ("if" expr)? */
static void parse_for(struct parser *p, struct hcl *loop, bool makes_object)
{
	parse_for_head(p, loop);
	parser_expect(p, ":", "expected : after the collection of a for");
	node_add(loop, parse_expression(p));
	if (makes_object) {
		parser_expect(p, "=>", "expected => after the key of a for");
		node_add(loop, parse_expression(p));
		parser_take(p, "...");
	}
	if (parser_take_keyword(p, "if"))
		node_add(loop, parse_expression(p));
}

/* The items of a tuple, or the arguments of a function, up to `closer`. */
static void parse_list(struct parser *p, struct hcl *list, int closer)
{
	while (parser_peek(p) != closer) {
		node_add(list, parse_expression(p));
		if ((closer == ')' && parser_take(p, "...")) ||
		    !parser_take(p, ","))
			break;
	}
}

/* item = expr ("=" | ":") expr */
static struct hcl *parse_object_item(struct parser *p)
{
	struct hcl *item = node_start(p, HCL_ITEM, parse_expression(p));

	if (item->child->kind == HCL_NAME)
		item->child->kind = HCL_WORD;
	item->name = (struct str){ p->c.at, 1 };
	if (!parser_take(p, ":"))
		parser_expect(p, "=", "expected = after the key");
	node_add(item, parse_expression(p));
	return node_end(p, item);
}

static void parse_object_items(struct parser *p, struct hcl *object)
{
	p->sees_newlines = true;
	while (parser_peek(p) != '}') {
		if (parser_take(p, "\n"))
			continue;
		node_add(object, parse_object_item(p));
		if (!parser_take(p, ",") && parser_peek(p) != '\n')
			break;
	}
}

/* A tuple, an object, or a `for` expression that makes either. */
static struct hcl *parse_collection(struct parser *p, bool is_object)
{
	struct hcl *node =
		node_start(p, is_object ? HCL_OBJECT : HCL_TUPLE, NULL);
	bool outside = enter(p, false);

	node->name = (struct str){ p->c.at++, 1 };
	if (parser_take_keyword(p, "for"))
		parse_for(p, node, is_object);
	else if (is_object)
		parse_object_items(p, node);
	else
		parse_list(p, node, ']');
	return leave(p, node, is_object ? "}" : "]", outside);
}

/* The legacy index in x.0.1 has no fraction or exponent. */
static struct hcl *parse_number(struct parser *p, bool is_index)
{
	struct hcl *number = node_start(p, HCL_NUMBER, NULL);

	if (is_index)
		consume_while(&p->c, is_digit);
	else
		decimal_consume(&p->c);
	p->token_end = p->c.at;
	return node_end(p, number);
}

/* name | name ("::" name)* "(" arguments ")" */
static struct hcl *parse_name_or_call(struct parser *p)
{
	struct hcl *node = node_start(p, HCL_NAME, NULL);
	bool outside;

	if (!parser_name(p).len)
		parser_fail(p, "expected a value");
	while (parser_take(p, "::")) {
		node->kind = HCL_CALL;
		if (!parser_name(p).len)
			parser_fail(p,
				    "expected the name of a function after ::");
	}
	node->name = node_end(p, node)->text;
	if (node->kind == HCL_NAME && parser_peek(p) != '(')
		return node;
	parser_expect(p, "(", "expected ( after the name of a function");
	node->kind = HCL_CALL;
	outside = enter(p, false);
	if (!p->fault)
		parse_list(p, node, ')');
	return leave(p, node, ")", outside);
}

/* The rest of (expr), [expr] or [*], after the opening bracket. */
static struct hcl *parse_inside(struct parser *p, struct hcl *node,
				const char *closer)
{
	bool outside = enter(p, false);

	if (*closer == ']' && parser_take(p, "*"))
		node->kind = HCL_SPLAT;
	else
		node_add(node, parse_expression(p));
	return leave(p, node, closer, outside);
}

/* primary = collection | template | number | name | call | "(" expr ")" */
static struct hcl *parse_primary(struct parser *p)
{
	int next = parser_peek(p);
	struct hcl *node;

	if (next == '[' || next == '{')
		return parse_collection(p, next == '{');
	if (next == '"' || next == '<')
		return parse_template(p);
	if (is_digit(next))
		return parse_number(p, false);
	if (next != '(')
		return parse_name_or_call(p);
	node = node_start(p, HCL_PARENTHESES, NULL);
	p->c.at++;
	return parse_inside(p, node, ")");
}

/* step = "[" (expr | "*") "]" | "." (name | digits | "*") */
static struct hcl *parse_step(struct parser *p, struct hcl *from)
{
	struct hcl *step = node_start(p, HCL_INDEX, from);

	step->name = (struct str){ p->c.at++, 1 };
	if (*step->name.ptr == '[')
		return parse_inside(p, step, "]");
	if (parser_take(p, "*")) {
		step->kind = HCL_SPLAT;
	} else if (is_digit(parser_peek(p))) {
		node_add(step, parse_number(p, true));
	} else {
		step->kind = HCL_MEMBER;
		step->name = parser_name(p);
	}
	if (!step->name.len)
		parser_fail(p, "expected a name after the dot");
	return node_end(p, step);
}

/* operand = ("-" | "!") operand | primary step* */
static struct hcl *parse_operand(struct parser *p)
{
	int next = parser_peek(p);
	struct hcl *node;

	if (next == '-' || next == '!') {
		node = node_start(p, HCL_UNARY, NULL);
		node->name = (struct str){ p->c.at++, 1 };
		parser_descend(p);
		node_add(node, parse_operand(p));
		p->depth--;
		return node_end(p, node);
	}
	node = parse_primary(p);
	while (parser_peek(p) == '[' ||
	       (parser_peek(p) == '.' &&
		!str_starts(cursor_rest(&p->c), STR("..."))))
		node = parse_step(p, node);
	return node;
}

/* "<=" must come before "<", since the first that matches is taken. */
static const struct infix {
	const char *text;
	unsigned precedence;
} operators[] = {
	{ "||", 1 }, { "&&", 2 }, { "==", 3 }, { "!=", 3 }, { "<=", 4 },
	{ ">=", 4 }, { "<", 4 },  { ">", 4 },  { "+", 5 },  { "-", 5 },
	{ "*", 6 },  { "/", 6 },  { "%", 6 },
};

static const struct infix *take_operator(struct parser *p, unsigned lowest)
{
	int next = parser_peek(p);

	for (size_t i = 0; i < COUNT_OF(operators); i++)
		if (next == *operators[i].text &&
		    operators[i].precedence >= lowest &&
		    parser_take(p, operators[i].text))
			return &operators[i];
	return NULL;
}

/*
 * Operands joined by operators of precedence `lowest` or higher. The right side
 * takes only higher ones, so a - b - c is (a - b) - c.
 */
static struct hcl *parse_binary(struct parser *p, unsigned lowest)
{
	struct hcl *left = parse_operand(p);

	for (const struct infix *taken = take_operator(p, lowest); taken;
	     taken = take_operator(p, lowest)) {
		left = node_start(p, HCL_BINARY, left);
		left->name = str_from(taken->text);
		node_add(left, parse_binary(p, taken->precedence + 1));
		node_end(p, left);
	}
	return left;
}

/* expr = binary ("?" expr ":" expr)? */
struct hcl *parse_expression(struct parser *p)
{
	struct hcl *node;

	parser_descend(p);
	node = parse_binary(p, 1);
	if (parser_take(p, "?")) {
		node = node_start(p, HCL_CONDITIONAL, node);
		node_add(node, parse_expression(p));
		parser_expect(
			p, ":",
			"expected : and the value for when the condition is false");
		node_add(node, parse_expression(p));
		node_end(p, node);
	}
	p->depth--;
	return node;
}
