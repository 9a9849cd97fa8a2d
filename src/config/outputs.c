/*
 * outputs_follow_call() of config.h: finds which outputs of a module its caller
 * reads. It follows the module's value outward from each reference until a
 * member is taken, as in
 *
 *   [for db in module.db : db.port]
 *
 * Throughout, `levels` counts the lists and maps around the module instance: 1
 * for module.db above, which has a for_each, and 0 for db.
 */

#include "config/config.h"

#include "base/bounds.h"

struct flow {
	struct arena *arena;
	struct declaration *call;
	struct map seen; /* the locals that were followed */
	size_t depth;
};

static void follow_value(struct flow *f, const struct hcl *node, size_t levels);

/* The value goes where it cannot be followed, so any output may be read. */
static void lose_track(struct flow *f, const struct hcl *node)
{
	if (!f->call->used_whole)
		f->call->used_whole = node;
}

/* `node` is a member, or the key that names an output. */
static void read_output(struct flow *f, const struct hcl *node)
{
	struct str name = node->kind == HCL_MEMBER
				  ? node->name
				  : literal_text(f->arena, node);
	const struct declaration *output =
		folder_output(f->arena, f->call->called, name);

	if (!name.ptr)
		lose_track(f, node);
	else if (output)
		reference_add(f->arena, output,
			      (struct reference){ node, usage_of(node),
						  f->call->folder });
}

/*
 * `step` is a member, an index or a splat of the value. It removes one level
 * or, at level 0, names an output.
 */
static void follow_step(struct flow *f, const struct hcl *step, size_t levels)
{
	if (step->kind != HCL_SPLAT && levels)
		follow_value(f, step, levels - 1);
	else if (step->kind != HCL_SPLAT)
		read_output(f,
			    step->kind == HCL_INDEX ? step->child->next : step);
	else if (hcl_splat_end(step) == step)
		follow_value(f, step, levels ? levels : 1);
	else if (levels <= 1)
		follow_step(f, step->parent, 0);
	else
		lose_track(f, step);
}

/*
 * Follow the uses of a collection's items under `scope`. `binding` is a loop's
 * last variable, a dynamic block, or NULL for `each`.
 */
static void follow_items(struct flow *f, const struct hcl *scope,
			 const struct hcl *binding, size_t levels)
{
	HCL_WALK (node, scope) {
		if (node->kind != HCL_NAME ||
		    hcl_binding(node, node->name) != binding)
			continue;
		if (hcl_is(binding, HCL_BINDER, NULL))
			follow_value(f, node, levels);
		else if ((binding || str_is(node->name, "each")) &&
			 hcl_is(node->parent, HCL_MEMBER, "value"))
			follow_value(f, node->parent, levels);
	}
}

/* `node` is a direct child of a `for`: its collection, or its result. */
static void follow_loop(struct flow *f, const struct hcl *node, size_t levels)
{
	const struct hcl *loop = node->parent,
			 *collection = hcl_collection(loop),
			 *result = str_is(loop->name, "{")
					   ? collection->next->next
					   : collection->next;

	if (node == collection && levels)
		follow_items(f, loop,
			     loop->child->next == node ? loop->child
						       : loop->child->next,
			     levels - 1);
	else if (node == result)
		follow_value(f, loop, levels + 1);
	else
		lose_track(f, node);
}

/* `node` is an argument of a function. */
static void follow_argument(struct flow *f, const struct hcl *node,
			    size_t levels)
{
	static const char *const same[] = { "coalesce", "concat", "merge",
					    "tolist",	"tomap",  "try",
					    NULL };
	static const char *const picking[] = { "element", "lookup", "one",
					       NULL };
	const struct hcl *call = node->parent;
	bool picks = str_among(call->name, picking) && call->child == node;

	if (str_among(call->name, same) ||
	    (levels && str_is(call->name, "values")))
		follow_value(f, call, levels);
	else if (picks && levels)
		follow_value(f, call, levels - 1);
	else if (picks && node->next)
		read_output(f, node->next);
	else if (!str_is(call->name, "can") &&
		 !(levels && (str_is(call->name, "length") ||
			      str_is(call->name, "keys"))))
		lose_track(f, node);
}

/*
 * Follow each use of a local that holds the module. If it holds that at two
 * depths, as { a = module.m, b = { c = module.m } } does, a use may mean
 * either, so any output may be read.
 */
static void follow_local(struct flow *f, const struct declaration *local,
			 size_t levels)
{
	/* One more than the levels at which it was followed; 0 if it was not. */
	size_t *seen = MAP_ENSURE(&f->seen, BYTES_OF(local), size_t);

	if (*seen && *seen != levels + 1)
		lose_track(f, local->node);
	if (*seen)
		return;
	*seen = levels + 1;
	VEC_EACH_PTR (const struct reference *reference, local->references)
		follow_value(f, reference->node, levels);
}

/*
 * The value is that of `attribute`. Only a local and a for_each can be followed
 * further.
 */
static void follow_attribute(struct flow *f, const struct hcl *attribute,
			     size_t levels)
{
	const struct hcl *block = attribute->parent;
	const struct declaration *local =
		hcl_is(block, HCL_BLOCK, "locals")
			? folder_named(f->arena, f->call->folder, STR("local"),
				       attribute->name)
			: NULL;

	if (!local && levels && str_is(attribute->name, "for_each"))
		follow_items(f, block,
			     str_is(block->name, "dynamic") ? block : NULL,
			     levels - 1);
	else if (!local)
		lose_track(f, attribute);
	else
		follow_local(f, local, levels);
}

/*
 * The value of `node` is an instance of the module, inside `levels` lists and
 * maps. See what the expression around `node` does with it.
 */
static void follow_value(struct flow *f, const struct hcl *node, size_t levels)
{
	const struct hcl *outer = (node = hcl_wrapped(node))->parent;

	if (++f->depth > MAX_HCL_DEPTH)
		outer = NULL;
	if (outer && hcl_step_after(node))
		follow_step(f, outer, levels);
	else if (hcl_is(outer, HCL_FOR, NULL))
		follow_loop(f, node, levels);
	else if (hcl_is(outer, HCL_CALL, NULL))
		follow_argument(f, node, levels);
	else if (hcl_is(outer, HCL_ATTRIBUTE, NULL))
		follow_attribute(f, outer, levels);
	else if (hcl_is(outer, HCL_CONDITIONAL, NULL))
		follow_value(f, outer, levels);
	else if (outer && (outer->kind == HCL_TUPLE || outer->kind == HCL_ITEM))
		follow_value(f, outer->kind == HCL_ITEM ? outer->parent : outer,
			     levels + 1);
	else if (!hcl_is(outer, HCL_BINARY, NULL))
		lose_track(f, node);
	f->depth--;
}

void outputs_follow_call(struct arena *arena, const struct declaration *call)
{
	struct flow f = { arena, (struct declaration *)call,
			  .seen = { .arena = arena } };

	for (size_t i = 0; call->called && i < call->references.count; i++) {
		const struct reference *reference = &call->references.items[i];
		const struct hcl *node = reference->node,
				 *step = hcl_step_after(node),
				 *block = hcl_enclosing(node, HCL_BLOCK);

		/* A test's override_module block names outputs too. */
		for (const struct hcl *item =
			     hcl_child(hcl_value(block, "outputs"), 0);
		     item && item->kind == HCL_ITEM && !step &&
		     str_is(block->name, "override_module");
		     item = item->next)
			read_output(&f, item->child);
		if (reference->usage == USED_AS_ADDRESS ||
		    names_objects(reference))
			continue;
		if (reference->usage != USED_IN_DEPENDS_ON)
			follow_value(&f, node, is_repeated(call));
		else if (hcl_is(step = hcl_is(step, HCL_INDEX, NULL)
					       ? hcl_step_after(step)
					       : step,
				HCL_MEMBER, NULL))
			read_output(&f, step);
	}
}
