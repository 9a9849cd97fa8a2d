/*
 * Turns pairs into moves that can all be made at once: undoes the pairs that
 * the options rule out, parks objects that are in the way, and repeats the
 * moves of Terraform's own that ours would cancel.
 */
#include "match/outcome.h"

#include "addr/parts.h"
#include "match/compare.h"
#include "match/rules.h"
#include "move/collapse.h"

static bool moves(const struct node *before)
{
	return before->partner && before->partner != before->namesake;
}

/* Whether another object moves to the address that this one has. */
static bool is_displaced(const struct node *before)
{
	const struct node *destination =
		before->namesake ? before->namesake->partner : NULL;

	return destination && destination != before &&
	       !destination->has_vanished;
}

/*
 * When count is removed, Terraform moves web[0] to web. It drops that move once
 * another object is to go there, so web[0] needs no parking.
 */
static bool is_left_in_its_list(const struct node *before)
{
	return is_displaced(before) && !before->namesake->may_slide &&
	       before->change->previous && !planned_by_block(before->change);
}

/*
 * Undo a pair. Its object then keeps its address, so also undo the pair that
 * was to move there, and so on.
 */
static void undo(struct node *before)
{
	while (before && moves(before)) {
		before->partner->partner = NULL;
		before->partner = NULL;
		before->is_withheld = true;
		before = before->namesake ? before->namesake->partner : NULL;
	}
}

/*
 * Undo the assumed moves under --sure, and those of forgotten objects without
 * --guess. Returns how many of the latter there were.
 */
static size_t undo_unwanted(struct matcher *m)
{
	size_t forgotten = 0;

	VEC_EACH (struct node *before, m->objects[BEFORE]) {
		bool is_forgotten = before->change->action == ACTION_FORGET;

		if (!moves(before))
			continue;

		if (is_forgotten && !m->options->guess) {
			forgotten++;
			undo(before);
		} else if (!before->is_sure && m->options->sure) {
			undo(before);
		}
	}
	return forgotten;
}

/*
 * Whether the object leaves or takes an address that both sides have, or is
 * pushed out of its own.
 */
static bool has_slid(const struct node *before)
{
	return before->namesake ? moves(before) || is_displaced(before)
				: moves(before) && before->partner->namesake;
}

/*
 * Whether the plan replaces the object because a list slid, one that it refers
 * to or that has its keys, and no rule but a guess has paired it. `slid` has
 * the `key_set` of each such list.
 */
static bool is_left_behind(const struct map *slid, const struct node *before)
{
	if (before->change->action != ACTION_REPLACE || !before->may_slide ||
	    (before->partner && !is_a_guess(before->rule)))
		return false;
	VEC_EACH_PTR (const struct link *link, before->holds)
		if (has_slid(link->other))
			return true;
	return map_get(slid, BYTES_OF(before->block->key_set)) != NULL;
}

static bool is_unmatched(const struct map *slid, const struct node *before)
{
	if (before->has_vanished || was_parked(before) || moves(before))
		return false;
	if (before->change->action == ACTION_FORGET)
		return before->is_withheld;
	if (is_left_in_its_list(before))
		return true;
	if (is_displaced(before))
		return !before->is_gone;
	return !before->namesake || is_left_behind(slid, before);
}

/*
 * Whether no old object becomes the new one: it is created, or it replaces an
 * old one that is unmatched.
 */
static bool is_unclaimed(const struct node *after)
{
	const struct node *before = after->namesake;

	if (!after->partner)
		return !before || moves(before);
	return after->partner == before && before->is_left_over &&
	       !is_kept(after);
}

static void add_leftover(struct matcher *m, struct node *node)
{
	node->is_left_over = true;
	nodes_add(m->arena, &node->block->type->left_over[node->side], node);
}

static struct outcome outcome_of(struct matcher *m, const struct node *before)
{
	struct outcome outcome = { .before = before,
				   .from = *planned_source(before->change) };

	/* What no longer exists is moved only to get it out of the way. */
	if (moves(before) && !before->has_vanished) {
		outcome.kind = OUTCOME_MOVE;
		outcome.to = before->partner->addr;
		outcome.doubt = before->doubt;
	} else if (is_displaced(before) && !is_left_in_its_list(before)) {
		outcome.kind = OUTCOME_PARK;
		outcome.to = park(m, before);
		outcome.doubt = before->namesake->partner->doubt;
	}
	return outcome;
}

/* The resources, and the outermost module calls, that moves name. */
struct touched {
	struct map names;
	size_t top; /* the depth of a root module: 1 in a joined plan */
};

static struct str resource_key(const struct touched *touched,
			       const struct addr *addr)
{
	struct addr whole = addr_whole(touched->names.arena, addr);

	return addr_str(touched->names.arena, &whole);
}

static struct str call_key(const struct touched *touched,
			   const struct module *module)
{
	return module_call_name(&(struct buf){ .arena = touched->names.arena },
				module, touched->top + 1);
}

static void add_wholes(struct touched *touched, const struct addr *addr)
{
	map_add(&touched->names, resource_key(touched, addr));
	if (addr->module->depth > touched->top)
		map_add(&touched->names, call_key(touched, addr->module));
}

/*
 * Terraform gives up a move of its own once a block names that resource or
 * module.
 */
static bool needs_spelling_out(const struct touched *touched,
			       const struct planned *change)
{
	const struct module *module = change->addr.module;

	return map_get(&touched->names, resource_key(touched, &change->addr)) ||
	       (module->depth > touched->top &&
		!module_equal(change->previous->module, module) &&
		map_get(&touched->names, call_key(touched, module)));
}

/*
 * Write out the moves that Terraform planned itself, where ours would make it
 * drop them.
 */
static void spell_out(struct matcher *m)
{
	struct arena work = { 0 };
	struct touched touched = { { .arena = &work }, is_joined(m->plan) };
	bool any_planned = false;

	VEC_EACH (const struct node *before, m->objects[BEFORE])
		any_planned |= before->change->previous != NULL;
	VEC_EACH_PTR (const struct outcome *outcome, m->outcomes) {
		if (any_planned && outcome->kind) {
			add_wholes(&touched, &outcome->before->change->addr);
			add_wholes(&touched, &outcome->to);
		}
	}
	VEC_EACH_PTR (struct outcome *outcome, m->outcomes) {
		const struct planned *change = outcome->before->change;

		if (!outcome->kind && !outcome->before->is_left_over &&
		    change->previous && needs_spelling_out(&touched, change)) {
			outcome->kind = OUTCOME_SPELL_OUT;
			outcome->to = change->addr;
		}
	}
	arena_release(&work);
}

static bool is_plain_move(struct matcher *m, const struct outcome *outcome)
{
	const struct node *before = outcome->before;

	arena_reset(&m->scratch);
	return outcome->kind == OUTCOME_MOVE && !before->change->previous &&
	       !compare(m, before, before->partner, NULL).differences;
}

/* Deposed objects and imports are no nodes, but they fill a module too. */
static void count_instances(const struct plan *plan,
			    struct collapser *collapser)
{
	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];

		if (change->addr.mode != MODE_MANAGED ||
		    (i && addr_equal(&change[-1].addr, &change->addr)))
			continue;
		if (change->action != ACTION_CREATE)
			collapser_count(collapser, planned_source(change),
					BEFORE);
		if (change->action != ACTION_DELETE || change->previous)
			collapser_count(collapser, &change->addr, AFTER);
	}
	for (size_t i = 0; i < plan->vanished_count; i++) {
		collapser_count(collapser, &plan->vanished[i].addr, BEFORE);
		collapser_count(collapser, &plan->vanished[i].addr, AFTER);
	}
}

/*
 * In a joined plan each state is a module, but a state cannot move whole. Count
 * a made-up object that stays in it, so that the collapser does not widen a
 * move that far.
 */
static void anchor_part(struct matcher *m, struct collapser *collapser,
			const struct outcome *outcome)
{
	struct addr anchor = { .module = part_module(m->arena,
						     addr_part(&outcome->from)),
			       .mode = MODE_DATA };

	collapser_count(collapser, &anchor, BEFORE);
}

/*
 * --collapse: replace the moves of a whole resource or module instance by one.
 * That has the first doubt among them, with its reason.
 */
static void collapse(struct matcher *m)
{
	struct collapser *collapser = collapser_new(m->arena);
	VEC(struct outcome *) plain = { 0 };
	struct map firsts = { .arena = m->arena };

	count_instances(m->plan, collapser);
	VEC_EACH_PTR (struct outcome *outcome, m->outcomes) {
		if (is_plain_move(m, outcome)) {
			if (is_joined(m->plan))
				anchor_part(m, collapser, outcome);
			collapser_note(collapser, &outcome->from, &outcome->to);
			VEC_ADD(m->arena, plain, outcome);
		} else if (!outcome->before->namesake) {
			collapser_count(collapser, &outcome->from, AFTER);
		}
	}
	VEC_EACH (struct outcome *outcome, plain) {
		size_t whole = collapser_widen(collapser, &outcome->from,
					       &outcome->to);
		struct outcome *kept = map_get(&firsts, BYTES_OF(whole));

		if (kept && outcome->doubt && !kept->doubt)
			*kept = *outcome;
		if (kept)
			outcome->kind = OUTCOME_NONE;
		else if (whole)
			map_put(&firsts, BYTES_OF(whole), outcome);
	}
}

size_t outcomes_find(struct matcher *m)
{
	size_t withheld = undo_unwanted(m);
	struct map slid = { .arena = m->arena };

	VEC_EACH (const struct node *before, m->objects[BEFORE])
		if (has_slid(before) && moves(before))
			map_add(&slid, BYTES_OF(before->block->key_set));
	VEC_EACH (struct node *before, m->objects[BEFORE]) {
		if (is_unmatched(&slid, before))
			add_leftover(m, before);
		VEC_ADD(m->arena, m->outcomes, outcome_of(m, before));
	}
	VEC_EACH (struct node *after, m->objects[AFTER])
		if (is_unclaimed(after))
			add_leftover(m, after);
	spell_out(m);
	if (m->options->collapse)
		collapse(m);
	note_renamed_modules(m);
	return withheld;
}
