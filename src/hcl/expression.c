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

static struct hcl *leave(struct parser *p, struct builder *b,
			 const char *closer, bool outside)
{
	const char *fault =
		"expected }, or a comma or a new line between items";

	if (*closer == ')')
		fault = "expected ), or a comma between arguments";
	else if (*closer == ']')
		fault = "expected ], or a comma between items";
	if (!parser_take(p, closer))
		return parser_fail(p, fault);
	p->sees_newlines = outside;
	return node_end(p, b);
}

bool parse_for_head(struct parser *p, struct builder *loop)
{
	loop->node->kind = HCL_FOR;
	if (!node_add(loop, parse_name(p, HCL_BINDER)) ||
	    (parser_take(p, ",") && !node_add(loop, parse_name(p, HCL_BINDER))))
		return false;
	if (!parser_take_keyword(p, "in"))
		return parser_fail(p,
				   "expected \"in\" after the names of a for");
	return node_add(loop, parse_expression(p));
}

/* for = head ":" expr ("=>" expr "..."?)? ("if" expr)? */
static bool parse_for(struct parser *p, struct builder *loop, bool makes_object)
{
	if (!parse_for_head(p, loop))
		return false;
	if (!parser_take(p, ":"))
		return parser_fail(p,
				   "expected : after the collection of a for");
	if (!node_add(loop, parse_expression(p)))
		return false;
	if (makes_object) {
		if (!parser_take(p, "=>"))
			return parser_fail(
				p, "expected => after the key of a for");
		if (!node_add(loop, parse_expression(p)))
			return false;
		parser_take(p, "...");
	}
	return !parser_take_keyword(p, "if") ||
	       node_add(loop, parse_expression(p));
}

/* The items of a tuple, or the arguments of a function, up to `closer`. */
static bool parse_list(struct parser *p, struct builder *list, int closer)
{
	while (parser_peek(p) != closer) {
		if (!node_add(list, parse_expression(p)))
			return false;
		if ((closer == ')' && parser_take(p, "...")) ||
		    !parser_take(p, ","))
			break;
	}
	return true;
}

/* item = expr ("=" | ":") expr */
static struct hcl *parse_object_item(struct parser *p)
{
	struct hcl *key = parse_expression(p);
	struct builder item = node_start(p, HCL_ITEM, key);

	if (!key)
		return NULL;
	if (key->kind == HCL_NAME)
		key->kind = HCL_WORD;
	if (!parser_take(p, "=") && !parser_take(p, ":"))
		return parser_fail(p, "expected = after the key");
	item.node->name = (struct str){ p->token_end - 1, 1 };
	return node_add(&item, parse_expression(p)) ? node_end(p, &item) : NULL;
}

static bool parse_object_items(struct parser *p, struct builder *object)
{
	p->sees_newlines = true;
	for (;;) {
		while (parser_take(p, "\n"))
			continue;
		if (parser_peek(p) == '}')
			return true;
		if (!node_add(object, parse_object_item(p)))
			return false;
		if (!parser_take(p, ",") && parser_peek(p) != '\n')
			return true;
	}
}

/* A tuple, an object, or a `for` expression that makes either. */
static struct hcl *parse_collection(struct parser *p, bool is_object)
{
	struct builder b =
		node_start(p, is_object ? HCL_OBJECT : HCL_TUPLE, NULL);
	bool outside = enter(p, false), ok;

	b.node->name = (struct str){ p->c.at++, 1 };
	if (parser_take_keyword(p, "for"))
		ok = parse_for(p, &b, is_object);
	else
		ok = is_object ? parse_object_items(p, &b)
			       : parse_list(p, &b, ']');
	return ok ? leave(p, &b, is_object ? "}" : "]", outside) : NULL;
}

/* The legacy index in x.0.1 has no fraction or exponent. */
static struct hcl *parse_number(struct parser *p, bool is_index)
{
	struct builder number = node_start(p, HCL_NUMBER, NULL);

	if (is_index)
		consume_while(&p->c, is_digit);
	else
		decimal_consume(&p->c);
	p->token_end = p->c.at;
	return node_end(p, &number);
}

/* name | name ("::" name)* "(" arguments ")" */
static struct hcl *parse_name_or_call(struct parser *p)
{
	struct builder b = node_start(p, HCL_NAME, NULL);
	bool outside;

	if (!parser_name(p).len)
		return parser_fail(p, "expected a value");
	while (parser_take(p, "::")) {
		b.node->kind = HCL_CALL;
		if (!parser_name(p).len)
			return parser_fail(
				p, "expected the name of a function after ::");
	}
	b.node->name = str_between(b.node->text.ptr, p->token_end);
	if (b.node->kind == HCL_NAME && parser_peek(p) != '(')
		return node_end(p, &b);
	if (!parser_take(p, "("))
		return parser_fail(p,
				   "expected ( after the name of a function");
	b.node->kind = HCL_CALL;
	outside = enter(p, false);
	return parse_list(p, &b, ')') ? leave(p, &b, ")", outside) : NULL;
}

/* The rest of (expr), [expr] or [*], after the opening bracket. */
static struct hcl *parse_inside(struct parser *p, struct builder *b,
				const char *closer)
{
	bool outside = enter(p, false);

	if (*closer == ']' && parser_take(p, "*"))
		b->node->kind = HCL_SPLAT;
	else if (!node_add(b, parse_expression(p)))
		return NULL;
	return leave(p, b, closer, outside);
}

/* primary = collection | template | number | name | call | "(" expr ")" */
static struct hcl *parse_primary(struct parser *p)
{
	int next = parser_peek(p);
	struct builder b;

	if (next == '[' || next == '{')
		return parse_collection(p, next == '{');
	if (next == '"' || next == '<')
		return parse_template(p);
	if (is_digit(next))
		return parse_number(p, false);
	if (next != '(')
		return parse_name_or_call(p);
	b = node_start(p, HCL_PARENTHESES, NULL);
	p->c.at++;
	return parse_inside(p, &b, ")");
}

/* step = "[" (expr | "*") "]" | "." (name | digits | "*") */
static struct hcl *parse_step(struct parser *p, struct hcl *from)
{
	struct builder step = node_start(p, HCL_INDEX, from);

	step.node->name = (struct str){ p->c.at++, 1 };
	if (*step.node->name.ptr == '[')
		return parse_inside(p, &step, "]");
	if (parser_take(p, "*")) {
		step.node->kind = HCL_SPLAT;
	} else if (is_digit(parser_peek(p))) {
		node_add(&step, parse_number(p, true));
	} else {
		step.node->kind = HCL_MEMBER;
		step.node->name = parser_name(p);
	}
	return step.node->name.len
		       ? node_end(p, &step)
		       : parser_fail(p, "expected a name after the dot");
}

/* operand = ("-" | "!") operand | primary step* */
static struct hcl *parse_operand(struct parser *p)
{
	int next = parser_peek(p);
	struct hcl *node;

	if (next == '-' || next == '!') {
		struct builder unary = node_start(p, HCL_UNARY, NULL);
		bool ok;

		unary.node->name = (struct str){ p->c.at++, 1 };
		ok = parser_descend(p) && node_add(&unary, parse_operand(p));
		p->depth--;
		return ok ? node_end(p, &unary) : NULL;
	}
	node = parse_primary(p);
	while (node && (parser_peek(p) == '[' ||
			(parser_peek(p) == '.' &&
			 !str_starts(cursor_rest(&p->c), STR("...")))))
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

	while (left) {
		const struct infix *taken = take_operator(p, lowest);
		struct builder binary;

		if (!taken)
			break;
		binary = node_start(p, HCL_BINARY, left);
		binary.node->name = str_from(taken->text);
		left = node_add(&binary, parse_binary(p, taken->precedence + 1))
			       ? node_end(p, &binary)
			       : NULL;
	}
	return left;
}

/* expr = binary ("?" expr ":" expr)? */
static struct hcl *parse_conditional(struct parser *p)
{
	struct hcl *condition = parse_binary(p, 1);
	struct builder b;

	if (!condition || !parser_take(p, "?"))
		return condition;
	b = node_start(p, HCL_CONDITIONAL, condition);
	if (!node_add(&b, parse_expression(p)))
		return NULL;
	if (!parser_take(p, ":"))
		return parser_fail(
			p,
			"expected : and the value for when the condition is false");
	return node_add(&b, parse_expression(p)) ? node_end(p, &b) : NULL;
}

struct hcl *parse_expression(struct parser *p)
{
	struct hcl *node = parser_descend(p) ? parse_conditional(p) : NULL;

	p->depth--;
	return node;
}
