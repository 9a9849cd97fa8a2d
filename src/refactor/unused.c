/*
 * Finds and removes the declarations that a draft leaves unused. For draft.h.
 */

#include "refactor/draft.h"

#include "config/tfvars.h"

/*
 * Whether a call needs the declaration in a way that no reference shows. The
 * caller may use the module as one value; or JSON, which is never edited, may
 * set the variable or read the output.
 */
static bool is_needed_by(struct draft *d, const struct declaration *declaration,
			 const struct declaration *call)
{
	if (declaration->kind == DECLARED_OUTPUT)
		return call->used_whole || unparsed_reference(d->arena, call);
	return declaration->kind == DECLARED_VARIABLE &&
	       !source_of_node(call->node);
}

/*
 * A reference within the declaration, as in a variable's validation, is no use.
 */
bool draft_is_unused(struct draft *d, const struct declaration *declaration)
{
	const struct declarations *callers = &declaration->folder->callers;
	int64_t uses = *MAP_ENSURE(&d->gains, BYTES_OF(declaration), int64_t) +
		       (int64_t)declaration->references.count;

	if (declaration->kind < DECLARED_VARIABLE ||
	    is_redeclared(declaration) ||
	    (declaration->kind == DECLARED_OUTPUT &&
	     (declaration->folder->is_root || has_precondition(declaration))) ||
	    map_get(&d->replaced, BYTES_OF(declaration->node)))
		return false;
	for (size_t i = 0; uses && i < declaration->references.count; i++) {
		const struct hcl *node = declaration->references.items[i].node;

		uses -= hcl_is_within(node, declaration->node) ||
			hcl_is_within(node, declaration->again);
	}
	for (size_t i = 0; !uses && i < callers->count; i++)
		uses += is_needed_by(d, declaration, callers->items[i]);
	return !uses && !unparsed_reference(d->arena, declaration);
}

void draft_drop(struct draft *d, const struct declaration *declaration)
{
	struct settings settings = { 0 };

	if (declaration->kind == DECLARED_VARIABLE)
		settings = variable_settings(d->arena, d->config, declaration);
	draft_remove_item(d, declaration->folder, declaration->node);
	draft_remove_item(d, declaration->folder, declaration->again);
	VEC_EACH (struct setting setting, settings) {
		struct revision *removal;

		draft_remove_item(d, setting.folder, setting.node);
		removal = map_get(&d->replaced, BYTES_OF(setting.node));
		if (removal->span.ptr < hcl_margin(setting.node).ptr)
			removal->heading_end = hcl_margin(setting.node).ptr;
	}
}

/* Each removal takes references away, and so may leave more unused. */
void draft_drop_unused(struct draft *d)
{
	for (size_t next = 0; next < d->maybe_unused.count;) {
		struct map seen = { .arena = d->arena };

		for (size_t end = d->maybe_unused.count; next < end; next++) {
			const struct declaration *declaration =
				d->maybe_unused.items[next];

			if (map_add(&seen, BYTES_OF(declaration)) &&
			    draft_is_unused(d, declaration))
				draft_drop(d, declaration);
		}
	}
}
