#ifndef TF_JSON_SEAM_H
#define TF_JSON_SEAM_H

#include "json/outline.h"

/*
 * A place where one item of a top-level list seems to end and the next to
 * start.
 */
struct seam {
	const char *end, *start;
	uint32_t id; /* of the list, in the shape */
};

/*
 * Guess at a seam near the middle of `text`, without parsing what comes before.
 * Only a parser that arrives there can tell whether it is one.
 */
bool seam_guess(struct str text, const struct json_shape *shape,
		struct seam *seam);

#endif
