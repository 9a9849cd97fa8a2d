/*
 * Writes the stage's modules.json, the file in which `init` records where each
 * module's code is. With that, a plan of edited code needs no `init`.
 */

#include "terraform/manifest.h"

#include "base/file.h"
#include "json/text.h"
#include "terraform/call.h"

struct installed {
	struct str key, source, version, place;
};

struct manifest {
	struct arena *arena;
	const struct directory *directory;
	struct map by_key;
	VEC(struct installed *) modules;
};

static struct installed *entry_for(struct manifest *m, struct str key)
{
	struct installed *entry = MAP_ENSURE(&m->by_key, key, struct installed);

	if (!entry->key.ptr)
		VEC_ADD(m->arena, m->modules, entry);
	entry->key = key;
	return entry;
}

/* The key of module.app.module.dns is "app.dns". */
static struct str key_after(struct arena *arena, struct str key,
			    const struct redirects *moves)
{
	VEC(struct step) steps = { 0 };
	struct buf text = { .arena = arena };
	struct addr addr;

	while (key.len)
		VEC_ADD(arena, steps,
			(struct step){ .name = str_cut(&key, '.') });
	addr = redirected(
		arena, moves,
		addr_of_module(module_make(arena, steps.items, steps.count)));
	for (size_t i = 0; i < addr.module->depth; i++)
		buf_printf(&text, "%s%.*s", i ? "." : "",
			   STR_ARG(addr.module->steps[i].name));
	return buf_str(&text);
}

/*
 * A relative path leads into the mirror by itself. An absolute one, as `init`
 * records for a linked module, must be pointed there.
 */
static void add_installed(struct manifest *m, const struct json *module,
			  const struct redirects *moves)
{
	struct mirror *mirror = &m->directory->runner->mirror;
	struct installed entry = { json_string(json_get(module, STR("Key"))),
				   json_string(json_get(module, STR("Source"))),
				   json_string(
					   json_get(module, STR("Version"))),
				   json_string(json_get(module, STR("Dir"))) };
	const char *path = str_cstr(m->arena, entry.place);
	struct str renamed =
		moves ? key_after(m->arena, entry.key, moves) : entry.key;

	if (!entry.key.ptr)
		return;
	if (!moves)
		mirror_keep_paths(
			mirror,
			path_real(m->arena, directory_file(m->directory, path)),
			m->directory->err);
	if (*path == '/' && !path_is_within(path, directory_data(m->directory)))
		entry.place = str_from(mirror_path(mirror, path));
	if (!map_get(&m->by_key, entry.key))
		*entry_for(m, entry.key) = entry;
	if (!str_equal(renamed, entry.key)) {
		entry.key = renamed;
		*entry_for(m, renamed) = entry;
	}
}

static void add_calls(struct manifest *m, const struct folder *folder,
		      const char *prefix, const char *place)
{
	VEC_EACH (const struct declaration *call, folder->declarations) {
		const char *key, *relative;
		struct installed *entry;
		struct str source;

		if (!call->called)
			continue;
		key = arena_printf(m->arena, "%s%.*s", prefix,
				   STR_ARG(call->name));
		relative = path_relative(
			m->arena, path_real(m->arena, folder->path),
			path_real(m->arena, call->called->path));
		source = call_source(m->arena, call);
		entry = entry_for(m, str_from(key));
		if (!str_equal(entry->source, source))
			*entry = (struct installed){
				entry->key, source,
				.place = str_from(path_joined(
					m->arena, place, str_from(relative)))
			};
		add_calls(m, call->called, arena_printf(m->arena, "%s.", key),
			  str_cstr(m->arena, entry->place));
	}
}

static void add_member(struct buf *out, const char *name, struct str value)
{
	if (!value.ptr)
		return;
	json_member(out, name);
	json_quote(out, value);
}

static struct manifest manifest_read(const struct directory *directory,
				     const struct redirects *moves)
{
	struct arena *arena = directory->runner->arena;
	struct manifest m = { arena, directory, .by_key = { .arena = arena } };

	*entry_for(&m, STR("")) =
		(struct installed){ STR(""), STR(""), .place = STR(".") };
	JSON_EACH (module,
		   json_get(directory_json(directory, "modules/modules.json"),
			    STR("Modules")))
		add_installed(&m, module, moves);
	return m;
}

/* Where a module of the stage really is, as mirror.h takes a path. */
static const char *real_place(const struct manifest *m, struct str place)
{
	const char *top = path_real(m->arena, m->directory->runner->mirror.top),
		   *path = path_real(m->arena,
				     path_from(m->arena, m->directory->mirrored,
					       str_cstr(m->arena, place)));

	return path_is_within(path, top) ? path + strlen(top) : path;
}

static int manifest_write(struct directory *directory, struct manifest *m,
			  const struct folder *code)
{
	const char *place = on_stage(directory, "data/modules");
	struct strings places = { 0 };
	struct buf out = { .arena = m->arena };

	if (code)
		add_calls(m, code, "", ".");
	buf_puts(&out, "{\"Modules\":[");
	VEC_EACH (struct installed *installed, m->modules) {
		json_separate(&out);
		buf_putc(&out, '{');
		add_member(&out, "Key", installed->key);
		add_member(&out, "Source", installed->source);
		add_member(&out, "Version", installed->version);
		add_member(&out, "Dir", installed->place);
		buf_putc(&out, '}');
		strings_add(m->arena, &places, real_place(m, installed->place));
	}
	buf_puts(&out, "]}");
	directory->modules = strings_unique(m->arena, &places);
	directory_make(m->arena, place);
	return file_write(path_from(m->arena, place, "modules.json"),
			  buf_str(&out), WRITE_OVER, m->directory->err);
}

int manifest_stage(struct directory *directory, const struct folder *code,
		   const struct redirects *moves)
{
	struct manifest m = manifest_read(directory, moves);

	return manifest_write(directory, &m, code);
}

/*
 * A download is linked to where `init` will put it, so that its path.module is
 * as it will be.
 */
int manifest_stage_borrowed(struct directory *directory,
			    const struct folder *code,
			    const struct directory *lender,
			    const struct map *blocks)
{
	static const struct redirects none;
	struct manifest m = manifest_read(directory, &none),
			lent = manifest_read(lender, &none);
	const char *downloads =
		path_from(m.arena, directory_data(lender), "modules/");

	VEC_EACH (struct installed *installed, lent.modules) {
		struct installed entry = *installed;
		struct str key = entry.key, call = str_cut(&key, '.'),
			   path = str_from(path_joined(m.arena, lender->path,
						       entry.place));
		const char *name;

		if (!str_starts(path, str_from(downloads)) ||
		    !map_get(blocks,
			     str_printf(m.arena, "module.%.*s", STR_ARG(call))))
			continue;
		path = str_skip(path, strlen(downloads));
		name = str_cstr(m.arena, str_cut(&path, '/'));
		mirror_link(&directory->runner->mirror,
			    arena_printf(m.arena, "%s/modules/%s",
					 directory_data(directory), name),
			    arena_printf(m.arena, "%s%s", downloads, name),
			    directory->err);
		*entry_for(&m, entry.key) = entry;
	}
	return manifest_write(directory, &m, code);
}
