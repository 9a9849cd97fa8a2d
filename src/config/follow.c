/* Follows references to locals and variables. See follow.h. */

#include "config/follow.h"

#include "config/literals.h"
#include "config/tfvars.h"
#include "hcl/write.h"

struct scope scope_of(const struct folder *folder)
{
	return (struct scope){ folder,
			       .calls = folder->is_single && folder->paths.count
						? folder->paths.items->calls
						: NULL };
}

struct scope scope_inside(struct arena *arena, struct scope scope,
			  const struct declaration *call)
{
	struct call_chain chain = { call, scope.calls };

	return (struct scope){ call->called,
			       arena_copy(arena, &chain, sizeof(chain)),
			       scope.settings };
}

struct scope scope_outside(struct scope scope)
{
	return (struct scope){ scope.calls->call->folder, scope.calls->outer,
			       scope.settings };
}

const struct hcl *scope_setting(struct arena *scratch, struct scope scope,
				const struct declaration *variable)
{
	const struct hcl *setting = NULL;

	if (scope.calls) {
		setting = setting_in(scratch, scope.calls->call->again,
				     variable->name);
		return setting ? setting
			       : setting_in(scratch, scope.calls->call->node,
					    variable->name);
	}
	for (size_t i = scope.settings ? scope.settings->count : 0;
	     !setting && i-- > 0;)
		setting = setting_in(scratch, scope.settings->items[i],
				     variable->name);
	return setting;
}

const struct hcl *follow(struct arena *scratch, struct scope *scope,
			 const struct hcl *node)
{
	const struct declaration *declaration =
		referenced(scope->folder, hcl_unwrap(node));
	const struct hcl *setting;

	if (!declaration || is_redeclared(declaration))
		return NULL;
	if (declaration->kind == DECLARED_LOCAL)
		return hcl_unwrap(declaration->node->child);
	if (declaration->kind != DECLARED_VARIABLE ||
	    (!scope->calls && !scope->settings))
		return NULL;
	setting = scope_setting(scratch, *scope, declaration);
	if (!setting)
		return hcl_unwrap(hcl_value(declaration->node, "default"));
	if (scope->calls)
		*scope = scope_outside(*scope);
	return hcl_unwrap(setting_value(setting));
}

const struct hcl *follow_aliases(struct arena *scratch, struct scope *scope,
				 const struct hcl *node)
{
	node = hcl_unwrap(node);
	for (size_t steps = 0; steps < MAX_FOLLOWED; steps++) {
		struct scope inner = *scope;
		const struct hcl *value = follow(scratch, &inner, node);

		if (!value ||
		    (value->kind != HCL_MEMBER && value->kind != HCL_INDEX) ||
		    hcl_ends_in_splat(value))
			break;
		node = value;
		*scope = inner;
	}
	return node;
}

bool reaches(struct arena *scratch, const struct folder *folder,
	     const struct hcl *root, struct search search)
{
	struct map seen = { .arena = scratch };
	struct nodes left = { 0 };

	VEC_ADD(scratch, left, root);
	while (left.count) {
		root = left.items[--left.count];
		for (const struct hcl *node = root; node;
		     node = hcl_next(node, root,
				     !literal_of(node) ||
					     !literal_of(node)->is_constant)) {
			const struct declaration *declaration =
				referenced(folder, node);

			if (search.is_sought(search.context, node))
				return true;
			if (!declaration ||
			    declaration->kind == DECLARED_VARIABLE ||
			    !map_add(&seen, BYTES_OF(declaration)))
				continue;
			VEC_ADD(scratch, left,
				search.only_counts && declaration->kind <
							      DECLARED_CALL
					? hcl_value(declaration->node, "count")
					: declaration->node);
		}
	}
	return false;
}
