/*
 * Builds the mirror on demand: a directory is real there only once it is
 * opened, and its entries are links to the originals until they are replaced.
 */

#include "terraform/mirror.h"

#include "addr/addr.h"
#include "base/file.h"
#include "hcl/syntax.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const code_endings[] = { ".tf", ".tofu", NULL };

static int cannot(const char *path, struct error *err)
{
	return error_at(err, NULL, "cannot make %s: %s; check TMPDIR", path,
			strerror(errno));
}

/*
 * Link to the original. If the original is a link itself, copy that link, so
 * that it leads to the mirror's version of its target.
 */
static int add_link(struct mirror *mirror, const char *real,
		    const char *mirrored)
{
	char target[PATH_MAX];
	ssize_t len = readlink(real, target, sizeof(target));

	if (len > 0)
		real = arena_printf(mirror->arena, "%s%.*s",
				    *target == '/' ? mirror->top : "", (int)len,
				    target);
	return symlink(real, mirrored);
}

const char *mirror_open(struct mirror *mirror, const char *directory,
			struct error *err)
{
	struct arena *arena = mirror->arena;
	bool is_top = !strcmp(directory, "/");
	const char *real = is_top ? "" : directory,
		   *mirrored = arena_printf(arena, "%s%s", mirror->top, real);
	struct strings names;

	if (map_get(&mirror->opened, str_from(directory)))
		return mirrored;
	if (!is_top &&
	    !mirror_open(mirror, path_directory(arena, directory), err))
		return NULL;
	unlink(mirrored);
	if (mkdir(mirrored, 0700) < 0) {
		cannot(mirrored, err);
		return NULL;
	}
	directory_list(arena, directory, &names);
	VEC_EACH (const char *name, names) {
		const char *link = path_from(arena, mirrored, name);

		if (add_link(mirror, path_from(arena, real, name), link) < 0) {
			cannot(link, err);
			return NULL;
		}
	}
	map_add(&mirror->opened, str_from(directory));
	return mirrored;
}

static bool may_name_its_path(struct str text)
{
	return text.len && (str_find(text, STR("abspath")) ||
			    str_find(text, STR("path.cwd")));
}

/*
 * Keep the mirror's own path out of the plan: abspath(x) becomes
 * trimprefix(abspath(x), "TOP"), and likewise path.cwd.
 */
static struct str with_real_paths(struct mirror *mirror, const char *path,
				  struct str text)
{
	struct buf out = { .arena = mirror->arena };
	const struct hcl *file, *node;
	struct str rest;
	bool is_path = false;
	size_t before;

	if (!path_ends(path, code_endings) || !may_name_its_path(text))
		return text;
	if (str_starts(text, STR("\xef\xbb\xbf")))
		text = str_skip(text, 3);
	rest = text;
	file = hcl_parse(out.arena, path, text, NULL, NO_ERRORS(out.arena));
	for (node = file; node; node = hcl_next(node, file, !is_path)) {
		is_path = hcl_is(node, HCL_CALL, "abspath") ||
			  hcl_is_pair(node, "path", "cwd");
		if (!is_path)
			continue;
		before = (size_t)(node->text.ptr - rest.ptr);
		buf_add(&out, (struct str){ rest.ptr, before });
		buf_printf(&out, "trimprefix(%.*s, ", STR_ARG(node->text));
		hcl_quote(&out, str_from(mirror->top));
		buf_putc(&out, ')');
		rest = str_skip(rest, before + node->text.len);
	}
	buf_add(&out, rest);
	return buf_str(&out);
}

int mirror_put(struct mirror *mirror, const char *path, struct str text,
	       struct error *err)
{
	const char *directory = mirror_open(
			   mirror, path_directory(mirror->arena, path), err),
		   *mirrored;

	if (!directory)
		return -1;
	mirrored = path_from(mirror->arena, directory, path_name(path));
	unlink(mirrored);
	return text.ptr ? file_write(mirrored,
				     with_real_paths(mirror, path, text),
				     WRITE_NEW, err)
			: 0;
}

int mirror_keep_paths(struct mirror *mirror, const char *module,
		      struct error *err)
{
	struct arena scratch = { 0 };
	struct strings names;
	int status = 0;

	directory_list(&scratch, module, &names);
	for (size_t i = 0; status == 0 && i < names.count; i++) {
		const char *path = path_from(&scratch, module, names.items[i]);
		struct str text = path_ends(path, code_endings)
					  ? file_text(&scratch, path)
					  : NO_STR;

		if (may_name_its_path(text) && mirror_open(mirror, module, err))
			status = mirror_put(mirror,
					    path_real(mirror->arena, path),
					    text, err);
	}
	arena_release(&scratch);
	return error_status(err);
}

const char *mirror_path(const struct mirror *mirror, const char *path)
{
	return arena_printf(mirror->arena, "%s%s", mirror->top, path);
}

int mirror_link(struct mirror *mirror, const char *path, const char *target,
		struct error *err)
{
	if (mirror_put(mirror, path, NO_STR, err) < 0)
		return -1;
	return symlink(mirror_path(mirror, target), mirror_path(mirror, path)) <
			       0
		       ? cannot(path, err)
		       : 0;
}
