/*
 * Follows an argument through variables and outputs to the resources behind it.
 *
 * A plan does not show an expression, only its references in order. So
 * subnet_id = aws_subnet.a[count.index].id comes as ["aws_subnet.a",
 * "count.index"]. What stood in a bracket is guessed from the reference that
  * comes next.
 */

#include "plan/config_module.h"

#define MAX_REFERENCES 256

static bool is_each_value(const struct raw_ref *ref)
{
	return ref && ref_starts(ref, "each") && str_is(ref->parts[1], "value");
}

static bool is_own_key(const struct raw_ref *ref)
{
	return ref_starts(ref, "each") || ref_starts(ref, "count");
}

static bool is_named_value(const struct raw_ref *ref)
{
	return ref_starts(ref, "local") || ref_starts(ref, "var");
}

/* One expression being followed. */
struct trace {
	struct config_module *module;
	/* The count or for_each of the block that the expression is in. */
	const struct json *repetition;
	/*
	 * How the expression that uses this one picks an instance, as
	 * var.ids[count.index] does for the argument `ids`. It has no target.
	 */
	struct reference outer;
	size_t hops;
	struct references *found;
};

/*
 * Whether each.value may differ from each.key. A for_each that shows neither
 * references nor a constant is taken for a literal set, such as toset(["a"]).
 */
static bool may_repeat_over_a_map(const struct trace *t)
{
	return json_first(json_get(t->repetition, STR("references"))) ||
	       json_first(json_get(t->repetition, STR("constant_value")));
}

/*
 * Whether each.* or count.* comes after at most three locals or variables, as
 * in index(local.all, local.some[count.index]).
 */
static bool leads_to_own_key(const struct raw_ref *ref,
			     const struct raw_ref *end)
{
	for (int named = 0; named < 3 && ref < end && is_named_value(ref);
	     named++)
		ref++;
	return ref < end && is_own_key(ref);
}

/*
 * Guess how `ref` picks an instance. A literal key is part of the reference.
 * Any other bracket is not shown, but the references inside it come next. A
 * reference that goes on to an attribute, such as t.a.id, has no bracket.
 */
static struct reference choice_of(const struct trace *t,
				  const struct raw_ref *ref,
				  const struct raw_ref *end)
{
	const struct raw_ref *next = ref + 1 < end ? ref + 1 : NULL;
	bool is_value = is_named_value(ref) || ref_starts(ref, "each");

	if (ref->key.kind != KEY_NONE && !is_value)
		return (struct reference){ .choice = CHOICE_LITERAL,
					   .literal = ref->key };
	if (ref->parts[2].len && !is_named_value(ref) &&
	    !ref_starts(ref, "module"))
		return t->outer;
	if (ref_starts(next, "count"))
		return (struct reference){ .choice = CHOICE_INDEX };
	if (is_each_value(next) &&
	    (next->parts[2].len || may_repeat_over_a_map(t)))
		return (struct reference){ .choice = CHOICE_VALUE };
	if (ref_starts(next, "each"))
		return (struct reference){ .choice = CHOICE_EACH_KEY };
	if (is_named_value(next) && leads_to_own_key(next, end))
		return (struct reference){ .choice = CHOICE_TABLE };
	return t->outer;
}

/* Whether the next reference is probably the content of a bracket on `ref`. */
static bool is_indexed(const struct raw_ref *ref, const struct raw_ref *end)
{
	if (ref->key.kind != KEY_NONE || is_own_key(ref) ||
	    ref_starts(ref, "var"))
		return false;
	return !ref->parts[2].len ||
	       (ref_starts(ref, "module") && ref + 1 < end &&
		ref_starts(ref + 1, "local"));
}

/*
 * Add a reference once. Past the limit, one unknown target stands for the rest.
 */
static void add_reference(struct arena *arena, struct references *found,
			  struct reference reference)
{
	if (found->count >= MAX_REFERENCES)
		reference = (struct reference){ 0 };
	VEC_EACH_PTR (struct reference *known, *found)
		if (known->target == reference.target &&
		    known->choice == reference.choice &&
		    key_equal(known->literal, reference.literal))
			return;
	VEC_ADD(arena, *found, reference);
}

static void follow(const struct trace *t, const struct json *expression);

/*
 * The resources that `argument` leads to. The cache is set before the search,
 * so a cycle ends here.
 */
static const struct references *reach(struct argument *argument,
				      struct reference outer, size_t hops)
{
	struct config_block *block = argument->block;
	struct references **known = &argument->reached[outer.choice];
	struct trace t = { block->module,
			   block->repetition,
			   { .choice = outer.choice },
			   .hops = hops };

	if (!*known) {
		*known = t.found =
			NEW(block->module->arena, struct references, 1);
		follow(&t, argument->expression);
	}
	return *known;
}

/*
 * Add what a module's argument or output leads to. The cache has no literal
 * keys of the user of that value, so the key is filled in from `how`.
 */
static void follow_argument(const struct trace *t, struct argument *argument,
			    struct reference how)
{
	const struct references *found =
		argument ? reach(argument, how, t->hops + 1) : NULL;

	for (size_t i = 0, count = found ? found->count : 0; i < count; i++) {
		struct reference reference = found->items[i];

		if (reference.choice == CHOICE_LITERAL &&
		    reference.literal.kind == KEY_NONE)
			reference.literal = how.literal;
		add_reference(t->module->arena, t->found, reference);
	}
}

static bool has_output_index(const struct raw_ref *ref)
{
	return ref->key.kind == KEY_INT && ref->keyed_part == 2;
}

/*
 * Whether an index into an output may differ from the index of the resource. An
 * output with several references may be a slice or a concatenation.
 */
static bool may_renumber(const struct trace *t, const struct raw_ref *ref,
			 struct reference how, const struct argument *output)
{
	struct raw_refs all = { 0 };

	if (output && (how.choice == CHOICE_INDEX || has_output_index(ref)))
		gather_refs(t->module->arena, output->expression, &all);
	return all.count > 1;
}

/* Follow module.m.out into that output, or module.m into all the outputs. */
static void follow_outputs(const struct trace *t, const struct raw_ref *ref,
			   struct reference how)
{
	const struct config_block *call =
		config_block_in(t->module, STR("module"), ref->parts[1]);
	struct config_module *inner = call ? call->called : NULL;
	struct argument *output;

	if (!inner)
		return;
	if (!ref->parts[2].len) {
		VEC_EACH (struct argument *any, inner->output_list)
			follow_argument(t, any, how);
		return;
	}
	output = map_get(&inner->outputs.arguments, ref->parts[2]);
	if (may_renumber(t, ref, how, output))
		how = (struct reference){ 0 };
	follow_argument(t, output, how);
}

/*
 * Add the resources behind one reference. each.value leads to whatever the
 * for_each refers to. A local or a data source is an unknown target. Inside a
 * bracket, those three only pick an instance, and lead nowhere.
 */
static void follow_ref(const struct trace *t, const struct raw_ref *ref,
		       struct reference how, bool is_in_bracket)
{
	struct config_block *call = t->module->call;

	if (is_each_value(ref)) {
		struct trace each = { t->module,
				      .outer.choice = CHOICE_EACH_KEY,
				      .hops = t->hops + 1, .found = t->found };

		if (!is_in_bracket)
			follow(&each, t->repetition);
	} else if (ref_starts(ref, "local") || ref_starts(ref, "data")) {
		if (!is_in_bracket)
			add_reference(t->module->arena, t->found, how);
	} else if (ref_starts(ref, "var")) {
		if (call)
			follow_argument(
				t, map_get(&call->arguments, ref->parts[1]),
				how);
	} else if (ref_starts(ref, "module")) {
		follow_outputs(t, ref, how);
	} else {
		how.target = config_block_in(t->module, ref->parts[0],
					     ref->parts[1]);
		if (how.target)
			add_reference(t->module->arena, t->found, how);
	}
}

static void follow(const struct trace *t, const struct json *expression)
{
	struct raw_refs all = { 0 };

	if (t->hops > MAX_HOPS) {
		add_reference(t->module->arena, t->found,
			      (struct reference){ 0 });
		return;
	}
	gather_refs(t->module->arena, expression, &all);
	for (size_t i = 0; i < all.count; i++) {
		const struct raw_ref *ref = &all.items[i],
				     *end = all.items + all.count;

		follow_ref(t, ref, choice_of(t, ref, end),
			   i && is_indexed(ref - 1, end));
	}
}

const struct references *config_references(struct config_block *block,
					   struct str argument)
{
	static const struct references none;
	struct argument *found =
		block ? map_get(&block->arguments, argument) : NULL;

	return found ? reach(found, (struct reference){ 0 }, 0) : &none;
}
