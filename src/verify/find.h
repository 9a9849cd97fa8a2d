#ifndef TF_VERIFY_FIND_H
#define TF_VERIFY_FIND_H

#include "verify/verify.h"

enum reply {
	REPLY_NONE, /* nobody is there to ask */
	REPLY_YES,
	REPLY_NO,
};

/* `details` is whole lines, and `question` one without its end. */
typedef enum reply asker(struct arena *arena, struct str details,
			 const char *question);

/*
 * For code that was edited by hand: find the moves of each root that the edit
 * reaches by the rounds of migrate/search.c, plan once more with their moved
 * blocks, and write those. `*open` counts the moves that stay assumed.
 * `ask` is NULL if nobody can be asked. Otherwise this is like verify().
 */
int find(struct runner *runner, const struct config *config,
	 const struct verify_options *options, asker *ask, size_t *open,
	 struct error *err);

/* In questions.c. The assumed moves, and what the user says of them. */

/* Start with the first three members set. */
struct questions {
	struct runner *runner;
	asker *ask;
	const struct allowances *allowances;
	struct map replies;  /* in one root, by the pair of blocks */
	struct changes open; /* the moves of the last call that got no reply */
};

/* For `ask` of migrate.h. Each pair of blocks is asked about once. */
struct map questions_ask(void *questions, const struct changes *moves);

/* Tell of each move that stayed open, and of the option that accepts it. */
void tell_of_open_moves(struct runner *runner, const struct changes *open);

#endif
