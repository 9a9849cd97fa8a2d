/*
 * Makes the new locals and variables: a map for each table, or one list or map
 * with a pinned group's keys. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

static const char *in_words(struct arena *arena, const char *name)
{
	char *words = arena_printf(arena, "%s", name);

	for (char *at = strchr(words, '_'); at; at = strchr(at, '_'))
		*at = ' ';
	return words;
}

/* The comment on a table that has `what` for each item. */
static const char *comment_on(struct conversion *v, const struct group *group,
			      const char *what)
{
	return arena_printf(v->arena,
			    "Each %s's %s. Add an entry for a new %s.",
			    group->noun, what, group->noun);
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
			  str_printf(v->arena, "%.*s_", STR_ARG(owner)))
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
		const struct declaration *block = table->member->block;
		const size_t *alike = map_get(&nouns, str_from(table->noun));
		const char *what = in_words(v->arena, table->noun);
		const char *second = table_name(v, block->name, table);
		const char *name = second;

		if (*alike == 1 && strcmp(group->noun, "item") != 0)
			name = table_name(v, str_from(group->noun), table);
		else
			what = arena_printf(v->arena, "%s in %s", what,
					    block->spelling);
		table->type = arena_printf(v->arena, "map(%s)", table->type);
		table->comment = comment_on(v, group, what);
		if (table_place(v, group, table, name, second) < 0)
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
 * Put the values of all the tables into the row of one instance, so that
 * deleting the row removes the instance: 1 under the key a, or { name = "a",
 * zone = "x" }.
 */
static const char *pinned_text(struct conversion *v, const struct group *group,
			       size_t sample, size_t index)
{
	struct buf out = { .arena = v->arena };

	if (group->shape == SHAPE_OBJECTS)
		buf_printf(&out, "name = %s",
			   group->pinned.rows[sample].items[index].text);
	VEC_EACH (struct table *table, group->tables) {
		const char *text = table->rows[sample].items[index].text;

		if (!table->name)
			return text ? text : "null";
		buf_printf(&out, "%s%s = %s", out.len ? ", " : "", table->name,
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
			return table->type;
		table->name = map_add(&taken, str_from(table->noun))
				      ? table->noun
				      : arena_printf(v->arena, "%s_%zu",
						     table->noun, i + 1);
		buf_printf(&type, "%s%s = %s", type.len ? ", " : "",
			   table->name, table->type);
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
	struct table *pinned = &group->pinned;

	group->shape = !group->tables.count ? SHAPE_STRINGS
		       : group->needs_order && !are_keys_sorted(group)
			       ? SHAPE_OBJECTS
			       : SHAPE_MAP;
	group->expression = NULL;
	if (group->shape == SHAPE_OBJECTS)
		VEC_ADD(v->arena, group->fields,
			(struct field){ STR("name"), .is_string = true });
	type = name_fields(v, group, &fields);
	pinned->is_list = group->shape != SHAPE_MAP;
	pinned->type = arena_printf(v->arena, "%s(%s)",
				    pinned->is_list ? "list" : "map", type);
	pinned->comment =
		comment_on(v, group, fields.len ? buf_cstr(&fields) : "name");
	pinned->rows = rows_of_keys(v, group);
	for (size_t i = 0; group->tables.count && i < group->samples.count;
	     i++) {
		struct rows *rows = &pinned->rows[i];

		VEC_EACH (struct table *table, group->tables)
			rows->is_known &= table->rows[i].is_known;
		for (size_t j = 0; j < rows->count; j++)
			rows->items[j].text = pinned_text(v, group, i, j);
	}
	return table_place(v, group, pinned, name,
			   arena_printf(v->arena, "%s_keys", group->noun));
}

/* Write down today's keys in order, for blocks that still pick by index. */
static int add_order(struct conversion *v, struct group *group)
{
	group->order.is_list = true;
	group->order.type = "list(string)";
	group->order.rows = rows_of_keys(v, group);
	return table_place(v, group, &group->order,
			   arena_printf(v->arena, "%s_order", group->noun),
			   arena_printf(v->arena, "%s_key_order", group->noun));
}

int data_add(struct conversion *v, struct group *group)
{
	if (group->order.comment && add_order(v, group) < 0)
		return -1;
	return group->is_pinned ? add_pinned(v, group) : add_tables(v, group);
}
