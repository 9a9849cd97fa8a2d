#include "convert/counting.h"

#include "config/trace.h"
#include "hcl/write.h"

/* Locals and counts may refer to each other in a circle. */
#define MAX_HOPS 100

static bool is_toggle(const struct folder *folder, const struct hcl *node,
		      size_t *hops)
{
	const struct declaration *declaration =
		mentioned(folder, node = hcl_bare(node));
	const struct hcl *first = hcl_child(node, 0);

	if (!node || ++*hops > MAX_HOPS)
		return false;
	if (declaration)
		return is_toggle(folder, local_value(declaration), hops);
	if (hcl_whole_number(node) >= 0)
		return hcl_whole_number(node) <= 1;
	if (hcl_is(node, HCL_CALL, "signum"))
		return true;
	if (!first)
		return false;
	if (hcl_is(node, HCL_CALL, "min"))
		return is_toggle(folder, first, hops) ||
		       is_toggle(folder, first->next, hops);
	if (hcl_is(node, HCL_BINARY, "*"))
		return is_toggle(folder, first, hops) &&
		       is_toggle(folder, first->next, hops);
	if (node->kind == HCL_QUOTED && first->kind == HCL_IF && !first->next)
		node = first;
	return (node->kind == HCL_CONDITIONAL || node->kind == HCL_IF) &&
	       is_toggle(folder, hcl_child(node, 1), hops) &&
	       is_toggle(folder, hcl_child(node, 2), hops);
}

/* These keep the number of items. */
static const struct hcl *unwrapped(const struct hcl *node, struct str *wrapper)
{
	static const char *const wrappers[] = { "keys", "sort", "tolist",
						"values", NULL };

	node = hcl_bare(node);
	*wrapper = STR("");
	if (node->kind != HCL_CALL || !str_among(node->name, wrappers) ||
	    hcl_count(node) != 1)
		return node;
	*wrapper = node->name;
	return hcl_bare(node->child);
}

/* Two locals are two lists, even if they are spelled alike today. */
static struct str identity_of(struct arena *arena, const struct folder *folder,
			      const struct hcl *node)
{
	const struct hcl *alias = trace_alias(&folder, node);
	struct buf identity = { .arena = arena };

	if (alias != hcl_bare(node) &&
	    (alias->kind == HCL_TUPLE || alias->kind == HCL_OBJECT ||
	     alias->kind == HCL_NUMBER)) {
		buf_add(&identity, BYTES_OF(alias));
	} else {
		buf_add(&identity, BYTES_OF(folder));
		hcl_write(&(struct hcl_writer){ .out = &identity,
						.style = HCL_AS_A_SIGN },
			  alias);
	}
	return buf_str(&identity);
}

static const struct hcl *splat_in(const struct hcl *node)
{
	while (node->kind == HCL_MEMBER || node->kind == HCL_INDEX)
		node = node->child;
	return node->kind == HCL_SPLAT ? node : NULL;
}

/* The splat that makes `list` a list with one item for each of its child's; or NULL. */
static const struct hcl *splat_of(const struct hcl *list)
{
	const struct hcl *splat = splat_in(list);

	for (; splat && str_is(splat->name, ".") && list != splat;
	     list = list->child)
		if (hcl_is(list, HCL_INDEX, "["))
			return NULL;
	return splat;
}

static const struct hcl *through_locals(const struct folder *folder,
					const struct hcl *node)
{
	for (size_t hops = 0;
	     hops < MAX_HOPS && local_value(mentioned(folder, hcl_bare(node)));
	     hops++)
		node = local_value(mentioned(folder, hcl_bare(node)));
	return hcl_bare(node);
}

static const struct declaration *counted_block_in(const struct folder *folder,
						  const struct hcl *list)
{
	const struct hcl *splat = splat_of(list = through_locals(folder, list));
	const struct declaration *block =
		mentioned(folder, splat ? splat->child : list);

	return block && block->kind <= DECLARED_CALL &&
			       hcl_value(block->node, "count")
		       ? block
		       : NULL;
}

/* Take one condition, or one other block, off `node`; NULL if there is none. */
static const struct hcl *peel(struct arena *arena, struct counting *counting,
			      const struct hcl *node)
{
	const struct folder *folder = counting->block->folder;
	const struct declaration *block;

	node = through_locals(folder, node);
	for (size_t branch = 1; node->kind == HCL_CONDITIONAL && branch <= 2;
	     branch++) {
		if (hcl_whole_number(hcl_child(node, branch)) == 0) {
			VEC_ADD(arena, counting->conditions,
				(struct condition){ node->child, branch == 1 });
			return hcl_child(node, 3 - branch);
		}
	}
	block = hcl_is(node, HCL_CALL, "length") && node->child
			? counted_block_in(folder, node->child)
			: NULL;
	if (block && !counting->via)
		counting->via = block;
	return block ? hcl_value(block->node, "count") : NULL;
}

static void read_count(struct arena *arena, struct counting *counting)
{
	const struct folder *folder = counting->block->folder;
	const struct hcl *node = counting->attribute->child, *inner = node;
	struct str wrapper;
	size_t hops = 0;

	for (; inner && hops < MAX_HOPS; hops++) {
		node = inner;
		inner = peel(arena, counting, node);
	}
	hops = 0;
	if (is_toggle(folder, node, &hops))
		return;
	inner = through_locals(folder, node);
	counting->kind =
		hcl_is(inner, HCL_CALL, "length") && hcl_count(inner) == 1
			? COUNTS_ITEMS
			: COUNTS_A_NUMBER;
	counting->over = counting->kind == COUNTS_ITEMS
				 ? unwrapped(inner->child, &wrapper)
				 : hcl_bare(node);
	if (!counts_a_literal(counting))
		counting->identity = identity_of(arena, folder, counting->over);
}

static void add_neighbours(struct census *census, struct counting *counting,
			   const struct declaration *block)
{
	struct counting *other = (struct counting *)counting_of(census, block);

	if (!other || other == counting || !counts_a_literal(other) ||
	    hcl_whole_number(other->over) != hcl_whole_number(counting->over))
		return;
	VEC_ADD(census->arena, counting->neighbours.list, other->block);
	VEC_ADD(census->arena, other->neighbours.list, counting->block);
}

static void find_neighbours(struct census *census, struct counting *counting)
{
	const struct hcl *root = counting->block->node, *head;

	add_neighbours(census, counting, counting->via);
	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, true))
		add_neighbours(
			census, counting,
			block_indexed(counting->block->folder, node, &head));
}

static void add_import(struct census *census, const struct declaration *target,
		       struct import import)
{
	struct imports *imports =
		MAP_ENSURE(&census->imports, BYTES_OF(target), struct imports);

	VEC_ADD(census->arena, imports->list, import);
}

static void note_imports(struct census *census, const struct folder *folder,
			 const struct hcl *file)
{
	for (const struct hcl *block = hcl_child(file, 0); block;
	     block = block->next) {
		const struct hcl *node = hcl_is(block, HCL_BLOCK, "import")
						 ? hcl_value(block, "to")
						 : NULL;

		for (; node; node = node->child) {
			const struct declaration *target =
				block_addressed(census->arena, folder, node);

			if (target)
				add_import(census, target,
					   (struct import){ folder, block });
		}
	}
}

static void add_counting(struct census *census, const struct declaration *block)
{
	const struct hcl *attribute =
		hcl_find(block->again, HCL_ATTRIBUTE, STR("count"));
	struct declarations *alike;
	struct counting *counting;

	if (!attribute)
		attribute = hcl_find(block->node, HCL_ATTRIBUTE, STR("count"));
	if (block->kind > DECLARED_CALL || !attribute)
		return;
	counting =
		MAP_ENSURE(&census->by_block, BYTES_OF(block), struct counting);
	*counting =
		(struct counting){ block, attribute, .kind = COUNTS_A_TOGGLE };
	read_count(census->arena, counting);
	VEC_ADD(census->arena, census->all, counting);
	if (!counting->identity.ptr)
		return;
	alike = MAP_ENSURE(&census->by_identity, counting->identity,
			   struct declarations);
	VEC_ADD(census->arena, alike->list, block);
}

struct census *census_take(struct arena *arena, const struct config *config)
{
	struct census *census = NEW(arena, struct census, 1);

	census->arena = census->by_block.arena = census->by_identity.arena =
		census->imports.arena = arena;
	census->config = config;
	for (size_t i = 0; i < config->folders.count; i++) {
		const struct folder *folder = config->folders.items[i];

		for (size_t j = 0; j < folder->declarations.list.count; j++)
			add_counting(census,
				     folder->declarations.list.items[j]);
		for (size_t j = 0; j < folder->sources.count; j++)
			note_imports(census, folder,
				     folder->sources.items[j]->tree);
	}
	for (size_t i = 0; i < census->all.count; i++)
		if (counts_a_literal(census->all.items[i]))
			find_neighbours(census, census->all.items[i]);
	return census;
}

const struct counting *counting_of(const struct census *census,
				   const struct declaration *block)
{
	return block ? map_get(&census->by_block, BYTES_OF(block)) : NULL;
}

bool uses_count_index(const struct hcl *root)
{
	const struct hcl *node = root;

	while (node && !hcl_is_pair(node, "count", "index"))
		node = hcl_next(node, root, true);
	return node != NULL;
}

const struct hcl *list_indexed(const struct hcl *node)
{
	if (node->kind == HCL_INDEX && hcl_is(splat_in(node), HCL_SPLAT, "["))
		return NULL;
	return (node->kind == HCL_INDEX || hcl_is(node, HCL_CALL, "element")) &&
			       is_count_index(hcl_child(node, 1))
		       ? hcl_bare(node->child)
		       : NULL;
}

struct str item_wrapper(struct arena *scratch, const struct counting *counting,
			const struct hcl *node)
{
	const struct folder *folder = counting->block->folder;
	const struct hcl *list =
		counting->kind == COUNTS_ITEMS ? list_indexed(node) : NULL;
	struct str wrapper = NO_STR;

	if (!list ||
	    !str_equal(identity_of(scratch, folder, unwrapped(list, &wrapper)),
		       counting->identity))
		return NO_STR;
	/* A map with the keys "0" and "1" can be indexed, but loops in another order. */
	return !wrapper.len && trace_sort(scratch, folder, list, NULL) >=
				       SORT_MAP
		       ? NO_STR
		       : wrapper;
}

const struct hcl *first_list_indexed(const struct hcl *node)
{
	const struct hcl *list = list_indexed(node);

	return hcl_is(list, HCL_CALL, "concat") &&
			       !str_find(list->text, STR("..."))
		       ? hcl_bare(list->child)
		       : list;
}

const struct declaration *block_indexed(const struct folder *folder,
					const struct hcl *node,
					const struct hcl **head)
{
	const struct hcl *list = first_list_indexed(node),
			 *splat = list ? splat_of(list) : NULL;

	*head = splat ? splat : list;
	return mentioned(folder, splat ? splat->child : list);
}

const struct declaration *block_addressed(struct arena *scratch,
					  const struct folder *folder,
					  const struct hcl *node)
{
	const struct declaration *call = mentioned(folder, node);
	const struct hcl *outer;

	if (call || node->kind != HCL_MEMBER || node->child->kind != HCL_MEMBER)
		return call;
	outer = node->child->child;
	call = block_addressed(scratch, folder,
			       outer->kind == HCL_INDEX ? outer->child : outer);
	return call && call->called
		       ? folder_find(call->called,
				     str_from(arena_printf(
					     scratch, "%.*s.%.*s",
					     STR_ARG(node->child->name),
					     STR_ARG(node->name))))
		       : NULL;
}
