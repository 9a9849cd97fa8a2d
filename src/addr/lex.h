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

/* Read `[KEY]` if that is next. Strings become NFC. */
int lex_key(struct lexer *lexer, struct key *key);

/* Read a quoted string without ${...}, which must be next. It becomes NFC. */
int lex_string(struct lexer *lexer, struct key *key);

/* Read a whole number, which must be next. */
int lex_index(struct lexer *lexer, struct key *key);

/* Whether a state may name a thing so: 0.11 let names start with a digit. */
bool is_stored_name(struct str name);

#endif
