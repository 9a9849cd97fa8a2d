/* The graph of module calls, for config.h and load.h. */

#include "config/load.h"

#include "base/bounds.h"

static bool is_single_call(const struct declaration *call)
{
	return call->folder->is_single && !call->again && !is_repeated(call);
}

/*
 * Extend each path of each caller by its call. If the paths are too many, here
 * or in a caller, keep none, since a partial list would mislead.
 */
void folder_find_paths(struct arena *arena, struct folder *folder)
{
	const struct declarations *callers = &folder->callers;

	folder->is_single =
		!callers->count || (!folder->is_root && callers->count == 1 &&
				    is_single_call(callers->items[0]));
	if (folder->is_root)
		VEC_ADD(arena, folder->paths,
			(struct call_path){ folder, &root_module, NULL });
	VEC_EACH (const struct declaration *caller, *callers) {
		const struct folder *outer = caller->folder;

		if (!outer->paths.count ||
		    folder->paths.count + outer->paths.count > MAX_CALL_PATHS) {
			folder->paths.count = 0;
			return;
		}
		VEC_EACH (struct call_path path, outer->paths) {
			struct call_chain chain = { caller, path.calls };

			path.calls = arena_copy(arena, &chain, sizeof(chain));

			path.module =
				declaration_addr(arena, caller, path.module)
					.module;
			VEC_ADD(arena, folder->paths, path);
		}
	}
}

const struct module *path_from_home(const struct config *config,
				    const struct folder *folder)
{
	VEC_EACH_PTR (const struct call_path *path, folder->paths)
		if (path->root == config_home(config))
			return path->module;
	return NULL;
}

const struct module *usual_path(const struct config *config,
				const struct folder *folder)
{
	const struct module *path = path_from_home(config, folder);

	if (path)
		return path;
	return folder->paths.count ? folder->paths.items[0].module
				   : &root_module;
}

const struct folder *folder_of_module(struct arena *scratch,
				      const struct folder *folder,
				      const struct module *module)
{
	for (size_t i = 0; folder && i < module->depth; i++) {
		const struct declaration *call = folder_named(
			scratch, folder, STR("module"), module->steps[i].name);

		folder = call ? call->called : NULL;
	}
	return folder;
}

void folders_mark(bool *marks, const struct folder *folder)
{
	if (!folder || marks[folder->position])
		return;
	marks[folder->position] = true;
	VEC_EACH (const struct declaration *declaration, folder->declarations)
		folders_mark(marks, declaration->called);
}

const bool *folders_under(struct arena *arena, const struct config *config,
			  const struct folder *folder)
{
	bool *marks = NEW(arena, bool, config->folders.count);

	folders_mark(marks, folder);
	return marks;
}

int folders_check(const struct config *config, const bool *folders,
		  struct error *err)
{
	int status = 0;

	for (size_t i = 0; i < config->folders.count; i++)
		if (folders[i] && config->folders.items[i]->faults)
			status = error_take(
				err, config->folders.items[i]->faults, false);
	return status;
}
