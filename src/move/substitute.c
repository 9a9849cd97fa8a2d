/*
 * Checks --replace-provider and --retype against the providers of a state, for
 * set.h.
 */

#include "move/set.h"

#include "base/map.h"
#include "json/text.h"

/* An error lists at most this many of the state's providers. */
#define SOURCES_NAMED 8

/* One provider address, and what the substitution `by`, if any, makes of it. */
struct substituted {
	struct provider before, after;
	const struct substitution *by;
};

static struct substituted substitute(const struct relocation *relocation,
				     struct arena *arena, struct str raw)
{
	struct substituted result = { 0 };

	provider_parse(arena, json_decode(arena, raw), &result.before);
	result.after = result.before;
	result.by = provider_substitute(arena, relocation->substitutions,
					&result.after);
	return result;
}

bool is_substituted(const struct relocation *relocation, struct arena *scratch,
		    const struct instance *instance)
{
	struct substituted result;

	if (!relocation->substituted || is_forgotten(relocation, instance))
		return false;
	result = substitute(relocation, scratch,
			    object_provider(instance->objects[0]));
	return !str_equal(result.before.local, result.after.local);
}

static bool is_named_for(struct str type, const struct provider *provider)
{
	return str_equal(type_provider(type), provider_source(provider).type);
}

/*
 * Warn if the old type is named after its provider, as aws_instance is after
 * aws, and the new type is not.
 */
static void check_new_type(const struct instance *instance,
			   const struct addr *to,
			   const struct substituted *provider,
			   struct error *err)
{
	struct addr from = instance_addr(instance);

	if (is_named_for(from.type, &provider->before) &&
	    !is_named_for(to->type, &provider->before))
		error_warn(
			err,
			"%.*s and %.*s belong to different providers, so a state with only "
			"the type changed will not plan clean; use a moved block, which converts the object",
			STR_ARG(from.type), STR_ARG(to->type));
}

struct tally {
	struct arena arena;
	/*
	 * The providers by their raw address, the substitutions that matched,
	 * the sources in `named`, and the new types that were checked.
	 */
	struct map by_raw, used, sources, retypings;
	/* The state's providers, listed for an error. */
	struct buf named;
};

static const struct substituted *look_up(struct tally *s,
					 const struct relocation *relocation,
					 const struct instance *instance)
{
	struct str raw = object_provider(instance->objects[0]);
	struct substituted *known =
		MAP_ENSURE(&s->by_raw, raw, struct substituted);
	struct provider_source source;

	if (known->before.module)
		return known;
	*known = substitute(relocation, &s->arena, raw);
	map_add(&s->used, BYTES_OF(known->by));
	source = provider_source(&known->before);
	if (s->sources.count < SOURCES_NAMED &&
	    map_add(&s->sources, known->before.source))
		buf_printf(&s->named, "%s%.*s%s%.*s/%.*s",
			   s->named.len ? ", " : "", STR_ARG(source.host),
			   source.host.ptr ? "/" : "", STR_ARG(source.owner),
			   STR_ARG(source.type));
	return known;
}

static void count_instance(struct tally *s, struct relocation *relocation,
			   const struct instance *instance, struct error *err)
{
	const struct substituted *provider = look_up(s, relocation, instance);
	struct addr to = relocated(relocation, instance);

	relocation->substituted +=
		!str_equal(provider->before.local, provider->after.local);
	if (changes_type(&instance->resource->addr, &to) &&
	    map_add(&s->retypings, to.type))
		check_new_type(instance, &to, provider, err);
}

int substitutions_settle(const struct moves *moves,
			 struct relocation *relocation, struct error *err)
{
	const struct state *state = moves->state;
	size_t count = moves->substitutions ? moves->substitutions->count : 0;
	struct tally s = { 0 };

	s.by_raw.arena = s.used.arena = s.sources.arena = &s.arena;
	s.retypings.arena = s.named.arena = &s.arena;
	for (size_t i = 0;
	     (count || moves->may_retype) && i < state->instance_count; i++)
		if (!relocation->is_forgotten[i])
			count_instance(&s, relocation, &state->instances[i],
				       err);
	for (size_t i = 0; i < count && !moves->may_lack_providers; i++) {
		const struct substitution *asked =
			&moves->substitutions->items[i];

		if (!map_get(&s.used, BYTES_OF(asked)))
			error_refuse(
				err,
				"--replace-provider %s matches nothing, as the state has %s; "
				"correct it, or pass --missing-ok",
				asked->text,
				s.named.len ? buf_cstr(&s.named)
					    : "no objects");
	}
	arena_release(&s.arena);
	return error_status(err);
}
