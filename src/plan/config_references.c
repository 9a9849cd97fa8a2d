#include "plan/config_references.h"

#include "plan/config_module.h"
#include "plan/mention.h"

#define MAX_REFERENCES 256

static bool is_each_value(const struct mention *mention)
{
	return mention && mention_starts(mention, "each") &&
	       str_is(mention->parts[1], "value");
}

static bool is_own_key(const struct mention *mention)
{
	return mention_starts(mention, "each") ||
	       mention_starts(mention, "count");
}

static bool is_named_value(const struct mention *mention)
{
	return mention_starts(mention, "local") ||
	       mention_starts(mention, "var");
}

/* One expression being followed. */
struct trace {
	struct config_module *module;
	const struct json *repetition; /* of the block that it is in */
	struct reference outer; /* how its user chooses, without a target */
	size_t hops;
	struct references *found;
};

/* Else it is taken for a set that is written out, whose values are its keys. */
static bool may_repeat_over_a_map(const struct trace *t)
{
	return json_first(json_get(t->repetition, STR("references"))) ||
	       json_first(json_get(t->repetition, STR("constant_value")));
}

/* As in index(local.all, local.some[count.index]). */
static bool leads_to_own_key(const struct mention *mention,
			     const struct mention *end)
{
	for (int named = 0;
	     named < 3 && mention < end && is_named_value(mention); named++)
		mention++;
	return mention < end && is_own_key(mention);
}

/* A bracket is not shown, but what stands in it comes next. */
static struct reference choice_of(const struct trace *t,
				  const struct mention *mention,
				  const struct mention *end)
{
	const struct mention *next = mention + 1 < end ? mention + 1 : NULL;
	bool is_value =
		is_named_value(mention) || mention_starts(mention, "each");

	if (mention->key.kind != KEY_NONE && !is_value)
		return (struct reference){ .choice = CHOICE_LITERAL,
					   .literal = mention->key };
	if (mention->parts[2].len && !is_named_value(mention) &&
	    !mention_starts(mention, "module"))
		return t->outer;
	if (mention_starts(next, "count"))
		return (struct reference){ .choice = CHOICE_INDEX };
	if (is_each_value(next) &&
	    (next->parts[2].len || may_repeat_over_a_map(t)))
		return (struct reference){ .choice = CHOICE_VALUE };
	if (mention_starts(next, "each"))
		return (struct reference){ .choice = CHOICE_EACH_KEY };
	if (is_named_value(next) && leads_to_own_key(next, end))
		return (struct reference){ .choice = CHOICE_TABLE };
	return t->outer;
}

/* Whether the mention after this one is what stands in its bracket. */
static bool is_indexed(const struct mention *mention, const struct mention *end)
{
	if (mention->key.kind != KEY_NONE || is_own_key(mention) ||
	    mention_starts(mention, "var"))
		return false;
	return !mention->parts[2].len ||
	       (mention_starts(mention, "module") && mention + 1 < end &&
		mention_starts(mention + 1, "local"));
}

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

static const struct references *reach(struct config_block *block,
				      struct argument *argument,
				      struct reference outer, size_t hops)
{
	struct references **known = &argument->reached[outer.choice];
	struct trace t = { block->module,
			   block->repetition,
			   { .choice = outer.choice },
			   hops,
			   NULL };

	if (!*known) {
		*known = t.found =
			NEW(block->module->arena, struct references, 1);
		follow(&t, argument->expression);
	}
	return *known;
}

static void follow_argument(const struct trace *t, struct config_block *block,
			    struct argument *argument, struct reference how)
{
	const struct references *found =
		argument ? reach(block, argument, how, t->hops + 1) : NULL;

	for (size_t i = 0, count = found ? found->count : 0; i < count; i++) {
		struct reference reference = found->items[i];

		if (reference.choice == CHOICE_LITERAL &&
		    reference.literal.kind == KEY_NONE)
			reference.literal = how.literal;
		add_reference(t->module->arena, t->found, reference);
	}
}

static bool has_output_index(const struct mention *mention)
{
	return mention->key.kind == KEY_INT && mention->keyed_part == 2;
}

/* An output of several names may be a slice or a concatenation, with indexes of its own. */
static bool may_renumber(const struct trace *t, const struct mention *mention,
			 struct reference how, const struct argument *output)
{
	struct mentions all = { 0 };

	if (output && (how.choice == CHOICE_INDEX || has_output_index(mention)))
		gather_mentions(t->module->arena, output->expression, &all);
	return all.count > 1;
}

static void follow_outputs(const struct trace *t, const struct mention *mention,
			   struct reference how)
{
	const struct config_block *call =
		config_block_in(t->module, STR("module"), mention->parts[1]);
	struct config_module *inner = call ? call->called : NULL;

	if (inner && mention->parts[2].len) {
		struct argument *output =
			map_get(&inner->outputs.arguments, mention->parts[2]);

		if (may_renumber(t, mention, how, output))
			how = (struct reference){ 0 };
		follow_argument(t, &inner->outputs, output, how);
	}
	for (size_t i = 0;
	     inner && !mention->parts[2].len && i < inner->output_list.count;
	     i++)
		follow_argument(t, &inner->outputs, inner->output_list.items[i],
				how);
}

static void follow_mention(const struct trace *t, const struct mention *mention,
			   struct reference how, bool is_in_bracket)
{
	struct config_block *call = t->module->call;

	if (is_each_value(mention)) {
		struct trace each = { t->module,
				      NULL,
				      { .choice = CHOICE_EACH_KEY },
				      t->hops + 1,
				      t->found };

		if (!is_in_bracket)
			follow(&each, t->repetition);
	} else if (mention_starts(mention, "local") ||
		   mention_starts(mention, "data")) {

		if (!is_in_bracket)
			add_reference(t->module->arena, t->found, how);
	} else if (mention_starts(mention, "var")) {
		if (call)
			follow_argument(
				t, call,
				map_get(&call->arguments, mention->parts[1]),
				how);
	} else if (mention_starts(mention, "module")) {
		follow_outputs(t, mention, how);
	} else {
		how.target = config_block_in(t->module, mention->parts[0],
					     mention->parts[1]);
		if (how.target)
			add_reference(t->module->arena, t->found, how);
	}
}

static void follow(const struct trace *t, const struct json *expression)
{
	struct mentions all = { 0 };

	if (t->hops > MAX_HOPS) {
		add_reference(t->module->arena, t->found,
			      (struct reference){ 0 });
		return;
	}
	gather_mentions(t->module->arena, expression, &all);
	for (size_t i = 0; i < all.count; i++) {
		const struct mention *mention = &all.items[i],
				     *end = all.items + all.count;

		follow_mention(t, mention, choice_of(t, mention, end),
			       i && is_indexed(mention - 1, end));
	}
}

const struct references *config_references(struct config_block *block,
					   struct str argument)
{
	static const struct references none;
	struct argument *found =
		block ? map_get(&block->arguments, argument) : NULL;

	return found ? reach(block, found, (struct reference){ 0 }, 0) : &none;
}
