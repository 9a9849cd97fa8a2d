/* The doubts of rules.h that two objects of one name are one object. */

#include "match/facts.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/rules.h"

/* "staging" leaves and "prod" joins: both call it "app", but more differs. */
static bool namesake_replaces_it(const struct pair *pair)
{
	return pair->facts.text_differs && is_same_block(pair) &&
	       is_exchange(pair);
}

/* Such text is expected to follow a rename. */
static bool is_for_people(const struct place *place)
{
	return is_in_tags(place) || str_is(place->name, "description");
}

/* Whether the new address has a word of `text` that no old name has. */
static bool is_addressed_anew(const struct pair *pair, struct str text)
{
	for (size_t i = 0; i < pair->before->names.count; i++)
		if (!addr_sides_with(&pair->after->addr, text,
				     pair->before->names.items[i]))
			return false;
	return IS_ON(new_addresses_tell_homes);
}

/* With the realm, "staff_portal" became "guest_portal": what differs is who it is. */
bool address_follows_value(const struct pair *pair)
{
	struct matcher *m = pair->m;
	const struct node *before = pair->before, *after = pair->after;
	struct places differing = { 0 };

	if (pair->facts.text_differs)
		compare_facts_of(m, before, after, &differing);
	for (size_t i = 0; i < differing.list.count; i++) {
		const struct fact
			*had = run_at(before, differing.list.items[i]).first,
			*wanted = run_at(after, differing.list.items[i]).first;

		if (had && may_tell(had) && !is_for_people(had->place) &&
		    (addr_sides_with(&before->addr, had->text, wanted->text) ||
		     is_addressed_anew(pair, wanted->text)) &&
		    !addr_sides_with(&after->addr, had->text, wanted->text) &&
		    addr_sides_with(&after->addr, wanted->text, had->text))
			return true;
	}
	return false;
}

/* promo_www and careers_www are both "www", and the text that differs says whose. */
static bool namesake_has_another_owner(const struct pair *pair)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;
	struct places differing = { 0 };

	if (pair->facts.text_differs && swaps_a_word(from, to) &&
	    !pair->is_held_by_witness)
		compare_facts_of(pair->m, pair->before, pair->after,
				 &differing);
	for (size_t i = 0; i < differing.list.count; i++) {
		const struct fact *had =
			run_at(pair->before, differing.list.items[i]).first;

		if (had && may_tell(had) && !is_for_people(had->place))
			return true;
	}
	return false;
}

static uint64_t name_sign(enum side side, const struct fact *fact)
{
	return hash_mix(hash_mix('N', side), str_hash(fact->text));
}

static void file_names(struct matcher *m, struct node *node)
{
	for (size_t i = 0; i < node->facts.count; i++) {
		uint64_t sign;

		if (fact_role(&node->facts.items[i]) != ROLE_NAME)
			continue;
		sign = name_sign(node->side, &node->facts.items[i]);
		*map_at(&m->answers, BYTES_OF(sign)) = node;
	}
}

/* An object on that side whose name is the text of `fact`; or NULL. */
static const struct node *named_by(struct matcher *m, enum side side,
				   const struct fact *fact)
{
	uint64_t sign = hash_mix('N', side);

	if (map_add(&m->answers, BYTES_OF(sign)))
		for (size_t i = 0; i < m->objects[side].list.count; i++)
			file_names(m, m->objects[side].list.items[i]);
	sign = name_sign(side, fact);
	return map_get(&m->answers, BYTES_OF(sign));
}

/* The rule "expire" spelled out the name of one bucket, and is to spell another's. */
static bool namesake_names_another(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	struct places differing = { 0 };

	if (pair->facts.text_differs && after != before->namesake &&
	    !name_overrules_links(pair))
		compare_facts_of(pair->m, before, after, &differing);
	for (size_t i = 0; i < differing.list.count; i++) {
		const struct place *place = differing.list.items[i];
		const struct fact *had = run_at(before, place).first;
		const struct node *was, *is;

		if (!had || !may_tell(had) || place->in_list ||
		    is_for_people(place))
			continue;
		was = named_by(pair->m, BEFORE, had);
		is = named_by(pair->m, AFTER, run_at(after, place).first);
		if (was && is && was != before && was->namesake != is &&
		    was->block->type == is->block->type)
			return true;
	}
	return false;
}

/* "Payments" and "payments" may be two topics, if more than that differs. */
static bool name_only_sounds_alike(const struct pair *pair)
{
	return pair->facts.name_case_differs && pair->facts.telling_differs &&
	       pair->after != pair->before->namesake;
}

/* Whether text that held nothing is to be made of something that is not known yet. */
static bool text_turns_unknown(const struct pair *pair)
{
	const struct node *before = pair->before;

	for (size_t i = 0; i < before->facts.count; i++) {
		const struct fact *fact = &before->facts.items[i];

		if (!fact->holds && may_tell(fact) &&
		    is_configured(pair->after, fact->place) &&
		    is_unknown_at(pair->after, fact->place))
			return IS_ON(unknown_text_is_other_text);
	}
	return false;
}

/* The TXT record "mail" is not the MX record "mail". */
static bool namesake_is_another_kind(const struct pair *pair)
{
	return pair->facts.kind_differs &&
	       (pair->facts.text_differs || text_turns_unknown(pair)) &&
	       pair->after != pair->before->namesake;
}

static bool has_prefix_at(const struct node *node, const struct place *place)
{
	const struct fact *fact = run_at(node, place).first;

	return !fact || str_find(fact->text, STR("/"));
}

/* Beside "api" and "web", the start of "mirrors/nginx" is not a provider's doing. */
static bool prefix_is_its_own(const struct pair *pair)
{
	const struct node *before = pair->before;
	const struct nodes *siblings = &before->block->members;

	for (size_t i = 0; i < before->facts.count; i++) {
		const struct place *place = before->facts.items[i].place;

		if (!place->may_name || place->in_list ||
		    !has_prefix_at(before, place) ||
		    has_prefix_at(pair->after, place))
			continue;
		for (size_t j = 0; in_reach(pair->m, j, siblings->list.count);
		     j++)
			if (!has_prefix_at(siblings->list.items[j], place))
				return true;
	}
	return false;
}

/* Its siblings keep their domains, and "careers" shares only the name "www" with it. */
static bool namesake_has_a_strange_key(const struct pair *pair)
{
	struct key had = pair->before->addr.key, key = pair->after->addr.key;

	if (!pair->facts.own_text_differs || pair->is_held_by_witness)
		return false;
	return is_label(key) ? !key_fits(pair)
			     : is_position(had) && is_position(key) &&
				       !key_equal(had, key) &&
				       IS_ON(other_indexes_are_strange);
}

/* A rule for the partner's range was inbound, and one for the same range is outbound. */
static bool range_serves_another_end(const struct pair *pair)
{
	return pair->facts.named_by == ROLE_RANGE &&
	       (pair->facts.own_value_differs ||
		(pair->facts.shares_a_port && pair->facts.setting_differs &&
		 IS_ON(rules_keep_their_settings))) &&
	       pair->after != pair->before->namesake;
}

/* The role "owner" of a leaver's database says nothing of a joiner's database. */
static bool name_is_local(const struct pair *pair)
{
	return pair->awaits_its_home && is_exchange(pair) && !key_fits(pair);
}

const struct guard namesake_guards[] = {
	{ NAMED(namesake_replaces_it), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(address_follows_value), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(namesake_has_another_owner), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(namesake_names_another), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(name_only_sounds_alike), ~IN(TIER_STAY) },
	{ NAMED(namesake_is_another_kind), ~IN(TIER_STAY) },
	{ NAMED(prefix_is_its_own), ~IN(TIER_STAY) },
	{ NAMED(namesake_has_a_strange_key), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(range_serves_another_end), ~IN(TIER_STAY) },
	{ NAMED(name_is_local), ~IN(TIER_STAY) },
	{ 0 },
};
