/*
 * Rewrites the references to a converted block, which was a list and is now a
 * map:
 *
 *   x[0]     x[var.names[0]], or x["a"] where only a literal may stand
 *   x[*].id  [for name in var.names : x[name].id], or values(x)[*].id
 *
 * Also rewrites the references to a number that is no longer counted. Serves
 * conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "hcl/write.h"

/*
 * Whether the reference is evaluated in the sample's caller. A reference from
 * another folder is an address, which names one instance of the module.
 */
static bool concerns(struct conversion *v, const struct member *member,
		     const struct reference *reference,
		     const struct sample *sample)
{
	const struct caller *caller = sample->caller;
	const struct hcl *top = hcl_top_block(reference->node);
	struct str address = hcl_text(v->arena, reference->node, HCL_CANONICAL);

	if (reference->usage == USED_IN_TEST
		    ? caller->variant != top &&
			      (str_is(top->name, "run") || !caller->variant ||
			       caller->variant->parent != top->parent)
		    : !sample->is_relevant ||
			      (reference->usage == USED_AS_IMPORT &&
			       hcl_is(caller->variant, HCL_BLOCK, NULL)))
		return false;
	if (reference->folder == member->block->folder)
		return reference->usage != USED_IN_TEST ||
		       !caller->module->depth;
	return caller->root && caller->root->folder == reference->folder &&
	       str_is(address, arena_printf(v->arena, "%.*s.%s",
					    STR_ARG(caller->module->text),
					    member->block->spelling));
}

/*
 * The key that a literal index has wherever the reference is evaluated. Absent
 * if they differ; `*is_open` if one is not known.
 */
static struct str literal_key(struct conversion *v, const struct member *member,
			      const struct reference *reference, int64_t index,
			      bool *is_open)
{
	struct str key = NO_STR;

	for (size_t i = 0; index >= 0 && i < member->group->samples.count;
	     i++) {
		const struct sample *sample = &member->group->samples.items[i];

		if (!concerns(v, member, reference, sample))
			continue;
		*is_open |= !sample->has_keys;
		if (!sample->has_keys || (size_t)index >= sample->keys.count)
			continue;
		if (key.ptr && !str_equal(key, sample->keys.items[index]))
			return NO_STR;
		key = sample->keys.items[index];
	}
	return *is_open ? NO_STR : key;
}

static void write_text(struct conversion *v, const struct member *member,
		       const struct reference *reference,
		       const struct hcl *node, const char *text)
{
	struct rewrite *rewrite = rewrite_add(v, WRITE_TEXT, node, member);

	rewrite->folder = reference->folder;
	rewrite->text = text;
}

/*
 * Replace a literal index by its key. Returns 1 if it did, 0 if not, or -1
 * after a refusal, which needs `must`. Only the last step is written, since an
 * address may go through a call that converts too.
 */
static int write_literal(struct conversion *v, const struct member *member,
			 const struct reference *reference,
			 const struct hcl *step, bool must)
{
	int64_t index = hcl_whole_number(step->child->next);
	bool is_open = false;
	struct str key = literal_key(v, member, reference, index, &is_open);

	if (key.ptr && str_is(step->name, "["))
		write_text(v, member, reference, step->child->next,
			   quoted_text(v->arena, key));
	else if (key.ptr)
		write_text(v, member, reference, step,
			   arena_printf(v->arena, "%.*s[%s]",
					STR_ARG(step->child->text),
					quoted_text(v->arena, key)));
	if (key.ptr || !must || (is_open && v->stage <= LISTING))
		return key.ptr != NULL;
	if (index < 0)
		return refuse_at(
			v->err, step,
			"this index of %s is computed, and only a literal key may stand here; write one for each instance",
			member->block->spelling);
	return refuse_at(
		v->err, step,
		is_open ? "only a literal key of %s may stand here, and it is not known; give a state or --keys, or use tfrekey where it can plan"
			: "only a literal key of %s may stand here, and this index has no one key in all callers; take this reference out first",
		member->block->spelling);
}

static bool is_node(void *context, const struct hcl *node)
{
	return node == context;
}

/*
 * module.m[list[0]] waits for the whole module, which is a cycle if the
 * reference feeds that module.
 */
static bool would_make_cycle(struct conversion *v, const struct member *member,
			     const struct hcl *node)
{
	return member->block->kind == DECLARED_CALL &&
	       reaches(v->arena, member->block->folder, member->block->node,
		       (struct search){ is_node, .context = (void *)node });
}

/* Whether the old indexes were in the keys' sorted order, as values() is. */
static bool is_in_order_of_keys(const struct group *group)
{
	return !group->is_pinned && !group->expression &&
	       (group->shape == SHAPE_MAP ||
		(group->shape == SHAPE_STRINGS &&
		 group->leader->order == ORDER_SORTED));
}

/* The function whose first argument `node` is; or empty. */
static struct str consumer_of(const struct hcl *node)
{
	node = hcl_wrapped(node);
	return node->parent->kind == HCL_CALL && node->parent->child == node
		       ? node->parent->name
		       : NO_STR;
}

static bool ignores_order(const struct hcl *node)
{
	static const char *const functions[] = {
		"alltrue",	   "anytrue",	  "contains", "length", "one",
		"setintersection", "setsubtract", "setunion", "sort",	"sum",
		"toset",	   NULL
	};

	return str_among(consumer_of(node), functions);
}

/*
 * `for i, r in x : r.id` becomes `for i, name in var.names : x[name].id`, if
 * nothing in it could hide that name.
 */
static bool rewrite_loop(struct conversion *v, const struct member *member,
			 const struct hcl *loop)
{
	const struct hcl *collection = hcl_collection(loop),
			 *binder = loop->child->next == collection
					   ? loop->child
					   : loop->child->next;

	for (const struct hcl *node = loop->child; node;
	     node = hcl_next(node, loop, true))
		if (node->kind == HCL_FOR || node->kind == HCL_SPLAT)
			return false;
	if (member->conditions.count || member->group->is_set)
		return false;
	rewrite_add(v, WRITE_LOOP_LIST, collection, member);
	rewrite_add(v, WRITE_LOOP_NAME, binder, member)->inner = loop;
	for (const struct hcl *node = collection; node;
	     node = hcl_next(node, loop, true))
		if (is_loop_variable(node, binder))
			rewrite_add(v, WRITE_LOOP_ITEM, node, member)->inner =
				loop;
	return true;
}

/*
 * A loop that makes a map, without the index and without grouping, gives the
 * same for any order.
 */
static bool is_orderless(const struct hcl *loop)
{
	return str_is(loop->name, "{") &&
	       loop->child->next->kind != HCL_BINDER &&
	       !str_find(loop->text, STR("..."));
}

/*
 * Rewrite x alone, or with a splat, which was a list in the order of the
 * indexes. Keep that order unless whatever takes the list ignores it.
 */
static void replace_list(struct conversion *v, const struct member *member,
			 const struct reference *reference,
			 const struct hcl *splat)
{
	const struct hcl *node = reference->node, *loop = node->parent;
	const struct hcl *whole = splat ? hcl_splat_end(splat) : node;

	if (splat || loop->kind != HCL_FOR || hcl_collection(loop) != node)
		loop = NULL;
	if (str_is(consumer_of(whole), "length") ||
	    (loop && is_orderless(loop))) {
		if (splat)
			write_text(v, member, reference, whole,
				   str_cstr(v->arena, node->text));
	} else if (ignores_order(whole) || is_in_order_of_keys(member->group)) {
		rewrite_add(v, WRITE_TEXT, node, member)->text = arena_printf(
			v->arena, "values(%s)", member->block->spelling);
	} else {
		member->group->needs_order |= !is_inside_rewrite(v, whole);
		if (!loop || !rewrite_loop(v, member, loop))
			rewrite_add(v, WRITE_LIST, whole, member)->inner =
				splat;
	}
}

/*
 * Rewrite x[INDEX]. A block that keeps `count = 3`, and has element(x[*].id,
 * count.index), would get another x when an item is removed. So today's order
 * is written down for it.
 */
static void write_instance(struct conversion *v, const struct member *member,
			   const struct reference *reference,
			   struct access access)
{
	const struct declaration *user = declared_by(
		v->arena, reference->folder, hcl_top_block(access.node));
	const struct counting *counting =
		counting_of(v->converter->census, user);
	struct rewrite *rewrite =
		rewrite_add(v, WRITE_INSTANCE, access.node, member);
	struct group *group = member->group;

	rewrite->access = access;
	rewrite->keeps_order =
		counting && counting->count.kind != COUNTS_TOGGLE &&
		!member_of(v, user) && indexes_in(v->arena, access.index).count;
	if (!rewrite->keeps_order)
		group->needs_order |= !is_key_now(v, access.index);
	else if (!group->order.comment)
		group->order.comment = arena_printf(
			v->arena, "The order in which %s picks them by index.",
			user->spelling);
}

/* Rewrite a reference in an ordinary expression: one instance, or the list. */
static int replace_value(struct conversion *v, const struct member *member,
			 const struct reference *reference)
{
	const struct hcl *step = hcl_step_after(reference->node),
			 *splat = hcl_is(step, HCL_SPLAT, NULL) ? step : NULL;
	struct access access = access_of_collection(v->arena, reference->folder,
						    splat ? hcl_splat_end(splat)
							  : reference->node);
	int status = 0;

	if (hcl_binding(reference->node, STR("var")) ||
	    hcl_binding(reference->node, STR("local")))
		return refuse_at(
			v->err, reference->node,
			"a loop variable here is called local or var, and would hide the list of %s; rename it",
			member->block->spelling);
	if (!access.node || !access.view.block) {
		replace_list(v, member, reference, splat);
		return 0;
	}
	if (access.node == step && hcl_whole_number(access.index) >= 0) {
		bool must = would_make_cycle(v, member, reference->node);

		if (must || member->group->is_pinned ||
		    reference->usage == USED_IN_TEST)
			status =
				write_literal(v, member, reference, step, must);
	}
	if (!status)
		write_instance(v, member, reference, access);
	return status < 0 ? -1 : 0;
}

static int replace_reference(struct conversion *v, const struct member *member,
			     const struct reference *reference)
{
	const struct hcl *step = hcl_step_after(reference->node);

	if (reference->usage == USED_AS_ADDRESS ||
	    (step && rewrite_of(v, step)))
		return 0;
	if ((reference->usage == USED_AS_VALUE ||
	     reference->usage == USED_IN_TEST) &&
	    reference->folder == member->block->folder &&
	    !(reference->usage == USED_IN_TEST &&
	      str_is(hcl_enclosing(reference->node, HCL_ATTRIBUTE)->name,
		     "target")))
		return replace_value(v, member, reference);
	if (!hcl_is(step, HCL_INDEX, NULL))
		return 0;
	/*
	 * Drop the index: Terraform waits for the whole block either way, and
	 * the reference stays valid when that item is removed.
	 */
	if (reference->usage == USED_IN_DEPENDS_ON && !hcl_step_after(step)) {
		write_text(v, member, reference, step,
			   str_cstr(v->arena, reference->node->text));
		return 0;
	}
	return write_literal(v, member, reference, step, true) < 0 ? -1 : 0;
}

/*
 * After `count = var.n` is gone, var.n no longer says how many there are, so
 * whatever else reads it gets the length of the list.
 */
static void replace_number(struct conversion *v, const struct member *member)
{
	const struct declaration *number = referenced(
		member->block->folder, member->counting->count.number);

	if (!number || number->kind < DECLARED_VARIABLE)
		return;
	VEC_EACH_PTR (const struct reference *use, number->references)
		if (!hcl_is(hcl_top_block(use->node), HCL_BLOCK, "variable"))
			rewrite_add(v, WRITE_LENGTH, use->node, member);
}

int references_replace(struct conversion *v, struct group *group)
{
	VEC_EACH (const struct member *member, group->members)
		VEC_EACH_PTR (const struct reference *reference,
			      member->block->references)
			if (replace_reference(v, member, reference) < 0)
				return -1;
	VEC_EACH (const struct member *member, group->counters)
		replace_number(v, member);
	return 0;
}
