#include "rule/leaders.h"

/* The leaders that share a sign, within one scope. */
struct rivals {
	struct subject first, second;
};

enum scope {
	DIRECTLY_IN = 'd',
	ANYWHERE_UNDER = 'a'
};

static struct str scoped(struct leaders *leaders, enum scope scope,
			 const struct state_module *module, struct str sign)
{
	leaders->sign.len = 0;
	buf_putc(&leaders->sign, (char)scope);
	buf_add(&leaders->sign, BYTES_OF(module->position));
	buf_add(&leaders->sign, sign);
	return buf_str(&leaders->sign);
}

static void add_in_scope(struct leaders *leaders, struct str key,
			 struct subject leader)
{
	struct rivals *found =
		MAP_ENSURE(&leaders->by_sign, key, struct rivals);

	if (!found->first.module)
		found->first = leader;
	else if (found->first.instance != leader.instance ||
		 found->first.module != leader.module)
		found->second = leader;
}

static void add(struct leaders *leaders, struct subject leader, struct str sign,
		bool only_at_home)
{
	const struct state_module *module = subject_home(leader);

	add_in_scope(leaders, scoped(leaders, DIRECTLY_IN, module, sign),
		     leader);
	for (; module && !only_at_home; module = module->parent)
		add_in_scope(leaders,
			     scoped(leaders, ANYWHERE_UNDER, module, sign),
			     leader);
}

static struct str sign_of_key(struct arena *scratch, struct subject subject)
{
	struct addr addr = subject_addr(subject);
	struct buf sign = { .arena = scratch };

	key_format(&sign, addr_last_key(&addr));
	return buf_str(&sign);
}

static void add_by_ids(struct leaders *leaders, struct arena *scratch,
		       struct subject leader, const struct instance *instance,
		       bool only_at_home)
{
	const struct str names[] = { STR("id"), STR("arn") };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct str id = attribute_text(scratch, leaders->state,
					       instance->objects[0], names[i]);

		if (!is_placeholder_id(id))
			add(leaders, leader, id, only_at_home);
	}
}

/* A module leads by the ids of the managed resources anywhere inside it. */
static void add_by_contents(struct leaders *leaders, struct arena *scratch,
			    struct subject leader,
			    const struct state_module *module)
{
	for (size_t i = 0; i < module->resource_count; i++) {
		const struct resource *resource = &module->resources[i];

		for (size_t j = 0; j < resource->instance_count; j++)
			if (resource->addr.mode == MODE_MANAGED)
				add_by_ids(leaders, scratch, leader,
					   &resource->instances[j], false);
	}
	for (module = module->first_child; module;
	     module = module->next_sibling)
		add_by_contents(leaders, scratch, leader, module);
}

static int consider(struct leaders *leaders, struct arena *scratch,
		    struct subject leader, struct error *err)
{
	const struct selector *like = leaders->rule->like;
	struct addr addr = subject_addr(leader);
	int found = selector_match(like, scratch, &addr, NULL, err);
	bool relative = !found && !like->regex && !like->pattern.module->depth;

	/* A selector without modules also names the follower's neighbours. */
	if (relative) {
		addr.module = &root_module;
		found = selector_match(like, scratch, &addr, NULL, err);
	}
	if (found <= 0)
		return found;
	if (!leaders->rule->via)
		add(leaders, leader, sign_of_key(scratch, leader), relative);
	else if (leader.instance)
		add_by_ids(leaders, scratch, leader, leader.instance, relative);
	else
		add_by_contents(leaders, scratch, leader, leader.module);
	return 1;
}

int leaders_index(struct arena *arena, const struct state *state,
		  const struct rule *rule, struct leaders *leaders,
		  struct error *err)
{
	bool modules = selects_modules(rule->like), any = false;
	struct arena scratch = { 0 };
	int found = 0;

	*leaders = (struct leaders){
		state, rule, { .arena = arena }, { .arena = arena }
	};
	for (size_t i = 0; found >= 0 && i < subject_count(state, modules);
	     i++) {
		arena_reset(&scratch);
		found = consider(leaders, &scratch,
				 subject_at(state, modules, i), err);
		any |= found > 0;
	}
	arena_release(&scratch);
	if (found >= 0 && !any)
		return error_refuse(err,
				    "--like '%.*s' matches nothing%s, so %s "
				    "has no leader; correct the selector",
				    STR_ARG(rule->like->text),
				    suggest_address(err->arena, state,
						    rule->like->text, modules),
				    rule->origin);
	return found < 0 ? -1 : 0;
}

static int refuse_leaderless(const struct rule *rule, struct subject follower,
			     struct error *err)
{
	const char *name = subject_text(err->arena, follower);

	if (rule->via)
		return error_refuse(
			err,
			"%s has no leader: its %.*s is not the id or arn of "
			"any '%.*s'; correct --via, or leave this instance out",
			name, STR_ARG(rule->via->text),
			STR_ARG(rule->like->text));
	return error_refuse(
		err,
		"%s has no leader: no '%.*s' has its key; if that was re-keyed "
		"earlier, add --via with the attribute that holds its id",
		name, STR_ARG(rule->like->text));
}

/*
 * Each instance of a module counts for itself, so an index means nothing
 * across.
 */
static bool in_twin_modules(struct subject a, struct subject b)
{
	const struct module *left = subject_home(a)->path,
			    *right = subject_home(b)->path;

	return module_shared_steps(left, right) <
	       module_shared_names(left, right);
}

int leaders_find(struct leaders *leaders, struct arena *scratch,
		 struct subject follower, struct subject *leader,
		 struct error *err)
{
	const struct rule *rule = leaders->rule;
	const struct state_module *module = subject_home(follower);
	struct str sign = sign_of_key(scratch, follower);
	const struct rivals *found;

	if (rule->via) {
		enum lookup held = subject_get(scratch, leaders->state,
					       follower, rule->via, &sign);

		if (held != LOOKUP_FOUND && held != LOOKUP_SECRET)
			return subject_refuse_lookup(follower, rule->via, held,
						     err);
	}
	found = map_get(&leaders->by_sign,
			scoped(leaders, DIRECTLY_IN, module, sign));
	for (; module && !found; module = module->parent)
		found = map_get(&leaders->by_sign,
				scoped(leaders, ANYWHERE_UNDER, module, sign));
	if (!found || (!rule->via && !found->second.module &&
		       in_twin_modules(follower, found->first)))
		return refuse_leaderless(rule, follower, err);
	if (found->second.module)
		return error_refuse(err,
				    "%s has more than one leader, such as %s "
				    "and %s; narrow --like%s",
				    subject_text(err->arena, follower),
				    subject_text(err->arena, found->first),
				    subject_text(err->arena, found->second),
				    rule->via ? "" : ", or add --via");
	*leader = found->first;
	return 0;
}
