#include "match/leaders.h"

#include "match/labels.h"
#include "match/rules.h"

#define MAX_LEADERS 16

/* Two of a kind are kept, since an object cannot lead its own block. */
#define LEADERS_OF_A_KIND 2

struct following *following_of(struct matcher *m, const struct node *before)
{
	uint64_t sign = hash_mix(before->keys_hash, before->block->key_set);

	return MAP_ENSURE(&m->leaders, BYTES_OF(sign), struct following);
}

struct following *outer_following_of(struct matcher *m,
				     const struct node *before)
{
	uint64_t sign =
		hash_mix(outer_key_hash(before), before->block->outer_key_set);

	return MAP_ENSURE(&m->leaders, BYTES_OF(sign), struct following);
}

static bool is_same_kind(const struct node *a, const struct node *b)
{
	return a->keys_hash == b->keys_hash &&
	       a->block->key_set == b->block->key_set &&
	       a->block->source == b->block->source;
}

/* Whether some leader with the keys of `from` has other keys in a block like `to`. */
static bool *has_changed_keys(struct matcher *m, const struct block *from,
			      const struct block *to)
{
	uint64_t sign =
		hash_mix(hash_mix(hash_mix('c', from->key_set), to->key_set),
			 to->source);

	return MAP_ENSURE(&m->answers, BYTES_OF(sign), bool);
}

bool list_has_slid(const struct pair *pair)
{
	return pair->after->block->shows_source && keeps_its_index(pair) &&
	       *has_changed_keys(pair->m, pair->before->block,
				 pair->after->block) &&
	       IS_ON(slides_void_indexes);
}

/* What is known of the list that some new blocks repeat over. */
struct source {
	const struct block
		*keyed; /* an old block with labels that goes to one of them */
	bool has_slid;
};

static struct source *source_of(struct matcher *m, const struct block *block)
{
	uint64_t sign = hash_mix('o', block->source);

	return MAP_ENSURE(&m->answers, BYTES_OF(sign), struct source);
}

static void note_source(struct matcher *m, const struct node *leader)
{
	const struct node *led_to = leader->partner;
	struct source *source;

	if (!leader->block->level_count || !led_to->block->level_count ||
	    !led_to->block->shows_source)
		return;
	source = source_of(m, led_to->block);
	if (is_chosen_key(leader->addr.key) && !source->keyed)
		source->keyed = leader->block;
	source->has_slid |= leader->addr.key.kind == KEY_INT &&
			    led_to->addr.key.kind == KEY_INT &&
			    !key_equal(leader->addr.key, led_to->addr.key);
}

bool source_has_changed(struct matcher *m, const struct block *block)
{
	const struct source *source = source_of(m, block);

	return source->has_slid || (source->keyed && source->keyed->has_lost);
}

bool leader_add(struct matcher *m, struct node *leader)
{
	struct following *following = following_of(m, leader);
	size_t alike = 0;

	note_source(m, leader);
	if (leader->keys_hash != leader->partner->keys_hash)
		*has_changed_keys(m, leader->block, leader->partner->block) =
			true;
	if (following->is_crowded || (!leader->block->level_count &&
				      !leader->partner->block->level_count))
		return false;
	for (size_t i = 0; i < following->leaders.list.count; i++)
		alike += is_same_kind(following->leaders.list.items[i]->partner,
				      leader->partner);
	if (alike >= LEADERS_OF_A_KIND)
		return false;
	nodes_add(m->arena, &following->leaders, leader);
	following->is_crowded = following->leaders.list.count > MAX_LEADERS;
	return true;
}

static bool could_follow(struct matcher *m, struct node *before,
			 struct node *after)
{
	struct pair pair = pair_weigh(m, before, after);

	return !pair.facts.telling_differs && !is_vetoed(&pair);
}

/* Whether `sibling` goes, or could go, where its counterpart among the leaders went. */
static bool keeps_step(struct matcher *m, struct node *sibling,
		       const struct block *leaders, const struct block *target)
{
	const struct node *leader =
		member_with_keys(m, leaders, sibling->keys_hash);
	const struct node *led_to = leader ? leader->partner : NULL;
	struct node *after =
		led_to ? member_with_keys(m, target, led_to->keys_hash) : NULL;

	if (sibling->partner)
		return led_to &&
		       led_to->keys_hash == sibling->partner->keys_hash;
	return !after || (!after->partner && could_follow(m, sibling, after));
}

static bool siblings_keep_step(const struct pair *pair,
			       const struct block *leaders)
{
	struct matcher *m = pair->m;
	const struct block *block = pair->before->block,
			   *target = pair->after->block;
	uint64_t sign =
		hash_with(hash_with(hash_with('s', block), leaders), target);
	struct verdict *verdict =
		MAP_ENSURE(&m->answers, BYTES_OF(sign), struct verdict);

	if (verdict->round == m->round)
		return verdict->holds;
	*verdict = (struct verdict){ m->round, true };
	for (size_t i = 0; verdict->holds && i < block->members.list.count; i++)
		verdict->holds = keeps_step(m, block->members.list.items[i],
					    leaders, target);
	return verdict->holds;
}

/* Two lists of one length need not be in one order. */
static bool repeats_alike(const struct pair *pair, const struct block *leaders)
{
	const struct block *block = pair->after->block;

	return (leaders->source == block->source &&
		(block->shows_source || !pair->before->namesake)) ||
	       !IS_ON(same_source);
}

/* Each of two filters may leave as many items as the other, but not the same ones. */
static bool may_be_filtered_apart(const struct pair *pair,
				  const struct block *leaders)
{
	const struct node *after = pair->after;

	return after->block->is_filtered && leaders->is_filtered &&
	       is_position(after->keys[0]) &&
	       after->keys_hash != pair->before->keys_hash &&
	       IS_ON(filters_may_differ);
}

/* Any two lists of one have the same keys, so that needs a place or a name too. */
static bool is_a_stranger(const struct pair *pair, const struct node *leader)
{
	const struct node *before = pair->before;

	return before->block->members.list.count == 1 &&
	       before->scope != leader->scope &&
	       !words_grow(before->addr.name, pair->after->addr.name) &&
	       IS_ON(lists_of_one_are_strangers);
}

/* All blocks without keys have the same ones, so cluster_a leads only what has an "a". */
static bool has_another_label(const struct pair *pair,
			      const struct node *leader)
{
	return leader->addr.key.kind == KEY_NONE && lone_suffix(leader) &&
	       pair->after->block->members.list.count > 1 &&
	       !has_label(pair->m, pair->before, lone_suffix(leader)) &&
	       IS_ON(lone_leaders_need_labels);
}

/* With web[0] written out as web_a, no key is left to follow, but only the "a". */
static bool is_written_out(const struct node *leader)
{
	struct str from = leader->addr.name, to = leader->partner->addr.name;

	return leader->block->level_count && lone_suffix(leader->partner) &&
	       !str_equal(from, to) && is_piece(from, to) &&
	       IS_ON(written_out_leaders_have_no_index);
}

/* Modules without keys are told apart by their names, so it must go where its leader went. */
static bool goes_to_another_module(const struct pair *pair,
				   const struct node *leader)
{
	const struct node *led_to = leader->partner;

	return leader->block->members.list.count > 1 &&
	       !led_to->block->level_count &&
	       !module_contains(led_to->addr.module,
				pair->after->addr.module) &&
	       IS_ON(leaders_choose_modules);
}

const struct node *index_leader(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	const struct following *following = following_of(pair->m, before);

	for (size_t i = 0;
	     !following->is_crowded && i < following->leaders.list.count; i++) {
		const struct node *leader = following->leaders.list.items[i],
				  *led_to = leader->partner;

		if (leader->block != before->block &&
		    led_to->keys_hash == after->keys_hash &&
		    led_to->block->key_set == after->block->key_set &&
		    repeats_alike(pair, led_to->block) &&
		    !may_be_filtered_apart(pair, led_to->block) &&
		    !is_a_stranger(pair, leader) &&
		    !has_another_label(pair, leader) &&
		    !is_written_out(leader) &&
		    !goes_to_another_module(pair, leader) &&
		    (siblings_keep_step(pair, leader->block) ||
		     !IS_ON(siblings_contradict)))
			return leader;
	}
	return NULL;
}

bool leader_keeps_keys(struct matcher *m, const struct node *before,
		       const struct block *block)
{
	const struct nodes *leaders = &following_of(m, before)->leaders;

	for (size_t i = 0; i < leaders->list.count; i++) {
		const struct node *led_to = leaders->list.items[i]->partner;

		if (led_to->block != block &&
		    led_to->keys_hash == before->keys_hash &&
		    led_to->block->key_set == block->key_set &&
		    led_to->block->source == block->source)
			return true;
	}
	return false;
}

uint64_t inner_keys(const struct node *node)
{
	uint64_t hash = str_hash(node->addr.name);

	for (size_t i = 1; i < node->block->level_count; i++)
		hash = hash_mix(hash, key_hash(node->keys[i]));
	return hash;
}

const struct node *outer_leader(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	const struct following *following;

	if (before->block->level_count < 2 || before->namesake ||
	    !is_same_block(pair) || inner_keys(before) != inner_keys(after) ||
	    before->block->undecided != before->block->members.list.count)
		return NULL;
	following = outer_following_of(pair->m, before);
	for (size_t i = 0;
	     !following->is_crowded && i < following->leaders.list.count; i++) {
		const struct node *led_to =
			following->leaders.list.items[i]->partner;

		if (led_to->keys_hash == outer_key_hash(after) &&
		    led_to->block->key_set == after->block->outer_key_set &&
		    led_to->block->source == after->block->outer_source)
			return following->leaders.list.items[i];
	}
	return NULL;
}

const struct node *suffix_leader(const struct pair *pair)
{
	const struct following *following = following_of(pair->m, pair->before);
	uint64_t suffix = lone_suffix(pair->after);

	for (size_t i = 0; suffix && !following->is_crowded &&
			   i < following->leaders.list.count;
	     i++) {
		const struct node *leader = following->leaders.list.items[i];

		if (leader->block != pair->before->block &&
		    lone_suffix(leader->partner) == suffix)
			return leader;
	}
	return NULL;
}
