#ifndef TF_HCL_PARSER_H
#define TF_HCL_PARSER_H

#include "base/cursor.h"
#include "hcl/syntax.h"

/*
 * The internals of the recursive-descent parser, which body.c, expression.c and
 * template.c share. There is no separate lexer. After an error, a parse_
 * function returns NULL or false.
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

/* Record an error at the cursor, unless there is one already. Returns NULL. */
void *parser_fail(struct parser *p, const char *fault);

/* Step over blanks and comments, and give the next byte or -1. */
int parser_peek(struct parser *p);

/* Step over `token` if it is next. */
bool parser_take(struct parser *p, const char *token);

/* An identifier; empty if none is next. */
struct str parser_name(struct parser *p);
bool parser_take_keyword(struct parser *p, const char *word);

/*
 * Count one more level of nesting, and fail beyond the limit. Either way, the
 * caller decrements `depth` afterwards.
 */
bool parser_descend(struct parser *p);

/* A node that is being parsed, and the link for its next child. */
struct builder {
	struct hcl *node, **tail;
};

/* Start a node at the cursor or, if given, with `first` as its first child. */
struct builder node_start(struct parser *p, enum hcl_kind kind,
			  struct hcl *first);

/* Append a child. False if `child` is NULL, as it is after an error. */
bool node_add(struct builder *b, struct hcl *child);

/* End the node at the last token taken. NULL if the tree is too deep. */
struct hcl *node_end(struct parser *p, struct builder *b);

/* The next identifier as a node. */
struct hcl *parse_name(struct parser *p, enum hcl_kind kind);

struct hcl *parse_expression(struct parser *p);

/* Parse the "k, v in collection" that follows the word `for`. */
bool parse_for_head(struct parser *p, struct builder *loop);

/* A quoted string or a heredoc, which must be next. */
struct hcl *parse_template(struct parser *p);

#endif
