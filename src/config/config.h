#ifndef TF_CONFIG_H
#define TF_CONFIG_H

#include "addr/addr.h"
#include "base/input.h"
#include "base/map.h"
#include "base/shell.h"
#include "edit/edit.h"
#include "hcl/syntax.h"

/* The code of some root modules, and of the modules that they call by a local path. */

struct source {
	struct input input; /* its name is the path, from where we run */
	/* NULL for JSON, which is only searched, and for a test that does not parse. */
	const struct hcl *tree;
	/* Of a JSON file: what it declares, in native syntax. */
	const struct hcl *outline;
	const struct folder *folder;
	struct source *twin; /* a ring of those that links make of one file */
	bool is_test;
};

VEC_TYPE(nodes, const struct hcl *);

/* What a reference is for, which decides what may be written in its place. */
enum usage {
	USED_AS_VALUE,
	USED_IN_DEPENDS_ON,
	USED_AS_TRIGGER, /* in replace_triggered_by */
	USED_AS_IMPORT,	 /* the `to` of an import block */
	USED_AS_ADDRESS, /* in a moved or a removed block */
	USED_IN_TEST,
};

/*
 * `node` ends with the declaration's name. In an address it may start in a caller, as
 * module.app.aws_vpc.main does, and `folder` is then that caller. So it is for an
 * output, whose node may also be a key: module.app["id"].
 */
struct reference {
	const struct hcl *node;
	enum usage usage;
	const struct folder *folder;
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

VEC_TYPE(declarations, const struct declaration *);

struct declaration {
	enum declared kind;
	const char *spelling;	/* as code refers to it: var.x, aws_vpc.main */
	struct str type, name;	/* the type is "module" for a call */
	const struct hcl *node; /* its block; for a local, its attribute */
	/* The same in an override file or a .tofu twin; or NULL. */
	const struct hcl *again;
	const struct folder *folder;
	const struct folder *called; /* by a call with a local source */
	VEC(struct reference) references;
	/* Of a call: a place that takes all its outputs, where they cannot be followed; or NULL. */
	const struct hcl *used_whole;
};

/* The calls that lead to a module, the innermost first. */
struct call_chain {
	const struct declaration *call;
	const struct call_chain *outer;
};

/* One way of calls from a root to a module, without keys. */
struct call_path {
	const struct folder *root;
	const struct module *module;
	const struct call_chain *calls;
};

/* The code of one module, whatever calls it. */
struct folder {
	const char *path;
	VEC(struct source *) sources;
	VEC(const struct source *) others; /* those of them without a tree */
	struct declarations declarations;  /* by file, and as in it */
	struct map by_spelling;
	struct declarations callers;
	struct nodes
		runs; /* the run blocks that test it, in any folder's tests */
	VEC(struct call_path) paths; /* none if past the limit */
	const struct hcl *
		computed_source; /* of a call, which may then be of any module */
	struct error *faults;	 /* why some of it could not be read; or NULL */
	size_t position;	 /* in `folders` of the config */
	bool is_root;	/* it is planned by itself; it may have callers too */
	bool is_single; /* there is one path, and nothing on it is repeated */
	bool is_loaded;
};

/* A directory where Terraform or Terragrunt is run. */
struct root {
	const char *path;
	/* Its code; NULL for a unit whose source cannot be told. */
	const struct folder *folder;
	bool is_unit;
	bool has_state; /* or a backend, which may have one */
	/* The .tfvars files that lie under it and under no nearer root, absolute. */
	struct strings variable_files;
};

struct config {
	VEC(struct folder *) folders; /* a caller before what it calls */
	VEC(struct root)
	roots;		 /* the one that addresses start from comes first */
	const char *top; /* where roots were sought, absolute; or NULL */
	struct strings
		loose_files;	  /* the .tfvars files that lie under no root */
	struct map *parsed_files; /* for tfvars.h */
	struct map by_inode;	  /* the folders */
	const struct edits
		*edits; /* whose text is read in place of the files'; or NULL */
	const char
		*unsaved; /* a directory where a save was cut short; or NULL */
};

static inline const struct folder *config_home(const struct config *config)
{
	return config->roots.items[0].folder;
}

/* Read one root module. tree.h reads all that share code with it. */
int config_read(struct arena *arena, const char *directory,
		struct config *config, struct error *err);

/* Fail if the first root has no code. config_read() does so itself. */
int config_check_home(const struct config *config, struct error *err);

/* Read the same roots again, as they would be after `edits`, whose `after` must be set. */
int config_read_edited(struct arena *arena, const struct config *config,
		       const struct edits *edits, struct config *edited,
		       struct error *err);

/* The folder at `path`, or NULL if it has not been read. */
const struct folder *config_folder(struct arena *scratch,
				   const struct config *config,
				   const char *path);

/* The code of `module`, as `folder` calls it; NULL if that is not here. */
const struct folder *folder_of_module(struct arena *scratch,
				      const struct folder *folder,
				      const struct module *module);

/* `folder` and all that it calls, as a flag for each position. */
const bool *folders_under(struct arena *arena, const struct config *config,
			  const struct folder *folder);

/* Set those flags in `marks`. */
void folders_mark(bool *marks, const struct folder *folder);

/* Add the faults of those folders. */
int folders_check(const struct config *config, const bool *folders,
		  struct error *err);

/* Refuse if the folder has other files or other bytes than when it was read. */
int folder_check_unchanged(const struct folder *folder, struct error *err);

/* A call's local source in its shortest form, as Terraform records it: "./modules/db". */
struct str call_source(struct arena *arena, const struct declaration *call);

/* The module path from the first root to `folder`; NULL if there is none. */
const struct module *path_from_home(const struct config *config,
				    const struct folder *folder);

/* That or, failing it, a path from another root. */
const struct module *usual_path(const struct config *config,
				const struct folder *folder);

const struct declaration *folder_find(const struct folder *folder,
				      struct str spelling);

/* What `node` refers to, if it is just that much of a reference; or NULL. */
const struct declaration *referenced(const struct folder *folder,
				     const struct hcl *node);

/* The resource, data source or call that a top-level `block` declares; or NULL. */
const struct declaration *declared_by(struct arena *scratch,
				      const struct folder *folder,
				      const struct hcl *block);

/* Whether an override file, a twin or JSON makes it unclear what the declaration says. */
bool is_redeclared(const struct declaration *declaration);

/* A declaration by the two parts of its name, such as "module" and "app", or "var" and "zones". */
const struct declaration *folder_named(struct arena *scratch,
				       const struct folder *folder,
				       struct str type, struct str name);

/* How the spelling of an output starts, so that no expression can name it. */
#define OUTPUT_KIND "output:output"

/* The output of that name, or NULL. */
const struct declaration *folder_output(struct arena *scratch,
					const struct folder *folder,
					struct str name);

enum usage usage_of(const struct hcl *node);

/* Whether a reference names its block's objects where they are now: in an import or a removed block, or as a test's target. */
bool names_objects(const struct reference *reference);

/* The block that `node` is in or, in a locals block, the attribute. */
const struct hcl *item_around(const struct hcl *node);

/* Whether it is a resource or a call, whose objects a state keeps. This takes NULL. */
static inline bool has_objects(const struct declaration *declaration)
{
	return declaration && (declaration->kind == DECLARED_RESOURCE ||
			       declaration->kind == DECLARED_CALL);
}

/* Whether the block has a count or a for_each. */
bool is_repeated(const struct declaration *declaration);

/* Whether a block sets an argument such as `sensitive` to anything but false. */
bool is_set_true(const struct hcl *block, const char *name);

/* As the user names it: its spelling, or output.NAME. */
const char *declaration_name(const struct declaration *declaration);

/* "path:line" or, in JSON, only the path. */
const char *declaration_place(struct arena *arena,
			      const struct declaration *declaration);

/* The source with that name, which has no directory; or NULL. */
const struct source *folder_source(const struct folder *folder,
				   const char *name);

/* The first provider block of the folder that sets more than an alias, with that name unless it is absent; or NULL. */
const struct hcl *configured_provider(const struct folder *folder,
				      struct str name);

/* Its spelling with another name. */
const char *spelled_as(struct arena *arena,
		       const struct declaration *declaration, struct str name);

/* The line of a file without a tree that spells the declaration's name, as "path:line"; or NULL. */
const char *unparsed_reference(struct arena *arena,
			       const struct declaration *declaration);

/* The address, with no key, on one of its folder's paths. That of a variable is as for a resource of type `var`. */
struct addr declaration_addr(struct arena *arena,
			     const struct declaration *declaration,
			     const struct module *path);

/* The value of a quoted string with nothing computed in it, or of a bare key; or absent. */
struct str literal_text(struct arena *arena, const struct hcl *node);

/* The source that a node is in; NULL for one that was parsed by itself. */
const struct source *source_of_node(const struct hcl *node);

/* Refuse, with "path:line: " before the message if the node is in a file. */
int refuse_at(struct error *err, const struct hcl *node, const char *format,
	      ...) PRINTF_LIKE(3, 4);

/* For load.c: note what the folder's sources declare and refer to. */
void folder_index(struct arena *arena, struct folder *folder);

/* For load.c: note the references within `root`, which are to `folder`. */
void references_add(struct arena *arena, const struct folder *folder,
		    const struct hcl *root);

/* For load.c: follow each address that goes on into the module that `call` calls. */
void references_follow_call(struct arena *arena,
			    const struct declaration *call);

/* For load.c: note which outputs are read of the module that `call` calls. */
void outputs_follow_call(struct arena *arena, const struct declaration *call);

/* For load.c: note `node` as a reference. */
void reference_add(struct arena *arena, const struct declaration *declaration,
		   struct reference reference);

#endif
