/*
 * The conversion as a struct refactoring, whose callbacks tfrekey runs around
 * its plans. Serves convert.h.
 */
#include "refactor/convert/conversion.h"

static void touch(void *context, struct edits *edits)
{
	const struct conversion *v = ((struct converter *)context)->last;

	VEC_EACH (struct rewrite *rewrite, v->rewrites)
		if (rewrite->kind == WRITE_FOR_EACH)
			edits_replace(
				edits, &source_of_node(rewrite->node)->input,
				rewrite->node->parent->name, STR("for_each"));
}

static void learn(void *context, const struct evidence *evidence)
{
	struct converter *c = context;

	c->has_seen_state = true;
	inquiry_learn(&c->inquiry, evidence);
}

/*
 * For --all, whose requests were chosen from the code alone: drop each that the
 * plans now rule out, and warn with the reason.
 */
static void drop_refused(struct converter *c)
{
	struct arena scratch = { 0 };
	size_t kept = 0;

	VEC_EACH (struct request *request, c->requests) {
		struct error err = { .arena = &scratch };

		conversion_try(&scratch, c, request, FINISHING, &err);
		if (err.fault)
			error_warn(c->err, "left out: %s",
				   err.errors.kept[0].text);
		else
			c->requests.items[kept++] = request;
		arena_reset(&scratch);
	}
	c->requests.count = kept;
	arena_release(&scratch);
}

static int edit(void *context, struct edits *edits, struct placed_moves *blocks)
{
	struct converter *c = context;

	if (!c->has_seen_state && !c->options.may_lack_state)
		return error_refuse(
			c->err,
			"no root that uses this code has a state; pass --no-plan for a module whose callers are elsewhere, or --missing-ok if nothing was ever applied");
	if (c->options.takes_all)
		drop_refused(c);
	c->last = conversion_try(c->arena, c, NULL, FINISHING, c->err);
	if (c->err->fault)
		return -1;
	add_fixed_blocks(c->last, blocks);
	return conversion_write(c->last, edits);
}

static int move(void *context, const struct evidence *evidence,
		struct relocation *relocation, struct placed_moves *blocks)
{
	return add_moves(((struct converter *)context)->last, evidence,
			 relocation, blocks);
}

static const char *rules(void *context, const struct root *root)
{
	return state_rules_text(((struct converter *)context)->last,
				root->folder);
}

/*
 * This first attempt refuses what the code alone rules out, and gathers the
 * expressions whose values the plans are to show.
 */
int convert_as_refactoring(struct arena *arena, const struct config *config,
			   struct rule *const *given, size_t count,
			   struct convert_options options,
			   struct refactoring *refactoring, struct error *err)
{
	struct converter *c = converter_new(arena, config, err);

	c->options = options;
	if (options.takes_all)
		select_offered(c);
	else if (select_blocks(c, given, count) < 0)
		return -1;
	c->inquiry.is_asking = !options.has_no_plans;
	c->last = conversion_try(arena, c, NULL, BEFORE_VALUES, err);
	c->inquiry.is_asking = false;
	*refactoring = (struct refactoring){
		c->requests.count ? c : NULL,
		touch,
		.learn = learn,
		.edit = edit,
		.move = move,
		.rules = rules,
		.probes = c->inquiry.probes,
		.needs_values = c->inquiry.probes.by_folder.count > 0
	};
	for (size_t i = 0; !err->fault && i < c->last->groups.count; i++) {
		const struct group *group = c->last->groups.items[i];

		refactoring->needs_values |= !has_fixed_keys(group);
		add_move_variables(arena, group, &refactoring->variables);
	}
	return error_status(err);
}
