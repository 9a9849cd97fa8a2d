/* Compares provider sources, and replaces them for --replace-provider. */

#include "addr/provider.h"

#include "base/unicode.h"

#define TERRAFORM_HOST STR("registry.terraform.io")
#define OPENTOFU_HOST STR("registry.opentofu.org")

/* 0.13 turned `provider.null` into `provider["HOST/-/null"]`. */
static struct str comparable_source(struct str source)
{
	const char *legacy = str_find(source, STR("/-/"));

	return legacy ? str_between(legacy + 3, str_end(source)) : source;
}

bool providers_share_source(const struct provider *a, const struct provider *b)
{
	return str_equal(comparable_source(a->source),
			 comparable_source(b->source));
}

bool providers_are_alike(const struct provider *a, const struct provider *b)
{
	return providers_share_source(a, b) && str_equal(a->alias, b->alias);
}

/* Remove and return what follows the last slash. */
static struct str take_part(struct str *text)
{
	const char *slash = str_find_last(*text, '/');
	struct str part =
		slash ? str_between(slash + 1, str_end(*text)) : *text;

	*text = slash ? str_between(text->ptr, slash) : NO_STR;
	return part;
}

static struct provider_source split_source(struct str text,
					   struct str usual_owner)
{
	struct provider_source source = { .type = take_part(&text) };

	source.owner = text.ptr ? take_part(&text) : usual_owner;
	source.host = text;
	return source;
}

struct provider_source provider_source(const struct provider *provider)
{
	return split_source(provider->source, STR("-"));
}

static bool is_public(struct str host)
{
	return !host.ptr || str_equal(host, TERRAFORM_HOST) ||
	       str_equal(host, OPENTOFU_HOST);
}

enum registry provider_registry(const struct provider *provider)
{
	struct provider_source source = provider_source(provider);

	if (str_is(source.owner, "-"))
		return REGISTRY_NONE;
	if (!is_public(source.host))
		return REGISTRY_OTHER;
	return str_equal(source.host, OPENTOFU_HOST) ? REGISTRY_OPENTOFU
						     : REGISTRY_TERRAFORM;
}

static bool is_made_of(struct str part, const char *punctuation)
{
	for (size_t i = 0; i < part.len; i++)
		if (!is_letter(part.ptr[i]) && !is_digit(part.ptr[i]) &&
		    !strchr(punctuation, part.ptr[i]))
			return false;
	return part.len > 0;
}

/* Parse [[HOST/]NAMESPACE/]TYPE as a user writes it. */
static bool parse_source(struct arena *arena, struct str text,
			 struct provider_source *source)
{
	*source = split_source(unicode_lower(arena, str_trim(text)),
			       STR("hashicorp"));
	return is_made_of(source->type, "-") &&
	       is_made_of(source->owner, "-_") &&
	       (!source->host.ptr || is_made_of(source->host, "-.:"));
}

/* An omitted host matches either public registry. */
static bool hosts_match(struct str a, struct str b)
{
	return a.ptr && b.ptr ? str_equal(a, b) : is_public(a) && is_public(b);
}

static bool sources_match(const struct provider_source *a,
			  const struct provider_source *b)
{
	return str_equal(a->type, b->type) && str_equal(a->owner, b->owner) &&
	       hosts_match(a->host, b->host);
}

int substitutions_add(struct arena *arena, struct substitutions *substitutions,
		      const char *text, struct error *err)
{
	struct substitution added = { .text = text };
	struct str to = str_from(text), from = str_cut(&to, '=');

	if (!to.ptr || !parse_source(arena, from, &added.from) ||
	    !parse_source(arena, to, &added.to))
		return error_at(
			err, NULL,
			"--replace-provider takes two sources, as in hashicorp/aws=acme/aws; '%s' is not that",
			text);
	VEC_EACH_PTR (const struct substitution *substitution, *substitutions)
		if (sources_match(&substitution->from, &added.from))
			return error_at(
				err, NULL,
				"--replace-provider %s and %s replace the same provider; keep one",
				substitution->text, text);
	VEC_ADD(arena, *substitutions, added);
	return 0;
}

/*
 * If `source` has no host, the provider stays in its public registry. One from
 * anywhere else goes to Terraform's.
 */
static void set_source(struct arena *arena, struct provider *provider,
		       struct provider_source source, struct str old_host)
{
	struct buf local = { .arena = arena };

	if (!source.host.ptr)
		source.host = old_host.ptr && is_public(old_host)
				      ? old_host
				      : TERRAFORM_HOST;
	provider->source =
		str_printf(arena, "%.*s/%.*s/%.*s", STR_ARG(source.host),
			   STR_ARG(source.owner), STR_ARG(source.type));
	buf_puts(&local, "provider");
	key_format(&local, STRING_KEY(provider->source));
	if (provider->alias.len)
		buf_printf(&local, ".%.*s", STR_ARG(provider->alias));
	key_format(&local, provider->key);
	provider->local = buf_str(&local);
}

const struct substitution *
provider_substitute(struct arena *arena,
		    const struct substitutions *substitutions,
		    struct provider *provider)
{
	struct provider_source source = provider_source(provider);

	for (size_t i = 0; substitutions && i < substitutions->count; i++) {
		const struct substitution *candidate = &substitutions->items[i];

		if (sources_match(&candidate->from, &source)) {
			set_source(arena, provider, candidate->to, source.host);
			return candidate;
		}
	}
	return NULL;
}
