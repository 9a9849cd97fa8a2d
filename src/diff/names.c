/*
 * Reads lists of dependencies. An object has up to two. "dependencies" has
 * absolute addresses without any keys, such as module.app.aws_vpc.main.
 * "depends_on", from Terraform 0.11 and 0.12, has addresses relative to the
 * object's module, such as aws_vpc.main, aws_subnet.a[0] or module.db.
 */

#include "diff/names.h"

#include "json/tree.h"

struct catalog *catalog_new(struct arena *arena)
{
	struct catalog *c = NEW(arena, struct catalog, 1);

	c->arena = c->by_text.arena = c->text.arena = arena;
	return c;
}

/* Find or make the name with this text. `addr` is NULL if it is no address. */
static struct name *intern(struct catalog *c, struct str text,
			   const struct addr *addr)
{
	struct name *name = MAP_ENSURE(&c->by_text, text, struct name);

	if (name->block)
		return name;
	name->text = str_copy(c->arena, text);
	name->block = name;
	VEC_ADD(c->arena, c->all, name);
	if (!addr)
		return name;
	name->addr = addr_copy(c->arena, *addr,
			       &(struct addr){ .module = &root_module });
	name->call = call_name(c, addr_home(c->arena, addr));
	if (addr->key.kind != KEY_NONE)
		name->block = block_name(c, addr);
	return name;
}

struct name *keyed_name(struct catalog *c, struct addr addr, struct key key)
{
	addr.key = key;
	addr.whole = false;
	c->text.len = 0;
	addr_format_config(&c->text, &addr);
	key_format(&c->text, key);
	return intern(c, buf_str(&c->text), &addr);
}

struct name *block_name(struct catalog *c, const struct addr *addr)
{
	return keyed_name(c, *addr, NO_KEY);
}

struct name *call_name(struct catalog *c, const struct module *module)
{
	return module->depth ? keyed_name(c, addr_of_module(module), NO_KEY)
			     : NULL;
}

/*
 * The name for one item of a list. `relative_to` is the object's module for
 * depends_on, and NULL for "dependencies".
 */
static struct name *read_name(struct catalog *c, struct arena *scratch,
			      struct str text, const struct module *relative_to)
{
	struct name *known = relative_to ? NULL : map_get(&c->by_text, text);
	struct str rest = text;
	struct addr addr;

	if (known)
		return known->block;
	/* In depends_on, module.db.some_output means module.db. */
	if (relative_to && str_is(str_cut(&rest, '.'), "module") && rest.ptr)
		text = str_between(text.ptr, str_end(str_cut(&rest, '.')));
	if (addr_parse(scratch, text, &addr, NO_ERRORS(scratch)) < 0)
		return intern(c, text, NULL);
	if (!relative_to)
		return block_name(c, &addr);
	return keyed_name(c, addr_within(scratch, relative_to, addr), addr.key);
}

struct names names_listed(struct catalog *c, struct arena *scratch,
			  const struct object *object, uint32_t id)
{
	const struct module *relative_to =
		id == OBJECT_DEPENDS_ON ? object->entry->addr.module : NULL;
	struct json *list =
		json_expand(scratch, outline_get(object->outline, id));
	struct names names = { 0 };

	JSON_EACH (item, list)
		VEC_ADD(scratch, names,
			read_name(c, scratch, item->text, relative_to));
	return names;
}

bool has_same_lists(const struct instance *a, const struct instance *b)
{
	const struct outline *left = a->objects[0]->outline,
			     *right = b->objects[0]->outline;

	return a->resource == b->resource && a->object_count == 1 &&
	       b->object_count == 1 &&
	       str_equal(outline_get(left, OBJECT_DEPENDENCIES),
			 outline_get(right, OBJECT_DEPENDENCIES)) &&
	       str_equal(outline_get(left, OBJECT_DEPENDS_ON),
			 outline_get(right, OBJECT_DEPENDS_ON));
}
