/*
 * Any text that parses must be written back byte for byte, and each conversion
 * of it must be refused, or parse.
 */

#include "edit/patch.h"
#include "fuzz.h"
#include "hcl/write.h"
#include "refactor/convert/convert.h"

static void convert(struct arena *arena, const struct config *config,
		    const struct declaration *block, const char *keys)
{
	struct error err = { .arena = arena };
	struct rule *rule =
		rule_parse(arena,
			   &(struct rule_text){ .selector = block->spelling,
						.keys = keys },
			   &err);
	struct converter *converter =
		rule ? convert_begin(arena, config, &rule, 1, &err) : NULL;
	struct edits edits = { .arena = arena };

	if (!converter || convert_edit(converter, &edits) < 0)
		return;
	REQUIRE(edits_settle(&edits, &err) == 0);
	patch_write(&(struct buf){ .arena = arena }, &edits, NULL);
	for (size_t i = 0; i < edits.files.count; i++)
		REQUIRE(hcl_parse(arena, "", edits.files.items[i]->after, NULL,
				  &err));
}

void fuzz(struct arena *arena, struct str input, struct error *err)
{
	struct hcl *tree = hcl_parse(arena, "main.tf", input, NULL, err);
	struct folder folder = { .path = ".",
				 .is_root = true,
				 .is_single = true };
	struct source source = { { "main.tf", input, input },
				 tree,
				 .folder = &folder,
				 .twin = &source };
	struct config config = { 0 };

	if (!tree)
		return;
	tree->notes = &source;
	REQUIRE(str_equal(hcl_text(arena, source.tree, HCL_AS_IT_IS), input));
	REQUIRE(hcl_align(arena, input).ptr);
	VEC_ADD(arena, folder.sources, &source);
	VEC_ADD(arena, folder.paths,
		(struct call_path){ &folder, .module = &root_module });
	VEC_ADD(arena, config.roots, (struct root){ ".", .folder = &folder });
	VEC_ADD(arena, config.folders, &folder);
	folder_index(arena, &folder);
	convert_list(&(struct buf){ .arena = arena }, &config, LIST_RECORDS);
	for (size_t i = 0; i < folder.declarations.list.count; i++) {
		convert(arena, &config, folder.declarations.list.items[i],
			NULL);
		convert(arena, &config, folder.declarations.list.items[i],
			"a,b,c");
	}
}
