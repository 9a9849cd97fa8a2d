/*
 * Works out which instance a new reference leads to. For
 *
 *   subnet_id = aws_subnet.a[each.key].id
 *
 * a plan lists only the names aws_subnet.a and each.key. So the instance is
 * picked by comparing the keys of the user, the object that refers, with those
 * of the target block's instances.
 */
#include "match/refers.h"

#include "match/facts.h"
#include "plan/config_references.h"
#include "value/words.h"

/* If more instances than this fit some keys, the keys choose none. */
#define MAX_FITTING 32

VEC_TYPE(keys, struct key);

/*
 * The instances of a block within one module instance, among which a reference
 * chooses.
 */
struct peers {
	struct nodes members;
	/* The block's keys before this one belong to the module instance. */
	size_t first_level;
	/* By the words of all their own keys, and of the last key alone. */
	struct map by_keys;
	/* The items of a list, by the words of their names. */
	struct map by_name;
};

/* The instances that one reference leads to, and how firmly. */
struct pick {
	struct nodes nodes;
	enum answer answer;
};

static const struct scope *scope_at(const struct node *node, size_t depth)
{
	const struct scope *scope = node->scope;

	while (scope->path->depth > depth)
		scope = scope->parent;
	return scope;
}

static size_t first_level_within(const struct block *block, size_t depth)
{
	size_t first = 0;

	while (first < block->level_count && block->levels[first] < depth)
		first++;
	return first;
}

static uint64_t keys_words(const struct key *keys, size_t count)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < count; i++)
		sum += key_words_hash(keys[i]);
	return sum;
}

static void add_under(struct map *map, uint64_t hash, struct node *node)
{
	nodes_add(map->arena, MAP_ENSURE(map, BYTES_OF(hash), struct nodes),
		  node);
}

static void add_peer(struct matcher *m, struct peers *peers, struct node *node,
		     size_t depth)
{
	size_t count = node->block->level_count;

	peers->by_keys.arena = peers->by_name.arena = m->arena;
	peers->first_level = first_level_within(node->block, depth);
	nodes_add(m->arena, &peers->members, node);
	if (peers->first_level == count)
		return;
	add_under(&peers->by_keys,
		  keys_words(node->keys + peers->first_level,
			     count - peers->first_level),
		  node);
	if (peers->first_level + 1 < count)
		add_under(&peers->by_keys,
			  key_words_hash(node->keys[count - 1]), node);
	if (node->keys[count - 1].kind != KEY_INT)
		return;
	VEC_EACH_PTR (const struct fact *fact, node->facts)
		if (fact->place->role <= ROLE_LABEL)
			add_under(&peers->by_name, words_hash(fact->text),
				  node);
}

/*
 * The instances of `block` within the module instance at `depth` around `node`;
 * there may be none. The first call for a block and depth indexes all its
 * members.
 */
static const struct peers *peers_of(struct matcher *m,
				    const struct block *block,
				    const struct node *node, size_t depth)
{
	uint64_t level = hash_with(depth, block), hash;

	if (map_add(&m->peers, BYTES_OF(level))) {
		VEC_EACH (struct node *member, block->members) {
			hash = hash_with(level, scope_at(member, depth));
			add_peer(m,
				 MAP_ENSURE(&m->peers, BYTES_OF(hash),
					    struct peers),
				 member, depth);
		}
	}
	hash = hash_with(level, scope_at(node, depth));
	return MAP_ENSURE(&m->peers, BYTES_OF(hash), struct peers);
}

/*
 * A score if each of the instance's keys is among `pieces`, higher for longer
 * keys; else 0.
 */
static size_t fit(const struct peers *peers, const struct node *node,
		  const struct hashes *pieces)
{
	size_t length = 0;

	for (size_t i = peers->first_level; i < node->block->level_count; i++) {
		if (!hashes_contain(pieces, key_words_hash(node->keys[i])))
			return 0;
		length += 1 + (node->keys[i].kind == KEY_STRING
				       ? node->keys[i].text.len
				       : 0);
	}
	return length;
}

/*
 * The instances with these keys or, failing that, with their longest pieces:
 * the user "web-1/data" chooses "web-1" before "web". `by_name` lets a key be
 * an item's name. The answer is REFERS_BY_KEY for whole keys, and REFERS_LIKELY
 * for pieces.
 */
static struct pick choose(struct matcher *m, const struct peers *peers,
			  const struct keys *keys, bool by_name)
{
	uint64_t whole = keys_words(keys->items, keys->count);
	const struct nodes *found = map_get(&peers->by_keys, BYTES_OF(whole));
	struct pick chosen = { .answer = REFERS_LIKELY };
	struct hashes pieces = { 0 };
	size_t longest = 1;

	if (found && found->items[0]->block->level_count - peers->first_level !=
			     keys->count)
		found = NULL;
	if (!found && by_name)
		found = map_get(&peers->by_name, BYTES_OF(whole));
	if (found)
		return found->count > MAX_FITTING
			       ? chosen
			       : (struct pick){ *found, REFERS_BY_KEY };
	VEC_EACH_PTR (const struct key *key, *keys)
		add_pieces(&m->scratch, &pieces, *key);
	VEC_EACH (uint64_t piece, pieces) {
		found = map_get(&peers->by_keys, BYTES_OF(piece));
		if (!found || found->count > MAX_FITTING)
			continue;
		VEC_EACH (struct node *node, *found) {
			size_t length = fit(peers, node, &pieces);

			if (length > longest)
				chosen.nodes.count = 0;
			longest = length > longest ? length : longest;
			if (length == longest)
				nodes_add(&m->scratch, &chosen.nodes, node);
		}
	}
	return chosen;
}

/*
 * The user's keys inside the module instance at `depth`, or else all of them.
 */
static struct keys own_keys(struct arena *scratch, const struct node *user,
			    size_t depth)
{
	size_t count = user->block->level_count,
	       first = first_level_within(user->block, depth);
	struct keys keys = { 0 };

	for (size_t i = first < count ? first : 0; i < count; i++)
		VEC_ADD(scratch, keys, user->keys[i]);
	return keys;
}

/*
 * The map keys on the way to `place`. In { web = password["web"].result }, the
 * key says which instance the value comes from.
 */
static struct keys map_keys_above(struct arena *scratch,
				  const struct place *place)
{
	struct keys keys = { 0 };

	for (; place != place->attribute; place = place->up)
		if (place->name.ptr)
			VEC_ADD(scratch, keys, STRING_KEY(place->name));
	return keys;
}

/*
 * The instances of `block` that a reference of `user` leads to. Try, in turn:
 * the only instance, a literal key, the keys of the map around the value, and
 * the user's own keys.
 */
static struct pick pick_among(struct matcher *m, const struct block *block,
			      const struct node *user,
			      const struct place *place,
			      const struct reference *reference)
{
	size_t depth =
		module_shared_names(user->addr.module, block->addr.module);
	const struct peers *peers = peers_of(m, block, user, depth);
	struct keys keys = map_keys_above(&m->scratch, place);
	enum choice choice = reference->choice;
	bool is_hidden = !reference->target;
	struct pick chosen = { .answer = REFERS_LIKELY };

	if (peers->members.count == 1 && !is_hidden)
		return (struct pick){ peers->members, REFERS_TO_THE_ONLY };
	if (choice == CHOICE_LITERAL) {
		keys.count = 0;
		VEC_ADD(&m->scratch, keys, reference->literal);
		chosen = choose(m, peers, &keys, false);
		if (chosen.answer == REFERS_BY_KEY)
			chosen.answer = REFERS_TO_THE_ONLY;
		return chosen;
	}
	if (choice == CHOICE_NONE || choice == CHOICE_TABLE)
		chosen = choose(m, peers, &keys, is_hidden);
	if (chosen.nodes.count)
		return chosen;
	keys = own_keys(&m->scratch, user, depth);
	chosen = choose(m, peers, &keys, is_hidden);
	if (!is_hidden &&
	    (choice == CHOICE_EACH_KEY || choice == CHOICE_INDEX ||
	     chosen.answer == REFERS_LIKELY))
		return (struct pick){ chosen.nodes, REFERS_BY_KEY };
	return (struct pick){ chosen.nodes, choice == CHOICE_TABLE
						    ? REFERS_UNKNOWN
						    : REFERS_LIKELY };
}

/* What the picked instances say about a reference to `target`. */
static enum answer answer_of(struct pick pick,
			     const struct reference *reference,
			     const struct node *target, bool were_in_step)
{
	bool is_picked = false;

	VEC_EACH (struct node *node, pick.nodes)
		is_picked |= node == target;
	if (!pick.nodes.count || pick.answer == REFERS_UNKNOWN ||
	    (!were_in_step && pick.answer == REFERS_BY_KEY &&
	     reference->choice == CHOICE_INDEX))
		return REFERS_UNKNOWN;
	if (pick.answer != REFERS_LIKELY)
		return is_picked ? pick.answer : REFERS_ELSEWHERE;
	if (!is_picked)
		return REFERS_UNLIKELY;
	return were_in_step ? REFERS_LIKELY : REFERS_UNKNOWN;
}

/* Without the configuration, an argument may refer to anything. */
static const struct references *references_at(const struct node *user,
					      const struct place *place)
{
	static struct reference anything;
	static const struct references hidden = { { &anything, 1, 1 } };

	return lists_arguments(user) ? config_references(user->block->config,
							 place->attribute->name)
				     : &hidden;
}

/*
 * refers() for a value that is known already, and so holds the identifier of an
 * object that is kept.
 */
static enum answer answer_of_value(const struct node *user,
				   const struct place *place,
				   const struct node *target)
{
	struct links held = holds_at(user, place);
	enum answer answer = REFERS_UNKNOWN;

	if (lists_arguments(user) && !is_configured(user, place))
		return REFERS_UNKNOWN;
	VEC_EACH_PTR (const struct link *link, held) {
		if (link->other == target)
			return target->block->level_count ? REFERS_BY_KEY
							  : REFERS_TO_THE_ONLY;
		if (link->other->block->type == target->block->type)
			answer = REFERS_ELSEWHERE;
	}
	return answer;
}

enum answer refers(struct matcher *m, const struct node *user,
		   const struct place *place, const struct node *target,
		   bool were_in_step)
{
	const struct config_block *wanted = NULL;
	const struct references *references;
	enum answer best = REFERS_ELSEWHERE;
	bool is_hidden = false, names_the_type = false;

	m->work++;
	if (!is_unknown_at(user, place))
		return answer_of_value(user, place, target);
	/* One instance of a module cannot see into another. */
	if (module_shared_steps(user->addr.module, target->addr.module) <
	    module_shared_names(user->addr.module, target->addr.module))
		return REFERS_ELSEWHERE;
	references = references_at(user, place);
	VEC_EACH_PTR (const struct reference *reference, *references) {
		const struct config_block *block = reference->target;

		if (block && block == target->block->config)
			wanted = block;
		is_hidden |= !block;
		names_the_type |=
			block && str_equal(block->addr.type, target->addr.type);
	}
	if (!wanted && !is_hidden)
		return names_the_type ? REFERS_ELSEWHERE : REFERS_UNKNOWN;
	VEC_EACH_PTR (const struct reference *reference, *references) {
		enum answer answer =
			reference->target != wanted
				? REFERS_ELSEWHERE
				: answer_of(pick_among(m, target->block, user,
						       place, reference),
					    reference, target, were_in_step);

		best = answer > best ? answer : best;
	}
	return best;
}

static void add_targets_at(struct matcher *m, struct node *user,
			   const struct place *place)
{
	const struct references *references = references_at(user, place);

	VEC_EACH_PTR (const struct reference *reference, *references) {
		const struct block *block =
			reference->target ? reference->target->notes : NULL;
		struct pick pick = { 0 };

		arena_reset(&m->scratch);
		if (block)
			pick = pick_among(m, block, user, place, reference);
		VEC_EACH (struct node *target, pick.nodes) {
			VEC_ADD(m->arena, user->targets,
				(struct link){ place, target, false });
			VEC_ADD(m->arena, target->users,
				(struct link){ place, user, false });
		}
	}
}

void targets_find(struct matcher *m)
{
	VEC_EACH (struct node *user, m->nodes[AFTER])
		VEC_EACH (const struct place *place, user->unknowns)
			add_targets_at(m, user, place);
}
