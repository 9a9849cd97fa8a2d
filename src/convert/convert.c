#include "convert/convert.h"

#include "convert/group.h"
#include "convert/rewrite.h"
#include "convert/uses.h"

bool names_match(const struct selector *selector, struct arena *arena,
		 const struct addr *addr)
{
	const struct module *module = selector->pattern.module;
	struct step *steps = arena_copy(arena, module->steps,
					module->depth * sizeof(*steps));
	struct selector keyless = *selector;

	for (size_t i = 0; i < module->depth; i++)
		steps[i].key = NO_KEY;
	keyless.pattern.module = module_make(arena, steps, module->depth);
	keyless.pattern.key = NO_KEY;
	return selector_match(&keyless, arena, addr, NULL,
			      &(struct error){ .arena = arena }) > 0;
}

static bool is_selected(struct converter *c, const struct selector *selector,
			const struct declaration *block)
{
	for (size_t i = 0;
	     block->kind <= DECLARED_CALL && i < block->folder->paths.count;
	     i++) {
		struct call_path path = block->folder->paths.items[i];
		struct addr addr;

		if (path.root != config_home(c->census->config) ||
		    path.module->depth + (block->kind == DECLARED_CALL) !=
			    selector->pattern.module->depth)
			continue;
		addr = declaration_addr(c->arena, block, path.module);
		if (names_match(selector, c->arena, &addr))
			return true;
	}
	return false;
}

static struct str last_name(const struct addr *addr)
{
	return addr->mode == MODE_MODULE
		       ? addr->module->steps[addr->module->depth - 1].name
		       : addr->name;
}

static void file_block(struct converter *c, struct str name,
		       const struct declaration *block)
{
	struct declarations *blocks =
		MAP_ENSURE(&c->by_name, name, struct declarations);

	VEC_ADD(c->arena, blocks->list, block);
}

/* The blocks with the selector's last name; all of them, filed under "*", if that has a wildcard. */
static const struct declarations *
candidates_for(struct converter *c, const struct selector *selector)
{
	const struct config *config = c->census->config;
	struct str name = last_name(&selector->pattern);
	bool is_filed = c->by_name.count > 0;

	c->by_name.arena = c->arena;
	for (size_t i = 0; !is_filed && i < config->folders.count; i++) {
		const struct declarations *all =
			&config->folders.items[i]->declarations;

		for (size_t j = 0; j < all->list.count; j++) {
			file_block(c, all->list.items[j]->name,
				   all->list.items[j]);
			file_block(c, STR("*"), all->list.items[j]);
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
		const struct declaration *call = folder_find(
			folder,
			str_from(arena_printf(c->arena, "module.%.*s",
					      STR_ARG(module->steps[i].name))));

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
		c->is_planned ? "tfrekey with no arguments" : "--list");
}

/* A file that links share declares the block in each of their directories. */
static void add_twins(struct converter *c, struct declarations *blocks,
		      const struct declaration *block)
{
	const struct source *source = source_of_node(block->node);

	for (const struct source *twin = source ? source->twin : NULL;
	     twin != source; twin = twin->twin) {
		const struct declaration *same =
			folder_find(twin->folder, str_from(block->spelling));

		if (same && same != block)
			VEC_ADD(c->arena, blocks->list, same);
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
	for (size_t i = 0; i < candidates->list.count; i++)
		if (is_selected(c, selector, candidates->list.items[i]))
			VEC_ADD(c->arena, blocks.list,
				candidates->list.items[i]);
	if (!blocks.list.count)
		refuse_selector(c, selector);
	for (size_t i = blocks.list.count; c->is_planned && i-- > 0;)
		add_twins(c, &blocks, blocks.list.items[i]);
	return blocks;
}

/* A second rule for a group is only for the list that another call gives it. */
static int add_to_group(struct converter *c, const struct member *member,
			const struct rule *rule)
{
	struct group *group = member->group;

	if (group->asked.items[group->asked.count - 1] == rule)
		return 0;
	if (member != leader_of(group))
		return refuse_at(
			c->err, member->block->node,
			"%s follows %s, and takes its keys; leave its own rule out",
			member->block->spelling,
			leader_of(group)->block->spelling);
	if (!rule->has_keys || !has_keys_by_call(group))
		return refuse_at(
			c->err, member->block->node,
			"two rules name %s, and its code can have only one key; leave one out",
			member->block->spelling);
	VEC_ADD(c->arena, group->asked, rule);
	return 0;
}

static int add_leaders(struct converter *c, const struct rule *rule)
{
	struct declarations blocks = selected(c, &rule->selector);

	for (size_t i = 0; i < blocks.list.count; i++) {
		const struct declaration *block = blocks.list.items[i];
		const struct member *member = member_of(c, block);

		if (member ? add_to_group(c, member, rule) < 0
			   : group_add(c, block,
				       (struct rule_text){
					       .by = rule->text.by,
					       .keys = rule->text.keys }) < 0)
			return -1;
		if (!member)
			VEC_ADD(c->arena,
				c->groups.items[c->groups.count - 1]->asked,
				rule);
	}
	return error_status(c->err);
}

static int add_followers(struct converter *c, const struct rule *rule)
{
	struct declarations blocks = selected(c, &rule->selector),
			    leaders = selected(c, rule->like);
	const struct member *leader =
		leaders.list.count ? member_of(c, leaders.list.items[0]) : NULL;

	if (error_status(c->err) < 0)
		return -1;
	if (!leader)
		return error_refuse(
			c->err,
			"'%s' is not converted here; give it a rule too",
			rule->text.like);
	for (size_t i = 0; i < blocks.list.count; i++)
		if (group_join(c, leader->group, blocks.list.items[i]) < 0)
			return -1;
	return 0;
}

int convert_groups(struct converter *c)
{
	for (size_t i = 0; i < c->groups.count; i++) {
		const struct group *group = c->groups.items[i];

		if (group_check(c, group) < 0)
			return -1;
		for (size_t j = 0; j < group->members.count; j++)
			choose_form(c, group->members.items[j]);
	}
	return rewrite_blocks(c, NULL);
}

int convert_rules(struct converter *c, struct rule *const *rules, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (rules[i]->to || rules[i]->shift || rules[i]->via)
			return error_at(
				c->err, NULL,
				"only --by, --keys and --like can be written as for_each; "
				"for %s, edit the code and use tfstate-rekey",
				rules[i]->origin);
		if (!rules[i]->like && add_leaders(c, rules[i]) < 0)
			return -1;
	}
	for (size_t i = 0; i < count; i++)
		if (rules[i]->like && add_followers(c, rules[i]) < 0)
			return -1;
	return convert_groups(c);
}

/* With no plan to show it, such a call would go without its moves. */
static int check_computed_calls(struct converter *c)
{
	const struct config *config = c->census->config;
	const struct hcl *computed = NULL;

	for (size_t i = 0; !computed && i < config->folders.count; i++)
		computed = config->folders.items[i]->computed_source;
	for (size_t i = 0; computed && i < c->groups.count; i++)
		for (size_t j = 0; j < c->groups.items[i]->members.count; j++)
			if (c->groups.items[i]
				    ->members.items[j]
				    ->block->folder != config_home(config))
				return refuse_at(
					c->err, computed,
					"this source is computed, so it may be a module that converts; "
					"spell it out, or use tfrekey, whose plans show that");
	return 0;
}

struct converter *convert_begin(struct arena *arena,
				const struct config *config,
				struct rule *const *rules, size_t count,
				struct error *err)
{
	struct converter *c =
		converter_new(arena, census_take(arena, config), err);

	if (convert_rules(c, rules, count) < 0 || check_computed_calls(c) < 0 ||
	    make_state_rules(c, config_home(config)) < 0)
		return NULL;
	return c;
}

int convert_edit(struct converter *converter, struct edits *edits)
{
	converter->is_trial = false;
	return rewrite_blocks(converter, edits);
}
