#include "match/peers.h"

#include "value/words.h"

/* If a key fits more instances than this, it chooses none. */
#define MAX_CHOSEN 16

const struct scope *scope_at(const struct node *node, size_t depth)
{
	const struct scope *scope = node->scope;

	while (scope->path->depth > depth)
		scope = scope->parent;
	return scope;
}

static size_t first_level_from(const struct block *block, size_t depth)
{
	size_t first = 0;

	while (first < block->level_count && block->levels[first] < depth)
		first++;
	return first;
}

static struct str name_of(const struct node *node)
{
	const struct fact *best = NULL;

	for (size_t i = 0; i < node->facts.count; i++) {
		const struct fact *fact = &node->facts.items[i];

		if (fact->place->role <= ROLE_LABEL &&
		    (!best || fact->place->role < best->place->role))
			best = fact;
	}
	return best ? best->text : NO_STR;
}

uint64_t name_words(const struct node *node)
{
	struct str name = name_of(node);

	return name.ptr ? words_hash(name) : 0;
}

uint64_t last_key_words(const struct node *node)
{
	return node->block->level_count ? key_words_hash(last_key(node)) : 0;
}

/* Labels are filed by each of their starts too, so that a search can descend. */
static void add_peer(struct matcher *m, struct peers *peers, struct node *node)
{
	uint64_t hash = 0, name = name_words(node);
	struct nodes *filed = NULL;

	nodes_add(m->arena, &peers->members, node);
	for (size_t i = peers->first_level; i < node->block->level_count; i++) {
		hash = hash_mix(hash, key_words_hash(node->keys[i]));
		filed = MAP_ENSURE(&peers->by_label, BYTES_OF(hash),
				   struct nodes);
		if (node->keys[i].kind == KEY_STRING)
			name = 0;
	}
	if (filed)
		nodes_add(m->arena, filed, node);
	if (name)
		nodes_add(m->arena,
			  MAP_ENSURE(&peers->by_name, BYTES_OF(name),
				     struct nodes),
			  node);
}

const struct peers *peers_in(struct matcher *m, const struct block *block,
			     const struct scope *scope)
{
	size_t depth = scope->path->depth;
	uint64_t filed = hash_with(depth, block),
		 wanted = hash_with(hash_with(0, scope), block);

	for (size_t i = 0, count = map_add(&m->peers, BYTES_OF(filed))
					   ? block->members.list.count
					   : 0;
	     i < count; i++) {
		struct node *node = block->members.list.items[i];
		uint64_t sign =
			hash_with(hash_with(0, scope_at(node, depth)), block);
		struct peers *peers =
			MAP_ENSURE(&m->peers, BYTES_OF(sign), struct peers);

		peers->first_level = first_level_from(block, depth);
		peers->by_label.arena = peers->by_name.arena = m->arena;
		add_peer(m, peers, node);
	}
	return map_get(&m->peers, BYTES_OF(wanted));
}

static void add_all(struct arena *scratch, struct nodes *to,
		    const struct nodes *more)
{
	for (size_t i = 0;
	     more && i < more->list.count && to->list.count <= MAX_CHOSEN;
	     i++) {
		size_t at = 0;

		while (at < to->list.count &&
		       to->list.items[at] != more->list.items[i])
			at++;
		if (at == to->list.count)
			nodes_add(scratch, to, more->list.items[i]);
	}
}

static void descend(struct matcher *m, const struct peers *peers,
		    uint64_t start, const struct hashes *pieces,
		    struct nodes *found)
{
	for (size_t i = 0;
	     i < pieces->list.count && found->list.count <= MAX_CHOSEN &&
	     ++m->work < m->work_limit;
	     i++) {
		uint64_t hash = hash_mix(start, pieces->list.items[i]);
		const struct nodes *filed =
			map_get(&peers->by_label, BYTES_OF(hash));

		if (filed && filed->list.count)
			add_all(&m->scratch, found, filed);
		else if (filed)
			descend(m, peers, hash, pieces, found);
	}
}

static bool has_key(const struct keys *keys, struct key key)
{
	for (size_t i = 0; i < keys->list.count; i++)
		if (key_equal(keys->list.items[i], key))
			return true;
	return false;
}

static bool is_spelled(const struct peers *peers, const struct node *node,
		       const struct keys *keys)
{
	for (size_t i = peers->first_level; i < node->block->level_count; i++)
		if (!has_key(keys, node->keys[i]))
			return false;
	return true;
}

/* Whether each key of `small` is a piece of one of `large`'s. */
static bool is_within(const struct peers *peers, const struct node *small,
		      const struct node *large)
{
	for (size_t i = peers->first_level; i < small->block->level_count;
	     i++) {
		struct key a = small->keys[i], b = large->keys[i];

		if (!key_equal(a, b) &&
		    !(a.kind == KEY_STRING && b.kind == KEY_STRING &&
		      is_piece(a.text, b.text)))
			return false;
	}
	return true;
}

/* Of "web" and "web-eu", the key "web-eu-disk" means the longer. */
static struct nodes longest_of(struct arena *scratch, const struct peers *peers,
			       const struct nodes *fits)
{
	struct nodes longest = { 0 };

	for (size_t i = 0; i < fits->list.count; i++) {
		bool is_outdone = false;

		for (size_t j = 0; j < fits->list.count; j++)
			is_outdone |=
				i != j && is_within(peers, fits->list.items[i],
						    fits->list.items[j]);
		if (!is_outdone)
			nodes_add(scratch, &longest, fits->list.items[i]);
	}
	return longest;
}

static bool has_an_index(const struct peers *peers, const struct node *node)
{
	for (size_t i = peers->first_level; i < node->block->level_count; i++)
		if (node->keys[i].kind == KEY_INT)
			return true;
	return false;
}

struct chosen choose(struct matcher *m, const struct peers *peers,
		     const struct keys *keys, bool by_name_too)
{
	struct chosen chosen = { .is_exact = true };
	struct hashes wholes = { 0 }, pieces = { 0 };
	struct nodes fits = { 0 };
	bool is_all_cut = true;

	for (size_t i = 0; i < keys->list.count; i++)
		VEC_ADD(&m->scratch, wholes.list,
			key_words_hash(keys->list.items[i]));
	descend(m, peers, 0, &wholes, &fits);
	for (size_t i = 0; i < fits.list.count && fits.list.count <= MAX_CHOSEN;
	     i++)
		if (is_spelled(peers, fits.list.items[i], keys))
			nodes_add(&m->scratch, &chosen.nodes,
				  fits.list.items[i]);
	if (chosen.nodes.list.count || !IS_ON(key_pieces))
		return chosen;
	chosen.is_exact = false;
	for (size_t i = 0; i < keys->list.count; i++) {
		is_all_cut &=
			add_pieces(&m->scratch, &pieces, keys->list.items[i]);
		by_name_too &= keys->list.items[i].kind != KEY_INT;
	}
	if (by_name_too && peers->by_name.count) {
		fits.list.count = 0;
		for (size_t i = 0; i < pieces.list.count; i++)
			add_all(&m->scratch, &fits,
				map_get(&peers->by_name,
					BYTES_OF(pieces.list.items[i])));
	} else {
		descend(m, peers, 0, &pieces, &fits);
		chosen.is_by_number = fits.list.count &&
				      has_an_index(peers, fits.list.items[0]);
	}
	if (is_all_cut && fits.list.count <= MAX_CHOSEN)
		chosen.nodes = longest_of(&m->scratch, peers, &fits);
	return chosen;
}

struct keys own_keys(struct arena *scratch, const struct node *holder,
		     size_t depth)
{
	size_t count = holder->block->level_count,
	       first = first_level_from(holder->block, depth);
	struct keys keys = { 0 };

	for (size_t i = first < count ? first : 0; i < count; i++)
		VEC_ADD(scratch, keys.list, holder->keys[i]);
	return keys;
}
