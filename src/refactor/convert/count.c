/*
 * Takes a count expression apart: peels off its conditions and follows locals
 * until a length() or a number is left.
 */
#include "refactor/convert/count.h"

#include "config/spelled.h"
#include "refactor/words.h"

/* `a && b` is two conditions, so that those of two blocks can be compared. */
static void add_condition(struct arena *arena, struct count *count,
			  const struct hcl *node, bool is_true)
{
	node = hcl_unwrap(node);
	if (hcl_is(node, HCL_BINARY, is_true ? "&&" : "||")) {
		add_condition(arena, count, node->child, is_true);
		add_condition(arena, count, node->child->next, is_true);
	} else {
		VEC_ADD(arena, count->conditions,
			(struct condition){ node,
					    is_true ? IF_TRUE : IF_FALSE });
	}
}

static bool is_toggle(const struct hcl *node)
{
	int64_t number = hcl_whole_number(node = hcl_unwrap(node));

	return node->kind == HCL_CONDITIONAL
		       ? is_toggle(hcl_child(node, 1)) &&
				 is_toggle(hcl_child(node, 2))
		       : number == 0 || number == 1;
}

/*
 * Whether a factor is 0 or 1. Older code has `count = var.create * var.n`,
 * where only the variable's name shows that.
 */
static bool is_flag(struct arena *arena, const struct folder *folder,
		    const struct hcl *node)
{
	static const char *const words[] = { "create", "enable", "enabled",
					     "use", NULL };
	struct spelled found =
		spelled_find(arena, (struct scope){ .folder = folder }, node);
	struct str name =
		referenced(folder, found.node) ? found.node->name : NO_STR;

	while (name.ptr)
		if (str_among(str_cut(&name, '_'), words))
			return true;
	return found.node->kind == HCL_CONDITIONAL && is_toggle(found.node);
}

/*
 * If `node` is `c ? n : 0`, `c ? 0 : n` or `flag * n`, add the condition to
 * `count` and return n; else NULL. An empty list may stand for the 0.
 */
static const struct hcl *take_condition(struct arena *arena,
					const struct folder *folder,
					const struct hcl *node,
					struct count *count)
{
	for (size_t side = 0; side < 2; side++) {
		const struct hcl *flag = hcl_unwrap(hcl_child(node, 1 - side)),
				 *off = hcl_child(node, 2 - side);

		if (node->kind == HCL_CONDITIONAL &&
		    (!hcl_whole_number(off) || is_empty_list(off))) {
			add_condition(arena, count, node->child, !side);
			return hcl_child(node, 1 + side);
		}
		if (!hcl_is(node, HCL_BINARY, "*") ||
		    !is_flag(arena, folder, flag))
			continue;
		if (flag->kind == HCL_CONDITIONAL &&
		    hcl_whole_number(hcl_child(flag, 1)) +
				    hcl_whole_number(hcl_child(flag, 2)) ==
			    1)
			add_condition(arena, count, flag->child,
				      hcl_whole_number(hcl_child(flag, 1)) ==
					      1);
		else
			VEC_ADD(arena, count->conditions,
				(struct condition){ flag, IF_ONE });
		return hcl_child(node, side);
	}
	return NULL;
}

struct count count_read(struct arena *arena, const struct folder *folder,
			const struct hcl *node)
{
	struct count count = { COUNTS_NUMBER, .number = hcl_unwrap(node) };

	for (size_t steps = 0; node && steps < MAX_FOLLOWED; steps++) {
		const struct hcl *inner;

		node = hcl_unwrap(node);
		if (is_toggle(node) &&
		    (!steps || node->kind == HCL_CONDITIONAL ||
		     count.conditions.count))
			return (struct count){ .kind = COUNTS_TOGGLE };
		if (hcl_is(node, HCL_CALL, "length") && hcl_count(node) == 1) {
			inner = take_condition(arena, folder,
					       hcl_unwrap(node->child), &count);
			return (struct count){
				COUNTS_LIST, count.conditions,
				.view = view_read(arena, folder,
						  inner ? inner : node->child)
			};
		}
		inner = take_condition(arena, folder, node, &count);
		/* A local that holds a literal names the number. */
		if (inner || hcl_whole_number(node) < 0)
			count.number = hcl_unwrap(inner ? inner : node);
		node = inner ? inner
			     : follow(arena,
				      &(struct scope){ .folder = folder },
				      node);
	}
	return count;
}

const struct hcl *tested_for_zero(const struct hcl *node)
{
	static const char *const with_0[] = { ">", "!=", "==", NULL };
	static const char *const with_1[] = { ">=", "<", NULL };
	int64_t bound;

	if (!hcl_is(node, HCL_BINARY, NULL))
		return NULL;
	bound = hcl_whole_number(node->child->next);
	if ((bound == 0 && str_among(node->name, with_0)) ||
	    (bound == 1 && str_among(node->name, with_1)))
		return hcl_unwrap(node->child);
	return NULL;
}

bool is_list_of_settings(struct arena *scratch, struct str name)
{
	static const char *const nouns[] = {
		"capacity", "class", "count",  "cpu",	 "flavor",
		"flavour",  "gb",    "iops",   "memory", "mode",
		"shape",    "size",  "sku",    "tier",	 "timeout",
		"ttl",	    "type",  "weight", NULL
	};

	return is_named(scratch, name, nouns);
}
