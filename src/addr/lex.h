#ifndef TF_ADDR_LEX_H
#define TF_ADDR_LEX_H

#include "addr/addr.h"
#include "base/cursor.h"
#include "base/error.h"

/* The tokens of HCL that an address is made of. Errors point into the text. */

struct lexer {
	struct cursor c;
	struct arena *arena;
	struct error *err;
	bool wildcards; /* `*` may stand in a name, and as a key */
};

/* Step over blanks and comments, and return the next byte or -1. */
int lex_peek(struct lexer *lexer);

/* Step over `token` if it is next. */
bool lex_consume(struct lexer *lexer, const char *token);

/* Step over an identifier and return it; empty if there is none. */
struct str lex_name(struct lexer *lexer);

/*
 * Read `[KEY]` if that is next, or else set NO_KEY. A string is put into
 * Unicode normal form C (NFC), as Terraform does.
 */
int lex_key(struct lexer *lexer, struct key *key);

/* Read a quoted string without ${...}, which must be next. It becomes NFC. */
int lex_string(struct lexer *lexer, struct key *key);

/* Read a whole number, which must be next. */
int lex_index(struct lexer *lexer, struct key *key);

/*
 * Whether `name` is valid in a state. That is an identifier, except that it may
 * start with a digit or a dash, as Terraform 0.11 allowed.
 */
bool is_stored_name(struct str name);

#endif
