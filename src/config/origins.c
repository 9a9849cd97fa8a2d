/*
 * trace_origins() of trace.h. It walks from an expression to all that the
 * expression reads, and carries along the part that is asked about. For
 * local.a.b, it asks local.a for its member b, and so skips the other members.
 * When unsure, it assumes that a part depends on the entire value.
 */

#include "config/follow.h"
#include "config/literals.h"
#include "config/tfvars.h"
#include "config/trace.h"
#include "hcl/write.h"
#include "value/secret_names.h"

/*
 * Locals may refer to each other in a cycle, or many times over. Past these
 * limits the value counts as unknown.
 */
#define MAX_STEPS 20000
#define MAX_DEPTH 600

struct tracer {
	struct arena *arena;
	struct origins *origins;
	size_t steps, depth;
	/* How many conditions of `c ? a : b` the walk is inside. */
	size_t conditions;
};

static void trace(struct tracer *t, const struct folder *folder,
		  const struct hcl *node, const struct part_of *part);

/* Keep the first example only. */
static void note(const struct hcl **trait, const struct hcl *node)
{
	if (!*trait)
		*trait = node;
}

static void trace_each(struct tracer *t, const struct folder *folder,
		       const struct hcl *first, const struct part_of *part)
{
	for (; first; first = first->next)
		trace(t, folder, first, part);
}

/* A variable depends on the argument that each call gives it. */
static void trace_variable(struct tracer *t, const struct declaration *variable,
			   const struct hcl *node, const struct part_of *part)
{
	const struct declarations *callers = &variable->folder->callers;

	if (is_set_true(variable->node, "sensitive") ||
	    is_set_true(variable->node, "ephemeral") ||
	    is_set_true(variable->again, "sensitive"))
		note(&t->origins->secret, node);
	t->origins->is_ephemeral |= is_set_true(variable->node, "ephemeral");
	VEC_ADD(t->arena, t->origins->variables, variable);
	for (size_t i = 0; i < callers->count && t->steps < MAX_STEPS; i++) {
		struct call_chain call = { .call = callers->items[i] };
		struct scope scope = { variable->folder, .calls = &call };

		trace(t, call.call->folder,
		      setting_value(scope_setting(t->arena, scope, variable)),
		      part);
	}
}

/* Trace module.m.NAME into the value of that output. */
static void trace_output(struct tracer *t, const struct declaration *call,
			 const struct hcl *node, const struct part_of *part)
{
	const struct declaration *output = NULL;

	if (part && (hcl_value(call->node, "count") ||
		     hcl_value(call->node, "for_each")))
		part = part->then;
	if (call->called && part && part->kind == ITS_MEMBER)
		output = folder_output(t->arena, call->called, part->name);
	/*
	 * An output that cannot be found may be an id, and so counts as
	 * unknown. The exception is a remote module's output in a condition,
	 * such as module.this.enabled, which is taken for a switch.
	 */
	if (!output && (call->called || !t->conditions))
		note(&t->origins->unknown, node);
	if (!output)
		return;
	if (is_set_true(output->node, "sensitive"))
		note(&t->origins->secret, node);
	trace(t, call->called, hcl_value(output->node, "value"), part->then);
}

/*
 * Whether the name alone suggests a secret. The items of var.api_tokens are
 * secrets; its keys, and the members of its items, need not be.
 */
static bool is_named_as_secret(const struct declaration *declaration,
			       const struct part_of *part)
{
	struct str name = declaration->name;

	while (part && part->kind == ITS_ITEMS)
		part = part->then;
	name.len -= str_ends(name, STR("s"));
	return declaration->kind >= DECLARED_VARIABLE && !part &&
	       is_secret_name(name);
}

/*
 * A managed resource is unknown until the apply, except for its for_each keys.
 * A data source is as known as its arguments.
 */
static void trace_reference(struct tracer *t,
			    const struct declaration *declaration,
			    const struct hcl *node, const struct part_of *part)
{
	const struct folder *folder = declaration->folder;

	t->origins->is_ephemeral |= declaration->kind == DECLARED_EPHEMERAL;
	if (is_named_as_secret(declaration, part))
		note(&t->origins->named_secret, node);
	if (declaration->kind == DECLARED_VARIABLE) {
		trace_variable(t, declaration, node, part);
	} else if (declaration->kind == DECLARED_LOCAL) {
		trace(t, folder, declaration->node->child, part);
		trace(t, folder, hcl_child(declaration->again, 0), part);
	} else if (part && part->kind == ITS_KEYS &&
		   hcl_value(declaration->node, "for_each")) {
		trace(t, folder, hcl_value(declaration->node, "for_each"),
		      part);
	} else if (declaration->kind == DECLARED_CALL) {
		trace_output(t, declaration, node, part);
	} else if (declaration->kind == DECLARED_DATA) {
		VEC_ADD(t->arena, t->origins->data, declaration);
		HCL_EACH (item, declaration->node)
			if (!str_is(item->name, "provider") &&
			    !str_is(item->name, "count") &&
			    !str_is(item->name, "lifecycle"))
				trace(t, folder, item, NULL);
	} else {
		note(&t->origins->unknown, node);
	}
}

/*
 * A name that is no declaration: a loop variable, a dynamic block's iterator,
 * `each`, or a built-in such as `terraform`.
 */
static void trace_name(struct tracer *t, const struct folder *folder,
		       const struct hcl *node, const struct part_of *part)
{
	static const char *const fixed[] = { "true",  "false", "null",
					     "count", "path",  NULL };
	const struct hcl *binding = hcl_binding(node, node->name);
	struct part_of items = { ITS_ITEMS, .then = part };

	if (hcl_is(binding, HCL_BINDER, NULL)) {
		const struct hcl *collection = hcl_collection(binding->parent);

		/*
		 * In `for i, name in names : sizes[i]`, the index only pairs
		 * two lists.
		 */
		if (binding->next != collection &&
		    node->parent->kind != HCL_INDEX &&
		    !hcl_is(node->parent, HCL_CALL, "element") &&
		    trace_type(t->arena, folder, collection, NULL) == TYPE_LIST)
			note(&t->origins->position, node);
		trace(t, folder, collection,
		      binding->next == collection
			      ? &items
			      : &(struct part_of){ .kind = ITS_KEYS });
	} else if (binding || str_is(node->name, "each")) {
		items.then = part ? part->then : NULL;
		trace(t, folder,
		      hcl_value(binding ? binding : hcl_top_block(node),
				"for_each"),
		      part && str_is(part->name, "key")
			      ? &(struct part_of){ .kind = ITS_KEYS }
			      : &items);
	} else if (str_is(node->name, "terraform") ||
		   str_is(node->name, "tofu") || str_is(node->name, "var")) {

		t->origins->varies_by_run = true;
	} else if (!str_among(node->name, fixed)) {
		note(&t->origins->unknown, node->parent ? node->parent : node);
	}
}

static void trace_object(struct tracer *t, const struct folder *folder,
			 const struct hcl *object, const struct part_of *part)
{
	if (part->kind == ITS_MEMBER && literal_of(object) &&
	    !literal_of(object)->has_computed_key) {
		trace(t, folder, object_member(t->arena, object, part->name),
		      part->then);
		return;
	}
	HCL_EACH (item, object) {
		struct str key = literal_text(t->arena, item->child);

		trace(t, folder, item->child, NULL);
		if (part->kind == ITS_ITEMS ||
		    (part->kind == ITS_MEMBER &&
		     (!key.ptr || str_equal(key, part->name))))
			trace(t, folder, item->child->next, part->then);
	}
}

/*
 * Any part of a `for` depends on the collection's keys, on the key expression
 * and on the `if`. The collection's items are traced only where the loop
 * variable is used.
 */
static void trace_loop(struct tracer *t, const struct folder *folder,
		       const struct hcl *loop, const struct part_of *part)
{
	const struct hcl *child = hcl_collection(loop);

	trace(t, folder, child, &(struct part_of){ .kind = ITS_KEYS });
	child = child->next;
	if (str_is(loop->name, "{")) {
		trace(t, folder, child, NULL);
		child = child->next;
	}
	if (str_is(loop->name, "%") || !part)
		trace_each(t, folder, child, NULL);
	else if (part->kind != ITS_KEYS)
		trace(t, folder, child, part->then);
	trace(t, folder, child ? child->next : NULL, NULL);
}

static void trace_call(struct tracer *t, const struct folder *folder,
		       const struct hcl *call, const struct part_of *part)
{
	static const char *const impure[] = { "bcrypt", "timestamp",
					      "plantimestamp", "uuid", NULL };
	static const char *const same_shape[] = {
		"coalesce", "coalescelist", "concat", "merge", "reverse",
		"slice",    "tolist",	    "tomap",  "try",   NULL
	};
	const struct hcl *secret = t->origins->secret, *first = call->child;

	if (str_among(call->name, impure))
		note(&t->origins->unknown, call);
	if (str_is(call->name, "sensitive"))
		note(&t->origins->secret, call);
	if (first &&
	    (str_is(call->name, "keys") || str_is(call->name, "length"))) {
		trace(t, folder, first, &(struct part_of){ .kind = ITS_KEYS });
	} else if (first && (str_is(call->name, "element") ||
			     str_is(call->name, "lookup"))) {
		struct str name = literal_text(t->arena, first->next);

		trace(t, folder, first,
		      &(struct part_of){ name.ptr ? ITS_MEMBER : ITS_ITEMS,
					 name, .then = part });
		trace_each(t, folder, first->next, NULL);
	} else if (part && part->kind == ITS_ITEMS &&
		   str_is(call->name, "values")) {
		trace_each(t, folder, first, part);
	} else {
		trace_each(t, folder, first,
			   str_among(call->name, same_shape) ? part : NULL);
	}
	if (str_is(call->name, "nonsensitive"))
		t->origins->secret = secret;
}

/*
 * The condition that chooses a counted list cannot be unknown, or the count
 * would fail already.
 */
static void trace_conditional(struct tracer *t, const struct folder *folder,
			      const struct hcl *node,
			      const struct part_of *part)
{
	const struct hcl *unknown = t->origins->unknown;

	t->conditions++;
	trace(t, folder, node->child, NULL);
	t->conditions--;
	if (part && part->is_counted && t->steps < MAX_STEPS)
		t->origins->unknown = unknown;
	trace_each(t, folder, node->child->next, part);
}

/* A part of x.name or x[key] is a longer path into x. */
static void trace_step(struct tracer *t, const struct folder *folder,
		       const struct hcl *step, const struct part_of *part)
{
	struct part_of wider = { ITS_MEMBER, step->name, .then = part };

	if (step->kind == HCL_INDEX) {
		wider.name = literal_text(t->arena, step->child->next);
		wider.kind = wider.name.ptr ? ITS_MEMBER : ITS_ITEMS;
		trace(t, folder, step->child->next, NULL);
	}
	trace(t, folder, step->child, hcl_ends_in_splat(step) ? NULL : &wider);
}

static void trace(struct tracer *t, const struct folder *folder,
		  const struct hcl *node, const struct part_of *part)
{
	const struct declaration *declaration;

	if (!node)
		return;
	node = hcl_unwrap(node);
	if (literal_of(node) && literal_of(node)->is_constant)
		return;
	declaration = referenced(folder, node);
	t->steps += declaration || node->kind == HCL_NAME;
	if (t->steps >= MAX_STEPS || t->depth >= MAX_DEPTH) {
		t->steps = MAX_STEPS;
		note(&t->origins->unknown, node);
		return;
	}
	t->depth++;
	if (declaration)
		trace_reference(t, declaration, node, part);
	else if (node->kind == HCL_NAME)
		trace_name(t, folder, node, part);
	else if (node->kind == HCL_MEMBER || node->kind == HCL_INDEX)
		trace_step(t, folder, node, part);
	else if (node->kind == HCL_CALL)
		trace_call(t, folder, node, part);
	else if (node->kind == HCL_FOR)
		trace_loop(t, folder, node, part);
	else if (part && node->kind == HCL_OBJECT)
		trace_object(t, folder, node, part);
	else if (part && node->kind == HCL_TUPLE)
		trace_each(t, folder,
			   part->kind == ITS_KEYS ? NULL : node->child,
			   part->then);
	else if (node->kind == HCL_CONDITIONAL)
		trace_conditional(t, folder, node, part);
	else
		trace_each(t, folder, node->child, NULL);
	t->depth--;
}

void trace_origins(struct arena *arena, const struct folder *folder,
		   const struct hcl *node, const struct part_of *part,
		   struct origins *origins)
{
	trace(&(struct tracer){ .arena = arena, .origins = origins }, folder,
	      node, part);
}
