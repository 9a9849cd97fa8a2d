/* The doubts of rules.h that come from the entry under which a user had it. */

#include "match/facts.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/leaders.h"
#include "match/rules.h"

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

/* Whether its user is to have an entry beside `place`, which fits the new name better. */
static bool gains_a_fitter_entry(const struct pair *pair,
				 const struct node *old,
				 const struct place *place)
{
	const struct places *unknowns = &old->partner->unknowns;
	const struct addr *addr = &pair->after->addr;

	if (!is_entry(place) || addr_sides_with(addr, place->name, STR("")))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, unknowns->list.count); i++) {
		const struct place *entry = unknowns->list.items[i];

		if (entry->up == place->up && is_entry(entry) &&
		    addr_sides_with(addr, entry->name, STR("")) &&
		    !addr_sides_with(&pair->before->addr, entry->name,
				     place->name))
			return true;
	}
	return false;
}

/* Whether its user is also to take a new object that is named for the entry. */
static bool entry_fits_another(const struct pair *pair, const struct link *link)
{
	const struct nodes *targets = &link->other->partner->targets;
	struct str entry = link->place->name;

	if (!is_entry(link->place) ||
	    addr_sides_with(&pair->after->addr, entry, STR("")))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, targets->list.count); i++) {
		const struct node *other = targets->list.items[i];

		if (other->block->type == pair->after->block->type &&
		    !other->namesake && !other->partner &&
		    addr_sides_with(&other->addr, entry, STR("")))
			return IS_ON(entries_name_rivals);
	}
	return false;
}

static bool holds_at(struct matcher *m, const struct node *holder,
		     const struct place *place)
{
	for (size_t i = 0; in_reach(m, i, holder->holds.list.count); i++)
		if (holder->holds.list.items[i].place == place)
			return true;
	return false;
}

/* Whether its user gains both an entry and another new object, either for either. */
static bool gains_a_free_entry(const struct pair *pair, const struct link *link)
{
	const struct node *user = link->other->partner;
	const struct addr *addr = &pair->after->addr;
	bool gains_an_entry = false, gains_an_object = false;

	if (!is_entry(link->place) ||
	    addr_sides_with(addr, link->place->name, STR("")) ||
	    addr_sides_with(addr, pair->before->addr.name, STR("")))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, user->unknowns.list.count);
	     i++) {
		const struct place *entry = user->unknowns.list.items[i];

		gains_an_entry |= entry->up == link->place->up &&
				  !holds_at(pair->m, link->other, entry);
	}
	for (size_t i = 0; in_reach(pair->m, i, user->targets.list.count);
	     i++) {
		const struct node *other = user->targets.list.items[i];

		gains_an_object |=
			!other->partner && !other->block->type->undecided;
	}
	return gains_an_entry && gains_an_object &&
	       IS_ON(new_entries_may_take_it);
}

/* Whether its user is to have a known value after its caption, as in DB_PASSWORD=text. */
static bool fills_its_entry(struct matcher *m, const struct node *before,
			    const struct link *link)
{
	struct str head = str_trim(before->caption);
	struct fact_run run = run_at(link->other->partner, link->place);

	for (size_t i = 0;
	     str_ends(head, STR("=")) && in_reach(m, i, run_length(run)); i++)
		if (!run.first[i].holds && str_starts(run.first[i].text, head))
			return IS_ON(entries_become_known);
	return false;
}

/* Whether some value has a word that is in the name `one`, and not in `other`. */
static bool run_mentions(struct matcher *m, struct fact_run run, struct str one,
			 struct str other)
{
	for (size_t i = 0; in_reach(m, i, run_length(run)); i++)
		if (shares_word_with_only(run.first[i].text, one, other))
			return true;
	return false;
}

/* Whether its user's arguments go from --smtp-password to --webhook-secret, as its name does. */
static bool swaps_its_flag(const struct pair *pair, const struct link *link)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;
	struct fact_run had = run_at(link->other, link->place),
			wanted = run_at(link->other->partner, link->place);

	return link->place->in_list && run_mentions(pair->m, had, from, to) &&
	       !run_mentions(pair->m, wanted, from, to) &&
	       run_mentions(pair->m, wanted, to, from) &&
	       IS_ON(flags_are_entries);
}

/* It was DB_PASSWORD, and "session" is meant for the SESSION_SECRET beside that. */
static bool is_for_another_entry(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	if (pair->best_echo != ECHO_SOLE || pair->facts.tells)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++) {
		const struct link *link = &held->list.items[i];

		if (link->other->partner &&
		    (gains_a_fitter_entry(pair, link->other, link->place) ||
		     entry_fits_another(pair, link) ||
		     gains_a_free_entry(pair, link) ||
		     fills_its_entry(pair->m, pair->before, link) ||
		     swaps_its_flag(pair, link)))
			return true;
	}
	return false;
}

/* Whether the entry is only a position, or is named after the new key or the leader. */
static bool entry_is_explained(const struct pair *pair, struct str entry)
{
	const struct node *leader = index_leader(pair);

	return is_digit(entry.ptr[entry.len - 1]) ||
	       addr_sides_with(&pair->after->addr, entry, STR("")) ||
	       (leader && is_piece_of_a_name(STRING_KEY(entry), leader));
}

/* Whether the map that had it at `place` drops that entry, and gains one for `key`. */
static bool map_trades_its_entry(struct matcher *m, const struct node *user,
				 const struct place *place, struct str key)
{
	const struct places *unknowns = &user->unknowns;

	if (has_value_at(user, place))
		return false;
	for (size_t i = 0; in_reach(m, i, unknowns->list.count); i++)
		if (unknowns->list.items[i]->up == place->up &&
		    str_equal(unknowns->list.items[i]->name, key))
			return true;
	return false;
}

/* A map had the token of index 0 as "dev", and is to have one for "web" instead. */
static bool entry_was_for_another_key(const struct pair *pair)
{
	const struct links *held = &pair->before->held;
	struct key key = last_key(pair->after);

	if (pair->facts.tells || pair->confirmed || !is_label(key) ||
	    !is_position(last_key(pair->before)))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++) {
		const struct link *link = &held->list.items[i];

		if (link->other->partner && is_entry(link->place) &&
		    link->place->name.len &&
		    !entry_is_explained(pair, link->place->name) &&
		    map_trades_its_entry(pair->m, link->other->partner,
					 link->place, key.text))
			return true;
	}
	return false;
}

const struct guard entry_guards[] = {
	{ NAMED(entry_fits_no_longer), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(is_for_another_entry),
	  IN(TIER_LINK) | IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(entry_was_for_another_key), IN_GUESSES },
	{ 0 },
};
