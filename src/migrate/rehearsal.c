#include "migrate/rehearsal.h"

#include "migrate/files.h"
#include "migrate/terraform.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define OVERRIDE "zz_tfrekey_override.tf"
#define OVERRIDE_HEAD \
	"# tfstate-migrate keeps this here while it rehearses. If none is running, remove it.\n"

static const char *on_stage(struct migration *m,
			    const struct directory *directory, const char *path)
{
	return path_from(m->arena, directory->stage, path);
}

static struct str backend_block(struct migration *m,
				const struct directory *directory)
{
	struct buf text = { .arena = m->arena };

	buf_puts(&text, OVERRIDE_HEAD
		 "terraform {\n  backend \"local\" {\n    path          = ");
	hcl_quote(&text, str_from(on_stage(m, directory, "default.tfstate")));
	buf_puts(&text, "\n    workspace_dir = ");
	hcl_quote(&text, str_from(on_stage(m, directory, "workspaces")));
	buf_puts(&text, "\n  }\n}\n");
	return buf_str(&text);
}

static struct strings stage_environment(struct migration *m,
					const struct directory *directory)
{
	return environment_with(m->arena, &directory->environment,
				"TF_DATA_DIR", on_stage(m, directory, "data"));
}

static int make_directory(struct migration *m, const char *path)
{
	if (mkdir(path, 0700) == 0 || errno == EEXIST)
		return 0;
	return error_at(m->err, NULL, "cannot make %s: %s; check TMPDIR", path,
			strerror(errno));
}

/* Where `from` exists, make `to` lead there. */
static int link_to(struct migration *m, const char *from, const char *to)
{
	if (access(from, F_OK) < 0)
		return 0;
	if (access(to, F_OK) == 0)
		rmdir(to);
	if (symlink(from, to) == 0)
		return 0;
	return error_at(m->err, NULL, "cannot link to %s: %s; check TMPDIR",
			from, strerror(errno));
}

/* A version manager may choose the program by a file here, or further up. */
static int link_pins(struct migration *m, const struct directory *directory)
{
	static const char *const pins[] = { ".terraform-version",
					    ".opentofu-version",
					    ".tool-versions" };
	const char *here = path_absolute(
		m->arena, path_from(m->arena, directory->path, "x"));

	for (size_t i = 0; i < COUNT_OF(pins); i++) {
		const char *pin = on_stage(
			m, directory, path_from(m->arena, "empty", pins[i]));

		for (size_t len = strlen(here); len-- && access(pin, F_OK) < 0;)
			if (here[len] == '/' &&
			    link_to(m,
				    arena_printf(m->arena, "%.*s/%s", (int)len,
						 here, pins[i]),
				    pin) < 0)
				return -1;
	}
	return 0;
}

static int refuse_busy(struct migration *m, const char *override)
{
	return error_at(
		m->err, NULL,
		"%s exists, so another run is rehearsing or was killed; if none is running, remove it",
		override);
}

static int wait_for_init(struct directory *directory)
{
	int status = directory->init > 0 ? process_wait(directory->init) : 0;

	directory->init = 0;
	return status;
}

static int finish_init(struct migration *m, struct directory *directory)
{
	if (wait_for_init(directory) == 0)
		return 0;
	migration_relay(m, on_stage(m, directory, "errors"));
	return error_at(
		m->err, NULL,
		"'%s init' cannot set up a local backend for the rehearsal",
		directory->command);
}

/* A run holds a lock on the directory, so a file of ours without one is from a killed run. */
static int take_directory(struct migration *m, struct directory *directory,
			  const char *override)
{
	struct input left = { 0 };
	int fd = open(directory->path ? directory->path : ".",
		      O_RDONLY | O_CLOEXEC);
	bool is_locked = fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0;

	directory->lock = fd > 0 ? fd : 0;
	if (access(override, F_OK) < 0)
		return 0;
	file_read(m->arena, override, &left,
		  &(struct error){ .arena = m->arena });
	if (!is_locked || !str_starts(left.text, STR(OVERRIDE_HEAD)) ||
	    unlink(override) < 0)
		return refuse_busy(m, override);
	migration_say(m, "removed %s, which a killed run had left", override);
	return 0;
}

/* Init runs in an empty directory: in the real one it would migrate the state. */
int rehearsal_prepare(struct migration *m, struct directory *directory)
{
	static const char *const for_the_real_one[] = { "TF_CLI_ARGS",
							"TF_CLI_ARGS_init",
							"TF_ENCRYPTION",
							"TF_WORKSPACE" };
	const char *override = path_from(m->arena, directory->path, OVERRIDE);
	struct command command = { .output = private_path(m->arena, "output") };
	struct strings environment;

	if (take_directory(m, directory, override) < 0)
		return -1;
	directory->stage = private_path(m->arena, "stage");
	command.directory = on_stage(m, directory, "empty");
	command.errors = on_stage(m, directory, "errors");
	if (make_directory(m, directory->stage) < 0 ||
	    make_directory(m, command.directory) < 0 ||
	    make_directory(m, on_stage(m, directory, "workspaces")) < 0 ||
	    link_pins(m, directory) < 0 ||
	    file_write(on_stage(m, directory, "empty/backend.tf"),
		       backend_block(m, directory), WRITE_NEW, m->err) < 0)
		return -1;
	environment = stage_environment(m, directory);
	for (size_t i = 0; i < COUNT_OF(for_the_real_one); i++)
		environment = environment_with(m->arena, &environment,
					       for_the_real_one[i], NULL);
	command.environment = &environment;
	strings_add(m->arena, &command.arguments, directory->program);
	shell_split(m->arena, &command.arguments, "init -input=false");
	directory->init = process_start(&command, m->err);
	if (directory->init < 0)
		return -1;
	/* Only one program may run in the background. */
	return directory->home ? finish_init(m, directory) : 0;
}

static int open_stage(struct migration *m, struct directory *directory)
{
	static const char *const installed[] = { "modules", "providers",
						 "plugins", "plugin_path" };
	const char *override = path_from(m->arena, directory->path, OVERRIDE);

	if (finish_init(m, directory) < 0)
		return -1;
	for (size_t i = 0; i < COUNT_OF(installed); i++)
		if (link_to(m,
			    path_from(m->arena,
				      directory_data(m->arena, directory),
				      installed[i]),
			    on_stage(m, directory,
				     path_from(m->arena, "data",
					       installed[i]))) < 0)
			return -1;
	if (access(override, F_OK) == 0)
		return refuse_busy(m, override);
	if (file_write(override, backend_block(m, directory), WRITE_NEW,
		       m->err) < 0)
		return -1;
	remove_at_exit(m->arena, directory->override = override);
	return 0;
}

void rehearsal_end(struct directory *directory)
{
	wait_for_init(directory);
	if (directory->override)
		remove_early(directory->override);
	if (directory->lock)
		close(directory->lock);
	directory->override = NULL;
	directory->lock = 0;
}

/* It is pushed, not copied, so that OpenTofu encrypts it if it is set up to. */
static int load_copy(struct migration *m, struct remote *remote,
		     const struct copy *copy, const struct strings *environment)
{
	const char *place =
		on_stage(m, remote->directory,
			 path_from(m->arena, "workspaces", remote->workspace));
	const char *path = private_path(m->arena, "copy");
	struct call call = { .verb = VERB_PUSH, .environment = environment };
	bool is_default = !strcmp(remote->workspace, "default");

	if ((!is_default && make_directory(m, place) < 0) ||
	    file_write(path, copy->text, WRITE_NEW, m->err) < 0)
		return -1;
	unlink(is_default ? on_stage(m, remote->directory, "default.tfstate")
			  : path_from(m->arena, place, "terraform.tfstate"));
	strings_add(m->arena, &call.arguments, path);
	if (!state_is_blank(&copy->state) &&
	    terraform_call(m, remote, &call) != 0)
		return error_at(
			m->err, NULL,
			"%s cannot load the new state for the rehearsal",
			remote->directory->command);
	unlink(path);
	return 0;
}

/* A wrapper or a setting could make Terraform plan against some other state. */
static bool is_plan_of(const struct plan *plan, const struct state *state)
{
	size_t stored = 0, planned = plan->vanished_count;

	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];

		if (change->addr.mode != MODE_MANAGED ||
		    change->action == ACTION_CREATE ||
		    change->action == ACTION_IMPORT)
			continue;
		if (!state_find_instance(state, planned_source(change)))
			return false;
		planned++;
	}
	for (size_t i = 0; i < state->instance_count; i++)
		stored +=
			state->instances[i].resource->addr.mode == MODE_MANAGED;
	return planned || !stored || plan->is_partial;
}

static int read_plan(struct migration *m, struct remote *remote,
		     const char *saved, const struct strings *environment,
		     struct rehearsal *rehearsal)
{
	struct call call = { .verb = VERB_SHOW, .environment = environment };
	struct document document;
	int found;

	strings_add(m->arena, &call.arguments, saved);
	found = terraform_call(m, remote, &call) == 0
			? terraform_document(m, &rehearsal->arena, &call,
					     DOCUMENT_PLAN, &document)
			: 0;
	if (!found)
		return error_at(m->err, NULL,
				"'%s show -json' gave no plan to read",
				remote->directory->command);
	if (found < 0 || plan_from_document(&rehearsal->arena, &document,
					    &rehearsal->plan, m->err) < 0)
		return -1;
	return 0;
}

int rehearse(struct migration *m, struct remote *remote,
	     const struct copy *copy, bool refresh, struct rehearsal *rehearsal)
{
	struct directory *directory = remote->directory;
	struct strings environment = stage_environment(m, directory);
	struct call call = { .verb = VERB_PLAN, .environment = &environment };
	const char *saved = remote->arguments.out
				    ? path_from(m->arena, directory->path,
						remote->arguments.out)
				    : private_path(m->arena, "plan");
	int status;

	*rehearsal = (struct rehearsal){
		.has_refreshed = refresh || !remote->arguments.refreshes
	};
	if ((!directory->override && open_stage(m, directory) < 0) ||
	    load_copy(m, remote, copy, &environment) < 0)
		return -1;
	unlink(saved);
	strings_add_all(m->arena, &call.arguments, &remote->arguments.own);
	shell_split(m->arena, &call.arguments,
		    refresh ? "-input=false -no-color"
			    : "-input=false -no-color -refresh=false");
	strings_add(m->arena, &call.arguments,
		    arena_printf(m->arena, "-out=%s", saved));
	status = terraform_call(m, remote, &call);
	rehearsal->shown = call.output;
	/* With -detailed-exitcode, 2 means changes. Only the content is believed. */
	if ((status != 0 && status != 2) || access(saved, F_OK) < 0) {
		if (m->options->show_plan)
			migration_relay(m, rehearsal->shown);
		if (directory->home)
			m->err->hint =
				"that directory needs the objects' providers in required_providers, and an init; "
				"a -var goes to every directory, so give one that only some declare as TF_VAR_name";
		return error_at(m->err, NULL, "the plan%s failed",
				of_remote(m, remote));
	}
	if (read_plan(m, remote, saved, &environment, rehearsal) < 0)
		return -1;
	if (rehearsal->plan.has_failed)
		return error_at(m->err, NULL, "the plan%s failed",
				of_remote(m, remote));
	if (!is_plan_of(&rehearsal->plan, &copy->state))
		return error_at(
			m->err, NULL,
			"the plan is of another state than the copy; if TERRAFORM "
			"is a wrapper that adds -state, name the program itself");
	return 0;
}
