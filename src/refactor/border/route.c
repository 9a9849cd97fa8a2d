/*
 * blocks_change_module() of border.h: takes blocks along the route between two
 * modules, with one crossing for each call, and creates missing modules.
 */

#include "refactor/border/crossing.h"

#include "base/file.h"
#include "config/load.h"

#include <errno.h>

/* Create an empty module, with its call just before the first of the blocks. */
static int make_module(struct editor *e, const struct folder *outer,
		       struct str name, const struct block_moves *moves,
		       const char *directory)
{
	static const char *const files[] = { "main.tf", "variables.tf",
					     "outputs.tf", "versions.tf" };
	const char *real = path_real(
			   e->arena,
			   directory
				   ? directory
				   : arena_printf(e->arena, "%s/modules/%.*s",
						  outer->path, STR_ARG(name))),
		   *path = path_relative(e->arena, path_real(e->arena, "."),
					 real);
	const struct declaration *first = NULL;
	struct strings names;

	VEC_EACH_PTR (const struct block_move *move, *moves) {
		const struct declaration *block =
			folder_find(outer, str_from(move->spelling));

		if (check_declared_once(e, block) < 0)
			return -1;
		if (!first || (block->node->parent == first->node->parent &&
			       block->node->line < first->node->line))
			first = block;
	}
	if (directory_list(e->arena, path, &names) < 0 && errno != ENOENT)
		return error_at(
			e->err, NULL,
			"cannot make a module in %s: %s; name another place with --source",
			path, strerror(errno));
	for (size_t i = 0; i <= names.count; i++)
		if (i ? is_code_name(names.items[i - 1])
		      : config_folder(e->arena, e->config, path) != NULL)
			return error_refuse(
				e->err,
				"%s has code already, which a new call would bring in; name another place with --source, or, to share that module, edit the code by hand and run 'tfrekey find'",
				path);
	for (size_t i = 0; i < COUNT_OF(files); i++)
		editor_append(e, path_from(e->arena, path, files[i]), "",
			      outer);
	path = path_relative(e->arena, path_real(e->arena, outer->path), real);
	path = quoted_text(e->arena, str_from(path_as_source(e->arena, path)));
	draft_add_block(&e->draft, first, BEFORE,
			arena_printf(e->arena,
				     "module \"%.*s\" {\n  source = %s\n}",
				     STR_ARG(name), path));
	e->changes_calls = true;
	return editor_step(e);
}

/*
 * Make one crossing. In a module on the way, a block takes any free name. In
 * the last one it must get the name that was asked for.
 */
static int cross(struct editor *e, const struct declaration *call,
		 bool is_inward, struct block_moves *moves, bool is_last)
{
	struct crossing x = crossing_new(e, call, is_inward);

	x.is_new = is_inward &&
		   !config_folder(e->arena, e->first, call->called->path) &&
		   !call->called->declarations.count;
	if (check_single_call(&x) < 0)
		return -1;
	VEC_EACH_PTR (struct block_move *move, *moves) {
		const struct declaration *block =
			folder_find(x.from, str_from(move->spelling));
		struct moving_item *moving = moving_add(&x, block, block->node);

		if (is_last && check_name_free(e, x.to, block, move->name) < 0)
			return -1;
		moving->wanted = move->name;
		moving_take_name(&x, moving);
		move->spelling = spelling_of(&x, block);
	}
	moving_add_exclusive(&x);
	return crossing_make(&x) < 0 ? -1 : is_last ? 0 : editor_tidy(e);
}

static const struct folder *folder_at(struct editor *e,
				      const struct module *path, size_t depth)
{
	return folder_of_module(e->arena, config_home(e->config),
				module_prefix(e->arena, path, depth));
}

static const struct declaration *call_at(struct editor *e,
					 const struct module *path, size_t step)
{
	const struct folder *folder = folder_at(e, path, step);

	return folder ? folder_named(e->arena, folder, STR("module"),
				     path->steps[step].name)
		      : NULL;
}

int blocks_change_module(struct editor *e, struct block_moves *moves,
			 const struct module *from, const struct module *to,
			 const char *directory)
{
	size_t shared = module_shared_names(from, to);
	const struct folder *known = folder_at(e, to, to->depth);

	if (!folder_at(e, from, from->depth))
		return error_refuse(
			e->err,
			"another part of this command has taken %.*s away; give this move a command of its own",
			STR_ARG(from->text));
	if (directory && known &&
	    known != config_folder(e->arena, e->config, directory))
		return error_refuse(
			e->err,
			"the code of the target is in %s already; leave out --source",
			known->path);
	for (size_t depth = from->depth; depth > shared; depth--)
		if (cross(e, call_at(e, from, depth - 1), false, moves,
			  depth - 1 == shared && shared == to->depth) < 0)
			return -1;
	for (size_t depth = shared; depth < to->depth; depth++) {
		bool is_last = depth + 1 == to->depth;

		if ((!call_at(e, to, depth) &&
		     make_module(e, folder_at(e, to, depth),
				 to->steps[depth].name, moves,
				 is_last ? directory : NULL) < 0) ||
		    cross(e, call_at(e, to, depth), true, moves, is_last) < 0)
			return -1;
	}
	return 0;
}
