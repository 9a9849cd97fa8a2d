/*
 * Prints the conditions of a count, for the for_each and the loops that replace
 * it. Serves print.h.
 */
#include "refactor/convert/print.h"

/* The opposite of a condition, as a person would write it: a != b, or !a. */
static const char *negated(const struct conversion *v, const struct hcl *node)
{
	static const char *const opposites[][2] = { { "==", "!=" },
						    { "<", ">=" },
						    { ">", "<=" } };

	if (hcl_is(node, HCL_UNARY, "!"))
		return copy_of(v, node->child, true);
	for (size_t i = 0;
	     node->kind == HCL_BINARY && i < 2 * COUNT_OF(opposites); i++)
		if (str_is(node->name, opposites[i / 2][i % 2]))
			return arena_printf(
				v->arena, "%s %s %s",
				copy_of(v, node->child, false),
				str_is(node->name, ">") &&
						hcl_is(node->child, HCL_CALL,
						       "length") &&
						tested_for_zero(node)
					? "=="
					: opposites[i / 2][1 - i % 2],
				copy_of(v, node->child->next, false));
	return arena_printf(v->arena, "!%s", copy_of(v, node, true));
}

/* A count may be sensitive and for_each may not, hence nonsensitive(). */
static const char *one_condition(const struct conversion *v,
				 const struct member *member,
				 struct condition condition)
{
	const struct declaration *flag =
		referenced(member->block->folder, condition.node);
	bool is_loose = condition.node->kind == HCL_CONDITIONAL ||
			(hcl_is(condition.node, HCL_BINARY, "||") &&
			 member->conditions.count > 1);
	const char *text = condition.test == IF_FALSE
				   ? negated(v, condition.node)
				   : copy_of(v, condition.node, is_loose);
	struct origins origins = { 0 };

	if (condition.test == IF_ONE)
		text = arena_printf(
			v->arena, "%s %s", text,
			flag && flag->kind == DECLARED_LOCAL ? "== 1" : "> 0");
	trace_origins(v->arena, member->block->folder, condition.node, NULL,
		      &origins);
	return origins.secret ? arena_printf(v->arena, "nonsensitive(%s)", text)
			      : text;
}

const char *condition_of(const struct conversion *v,
			 const struct member *member)
{
	struct buf out = { .arena = v->arena };

	for (size_t i = 0; i < member->conditions.count; i++)
		buf_printf(
			&out, "%s%s", i ? " && " : "",
			one_condition(v, member, member->conditions.items[i]));
	return buf_cstr(&out);
}

bool is_guarded(const struct conversion *v, const struct member *member)
{
	const struct group *group = member->group;
	const struct declaration *declaration =
		referenced(group->folder, group->source);

	if (group->is_pinned || !member->conditions.count)
		return false;
	VEC_EACH_PTR (const struct condition *condition, member->conditions)
		if (depends_on_list(v, group, condition->node))
			return true;
	if (declaration && declaration->kind == DECLARED_VARIABLE &&
	    hcl_is(hcl_value(declaration->node, "default"), HCL_NAME, "null"))
		return true;
	return group->may_be_null || (!referenced(group->folder, group->list) &&
				      group->list->kind != HCL_TUPLE);
}
