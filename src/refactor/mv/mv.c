/*
 * Carries out the requests of tfrekey mv and fold, in batches, with an editor
 * step for each batch. See mv.h.
 */

#include "refactor/mv/mv.h"

#include "refactor/border/border.h"
#include "refactor/mv/request.h"
#include "refactor/older.h"

/*
 * A key that is equal for requests of one kind that are carried out together:
 * folds with one target, moves between the same two modules, all renames, and
 * all toggles.
 */
static const char *batch_of(struct arena *arena,
			    const struct mv_request *request)
{
	if (request->kind == REQUEST_KEY || request->kind == REQUEST_DISSOLVE)
		return arena_printf(arena, "%p", (const void *)request);
	if (request->kind == REQUEST_FOLD)
		return addr_block_text(arena, &request->to);
	if (request->kind == REQUEST_ACROSS)
		return arena_printf(
			arena, "%.*s %.*s",
			STR_ARG(request->path->module->text),
			STR_ARG(addr_home(arena, &request->to)->text));
	return "";
}

/* Add the moved block to the innermost module that contains both addresses. */
static void add_move(struct editor *e, const struct mv_request *request)
{
	size_t depth = module_shared_names(request->path->module,
					   addr_home(e->arena, &request->to));
	const struct folder *folder =
		depth == request->path->module->depth
			? request->block->folder
			: folder_of_module(e->arena, config_home(e->first),
					   module_prefix(e->arena,
							 request->path->module,
							 depth));

	if (request->block->kind <= DECLARED_CALL)
		editor_move(e, folder,
			    addr_from_depth(e->arena, request->from, depth),
			    addr_from_depth(e->arena, request->to, depth));
}

static int move_across(struct mover *m, const struct mv_requests *batch)
{
	const struct mv_request *first = batch->items;
	struct block_moves moves = { 0 };

	VEC_EACH_PTR (const struct mv_request *request, *batch)
		VEC_ADD(m->arena, moves,
			(struct block_move){ request->block->spelling,
					     addr_last_name(&request->to) });
	return blocks_change_module(m->editor, &moves, first->path->module,
				    addr_home(m->arena, &first->to),
				    m->options.source);
}

static int carry_out(struct mover *m, const struct mv_requests *batch)
{
	const struct mv_request *first = batch->items;
	struct editor *e = m->editor;

	if (editor_step(e) < 0)
		return -1;
	VEC_EACH_PTR (const struct mv_request *request, *batch)
		if (!editor_find(e, request->block))
			return refuse_at(
				m->err, request->block->node,
				"another part of this command has taken %s away; give this move a command of its own",
				declaration_name(request->block));
	if (first->kind == REQUEST_KEY)
		return keys_change(m, first);
	if (first->kind == REQUEST_FOLD)
		return fold_blocks(e, batch, m->options.keys);
	if (first->kind == REQUEST_DISSOLVE)
		return module_dissolve(e, editor_find(e, first->block));
	if ((first->kind == REQUEST_ACROSS && move_across(m, batch) < 0) ||
	    (first->kind == REQUEST_TOGGLE &&
	     (toggles_change(e, batch, m->options.condition, &m->variables) <
		      0 ||
	      editor_step(e) < 0)))
		return -1;
	VEC_EACH_PTR (const struct mv_request *request, *batch) {
		if (first->kind != REQUEST_ACROSS &&
		    !addr_same_block(&request->from, &request->to))
			rename_block(e, editor_find(e, request->block),
				     addr_last_name(&request->to));
		add_move(e, request);
	}
	if (first->kind == REQUEST_RENAME)
		renames_warn(e, batch);
	return error_status(m->err);
}

static int carry_out_kind(struct mover *m, enum request_kind kind)
{
	struct map by_name = { .arena = m->arena };
	VEC(struct mv_requests *) batches = { 0 };

	VEC_EACH_PTR (const struct mv_request *request, m->requests) {
		struct mv_requests *batch;

		if (request->kind != kind)
			continue;
		batch = MAP_ENSURE(&by_name,
				   str_from(batch_of(m->arena, request)),
				   struct mv_requests);
		if (!batch->count)
			VEC_ADD(m->arena, batches, batch);
		VEC_ADD(m->arena, *batch, *request);
	}
	VEC_EACH (struct mv_requests *batch, batches)
		if (carry_out(m, batch) < 0)
			return -1;
	return 0;
}

static int work_out(struct mover *m)
{
	m->editor = editor_new(m->arena, m->config, &m->inquiry, m->err);
	for (enum request_kind kind = REQUEST_KEY; kind <= REQUEST_RENAME;
	     kind++)
		if (carry_out_kind(m, kind) < 0)
			return -1;
	if (editor_finish(m->editor) < 0)
		return -1;
	return check_older_blocks(m->arena, m->config, &m->editor->moves,
				  m->err);
}

/*
 * An edit that needs the states has changed nothing yet, so mark the file of
 * each request too.
 */
static void touch(void *context, struct edits *edits)
{
	const struct mover *m = context;

	edits_add_later(edits, &m->editor->edits);
	VEC_EACH_PTR (const struct mv_request *request, m->requests) {
		const struct input *file =
			&source_of_node(request->block->node)->input;

		if (!edits_find(edits, file->name))
			edits_append(edits, file, STR("\n"));
	}
}

void mover_learn(void *context, const struct evidence *evidence)
{
	struct mover *m = context;

	inquiry_learn(&m->inquiry, evidence);
	VEC_ADD(m->arena, m->evidences, evidence);
}

static int edit(void *context, struct edits *edits, struct placed_moves *blocks)
{
	struct mover *m = context;

	m->has_all_evidence = true;
	if (m->is_provisional) {
		m->err->warnings.count = 0;
		if (work_out(m) < 0)
			return -1;
	}
	*edits = m->editor->edits;
	*blocks = m->editor->moves;
	return 0;
}

/* The keys that --by has read from these states say nothing of another. */
static const char *rules_by_matching(void *context, const struct root *root)
{
	(void)context;
	(void)root;
	return "--match";
}

struct mover *mover_new(struct arena *arena, const struct config *config,
			struct error *err)
{
	struct mover *m = NEW(arena, struct mover, 1);

	*m = (struct mover){ arena, config, err,
			     .inquiry = inquiry_new(arena, config) };
	return m;
}

int mv_as_refactoring(struct arena *arena, const struct config *config,
		      struct rule *const *rules, size_t count,
		      struct mv_options options,
		      struct refactoring *refactoring, struct error *err)
{
	struct mover *m = mover_new(arena, config, err);
	unsigned kinds = 0;
	bool reads_states = false;

	m->options = options;
	if (requests_select(m, rules, count) < 0 || requests_classify(m) < 0)
		return -1;
	VEC_EACH_PTR (const struct mv_request *request, m->requests) {
		kinds |= 1U << request->kind;
		reads_states |= request->rule->by != NULL;
	}
	if (options.condition && !(kinds >> REQUEST_TOGGLE & 1))
		return error_at(err, NULL,
				"--if is for a toggle; add [0] to the target");
	if (options.source && !(kinds >> REQUEST_ACROSS & 1))
		return error_at(
			err, NULL,
			"--source is for a move into a new module; leave it out");
	m->inquiry.is_asking = !options.has_no_plans;
	if (work_out(m) < 0)
		return -1;
	m->inquiry.is_asking = false;
	m->is_provisional = reads_states || m->inquiry.probes.by_folder.count;
	*refactoring = (struct refactoring){ m, touch, .learn = mover_learn,
					     .edit = edit };
	refactoring->probes = m->inquiry.probes;
	refactoring->needs_values = reads_states;
	refactoring->rules = reads_states ? rules_by_matching : NULL;
	refactoring->needs_plans = kinds >> REQUEST_TOGGLE & 1;
	refactoring->toggle = m->editor->toggle;
	refactoring->changes_calls = m->editor->changes_calls;
	refactoring->variables = m->variables;
	return 0;
}
