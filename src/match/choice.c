#include "match/choice.h"

#include "match/facts.h"
#include "match/places.h"

/* If a key fits more instances than this, it chooses none. */
#define MAX_CHOSEN 16

/* The instances of one block within one module instance: a reference's range. */
struct peers {
	struct nodes members;
	size_t first_level; /* of the block's levels: those before it are shared */
	struct map by_label, by_name;
};

struct keys {
	VEC(struct key) list;
};

static const struct scope *scope_at(const struct node *node, size_t depth)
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
	size_t count = node->block->level_count;

	return count ? key_words_hash(node->keys[count - 1]) : 0;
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

/* NULL if the block has no instance in `scope`. */
static const struct peers *peers_in(struct matcher *m,
				    const struct block *block,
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

/* What some keys choose among peers. */
struct chosen {
	struct nodes nodes;
	bool is_exact; /* by whole keys, and not by pieces of them */
};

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

static struct chosen choose(struct matcher *m, const struct peers *peers,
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
	}
	if (is_all_cut && fits.list.count <= MAX_CHOSEN)
		chosen.nodes = longest_of(&m->scratch, peers, &fits);
	return chosen;
}

/* The holder's keys below the module that it shares, or else all of them. */
static struct keys own_keys(struct arena *scratch, const struct node *holder,
			    size_t depth)
{
	size_t count = holder->block->level_count,
	       first = first_level_from(holder->block, depth);
	struct keys keys = { 0 };

	for (size_t i = first < count ? first : 0; i < count; i++)
		VEC_ADD(scratch, keys.list, holder->keys[i]);
	return keys;
}

/* In { web = password["web"].result }, the map's key says whose the value is. */
static struct keys map_keys_above(struct arena *scratch,
				  const struct place *place)
{
	struct keys keys = { 0 };

	for (; place && place != place->attribute && IS_ON(map_keys_choose);
	     place = place->up)
		if (place->name.ptr)
			VEC_ADD(scratch, keys.list, STRING_KEY(place->name));
	return keys;
}

void add_choosing_pieces(struct arena *arena, struct hashes *pieces,
			 const struct node *holder, const struct place *place)
{
	struct keys keys = map_keys_above(arena, place);

	for (size_t i = 0; i < holder->block->level_count; i++)
		add_pieces(arena, pieces, holder->keys[i]);
	for (size_t i = 0; i < keys.list.count; i++)
		add_pieces(arena, pieces, keys.list.items[i]);
}

/* One reference of one holder, and what it picks. */
struct pick {
	struct nodes nodes;
	enum echo echo; /* for those; the others get its opposite */
};

static struct pick pick_literal(struct matcher *m, const struct peers *peers,
				const struct reference *reference,
				struct keys keys)
{
	struct pick pick = { .echo = ECHO_SOLE };
	struct chosen chosen;

	VEC_ADD(&m->scratch, keys.list, reference->literal);
	chosen = choose(m, peers, &keys, false);
	for (size_t i = 0; i < chosen.nodes.list.count; i++) {
		struct node *node = chosen.nodes.list.items[i];

		for (size_t j = peers->first_level;
		     j < node->block->level_count; j++)
			if (key_equal(node->keys[j], reference->literal))
				nodes_add(&m->scratch, &pick.nodes, node);
	}
	return pick;
}

static struct pick pick_among(struct matcher *m, const struct peers *peers,
			      const struct node *holder,
			      const struct place *place,
			      const struct reference *reference, size_t depth)
{
	struct keys keys = map_keys_above(&m->scratch, place);
	bool is_hidden = !reference->target;
	enum choice choice = reference->choice;
	struct chosen chosen = { 0 };

	if (peers->members.list.count == 1 && !is_hidden)
		return (struct pick){ peers->members, ECHO_SOLE };
	if (choice == CHOICE_LITERAL)
		return pick_literal(m, peers, reference,
				    own_keys(&m->scratch, holder, depth));
	if (choice == CHOICE_NONE || choice == CHOICE_TABLE)
		chosen = choose(m, peers, &keys, is_hidden);
	if (chosen.nodes.list.count)
		return (struct pick){ chosen.nodes, ECHO_KEYED };
	keys = own_keys(&m->scratch, holder, depth);
	chosen = choose(m, peers, &keys, is_hidden);
	if (!is_hidden && (choice == CHOICE_EACH_KEY ||
			   choice == CHOICE_INDEX || !chosen.is_exact))
		return (struct pick){ chosen.nodes, ECHO_KEYED };
	return (struct pick){ chosen.nodes,
			      choice == CHOICE_TABLE && IS_ON(tables_are_silent)
				      ? ECHO_SILENT
				      : ECHO_HINTED };
}

static const struct references *references_at(const struct node *holder,
					      const struct place *place)
{
	static struct reference anything;
	static const struct references hidden = { { &anything, 1, 1 } };

	if (!is_told(holder))
		return &hidden;
	return config_references(holder->block->config, place->attribute->name);
}

static enum echo echo_of_pick(const struct pick *pick,
			      const struct reference *reference,
			      const struct node *target, bool were_in_step)
{
	bool is_picked = false;

	for (size_t i = 0; i < pick->nodes.list.count; i++)
		is_picked |= pick->nodes.list.items[i] == target;
	/* If they were in step and still are, there would be no need for a table. */
	if (pick->echo == ECHO_SILENT && were_in_step &&
	    IS_ON(new_tables_raise_doubt))
		return ECHO_DOUBTED;
	if (!pick->nodes.list.count || pick->echo == ECHO_SILENT)
		return ECHO_SILENT;
	if (!were_in_step && pick->echo == ECHO_KEYED &&
	    reference->choice == CHOICE_INDEX)
		return ECHO_SILENT;
	if (pick->echo != ECHO_HINTED)
		return is_picked ? pick->echo : ECHO_CROSSED;
	if (!is_picked)
		return ECHO_DOUBTED;
	return were_in_step ? ECHO_HINTED : ECHO_SILENT;
}

/* A known value holds the handle of an object that is kept. */
static enum echo echo_of_value(const struct node *holder,
			       const struct place *place,
			       const struct node *target)
{
	const struct link *link = holder->holds.list.items, *end;
	size_t count = holder->holds.list.count;
	enum echo echo = ECHO_SILENT;

	if (!count || (is_told(holder) && !is_configured(holder, place)))
		return ECHO_SILENT;
	for (end = link + count; count;) {
		size_t half = count / 2;

		if (link[half].place->number < place->number) {
			link += half + 1;
			count -= half + 1;
		} else {
			count = half;
		}
	}
	for (; link < end && link->place == place; link++) {
		if (link->other == target)
			return target->block->level_count ? ECHO_KEYED
							  : ECHO_SOLE;
		if (link->other->block->type == target->block->type)
			echo = ECHO_CROSSED;
	}
	return echo;
}

enum echo echo_of(struct matcher *m, const struct node *holder,
		  const struct place *place, const struct node *target,
		  bool were_in_step)
{
	size_t depth =
		module_shared_steps(holder->addr.module, target->addr.module);
	const struct config_block *wanted = NULL;
	const struct references *references;
	enum echo best = ECHO_CROSSED;
	bool is_hidden = false, names_the_type = false, is_mixed = false;

	if (!is_unknown_at(holder, place))
		return echo_of_value(holder, place, target);
	if (depth <
	    module_shared_names(holder->addr.module, target->addr.module))
		return ECHO_CROSSED;
	references = references_at(holder, place);
	for (size_t i = 0; i < references->list.count; i++) {
		const struct config_block *block =
			references->list.items[i].target;

		if (block && block == target->block->config)
			wanted = block;
		is_hidden |= !block;
		names_the_type |=
			block && str_equal(block->addr.type, target->addr.type);
	}
	if (!wanted && !is_hidden)
		return names_the_type ? ECHO_CROSSED : ECHO_SILENT;
	for (size_t i = 0; i < references->list.count; i++) {
		const struct reference *reference = &references->list.items[i];
		struct pick pick;
		enum echo echo;

		if (reference->target != wanted)
			continue;
		pick = pick_among(
			m, peers_in(m, target->block, scope_at(target, depth)),
			holder, place, reference, depth);
		echo = echo_of_pick(&pick, reference, target, were_in_step);
		is_mixed |= pick.echo < ECHO_SOLE &&
			    reference->choice >= CHOICE_VALUE;
		best = echo > best ? echo : best;
	}
	/* One argument looks into the block in two ways; which is at this place? */
	if (is_mixed && best == ECHO_KEYED && !were_in_step &&
	    IS_ON(mixed_choices))
		return ECHO_SILENT;
	return best;
}

static bool has_hidden_references(const struct node *holder)
{
	if (!is_told(holder))
		return true;
	for (size_t i = 0; i < holder->unknowns.list.count; i++) {
		const struct references *references =
			references_at(holder, holder->unknowns.list.items[i]);

		for (size_t j = 0; j < references->list.count; j++)
			if (!references->list.items[j].target)
				return true;
	}
	return false;
}

static void add_target(struct matcher *m, struct node *holder,
		       struct node *target)
{
	if (target->visit == m->visit)
		return;
	target->visit = m->visit;
	nodes_add(m->arena, &holder->targets, target);
	nodes_add(m->arena, &target->referrers, holder);
}

static void add_targets_at(struct matcher *m, const struct map *blocks,
			   struct node *holder, const struct place *place)
{
	const struct references *references = references_at(holder, place);

	for (size_t i = 0; i < references->list.count; i++) {
		const struct reference *reference = &references->list.items[i];
		const struct block *block =
			reference->target
				? map_get(blocks, BYTES_OF(reference->target))
				: NULL;
		size_t depth = block ? module_shared_names(holder->addr.module,
							   block->addr.module)
				     : 0;
		const struct peers *peers =
			block ? peers_in(m, block, scope_at(holder, depth))
			      : NULL;
		struct pick pick = { 0 };

		if (peers)
			pick = pick_among(m, peers, holder, place, reference,
					  depth);
		for (size_t j = 0; j < pick.nodes.list.count; j++)
			add_target(m, holder, pick.nodes.list.items[j]);
	}
}

void find_targets(struct matcher *m)
{
	const struct nodes *objects = &m->objects[AFTER];
	struct map blocks = { .arena = m->arena };

	for (size_t i = 0; i < objects->list.count; i++) {
		struct block *block = objects->list.items[i]->block;

		*map_at(&blocks, BYTES_OF(block->config)) = block;
	}
	for (size_t i = 0; i <= objects->list.count; i++) {
		struct node *holder = i < objects->list.count
					      ? objects->list.items[i]
					      : m->outputs[AFTER];

		holder->hides_references = has_hidden_references(holder);
		m->has_hidden_references |= holder->hides_references;
		m->visit++;
		arena_reset(&m->scratch);
		for (size_t j = 0; j < holder->holds.list.count; j++)
			add_target(m, holder,
				   holder->holds.list.items[j].other);
		for (size_t j = 0;
		     is_told(holder) && j < holder->unknowns.list.count; j++)
			add_targets_at(m, &blocks, holder,
				       holder->unknowns.list.items[j]);
	}
}
