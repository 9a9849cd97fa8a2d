/* Reads the moved, removed and import blocks of the code. See older.h. */

#include "refactor/older.h"

#include "addr/parse.h"
#include "config/follow.h"

static const struct addr *address_in(struct arena *arena,
				     const struct hcl *block, const char *name)
{
	const struct hcl *value = hcl_value(block, name);
	struct addr *addr = NEW(arena, struct addr, 1);

	return value && addr_parse(arena, value->text, addr,
				   NO_ERRORS(arena)) == 0
		       ? addr
		       : NULL;
}

struct olders older_blocks(struct arena *arena, const struct folder *folder)
{
	static const char *const kinds[] = { "import", "moved", "removed",
					     NULL };
	struct olders olders = { 0 };

	VEC_EACH (const struct source *source, folder->sources)
		for (const struct hcl *block = hcl_child(source->tree, 0);
		     block && !source->is_test; block = block->next)
			if (block->kind == HCL_BLOCK &&
			    str_among(block->name, kinds))
				VEC_ADD(arena, olders,
					(struct older){ block,
							address_in(arena, block,
								   "from"),
							address_in(arena, block,
								   "to") });
	return olders;
}

/* The older blocks of all roots, indexed by several forms of their `from`. */
struct sources {
	struct arena *arena;
	struct map by_form;
};

enum form {
	FORM_EXACT,
	FORM_BLOCK, /* without keys, so any instance of the block matches */
	FORM_WHOLE, /* the same, only if no instance key is given */
};

/* The entry of the index for an address on one call path. */
static void **slot_of(struct sources *s, const struct call_path *path,
		      const struct addr *addr, enum form form)
{
	struct addr whole = addr_within(s->arena, path->module, *addr);

	return map_at(
		&s->by_form,
		str_printf(s->arena, "%zu %d %s", path->root->position,
			   (int)form,
			   (form == FORM_EXACT ? addr_text : addr_block_text)(
				   s->arena, &whole)));
}

static void add_source(struct sources *s, const struct call_path *path,
		       const struct older *older)
{
	bool is_whole =
		addr_last_key(older->from).kind == KEY_NONE &&
		(!older->to || addr_last_key(older->to).kind == KEY_NONE);

	for (enum form form = FORM_EXACT;
	     form <= (is_whole ? FORM_WHOLE : FORM_BLOCK); form++)
		*slot_of(s, path, older->from, form) = (void *)older->node;
}

/*
 * An older block that would take the objects of `move` further; or NULL. A move
 * within one block clashes only with its exact target. Any other clashes with
 * every instance of the target's block. Both also clash with a move of an
 * entire module around the target.
 */
static const struct hcl *block_in_the_way(struct sources *s,
					  const struct call_path *path,
					  const struct change *move)
{
	const struct hcl *older =
		*slot_of(s, path, move->to,
			 addr_same_block(move->from, move->to) ? FORM_EXACT
							       : FORM_BLOCK);

	for (size_t depth = 1; !older && depth <= move->to->module->depth;
	     depth++) {
		struct addr call = addr_of_module(
			module_prefix(s->arena, move->to->module, depth));

		older = *slot_of(s, path, &call, FORM_WHOLE);
	}
	return older;
}

int check_older_blocks(struct arena *arena, const struct config *config,
		       const struct placed_moves *moves, struct error *err)
{
	struct sources s = { arena, { .arena = arena } };

	for (size_t i = 0; moves->count && i < config->folders.count; i++) {
		const struct folder *folder = config->folders.items[i];
		struct olders olders = older_blocks(arena, folder);

		VEC_EACH_PTR (const struct older *older, olders)
			for (size_t k = 0;
			     older->from && k < folder->paths.count; k++)
				add_source(&s, &folder->paths.items[k], older);
	}
	VEC_EACH_PTR (const struct placed_move *placed, *moves) {
		const struct hcl *older = NULL;

		for (size_t j = 0; !older && j < placed->module->paths.count;
		     j++)
			older = block_in_the_way(
				&s, &placed->module->paths.items[j],
				&placed->move);
		if (older)
			refuse_at(
				err, older,
				"this %.*s block takes objects from %s, so nothing can move there; once every state has applied it, delete it with 'tfrekey prune'",
				STR_ARG(older->name),
				addr_text(arena, placed->move.to));
	}
	return error_status(err);
}

struct redirects older_moves(struct arena *arena, const struct config *config,
			     const struct folder *root)
{
	struct redirects redirects = { .by_source = { .arena = arena } };

	VEC_EACH (const struct folder *folder, config->folders) {
		struct olders olders = older_blocks(arena, folder);

		VEC_EACH_PTR (const struct call_path *path, folder->paths)
			VEC_EACH_PTR (const struct older *older, olders) {
				if (path->root != root || !older->from ||
				    !older->to)
					continue;
				redirects_add(
					&redirects,
					(struct redirect){ path->module,
							   *older->from,
							   .to = older->to });
			}
	}
	return redirects;
}

/* The `from` of each older block of a module, by its `to`. */
static const struct map *older_sources(struct map *by_module,
				       const struct folder *module)
{
	struct map *sources =
		MAP_ENSURE(by_module, BYTES_OF(module), struct map);
	struct olders olders;

	if (!module || sources->arena)
		return sources;
	sources->arena = by_module->arena;
	olders = older_blocks(sources->arena, module);
	VEC_EACH_PTR (const struct older *older, olders)
		if (older->from && older->to &&
		    !changes_type(older->from, older->to))
			map_put(sources, addr_str(sources->arena, older->to),
				older->from);
	return sources;
}

/* The `from` of the older block, of any module on its way, that leads to `to`. */
static const struct addr *older_source(struct map *by_module,
				       const struct folder *root,
				       const struct addr *to)
{
	struct arena *arena = by_module->arena;

	for (size_t depth = 0;
	     depth + (to->mode == MODE_MODULE) <= to->module->depth; depth++) {
		const struct module *home =
			module_prefix(arena, to->module, depth);
		struct addr addr = addr_from_depth(arena, *to, depth);
		const struct addr *from = map_get(
			older_sources(by_module,
				      folder_of_module(arena, root, home)),
			addr_str(arena, &addr));

		if (from)
			return addr_new(arena, addr_within(arena, home, *from));
	}
	return NULL;
}

/* The limit is for blocks that go in a circle, which Terraform rejects. */
const struct addr *free_target(struct map *by_module, const struct folder *root,
			       const struct addr *to)
{
	const struct addr *from;

	for (size_t steps = 0;
	     steps < MAX_FOLLOWED && (from = older_source(by_module, root, to));
	     steps++)
		to = from;
	return to;
}
