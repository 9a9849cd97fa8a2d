/*
 * Makes one struct place for each attribute path of a type, and searches the
 * lists that are sorted by place. Serves facts.h.
 */
#include "match/facts.h"

/* Whether --ignore names the path. Notes each option that does as used. */
static bool is_ignored(struct matcher *m, const struct type *type,
		       uint64_t path)
{
	bool found = false;

	for (size_t i = 0; i < m->options->ignored.count; i++) {
		const struct ignored *ignored = &m->options->ignored.items[i];

		if ((ignored->path == path || ignored->as_names == path) &&
		    (!ignored->type.ptr ||
		     str_equal(ignored->type, type->name)))
			found = m->ignore_is_used[i] = true;
	}
	return found;
}

static enum role role_at(struct matcher *m, const struct type *type,
			 const struct trail *trail)
{
	struct buf path = { .arena = &m->scratch };

	if (trail->length > MAX_NAMING_PATH_BYTES)
		return ROLE_TEXT;
	trail_format_private(&path, trail);
	return role_of(type->name, buf_str(&path));
}

struct place *place_of(struct matcher *m, struct type *type,
		       const struct place *up, const struct trail *trail)
{
	bool is_item = trail->up->value->kind == JSON_ARRAY;
	uint64_t hash = hash_with(trail->hash, up);
	struct place *place =
		MAP_ENSURE(&m->places, BYTES_OF(hash), struct place);

	if (place->up)
		return place;
	place->up = up;
	place->attribute = up->attribute ? up->attribute : place;
	place->name = is_item ? NO_STR : str_copy(m->arena, trail->value->name);
	place->number = ++m->place_count;
	place->in_list = is_item || up->in_list;
	place->role = role_at(m, type, trail);
	place->may_name = place->role <= ROLE_LABEL;
	place->is_ignored = is_ignored(m, type, trail->hash);
	return place;
}

static int compare_places(const void *a, const void *b)
{
	return ORDER((*(const struct place *const *)a)->number,
		     (*(const struct place *const *)b)->number);
}

void places_settle(struct places *places)
{
	size_t kept = 0;

	VEC_SORT(*places, compare_places);
	VEC_EACH (const struct place *place, *places)
		if (!kept || places->items[kept - 1] != place)
			places->items[kept++] = place;
	places->count = kept;
}

/*
 * The index of the first item that is at `place` or after it. Each item starts
 * with a pointer to its place, as a fact and a link do.
 */
static size_t search(const void *items, size_t count, size_t size,
		     const struct place *place)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (compare_places((const char *)items + middle * size,
				   &place) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

#define SEARCH(vec, place) \
	search((vec).items, (vec).count, sizeof(*(vec).items), place)

bool places_contain(const struct places *places, const struct place *place)
{
	size_t i = SEARCH(*places, place);

	return i < places->count && places->items[i] == place;
}

/* The facts from index `first` on that are at `place`. */
static struct facts run_from(const struct facts *all, size_t first,
			     const struct place *place)
{
	struct facts run = { 0 };

	for (size_t i = first; i < all->count && all->items[i].place == place;
	     i++)
		run.count++;
	run.items = run.count ? &all->items[first] : NULL;
	return run;
}

bool next_run(const struct node *node, struct facts *run)
{
	const struct facts *all = &node->facts;
	size_t first =
		run->count ? (size_t)(run->items - all->items) + run->count : 0;

	if (first < all->count)
		*run = run_from(all, first, all->items[first].place);
	return first < all->count;
}

struct facts run_at(const struct node *node, const struct place *place)
{
	return run_from(&node->facts, SEARCH(node->facts, place), place);
}

struct links holds_at(const struct node *node, const struct place *place)
{
	const struct links *all = &node->holds;
	size_t first = SEARCH(*all, place);
	struct links held = { 0 };

	for (size_t i = first; i < all->count && all->items[i].place == place;
	     i++)
		held.count++;
	held.items = held.count ? &all->items[first] : NULL;
	return held;
}

bool is_unknown_at(const struct node *node, const struct place *place)
{
	/* If a plan does not list its unknowns, they are what it leaves out. */
	if (!node->lists_unknowns && !is_kept(node))
		return !run_at(node, place).count;
	for (; place->up; place = place->up)
		if (places_contain(&node->unknowns, place))
			return true;
	return false;
}
