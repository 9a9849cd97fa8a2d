#ifndef TF_BASE_SHELL_H
#define TF_BASE_SHELL_H

#include "base/buf.h"
#include "base/vec.h"

/* Lists of C strings, and words in shell syntax. Nothing here runs a shell. */

/*
 * A list such as a command's arguments, or an environment's NAME=VALUE items.
 */
VEC_TYPE(strings, const char *);

static inline void strings_add(struct arena *arena, struct strings *strings,
			       const char *item)
{
	VEC_ADD(arena, *strings, item);
}

void strings_add_all(struct arena *arena, struct strings *strings,
		     const struct strings *more);

bool strings_has(const struct strings *strings, const char *item);

void strings_sort(struct strings *strings);

/* A copy without duplicates, in the order of first occurrence. */
struct strings strings_unique(struct arena *arena,
			      const struct strings *strings);

const char *strings_joined(struct arena *arena, const struct strings *strings,
			   const char *separator);

/* Append `text` in single quotes. */
void shell_quote(struct buf *out, struct str text);

/* `text` as one word, which is quoted only if it has to be. */
const char *shell_word(struct arena *arena, const char *text);

/*
 * Add the words of `text`, with quotes and backslashes undone and nothing
 * expanded.
 */
void shell_split(struct arena *arena, struct strings *words, const char *text);

#endif
