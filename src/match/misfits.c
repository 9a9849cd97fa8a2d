/* The doubts of rules.h that an object's values fit another key than its new one. */

#include "match/facts.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/peers.h"
#include "match/rules.h"

/* Whether that text is the innermost key of another member of a block with keys. */
static bool keys_a_sibling(struct matcher *m, const struct node *after,
			   struct str text)
{
	const struct block *block = after->block;
	const struct peers *peers = peers_in(
		m, block,
		scope_at(after, block->levels[block->level_count - 1]));
	struct keys keys = { 0 };
	struct nodes chosen;

	VEC_ADD(&m->scratch, keys.list, STRING_KEY(text));
	chosen = choose(m, peers, &keys, false).nodes;
	return chosen.list.count == 1 && chosen.list.items[0] != after;
}

/* The products are keyed by their sku now, and its own sku is the key of another. */
static bool own_value_is_another_key(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	struct places differing = { 0 };

	if (!pair->facts.agrees && is_label(after->addr.key))
		compare_facts_of(pair->m, before, after, &differing);
	for (size_t i = 0; i < differing.list.count; i++) {
		const struct fact
			*had = run_at(before, differing.list.items[i]).first,
			*wanted = run_at(after, differing.list.items[i]).first;

		if (had && words_hash(wanted->text) == last_key_words(after) &&
		    keys_a_sibling(pair->m, after, had->text))
			return true;
	}
	return false;
}

/* The disk of machine 104 has the name of "131/data", but that number is in the key. */
static bool key_has_another_number(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	struct places differing = { 0 };

	if (pair->facts.own_value_differs && is_label(after->addr.key) &&
	    after != before->namesake)
		compare_facts_of(pair->m, before, after, &differing);
	for (size_t i = 0; i < differing.list.count; i++) {
		const struct fact
			*had = run_at(before, differing.list.items[i]).first,
			*wanted = run_at(after, differing.list.items[i]).first;

		if (had && wanted->kind == FACT_NUMBER &&
		    wanted->text.len > 1 &&
		    is_piece(wanted->text, after->addr.key.text) &&
		    !is_piece(had->text, after->addr.key.text))
			return true;
	}
	return false;
}

/* Whether text of `holder` has the key of a sibling of `target`; both are new. */
static bool mentions_a_sibling(struct matcher *m, const struct node *holder,
			       const struct node *target)
{
	for (size_t i = 0; in_reach(m, i, holder->facts.count); i++) {
		const struct fact *fact = &holder->facts.items[i];

		if (fact->kind == FACT_TEXT &&
		    keys_a_sibling(m, target, fact->text))
			return true;
	}
	return false;
}

/* Whether only the key of a user speaks for the pair's key. */
static bool is_hinted_by_a_user(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	if (pair->best_echo != ECHO_HINTED || pair->facts.tells ||
	    !is_label(last_key(pair->after)))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++)
		if (held->list.items[i].other == pair->like)
			return true;
	return false;
}

/* The job "ams" backs up to repo.fra, so each.value hardly chooses the token "ams". */
static bool hint_is_contradicted(const struct pair *pair)
{
	return is_hinted_by_a_user(pair) &&
	       mentions_a_sibling(pair->m, pair->like->partner, pair->after);
}

/* The key of a new object, or else the item of a variable that it is counted for. */
static struct str key_or_item(const struct node *after)
{
	const struct block *block = after->block;
	struct key key = last_key(after);

	if (key.kind == KEY_INT && block->list &&
	    block->list->names.count == block->members.list.count &&
	    (size_t)key.index < block->list->names.count &&
	    IS_ON(items_are_keys))
		return block->list->names.items[key.index];
	return is_label(key) ? key.text : NO_STR;
}

static bool is_named_for_one_of(struct matcher *m, const struct node *old,
				const struct map *keys)
{
	struct hashes pieces = { 0 };

	for (size_t i = 0; i < old->names.count; i++)
		add_pieces(&m->scratch, &pieces,
			   STRING_KEY(old->names.items[i]));
	for (size_t i = 0; i < pieces.list.count; i++)
		if (map_get(keys, BYTES_OF(pieces.list.items[i])))
			return true;
	return false;
}

/* How many old members have a new member's key in their names. */
static size_t count_named_for_keys(struct matcher *m, const struct block *from,
				   const struct block *to)
{
	const struct nodes *olds = &from->members, *news = &to->members;
	uint64_t sign = hash_with(hash_with('K', from), to);
	size_t *count = MAP_ENSURE(&m->answers, BYTES_OF(sign), size_t);
	struct map keys = { .arena = &m->scratch };

	if (*count)
		return *count - 1;
	*count = 1; /* so that it is counted once */
	m->work += olds->list.count + news->list.count;
	for (size_t i = 0; i < news->list.count; i++) {
		uint64_t words = words_hash(key_or_item(news->list.items[i]));

		map_add(&keys, BYTES_OF(words));
	}
	for (size_t i = 0; i < olds->list.count; i++)
		*count += is_named_for_one_of(m, olds->list.items[i], &keys);
	return *count - 1;
}

static bool has_a_chosen_key(const struct node *node)
{
	for (size_t i = 0; i < node->block->level_count; i++)
		if (is_chosen_key(node->keys[i]))
			return true;
	return false;
}

/* Whether the key of `after` is in the name of another old member of the block. */
static bool key_names_a_sibling(const struct pair *pair)
{
	const struct nodes *olds = &pair->before->block->members;
	struct pair other = *pair;

	/* Without old keys to fit, only a name can. */
	if (!has_a_chosen_key(pair->before) &&
	    !count_named_for_keys(pair->m, pair->before->block,
				  pair->after->block))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, olds->list.count); i++) {
		other.before = olds->list.items[i];
		if (!other.before->partner && key_fits(&other))
			return true;
	}
	return false;
}

/* The new names are unknown, but "acme-logs-1f" is hardly to have the key "assets". */
static bool old_name_fits_another_key(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	struct keys names = { 0 };

	/* Its first name may be only its id. */
	if (pair->facts.names != NAMES_UNKNOWN || before->names.count < 2 ||
	    pair->facts.tells == TELLS_BY_LOCATOR ||
	    pair->best_echo == ECHO_KEYED || !is_label(after->addr.key) ||
	    key_fits(pair))
		return false;
	for (size_t i = 0; i < before->names.count; i++)
		VEC_ADD(&pair->m->scratch, names.list,
			STRING_KEY(before->names.items[i]));
	return choose(pair->m, peers_in(pair->m, after->block, after->scope),
		      &names, false)
		       .nodes.list.count ||
	       (key_names_a_sibling(pair) && IS_ON(keys_name_siblings));
}

/* "login-f7" is to be ["login"], so "reports-ab" is hardly to be ["forecast"]. */
bool name_alone_lacks_its_key(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	struct str key = key_or_item(after);

	return pair->facts.names == NAMES_UNKNOWN && before->names.count > 1 &&
	       pair->facts.tells != TELLS_BY_LOCATOR &&
	       pair->best_echo != ECHO_KEYED && after != before->namesake &&
	       before->block->members.list.count > 1 && key.len &&
	       !addr_sides_with(&before->addr, key, STR("")) &&
	       !is_piece_of_a_name(STRING_KEY(key), before) &&
	       !key_fits(pair) &&
	       2 * count_named_for_keys(pair->m, before->block, after->block) >=
		       before->block->members.list.count;
}

/* Whether its new key or name has a word of its text, as when it is keyed by that now. */
static bool is_addressed_by_its_text(const struct pair *pair)
{
	const struct node *before = pair->before;

	for (size_t i = 0; in_reach(pair->m, i, before->facts.count); i++)
		if (may_tell(&before->facts.items[i]) &&
		    addr_sides_with(&pair->after->addr,
				    before->facts.items[i].text,
				    before->addr.name))
			return IS_ON(text_may_be_the_new_key);
	return false;
}

/* Whether the new key adds a word to the old one that some sibling's key lacks. */
static bool key_grows_alone(const struct pair *pair)
{
	const struct nodes *members = &pair->after->block->members;
	struct key had = pair->before->addr.key, key = pair->after->addr.key;
	bool adds_a_word = is_label(key) &&
			   shares_word_with_only(key.text, key.text, had.text);

	for (size_t i = 0;
	     adds_a_word && in_reach(pair->m, i, members->list.count); i++) {
		struct key other = members->list.items[i]->addr.key;

		if (is_label(other) &&
		    shares_word_with_only(
			    key.text, key.text,
			    str_from(arena_printf(
				    &pair->m->scratch, "%.*s %.*s",
				    STR_ARG(had.text), STR_ARG(other.text)))))
			return IS_ON(keys_grow_alike);
	}
	return false;
}

/* "cwu" and "dan.ortiz" are both of the security team, and that is all. */
static bool text_changes_its_label(const struct pair *pair)
{
	const struct node *after = pair->after;
	struct key had = pair->before->addr.key;

	if (!rests_on_text(pair) || !is_label(had) ||
	    !(is_label(after->addr.key) || lone_suffix(after)))
		return false;
	return (!addr_sides_with(&after->addr, had.text, STR("")) ||
		key_grows_alone(pair)) &&
	       !is_addressed_by_its_text(pair);
}

/* Whether the entry's text is the key of a sibling of `target`, and never its own. */
static bool entry_keys_a_sibling(struct matcher *m, const struct json *entry,
				 const struct node *target)
{
	const struct json *field =
		json_first(entry) ? json_first(entry) : entry;
	bool keys_one = false;

	for (size_t i = 0; field && in_reach(m, i, SIZE_MAX); i++) {
		struct str text = json_string(field);

		if (text.len && key_equal(STRING_KEY(text), last_key(target)))
			return false;
		keys_one |= text.len && keys_a_sibling(m, target, text);
		field = field == entry ? NULL : field->next;
	}
	return keys_one;
}

/* What the variable has under the innermost key of a new object; or NULL. */
static const struct json *entry_of(const struct node *after)
{
	const struct config_list *list = after->block->list;
	const struct json **entry =
		list && is_label(last_key(after))
			? map_get(&list->entries, last_key(after).text)
			: NULL;

	return entry ? *entry : NULL;
}

/* The job "ams" had this vault, but its entry in the variable says "fra". */
static bool users_entry_chooses_another(const struct pair *pair)
{
	const struct json *entry = is_hinted_by_a_user(pair)
					   ? entry_of(pair->like->partner)
					   : NULL;

	return entry && entry_keys_a_sibling(pair->m, entry, pair->after);
}

/* It held the team "payments", and its entry in the variable now says "search". */
static bool variable_chooses_another(const struct pair *pair)
{
	const struct node *after = pair->after;
	const struct links *holds = &pair->before->holds;
	const struct json *entry = entry_of(after);

	for (size_t i = 0; entry && pair->facts.names != NAMES_EQUAL &&
			   in_reach(pair->m, i, holds->list.count);
	     i++) {
		const struct link *link = &holds->list.items[i];
		const struct node *target = link->other->partner;

		if (target && !link->is_among_siblings &&
		    is_label(last_key(target)) &&
		    is_unknown_at(after, link->place) &&
		    echo_of(pair->m, after, link->place, target, true) <
			    ECHO_SOLE &&
		    entry_keys_a_sibling(pair->m, entry, target))
			return true;
	}
	return false;
}

/* Each service has a token for each other; renamed, it may be the other's now. */
static bool keys_may_be_swapped(const struct pair *pair)
{
	const struct node *before = pair->before, *mirror;

	if (before->block->level_count != 2 || pair->facts.tells ||
	    pair->facts.names == NAMES_EQUAL || !is_label(before->keys[0]) ||
	    words_grow(before->addr.name, pair->after->addr.name))
		return false;
	mirror = member_with_keys(
		pair->m, before->block,
		hash_mix(hash_mix(0, key_hash(before->keys[1])),
			 key_hash(before->keys[0])));
	return mirror && mirror != before;
}

const struct guard misfit_guards[] = {
	{ NAMED(own_value_is_another_key), ~IN(TIER_STAY) },
	{ NAMED(key_has_another_number), ~IN(TIER_STAY) },
	{ NAMED(old_name_fits_another_key), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(name_alone_lacks_its_key), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(text_changes_its_label), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(variable_chooses_another), ~IN(TIER_STAY) },
	{ NAMED(keys_may_be_swapped), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(hint_is_contradicted), IN_GUESSES },
	{ NAMED(users_entry_chooses_another), IN_GUESSES },
	{ 0 },
};
