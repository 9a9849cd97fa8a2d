/* The rules of rules.h whose pairs are sure, unless they rest on an assumed one. */

#include "match/facts.h"
#include "match/rules.h"

/* The names are equal, whatever else has drifted. */
static bool by_name(const struct pair *pair)
{
	return pair->facts.names == NAMES_EQUAL;
}

static void sign_names(struct matcher *m, const struct node *node,
		       struct signer *signer)
{
	(void)m;
	for (size_t i = 0; i < node->facts.count; i++) {
		const struct fact *fact = &node->facts.items[i];

		if (!fact->place->may_name)
			continue;
		add_sign(signer, hash_with(fact->tail, fact->place));
		if (fact->rest)
			add_sign(signer, hash_with(fact->rest, fact->place));
	}
}

static bool keeps_some_name(const struct pair *pair)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;

	return words_grow(from, to) || words_grow(to, from) || key_fits(pair);
}

/*
 * If module.tenant["a"] gives way to ["b"], a constant name inside it may be a
 * new key for one tenant, or a new tenant.
 */
static bool name_proves(const struct pair *pair)
{
	bool is_lone = pair->before->block->members.list.count == 1;

	/* A common name, such as "admin", is all that it would have kept. */
	if (pair->facts.text_differs && !keeps_some_name(pair) &&
	    IS_ON(names_alone_are_assumed))
		return false;
	/* Its siblings keep that text, so it may say where the name is valid. */
	if (pair->facts.own_text_differs && IS_ON(own_drift_is_assumed))
		return false;
	return !(is_lone && pair->before->scope->parent &&
		 is_same_block(pair) && is_exchange(pair) &&
		 IS_ON(constant_names));
}

/* A link to or from a paired object is confirmed. */
static bool by_link(const struct pair *pair)
{
	return pair->best_echo >= ECHO_SOLE;
}

static void sign_pieces(struct matcher *m, const struct node *holder,
			const struct place *place, uint64_t way,
			struct signer *signer)
{
	struct hashes pieces = { 0 };

	add_choosing_pieces(&m->scratch, &pieces, holder, place);
	for (size_t i = 0; i < pieces.list.count; i++)
		add_sign(signer, hash_mix(way, pieces.list.items[i]));
}

static void sign_label(const struct node *target, uint64_t way,
		       struct signer *signer)
{
	add_sign(signer, hash_mix(way, last_key_words(target)));
	add_sign(signer, hash_mix(way, name_words(target)));
}

/* Behind a local the target is not shown, so the words of keys must meet. */
static void sign_hidden_links(struct matcher *m, const struct node *node,
			      struct signer *signer)
{
	if (!m->has_hidden_references)
		return;
	if (node->side == AFTER) {
		if (node->hides_references)
			sign_pieces(m, node, NULL, 'f', signer);
		sign_label(node, 'b', signer);
		return;
	}
	for (size_t i = 0; i < node->holds.list.count; i++)
		if (node->holds.list.items[i].other->partner)
			sign_label(node->holds.list.items[i].other->partner,
				   'f', signer);
	for (size_t i = 0; i < node->held.list.count; i++) {
		const struct link *link = &node->held.list.items[i];

		if (link->other->partner &&
		    link->other->partner->hides_references)
			sign_pieces(m, link->other->partner, link->place, 'b',
				    signer);
	}
}

void sign_links(struct matcher *m, const struct node *node,
		struct signer *signer)
{
	const struct links *links[] = { &node->holds, &node->held };
	const struct nodes *ends[] = { &node->targets, &node->referrers };

	sign_hidden_links(m, node, signer);
	for (size_t way = 0; way < 2; way++) {
		for (size_t i = 0; i < ends[way]->list.count; i++)
			add_sign(signer,
				 hash_with(way, ends[way]->list.items[i]));
		for (size_t i = 0;
		     node->side == BEFORE && i < links[way]->list.count; i++)
			if (links[way]->list.items[i].other->partner)
				add_sign(signer,
					 hash_with(way,
						   links[way]
							   ->list.items[i]
							   .other->partner));
	}
}

/* Many things hold the one network; that does not make two of them the same. */
static bool link_proves(const struct pair *pair)
{
	bool shares_only_a_hub =
		pair->best_echo == ECHO_SOLE && !pair->is_held_by_witness &&
		!str_equal(pair->before->addr.name, pair->after->addr.name) &&
		IS_ON(hubs_prove_nothing);

	/* A file that lists secrets may drop one, and gain another. */
	bool may_be_another_entry =
		pair->best_echo == ECHO_SOLE && !pair->has_whole_link &&
		!pair->facts.tells && !keeps_some_name(pair) &&
		IS_ON(listings_may_change);
	/* A user that names several leaves the choice to other links, or to its module. */
	bool leans_on_assumption =
		!pair->has_firm_witness &&
		((pair->has_assumed_link && IS_ON(assumed_links_may_decide)) ||
		 (!pair->facts.tells && by_module(pair) &&
		  lookalike_is_new(pair) && IS_ON(modules_may_decide)));

	if (pair->has_moved_witness && !shares_only_a_hub)
		return pair->has_proved_witness && !leans_on_assumption &&
		       !may_be_another_entry;
	return by_value(pair) && pair->facts.agrees;
}

static const struct node *linked_object(const struct pair *pair)
{
	return pair->like;
}

/* A count of one is often added or taken away, and means no key. */
static struct key plain_key(struct key key)
{
	return key.kind == KEY_NONE ? INT_KEY(0) : key;
}

/* The node's address within the module at `depth`. */
static uint64_t inner_address(const struct node *node, size_t depth)
{
	const struct module *module = node->addr.module;
	uint64_t hash = hash_mix(str_hash(node->addr.name),
				 key_hash(plain_key(node->addr.key)));

	for (size_t i = depth; i < module->depth; i++)
		hash = hash_mix(hash + str_hash(module->steps[i].name),
				key_hash(module->steps[i].key));
	return hash;
}

/* It has the same address within a paired module. */
bool by_module(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	const struct scope *scope = pair->scope;
	bool has_same_count = before->block->key_set == after->block->key_set ||
			      before->block->members.list.count ==
				      after->block->members.list.count;

	return scope->parent && after != before->namesake &&
	       inner_address(before, scope->path->depth) ==
		       inner_address(after,
				     scope_partner(scope)->path->depth) &&
	       (has_same_count || !before->may_slide || !has_inner_index(pair));
}

static void sign_modules(struct matcher *m, const struct node *node,
			 struct signer *signer)
{
	(void)m;
	for (const struct scope *scope = node->scope; scope->parent;
	     scope = scope->parent) {
		const struct scope *partner =
			node->side == AFTER ? scope : scope_partner(scope);

		if (partner)
			add_sign(signer,
				 hash_with(inner_address(node,
							 scope->path->depth),
					   partner));
	}
}

/* An index within the module is only as good as any other shared index. */
static bool module_proves(const struct pair *pair)
{
	if (by_value(pair) && pair->facts.agrees)
		return true;
	return pair->scope->is_proved &&
	       !(has_inner_index(pair) && IS_ON(inner_index_is_assumed)) &&
	       !(lookalike_is_new(pair) && IS_ON(names_may_pass_on)) &&
	       !(once_for_module(pair, members_may_pass_on) &&
		 IS_ON(members_prove_no_module));
}

/* Some equal value tells which object it is, and only settings differ. */
bool by_value(const struct pair *pair)
{
	if (pair->facts.identity_differs ||
	    (!pair->facts.agrees && !IS_ON(settings_break_no_tie)))
		return false;
	return pair->facts.tells == TELLS_BY_LOCATOR ||
	       (pair->facts.tells == TELLS_BY_TEXT &&
		!(is_exchange(pair) && IS_ON(exchange_needs_more_than_text)));
}

void sign_shapes(const struct node *node, bool with_settings,
		 struct signer *signer)
{
	const struct type *type = node->block->type;

	for (size_t i = 0; i < type->shapes.count; i++) {
		const struct places *shape = &type->shapes.items[i];
		uint64_t hash = hash_mix(with_settings, i);
		bool has_any = with_settings;

		for (size_t j = 0; j < shape->list.count; j++) {
			struct fact_run run =
				run_at(node, shape->list.items[j]);

			if (run.first &&
			    (with_settings || may_tell(run.first))) {
				hash = hash_mix(hash + j, run_hash(run));
				has_any = true;
			}
		}
		if (has_any)
			add_sign(signer, hash);
	}
}

/* One value may be rare, or only the combination of them. */
void sign_values(struct matcher *m, const struct node *node,
		 struct signer *signer)
{
	(void)m;
	for (size_t i = 0; i < node->facts.count; i++) {
		const struct fact *fact = &node->facts.items[i];

		if (may_tell(fact))
			add_sign(signer, hash_with(fact->tail, fact->place));
	}
	sign_shapes(node, false, signer);
}

static bool values_prove(const struct pair *pair)
{
	/* Text that moves along a list of kept objects may be plain updates. */
	bool may_be_updates =
		pair->facts.tells == TELLS_BY_TEXT &&
		pair->after != pair->before->namesake &&
		is_kept(pair->before) && is_kept(pair->after) &&
		pair->before->block->key_set == pair->after->block->key_set;

	/* With --exact, it may have no rival only because their settings differ. */
	if (pair->m->options->exact && pair->facts.has_own_setting &&
	    !pair->facts.is_distinctive && IS_ON(exact_settings_are_assumed))
		return false;
	return !((may_be_updates || pair->is_waiting || is_exchange(pair)) &&
		 IS_ON(weak_values_are_assumed));
}

const struct rule proofs[] = {
	{ NAMED(by_name), sign_names, "name", .tier = TIER_NAME,
	  .proves = name_proves },
	{ NAMED(by_link), sign_links, "reference", .tier = TIER_LINK,
	  .proves = link_proves, .leader = linked_object },
	{ NAMED(by_module), sign_modules, "module", .tier = TIER_MODULE,
	  .proves = module_proves },
	{ NAMED(by_value), sign_values, "values", .tier = TIER_VALUE,
	  .proves = values_prove },
	{ 0 },
};
