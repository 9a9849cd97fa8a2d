/*
 * Runs a plan and reads it as JSON: `state push` to the stage if need be, then
 * `plan -out`, then `show -json`. Each of those calls queues the next when it
 * ends.
 */

#include "terraform/call.h"

#include "base/file.h"

#include <unistd.h>

/*
 * Whether the plan was made against this state: every object that it changes is
 * in the state. A wrapper or a setting could have made Terraform use another.
 */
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

/*
 * A plan against a copy runs all its calls on the stage, and a real plan in the
 * directory itself.
 */
static struct call call_for(struct workspace *workspace, enum verb verb,
			    struct rehearsal *rehearsal,
			    void (*then)(struct call *))
{
	return (struct call){ workspace, verb,
			      .is_staged = rehearsal->state != NULL,
			      .then = then, .context = rehearsal };
}

static void read_plan(struct call *call)
{
	const struct workspace *workspace = call->workspace;
	struct error *err = workspace->directory->err;
	struct rehearsal *rehearsal = call->context;
	struct document document;
	int found = call->has_succeeded
			    ? call_document(call, &rehearsal->arena,
					    DOCUMENT_PLAN, NULL, &document)
			    : 0;

	if (!found)
		error_at(err, NULL, "'%s show -json' gave no plan to read",
			 workspace->directory->command);
	if (found <= 0 || plan_from_document(&rehearsal->arena, &document,
					     &rehearsal->plan, err) < 0)
		return;
	if (rehearsal->plan.has_failed)
		error_at(err, NULL, "the plan%s failed", workspace->label);
	else if (rehearsal->state &&
		 !is_plan_of(&rehearsal->plan, rehearsal->state))
		error_at(
			err, NULL,
			"the plan is of another state than the copy; if TERRAFORM "
			"is a wrapper that adds -state, name the program itself");
}

void plan_show(struct workspace *workspace, const char *saved,
	       struct rehearsal *rehearsal)
{
	call_queue(call_for(workspace, VERB_SHOW, rehearsal, read_plan),
		   shell_word(workspace->directory->runner->arena, saved));
}

/*
 * Plans run side by side, so each is saved privately, and the user gets a copy.
 */
static void end_plan(struct call *call)
{
	struct workspace *workspace = call->workspace;
	const struct directory *directory = workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct rehearsal *rehearsal = call->context;

	rehearsal->shown = file_text(arena, call->command.output);
	if (!call->has_succeeded || access(rehearsal->saved, F_OK) < 0) {
		error_at(directory->err, NULL, "the plan%s failed",
			 workspace->label);
		return;
	}
	if (workspace->arguments.out) {
		const char *copy =
			directory_file(directory, workspace->arguments.out);

		unlink(copy);
		file_write(copy, file_bytes(arena, rehearsal->saved), WRITE_NEW,
			   directory->err);
	}
	plan_show(workspace, rehearsal->saved, rehearsal);
}

/*
 * Terragrunt passes null inputs in a file that exists only while it runs. The
 * stage has such a file, and a real plan gets one of its own.
 */
static void queue_plan(struct workspace *workspace, struct rehearsal *rehearsal)
{
	const struct directory *directory = workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct call call = call_for(workspace, VERB_PLAN, rehearsal, end_plan);

	rehearsal->saved = private_path(arena, "plan");
	if (!call.is_staged && directory->null_inputs.ptr) {
		const char *nulls = private_file(directory, "nulls.tfvars.json",
						 directory->null_inputs);

		strings_add(arena, &call.arguments,
			    arena_printf(arena, "-var-file=%s", nulls));
	}
	strings_add_all(arena, &call.arguments, &workspace->arguments.own);
	strings_add(arena, &call.arguments,
		    arena_printf(arena, "-out=%s", rehearsal->saved));
	call_queue(call, rehearsal->has_refreshed
				 ? "-input=false -no-color"
				 : "-input=false -no-color -refresh=false");
}

void plan_really(struct workspace *workspace, struct rehearsal *rehearsal)
{
	*rehearsal = (struct rehearsal){ .has_refreshed = true };
	queue_plan(workspace, rehearsal);
}

static void end_load(struct call *call)
{
	const struct directory *directory = call->workspace->directory;

	unlink(call->arguments.items[0]);
	if (call->has_succeeded)
		queue_plan(call->workspace, call->context);
	else
		error_at(directory->err, NULL,
			 "%s cannot load the state%s for the rehearsal",
			 directory->command, call->workspace->label);
}

/*
 * The state is pushed to the stage, not copied, so that OpenTofu encrypts it if
 * it is set up to.
 */
void rehearse(struct workspace *workspace, const struct state *state,
	      bool refresh, struct rehearsal *rehearsal)
{
	struct arena *arena = workspace->directory->runner->arena;
	const char *staged = stage_state_path(workspace);
	uint64_t hash = str_hash(state->document.text);
	bool is_staged = workspace->staged == hash;

	*rehearsal = (struct rehearsal){
		.has_refreshed = refresh || !workspace->arguments.refreshes,
		.state = state
	};
	workspace->staged = hash;
	if (!is_staged)
		unlink(staged);
	if (is_staged || state_is_blank(state))
		queue_plan(workspace, rehearsal);
	else
		call_queue(call_for(workspace, VERB_PUSH, rehearsal, end_load),
			   shell_word(arena,
				      private_file(workspace->directory, "copy",
						   state->document.text)));
}
