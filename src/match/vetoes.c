/* What forbids a pair, for rules.h. */

#include "match/rules.h"
#include "match/stock.h"

/* Of the objects in one module instance. */
#define MAX_LOOKED_AT 64

static bool names_differ(const struct pair *pair)
{
	return pair->facts.names == NAMES_DIFFER;
}

/* A policy named "read" on another role is another policy: its id has the role. */
static bool id_would_differ(const struct pair *pair)
{
	return pair->facts.id_differs;
}

/* The record "www" in another zone is another record. */
static bool lives_elsewhere(const struct pair *pair)
{
	return pair->facts.home_differs &&
	       pair->after != pair->before->namesake;
}

/* A range that is given up can be used again, as by a subnet in another zone. */
static bool range_is_reused(const struct pair *pair)
{
	return pair->facts.named_by == ROLE_RANGE &&
	       pair->facts.label_differs && pair->facts.placing_differs;
}

/* With the triggers {db} and {cache}, two nameless objects are for different things. */
static bool maps_differ(const struct pair *pair)
{
	return pair->facts.keys_differ && pair->facts.names == NAMES_UNKNOWN;
}

/*
 * If bob's user is deleted, so is his key, even when a new key has the same
 * settings. A shared name overrules that within one list, or if the key fits.
 */
static bool holds_another(const struct pair *pair)
{
	bool is_in_one_list = pair->before->may_slide &&
			      pair->after->may_slide && is_same_block(pair);

	return pair->holds_another && !(pair->facts.names == NAMES_EQUAL &&
					(is_in_one_list || key_fits(pair)) &&
					IS_ON(names_overrule_links));
}

/* The rule for port 22 of a group that stays is not that of a new group. */
static bool holds_a_newcomer(const struct pair *pair)
{
	return pair->lets_go && pair->facts.names != NAMES_EQUAL &&
	       pair->after != pair->before->namesake;
}

/* What held this password is to hold another. */
static bool holder_has_another(const struct pair *pair)
{
	return pair->holder_has_another && pair->facts.names != NAMES_EQUAL;
}

static bool providers_differ(const struct pair *pair)
{
	struct str a = pair->before->change->provider,
		   b = pair->after->change->provider;

	return a.len && b.len && !str_equal(a, b);
}

static bool is_not_exact(const struct pair *pair)
{
	return pair->m->options->exact && pair->facts.differences &&
	       pair->after != pair->before->namesake;
}

static const struct veto {
	const char *name;
	bool (*applies)(const struct pair *pair);
} vetoes[] = {
	{ NAMED(names_differ) },     { NAMED(id_would_differ) },
	{ NAMED(lives_elsewhere) },  { NAMED(maps_differ) },
	{ NAMED(holds_another) },    { NAMED(holder_has_another) },
	{ NAMED(holds_a_newcomer) }, { NAMED(range_is_reused) },
	{ NAMED(providers_differ) }, { NAMED(is_not_exact) },
};

bool is_vetoed(const struct pair *pair)
{
	for (size_t i = 0; i < COUNT_OF(vetoes); i++)
		if (vetoes[i].applies(pair) && is_on(vetoes[i].name))
			return true;
	return false;
}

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

static bool has_namesake_in(const struct scope *scope, const struct node *gone)
{
	for (size_t i = 0; i < scope->inside.list.count && i < MAX_LOOKED_AT;
	     i++) {
		const struct node *node = scope->inside.list.items[i];

		if (node->block->type == gone->block->type &&
		    str_equal(node->addr.name, gone->addr.name))
			return true;
	}
	return false;
}

/* What all instances of a module have alike cannot outvote a server that differs. */
static bool module_has_another_tenant(const struct pair *pair)
{
	const struct scope *from = pair->before->scope,
			   *to = pair->after->scope;

	if (from == pair->scope || !to->parent || pair->facts.is_distinctive ||
	    pair->best_echo == ECHO_KEYED ||
	    from->path->steps[from->path->depth - 1].key.kind == KEY_NONE)
		return false;
	for (size_t i = 0; i < from->inside.list.count && i < MAX_LOOKED_AT;
	     i++)
		if (from->inside.list.items[i]->is_gone &&
		    has_namesake_in(to, from->inside.list.items[i]))
			return true;
	return false;
}

/* The list inside the module may have slid too. */
static bool index_is_contradicted(const struct pair *pair)
{
	return has_inner_index(pair) && pair->facts.telling_differs;
}

/* Without a name, drift cannot be told from another object. */
static bool settings_differ(const struct pair *pair)
{
	return !pair->facts.agrees;
}

/* A password whose only user is deleted goes with it. */
static bool holders_are_gone(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	for (size_t i = 0; i < held->list.count; i++)
		if (!held->list.items[i].other->is_gone)
			return false;
	return held->list.count > 0;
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

/* Whether the key of `a` is the key of `b`, or a piece of its name. */
static bool key_recurs(const struct node *a, const struct node *b)
{
	struct key key = a->addr.key;

	return key.kind == KEY_STRING &&
	       (is_piece(key.text, b->addr.name) ||
		(b->addr.key.kind == KEY_STRING &&
		 str_equal(key.text, b->addr.key.text)));
}

static bool labels_echo(const struct node *a, const struct node *b)
{
	return key_recurs(a, b) || key_recurs(b, a);
}

/* Whether `other` is labelled as if it were what the old object became. */
static bool looks_like_heir(const struct pair *pair, const struct node *other)
{
	const struct node *before = pair->before, *after = pair->after;

	if (labels_echo(before, other))
		return !labels_echo(before, after);
	return !other->referrers.list.count &&
	       !str_equal(before->addr.name, after->addr.name) &&
	       is_piece(before->addr.name, other->addr.name);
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
		const struct node *other = others->list.items[i];

		if (other != pair->after && looks_like_heir(pair, other) &&
		    compare_facts_of(pair->m, pair->before, other, NULL).agrees)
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
		    has_paired_user(other) &&
		    compare_facts_of(pair->m, pair->before, other, NULL).agrees)
			return true;
	}
	return false;
}

static bool hint_points_elsewhere(const struct pair *pair)
{
	return pair->is_doubted;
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
	{ NAMED(module_has_another_tenant), ~IN(TIER_STAY) },
	{ NAMED(sole_link_is_weak), IN(TIER_LINK) },
	{ NAMED(index_is_contradicted), IN(TIER_MODULE) },
	{ NAMED(settings_differ), IN(TIER_VALUE) },
	{ NAMED(may_be_a_rotation), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(serves_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(lookalike_is_in_use), IN_GUESSES },
	{ NAMED(holders_are_gone), IN_GUESSES },
	{ NAMED(hint_points_elsewhere), IN_GUESSES },
	{ NAMED(links_are_missing), IN_GUESSES },
};

bool is_guarded(const struct pair *pair, const struct rule *rule)
{
	for (size_t i = 0; i < COUNT_OF(guards); i++)
		if (guards[i].tiers & IN(rule->tier) &&
		    guards[i].applies(pair) && is_on(guards[i].name))
			return true;
	return false;
}
