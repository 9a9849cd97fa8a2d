/* draft_drop_unused() of draft.h. */

#include "refactor/draft.h"

#include "config/tfvars.h"

static bool is_within(const struct hcl *node, const struct hcl *outer)
{
	while (node && node != outer)
		node = node->parent;
	return node != NULL;
}

/* A variable's own validation does not use it. JSON, which is never edited, may use or set it. */
static bool is_unused(struct draft *d, const struct declaration *declaration)
{
	const struct declarations *callers = &declaration->folder->callers;
	int64_t uses = *MAP_ENSURE(&d->gains, BYTES_OF(declaration), int64_t) +
		       (int64_t)declaration->references.count;

	if ((declaration->kind != DECLARED_LOCAL &&
	     declaration->kind != DECLARED_VARIABLE) ||
	    is_redeclared(declaration) ||
	    map_get(&d->replaced, BYTES_OF(declaration->node)))
		return false;
	for (size_t i = 0; uses && i < declaration->references.count; i++) {
		const struct hcl *node = declaration->references.items[i].node;

		uses -= is_within(node, declaration->node) ||
			is_within(node, declaration->again);
	}
	for (size_t i = 0; !uses && declaration->kind == DECLARED_VARIABLE &&
			   i < callers->list.count;
	     i++)
		uses += !source_of_node(callers->list.items[i]->node);
	return !uses && !unparsed_reference(d->arena, declaration);
}

/* The last one takes its `locals` or `variables` block along. */
static void remove_item(struct draft *d, const struct folder *folder,
			const struct hcl *item)
{
	size_t *left;

	if (!item || map_get(&d->replaced, BYTES_OF(item)))
		return;
	draft_remove(d, folder, item);
	left = MAP_ENSURE(&d->items_left, BYTES_OF(item->parent), size_t);
	*left = (*left ? *left : hcl_count(item->parent)) - 1;
	if (!*left && item->parent->kind == HCL_BLOCK)
		draft_remove(d, folder, item->parent);
}

static void remove_setting(struct draft *d, const struct folder *folder,
			   const struct hcl *body,
			   const struct declaration *variable)
{
	remove_item(d, folder, setting_in(d->arena, body, variable->name));
}

static void remove_settings(struct draft *d, const struct declaration *variable)
{
	const struct folder *folder = variable->folder;

	for (size_t i = 0; i < folder->callers.list.count; i++) {
		const struct declaration *call = folder->callers.list.items[i];

		remove_setting(d, call->folder, call->node, variable);
		remove_setting(d, call->folder, call->again, variable);
	}
	for (size_t i = 0; i < folder->runs.list.count; i++) {
		const struct hcl *run = folder->runs.list.items[i];

		remove_setting(d, folder,
			       hcl_find(run, HCL_BLOCK, STR("variables")),
			       variable);
		remove_setting(
			d, folder,
			hcl_find(run->parent, HCL_BLOCK, STR("variables")),
			variable);
	}
	for (size_t i = 0; folder->is_root && i < d->config->roots.count; i++) {
		const struct root *root = &d->config->roots.items[i];

		for (size_t j = 0; root->folder == folder &&
				   j < root->variable_files.list.count;
		     j++)
			remove_setting(
				d, folder,
				tfvars_tree(d->config,
					    root->variable_files.list.items[j]),
				variable);
	}
}

/* Each removal takes references away, and so may leave more unused. */
void draft_drop_unused(struct draft *d)
{
	for (size_t next = 0; next < d->weakened.list.count;) {
		struct map seen = { .arena = d->arena };

		for (size_t end = d->weakened.list.count; next < end; next++) {
			const struct declaration *declaration =
				d->weakened.list.items[next];

			if (!map_add(&seen, BYTES_OF(declaration)) ||
			    !is_unused(d, declaration))
				continue;
			remove_item(d, declaration->folder, declaration->node);
			remove_item(d, declaration->folder, declaration->again);
			if (declaration->kind == DECLARED_VARIABLE)
				remove_settings(d, declaration);
		}
	}
}
