/* A state that reads must list, suggest keys, compare, and survive moves. */

#include "base/input.h"
#include "diff/survey.h"
#include "fuzz.h"
#include "keys/keys.h"
#include "record/listing.h"
#include "rule/rule.h"

static void compare(struct buf *out, const struct state *before,
		    const struct state *after)
{
	struct compared compared = { .states = { before, after } };
	struct survey survey = survey_make(
		out->arena, &compared, 1,
		(struct survey_options){ .values = true, .collapse = true });

	REQUIRE(before != after || !survey.records);
	survey_write_records(out, &survey);
}

static void rekey(struct arena *arena, const struct state *state,
		  struct rule_text text)
{
	struct error err = { .arena = arena };
	struct rule *rule = rule_parse(arena, &text, &err);
	struct moves moves = moves_new(arena, state);

	if (rules_apply(&moves, &rule, 1, true, &err) == 0)
		apply_and_check(&moves, &err);
}

void fuzz(struct arena *arena, struct str bytes, struct error *err)
{
	struct input input = { .name = "input", .bytes = bytes };
	struct watchlist watchlist = { 0 };
	struct buf out = { .arena = arena };
	struct listing listing;
	struct state state;

	state_watch_ids(&watchlist);
	if (input_decode(arena, &input, err) < 0 ||
	    listing_read(arena, input.text, &listing, err) < 0 ||
	    state_read(arena, input.text, &watchlist, &state, err) < 0)
		return;
	keys_write_records(&out, &state, NULL, 0, err);
	compare(&out, &state, &state);
	compare(&out, &state, sample_state(arena));
	rekey(arena, &state,
	      (struct rule_text){ .selector = "*.*", .by = "id" });
	rekey(arena, &state,
	      (struct rule_text){ .selector = "*.*", .to = "{1}.all[{@n}]" });
	rekey(arena, &state,
	      (struct rule_text){ .selector = "module.*",
				  .to = "module.x{1}" });
}
