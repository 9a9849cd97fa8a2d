#ifndef TF_ADDR_PARSE_H
#define TF_ADDR_PARSE_H

#include "addr/addr.h"
#include "base/error.h"

/* Addresses from text and from JSON. */

/*
 * Parse the whole of `text` as a resource or module instance. The result lives
 * in `arena` and may point into `text`. An error points into `text`.
 */
int addr_parse(struct arena *arena, struct str text, struct addr *addr,
	       struct error *err);

/* The same, with `*` allowed in names and as a key. */
int addr_parse_pattern(struct arena *arena, struct str text, struct addr *addr,
		       struct error *err);

/* Parse a scanned JSON value. An error points at it, and starts with `what`. */
int addr_parse_json(struct arena *arena, struct str raw, const char *what,
		    struct addr *addr, struct error *err);

/*
 * Read a scanned JSON null, integer or string as a key. A string is not
 * normalized.
 */
int key_from_json(struct arena *arena, struct str raw, struct key *key,
		  struct error *err);

/*
 * The address of a provider configuration in a state:
 * module.a.provider["host/namespace/type"].alias["key"] or, before Terraform
 * 0.13, provider.type.
 */
struct provider {
	const struct module *module;
	struct str local; /* the text from "provider" on */
	struct str source, alias;
	struct key key;
};

/* Whether `text` is a provider address that Terraform or OpenTofu can read. */
bool provider_parse(struct arena *arena, struct str text,
		    struct provider *provider);

#endif
