#include "convert/group.h"

#include "base/bounds.h"
#include "convert/key.h"
#include "convert/offer.h"

struct converter *converter_new(struct arena *arena, struct census *census,
				struct error *err)
{
	struct converter *c = NEW(arena, struct converter, 1);

	*c = (struct converter){ arena,
				 census,
				 .members = { .arena = arena },
				 .names = { .arena = arena },
				 .leading = { .arena = arena },
				 .is_trial = true,
				 .err = err };
	return c;
}

static struct helper *keyring_for(struct converter *c, struct group *group,
				  const struct member *member)
{
	const struct counting *counting = member->counting;
	struct buf sign = { .arena = c->arena };
	struct helper *keys;

	buf_add(&sign, BYTES_OF(member->block->folder));
	for (size_t i = 0; i < counting->conditions.count; i++) {
		buf_puts(&sign, counting->conditions.items[i].is_negated
					? "\n!"
					: "\n?");
		buf_add(&sign,
			hcl_text(c->arena, counting->conditions.items[i].node,
				 HCL_AS_A_SIGN));
	}
	keys = MAP_ENSURE(&group->keyrings, buf_str(&sign), struct helper);
	if (!keys->owner)
		keys->owner = member;
	return keys;
}

static void add_member(struct converter *c, struct group *group,
		       const struct counting *counting)
{
	struct member *member = MAP_ENSURE(
		&c->members, BYTES_OF(counting->block), struct member);

	*member = (struct member){ counting->block, counting, group,
				   .list = { .owner = member } };
	member->keys = keyring_for(c, group, member);
	VEC_ADD(c->arena, group->members, member);
}

static bool is_read_by_key(const struct group *group,
			   const struct declaration *block)
{
	const struct declarations *data = &group->key.origins.data;

	for (size_t i = 0; i < data->list.count; i++)
		if (data->list.items[i] == block)
			return true;
	return false;
}

/* Another module has no name for anything but the list that it was given. */
static bool can_follow(const struct group *group,
		       const struct counting *counting)
{
	const struct counting *leader = leader_of(group)->counting;
	const struct folder *folder = counting->block->folder;

	if (counting->kind != leader->kind ||
	    counting->block->kind == DECLARED_EPHEMERAL ||
	    is_read_by_key(group, counting->block))
		return false;
	return folder == leader->block->folder ||
	       (group->key.tree && group->key.is_closed && folder->is_single &&
		leader->block->folder->is_single);
}

static void add_followers(struct converter *c, struct group *group,
			  const struct declarations *blocks)
{
	for (size_t i = 0; blocks && i < blocks->list.count; i++) {
		const struct counting *counting =
			counting_of(c->census, blocks->list.items[i]);

		if (!member_of(c, counting->block) &&
		    can_follow(group, counting))
			add_member(c, group, counting);
	}
}

static void add_neighbours(struct converter *c, struct group *group,
			   size_t first)
{
	for (size_t i = first; i < group->members.count; i++)
		add_followers(c, group,
			      &group->members.items[i]->counting->neighbours);
}

static int check_count(struct converter *c, const struct declaration *block)
{
	const struct counting *counting = counting_of(c->census, block);

	if (!counting)
		return refuse_at(
			c->err, block->node,
			hcl_value(block->node, "for_each")
				? "%s has for_each already; to change its keys, edit it and use tfstate-rekey"
				: "%s has no count, so there is nothing to convert",
			block->spelling);
	if (counting->kind == COUNTS_A_TOGGLE)
		return refuse_at(
			c->err, counting->attribute,
			"the count of %s is a toggle, 0 or 1, so no instance can shift; leave it as it is",
			block->spelling);
	if (!block->folder->paths.count)
		return refuse_at(
			c->err, block->node,
			"this module is called in more ways than the limit of %d; convert it by hand",
			MAX_CALL_PATHS);
	return 0;
}

static int find_key(struct converter *c, struct group *group)
{
	const struct counting *counting = leader_of(group)->counting;
	struct rule_text *action = &group->action;
	struct addr addr = declaration_addr(
		c->arena, counting->block,
		usual_path(c->census->config, counting->block->folder));

	if (!action->by && !action->keys) {
		struct action_offer offer =
			offer_action(c->arena, c->census, counting);

		*action = (struct rule_text){ .by = offer.by,
					      .keys = offer.keys };
		if (offer.rank == OFFER_NONE)
			return refuse_at(
				c->err, counting->attribute,
				"no argument of %s holds an item of a list or a name "
				"that could be its key; give --by PATH, or --keys A,B,C",
				counting->block->spelling);
	}
	action->selector = addr_text(c->arena, &addr);
	group->rule = rule_parse(c->arena, action, c->err);
	if (!group->rule)
		return -1;
	if (group->rule->by)
		return key_from_template(c->arena, c->census, counting,
					 group->rule->by, &group->key, c->err);
	return key_from_list(c->arena, counting, group->rule, &group->key,
			     c->err);
}

static void note_spelled_keys(struct converter *c, struct group *group)
{
	struct items items = { 0 };

	if (has_keys_by_call(group))
		return;
	if (group->key.is_item && !group->key.wrapper.len)
		items = literal_items(c->arena, leader_of(group)->counting,
				      false);
	else if (hcl_is(group->key.tree, HCL_MEMBER, "name") &&
		 group->key.has_item && !group->key.wrapper.len &&
		 list_indexed(group->key.tree->child) &&
		 item_wrapper(c->arena, leader_of(group)->counting,
			      group->key.tree->child)
			 .ptr)
		items = literal_names(c->arena, leader_of(group)->counting);
	for (size_t i = 0; i < group->rule->keys.count; i++)
		VEC_ADD(c->arena, group->spelled_keys,
			group->rule->keys.items[i]);
	for (size_t i = group->spelled_keys.count; i < items.list.count; i++)
		VEC_ADD(c->arena, group->spelled_keys, items.list.items[i]);
}

int group_add(struct converter *c, const struct declaration *block,
	      struct rule_text action)
{
	struct group *group = NEW(c->arena, struct group, 1);
	const struct counting *counting = counting_of(c->census, block);

	if (check_count(c, block) < 0)
		return -1;
	group->action = action;
	group->keyrings.arena = group->learnt.arena = c->arena;
	VEC_ADD(c->arena, c->groups, group);
	add_member(c, group, counting);
	group->pins.owner = leader_of(group);
	if (find_key(c, group) < 0)
		return -1;
	note_spelled_keys(c, group);
	if (counting->identity.ptr)
		add_followers(
			c, group,
			map_get(&c->census->by_identity, counting->identity));
	add_neighbours(c, group, 0);
	return 0;
}

int group_join(struct converter *c, struct group *group,
	       const struct declaration *block)
{
	const struct counting *counting = counting_of(c->census, block),
			      *leader = leader_of(group)->counting;
	const struct member *member = member_of(c, block);

	if (member && member->group == group)
		return 0;
	if (check_count(c, block) < 0)
		return -1;
	if (member || !can_follow(group, counting) ||
	    !counts_a_literal(leader) ||
	    hcl_whole_number(counting->over) != hcl_whole_number(leader->over))
		return refuse_at(
			c->err, counting->attribute,
			"%s is not counted as %s is, so it cannot take its keys; give it --by or --keys",
			block->spelling, leader->block->spelling);
	add_member(c, group, counting);
	add_neighbours(c, group, group->members.count - 1);
	return 0;
}

static bool is_name_byte(char c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

/* Where `text` has `word` with no more of a name on either side; or NULL. */
static const char *find_word(struct str text, struct str word)
{
	for (struct str rest = text; rest.len;) {
		const char *at = str_find(rest, word);

		if (!at || ((at == text.ptr || !is_name_byte(at[-1])) &&
			    (at + word.len == str_end(text) ||
			     !is_name_byte(at[word.len]))))
			return at;
		rest = str_between(at + 1, str_end(text));
	}
	return NULL;
}

static int refuse_in(struct converter *c, const struct source *source,
		     const char *at, const char *what, const char *remedy)
{
	size_t line, column;

	text_position(source->input.text, at, &line, &column);
	return error_refuse(
		c->err,
		"%s:%zu: %s, and this kind of file is not rewritten; %s",
		source->input.name, line, what, remedy);
}

/* Left as it is, try(x[0].id, "none") would not even fail. */
static int check_other_files(struct converter *c,
			     const struct declaration *block,
			     const struct folder *folder)
{
	struct str type = str_from(arena_printf(c->arena, "\"%.*s\"",
						STR_ARG(block->type))),
		   name = str_from(arena_printf(c->arena, "\"%.*s\"",
						STR_ARG(block->name)));

	for (size_t i = 0; i < folder->others.count; i++) {
		const struct source *source = folder->others.items[i];
		struct str text = source->input.text;
		const char *at = find_word(text, str_from(block->spelling));

		if (!at && folder == block->folder &&
		    str_ends(str_from(source->input.name), STR(".json")) &&
		    str_find(text, type))
			at = str_find(text, name);
		if (at)
			return refuse_in(
				c, source, at,
				arena_printf(c->arena, "this refers to %s",
					     block->spelling),
				"move this file away, convert, and then edit it by hand");
	}
	return 0;
}

static int check_member(struct converter *c, const struct member *member)
{
	const struct declaration *block = member->block;
	const struct folder *root = config_home(c->census->config);
	const struct source *source = source_of_node(block->node);

	if (!c->is_planned && !c->is_listing && source &&
	    source->twin != source)
		return refuse_at(
			c->err, block->node,
			"%s is the same file, and would change without its moves; use tfrekey, which follows links",
			source->twin->input.name);
	if (!source)
		return refuse_at(
			c->err, block->node,
			"%s is declared in JSON, which is not rewritten; convert it by hand",
			block->spelling);
	if (block->again)
		return refuse_at(
			c->err, block->again,
			"%s is declared here again, and Terraform would use this count; "
			"merge the two blocks first",
			block->spelling);
	for (const struct folder *folder = block->folder;
	     folder->callers.list.count;
	     folder = folder->callers.list.items[0]->folder)
		for (size_t i = 0; i < folder->callers.list.count; i++)
			if (member_of(c, folder->callers.list.items[i]))
				return refuse_at(
					c->err, block->node,
					"%s is inside %s, which converts too; convert one, apply, and then the other",
					block->spelling,
					folder->callers.list.items[i]
						->spelling);
	if (block->folder != root && check_other_files(c, block, root) < 0)
		return -1;
	return check_other_files(c, block, block->folder);
}

/* Such as length(var.names) - 1. Only the first few are worth the search. */
static void warn_of_near_misses(struct converter *c,
				const struct declaration *source)
{
	for (size_t i = 0; source && i < source->mentions.count &&
			   c->err->warnings.count < MESSAGES_KEPT;
	     i++) {
		const struct hcl *attribute =
			hcl_enclosing(source->mentions.items[i], HCL_ATTRIBUTE);
		const struct declaration *block = declared_by(
			c->arena, source->folder, attribute->parent);
		const struct counting *counting = counting_of(c->census, block);

		if (counting && counting->attribute == attribute &&
		    counting->kind != COUNTS_A_TOGGLE && !member_of(c, block) &&
		    map_add(&c->names, BYTES_OF(block)))
			error_warn(
				c->err,
				"%s: %s keeps its count, which differs from that of the converted blocks, so its instances still shift",
				hcl_place(c->arena, attribute),
				block->spelling);
	}
}

int group_check(struct converter *c, const struct group *group)
{
	const struct member *leader = leader_of(group);
	const struct folder *folder = leader->block->folder;

	for (size_t i = 0; i < group->members.count; i++)
		if (check_member(c, group->members.items[i]) < 0)
			return -1;
	if (c->is_listing)
		return 0;
	warn_of_near_misses(c, leader->block);
	warn_of_near_misses(c, mentioned(folder, leader->counting->over));
	if (group->key.origins.varying && !c->is_planned)
		error_warn(
			c->err,
			"the keys depend on %.*s, so these moves fit one set of variables; "
			"if other workspaces use this code, use tfrekey, which plans each",
			STR_ARG(group->key.origins.varying->kind == HCL_NAME
					? group->key.origins.varying->parent
						  ->text
					: group->key.origins.varying->text));
	if (!group->key.tree && !counts_a_literal(leader->counting))
		error_warn(
			c->err,
			"%s: the keys are pinned in the code; a higher count makes no instance until you add a key for it",
			hcl_place(c->arena, leader->counting->attribute));
	if (str_starts(str_from(folder->path), STR("..")) && !c->is_planned)
		error_warn(
			c->err,
			"%s lies outside this directory; any other root module that calls it needs these moves too",
			folder->path);
	return 0;
}
