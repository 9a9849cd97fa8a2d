/* The doubts of rules.h that come from labels, where they claim another partner. */

#include "match/contest.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/leaders.h"
#include "match/rules.h"

/* Whether the key of `a` is a label of `b`, or a piece of its name. */
static bool key_recurs(struct matcher *m, const struct node *a,
		       const struct node *b)
{
	struct key key = a->addr.key;

	return key.kind == KEY_STRING &&
	       (is_piece(key.text, b->addr.name) ||
		key_equal(key, b->addr.key) ||
		(has_label(m, b, words_hash(key.text)) &&
		 IS_ON(modules_have_labels)));
}

/* Blocks without keys may be labelled by name, as route_b and rt_b are. */
static bool suffix_recurs(const struct node *a, const struct node *b)
{
	return lone_suffix(a) && lone_suffix(a) == lone_suffix(b) &&
	       IS_ON(suffixes_are_labels);
}

bool labels_echo(struct matcher *m, const struct node *a, const struct node *b)
{
	return key_recurs(m, a, b) || key_recurs(m, b, a) ||
	       suffix_recurs(a, b);
}

/* Whether one of `others`, of either side, could take the place of its sibling. */
static bool has_free_rival(const struct pair *pair, struct nodes others)
{
	for (size_t i = 0; i < others.list.count; i++) {
		struct node *other = others.list.items[i];
		struct pair rival;

		if (other->partner)
			continue;
		rival = other->side == AFTER
				? pair_weigh(pair->m, pair->before, other)
				: pair_weigh(pair->m, other, pair->after);
		/* What vetoes the rival may be the very link that is in doubt. */
		if (!is_vetoed(&rival) ||
		    (pair->confirmed && is_alike(rival.facts))) {
			watch(pair->m, pair->before, other);
			return true;
		}
	}
	return false;
}

/* An output that has key[0] under "b" speaks for key["b"] or key_b, and no other. */
static bool is_filed_as_another(const struct pair *pair)
{
	return (pair->best_echo < ECHO_KEYED || pair->is_out_of_step) &&
	       has_free_rival(pair, captioned_apart(pair->m, pair->before,
						    pair->after));
}

/* It has the port of "api" now, but an output had its token under "legacy". */
static bool holds_what_is_filed_as_another(const struct pair *pair)
{
	return pair->is_waiting && pair->facts.names != NAMES_EQUAL &&
	       !pair->confirmed && some_held(pair, is_filed_as_another);
}

static bool is_kin_filed_as_another(const struct pair *users)
{
	return words_grow(users->before->addr.name, users->after->addr.name) &&
	       is_filed_as_another(users);
}

/* By its index it goes to "alder", but an output had its user under "maple". */
static bool user_is_filed_as_another(const struct pair *pair)
{
	return !pair->facts.tells && !pair->confirmed &&
	       some_holder(pair, is_kin_filed_as_another);
}

/* key[0] is all of its block, and becomes key["web"] as the one server does. */
static bool is_keyed_with_its_leader(const struct pair *pair)
{
	return are_lone(pair) && is_same_block(pair) && pair->facts.agrees &&
	       is_position(pair->before->addr.key) && by_index(pair) &&
	       IS_ON(lone_followers_yield_to_lookalikes);
}

static struct nodes only_lookalikes(const struct pair *pair,
				    struct nodes others)
{
	struct nodes alike = { 0 };

	for (size_t i = 0; i < others.list.count; i++) {
		struct node *other = others.list.items[i];

		if (other->side == AFTER ||
		    is_alike(compare_facts_of(pair->m, other, pair->after,
					      NULL)))
			nodes_add(&pair->m->scratch, &alike, other);
	}
	return alike;
}

/* service["search"] has the port that "billing" had, but there was a "search" too. */
static bool label_leads_elsewhere(const struct pair *pair)
{
	struct nodes others =
		labelled_apart(pair->m, pair->before, pair->after);

	return has_free_rival(pair, is_keyed_with_its_leader(pair)
					    ? only_lookalikes(pair, others)
					    : others);
}

/* Whether a free object has a label of the pair's other end, whatever forbids that one. */
static bool label_is_claimed(const struct pair *pair)
{
	struct nodes others =
		labelled_apart(pair->m, pair->before, pair->after);

	for (size_t i = 0; i < others.list.count; i++) {
		if (!others.list.items[i]->partner) {
			watch(pair->m, pair->before, others.list.items[i]);
			return true;
		}
	}
	return false;
}

/* A list of one that keeps its name had no label to lose. */
static bool only_gains_a_key(const struct pair *pair)
{
	return pair->before->block->members.list.count == 1 &&
	       is_position(pair->before->addr.key) &&
	       words_grow(pair->before->addr.name, pair->after->addr.name) &&
	       IS_ON(lists_of_one_have_no_label);
}

/* If a link takes "east" to site["west"], its key may be computed, or it is a rotation. */
static bool labels_cross(const struct pair *pair)
{
	return pair->best_echo >= ECHO_SOLE &&
	       is_label(pair->after->addr.key) && !pair->facts.tells &&
	       !only_gains_a_key(pair) && label_is_claimed(pair);
}

/* link_west had the password "east", so a local need not give it that of its own key. */
static bool user_had_another_label(const struct pair *pair)
{
	const struct node *before = pair->before, *user = pair->like;
	struct nodes others = { 0 };

	if (pair->has_user_behind_a_local && !pair->facts.tells && user &&
	    user->partner && is_label(pair->after->addr.key) &&
	    key_equal(user->partner->addr.key, pair->after->addr.key))
		others = labelled_apart(pair->m, user, before);
	for (size_t i = 0; i < others.list.count; i++)
		if (others.list.items[i]->block->type == before->block->type &&
		    others.list.items[i] != user)
			return true;
	return false;
}

/* Whether the pair also holds what it did, and `twin` holds only other things. */
static bool holds_less(const struct pair *pair, struct node *twin)
{
	return pair->confirmed > pair->before->held.list.count &&
	       twin->holds.list.count &&
	       !pair_weigh(pair->m, twin, pair->after).confirmed &&
	       IS_ON(twins_hold_the_same);
}

/* The router had "blue" and takes module.green, while the old "green" lay unused. */
static bool user_may_be_repointed(const struct pair *pair)
{
	struct nodes others = { 0 };

	if (pair->best_echo == ECHO_SOLE && !pair->facts.tells &&
	    (pair->is_held_by_witness || !only_gains_a_key(pair)))
		others = labelled_apart(pair->m, pair->before, pair->after);
	for (size_t i = 0; i < others.list.count; i++) {
		struct node *other = others.list.items[i];

		if (other->side == BEFORE && !other->partner &&
		    !other->held.list.count &&
		    is_alike(compare_facts_of(pair->m, other, pair->after,
					      NULL)) &&
		    !holds_less(pair, other)) {
			watch(pair->m, pair->before, other);
			return true;
		}
	}
	return false;
}

/* Beside "shop", which becomes login["shop"], "crm" leaves and login["wiki"] joins. */
static bool label_is_exchanged(const struct pair *pair)
{
	bool is_named = pair->facts.names == NAMES_EQUAL;

	/* Where it had a key, a port shows that the key is renamed. */
	if (pair->before->block->level_count &&
	    (is_named ? !IS_ON(named_members_are_exchanged)
		      : pair->facts.tells != TELLS_BY_TEXT))
		return false;
	if (is_named ? !pair->facts.text_differs
		     : !pair->facts.tells || pair->best_echo == ECHO_KEYED)
		return false;
	return alone_changes_label(pair->m, pair->before, pair->after);
}

/* Dave has bob's laptop, which says nothing of the passwords that are keyed like it. */
static bool follower_is_exchanged(const struct pair *pair)
{
	return !pair->facts.tells && pair->facts.names != NAMES_EQUAL &&
	       !pair->confirmed && is_label(pair->before->addr.key) &&
	       pair->before->block->lives_on && is_exchange(pair);
}

/* Beside SIGNING=, which is now ["signing"], SESSION= only shares a date with ["webhook"]. */
static bool caption_is_exchanged(const struct pair *pair)
{
	return rests_on_text(pair) &&
	       alone_changes_caption(pair->m, pair->before, pair->after);
}

/* A file still has the disk in its way as /wal, so that one was resized. */
static bool occupant_keeps_its_caption(const struct pair *pair)
{
	const struct node *after = pair->after, *occupant = after->namesake;

	return occupant && after->caption.len &&
	       str_equal(occupant->caption, after->caption) &&
	       !differ_only_in_digits(occupant->caption,
				      pair->before->caption) &&
	       pair->facts.has_own_setting && !pair->facts.tells &&
	       !by_index(pair);
}

static bool had_its_label(const struct pair *pair, const struct node *leader)
{
	if (leader->block->level_count)
		return is_label(leader->keys[0]) && IS_ON(keys_are_relabelled);
	return lone_suffix(leader) &&
	       has_label(pair->m, pair->before, lone_suffix(leader));
}

/* cluster_staging is to be cluster["dev"], so the key "staging" means another now. */
static bool label_has_moved(const struct pair *pair)
{
	const struct nodes *leaders =
		&following_of(pair->m, pair->before)->leaders;
	const struct node *after = pair->after;

	if (pair->facts.tells || pair->confirmed || !after->block->level_count)
		return false;
	for (size_t i = 0; i < leaders->list.count; i++) {
		const struct node *leader = leaders->list.items[i],
				  *led_to = leader->partner;

		if (had_its_label(pair, leader) &&
		    led_to->block->key_set == after->block->key_set &&
		    led_to->keys_hash != after->keys_hash)
			return true;
	}
	return false;
}

/* module.oak.key becomes key_oak; so key_elm is not the one left in module.ash. */
static bool copy_takes_a_new_label(const struct pair *pair)
{
	return !pair->facts.tells && !pair->confirmed &&
	       pair->scope != pair->before->scope &&
	       !str_equal(pair->before->addr.name, pair->after->addr.name) &&
	       drops_module_label(pair->m, pair->before, pair->after);
}

/* Tenant "globex" is gone, and another user of its key now takes that of "initech". */
static bool leaver_is_outlived(const struct pair *pair)
{
	const struct links *held = &pair->before->held;
	bool loses_a_user = false;

	if (pair->best_echo != ECHO_SOLE || pair->facts.tells)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++)
		loses_a_user |= !held->list.items[i].other->partner;
	return loses_a_user &&
	       alone_changes_label(pair->m, pair->before, pair->after);
}

/* Whether all that is paired in its module is something that other instances lack. */
static bool is_tied_by_options(const struct pair *pair)
{
	const struct nodes *inside = &pair->scope->inside;
	bool is_tied = false;

	for (size_t i = 0; in_reach(pair->m, i, inside->list.count); i++) {
		const struct node *partner = inside->list.items[i]->partner;

		if (partner && partner->block->members.list.count >=
				       pair->after->block->members.list.count)
			return false;
		is_tied |= partner != NULL;
	}
	return is_tied;
}

/* Whether only members of its lists are paired, and others of those are gone. */
static bool is_tied_by_some_members(const struct pair *pair)
{
	const struct nodes *inside = &pair->scope->inside;
	bool is_tied = false, has_lost = false;

	for (size_t i = 0; in_reach(pair->m, i, inside->list.count); i++) {
		const struct node *node = inside->list.items[i];

		if (node->partner && !is_paired_member(node))
			return false;
		is_tied |= node->partner != NULL;
		has_lost |= node->is_gone && node->addr.key.kind != KEY_NONE;
	}
	return is_tied && has_lost && IS_ON(members_are_duties);
}

bool module_changes_key(const struct scope *scope)
{
	struct key had = module_key(scope),
		   key = module_key(scope_partner(scope));

	return is_label(had) && is_label(key) && !key_equal(had, key);
}

/* The one backup job passes from module.eu to cluster["ap"]; the rest need not go along. */
static bool duty_passes_on(const struct pair *pair)
{
	return pair->scope->parent && !pair->facts.tells &&
	       (module_changes_key(pair->scope) ||
		alone_changes_label(pair->m, pair->before, pair->after) ||
		label_is_claimed(pair)) &&
	       (is_tied_by_options(pair) ||
		once_for_module(pair, is_tied_by_some_members));
}

/* Ranges handed out by position pass to the neighbour, while tag and label stay. */
static bool range_passes_on(const struct pair *pair)
{
	return pair->facts.named_by == ROLE_RANGE &&
	       pair->facts.label_differs && label_is_claimed(pair);
}

/* Whether `addr` has a word of some name of `one` that `other` has no word of. */
static bool is_named_like(const struct addr *addr, const struct addr *one,
			  const struct addr *other)
{
	for (size_t level = 0; level <= one->module->depth; level++)
		if (addr_sides_with(addr, name_at(one, level), STR("")) &&
		    !addr_sides_with(other, name_at(one, level), STR("")))
			return true;
	return false;
}

/* Whether its new block is named for another old one, which has a member for it. */
static bool block_has_another_source(const struct pair *pair)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;
	const struct nodes *members = &pair->after->block->members;

	for (size_t i = 0; in_reach(pair->m, i, members->list.count); i++) {
		struct nodes olds = neighbours_of(
			pair->m, members->list.items[i], TIER_VALUE);

		for (size_t j = 0; j < olds.list.count; j++) {
			const struct node *old = olds.list.items[j];

			if (old->block != pair->before->block &&
			    is_named_like(to, &old->addr, from) &&
			    !is_named_like(to, from, &old->addr))
				return IS_ON(blocks_go_on_elsewhere);
		}
	}
	return false;
}

/* Whether a member of `block` is proved to pair with one that is not in `other`. */
static bool goes_on_apart(const struct block *block, const struct block *other)
{
	return block->first_proved &&
	       block->first_proved->partner->block != other &&
	       IS_ON(siblings_show_where_blocks_go);
}

/* Bob loses db["bob"] and gains vpn["bob"], and both blocks go on. */
static bool text_crosses_blocks(const struct pair *pair)
{
	const struct block *from = pair->before->block,
			   *to = pair->after->block;

	return rests_on_text(pair) && !pair->confirmed &&
	       !is_same_block(pair) &&
	       ((from->is_on_both_sides && to->is_on_both_sides) ||
		(goes_on_apart(from, to) && goes_on_apart(to, from)) ||
		(from->members.list.count > 1 &&
		 once_for_blocks(pair, block_has_another_source)));
}

const struct guard label_guards[] = {
	{ NAMED(is_filed_as_another), ~(IN(TIER_NAME) | IN(TIER_STAY)) },
	{ NAMED(holds_what_is_filed_as_another), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(user_is_filed_as_another), IN_GUESSES },
	{ NAMED(label_leads_elsewhere), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(label_is_exchanged), ~IN(TIER_STAY) },
	{ NAMED(follower_is_exchanged), IN_GUESSES },
	{ NAMED(caption_is_exchanged), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(occupant_keeps_its_caption), IN_GUESSES },
	{ NAMED(label_has_moved), IN_GUESSES },
	{ NAMED(copy_takes_a_new_label), IN(TIER_LAST_RESORT) },
	{ NAMED(leaver_is_outlived), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(user_may_be_repointed), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(user_had_another_label), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(labels_cross), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(duty_passes_on), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(range_passes_on), ~IN(TIER_STAY) },
	{ NAMED(text_crosses_blocks), IN(TIER_VALUE) | IN_GUESSES },
	{ 0 },
};
