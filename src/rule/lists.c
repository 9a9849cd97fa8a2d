/*
 * Renumbers a list for --drop and --insert. Each leaves a hole in the indexes
 * until the next apply, and refuses a list that has that hole, so that running
 * a rule twice cannot shift twice.
 *
 * Its declarations are in apply.h.
 */

#include "rule/apply.h"

static const char *list_name(const struct list *list, struct arena *arena)
{
	struct addr addr = subject_addr(list->subject);

	addr = addr_whole(arena, &addr);
	return addr_text(arena, &addr);
}

static int64_t last_index(const struct list *list)
{
	int64_t last = -1;

	VEC_EACH_PTR (const struct slide *slide, list->items)
		if (slide->key.kind == KEY_INT)
			last = slide->key.index;
	return last;
}

/*
 * Close up the items that stay, and park the dropped ones after `last`. A
 * missing index is refused, unless --drop names it.
 */
static int drop(const struct rule *rule, struct list *list, int64_t last,
		struct error *err)
{
	const int64_t *dropped = rule->shift_at.items;
	/* How many of the rule's indexes are below `next`. */
	size_t passed = 0;
	int64_t next = 0, kept = 0;

	VEC_EACH_PTR (struct slide *slide, list->items) {
		if (slide->key.kind != KEY_INT)
			continue;
		for (; next <= slide->key.index; next++) {
			bool is_named = passed < rule->shift_at.count &&
					dropped[passed] == next;

			if (!is_named && next < slide->key.index)
				return error_refuse(
					err,
					"%s has no index %lld, so an earlier --drop may be waiting for its apply; "
					"apply first or, if that item is gone for good, add its index to --drop",
					list_name(list, err->arena),
					(long long)next);
			passed += is_named;
			slide->is_parked = is_named;
		}
		slide->key.index = slide->is_parked ? ++last : kept++;
	}
	return 0;
}

/* Move each item from the rule's index onwards up by one. */
static int insert(const struct rule *rule, struct list *list, int64_t last,
		  struct error *err)
{
	int64_t at = rule->shift_at.items[0];
	bool is_taken = false;

	VEC_EACH_PTR (struct slide *slide, list->items) {
		struct key *key = &slide->key;

		if (key->kind != KEY_INT || key->index < at)
			continue;
		is_taken |= key->index == at;
		key->index += key->index < INT64_MAX;
	}
	if (is_taken || last < at)
		return 0;
	return error_refuse(
		err,
		"%s has room at index %lld already; for a second new item there, give --insert %lld",
		list_name(list, err->arena), (long long)at, (long long)at + 1);
}

int shift_list(const struct rule *rule, struct list *list, int64_t *highest,
	       struct error *err)
{
	int64_t last = last_index(list);

	*highest = last > *highest ? last : *highest;
	return (rule->shift == SHIFT_DROP ? drop : insert)(rule, list, last,
							   err);
}

int shift_check_reach(const struct rule *rule, int64_t highest,
		      struct error *err)
{
	int64_t furthest = rule->shift_at.items[rule->shift_at.count - 1];

	if (highest < 0)
		return error_refuse(
			err,
			"nothing that '%.*s' matches has an index, and other keys "
			"do not slide; only a list made by count needs this",
			STR_ARG(rule->selector.text));
	if (highest < furthest && rule->shift == SHIFT_DROP)
		return error_refuse(
			err,
			"'%.*s' ends at index %lld, so there is no item %lld to drop; count the old list from 0",
			STR_ARG(rule->selector.text), (long long)highest,
			(long long)furthest);
	if (highest < furthest)
		error_warn(err,
			   "'%.*s' ends at index %lld, so nothing in it slides",
			   STR_ARG(rule->selector.text), (long long)highest);
	return 0;
}
