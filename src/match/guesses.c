/* The rules of rules.h whose pairs are assumed. Those that conflict cancel out. */

#include "match/buckets.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/leaders.h"
#include "match/lookalikes.h"
#include "match/rules.h"

/* Only settings differ, and some text or link is as it was. */
static bool has_only_drifted(const struct pair *pair)
{
	return !pair->facts.agrees && !pair->facts.identity_differs &&
	       (pair->facts.tells || pair->confirmed) &&
	       IS_ON(drift_is_outweighed);
}

/* A link to or from a paired object goes through a local, and the keys fit. */
static bool by_hint(const struct pair *pair)
{
	return pair->is_hinted;
}

static const struct node *hinting_object(const struct pair *pair)
{
	return pair->like;
}

/* The new key is a piece of an old name. This pairs a ring of neighbours wrongly. */
static bool by_key(const struct pair *pair)
{
	return pair->facts.agrees && !is_exchange(pair) && key_fits(pair);
}

/* The key fits, and a value says the same: its own setting, or a lone one's text. */
static bool by_key_and_value(const struct pair *pair)
{
	if (pair->facts.tells &&
	    (are_lone(pair) ||
	     (pair->before->block->members.list.count == 1 &&
	      pair->facts.is_distinctive && IS_ON(lone_members_gain_siblings))))
		return pair->facts.agrees && key_fits(pair);
	return pair->facts.has_own_setting && by_key(pair);
}

static void sign_key_pieces(struct matcher *m, const struct node *node,
			    struct signer *signer)
{
	struct hashes pieces = { 0 };

	add_choosing_pieces(&m->scratch, &pieces, node, NULL);
	for (size_t i = 0; i < node->names.count; i++)
		add_pieces(&m->scratch, &pieces,
			   STRING_KEY(node->names.items[i]));
	for (size_t i = 0; i < pieces.list.count; i++)
		add_sign(signer, pieces.list.items[i]);
}

/* With another name and other settings, only the keys would be left of it. */
static bool is_unrecognisable(const struct pair *pair)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;

	return !pair->facts.agrees && !pair->facts.tells &&
	       pair->best_echo <= ECHO_SILENT && !str_find(from, to) &&
	       !str_find(to, from) && IS_ON(keys_alone_are_too_little);
}

/* It shared its keys with a leader, and still does. */
bool by_index(const struct pair *pair)
{
	return !pair->facts.telling_differs && !is_unrecognisable(pair) &&
	       index_leader(pair);
}

static void sign_leaders(struct matcher *m, const struct node *node,
			 struct signer *signer)
{
	const struct following *following =
		node->side == BEFORE ? following_of(m, node) : NULL;

	if (!following)
		add_sign(signer,
			 hash_mix(node->keys_hash, node->block->key_set));
	for (size_t i = 0; following && i < following->leaders.list.count;
	     i++) {
		const struct node *led_to =
			following->leaders.list.items[i]->partner;

		add_sign(signer,
			 hash_mix(led_to->keys_hash, led_to->block->key_set));
	}
}

/* A list is written out as blocks: web[0] becomes web_a, and so disk[0] disk_a. */
static bool by_suffix(const struct pair *pair)
{
	return (pair->facts.agrees || has_only_drifted(pair)) &&
	       !pair->before->namesake && !pair->after->namesake &&
	       is_piece(pair->before->addr.name, pair->after->addr.name) &&
	       suffix_leader(pair);
}

static void sign_suffixes(struct matcher *m, const struct node *node,
			  struct signer *signer)
{
	const struct following *following =
		node->side == BEFORE ? following_of(m, node) : NULL;

	if (!following && lone_suffix(node))
		add_sign(signer, lone_suffix(node));
	for (size_t i = 0; following && i < following->leaders.list.count; i++)
		if (lone_suffix(following->leaders.list.items[i]->partner))
			add_sign(signer,
				 lone_suffix(following->leaders.list.items[i]
						     ->partner));
}

/* Its module shared its key with a leader, and the lists inside it are unchanged. */
static bool by_outer_index(const struct pair *pair)
{
	return pair->facts.agrees && outer_leader(pair);
}

static void sign_outer_leaders(struct matcher *m, const struct node *node,
			       struct signer *signer)
{
	const struct following *following;

	if (node->block->level_count < 2)
		return;
	if (node->side == AFTER) {
		add_sign(signer,
			 hash_mix(outer_key_hash(node), inner_keys(node)));
		return;
	}
	following = outer_following_of(m, node);
	for (size_t i = 0; i < following->leaders.list.count; i++)
		add_sign(signer, hash_mix(following->leaders.list.items[i]
						  ->partner->keys_hash,
					  inner_keys(node)));
}

static bool is_removal(const struct pair *pair)
{
	return !pair->before->namesake && !pair->after->namesake &&
	       !is_exchange(pair);
}

static bool is_plain_removal(const struct pair *pair)
{
	return pair->facts.agrees && is_removal(pair);
}

/* Where the block's name speaks for a pair too, a setting may have drifted. */
static bool is_recognisable_removal(const struct pair *pair)
{
	return (pair->facts.agrees || has_only_drifted(pair)) &&
	       is_removal(pair);
}

/* Its list has slid, or has lost an item that need not be the last. */
static bool index_is_void(const struct pair *pair)
{
	bool has_shrunk = pair->after->block->members.list.count <
			  pair->before->block->members.list.count;

	return list_has_slid(pair) || (has_shrunk && has_inner_index(pair) &&
				       IS_ON(shrunk_lists_may_slide));
}

static bool keeps_keys(const struct pair *pair)
{
	return are_lone(pair) ||
	       (pair->before->keys_hash == pair->after->keys_hash &&
		!index_is_void(pair));
}

/* Its user chooses it, and its block keeps its name, but a setting has drifted. */
static bool by_drifted_link(const struct pair *pair)
{
	return pair->is_held_by_witness && has_only_drifted(pair) &&
	       is_removal(pair) &&
	       str_equal(pair->before->addr.name, pair->after->addr.name);
}

/* The block keeps its name and its keys, on its way into or out of a module. */
static bool by_block_name(const struct pair *pair)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;

	return is_recognisable_removal(pair) &&
	       str_equal(from->name, to->name) &&
	       modules_nest(from->module, to->module) && keeps_keys(pair);
}

static void sign_block_name(struct matcher *m, const struct node *node,
			    struct signer *signer)
{
	(void)m;
	add_sign(signer,
		 hash_mix(str_hash(node->addr.name),
			  node->block->members.list.count > 1 ? node->keys_hash
							      : 0));
	add_sign(signer, hash_mix(str_hash(node->addr.name), node->keys_hash));
}

/* Its address is only spelled otherwise, as web_a and web["a"] are. */
static bool by_same_words(const struct pair *pair)
{
	struct arena *scratch = &pair->m->scratch;

	return is_recognisable_removal(pair) && !is_same_block(pair) &&
	       addr_words_hash(scratch, &pair->before->addr) ==
		       addr_words_hash(scratch, &pair->after->addr) &&
	       !by_block_name(pair) && !index_is_void(pair) &&
	       !key_reorders(&pair->before->addr, &pair->after->addr) &&
	       !key_reorders(&pair->after->addr, &pair->before->addr);
}

static void sign_words(struct matcher *m, const struct node *node,
		       struct signer *signer)
{
	if (!node->namesake)
		add_sign(signer, addr_words_hash(&m->scratch, &node->addr));
}

/* The block reappears under another name with all its several keys. */
static bool by_same_keys(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;

	return is_plain_removal(pair) &&
	       before->keys_hash == after->keys_hash &&
	       before->block->key_set == after->block->key_set &&
	       before->block->members.list.count > 1 && !list_has_slid(pair) &&
	       !(after->block->lives_on && IS_ON(old_lists_are_no_new_names)) &&
	       !(before->block->has_lost && before->may_slide &&
		 IS_ON(lists_that_lose_may_slide));
}

static void sign_keys(struct matcher *m, const struct node *node,
		      struct signer *signer)
{
	(void)m;
	if (node->block->members.list.count > 1)
		add_sign(signer,
			 hash_mix(node->keys_hash, node->block->key_set));
}

/* Settings tell look-alikes apart, and match all of them one to one. */
static bool by_settings(const struct pair *pair)
{
	return pair->facts.agrees && !is_exchange(pair) &&
	       lookalikes_match_up(pair);
}

static void sign_settings(struct matcher *m, const struct node *node,
			  struct signer *signer)
{
	(void)m;
	add_sign(signer, str_hash(node->addr.name));
	sign_shapes(node, true, signer);
}

/* One block becomes several, as disk into disk_a and disk_b, or the reverse. */
static bool by_split(const struct pair *pair)
{
	bool is_split = pair->after->block->members.list.count == 1;
	const struct node *one = is_split ? pair->after : pair->before,
			  *many = is_split ? pair->before : pair->after;

	return is_plain_removal(pair) && pair->facts.has_own_setting &&
	       one->block->members.list.count == 1 && !many->block->lives_on &&
	       is_named_after(&many->addr, &one->addr);
}

/* Text singles it out among its siblings, though a setting has drifted in all. */
static bool by_drifted_value(const struct pair *pair)
{
	return by_value(pair) && pair->facts.is_distinctive &&
	       !(pair->facts.differs_alone && IS_ON(drift_is_shared)) &&
	       !is_exchange(pair);
}

/* With nothing to say otherwise, an item of a list stays where it is. */
static bool by_staying(const struct pair *pair)
{
	return pair->after == pair->before->namesake;
}

static void sign_address(struct matcher *m, const struct node *node,
			 struct signer *signer)
{
	(void)m;
	if (node->namesake)
		add_sign(signer,
			 hash_with(0, node->side == BEFORE ? node
							   : node->namesake));
}

/* db_prod may be db["eu-prod"] if all are in "eu", but it is not db["pre-prod"]. */
static bool is_gathered(struct matcher *m, const struct node *lone,
			const struct node *member)
{
	return spells_out(&lone->addr, &member->addr) &&
	       !(key_has_its_own_word(m, member, lone) &&
		 IS_ON(added_words_are_shared));
}

/* Blocks such as disk_a are gathered into a list or into modules, or the reverse. */
static bool by_label(const struct pair *pair)
{
	return is_recognisable_removal(pair) &&
	       (is_gathered(pair->m, pair->before, pair->after) ||
		is_gathered(pair->m, pair->after, pair->before));
}

/* Only the key of its module has changed, and that is explained. */
static bool is_in_rekeyed_module(const struct pair *pair)
{
	return pair->scope == pair->before->scope &&
	       scope_partner(pair->scope) == pair->after->scope &&
	       key_equal(pair->before->addr.key, pair->after->addr.key) &&
	       IS_ON(modules_explain_keys);
}

/* The list in module.sites_all becomes a list of modules, module.sites[0]. */
static bool is_dealt_out(const struct addr *from, const struct addr *to)
{
	return from->key.kind != KEY_NONE && to->key.kind == KEY_NONE &&
	       has_a_key(to->module) &&
	       modules_keep_names(to->module, from->module) &&
	       IS_ON(lists_are_dealt_out);
}

/* Its name or its module's only grows, as from db to db_primary. */
static bool by_longer_name(const struct pair *pair)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;
	bool is_in_paired_module = pair->scope == pair->before->scope;

	return (pair->facts.tells && (pair->confirmed ||
				      str_equal(from->name, to->name) ||
				      !IS_ON(longer_names_allow_no_drift))
			? is_recognisable_removal(pair)
			: is_plain_removal(pair)) &&
	       words_grow(from->name, to->name) &&
	       (is_in_paired_module || is_dealt_out(from, to) ||
		modules_keep_names(from->module, to->module)) &&
	       ((pair->confirmed && !pair->facts.has_own_setting) ||
		(are_lone(pair) && IS_ON(lists_of_one_are_lone)) ||
		(!has_inner_index(pair) &&
		 (keeps_keys(pair) || is_in_rekeyed_module(pair))));
}

static void sign_likeness(struct matcher *m, const struct node *node,
			  struct signer *signer)
{
	if (node->partner)
		return;
	sign_shapes(node, true, signer);
	sign_values(m, node, signer);
}

/* Nothing else of its type has the same settings. */
static bool by_being_alone(const struct pair *pair)
{
	return is_plain_removal(pair) && !pair->before->partner &&
	       !pair->after->partner;
}

/* Its own setting is now at another index. The items may as well be resized. */
static bool by_sliding_setting(const struct pair *pair)
{
	return pair->facts.agrees && pair->facts.has_own_setting &&
	       is_same_block(pair) && has_inner_index(pair) &&
	       pair->after != pair->before->namesake;
}

static void sign_all_alike(struct matcher *m, const struct node *node,
			   struct signer *signer)
{
	(void)m;
	if (node->partner)
		return;
	add_sign(signer, 0);
	sign_shapes(node, true, signer);
}

const struct rule guesses[] = {
	{ NAMED(by_hint), sign_links, "reference", .tier = TIER_GUESS,
	  .leader = hinting_object },
	{ NAMED(by_index), sign_leaders, "index", .tier = TIER_GUESS,
	  .leader = index_leader },
	{ NAMED(by_outer_index), sign_outer_leaders, "index",
	  .tier = TIER_GUESS, .leader = outer_leader },
	{ NAMED(by_settings), sign_settings, "values", .tier = TIER_GUESS,
	  .may_lead = true },
	{ NAMED(by_split), sign_settings, "values", .tier = TIER_GUESS,
	  .may_lead = true, .needs_all = true },
	{ NAMED(by_drifted_value), sign_values, "values", .tier = TIER_GUESS,
	  .may_lead = true },
	{ NAMED(by_drifted_link), sign_links, "reference", .tier = TIER_GUESS,
	  .leader = hinting_object },
	{ NAMED(by_block_name), sign_block_name, "block", .tier = TIER_GUESS },
	{ NAMED(by_same_words), sign_words, "block", .tier = TIER_GUESS },
	{ NAMED(by_suffix), sign_suffixes, "index", .tier = TIER_GUESS,
	  .leader = suffix_leader },
	{ NAMED(by_same_keys), sign_keys, "index", .tier = TIER_GUESS },
	{ NAMED(by_key), sign_key_pieces, "key", .tier = TIER_GUESS,
	  .needs_guess = true },
	{ NAMED(by_staying), sign_address, "planned", .tier = TIER_STAY },
	{ NAMED(by_key_and_value), sign_likeness, "values",
	  .tier = TIER_LAST_RESORT, .may_lead = true },
	{ NAMED(by_label), sign_likeness, "block", .tier = TIER_LAST_RESORT },
	{ NAMED(by_longer_name), sign_likeness, "block",
	  .tier = TIER_LAST_RESORT },
	{ NAMED(by_being_alone), sign_all_alike, "guess",
	  .tier = TIER_LAST_RESORT, .needs_guess = true },
	{ NAMED(by_sliding_setting), sign_likeness, "guess",
	  .tier = TIER_LAST_RESORT, .needs_guess = true },
	{ 0 },
};
