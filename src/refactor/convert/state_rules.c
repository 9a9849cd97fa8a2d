/*
 * Expresses the conversion's moves as rules for tfstate-rekey, which reads the
 * keys from a state:
 *
 *   aws_instance.web --by tags.Name aws_eip.web --like aws_instance.web
 *
 * Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "json/text.h"

/* The path of an argument that holds the item, or that field of it; or NULL. */
static const char *path_of_part(const struct conversion *v,
				const struct member *member, struct str field)
{
	VEC_EACH (const struct use *use, member->uses) {
		const struct view *view = &use->access.view;
		bool is_item = use->kind == USE_ITEM && !use->field.ptr &&
			       !*view->steps && view->order != ORDER_VALUES;
		bool is_field = use->field.ptr && field.ptr &&
				str_equal(use->field, field);
		struct buf path = { .arena = v->arena };

		if ((!is_item && !is_field) ||
		    !argument_path(
			    &path, v->converter->census, member->counting,
			    is_item ? use->access.node : use->field_node))
			continue;
		if (is_item && field.ptr)
			path_add_name(&path, field);
		return buf_cstr(&path);
	}
	return NULL;
}

/* The --by that reads the key from the member's attributes, or NULL. */
static const char *template_of_key(const struct conversion *v,
				   const struct member *member)
{
	const struct group *group = member->group;
	struct buf template = { .arena = v->arena };

	if (!group->fields.count && group->shape != SHAPE_OBJECTS)
		return path_of_part(v, member, NO_STR);
	VEC_EACH (struct field field, group->fields) {
		const char *path = path_of_part(v, member, field.name);

		if (!path || group->fields.count == 1)
			return path;
		buf_printf(&template, "%s{%s}", template.len ? "-" : "", path);
	}
	return template.len ? buf_cstr(&template) : NULL;
}

/* As a,b,c if --keys reads that back the same, and else as JSON. */
static const char *keys_argument(struct arena *arena, const struct keys *keys)
{
	struct buf plain = { .arena = arena }, json = plain;
	bool is_plain = keys->count > 0;

	buf_putc(&json, '[');
	for (size_t i = 0; i < keys->count; i++) {
		struct str key = keys->items[i];

		is_plain &= key.len && !str_is(key, "null");
		for (size_t j = 0; j < key.len; j++)
			is_plain &= key.ptr[j] > ' ' &&
				    !strchr(",\"'[", key.ptr[j]);
		buf_printf(&plain, "%s%.*s", i ? "," : "", STR_ARG(key));
		json_separate(&json);
		json_quote(&json, key);
	}
	buf_putc(&json, ']');
	return buf_cstr(is_plain ? &plain : &json);
}

const struct member *key_source(const struct conversion *v,
				const struct group *group,
				struct rule_text *action)
{
	const struct member *always = group->members.items[0];
	const struct sample *first = group->samples.items;

	*action = (struct rule_text){ 0 };
	if (group->rule &&
	    (group->rule->by || group->is_pinned || v->converter->is_filter)) {
		action->by = group->rule->text.by;
		action->keys = group->rule->text.keys;
		return always;
	}
	/* Where a block is switched off, the state has no keys to read. */
	VEC_EACH (const struct member *member, group->members)
		if (member->conditions.count < always->conditions.count)
			always = member;
	VEC_EACH (const struct member *member, group->members) {
		if (member->conditions.count == always->conditions.count)
			action->by = template_of_key(v, member);
		if (action->by)
			return member;
	}
	if (group->samples.count && first->has_keys && !first->is_guess &&
	    (has_fixed_keys(group) ||
	     (group->folder->is_single && !first->caller->answers)))
		action->keys = keys_argument(v->arena, &first->keys);
	return always;
}

/* Whether each call of the module needs its own --keys, for its own list. */
static bool has_keys_by_call(const struct conversion *v,
			     const struct group *group)
{
	return v->converter->is_filter && group->rule &&
	       group->rule->has_keys && !group->is_pinned &&
	       !group->folder->is_single && !has_fixed_keys(group);
}

/* Add the user's rules as they are, and refuse if some call has none. */
static void add_keys_by_call(const struct conversion *v,
			     const struct group *group,
			     struct state_rules *rules)
{
	const struct declaration *leader = group->leader->block;

	VEC_EACH (struct call_path path, group->folder->paths)
		if (!rule_naming(v->arena, group, path.module))
			refuse_at(
				v->err, leader->node,
				"%s converts too, and may have another list; add a rule with --keys for it",
				address_in(v->arena, leader, path.module));
	VEC_EACH (const struct rule *rule, group->request->rules)
		VEC_ADD(v->arena, *rules, rule->text);
}

/*
 * Add the rules for every call of the group's module, since the edit changes
 * them all. A group with a sibling follows that; each of their two modules then
 * has only one call.
 */
static void add_group(const struct conversion *v, const struct group *group,
		      const struct folder *root, struct state_rules *rules)
{
	const struct group *sibling = group->sibling;
	struct rule_text action, follow = { 0 };
	const struct member *source =
		key_source(v, sibling ? sibling : group, &action);

	if (has_keys_by_call(v, group))
		add_keys_by_call(v, group, rules);
	VEC_EACH (struct call_path path, group->folder->paths) {
		const struct call_path *home =
			sibling ? sibling->folder->paths.items : &path;

		if (path.root != root)
			continue;
		action.selector =
			address_in(v->arena, source->block, home->module);
		if (!sibling && !has_keys_by_call(v, group))
			VEC_ADD(v->arena, *rules, action);
		follow.like = action.selector;
		VEC_EACH (const struct member *member, group->members) {
			follow.selector = address_in(v->arena, member->block,
						     path.module);
			if (member != source)
				VEC_ADD(v->arena, *rules, follow);
		}
	}
}

struct state_rules state_rules_of(const struct conversion *v,
				  const struct folder *root)
{
	struct state_rules rules = { 0 };

	VEC_EACH (struct group *group, v->groups)
		add_group(v, group, root, &rules);
	return rules;
}

const char *action_text(struct arena *arena, const struct rule_text *text)
{
	if (text->by)
		return arena_printf(arena, "--by %s",
				    shell_word(arena, text->by));
	if (text->like)
		return arena_printf(arena, "--like %s",
				    shell_word(arena, text->like));
	return arena_printf(arena, "--keys %s",
			    text->keys ? shell_word(arena, text->keys)
				       : "KEY,...");
}

static bool may_lack_instances(const struct conversion *v)
{
	VEC_EACH (const struct group *group, v->groups)
		VEC_EACH (const struct member *member, group->members)
			if (!group->folder->is_single ||
			    member->conditions.count !=
				    group->members.items[0]->conditions.count)
				return true;
	return false;
}

const char *state_rules_text(const struct conversion *v,
			     const struct folder *root)
{
	struct state_rules rules = state_rules_of(v, root);
	struct buf out = { .arena = v->arena };

	buf_puts(&out, may_lack_instances(v) ? "--missing-ok " : "");
	for (size_t i = 0; i < rules.count; i++)
		buf_printf(&out, "%s%s %s", i ? " " : "",
			   shell_word(v->arena, rules.items[i].selector),
			   action_text(v->arena, &rules.items[i]));
	return buf_cstr(&out);
}
