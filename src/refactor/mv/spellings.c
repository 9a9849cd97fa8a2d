/*
 * Searches backward from a for_each to the literals that are its keys. As in
 * config/trace.h, a `struct part_of` says which part of a value is sought. See
 * rekeyer.h.
 */

#include "refactor/mv/rekeyer.h"

#include "config/tfvars.h"
#include "config/trace.h"

#define MAX_STEPS 20000

/*
 * A search in progress. It is passed by value, so each branch has its own
 * scope.
 */
struct walk {
	struct speller *speller;
	struct spellings *found;
	struct scope scope;
	size_t depth, nesting;
};

static const struct part_of keys_part = { .kind = ITS_KEYS };

static void seek(struct walk w, const struct hcl *node,
		 const struct part_of *part);

static size_t depth_of(struct scope scope)
{
	size_t depth = 0;

	for (const struct call_chain *chain = scope.calls; chain;
	     chain = chain->outer)
		depth++;
	return depth;
}

static void add(struct walk w, const struct hcl *node)
{
	VEC_ADD(w.speller->arena, *w.found,
		(struct spelling){ node, w.scope.folder, w.depth });
}

/*
 * Go on to the call's argument, or to the default. Either way the caller has
 * chosen the value, so `depth` becomes the caller's. A root's variable is
 * sought in each of its .tfvars files and tests, and in its default.
 */
static void seek_variable(struct walk w, const struct declaration *variable,
			  const struct part_of *part)
{
	struct speller *s = w.speller;
	const struct hcl *setting = scope_setting(s->arena, w.scope, variable);
	struct settings all =
		w.scope.calls
			? (struct settings){ 0 }
			: variable_settings(s->arena, s->config, variable);

	VEC_ADD(s->arena, s->variables, variable);
	if (w.scope.calls && depth_of(w.scope) <= w.depth)
		w.depth = depth_of(w.scope) - 1;
	VEC_EACH_PTR (const struct setting *item, all)
		if (item->folder == variable->folder)
			seek(w, setting_value(item->node), part);
	if (setting)
		w.scope = scope_outside(w.scope);
	seek(w,
	     setting ? setting_value(setting)
		     : hcl_value(variable->node, "default"),
	     part);
}

static void seek_declaration(struct walk w,
			     const struct declaration *declaration,
			     const struct part_of *part)
{
	struct arena *arena = w.speller->arena;
	const struct declaration *output =
		declaration->called && part && part->kind == ITS_MEMBER &&
				!is_repeated(declaration)
			? folder_output(arena, declaration->called, part->name)
			: NULL;

	if (declaration->kind == DECLARED_VARIABLE) {
		seek_variable(w, declaration, part);
	} else if (declaration->kind == DECLARED_LOCAL) {
		seek(w, declaration->node->child, part);
	} else if (output) {
		w.scope = scope_inside(arena, w.scope, declaration);
		seek(w, hcl_value(output->node, "value"), part->then);
	} else if (part && part->kind == ITS_KEYS) {
		seek(w, hcl_value(declaration->node, "for_each"), part);
	}
}

/* Search an object or a tuple. The keys of a set are its items. */
static void seek_in_literal(struct walk w, const struct hcl *node,
			    const struct part_of *part)
{
	if (node->kind == HCL_OBJECT && part->kind == ITS_MEMBER) {
		seek(w, object_member(w.speller->arena, node, part->name),
		     part->then);
		return;
	}
	HCL_EACH (item, node)
		seek(w,
		     item->kind != HCL_ITEM   ? item
		     : part->kind == ITS_KEYS ? item->child
					      : item->child->next,
		     part->then);
}

static void seek_in_call(struct walk w, const struct hcl *call,
			 const struct part_of *part)
{
	static const char *const same[] = { "coalesce", "compact", "concat",
					    "distinct", "merge",   "setunion",
					    "sort",	"tolist",  "tomap",
					    "toset",	"try",	   NULL };

	for (const struct hcl *argument = call->child;
	     argument && str_among(call->name, same); argument = argument->next)
		seek(w, argument, part);
	if (part && !part->then &&
	    (str_is(call->name, "keys") ||
	     (str_is(call->name, "zipmap") && part->kind == ITS_KEYS)))
		seek(w, call->child, &keys_part);
	if (str_is(call->name, "lookup") && call->child) {
		seek(w, call->child,
		     &(struct part_of){ ITS_ITEMS, .then = part });
		seek(w, hcl_child(call, 2), part);
	}
}

/*
 * `{ for k, v in m : k => ... }` only passes on the keys of m, so the search
 * goes through it even with `stops_at_loops`.
 */
static void seek_in_loop(struct walk w, const struct hcl *loop,
			 const struct part_of *part)
{
	const struct hcl *first = hcl_collection(loop)->next;

	if (str_is(loop->name, "{") && part->kind != ITS_KEYS)
		seek(w, first->next, part->then);
	else if (str_is(loop->name, "{") && w.speller->stops_at_loops &&
		 !(first->kind == HCL_NAME &&
		   hcl_binding(first, first->name) == loop->child &&
		   loop->child->next->kind == HCL_BINDER))
		add(w, loop);
	else
		seek(w, first, part->then);
}

/*
 * Find the literals that make up `part` of `node`. If `part` is NULL, `node`
 * itself is a key.
 */
static void seek(struct walk w, const struct hcl *node,
		 const struct part_of *part)
{
	const struct declaration *declaration =
		referenced(w.scope.folder, node = hcl_unwrap(node));
	const struct hcl *binder = hcl_is(node, HCL_NAME, NULL)
					   ? hcl_binding(node, node->name)
					   : NULL;
	struct str text = part ? NO_STR : literal_text(w.speller->arena, node);

	if (!node || ++w.nesting > MAX_FOLLOWED ||
	    (declaration && ++w.speller->steps > MAX_STEPS))
		return;
	if (declaration) {
		seek_declaration(w, declaration, part);
	} else if (text.ptr) {
		if (!w.speller->keys || map_get(w.speller->keys, text))
			add(w, node);
	} else if (binder && binder->kind == HCL_BINDER) {
		seek(w, hcl_collection(binder->parent),
		     binder->next->kind == HCL_BINDER
			     ? &keys_part
			     : &(struct part_of){ ITS_ITEMS, .then = part });
	} else if (node->kind == HCL_MEMBER || node->kind == HCL_INDEX) {
		text = node->kind == HCL_MEMBER
			       ? node->name
			       : literal_text(w.speller->arena,
					      node->child->next);
		seek(w, node->child,
		     &(struct part_of){ text.ptr ? ITS_MEMBER : ITS_ITEMS, text,
					.then = part });
	} else if (node->kind == HCL_CONDITIONAL) {
		seek(w, hcl_child(node, 1), part);
		seek(w, hcl_child(node, 2), part);
	} else if (node->kind == HCL_CALL) {
		seek_in_call(w, node, part);
	} else if (part && node->kind == HCL_FOR) {
		seek_in_loop(w, node, part);
	} else if (part &&
		   (node->kind == HCL_OBJECT || node->kind == HCL_TUPLE)) {
		seek_in_literal(w, node, part);
	}
}

/* Many blocks may run over one long map, so each answer is cached. */
const struct spellings *spellings_of(struct speller *s, struct scope scope,
				     const struct hcl *node)
{
	const char *question = arena_printf(
		s->arena, "%p %p %p %.*s", (const void *)scope.folder,
		(const void *)scope.calls,
		(const void *)hcl_enclosing(node->parent, HCL_FOR),
		STR_ARG(node->text));
	struct spellings *found = map_get(&s->known, str_from(question));

	if (found)
		return found;
	found = MAP_ENSURE(&s->known, str_from(question), struct spellings);
	s->steps = 0;
	seek((struct walk){ s, found, scope, .depth = depth_of(scope) }, node,
	     &keys_part);
	return found;
}
