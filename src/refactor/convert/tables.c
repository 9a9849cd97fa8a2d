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
 * The group's table for `position` into `source`. A new one has no `noun` yet,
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

	if (table->rows)
		return table;
	table->rows = rows_of_keys(v, group);
	for (size_t i = 0; i < group->samples.count; i++)
		fill_in(v, group, &group->samples.items[i], position,
			&table->rows[i]);
	return table;
}

/* Add a new table to the group. */
static const struct table *keep(struct conversion *v,
				const struct member *member,
				struct table *table, const char *type)
{
	table->member = member;
	table->type = type;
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

	table->noun =
		table->noun && strcmp(table->noun, noun) != 0 ? "number" : noun;
	return table->member ? table : keep(v, member, table, "number");
}

const struct table *table_of_keys(struct conversion *v, const struct use *use,
				  const struct group *other)
{
	struct group *group = use->member->group;
	const char *source = arena_printf(v->arena, "%d %s", use->access.wraps,
					  other->leader->block->spelling);
	struct table *table = table_for(v, group, use->position, source);
	const struct rows *keys;

	if (table->noun)
		return table;
	table->holds_keys = true;
	keys = rows_of_keys(v, other);
	for (size_t i = 0; i < group->samples.count; i++) {
		struct rows *rows = &table->rows[i];

		rows->is_known &= keys[i].is_known || !rows->count;
		pick(rows, &keys[i], use->access.wraps);
		group->samples.items[i].is_guess |=
			other->samples.items[i].is_guess;
	}
	for (size_t i = 0; i < other->variables.count && other != group; i++)
		VEC_ADD(v->arena, group->variables, other->variables.items[i]);
	table->noun = other->noun;
	if (!strcmp(other->noun, group->noun))
		table->noun = str_cstr(v->arena, use->access.view.block->name);
	return keep(v, use->member, table, "string");
}

/* The HCL for one item; NULL unless it is a string or a number. */
static const char *literal_of(struct arena *arena, const struct json *item,
			      bool as_number)
{
	if (item->kind != JSON_NUMBER && item->kind != JSON_STRING)
		return NULL;
	return as_number ? str_cstr(arena, item->text)
			 : quoted_text(arena, item->text);
}

const struct table *table_of_items(struct conversion *v, const struct use *use)
{
	struct group *group = use->member->group;
	const struct hcl *other = use->access.collection;
	const char *source = arena_printf(
		v->arena, "%d (%.*s)", use->access.wraps, STR_ARG(other->text));
	struct table *table = table_for(v, group, use->position, source);
	enum value_type type = item_type(v, group, other);
	bool is_filter = v->converter->is_filter;
	bool is_pending = v->stage <= LISTING && !is_filter;
	bool is_whole = true, has_numbers = false, has_strings = false;

	if (table->noun)
		return table->member ? table : NULL;
	table->noun = item_noun(v->arena, expression_name(other));
	if (!strcmp(table->noun, "item") || !strcmp(table->noun, group->noun))
		table->noun = "value";
	for (size_t i = 0; i < group->samples.count; i++) {
		const struct sample *sample = &group->samples.items[i];
		struct answer answer = ask_value(v, sample, other);
		struct rows *rows = &table->rows[i], items = { 0 };

		/* A root's default may not be what was applied. */
		if (answer.is_guess && !sample->caller->variant &&
		    (sample->caller->evidence || is_filter || is_pending))
			answer.value = NULL;
		JSON_EACH (item, answer.value) {
			bool is_number = item->kind == JSON_NUMBER &&
					 type != TYPE_STRING;
			struct row row = { .text = literal_of(v->arena, item,
							      is_number) };

			has_numbers |= is_number;
			has_strings |= item->kind == JSON_STRING;
			VEC_ADD(v->arena, items, row);
		}
		rows->is_known &= pick(rows, &items, use->access.wraps);
		is_whole &=
			rows->is_known || !sample->is_relevant || is_pending;
	}
	if (!is_whole || type >= TYPE_LIST || (has_numbers && has_strings))
		return NULL;
	return keep(v, use->member, table, has_numbers ? "number" : "string");
}
