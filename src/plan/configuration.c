/* Reads the modules, blocks and arguments of a plan's "configuration". */

#include "plan/config_module.h"

#include "addr/parts.h"

static struct str block_key(struct arena *arena, struct str kind,
			    struct str name)
{
	struct buf key = { .arena = arena };

	buf_add(&key, kind);
	buf_putc(&key, '.');
	buf_add(&key, name);
	return buf_str(&key);
}

static struct argument *add_argument(struct config_block *block,
				     struct str name,
				     const struct json *expression)
{
	struct argument *argument =
		MAP_ENSURE(&block->arguments, name, struct argument);

	*argument = (struct argument){ name, block, .expression = expression };
	return argument;
}

static struct config_block *add_block(struct config_module *module,
				      struct str kind, struct str name,
				      const struct json *body)
{
	struct config_block *block = MAP_ENSURE(
		&module->blocks, block_key(module->arena, kind, name),
		struct config_block);
	const struct json *expressions = json_get(body, STR("expressions"));
	const struct json *each = json_get(body, STR("for_each_expression"));
	const struct json *provisioners = json_get(body, STR("provisioners"));

	VEC_ADD(module->arena, module->block_list, block);
	block->module = module;
	block->addr = (struct addr){ .module = module->path,
				     .mode = MODE_MANAGED,
				     .type = kind,
				     .name = name };
	block->has_for_each = each != NULL;
	block->repetition =
		each ? each : json_get(body, STR("count_expression"));
	block->arguments.arena = module->arena;
	/*
	 * Terraform omits "expressions" for a block without arguments. It never
	 * writes an empty one, so that says nothing about the block.
	 */
	block->lists_arguments = !expressions || expressions->child;
	JSON_EACH (m, expressions)
		add_argument(block, m->name, m);
	if (provisioners)
		add_argument(block, PROVISIONERS, provisioners);
	return block;
}

static struct config_module *read_module(struct arena *arena,
					 const struct json *body,
					 const struct module *path)
{
	struct config_module *module = NEW(arena, struct config_module, 1);
	const struct json *m;

	module->arena = module->blocks.arena = arena;
	module->path = path;
	module->outputs =
		(struct config_block){ .module = module,
				       .arguments = { .arena = arena },
				       .lists_arguments = true };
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
	}
	return module;
}

static struct config_module *read_root(struct arena *arena,
				       const struct plan *plan,
				       const struct module *path)
{
	struct json *all = json_expand(arena, plan->configuration);

	return read_module(arena, json_get(all, STR("root_module")), path);
}

/* The root of a joined plan calls each part, and has the outputs of them all. */
struct config_module *configuration_read(struct arena *arena,
					 const struct plan *plan)
{
	struct config_module *root = read_root(arena, plan, &root_module);

	for (size_t i = 0; i < plan->part_count; i++) {
		const struct module *path = part_module(arena, i);
		struct config_block *call =
			add_block(root, STR("module"), path->steps->name, NULL);

		call->called = read_root(arena, &plan->parts[i], path);
		call->called->call = call;
		VEC_EACH (struct argument *output, call->called->output_list)
			map_put(&root->outputs.arguments,
				output_of_part(arena, output->name, i), output);
	}
	return root;
}

void config_add_singles(const struct config_module *module,
			struct config_blocks *singles)
{
	VEC_EACH (const struct config_block *block, module->block_list) {
		if (!block->repetition && block->called)
			config_add_singles(block->called, singles);
		else if (!block->repetition)
			VEC_ADD(module->arena, *singles, block);
	}
}

struct config_block *config_block_in(const struct config_module *module,
				     struct str kind, struct str name)
{
	return map_get(&module->blocks, block_key(module->arena, kind, name));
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
