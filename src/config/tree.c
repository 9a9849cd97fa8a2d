/* Scans a directory tree for root modules and Terragrunt units. See tree.h. */

#include "config/tree.h"

#include "base/bounds.h"
#include "base/file.h"
#include "config/load.h"
#include "config/tfvars.h"
#include "edit/journal.h"

#include <sys/stat.h>
#include <unistd.h>

#define UNIT_FILE "terragrunt.hcl"

struct scanner {
	struct loader loader;
	struct unit_asker asker;
	/* The directories that have code and are not Terragrunt units. */
	struct strings plain;
	struct strings variable_files;
	size_t visited;
	struct error *err;
};

/* Whether `name` is a directory there, or a file that is not empty. */
static bool has_nonempty(struct arena *arena, const char *directory,
			 const char *name)
{
	struct stat info;

	return stat(path_from(arena, directory, name), &info) == 0 &&
	       (info.st_size || S_ISDIR(info.st_mode));
}

static bool has_state_files(struct arena *arena, const char *directory)
{
	return has_nonempty(arena, directory, "terraform.tfstate") ||
	       has_nonempty(arena, directory, "terraform.tfstate.d") ||
	       has_nonempty(arena, directory, ".terraform/terraform.tfstate");
}

const struct hcl *backend_block(const struct folder *folder)
{
	const struct hcl *last = NULL;

	VEC_EACH (const struct source *source, folder->sources) {
		HCL_EACH (block,
			  source->tree ? source->tree : source->outline) {
			if (!hcl_is(block, HCL_BLOCK, "terraform"))
				continue;
			HCL_EACH (item, block)
				if (hcl_is(item, HCL_BLOCK, "backend") ||
				    hcl_is(item, HCL_BLOCK, "cloud"))
					last = item;
		}
	}
	return last;
}

static bool has_backend(const struct folder *folder)
{
	VEC_EACH (const struct source *source, folder->sources) {
		/* JSON, or a file that does not parse, is only searched. */
		if (!source->tree &&
		    !str_find(str_from(source->input.name), STR("test.")) &&
		    source->input.text.len &&
		    (str_find(source->input.text, STR("backend")) ||
		     str_find(source->input.text, STR("\"cloud\""))))
			return true;
	}
	return backend_block(folder) != NULL;
}

/*
 * A unit's `terraform { source }`: "" if the unit has its own code, and NO_STR
 * if the source is not known. Terragrunt is asked only if the file does not
 * settle it.
 */
static struct str unit_source(struct scanner *s, const char *unit)
{
	struct arena *arena = s->loader.arena;
	const char *path = path_from(arena, unit, UNIT_FILE);
	struct str text = file_text(arena, path);
	const struct hcl *file = text.ptr ? hcl_parse(arena, path, text, NULL,
						      NO_ERRORS(arena))
					  : NULL,
			 *value = hcl_value(
				 hcl_find(file, HCL_BLOCK, STR("terraform")),
				 "source");
	struct module_source source = source_read(arena, value);

	if (value && source.kind != SOURCE_COMPUTED)
		return source.path.ptr ? source.path : STR("remote::");
	if (file && !value && !hcl_find(file, HCL_BLOCK, STR("include")))
		return STR("");
	return s->asker.ask(s->asker.context, unit);
}

/* Add a unit as a root. False if its source is not on this disk. */
static bool add_unit(struct scanner *s, const char *unit)
{
	struct arena *arena = s->loader.arena;
	struct str source = unit_source(s, unit);
	struct root root = { unit, .is_unit = true, .has_state = true };
	const char *path = path_joined(
		arena, str_starts(source, STR("/")) ? "/" : unit, source);

	if (source.ptr && access(path, F_OK) < 0)
		return false;
	if (source.ptr)
		root.folder = loader_load(
			&s->loader, path_relative(arena, path_real(arena, "."),
						  path_real(arena, path)));
	loader_add_root(&s->loader, root);
	return true;
}

static bool is_unit(struct arena *arena, const char *directory)
{
	return access(path_from(arena, directory, UNIT_FILE), F_OK) == 0;
}

/*
 * Directories that hold only copies of code, or no Terraform code.
 * tfrekey.XXXXXX has the mirror of another run.
 */
static bool has_no_own_code(const char *name)
{
	static const char *const names[] = { ".git", ".terraform",
					     ".terragrunt-cache",
					     "node_modules", NULL };

	return str_among(str_from(name), names) ||
	       (str_starts(str_from(name), STR("tfrekey.")) &&
		strlen(name) == strlen("tfrekey.XXXXXX"));
}

static void scan(struct scanner *s, const char *directory)
{
	struct arena *arena = s->loader.arena;
	bool has_code = false, has_unit = false;
	struct strings names;

	if (++s->visited == MAX_DIRECTORIES)
		error_at(
			s->err, NULL,
			"%s has more directories than the limit of %d; keep this code in a smaller git work tree",
			s->loader.config->top, MAX_DIRECTORIES);
	if (s->visited >= MAX_DIRECTORIES ||
	    directory_list(arena, directory, &names) < 0)
		return;
	VEC_EACH (const char *name, names) {
		const char *path = path_from(arena, directory, name);
		struct stat info;

		has_code |= is_code_name(name);
		has_unit |= !strcmp(name, UNIT_FILE);
		if (!strcmp(name, JOURNAL_NAME))
			s->loader.config->unsaved = directory;
		if (is_tfvars_name(name))
			strings_add(arena, &s->variable_files, path);
		else if (!is_code_name(name) && !has_no_own_code(name) &&
			 lstat(path, &info) == 0 && S_ISDIR(info.st_mode))
			scan(s, path);
	}
	if (!has_unit && !has_code)
		return;
	directory = path_relative(arena, path_real(arena, "."), directory);
	if (!strcmp(directory, "."))
		return;
	if (has_unit)
		add_unit(s, directory);
	else
		strings_add(arena, &s->plain, directory);
}

/* The directory to scan, as tree.h defines it. */
static const char *find_top(struct arena *arena, const struct config *config)
{
	const char *here = path_real(arena, "."), *top = here;

	for (const char *up = here;; up = path_directory(arena, up)) {
		if (access(path_from(arena, up, ".git"), F_OK) == 0)
			return up;
		if (!strcmp(up, "/"))
			break;
	}
	VEC_EACH (struct folder *folder, config->folders)
		while (!path_is_within(path_real(arena, folder->path), top))
			top = path_directory(arena, top);
	return top;
}

/* Add the current directory as the first root. */
static int add_home(struct scanner *s)
{
	struct arena *arena = s->loader.arena;
	struct config *config = s->loader.config;
	struct folder *home;

	if (is_unit(arena, ".")) {
		if (!add_unit(s, "."))
			return error_refuse(
				s->err,
				"the source of this unit is not a local path, so its code is not here to edit; "
				"convert the module where it is kept, and move this state with tfstate-migrate");
		return config_home(config)
			       ? 0
			       : error_at(
					 s->err, NULL,
					 "Terragrunt does not say what this unit's source is; see why with 'terragrunt render'");
	}
	home = loader_load(&s->loader, ".");
	loader_add_root(
		&s->loader,
		(struct root){ ".", home,
			       .has_state = has_backend(home) ||
					    has_state_files(arena, ".") });
	return 0;
}

/* Each .tfvars file belongs to the nearest root above it. */
static void assign_variable_files(struct scanner *s)
{
	struct arena *arena = s->loader.arena;
	struct config *config = s->loader.config;
	struct map roots = { .arena = arena };

	if (!s->variable_files.count)
		return;
	VEC_EACH_PTR (struct root *root, config->roots)
		map_put(&roots, str_from(path_real(arena, root->path)), root);
	tfvars_sort(&s->variable_files);
	VEC_EACH (const char *path, s->variable_files) {
		const char *up = path;
		struct root *root = NULL;

		while (!root && strcmp(up, "/") != 0)
			root = map_get(&roots, str_from(up = path_directory(
								arena, up)));
		strings_add(arena,
			    root ? &root->variable_files : &config->loose_files,
			    path);
	}
}

/* Add the second root, and scan it too if it lies outside the tree. */
static const struct folder *add_second(struct scanner *s, const char *path)
{
	struct arena *arena = s->loader.arena;
	struct folder *folder = loader_load(&s->loader, path);

	loader_add_root(&s->loader,
			(struct root){ path, folder, is_unit(arena, path),
				       .has_state = true });
	if (!path_is_within(path_real(arena, path), s->loader.config->top))
		scan(s, path_real(arena, path));
	return folder;
}

int config_read_tree(struct arena *arena, struct unit_asker asker,
		     const char *second, struct config *config,
		     struct error *err)
{
	struct scanner s = { loader_new(arena, config), asker, .err = err };
	const struct folder *added;

	if (add_home(&s) < 0)
		return -1;
	config->top = find_top(arena, config);
	added = second ? add_second(&s, second) : NULL;
	scan(&s, config->top);
	VEC_EACH (const char *path, s.plain)
		loader_load(&s.loader, path);
	/*
	 * All callers are known now. A folder that nothing uses is a root, and
	 * so is a module that has state files. A backend block does not make a
	 * root of a unit's source, since that backend is the unit's.
	 */
	VEC_EACH (const char *path, s.plain) {
		struct folder *folder = loader_load(&s.loader, path);
		bool is_used = folder->callers.count || folder->is_root;
		bool has_state = has_state_files(arena, path) ||
				 (!is_used && has_backend(folder));

		if (folder != added && (!is_used || has_state))
			loader_add_root(
				&s.loader,
				(struct root){ path, folder,
					       .has_state = has_state });
	}
	assign_variable_files(&s);
	return error_status(err) < 0 ? -1 : loader_finish(&s.loader, err);
}

/*
 * Whether the folder has one of the files, or may call a module that does. A
 * computed source, or a file that does not parse, may call anything.
 */
static bool has_edited_file(struct arena *arena, const struct folder *folder,
			    const struct map *edited)
{
	VEC_EACH (const struct source *source, folder->sources)
		if (map_get(edited,
			    str_from(path_real(arena, source->input.name))) ||
		    (folder->faults && !source->tree &&
		     source->input.text.len &&
		     str_find(source->input.text, STR("source"))))
			return true;
	return folder->computed_source != NULL;
}

/*
 * Called folders come last, so one backward pass carries each flag up to the
 * callers.
 */
const bool *roots_reached(struct arena *arena, const struct config *config,
			  const struct map *paths)
{
	bool *folders = NEW(arena, bool, config->folders.count),
	     *roots = NEW(arena, bool, config->roots.count);

	for (size_t i = config->folders.count; i-- > 0;) {
		const struct folder *folder = config->folders.items[i];

		folders[i] = folders[i] ||
			     has_edited_file(arena, folder, paths) ||
			     map_get(paths,
				     str_from(path_real(arena, folder->path)));
		for (size_t j = 0; folders[i] && j < folder->callers.count; j++)
			folders[folder->callers.items[j]->folder->position] =
				true;
	}
	for (size_t i = 0; i < config->roots.count; i++) {
		const struct folder *folder = config->roots.items[i].folder;

		roots[i] =
			!folder || folders[folder->position] ||
			map_get(paths,
				str_from(path_real(
					arena, config->roots.items[i].path)));
	}
	return roots;
}

bool is_skipped(struct arena *arena, const struct strings *skipped,
		const char *path)
{
	const char *here = path_real(arena, ".");

	path = path_real(arena, path);
	VEC_EACH (const char *item, *skipped)
		if (!strcmp(path, item) ||
		    (path_is_within(path, item) && !path_is_within(here, item)))
			return true;
	return false;
}
