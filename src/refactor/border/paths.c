/*
 * Keeps paths pointing at the same files when code moves: `path.module`, and
 * the source of a call. For crossing.h.
 */

#include "refactor/border/crossing.h"

#include "base/file.h"
#include "base/unicode.h"

#include <sys/stat.h>
#include <unistd.h>

/*
 * Whether the path is only given to a function such as file(), so that the
 * file's content matters and the path's text does not.
 */
static bool is_only_read(const struct hcl *node)
{
	while (node->parent->kind == HCL_INTERPOLATION ||
	       node->parent->kind == HCL_QUOTED)
		node = node->parent;
	return node->parent->kind == HCL_CALL && node->parent->child == node &&
	       (str_starts(node->parent->name, STR("file")) ||
		str_is(node->parent->name, "templatefile"));
}

/* The NAME in file("${path.module}/NAME"), given that string; or NO_STR. */
static struct str file_read_by(const struct hcl *node)
{
	const struct hcl *text = hcl_child(node, 1);

	if (node->kind != HCL_QUOTED || !hcl_is(text, HCL_TEXT, NULL) ||
	    text->next || !hcl_is_pair(node->child->child, "path", "module") ||
	    *text->text.ptr != '/' || str_find(text->text, STR("..")) ||
	    !is_only_read(node))
		return NO_STR;
	return str_skip(text->text, 1);
}

/* How often `name` occurs in the text of the folder's files. */
static size_t count_in_text(const struct folder *folder, struct str name)
{
	size_t count = 0;

	VEC_EACH (struct source *source, folder->sources) {
		struct str rest = source->input.text;

		for (const char *at; rest.len && (at = str_find(rest, name));
		     count++)
			rest = str_between(at + name.len, str_end(rest));
	}
	return count;
}

/*
 * Move a text file with the code, if nothing else may refer to it: its name
 * occurs only in those `readings`, and there is no fileset(). The mode would be
 * lost, so an executable or a private file stays.
 */
static bool take_file(struct crossing *x, struct str name, size_t readings)
{
	struct input old = { .name = path_joined(x->arena, x->from->path,
						 name) },
		     fresh = { .name = path_joined(x->arena, x->to->path,
						   name) };
	const struct edited_file *edited = edits_find(&x->e->edits, old.name);
	size_t matches = count_in_text(x->from, str_from(path_name(old.name))) +
			 count_in_text(x->from, STR("fileset("));
	struct stat info;

	matches += count_in_text(x->to, str_from(path_name(old.name)));
	if (edited)
		old.bytes = edited->after;
	else if (lstat(old.name, &info) == 0 && S_ISREG(info.st_mode) &&
		 (info.st_mode & 0115) == 0004)
		old.bytes = file_bytes(x->arena, old.name);
	if (x->keeps_files || matches != readings || !old.bytes.len ||
	    memchr(old.bytes.ptr, 0, old.bytes.len) ||
	    !unicode_is_valid(old.bytes) || access(fresh.name, F_OK) == 0)
		return false;
	edits_rewrite(&x->e->edits, &fresh, old.bytes);
	edits_rewrite(&x->e->edits, &old, NO_STR);
	return true;
}

void files_take(struct crossing *x)
{
	struct map counts = { .arena = x->arena };
	VEC(struct str) names = { 0 };

	VEC_EACH (struct moving_item *moving, x->moving) {
		for (const struct hcl *node = moving->item;
		     node && !moving->is_copy;
		     node = hcl_next(node, moving->item, true)) {
			struct str name = file_read_by(node);

			if (name.ptr &&
			    ++*MAP_ENSURE(&counts, name, size_t) == 1)
				VEC_ADD(x->arena, names, name);
		}
	}
	VEC_EACH (struct str name, names)
		if (take_file(x, name, *MAP_ENSURE(&counts, name, size_t)))
			map_add(&x->files, name);
}

static const char *way_between(struct crossing *x, const struct folder *from,
			       const struct folder *to)
{
	return path_relative(x->arena, path_real(x->arena, from->path),
			     path_real(x->arena, to->path));
}

/*
 * A path may be stored in the state, so it must remain the same string.
 * path.module is "." in a root, and in a module it is the path from the root.
 */
const char *path_rewritten(struct crossing *x, struct site site,
			   const struct hcl *node)
{
	const struct root *root;
	const char *way;
	bool is_in_root;

	if (file_read_by(node).ptr && map_get(&x->files, file_read_by(node)))
		return str_cstr(x->arena, node->text);
	if (!hcl_is_pair(node, "path", "module") &&
	    (x->call || !hcl_is_pair(node, "path", "root")))
		return NULL;
	way = quoted_text(x->arena, str_from(way_between(x, x->to, x->from)));
	/* In another root, the same string would name another file. */
	if (!x->call && !is_only_read(node))
		error_warn(
			x->e->err,
			"%s: this path now leads back to the old root; if an object stores it, the plans differ, so write out the path that it is to have",
			hcl_place(x->arena, node));
	if (!x->call)
		return arena_printf(x->arena, "\"${%.*s}/%s",
				    STR_ARG(node->text), way + 1);
	root = x->call->folder->callers.count
		       ? NULL
		       : root_of(x->e->config, x->call->folder);
	is_in_root = root && root->has_state;
	if (x->is_inward && is_in_root && x->e->config->top)
		return "path.root";
	if (is_only_read(node) ||
	    (!x->is_inward && !is_in_root && !strstr(way, "..")))
		return arena_printf(x->arena, "\"${path.module}/%s", way + 1);
	if (x->is_inward)
		return port_reference(
			x, site.target,
			port_for(x, site, NULL,
				 &(struct carried){ node, NULL, "path.module",
						    "", "base_path",
						    "caller_path" }));
	if (!is_in_root)
		refuse_at(
			x->e->err, node,
			"no expression in the calling module gives this same path; pass the path in as a variable first");
	return way;
}

void source_rewrite(struct crossing *x, struct moving_item *call)
{
	const struct folder *called = call->declaration->called;
	const char *path;

	if (!called)
		return;
	path = path_as_source(x->arena, way_between(x, x->to, called));
	draft_replace(&call->draft, x->from, hcl_value(call->item, "source"),
		      quoted_text(x->arena, str_from(path)));
}
