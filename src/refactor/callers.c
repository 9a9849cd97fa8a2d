/* Lists the callers of a module, and asks each for values. See callers.h. */

#include "refactor/callers.h"

#include "base/path.h"
#include "config/spelled.h"
#include "config/tfvars.h"

struct inquiry inquiry_new(struct arena *arena, const struct config *config)
{
	struct map empty = { .arena = arena };

	return (struct inquiry){ arena, config, false, { empty },
				 empty, empty,	empty };
}

const struct root *root_of(const struct config *config,
			   const struct folder *folder)
{
	VEC_EACH_PTR (const struct root *root, config->roots)
		if (root->folder == folder)
			return root;
	return NULL;
}

static bool is_auto_loaded(struct arena *arena, const struct root *root,
			   const char *path)
{
	return tfvars_is_automatic(path_name(path)) &&
	       !strcmp(path_directory(arena, path),
		       path_real(arena, root->path));
}

static void add_setting(struct arena *arena, struct nodes *settings,
			const struct hcl *body)
{
	if (body)
		VEC_ADD(arena, *settings, body);
}

const struct nodes *settings_of(struct arena *arena,
				const struct config *config,
				const struct root *root,
				const struct hcl *variant)
{
	struct nodes *settings = NEW(arena, struct nodes, 1);

	for (size_t i = 0; root && i < root->variable_files.count; i++)
		if (is_auto_loaded(arena, root, root->variable_files.items[i]))
			add_setting(arena, settings,
				    tfvars_tree(config,
						root->variable_files.items[i]));
	if (hcl_is(variant, HCL_BLOCK, "run")) {
		add_setting(
			arena, settings,
			hcl_find(variant->parent, HCL_BLOCK, STR("variables")));
		variant = hcl_find(variant, HCL_BLOCK, STR("variables"));
	}
	add_setting(arena, settings, variant);
	return settings;
}

/*
 * Move `scope` down into `module`. False if a call on the way has no local
 * code.
 */
static bool enter_module(struct arena *arena, struct scope *scope,
			 const struct module *module)
{
	for (size_t i = 0; i < module->depth; i++) {
		const struct declaration *call =
			folder_named(arena, scope->folder, STR("module"),
				     module->steps[i].name);

		if (!call || !call->called)
			return false;
		*scope = scope_inside(arena, *scope, call);
	}
	return true;
}

/*
 * Add the caller for one module instance. `answers` is the list that its probe
 * gave, in the order of the questions; or NULL.
 */
static void add_planned(struct inquiry *inquiry, struct caller caller,
			const struct json *answers)
{
	const struct probe *probe;
	struct callers *planned;

	if (!enter_module(inquiry->arena, &caller.scope, caller.module))
		return;
	probe = map_get(&inquiry->probes.by_folder,
			BYTES_OF(caller.scope.folder));
	if (probe && answers) {
		caller.answers = NEW(inquiry->arena, const struct json *,
				     probe->questions.count);
		answers = json_first(answers);
		for (size_t i = 0; answers && i < probe->questions.count;
		     i++, answers = answers->next)
			caller.answers[i] = answers;
	}
	planned = MAP_ENSURE(&inquiry->planned, BYTES_OF(caller.scope.folder),
			     struct callers);
	VEC_ADD(inquiry->arena, *planned, caller);
}

void inquiry_learn(struct inquiry *inquiry, const struct evidence *evidence)
{
	static const struct json nothing;
	struct arena *arena = inquiry->arena;
	struct nodes *settings = (struct nodes *)settings_of(
		arena, inquiry->config, evidence->root, NULL);
	struct caller caller = { evidence->root,
				 { evidence->root->folder,
				   .settings = settings },
				 .evidence = evidence };
	struct map seen = { .arena = arena };

	/*
	 * A unit's plan reads copies of its own files, which are among the
	 * settings already.
	 */
	VEC_EACH (const char *variable_file, evidence->variable_files)
		if (!evidence->root->is_unit ||
		    !tfvars_is_automatic(path_name(variable_file)))
			add_setting(
				arena, settings,
				tfvars_tree(inquiry->config, variable_file));
	VEC_EACH_PTR (const struct reading *reading, evidence->readings) {
		caller.module = reading->module;
		map_add(&seen, caller.module->text);
		add_planned(inquiry, caller,
			    reading->answers ? reading->answers : &nothing);
	}
	for (size_t i = 0; i < evidence->state->module_count; i++) {
		caller.module = evidence->state->modules[i]->path;
		if (map_add(&seen, caller.module->text))
			add_planned(inquiry, caller, NULL);
	}
	inquiry->callers = (struct map){ .arena = arena };
}

static void add_variant(struct inquiry *inquiry, struct callers *callers,
			struct caller caller, const struct hcl *variant)
{
	caller.variant = variant;
	caller.scope.settings = settings_of(inquiry->arena, inquiry->config,
					    caller.root, variant);
	VEC_ADD(inquiry->arena, *callers, caller);
}

static bool is_among(const struct nodes *settings, const struct hcl *file)
{
	VEC_EACH (const struct hcl *setting, *settings)
		if (setting == file)
			return true;
	return false;
}

/*
 * Whether that call of that root was planned; and, unless `file` is NULL,
 * planned with that .tfvars file.
 */
static bool was_planned(const struct callers *planned,
			const struct caller *caller, const struct hcl *file)
{
	for (size_t i = 0; planned && i < planned->count; i++) {
		const struct caller *other = &planned->items[i];

		if (other->root == caller->root &&
		    module_same_call(other->module, caller->module) &&
		    (!file || is_among(other->scope.settings, file)))
			return true;
	}
	return false;
}

/*
 * Add the callers on one call path that no plan has covered: the root's plain
 * run, each .tfvars file that needs -var-file, and each run block of its tests.
 */
static void add_unplanned(struct inquiry *inquiry, struct callers *callers,
			  struct caller caller)
{
	const struct callers *planned =
		map_get(&inquiry->planned, BYTES_OF(caller.scope.folder));
	const struct strings *files = &caller.root->variable_files;

	if (!was_planned(planned, &caller, NULL))
		add_variant(inquiry, callers, caller, NULL);
	VEC_EACH (const char *path, *files) {
		const struct hcl *file = tfvars_tree(inquiry->config, path);

		if (file &&
		    !is_auto_loaded(inquiry->arena, caller.root, path) &&
		    !was_planned(planned, &caller, file))
			add_variant(inquiry, callers, caller, file);
	}
	VEC_EACH (const struct hcl *run, caller.root->folder->runs)
		add_variant(inquiry, callers, caller, run);
}

const struct callers *callers_of(struct inquiry *inquiry,
				 const struct folder *folder)
{
	struct callers *callers =
		MAP_ENSURE(&inquiry->callers, BYTES_OF(folder), struct callers);
	const struct callers *planned =
		map_get(&inquiry->planned, BYTES_OF(folder));
	const struct config *config = inquiry->config;
	struct caller alone = { .scope.folder = folder,
				.module = &root_module };

	if (callers->count)
		return callers;
	for (size_t i = 0; planned && i < planned->count; i++)
		VEC_ADD(inquiry->arena, *callers, planned->items[i]);
	VEC_EACH_PTR (const struct call_path *path, folder->paths)
		VEC_EACH_PTR (const struct root *root, config->roots)
			if (root->folder == path->root)
				add_unplanned(inquiry, callers,
					      (struct caller){
						      root,
						      { folder,
							.calls = path->calls },
						      .module = path->module });
	if (folder->is_root)
		return callers;
	VEC_EACH (const struct hcl *run, folder->runs)
		add_variant(inquiry, callers, alone, run);
	add_variant(inquiry, callers, alone, NULL);
	return callers;
}

/*
 * The number of the question in its folder's probe, counted from 1. A new
 * question is added while `is_asking` is set, and otherwise gives 0.
 */
static size_t number_of(struct arena *scratch, struct inquiry *inquiry,
			const struct folder *folder, const char *question)
{
	struct str name =
		str_printf(scratch, "%zu %s", folder->position, question);
	size_t *number = map_get(&inquiry->numbers, name);
	struct probe *probe;

	if (number || !inquiry->is_asking)
		return number ? *number : 0;
	probe = MAP_ENSURE(&inquiry->probes.by_folder, BYTES_OF(folder),
			   struct probe);
	strings_add(inquiry->arena, &probe->questions,
		    arena_printf(inquiry->arena, "%s", question));
	return *MAP_ENSURE(&inquiry->numbers, name, size_t) =
		       probe->questions.count;
}

/* Whether the value is known throughout, with no null anywhere in it. */
static bool is_complete(const struct json *value)
{
	const struct json *part = json_first(value);

	while (part && is_complete(part))
		part = part->next;
	return json_kind(value) > JSON_NULL && !part;
}

struct answer ask(struct arena *scratch, struct inquiry *inquiry,
		  const struct caller *caller, const char *question,
		  const struct hcl *node)
{
	struct spelled spelled =
		node ? spelled_find(scratch, caller->scope, node)
		     : (struct spelled){ 0 };
	const struct json *value =
		node ? spelled_value(scratch, &spelled) : NULL;
	size_t number = 0;

	if (caller->answers ||
	    (inquiry->is_asking && (spelled.varies || !is_complete(value))))
		number = number_of(scratch, inquiry, caller->scope.folder,
				   question);
	if (!number || !caller->answers)
		return (struct answer){ value, .is_guess = spelled.is_guess };
	value = caller->answers[number - 1];
	return (struct answer){ json_kind(value) > JSON_NULL ? value : NULL,
				.secret = value ? value->flags : JSON_ABSENT };
}

const char *caller_name(struct arena *arena, const struct caller *caller)
{
	const char *place =
		path_label(caller->root ? caller->root->path : NULL);

	if (is_only_defaults(caller))
		return "the defaults of its module";
	if (caller->variant)
		place = caller->variant->kind == HCL_FILE
				? caller->variant->name.ptr
				: hcl_place(arena, caller->variant);
	return caller->module->depth
		       ? arena_printf(arena, "%.*s in %s",
				      STR_ARG(caller->module->text), place)
		       : place;
}
