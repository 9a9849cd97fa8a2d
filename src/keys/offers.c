/*
 * offers_find() of table.h: picks the attributes whose values differ in every
 * instance. If none that a person chose does, pairs are tried, such as
 * {env}-{zone}.
 */

#include "keys/table.h"

/* Pairs are made from this many of the best columns. */
#define PAIRED_COLUMNS 12
#define PAIRS_OFFERED 3

static void add_single(struct arena *arena, struct offers *found,
		       const struct column *column)
{
	struct str *keys = NEW(arena, struct str, column->values.count);
	struct str by = column->path;

	for (size_t i = 0; i < column->values.count; i++)
		keys[i] = str_copy(arena, column->values.items[i]);
	/* Only text without a brace is taken as a bare path. */
	if (str_find(by, STR("{")))
		by = str_from(arena_printf(arena, "{%.*s}", STR_ARG(by)));
	VEC_ADD(arena, *found, (struct offer){ str_copy(arena, by), keys });
}

static struct str join(struct arena *arena, struct str a, struct str b)
{
	struct buf key = { .arena = arena };

	buf_add(&key, a);
	buf_putc(&key, '-');
	buf_add(&key, b);
	return buf_str(&key);
}

/* Offer "{a}-{b}" if that gives each row a different key. */
static void try_pair(struct arena *arena, struct offers *found,
		     const struct column *a, const struct column *b)
{
	size_t rows = a->values.count, row = 0;
	struct arena scratch = { 0 };
	struct map seen = { .arena = &scratch };
	struct str *keys;

	while (a->distinct * b->distinct >= rows && row < rows &&
	       map_add(&seen, join(&scratch, a->values.items[row],
				   b->values.items[row])))
		row++;
	arena_release(&scratch);
	if (row < rows)
		return;
	keys = NEW(arena, struct str, rows);
	for (row = 0; row < rows; row++)
		keys[row] =
			join(arena, a->values.items[row], b->values.items[row]);
	VEC_ADD(arena, *found,
		(struct offer){ str_from(arena_printf(arena, "{%.*s}-{%.*s}",
						      STR_ARG(a->path),
						      STR_ARG(b->path))),
				keys });
}

static void add_pairs(struct arena *arena, struct offers *found,
		      const struct table *table)
{
	const struct column *varied[PAIRED_COLUMNS];
	size_t count = 0;

	VEC_EACH (const struct column *column, table->columns)
		if (count < PAIRED_COLUMNS && column->distinct > 1 &&
		    column->distinct < table->rows)
			varied[count++] = column;
	for (size_t b = 1; b < count; b++)
		for (size_t a = 0; a < b && found->count < PAIRS_OFFERED; a++)
			try_pair(arena, found, varied[a], varied[b]);
}

struct offers offers_find(struct arena *arena, const struct table *table)
{
	struct offers found = { 0 };

	VEC_EACH (const struct column *column, table->columns)
		if (column->rank < RANK_GENERATED &&
		    column->distinct == table->rows)
			add_single(arena, &found, column);
	/* An id is distinct, but no configuration can have it as a key. */
	if (!found.count)
		add_pairs(arena, &found, table);
	VEC_EACH (const struct column *column, table->columns)
		if (column->rank >= RANK_GENERATED &&
		    column->distinct == table->rows)
			add_single(arena, &found, column);
	return found;
}
