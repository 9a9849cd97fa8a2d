/*
 * Checks --replace-provider and --retype against the providers of a state, for
 * set.h.
 */

#include "move/set.h"

#include "base/map.h"

/* An error lists at most this many of the state's providers. */
#define SOURCES_NAMED 8

static const struct provider *provider_of(const struct instance *instance)
{
	return instance->objects[0]->provider;
}

bool is_substituted(const struct relocation *relocation, struct arena *scratch,
		    const struct instance *instance)
{
	struct provider after = *provider_of(instance);

	return !is_forgotten(relocation, instance) &&
	       provider_substitute(scratch, relocation->substitutions,
				   &after) &&
	       !str_equal(provider_of(instance)->local, after.local);
}

static bool is_named_for(struct str type, const struct provider *provider)
{
	return str_equal(type_provider(type), provider_source(provider).type);
}

/*
 * Warn if the old type is named after its provider, as aws_instance is after
 * aws, and the new type is not.
 */
static void check_new_type(const struct instance *instance, struct str type,
			   struct error *err)
{
	struct str old = instance->resource->addr.type;

	if (is_named_for(old, provider_of(instance)) &&
	    !is_named_for(type, provider_of(instance)))
		error_warn(
			err,
			"%.*s and %.*s belong to different providers, so a state with only "
			"the type changed will not plan clean; use a moved block, which converts the object",
			STR_ARG(old), STR_ARG(type));
}

/* The sources of the providers that the kept instances have, for an error. */
static const char *sources_text(struct arena *arena,
				const struct relocation *relocation)
{
	const struct state *state = relocation->state;
	struct map seen = { .arena = arena };
	struct buf text = { .arena = arena };

	for (size_t i = 0;
	     i < state->instance_count && seen.count < SOURCES_NAMED; i++) {
		const struct provider *provider =
			provider_of(&state->instances[i]);
		struct provider_source source = provider_source(provider);

		if (!relocation->is_forgotten[i] &&
		    map_add(&seen, provider->source))
			buf_printf(&text, "%s%.*s%s%.*s/%.*s",
				   text.len ? ", " : "", STR_ARG(source.host),
				   source.host.ptr ? "/" : "",
				   STR_ARG(source.owner), STR_ARG(source.type));
	}
	return text.len ? buf_cstr(&text) : "no objects";
}

int substitutions_settle(const struct moves *moves,
			 struct relocation *relocation, struct error *err)
{
	const struct state *state = moves->state;
	const struct substitutions *asked = moves->substitutions;
	size_t count = asked ? asked->count : 0;
	struct arena scratch = { 0 };
	/* The substitutions that matched, and the new types checked so far. */
	struct map used = { .arena = &scratch }, types = used;
	const struct provider *last = NULL;
	struct provider after = { 0 };

	for (size_t i = 0;
	     (count || moves->may_retype) && i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		struct addr to = relocated(relocation, instance);

		if (relocation->is_forgotten[i])
			continue;
		if (!last || provider_of(instance) != last) {
			const struct substitution *by;

			last = provider_of(instance);
			after = *last;
			by = provider_substitute(&scratch, asked, &after);
			map_add(&used, BYTES_OF(by));
		}
		relocation->substituted += !str_equal(last->local, after.local);
		if (changes_type(&instance->resource->addr, &to) &&
		    map_add(&types, to.type))
			check_new_type(instance, to.type, err);
	}
	for (size_t i = 0; i < count && !moves->may_lack_providers; i++) {
		const struct substitution *one = &asked->items[i];

		if (!map_get(&used, BYTES_OF(one)))
			error_refuse(
				err,
				"--replace-provider %s matches nothing, as the state has %s; "
				"correct it, or pass --missing-ok",
				one->text, sources_text(&scratch, relocation));
	}
	arena_release(&scratch);
	return error_status(err);
}
