/* Reads the effects of a plan, and lists the attributes that each changes. */

#include "check/effects.h"

#include "addr/parse.h"
#include "base/map.h"
#include "plan/outputs.h"
#include "value/compare.h"

static struct effect object_effect(struct buf *text,
				   const struct planned *planned)
{
	struct effect effect = {
		.addr = planned->addr,
		.planned = planned,
		.action = planned->action,
		.sides = { planned_values(planned, BEFORE),
			   planned_values(planned, AFTER) },
		.unknown = outline_get(planned->change, CHANGE_AFTER_UNKNOWN),
	};

	if (planned->action == ACTION_IMPORT)
		effect.action = action_from_json(
			text, outline_get(planned->change, CHANGE_ACTIONS));
	return effect;
}

static struct effect output_effect(struct arena *arena,
				   const struct planned_output *output)
{
	return (struct effect){
		.addr = { &root_module, MODE_MANAGED, .type = STR("output"),
			  .name = output->name },
		.action = output->action,
		.sides = { output_values(arena, output, BEFORE),
			   output_values(arena, output, AFTER) },
		.unknown = output_as_object(arena, output->unknown),
	};
}

/*
 * The address parser knows no actions. So parse module.m.action.t.x[0] without
 * "action.", as a resource, and then give it the type "action.t".
 */
static struct effect invocation_effect(struct arena *arena,
				       const struct json *invocation)
{
	struct str text = json_string(json_get(invocation, STR("address"))),
		   type = json_string(json_get(invocation, STR("type")));
	struct effect effect = { .addr = { &root_module, .mode = MODE_MANAGED },
				 .action = ACTION_OTHER };
	char *spelled = arena_printf(arena, "action.%.*s.", STR_ARG(type));
	const char *at = text.len ? str_find(text, str_from(spelled)) : NULL;

	if (at &&
	    addr_parse(arena,
		       str_printf(arena, "%.*s%.*s", (int)(at - text.ptr),
				  text.ptr,
				  STR_ARG(str_between(at + strlen("action."),
						      str_end(text)))),
		       &effect.addr, NO_ERRORS(arena)) == 0)
		effect.action = ACTION_INVOKE;
	effect.addr.type = (struct str){ spelled, strlen(spelled) - 1 };
	return effect;
}

int effects_read(struct arena *arena, const struct plan *plan,
		 struct effects *effects, struct error *err)
{
	struct planned_outputs outputs = planned_outputs(arena, plan);
	struct buf text = { .arena = arena };

	if (document_expect(plan->top, TOP_OUTPUT_CHANGES, JSON_OBJECT, err) <
	    0)
		return -1;
	for (size_t i = 0; i < plan->count; i++)
		if (plan->changes[i].addr.mode == MODE_MANAGED)
			VEC_ADD(arena, *effects,
				object_effect(&text, &plan->changes[i]));
	VEC_EACH_PTR (const struct planned_output *output, outputs)
		VEC_ADD(arena, *effects, output_effect(arena, output));
	JSON_EACH (invocation,
		   json_expand(arena,
			       outline_get(plan->top, TOP_ACTION_INVOCATIONS)))
		VEC_ADD(arena, *effects, invocation_effect(arena, invocation));
	VEC_EACH_PTR (const struct effect *effect, *effects)
		if (effect->action == ACTION_OTHER)
			error_refuse(
				err,
				"the plan does something to %s that this version does "
				"not know; read it with 'terraform show'",
				addr_text(arena, &effect->addr));
	return error_status(err);
}

struct json *effect_values(struct arena *scratch, const struct effect *effect,
			   enum side side)
{
	struct json *root = value_parse(scratch, &effect->sides[side]);

	if (side == AFTER)
		value_apply_mask(scratch, root,
				 json_expand(scratch, effect->unknown),
				 VALUE_UNKNOWN);
	return root;
}

struct lister {
	struct arena *arena;
	bool is_replacement;
	/* The top-level attributes that force the replacement. */
	struct map causes;
	struct paths paths;
};

static bool is_a_cause(const struct lister *lister, const struct trail *trail)
{
	while (trail->up->up)
		trail = trail->up;
	return map_get(&lister->causes, trail->value->name);
}

/*
 * Note a path that differs. A replacement makes every computed attribute
 * unknown, which explains nothing. So there an unknown or null value is listed
 * only if it forces the replacement.
 */
static void note_path(void *context, const struct trail *trail,
		      struct json *before, struct json *after)
{
	struct lister *lister = context;
	bool is_known = after && !(after->flags & VALUE_UNKNOWN) &&
			after->kind != JSON_NULL;

	(void)before;
	if (!lister->is_replacement || is_known || is_a_cause(lister, trail))
		paths_add(lister->arena, &lister->paths, trail);
}

struct paths effect_paths(struct arena *arena, struct arena *scratch,
			  const struct effect *effect,
			  const struct secrets *secrets)
{
	struct lister lister = { arena, .causes = { .arena = scratch } };
	struct json *sides[2];

	if (!alters_values(effect))
		return lister.paths;
	if (effect->planned && effect->action == ACTION_REPLACE) {
		struct str causes = outline_get(effect->planned->change,
						CHANGE_REPLACE_PATHS);

		lister.is_replacement = true;
		JSON_EACH (path, json_expand(scratch, causes))
			map_add(&lister.causes, json_string(json_first(path)));
	}
	for (enum side side = BEFORE; side <= AFTER; side++) {
		sides[side] = effect_values(scratch, effect, side);
		secrets_clear(secrets, scratch, &effect->sides[side],
			      sides[side]);
	}
	value_compare(
		&(struct value_comparer){ scratch, false, note_path, &lister },
		sides[BEFORE], sides[AFTER]);
	return lister.paths;
}
