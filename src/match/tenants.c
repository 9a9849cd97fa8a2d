/* The doubts of rules.h that a module instance is meant for someone else now. */

#include "match/kinship.h"
#include "match/labels.h"
#include "match/rules.h"

static uint64_t double_sign(const struct scope *scope, const struct node *node)
{
	return hash_with(
		hash_mix(node->block->type->hash, str_hash(node->addr.name)),
		scope);
}

static void file_doubles(struct matcher *m, const struct scope *scope)
{
	for (size_t i = 0; i < scope->inside.list.count; i++) {
		struct node *node = scope->inside.list.items[i];
		uint64_t sign = double_sign(scope, node);
		void **first = map_at(&m->answers, BYTES_OF(sign));

		if (!*first)
			*first = node;
	}
}

/* The first object that its block has in `scope`, or NULL. */
static struct node *double_in(struct matcher *m, const struct scope *scope,
			      const struct node *before)
{
	uint64_t filed = hash_with('d', scope),
		 sign = double_sign(scope, before);

	if (map_add(&m->answers, BYTES_OF(filed)))
		file_doubles(m, scope);
	return map_get(&m->answers, BYTES_OF(sign));
}

/* In a module without keys, only if the names differ as the modules' do. */
static bool gives_way_in(struct matcher *m, const struct scope *scope,
			 struct node *before, bool must_follow)
{
	struct node *node = double_in(m, scope, before);
	struct pair doubles;

	/* Where a list is dealt out to modules, each has room for one item only. */
	if (node && before->addr.key.kind != KEY_NONE &&
	    node->addr.key.kind == KEY_NONE &&
	    (scope->path->depth > before->scope->path->depth ||
	     (has_a_key(scope->path) && !has_a_key(before->addr.module))) &&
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

	if (from == pair->scope || !to->parent || pair->best_echo == ECHO_KEYED)
		return false;
	/* Its own name counts, unless the modules are named for two tenants. */
	if (is_named && pair->facts.is_distinctive &&
	    !(has_a_key(to->path) && is_same_block(pair) &&
	      pair->before->addr.key.kind == KEY_NONE &&
	      IS_ON(tenants_share_names)))
		return false;
	may_be_renamed = is_named &&
			 (pair->facts.is_distinctive || !has_a_key(from->path));
	for (size_t i = 0; in_reach(pair->m, i, from->inside.list.count); i++)
		if (!from->inside.list.items[i]->partner &&
		    (!may_be_renamed ||
		     from->inside.list.items[i]->scope == from) &&
		    gives_way_in(pair->m, to, from->inside.list.items[i],
				 may_be_renamed))
			return true;
	return false;
}

/* Whether a module goes to a key that was not its label. */
static bool module_takes_a_new_label(const struct pair *pair)
{
	struct key key = module_key(scope_partner(pair->scope));

	return is_label(key) &&
	       !addr_sides_with(&pair->before->addr, key.text, STR(""));
}

static bool module_has_a_new_use(const struct pair *pair)
{
	const struct nodes *inside = &pair->scope->inside;

	for (size_t i = 0; in_reach(pair->m, i, inside->list.count); i++) {
		struct node *old = inside->list.items[i],
			    *node = double_in(pair->m,
					      scope_partner(pair->scope), old);
		struct pair doubles;

		if (!node || old->partner || old->addr.key.kind != KEY_NONE)
			continue;
		doubles = pair_weigh(pair->m, old, node);
		if (address_follows_value(&doubles) ||
		    (name_alone_lacks_its_key(&doubles) &&
		     IS_ON(modules_are_keyed_by_name)))
			return true;
	}
	return false;
}

/* "chat" has the port of "forum", but runs another program; it inherits no secret. */
static bool module_is_let_anew(const struct pair *pair)
{
	return pair->scope->parent && module_takes_a_new_label(pair) &&
	       once_for_module(pair, module_has_a_new_use);
}

/* Whether an unpaired sibling of `old`, in an unpaired module, has just the values of `node`. */
static bool sibling_fits(struct matcher *m, const struct node *old,
			 const struct node *node)
{
	const struct nodes *siblings = &old->block->members;

	for (size_t i = 0; in_reach(m, i, siblings->list.count); i++) {
		const struct node *sibling = siblings->list.items[i];

		if (!sibling->scope->counterpart && !sibling->scope->namesake &&
		    compare_facts_of(m, sibling, node, NULL).agrees)
			return true;
	}
	return false;
}

/* Whether some object in `to` has the values of another instance than `from`. */
static bool has_another_source(struct matcher *m, const struct scope *from,
			       const struct scope *to)
{
	const struct nodes *inside = &from->inside;

	for (size_t i = 0; in_reach(m, i, inside->list.count); i++) {
		const struct node *old = inside->list.items[i],
				  *node = double_in(m, to, old);

		if (node && !old->partner && old->addr.key.kind == KEY_NONE &&
		    compare_facts_of(m, old, node, NULL).own_value_differs &&
		    sibling_fits(m, old, node))
			return true;
	}
	return false;
}

static bool partner_has_another_source(const struct pair *pair)
{
	return has_another_source(pair->m, pair->scope,
				  scope_partner(pair->scope));
}

/* "muc" gets the router of "berlin", but has the very VLAN that "munich" had. */
static bool module_has_another_source(const struct pair *pair)
{
	return pair->scope->parent && module_changes_key(pair->scope) &&
	       once_for_module(pair, partner_has_another_source);
}

/* The disk's size says that the module was item 1, and the backup's days say item 0. */
static bool module_has_mixed_settings(const struct pair *pair)
{
	return rests_on_a_setting(pair) && pair->before->scope != pair->scope &&
	       pair->after->addr.key.kind == KEY_NONE &&
	       has_another_source(pair->m, pair->before->scope,
				  pair->after->scope);
}

/* By the output, module "api" had another port than the first of its list has there. */
static bool output_says_module_changed(const struct pair *pair)
{
	const struct scope *from = pair->before->scope,
			   *to = pair->after->scope;
	struct key key = to->parent ? module_key(to) : NO_KEY;
	const struct node *old, *node;

	if (!is_label(key) || from == pair->scope)
		return false;
	old = double_in(pair->m, from, pair->before);
	node = double_in(pair->m, to, pair->after);
	return old && node && output_gives_it_anew(pair->m, old, node, key);
}

/* The queue "emails" may have passed to another team, without the team's own key. */
bool members_may_pass_on(const struct pair *pair)
{
	const struct scope *scope = pair->scope;
	const struct nodes *inside = &scope->inside;
	bool is_tied = false;

	if (key_equal(module_key(scope), module_key(scope_partner(scope))))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, inside->list.count); i++) {
		const struct node *node = inside->list.items[i];

		if (!node->partner || node->is_assumed)
			continue;
		if (!is_paired_member(node))
			return false;
		is_tied = true;
	}
	return is_tied;
}

/* With a team more than before, the one that takes the queue may be the new one. */
static bool joiner_may_take_members(const struct pair *pair)
{
	return pair->scope->parent && !pair->facts.tells && !pair->confirmed &&
	       is_position(module_key(pair->scope)) &&
	       pair->after->block->members.list.count >
		       pair->before->block->members.list.count &&
	       once_for_module(pair, members_may_pass_on);
}

/* Whether a module gets quite another name, and no value speaks for the pair. */
bool rests_on_a_renamed_module(const struct pair *pair)
{
	const struct module *from = pair->scope->path, *to;
	struct str name;

	if (!pair->scope->parent || pair->facts.tells)
		return false;
	to = scope_partner(pair->scope)->path;
	name = from->steps[from->depth - 1].name;
	return !addr_sides_with(&pair->after->addr, name, STR("")) ||
	       (swaps_a_word(name, to->steps[to->depth - 1].name) &&
		IS_ON(modules_swap_words));
}

/* The bucket goes from "monolith" to "media"; the secret there loses all its users. */
static bool orphan_is_left_in_module(const struct pair *pair)
{
	return rests_on_a_renamed_module(pair) && !pair->confirmed &&
	       !has_paired_user(pair->m, pair->after) && holders_are_gone(pair);
}

/* Whether `test` holds of an unpaired lone object in the module, and its free double. */
static bool some_double(const struct pair *pair, pair_test *test)
{
	const struct nodes *inside = &pair->scope->inside;

	for (size_t i = 0; in_reach(pair->m, i, inside->list.count); i++) {
		struct node *old = inside->list.items[i], *node;
		struct pair doubles;

		if (old->partner || old->addr.key.kind != KEY_NONE)
			continue;
		node = double_in(pair->m, scope_partner(pair->scope), old);
		if (!node || node->partner)
			continue;
		doubles = pair_weigh(pair->m, old, node);
		if (test(&doubles))
			return true;
	}
	return false;
}

static bool is_a_stranger(const struct pair *doubles)
{
	return doubles->facts.names == NAMES_DIFFER;
}

static bool module_has_a_stranger(const struct pair *pair)
{
	return some_double(pair, is_a_stranger);
}

static bool module_has_an_orphan(const struct pair *pair)
{
	return some_double(pair, orphan_is_left_in_module);
}

/* "vpn" inherits the address of "bastion", but its server has another name. */
static bool renamed_module_has_a_stranger(const struct pair *pair)
{
	if (!rests_on_a_renamed_module(pair) ||
	    (pair->confirmed &&
	     !(is_unheld_job(pair) && IS_ON(jobs_serve_tenants))))
		return false;
	return once_for_module(pair, module_has_a_stranger) ||
	       (pair->confirmed && once_for_module(pair, module_has_an_orphan));
}

/* "shop_v2" keeps the bucket of "shop", but has another database; the password was for that. */
static bool it_served_a_stranger(const struct pair *pair)
{
	return pair->scope->parent && !pair->facts.tells && !pair->confirmed &&
	       pair->facts.names != NAMES_EQUAL &&
	       pair->after != pair->before->namesake &&
	       (holders_are_gone(pair) || is_unheld_job(pair)) &&
	       once_for_module(pair, module_has_a_stranger);
}

/* The one application that used module.db is deleted, so "analytics_db" is another. */
static bool module_loses_its_users(const struct pair *pair)
{
	const struct scope *scope = pair->before->scope;
	bool had_a_user = false;

	if (scope == pair->scope || pair->facts.tells || pair->confirmed ||
	    modules_nest(scope->path, pair->after->addr.module))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, scope->inside.list.count);
	     i++) {
		const struct links *held = &scope->inside.list.items[i]->held;

		for (size_t j = 0; in_reach(pair->m, j, held->list.count);
		     j++) {
			const struct node *user = held->list.items[j].other;

			if (module_contains(scope->path, user->addr.module))
				continue;
			if (!user->is_gone)
				return false;
			had_a_user |= user->change != NULL;
		}
	}
	return had_a_user;
}

static bool module_has_other_text(const struct pair *pair)
{
	const struct nodes *inside = &pair->scope->inside;

	for (size_t i = 0; in_reach(pair->m, i, inside->list.count); i++) {
		const struct node *old = inside->list.items[i],
				  *node = double_in(pair->m,
						    scope_partner(pair->scope),
						    old);

		if (node && !old->partner && !node->partner &&
		    old->scope == pair->scope &&
		    old->addr.key.kind == KEY_NONE &&
		    compare_facts_of(pair->m, old, node, NULL).text_differs)
			return true;
	}
	return false;
}

/* The laptop passes from one employee to the next; the account has another address. */
static bool successor_has_other_text(const struct pair *pair)
{
	return pair->scope->parent && pair->facts.names != NAMES_EQUAL &&
	       (rests_on_a_renamed_module(pair) ||
		module_changes_key(pair->scope)) &&
	       once_for_module(pair, module_has_other_text);
}

static bool some_identity_differs(const struct pair *pair)
{
	const struct scope *scope = pair->scope;

	for (size_t i = 0; in_reach(pair->m, i, scope->inside.list.count);
	     i++) {
		const struct node *old = scope->inside.list.items[i];

		if (old->partner &&
		    compare_facts_of(pair->m, old, old->partner, NULL)
			    .identity_differs)
			return true;
	}
	return false;
}

/* The host of "globex" is tagged for "hooli" now, who is not to have the same password. */
static bool witness_changes_hands(const struct pair *pair)
{
	const struct scope *scope = pair->scope;
	struct str from, to;

	if (!scope->parent || pair->facts.tells || pair->confirmed ||
	    pair->facts.names == NAMES_EQUAL || !module_changes_key(scope) ||
	    !pair->before->block->lives_on)
		return false;
	from = module_key(scope).text;
	to = module_key(scope_partner(scope)).text;
	return !words_grow(from, to) && !words_grow(to, from) &&
	       once_for_module(pair, some_identity_differs);
}

const struct guard tenant_guards[] = {
	{ NAMED(module_has_another_tenant), ~IN(TIER_STAY) },
	{ NAMED(module_is_let_anew), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(module_has_another_source), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(module_has_mixed_settings), IN_GUESSES },
	{ NAMED(output_says_module_changed), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(joiner_may_take_members), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(orphan_is_left_in_module), IN(TIER_MODULE) },
	{ NAMED(renamed_module_has_a_stranger),
	  IN(TIER_LINK) | IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(it_served_a_stranger), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(module_loses_its_users), IN_GUESSES },
	{ NAMED(witness_changes_hands), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(successor_has_other_text), IN(TIER_MODULE) | IN_GUESSES },
	{ 0 },
};
