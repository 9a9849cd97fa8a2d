#ifndef TF_ERROR_H
#define TF_ERROR_H

#include "base/buf.h"

/* Errors and warnings. Library code collects them, and cmd/ prints them. */

#define MESSAGES_KEPT 20

/* The first messages of one kind, and how many there were in all. */
struct messages {
	struct message {
		const char *text;
		const char *at; /* the byte at fault, or NULL */
	} kept[MESSAGES_KEPT];
	size_t count;
};

/* The values are the exit statuses. */
enum fault {
	FAULT_NONE,
	FAULT_REFUSED,
	FAULT_INPUT,
};

/*
 * What library code has to tell the user. Start with `{ .arena = a }`.
 * A message is lower case, says what to do next, and quotes no attribute
 * value. The functions that add an error return -1.
 */
struct error {
	struct arena *arena;
	enum fault fault;
	struct messages errors, warnings;
	const char *hint; /* one closing line for all the errors */
};

/* The `err` for a call whose result is enough, and whose messages nobody reads. */
#define NO_ERRORS(scratch) (&(struct error){ .arena = (scratch) })

/* The input cannot be read; `at` points into it, or is NULL. */
int error_at(struct error *err, const char *at, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* The request is understood, and unsafe or impossible. */
int error_refuse(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

void error_warn(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether further errors are only counted, so their text need not be built. */
static inline bool error_is_full(const struct error *err)
{
	return err->errors.count >= MESSAGES_KEPT;
}

static inline int error_status(const struct error *err)
{
	return err->fault == FAULT_NONE ? 0 : -1;
}

/*
 * Copy the errors of `other` to `err`, without their positions. If
 * `as_refusal`, bad input in `other` counts only as a refusal. Returns the
 * status of `other`.
 */
int error_take(struct error *err, const struct error *other, bool as_refusal);

/* Prefix the last error with "context: ", and make it point at `at`. */
int error_prefix(struct error *err, const char *at, const char *context);

/* The line and the column of `at` in `text`, counted from 1. */
void text_position(struct str text, const char *at, size_t *line,
		   size_t *column);

/* Add the line and column to each error that points into a file's `text`. */
void error_locate(struct error *err, const char *name, struct str text);

/*
 * Prefix each error that points into a command-line `argument` with its name,
 * text and column, as in "selector 'a.b[', column 5: ".
 */
int error_in_argument(struct error *err, const char *name, struct str argument);

#endif
