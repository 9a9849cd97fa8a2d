/*
 * check_all_planned() of check.h. Terraform 1.4 and 1.5 save a plan that failed
 * in a new resource, and simply leave that resource out.
 */

#include "check/check.h"

#include "plan/configuration.h"

int check_all_planned(struct arena *arena, const struct plan *plan,
		      const struct allowances *allowances, struct error *err)
{
	struct map planned = { .arena = arena };
	struct config_blocks singles = { 0 };

	if (!plan->hides_failure)
		return 0;
	for (size_t i = 0; i < plan->count; i++)
		map_add(&planned, addr_str(arena, &plan->changes[i].addr));
	config_add_singles(configuration_read(arena, plan), &singles);
	VEC_EACH (const struct config_block *block, singles) {
		const char *text = addr_text(arena, &block->addr);

		if (!map_get(&planned, str_from(text)) &&
		    !is_allowed(allowances, arena, KIND_CREATE, &block->addr))
			return error_refuse(
				err,
				"the plan lacks %s, and Terraform 1.4 and 1.5 do not say whether planning failed; "
				"mend any error and plan again, or pass --allow create:%s",
				text, text);
	}
	return 0;
}
