/*
 * Takes the census: reads every count, and then joins the blocks that count the
 * same number or the same list.
 */
#include "refactor/convert/census.h"

#include "config/spelled.h"
#include "refactor/callers.h"
#include "refactor/convert/nouns.h"
#include "refactor/words.h"

/*
 * At most this many calls are checked to see whether a number is the length of
 * a list. The plans check the rest.
 */
#define MAX_COMPARED 32

static struct counting *counting_new(struct arena *arena,
				     const struct declaration *block)
{
	const struct hcl *node = block->node,
			 *attribute =
				 hcl_find(node, HCL_ATTRIBUTE, STR("count"));
	struct counting *counting;

	if (!attribute)
		return NULL;
	counting = NEW(arena, struct counting, 1);
	*counting = (struct counting){ block, attribute,
				       .count = count_read(arena, block->folder,
							   attribute->child) };

	for (const struct hcl *inner = node;
	     inner && counting->count.kind != COUNTS_TOGGLE;
	     inner = hcl_next(inner, node, true)) {
		struct access access =
			hcl_is_pair(inner, "count", "index")
				? access_by_index(arena, block->folder, inner)
				: (struct access){ 0 };

		if (access.node)
			VEC_ADD(arena, counting->accesses, access);
	}
	return counting;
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

static struct str name_in(struct arena *arena, const struct folder *folder,
			  struct str identity)
{
	return str_from(arena_printf(arena, "%zu %.*s", folder->position,
				     STR_ARG(identity)));
}

/*
 * Fill in `same_number`. Two literal counts are the same number only if they
 * are equal and one block indexes or counts the other.
 */
static void join_numbers(struct arena *arena, const struct census *census)
{
	struct map numbers = { .arena = arena };

	VEC_EACH (struct counting *counting, census->all) {
		struct str identity = number_identity(arena, &counting->count);
		struct countings *same;

		if (!counting->count.number)
			continue;
		if (identity.ptr) {
			identity = name_in(arena, counting->block->folder,
					   identity);
			same = MAP_ENSURE(&numbers, identity, struct countings);
		} else {
			same = NEW(arena, struct countings, 1);
		}
		join(arena, same, counting);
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
	enum order order = counting->count.view.order;

	VEC_EACH_PTR (const struct access *access, counting->accesses) {
		const struct view *view = &access->view;
		const struct counting *other = counting_of(census, view->block);

		if (str_equal(view->identity, counting->count.view.identity))
			return view->order >= ORDER_SORTED ? view->order
							   : ORDER_OWN;
		if (!indexed && other &&
		    str_equal(other->count.view.identity,
			      counting->count.view.identity))
			indexed = other;
	}
	if (indexed && depth < MAX_FOLLOWED)
		return order_of(census, indexed, depth + 1);
	return order >= ORDER_SORTED ? order : ORDER_OWN;
}

/* A family is found by the outermost name of its list, across calls. */
static void join_family(struct arena *arena, struct census *census,
			struct map *families, struct counting *counting)
{
	struct countings **known =
		MAP_ENSURE(&census->counted,
			   name_in(arena, counting->block->folder,
				   counting->count.view.identity),
			   struct countings *);

	if (!*known) {
		struct scope scope = scope_of(counting->block->folder);
		const struct hcl *outermost = follow_aliases(
			arena, &scope, counting->count.view.list);

		*known = MAP_ENSURE(
			families,
			name_in(arena, scope.folder,
				view_read(arena, scope.folder, outermost)
					.identity),
			struct countings);
	}
	counting->family = *known;
	counting->order = order_of(census, counting, 0);
	VEC_ADD(arena, *counting->family, counting);
}

struct length_search {
	struct arena *arena;
	struct census *census;
	struct counting *counting;
};

static bool note_length(void *context, const struct hcl *node)
{
	const struct length_search *s = context;
	const struct folder *folder = s->counting->block->folder;
	struct view view = hcl_is(node, HCL_CALL, "length") && node->child
				   ? view_read(s->arena, folder, node->child)
				   : (struct view){ 0 };
	const struct counting *counted = counting_of(s->census, view.block);
	struct countings *others;

	view = counted ? counted->count.view : view;
	if (view.list && tested_for_zero(hcl_wrapped(node)->parent) != node) {
		others = MAP_ENSURE(&s->census->by_length,
				    name_in(s->arena, folder, view.identity),
				    struct countings);
		VEC_ADD(s->arena, *others, s->counting);
	}
	return false;
}

/*
 * For a block that uses count.index, note each list whose length its count is
 * computed from, as in count = 2 * length(var.zones).
 */
static void note_lengths(struct arena *arena, struct census *census,
			 struct counting *counting)
{
	const struct hcl *root = counting->block->node, *node = root;

	while (node && !hcl_is_pair(node, "count", "index"))
		node = hcl_next(node, root, true);
	if (node)
		reaches(arena, counting->block->folder, counting->count.number,
			(struct search){ note_length,
					 &(struct length_search){ arena, census,
								  counting },
					 .only_counts = true });
}

struct census *census_take(struct arena *arena, const struct config *config)
{
	struct census *census = NEW(arena, struct census, 1);
	struct map families = { .arena = arena };

	*census = (struct census){ config, .by_block = { .arena = arena },
				   .counted = { .arena = arena },
				   .by_length = { .arena = arena } };
	VEC_EACH (struct folder *folder, config->folders) {
		VEC_EACH (const struct declaration *block,
			  folder->declarations) {
			struct counting *counting =
				block->kind <= DECLARED_CALL
					? counting_new(arena, block)
					: NULL;

			if (!counting)
				continue;

			*map_at(&census->by_block, BYTES_OF(block)) = counting;
			VEC_ADD(arena, census->all, counting);
		}
	}
	VEC_EACH (struct counting *counting, census->all)
		resolve_tie(arena, census, counting, 0);
	join_numbers(arena, census);
	VEC_EACH (struct counting *counting, census->all)
		if (counting->same_number &&
		    counting->same_number->items[0] == counting)
			find_list_beside(arena, config, counting->same_number);
	VEC_EACH (struct counting *counting, census->all)
		if (counting->count.kind == COUNTS_LIST)
			join_family(arena, census, &families, counting);
		else if (counting->count.kind == COUNTS_NUMBER)
			note_lengths(arena, census, counting);
	return census;
}

bool is_counted(struct arena *scratch, const struct census *census,
		const struct folder *folder, const struct view *view)
{
	return map_get(&census->counted,
		       name_in(scratch, folder, view->identity)) != NULL;
}

const struct countings *counted_by_length(struct arena *scratch,
					  const struct census *census,
					  const struct counting *counting)
{
	return map_get(&census->by_length,
		       name_in(scratch, counting->block->folder,
			       counting->count.view.identity));
}
