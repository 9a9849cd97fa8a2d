/*
 * Any text that parses must be written back byte for byte, and each conversion
 * or move of it must be refused, or parse.
 */

#include "base/file.h"
#include "edit/patch.h"
#include "fuzz.h"
#include "hcl/write.h"
#include "refactor/convert/convert.h"
#include "refactor/mv/mv.h"

#include <stdlib.h>
#include <unistd.h>

static void require_parsing(struct arena *arena, const struct edits *edits)
{
	patch_write(&(struct buf){ .arena = arena }, edits, NULL);
	for (size_t i = 0; i < edits->files.count; i++) {
		struct str text = edits->files.items[i]->after;

		text = str_skip(text,
				str_starts(text, STR("\xef\xbb\xbf")) ? 3 : 0);
		REQUIRE(!text.len ||
			hcl_parse(arena, "", text, NULL,
				  &(struct error){ .arena = arena }));
	}
}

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
	require_parsing(arena, &edits);
}

/* A move reads its edited code again, so this needs a real directory. */
static char directory[] = "/tmp/tfrekey-fuzz.XXXXXX",
	    path[sizeof(directory) + sizeof("/main.tf")];

static void remove_directory(void)
{
	unlink(path);
	rmdir(directory);
}

static void move(struct arena *arena, const struct config *config,
		 const char *from, const char *to, const char *condition)
{
	struct error err = { .arena = arena };
	struct rule_text text = { from, .to = to };
	struct edits edits = { .arena = arena };
	struct refactoring refactoring;
	struct rule *rule;

	mv_allow_reserved(arena, &text);
	rule = rule_parse(arena, &text, &err);
	if (rule &&
	    mv_as_refactoring(
		    arena, config, &rule, 1,
		    (struct mv_options){ condition, .has_no_plans = true },
		    &refactoring, &err) == 0 &&
	    refactoring.edit(refactoring.context, &edits,
			     &(struct placed_moves){ 0 }) == 0)
		require_parsing(arena, &edits);
}

static void move_some(struct arena *arena, struct str input)
{
	struct error err = { .arena = arena };
	struct config config;
	const struct declarations *all;

	if (!*path) {
		REQUIRE(mkdtemp(directory) && atexit(remove_directory) == 0);
		memcpy(path, arena_printf(arena, "%s/main.tf", directory),
		       sizeof(path) - 1);
	}
	REQUIRE(file_write(path, input, WRITE_OVER, &err) == 0);
	if (config_read(arena, directory, &config, &err) < 0)
		return;
	all = &config_home(&config)->declarations;
	for (size_t i = all->count > 4 ? all->count - 4 : 0; i < all->count;
	     i++) {
		const char *name = declaration_name(all->items[i]),
			   *first = arena_printf(arena, "%s[0]", name);

		move(arena, &config, name, arena_printf(arena, "%s_2", name),
		     NULL);
		move(arena, &config, name,
		     arena_printf(arena, "module.m.%s", name), NULL);
		move(arena, &config, name, first, "true");
		move(arena, &config, first, name, NULL);
		move(arena, &config, arena_printf(arena, "%s[\"a\"]", name),
		     arena_printf(arena, "%s[\"b c\"]", name), NULL);
		move(arena, &config, spelled_as(arena, all->items[i], STR("*")),
		     spelled_as(arena, all->items[i], STR("all[\"{1}\"]")),
		     NULL);
	}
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
				 .next_link = &source };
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
	for (size_t i = 0; i < folder.declarations.count; i++) {
		convert(arena, &config, folder.declarations.items[i], NULL);
		convert(arena, &config, folder.declarations.items[i], "a,b,c");
	}
	move_some(arena, input);
}
