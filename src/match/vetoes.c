/* What forbids a pair, for rules.h. */

#include "match/retype.h"
#include "match/rules.h"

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

/* Two rules of a firewall may have one range as their peer, on other ports. */
static bool range_is_a_peer(const struct pair *pair)
{
	return pair->facts.named_by == ROLE_RANGE &&
	       pair->facts.locator_differs;
}

/* With the triggers {db} and {cache}, two nameless objects are for different things. */
static bool maps_differ(const struct pair *pair)
{
	return pair->facts.keys_differ && pair->facts.names == NAMES_UNKNOWN;
}

/* A shared name outweighs what an object holds within one list, or if the key fits. */
bool name_overrules_links(const struct pair *pair)
{
	bool is_in_one_list = pair->before->may_slide &&
			      pair->after->may_slide && is_same_block(pair);

	return pair->facts.names == NAMES_EQUAL &&
	       (is_in_one_list || key_fits(pair)) &&
	       IS_ON(names_overrule_links);
}

/* If bob's user is deleted, so is his key, even when a new key has the same settings. */
static bool holds_another(const struct pair *pair)
{
	return pair->holds_another && !name_overrules_links(pair);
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

	return a.len && b.len && !str_equal(a, b) &&
	       !changes_type(&pair->before->addr, &pair->after->addr);
}

/* --retype leads one way: nothing becomes an object of an old type. */
static bool goes_to_an_old_type(const struct pair *pair)
{
	return is_of_old_type(pair->after) &&
	       changes_type(&pair->before->addr, &pair->after->addr);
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
	{ NAMED(range_is_a_peer) },  { NAMED(providers_differ) },
	{ NAMED(is_not_exact) },     { NAMED(goes_to_an_old_type) },
};

bool is_vetoed(const struct pair *pair)
{
	for (size_t i = 0; i < COUNT_OF(vetoes); i++)
		if (vetoes[i].applies(pair) && is_on(vetoes[i].name))
			return true;
	return false;
}
