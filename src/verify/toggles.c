/*
 * Turns new toggles off in the mirror. A toggle is on in every state when it is
 * added, so only another plan shows whether the code works without the block.
 * Serves verification.h.
 */

#include "verify/verification.h"

#include "hcl/write.h"

static bool is_condition(struct arena *arena, const struct hcl *node,
			 const struct hcl *condition)
{
	return condition && node->kind == condition->kind &&
	       node->height == condition->height &&
	       hcl_equal(arena, node, condition);
}

/*
 * Each `var.nat` becomes `((var.nat) && false)`, so that the blocks which share
 * the condition go too. A plain `false` would not do in a precondition. The
 * plan destroys the blocks' objects, so prevent_destroy must not stop it.
 */
static void turn_off_in(struct edits *edits, const struct source *source,
			const struct hcl *condition)
{
	const struct hcl *node = source->tree;

	while (node) {
		const char *text = NULL;

		if (hcl_is(node, HCL_ATTRIBUTE, "prevent_destroy"))
			text = "prevent_destroy = false";
		else if (is_condition(edits->arena, node, condition))
			text = arena_printf(edits->arena, "((%.*s) && false)",
					    STR_ARG(node->text));
		if (text)
			edits_replace(edits, &source->input, node->text,
				      str_from(text));
		node = hcl_next(node, source->tree,
				!text && !hcl_is(node, HCL_BLOCK, "variable"));
	}
}

int edits_turning_off(struct verification *v, struct edits *edits)
{
	const struct toggle *toggle = &v->refactoring->toggle;
	struct config edited;

	if (config_read_edited(v->arena, v->config, &v->edits, &edited,
			       v->err) < 0)
		return -1;
	VEC_EACH (const struct folder *folder, edited.folders)
		VEC_EACH (const struct source *source, folder->sources)
			if (!source->is_test)
				turn_off_in(edits, source,
					    map_get(&toggle->modules,
						    str_from(folder->path))
						    ? toggle->condition
						    : NULL);
	return edits_settle(edits, v->err);
}
