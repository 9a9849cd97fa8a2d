#ifndef TF_MATCH_PAIR_H
#define TF_MATCH_PAIR_H

#include "match/choice.h"
#include "match/likeness.h"

/* All the evidence about one old object and one new one. Rules only read it. */
struct pair {
	struct matcher *m;
	struct node *before, *after;
	struct likeness facts;

	/* Of its links to and from objects that are paired. */
	enum echo best_echo;
	size_t confirmed;    /* how many are ECHO_SOLE or better */
	bool has_whole_link; /* one of those is more than an entry of a listing */
	bool has_assumed_link;	 /* one of those is with an assumed pair */
	bool holds_another;	 /* what it holds is crossed, or gone */
	bool holder_has_another; /* a link to it is crossed */
	bool lets_go; /* it held an object that stays, and now holds an unknown */
	bool is_hinted, is_doubted;
	bool is_out_of_turn; /* it is in a ring, and its link and its index disagree */
	bool held_a_changed_list; /* an item at another index, which has slid or lost a sibling */
	const struct node *like; /* the other end of the best link */
	bool has_moved_witness;	 /* a confirmed one that does more than stay */
	bool has_proved_witness; /* one of those that is not assumed */
	bool has_firm_witness; /* one of those that can mean no other object */
	bool is_held_by_witness; /* one of those that holds it */
	bool is_out_of_step; /* its only confirmed link may lead to a sibling instead */
	bool has_user_behind_a_local;
	bool is_waiting;      /* it holds an object that is undecided */
	bool awaits_its_home; /* it lives in that one, as in a database */

	/* The innermost paired module around both, on the old side; or the root. */
	const struct scope *scope;
};

typedef bool pair_test(const struct pair *pair);

/* It uses the matcher's scratch arena, and keeps nothing there. */
struct pair pair_weigh(struct matcher *m, struct node *before,
		       struct node *after);

/* The module instance that `scope` is paired with, or NULL. */
static inline const struct scope *scope_partner(const struct scope *scope)
{
	const struct scope *other = scope->counterpart;

	return other && !scope->is_disputed && !other->is_disputed ? other
								   : NULL;
}

/* Whether no more than some text speaks for it, which may be just a date. */
static inline bool rests_on_text(const struct pair *pair)
{
	return pair->facts.tells == TELLS_BY_TEXT &&
	       pair->facts.names != NAMES_EQUAL && pair->best_echo < ECHO_KEYED;
}

/* Whether only a setting singles it out, which a sibling may have been given. */
static inline bool rests_on_a_setting(const struct pair *pair)
{
	return pair->facts.has_own_setting && !pair->facts.tells &&
	       pair->facts.names != NAMES_EQUAL && !pair->confirmed &&
	       pair->after != pair->before->namesake;
}

/* Whether a paired old object is one of a list or map, and not just a count of one. */
static inline bool is_paired_member(const struct node *before)
{
	const struct nodes *members = &before->block->members;
	struct key had = before->addr.key, key = before->partner->addr.key;
	bool has_a_second =
		members->list.count > 1 &&
		members->list.items[1]->scope == members->list.items[0]->scope;

	return is_chosen_key(had) || has_a_second ||
	       (had.kind == KEY_INT && had.index) ||
	       (had.kind == KEY_INT && key.kind == KEY_INT && key.index);
}

/* Whether nothing in their values tells the old object from `other`. */
static inline bool looks_alike(const struct pair *pair,
			       const struct node *other)
{
	return is_alike(compare_facts_of(pair->m, pair->before, other, NULL));
}

/* Whether each is the only object of its block. */
static inline bool are_lone(const struct pair *pair)
{
	return pair->before->block->members.list.count == 1 &&
	       pair->after->block->members.list.count == 1;
}

/* Whether the two blocks have one address, in whichever states. */
bool is_same_block(const struct pair *pair);

/* The end of the name of a block without keys, as in route_b; or 0. */
static inline uint64_t lone_suffix(const struct node *node)
{
	return node->block->level_count ? 0 : suffix_hash(node->addr.name);
}

/* How many module names of `a` are also names in `b`. */
size_t shared_module_names(const struct module *a, const struct module *b);

/* Whether either is an item of a list within the paired module. */
bool has_inner_index(const struct pair *pair);

/* Whether it is such an item, and has the same keys on both sides. */
bool keeps_its_index(const struct pair *pair);

/* Whether one member left a collection that lives on, and another joined one. */
bool is_exchange(const struct pair *pair);

/* Whether the text of `key` is a piece of a name of the old object. */
bool is_piece_of_a_name(struct key key, const struct node *node);

/* Whether the new keys are pieces of the old names, or hold the old keys. */
bool key_fits(const struct pair *pair);

#endif
