/*
 * Finds the value of a group's list, or number, in each caller. A "question" is
 * an expression whose value ask() gets from the code or from a probe. Serves
 * conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "hcl/write.h"

/* The question for the count. It may be sensitive, but every plan shows it. */
static const char *number_question(struct conversion *v,
				   const struct group *group)
{
	struct str number = hcl_text(v->arena, group->leader->count.number,
				     HCL_ON_ONE_LINE);

	return arena_printf(
		v->arena,
		"try(nonsensitive(tonumber(%.*s\n)), tonumber(%.*s\n), null)",
		STR_ARG(number), STR_ARG(number));
}

struct answer ask_value(struct conversion *v, const struct sample *sample,
			const struct hcl *node)
{
	return ask(v->arena, &v->converter->inquiry, sample->caller,
		   arena_printf(v->arena, "try(%.*s\n, null)",
				STR_ARG(node->text)),
		   node);
}

/* The loop calls its variable count, so that `node` can stay as it is. */
const struct json *ask_each(struct conversion *v, const struct group *group,
			    const struct sample *sample, const struct hcl *node)
{
	const char *list =
		group->list ? arena_printf(v->arena, "[for _ in %.*s\n: 0]",
					   STR_ARG(group->list->text))
			    : arena_printf(v->arena, "range(%s)",
					   number_question(v, group));
	const char *question = arena_printf(
		v->arena,
		"try([for count in [for i, _ in %s : { index = i }] : %.*s\n], null)",
		list, STR_ARG(node->text));

	return ask(v->arena, &v->converter->inquiry, sample->caller, question,
		   NULL)
		.value;
}

static bool is_always_read(const struct group *group)
{
	VEC_EACH (struct member *member, group->members)
		if (!member->counting->count.conditions.count)
			return true;
	return false;
}

/*
 * The list in one caller, in the order in which the leader reads it. Under a
 * condition the list may be null or fail; it then counts as empty.
 */
static struct answer ask_for_items(struct conversion *v, struct group *group,
				   const struct caller *caller)
{
	static const struct json none = { .kind = JSON_ARRAY };
	enum order order = group->leader->order;
	const char *list =
		arena_printf(v->arena, "%s(%.*s\n)", order_functions[order],
			     STR_ARG(group->list->text));
	bool is_guarded = !is_always_read(group);
	struct answer answer =
		ask(v->arena, &v->converter->inquiry, caller,
		    is_guarded ? arena_printf(v->arena, "try(%s, null)", list)
			       : list,
		    order ? NULL : group->list);

	if (!answer.value && caller->answers && is_guarded) {
		answer.value = &none;
		group->may_be_null = true;
	}
	return json_is_container(answer.value)
		       ? answer
		       : (struct answer){ .is_guess = answer.is_guess };
}

/* Gather the variables behind the list, the number and other indexed lists. */
static void find_variables(struct conversion *v, struct group *group)
{
	struct map seen = { .arena = v->arena };
	struct origins origins = { 0 };

	trace_origins(v->arena, group->folder, group->list, NULL, &origins);
	VEC_EACH (const struct member *member, group->members) {
		const struct hcl *number = member->counting->count.number;

		if (number && map_add(&seen, number->text))
			trace_origins(v->arena, group->folder, number, NULL,
				      &origins);
		VEC_EACH (const struct use *use, member->uses)
			if (use->kind == USE_NUMBER && use->access.node &&
			    !use->access.view.block &&
			    map_add(&seen, use->access.view.identity))
				trace_origins(v->arena, group->folder,
					      use->access.collection, NULL,
					      &origins);
	}
	VEC_EACH (const struct declaration *variable, origins.variables)
		if (map_add(&seen, BYTES_OF(variable)))
			VEC_ADD(v->arena, group->variables, variable);
}

/*
 * Whether the caller's .tfvars file or test sets a variable that the group
 * depends on.
 */
static bool varies_the_list(struct conversion *v, const struct group *group,
			    const struct caller *caller)
{
	const struct folder *outermost =
		caller->root ? caller->root->folder : group->folder;
	struct scope scope = { outermost, .settings = caller->scope.settings };

	VEC_EACH (const struct declaration *variable, group->variables) {
		const struct hcl *setting =
			variable->folder == outermost
				? scope_setting(v->arena, scope, variable)
				: NULL;

		if (setting && hcl_enclosing(setting, HCL_FILE) ==
				       hcl_enclosing(caller->variant, HCL_FILE))
			return true;
	}
	return false;
}

/* Whether the sample's caller really runs, with values of its own. */
static bool is_relevant(struct conversion *v, const struct group *group,
			const struct sample *sample, bool is_sure)
{
	const struct caller *caller = sample->caller;

	if (caller->variant)
		return varies_the_list(v, group, caller);
	/*
	 * A module instance that the state has, and the plan has not, is being
	 * destroyed.
	 */
	if (caller->evidence)
		return caller->answers || is_sure || v->converter->is_filter ||
		       !map_get(&v->converter->inquiry.probes.by_folder,
				BYTES_OF(group->folder));
	/*
	 * A module counts as a root if we start in it, but only its callers run
	 * it.
	 */
	return caller->root && (caller->root->has_state ||
				!caller->root->folder->callers.count);
}

void samples_take(struct conversion *v, struct group *group)
{
	const struct callers *callers =
		callers_of(&v->converter->inquiry, group->folder);
	size_t plain = 0;

	find_variables(v, group);
	for (size_t i = 0; i < callers->count; i++) {
		const struct caller *caller = &callers->items[i];
		struct answer answer =
			group->list ? ask_for_items(v, group, caller)
				    : ask(v->arena, &v->converter->inquiry,
					  caller, number_question(v, group),
					  group->leader->count.number);
		struct sample sample = { caller, answer.value,
					 .is_guess = answer.is_guess };

		sample.is_relevant = is_relevant(
			v, group, &sample, answer.value && !answer.is_guess);
		if (answer.is_guess && v->stage == BEFORE_VALUES &&
		    !v->converter->is_filter)
			sample.items = NULL;
		VEC_ADD(v->arena, group->samples, sample);
		/*
		 * A root whose list is only in its .tfvars files is never run
		 * without one.
		 */
		plain = caller->variant ? plain : i;
		if (sample.is_relevant &&
		    hcl_is(caller->variant, HCL_FILE, NULL) &&
		    !group->samples.items[plain].items &&
		    !group->samples.items[plain].caller->evidence &&
		    group->samples.items[plain].caller->root == caller->root)
			group->samples.items[plain].is_relevant = false;
	}
}
