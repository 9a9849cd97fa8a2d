#ifndef TF_CONFIG_LOAD_H
#define TF_CONFIG_LOAD_H

#include "config/config.h"

/* Reading folders, for the files of config/. */

struct loader {
	struct arena *arena;
	struct config *config;
	struct map sources; /* by inode */
};

struct loader loader_new(struct arena *arena, struct config *config);

/* The folder at `path`, with all that it calls. What is wrong goes into `faults`. */
struct folder *loader_load(struct loader *l, const char *path);

/* Put the folders in order, find their paths, and fail on a fault under the first root. */
int loader_finish(struct loader *l, struct error *err);

/* As file_read(), but with the config's edits. */
int config_read_file(struct arena *arena, const struct config *config,
		     const char *path, struct input *input, struct error *err);

/* Where the value of a `source` argument leads. */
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

/* In calls.c: set `paths` and `is_single`, once those of its callers are set. */
void folder_find_paths(struct arena *arena, struct folder *folder);

/* In json_blocks.c: what a .tf.json file declares, in native syntax; NULL if it is no JSON. */
const struct hcl *json_blocks(struct arena *arena, const struct input *input,
			      struct error *err);

#endif
