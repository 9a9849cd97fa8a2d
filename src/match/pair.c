#include "match/pair.h"

#include "addr/parts.h"
#include "match/facts.h"

/* Whether every key of the holder's block is also one of the target's. */
static bool keys_are_among(struct matcher *m, const struct block *holder,
			   const struct block *target)
{
	uint64_t sign = hash_with(hash_with('k', holder), target);
	int *answer = MAP_ENSURE(&m->answers, BYTES_OF(sign), int);

	for (size_t i = 0; !*answer && i < holder->members.list.count; i++)
		if (!member_with_keys(m, target,
				      holder->members.list.items[i]->keys_hash))
			*answer = -1;
	if (!*answer)
		*answer = 1;
	return *answer > 0;
}

/* They were not if, say, each item held the next one. */
static bool were_in_step(struct matcher *m, const struct node *holder,
			 const struct node *target)
{
	return holder->keys_hash == target->keys_hash || !holder->change ||
	       !keys_are_among(m, holder->block, target->block) ||
	       !IS_ON(offset_indexes);
}

static bool takes_suffix_as_key(const struct node *before,
				const struct node *after)
{
	return lone_suffix(before) &&
	       lone_suffix(before) == last_key_words(after);
}

/* Nor were route_a and gateway_b, if they become route["a"] and gateway["b"]. */
static bool were_labelled_apart(const struct node *holder,
				const struct node *target,
				const struct node *new_holder,
				const struct node *new_target)
{
	return holder->change && takes_suffix_as_key(holder, new_holder) &&
	       takes_suffix_as_key(target, new_target) &&
	       lone_suffix(holder) != lone_suffix(target) &&
	       IS_ON(offset_suffixes);
}

/* Two lists had one length, and now the held one is longer: it may be index + 1. */
static bool fall_out_of_step(const struct node *holder,
			     const struct node *target,
			     const struct node *new_holder,
			     const struct node *new_target)
{
	return holder->change &&
	       holder->block->key_set == target->block->key_set &&
	       new_holder->addr.key.kind == KEY_INT &&
	       new_target->addr.key.kind == KEY_INT &&
	       new_holder->block->members.list.count <
		       new_target->block->members.list.count &&
	       IS_ON(longer_lists_may_be_offset);
}

static bool are_in_step(struct matcher *m, const struct node *holder,
			const struct node *target,
			const struct node *new_holder,
			const struct node *new_target)
{
	return were_in_step(m, holder, target) &&
	       !were_labelled_apart(holder, target, new_holder, new_target) &&
	       !fall_out_of_step(holder, target, new_holder, new_target);
}

/*
 * A plan shows that each.key chooses, but not how. If two items were not in step,
 * either the lists were in two orders, or each holds its peer by a condition.
 * Nor does it show whether an output has its list in order.
 */
static bool is_inferred(const struct node *holder, const struct place *place,
			const struct node *target, enum echo echo, bool in_step)
{
	if (echo == ECHO_SOLE)
		return is_unknown_at(holder, place) &&
		       indexes_an_output(holder, place, target) &&
		       IS_ON(outputs_may_reorder);
	return echo == ECHO_KEYED && !in_step && is_unknown_at(holder, place) &&
	       holder->block->members.list.count == 2 &&
	       IS_ON(offset_links_are_assumed);
}

static bool names_several(struct matcher *m, const struct node *holder,
			  const struct type *type)
{
	uint64_t sign = hash_with(hash_with('n', holder), type);
	size_t *count = MAP_ENSURE(&m->answers, BYTES_OF(sign), size_t);

	if (!*count) {
		*count = 1; /* so that it is counted once */
		for (size_t i = 0; i < holder->targets.list.count; i++)
			*count += holder->targets.list.items[i]->block->type ==
				  type;
	}
	return *count > 2;
}

static void note_echo(struct pair *pair, enum echo echo,
		      const struct node *other, bool is_holder,
		      bool is_inferred)
{
	bool is_witness = is_holder || other->partner != other->namesake ||
			  !addr_equal(&other->addr, &other->partner->addr);

	pair->is_hinted |= echo == ECHO_HINTED;
	pair->is_doubted |= echo == ECHO_DOUBTED;

	if (echo > pair->best_echo ||
	    (echo == pair->best_echo && echo > ECHO_SILENT && pair->like &&
	     pair->like->is_assumed && !other->is_assumed)) {
		pair->best_echo = echo;
		pair->like = other;
	}
	if (echo < ECHO_SOLE)
		return;
	pair->confirmed++;
	pair->has_moved_witness |= is_witness;
	pair->has_assumed_link |= other->is_assumed;
	pair->has_firm_witness |= is_witness && !other->is_assumed &&
				  !(is_holder && echo == ECHO_SOLE &&
				    names_several(pair->m, other->partner,
						  pair->after->block->type));
	pair->is_out_of_step =
		is_inferred && (pair->is_out_of_step || pair->confirmed == 1);
	pair->has_proved_witness |=
		is_witness && !other->is_assumed && !is_inferred;
	pair->is_held_by_witness |= is_holder && !other->is_assumed;
}

/* Whether the new object is to refer to anything at that place. */
static bool refers_at(const struct node *after, const struct place *place)
{
	struct fact_run run = run_at(after, place);

	return (is_configured(after, place) || !is_told(after)) &&
	       (is_unknown_at(after, place) || (run.first && run.first->holds));
}

/* The handle of an object that stays would be known in the plan. */
static bool lets_go_of(const struct pair *pair, const struct link *link)
{
	const struct node *held = link->other;
	const struct links *all = &pair->before->holds;
	bool shares_place =
		(link > all->list.items && link[-1].place == link->place) ||
		(link + 1 < all->list.items + all->list.count &&
		 link[1].place == link->place);

	return held->partner == held->namesake && is_kept(held) &&
	       !held->may_slide && !link->is_by_name && !link->place->in_list &&
	       !shares_place && is_configured(pair->after, link->place) &&
	       places_contain(&pair->after->unknowns, link->place);
}

/* Its keys, or else the end of a name such as route_b; 0 if it has neither. */
static uint64_t turn_of(const struct node *node)
{
	return node->block->level_count ? node->keys_hash : lone_suffix(node);
}

/*
 * In a ring each item holds the next one's server. If the list is reordered, the
 * item that went with a server and the item that holds its neighbour are two.
 * `linked` is the paired end of the link, whether it holds or is held.
 */
static bool is_out_of_turn(const struct pair *pair, const struct node *linked)
{
	const struct node *own = member_with_keys(pair->m, linked->block,
						  pair->before->keys_hash);
	uint64_t turn = turn_of(pair->after);

	return turn && own && own->partner &&
	       linked->partner->block->source == pair->after->block->source &&
	       turn_of(linked->partner) != turn &&
	       turn_of(own->partner) != turn;
}

static void weigh_held_objects(struct pair *pair)
{
	struct node *before = pair->before, *after = pair->after;
	const struct link *links = before->holds.list.items;
	bool all_are_gone = true;

	for (size_t i = 0; i < before->holds.list.count; i++) {
		const struct link *link = &links[i];
		const struct node *held = link->other;

		all_are_gone &= held->is_gone && !link->is_by_name;
		if (i + 1 == before->holds.list.count ||
		    link[1].place != link->place) {
			pair->holds_another |= all_are_gone &&
					       refers_at(after, link->place) &&
					       IS_ON(holds_what_is_gone);
			all_are_gone = true;
		}
		if (link->is_among_siblings)
			continue;
		if (held->partner) {
			bool in_step = are_in_step(pair->m, before, held, after,
						   held->partner);
			enum echo echo = echo_of(pair->m, after, link->place,
						 held->partner, in_step);

			pair->has_whole_link |= echo >= ECHO_SOLE;
			pair->holds_another |=
				echo == ECHO_CROSSED && !link->is_by_name;
			pair->lets_go |=
				echo < ECHO_HINTED && lets_go_of(pair, link);
			pair->held_a_changed_list |=
				!in_step &&
				(held->block->has_lost ||
				 held->keys_hash != held->partner->keys_hash);
			pair->is_out_of_turn |= !in_step && echo >= ECHO_SOLE &&
						is_out_of_turn(pair, held);
			note_echo(pair, echo, held, false,
				  is_inferred(after, link->place, held->partner,
					      echo, in_step));
		} else if (!held->is_gone &&
			   is_unknown_at(after, link->place) &&
			   is_configured(after, link->place)) {
			pair->is_waiting = true;
			pair->awaits_its_home |=
				is_home_name(link->place->name);
		}
	}
}

static void weigh_holders(struct pair *pair)
{
	for (size_t i = 0; i < pair->before->held.list.count; i++) {
		const struct link *link = &pair->before->held.list.items[i];
		const struct node *holder = link->other;
		enum echo echo;
		bool in_step;

		if (!holder->partner)
			continue;
		in_step = are_in_step(pair->m, holder, pair->before,
				      holder->partner, pair->after);
		echo = echo_of(pair->m, holder->partner, link->place,
			       pair->after, in_step);
		pair->has_user_behind_a_local |=
			holder->partner->hides_references;
		pair->has_whole_link |= echo >= ECHO_SOLE && !link->is_listed;
		pair->is_out_of_turn |= !in_step && echo >= ECHO_SOLE &&
					is_out_of_turn(pair, holder) &&
					IS_ON(rings_go_both_ways);
		pair->holder_has_another |=
			echo == ECHO_CROSSED && !link->is_by_name;
		note_echo(pair, echo, holder, true,
			  is_inferred(holder->partner, link->place, pair->after,
				      echo, in_step));
	}
}

static const struct scope *shared_scope(const struct node *before,
					const struct node *after)
{
	const struct scope *scope = before->scope;

	for (; scope->parent; scope = scope->parent) {
		const struct scope *partner = scope_partner(scope);

		if (partner &&
		    module_contains(partner->path, after->addr.module))
			break;
	}
	return scope;
}

struct pair pair_weigh(struct matcher *m, struct node *before,
		       struct node *after)
{
	struct pair pair = { .m = m,
			     .before = before,
			     .after = after,
			     .best_echo = ECHO_SILENT };

	pair.facts = compare_and_keep(m, before, after);
	pair.scope = shared_scope(before, after);
	m->work += before->holds.list.count + before->held.list.count;
	weigh_held_objects(&pair);
	if (IS_ON(holders_are_witnesses))
		weigh_holders(&pair);
	return pair;
}

/* To go to another state is not to go to a module of another name. */
static bool is_same_name(struct str a, struct str b)
{
	return str_equal(a, b) || (is_part_name(a) && is_part_name(b));
}

bool is_same_block(const struct pair *pair)
{
	const struct addr *a = &pair->before->addr, *b = &pair->after->addr;

	if (!str_equal(a->name, b->name) ||
	    a->module->depth != b->module->depth)
		return false;
	for (size_t i = 0; i < a->module->depth; i++)
		if (!is_same_name(a->module->steps[i].name,
				  b->module->steps[i].name))
			return false;
	return true;
}

size_t shared_module_names(const struct module *a, const struct module *b)
{
	size_t count = 0;

	for (size_t i = 0; i < a->depth; i++) {
		size_t j = 0;

		while (j < b->depth &&
		       !is_same_name(a->steps[i].name, b->steps[j].name))
			j++;
		count += j < b->depth;
	}
	return count;
}

static bool has_index_within(const struct node *node, const struct scope *scope)
{
	const struct block *block = node->block;

	for (size_t i = 0; i < block->level_count; i++)
		if (block->levels[i] >= scope->path->depth &&
		    is_position(node->keys[i]))
			return true;
	return false;
}

bool has_inner_index(const struct pair *pair)
{
	const struct scope *scope = pair->scope;

	return has_index_within(pair->before, scope) ||
	       (has_index_within(pair->after, scope->parent
						      ? scope_partner(scope)
						      : scope) &&
		IS_ON(new_lists_have_indexes));
}

bool keeps_its_index(const struct pair *pair)
{
	return pair->before->keys_hash == pair->after->keys_hash &&
	       has_inner_index(pair);
}

bool is_exchange(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;

	if (!is_same_block(pair))
		return before->block->lives_on && after->block->lives_on &&
		       IS_ON(exchange_between_blocks);
	if (before->block->members.list.count > 1 && !before->block->lives_on)
		return false;
	for (size_t level = pair->scope->path->depth;
	     level <= before->addr.module->depth; level++) {
		struct key left = key_at(&before->addr, level),
			   joined = key_at(&after->addr, level);

		if (is_chosen_key(left) && joined.kind == KEY_STRING &&
		    !key_equal(left, joined))
			return true;
	}
	return false;
}

static bool is_piece_of_a_key(struct key key, const struct node *node)
{
	for (size_t i = 0; i < node->block->level_count; i++)
		if (is_chosen_key(node->keys[i]) &&
		    is_piece(key.text, node->keys[i].text))
			return true;
	return false;
}

bool is_piece_of_a_name(struct key key, const struct node *node)
{
	for (size_t i = 0; i < node->names.count; i++)
		if (is_piece(key.text, node->names.items[i]))
			return true;
	return false;
}

bool key_fits(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	bool had_key = false, has_key = false, keeps_keys = true,
	     has_old_names = true;

	for (size_t i = 0; i < before->block->level_count; i++) {
		if (is_chosen_key(before->keys[i])) {
			had_key = true;
			keeps_keys &= is_piece_of_a_key(before->keys[i], after);
		}
	}
	for (size_t i = 0; i < after->block->level_count; i++) {
		if (is_chosen_key(after->keys[i])) {
			has_key = true;
			has_old_names &=
				is_piece_of_a_name(after->keys[i], before) ||
				is_piece_of_a_key(after->keys[i], before);
		}
	}
	return has_key && ((had_key && keeps_keys) || has_old_names);
}
