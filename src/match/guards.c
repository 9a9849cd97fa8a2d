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

/* Alice keeps her policy, and bob gets another: his attachment is a new one. */
static bool own_text_differs(const struct pair *pair)
{
	return pair->facts.own_text_differs &&
	       pair->after != pair->before->namesake &&
	       (pair->facts.names != NAMES_EQUAL ||
		(pair->facts.named_by == ROLE_RANGE &&
		 pair->facts.label_differs));
}

/* The task that copied from the office is not one of a new label that copies back. */
static bool list_is_turned_round(const struct pair *pair)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;

	return pair->facts.is_reordered && pair->facts.names != NAMES_EQUAL &&
	       !pair->confirmed && !words_grow(from->name, to->name) &&
	       !spells_out(from, to);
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
	{ NAMED(block_is_switched_off), ~IN(TIER_STAY) },
	{ NAMED(is_imported_elsewhere), ~IN(TIER_STAY) },
	{ NAMED(comes_from_a_variable_now), ~IN(TIER_STAY) },
	{ NAMED(list_is_renumbered), ~IN(TIER_STAY) },
	{ NAMED(own_text_differs), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(list_is_turned_round), IN(TIER_VALUE) | IN_GUESSES },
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
		own_guards,   namesake_guards, tenant_guards, user_guards,
		entry_guards, reliance_guards, heir_guards,   rival_guards,
		label_guards, misfit_guards,   slide_guards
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
