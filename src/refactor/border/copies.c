/*
 * Copies to the destination root what the moving blocks need: variables with
 * their values, locals, data sources and provider blocks. For roots.h.
 */

#include "refactor/border/roots.h"

#include "base/file.h"
#include "config/tfvars.h"
#include "hcl/write.h"

struct comparison {
	bool is_begun, is_same;
};

/*
 * A text that is equal for two variables if their defaults and .tfvars files
 * give them the same values. Empty if nothing gives a value.
 */
static const char *values_text(struct crossing *x,
			       const struct declaration *variable)
{
	struct settings settings =
		variable_settings(x->arena, x->e->config, variable);
	const struct hcl *usual = hcl_value(variable->node, "default");
	const char *home = path_real(x->arena, variable->folder->path);
	struct buf text = { .arena = x->arena };

	VEC_EACH_PTR (const struct setting *found, settings) {
		const struct hcl *setting = found->node;
		const char *file;

		if (setting->parent->kind != HCL_FILE)
			continue;
		file = path_real(x->arena,
				 str_cstr(x->arena, setting->parent->name));
		file = path_relative(x->arena, home, file);
		if (tfvars_is_automatic(file) && !strchr(file, '/'))
			usual = setting_value(setting);
		else
			buf_printf(&text, "%s=%.*s\n", file,
				   STR_ARG(hcl_text(x->arena,
						    setting_value(setting),
						    HCL_CANONICAL)));
	}
	if (usual)
		buf_add(&text, hcl_text(x->arena, usual, HCL_CANONICAL));
	return buf_cstr(&text);
}

/*
 * Whether two items mean the same: their code is equal, and so is all that it
 * refers to. `path.module` and its like differ between roots.
 */
static bool has_same_code(struct crossing *x, const struct hcl *item,
			  const struct hcl *other)
{
	if (!hcl_equal(x->arena, item, other))
		return false;
	HCL_WALK (node, item)
		if (hcl_is_pair(node, "path", NULL) ||
		    (referenced(x->from, node) &&
		     !is_in_destination(x, referenced(x->from, node))))
			return false;
	return true;
}

/*
 * A variable with no default and no value in a file comes from the environment,
 * by its name, so any variable of that name is the same. `is_begun` stops a
 * cycle.
 */
bool is_in_destination(struct crossing *x,
		       const struct declaration *declaration)
{
	const struct declaration *other =
		folder_find(x->to, str_from(declaration->spelling));
	struct comparison *known = MAP_ENSURE(
		&x->roots->compared, BYTES_OF(declaration), struct comparison);

	if (known->is_begun || !other || has_objects(declaration))
		return known->is_same;
	known->is_begun = true;
	return known->is_same =
		       declaration->kind == DECLARED_VARIABLE
			       ? !*values_text(x, declaration) ||
					 !strcmp(values_text(x, declaration),
						 values_text(x, other))
			       : has_same_code(x, declaration->node,
					       other->node);
}

void copy_add(struct crossing *x, const struct declaration *declaration)
{
	struct moving_item *copy =
		moving_add(x, declaration, declaration->node);

	copy->is_copy = true;

	moving_take_name(x, copy);
}

/*
 * Copy the declarations that `item` refers to. A terraform_remote_state that
 * reads the destination is not copied, since its reads will be inlined.
 */
static void copy_what_is_named(struct crossing *x, const struct hcl *item)
{
	HCL_WALK (node, item) {
		const struct declaration *named = referenced(x->from, node);

		if (!named || has_objects(named) || moving_at(x, named->node))
			continue;
		if (!reads_root(x, named, x->to))
			copy_add(x, named);
		else if (usage_of(node) != USED_IN_DEPENDS_ON &&
			 !folder_output(x->arena, x->to,
					output_read_at(x->arena, node)))
			refuse_at(
				x->e->err, node,
				"this does not plainly read one output of %s, so no value can take its place there; "
				"write it as %s.outputs.NAME first",
				path_label(x->to->path), named->spelling);
	}
}

/* A root's provider blocks, under names such as "aws" and "aws.west". */
struct provider_blocks {
	struct map by_name;
	struct strings defaults;
};

static struct provider_blocks provider_blocks_of(struct arena *arena,
						 const struct folder *folder)
{
	struct provider_blocks blocks = { .by_name = { .arena = arena } };

	VEC_EACH (struct source *source, folder->sources) {
		HCL_EACH (block, source->tree) {
			struct str alias =
				literal_text(arena, hcl_value(block, "alias"));
			const char *name;

			if (source->is_test ||
			    !hcl_is(block, HCL_BLOCK, "provider") ||
			    !block->child)
				continue;
			name = arena_printf(arena, "%.*s%s%.*s",
					    STR_ARG(block->child->name),
					    alias.len ? "." : "",
					    STR_ARG(alias));
			if (!map_get(&blocks.by_name, str_from(name)))
				map_put(&blocks.by_name, str_from(name), block);
			if (!alias.len)
				strings_add(arena, &blocks.defaults, name);
		}
	}
	return blocks;
}

/*
 * Copy a provider block, unless the destination has its own. If that one
 * differs, only warn: the plans show whether it reaches the same objects.
 */
static void copy_provider(struct crossing *x,
			  const struct provider_blocks blocks[2],
			  struct str name)
{
	const struct hcl *block = map_get(&blocks[BEFORE].by_name, name),
			 *other = map_get(&blocks[AFTER].by_name, name);
	if (block && other && !has_same_code(x, block, other))
		error_warn(
			x->e->err,
			"%s: the objects get this configuration of %.*s, in place of the one at %s",
			hcl_place(x->arena, other), STR_ARG(name),
			hcl_place(x->arena, block));
	if (block && !other)
		moving_add(x, NULL, block)->is_copy = true;
}

/*
 * Each copy joins `x->moving`, so the loop also reaches what the copies need.
 */
int copies_add(struct crossing *x)
{
	struct provider_blocks blocks[] = {
		provider_blocks_of(x->arena, x->from),
		provider_blocks_of(x->arena, x->to)
	};
	struct requirements required = { .aliases = { .arena = x->arena } };
	struct map seen = { .arena = x->arena };

	VEC_EACH (const struct moving_item *moving, x->moving) {
		struct strings used = { 0 };

		if (moving->is_unwritten &&
		    moving->declaration->kind != DECLARED_OUTPUT)
			continue;
		copy_what_is_named(x, moving->item);
		providers_used(x, moving, &used);
		VEC_EACH (const char *provider, used) {
			struct str rest = str_from(provider),
				   name = str_cut(&rest, '[');

			if (!map_add(&seen, name))
				continue;
			if (str_is(name, "*")) {
				strings_add_all(x->arena, &used,
						&blocks[BEFORE].defaults);
				continue;
			}
			copy_provider(x, blocks, name);
			strings_add(x->arena, &required.names,
				    str_cstr(x->arena, str_cut(&name, '.')));
		}
	}
	return error_status(x->e->err) < 0 ? -1
					   : requirements_add(x, &required);
}

/* A .tfvars entry with its comments, under the variable's new name. */
static const char *setting_text(struct arena *arena, const struct hcl *setting,
				struct str name)
{
	struct str lines = hcl_own_lines(setting);

	if (setting->kind == HCL_ITEM)
		return arena_printf(arena, "\"%.*s\": %s", STR_ARG(name),
				    outdented(arena, setting_value(setting)));
	return arena_printf(arena, "%s%.*s%.*s%.*s",
			    lines.ptr < hcl_margin(setting).ptr ? "\n" : "",
			    STR_ARG(str_between(lines.ptr, setting->text.ptr)),
			    STR_ARG(name),
			    STR_ARG(str_between(str_end(setting->name),
						str_end(str_trim(lines)))));
}

/* The entries of a .tfvars file for the variables that are copied. */
static struct strings copied_settings(struct crossing *x,
				      const struct hcl *file)
{
	struct strings lines = { 0 };

	VEC_EACH (const struct moving_item *copy, x->moving) {
		const struct hcl *setting;

		if (!hcl_is(copy->item, HCL_BLOCK, "variable") ||
		    copy->is_unwritten)
			continue;
		setting = setting_in(x->arena, file, copy->declaration->name);
		if (setting)
			strings_add(
				x->arena, &lines,
				setting_text(x->arena, setting, copy->name));
	}
	return lines;
}

/*
 * Add the lines to the destination's .tfvars or .tfvars.json file of that name,
 * which may be new.
 */
static int write_values(struct crossing *x, const char *name,
			const struct strings *lines)
{
	const char *path = path_joined(x->arena, x->to->path, str_from(name));
	const struct hcl *file = tfvars_tree(x->e->config, path);
	struct input old = { path, .bytes = file_bytes(x->arena, path) };
	bool is_json = str_ends(str_from(path), STR(".json"));
	const char *text =
		strings_joined(x->arena, lines, is_json ? ",\n" : "\n");

	if (!is_json) {
		editor_append(x->e, path, text + (*text == '\n'), x->from);
	} else if (hcl_child(file, 0)) {
		text = arena_printf(x->arena, ",\n%s", text);
		draft_insert(&x->e->draft, hcl_child(file, hcl_count(file) - 1),
			     AFTER,
			     indented(x->arena, hcl_margin(file->child), text));
	} else if (file || !old.bytes.len) {
		text = arena_printf(x->arena, "{\n  %s\n}\n",
				    indented(x->arena, STR("  "), text));
		edits_rewrite(&x->e->edits, &old, str_from(text));
	} else {
		return error_refuse(
			x->e->err,
			"%s needs more values, and cannot be edited; write it as a .tfvars file first",
			path);
	}
	map_put(&x->e->origins, str_from(path_real(x->arena, path)), name);
	return 0;
}

/*
 * A script that passes -var-file=WORKSPACE.tfvars needs a file for each
 * workspace. So create those beside a written file too, even with no value to
 * set.
 */
static void add_empty_file(struct crossing *x, const char *name)
{
	const char *path = path_joined(x->arena, x->to->path, str_from(name));

	if (!tfvars_is_automatic(name) && !file_bytes(x->arena, path).ptr)
		edits_rewrite(&x->e->edits, &(struct input){ .name = path },
			      str_ends(str_from(name), STR(".json"))
				      ? STR("{}\n")
				      : STR(""));
}

int copies_write_values(struct crossing *x)
{
	const struct root *root = x->roots->transfer->ends[BEFORE].root;
	const char *home = path_real(x->arena, x->from->path);
	struct map written = { .arena = x->arena }, directories = written;

	VEC_EACH (const char *path, root->variable_files) {
		const char *name = path_relative(x->arena, home,
						 path_real(x->arena, path));
		struct strings lines =
			copied_settings(x, tfvars_tree(x->e->config, path));

		if (!lines.count || str_starts(str_from(name), STR("../")) ||
		    !map_add(&written, str_from(name)))
			continue;
		if (write_values(x, name, &lines) < 0)
			return -1;
		if (!tfvars_is_automatic(name))
			map_add(&directories,
				str_from(path_directory(x->arena, name)));
	}
	VEC_EACH (const char *path, root->variable_files) {
		const char *name = path_relative(x->arena, home, path);

		if (!map_get(&written, str_from(name)) &&
		    map_get(&directories,
			    str_from(path_directory(x->arena, name))))
			add_empty_file(x, name);
	}
	return 0;
}
