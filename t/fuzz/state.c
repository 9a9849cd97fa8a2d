/* A state that reads must list, suggest keys, compare, and survive moves and a split. */

#include "base/input.h"
#include "diff/pushable.h"
#include "fuzz.h"
#include "keys/keys.h"
#include "record/listing.h"
#include "rewrite/extract.h"
#include "rewrite/merge.h"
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

static const struct state *read_back(struct arena *arena,
				     const struct rope *rope)
{
	struct state *state = NEW(arena, struct state, 1);

	REQUIRE(state_read(arena, rope_join(arena, rope), NULL, state,
			   &(struct error){ .arena = arena }) == 0);
	return state;
}

/* Every other instance is extracted, and merged into another state. */
static void ship(struct arena *arena, const struct state *state)
{
	struct rope extracted = { .arena = arena }, merged = extracted;
	struct moves moves = moves_new(arena, state);
	struct compared compared[] = { { .name = STR("a") },
				       { .name = STR("b") } };
	const char *const names[] = { "base", "extract" };
	struct error err = { .arena = arena };
	struct relocation relocation;
	struct states parts = { 0 };
	struct survey survey;
	struct state blank;

	moves.is_extract = true;
	for (size_t i = 0; i < state->instance_count; i += 2)
		moves_claim_in_place(&moves, subject_at(state, false, i), "",
				     false, &err);
	if (moves_settle(&moves, &relocation, &err) < 0 ||
	    state_extract(&moves, &relocation, &extracted, &err) < 0)
		return;
	VEC_ADD(arena, parts, sample_state(arena));
	VEC_ADD(arena, parts, read_back(arena, &extracted));
	if (state_merge(&parts, (struct merge_options){ .names = names },
			&merged, &err) < 0)
		return;
	compared[0].states[BEFORE] = parts.items[0];
	compared[0].states[AFTER] = read_back(arena, &merged);
	compared[1].states[BEFORE] = parts.items[1];
	compared[1].states[AFTER] = &blank;
	state_read_or_blank(arena, NO_STR, NULL, &blank, &err);
	REQUIRE(compared[0].states[AFTER]->instance_count ==
		parts.items[0]->instance_count +
			(state->instance_count + 1) / 2);
	survey = survey_make(arena, compared, 2, (struct survey_options){ 0 });
	survey_write_records(&(struct buf){ .arena = arena }, &survey);
	if (!survey.impure)
		pushable_check(&survey, &err);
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
	ship(arena, &state);
	compare(&out, &state, sample_state(arena));
	rekey(arena, &state,
	      (struct rule_text){ .selector = "*.*", .by = "id" });
	rekey(arena, &state,
	      (struct rule_text){ .selector = "*.*", .to = "{1}.all[{@n}]" });
	rekey(arena, &state,
	      (struct rule_text){ .selector = "module.*",
				  .to = "module.x{1}" });
}
