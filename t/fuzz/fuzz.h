#ifndef TF_FUZZ_H
#define TF_FUZZ_H

#include "base/error.h"

#include <stdlib.h>

/*
 * Each target defines this; fuzz.c calls it with an arena for that one input.
 */
void fuzz(struct arena *arena, struct str input, struct error *err);

/* A broken promise is a crash, for the fuzzer to find. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* A small state with modules, keys, secrets and dependencies. */
const struct state *sample_state(struct arena *arena);

/*
 * Settle and write the moves; if that succeeds, check that only they changed.
 */
struct moves;
void apply_and_check(struct moves *moves, struct error *err);

#endif
