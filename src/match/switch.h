#ifndef TF_MATCH_SWITCH_H
#define TF_MATCH_SWITCH_H

#include <stdbool.h>

/*
 * Every rule and guard stands behind IS_ON(), so that `make mutants` can show a
 * test failing without it. In any other build they are simply on.
 */
#ifdef TF_SWITCHES
#include <stdlib.h>
#include <string.h>

static inline bool is_on(const char *name)
{
	const char *off = getenv("TFREKEY_OFF");

	return !off || strcmp(off, name) != 0;
}
#else
static inline bool is_on(const char *name)
{
	(void)name;
	return true;
}
#endif

#define IS_ON(name) is_on(#name)

/* For a row of a table: the function, and its name for is_on(). */
#define NAMED(function) #function, function

#endif
