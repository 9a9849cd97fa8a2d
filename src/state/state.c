/* Looks things up in a state that has been read. */

#include "state/state.h"

#include "base/decimal.h"
#include "json/text.h"

#include <stdlib.h>

static int seek_module(const void *path, const void *item)
{
	return module_compare(path,
			      (*(struct state_module *const *)item)->path);
}

static int seek_resource(const void *addr, const void *item)
{
	return addr_compare_resource(addr,
				     &((const struct resource *)item)->addr);
}

static int seek_instance(const void *key, const void *item)
{
	return key_compare(*(const struct key *)key, instance_key(item));
}

const struct state_module *state_find_module(const struct state *state,
					     const struct module *path)
{
	struct state_module *const *found =
		bsearch(path, state->modules, state->module_count,
			sizeof(*found), seek_module);

	return found ? *found : NULL;
}

const struct resource *state_find_resource(const struct state *state,
					   const struct addr *addr)
{
	return bsearch(addr, state->resources, state->resource_count,
		       sizeof(struct resource), seek_resource);
}

const struct instance *resource_find_instance(const struct resource *resource,
					      struct key key)
{
	if (!resource)
		return NULL;
	return bsearch(&key, resource->instances, resource->instance_count,
		       sizeof(struct instance), seek_instance);
}

const struct instance *state_find_instance(const struct state *state,
					   const struct addr *addr)
{
	return resource_find_instance(state_find_resource(state, addr),
				      addr->key);
}

bool state_has(const struct state *state, const struct addr *addr)
{
	const struct resource *resource;

	if (addr->mode == MODE_MODULE)
		return state_find_module(state, addr->module) != NULL;
	resource = state_find_resource(state, addr);
	return addr->key.kind == KEY_NONE
		       ? resource && resource->instance_count
		       : resource_find_instance(resource, addr->key) != NULL;
}

const struct state_module *state_module_shared(const struct state_module *home,
					       const struct module *path)
{
	size_t depth = module_shared_names(home->path, path);

	while (home->path->depth > depth)
		home = home->parent;
	return home;
}

/* A string member that is not empty; Terraform reads "" and null as absent. */
static struct str text_member(const struct outline *outline, uint32_t id)
{
	struct str raw = outline_get(outline, id);

	return json_kind_of(raw) == JSON_STRING && raw.len > 2 ? raw : NO_STR;
}

struct str object_deposed(const struct object *object)
{
	return text_member(object->outline, OBJECT_DEPOSED);
}

struct str object_provider(const struct object *object)
{
	struct str own = text_member(object->outline, OBJECT_PROVIDER);

	return own.len ? own
		       : text_member(object->entry->outline, ENTRY_PROVIDER);
}

bool state_is_blank(const struct state *state)
{
	return !state->instance_count &&
	       !text_member(state->document.top, TOP_LINEAGE).len &&
	       json_is_empty(outline_get(state->document.top, TOP_OUTPUTS));
}

int64_t state_serial(const struct state *state)
{
	struct str raw = outline_get(state->document.top, TOP_SERIAL);
	int64_t serial = 0;

	if (json_kind_of(raw) == JSON_NUMBER)
		decimal_to_int(raw, &serial);
	return serial;
}

bool state_is_before_0_13(struct arena *arena, const struct state *state)
{
	struct str rest = json_string_of(
		arena, outline_get(state->document.top, TOP_TERRAFORM_VERSION));
	struct str major = str_cut(&rest, '.'), minor = str_cut(&rest, '.');
	int64_t number;

	return state->upgraded ||
	       (str_is(major, "0") && str_is_digits(minor) &&
		decimal_to_int(minor, &number) && number < 13);
}
