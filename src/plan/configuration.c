#include "plan/configuration.h"

#include "addr/lex.h"

/* Variables and outputs are followed this far; past it, the target is hidden. */
#define MAX_HOPS 24
#define MAX_REFERENCES 256

struct config_module {
	struct arena *arena;
	const struct module *path;
	struct config_block *call; /* NULL for the root */
	struct map blocks;	   /* by TYPE.NAME or module.NAME */
	struct config_block outputs;
	VEC(struct argument *) output_list;
	struct map
		lists; /* the values of its variables, if the plan has them */
};

struct argument {
	const struct json *expression;
	/* Where it leads, for each way in which its user chooses. */
	struct references *reached[CHOICE_TABLE + 1];
};

static struct str block_sign(struct buf *sign, struct str kind, struct str name)
{
	sign->len = 0;
	buf_add(sign, kind);
	buf_putc(sign, '.');
	buf_add(sign, name);
	return buf_str(sign);
}

static struct argument *add_argument(struct config_block *block,
				     struct str name,
				     const struct json *expression)
{
	struct argument *argument =
		MAP_ENSURE(&block->arguments, name, struct argument);

	argument->expression = expression;
	return argument;
}

static struct config_block *add_block(struct config_module *module,
				      struct str kind, struct str name,
				      const struct json *body)
{
	struct buf sign = { .arena = module->arena };
	struct config_block *block =
		MAP_ENSURE(&module->blocks, block_sign(&sign, kind, name),
			   struct config_block);
	const struct json *expressions = json_get(body, STR("expressions"));
	const struct json *each = json_get(body, STR("for_each_expression"));
	const struct json *provisioners = json_get(body, STR("provisioners"));

	block->module = module;
	block->addr = (struct addr){ .module = module->path,
				     .mode = MODE_MANAGED,
				     .type = kind,
				     .name = name };
	block->repetition =
		each ? each : json_get(body, STR("count_expression"));
	block->arguments.arena = module->arena;
	/* Terraform leaves the member out rather than write it empty. */
	block->is_told = !expressions || expressions->child;
	for (const struct json *m = json_first(expressions); m; m = m->next)
		add_argument(block, m->name, m);
	if (provisioners)
		add_argument(block, PROVISIONERS, provisioners);
	return block;
}

static void read_lists(struct config_module *module,
		       const struct json *variables)
{
	for (const struct json *m = json_first(variables); m; m = m->next) {
		const struct json *value = json_get(m, STR("value"));
		struct config_list *list =
			MAP_ENSURE(&module->lists, m->name, struct config_list);

		list->entries.arena = module->arena;
		for (const struct json *entry = json_first(value);
		     entry && json_kind(value) == JSON_OBJECT;
		     entry = entry->next)
			*MAP_ENSURE(&list->entries, entry->name,
				    const struct json *) = entry;
		if (json_kind(value) != JSON_ARRAY)
			continue;
		for (value = value->child; value; value = value->next)
			VEC_ADD(module->arena, list->names,
				json_string(
					json_kind(value) == JSON_OBJECT
						? json_get(value, STR("name"))
						: value));
	}
}

static struct config_module *read_module(struct arena *arena,
					 const struct json *body,
					 const struct module *path)
{
	struct config_module *module = NEW(arena, struct config_module, 1);
	const struct json *m;

	module->arena = module->blocks.arena = module->lists.arena = arena;
	module->path = path;
	module->outputs =
		(struct config_block){ .module = module,
				       .arguments = { .arena = arena },
				       .is_told = true };
	for (m = json_first(json_get(body, STR("outputs"))); m; m = m->next)
		VEC_ADD(arena, module->output_list,
			add_argument(&module->outputs, m->name,
				     json_get(m, STR("expression"))));
	for (m = json_first(json_get(body, STR("resources"))); m; m = m->next)
		if (!str_is(json_string(json_get(m, STR("mode"))), "data"))
			add_block(module, json_string(json_get(m, STR("type"))),
				  json_string(json_get(m, STR("name"))), m);
	for (m = json_first(json_get(body, STR("module_calls"))); m;
	     m = m->next) {
		struct config_block *call =
			add_block(module, STR("module"), m->name, m);
		struct step step = { m->name, NO_KEY };
		struct module tail = { .steps = &step, .depth = 1 };

		call->called = read_module(arena, json_get(m, STR("module")),
					   module_join(arena, path, &tail, 0));
		call->called->call = call;
		/* Only the parts of a joined plan have these. */
		read_lists(call->called, json_get(m, STR("variables")));
	}
	return module;
}

struct config_module *configuration_read(struct arena *arena,
					 const struct plan *plan)
{
	struct json *all = json_expand(arena, plan->configuration);
	struct config_module *root = read_module(
		arena, json_get(all, STR("root_module")), &root_module);

	read_lists(root, json_expand(arena, plan->variables));
	return root;
}

static struct config_block *block_in(const struct config_module *module,
				     struct str kind, struct str name)
{
	struct buf sign = { .arena = module->arena };

	return map_get(&module->blocks, block_sign(&sign, kind, name));
}

struct config_block *config_find(struct config_module *root,
				 const struct addr *addr)
{
	struct config_block *call = NULL;

	for (size_t i = 0; i < addr->module->depth; i++) {
		call = block_in(root, STR("module"),
				addr->module->steps[i].name);
		if (!call || !call->called)
			return NULL;
		root = call->called;
	}
	return addr->mode == MODE_MODULE
		       ? call
		       : block_in(root, addr->type, addr->name);
}

struct config_block *config_outputs(struct config_module *module)
{
	return &module->outputs;
}

bool config_sets(const struct config_block *block, struct str argument)
{
	return block && map_get(&block->arguments, argument);
}

/* One name in an expression, such as module.db["a"].id, in its first parts. */
struct mention {
	struct str text, parts[3];
	struct key key;	   /* the first that it spells */
	size_t keyed_part; /* which that follows */
};

struct mentions {
	VEC(struct mention) list;
};

static struct mention parse_mention(struct arena *arena, struct str text)
{
	struct error ignored = { .arena = arena };
	struct lexer lexer = { cursor_on(text), arena, &ignored, false };
	struct mention mention = { .text = text };

	for (size_t i = 0; i < COUNT_OF(mention.parts); i++) {
		struct key key;

		mention.parts[i] = lex_name(&lexer);
		if (lex_key(&lexer, &key) < 0)
			break;
		if (mention.key.kind == KEY_NONE) {
			mention.key = key;
			mention.keyed_part = i;
		}
		if (!lex_consume(&lexer, "."))
			break;
	}
	return mention;
}

/* Each name is listed again at every shorter length; only the longest counts. */
static bool is_shortened(struct str text, struct str previous)
{
	return previous.len > text.len && str_starts(previous, text) &&
	       (previous.ptr[text.len] == '.' || previous.ptr[text.len] == '[');
}

static void gather_mentions(struct arena *arena, const struct json *expression,
			    struct mentions *found)
{
	const struct json *names = json_get(expression, STR("references"));
	struct str previous = NO_STR;

	if (json_get(expression, STR("constant_value")))
		return;
	if (json_kind(json_first(names)) != JSON_STRING) {
		/* It is a nested block, or a list of them. */
		for (const struct json *m = json_first(expression); m;
		     m = m->next)
			gather_mentions(arena, m, found);
		return;
	}
	for (const struct json *name = names->child; name; name = name->next) {
		if (!is_shortened(name->text, previous))
			VEC_ADD(arena, found->list,
				parse_mention(arena, name->text));
		previous = name->text;
	}
}

static bool starts_with(const struct mention *mention, const char *word)
{
	return mention && str_is(mention->parts[0], word);
}

static bool is_each_value(const struct mention *mention)
{
	return mention && starts_with(mention, "each") &&
	       str_is(mention->parts[1], "value");
}

static bool is_own_key(const struct mention *mention)
{
	return starts_with(mention, "each") || starts_with(mention, "count");
}

static bool is_named_value(const struct mention *mention)
{
	return starts_with(mention, "local") || starts_with(mention, "var");
}

/* One expression being followed. */
struct trace {
	struct config_module *module;
	const struct json *repetition; /* of the block that it is in */
	struct reference outer; /* how its user chooses, without a target */
	size_t hops;
	struct references *found;
};

static bool repeats_over_a_name(const struct trace *t)
{
	return json_first(json_get(t->repetition, STR("references"))) != NULL;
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
	bool is_value = is_named_value(mention) || starts_with(mention, "each");

	if (mention->key.kind != KEY_NONE && !is_value)
		return (struct reference){ .choice = CHOICE_LITERAL,
					   .literal = mention->key };
	if (mention->parts[2].len && !is_named_value(mention) &&
	    !starts_with(mention, "module"))
		return t->outer;
	if (starts_with(next, "count"))
		return (struct reference){ .choice = CHOICE_INDEX };
	if (is_each_value(next) &&
	    (next->parts[2].len || repeats_over_a_name(t)))
		return (struct reference){ .choice = CHOICE_VALUE };
	if (starts_with(next, "each"))
		return (struct reference){ .choice = CHOICE_EACH_KEY };
	if (is_named_value(next) && leads_to_own_key(next, end))
		return (struct reference){ .choice = CHOICE_TABLE };
	return t->outer;
}

/* Whether the mention after this one is what stands in its bracket. */
static bool is_indexed(const struct mention *mention, const struct mention *end)
{
	if (mention->key.kind != KEY_NONE || is_own_key(mention) ||
	    starts_with(mention, "var"))
		return false;
	return !mention->parts[2].len ||
	       (starts_with(mention, "module") && mention + 1 < end &&
		starts_with(mention + 1, "local"));
}

static void add_reference(struct arena *arena, struct references *found,
			  struct reference reference)
{
	if (found->list.count >= MAX_REFERENCES)
		reference = (struct reference){ 0 };
	for (size_t i = 0; i < found->list.count; i++) {
		const struct reference *known = &found->list.items[i];

		if (known->target == reference.target &&
		    known->hidden_in == reference.hidden_in &&
		    known->choice == reference.choice &&
		    key_equal(known->literal, reference.literal))
			return;
	}
	VEC_ADD(arena, found->list, reference);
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

	for (size_t i = 0, count = found ? found->list.count : 0; i < count;
	     i++) {
		struct reference reference = found->list.items[i];

		if (reference.choice == CHOICE_LITERAL &&
		    reference.literal.kind == KEY_NONE)
			reference.literal = how.literal;
		add_reference(t->module->arena, t->found, reference);
	}
}

/* An output of several names may be a slice or a concatenation, with indexes of its own. */
static bool may_renumber(const struct trace *t, const struct mention *mention,
			 struct reference how, const struct argument *output)
{
	struct mentions all = { 0 };

	if (output &&
	    (how.choice == CHOICE_INDEX ||
	     (mention->key.kind == KEY_INT && mention->keyed_part == 2)))
		gather_mentions(t->module->arena, output->expression, &all);
	return all.list.count > 1;
}

static void follow_outputs(const struct trace *t, const struct mention *mention,
			   struct reference how)
{
	const struct config_block *call =
		block_in(t->module, STR("module"), mention->parts[1]);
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
	} else if (starts_with(mention, "local") ||
		   starts_with(mention, "data")) {
		how.hidden_in = t->module->path;
		if (!is_in_bracket)
			add_reference(t->module->arena, t->found, how);
	} else if (starts_with(mention, "var")) {
		if (call)
			follow_argument(
				t, call,
				map_get(&call->arguments, mention->parts[1]),
				how);
	} else if (starts_with(mention, "module")) {
		follow_outputs(t, mention, how);
	} else {
		how.target = block_in(t->module, mention->parts[0],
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
	for (size_t i = 0; i < all.list.count; i++) {
		const struct mention *mention = &all.list.items[i],
				     *end = all.list.items + all.list.count;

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

struct sources {
	struct map seen;
	uint64_t sum;
	size_t count;
	const struct config_list *list; /* the last of them, if it is one */
};

static const struct config_list *list_named(const struct config_module *module,
					    const struct mention *mention)
{
	return starts_with(mention, "var") && mention->key.kind == KEY_NONE
		       ? map_get(&module->lists, mention->parts[1])
		       : NULL;
}

/* The expression that a mention only passes on, if any, and the module that it is in. */
static const struct json *behind(const struct mention *mention,
				 const struct config_module **module)
{
	const struct config_block *block =
		block_in(*module, mention->parts[0], mention->parts[1]);
	const struct config_block *call = (*module)->call;
	const struct argument *given = NULL;

	if (starts_with(mention, "var") && call) {
		given = map_get(&call->arguments, mention->parts[1]);
		*module = call->module;
	} else if (block && (block->repetition || !block->called)) {
		return block->repetition;
	} else if (block) {
		*module = block->called;
		given = map_get(&block->called->outputs.arguments,
				mention->parts[2]);
	}
	return given ? given->expression : NULL;
}

/* Returns whether the expression mentions anything. */
static bool add_sources(struct sources *s, const struct config_module *module,
			const struct json *expression, size_t hops)
{
	struct mentions all = { 0 };

	gather_mentions(s->seen.arena, expression, &all);
	for (size_t i = 0; i < all.list.count; i++) {
		const struct mention *mention = &all.list.items[i];
		const struct config_module *origin = module;
		const struct json *passed_on = behind(mention, &origin);
		uint64_t hash = hash_mix(str_hash(module->path->text),
					 str_hash(mention->text));

		if (!map_add(&s->seen, BYTES_OF(hash)) ||
		    (hops < MAX_HOPS &&
		     add_sources(s, origin, passed_on, hops + 1)))
			continue;
		s->sum += hash;
		s->count++;
		s->list = list_named(module, mention);
	}
	return all.list.count > 0;
}

struct config_source config_source(const struct config_block *block)
{
	struct arena scratch = { 0 };
	struct sources s = { .seen = { .arena = &scratch } };

	if (block)
		add_sources(&s, block->module, block->repetition, 0);
	arena_release(&scratch);
	return (struct config_source){ s.sum, s.count == 1 ? s.list : NULL };
}

bool config_skips_items(const struct config_block *block, size_t instances)
{
	struct arena scratch = { 0 };
	struct mentions all = { 0 };
	bool skips = false;

	if (block)
		gather_mentions(&scratch, block->repetition, &all);
	for (size_t i = 0; i < all.list.count; i++) {
		const struct mention *mention = &all.list.items[i];
		const struct config_list *list =
			list_named(block->module, mention);

		skips |= list && list->names.count > instances;
	}
	arena_release(&scratch);
	return skips;
}
