#ifndef TF_CONFIG_LOAD_H
#define TF_CONFIG_LOAD_H

#include "config/config.h"

/* Loads modules from the disk into a `struct config`. */

struct loader {
	struct arena *arena;
	struct config *config;
	struct map sources; /* by inode */
};

/* This also initialises `config`. */
struct loader loader_new(struct arena *arena, struct config *config);

/*
 * Load the folder at `path` and all that it calls, unless it is loaded already.
 * This never fails: errors go into each folder's `faults`.
 */
struct folder *loader_load(struct loader *l, const char *path);

/* Add a root. Its `folder` is NULL, or comes from loader_load(). */
void loader_add_root(struct loader *l, struct root root);

/*
 * Order the folders, find their call paths, and resolve the references between
 * them. Fail if the first root, or a module under it, has a fault.
 */
int loader_finish(struct loader *l, struct error *err);

/* As file_read(), but an edited file has its text from `config->edits`. */
int config_read_file(struct arena *arena, const struct config *config,
		     const char *path, struct input *input, struct error *err);

/* The `source` argument of a call, classified. */
struct module_source {
	enum {
		SOURCE_REMOTE,
		SOURCE_LOCAL,
		SOURCE_COMPUTED
	} kind;
	struct str path; /* of a local one */
};

struct module_source source_read(struct arena *arena, const struct hcl *value);

/* Whether Terraform or OpenTofu reads a file of this name as code. */
bool is_code_name(const char *name);

/* In calls.c: set `paths` and `is_single`. Do the folder's callers first. */
void folder_find_paths(struct arena *arena, struct folder *folder);

/*
 * In json_blocks.c: the declarations and the backend of a .tf.json file, in
 * native syntax. NULL, with an error, if the file does not parse.
 */
const struct hcl *json_blocks(struct arena *arena, const struct input *input,
			      struct error *err);

/*
 * In test_files.c. Note the run blocks of the folder's tests, and their
 * references, in the folders that they test.
 */
void loader_index_tests(struct loader *l, struct folder *folder);

#endif
