/*
 * Finds the blocks that the user's rules name, and makes one request for each
 * family of them. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

const char *address_in(struct arena *arena, const struct declaration *block,
		       const struct module *module)
{
	struct addr addr = declaration_addr(arena, block, module);

	return addr_text(arena, &addr);
}

/* Whether the selector names the block in `module`, whatever the keys. */
static bool names(struct arena *arena, const struct selector *selector,
		  const struct declaration *block, const struct module *module)
{
	struct selector keyless = selector_without_keys(arena, selector);
	struct addr addr = declaration_addr(arena, block, module);

	return selector_match(&keyless, arena, &addr, NULL, NO_ERRORS(arena)) >
	       0;
}

const struct rule *rule_naming(struct arena *arena, const struct group *group,
			       const struct module *module)
{
	VEC_EACH (const struct rule *rule, group->request->rules)
		if (names(arena, &rule->selector, group->leader->block, module))
			return rule;
	return NULL;
}

static bool is_selected(struct converter *c, const struct selector *selector,
			const struct declaration *block)
{
	size_t depth = selector->pattern.module->depth;

	VEC_EACH (struct call_path path, block->folder->paths)
		if (path.root == config_home(c->census->config) &&
		    path.module->depth + (block->kind == DECLARED_CALL) ==
			    depth &&
		    names(c->arena, selector, block, path.module))
			return true;
	return false;
}

static void file_block(struct converter *c, struct str name,
		       const struct declaration *block)
{
	struct declarations *blocks =
		MAP_ENSURE(&c->by_name, name, struct declarations);

	if (block->kind <= DECLARED_CALL)
		VEC_ADD(c->arena, *blocks, block);
}

/*
 * The blocks with the selector's last name; all of them, filed under "*", if
 * that has a wildcard.
 */
static const struct declarations *
candidates_for(struct converter *c, const struct selector *selector)
{
	struct str name = addr_last_name(&selector->pattern);

	if (!c->by_name.count) {
		VEC_EACH (struct folder *folder, c->census->config->folders) {
			VEC_EACH (const struct declaration *block,
				  folder->declarations) {
				file_block(c, block->name, block);
				file_block(c, STR("*"), block);
			}
		}
	}
	return MAP_ENSURE(&c->by_name,
			  str_find(name, STR("*")) ? STR("*") : name,
			  struct declarations);
}

static int refuse_selector(struct converter *c, const struct selector *selector)
{
	const struct folder *folder = config_home(c->census->config);
	const struct module *module = selector->pattern.module;

	for (size_t i = 0; folder && i < module->depth; i++) {
		const struct declaration *call = folder_named(
			c->arena, folder, STR("module"), module->steps[i].name);

		if (call && !call->called)
			return refuse_at(
				c->err, call->node,
				"the source of %s is not a local path, so its code is not here to edit; "
				"convert the module where it is kept, and move this state by --rules",
				call->spelling);
		folder = call ? call->called : NULL;
	}
	return error_refuse(
		c->err,
		"'%.*s' names no block in the .tf files; %s shows those with a count",
		STR_ARG(selector->text),
		c->is_filter ? "--list" : "tfrekey with no arguments");
}

/* Add the block's copies in directories that share its file by symlinks. */
static void add_linked(struct converter *c, struct declarations *blocks,
		       const struct declaration *block)
{
	const struct source *source = source_of_node(block->node);

	for (const struct source *linked = source ? source->next_link : NULL;
	     linked != source; linked = linked->next_link) {
		const struct declaration *same =
			folder_find(linked->folder, str_from(block->spelling));

		if (same && same != block)
			VEC_ADD(c->arena, *blocks, same);
	}
}

static struct declarations selected(struct converter *c,
				    const struct selector *selector)
{
	const struct declarations *candidates;
	struct declarations blocks = { 0 };
	enum key_kind key = selector->regex
				    ? KEY_NONE
				    : addr_last_key(&selector->pattern).kind;

	if (selector->regex || key == KEY_INT || key == KEY_STRING) {
		error_at(
			c->err, NULL,
			"'%.*s' must name whole blocks; give an address without -E, and without its last key",
			STR_ARG(selector->text));
		return blocks;
	}
	candidates = candidates_for(c, selector);
	VEC_EACH (const struct declaration *candidate, *candidates)
		if (is_selected(c, selector, candidate))
			VEC_ADD(c->arena, blocks, candidate);
	if (!blocks.count)
		refuse_selector(c, selector);
	for (size_t i = blocks.count; !c->is_filter && i-- > 0;)
		add_linked(c, &blocks, blocks.items[i]);
	return blocks;
}

/* What the blocks that convert together share, as the key of their request. */
static const void *family_of(const struct counting *counting)
{
	return counting->family	       ? counting->family
	       : counting->same_number ? (const void *)counting->same_number
				       : counting;
}

/* The request of the block's family, which is made if there is none. */
static struct request *request_for(struct converter *c,
				   const struct counting *counting)
{
	const void *family = family_of(counting);
	struct request *request =
		MAP_ENSURE(&c->by_family, BYTES_OF(family), struct request);

	if (!request->counting) {
		request->counting = counting;
		VEC_ADD(c->arena, c->requests, request);
	}
	return request;
}

/*
 * Add the block to its family's request. A rule without --by or --keys adds
 * nothing more. A second rule with an action is allowed only to give the --keys
 * for another call of the module.
 */
static int add_request(struct converter *c, const struct counting *counting,
		       const struct rule *rule)
{
	struct request *request = request_for(c, counting);
	const struct rule *first =
		request->rules.count ? request->rules.items[0] : NULL;

	if ((!rule->by && !rule->has_keys) ||
	    (first && request->rules.items[request->rules.count - 1] == rule))
		return 0;
	if (first && request->counting != counting)
		return refuse_at(
			c->err, counting->block->node,
			"%s follows %s, and takes its keys; leave its own rule out",
			counting->block->spelling,
			request->counting->block->spelling);
	if (first && (!rule->has_keys || !first->has_keys ||
		      counting->block->folder->is_single))
		return refuse_at(
			c->err, counting->block->node,
			"two rules name %s, and its code can have only one key; leave one out",
			counting->block->spelling);
	request->counting = counting;
	VEC_ADD(c->arena, request->rules, rule);
	return 0;
}

static int add_like(struct converter *c, const struct counting *counting,
		    const struct rule *rule)
{
	struct declarations leaders = selected(c, rule->like);
	const struct counting *leader =
		leaders.count ? counting_of(c->census, leaders.items[0]) : NULL;
	const void *family = leader ? family_of(leader) : NULL;
	struct request *request = map_get(&c->by_family, BYTES_OF(family));

	if (!request && error_status(c->err) < 0)
		return -1;
	if (!request)
		return error_refuse(
			c->err,
			"'%s' is not converted here; give it a rule too",
			rule->text.like);
	VEC_ADD(c->arena, request->likes, (struct counting *)counting);
	return 0;
}

static int add_rule(struct converter *c, const struct rule *rule)
{
	struct declarations blocks;

	if (rule->to || rule->shift || rule->via)
		return error_at(
			c->err, NULL,
			"only --by, --keys and --like can be written as for_each; for %s, edit the code and use tfstate-rekey",
			rule->origin);
	blocks = selected(c, &rule->selector);
	VEC_EACH (const struct declaration *block, blocks) {
		const struct counting *counting = counting_of(c->census, block);

		if (!counting)
			return refuse_at(c->err, block->node,
					 "%s has %s; leave it out",
					 block->spelling,
					 hcl_value(block->node, "for_each")
						 ? "for_each already"
						 : "no count");
		if ((rule->like ? add_like : add_request)(c, counting, rule) <
		    0)
			return -1;
	}
	return error_status(c->err);
}

/* Whether a trial of the request is refused for want of a key. */
static bool lacks_key(struct converter *c, struct request request)
{
	struct arena scratch = { 0 };
	bool lacks = conversion_try(&scratch, c, &request, LISTING,
				    NO_ERRORS(&scratch))
			     ->lacks_key;

	arena_release(&scratch);
	return lacks;
}

/*
 * Keys are pinned for a number, and for a list whose items give none. A number
 * that is also the length of a list is pinned if --by or --keys does not give
 * that list's keys.
 */
static void decide_pinning(struct converter *c, struct request *request)
{
	const struct counting *counting = request->counting;
	struct rule_text text = {
		.selector = address_in(c->arena, counting->block, &root_module)
	};
	const struct rule *rule;

	if (counting->count.kind == COUNTS_NUMBER && !request->rules.count)
		text.by = naming_argument(c->arena, c->census, counting);
	rule = text.by ? rule_parse(c->arena, &text, c->err) : NULL;
	if (rule)
		VEC_ADD(c->arena, request->rules, rule);
	request->is_pinned =
		counting->count.kind == COUNTS_NUMBER ||
		(request->rules.count && lacks_key(c, *request) &&
		 (counting->count.number ||
		  lacks_key(c, (struct request){ .counting = counting })));
}

int select_blocks(struct converter *c, struct rule *const *rules, size_t count)
{
	for (int likes = 0; likes <= 1; likes++)
		for (size_t i = 0; i < count; i++)
			if ((rules[i]->like != NULL) == likes &&
			    add_rule(c, rules[i]) < 0)
				return -1;
	VEC_EACH (struct request *request, c->requests)
		decide_pinning(c, request);
	return error_status(c->err);
}

void select_with_linked(struct converter *c, const struct declaration *block)
{
	struct declarations blocks = { 0 };

	VEC_ADD(c->arena, blocks, block);
	add_linked(c, &blocks, block);
	VEC_EACH (const struct declaration *copy, blocks)
		if (counting_of(c->census, copy))
			request_for(c, counting_of(c->census, copy));
}
