#include "rewrite/providers.h"

#include "json/text.h"

/* What becomes of one module call. Providers never name a module's keys. */
struct fate {
	struct str name; /* the new one, or empty for the root */
	bool disputed, explicit;
};

struct known_provider {
	struct provider parsed;
	struct str raw; /* as it will be written */
};

struct provider_renames
provider_renames_new(struct arena *arena, const struct relocation *relocation)
{
	return (struct provider_renames){
		arena, relocation, { .arena = arena }, { .arena = arena }
	};
}

static struct str call_name(struct buf *out, const struct module *module,
			    size_t depth)
{
	struct module prefix = { .steps = module->steps, .depth = depth };

	out->len = 0;
	addr_format_config(out, &(struct addr){ .module = &prefix });
	return buf_str(out);
}

static void note_fate(struct provider_renames *renames, struct str from,
		      struct str to, bool explicit)
{
	struct fate *fate = MAP_ENSURE(&renames->modules, from, struct fate);

	if (!fate->name.ptr)
		*fate = (struct fate){ str_copy(renames->arena, to), false,
				       explicit };
	else if (fate->explicit == explicit && !str_equal(fate->name, to))
		fate->disputed = true;
}

/*
 * A call is renamed if a move says so, or if all that is inside it goes to one
 * other call, as when the moves were read off a plan one by one.
 */
static void find_fates(struct provider_renames *renames)
{
	const struct relocation *relocation = renames->relocation;
	const struct state *state = relocation->state;
	struct buf from = { .arena = renames->arena }, to = from;

	for (size_t i = 0; i < state->module_count; i++) {
		const struct module *before = state->modules[i]->path;
		const struct module *after = relocation->modules[i];

		if (after)
			note_fate(renames,
				  call_name(&from, before, before->depth),
				  call_name(&to, after, after->depth), true);
	}
	for (size_t i = 0; i < state->instance_count; i++) {
		const struct addr *addr = &state->instances[i].resource->addr;
		const struct module *before = addr->module;
		const struct module *after =
			relocated(relocation, &state->instances[i]).module;

		/* A plan has no moves for data sources: they are read anew. */
		if (addr->mode != MODE_MANAGED && !relocation->instances[i])
			continue;
		for (size_t depth = 1; depth <= before->depth; depth++) {
			size_t below = before->depth - depth;
			size_t kept =
				after->depth > below ? after->depth - below : 0;

			/*
			 * What only goes further in leaves the call as it is.
			 */
			if (module_shared_names(before, after) >= depth)
				kept = depth;
			note_fate(renames, call_name(&from, before, depth),
				  call_name(&to, after, kept), false);
		}
	}
}

static const struct known_provider *know(struct provider_renames *renames,
					 struct str raw)
{
	struct arena *arena = renames->arena;
	struct known_provider *known =
		MAP_ENSURE(&renames->by_raw, raw, struct known_provider);
	struct provider *parsed = &known->parsed;
	struct buf text = { .arena = arena }, quoted = text;
	const struct fate *fate;

	if (known->raw.ptr)
		return known;
	known->raw = raw;
	if (!provider_parse(arena, json_decode(arena, raw), parsed) ||
	    !parsed->module->depth)
		return known;
	if (!renames->modules.count)
		find_fates(renames);
	fate = map_get(&renames->modules, parsed->module->text);
	if (!fate || fate->disputed || !fate->name.len ||
	    str_equal(fate->name, parsed->module->text))
		return known;
	buf_printf(&text, "%.*s.%.*s", STR_ARG(fate->name),
		   STR_ARG(parsed->local));
	provider_parse(arena, buf_str(&text), parsed);
	json_quote_as_go(&quoted, buf_str(&text));
	known->raw = buf_str(&quoted);
	return known;
}

struct str provider_renamed(struct provider_renames *renames, struct str raw)
{
	struct str renamed;

	if (json_kind_of(raw) != JSON_STRING ||
	    str_starts(raw, STR("\"provider")))
		return raw;
	renamed = know(renames, raw)->raw;
	return str_equal(renamed, raw) ? raw : renamed;
}

static bool has_own_provider(const struct object *object)
{
	return object_provider(object).ptr ==
	       outline_get(object->outline, OBJECT_PROVIDER).ptr;
}

bool providers_can_merge(struct provider_renames *renames,
			 const struct object *a, const struct object *b)
{
	const struct provider *left =
		&know(renames, object_provider(a))->parsed;
	const struct provider *right =
		&know(renames, object_provider(b))->parsed;

	/* OpenTofu's instances may each keep their own key of one provider. */
	return has_own_provider(a) == has_own_provider(b) &&
	       module_equal(left->module, right->module) &&
	       providers_are_alike(left, right) &&
	       (has_own_provider(a) || key_equal(left->key, right->key));
}
