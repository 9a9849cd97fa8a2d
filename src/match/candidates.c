/*
 * Files the objects of large types in buckets, so that matching stays linear. A
 * bucket's key is a hash of the type, the kind, and what its objects share. The
 * same map also holds marks for work that is done, and lists of objects by
 * their keys.
 */
#include "match/candidates.h"

#include "match/address.h"
#include "match/refers.h"

struct bucket {
	enum bucket_kind kind;
	struct nodes sides[2];
};

static bool is_large(const struct type *type)
{
	return type->members[BEFORE].count > MAX_ALIKE ||
	       type->members[AFTER].count > MAX_ALIKE;
}

static bool needs_filing(const struct node *node)
{
	const struct type *type = node->block->type;

	return is_large(type) && type->free[BEFORE].count &&
	       type->free[AFTER].count;
}

static void file(struct matcher *m, struct node *node, enum bucket_kind kind,
		 uint64_t hash)
{
	struct bucket *bucket;
	struct nodes *side;

	if (!needs_filing(node))
		return;
	hash = hash_mix(hash_mix(node->block->type->hash, kind), hash);
	bucket = MAP_ENSURE(&m->buckets, BYTES_OF(hash), struct bucket);
	bucket->kind = kind;
	side = &bucket->sides[node->side];
	if (side->count && side->items[side->count - 1] == node)
		return;
	nodes_add(m->arena, side, node);
	VEC_ADD(m->arena, node->buckets, bucket);
}

/*
 * File the node under a value. compare() overlooks a prefix before a slash and
 * an identifier in a name, so file it under the value without those too.
 */
static void file_by_fact(struct matcher *m, struct node *node,
			 enum bucket_kind kind, const struct fact *fact)
{
	const char *slash = str_find_last(fact->text, '/');

	file(m, node, kind, hash_with(fact->hash, fact->place));
	if (slash)
		file(m, node, kind,
		     hash_with(str_hash(str_between(slash + 1,
						    str_end(fact->text))),
			       fact->place));
	if (fact->rest)
		file(m, node, kind, hash_with(fact->rest, fact->place));
}

static void file_by_address(struct matcher *m, struct node *node)
{
	struct hashes words = address_words(m, node);

	VEC_EACH (uint64_t word, words)
		file(m, node, BY_ADDRESS, word);
	file(m, node, BY_ADDRESS, keyset_hash(node));
	file(m, node, BY_ADDRESS,
	     hash_mix(node->keys_hash, str_hash(node->addr.name)));
}

static void file_object(struct matcher *m, struct node *node, unsigned kinds)
{
	VEC_EACH_PTR (const struct fact *fact, node->facts) {
		if (kinds & BY_NAME && fact->kind < FACT_SWITCH &&
		    fact->place->may_name)
			file_by_fact(m, node, BY_NAME, fact);
		if (kinds & BY_VALUE && may_tell(fact))
			file_by_fact(m, node, BY_VALUE, fact);
	}
	if (kinds & BY_ADDRESS && is_undecided(node))
		file_by_address(m, node);
}

/*
 * File the other end of each link under `hash` and the link's place. The new
 * value may be unknown as a whole where the old one has parts, so also use the
 * top-level attribute.
 */
static void file_links(struct matcher *m, const struct links *links,
		       uint64_t hash)
{
	VEC_EACH_PTR (const struct link *link, *links) {
		file(m, link->other, BY_LINK,
		     hash_with(hash, link->place->attribute));
		if (link->place != link->place->attribute)
			file(m, link->other, BY_LINK,
			     hash_with(hash, link->place));
	}
}

/* File each object of a module instance under its name and inner keys. */
static void file_inside(struct matcher *m, const struct scope *scope,
			uint64_t hash)
{
	VEC_EACH (struct node *node, scope->inside) {
		const struct addr *addr = &node->addr;
		uint64_t path = hash_mix(hash, str_hash(addr->name));

		for (size_t j = scope->path->depth; j <= addr->module->depth;
		     j++)
			path = hash_mix(
				path, key_hash(key_or_first(key_at(addr, j))));
		file(m, node, BY_MODULE, path);
	}
}

/*
 * Each module instance is filed for its first counterpart only: a second one
 * disputes it.
 */
static void file_scopes(struct matcher *m, const struct scope *scope)
{
	for (; scope->parent; scope = scope->parent) {
		uint64_t hash = hash_with(BY_MODULE, scope);

		if (!scope->counterpart || scope->counterpart->is_disputed ||
		    !map_add(&m->buckets, BYTES_OF(hash)))
			continue;
		file_inside(m, scope, hash);
		file_inside(m, scope->counterpart, hash);
	}
}

/*
 * Put the old objects that have the leader's keys in one bucket with the new
 * objects that have its partner's keys.
 */
static void file_followers(struct matcher *m, const struct node *leader)
{
	uint64_t hash = rekey_hash(leader, leader->partner);

	if (!(leader->rule || leader->has_moved) ||
	    !leader->block->level_count ||
	    !map_add(&m->buckets, BYTES_OF(hash)))
		return;
	for (enum side side = BEFORE; side <= AFTER; side++) {
		uint64_t keys = hash_mix(
			side,
			keyset_hash(side == BEFORE ? leader : leader->partner));
		const struct nodes *all = map_get(&m->buckets, BYTES_OF(keys));

		for (size_t i = 0; all && i < all->count; i++)
			file(m, all->items[i], BY_ADDRESS, hash);
	}
}

/*
 * File together what the two objects of a pair hold; likewise their users, and
 * the contents of their module instances.
 */
static void file_neighbours(struct matcher *m, const struct node *before)
{
	const struct node *after = before->partner;
	uint64_t used = hash_with(0, before), uses = hash_with(1, before);

	file_links(m, &before->holds, used);
	file_links(m, &after->holds, used);
	file_links(m, &after->targets, used);
	file_links(m, &before->users, uses);
	file_links(m, &after->users, uses);
	file_scopes(m, before->scope);
}

/* File one object under kinds of bucket that were not in use until now. */
static void start_kinds(struct matcher *m, struct node *node, unsigned kinds)
{
	uint64_t keys = hash_mix(node->side, keyset_hash(node));

	arena_reset(&m->scratch);
	file_object(m, node, kinds);
	if (kinds & BY_ADDRESS && is_undecided(node) &&
	    node->block->level_count)
		nodes_add(m->arena,
			  MAP_ENSURE(&m->buckets, BYTES_OF(keys), struct nodes),
			  node);
	if (kinds & BY_LINK && node->side == BEFORE)
		file_scopes(m, node->scope);
}

void candidates_update(struct matcher *m, unsigned kinds)
{
	unsigned missing = kinds & ~m->filed;
	bool any = false;

	m->filed |= kinds;
	for (enum side side = BEFORE; missing && side <= AFTER; side++) {
		VEC_EACH (struct node *object, m->objects[side]) {
			if (!needs_filing(object))
				continue;
			start_kinds(m, object, missing);
			any = true;
		}
	}
	if (any && missing & BY_LINK)
		targets_find(m);
	while (m->filed & BY_LINK && m->pairs_filed < m->pairs.count)
		file_neighbours(m, m->pairs.items[m->pairs_filed++]);
	while (m->filed & BY_ADDRESS && m->leaders_filed < m->pairs.count)
		file_followers(m, m->pairs.items[m->leaders_filed++]);
}

/* Add those of `more` that this search has not seen, unless it is too long. */
static void add_few(struct matcher *m, struct nodes *found,
		    const struct nodes *more)
{
	for (size_t i = 0; more->count <= MAX_ALIKE && i < more->count; i++) {
		if (more->items[i]->visit != m->visit)
			nodes_add(&m->scratch, found, more->items[i]);
		more->items[i]->visit = m->visit;
	}
}

struct nodes candidates_of(struct matcher *m, const struct node *node,
			   unsigned kinds)
{
	const struct type *type = node->block->type;
	struct nodes found = { 0 };

	if (!is_large(type))
		return type->members[!node->side];
	m->visit++;
	m->work += node->buckets.count;
	VEC_EACH (const struct bucket *bucket, node->buckets)
		if (bucket->kind & kinds &&
		    bucket->sides[node->side].count <= MAX_ALIKE)
			add_few(m, &found, &bucket->sides[!node->side]);
	if (kinds & BY_BEING_FREE && type->free[node->side].count <= MAX_ALIKE)
		add_few(m, &found, &type->free[!node->side]);
	return found;
}
