/* Reads .tfvars files, and finds what sets a variable. See tfvars.h. */

#include "config/tfvars.h"

#include "base/file.h"
#include "base/path.h"
#include "config/load.h"
#include "json/tree.h"

bool is_tfvars_name(const char *name)
{
	static const char *const endings[] = { ".tfvars", ".tfvars.json",
					       NULL };

	return path_ends(name, endings);
}

static bool is_auto_name(const char *name)
{
	static const char *const endings[] = { ".auto.tfvars",
					       ".auto.tfvars.json", NULL };

	return path_ends(name, endings);
}

bool tfvars_is_automatic(const char *name)
{
	return is_auto_name(name) || !strcmp(name, "terraform.tfvars") ||
	       !strcmp(name, "terraform.tfvars.json");
}

static int compare_paths(const void *left, const void *right)
{
	const char *a = *(const char *const *)left,
		   *b = *(const char *const *)right;

	return is_auto_name(a) != is_auto_name(b)
		       ? is_auto_name(a) - is_auto_name(b)
		       : strcmp(a, b);
}

void tfvars_sort(struct strings *paths)
{
	VEC_SORT(*paths, compare_paths);
}

struct strings tfvars_in(struct arena *arena, const char *directory)
{
	struct strings names = { 0 }, paths = { 0 };

	directory_list(arena, directory, &names);
	VEC_EACH (const char *name, names)
		if (is_tfvars_name(name))
			strings_add(arena, &paths,
				    path_from(arena,
					      path_real(arena, directory),
					      name));
	tfvars_sort(&paths);
	return paths;
}

int tfvars_add_names(struct arena *arena, const char *path, struct map *names,
		     struct error *err)
{
	struct input input;

	if (file_read(arena, path, &input, err) < 0 || !input.text.len)
		return error_status(err);
	if (str_ends(str_from(path), STR(".json"))) {
		JSON_EACH (m, json_parse(arena, input.text, err))
			map_add(names, m->name);
		error_locate(err, path, input.text);
	} else {
		HCL_EACH (item, hcl_parse(arena, path, input.text, NULL, err))
			map_add(names, item->name);
	}
	return error_status(err);
}

/*
 * Parse JSON as an HCL expression, which most JSON objects also are. Unlike a
 * JSON tree, the result has the spans that an edit needs.
 */
static struct hcl *parse_json(struct arena *arena, const struct input *input,
			      struct error *err)
{
	struct hcl *file = hcl_parse_expression(arena, input->text, err);

	if (!hcl_is(file, HCL_OBJECT, NULL))
		return NULL;
	file->kind = HCL_FILE;
	file->name = str_from(input->name);
	file->line = 1;
	return file;
}

/*
 * A file in UTF-16 gives NULL: its text is a converted copy, and an edit needs
 * spans of the file's own bytes.
 */
static const struct hcl *
tfvars_parse(struct arena *arena, const struct config *config, const char *path)
{
	struct error unused = { .arena = arena };
	struct source *source = NEW(arena, struct source, 1);
	struct input *input = &source->input;
	struct hcl *file;

	if (config_read_file(arena, config,
			     path_relative(arena, path_real(arena, "."),
					   path_absolute(arena, path)),
			     input, &unused) < 0 ||
	    !input->text.len || str_end(input->text) != str_end(input->bytes))
		return NULL;
	file = str_ends(str_from(path), STR(".json"))
		       ? parse_json(arena, input, &unused)
		       : hcl_parse(arena, input->name, input->text, NULL,
				   &unused);
	if (file)
		file->notes = source; /* for source_of_node() */
	source->tree = file;
	return file;
}

const struct hcl *tfvars_tree(const struct config *config, const char *path)
{
	struct arena *arena = config->parsed_files->arena;
	void **known =
		map_at(config->parsed_files, str_from(path_real(arena, path)));

	if (!*known)
		*known = (void *)tfvars_parse(arena, config, path);
	return *known;
}

const struct hcl *setting_in(struct arena *scratch, const struct hcl *body,
			     struct str name)
{
	const struct hcl *item = hcl_child(body, 0);

	while (item &&
	       !(item->kind == HCL_ITEM
			 ? str_equal(literal_text(scratch, item->child), name)
			 : item->kind == HCL_ATTRIBUTE &&
				   str_equal(item->name, name)))
		item = item->next;
	return item;
}

static void add_setting(struct arena *arena, struct settings *settings,
			const struct declaration *variable,
			const struct folder *folder, const struct hcl *body)
{
	const struct hcl *node = setting_in(arena, body, variable->name);

	if (node)
		VEC_ADD(arena, *settings, (struct setting){ node, folder });
}

struct settings variable_settings(struct arena *arena,
				  const struct config *config,
				  const struct declaration *variable)
{
	const struct folder *folder = variable->folder;
	struct settings settings = { 0 };
	struct map files = { .arena = arena };

	VEC_EACH (const struct declaration *call, folder->callers) {
		add_setting(arena, &settings, variable, call->folder,
			    call->node);
		add_setting(arena, &settings, variable, call->folder,
			    call->again);
	}
	VEC_EACH (const struct hcl *run, folder->runs) {
		add_setting(arena, &settings, variable, folder,
			    hcl_find(run, HCL_BLOCK, STR("variables")));
		if (map_add(&files, BYTES_OF(run->parent)))
			add_setting(arena, &settings, variable, folder,
				    hcl_find(run->parent, HCL_BLOCK,
					     STR("variables")));
	}
	if (!folder->is_root)
		return settings;
	VEC_EACH_PTR (const struct root *root, config->roots)
		if (root->folder == folder)
			VEC_EACH (const char *path, root->variable_files)
				add_setting(arena, &settings, variable, folder,
					    tfvars_tree(config, path));
	return settings;
}
