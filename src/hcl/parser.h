#ifndef TF_HCL_PARSER_H
#define TF_HCL_PARSER_H

#include "base/cursor.h"
#include "hcl/syntax.h"

/* What the files of the parser share. Each parse_ function gives NULL after an error. */
struct parser {
	struct arena *arena;
	struct cursor c;
	const char *token_end; /* of the last one that was taken */
	bool sees_newlines;
	unsigned depth;
	struct comments *comments;
	const char *counted_to; /* where `line` is true */
	uint32_t line;
	const char *fault, *fault_at; /* the first */
};

/* Note a fault at the next token. */
void *parser_fail(struct parser *p, const char *fault);

/* Step over blanks and comments, and give the next byte or -1. */
int parser_peek(struct parser *p);

bool parser_take(struct parser *p, const char *token);

/* An identifier; empty if none is next. */
struct str parser_name(struct parser *p);
bool parser_take_keyword(struct parser *p, const char *word);

/* Go one level down, which fails past the limit. The caller lowers `depth` again. */
bool parser_descend(struct parser *p);

/* A node in the making. */
struct growth {
	struct hcl *node, **tail;
};

/* Start one at the next token, or around `first`, which becomes its first child. */
struct growth node_start(struct parser *p, enum hcl_kind kind,
			 struct hcl *first);

/* False if `child` is NULL. */
bool node_add(struct growth *growth, struct hcl *child);

/* End it with the last token that was taken. */
struct hcl *node_end(struct parser *p, struct growth *growth);

/* The next identifier as a node. */
struct hcl *parse_name(struct parser *p, enum hcl_kind kind);

struct hcl *parse_expression(struct parser *p);

/* Add what follows the word `for`, up to and with the collection. */
bool parse_for_head(struct parser *p, struct growth *loop);

/* A quoted string or a heredoc, which must be next. */
struct hcl *parse_template(struct parser *p);

#endif
