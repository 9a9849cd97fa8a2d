/*
 * rule_selects() and rule_target_exists() of rule.h. Together they tell whether a
 * rule has been carried out already.
 */

#include "rule/rule.h"
#include "state/selection.h"

static bool selects(struct arena *arena, const struct selector *selector,
		    const struct state *state)
{
	struct instances found = { 0 };

	select_instances(arena, state, selector, 1, &found, NO_ERRORS(arena));
	return found.count > 0;
}

bool rule_selects(const struct rule *rule, const struct state *state)
{
	struct arena arena = { 0 };
	bool any = selects(&arena, &rule->selector, state);

	arena_release(&arena);
	return any;
}

/*
 * A selector for all that the template can make. A placeholder in a name
 * becomes a wildcard, and a key with a placeholder is left out, which selects
 * every key: t.app_{1}["{name}"] gives t.app_*.
 */
static struct str as_selector(struct arena *arena,
			      const struct key_template *template)
{
	struct buf text = { .arena = arena };
	/*
	 * Where the last [ is in `text`, and whether that key is being left
	 * out.
	 */
	size_t bracket = 0;
	bool skips = false;

	VEC_EACH_PTR (const struct part *part, template->parts) {
		if (part->kind != PART_TEXT && part->place == IN_NAME) {
			buf_putc(&text, '*');
		} else if (part->kind != PART_TEXT) {
			text.len = bracket;
			skips = true;
		}
		for (size_t j = 0;
		     part->kind == PART_TEXT && j < part->source.len; j++) {
			char c = part->source.ptr[j];

			bracket = c == '[' && !skips ? text.len : bracket;
			if (!skips)
				buf_putc(&text, c);
			skips &= c != ']';
		}
	}
	return buf_str(&text);
}

bool rule_target_exists(const struct rule *rule, const struct state *state)
{
	struct arena arena = { 0 };
	struct selector target = rule->selector;
	bool any = (!rule->to ||
		    selector_parse(&arena, as_selector(&arena, rule->to), false,
				   &target, NO_ERRORS(&arena)) == 0) &&
		   selects(&arena, &target, state);

	arena_release(&arena);
	return any;
}
