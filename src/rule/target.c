#include "rule/target.h"

#define NOWHERE SIZE_MAX

static bool uses_capture(const struct key_template *template, size_t number)
{
	VEC_EACH_PTR (const struct part *part, template->parts)
		if (part->kind == PART_CAPTURE &&
		    (size_t)part->number == number)
			return true;
	return false;
}

/* Whether the key at a step of the subject is left for us to carry over. */
static bool is_carried(const struct rule *rule, size_t step)
{
	const struct selector *selector = &rule->selector;
	const struct module *pattern = selector->pattern.module;
	enum key_kind kind;

	if (selector->regex)
		return false;
	kind = step < pattern->depth ? pattern->steps[step].key.kind
				     : selector->pattern.key.kind;
	return kind == KEY_NONE ||
	       (kind == KEY_ANY &&
		!uses_capture(rule->to, selector_key_capture(selector, step)));
}

/* The only step of that name, or NOWHERE. */
static size_t only_step_named(const struct module *module, struct str name)
{
	size_t found = NOWHERE;

	for (size_t i = 0; i < module->depth; i++) {
		if (!str_equal(module->steps[i].name, name))
			continue;
		if (found != NOWHERE)
			return NOWHERE;
		found = i;
	}
	return found;
}

/* The step of `to` that is the same as a step of `from`: by name, or place. */
static size_t same_step(const struct addr *from, size_t step,
			const struct addr *to)
{
	const struct module *before = from->module, *after = to->module;
	bool own = from->mode == MODE_MODULE;
	size_t named = only_step_named(after, before->steps[step].name);
	size_t placed =
		own && step == before->depth - 1 ? after->depth - 1 : step;

	if (named != NOWHERE &&
	    only_step_named(before, before->steps[step].name) == step)
		return named;
	if (own && step == before->depth - 1)
		return placed;
	if (placed >= after->depth - own)
		return NOWHERE;
	named = only_step_named(before, after->steps[placed].name);
	return named == NOWHERE || named == step ? placed : NOWHERE;
}

static void carry_keys(const struct rule *rule, const struct bindings *bindings,
		       struct arena *scratch, struct addr *to)
{
	const unsigned plain = 1U << PART_TEXT | 1U << PART_CAPTURE;
	struct addr from = subject_addr(bindings->subject);
	size_t last = from.module->depth - (from.mode == MODE_MODULE);
	struct step *steps = arena_copy(scratch, to->module->steps,
					to->module->depth * sizeof(*steps));
	bool place_last =
		rule_makes_key(rule)
			? !template_has(rule->to, PART_KEY)
			: is_carried(rule, last) && !(rule->to->kinds & ~plain);

	for (size_t i = 0; i < from.module->depth; i++) {
		size_t same = same_step(&from, i, to);

		if (same != NOWHERE && steps[same].key.kind == KEY_NONE &&
		    (i == last ? place_last : is_carried(rule, i)))
			steps[same].key = i == last ? bindings->key
						    : from.module->steps[i].key;
	}
	to->module = module_make(scratch, steps, to->module->depth);
	if (from.mode != MODE_MODULE && to->key.kind == KEY_NONE && place_last)
		to->key = bindings->key;
}

int rule_target(const struct rule *rule, struct bindings *bindings,
		struct arena *scratch, struct addr *to, struct error *err)
{
	struct addr from = subject_addr(bindings->subject);
	struct error fault = { .arena = scratch };
	struct buf text = { .arena = scratch };

	if (!rule->to) {
		*to = addr_with_last_key(scratch, &from, bindings->key);
		return 0;
	}
	if (template_render(rule->to, bindings, &text, err) < 0)
		return -1;
	if (addr_parse(scratch, buf_str(&text), to, &fault) < 0)
		return error_refuse(
			err, "%s: --to '%.*s' makes no address for it: %s",
			addr_text(err->arena, &from), STR_ARG(rule->to->text),
			fault.errors.kept[0].text);
	if ((from.mode == MODE_MODULE) != (to->mode == MODE_MODULE))
		return move_check(&from, to, false, err);
	if (rule_makes_key(rule) && addr_last_key(to).kind != KEY_NONE &&
	    !template_has(rule->to, PART_KEY))
		return error_refuse(
			err,
			"%s: --to '%.*s' leaves no place for the key that the "
			"rule makes; drop its own, or use {@key}",
			addr_text(err->arena, &from), STR_ARG(rule->to->text));
	carry_keys(rule, bindings, scratch, to);
	return 0;
}
