/*
 * module_dissolve() of border.h: all of a module's blocks move out to its
 * caller, and every variable and output is inlined.
 */

#include "refactor/border/crossing.h"

#include "base/file.h"

/*
 * A state that is behind still needs the module's moved and removed blocks.
 * They go to the caller, with module.NAME in front of their addresses.
 */
static void hoist(struct crossing *x, const struct hcl *block)
{
	struct moving_item *moving = moving_add(x, NULL, block);

	HCL_EACH (end, block)
		if (hcl_is(end, HCL_ATTRIBUTE, "from") ||
		    hcl_is(end, HCL_ATTRIBUTE, "to"))
			draft_insert(&moving->draft, end->child, BEFORE,
				     arena_printf(x->arena, "%s.",
						  x->call->spelling));
}

/* Handle the blocks of a file that are not declarations, or refuse them. */
static int add_other_blocks(struct crossing *x, const struct source *source)
{
	static const char *const known[] = {
		"data",	    "ephemeral", "locals",   "module", "output",
		"resource", "terraform", "variable", NULL
	};

	if (!source->tree)
		return error_refuse(
			x->e->err,
			"%s is JSON, which is not edited; write it as a .tf file first",
			source->input.name);
	HCL_EACH (block, source->tree) {
		if (hcl_is(block, HCL_BLOCK, "moved") ||
		    hcl_is(block, HCL_BLOCK, "removed"))
			hoist(x, block);
		else if (hcl_is(block, HCL_BLOCK, "check"))
			moving_add(x, NULL, block);
		else if (!str_among(block->name, known) &&
			 (!str_is(block->name, "provider") ||
			  configured_provider(x->from, NO_STR)))
			return refuse_at(
				x->e->err, block,
				"this %.*s block would mean something else in the caller; move it there by hand first",
				STR_ARG(block->name));
	}
	return 0;
}

/*
 * Move every declaration but the variables and outputs. Those whose names are
 * free in the caller go first, so that no renamed one takes such a name.
 */
static void add_declarations(struct crossing *x)
{
	const struct declarations *all = &x->from->declarations;
	struct addr call = declaration_addr(x->arena, x->call, &root_module);

	for (int clashes = 0; clashes <= 1; clashes++) {
		VEC_EACH (const struct declaration *declaration, *all) {
			struct moving_item *moving;
			struct declaration renamed = *declaration;
			struct addr from, to;

			if (declaration->kind == DECLARED_VARIABLE ||
			    declaration->kind == DECLARED_OUTPUT ||
			    clashes !=
				    (folder_find(
					     x->to,
					     str_from(declaration->spelling)) !=
				     NULL))
				continue;
			moving = moving_add(x, declaration, declaration->node);
			moving_take_name(x, moving);
			moving->wanted = moving->name;
			renamed.name = moving->name;
			from = declaration_addr(x->arena, declaration,
						call.module);
			to = declaration_addr(x->arena, &renamed, &root_module);
			if (declaration->kind <= DECLARED_CALL)
				editor_move(x->e, x->to, from, to);
		}
	}
}

/* Each use of the call as a value must read one named output. */
static int check_references(struct crossing *x)
{
	VEC_EACH_PTR (const struct reference *reference, x->call->references) {
		const struct hcl *read;

		if ((reference->usage == USED_AS_VALUE ||
		     reference->usage == USED_IN_TEST) &&
		    (names_objects(reference)
			     ? !hcl_step_after(reference->node)
			     : !port_read(x, x->to, reference->node, &read)))
			return refuse_at(
				x->e->err, reference->node,
				"this does not plainly read one output of %s, so no value can take its place; write it as %s.OUTPUT first",
				x->call->spelling, x->call->spelling);
	}
	return 0;
}

/*
 * Delete the module's code and its tests, which test a module that is gone. A
 * file stays if a link shares it with another directory. Warn of the other
 * files, which the user may want; hidden ones, such as .terraform, and the
 * tests directory are not worth a warning.
 */
static void delete_code(struct editor *e, const struct folder *folder)
{
	struct strings names, left = { 0 };

	VEC_EACH (const struct source *source, folder->sources)
		if (!path_is_link(source->input.name) &&
		    source->next_link == source)
			edits_rewrite(&e->edits, &source->input, NO_STR);
	directory_list(e->arena, folder->path, &names);
	VEC_EACH (const char *name, names)
		if (*name != '.' && strcmp(name, "tests") != 0 &&
		    !edits_find(&e->edits,
				path_from(e->arena, folder->path, name)))
			strings_add(e->arena, &left, name);
	if (left.count)
		error_warn(e->err,
			   "%s still has %s; delete what you no longer need",
			   folder->path, strings_joined(e->arena, &left, ", "));
}

int module_dissolve(struct editor *e, const struct declaration *call)
{
	const struct folder *inner = call->called;

	struct str heading;
	struct crossing x;

	if (!inner)
		return refuse_at(
			e->err, call->node,
			"the source of %s is not a local path, so its code is not here to take; copy the module into this tree first",
			call->spelling);
	x = crossing_new(e, call, false);
	x.dissolves = true;
	x.keeps_files = inner->callers.count > 1 || inner->is_root ||
			!knows_callers(e, inner);
	if (check_single_call(&x) < 0 || check_references(&x) < 0)
		return -1;
	VEC_EACH (struct source *source, inner->sources)
		if (!source->is_test && add_other_blocks(&x, source) < 0)
			return -1;
	add_declarations(&x);
	heading = str_trim(str_between(hcl_own_lines(call->node).ptr,
				       call->node->text.ptr));
	x.heading = heading.len ? arena_printf(e->arena, "%.*s\n\n",
					       STR_ARG(heading))
				: NULL;
	draft_remove(&e->draft, call->folder, call->node);
	if (crossing_make(&x) < 0)
		return -1;
	if (!x.keeps_files)
		delete_code(e, inner);
	return 0;
}
