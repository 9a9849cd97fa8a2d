/*
 * Picks the attributes whose values differ in every instance. If none that a
 * person chose does, pairs are tried, such as {env}-{zone}.
 *
 * Its declarations are in table.h.
 */

#include "keys/table.h"

/* Pairs are made from this many of the best columns. */
#define PAIRED_COLUMNS 12
#define PAIRS_OFFERED 3

struct str offer_template(struct arena *arena, struct offer offer)
{
	struct str path = offer.first->path;

	if (offer.second)
		return str_printf(arena, "{%.*s}-{%.*s}", STR_ARG(path),
				  STR_ARG(offer.second->path));
	/* Only text without a brace is taken as a bare path. */
	if (str_find(path, STR("{")))
		return str_printf(arena, "{%.*s}", STR_ARG(path));
	return path;
}

struct str offer_key(struct arena *arena, struct offer offer, size_t row)
{
	struct buf key = { .arena = arena };

	if (!offer.second)
		return offer.first->values.items[row];
	buf_add(&key, offer.first->values.items[row]);
	buf_putc(&key, '-');
	buf_add(&key, offer.second->values.items[row]);
	return buf_str(&key);
}

/* Whether a pair of columns gives each row a different key. */
static bool tells_apart(struct offer pair, size_t rows)
{
	struct arena scratch = { 0 };
	struct map seen = { .arena = &scratch };
	size_t row = 0;

	while (pair.first->distinct * pair.second->distinct >= rows &&
	       row < rows && map_add(&seen, offer_key(&scratch, pair, row)))
		row++;
	arena_release(&scratch);
	return row == rows;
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
	for (size_t b = 1; b < count; b++) {
		for (size_t a = 0; a < b && found->count < PAIRS_OFFERED; a++) {
			struct offer pair = { varied[a], varied[b] };

			if (tells_apart(pair, table->rows))
				VEC_ADD(arena, *found, pair);
		}
	}
}

struct offers offers_find(struct arena *arena, const struct table *table)
{
	struct offers found = { 0 };

	VEC_EACH (const struct column *column, table->columns)
		if (column->rank < RANK_GENERATED &&
		    column->distinct == table->rows)
			VEC_ADD(arena, found, (struct offer){ column, NULL });
	/* An id is distinct, but no configuration can have it as a key. */
	if (!found.count)
		add_pairs(arena, &found, table);
	VEC_EACH (const struct column *column, table->columns)
		if (column->rank >= RANK_GENERATED &&
		    column->distinct == table->rows)
			VEC_ADD(arena, found, (struct offer){ column, NULL });
	return found;
}
