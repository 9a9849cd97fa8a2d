/*
 * Builds the model of model.h from a plan: a node for each object on each side,
 * grouped by type, block and module instance.
 */
#include "match/steps.h"

#include "move/compose.h"

struct builder {
	struct matcher *m;
	struct arena work;
	struct map types, blocks[2], scopes[2], made;
	VEC(struct block *) all_blocks;
	struct buf name;
};

static struct type *type_named(struct builder *b, struct str own_name)
{
	struct str name = type_after(b->m->options, own_name);
	struct type *type = MAP_ENSURE(&b->types, name, struct type);

	if (!type->name.ptr) {
		*type = (struct type){ name, .hash = str_hash(name) };
		VEC_ADD(b->m->arena, b->m->types, type);
	}
	return type;
}

static struct scope *scope_of(struct builder *b, enum side side,
			      const struct module *path)
{
	struct scope *scope;

	/* Objects at the top of one state need not go to one place together. */
	if (path->depth == 1 && is_joined(b->m->plan))
		path = &root_module;
	scope = MAP_ENSURE(&b->scopes[side], path->text, struct scope);
	if (scope->path)
		return scope;
	scope->path = path;
	if (path->depth)
		scope->parent = scope_of(
			b, side,
			module_prefix(b->m->arena, path, path->depth - 1));
	return scope;
}

static struct block *block_of(struct builder *b, enum side side,
			      const struct addr *addr)
{
	struct block *block;

	b->name.len = 0;
	addr_format_config(&b->name, addr);
	block = MAP_ENSURE(&b->blocks[side], buf_str(&b->name), struct block);
	if (block->type)
		return block;
	block->addr = *addr;
	block->number = b->all_blocks.count;
	block->type = type_named(b, addr->type);
	block->config = config_find(b->m->config, addr);
	block->namesake = map_get(&b->blocks[!side], buf_str(&b->name));
	if (block->namesake)
		block->namesake->namesake = block;
	if (side == AFTER && block->config)
		block->config->notes = block;
	VEC_ADD(&b->work, b->all_blocks, block);
	return block;
}

static struct node *add_node(struct builder *b, enum side side,
			     const struct planned *change,
			     const struct addr *addr)
{
	struct arena *arena = b->m->arena;
	struct node *node = NEW(arena, struct node, 1);

	node->addr = *addr;
	node->change = change;
	node->side = side;
	node->block = block_of(b, side, addr);
	node->scope = scope_of(b, side, addr->module);
	if (side == AFTER && !is_of_old_type(node))
		node->block->type->sample = node;
	for (size_t level = 0; level <= addr->module->depth; level++)
		node->may_slide |= is_position(key_at(addr, level));
	nodes_add(arena, &node->block->members, node);
	nodes_add(arena, &node->block->type->members[side], node);
	nodes_add(arena, &b->m->nodes[side], node);
	for (struct scope *scope = node->scope; scope->parent;
	     scope = scope->parent)
		nodes_add(arena, &scope->inside, node);
	return node;
}

/* Pair an object with itself, before any rule is tried. */
static void settle(struct matcher *m, struct node *before, struct node *after)
{
	nodes_add(m->arena, &m->pairs, before);
	before->is_sure = !before->made || !before->made->is_assumed;
	before->partner = after;
	after->partner = before;
	before->may_slide = after->may_slide = false;
}

/*
 * The record of --after that brought an object, or its whole resource or
 * module, to `addr`; or NULL. Sets `origin` to where the object was before:
 * after a move of module.a to module.b, module.b.t.x came from module.a.t.x.
 */
static const struct change *arrival_at(struct builder *b, struct addr addr,
				       struct addr *origin)
{
	for (struct addr part = addr; b->made.count && !addr_is_root(&part);
	     part = addr_enclosing(&b->work, &part)) {
		const struct change *move =
			map_get(&b->made, addr_str(&b->work, &part));

		if (!move ||
		    (part.whole && addr_last_key(move->from).kind != KEY_NONE))
			continue;
		*origin = *move->from;
		if (part.mode != MODE_MODULE) {
			origin->key = part.whole ? addr.key : origin->key;
			return move;
		}
		if (part.whole)
			*origin = addr_with_last_key(
				b->m->arena, origin,
				key_at(&addr, part.module->depth - 1));
		*origin =
			rebase(b->m->arena, addr, part.module, origin->module);
		return move;
	}
	return NULL;
}

/*
 * When count is removed from a block, Terraform moves web[0] to web by itself.
 * If the list had more items, the user may have meant another.
 */
static bool is_taken_from_a_list(const struct plan *plan,
				 const struct planned *change)
{
	const struct planned *next = change + 1;

	return change->previous && change->addr.key.kind == KEY_NONE &&
	       !planned_by_block(change) &&
	       next < plan->changes + plan->count &&
	       !addr_compare_resource(&next->addr, &change->addr) &&
	       next->addr.key.kind == KEY_INT;
}

/*
 * Add the old node of a change; `after` is its new node, or NULL. An object
 * that has been moved already gets its former address, so that its move is
 * evidence for others.
 */
static struct node *add_old(struct builder *b, const struct planned *change,
			    struct node *after)
{
	struct addr origin = change->addr;
	const struct change *made =
		arrival_at(b, *planned_source(change), &origin);
	bool has_moved = made || (after && planned_by_block(change));
	struct node *before;

	if (!made && has_moved)
		origin = *change->previous;
	/* A moved block may change the type. */
	if (!has_moved || !str_equal(origin.type, change->addr.type) ||
	    origin.mode != MODE_MANAGED)
		origin = change->addr;
	if (after && !has_moved && is_taken_from_a_list(b->m->plan, change))
		origin = *change->previous;
	before = add_node(b, BEFORE, change, &origin);

	before->made = made;
	before->has_moved = has_moved;
	before->is_gone = was_parked(before);
	if (!after)
		return before;
	before->namesake = after;
	after->namesake = before;
	before->block->lives_on |= !has_moved;
	after->block->lives_on |= !has_moved;
	if (has_moved || !before->may_slide || change->action == ACTION_IMPORT)
		settle(b->m, before, after);
	return before;
}

static bool takes_part(const struct planned *change)
{
	return change->addr.mode == MODE_MANAGED && !change->deposed.len &&
	       change->action != ACTION_OTHER;
}

/*
 * Merge the plan's changes with the objects that a refresh found deleted. Both
 * lists are sorted by address. A deleted object has no change, or a creation.
 */
static void add_objects(struct builder *b)
{
	const struct plan *plan = b->m->plan;
	size_t next = 0;

	for (size_t i = 0; i <= plan->count; i++) {
		const struct planned *change =
			i < plan->count ? &plan->changes[i] : NULL;
		struct node *after = NULL;

		while (next < plan->vanished_count &&
		       (!change || addr_compare(&plan->vanished[next].addr,
						&change->addr) < 0))
			add_old(b, &plan->vanished[next++], NULL)
				->has_vanished = true;
		if (!change || !takes_part(change))
			continue;
		if (next < plan->vanished_count &&
		    addr_equal(&plan->vanished[next].addr, &change->addr)) {
			if (change->action == ACTION_CREATE)
				after = add_node(b, AFTER, change,
						 &change->addr);
			add_old(b, &plan->vanished[next++], after)
				->has_vanished = true;
			continue;
		}
		if (change->action != ACTION_DELETE &&
		    change->action != ACTION_FORGET)
			after = add_node(b, AFTER, change, &change->addr);
		if (change->action != ACTION_CREATE)
			add_old(b, change, after);
	}
}

/* The root's outputs refer to objects too, so they form one settled pair. */
static void add_outputs(struct builder *b)
{
	struct matcher *m = b->m;
	struct block *block = NEW(m->arena, struct block, 1);
	struct node *outputs = NEW(m->arena, struct node, 2);

	block->addr = addr_of_module(&root_module);
	block->type = type_named(b, STR(""));
	block->config = config_outputs(m->config);
	for (enum side side = BEFORE; side <= AFTER; side++) {
		outputs[side] = (struct node){
			block->addr, .side = side, .block = block,
			.scope = scope_of(b, side, &root_module)
		};
		nodes_add(m->arena, &m->nodes[side], &outputs[side]);
		m->objects[side] = m->nodes[side];
		m->objects[side].count--;
	}
	settle(m, &outputs[BEFORE], &outputs[AFTER]);
}

/*
 * Whether the keys at `level` tell members apart. The [0] of `count =
 * var.enabled ? 1 : 0` does not.
 */
static bool has_keys_at(const struct block *block, size_t level)
{
	VEC_EACH (struct node *member, block->members) {
		struct key key = key_at(&member->addr, level);

		if (!key_equal(key_or_first(key), INT_KEY(0)))
			return true;
	}
	return false;
}

/* Find the levels at which a block has keys, and what it repeats over. */
static void find_levels(struct builder *b, struct block *block)
{
	const struct module *module = block->addr.module;

	block->levels = NEW(b->m->arena, size_t, module->depth + 1);
	block->shows_source = true;
	for (size_t level = 0; level <= module->depth; level++) {
		struct addr call;
		uint64_t source;

		if (!has_keys_at(block, level))
			continue;
		call = level < module->depth
			       ? addr_of_module(module_prefix(&b->work, module,
							      level + 1))
			       : block->addr;
		source = config_source(config_find(b->m->config, &call));
		block->levels[block->level_count++] = level;
		block->source = hash_mix(block->source, source);
		block->shows_source &= source != 0;
	}
}

/* Fill in the node's keys, and count it in its block and its type. */
static void give_keys(struct builder *b, struct block *block, struct node *node)
{

	node->keys = NEW(b->m->arena, struct key, block->level_count);
	for (size_t i = 0; i < block->level_count; i++) {
		struct key key = key_at(&node->addr, block->levels[i]);

		node->keys[i] = key;
		node->keys_hash = hash_mix(node->keys_hash, key_hash(key));
	}
	block->key_set += hash_mix(1, node->keys_hash);
	block->undecided += is_undecided(node);
	if (is_undecided(node))
		nodes_add(b->m->arena, &block->type->free[node->side], node);
}

struct matcher *matcher_new(struct arena *arena, const struct plan *plan,
			    const struct match_options *options)
{
	const struct changes *made = options->made;
	struct matcher *m = NEW(arena, struct matcher, 1);
	struct builder b = { .m = m };

	*m = (struct matcher){ arena, .plan = plan, .options = options };
	m->places.arena = m->buckets.arena = m->peers.arena = arena;
	m->leaders.arena = m->varying.arena = arena;
	m->lists.arena = m->parked.arena = arena;
	m->ignore_is_used = NEW(m->arena, bool, m->options->ignored.count);

	b.types.arena = arena;
	b.made.arena = b.name.arena = &b.work;
	for (enum side side = BEFORE; side <= AFTER; side++)
		b.blocks[side].arena = b.scopes[side].arena = arena;
	for (size_t i = 0; made && i < made->count; i++)
		if (is_move(&made->items[i]))
			map_put(&b.made, addr_str(&b.work, made->items[i].to),
				&made->items[i]);
	m->config = configuration_read(m->arena, m->plan);
	add_objects(&b);

	add_outputs(&b);
	VEC_EACH (struct block *block, b.all_blocks) {
		find_levels(&b, block);
		VEC_EACH (struct node *member, block->members)
			give_keys(&b, block, member);
	}
	VEC_EACH (struct node *object, m->objects[BEFORE]) {
		struct scope *scope = object->scope;

		for (; scope->parent; scope = scope->parent)
			scope->namesake =
				map_get(&b.scopes[AFTER], scope->path->text);
	}
	arena_release(&b.work);
	links_find(m);
	return m;
}
