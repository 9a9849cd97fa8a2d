#ifndef TF_CONFIG_H
#define TF_CONFIG_H

#include "addr/addr.h"
#include "base/input.h"
#include "base/map.h"
#include "base/shell.h"
#include "edit/edit.h"
#include "hcl/syntax.h"

/*
 * A Terraform configuration, parsed: some root modules, and the modules that
 * they call by a local path.
 *
 * A `struct config` has a folder for each module's directory. A folder has its
 * files and its declarations, and each declaration lists the references to it.
 * Nothing is evaluated.
 */

/* One file of a folder, or a .tfvars file. (Not a module's `source`.) */
struct source {
	/* Its name is the path from the current directory. */
	struct input input;
	/*
	 * NULL for a file that does not parse, and for a module's JSON files,
	 * which are searched as text and never edited.
	 */
	const struct hcl *tree;
	/*
	 * For a .tf.json file: its declarations and backend, in native syntax.
	 */
	const struct hcl *outline;
	const struct folder *folder;
	/*
	 * The next source that is the same file on disk, through a link. These
	 * form a ring, so a file with one name points at itself. NULL for a
	 * .tfvars file.
	 */
	struct source *next_link;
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
 * One place that refers to a declaration. `node` ends with the declaration's
 * name: it is the aws_vpc.main of aws_vpc.main.id. `folder` is the module in
 * which `node` is resolved.
 *
 * That is a calling module for an address such as module.app.aws_vpc.main in an
 * import block, and for a reference to an output. The node of the latter is
 * module.app.id, or the key in module.app["id"].
 */
struct reference {
	const struct hcl *node;
	enum usage usage;
	const struct folder *folder;
};

/*
 * The order matters. Kinds below DECLARED_CALL belong to a provider, and kinds
 * up to and including it can have a count or a for_each.
 */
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
	/*
	 * A second declaration of the same name, in an override file or in the
	 * .tofu file that replaces a .tf file; or NULL. It is also set for
	 * whatever is declared in JSON.
	 */
	const struct hcl *again;
	const struct folder *folder;
	/* For a call with a local source: the module's code. Otherwise NULL. */
	const struct folder *called;
	VEC(struct reference) references;
	/*
	 * For a call: an expression that uses the module as one value, such as
	 * jsonencode(module.db), and so may read any output; or NULL.
	 */
	const struct hcl *used_whole;
};

/* The calls that lead to a module, the innermost first. */
struct call_chain {
	const struct declaration *call;
	const struct call_chain *outer;
};

/* One chain of calls from a root to a module, without instance keys. */
struct call_path {
	const struct folder *root;
	const struct module *module;
	const struct call_chain *calls;
};

/* The code of one module, whatever calls it. */
struct folder {
	const char *path;
	VEC(struct source *) sources;

	/* In the order of the files, and of the text in each. */
	struct declarations declarations;
	struct map by_spelling;
	struct declarations callers;
	/* The run blocks that test this module, in any folder's tests. */
	struct nodes runs;
	/* Empty if there are more than MAX_CALL_PATHS. */
	VEC(struct call_path) paths;
	/*
	 * The `source` of a call here that is no literal, and so may name any
	 * module; or NULL.
	 */
	const struct hcl *computed_source;
	/* Why some of the folder could not be read; or NULL. */
	struct error *faults;
	size_t position; /* in `folders` of the config */
	/* Set if the folder is planned by itself. It may have callers too. */
	bool is_root;
	/*
	 * Set if the module has only one instance: one path leads to it, and no
	 * call on that path has a count or a for_each.
	 */
	bool is_single;
	bool is_loaded;
};

/* A directory where Terraform or Terragrunt is run. */
struct root {
	const char *path;
	/* NULL for a Terragrunt unit whose source is not known. */
	const struct folder *folder;
	/* Set for a Terragrunt unit. */
	bool is_unit;
	/* Set if there is a state file, or a backend that may hold a state. */
	bool has_state;
	/*
	 * Absolute paths of the .tfvars files under this root and no nearer
	 * one.
	 */
	struct strings variable_files;
};

struct config {
	VEC(struct folder *) folders; /* a caller before what it calls */
	/* Addresses are relative to the first root, which is called home. */
	VEC(struct root) roots;
	/*
	 * The absolute directory that was searched for roots; NULL if only one
	 * root was read.
	 */
	const char *top;
	/* the .tfvars files that lie under no root */
	struct strings loose_files;
	/* The cache of tfvars_tree(). */
	struct map *parsed_files;
	struct map by_inode; /* the folders */
	/* Unsaved edits, whose text is read in place of the files; or NULL. */
	const struct edits *edits;
	/* A directory that has the journal of an interrupted save; or NULL. */
	const char *unsaved;
};

/* The code of the first root. */
static inline const struct folder *config_home(const struct config *config)
{
	return config->roots.items[0].folder;
}

/*
 * Read one root module and the local modules that it calls. To read the other
 * roots that share those modules too, see tree.h.
 */
int config_read(struct arena *arena, const char *directory,
		struct config *config, struct error *err);

/* Fail if the first root has no files. config_read() checks this itself. */
int config_check_home(const struct config *config, struct error *err);

/*
 * Read the same roots again, as they would be after `edits`, whose `after` must
 * be set.
 */
int config_read_edited(struct arena *arena, const struct config *config,
		       const struct edits *edits, struct config *edited,
		       struct error *err);

/* The folder at `path`, or NULL if it has not been read. */
const struct folder *config_folder(struct arena *scratch,
				   const struct config *config,
				   const char *path);

/*
 * Follow the calls of `module` down from `folder`. NULL if a call is missing,
 * or has no local source.
 */
const struct folder *folder_of_module(struct arena *scratch,
				      const struct folder *folder,
				      const struct module *module);

/*
 * A flag for each folder, indexed by `position`, that is set for `folder` and
 * for all that it calls, directly or not.
 */
const bool *folders_under(struct arena *arena, const struct config *config,
			  const struct folder *folder);

/* Set the same flags in an existing array. */
void folders_mark(bool *marks, const struct folder *folder);

/* Add the faults of the flagged folders to `err`, and fail if there are any. */
int folders_check(const struct config *config, const bool *folders,
		  struct error *err);

/* Refuse if the folder has other files or other bytes than when it was read. */
int folder_check_unchanged(const struct folder *folder, struct error *err);

/*
 * A call's local source in its shortest form, as Terraform records it:
 * "./modules/db".
 */
struct str call_source(struct arena *arena, const struct declaration *call);

/* The module path from the first root to `folder`; NULL if there is none. */
const struct module *path_from_home(const struct config *config,
				    const struct folder *folder);

/*
 * The same, falling back on a path from another root, and then on the root
 * module.
 */
const struct module *usual_path(const struct config *config,
				const struct folder *folder);

/* The declaration with a spelling such as "var.zones"; or NULL. */
const struct declaration *folder_find(const struct folder *folder,
				      struct str spelling);

/*
 * The declaration that `node` names exactly; or NULL. So aws_vpc.main has one,
 * but aws_vpc.main.id and a loop variable do not. `node` may be NULL.
 */
const struct declaration *referenced(const struct folder *folder,
				     const struct hcl *node);

/*
 * The resource, data source or call that a top-level `block` declares; or NULL.
 */
const struct declaration *declared_by(struct arena *scratch,
				      const struct folder *folder,
				      const struct hcl *block);

/*
 * Whether the declaration is in JSON, or is repeated with a different text in
 * another file. Then `node` alone does not say what it means.
 */
bool is_redeclared(const struct declaration *declaration);

/*
 * A declaration by the two parts of its name, such as "module" and "app", or
 * "var" and "zones".
 */
const struct declaration *folder_named(struct arena *scratch,
				       const struct folder *folder,
				       struct str type, struct str name);

/* How the spelling of an output starts, so that no expression can name it. */
#define OUTPUT_KIND "output:output"

/* The output of that name, or NULL. */
const struct declaration *folder_output(struct arena *scratch,
					const struct folder *folder,
					struct str name);

/*
 * What a reference at `node` is for, judging by the block and argument around
 * it.
 */
enum usage usage_of(const struct hcl *node);

/*
 * Whether a reference names its block's objects where they are now: in an
 * import or a removed block, or as a test's target.
 */
bool names_objects(const struct reference *reference);

/* The block that `node` is in or, in a locals block, the attribute. */
const struct hcl *item_around(const struct hcl *node);

/*
 * Whether a state keeps objects for the declaration: true for a managed
 * resource and for a module call. `declaration` may be NULL.
 */
static inline bool has_objects(const struct declaration *declaration)
{
	return declaration && (declaration->kind == DECLARED_RESOURCE ||
			       declaration->kind == DECLARED_CALL);
}

/* Whether the block has a count or a for_each. */
bool is_repeated(const struct declaration *declaration);

/* Such a variable checks what its caller passes, even if nothing reads it. */
static inline bool has_validation(const struct declaration *variable)
{
	return hcl_find(variable->node, HCL_BLOCK, STR("validation")) != NULL;
}

/* Such an output guards its module, even if nothing reads it. */
static inline bool has_precondition(const struct declaration *output)
{
	return hcl_find(output->node, HCL_BLOCK, STR("precondition")) != NULL;
}

/*
 * Whether a block sets an argument such as `sensitive` to anything but false.
 */
bool is_set_true(const struct hcl *block, const char *name);

/* As the user names it: its spelling, or output.NAME. */
const char *declaration_name(const struct declaration *declaration);

/* "path:line" or, in JSON, only the path. */
const char *declaration_place(struct arena *arena,
			      const struct declaration *declaration);

/* The source with that name, which has no directory; or NULL. */
const struct source *folder_source(const struct folder *folder,
				   const char *name);

/*
 * The folder's first provider block that sets more than an alias; or NULL. If
 * `name` is not NO_STR, only blocks of that provider count.
 */
const struct hcl *configured_provider(const struct folder *folder,
				      struct str name);

/* The spelling that the declaration would have if it were renamed to `name`. */
const char *spelled_as(struct arena *arena,
		       const struct declaration *declaration, struct str name);

/*
 * Search the folder's JSON and unparsable files for the declaration's spelling.
 * Return the first match as "path:line", or NULL.
 */
const char *unparsed_reference(struct arena *arena,
			       const struct declaration *declaration);

/*
 * The declaration's address in the module `path`, without a key. A variable
 * gets the address of a resource of type `var`, and likewise a local or an
 * output.
 */
struct addr declaration_addr(struct arena *arena,
			     const struct declaration *declaration,
			     const struct module *path);

/*
 * The value of a quoted string without interpolations, or of a bare object key.
 * NO_STR for any other node.
 */
struct str literal_text(struct arena *arena, const struct hcl *node);

/* The source that a node is in; NULL for one that was parsed by itself. */
const struct source *source_of_node(const struct hcl *node);

/* Refuse, with "path:line: " before the message if the node is in a file. */
int refuse_at(struct error *err, const struct hcl *node, const char *format,
	      ...) PRINTF_LIKE(3, 4);

/* For load.c: find the declarations and references in the folder's files. */
void folder_index(struct arena *arena, struct folder *folder);

/* For load.c: resolve the references under `root` in `folder`. */
void references_add(struct arena *arena, const struct folder *folder,
		    const struct hcl *root);

/*
 * For load.c: add each address that reaches through `call`, such as
 * module.app.aws_vpc.main, to the references of the inner block.
 */
void references_follow_call(struct arena *arena,
			    const struct declaration *call);

/* For load.c: add the references to the called module's outputs. */
void outputs_follow_call(struct arena *arena, const struct declaration *call);

/* For the files of config/: add one reference to a declaration. */
void reference_add(struct arena *arena, const struct declaration *declaration,
		   struct reference reference);

#endif
