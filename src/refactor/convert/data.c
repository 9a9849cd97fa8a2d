/*
 * Makes the new locals and variables: a map for each table, or one list or map
 * with a pinned group's keys. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

/*
 * Callers may have different keys in a table, as long as the values of a shared
 * key agree. Pinned keys, and lists, must be the same in all callers.
 */
bool rows_merge(struct map *seen, struct rows *all, const struct rows *more,
		bool is_pinned)
{
	if (is_pinned && all->is_known && all->count != more->count)
		return false;
	for (size_t i = 0; i < more->count; i++) {
		struct row row = more->items[i];
		const char *known = map_get(seen, row.key);

		if ((known && row.text && strcmp(known, row.text) != 0) ||
		    (is_pinned && all->is_known &&
		     !str_equal(all->items[i].key, row.key)))
			return false;
		if (!known && row.text) {
			*map_at(seen, row.key) = (void *)row.text;
			VEC_ADD(seen->arena, *all, row);
		}
	}
	all->is_known = true;
	return true;
}

const char *rows_text(struct arena *arena, const struct data *data,
		      const struct rows *rows, bool as_json)
{
	struct buf out = { .arena = arena };

	buf_putc(&out, data->is_list ? '[' : '{');
	for (size_t i = 0; i < rows->count; i++) {
		const struct row *row = &rows->items[i];

		buf_puts(&out, "\n  ");
		if (!data->is_list)
			buf_printf(&out, as_json ? "%s: " : "%s = ",
				   as_json ? quoted_text(arena, row->key)
					   : key_text(arena, row->key));
		buf_puts(&out, row->text);
		buf_puts(&out, (as_json ? i + 1 < rows->count : data->is_list)
				       ? ","
				       : "");
	}
	buf_printf(&out, "%s%c", rows->count ? "\n" : "",
		   data->is_list ? ']' : '}');
	return buf_cstr(&out);
}

/*
 * Name the data `wanted`, or `second` if that is taken, and make it a local or
 * a variable. A local serves if every caller's rows are known, one of them for
 * certain, and no two disagree. If there are no rows yet and the list comes
 * from a variable, a local would be of no use.
 */
static int place(struct conversion *v, const struct group *group,
		 struct data *data, const char *wanted, const char *second)
{
	struct map seen = { .arena = v->arena };
	struct rows all = { 0 };
	bool agree = true, is_certain = false;
	const char *kind;

	for (size_t i = 0; i < group->samples.count; i++) {
		const struct sample *sample = &group->samples.items[i];

		if (!sample->is_relevant)
			continue;
		agree = agree && data->rows[i].is_known &&
			rows_merge(&seen, &all, &data->rows[i],
				   group->is_pinned || data->is_list);
		is_certain |= !sample->is_guess;
	}
	kind = agree && is_certain && (all.count || !group->variables.count)
		       ? "local"
		       : "var";
	data->name = name_take(&v->names, group->folder, kind, wanted, second);
	data->reference = arena_printf(v->arena, "%s.%s", kind, data->name);
	if (*kind == 'v')
		return inputs_add(v, group, data);
	data->value = rows_text(v->arena, data, &all, false);
	return 0;
}

static const char *in_words(struct arena *arena, const char *name)
{
	char *words = arena_printf(arena, "%s", name);

	for (char *at = strchr(words, '_'); at; at = strchr(at, '_'))
		*at = ' ';
	return words;
}

/* "server" and "zone" give server_zones; an owner is not repeated. */
static const char *table_name(struct conversion *v, struct str owner,
			      const struct table *table)
{
	char *name = arena_printf(v->arena, "%.*s_%s", STR_ARG(owner),
				  plural(v->arena, str_from(table->noun)));

	for (char *at = strchr(name, '-'); at; at = strchr(at, '-'))
		*at = '_';
	return str_starts(str_from(table->noun),
			  str_from(arena_printf(v->arena, "%.*s_",
						STR_ARG(owner))))
		       ? name + owner.len + 1
		       : name;
}

/*
 * Two tables of one noun are named after their blocks: front_netnums and
 * back_netnums.
 */
static int add_tables(struct conversion *v, struct group *group)
{
	struct map nouns = { .arena = v->arena };

	VEC_EACH (struct table *table, group->tables)
		++*MAP_ENSURE(&nouns, str_from(table->noun), size_t);
	VEC_EACH (struct table *table, group->tables) {
		const char *of_block =
			table_name(v, table->member->block->name, table);
		bool is_alone = *MAP_ENSURE(&nouns, str_from(table->noun),
					    size_t) == 1 &&
				strcmp(group->noun, "item") != 0;

		table->data.type =
			arena_printf(v->arena, "map(%s)", table->data.type);
		table->data.comment = arena_printf(
			v->arena,
			"Each %s's %s%s%s. Add an entry for a new %s.",
			group->noun, in_words(v->arena, table->noun),
			is_alone ? "" : " in ",
			is_alone ? "" : table->member->block->spelling,
			group->noun);
		if (place(v, group, &table->data,
			  is_alone ? table_name(v, str_from(group->noun), table)
				   : of_block,
			  of_block) < 0)
			return -1;
	}
	return 0;
}

static bool are_keys_sorted(const struct group *group)
{
	VEC_EACH_PTR (const struct sample *sample, group->samples) {
		const struct keys *keys = &sample->keys;

		for (size_t j = 1; sample->has_keys && j < keys->count; j++)
			if (str_compare(keys->items[j - 1], keys->items[j]) > 0)
				return false;
	}
	return true;
}

/*
 * The row of one instance: "a", or 1 under the key a, or { name = "a", zone =
 * "x" }. One row has all its values, so that deleting the row removes the
 * instance.
 */
static const char *pinned_text(struct conversion *v, const struct group *group,
			       size_t sample, size_t index)
{
	struct buf out = { .arena = v->arena };
	const char *key = quoted_text(
		v->arena, group->samples.items[sample].keys.items[index]);

	if (group->shape == SHAPE_STRINGS)
		return key;
	if (group->shape == SHAPE_OBJECTS)
		buf_printf(&out, "name = %s", key);
	VEC_EACH (struct table *table, group->tables) {
		const struct data *data = &table->data;
		const char *text = data->rows[sample].items[index].text;

		if (!data->name)
			return text ? text : "null";
		buf_printf(&out, "%s%s = %s", out.len ? ", " : "", data->name,
			   text ? text : "null");
	}
	return arena_printf(v->arena, "{ %s }", buf_cstr(&out));
}

/*
 * Name each table as a field of a row, unless one table is the whole row. Lists
 * their nouns in `comment`, and returns the type of a row.
 */
static const char *name_fields(struct conversion *v, struct group *group,
			       struct buf *comment)
{
	struct buf type = { .arena = v->arena };
	struct map taken = { .arena = v->arena };

	map_add(&taken, STR("name"));
	buf_puts(&type, group->shape == SHAPE_OBJECTS ? "name = string" : "");
	for (size_t i = 0; i < group->tables.count; i++) {
		struct table *table = group->tables.items[i];

		buf_printf(comment, "%s%s",
			   !i				 ? ""
			   : i + 1 < group->tables.count ? ", "
							 : " and ",
			   in_words(v->arena, table->noun));
		if (group->shape == SHAPE_MAP && group->tables.count == 1)
			return table->data.type;
		table->data.name = map_add(&taken, str_from(table->noun))
					   ? table->noun
					   : arena_printf(v->arena, "%s_%zu",
							  table->noun, i + 1);
		buf_printf(&type, "%s%s = %s", type.len ? ", " : "",
			   table->data.name, table->data.type);
	}
	return group->tables.count ? arena_printf(v->arena, "object({ %s })",
						  buf_cstr(&type))
				   : "string";
}

/*
 * Write down a pinned group's keys: as a list of strings if there are no
 * tables, else as a map; or as a list of objects if the order matters, and a
 * map's sorted keys would change it.
 */
static int add_pinned(struct conversion *v, struct group *group)
{
	const char *name = plural(v->arena, str_from(group->noun)), *type;
	struct buf fields = { .arena = v->arena };
	struct data *data = &group->pinned;

	group->shape = !group->tables.count ? SHAPE_STRINGS
		       : group->needs_order && !are_keys_sorted(group)
			       ? SHAPE_OBJECTS
			       : SHAPE_MAP;
	group->expression = NULL;
	if (group->shape == SHAPE_OBJECTS)
		VEC_ADD(v->arena, group->fields,
			(struct field){ STR("name"), .is_string = true });
	type = name_fields(v, group, &fields);
	data->is_list = group->shape != SHAPE_MAP;
	data->type = arena_printf(v->arena, "%s(%s)",
				  data->is_list ? "list" : "map", type);
	data->comment = arena_printf(
		v->arena, "Each %s's %s. Add an entry for a new %s.",
		group->noun, fields.len ? buf_cstr(&fields) : "name",
		group->noun);
	data->rows = NEW(v->arena, struct rows, group->samples.count);
	for (size_t i = 0; i < group->samples.count; i++) {
		const struct sample *sample = &group->samples.items[i];
		struct rows *rows = &data->rows[i];

		rows->is_known = sample->has_keys;
		VEC_EACH (struct table *table, group->tables)
			rows->is_known &= table->data.rows[i].is_known;
		for (size_t j = 0; rows->is_known && j < sample->keys.count;
		     j++)
			VEC_ADD(v->arena, *rows,
				(struct row){ sample->keys.items[j],
					      pinned_text(v, group, i, j) });
	}
	return place(v, group, data, name,
		     arena_printf(v->arena, "%s_keys", group->noun));
}

/* Write down today's keys in order, for blocks that still pick by index. */
static int add_order(struct conversion *v, struct group *group)
{
	struct data *data = &group->order;

	data->is_list = true;
	data->type = "list(string)";
	data->rows = NEW(v->arena, struct rows, group->samples.count);
	for (size_t i = 0; i < group->samples.count; i++) {
		const struct sample *sample = &group->samples.items[i];

		data->rows[i].is_known = sample->has_keys;
		for (size_t j = 0; sample->has_keys && j < sample->keys.count;
		     j++)
			VEC_ADD(v->arena, data->rows[i],
				(struct row){
					sample->keys.items[j],
					quoted_text(v->arena,
						    sample->keys.items[j]) });
	}
	return place(v, group, data,
		     arena_printf(v->arena, "%s_order", group->noun),
		     arena_printf(v->arena, "%s_key_order", group->noun));
}

int data_add(struct conversion *v, struct group *group)
{
	if (group->order.comment && add_order(v, group) < 0)
		return -1;
	return group->is_pinned ? add_pinned(v, group) : add_tables(v, group);
}

void attribute_write(struct buf *out, const char *name, const char *value)
{
	buf_printf(out, "  %s =", name);
	for (struct str rest = str_from(value); rest.ptr;) {
		buf_puts(out, rest.ptr == value ? " " : "  ");
		buf_add(out, str_cut(&rest, '\n'));
		buf_putc(out, '\n');
	}
}
