/*
 * Finds lists that have slid, in two passes. The first notes the values that
 * each instance loses. The second looks for an instance of the same list that
 * gains one of them. A value is known by a hash of its list, path and text.
 */

#include "check/slid.h"

#include "base/map.h"

/* Only a text as short as a name is taken apart, into words of this many letters. */
#define MAX_SPLIT_BYTES 256
#define MIN_LETTERS 3

/* The instances whose addresses differ only in their last index. */
struct list {
	bool is_resized, is_found;
};

struct finder {
	struct arena *arena, scratch;
	/*
	 * The lists by address, and for each lost value the effect that loses
	 * it.
	 */
	struct map lists, lost;
	bool also_reordered;
	/*
	 * The effect being visited, its list, and the values on its other side.
	 */
	const struct effect *effect;
	struct list *list;
	struct map other_side;
	void (*take)(struct finder *f, uint64_t hash);
};

/*
 * The list that the effect's object is in, by its own index or else by that of
 * its innermost module with one. NULL if there is no index.
 */
static struct list *list_of(struct finder *f, const struct effect *effect)
{
	struct addr addr = effect->addr;
	size_t depth = addr.module->depth;
	struct step *steps = arena_copy(&f->scratch, addr.module->steps,
					depth * sizeof(*steps));
	struct key *key = &addr.key;

	while (key->kind != KEY_INT && depth)
		key = &steps[--depth].key;
	if (key->kind != KEY_INT || !effect->planned ||
	    effect->planned->deposed.len)
		return NULL;
	key->index = 0;
	addr.module = module_make(&f->scratch, steps, addr.module->depth);
	return MAP_ENSURE(&f->lists, addr_str(&f->scratch, &addr), struct list);
}

/*
 * A string also counts word by word. If a name is "${item}-${suffix}" and the
 * suffix stays with its index, then "web-1f" becomes "api-1f" while its
 * neighbour was "api-9c". A short or purely numeric word could be anything, so
 * it is left out.
 */
static bool take_value(void *context, const struct trail *trail)
{
	struct finder *f = context;
	struct str text = trail->value->text;
	uint64_t place = hash_mix((uintptr_t)f->list, trail->hash);
	size_t letters = 0;

	if ((trail->value->kind != JSON_STRING &&
	     trail->value->kind != JSON_NUMBER) ||
	    !text.len)
		return true;
	f->take(f, hash_mix(place, str_hash(text)));
	for (size_t end = 0, start = 0;
	     text.len <= MAX_SPLIT_BYTES && end <= text.len; end++) {
		if (end < text.len &&
		    (is_letter(text.ptr[end]) || is_digit(text.ptr[end]))) {
			letters += is_letter(text.ptr[end]);
			continue;
		}
		if (letters >= MIN_LETTERS)
			f->take(f, hash_mix(place, str_hash((struct str){
							   text.ptr + start,
							   end - start })));
		start = end + 1;
		letters = 0;
	}
	return true;
}

static void note_other(struct finder *f, uint64_t hash)
{
	map_add(&f->other_side, BYTES_OF(hash));
}

static void note_old(struct finder *f, uint64_t hash)
{
	void **source = map_get(&f->other_side, BYTES_OF(hash))
				? NULL
				: map_at(&f->lost, BYTES_OF(hash));

	if (source && (!*source || alters_values(f->effect)))
		*source = (void *)f->effect;
}

/*
 * A value that only goes from a destroyed instance to a created one does not
 * count: one of the two must be updated or replaced.
 */
static void judge_new(struct finder *f, uint64_t hash)
{
	const struct effect *source = map_get(&f->lost, BYTES_OF(hash));

	f->list->is_found |=
		source && !map_get(&f->other_side, BYTES_OF(hash)) &&
		(alters_values(source) || alters_values(f->effect));
}

static void walk(struct finder *f, enum side side,
		 void (*take)(struct finder *, uint64_t))
{
	struct json *root = effect_values(&f->scratch, f->effect, side);

	f->take = take;
	value_walk(&(struct trail){ .value = root }, take_value, f);
}

/*
 * Pass the values on one side of `effect` to `take`. Return whether that shows,
 * for the first time, that its list has slid.
 */
static bool go_through(struct finder *f, const struct effect *effect,
		       enum side side, void (*take)(struct finder *, uint64_t))
{
	arena_reset(&f->scratch);
	f->effect = effect;
	f->list = effect->action == ACTION_KEEP ? NULL : list_of(f, effect);
	if (!f->list || f->list->is_found ||
	    (side == AFTER && !f->list->is_resized && !f->also_reordered))
		return false;
	f->list->is_resized |= effect->action == ACTION_CREATE ||
			       effect->action == ACTION_DELETE;
	f->other_side = (struct map){ .arena = &f->scratch };
	walk(f, !side, note_other);
	walk(f, side, take);
	return f->list->is_found;
}

struct slid_lists find_slid(struct arena *arena, const struct effects *effects,
			    bool also_reordered)
{
	struct finder f = { arena, .lists = { .arena = arena },
			    .lost = { .arena = arena },
			    .also_reordered = also_reordered };
	struct slid_lists slid = { 0 };

	VEC_EACH_PTR (const struct effect *effect, *effects)
		go_through(&f, effect, BEFORE, note_old);
	VEC_EACH_PTR (const struct effect *effect, *effects)
		if (go_through(&f, effect, AFTER, judge_new))
			VEC_ADD(arena, slid, effect);
	arena_release(&f.scratch);
	return slid;
}
