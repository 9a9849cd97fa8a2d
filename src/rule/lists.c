/*
 * Gives new keys to the items of a list, for --keys, --drop and --insert. The
 * last two leave a hole in the indexes until the next apply: with --drop 1, the
 * indexes 0, 1, 2 become 0, 3, 1. A list that has that hole is refused, so that
 * running a rule twice cannot shift twice.
 *
 * Its declarations are in apply.h.
 */

#include "rule/apply.h"

/* The instances of one resource or call, in the order of their keys. */
struct list {
	struct chosen *items;
	size_t count;
	int64_t last; /* the highest index; -1 if there is none */
};

static const char *list_name(const struct list *list, struct arena *arena)
{
	struct addr addr = subject_addr(list->items->subject);

	addr = addr_whole(arena, &addr);
	return addr_text(arena, &addr);
}

/*
 * --keys must have one key for each index. An instance without a key counts as
 * index 0, and a string key stays, so that a second run changes nothing.
 * Surplus keys at the end are allowed if instances have them already, as after
 * a re-keying that was only partly done.
 */
static int give_keys(const struct rule *rule, struct list *list,
		     struct error *err)
{
	struct arena scratch = { 0 };
	struct map named = { .arena = &scratch };
	size_t given = rule->keys.count, needed = 0, extra = 0;

	VEC_EACH_PTR (struct chosen *item, *list) {
		size_t index =
			item->key.kind == KEY_INT ? (size_t)item->key.index : 0;

		if (item->key.kind == KEY_STRING) {
			map_add(&named, item->key.text);
			continue;
		}
		if (index >= needed)
			needed = index + (index < SIZE_MAX);
		if (index < given)
			item->key = STRING_KEY(rule->keys.items[index]);
	}
	for (size_t i = needed; needed && i < given; i++)
		extra += !map_get(&named, rule->keys.items[i]);
	arena_release(&scratch);
	if (given >= needed && !extra)
		return 0;
	return error_refuse(err,
			    "--keys has too %s items for %s: %zu for indexes 0 "
			    "to %zu; give one key for each index",
			    extra ? "many" : "few", list_name(list, err->arena),
			    given, needed - 1);
}

/*
 * Close up the items that stay, and park the dropped ones after the last. A
 * missing index is refused, unless --drop names it.
 */
static int drop(const struct rule *rule, struct list *list, struct error *err)
{
	const int64_t *dropped = rule->shift_at.items;
	/* How many of the rule's indexes are below `next`. */
	size_t passed = 0;
	int64_t next = 0, kept = 0, last = list->last;

	VEC_EACH_PTR (struct chosen *item, *list) {
		if (item->key.kind != KEY_INT)
			continue;
		for (; next <= item->key.index; next++) {
			bool is_named = passed < rule->shift_at.count &&
					dropped[passed] == next;

			if (!is_named && next < item->key.index)
				return error_refuse(
					err,
					"%s has no index %lld, so an earlier --drop may be waiting for its apply; "
					"apply first or, if that item is gone for good, add its index to --drop",
					list_name(list, err->arena),
					(long long)next);
			passed += is_named;
			item->is_parked = is_named;
		}
		item->key.index = item->is_parked ? ++last : kept++;
	}
	return 0;
}

/* Move each item from the rule's index onwards up by one. */
static int insert(const struct rule *rule, struct list *list, struct error *err)
{
	int64_t at = rule->shift_at.items[0];
	bool is_taken = false;

	VEC_EACH_PTR (struct chosen *item, *list) {
		struct key *key = &item->key;

		if (key->kind != KEY_INT || key->index < at)
			continue;
		is_taken |= key->index == at;
		key->index += key->index < INT64_MAX;
	}
	if (is_taken || list->last < at)
		return 0;
	return error_refuse(
		err,
		"%s has room at index %lld already; for a second new item there, give --insert %lld",
		list_name(list, err->arena), (long long)at, (long long)at + 1);
}

/*
 * Refuse the rule if no list has indexes, or none reaches an index of --drop.
 * For --insert that only warns.
 */
static int check_reach(const struct rule *rule, int64_t highest,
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

int lists_apply(const struct rule *rule, struct chosen *all, size_t count,
		struct error *err)
{
	int64_t highest = -1;
	int status = 0;

	for (size_t i = 0; i < count;) {
		struct list list = { &all[i], .last = -1 };

		for (; i < count && subjects_are_siblings(list.items->subject,
							  all[i].subject);
		     i++) {
			list.count++;
			if (all[i].key.kind == KEY_INT)
				list.last = all[i].key.index;
		}
		highest = list.last > highest ? list.last : highest;
		if (rule->has_keys)
			status |= give_keys(rule, &list, err);
		else if (rule->shift == SHIFT_DROP)
			status |= drop(rule, &list, err);
		else
			status |= insert(rule, &list, err);
	}
	return rule->shift && !status ? check_reach(rule, highest, err)
				      : status;
}
