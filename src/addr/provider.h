#ifndef TF_ADDR_PROVIDER_H
#define TF_ADDR_PROVIDER_H

#include "addr/parse.h"
#include "base/vec.h"

/* The sources of providers, such as registry.terraform.io/hashicorp/aws. */

/* Whether both name one provider, and also one alias, in whatever module. */
bool providers_share_source(const struct provider *a, const struct provider *b);
bool providers_are_alike(const struct provider *a, const struct provider *b);

enum registry {
	REGISTRY_NONE, /* `provider.aws`, from before Terraform 0.13 */
	REGISTRY_TERRAFORM,
	REGISTRY_OPENTOFU,
	REGISTRY_OTHER,
};

enum registry provider_registry(const struct provider *provider);

/* The host is absent if it was left out. That of `provider.aws` is -/aws. */
struct provider_source {
	struct str host, owner, type;
};

struct provider_source provider_source(const struct provider *provider);

/* What --replace-provider asks for. Zeroed, it is nothing. */
VEC_TYPE(substitutions, struct substitution);

struct substitution {
	const char *text;
	struct provider_source from, to;
};

/* Add a `FROM=TO`. `text` must last. */
int substitutions_add(struct arena *arena, struct substitutions *substitutions,
		      const char *text, struct error *err);

/*
 * Give `provider` the source that the first fitting one names, and return that
 * one; or NULL. `substitutions` may be NULL.
 */
const struct substitution *
provider_substitute(struct arena *arena,
		    const struct substitutions *substitutions,
		    struct provider *provider);

#endif
