/* The doubts of rules.h that come from signs that a list has changed, or has not. */

#include "match/buckets.h"
#include "match/facts.h"
#include "match/leaders.h"
#include "match/rules.h"

/* Whether `test` holds of an object of another block that had its keys. */
static bool some_neighbour(const struct pair *pair,
			   bool (*test)(const struct pair *pair,
					struct node *neighbour))
{
	const struct nodes *others =
		&following_of(pair->m, pair->before)->followers;

	if (!pair->after->block->shows_source ||
	    !pair->after->block->level_count)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		struct node *other = others->list.items[i];

		if (other->block != pair->before->block && test(pair, other))
			return true;
	}
	return false;
}

/* Whether its own setting is at another index, in a block that repeats like the pair's. */
static bool setting_has_slid(const struct pair *pair, struct node *neighbour)
{
	struct nodes afters = neighbours_of(pair->m, neighbour, TIER_GUESS);

	for (size_t i = 0; !neighbour->partner && i < afters.list.count; i++) {
		struct node *after = afters.list.items[i];
		struct likeness facts;

		if (after->block->source != pair->after->block->source ||
		    !words_grow(neighbour->addr.name, after->addr.name))
			continue;
		facts = compare_facts_of(pair->m, neighbour, after, NULL);
		if (after->keys_hash != pair->after->keys_hash
			    ? facts.agrees && facts.has_own_setting
			    : facts.own_value_differs &&
				      neighbour != pair->before &&
				      IS_ON(items_give_way))
			return true;
	}
	return false;
}

/* The block that its siblings were proved to go to, if it repeats like the pair's. */
static const struct block *block_of_siblings(const struct pair *pair,
					     const struct node *neighbour)
{
	const struct node *sibling = neighbour->block->first_proved;

	return sibling && sibling->partner->block->source ==
				       pair->after->block->source
		       ? sibling->partner->block
		       : NULL;
}

static bool is_left_behind(const struct pair *pair, struct node *neighbour)
{
	return !neighbour->partner && block_of_siblings(pair, neighbour);
}

/* Whether some text of `before` has a word that only the name of `heir` has. */
static bool text_names(struct matcher *m, const struct node *before,
		       const struct node *heir, const struct node *neighbour)
{
	for (size_t i = 0; in_reach(m, i, heir->facts.count); i++) {
		const struct fact *name = &heir->facts.items[i];
		const struct fact *had = run_at(neighbour, name->place).first;

		for (size_t j = 0; had && name->place->may_name &&
				   in_reach(m, j, before->facts.count);
		     j++)
			if (shares_word_with_only(name->text,
						  before->facts.items[j].text,
						  had->text))
				return true;
	}
	return false;
}

/* Whether one of another name is to have the pair's new keys in its place. */
static bool gives_way_to_another(const struct pair *pair,
				 struct node *neighbour)
{
	const struct block *block = block_of_siblings(pair, neighbour);
	const struct node *heir =
		block ? member_with_keys(pair->m, block, pair->after->keys_hash)
		      : NULL;

	/* A number that follows another order than the names is common enough. */
	if (!heir ||
	    (!pair->facts.tells && (heir->partner || neighbour->partner)))
		return false;
	return heir != neighbour->partner &&
	       compare_facts_of(pair->m, neighbour, heir, NULL).names ==
		       NAMES_DIFFER &&
	       !(text_names(pair->m, pair->before, heir, neighbour) &&
		 IS_ON(text_may_name_its_owner));
}

/* Whether only text or a setting speaks for it. */
static bool is_weak(const struct pair *pair)
{
	return pair->facts.tells
		       ? rests_on_text(pair)
		       : !pair->confirmed && pair->facts.has_own_setting;
}

static bool rests_on_its_index(const struct pair *pair)
{
	return !pair->facts.tells && !pair->facts.has_own_setting &&
	       !pair->confirmed && keeps_its_index(pair) && !by_index(pair);
}

/* The disks beside it are not paired, but their sizes suggest that the list changed. */
static bool list_beside_has_slid(const struct pair *pair)
{
	return some_neighbour(pair, setting_has_slid);
}

/* The user at its index has left, so whoever has that index now is a joiner. */
static bool index_has_a_leaver(const struct pair *pair)
{
	return some_neighbour(pair, is_left_behind);
}

/* A broker had it beside one username, and its list of those has changed. */
static bool user_lists_it_anew(const struct pair *pair)
{
	return pair->before->is_listed_anew;
}

/* There are two keys for each account, and the accounts are in another order now. */
static bool its_source_has_changed(const struct pair *pair)
{
	return !pair->before->holds.list.count &&
	       source_has_changed(pair->m, pair->after->block);
}

/* Its list grows by enough to take in another that is removed, perhaps in front. */
static bool lists_may_be_joined(const struct pair *pair)
{
	size_t had = pair->before->block->members.list.count,
	       has = pair->after->block->members.list.count;
	struct nodes olds = { 0 };

	if (has > had)
		olds = neighbours_of(pair->m, pair->after, TIER_GUESS);
	for (size_t i = 0; i < olds.list.count; i++) {
		const struct node *old = olds.list.items[i];

		if (old->block != pair->before->block && is_undecided(old) &&
		    !old->block->is_on_both_sides &&
		    had + old->block->members.list.count <= has &&
		    is_alike(compare_facts_of(pair->m, old, pair->after, NULL)))
			return true;
	}
	return false;
}

/* Whether anything shows that the index which it keeps may be another's now. */
static bool list_has_changed(const struct pair *pair)
{
	static const struct {
		const char *name;
		bool (*shows)(const struct pair *pair);
	} signs[] = {
		{ NAMED(list_has_slid) },
		{ NAMED(list_beside_has_slid) },
		{ NAMED(index_has_a_leaver) },
		{ NAMED(user_lists_it_anew) },
		{ NAMED(its_source_has_changed) },
		{ NAMED(lists_may_be_joined) },
	};

	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (signs[i].shows(pair) && is_on(signs[i].name))
			return true;
	return false;
}

static bool index_is_stale(const struct pair *pair)
{
	return rests_on_its_index(pair) && list_has_changed(pair);
}

/* Its own number is now at another index, or all that set it apart; so that is no drift. */
static bool own_list_has_slid(const struct pair *pair)
{
	return !pair->facts.agrees && keeps_its_index(pair) &&
	       !pair->has_proved_witness && !pair->facts.is_distinctive &&
	       !by_index(pair) &&
	       (setting_has_slid(pair, pair->before) ||
		(pair->facts.own_value_differs &&
		 !pair->facts.has_own_setting &&
		 IS_ON(own_numbers_are_no_drift)));
}

/* No insertion or removal takes an item past one that stays, so it was resized. */
static bool jumps_over_a_sibling(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	const struct nodes *siblings = &before->block->members;
	int64_t from = before->addr.key.index, to = after->addr.key.index;

	if (pair->facts.tells || !is_weak(pair) || !is_same_block(pair) ||
	    before->addr.key.kind != KEY_INT ||
	    after->addr.key.kind != KEY_INT || by_index(pair))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, siblings->list.count); i++) {
		const struct node *sibling = siblings->list.items[i];
		int64_t at = sibling->addr.key.index;

		if (sibling->scope == before->scope && sibling->namesake &&
		    ((from < at && at < to) || (to < at && at < from)) &&
		    compare_facts_of(pair->m, sibling, sibling->namesake, NULL)
			    .agrees)
			return true;
	}
	return false;
}

/* An output names key[0] as before, but the first node has left. */
static bool literal_index_has_a_leaver(const struct pair *pair)
{
	const struct node *user = pair->like;

	return pair->confirmed == 1 && !pair->facts.tells &&
	       keeps_its_index(pair) &&
	       (!user->change || !user->block->level_count) &&
	       list_has_slid(pair) && !by_index(pair) &&
	       index_has_a_leaver(pair);
}

/* All nodes held the first one's password, and that node has left. */
static bool owner_has_left(const struct pair *pair)
{
	const struct node *before = pair->before, *user = pair->like, *owner;

	if (!pair->confirmed || pair->facts.tells || !user->change ||
	    !before->block->level_count ||
	    user->block->key_set != before->block->key_set)
		return false;
	owner = member_with_keys(pair->m, user->block, before->keys_hash);
	for (size_t i = 0; owner && owner->is_gone &&
			   in_reach(pair->m, i, before->held.list.count);
	     i++)
		if (before->held.list.items[i].other == owner)
			return true;
	return false;
}

/* Where ann was, bob will be; that both are "admin" does not give him her token. */
static bool text_passes_to_another(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	bool keeps_its_label =
		before->keys_hash == after->keys_hash && !keeps_its_index(pair);

	return is_weak(pair) && after != before->namesake && !keeps_its_label &&
	       some_neighbour(pair, gives_way_to_another);
}

/* Erin gets bob's laptop, but the accounts beside the module show that she is not bob. */
static bool module_passes_to_another(const struct pair *pair)
{
	return !pair->facts.tells && pair->facts.names != NAMES_EQUAL &&
	       pair->before->keys_hash != pair->after->keys_hash &&
	       some_neighbour(pair, gives_way_to_another);
}

static bool key_goes_to_a_sibling(const struct pair *pair,
				  struct node *neighbour)
{
	const struct block *block = block_of_siblings(pair, neighbour);
	const struct node *heir =
		block ? member_with_keys(pair->m, block, pair->after->keys_hash)
		      : NULL;

	return heir && heir->partner && heir->partner != neighbour &&
	       heir->partner->block == neighbour->block;
}

/* The account "user-2" is to be "user-1", so such keys are only positions. */
static bool key_has_passed_on(const struct pair *pair)
{
	return !pair->facts.tells && pair->facts.names != NAMES_EQUAL &&
	       !pair->confirmed && !has_inner_index(pair) &&
	       pair->before->keys_hash == pair->after->keys_hash &&
	       some_neighbour(pair, key_goes_to_a_sibling);
}

/* The servers stay where they are, so the sizes or dates beside them have changed. */
static bool list_beside_has_stayed(const struct pair *pair)
{
	const struct node *after = pair->after, *occupant = after->namesake;

	if (!is_weak(pair) || !is_same_block(pair) || !after->block->lives_on ||
	    !has_inner_index(pair) || occupant == pair->before)
		return false;
	return leader_keeps_keys(pair->m, pair->before, after->block) ||
	       (occupant && leader_keeps_keys(pair->m, occupant, after->block));
}

/* If an output no longer lists an item, the list may have slid from there on. */
static bool index_is_struck_off(const struct pair *pair)
{
	bool shows_where_it_went =
		pair->facts.agrees && pair->facts.has_own_setting &&
		(!keeps_its_index(pair) || index_leader(pair)) &&
		IS_ON(settings_show_the_slide);

	return pair->before->is_struck_off && !pair->facts.tells &&
	       !shows_where_it_went;
}

/* Until what an item holds is found, its list may have changed around it. */
static bool index_outruns_its_link(const struct pair *pair)
{
	return pair->is_waiting && keeps_its_index(pair) &&
	       pair->best_echo <= ECHO_SILENT && !pair->facts.tells &&
	       !pair->facts.has_own_setting;
}

/* Its list has lost or gained an item, and the values that would show which are unknown. */
static bool changed_list_is_blind(const struct pair *pair)
{
	return pair->is_waiting && pair->best_echo <= ECHO_SILENT &&
	       !pair->facts.is_distinctive && !pair->facts.has_own_setting &&
	       pair->after->block->members.list.count !=
		       pair->before->block->members.list.count;
}

/* It held an item of another index, so it may have had an order of its own. */
static bool may_have_its_own_order(const struct pair *pair)
{
	return pair->held_a_changed_list && pair->best_echo <= ECHO_SILENT &&
	       !pair->facts.tells && !pair->facts.has_own_setting &&
	       is_position(pair->before->addr.key) &&
	       is_position(pair->after->addr.key);
}

/* An item whose own size is now another may have been updated, or have slid. */
static bool item_has_changed(const struct pair *pair)
{
	return pair->facts.sibling_value_differs;
}

static bool is_doubtful(const struct pair *held)
{
	return (has_inner_index(held) && item_has_changed(held)) ||
	       index_is_struck_off(held);
}

/* Whatever goes with an item in doubt is in doubt too, unless a user gives its key. */
static bool holds_a_doubtful_item(const struct pair *pair)
{
	bool is_chosen = pair->is_held_by_witness &&
			 is_chosen_key(pair->after->addr.key) &&
			 IS_ON(users_settle_doubts);

	return !pair->facts.tells && !is_chosen && some_held(pair, is_doubtful);
}

static bool is_a_joiner(const struct pair *held)
{
	return held->facts.own_text_differs && !key_fits(held);
}

/* It held carol's grant and is to hold dave's, though both are called "editor". */
static bool holds_a_joiner(const struct pair *pair)
{
	return pair->is_waiting && !name_overrules_links(pair) &&
	       some_held(pair, is_a_joiner);
}

/* Its witness stays only for want of other evidence, and may as well have slid. */
static bool witness_stays_by_default(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;

	if (!pair->confirmed || pair->has_proved_witness || pair->facts.tells ||
	    !pair->like->rule || pair->like->rule->tier != TIER_STAY ||
	    !before->may_slide || !after->may_slide)
		return false;
	return before->keys_hash != after->keys_hash ||
	       (!by_index(pair) && list_has_changed(pair)) ||
	       holds_a_doubtful_item(pair);
}

static bool has_its_index_in_a_value(struct matcher *m, const struct node *item)
{
	struct key key = last_key(item);
	struct str index =
		key.kind == KEY_INT
			? str_from(arena_printf(&m->scratch, "%lld",
						(long long)key.index))
			: NO_STR;

	for (size_t i = 0; index.len && in_reach(m, i, item->facts.count); i++)
		if (item->facts.items[i].kind == FACT_TEXT &&
		    is_piece(index, item->facts.items[i].text))
			return true;
	return false;
}

/* The file node-0.conf is written anew in a list that shrinks; it may be another's now. */
static bool witness_is_numbered(const struct pair *pair)
{
	const struct node *user = pair->is_held_by_witness ? pair->like : NULL;

	if (!user || !user->rule || user->partner != user->namesake ||
	    user->change->action != ACTION_REPLACE || pair->facts.tells ||
	    pair->confirmed > 1 || !has_inner_index(pair) ||
	    pair->after == pair->before->namesake)
		return false;
	return user->block->members.list.count !=
		       user->partner->block->members.list.count &&
	       has_its_index_in_a_value(pair->m, user);
}

const struct guard slide_guards[] = {
	{ NAMED(witness_is_numbered), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(index_is_stale), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(own_list_has_slid), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(jumps_over_a_sibling), IN(TIER_GUESS) },
	{ NAMED(literal_index_has_a_leaver), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(owner_has_left), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(text_passes_to_another), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(module_passes_to_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(key_has_passed_on), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(list_beside_has_stayed), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(index_is_struck_off),
	  IN(TIER_MODULE) | IN(TIER_STAY) | IN_GUESSES },
	{ NAMED(index_outruns_its_link), IN(TIER_MODULE) | IN(TIER_GUESS) },
	{ NAMED(may_have_its_own_order), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(changed_list_is_blind), IN(TIER_STAY) },
	{ NAMED(item_has_changed), IN(TIER_STAY) },
	{ NAMED(holds_a_doubtful_item),
	  IN(TIER_MODULE) | IN(TIER_STAY) | IN_GUESSES },
	{ NAMED(holds_a_joiner), IN(TIER_NAME) | IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(witness_stays_by_default), IN(TIER_LINK) | IN_GUESSES },
	{ 0 },
};
