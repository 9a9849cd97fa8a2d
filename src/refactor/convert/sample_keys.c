/*
 * Finds the keys in each caller: from its items, from --keys, or from a state.
 * Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "base/decimal.h"
#include "base/unicode.h"

static struct str scalar_text(const struct json *value)
{
	return json_kind(value) == JSON_STRING ||
			       json_kind(value) == JSON_NUMBER
		       ? value->text
		       : NO_STR;
}

struct str item_key(struct arena *arena, const struct group *group,
		    const struct json *item)
{
	struct buf key = { .arena = arena };

	if (!group->fields.count)
		return group->shape == SHAPE_MAP ? item->name
						 : scalar_text(item);
	for (size_t i = 0; i < group->fields.count; i++) {
		const struct field *field = &group->fields.items[i];
		const struct json *value = json_get(item, field->name);
		struct str text = value || item->kind != JSON_OBJECT
					  ? scalar_text(value)
					  : field->fallback_value;

		if (!text.ptr)
			return NO_STR;
		buf_puts(&key, i ? "-" : "");
		buf_add(&key, text);
	}
	return buf_str(&key);
}

/*
 * How many instances the sample's list or number makes; -1 if that is not
 * known.
 */
static int64_t length_of(const struct group *group, const struct sample *sample)
{
	int64_t number = -1;

	if (group->list)
		return sample->items ? (int64_t)json_count(sample->items) : -1;
	return sample->items && str_is_digits(scalar_text(sample->items)) &&
			       decimal_to_int(sample->items->text, &number)
		       ? number
		       : -1;
}

static void keys_from_values(struct conversion *v, const struct group *group,
			     struct sample *sample)
{
	const struct json *values =
		group->expression
			? ask_each(v, group, sample, group->expression)
		: group->is_pinned ? NULL
				   : sample->items;

	sample->has_keys = values || !length_of(group, sample);
	for (const struct json *value = json_first(values);
	     value && sample->has_keys; value = value->next) {
		struct str key = group->expression
					 ? scalar_text(value)
					 : item_key(v->arena, group, value);

		sample->has_keys = key.ptr != NULL;
		VEC_ADD(v->arena, sample->keys, key);
	}
}

static struct keys keys_of_rule(const struct rule *rule)
{
	return (struct keys){ { rule->keys.items, rule->keys.count, 0 } };
}

/* The --keys of the rule that names the leader in that caller; or NULL. */
static const struct rule *rule_for(struct conversion *v,
				   const struct group *group,
				   const struct caller *caller)
{
	if (!group->rule || !group->rule->has_keys || caller->variant ||
	    caller->root != v->converter->census->config->roots.items)
		return NULL;
	return rule_naming(v->arena, group, caller->module);
}

static bool are_equal(struct keys a, struct keys b)
{
	bool is_same = a.count == b.count;

	for (size_t i = 0; is_same && i < a.count; i++)
		is_same = str_equal(a.items[i], b.items[i]);
	return is_same;
}

static bool is_reordered(struct arena *arena, struct keys a, struct keys b)
{
	struct map all = { .arena = arena };

	for (size_t i = 0; i < a.count + b.count; i++)
		map_add(&all, i < a.count ? a.items[i] : b.items[i - a.count]);
	return all.count == a.count && all.count == b.count;
}

/*
 * --keys for a list must equal its keys in some caller: keys in the wrong order
 * would swap similar objects, and the plan might not show it. Where the code
 * only suggests a list of strings, take the user's word, unless it is those
 * same strings in another order.
 */
static int check_given_keys(struct conversion *v, const struct group *group)
{
	bool is_doubted = false;

	VEC_EACH_PTR (const struct sample *sample, group->samples) {
		const struct rule *rule = rule_for(v, group, sample->caller);

		if (rule && sample->has_keys &&
		    are_equal(sample->keys, keys_of_rule(rule)))
			return 0;
		if (rule && sample->has_keys)
			is_doubted |= !sample->is_guess ||
				      group->leader->count.number ||
				      is_reordered(v->arena, sample->keys,
						   keys_of_rule(rule));
		is_doubted |= rule && v->converter->is_filter &&
			      group->shape == SHAPE_OBJECTS;
	}
	if (!is_doubted)
		return 0;
	return refuse_key(
		v, group,
		"is keyed by its list, so --keys must give that list's items, in its order; or leave --keys out, and use tfrekey");
}

/* Take a sample's keys from --keys. With a smaller count, it has the first. */
static int pin_given_keys(struct conversion *v, const struct group *group,
			  struct sample *sample)
{
	const struct rule *named = rule_for(v, group, sample->caller),
			  *rule = named ? named : group->rule;
	int64_t length =
		named && sample->is_guess ? -1 : length_of(group, sample);
	bool is_only = group->samples.count == 1U + !group->folder->is_root ||
		       hcl_whole_number(group->leader->count.number) >= 0;

	sample->keys = keys_of_rule(rule);
	sample->has_keys = length <= (int64_t)rule->keys.count;
	sample->is_guess &= !named;
	if (length >= 0 && !sample->is_guess && sample->is_relevant &&
	    (is_only ? length != (int64_t)rule->keys.count : !sample->has_keys))
		return refuse_key(
			v, group,
			"has a count of %lld for %s, and --keys has %zu items; give one key for each index",
			(long long)length,
			caller_name(v->arena, sample->caller),
			rule->keys.count);
	if (length >= 0 && sample->has_keys)
		sample->keys.count = (size_t)length;
	return 0;
}

/*
 * Whether an index has one key in the state and another in the code, and
 * neither key is anywhere on the other side. Say the code has ["Web-A"] and the
 * state "web-a": the provider may have changed the case, or the user the item,
 * and only a plan can tell. A move to "web-a" would have the next apply destroy
 * the object.
 */
static bool has_other_key(struct arena *arena, const struct keys *stored,
			  const struct keys *written)
{
	struct map in_state = { .arena = arena }, in_code = in_state;

	VEC_EACH (struct str key, *stored)
		map_add(&in_state, key);
	VEC_EACH (struct str key, *written)
		map_add(&in_code, unicode_nfc(arena, key));
	for (size_t i = 0; i < stored->count && i < written->count; i++)
		if (stored->items[i].ptr &&
		    !map_get(&in_code, stored->items[i]) &&
		    !map_get(&in_state, unicode_nfc(arena, written->items[i])))
			return true;
	return false;
}

/*
 * The filter believes the state and --keys, and for this root not the defaults.
 */
static void keys_for_filter(struct conversion *v, const struct group *group,
			    struct sample *sample)
{
	const struct keys *keys = keys_in_state(v, group, sample->caller);
	const struct rule *rule = rule_for(v, group, sample->caller);

	if (keys && !rule && sample->has_keys && !sample->is_guess &&
	    !group->is_pinned && has_other_key(v->arena, keys, &sample->keys))
		refuse_key(
			v, group,
			"has an item that is spelled differently in the state, for %s; "
			"give the list's items with --keys, or use tfrekey, which asks Terraform",
			caller_name(v->arena, sample->caller));
	if (keys || rule) {
		sample->keys = keys ? *keys : keys_of_rule(rule);
		sample->has_keys =
			!group->is_pinned ||
			length_of(group, sample) <= (int64_t)sample->keys.count;
		sample->is_guess = false;
	}
	sample->has_keys &= !sample->is_guess || sample->caller->variant ||
			    !sample->caller->root;
	VEC_EACH (struct str key, sample->keys)
		sample->has_keys &= key.ptr != NULL;
}

/*
 * Refuse unknown keys, and duplicates, which toset() would merge silently. No
 * message shows a key, since a value that is refused may be a secret.
 */
static int check_keys(struct conversion *v, const struct group *group,
		      struct sample *sample)
{
	struct map seen = { .arena = v->arena };

	if (sample->caller->answers && !sample->has_keys)
		return refuse_key(
			v, group,
			"has a key that is sensitive, null or not known before an apply, for %s; apply what is pending, or give --by or --keys",
			caller_name(v->arena, sample->caller));
	for (size_t i = 0; sample->has_keys && i < sample->keys.count; i++) {
		sample->keys.items[i] =
			unicode_nfc(v->arena, sample->keys.items[i]);
		if (!map_add(&seen, sample->keys.items[i]))
			return refuse_key(
				v, group,
				"would have one key for two instances, since its list has duplicates for %s; name each instance with --keys",
				caller_name(v->arena, sample->caller));
	}
	return 0;
}

/*
 * The code suggested that `count = var.n` is the length of the list. Refuse if
 * a caller's values show otherwise.
 */
static int check_numbers(struct conversion *v, const struct group *group)
{
	VEC_EACH (const struct member *member, group->counters) {
		VEC_EACH_PTR (const struct sample *sample, group->samples) {
			const struct json *number =
				ask_value(v, sample,
					  member->counting->count.number)
					.value;
			const char *length = arena_printf(
				v->arena, "%zu", json_count(sample->items));

			if (sample->is_relevant && sample->items && number &&
			    !str_is(number->text, length))
				return refuse_key(
					v, group,
					"counts a number that is not the length of its list for %s; give --keys, or --by an argument that names its instances",
					caller_name(v->arena, sample->caller));
		}
	}
	return 0;
}

int samples_find_keys(struct conversion *v, struct group *group)
{
	bool is_pinned_by_keys = group->is_pinned && group->rule->has_keys;

	VEC_EACH_PTR (struct sample *sample, group->samples)
		if (!is_pinned_by_keys)
			keys_from_values(v, group, sample);
		else if (pin_given_keys(v, group, sample) < 0)
			return -1;
	if (!group->is_pinned &&
	    (check_numbers(v, group) < 0 || check_given_keys(v, group) < 0))
		return -1;
	VEC_EACH_PTR (struct sample *sample, group->samples) {
		if (v->converter->is_filter && v->stage != LISTING &&
		    !is_pinned_by_keys)
			keys_for_filter(v, group, sample);
		if ((sample->is_relevant || is_only_defaults(sample->caller)) &&
		    check_keys(v, group, sample) < 0)
			return -1;
	}
	return 0;
}
