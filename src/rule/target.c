/*
 * Fills in --to, and carries over the keys that it leaves out. So
 *
 *   module.app.t.a --to module.svc.t.b
 *
 * takes module.app[0].t.a[1] to module.svc[0].t.b[1]. A step is one module or
 * the resource of an address, counted from 0.
 *
 * Its declarations are in apply.h.
 */

#include "rule/apply.h"

#define NOWHERE SIZE_MAX

static bool uses_capture(const struct key_template *template, size_t number)
{
	VEC_EACH_PTR (const struct part *part, template->parts)
		if (part->kind == PART_CAPTURE &&
		    (size_t)part->number == number)
			return true;
	return false;
}

/*
 * Whether the old key at `step` is carried over. It is if the selector has no
 * key there, or has a [*] whose capture --to does not use. A regular expression
 * carries none.
 */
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

/*
 * The module step of `to` that corresponds to `step` of `from`, or NOWHERE.
 * That is the step with the same name, if each address has the name just once.
 * Otherwise a moving module's last step goes to the last step. Any other step
 * goes to the one at the same depth, unless that has another old step's name.
 */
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

/* Give each step of `to` that has no key the key of its old step. */
static void carry_keys(const struct rule *rule, const struct bindings *bindings,
		       struct arena *scratch, struct addr *to)
{
	const unsigned plain = 1U << PART_TEXT | 1U << PART_CAPTURE;
	struct addr from = subject_addr(bindings->subject);
	size_t last = from.module->depth - (from.mode == MODE_MODULE);
	struct step *steps = arena_copy(scratch, to->module->steps,
					to->module->depth * sizeof(*steps));
	/*
	 * Whether the last step gets bindings->key. A key that the rule makes
	 * goes there unless {@key} places it. An old key goes there only if
	 * --to has nothing but text and captures.
	 */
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
