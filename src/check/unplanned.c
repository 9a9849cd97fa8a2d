/*
 * check_all_planned() of check.h. Terraform 1.4 and 1.5 save a plan that failed
 * in a new resource, and simply leave that resource out.
 */

#include "check/check.h"

#include "addr/parse.h"

struct search {
	struct arena *arena;
	const struct allowances *allowances;
	struct map planned; /* the printed addresses of the changes */
	struct error *err;
};

/* A block with a count or a for_each may rightly have no instance. */
static bool is_repeated(const struct json *block)
{
	return json_get(block, STR("count_expression")) ||
	       json_get(block, STR("for_each_expression"));
}

/* `prefix` is the module's address with a dot, such as "module.app.". */
static int check_module(struct search *s, const struct json *module,
			const char *prefix)
{
	const struct json *block;

	for (block = json_first(json_get(module, STR("resources"))); block;
	     block = block->next) {
		const char *text = arena_printf(
			s->arena, "%s%.*s", prefix,
			STR_ARG(json_string(json_get(block, STR("address")))));
		struct addr addr;

		if (is_repeated(block) || map_get(&s->planned, str_from(text)))
			continue;
		if (addr_parse(s->arena, str_from(text), &addr,
			       &(struct error){ .arena = s->arena }) == 0 &&
		    addr.mode == MODE_MANAGED &&
		    !is_allowed(s->allowances, s->arena, KIND_CREATE, &addr))
			return error_refuse(
				s->err,
				"the plan lacks %s, and Terraform 1.4 and 1.5 do not say whether planning failed; "
				"mend any error and plan again, or pass --allow create:%s",
				text, text);
	}
	for (block = json_first(json_get(module, STR("module_calls"))); block;
	     block = block->next)
		if (!is_repeated(block) &&
		    check_module(s, json_get(block, STR("module")),
				 arena_printf(s->arena, "%smodule.%.*s.",
					      prefix, STR_ARG(block->name))) <
			    0)
			return -1;
	return 0;
}

int check_all_planned(struct arena *arena, const struct plan *plan,
		      const struct allowances *allowances, struct error *err)
{
	struct search s = { arena, allowances, { .arena = arena }, err };

	if (!plan->hides_failure)
		return 0;
	for (size_t i = 0; i < plan->count; i++)
		map_add(&s.planned,
			str_from(addr_text(arena, &plan->changes[i].addr)));
	return check_module(&s,
			    json_get(json_expand(arena, plan->configuration),
				     STR("root_module")),
			    "");
}
