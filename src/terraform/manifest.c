#include "terraform/manifest.h"

#include "base/file.h"
#include "json/text.h"
#include "json/tree.h"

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

/* Most paths are relative, and so lead into the mirror. One that came from an absolute link must be made to. */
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
			path_real(
				m->arena,
				path_from(m->arena, m->directory->path, path)),
			m->directory->err);
	if (*path == '/' && !path_is_within(path, directory_data(m->directory)))
		entry.place = str_from(
			arena_printf(m->arena, "%s%s", mirror->top, path));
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
	for (size_t i = 0; i < folder->declarations.list.count; i++) {
		const struct declaration *call =
			folder->declarations.list.items[i];
		struct str source =
			call->called ? call_source(m->arena, call) : NO_STR;
		struct installed *entry;

		if (!call->called)
			continue;
		entry = entry_for(
			m, str_from(arena_printf(m->arena, "%s%.*s", prefix,
						 STR_ARG(call->name))));
		if (!str_equal(entry->source, source)) {
			*entry = (struct installed){
				entry->key, source,
				.place = str_from(path_joined(
					m->arena, place,
					str_from(path_relative(
						m->arena,
						path_real(m->arena,
							  folder->path),
						path_real(
							m->arena,
							call->called->path)))))
			};
		}
		add_calls(m, call->called,
			  arena_printf(m->arena, "%.*s.", STR_ARG(entry->key)),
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

int manifest_stage(const struct directory *directory, const struct folder *code,
		   const struct redirects *moves)
{
	struct arena *arena = directory->runner->arena;
	struct manifest m = { arena, directory, .by_key = { .arena = arena } };
	struct str text =
		file_text(arena, path_from(arena, directory_data(directory),
					   "modules/modules.json"));
	const struct json *old =
		text.len ? json_parse(arena, text,
				      &(struct error){ .arena = arena })
			 : NULL;
	const char *place = path_from(arena, directory->stage, "data/modules");
	struct buf out = { .arena = arena };

	*entry_for(&m, STR("")) =
		(struct installed){ STR(""), STR(""), .place = STR(".") };
	for (const struct json *module =
		     json_first(json_get(old, STR("Modules")));
	     module; module = module->next)
		add_installed(&m, module, moves);
	if (code)
		add_calls(&m, code, "", ".");
	buf_puts(&out, "{\"Modules\":[");
	for (size_t i = 0; i < m.modules.count; i++) {
		json_separate(&out);
		buf_putc(&out, '{');
		add_member(&out, "Key", m.modules.items[i]->key);
		add_member(&out, "Source", m.modules.items[i]->source);
		add_member(&out, "Version", m.modules.items[i]->version);
		add_member(&out, "Dir", m.modules.items[i]->place);
		buf_putc(&out, '}');
	}
	buf_puts(&out, "]}");
	directory_make(arena, place);
	return file_write(path_from(arena, place, "modules.json"),
			  buf_str(&out), WRITE_OVER, directory->err);
}
