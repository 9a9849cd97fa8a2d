/* The input as a selector and as a regular expression, against a state. */

#include "fuzz.h"
#include "state/subject.h"

static void match_all(struct arena *arena, const struct state *state,
		      const struct selector *selector, struct error *err)
{
	bool modules = selects_modules(selector);
	struct captures captures;

	for (size_t i = 0; i < subject_count(state, modules); i++) {
		struct addr addr = subject_addr(subject_at(state, modules, i));

		if (selector_match(selector, arena, &addr, &captures, err) > 0)
			REQUIRE(selector_covers(selector, arena, &addr, err) >
				0);
	}
	suggest_address(err, state, selector->text, modules);
}

void fuzz(struct arena *arena, struct str input, struct error *err)
{
	struct selector selector;

	for (int is_regex = 0; is_regex <= 1; is_regex++)
		if (selector_parse(arena, input, is_regex, &selector, err) == 0)
			match_all(arena, sample_state(arena), &selector, err);
}
