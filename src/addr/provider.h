#ifndef TF_ADDR_PROVIDER_H
#define TF_ADDR_PROVIDER_H

#include "addr/parse.h"
#include "base/vec.h"

/* The sources of providers, such as registry.terraform.io/hashicorp/aws. */

/* Whether both have the same source, whatever their modules. */
bool providers_share_source(const struct provider *a, const struct provider *b);
/* Whether they have the same alias too. */
bool providers_are_alike(const struct provider *a, const struct provider *b);

enum registry {
	REGISTRY_NONE, /* `provider.aws`, from before Terraform 0.13 */
	REGISTRY_TERRAFORM,
	REGISTRY_OPENTOFU,
	REGISTRY_OTHER,
};

enum registry provider_registry(const struct provider *provider);

/*
 * The parts of a source; `owner` is Terraform's namespace. The host is absent
 * if it was left out. The legacy `provider.aws` has the source -/aws.
 */
struct provider_source {
	struct str host, owner, type;
};

struct provider_source provider_source(const struct provider *provider);

/* The --replace-provider options. Zeroed, the list is empty. */
VEC_TYPE(substitutions, struct substitution);

struct substitution {
	const char *text;
	struct provider_source from, to;
};

/* Parse and add one `FROM=TO`. `text` must outlive the list. */
int substitutions_add(struct arena *arena, struct substitutions *substitutions,
		      const char *text, struct error *err);

/*
 * Apply to `provider` the first substitution whose FROM matches its source, and
 * return that substitution; NULL if none does. `substitutions` may be NULL.
 */
const struct substitution *
provider_substitute(struct arena *arena,
		    const struct substitutions *substitutions,
		    struct provider *provider);

#endif
