/* The state's side of convert.h: the same keys, as rules for tfstate-rekey. */

#include "base/shell.h"
#include "convert/converter.h"
#include "record/write.h"

/* No code names an instance beyond this by a literal index. */
#define MAX_SPELLED_INDEX 65535

static const char *address_on(struct converter *c, const struct member *member,
			      const struct module *path)
{
	struct addr addr = declaration_addr(c->arena, member->block, path);

	return addr_text(c->arena, &addr);
}

static void add_rule(struct converter *c, struct group *group,
		     struct rule_text text)
{
	struct rule *rule = rule_parse(c->arena, &text, c->err);

	if (!rule)
		return;
	VEC_ADD(c->arena, c->state_rules, rule);
	if (!rule->like)
		*map_at(&c->leading, BYTES_OF(rule->origin)) = group;
}

static void add_keys_by_call(struct converter *c, struct group *group)
{
	const struct declaration *block = leader_of(group)->block;

	for (size_t path = 0; path < block->folder->paths.count; path++) {
		struct addr addr = declaration_addr(
			c->arena, block,
			block->folder->paths.items[path].module);
		bool is_given = false;

		for (size_t i = 0; i < group->asked.count; i++)
			is_given |=
				names_match(&group->asked.items[i]->selector,
					    c->arena, &addr);
		if (!is_given)
			refuse_at(
				c->err, block->node,
				"%s converts too, and may have another list; add a rule with --keys for it",
				addr_text(c->arena, &addr));
	}
	for (size_t i = 0; i < group->asked.count; i++)
		add_rule(c, group,
			 (struct rule_text){
				 .selector =
					 group->asked.items[i]->text.selector,
				 .keys = i ? group->asked.items[i]->text.keys
					   : group->action.keys });
}

/* A follower in another module has one path, and so has its leader. */
static void add_rules_of(struct converter *c, const struct member *member,
			 const struct folder *root)
{
	struct group *group = member->group;
	const struct member *leader = leader_of(group);
	const struct folder *folder = member->block->folder;

	if (member == leader && has_keys_by_call(group) && !c->is_planned) {
		add_keys_by_call(c, group);
		return;
	}
	for (size_t i = 0; i < folder->paths.count; i++) {
		struct rule_text text = group->action;

		if (folder->paths.items[i].root != root)
			continue;
		if (member != leader)
			text = (struct rule_text){
				.like = address_on(
					c, leader,
					leader->block->folder->paths.items[i]
						.module)
			};
		text.selector =
			address_on(c, member, folder->paths.items[i].module);
		add_rule(c, group, text);
	}
}

int make_state_rules(struct converter *c, const struct folder *root)
{
	c->state_rules.count = 0;
	for (size_t i = 0; i < c->groups.count; i++)
		for (size_t j = 0; j < c->groups.items[i]->members.count; j++)
			add_rules_of(c, c->groups.items[i]->members.items[j],
				     root);
	return error_status(c->err);
}

static bool may_lack_instances(const struct converter *c)
{
	for (size_t i = 0; i < c->groups.count; i++) {
		const struct group *group = c->groups.items[i];

		if (group->keyrings.count > 1 &&
		    leader_of(group)->block->folder->is_single)
			for (size_t j = 0; j < group->members.count; j++)
				if (group->members.items[j]
					    ->counting->conditions.count)
					return true;
		if (!leader_of(group)->block->folder->is_single)
			return true;
	}
	return false;
}

/* Whether a probe gives the keys that this rule would. */
static bool is_probed(const struct converter *c, const struct rule *rule)
{
	const struct group *group =
		map_get(&c->leading, BYTES_OF(rule->origin));

	return c->is_planned && group && is_keyed_by_list(group);
}

void write_state_rules(struct buf *out, const struct converter *c)
{
	buf_puts(out, may_lack_instances(c) ? "--missing-ok " : "");
	for (size_t i = 0; i < c->state_rules.count; i++) {
		const struct rule_text *text = &c->state_rules.items[i]->text;
		const char *value = text->by	 ? text->by
				    : text->keys ? text->keys
						 : text->like;

		buf_printf(out, "%s%s %s %s", i ? " " : "",
			   shell_word(out->arena, text->selector),
			   text->by	? "--by"
			   : text->keys ? "--keys"
					: "--like",
			   is_probed(c, c->state_rules.items[i])
				   ? "KEY,..."
				   : shell_word(out->arena, value));
	}
}

void convert_write_rules(struct buf *out, struct converter *converter)
{
	write_state_rules(out, converter);
	buf_putc(out, '\n');
}

void convert_watch(struct converter *converter, struct watchlist *watchlist)
{
	for (size_t i = 0; i < converter->groups.count; i++)
		rule_watch(converter->groups.items[i]->rule, watchlist);
}

void learn_key(struct converter *c, struct group *group, struct key from,
	       struct key to)
{
	struct str *known;

	group->has_instances = true;
	if (from.kind != KEY_INT || from.index > MAX_SPELLED_INDEX)
		return;
	while (group->spelled_keys.count <= (size_t)from.index)
		VEC_ADD(c->arena, group->spelled_keys, NO_STR);
	known = &group->spelled_keys.items[from.index];
	*known = map_add(&group->learnt, BYTES_OF(from.index)) ||
				 (known->ptr && str_equal(*known, to.text))
			 ? to.text
			 : NO_STR;
}

/* The rules' own message speaks of a --like that the user never typed. */
static int refuse_absent_leaders(struct converter *c)
{
	for (size_t i = 0; i < c->groups.count; i++) {
		const struct group *group = c->groups.items[i];
		const struct member *leader = leader_of(group);

		for (size_t j = 1; j < group->members.count; j++)
			if (group->members.items[j]
				    ->counting->conditions.count <
			    leader->counting->conditions.count)
				return refuse_at(
					c->err, leader->counting->attribute,
					"%s has no instances in some call of its module, so %s gets no keys there; "
					"name the latter in the rule instead",
					leader->block->spelling,
					group->members.items[j]
						->block->spelling);
	}
	return -1;
}

int settle_moves(struct converter *c, struct moves *moves,
		 struct relocation *relocation)
{
	VEC(struct rule *) rules = { 0 };

	for (size_t i = 0; i < c->state_rules.count; i++)
		if (!is_probed(c, c->state_rules.items[i]))
			VEC_ADD(c->arena, rules, c->state_rules.items[i]);
	if (rules_apply(moves, rules.items, rules.count, true, c->err) < 0)
		return refuse_absent_leaders(c);
	for (int modules = 0; modules <= 1; modules++) {
		for (size_t i = 0; i < subject_count(moves->state, modules);
		     i++) {
			struct subject subject =
				subject_at(moves->state, modules, i);
			const struct claim *claim = moves_find(moves, subject);
			struct group *group =
				claim ? map_get(&c->leading,
						BYTES_OF(claim->origin))
				      : NULL;
			struct addr from = subject_addr(subject);

			if (group)
				learn_key(c, group, addr_last_key(&from),
					  addr_last_key(&claim->to));
		}
	}
	return moves_settle(moves, relocation, c->err);
}

/* A module instance gets one move, which also covers what another workspace has in it. */
struct changes claimed_moves(const struct moves *moves)
{
	struct changes changes = { 0 };

	for (int modules = 0; modules <= 1; modules++) {
		for (size_t i = 0; i < subject_count(moves->state, modules);
		     i++) {
			struct subject subject =
				subject_at(moves->state, modules, i);
			const struct claim *claim = moves_find(moves, subject);
			struct addr from = subject_addr(subject);

			if (claim && !addr_equal(&from, &claim->to))
				VEC_ADD(moves->arena, changes.list,
					(struct change){
						STR("move"),
						arena_copy(moves->arena, &from,
							   sizeof(from)),
						.to = &claim->to });
		}
	}
	return changes;
}

int check_instances(struct converter *c)
{
	for (size_t i = 0; i < c->groups.count; i++) {
		const struct group *group = c->groups.items[i];

		if (!group->has_instances &&
		    path_from_home(c->census->config,
				   leader_of(group)->block->folder))
			error_refuse(
				c->err,
				"the state has no instance of %s; if a moved block is to put them there, apply "
				"that first; if there really is none, pass --missing-ok",
				group->action.selector);
	}
	return error_status(c->err);
}

int convert_move(struct buf *out, struct converter *converter,
		 const struct state *state, bool missing_ok)
{
	struct moves moves = moves_new(converter->arena, state);
	struct buf scratch = { .arena = converter->arena };
	struct relocation relocation = { 0 };
	struct changes changes;

	if (settle_moves(converter, &moves, &relocation) < 0)
		return -1;
	changes = claimed_moves(&moves);
	for (size_t i = 0; i < changes.list.count; i++) {
		change_record_open(out, &scratch, &changes.list.items[i]);
		buf_puts(out, "}\n");
	}
	return missing_ok ? 0 : check_instances(converter);
}
