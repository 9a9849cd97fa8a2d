#include "plan/configuration.h"

#include "plan/config_module.h"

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

static struct config_list *read_list(struct arena *arena,
				     const struct json *value)
{
	struct config_list *list = NEW(arena, struct config_list, 1);

	list->entries.arena = arena;
	for (const struct json *m = json_first(value); m; m = m->next) {
		if (value->kind == JSON_OBJECT)
			*MAP_ENSURE(&list->entries, m->name,
				    const struct json *) = m;
		else
			VEC_ADD(arena, list->names,
				json_string(m->kind == JSON_OBJECT
						    ? json_get(m, STR("name"))
						    : m));
	}
	return list;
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
	const struct json *written = json_get(each, STR("constant_value"));
	const struct json *provisioners = json_get(body, STR("provisioners"));

	block->module = module;
	block->addr = (struct addr){ .module = module->path,
				     .mode = MODE_MANAGED,
				     .type = kind,
				     .name = name };
	block->repetition =
		each ? each : json_get(body, STR("count_expression"));
	if (json_kind(written) == JSON_OBJECT)
		block->written_map = read_list(module->arena, written);
	block->arguments.arena = module->arena;
	/* Terraform leaves the member out rather than write it empty. */
	block->is_told = !expressions || expressions->child;
	for (const struct json *m = json_first(expressions); m; m = m->next)
		add_argument(block, m->name, m);
	if (provisioners)
		add_argument(block, PROVISIONERS, provisioners);
	return block;
}

static void add_strings(struct map *strings, const struct json *value)
{
	if (json_string(value).len)
		map_add(strings, json_string(value));
	for (const struct json *m = json_first(value); m; m = m->next)
		add_strings(strings, m);
}

static void read_variables(struct config_module *module,
			   const struct json *variables)
{
	add_strings(module->given, variables);
	for (const struct json *m = json_first(variables); m; m = m->next)
		*map_at(&module->lists, m->name) =
			read_list(module->arena, json_get(m, STR("value")));
}

static struct config_module *read_module(struct arena *arena,
					 const struct json *body,
					 const struct module *path,
					 struct map *given)
{
	struct config_module *module = NEW(arena, struct config_module, 1);
	const struct json *m;

	module->arena = module->blocks.arena = module->lists.arena = arena;
	module->path = path;
	module->given = given;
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

		call->called =
			read_module(arena, json_get(m, STR("module")),
				    module_join(arena, path, &tail, 0), given);
		call->called->call = call;
		/* Only the parts of a joined plan have these. */
		read_variables(call->called, json_get(m, STR("variables")));
	}
	return module;
}

struct config_module *configuration_read(struct arena *arena,
					 const struct plan *plan)
{
	struct json *all = json_expand(arena, plan->configuration);
	struct map *given = NEW(arena, struct map, 1);
	struct config_module *root;

	given->arena = arena;
	root = read_module(arena, json_get(all, STR("root_module")),
			   &root_module, given);
	read_variables(root, json_expand(arena, plan->variables));
	return root;
}

bool config_is_given(const struct config_module *root, struct str text)
{
	return map_get(root->given, text) != NULL;
}

struct config_block *config_block_in(const struct config_module *module,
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
		call = config_block_in(root, STR("module"),
				       addr->module->steps[i].name);
		if (!call || !call->called)
			return NULL;
		root = call->called;
	}
	return addr->mode == MODE_MODULE
		       ? call
		       : config_block_in(root, addr->type, addr->name);
}

struct config_block *config_outputs(struct config_module *module)
{
	return &module->outputs;
}

bool config_sets(const struct config_block *block, struct str argument)
{
	return block && map_get(&block->arguments, argument);
}
