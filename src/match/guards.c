/* When the evidence of a rule is too weak for a pair that has won, for rules.h. */

#include "match/contest.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/rules.h"
#include "match/stock.h"

/* Of the objects in one module instance, or of one object's look-alikes. */
#define MAX_LOOKED_AT 64

/* Where no key chose, a link says little: the facts must agree, and nobody leave. */
static bool sole_link_is_weak(const struct pair *pair)
{
	return pair->best_echo == ECHO_SOLE &&
	       (!pair->facts.agrees || is_exchange(pair));
}

/* "staging" leaves and "prod" joins: both call it "app", but more differs. */
static bool namesake_replaces_it(const struct pair *pair)
{
	return pair->facts.text_differs && is_same_block(pair) &&
	       is_exchange(pair);
}

/* The TXT record "mail" is not the MX record "mail". */
static bool namesake_is_another_kind(const struct pair *pair)
{
	return pair->facts.kind_differs && pair->facts.text_differs &&
	       pair->after != pair->before->namesake;
}

/* Alice keeps her policy, and bob gets another: his attachment is a new one. */
static bool own_text_differs(const struct pair *pair)
{
	return pair->facts.own_text_differs &&
	       pair->after != pair->before->namesake &&
	       (pair->facts.names != NAMES_EQUAL ||
		(pair->facts.named_by == ROLE_RANGE &&
		 pair->facts.label_differs));
}

/* Whether its block has an object in `scope` too, and that is not it. */
static bool gives_way_in(struct matcher *m, const struct scope *scope,
			 const struct node *before)
{
	for (size_t i = 0; i < scope->inside.list.count && i < MAX_LOOKED_AT;
	     i++) {
		const struct node *node = scope->inside.list.items[i];

		if (node->block->type != before->block->type ||
		    !str_equal(node->addr.name, before->addr.name))
			continue;
		return before->is_gone ||
		       (before->addr.key.kind == KEY_NONE &&
			compare_facts_of(m, before, node, NULL).names ==
				NAMES_DIFFER);
	}
	return false;
}

/* What all instances of a module have alike cannot outvote a server that differs. */
static bool module_has_another_tenant(const struct pair *pair)
{
	const struct scope *from = pair->before->scope,
			   *to = pair->after->scope;

	if (from == pair->scope || !to->parent ||
	    pair->best_echo == ECHO_KEYED ||
	    (pair->facts.names == NAMES_EQUAL &&
	     (pair->facts.is_distinctive ||
	      from->path->steps[from->path->depth - 1].key.kind == KEY_NONE)))
		return false;
	for (size_t i = 0; i < from->inside.list.count && i < MAX_LOOKED_AT;
	     i++)
		if (!from->inside.list.items[i]->partner &&
		    gives_way_in(pair->m, to, from->inside.list.items[i]))
			return true;
	return false;
}

/* The list inside the module may have slid too. */
static bool index_is_contradicted(const struct pair *pair)
{
	bool was_lone = pair->before->block->members.list.count == 1;

	return has_inner_index(pair) &&
	       (pair->facts.telling_differs ||
		(was_lone && pair->facts.differs_alone));
}

/* Without a name, drift cannot be told from another object. */
static bool settings_differ(const struct pair *pair)
{
	return !pair->facts.agrees;
}

/* The outputs of a module are not in a plan, so one that goes there looks deleted. */
static bool output_may_have_moved(const struct pair *pair)
{
	return pair->after->scope->parent &&
	       (words_grow(pair->before->addr.name, pair->after->addr.name) ||
		spells_out(&pair->before->addr, &pair->after->addr)) &&
	       IS_ON(outputs_go_into_modules);
}

/* A password whose only user is deleted goes with it. */
static bool holders_are_gone(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	bool has_user = false;

	for (size_t i = 0; i < held->list.count; i++) {
		const struct node *holder = held->list.items[i].other;

		if (!holder->is_gone)
			return false;
		has_user |= holder->change || !output_may_have_moved(pair);
	}
	return has_user;
}

static bool has_paired_user(const struct node *after)
{
	const struct nodes *users = &after->referrers;

	for (size_t i = 0; i < users->list.count && i < MAX_LOOKED_AT; i++)
		if (users->list.items[i]->partner)
			return true;
	return false;
}

/* The database's password is not the one that only a new role will use. */
static bool serves_another(const struct pair *pair)
{
	const struct links *held = &pair->before->held;
	const struct nodes *users = &pair->after->referrers;
	bool has_paired_holder = false;

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    !users->list.count)
		return false;
	for (size_t i = 0; i < held->list.count; i++)
		has_paired_holder |= held->list.items[i].other->partner != NULL;
	return has_paired_holder && !has_paired_user(pair->after);
}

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

static bool labels_echo(struct matcher *m, const struct node *a,
			const struct node *b)
{
	return key_recurs(m, a, b) || key_recurs(m, b, a) ||
	       suffix_recurs(a, b);
}

/* Whether nothing in their values tells the old object from `other`. */
static bool looks_alike(const struct pair *pair, const struct node *other)
{
	struct likeness facts =
		compare_facts_of(pair->m, pair->before, other, NULL);

	return facts.agrees && !facts.keys_differ;
}

/* Whether `other` is labelled as if it were what the old object became. */
static bool looks_like_heir(const struct pair *pair, struct node *other)
{
	const struct node *before = pair->before, *after = pair->after;

	if (labels_echo(pair->m, before, other))
		return !labels_echo(pair->m, before, after);
	/* Some user may choose between the target and what a local hides. */
	if (pair->is_held_by_witness && pair->has_user_behind_a_local &&
	    !other->referrers.list.count && other->block != after->block &&
	    !other->namesake && IS_ON(locals_hide_rivals))
		return true;
	return !other->referrers.list.count &&
	       !str_equal(before->addr.name, after->addr.name) &&
	       is_piece(before->addr.name, other->addr.name) &&
	       !pair_weigh(pair->m, pair->before, other).holds_another;
}

/*
 * If "signing" gives way to "signing_v1" and "signing_v2", or key_a to key["a"]
 * and key["b"], a user that now takes the second may be rotating.
 */
static bool may_be_a_rotation(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->best_echo != ECHO_SOLE || pair->facts.tells)
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];

		if (other != pair->after && looks_like_heir(pair, other) &&
		    (looks_alike(pair, other) ||
		     str_equal(other->addr.name, pair->before->addr.name)))
			return true;
	}
	return false;
}

/*
 * A user may hold only a hash of it, which is no link. If just new objects use
 * the target, and an old one uses a look-alike, that one is as likely.
 */
static bool lookalike_is_in_use(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    !pair->after->referrers.list.count || has_paired_user(pair->after))
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		if (other->block != pair->after->block &&
		    has_paired_user(other) && looks_alike(pair, other))
			return true;
	}
	return false;
}

/*
 * Where a password called "this" goes into modules and one more is added there,
 * either may be the one that is called "this" now.
 */
static bool lookalike_is_spare(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	const struct node *after = pair->after;
	size_t spare = 0;

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    pair->before->block->members.list.count > 1 || by_index(pair))
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		spare += other->block != after->block && !other->namesake &&
			 other->scope->parent && looks_alike(pair, other);
	}
	return after->scope != pair->before->scope->namesake &&
	       after->scope->parent && spare >= after->block->type->undecided;
}

static bool is_named_for_an_old_one(struct matcher *m, const struct node *after)
{
	struct nodes olds = neighbours_of(m, after, TIER_LAST_RESORT);

	for (size_t i = 0; i < olds.list.count; i++) {
		const struct addr *old = &olds.list.items[i]->addr;

		if (is_undecided(olds.list.items[i]) &&
		    (words_grow(old->name, after->addr.name) ||
		     spells_out(old, &after->addr)))
			return true;
	}
	return false;
}

/* "password" may be "app_secret" now, and "password_admin" the one that is new. */
static bool lookalike_is_unexplained(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->facts.tells || pair->facts.has_own_setting)
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];
		struct pair rival;

		if (other->block == pair->after->block || other->namesake)
			continue;
		rival = pair_weigh(pair->m, pair->before, other);
		if (rival.facts.agrees && !is_vetoed(&rival) &&
		    rival.confirmed >= pair->confirmed &&
		    !is_named_for_an_old_one(pair->m, other))
			return true;
	}
	return others->list.count > MAX_LOOKED_AT;
}

/* "key" is of another kind now, and the new "signing_key" is just as it was. */
static bool another_fits_better(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->facts.agrees || pair->facts.tells)
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];
		struct pair rival;

		if (other->scope != pair->after->scope ||
		    other->block == pair->after->block || other->namesake)
			continue;
		rival = pair_weigh(pair->m, pair->before, other);
		if (!rival.facts.differences && !is_vetoed(&rival))
			return true;
	}
	return false;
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
		if (pair->is_out_of_step || !is_vetoed(&rival)) {
			watch(pair->m, pair->before, other);
			return true;
		}
	}
	return false;
}

/* An output that has key[0] under "b" speaks for key["b"] or key_b, and no other. */
static bool is_filed_as_another(const struct pair *pair)
{
	return (pair->best_echo < ECHO_SOLE || pair->is_out_of_step) &&
	       has_free_rival(pair, captioned_apart(pair->m, pair->before,
						    pair->after));
}

/* service["search"] has the port that "billing" had, but there was a "search" too. */
static bool label_leads_elsewhere(const struct pair *pair)
{
	return has_free_rival(
		pair, labelled_apart(pair->m, pair->before, pair->after));
}

static bool hint_points_elsewhere(const struct pair *pair)
{
	return pair->is_doubted;
}

static bool link_and_index_disagree(const struct pair *pair)
{
	return pair->is_out_of_turn && !pair->facts.tells;
}

/* If an output no longer lists an item, the list may have slid from there on. */
static bool index_is_struck_off(const struct pair *pair)
{
	return pair->before->is_struck_off && !pair->facts.tells;
}

/* Until what an item holds is found, its list may have changed around it. */
static bool index_outruns_its_link(const struct pair *pair)
{
	return pair->is_waiting && keeps_its_index(pair) &&
	       pair->best_echo <= ECHO_SILENT && !pair->facts.tells &&
	       !pair->facts.has_own_setting;
}

/* An item whose own size is now another may have been updated, or have slid. */
static bool item_has_changed(const struct pair *pair)
{
	return pair->facts.sibling_value_differs;
}

/* Whatever goes with an item in doubt is in doubt too. */
static bool holds_a_doubtful_item(const struct pair *pair)
{
	const struct links *holds = &pair->before->holds;
	const struct nodes *targets = &pair->after->targets;

	if (pair->facts.tells ||
	    holds->list.count * targets->list.count > MAX_LOOKED_AT)
		return false;
	for (size_t i = 0; i < holds->list.count; i++) {
		const struct link *link = &holds->list.items[i];

		for (size_t j = 0;
		     !link->other->partner && !link->is_among_siblings &&
		     j < targets->list.count;
		     j++) {
			struct node *target = targets->list.items[j];
			struct pair held;

			if (target->block->type != link->other->block->type ||
			    echo_of(pair->m, pair->after, link->place, target,
				    true) < ECHO_SOLE)
				continue;
			held = pair_weigh(pair->m, link->other, target);
			if (item_has_changed(&held) ||
			    index_is_struck_off(&held))
				return true;
		}
	}
	return false;
}

/* The link that would have spoken against the pair may be one that was dropped. */
static bool links_are_missing(const struct pair *pair)
{
	return pair->before->is_unsure;
}

#define IN(tier) (1U << (tier))
#define IN_GUESSES (IN(TIER_GUESS) | IN(TIER_LAST_RESORT))

static const struct guard {
	const char *name;
	bool (*applies)(const struct pair *pair);
	unsigned tiers;
} guards[] = {
	{ NAMED(namesake_replaces_it), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(namesake_is_another_kind), ~IN(TIER_STAY) },
	{ NAMED(own_text_differs), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(module_has_another_tenant), ~IN(TIER_STAY) },
	{ NAMED(sole_link_is_weak), IN(TIER_LINK) },
	{ NAMED(index_is_contradicted), IN(TIER_MODULE) },
	{ NAMED(settings_differ), IN(TIER_VALUE) },
	{ NAMED(may_be_a_rotation), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(serves_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(lookalike_is_in_use), IN_GUESSES },
	{ NAMED(lookalike_is_spare), IN(TIER_GUESS) },
	{ NAMED(lookalike_is_unexplained), IN(TIER_LAST_RESORT) },
	{ NAMED(another_fits_better), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(holders_are_gone), IN_GUESSES },
	{ NAMED(is_filed_as_another), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(label_leads_elsewhere), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(hint_points_elsewhere), IN_GUESSES },
	{ NAMED(links_are_missing), IN_GUESSES },
	{ NAMED(link_and_index_disagree), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(index_is_struck_off),
	  IN(TIER_MODULE) | IN(TIER_STAY) | IN_GUESSES },
	{ NAMED(index_outruns_its_link), IN(TIER_GUESS) },
	{ NAMED(item_has_changed), IN(TIER_STAY) },
	{ NAMED(holds_a_doubtful_item),
	  IN(TIER_MODULE) | IN(TIER_STAY) | IN_GUESSES },
};

bool is_guarded(const struct pair *pair, const struct rule *rule)
{
	for (size_t i = 0; i < COUNT_OF(guards); i++)
		if (guards[i].tiers & IN(rule->tier) &&
		    guards[i].applies(pair) && is_on(guards[i].name))
			return true;
	return false;
}
