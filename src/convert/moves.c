/* The state's side of convert.h: the same keys, as rules for tfstate-rekey. */

#include "base/shell.h"
#include "convert/converter.h"
#include "record/write.h"

/* No code names an instance beyond this by a literal index. */
#define MAX_SPELLED_INDEX 65535

static const char *address_on(struct converter *c, const struct member *member,
			      size_t path)
{
	struct addr addr =
		declaration_addr(c->arena, member->block,
				 member->block->folder->paths.items[path]);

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
			c->arena, block, block->folder->paths.items[path]);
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

static void add_rules_of(struct converter *c, const struct member *member)
{
	struct group *group = member->group;
	bool leads = member == leader_of(group);

	if (leads && has_keys_by_call(group)) {
		add_keys_by_call(c, group);
		return;
	}
	for (size_t path = 0; path < member->block->folder->paths.count;
	     path++) {
		struct rule_text text =
			leads ? group->action
			      : (struct rule_text){ .like = address_on(
							    c, leader_of(group),
							    path) };

		text.selector = address_on(c, member, path);
		add_rule(c, group, text);
	}
}

int make_state_rules(struct converter *c)
{
	for (size_t i = 0; i < c->groups.count; i++)
		for (size_t j = 0; j < c->groups.items[i]->members.count; j++)
			add_rules_of(c, c->groups.items[i]->members.items[j]);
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

void convert_write_rules(struct buf *out, struct converter *converter)
{
	buf_puts(out, may_lack_instances(converter) ? "--missing-ok " : "");
	for (size_t i = 0; i < converter->state_rules.count; i++) {
		const struct rule_text *text =
			&converter->state_rules.items[i]->text;

		buf_printf(out, "%s%s %s %s", i ? " " : "",
			   shell_word(out->arena, text->selector),
			   text->by	? "--by"
			   : text->keys ? "--keys"
					: "--like",
			   shell_word(out->arena, text->by     ? text->by
						  : text->keys ? text->keys
							       : text->like));
	}
	buf_putc(out, '\n');
}

void convert_watch(struct converter *converter, struct watchlist *watchlist)
{
	for (size_t i = 0; i < converter->groups.count; i++)
		rule_watch(converter->groups.items[i]->rule, watchlist);
}

struct recorder {
	struct converter *c;
	struct map seen; /* groups, and their indexes */
	struct buf *out, scratch;
};

static void learn_key(struct recorder *r, struct group *group, struct key from,
		      struct key to)
{
	uint64_t sign[] = { (uintptr_t)group, (uint64_t)from.index };
	struct str *known;

	map_add(&r->seen, BYTES_OF(group));
	if (from.kind != KEY_INT || from.index > MAX_SPELLED_INDEX)
		return;
	while (group->spelled_keys.count <= (size_t)from.index)
		VEC_ADD(r->c->arena, group->spelled_keys, NO_STR);
	known = &group->spelled_keys.items[from.index];
	*known = map_add(&r->seen, BYTES_OF(sign)) ||
				 (known->ptr && str_equal(*known, to.text))
			 ? to.text
			 : NO_STR;
}

/* A module instance gets one move, which also covers what another workspace has in it. */
static void record_claim(struct recorder *r, const struct moves *moves,
			 struct subject subject)
{
	const struct claim *claim = moves_find(moves, subject);
	struct addr from = subject_addr(subject);
	struct group *group =
		claim ? map_get(&r->c->leading, BYTES_OF(claim->origin)) : NULL;

	if (group)
		learn_key(r, group, addr_last_key(&from),
			  addr_last_key(&claim->to));
	if (!claim || addr_equal(&from, &claim->to))
		return;
	change_record_begin(r->out, &r->scratch, "move", &from, &claim->to);
	buf_puts(r->out, "}\n");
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

int convert_move(struct buf *out, struct converter *converter,
		 const struct state *state, bool missing_ok)
{
	struct converter *c = converter;
	struct recorder r = {
		c, { .arena = c->arena }, out, { .arena = c->arena }
	};
	struct moves moves = moves_new(c->arena, state);
	struct relocation relocation = { 0 };

	if (rules_apply(&moves, c->state_rules.items, c->state_rules.count,
			true, c->err) < 0)
		return refuse_absent_leaders(c);
	if (moves_settle(&moves, &relocation, c->err) < 0)
		return -1;
	for (int modules = 0; modules <= 1; modules++)
		for (size_t i = 0; i < subject_count(state, modules); i++)
			record_claim(&r, &moves, subject_at(state, modules, i));
	for (size_t i = 0; !missing_ok && i < c->groups.count; i++)
		if (!map_get(&r.seen, BYTES_OF(c->groups.items[i])))
			error_refuse(
				c->err,
				"the state has no instance of %s; if a moved block is to put them there, apply "
				"that first; if there really is none, pass --missing-ok",
				c->groups.items[i]->action.selector);
	return error_status(c->err);
}
