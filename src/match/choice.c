#include "match/choice.h"

#include "match/facts.h"
#include "match/places.h"

/* In { web = password["web"].result }, the map's key says whose the value is. */
struct keys map_keys_above(struct arena *scratch, const struct place *place)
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

/* People count from one: "node-1" is item 1 only if there is a "node-0". */
static bool entries_start_at_zero(const struct matcher *m,
				  const struct place *place)
{
	for (; place != place->attribute; place = place->up)
		if (map_counts_from_zero(m, place->up))
			return true;
	return !IS_ON(entries_may_count_from_one);
}

static bool keys_start_at_zero(const struct block *block)
{
	const struct node *first = block->members.list.items[0];

	for (size_t i = 0; i < block->level_count; i++)
		if (first->keys[i].kind == KEY_INT ||
		    is_piece(STR("0"), first->keys[i].text))
			return true;
	return !IS_ON(keys_may_count_from_one);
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
	if (chosen.nodes.list.count &&
	    (!chosen.is_by_number || entries_start_at_zero(m, place)))
		return (struct pick){ chosen.nodes, ECHO_KEYED };
	keys = own_keys(&m->scratch, holder, depth);
	chosen = choose(m, peers, &keys, is_hidden);
	if (chosen.is_by_number && !keys_start_at_zero(holder->block))
		return (struct pick){ .echo = ECHO_SILENT };
	/* In key[var.ids[count.index]], the index 1 is not the key "1". */
	if (choice == CHOICE_TABLE && last_key(holder).kind == KEY_INT &&
	    IS_ON(tables_renumber))
		return (struct pick){ .echo = ECHO_SILENT };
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

/*
 * In { a = t["a"].id, b = t["app-b"].id }, the reference that belongs at `place`:
 * the one with its key, or the only one that has its key as a piece. Or NULL.
 */
static const struct reference *entry_at(const struct references *references,
					const struct config_block *target,
					const struct place *place)
{
	const struct reference *near = NULL;
	size_t near_count = 0;

	if (place == place->attribute || !place->name.ptr ||
	    !IS_ON(entries_have_literals))
		return NULL;
	for (size_t i = 0; i < references->list.count; i++) {
		const struct reference *reference = &references->list.items[i];

		if (reference->target != target ||
		    reference->choice != CHOICE_LITERAL ||
		    reference->literal.kind != KEY_STRING)
			continue;
		if (str_equal(reference->literal.text, place->name))
			return reference;
		if (is_piece(place->name, reference->literal.text) &&
		    !(near && key_equal(near->literal, reference->literal))) {
			near = reference;
			near_count++;
		}
	}
	return near_count == 1 && IS_ON(entries_are_pieces) ? near : NULL;
}

/* In { a = key_a.id, b = key_b.id }, the entry "a" is not key_b's. */
static bool is_entry_of_a_sibling(const struct references *references,
				  const struct config_block *target,
				  const struct place *place)
{
	if (place == place->attribute || !place->name.len ||
	    is_piece(place->name, target->addr.name) ||
	    !IS_ON(entries_have_suffixes))
		return false;
	for (size_t i = 0; i < references->list.count; i++) {
		const struct config_block *other =
			references->list.items[i].target;
		struct str stem = other ? other->addr.name : NO_STR;

		if (stem.len <= place->name.len ||
		    !str_ends(stem, place->name) ||
		    !is_piece(place->name, stem) ||
		    !str_equal(other->addr.type, target->addr.type))
			continue;
		stem.len -= place->name.len;
		if (str_starts(target->addr.name, stem))
			return true;
	}
	return false;
}

static bool is_inside(const struct node *node, const struct module *module)
{
	return module_shared_names(module, node->addr.module) == module->depth;
}

/* What comes out of one module's local is hardly an object of another module. */
static bool is_hidden_elsewhere(const struct reference *reference,
				const struct node *holder,
				const struct node *target)
{
	const struct module *module = reference->hidden_in;

	return module && target->addr.module->depth &&
	       !is_inside(holder, module) && !is_inside(target, module) &&
	       IS_ON(locals_have_modules);
}

enum echo echo_of(struct matcher *m, const struct node *holder,
		  const struct place *place, const struct node *target,
		  bool were_in_step)
{
	size_t depth =
		module_shared_steps(holder->addr.module, target->addr.module);
	const struct config_block *wanted = NULL;
	const struct references *references;
	const struct reference *entry;
	enum echo best = ECHO_CROSSED;
	bool is_hidden = false, names_the_type = false, is_mixed = false,
	     is_open = false;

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
	if (wanted && is_entry_of_a_sibling(references, wanted, place))
		return ECHO_CROSSED;
	entry = entry_at(references, wanted, place);
	for (size_t i = 0; i < references->list.count; i++) {
		const struct reference *reference = &references->list.items[i];
		struct pick pick;
		enum echo echo;

		if (reference->target != wanted ||
		    (entry && reference != entry))
			continue;
		pick = pick_among(
			m, peers_in(m, target->block, scope_at(target, depth)),
			holder, place, reference, depth);
		echo = echo_of_pick(&pick, reference, target, were_in_step);
		if (is_hidden_elsewhere(reference, holder, target))
			echo = ECHO_DOUBTED;
		is_mixed |= pick.echo < ECHO_SOLE &&
			    reference->choice >= CHOICE_VALUE;
		is_open |= reference->choice == CHOICE_NONE &&
			   !pick.nodes.list.count;
		best = echo > best ? echo : best;
	}
	/* In try(key[var.region], key["default"]), the literal is only a fallback. */
	if (is_open && best == ECHO_SOLE && IS_ON(literals_may_be_fallbacks))
		return ECHO_SILENT;
	/* One argument looks into the block in two ways; which is at this place? */
	if (is_mixed && best == ECHO_KEYED && !were_in_step &&
	    IS_ON(mixed_choices))
		return ECHO_SILENT;
	return best;
}

bool indexes_an_output(const struct node *holder, const struct place *place,
		       const struct node *target)
{
	const struct references *references = references_at(holder, place);

	for (size_t i = 0; i < references->list.count; i++)
		if (references->list.items[i].is_into_output &&
		    references->list.items[i].target == target->block->config)
			return target->block->members.list.count > 1;
	return false;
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

/* A state keeps nothing of what a provisioner was given, so this is no link. */
static void note_provisioners(struct matcher *m, const struct map *blocks,
			      struct node *user)
{
	const struct references *references =
		config_references(user->block->config, PROVISIONERS);

	for (size_t i = 0; i < references->list.count; i++) {
		const struct config_block *target =
			references->list.items[i].target;
		struct block *block =
			target ? map_get(blocks, BYTES_OF(target)) : NULL;

		if (block)
			nodes_add(m->arena, &block->provisioned, user);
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
		note_provisioners(m, &blocks, holder);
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
