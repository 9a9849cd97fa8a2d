/*
 * Makes the tables: for each key in each caller, today's value of an expression
 * that was made from count.index. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "base/decimal.h"
#include "base/unicode.h"
#include "hcl/write.h"

/*
 * Evaluate a sum such as count.index + 1 for one index. False for anything
 * harder, which is left to a probe.
 */
static bool add_up(const struct conversion *v, const struct group *group,
		   const struct hcl *node, int64_t index, int64_t length,
		   int64_t *sum)
{
	int64_t right = 0;

	node = hcl_unwrap(node);
	if (hcl_is(node, HCL_BINARY, "+") || hcl_is(node, HCL_BINARY, "-")) {
		if (!add_up(v, group, node->child, index, length, sum) ||
		    !add_up(v, group, node->child->next, index, length, &right))
			return false;
		*sum += str_is(node->name, "+") ? right : -right;
		return true;
	}
	*sum = hcl_is_pair(node, "count", "index") ? index
						   : hcl_whole_number(node);
	if (*sum < 0 && is_length(v, group, node)) {
		struct count count = count_read(v->arena, group->folder, node);

		*sum = count.view.block || count.conditions.count ? -1 : length;
	}
	return *sum >= 0;
}

bool is_sum(const struct conversion *v, const struct group *group,
	    const struct hcl *position)
{
	return add_up(v, group, position, 0, 0, &(int64_t){ 0 });
}

struct rows *rows_of_keys(struct conversion *v, const struct group *group)
{
	struct rows *all = NEW(v->arena, struct rows, group->samples.count);

	for (size_t i = 0; i < group->samples.count; i++) {
		const struct sample *sample = &group->samples.items[i];

		all[i].is_known = sample->has_keys;
		if (sample->has_keys)
			VEC_EACH (struct str key, sample->keys)
				VEC_ADD(v->arena, all[i],
					(struct row){ key, quoted_text(v->arena,
								       key) });
	}
	return all;
}

/* Set each row of one sample to the value of `position` at the row's index. */
static void fill_in(struct conversion *v, const struct group *group,
		    const struct sample *sample, const struct hcl *position,
		    struct rows *rows)
{
	bool is_simple = is_sum(v, group, position);
	const struct json *answer =
		is_simple ? NULL
			  : json_first(ask_each(v, group, sample, position));

	for (size_t i = 0; i < rows->count; i++) {
		int64_t sum = 0;

		if (json_kind(answer) == JSON_NUMBER) {
			rows->items[i].text = str_cstr(v->arena, answer->text);
			answer = answer->next;
			continue;
		}
		rows->is_known &=
			is_simple && add_up(v, group, position, (int64_t)i,
					    (int64_t)rows->count, &sum);
		rows->items[i].text =
			arena_printf(v->arena, "%lld", (long long)sum);
	}
}

/*
 * Put in place of each number what it picks in `from`. False if one picks
 * nothing.
 */
static bool pick(struct rows *rows, const struct rows *from, bool wraps)
{
	bool is_whole = true;

	for (size_t i = 0; i < rows->count; i++) {
		int64_t index = -1, length = (int64_t)from->count;

		decimal_to_int(str_from(rows->items[i].text), &index);
		index = wraps && length ? index % length : index;
		rows->items[i].text = index >= 0 && index < length
					      ? from->items[index].text
					      : NULL;
		is_whole &= rows->items[i].text != NULL;
	}
	return is_whole;
}

/*
 * The group's table for `position` into `source`. A new one has no `member` yet,
 * and its rows hold the values of `position`.
 */
static struct table *table_for(struct conversion *v, struct group *group,
			       const struct hcl *position, const char *source)
{
	struct str text = hcl_text(v->arena, position, HCL_CANONICAL);
	const char *name =
		arena_printf(v->arena, "%.*s of %s", STR_ARG(text), source);
	struct table *table = MAP_ENSURE(&group->tables_by_name, str_from(name),
					 struct table);

	if (table->data.rows)
		return table;
	table->data.rows = rows_of_keys(v, group);
	for (size_t i = 0; i < group->samples.count; i++)
		fill_in(v, group, &group->samples.items[i], position,
			&table->data.rows[i]);
	return table;
}

/* Complete a new table, and add it to the group. */
static const struct table *keep(struct conversion *v,
				const struct member *member,
				struct table *table, const char *noun,
				const char *type)
{
	table->member = member;
	table->noun = noun;
	table->data.type = type;
	VEC_ADD(v->arena, member->group->tables, table);
	return table;
}

/* A word for the number, from the function or the argument that takes it. */
static const char *noun_of_number(struct arena *arena,
				  const struct hcl *position)
{
	const struct hcl *outer = hcl_wrapped(position)->parent;
	struct str name = argument_name(arena, position);

	if (hcl_is(outer, HCL_CALL, "cidrsubnet") ||
	    hcl_is(outer, HCL_CALL, "cidrhost"))
		return str_is(outer->name, "cidrhost") ? "hostnum" : "netnum";
	return name.len && *key_text(arena, name) != '"' &&
			       !str_is(name, "name")
		       ? str_cstr(arena, unicode_lower(arena, name))
		       : "number";
}

const struct table *table_of_numbers(struct conversion *v,
				     const struct member *member,
				     const struct hcl *position)
{
	struct table *table = table_for(v, member->group, position, "itself");
	const char *noun = noun_of_number(v->arena, position);

	if (!table->member)
		return keep(v, member, table, noun, "number");
	table->noun = strcmp(table->noun, noun) != 0 ? "number" : noun;
	return table;
}

const struct table *table_of_keys(struct conversion *v, const struct use *use,
				  const struct group *other)
{
	struct group *group = use->member->group;
	const char *source = arena_printf(v->arena, "%d %s", use->access.wraps,
					  other->leader->block->spelling);
	struct table *table = table_for(v, group, use->position, source);
	const struct rows *keys;

	if (table->member)
		return table;
	table->kind = TABLE_KEYS;
	keys = rows_of_keys(v, other);
	for (size_t i = 0; i < group->samples.count; i++) {
		struct rows *rows = &table->data.rows[i];

		rows->is_known &= keys[i].is_known || !rows->count;
		pick(rows, &keys[i], use->access.wraps);
		group->samples.items[i].is_guess |=
			other->samples.items[i].is_guess;
	}
	for (size_t i = 0; i < other->variables.count && other != group; i++)
		VEC_ADD(v->arena, group->variables, other->variables.items[i]);
	return keep(v, use->member, table,
		    strcmp(other->noun, group->noun) != 0
			    ? other->noun
			    : str_cstr(v->arena, use->access.view.block->name),
		    "string");
}

/* The HCL for one item of a list of `type`; NULL unless a string or number. */
static const char *literal_of(struct arena *arena, const struct json *item,
			      enum value_type type)
{
	if (item->kind == JSON_NUMBER && type != TYPE_STRING)
		return str_cstr(arena, item->text);
	if (item->kind == JSON_NUMBER || item->kind == JSON_STRING)
		return quoted_text(arena, item->text);
	return NULL;
}

const struct table *table_of_items(struct conversion *v, const struct use *use)
{
	struct group *group = use->member->group;
	const struct hcl *other = use->access.collection;
	const char *noun = item_noun(v->arena, expression_name(other));
	struct table *table =
		table_for(v, group, use->position,
			  arena_printf(v->arena, "%d (%.*s)", use->access.wraps,
				       STR_ARG(other->text)));
	enum value_type type = item_type(v, group, other);
	bool is_whole = true,
	     is_pending = v->stage <= LISTING && !v->converter->is_filter;
	unsigned kinds = 0;

	if (table->member || table->kind == TABLE_ITEMS)
		return table->member ? table : NULL;
	table->kind = TABLE_ITEMS;
	for (size_t i = 0; i < group->samples.count; i++) {
		const struct sample *sample = &group->samples.items[i];
		struct answer answer = ask_value(v, sample, other);
		struct rows *rows = &table->data.rows[i];
		struct rows items = { 0 };

		/* A root's default may not be what was applied. */
		if (answer.is_guess &&
		    (sample->caller->evidence || v->converter->is_filter ||
		     is_pending) &&
		    !sample->caller->variant)
			answer.value = NULL;
		for (const struct json *item = json_first(answer.value); item;
		     item = item->next) {
			kinds |= 1U << (type == TYPE_STRING ? JSON_STRING
							    : item->kind);
			VEC_ADD(v->arena, items,
				(struct row){ .text = literal_of(v->arena, item,
								 type) });
		}

		rows->is_known &= pick(rows, &items, use->access.wraps);
		is_whole &=
			rows->is_known || !sample->is_relevant || is_pending;
	}
	if (!is_whole || type >= TYPE_LIST ||
	    (kinds >> JSON_STRING & kinds >> JSON_NUMBER & 1))
		return NULL;
	return keep(v, use->member, table,
		    strcmp(noun, "item") != 0 && strcmp(noun, group->noun) != 0
			    ? noun
			    : "value",
		    kinds >> JSON_NUMBER & 1 ? "number" : "string");
}
