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

	if (group->fields.count == 1)
		return path_of_part(v, member, group->fields.items->name);
	if (!group->fields.count && group->shape == SHAPE_OBJECTS)
		return NULL;
	if (!group->fields.count)
		return path_of_part(v, member, NO_STR);
	for (size_t i = 0; i < group->fields.count; i++) {
		const char *path =
			path_of_part(v, member, group->fields.items[i].name);

		if (!path)
			return NULL;
		buf_printf(&template, "%s{%s}", i ? "-" : "", path);
	}
	return buf_cstr(&template);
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

/*
 * The member with the fewest conditions. Where a block is switched off, the
 * state has no instances to read keys from.
 */
static const struct member *least_conditional(const struct group *group)
{
	const struct member *best = group->members.items[0];

	VEC_EACH (const struct member *member, group->members)
		if (member->conditions.count < best->conditions.count)
			best = member;
	return best;
}

const struct member *key_source(const struct conversion *v,
				const struct group *group,
				struct rule_text *action)
{
	const struct member *always = least_conditional(group);
	const struct sample *first = group->samples.items;

	*action = (struct rule_text){ 0 };
	if (group->rule &&
	    (group->rule->by || group->is_pinned || v->converter->is_filter)) {
		*action = (struct rule_text){ .by = group->rule->text.by,
					      .keys = group->rule->text.keys };
		return group->members.items[0];
	}
	VEC_EACH (const struct member *member, group->members) {
		action->by =
			member->conditions.count == always->conditions.count
				? template_of_key(v, member)
				: NULL;
		if (action->by)
			return member;
	}
	if (group->samples.count && first->has_keys && !first->is_guess &&
	    (has_fixed_keys(group) ||
	     (group->folder->is_single && !first->caller->answers)))
		action->keys = keys_argument(v->arena, &first->keys);
	return always;
}

static const char *address_on(const struct conversion *v,
			      const struct member *member,
			      const struct module *path)
{
	struct addr addr = declaration_addr(v->arena, member->block, path);

	return addr_text(v->arena, &addr);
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
	const struct request *request = group->request;

	VEC_EACH_PTR (const struct call_path *call_path, group->folder->paths) {
		struct addr addr = declaration_addr(
			v->arena, group->leader->block, call_path->module);
		bool is_given = false;

		VEC_EACH (const struct rule *rule, request->rules)
			is_given |=
				names_match(&rule->selector, v->arena, &addr);
		if (!is_given)
			refuse_at(
				v->err, group->leader->block->node,
				"%s converts too, and may have another list; add a rule with --keys for it",
				addr_text(v->arena, &addr));
	}
	VEC_EACH (const struct rule *rule, request->rules)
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
	struct rule_text action;
	const struct member *source =
		key_source(v, group->sibling ? group->sibling : group, &action);

	if (has_keys_by_call(v, group))
		add_keys_by_call(v, group, rules);
	VEC_EACH_PTR (const struct call_path *call_path, group->folder->paths) {
		const struct module *module = call_path->module;

		if (call_path->root != root)
			continue;
		action.selector = address_on(
			v, source,
			group->sibling
				? group->sibling->folder->paths.items->module
				: module);
		if (!group->sibling && !has_keys_by_call(v, group))
			VEC_ADD(v->arena, *rules, action);
		VEC_EACH (struct member *member, group->members)
			if (member != source)
				VEC_ADD(v->arena, *rules,
					(struct rule_text){
						address_on(v, member, module),
						.like = action.selector });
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

void write_action(struct buf *out, const struct rule_text *text)
{
	const char *value = text->by	 ? text->by
			    : text->like ? text->like
					 : text->keys;

	buf_printf(out, " %s %s",
		   text->by	? "--by"
		   : text->like ? "--like"
				: "--keys",
		   value ? shell_word(out->arena, value) : "KEY,...");
}

static bool may_lack_instances(const struct group *group)
{
	VEC_EACH (const struct member *member, group->members)
		if (member->conditions.count !=
		    group->members.items[0]->conditions.count)
			return true;
	return !group->folder->is_single;
}

void write_state_rules(struct buf *out, const struct conversion *v,
		       const struct folder *root)
{
	struct state_rules rules = state_rules_of(v, root);
	bool is_lenient = false;

	VEC_EACH (struct group *group, v->groups)
		is_lenient |= may_lack_instances(group);
	buf_puts(out, is_lenient ? "--missing-ok " : "");
	for (size_t i = 0; i < rules.count; i++) {
		buf_printf(out, "%s%s", i ? " " : "",
			   shell_word(out->arena, rules.items[i].selector));
		write_action(out, &rules.items[i]);
	}
}
