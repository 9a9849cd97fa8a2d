#include "match/stock.h"

#include "match/contest.h"
#include "match/facts.h"

#define MAX_TRIED 32
#define MAX_STOCKS 64

/* The free new objects of one type that have names at the same places. */
struct stock {
	struct places names;
	struct nodes members;
};

static struct stock *stock_for(struct matcher *m, struct map *stocks,
			       const struct node *node)
{
	struct type *type = node->block->type;
	uint64_t sign = type->hash;
	struct places names = { 0 };
	struct stock *stock;

	for (size_t i = 0; i < node->facts.count; i++) {
		const struct fact *fact = &node->facts.items[i];

		if (fact->place->may_name && (!fact->is_stale || fact->rest)) {
			VEC_ADD(&m->scratch, names.list, fact->place);
			sign = hash_with(sign, fact->place);
		}
	}
	/* The rest share one stock, as if they had no names. */
	if (type->stocks.count >= MAX_STOCKS &&
	    !map_get(stocks, BYTES_OF(sign))) {
		names.list.count = 0;
		sign = type->hash;
	}
	stock = MAP_ENSURE(stocks, BYTES_OF(sign), struct stock);
	if (stock->members.list.count)
		return stock;
	for (size_t i = 0; i < names.list.count; i++)
		VEC_ADD(m->arena, stock->names.list, names.list.items[i]);
	VEC_ADD(m->arena, type->stocks, stock);
	return stock;
}

void stocks_fill(struct matcher *m)
{
	struct map stocks = { .arena = m->arena };

	for (size_t i = 0; i < m->objects[AFTER].list.count; i++) {
		struct node *node = m->objects[AFTER].list.items[i];

		if (node->partner)
			continue;
		arena_reset(&m->scratch);
		node->stock = stock_for(m, &stocks, node);
		node->stock_position = node->stock->members.list.count;
		nodes_add(m->arena, &node->stock->members, node);
	}
}

void stock_remove(struct node *after)
{
	struct nodes *members = &after->stock->members;
	struct node *last = members->list.items[--members->list.count];

	members->list.items[after->stock_position] = last;
	last->stock_position = after->stock_position;
}

const struct nodes *stock_beside(const struct node *after)
{
	return &after->stock->members;
}

static bool may_become(struct matcher *m, struct node *before,
		       struct node *after)
{
	struct pair pair;

	if (after->partner)
		return false;
	pair = pair_weigh(m, before, after);
	if (is_vetoed(&pair))
		return false;
	watch(m, before, after);
	return true;
}

/* If names can be compared, only those in a bucket of names can be equal. */
static bool has_name_at(const struct node *before, const struct places *names)
{
	for (size_t i = 0; i < names->list.count; i++) {
		struct fact_run run = run_at(before, names->list.items[i]);

		if (run.first && fact_role(run.first) <= ROLE_LABEL)
			return true;
	}
	return false;
}

static bool may_become_one_of(struct matcher *m, struct node *before,
			      const struct nodes *members)
{
	size_t count = members->list.count;
	/* If all watched the first, all would be woken each time that it is taken. */
	size_t start = hash_mix(before->keys_hash, before->block->number);

	for (size_t i = 0; i < count && i < MAX_TRIED; i++)
		if (may_become(
			    m, before,
			    members->list.items[(start % count + i) % count]))
			return true;
	if (count > MAX_TRIED)
		watch(m, before, members->list.items[start % count]);
	return count > MAX_TRIED;
}

bool may_become_a_neighbour(struct matcher *m, struct node *before,
			    enum tier tier)
{
	struct nodes near = neighbours_of(m, before, tier);

	for (size_t i = 0; i < near.list.count; i++)
		if (may_become(m, before, near.list.items[i]))
			return true;
	return false;
}

bool may_become_one_in_stock(struct matcher *m, struct node *before)
{
	const struct type *type = before->block->type;

	for (size_t i = 0; i < type->stocks.count; i++) {
		const struct stock *stock = type->stocks.items[i];

		if ((is_in_a_crowd(before, TIER_NAME) ||
		     !has_name_at(before, &stock->names)) &&
		    may_become_one_of(m, before, &stock->members))
			return true;
	}
	return false;
}
