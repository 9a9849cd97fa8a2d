/*
 * Takes the census: reads every count, and then joins the blocks that count the
 * same number or the same list.
 */
#include "refactor/convert/census.h"

#include "config/spelled.h"
#include "refactor/callers.h"
#include "refactor/words.h"

/*
 * At most this many calls are checked to see whether a number is the length of
 * a list. The plans check the rest.
 */
#define MAX_COMPARED 32

static void add_counting(struct arena *arena, struct census *census,
			 const struct declaration *block)
{
	const struct hcl *attribute =
		hcl_find(block->node, HCL_ATTRIBUTE, STR("count"));
	struct counting *counting;

	if (!attribute || block->kind > DECLARED_CALL)
		return;
	counting =
		MAP_ENSURE(&census->by_block, BYTES_OF(block), struct counting);
	counting->block = block;
	counting->attribute = attribute;
	counting->count = count_read(arena, block->folder, attribute->child);
	counting->indexes = indexes_in(arena, block->node);
	VEC_EACH (const struct hcl *index, counting->indexes) {
		struct access access =
			access_by_index(arena, block->folder, index);

		if (access.node)
			VEC_ADD(arena, counting->accesses, access);
	}
	VEC_ADD(arena, census->all, counting);
}

/*
 * A block with `count = length(x)` counts whatever the block x counts. Blocks
 * that count each other in a circle are treated as toggles, and so are never
 * converted.
 */
static void resolve_tie(struct arena *arena, const struct census *census,
			struct counting *counting, size_t depth)
{
	struct counting *leader =
		counting_of(census, counting->count.view.block);
	struct conditions own = counting->count.conditions;

	if (!leader)
		return;
	counting->count = (struct count){ .kind = COUNTS_TOGGLE };
	if (depth > MAX_FOLLOWED)
		return;
	resolve_tie(arena, census, leader, depth + 1);
	counting->tied = leader;
	counting->count = leader->count;
	VEC_EACH_PTR (const struct condition *condition,
		      leader->count.conditions)
		VEC_ADD(arena, own, *condition);
	counting->count.conditions = own;
}

static void join(struct arena *arena, struct countings *into,
		 struct counting *counting)
{
	VEC_ADD(arena, *into, counting);
	counting->same_number = into;
}

static void merge(struct arena *arena, struct countings *a, struct countings *b)
{
	struct countings *larger = a->count < b->count ? b : a,
			 *smaller = larger == a ? b : a;

	for (size_t i = 0; a != b && i < smaller->count; i++)
		join(arena, larger, smaller->items[i]);
}

/*
 * Fill in `same_number`. Two literal counts are the same number only if they
 * are equal and one block indexes or counts the other.
 */
static void join_numbers(struct arena *arena, const struct census *census)
{
	struct map numbers = { .arena = arena };

	VEC_EACH (struct counting *counting, census->all) {
		const struct folder *folder = counting->block->folder;
		const struct hcl *number = counting->count.number;

		if (hcl_whole_number(number) >= 0)
			join(arena, NEW(arena, struct countings, 1), counting);
		else if (number)
			join(arena,
			     MAP_ENSURE(&numbers,
					identity_of(arena, folder, number),
					struct countings),
			     counting);
	}
	VEC_EACH (struct counting *counting, census->all) {
		int64_t literal = hcl_whole_number(counting->count.number);

		if (literal < 0)
			continue;
		if (counting->tied)
			merge(arena, counting->same_number,
			      counting->tied->same_number);
		VEC_EACH_PTR (const struct access *access, counting->accesses) {
			const struct counting *other =
				counting_of(census, access->view.block);

			if (other &&
			    hcl_whole_number(other->count.number) == literal)
				merge(arena, counting->same_number,
				      other->same_number);
		}
	}
}

/*
 * Returns 1 if the code shows that `number` is the length of `list` in that
 * scope; 0 if they agree but are 0 or 1, which is often chance; else -1.
 */
static int agreement(struct arena *arena, struct scope scope,
		     const struct hcl *number, const struct hcl *list)
{
	struct spelled n = spelled_find(arena, scope, number),
		       items = spelled_find(arena, scope, list);

	if (hcl_is(n.node, HCL_CALL, "length") && n.node->child) {
		n = spelled_find(arena, n.scope, n.node->child);
		return n.scope.folder == items.scope.folder &&
				       str_equal(n.node->text, items.node->text)
			       ? 1
			       : -1;
	}
	if (items.node->kind != HCL_TUPLE ||
	    hcl_whole_number(n.node) != (int64_t)hcl_count(items.node))
		return -1;
	return hcl_count(items.node) > 1;
}

/* Whether some call shows that the count is the length, and none denies it. */
static bool is_length_everywhere(struct arena *arena,
				 const struct config *config,
				 const struct counting *counting,
				 const struct hcl *list)
{
	const struct folder *folder = counting->block->folder;
	int best = 0;

	for (size_t i = 0;
	     best >= 0 && i < folder->paths.count && i < MAX_COMPARED; i++) {
		struct call_path path = folder->paths.items[i];
		struct scope scope = { folder, path.calls,
				       settings_of(arena, config,
						   root_of(config, path.root),
						   NULL) };
		int found =
			agreement(arena, scope, counting->count.number, list);

		best = found ? found : best;
	}
	return best > 0;
}

/*
 * `count = var.n` with element(var.names, count.index) counts var.names, if n
 * is its length.
 */
static void find_list_beside(struct arena *arena, const struct config *config,
			     const struct countings *same)
{
	VEC_EACH (const struct counting *counting, *same) {
		VEC_EACH (struct access access, counting->accesses) {
			if (access.view.block || access.view.padding ||
			    access.has_modulo ||
			    is_list_of_settings(
				    arena, expression_name(access.view.list)) ||
			    !is_length_everywhere(arena, config, counting,
						  access.view.list))
				continue;
			VEC_EACH (struct counting *other, *same) {
				other->count.kind = COUNTS_LIST;
				other->count.view = access.view;
			}
			return;
		}
	}
}

/*
 * The order in which a block reads its list. A block that reads no item takes
 * the order of the block that it indexes.
 */
static enum order order_of(const struct census *census,
			   const struct counting *counting, size_t depth)
{
	const struct counting *indexed = counting->tied;
	struct str list = counting->count.view.identity;

	VEC_EACH (struct access access, counting->accesses) {
		const struct counting *other =
			counting_of(census, access.view.block);

		if (str_equal(access.view.identity, list))
			return rearrangement(&access.view);
		if (!indexed && other &&
		    str_equal(other->count.view.identity, list))
			indexed = other;
	}
	if (indexed && depth < MAX_FOLLOWED)
		return order_of(census, indexed, depth + 1);
	return rearrangement(&counting->count.view);
}

/* A family is found by the outermost name of its list, across calls. */
static void join_family(struct arena *arena, struct census *census,
			struct map *families, struct counting *counting)
{
	const struct view *view = &counting->count.view;
	void **family = map_at(&census->counted, view->identity);

	if (!*family) {
		struct scope scope = scope_of(counting->block->folder);
		const struct hcl *list =
			follow_aliases(arena, &scope, view->list);
		struct view outermost = view_read(arena, scope.folder, list);

		*family = MAP_ENSURE(families, outermost.identity,
				     struct countings);
	}
	counting->family = *family;
	counting->order = order_of(census, counting, 0);
	VEC_ADD(arena, *counting->family, counting);
}

struct length_search {
	struct arena *arena;
	struct census *census;
	struct counting *counting;
};

/* The callback of reaches() that fills in `by_length`, and finds nothing. */
static bool note_length(void *context, const struct hcl *node)
{
	const struct length_search *s = context;
	const struct counting *counted;
	struct countings *others;
	struct view view;

	if (!hcl_is(node, HCL_CALL, "length") || !node->child ||
	    tested_for_zero(hcl_wrapped(node)->parent) == node)
		return false;
	view = view_read(s->arena, s->counting->block->folder, node->child);
	counted = counting_of(s->census, view.block);
	view = counted ? counted->count.view : view;
	others = MAP_ENSURE(&s->census->by_length, view.identity,
			    struct countings);
	VEC_ADD(s->arena, *others, s->counting);
	return false;
}

struct census *census_take(struct arena *arena, const struct config *config)
{
	struct census *census = NEW(arena, struct census, 1);
	struct map families = { .arena = arena };

	*census = (struct census){ config, .by_block = { .arena = arena },
				   .counted = { .arena = arena },
				   .by_length = { .arena = arena } };
	VEC_EACH (struct folder *folder, config->folders)
		VEC_EACH (const struct declaration *block, folder->declarations)
			add_counting(arena, census, block);
	VEC_EACH (struct counting *counting, census->all)
		resolve_tie(arena, census, counting, 0);
	join_numbers(arena, census);
	VEC_EACH (struct counting *counting, census->all)
		if (counting->same_number &&
		    counting->same_number->items[0] == counting)
			find_list_beside(arena, config, counting->same_number);
	VEC_EACH (struct counting *counting, census->all) {
		struct length_search s = { arena, census, counting };
		struct search lengths = { note_length, &s,
					  .only_counts = true };

		if (counting->count.kind == COUNTS_LIST)
			join_family(arena, census, &families, counting);
		else if (counting->indexes.count)
			reaches(arena, counting->block->folder,
				counting->count.number, lengths);
	}
	return census;
}
