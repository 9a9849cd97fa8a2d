/* When the evidence of a rule is too weak for a pair that has won, for rules.h. */

#include "match/contest.h"
#include "match/facts.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/leaders.h"
#include "match/rules.h"

/* A user with more values than this, old and new, is not searched for an entry. */
#define MAX_USER_FACTS 2048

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
static bool address_follows_value(const struct pair *pair)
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

/* The TXT record "mail" is not the MX record "mail". */
static bool namesake_is_another_kind(const struct pair *pair)
{
	return pair->facts.kind_differs && pair->facts.text_differs &&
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
		for (size_t j = 0;
		     j < siblings->list.count && j < MAX_LOOKED_AT; j++)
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

/* The object that its block has in `scope`, or NULL. */
static struct node *double_in(const struct scope *scope,
			      const struct node *before)
{
	for (size_t i = 0; i < scope->inside.list.count && i < MAX_LOOKED_AT;
	     i++) {
		struct node *node = scope->inside.list.items[i];

		if (node->block->type == before->block->type &&
		    str_equal(node->addr.name, before->addr.name))
			return node;
	}
	return NULL;
}

/* In a module without keys, only if the names differ as the modules' do. */
static bool gives_way_in(struct matcher *m, const struct scope *scope,
			 struct node *before, bool must_follow)
{
	struct node *node = double_in(scope, before);
	struct pair doubles;

	/* Where a list is dealt out to modules, each has room for one item only. */
	if (node && before->addr.key.kind != KEY_NONE &&
	    node->addr.key.kind == KEY_NONE &&
	    scope->path->depth > before->scope->path->depth &&
	    IS_ON(items_are_no_tenants))
		return false;
	if (!node || before->addr.key.kind != KEY_NONE)
		return node && before->is_gone && !must_follow;
	doubles = pair_weigh(m, before, node);
	if (must_follow)
		return doubles.facts.names == NAMES_DIFFER &&
		       address_follows_value(&doubles) &&
		       IS_ON(modules_are_named_for_tenants);
	return before->is_gone || doubles.facts.names == NAMES_DIFFER;
}

/* What all instances of a module have alike cannot outvote a server that differs. */
static bool module_has_another_tenant(const struct pair *pair)
{
	const struct scope *from = pair->before->scope,
			   *to = pair->after->scope;
	bool is_named = pair->facts.names == NAMES_EQUAL, may_be_renamed;

	if (from == pair->scope || !to->parent ||
	    pair->best_echo == ECHO_KEYED ||
	    (is_named && pair->facts.is_distinctive))
		return false;
	may_be_renamed =
		is_named &&
		from->path->steps[from->path->depth - 1].key.kind == KEY_NONE;
	for (size_t i = 0; i < from->inside.list.count && i < MAX_LOOKED_AT;
	     i++)
		if (!from->inside.list.items[i]->partner &&
		    gives_way_in(pair->m, to, from->inside.list.items[i],
				 may_be_renamed))
			return true;
	return false;
}

/* Whether a module that had no index goes to a key that was not its label. */
static bool module_takes_a_new_label(const struct pair *pair)
{
	const struct module *from = pair->scope->path,
			    *to = scope_partner(pair->scope)->path;
	struct key key = to->steps[to->depth - 1].key;

	return !is_position(from->steps[from->depth - 1].key) &&
	       is_label(key) &&
	       !addr_sides_with(&pair->before->addr, key.text, STR(""));
}

/* "chat" has the port of "forum", but runs another program; it inherits no secret. */
static bool module_is_let_anew(const struct pair *pair)
{
	const struct nodes *inside = &pair->scope->inside;

	if (!pair->scope->parent || !module_takes_a_new_label(pair))
		return false;
	for (size_t i = 0; i < inside->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *old = inside->list.items[i],
			    *node = double_in(scope_partner(pair->scope), old);
		struct pair doubles;

		if (!node || old->partner || old->addr.key.kind != KEY_NONE)
			continue;
		doubles = pair_weigh(pair->m, old, node);
		if (address_follows_value(&doubles))
			return true;
	}
	return false;
}

/* From db_seed to db_backup, the word that stays says little. */
static bool swaps_a_word(struct str from, struct str to)
{
	return shares_word_with_only(to, from, STR("")) &&
	       !words_grow(from, to) && !words_grow(to, from) &&
	       IS_ON(jobs_swap_words);
}

/* A job is what its provisioner runs, and no plan shows what the old one ran. */
static bool job_is_renamed(const struct pair *pair)
{
	const struct addr *to = &pair->after->addr;
	struct str name = pair->before->addr.name;

	return config_sets(pair->after->block->config, PROVISIONERS) &&
	       !pair->is_held_by_witness && pair->facts.names != NAMES_EQUAL &&
	       !pair->facts.is_distinctive &&
	       (!addr_sides_with(to, name, STR("")) ||
		swaps_a_word(name, to->name));
}

/* The list inside the module may have slid too. */
static bool index_is_contradicted(const struct pair *pair)
{
	bool was_lone = pair->before->block->members.list.count == 1;

	return has_inner_index(pair) &&
	       (pair->facts.telling_differs ||
		(was_lone && pair->facts.differs_alone));
}

/* Its user is not yet paired, but what has that user's place is to hold another. */
static bool user_would_hold_another(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	for (size_t i = 0; i < held->list.count && i < MAX_LOOKED_AT; i++) {
		const struct link *link = &held->list.items[i];
		struct nodes heirs = { 0 };

		if (is_undecided(link->other) && !link->is_by_name)
			heirs = neighbours_of(pair->m, link->other,
					      TIER_MODULE);
		for (size_t j = 0; j < heirs.list.count; j++) {
			struct node *heir = heirs.list.items[j];
			struct pair users =
				pair_weigh(pair->m, link->other, heir);

			if (heir->partner || !by_module(&users) ||
			    has_inner_index(&users) || is_vetoed(&users) ||
			    echo_of(pair->m, heir, link->place, pair->after,
				    true) != ECHO_CROSSED)
				continue;
			watch(pair->m, pair->before, heir);
			return true;
		}
	}
	return false;
}

/* By the output, "api" had port 8010; so it is not the object that had 8000. */
static bool output_says_it_changed(const struct pair *pair)
{
	return is_label(pair->after->addr.key) &&
	       output_gives_it_anew(pair->m, pair->before, pair->after,
				    pair->after->addr.key);
}

/* The same of its module, where the first of its list there has that port. */
static bool output_says_module_changed(const struct pair *pair)
{
	const struct scope *from = pair->before->scope,
			   *to = pair->after->scope;
	struct key key =
		to->parent ? to->path->steps[to->path->depth - 1].key : NO_KEY;
	const struct node *old, *node;

	if (!is_label(key) || from == pair->scope)
		return false;
	old = double_in(from, pair->before);
	node = double_in(to, pair->after);
	return old && node && output_gives_it_anew(pair->m, old, node, key);
}

/* Without a name, drift cannot be told from another object. */
static bool settings_differ(const struct pair *pair)
{
	return !pair->facts.agrees;
}

/* The outputs of a module are not in a plan, so one that goes there looks deleted. */
static bool output_may_have_moved(const struct pair *pair)
{
	return pair->after->addr.module->depth >
		       pair->before->addr.module->depth &&
	       (words_grow(pair->before->addr.name, pair->after->addr.name) ||
		spells_out(&pair->before->addr, &pair->after->addr)) &&
	       IS_ON(outputs_go_into_modules);
}

/* Whether the list that holds it loses an entry by name, as an environment may. */
static bool list_loses_a_name(const struct link *link)
{
	const struct node *old = link->other, *user = old->partner;

	if (!link->place->name.ptr || !IS_ON(lists_drop_entries))
		return false;
	if (old->facts.count + user->facts.count > MAX_USER_FACTS)
		return true;
	for (size_t i = 0; i < old->facts.count; i++) {
		const struct place *place = old->facts.items[i].place;

		if (place->up == link->place->up && str_is(place->name, "name"))
			return !run_is_within(run_at(old, place),
					      run_at(user, place));
	}
	return false;
}

/* Its user stays, but has dropped the entry for it; and it has another name. */
static bool is_dropped_by(const struct pair *pair, const struct link *link)
{
	const struct node *user = link->other->partner;

	return user && user->change && !pair->facts.tells &&
	       (link->place->in_list ? list_loses_a_name(link)
				     : !has_value_at(user, link->place)) &&
	       !words_grow(pair->before->addr.name, pair->after->addr.name) &&
	       !words_grow(pair->after->addr.name, pair->before->addr.name) &&
	       IS_ON(users_drop_entries);
}

/* A password whose only user is deleted goes with it. */
bool holders_are_gone(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	bool has_user = false;

	for (size_t i = 0; i < held->list.count; i++) {
		const struct link *link = &held->list.items[i];
		const struct node *holder = link->other,
				  *user = holder->partner;

		/* What a provider computes only repeats what it was given. */
		if (user && user->change && is_told(user) &&
		    !is_configured(user, link->place))
			continue;
		if (!holder->is_gone && !is_dropped_by(pair, link))
			return false;
		has_user |= holder->change || !output_may_have_moved(pair);
	}
	return has_user;
}

/* Its users are deleted, and all that is left of it is a hub that many may hold. */
static bool orphan_shares_a_hub(const struct pair *pair)
{
	return pair->best_echo == ECHO_SOLE && !pair->facts.tells &&
	       !words_grow(pair->before->addr.name, pair->after->addr.name) &&
	       holders_are_gone(pair);
}

/* Its database is deleted, and a new one is to use what only shares a date with it. */
static bool orphan_shares_some_text(const struct pair *pair)
{
	return rests_on_text(pair) && pair->after != pair->before->namesake &&
	       pair->after->referrers.list.count && holders_are_gone(pair);
}

/* A file had it as BASIC_AUTH=, and neither that nor its name fits "cookie". */
static bool entry_fits_no_longer(const struct pair *pair)
{
	const struct node *before = pair->before;
	const struct addr *addr = &pair->after->addr;

	return pair->best_echo == ECHO_SOLE && !pair->has_whole_link &&
	       !pair->facts.tells && before->caption.len &&
	       !addr_sides_with(addr, before->caption, STR("")) &&
	       !addr_sides_with(addr, before->addr.name, STR(""));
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

static const struct guard own_guards[] = {
	{ NAMED(namesake_replaces_it), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(address_follows_value), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(list_is_renumbered), ~IN(TIER_STAY) },
	{ NAMED(namesake_is_another_kind), ~IN(TIER_STAY) },
	{ NAMED(prefix_is_its_own), ~IN(TIER_STAY) },
	{ NAMED(own_text_differs), IN(TIER_NAME) | IN(TIER_LINK) },
	{ NAMED(module_has_another_tenant), ~IN(TIER_STAY) },
	{ NAMED(module_is_let_anew), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(job_is_renamed), ~IN(TIER_STAY) },
	{ NAMED(sole_link_is_weak), IN(TIER_LINK) },
	{ NAMED(index_is_contradicted), IN(TIER_MODULE) },
	{ NAMED(user_would_hold_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(output_says_it_changed), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(output_says_module_changed), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(settings_differ), IN(TIER_VALUE) },
	{ NAMED(holders_are_gone), IN_GUESSES },
	{ NAMED(orphan_shares_a_hub), IN(TIER_LINK) },
	{ NAMED(orphan_shares_some_text), IN(TIER_VALUE) },
	{ NAMED(entry_fits_no_longer), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(hint_points_elsewhere), IN_GUESSES },
	{ NAMED(links_are_missing), IN_GUESSES },
	{ NAMED(link_and_index_disagree), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(index_is_struck_off),
	  IN(TIER_MODULE) | IN(TIER_STAY) | IN_GUESSES },
	{ NAMED(index_outruns_its_link), IN(TIER_GUESS) },
	{ NAMED(changed_list_is_blind), IN(TIER_STAY) },
	{ NAMED(item_has_changed), IN(TIER_STAY) },
	{ NAMED(holds_a_doubtful_item),
	  IN(TIER_MODULE) | IN(TIER_STAY) | IN_GUESSES },
	{ 0 },
};

static bool any_applies(const struct guard *guard, const struct pair *pair,
			enum tier tier)
{
	for (; guard->name; guard++)
		if (guard->tiers & IN(tier) && guard->applies(pair) &&
		    is_on(guard->name))
			return true;
	return false;
}

bool is_guarded(const struct pair *pair, const struct rule *rule)
{
	return any_applies(own_guards, pair, rule->tier) ||
	       any_applies(rival_guards, pair, rule->tier) ||
	       any_applies(label_guards, pair, rule->tier) ||
	       any_applies(slide_guards, pair, rule->tier);
}
