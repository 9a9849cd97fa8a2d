#ifndef TF_TERRAFORM_BACKEND_H
#define TF_TERRAFORM_BACKEND_H

#include "hcl/syntax.h"
#include "json/tree.h"
#include "terraform/directory.h"

/*
 * Where a root keeps its states, and how a terraform_remote_state block says
 * that.
 */

struct backend {
	/* As a terraform_remote_state names it: a cloud block is "remote". */
	const char *type;
	const struct json *config; /* with what -backend-config gave */
	const char *directory;	   /* from which a local path is read */
};

/*
 * The backend that `init` has set up there, for one workspace. Without any, it
 * is the local one.
 */
struct backend backend_read(const struct directory *directory,
			    const char *workspace);

/*
 * Whether `block`, the directory's own, leaves it to -backend-config, a variable
 * or the environment to say where the state is. Credentials do not count.
 * `block` may be NULL.
 */
bool backend_is_partial(const struct directory *directory,
			const struct hcl *block);

bool is_remote_state(const struct hcl *block);

/*
 * An expression that is true if `block`, a terraform_remote_state, reads one
 * state of the backend. `workspace` is an expression for its name. Terraform
 * works that out, so the block may compute its settings, as in key =
 * "${var.stage}/network".
 */
const char *backend_test(struct arena *arena, const struct backend *backend,
			 const char *workspace, const struct hcl *block);

/*
 * The same without Terraform: false only if a literal of the block leads
 * elsewhere.
 */
bool backend_may_be_read(struct arena *arena, const struct backend *backend,
			 const struct hcl *block, const char *reader);

/*
 * The `config` of a new block in the directory `reader`, without any
 * credential. NULL if the settings that may be copied do not say where the
 * state is.
 */
const char *backend_config_text(struct arena *arena,
				const struct backend *backend,
				bool has_workspaces, const char *reader);

/* The name of a setting that is left out of that as a credential; or absent. */
struct str backend_credential(const struct backend *backend);

#endif
