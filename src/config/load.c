/* Reads the folders of config.h. */

#include "base/bounds.h"
#include "base/file.h"
#include "config/config.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

struct loader {
	struct arena *arena;
	struct map by_inode;
	VEC(struct folder *) finished; /* each after all that it calls */
	struct error *err;
};

/* As Terraform joins them: ".." undoes a name, whatever links are on the way. */
static const char *path_joined(struct arena *arena, const char *directory,
			       struct str path)
{
	struct str rest = str_from(
		arena_printf(arena, "%s/%.*s", directory, STR_ARG(path)));
	struct buf joined = { .arena = arena };
	VEC(struct str) names = { 0 };

	while (rest.ptr) {
		struct str name = str_cut(&rest, '/');

		if (str_is(name, "..") && names.count &&
		    !str_is(names.items[names.count - 1], ".."))
			names.count--;
		else if (name.len && !str_is(name, "."))
			VEC_ADD(arena, names, name);
	}
	for (size_t i = 0; i < names.count; i++)
		buf_printf(&joined, "%s%.*s", i || *directory == '/' ? "/" : "",
			   STR_ARG(names.items[i]));
	return joined.len ? buf_cstr(&joined) : *directory == '/' ? "/" : ".";
}

static bool has_ending(const char *name, const char *const *endings)
{
	while (*endings && !str_ends(str_from(name), str_from(*endings)))
		endings++;
	return *endings != NULL;
}

static const char *const code_endings[] = { ".tf", ".tofu", NULL };
static const char *const json_endings[] = { ".tf.json", ".tofu.json", NULL };
static const char *const test_endings[] = { ".tftest.hcl", ".tofutest.hcl",
					    ".tftest.json", ".tofutest.json",
					    NULL };

static int add_source(struct loader *l, struct folder *folder, const char *path)
{
	struct source *source = NEW(l->arena, struct source, 1);
	struct input *input = &source->input;
	struct stat info;

	if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
		return 0;
	if (stat(path, &info) == 0 && (uintmax_t)info.st_size > MAX_HCL_BYTES)
		return error_at(
			l->err, NULL,
			"%s is larger than the limit of 16 MiB; split it",
			path);
	if (file_read(l->arena, path, input, l->err) < 0)
		return -1;
	if (input->text.len && str_end(input->text) != str_end(input->bytes))
		return error_at(
			l->err, NULL,
			"%s is UTF-16, which Terraform does not read; save it as UTF-8",
			path);
	VEC_ADD(l->arena, folder->sources, source);
	if (!has_ending(path, code_endings)) {
		VEC_ADD(l->arena, folder->others, source);
		return 0;
	}
	source->tree = hcl_parse(l->arena, path,
				 input->text.len ? input->text : STR(""), NULL,
				 l->err);
	return source->tree ? 0 : -1;
}

static bool is_override(const char *path)
{
	static const char *const endings[] = { "override.tf", "override.tofu",
					       NULL };

	return has_ending(path, endings);
}

/* What an override file declares comes second. */
static int compare_paths(const void *left, const void *right)
{
	const char *a = *(const char *const *)left,
		   *b = *(const char *const *)right;

	return is_override(a) != is_override(b)
		       ? is_override(a) - is_override(b)
		       : strcmp(a, b);
}

static int add_sources(struct loader *l, struct folder *folder,
		       const char *path, bool only_tests)
{
	VEC(const char *) paths = { 0 };
	DIR *directory = opendir(path);

	if (!directory)
		return only_tests ? 0
				  : error_at(l->err, NULL,
					     "cannot read the directory %s: %s",
					     path, strerror(errno));
	for (const struct dirent *entry = readdir(directory); entry;
	     entry = readdir(directory))
		if (entry->d_name[0] != '.' &&
		    (has_ending(entry->d_name, test_endings) ||
		     (!only_tests &&
		      (has_ending(entry->d_name, code_endings) ||
		       has_ending(entry->d_name, json_endings)))))
			VEC_ADD(l->arena, paths,
				path_joined(l->arena, path,
					    str_from(entry->d_name)));
	closedir(directory);
	VEC_SORT(paths, compare_paths);
	for (size_t i = 0; i < paths.count; i++)
		add_source(l, folder, paths.items[i]);
	return error_status(l->err);
}

static struct folder *load(struct loader *l, const char *path,
			   const struct hcl *call, size_t depth);

static int follow_call(struct loader *l, struct declaration *call, size_t depth)
{
	const struct hcl *overridden = hcl_value(call->again, "source");
	struct str source = literal_text(
		l->arena,
		overridden ? overridden : hcl_value(call->node, "source"));
	struct folder *called;

	if (!source.ptr ||
	    (!str_starts(source, STR("./")) && !str_starts(source, STR("../"))))
		return 0;
	called = load(l, path_joined(l->arena, call->folder->path, source),
		      call->node, depth + 1);
	if (!called)
		return -1;
	call->called = called;
	VEC_ADD(l->arena, called->callers.list, call);
	return 0;
}

static struct folder *load(struct loader *l, const char *path,
			   const struct hcl *call, size_t depth)
{
	const char *place =
		call ? arena_printf(l->arena, "%s: ", hcl_place(l->arena, call))
		     : "";
	struct folder *folder;
	struct stat info;
	uint64_t inode[2];

	if (stat(path, &info) < 0) {
		error_at(l->err, NULL, "%scannot read the directory %s: %s",
			 place, path, strerror(errno));
		return NULL;
	}
	inode[0] = info.st_dev;
	inode[1] = info.st_ino;
	folder = MAP_ENSURE(&l->by_inode, BYTES_OF(inode), struct folder);
	if (folder->is_loaded)
		return folder;
	if (folder->path || depth > MAX_MODULE_DEPTH) {
		error_at(
			l->err, NULL,
			"%sthis module calls itself, or lies deeper than the limit of %d; correct its source",
			place, MAX_MODULE_DEPTH);
		return NULL;
	}
	folder->path = path;
	if (add_sources(l, folder, path, false) < 0 ||
	    add_sources(l, folder, path_joined(l->arena, path, STR("tests")),
			true) < 0)
		return NULL;
	folder_index(l->arena, folder);
	for (size_t i = 0; i < folder->declarations.list.count; i++)
		if (folder->declarations.list.items[i]->kind == DECLARED_CALL &&
		    follow_call(l,
				(struct declaration *)
					folder->declarations.list.items[i],
				depth) < 0)
			return NULL;
	folder->is_loaded = true;
	VEC_ADD(l->arena, l->finished, folder);
	return folder;
}

static bool is_single_call(const struct declaration *call)
{
	return call->folder->is_single && !call->again &&
	       !hcl_value(call->node, "count") &&
	       !hcl_value(call->node, "for_each");
}

static void find_paths(struct arena *arena, struct folder *folder)
{
	const struct declarations *callers = &folder->callers;

	folder->is_single = !callers->list.count ||
			    (callers->list.count == 1 &&
			     is_single_call(callers->list.items[0]));
	if (!callers->list.count)
		VEC_ADD(arena, folder->paths, &root_module);
	for (size_t i = 0; i < callers->list.count; i++) {
		const struct folder *outer = callers->list.items[i]->folder;

		if (!outer->paths.count ||
		    folder->paths.count + outer->paths.count > MAX_CALL_PATHS) {
			folder->paths.count = 0;
			return;
		}
		for (size_t j = 0; j < outer->paths.count; j++)
			VEC_ADD(arena, folder->paths,
				declaration_addr(arena, callers->list.items[i],
						 outer->paths.items[j])
					.module);
	}
}

int config_read(struct arena *arena, const char *directory,
		struct config *config, struct error *err)
{
	struct loader l = { .arena = arena,
			    .by_inode = { .arena = arena },
			    .err = err };
	const struct folder *root =
		load(&l, path_joined(arena, directory, STR(".")), NULL, 0);

	*config = (struct config){ 0 };
	if (!root)
		return -1;
	if (!root->sources.count)
		return error_at(
			err, NULL,
			"there is no .tf file in %s; run this in a root module, or name one with -C",
			strcmp(root->path, ".") != 0 ? root->path
						     : "this directory");
	for (size_t i = l.finished.count; i-- > 0;) {
		find_paths(arena, l.finished.items[i]);
		VEC_ADD(arena, config->folders, l.finished.items[i]);
	}
	return 0;
}
