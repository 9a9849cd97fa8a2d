#ifndef TF_MATCH_SWITCH_H
#define TF_MATCH_SWITCH_H

#include <stdbool.h>

/*
 * Every rule and guard stands behind IS_ON(), so that `make mutants` can show a
 * test failing without it. In any other build they are simply on.
 */
#ifdef TF_SWITCHES
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* It leaves the directory $TFREKEY_ASKED/NAME.TEST, to show which tests need a rerun. */
static inline bool is_on(const char *name)
{
	const char *off = getenv("TFREKEY_OFF"),
		   *asked = getenv("TFREKEY_ASKED"),
		   *test = getenv("BATS_SUITE_TEST_NUMBER");
	char path[FILENAME_MAX];

	if (asked && test &&
	    snprintf(path, sizeof(path), "%s/%s.%s", asked, name, test) > 0)
		(void)mkdir(path, S_IRWXU);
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
