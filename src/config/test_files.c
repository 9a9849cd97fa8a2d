/*
 * loader_index_tests() of load.h: finds which module each run block of a
 * .tftest.hcl file tests, and notes its references to that module.
 */

#include "config/load.h"

#include "base/path.h"

/*
 * The folder that a block of a test file refers to: the one that has the tests,
 * unless a nested `module` block names another. NULL if that one is not loaded.
 */
static struct folder *tested_by(struct loader *l, struct folder *folder,
				const struct hcl *block)
{
	const struct hcl *module = hcl_find(block, HCL_BLOCK, STR("module"));
	struct module_source source =
		source_read(l->arena, hcl_value(module, "source"));
	const char *path;

	if (!module)
		return folder;
	if (source.kind != SOURCE_LOCAL)
		return NULL;
	path = path_joined(l->arena, folder->path, source.path);
	return (struct folder *)config_folder(l->arena, l->config, path);
}

/*
 * A test reads an output as output.NAME, or as run.LABEL.NAME after an earlier
 * run.
 */
static void index_outputs(struct loader *l, struct folder *folder,
			  const struct hcl *file)
{
	struct map runs = { .arena = l->arena };

	HCL_WALK (node, file) {
		const struct folder *tested = NULL;
		const struct declaration *output;

		if (hcl_is(node, HCL_BLOCK, "run") && node->child)
			map_put(&runs, node->child->name,
				tested_by(l, folder, node));
		else if (hcl_is_pair(node, "output", NULL))
			tested = tested_by(l, folder, hcl_top_block(node));
		else if (node->kind == HCL_MEMBER &&
			 hcl_is_pair(node->child, "run", NULL))
			tested = map_get(&runs, node->child->name);
		output = tested ? folder_output(l->arena, tested, node->name)
				: NULL;
		if (output)
			reference_add(l->arena, output,
				      (struct reference){ node, USED_IN_TEST,
							  tested });
	}
}

/* Add the references and the run blocks in the folder's test files. */
void loader_index_tests(struct loader *l, struct folder *folder)
{
	VEC_EACH (const struct source *source, folder->sources) {
		if (source->is_test)
			index_outputs(l, folder, source->tree);
		for (const struct hcl *block = hcl_child(source->tree, 0);
		     block && source->is_test; block = block->next) {
			struct folder *tested = tested_by(l, folder, block);

			if (tested)
				references_add(l->arena, tested, block);
			if (tested && hcl_is(block, HCL_BLOCK, "run"))
				VEC_ADD(l->arena, tested->runs, block);
		}
	}
}
