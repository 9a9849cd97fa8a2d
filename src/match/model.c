#include "match/model.h"

#include <stdlib.h>

struct builder {
	struct matcher *m;
	struct map modules[2], families;
	VEC(struct collection *) collections;
};

struct str sign_of(struct matcher *m, const void *scope, uint64_t number,
		   struct str text)
{
	m->sign.len = 0;
	buf_add(&m->sign, BYTES_OF(scope));
	buf_add(&m->sign, BYTES_OF(number));
	buf_add(&m->sign, text);
	return buf_str(&m->sign);
}

static struct str last_name(const struct addr *addr)
{
	return addr->mode == MODE_MODULE
		       ? addr->module->steps[addr->module->depth - 1].name
		       : addr->name;
}

static struct str collection_sign(struct matcher *m, const struct node *module,
				  const struct addr *addr)
{
	sign_of(m, module, addr->type.len, addr->type);
	buf_add(&m->sign, last_name(addr));
	return buf_str(&m->sign);
}

struct collection *collection_in(struct matcher *m, const struct node *module,
				 const struct addr *like)
{
	return module ? map_get(&m->collections,
				collection_sign(m, module, like))
		      : NULL;
}

static int seek_key(const void *key, const void *item)
{
	return key_compare(*(const struct key *)key,
			   addr_last_key(&(*(struct node *const *)item)->addr));
}

static int compare_members(const void *a, const void *b)
{
	struct key key = addr_last_key(&(*(struct node *const *)a)->addr);

	return seek_key(&key, b);
}

struct node *collection_find(const struct collection *collection,
			     struct key key)
{
	struct node **found = NULL;

	if (collection)
		found = bsearch(&key, collection->members.list.items,
				collection->members.list.count, sizeof(*found),
				seek_key);
	return found ? *found : NULL;
}

bool is_counted(const struct node *node)
{
	for (; node; node = node->parent)
		if (addr_last_key(&node->addr).kind == KEY_INT)
			return true;
	return false;
}

static struct node *add_node(struct builder *b, struct node *parent,
			     const struct addr *addr)
{
	struct matcher *m = b->m;
	struct node *node = NEW(m->arena, struct node, 1);
	struct key key = addr_last_key(addr);

	node->addr = *addr;
	node->parent = parent;
	node->slot = key.kind == KEY_NONE ? parent->slot : node;
	if (key.kind == KEY_NONE)
		node->word = node->slot ? node->slot->word : last_name(addr);
	else if (key.kind == KEY_STRING)
		node->word = key.text;
	else
		node->word = str_from(
			arena_printf(m->arena, "%lld", (long long)key.index));
	node->siblings =
		MAP_ENSURE(&m->collections, collection_sign(m, parent, addr),
			   struct collection);
	if (!node->siblings->members.list.count)
		VEC_ADD(m->arena, b->collections, node->siblings);
	VEC_ADD(m->arena, node->siblings->members.list, node);
	node->siblings->key_set += hash_mix(str_hash(node->word), key.kind);
	return node;
}

static void make_namesakes(struct node *a, struct node *b)
{
	if (a && b) {
		a->namesake = b;
		b->namesake = a;
	}
}

static struct node *module_node(struct builder *b, enum side side,
				const struct module *path)
{
	struct matcher *m = b->m;
	struct node *node = path->depth ? map_get(&b->modules[side], path->text)
					: m->roots[side];

	if (node)
		return node;
	node = add_node(
		b,
		module_node(b, side,
			    module_prefix(m->arena, path, path->depth - 1)),
		&(struct addr){ .module = path });
	*map_at(&b->modules[side], path->text) = node;
	VEC_ADD(m->arena, m->modules[side].list, node);
	make_namesakes(node, map_get(&b->modules[!side], path->text));
	return node;
}

static struct node *add_object(struct builder *b, enum side side,
			       const struct planned *change)
{
	struct matcher *m = b->m;
	struct node *node = add_node(
		b, module_node(b, side, change->addr.module), &change->addr);

	m->sign.len = 0;
	addr_format_config(&m->sign, &change->addr);
	node->change = change;
	node->family =
		MAP_ENSURE(&b->families, buf_str(&m->sign), struct family);
	node->family->size[side]++;
	node->family->waiting += change->action == ACTION_DELETE;
	node->family->changes |= change->action != ACTION_KEEP;
	VEC_ADD(m->arena, m->objects[side].list, node);
	return node;
}

void model_build(struct matcher *m)
{
	const struct map empty = { .arena = &m->scratch };
	struct builder b = {
		m, { empty, empty }, { .arena = m->arena }, { 0 }
	};

	for (enum side side = BEFORE; side <= AFTER; side++) {
		m->roots[side] = NEW(m->arena, struct node, 1);
		m->roots[side]->addr = addr_of_module(&root_module);
	}
	make_namesakes(m->roots[BEFORE], m->roots[AFTER]);
	for (size_t i = 0; i < m->plan->count; i++) {
		const struct planned *change = &m->plan->changes[i];
		struct node *old = NULL, *after = NULL;

		if (change->addr.mode != MODE_MANAGED || change->deposed.len ||
		    change->action == ACTION_OTHER)
			continue;
		if (change->action != ACTION_CREATE)
			old = add_object(&b, BEFORE, change);
		if (change->action != ACTION_DELETE)
			after = add_object(&b, AFTER, change);
		make_namesakes(old, after);
	}
	for (size_t i = 0; i < b.collections.count; i++)
		VEC_SORT(b.collections.items[i]->members.list, compare_members);
	arena_reset(&m->scratch);
}
