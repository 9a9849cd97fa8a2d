#ifndef TF_CONFIG_H
#define TF_CONFIG_H

#include "addr/addr.h"
#include "base/input.h"
#include "base/map.h"
#include "hcl/syntax.h"

/* The .tf and .tofu files of a root module, and of those that it calls by a local path. */

struct source {
	struct input input; /* its name is the path, from where we run */
	const struct hcl *
		tree; /* NULL for JSON and for tests, which are only searched */
};

enum declared {
	DECLARED_RESOURCE,
	DECLARED_DATA,
	DECLARED_EPHEMERAL,
	DECLARED_CALL,
	DECLARED_VARIABLE,
	DECLARED_LOCAL,
	DECLARED_OUTPUT,
};

struct declarations {
	VEC(const struct declaration *) list;
};

struct declaration {
	enum declared kind;
	const char *spelling;	/* as code refers to it: var.x, aws_vpc.main */
	struct str type, name;	/* the type is "module" for a call */
	const struct hcl *node; /* its block; for a local, its attribute */
	const struct hcl *
		again; /* the same in an override file or a .tofu twin; or NULL */
	const struct folder *folder;
	const struct folder *called;	  /* by a call with a local source */
	VEC(const struct hcl *) mentions; /* the nodes that spell it */
};

/* The code of one module, whatever calls it. */
struct folder {
	const char *path;
	VEC(struct source *) sources;
	VEC(const struct source *) others; /* those of them without a tree */
	struct declarations declarations;  /* by file, and as in it */
	struct map by_spelling;
	struct declarations callers;
	/* The ways of calls that lead here, without keys; none if past the limit. */
	VEC(const struct module *) paths;
	bool is_single; /* there is one way, and nothing on it is repeated */
	bool is_loaded;
};

struct config {
	VEC(struct folder *)
	folders; /* the root first, and a caller before what it calls */
};

int config_read(struct arena *arena, const char *directory,
		struct config *config, struct error *err);

const struct declaration *folder_find(const struct folder *folder,
				      struct str spelling);

/* What `node` refers to, if it is just that much of a reference; or NULL. */
const struct declaration *mentioned(const struct folder *folder,
				    const struct hcl *node);

/* The resource, data source or call that `block` declares; or NULL. */
const struct declaration *declared_by(struct arena *scratch,
				      const struct folder *folder,
				      const struct hcl *block);

/* The value of a local that is declared once; or NULL. */
const struct hcl *local_value(const struct declaration *declaration);

/* The address of a resource or a call, with no key, on one of its folder's paths. */
struct addr declaration_addr(struct arena *arena,
			     const struct declaration *declaration,
			     const struct module *path);

/* The value of a quoted string with nothing computed in it, or of a bare key; or absent. */
struct str literal_text(struct arena *arena, const struct hcl *node);

/* Refuse, with "path:line: " before the message. */
int refuse_at(struct error *err, const struct hcl *node, const char *format,
	      ...) PRINTF_LIKE(3, 4);

/* For load.c: note what the folder's sources declare and mention. */
void folder_index(struct arena *arena, struct folder *folder);

#endif
