/*
 * Renames provider addresses. A state has few distinct ones, so each is worked
 * out once and cached.
 */

#include "rewrite/providers.h"

#include "json/text.h"
#include "rewrite/shared.h"

struct known_provider {
	/* With its new source and module. */
	struct provider parsed;
	struct str raw; /* as it will be written */
	/* With its new source, but in its old module. */
	struct str in_place;
	/* Its module moves into one that keeps objects of its own. */
	bool joins_another;
};

struct provider_renames
provider_renames_new(struct arena *arena, const struct relocation *relocation)
{
	return (struct provider_renames){
		arena, relocation, { .arena = arena }, { .arena = arena }
	};
}

/*
 * Combine the fates of each call's instances. A call is renamed only if all its
 * instances go to one other call.
 */
static void find_call_fates(struct provider_renames *renames)
{
	const struct state *state = renames->relocation->state;
	const struct module_fate *fates =
		module_fates(renames->arena, renames->relocation);
	struct buf name = { .arena = renames->arena };

	for (size_t i = 0; i < state->module_count; i++) {
		const struct module *path = state->modules[i]->path;
		struct module_fate *call =
			MAP_ENSURE(&renames->calls,
				   module_call_name(&name, path, path->depth),
				   struct module_fate);

		call->is_disputed |= fates[i].is_disputed;
		call->keeps_objects |= fates[i].keeps_objects;
		if (!call->to)
			call->to = fates[i].to;
		else if (fates[i].to &&
			 !module_same_call(call->to, fates[i].to))
			call->is_disputed = true;
	}
}

/*
 * The name of the provider's module after the moves. It is the old name if the
 * module stays, is split, goes to the root or has no known fate. This also sets
 * `known->joins_another`, if the module goes to one that keeps objects of its
 * own.
 */
static struct str follow_module(struct provider_renames *renames,
				struct known_provider *known)
{
	const struct module *module = known->parsed.module;
	struct buf name = { .arena = renames->arena };
	const struct module_fate *fate;

	if (!module->depth)
		return module->text;
	if (!renames->calls.count)
		find_call_fates(renames);
	fate = map_get(&renames->calls, module->text);
	if (!fate || !fate->to || fate->is_disputed || !fate->to->depth ||
	    module_same_call(fate->to, module))
		return module->text;
	fate = map_get(&renames->calls,
		       module_call_name(&name, fate->to, fate->to->depth));
	known->joins_another = fate && fate->keeps_objects;
	return buf_str(&name);
}

/* Give `provider` that module, and return it as raw JSON. */
static struct str spell(struct arena *arena, struct provider *provider,
			struct str module)
{
	struct str text =
		str_printf(arena, "%.*s%s%.*s", STR_ARG(module),
			   module.len ? "." : "", STR_ARG(provider->local));
	struct buf quoted = { .arena = arena };

	provider_parse(arena, text, provider);
	json_quote_as_go(&quoted, text);
	return buf_str(&quoted);
}

static const struct known_provider *look_up(struct provider_renames *renames,
					    struct str raw)
{
	struct arena *arena = renames->arena;
	struct known_provider *known =
		MAP_ENSURE(&renames->by_raw, raw, struct known_provider);
	struct provider *parsed = &known->parsed;
	struct str module;

	if (known->raw.ptr)
		return known;
	known->raw = known->in_place = raw;
	if (!provider_parse(arena, json_decode(arena, raw), parsed))
		return known;
	if (provider_substitute(arena, renames->relocation->substitutions,
				parsed))
		known->raw = known->in_place =
			spell(arena, parsed, parsed->module->text);
	module = follow_module(renames, known);
	if (!str_equal(module, parsed->module->text))
		known->raw = spell(arena, parsed, module);
	return known;
}

struct str provider_renamed(struct provider_renames *renames, struct str raw,
			    bool moves)
{
	const struct known_provider *known;
	struct str renamed;

	if (json_kind_of(raw) != JSON_STRING ||
	    (!renames->relocation->substituted &&
	     str_starts(raw, STR("\"provider"))))
		return raw;
	known = look_up(renames, raw);
	renamed = known->joins_another && !moves ? known->in_place : known->raw;
	return str_equal(renamed, raw) ? raw : renamed;
}

static bool has_own_provider(const struct object *object)
{
	return object_provider(object).ptr ==
	       outline_get(object->outline, OBJECT_PROVIDER).ptr;
}

enum provider_merge providers_merge(struct provider_renames *renames,
				    const struct object *a,
				    const struct object *b)
{
	const struct provider *left =
		&look_up(renames, object_provider(a))->parsed;
	const struct provider *right =
		&look_up(renames, object_provider(b))->parsed;

	/*
	 * With OpenTofu's provider for_each, each object names its own instance
	 * of the provider, so those keys may differ.
	 */
	if (has_own_provider(a) == has_own_provider(b) &&
	    module_equal(left->module, right->module) &&
	    providers_are_alike(left, right) &&
	    (has_own_provider(a) || key_equal(left->key, right->key)))
		return PROVIDERS_FIT;
	return providers_share_source(left, right) ? CONFIGURATIONS_DIFFER
						   : PROVIDERS_DIFFER;
}
