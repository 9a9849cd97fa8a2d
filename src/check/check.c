/* Turns the effects of a plan into findings, and judges them by --allow. */

#include "check/check.h"

struct checker {
	struct arena *arena, scratch;
	const struct allowances *allowances;
	const struct secrets *secrets;
	struct findings *findings;
};

static bool allows(struct checker *c, enum kind kind,
		   const struct effect *effect)
{
	arena_reset(&c->scratch);
	return is_allowed(c->allowances, &c->scratch, kind, &effect->addr);
}

static void add_finding(struct checker *c, const struct effect *effect,
			enum kind kind)
{
	struct finding finding = { effect, kind,
				   .is_offence = !allows(c, kind, effect) };

	if (kind == KIND_CROSSED)
		finding.changed = effect->crossed;
	else if (kind != KIND_IMPORT)
		finding.changed =
			effect_paths(c->arena, &c->scratch, effect, c->secrets);
	c->findings->offences += finding.is_offence;
	VEC_ADD(c->arena, *c->findings, finding);
}

/* Add the findings for one effect. An import that also updates has two. */
static void judge(struct checker *c, const struct effect *effect)
{
	static const enum kind kinds[] = {
		[ACTION_CREATE] = KIND_CREATE, [ACTION_DELETE] = KIND_DESTROY,
		[ACTION_UPDATE] = KIND_UPDATE, [ACTION_REPLACE] = KIND_REPLACE,
		[ACTION_FORGET] = KIND_FORGET,
	};
	const struct planned *planned = effect->planned;

	c->findings->moves +=
		planned && planned->previous && !planned->deposed.len;
	if (planned && planned->action == ACTION_IMPORT)
		add_finding(c, effect, KIND_IMPORT);
	if (effect->action == ACTION_INVOKE)
		add_finding(c, effect, KIND_INVOKE);
	if (effect->action == ACTION_KEEP || effect->action == ACTION_INVOKE)
		return;
	if (!planned && c->allowances->output_actions >> effect->action & 1 &&
	    !json_holds_true(json_expand(&c->scratch, effect->unknown)))
		return;
	if (effect->sibling)
		add_finding(c, effect, KIND_CROSSED);
	/* Allowing `crossed` does not allow a replacement: that needs both. */
	if (!effect->sibling || (effect->action == ACTION_REPLACE &&
				 allows(c, KIND_CROSSED, effect)))
		add_finding(c, effect,
			    planned ? kinds[effect->action] : KIND_OUTPUT);
}

int check_plan(struct arena *arena, const struct plan *plan,
	       const struct allowances *allowances, struct findings *findings,
	       struct error *err)
{
	struct checker c = { .arena = arena,
			     .allowances = allowances,
			     .findings = findings };
	struct effects effects = { 0 };
	bool any_altered = false;

	*findings = (struct findings){ 0 };
	if (plan->has_failed)
		return error_refuse(
			err,
			"planning failed, so this plan cannot be checked; mend "
			"the error, and plan again");
	if (plan->is_partial && !allowances->any_change)
		return error_refuse(
			err,
			"this plan leaves objects out, as with -target or "
			"-refresh-only, so it can miss a wrong key; plan the "
			"whole configuration");
	if (effects_read(arena, plan, &effects, err) < 0)
		return -1;
	VEC_EACH_PTR (const struct effect *effect, effects)
		any_altered |= alters_values(effect);
	if (any_altered) {
		c.secrets = plan_secrets(arena, plan);
		find_crossed(arena, &effects, c.secrets);
	}
	VEC_EACH_PTR (const struct effect *effect, effects)
		judge(&c, effect);
	findings->effects = effects;
	arena_release(&c.scratch);
	return 0;
}
