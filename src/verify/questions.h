#ifndef TF_VERIFY_QUESTIONS_H
#define TF_VERIFY_QUESTIONS_H

#include "check/allow.h"
#include "record/read.h"
#include "terraform/runner.h"

/* The assumed moves of one root, and what the user says of them. */

enum reply {
	REPLY_NONE, /* nobody is there to ask */
	REPLY_YES,
	REPLY_NO,
};

struct asker {
	/* `details` is whole lines, and `question` one without its end. */
	enum reply (*ask)(void *context, struct str details,
			  const char *question);
	void *context;
};

/* Start with the first four members set, and the rest zeroed. */
struct questions {
	struct runner *runner;
	struct asker asker;
	const struct allowances *allowances;
	struct map replies;  /* by the pair of blocks */
	struct changes open; /* the moves of the last call that got no reply */
};

/* For `ask` of migrate.h. Each pair of blocks is asked about once. */
struct map questions_ask(void *questions, const struct changes *moves);

/*
 * Tell of each move that is still open, and of the option that accepts it.
 * Gives their number.
 */
size_t questions_tell_open(struct questions *questions);

#endif
