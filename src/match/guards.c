/* When the evidence of a rule is too weak for a pair that has won, for rules.h. */

#include "match/facts.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/rules.h"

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

/* One flag turns ldap_secret off, and another turns oidc_secret on. */
static bool block_is_switched_off(const struct pair *pair)
{
	const struct block *block = pair->before->block;

	return block->config && !block->is_on_both_sides &&
	       pair->facts.names != NAMES_EQUAL && !pair->facts.tells &&
	       !words_grow(pair->before->addr.name, pair->after->addr.name);
}

/* An import already gives it a new address. */
static bool is_imported_elsewhere(const struct pair *pair)
{
	return pair->before->is_imported_anew;
}

/* The password is no longer made here, but handed in. */
static bool comes_from_a_variable_now(const struct pair *pair)
{
	return pair->before->is_in_a_variable &&
	       pair->facts.names != NAMES_EQUAL && !pair->facts.tells;
}

/* vm-1 now starts the list, but each index keeps its tenant: they were renumbered. */
static bool list_is_renumbered(const struct pair *pair)
{
	const struct node *after = pair->after, *occupant = after->namesake;
	struct places differing = { 0 };

	if (!occupant || occupant == pair->before ||
	    !pair->facts.differs_alone ||
	    (!has_inner_index(pair) && IS_ON(modules_carry_numbers)))
		return false;
	compare_facts_of(pair->m, occupant, after, &differing);
	for (size_t i = 0; i < differing.list.count; i++) {
		const struct fact
			*had = run_at(occupant, differing.list.items[i]).first,
			*wanted = run_at(after, differing.list.items[i]).first;

		if (!had || !differ_only_in_digits(had->text, wanted->text))
			return false;
	}
	return differing.list.count > 0;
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

/* Alice keeps her policy, and bob gets another: his attachment is a new one. */
static bool own_text_differs(const struct pair *pair)
{
	return pair->facts.own_text_differs &&
	       pair->after != pair->before->namesake &&
	       (pair->facts.names != NAMES_EQUAL ||
		(pair->facts.named_by == ROLE_RANGE &&
		 pair->facts.label_differs));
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

/* The task that copied from the office is not one of a new label that copies back. */
static bool list_is_turned_round(const struct pair *pair)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;

	return pair->facts.is_reordered && pair->facts.names != NAMES_EQUAL &&
	       !pair->confirmed && !words_grow(from->name, to->name) &&
	       !spells_out(from, to);
}

/* The role "owner" of a leaver's database says nothing of a joiner's database. */
static bool name_is_local(const struct pair *pair)
{
	return pair->awaits_its_home && is_exchange(pair) && !key_fits(pair);
}

/* A name among a job's triggers is that of what it works on, and not its own. */
static bool has_its_own_name(const struct pair *pair)
{
	return pair->facts.names == NAMES_EQUAL &&
	       (!pair->after->is_plain || pair->facts.is_distinctive ||
		!IS_ON(jobs_borrow_names));
}

bool is_unheld_job(const struct pair *pair)
{
	return config_sets(pair->after->block->config, PROVISIONERS) &&
	       !pair->is_held_by_witness && !has_its_own_name(pair);
}

/* A job is what its provisioner runs, and no plan shows what the old one ran. */
static bool job_is_renamed(const struct pair *pair)
{
	struct buf to = { .arena = &pair->m->scratch };
	struct str name = pair->before->addr.name;

	if (!is_unheld_job(pair) || words_grow(name, pair->after->addr.name))
		return false;
	addr_format(&to, &pair->after->addr);
	return shares_word_with_only(name, name, buf_str(&to));
}

/* With nothing else for it, install_docker_compose is no new name for install_docker. */
static bool job_has_a_longer_name(const struct pair *pair)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;

	return is_unheld_job(pair) && !pair->facts.tells &&
	       !str_equal(from, to) && words_grow(from, to);
}

/* Its new name is unknown, and "acme-logs-1f" was named after a block that is no more. */
static bool was_named_after_its_block(const struct pair *pair)
{
	const struct node *before = pair->before;

	if (pair->facts.names != NAMES_UNKNOWN || pair->is_held_by_witness ||
	    pair->facts.tells == TELLS_BY_LOCATOR ||
	    addr_sides_with(&pair->after->addr, before->addr.name, STR("")))
		return false;
	for (size_t i = 0; i < before->names.count; i++)
		if (is_piece(before->addr.name, before->names.items[i]))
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

/* By the output, "api" had port 8010; so it is not the object that had 8000. */
static bool output_says_it_changed(const struct pair *pair)
{
	return is_label(pair->after->addr.key) &&
	       output_gives_it_anew(pair->m, pair->before, pair->after,
				    pair->after->addr.key);
}

/* Without a name, drift cannot be told from another object. */
static bool settings_differ(const struct pair *pair)
{
	return !pair->facts.agrees;
}

static bool hint_points_elsewhere(const struct pair *pair)
{
	return pair->is_doubted;
}

static bool link_and_index_disagree(const struct pair *pair)
{
	/* A link whose value is known is text too, but no second witness. */
	return pair->is_out_of_turn && pair->facts.names != NAMES_EQUAL &&
	       pair->facts.tells != TELLS_BY_LOCATOR &&
	       pair->facts.telling_count <= pair->facts.linked_count;
}

/* The link that would have spoken against the pair may be one that was dropped. */
static bool links_are_missing(const struct pair *pair)
{
	return pair->before->is_unsure;
}

static const struct guard own_guards[] = {
	{ NAMED(namesake_replaces_it), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(address_follows_value), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(namesake_has_another_owner), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(namesake_names_another), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(name_only_sounds_alike), ~IN(TIER_STAY) },
	{ NAMED(block_is_switched_off), ~IN(TIER_STAY) },
	{ NAMED(is_imported_elsewhere), ~IN(TIER_STAY) },
	{ NAMED(comes_from_a_variable_now), ~IN(TIER_STAY) },
	{ NAMED(list_is_renumbered), ~IN(TIER_STAY) },
	{ NAMED(namesake_is_another_kind), ~IN(TIER_STAY) },
	{ NAMED(prefix_is_its_own), ~IN(TIER_STAY) },
	{ NAMED(own_text_differs), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(namesake_has_a_strange_key), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(range_serves_another_end), ~IN(TIER_STAY) },
	{ NAMED(list_is_turned_round), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(name_is_local), ~IN(TIER_STAY) },
	{ NAMED(job_is_renamed), ~IN(TIER_STAY) },
	{ NAMED(job_has_a_longer_name), IN(TIER_LAST_RESORT) },
	{ NAMED(was_named_after_its_block), ~IN(TIER_STAY) },
	{ NAMED(sole_link_is_weak), IN(TIER_LINK) },
	{ NAMED(index_is_contradicted), IN(TIER_MODULE) },
	{ NAMED(output_says_it_changed), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(settings_differ), IN(TIER_VALUE) },
	{ NAMED(hint_points_elsewhere), IN_GUESSES },
	{ NAMED(links_are_missing), IN_GUESSES },
	{ NAMED(link_and_index_disagree),
	  IN(TIER_LINK) | IN(TIER_VALUE) | IN_GUESSES },
	{ 0 },
};

enum doubt doubt_of(const struct pair *pair, const struct rule *rule)
{
	static const struct guard *const tables[] = {
		own_guards,	 tenant_guards, user_guards,
		reliance_guards, heir_guards,	rival_guards,
		label_guards,	 misfit_guards, slide_guards
	};
	enum doubt doubt = DOUBT_NONE;

	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		for (const struct guard *guard = tables[i]; guard->name;
		     guard++) {
			if (!(guard->tiers & IN(rule->tier)))
				continue;
			search_start(pair->m);
			if (guard->applies(pair) && is_on(guard->name))
				return DOUBT_FOUND;
			if (!search_was_cut_short(pair->m))
				continue;
			if (!pair->confirmed && IS_ON(limits_are_doubts))
				return DOUBT_FOUND;
			doubt = DOUBT_OPEN;
		}
	}
	return doubt;
}
