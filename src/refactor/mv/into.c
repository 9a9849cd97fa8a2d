/*
 * tfrekey mv --into: selects the blocks, which border/roots.c then moves. See
 * into.h.
 */

#include "refactor/mv/into.h"

#include "refactor/border/border.h"
#include "refactor/mv/request.h"
#include "refactor/older.h"

static int edit(void *context, struct edits *edits, struct placed_moves *blocks)
{
	struct mover *m = context;
	struct editor *e = editor_new(m->arena, m->config, &m->inquiry, m->err);

	(void)blocks;
	if (blocks_change_root(e, &m->blocks, m->transfer, m->allowances) < 0 ||
	    editor_finish(e) < 0)
		return -1;
	*edits = e->edits;
	return 0;
}

static const char *rules_for_later(void *context, const struct root *root)
{
	const struct mover *m = context;
	const struct transfer_end *to = &m->transfer->ends[AFTER];
	struct buf text = { .arena = m->arena };

	(void)root;
	buf_printf(&text, "--into %s", shell_word(m->arena, to->root->path));
	VEC_EACH (const struct declaration *block, m->blocks)
		if (has_objects(block))
			buf_printf(&text, " %s", block->spelling);
	return buf_cstr(&text);
}

/*
 * Whether the second root has all that the rules name, as after a run that was
 * interrupted at its very end.
 */
static bool are_moved(struct mover *m, struct rule *const *rules, size_t count)
{
	struct config second = *m->config;
	struct error ignored = { .arena = m->arena };

	second.roots.items++;
	return requests_select(mover_new(m->arena, &second, &ignored), rules,
			       count) == 0;
}

static int select_blocks(struct mover *m, struct rule *const *rules,
			 size_t count)
{
	const struct declarations *all = &config_home(m->config)->declarations;
	struct error unknown = { .arena = m->arena };
	struct map seen = { .arena = m->arena };
	struct mover *first = mover_new(m->arena, m->config, &unknown);

	for (size_t i = 0; !count && i < all->count; i++)
		if (all->items[i]->kind <= DECLARED_CALL)
			VEC_ADD(m->arena, m->blocks, all->items[i]);
	if (requests_select(first, rules, count) < 0)
		return !first->requests.count && are_moved(m, rules, count)
			       ? 0
			       : error_take(m->err, &unknown, false);
	VEC_EACH_PTR (const struct mv_request *request, first->requests) {
		const struct module *path = request->path->module;
		const char *outermost = request->block->spelling;

		if (path->depth)
			outermost = arena_printf(m->arena, "module.%.*s",
						 STR_ARG(path->steps->name));
		if (path->depth || addr_last_key(&request->from).kind)
			return refuse_at(
				m->err, request->block->node,
				"only a whole block of the root goes to another root; name %s, or take this out of it first",
				outermost);
		if (map_add(&seen, BYTES_OF(request->block)))
			VEC_ADD(m->arena, m->blocks, request->block);
	}
	return 0;
}

int into_as_refactoring(struct arena *arena, const struct config *config,
			struct rule *const *rules, size_t count,
			struct transfer *transfer,
			const struct allowances *allowances,
			struct refactoring *refactoring, struct error *err)
{
	struct mover *m = mover_new(arena, config, err);
	const struct folder *home = config_home(config);
	struct error ignored = { .arena = arena };

	m->transfer = transfer;
	m->allowances = allowances;
	*refactoring = (struct refactoring){ m,
					     .learn = mover_learn,
					     .edit = edit,
					     .rules = rules_for_later,
					     .transfer = transfer,
					     .needs_values = true,
					     .changes_calls = true };
	if (select_blocks(m, rules, count) < 0)
		return -1;
	transfer->blocks.arena = arena;
	transfer->older = older_moves(arena, config, home);
	VEC_EACH (const struct declaration *block, m->blocks) {
		const struct declaration *other =
			folder_find(transfer->ends[AFTER].root->folder,
				    str_from(block->spelling));

		if (has_objects(other))
			return refuse_at(
				err, block->node,
				"%s is also declared at %s; rename one of them first, with 'tfrekey mv'",
				block->spelling,
				declaration_place(arena, other));
		if (has_objects(block))
			map_add(&transfer->blocks, str_from(block->spelling));
	}
	if (count && m->blocks.count && !transfer->blocks.count)
		return error_refuse(
			err,
			"none of these has objects; name a resource or a module call too");
	/*
	 * Every variable matters: values that no plan uses may belong to a
	 * state that is not being moved.
	 */
	VEC_EACH (const struct declaration *declaration, home->declarations)
		if (declaration->kind == DECLARED_VARIABLE)
			VEC_ADD(arena, refactoring->variables, declaration);

	/*
	 * A first pass only collects the questions for the probes. Its errors
	 * are ignored, since the answers may resolve them.
	 */
	m->err = &ignored;
	m->inquiry.is_asking = true;
	edit(m, &(struct edits){ .arena = arena }, NULL);
	m->inquiry.is_asking = false;
	m->err = err;
	refactoring->probes = m->inquiry.probes;
	return 0;
}
