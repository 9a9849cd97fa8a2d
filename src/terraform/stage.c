/*
 * Sets up the stage of a directory: an override file in the mirror that names a
 * local backend, and a data directory that borrows the user's providers and
 * modules.
 */

#include "terraform/call.h"

#include "base/file.h"
#include "terraform/manifest.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/*
 * Override files merge in the order of their names, and this is to be the last.
 */
#define OVERRIDE "zz_tfrekey_override.tf"
#define NULL_INPUTS ".terragrunt-null-vars.auto.tfvars.json"

const char *on_stage(const struct directory *directory, const char *name)
{
	return path_from(directory->runner->arena, directory->stage, name);
}

int stage_put(const struct directory *directory, const char *name,
	      struct str text)
{
	return mirror_put(&directory->runner->mirror,
			  directory_file(directory, name), text,
			  directory->err);
}

int stage_put_inputs(const struct directory *directory)
{
	return stage_put(directory, NULL_INPUTS, directory->null_inputs);
}

static int make_directory(const struct directory *directory, const char *path)
{
	if (mkdir(path, 0700) == 0 || errno == EEXIST)
		return 0;
	return error_at(directory->err, NULL,
			"cannot make %s: %s; check TMPDIR", path,
			strerror(errno));
}

static struct str backend_block(const struct directory *directory)
{
	struct buf text = { .arena = directory->runner->arena };

	buf_puts(&text,
		 "terraform {\n  backend \"local\" {\n    path          = ");
	hcl_quote(&text, str_from(on_stage(directory, "default.tfstate")));
	buf_puts(&text, "\n    workspace_dir = ");
	hcl_quote(&text, str_from(on_stage(directory, "workspaces")));
	buf_puts(&text, "\n  }\n}\n");
	return buf_str(&text);
}

const char *stage_state_path(const struct workspace *workspace)
{
	const struct directory *directory = workspace->directory;
	struct arena *arena = directory->runner->arena;
	const char *place = path_from(arena, on_stage(directory, "workspaces"),
				      workspace->name);

	if (!strcmp(workspace->name, "default"))
		return on_stage(directory, "default.tfstate");
	make_directory(directory, place);
	return path_from(arena, place, "terraform.tfstate");
}

void stage_borrow(const struct directory *directory,
		  const struct directory *owner, const char *name)
{
	struct arena *arena = directory->runner->arena;
	const char *from = path_from(arena, directory_data(owner), name),
		   *to = path_from(arena, on_stage(directory, "data"), name);

	rmdir(to);
	directory_make(arena, path_directory(arena, to));
	if (access(from, F_OK) == 0 && symlink(from, to) < 0)
		error_at(directory->err, NULL,
			 "cannot link to %s: %s; check TMPDIR", from,
			 strerror(errno));
}

static void borrow_installed(struct call *call)
{
	struct directory *directory = call->workspace->directory;

	stage_borrow(directory, directory, "providers");
	stage_borrow(directory, directory, "plugins");
	stage_borrow(directory, directory, "plugin_path");
	manifest_stage(directory, NULL, NULL);
}

static int open_stage(struct directory *directory)
{
	struct runner *runner = directory->runner;

	directory->stage = private_path(runner->arena, "stage");
	directory->mirrored =
		mirror_open(&runner->mirror, directory->path, directory->err);
	return directory->mirrored ? make_directory(directory, directory->stage)
				   : -1;
}

/*
 * Init runs in an empty directory, since beside the real code it would download
 * every provider and module again. That directory lies under the mirrored one,
 * so a version manager still finds its .terraform-version.
 */
int stage_prepare(struct workspace *workspace)
{
	struct directory *directory = workspace->directory;
	struct runner *runner = directory->runner;
	struct call init = { workspace, VERB_INIT, .is_staged = true,
			     .then = borrow_installed };

	if (directory->stage)
		return error_status(directory->err);
	if (open_stage(directory) < 0 ||
	    make_directory(directory, on_stage(directory, "workspaces")) < 0 ||
	    mirror_keep_paths(&runner->mirror, directory->path,
			      directory->err) < 0 ||
	    stage_put(directory, OVERRIDE, backend_block(directory)) < 0 ||
	    stage_put_inputs(directory) < 0 ||
	    stage_put(directory, ".tfrekey-init/backend.tf",
		      backend_block(directory)) < 0)
		return -1;
	init.place =
		path_from(runner->arena, directory->mirrored, ".tfrekey-init");
	init.failure = arena_printf(
		runner->arena,
		"'%s init' cannot set up a local backend for the rehearsal",
		directory->command);
	call_queue(init, "-input=false -no-color");
	return 0;
}

static void validate_on_stage(struct call *init)
{
	call_queue((struct call){ init->workspace, VERB_VALIDATE,
				  .is_staged = true, .failure = init->failure },
		   "-no-color");
}

/*
 * Init may write the lock file, so the mirror gets a copy in place of the link.
 */
static void initialise_unless_valid(struct call *first)
{
	const struct directory *directory = first->workspace->directory;
	struct arena *arena = directory->runner->arena;
	const char *providers = first->context;
	struct call init = { first->workspace, VERB_INIT, .is_staged = true,
			     .then = validate_on_stage };

	if (first->has_succeeded ||
	    stage_put(directory, LOCK_FILE,
		      file_text(arena, directory_file(directory, LOCK_FILE))) <
		    0)
		return;
	if (providers)
		strings_add(arena, &init.arguments,
			    arena_printf(arena, "-plugin-dir=%s", providers));
	init.failure =
		arena_printf(arena, "'%s validate' fails %s",
			     directory->command, directory_place(directory));
	call_queue(init, "-backend=false -input=false -no-color");
}

void stage_validate(struct workspace *workspace, const char *providers)
{
	struct directory *directory = workspace->directory;

	/*
	 * The stage of a rehearsal has links into the user's .terraform, where
	 * init must not write.
	 */
	if ((!directory->stage ||
	     access(on_stage(directory, "workspaces"), F_OK) == 0) &&
	    open_stage(directory) < 0)
		return;
	call_queue((struct call){ workspace, VERB_VALIDATE,
				  .place = directory->mirrored,
				  .is_quiet = true,
				  .then = initialise_unless_valid,
				  .context = (void *)providers },
		   "-no-color");
}
