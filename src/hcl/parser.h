#ifndef TF_HCL_PARSER_H
#define TF_HCL_PARSER_H

#include "hcl/syntax.h"
#include "hcl/tokens.h"

/*
 * The internals of the recursive-descent parser, which body.c, expression.c and
 * template.c share. There is no separate lexer.
 *
 * An error skips the rest of the text. So every function soon ends, and none
 * needs to check the result of another. The incomplete tree is dropped.
 */

struct parser {
	struct arena *arena;
	struct cursor c;
	/* The end of the last token that was taken. */
	const char *token_end;
	/* Whether a line break is a token here, or only a blank. */
	bool sees_newlines;
	unsigned depth;
	struct comments *comments;
	/* Lines are counted up to `counted_to`, which is on line `line`. */
	const char *counted_to;
	uint32_t line;
	/* The message and the place of the first error. */
	const char *fault, *fault_at;
};

/* Record an error at the cursor, unless there is one already. */
void parser_fail(struct parser *p, const char *fault);

/* Step over blanks and comments, and give the next byte or -1. */
int parser_peek(struct parser *p);

/* Step over `token` if it is next. */
bool parser_take(struct parser *p, const char *token);

/* The same, but fail with `fault` if it is not. */
void parser_expect(struct parser *p, const char *token, const char *fault);

/* An identifier; empty if none is next. */
struct str parser_name(struct parser *p);
bool parser_take_keyword(struct parser *p, const char *word);

/*
 * Count one more level of nesting, and fail beyond the limit. The caller
 * decrements `depth` afterwards.
 */
void parser_descend(struct parser *p);

/* Start a node at the cursor or, if given, with `first` as its first child. */
struct hcl *node_start(struct parser *p, enum hcl_kind kind, struct hcl *first);

/* Append a child. */
void node_add(struct hcl *node, struct hcl *child);

/* End the node at the last token taken, and return it. */
struct hcl *node_end(struct parser *p, struct hcl *node);

/* The next identifier as a node. */
struct hcl *parse_name(struct parser *p, enum hcl_kind kind);

struct hcl *parse_expression(struct parser *p);

/* Parse the "k, v in collection" that follows the word `for`. */
void parse_for_head(struct parser *p, struct hcl *loop);

/* A quoted string or a heredoc, which must be next. */
struct hcl *parse_template(struct parser *p);

#endif
