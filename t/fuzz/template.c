/*
 * Rules, one to a line: selector, --by, --to, --keys, --like, --via, by tabs.
 */

#include "fuzz.h"
#include "rule/rule.h"

static const char *next_field(struct arena *arena, struct str *line)
{
	struct str field = str_cut(line, '\t');

	return field.len ? arena_printf(arena, "%.*s", STR_ARG(field)) : NULL;
}

void fuzz(struct arena *arena, struct str input, struct error *err)
{
	struct moves moves = moves_new(arena, sample_state(arena));
	VEC(struct rule *) rules = { 0 };

	while (input.len && rules.count < 4) {
		struct str line = str_cut(&input, '\n');
		struct rule_text text = { .selector =
						  next_field(arena, &line) };
		struct rule *rule;

		text.by = next_field(arena, &line);
		text.to = next_field(arena, &line);
		text.keys = next_field(arena, &line);
		text.like = next_field(arena, &line);
		text.via = next_field(arena, &line);
		text.selector_is_regex = text.selector && *text.selector == '^';
		rule = text.selector ? rule_parse(arena, &text, err) : NULL;
		if (!rule)
			return;
		VEC_ADD(arena, rules, rule);
	}
	if (rules_apply(&moves, rules.items, rules.count, false, err) == 0)
		apply_and_check(&moves, err);
}
