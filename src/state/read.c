/*
 * Reads the entries and objects of a state, for state.h. Whatever is ambiguous
 * is refused, since a state that is misread would be written back wrong.
 */

#include "base/map.h"
#include "document/upgrade.h"
#include "json/text.h"
#include "state/attributes.h"

struct reader {
	struct arena *arena;
	struct state *state;
	struct error *err;
	/* The providers by their raw address, and the one read last. */
	struct map providers;
	struct str last_raw;
	struct provider *last;
};

/* Parse "module". Consecutive entries of one module share the result. */
static int read_module(struct reader *r, struct entry *entry)
{
	struct str raw = outline_get(entry->outline, ENTRY_MODULE);
	struct addr addr;

	entry->addr.whole = true;
	entry->addr.module = &root_module;
	if (json_kind_of(raw) <= JSON_NULL || str_is(raw, "\"\""))
		return 0;
	if (entry > r->state->entries &&
	    str_equal(raw, outline_get(entry[-1].outline, ENTRY_MODULE))) {
		entry->addr.module = entry[-1].addr.module;
		return 0;
	}
	if (addr_parse_json(r->arena, raw, "\"module\"", &addr, r->err) < 0)
		return -1;
	if (addr.mode != MODE_MODULE)
		return error_at(r->err, raw.ptr,
				"\"module\" must be the address of a module");
	entry->addr.module = addr.module;
	return 0;
}

/* Refuse an object without a valid provider. Each address is parsed once. */
static int read_provider(struct reader *r, struct object *object)
{
	struct str raw = object_provider(object);

	if (!r->last || raw.ptr != r->last_raw.ptr)
		r->last = MAP_ENSURE(&r->providers, raw, struct provider);
	r->last_raw = raw;
	object->provider = r->last;
	if (r->last->module ||
	    (raw.len &&
	     provider_parse(r->arena, json_decode(r->arena, raw), r->last)))
		return 0;
	return error_at(r->err,
			raw.len ? raw.ptr : object->entry->outline->text.ptr,
			"%s has no %s\"provider\", and Terraform would "
			"silently forget it; restore that field, or fetch the "
			"state again with 'terraform state pull'",
			addr_text(r->arena, &object->entry->addr),
			raw.len ? "readable " : "");
}

static int read_object(struct reader *r, struct object *object)
{
	static const enum json_kind kinds[] = {
		[OBJECT_ATTRIBUTES] = JSON_OBJECT,
		[OBJECT_SENSITIVE] = JSON_ARRAY,
		[OBJECT_DEPENDENCIES] = JSON_ARRAY,
		[OBJECT_STATUS] = JSON_STRING,
		[OBJECT_DEPOSED] = JSON_STRING,
		[OBJECT_PROVIDER] = JSON_STRING,
		[OBJECT_ATTRIBUTES_FLAT] = JSON_OBJECT,
		[OBJECT_DEPENDS_ON] = JSON_ARRAY,
	};
	const struct outline *outline = object->outline;

	if (!outline->field_count)
		return error_at(r->err, outline->text.ptr,
				"this instance is empty; fetch the state again "
				"with 'terraform state pull'");
	for (size_t i = 0; i < outline->field_count; i++) {
		uint32_t id = outline->fields[i].id;

		if (id < COUNT_OF(kinds) && kinds[id] &&
		    kinds[id] != json_kind_of(field_value(
					 outline, &outline->fields[i])) &&
		    document_expect(outline, id, kinds[id], r->err) < 0)
			return -1;
	}
	if (key_from_json(r->arena, outline_get(outline, OBJECT_INDEX_KEY),
			  &object->key, r->err) < 0)
		return -1;
	return read_provider(r, object);
}

static int read_entry(struct reader *r, struct entry *entry)
{
	static const uint32_t ids[] = { ENTRY_MODE, ENTRY_TYPE, ENTRY_NAME };
	const struct outline *outline = entry->outline;

	if (read_module(r, entry) < 0 ||
	    resource_from_json(r->arena, outline, ids, &entry->addr, r->err) <
		    0 ||
	    document_expect(outline, ENTRY_INSTANCES, JSON_ARRAY, r->err) < 0 ||
	    document_expect(outline, ENTRY_PROVIDER, JSON_STRING, r->err) < 0)
		return -1;
	entry->objects = r->state->objects + r->state->object_count;
	entry->object_count = outline->child_count;
	r->state->object_count += outline->child_count;
	for (size_t i = 0; i < outline->child_count; i++) {
		entry->objects[i].outline = &outline->children[i];
		entry->objects[i].entry = entry;
		if (read_object(r, &entry->objects[i]) < 0)
			return -1;
	}
	return 0;
}

/* Read the entries and their objects, and then index them. */
static int read_model(struct reader *r)
{
	struct state *state = r->state;
	const struct outline *top = state->document.top;
	const struct outline *outlines =
		outline_list(top, TOP_RESOURCES, &state->entry_count);
	struct secrets *passwords = secrets_new(r->arena);
	size_t objects = 0;

	if (document_expect(top, TOP_RESOURCES, JSON_ARRAY, r->err) < 0 ||
	    document_expect(top, TOP_SERIAL, JSON_NUMBER, r->err) < 0 ||
	    document_expect(top, TOP_OUTPUTS, JSON_OBJECT, r->err) < 0)
		return -1;
	for (size_t i = 0; i < state->entry_count; i++)
		objects += outlines[i].child_count;
	state->entries = NEW(r->arena, struct entry, state->entry_count);
	state->objects = NEW(r->arena, struct object, objects);
	for (size_t i = 0; i < state->entry_count; i++) {
		state->entries[i].outline = &outlines[i];
		if (read_entry(r, &state->entries[i]) < 0)
			return -1;
	}
	state_gather_passwords(state, passwords);
	state->passwords = passwords;
	state->marked = secrets_new(r->arena);
	return state_index(r->arena, state, r->err);
}

int state_from_document(struct arena *arena, const struct document *document,
			struct state *state, struct error *err)
{
	struct reader r = { arena, state, err,
			    .providers = { .arena = arena } };

	*state = (struct state){ .document = *document,
				 .upgraded = document->legacy };
	if (document->legacy) {
		struct str text = upgrade_state(arena, document, err);

		if (!text.ptr || document_read(arena, text, DOCUMENT_STATE,
					       &document->watchlist,
					       &state->document, err) < 0)
			return -1;
	}
	return read_model(&r);
}

int state_read(struct arena *arena, struct str text,
	       const struct watchlist *watchlist, struct state *state,
	       struct error *err)
{
	struct document document;

	if (document_read(arena, text, DOCUMENT_STATE, watchlist, &document,
			  err) < 0)
		return -1;
	return state_from_document(arena, &document, state, err);
}

int state_read_or_blank(struct arena *arena, struct str text,
			const struct watchlist *watchlist, struct state *state,
			struct error *err)
{
	if (!text.len || !str_trim(text).len)
		text = STR("{\"version\":4,\"serial\":0,\"lineage\":\"\","
			   "\"outputs\":{},\"resources\":[]}\n");
	return state_read(arena, text, watchlist, state, err);
}
