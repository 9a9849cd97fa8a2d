/* convert_as_refactoring() of convert.h. */

#include "convert/converter.h"

#include "convert/group.h"
#include "convert/rewrite.h"

static int edit(void *context, bool is_trial, struct edits *edits)
{
	struct converter *c = context;

	c->is_trial = is_trial;
	if (!is_trial && !c->has_seen_state && !c->options.may_lack_state)
		return error_refuse(
			c->err,
			"no root that uses this code has a state; pass --no-plan for a module whose "
			"callers are elsewhere, or --missing-ok if nothing was ever applied");
	if (!is_trial && c->has_seen_state && !c->options.missing_ok &&
	    check_instances(c) < 0)
		return -1;
	for (size_t i = 0; !is_trial && i < c->groups.count; i++) {
		const struct group *group = c->groups.items[i];

		if (group->has_other_keys && !group->has_given_keys &&
		    path_from_home(c->census->config,
				   leader_of(group)->block->folder))
			return refuse_at(
				c->err, leader_of(group)->counting->attribute,
				"%s is keyed by its list, so --keys must give that list's items, in its order",
				leader_of(group)->block->spelling);
	}
	return rewrite_blocks(c, edits);
}

/* Whether the readings, which are those of one module instance, are what some --keys gave. */
static bool are_given_keys(const struct group *group,
			   const struct reading *first, size_t count)
{
	for (size_t i = 0; i <= group->asked.count; i++) {
		const struct rule *rule =
			i ? group->asked.items[i - 1] : group->rule;
		size_t same = 0;

		while (same < count && same < rule->keys.count &&
		       str_equal(json_string(first[same].value),
				 rule->keys.items[same]))
			same++;
		if (same == count && same == rule->keys.count)
			return true;
	}
	return false;
}

static int claim_reading(struct converter *c, struct moves *moves,
			 struct group *group, const struct reading *reading)
{
	const struct declaration *block = leader_of(group)->block;
	struct addr from = declaration_addr(c->arena, block, reading->module);
	struct claim claim = { .origin = group->rule->origin, .is_rule = true };
	struct subject subject = { 0 };

	if (!json_string(reading->value).ptr)
		return refuse_at(
			c->err, leader_of(group)->counting->attribute,
			"an item of this list is sensitive, null, or not known before an apply; give --by");
	from = addr_with_last_key(c->arena, &from, INT_KEY(reading->index));
	claim.key = STRING_KEY(reading->value->text);
	claim.to = addr_with_last_key(c->arena, &from, claim.key);
	if (block->kind == DECLARED_CALL)
		subject.module = state_find_module(moves->state, from.module);
	else if (state_find_instance(moves->state, &from))
		subject = subject_of_instance(
			state_find_instance(moves->state, &from));
	if (!subject.module)
		return 0;
	learn_key(c, group, INT_KEY(reading->index), claim.key);
	return moves_claim(moves, subject, &claim, c->err);
}

static int claim_readings(struct converter *c, struct moves *moves,
			  const struct readings *readings)
{
	const struct reading *all = readings->list.items;

	for (size_t first = 0, end = 0; first < readings->list.count;
	     first = end) {
		struct group *group = c->probed.items[all[first].probe];

		for (; end < readings->list.count &&
		       all[end].probe == all[first].probe &&
		       module_equal(all[end].module, all[first].module);
		     end++)
			if (claim_reading(c, moves, group, &all[end]) < 0)
				return -1;
		if (are_given_keys(group, all + first, end - first))
			group->has_given_keys = true;
		else
			group->has_other_keys = true;
	}
	return 0;
}

static bool depends_on_caller(const struct group *group,
			      const struct folder *folder)
{
	const struct declarations *variables = &group->key.origins.variables;

	for (size_t i = 0; i < variables->list.count; i++)
		if (variables->list.items[i]->folder == folder)
			return true;
	return false;
}

static bool depends_on_run(const struct group *group)
{
	return group->key.origins.is_of_the_run ||
	       group->key.origins.data.list.count;
}

static const struct declaration *find_block(struct arena *arena,
					    const struct folder *folder,
					    struct str type, struct str name)
{
	return folder_find(
		folder, str_from(arena_printf(arena, "%.*s.%.*s", STR_ARG(type),
					      STR_ARG(name))));
}

static const struct addr *below(struct arena *arena, const struct addr *addr,
				size_t depth)
{
	struct addr *inner = arena_copy(arena, addr, sizeof(*addr));

	inner->module = module_join(arena, &root_module, addr->module, depth);
	return inner;
}

/*
 * A block goes into the innermost module that decides the keys by itself. If
 * module.app passes on its own local list to module.app.module.dns, that is module.app.
 */
static struct placed_move place(struct converter *c, const struct folder *root,
				struct change move)
{
	const struct addr *from = move.from;
	size_t depth = from->module->depth - (from->mode == MODE_MODULE);
	const struct folder **folders =
		NEW(c->arena, const struct folder *, depth + 1);
	const struct member *member;

	folders[0] = root;
	for (size_t i = 0; i < depth; i++)
		folders[i + 1] = find_block(c->arena, folders[i], STR("module"),
					    from->module->steps[i].name)
					 ->called;
	member = member_of(
		c, from->mode == MODE_MODULE
			   ? find_block(c->arena, folders[depth], STR("module"),
					from->module->steps[depth].name)
			   : find_block(c->arena, folders[depth], from->type,
					from->name));
	if (member->block->folder != leader_of(member->group)->block->folder ||
	    depends_on_run(member->group))
		depth = 0;
	while (depth && depends_on_caller(member->group, folders[depth]))
		depth--;
	if (!depth && (depends_on_run(member->group) ||
		       depends_on_caller(member->group, root)))
		return (struct placed_move){ NULL, move };
	move.from = below(c->arena, move.from, depth);
	move.to = below(c->arena, move.to, depth);
	return (struct placed_move){ folders[depth], move };
}

static int move(void *context, const struct evidence *evidence,
		struct relocation *relocation, struct placed_moves *blocks)
{
	struct converter *c = context;
	struct moves moves = moves_new(c->arena, evidence->state);
	struct changes changes;

	c->has_seen_state = true;
	if (make_state_rules(c, evidence->root->folder) < 0 ||
	    claim_readings(c, &moves, &evidence->readings) < 0 ||
	    settle_moves(c, &moves, relocation) < 0)
		return -1;
	changes = claimed_moves(&moves);
	for (size_t i = 0; i < changes.list.count; i++)
		if (changes.list.items[i].from->mode != MODE_DATA)
			VEC_ADD(c->arena, blocks->list,
				place(c, evidence->root->folder,
				      changes.list.items[i]));
	return 0;
}

static const char *rules(void *context, const struct root *root)
{
	struct converter *c = context;
	struct buf text = { .arena = c->arena };

	make_state_rules(c, root->folder);
	write_state_rules(&text, c);
	return buf_cstr(&text);
}

/* Whether one module spells all the keys, whatever calls it. */
static bool is_fixed(const struct group *group)
{
	for (size_t i = 0; i < group->members.count; i++)
		if (group->members.items[i]->block->folder !=
		    leader_of(group)->block->folder)
			return false;
	return group->spelled_keys.count &&
	       !group->key.origins.variables.list.count &&
	       !depends_on_run(group);
}

static void add_fixed(struct converter *c, const struct member *member,
		      struct placed_moves *blocks)
{
	struct addr whole =
		declaration_addr(c->arena, member->block, &root_module);

	for (size_t i = 0;
	     whole.mode != MODE_DATA && i < member->group->spelled_keys.count;
	     i++) {
		struct addr *ends = NEW(c->arena, struct addr, 2);

		ends[0] = addr_with_last_key(c->arena, &whole,
					     INT_KEY((int64_t)i));
		ends[1] = addr_with_last_key(
			c->arena, &whole,
			STRING_KEY(member->group->spelled_keys.items[i]));
		VEC_ADD(c->arena, blocks->list,
			(struct placed_move){
				member->block->folder,
				{ STR("move"), &ends[0], .to = &ends[1] } });
	}
}

/* Its count says which instances exist, and so which of them need a move. */
static void add_variables(struct converter *c, const struct member *member,
			  struct declarations *variables)
{
	struct origins origins = { .variables = *variables };

	if (member == leader_of(member->group))
		trace_origins(c->arena, member->block->folder,
			      member->group->key.tree, NULL, &origins);
	trace_origins(c->arena, member->block->folder,
		      member->counting->attribute->child, NULL, &origins);
	*variables = origins.variables;
}

static void add_group(struct converter *c, struct group *group,
		      struct refactoring *refactoring)
{
	const struct member *leader = leader_of(group);
	bool has_fixed_keys = is_fixed(group);

	refactoring->needs_values |= !has_fixed_keys;
	for (size_t i = 0; i < group->members.count; i++) {
		if (has_fixed_keys)
			add_fixed(c, group->members.items[i],
				  &refactoring->fixed);
		else
			add_variables(c, group->members.items[i],
				      &refactoring->variables);
	}
	if (!is_keyed_by_list(group))
		return;
	VEC_ADD(c->arena, c->probed, group);
	VEC_ADD(c->arena, refactoring->probes.list,
		(struct probe){ leader->block->folder,
				leader->counting->attribute->child->text,
				str_from(arena_printf(
					c->arena, "tostring(%.*s)",
					STR_ARG(group->key.tree->text))) });
}

int convert_as_refactoring(struct arena *arena, const struct config *config,
			   struct rule *const *given, size_t count,
			   struct convert_options options,
			   struct refactoring *refactoring, struct error *err)
{
	struct converter *c =
		converter_new(arena, census_take(arena, config), err);

	c->is_planned = true;
	c->options = options;
	if (convert_rules(c, given, count) < 0)
		return -1;
	*refactoring = (struct refactoring){ c, edit, move, .rules = rules };
	convert_watch(c, &refactoring->watchlist);
	for (size_t i = 0; i < c->groups.count; i++)
		add_group(c, c->groups.items[i], refactoring);
	return 0;
}
