/* Compares two trees of values, and finds the paths at which they differ. */

#include "value/compare.h"

/* Below a path this long, a change is reported for the container as a whole. */
#define MAX_PATH_BYTES 1000

static bool same_canonical(struct arena *scratch, struct json *a,
			   struct json *b)
{
	struct buf left = { .arena = scratch }, right = left;

	json_canonical(&left, scratch, a);
	json_canonical(&right, scratch, b);
	return str_equal(buf_str(&left), buf_str(&right));
}

bool value_equal(struct arena *scratch, struct json *a, struct json *b)
{
	if (!a || !b || a->kind != b->kind)
		return a == b;
	return (!json_is_container(a) && str_equal(a->text, b->text)) ||
	       same_canonical(scratch, a, b);
}

bool value_spans_equal(struct arena *scratch, struct str a, struct str b)
{
	return str_equal(a, b) ||
	       same_canonical(scratch, json_expand(scratch, a),
			      json_expand(scratch, b));
}

/* Whether `value` is a container whose keys may all appear in a path. */
static bool may_enter(const struct json *value)
{
	if (!value || value->kind < JSON_ARRAY ||
	    !(value->flags & VALUE_CLEARED))
		return false;
	JSON_EACH (m, value)
		if (!(m->flags & VALUE_NAME_CLEARED))
			return false;
	return true;
}

static void compare_members(const struct value_comparer *c,
			    const struct trail *up, struct json *before,
			    struct json *after);

static void compare_pair(const struct value_comparer *c,
			 const struct trail *trail, struct json *before,
			 struct json *after)
{
	if (!c->is_shallow && before && after && may_enter(before) &&
	    may_enter(after) && before->kind == after->kind &&
	    trail->length < MAX_PATH_BYTES)
		compare_members(c, trail, before, after);
	else if (!value_equal(c->scratch, before, after))
		c->report(c->context, trail, before, after);
}

/*
 * Go through two containers side by side. Objects are merged by name. The items
 * of lists all have an empty name, so they pair up by position.
 */
static void compare_members(const struct value_comparer *c,
			    const struct trail *up, struct json *before,
			    struct json *after)
{
	size_t index = 0;

	if (before->kind == JSON_OBJECT) {
		json_sort_members(c->scratch, before);
		json_sort_members(c->scratch, after);
	}
	for (struct json *a = before->child, *b = after->child; a || b;
	     index++) {
		int order = !a ? 1 : !b ? -1 : str_compare(a->name, b->name);
		struct json *left = order <= 0 ? a : NULL;
		struct json *right = order >= 0 ? b : NULL;
		struct trail trail = trail_to(up, left ? left : b, index);

		compare_pair(c, &trail, left, right);
		a = left ? left->next : a;
		b = right ? right->next : b;
	}
}

void value_compare(const struct value_comparer *comparer, struct json *before,
		   struct json *after)
{
	compare_members(comparer, &(struct trail){ .value = before }, before,
			after);
}

struct str comparable_text(struct arena *scratch, const struct json *value)
{
	struct str text = value_private_text(scratch, value),
		   body = str_trim(text);
	struct buf canonical = { .arena = scratch };
	struct json *inner = NULL;

	if (str_starts(body, STR("{")) || str_starts(body, STR("[")))
		inner = json_parse(scratch, body, NO_ERRORS(scratch));
	if (!inner || inner->next)
		return text;
	json_canonical(&canonical, scratch, inner);
	return buf_str(&canonical);
}
