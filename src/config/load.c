/*
 * Reads a module's files, and follows its calls with local sources. See load.h
 * and config.h.
 */

#include "config/load.h"

#include "base/bounds.h"
#include "base/file.h"
#include "config/tfvars.h"
#include "edit/journal.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const code_endings[] = { ".tf", ".tofu", NULL };
static const char *const json_endings[] = { ".tf.json", ".tofu.json", NULL };
static const char *const test_endings[] = { ".tftest.hcl", ".tofutest.hcl",
					    ".tftest.json", ".tofutest.json",
					    NULL };

struct loader loader_new(struct arena *arena, struct config *config)
{
	*config = (struct config){ .parsed_files = NEW(arena, struct map, 1),
				   .by_inode = { .arena = arena } };
	config->parsed_files->arena = arena;
	return (struct loader){ arena, config, .sources = { .arena = arena } };
}

/*
 * A key that is the same for every name of a file: its device and inode. A file
 * that exists only in an unsaved edit is keyed by its real path.
 */
static struct str identity_of(struct arena *arena, const char *path,
			      struct stat *info)
{
	*info = (struct stat){ 0 };
	return str_from(stat(path, info) < 0
				? path_real(arena, path)
				: arena_printf(arena, "%jx %jx",
					       (uintmax_t)info->st_dev,
					       (uintmax_t)info->st_ino));
}

const struct folder *config_folder(struct arena *scratch,
				   const struct config *config,
				   const char *path)
{
	struct stat info;

	return map_get(&config->by_inode, identity_of(scratch, path, &info));
}

int config_read_file(struct arena *arena, const struct config *config,
		     const char *path, struct input *input, struct error *err)
{
	const struct edited_file *edited = edits_find(config->edits, path);

	if (!edited)
		return file_read(arena, path, input, err);
	*input = (struct input){ path, .bytes = edited->after };
	return input_decode(arena, input, err);
}

static int parse_source(struct loader *l, struct source *source,
			struct error *err)
{
	struct error unused = { .arena = l->arena };
	struct input *input = &source->input;
	struct hcl *tree;

	if (input->text.len && str_end(input->text) != str_end(input->bytes))
		return error_at(
			err, NULL,
			"%s is UTF-16, which Terraform does not read; save it as UTF-8",
			input->name);
	source->is_test = path_ends(input->name, test_endings);
	/* A plan does not read the tests, so a broken one stops nothing. */
	if (source->is_test)
		err = &unused;
	if (path_ends(input->name, json_endings)) {
		source->outline = json_blocks(l->arena, input, err);
		return source->outline ? 0 : -1;
	}
	source->tree = tree =
		hcl_parse(l->arena, input->name,
			  input->text.len ? input->text : STR(""), NULL, err);
	if (!tree)
		return -1;
	tree->notes = source;
	return 0;
}

static void add_source(struct loader *l, struct folder *folder,
		       const char *path, struct error *err)
{
	struct source *source = NEW(l->arena, struct source, 1), *first;
	struct stat info;
	void **known = map_at(&l->sources, identity_of(l->arena, path, &info));

	if ((uintmax_t)info.st_size > MAX_HCL_BYTES) {
		error_at(err, NULL,
			 "%s is larger than the limit of 16 MiB; split it",
			 path);
		return;
	}
	if (config_read_file(l->arena, l->config, path, &source->input, err) <
	    0)
		return;
	/* Join the ring of sources that are this same file. */
	first = *known ? *known : (*known = source);
	source->folder = folder;
	source->next_link = first->next_link;
	first->next_link = source;
	parse_source(l, source, err);
	VEC_ADD(l->arena, folder->sources, source);
}

static bool is_override(const char *path)
{
	static const char *const endings[] = { "_override.tf", "_override.tofu",
					       "_override.tf.json",
					       "_override.tofu.json", NULL };
	const char *name = path_name(path);

	return path_ends(name, endings) ||
	       (str_starts(str_from(name), STR("override.")) &&
		(str_among(str_from(name + strlen("override")), code_endings) ||
		 str_among(str_from(name + strlen("override")), json_endings)));
}

/*
 * Override files sort last, so that their blocks become `again` and not `node`.
 */
static int compare_paths(const void *left, const void *right)
{
	const char *a = *(const char *const *)left,
		   *b = *(const char *const *)right;

	return is_override(a) != is_override(b)
		       ? is_override(a) - is_override(b)
		       : strcmp(a, b);
}

bool is_code_name(const char *name)
{
	return *name != '.' &&
	       (path_ends(name, code_endings) || path_ends(name, json_endings));
}

/* Add the names of the files that unsaved edits create in `directory`. */
static void add_new_names(struct arena *arena, const struct edits *edits,
			  const char *directory, struct strings *names)
{
	const char *real = edits ? path_real(arena, directory) : NULL;

	for (size_t i = 0; edits && i < edits->files.count; i++) {
		const struct edited_file *file = edits->files.items[i];

		if (!file->before.ptr &&
		    !strcmp(path_directory(arena, file->path), real))
			strings_add(arena, names, path_name(file->path));
	}
}

/*
 * Add the paths of a directory's code and test files, as they are after
 * `edits`. A directory that exists only in the edits is no error.
 */
static int list_directory(struct arena *arena, const struct edits *edits,
			  const char *directory, bool only_tests,
			  struct strings *paths)
{
	struct strings names;
	int status = directory_list(arena, directory, &names);

	add_new_names(arena, edits, directory, &names);
	VEC_SORT(names, compare_paths);
	VEC_EACH (const char *name, names) {
		const char *path;
		const struct edited_file *edited;
		struct stat info;

		if (!(*name != '.' && path_ends(name, test_endings)) &&
		    (only_tests || !is_code_name(name)))
			continue;
		path = path_joined(arena, directory, str_from(name));
		edited = edits_find(edits, path);
		if (edited ? !edited->is_deleted
			   : stat(path, &info) < 0 || S_ISREG(info.st_mode))
			strings_add(arena, paths, path);
	}
	return names.count ? 0 : status;
}

static int list_sources(struct arena *arena, const struct edits *edits,
			const char *directory, struct strings *paths,
			struct error *err)
{
	if (list_directory(arena, edits, directory, false, paths) < 0)
		return error_at(err, NULL, "cannot read the directory %s: %s",
				directory, strerror(errno));
	list_directory(arena, edits,
		       path_joined(arena, directory, STR("tests")), true,
		       paths);
	return 0;
}

int folder_check_unchanged(const struct folder *folder, struct error *err)
{
	struct arena work = { 0 };
	struct strings paths = { 0 };
	const char *changed = NULL;

	list_sources(&work, NULL, folder->path, &paths, err);
	if (paths.count != folder->sources.count)
		changed = path_label(folder->path);
	for (size_t i = 0; !changed && i < folder->sources.count; i++) {
		const struct input *input = &folder->sources.items[i]->input;

		if (!str_equal(input->text, file_text(&work, input->name)))
			changed = input->name;
	}
	arena_release(&work);
	if (changed)
		error_refuse(err,
			     "%s has changed since it was read; run this again",
			     changed);
	return error_status(err);
}

/*
 * "git::https://...?ref=${var.tag}" is computed, but its start shows that it is
 * remote.
 */
struct module_source source_read(struct arena *arena, const struct hcl *value)
{
	struct str text = literal_text(arena, value);
	const struct hcl *start =
		hcl_is(value, HCL_QUOTED, NULL) ? value->child : NULL;

	if (str_starts(text, STR("./")) || str_starts(text, STR("../")))
		return (struct module_source){ SOURCE_LOCAL, text };
	if (text.ptr || !value ||
	    (start && start->kind == HCL_TEXT &&
	     !strchr("./", *start->text.ptr)))
		return (struct module_source){ SOURCE_REMOTE, text };
	return (struct module_source){ SOURCE_COMPUTED, NO_STR };
}

static const struct hcl *source_argument(const struct declaration *call)
{
	const struct hcl *overridden = hcl_value(call->again, "source");

	return overridden ? overridden : hcl_value(call->node, "source");
}

struct str call_source(struct arena *arena, const struct declaration *call)
{
	return str_from(path_as_source(
		arena,
		path_joined(arena, ".",
			    literal_text(arena, source_argument(call)))));
}

static struct folder *load(struct loader *l, const char *path, size_t depth);

/* Load the module that `call` calls, if its source is a local path. */
static void follow_call(struct loader *l, struct folder *folder,
			struct declaration *call, size_t depth,
			struct error *err)
{
	const struct hcl *value = source_argument(call);
	struct module_source source = source_read(l->arena, value);
	const char *path;
	struct folder *called;

	if (source.kind == SOURCE_COMPUTED)
		folder->computed_source = value;
	if (source.kind != SOURCE_LOCAL)
		return;
	path = path_joined(l->arena, folder->path, source.path);
	if (!l->config->edits && access(path, F_OK) < 0) {
		error_at(err, NULL, "%s: cannot read the directory %s: %s",
			 hcl_place(l->arena, call->node), path,
			 strerror(errno));
		return;
	}
	called = depth < MAX_MODULE_DEPTH ? load(l, path, depth + 1) : NULL;
	if (!called || !called->is_loaded) {
		error_at(
			err, NULL,
			"%s: this module calls itself, or lies deeper than the limit of %d; correct its source",
			hcl_place(l->arena, call->node), MAX_MODULE_DEPTH);
		return;
	}
	call->called = called;
	VEC_ADD(l->arena, called->callers, call);
}

/*
 * Terraform resolves a link to a module before it follows the module's own
 * calls.
 */
static const char *without_links(struct arena *arena, const char *path)
{
	const char *real = path_real(arena, path);

	return *path == '/' ? real
			    : path_relative(arena, path_real(arena, "."), real);
}

/*
 * `is_loaded` stays false while the folder's calls are being followed, which is
 * how follow_call() detects a cycle.
 */
static struct folder *load(struct loader *l, const char *path, size_t depth)
{
	struct error err = { .arena = l->arena };
	struct strings paths = { 0 };
	struct stat info;
	void **known = map_at(&l->config->by_inode,
			      identity_of(l->arena, path, &info));
	struct folder *folder;

	if (*known)
		return *known;
	*known = folder = NEW(l->arena, struct folder, 1);
	folder->path = depth ? without_links(l->arena, path) : path;
	if (access(path_from(l->arena, path, JOURNAL_NAME), F_OK) == 0)
		l->config->unsaved = path;
	list_sources(l->arena, l->config->edits, folder->path, &paths, &err);
	VEC_EACH (const char *file, paths)
		add_source(l, folder, file, &err);
	folder_index(l->arena, folder);
	VEC_EACH (const struct declaration *declaration, folder->declarations)
		if (declaration->kind == DECLARED_CALL)
			follow_call(l, folder,
				    (struct declaration *)declaration, depth,
				    &err);
	if (err.fault)
		folder->faults = arena_copy(l->arena, &err, sizeof(err));
	folder->is_loaded = true;
	VEC_ADD(l->arena, l->config->folders, folder);
	return folder;
}

struct folder *loader_load(struct loader *l, const char *path)
{
	return load(l, path_joined(l->arena, path, STR(".")), 0);
}

void loader_add_root(struct loader *l, struct root root)
{
	if (root.folder)
		((struct folder *)root.folder)->is_root = true;
	VEC_ADD(l->arena, l->config->roots, root);
}

/*
 * load() adds a folder after all that it calls, so reversing the list puts
 * callers first.
 */
int loader_finish(struct loader *l, struct error *err)
{
	struct config *config = l->config;
	struct folder **all = config->folders.items;
	const struct folder *home = config_home(config);

	for (size_t i = 0, j = config->folders.count; i < j--; i++) {
		struct folder *first = all[i];

		all[i] = all[j];
		all[j] = first;
	}
	for (size_t i = 0; i < config->folders.count; i++) {
		all[i]->position = i;
		folder_find_paths(l->arena, all[i]);
		loader_index_tests(l, all[i]);
	}
	VEC_EACH (const struct folder *folder, config->folders)
		VEC_EACH (const struct declaration *call,
			  folder->declarations) {
			references_follow_call(l->arena, call);
			outputs_follow_call(l->arena, call);
		}
	/*
	 * Ignore faults in half-saved code: the caller recovers from the
	 * interrupted save, and reads again.
	 */
	if (config->unsaved)
		return 0;
	return folders_check(config, folders_under(l->arena, config, home),
			     err);
}

int config_check_home(const struct config *config, struct error *err)
{
	const struct folder *home = config_home(config);

	if (!home->sources.count && !config->unsaved)
		return error_at(
			err, NULL,
			"there is no .tf file in %s; run this in a root module, or name one with -C",
			path_label(home->path));
	return 0;
}

int config_read(struct arena *arena, const char *directory,
		struct config *config, struct error *err)
{
	struct loader l = loader_new(arena, config);
	struct folder *home = loader_load(&l, directory);

	loader_add_root(
		&l, (struct root){
			    home->path, .folder = home, .has_state = true,
			    .variable_files = tfvars_in(arena, home->path) });
	return loader_finish(&l, err) < 0 ? -1 : config_check_home(config, err);
}

int config_read_edited(struct arena *arena, const struct config *config,
		       const struct edits *edits, struct config *edited,
		       struct error *err)
{
	struct loader l = loader_new(arena, edited);

	edited->top = config->top;
	edited->edits = edits;
	VEC_EACH (struct root root, config->roots) {
		if (root.folder)
			root.folder = loader_load(&l, root.folder->path);
		loader_add_root(&l, root);
	}
	return loader_finish(&l, err);
}
