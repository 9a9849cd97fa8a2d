/* Builds the model in state.h from an outline, refusing what is ambiguous. */

#include "base/map.h"
#include "base/vec.h"
#include "document/upgrade.h"
#include "json/text.h"
#include "state/attributes.h"

struct reader {
	struct arena *arena, scratch;
	struct state *state;
	struct error *err;
	VEC(struct state_module *) modules;
	struct map module_by_text, good_providers;
	struct str last_provider;
};

static struct state_module *intern_module(struct reader *r,
					  const struct module *path)
{
	void **place = map_at(&r->module_by_text, path->text);
	struct state_module *module = *place;

	if (module)
		return module;
	*place = module = NEW(r->arena, struct state_module, 1);
	module->path = path;
	if (path->depth)
		module->parent = intern_module(
			r, module_prefix(r->arena, path, path->depth - 1));
	VEC_ADD(r->arena, r->modules, module);
	return module;
}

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
	entry->addr.module = intern_module(r, addr.module)->path;
	return 0;
}

static int check_provider(struct reader *r, const struct object *object)
{
	struct str raw = object_provider(object);
	struct provider provider;

	if (raw.len &&
	    (raw.ptr == r->last_provider.ptr ||
	     !map_add(&r->good_providers, raw) ||
	     provider_parse(&r->scratch, json_decode(&r->scratch, raw),
			    &provider))) {
		r->last_provider = raw;
		return 0;
	}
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
	return check_provider(r, object);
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
	r->state->object_count += outline->child_count;
	for (size_t i = 0; i < outline->child_count; i++) {
		entry->objects[i].outline = &outline->children[i];
		entry->objects[i].entry = entry;
		if (read_object(r, &entry->objects[i]) < 0)
			return -1;
	}
	return 0;
}

static int compare_modules(const void *a, const void *b)
{
	return module_compare((*(struct state_module *const *)a)->path,
			      (*(struct state_module *const *)b)->path);
}

static int compare_entries(const void *left, const void *right)
{
	const struct entry *a = *(struct entry *const *)left;
	const struct entry *b = *(struct entry *const *)right;
	int order = addr_compare(&a->addr, &b->addr);

	return order ? order : ORDER(a, b);
}

static int compare_objects(const void *left, const void *right)
{
	const struct object *a = *(struct object *const *)left;
	const struct object *b = *(struct object *const *)right;
	int order = key_compare(a->key, b->key);

	return order ? order
		     : str_compare(object_deposed(a), object_deposed(b));
}

static void link_modules(struct reader *r)
{
	VEC_SORT(r->modules, compare_modules);
	r->state->modules = r->modules.items;
	r->state->module_count = r->modules.count;
	for (size_t i = r->modules.count; i-- > 1;) {
		struct state_module *module = r->modules.items[i];
		struct state_module *parent =
			intern_module(r, module->parent->path);

		module->position = i;
		module->next_sibling = parent->first_child;
		parent->first_child = module;
	}
}

static int group_instances(struct reader *r, struct resource *resource,
			   struct object **objects, size_t count)
{
	struct state *state = r->state;
	struct instance *instance = NULL;

	sort(objects, count, sizeof(*objects), compare_objects);
	resource->instances = state->instances + state->instance_count;
	for (size_t i = 0; i < count; i++) {
		if (!instance ||
		    !key_equal(objects[i - 1]->key, objects[i]->key)) {
			instance = &state->instances[state->instance_count++];
			instance->resource = resource;
			instance->objects =
				(const struct object *const *)objects + i;
			resource->instance_count++;
		} else if (!compare_objects(objects + i - 1, objects + i)) {
			struct addr addr = instance_addr(instance);

			return error_at(
				r->err, objects[i]->outline->text.ptr,
				"the instance %s is in the state twice, which "
				"Terraform cannot read; remove the wrong one",
				addr_text(r->arena, &addr));
		}
		instance->object_count++;
		objects[i]->instance = instance;
	}
	return 0;
}

static int group_resources(struct reader *r)
{
	struct state *state = r->state;
	size_t count = state->entry_count, filled = 0;
	struct entry **entries = NEW(&r->scratch, struct entry *, count);
	struct object **objects =
		NEW(r->arena, struct object *, state->object_count);

	for (size_t i = 0; i < count; i++)
		entries[i] = &state->entries[i];
	sort(entries, count, sizeof(*entries), compare_entries);
	for (size_t i = 0; i < count;) {
		struct resource *resource =
			&state->resources[state->resource_count++];
		struct state_module *home =
			intern_module(r, entries[i]->addr.module);
		size_t first = filled;

		*resource = (struct resource){ .addr = entries[i]->addr,
					       .home = home,
					       .entry = entries[i] };
		if (!home->resource_count++)
			home->resources = resource;
		for (; i < count &&
		       addr_equal(&entries[i]->addr, &resource->addr);
		     i++) {
			entries[i]->resource = resource;
			for (size_t j = 0; j < entries[i]->outline->child_count;
			     j++)
				objects[filled++] = &entries[i]->objects[j];
		}
		if (group_instances(r, resource, objects + first,
				    filled - first) < 0)
			return -1;
	}
	return 0;
}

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
	state->resources = NEW(r->arena, struct resource, state->entry_count);
	state->objects = NEW(r->arena, struct object, objects);
	state->instances = NEW(r->arena, struct instance, objects);
	intern_module(r, &root_module);
	for (size_t i = 0; i < state->entry_count; i++) {
		state->entries[i].outline = &outlines[i];
		if (read_entry(r, &state->entries[i]) < 0)
			return -1;
	}
	link_modules(r);
	state_gather_passwords(state, passwords);
	state->passwords = passwords;
	return group_resources(r);
}

int state_from_document(struct arena *arena, const struct document *document,
			struct state *state, struct error *err)
{
	struct reader r = { .arena = arena, .state = state, .err = err };
	int status;

	*state = (struct state){ .document = *document,
				 .upgraded = document->legacy };
	if (document->legacy) {
		struct str text = upgrade_state(arena, document, err);

		if (!text.ptr || document_read(arena, text, DOCUMENT_STATE,
					       &document->watchlist,
					       &state->document, err) < 0)
			return -1;
	}
	r.module_by_text.arena = r.good_providers.arena = &r.scratch;
	status = read_model(&r);
	arena_release(&r.scratch);
	return status;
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
