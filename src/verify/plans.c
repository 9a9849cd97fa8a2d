/*
 * Plans each workspace before and after the edit, and compares the two plans.
 */

#include "verify/verification.h"

#include "base/path.h"
#include "check/compare.h"
#include "check/slid.h"
#include "migrate/copy.h"
#include "terraform/manifest.h"
#include "terraform/stage.h"

#include <unistd.h>

/*
 * Terragrunt runs a copy of the unit's source, with the unit's own files laid
 * over it.
 */
static const char *path_in_unit(struct verification *v,
				const struct reached *unit, const char *path)
{
	const char *own = path_real(v->arena, unit->root->path),
		   *code = path_real(v->arena, unit->root->folder->path);
	bool is_in_new_directory =
		access(path_directory(v->arena, path), F_OK) < 0;

	if (!strcmp(path_directory(v->arena, path), own))
		code = own;
	path = path_joined(v->arena, unit->directory.path,
			   str_from(path_relative(v->arena, code, path)));
	return is_in_new_directory ||
			       access(path_directory(v->arena, path), F_OK) == 0
		       ? path
		       : NULL;
}

/* Give a file this text in the mirror, for every root. */
static void put(struct verification *v, const char *path, struct str text)
{
	mirror_put(&v->runner->mirror, path, text, v->err);
	VEC_EACH (const struct reached *reached, v->roots) {
		const char *copy =
			reached->root->is_unit && reached->treatment != LEFT_OUT
				? path_in_unit(v, reached, path)
				: NULL;

		if (copy)
			mirror_put(&v->runner->mirror, copy, text, v->err);
	}
}

/*
 * A link to an edited file leads to the new text only from a directory that is
 * open.
 */
int prepare_mirror(struct verification *v)
{
	const struct config *config = v->config;
	bool *is_used = NEW(v->arena, bool, config->folders.count);

	VEC_EACH (struct reached *reached, v->roots)
		if (reached->treatment != LEFT_OUT)
			folders_mark(is_used, reached->root->folder);
	for (size_t i = 0; i < config->folders.count && !v->err->fault; i++) {
		const char *path =
			path_real(v->arena, config->folders.items[i]->path);
		struct str probes =
			probes_text(v->arena, &v->refactoring->probes,
				    config->folders.items[i], v->has_edited);

		if (is_used[i] &&
		    mirror_open(&v->runner->mirror, path, v->err) && probes.ptr)
			put(v, path_from(v->arena, path, PROBE_FILE), probes);
	}
	return error_status(v->err);
}

/*
 * Those of the first root that has any, so that an example need not download
 * its own.
 */
static const char *installed_providers(struct verification *v)
{
	VEC_EACH (const struct reached *reached, v->roots) {
		const char *path =
			reached->selected
				? path_from(v->arena,
					    directory_data(&reached->directory),
					    "providers")
				: NULL;

		if (path && access(path, F_OK) == 0)
			return path;
	}
	return NULL;
}

/*
 * `config` is the edited code, if its calls are not those that were installed.
 */
static int plan_all(struct verification *v, const struct config *config,
		    enum side side, const char *when)
{
	if (prepare_mirror(v) < 0)
		return -1;
	VEC_EACH (struct reached *reached, v->roots) {
		if (reached->treatment == TO_VALIDATE) {
			runner_say(v->runner, "validating %s %s",
				   root_name(reached), when);
			stage_validate(reached->selected,
				       installed_providers(v));
		}
		if (reached->trials.count && config)
			manifest_stage(&reached->directory,
				       config->roots
					       .items[reached->root -
						      v->config->roots.items]
					       .folder,
				       reached->fixed);
		VEC_EACH (struct trial *trial, reached->trials) {
			struct remote *remote = &trial->remote;

			runner_say(v->runner, "planning the state%s %s",
				   remote->workspace->label, when);
			rehearse(remote->workspace,
				 remote->copy.has_moves ? &remote->copy.state
							: &remote->pulled,
				 true, &trial->plans[side]);
		}
	}
	return roots_wait(v);
}

/*
 * Apply the moved blocks that the state has not passed yet, as the first plan
 * shows them. The new moves start where those end.
 */
static int apply_older_moves(struct verification *v, struct trial *trial)
{
	const struct plan *plan = &trial->plans[BEFORE].plan;
	struct moves moves = moves_new(v->arena, &trial->remote.pulled);
	struct relocation relocation;
	struct copy copy;

	moves.may_retype = moves.may_lack_providers = true;
	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];
		const struct instance *instance =
			change->previous ? state_find_instance(moves.state,
							       change->previous)
					 : NULL;

		if (instance &&
		    !moves_find(&moves, subject_of_instance(instance)))
			moves_claim(&moves, subject_of_instance(instance),
				    &(struct claim){
					    change->addr,
					    .origin = "an older moved block" },
				    v->err);
	}
	if (moves_settle(&moves, &relocation, v->err) < 0 ||
	    copy_make(&v->migration, v->arena, &relocation, &copy) < 0)
		return -1;
	trial->state = copy.state;
	trial->older = relocation;
	return 0;
}

/*
 * The pushed state gets the older moves and the new ones in one step, and so
 * one serial.
 */
static int make_copy(struct verification *v, struct trial *trial)
{
	struct remote *remote = &trial->remote;
	struct compared compared = { .states = { &remote->pulled,
						 &remote->copy.state } };
	struct moves moves = moves_new(v->arena, &remote->pulled);
	struct relocation relocation = trial->relocation;

	for (size_t i = 0;
	     trial->older.moved && i < remote->pulled.instance_count; i++) {
		const struct instance *instance = &remote->pulled.instances[i];
		struct addr between = relocated(&trial->older, instance);

		moves_claim(&moves, subject_of_instance(instance),
			    &(struct claim){
				    relocated(&trial->relocation,
					      state_find_instance(&trial->state,
								  &between)),
				    .origin = "the edit" },
			    v->err);
	}
	if ((trial->older.moved &&
	     moves_settle(&moves, &relocation, v->err) < 0) ||
	    copy_make(&v->migration, v->arena, &relocation, &remote->copy) < 0)
		return -1;
	return remote->copy.has_moves
		       ? copies_check(&v->migration, v->arena, &compared, 1)
		       : 0;
}

static int name_state(struct verification *v, const struct trial *trial)
{
	if (*trial->remote.workspace->label)
		v->err->hint = arena_printf(v->arena, "that is in the state%s",
					    trial->remote.workspace->label);
	return -1;
}

int plan_before(struct verification *v)
{
	if (makes_first_plans(v) &&
	    plan_all(v, NULL, BEFORE, "before the edit") < 0)
		return -1;
	VEC_EACH (struct reached *reached, v->roots) {
		VEC_EACH (struct trial *trial, reached->trials) {
			trial->evidence = (struct evidence){
				reached->root, &trial->state,
				probes_take(v->arena,
					    &trial->plans[BEFORE].plan),
				workspace_variable_files(
					trial->remote.workspace)
			};
			if (apply_older_moves(v, trial) < 0)
				return name_state(v, trial);
			if (v->refactoring->learn)
				v->refactoring->learn(v->refactoring->context,
						      &trial->evidence);
		}
	}
	return 0;
}

int find_moves(struct verification *v)
{
	const struct refactoring *refactoring = v->refactoring;

	VEC_EACH (struct reached *reached, v->roots) {
		reached->fixed = moves_in_root(v->arena, &v->fixed,
					       reached->root->folder);
		VEC_EACH (struct trial *trial, reached->trials) {
			int status =
				refactoring->move
					? refactoring->move(
						  refactoring->context,
						  &trial->evidence,
						  &trial->relocation,
						  &reached->blocks)
					: moves_in_state(
						  v->arena, reached->fixed,
						  &trial->state,
						  &trial->relocation, v->err);

			if (status < 0 ||
			    (v->options->pushes && make_copy(v, trial) < 0))
				return name_state(v, trial);
		}
	}
	return 0;
}

static void tell_findings(struct verification *v, const char *label,
			  const struct findings *findings, const char *when)
{
	VEC_EACH_PTR (const struct finding *finding, *findings)
		if (!finding->is_pending)
			runner_say(v->runner, "%s%s the edit%s: %s",
				   finding->is_offence ? "" : "allowed: ", when,
				   label, finding_text(v->arena, finding));
}

static struct str block_of(struct arena *arena, const struct addr *addr)
{
	return str_from(addr_block_text(arena, addr));
}

/*
 * Find an instance in a list that has slid since its last apply, and that the
 * edit would re-key. Say the state has web[0] = "a" and web[1] = "b", but the
 * list is now ["b"]. Then web[0] would become web["b"], and its pending change
 * from a to b would look intended.
 */
static const struct addr *find_pending_slide(struct verification *v,
					     const struct trial *trial,
					     const struct findings *first)
{
	struct slid_lists slid = find_slid(v->arena, &first->effects, true);
	struct map rekeyed = { .arena = v->arena };

	for (size_t i = 0; slid.count && i < trial->state.instance_count; i++) {
		struct addr addr = instance_addr(&trial->state.instances[i]),
			    to = relocated(&trial->relocation,
					   &trial->state.instances[i]);

		if (!addr_equal(&addr, &to) &&
		    str_equal(block_of(v->arena, &addr),
			      block_of(v->arena, &to)))
			map_add(&rekeyed, block_of(v->arena, &addr));
	}
	VEC_EACH (const struct effect *effect, slid) {
		const struct addr *addr = &effect->addr;

		if (map_get(&rekeyed, block_of(v->arena, addr)) &&
		    !is_allowed(&v->options->allowances, v->arena, KIND_CROSSED,
				addr))
			return addr;
	}
	return NULL;
}

void judge_trial(struct verification *v, const struct reached *reached,
		 struct trial *trial)
{
	const struct plan *plans[] = { &trial->plans[BEFORE].plan,
				       &trial->plans[AFTER].plan };
	const char *label = trial->remote.workspace->label;
	const struct addr *slide;
	struct differences differences;

	probes_take(v->arena, &trial->plans[AFTER].plan);
	if (plans_compare(
		    v->arena, plans,
		    &(struct edit_moves){ &trial->relocation, reached->fixed },
		    &v->allowances, &differences, v->err) < 0)
		return;
	tell_findings(v, label, &differences.lost, "only before");
	tell_findings(v, label, &differences.added, "only after");
	slide = find_pending_slide(v, trial, &differences.lost);
	if (slide)
		error_refuse(
			v->err,
			"in the plan%s, %s already gets the values of another instance; put the list back as it was applied, convert, and then change it",
			label, addr_text(v->arena, slide));
	else if (differences.added.offences || differences.lost.offences)
		error_refuse(
			v->err,
			"the edit changes the plan%s, as said above; %s%s"
			"apply or undo what is pending, or accept that with --allow",
			label,
			v->refactoring->transfer
				? ""
				: "see the patch with -n, and ",
			v->refactoring->needs_values &&
					!v->refactoring->transfer
				? "choose another key, "
				: "");
	else if (differences.unmoved)
		error_refuse(
			v->err,
			"the second plan%s lacks %s, so it is not of the edited code; run '%s init' %s",
			label, addr_text(v->arena, differences.unmoved),
			trial->remote.workspace->directory->command,
			directory_place(trial->remote.workspace->directory));
	else if (differences.pending)
		runner_say(
			v->runner,
			"the plan%s is as before, with %zu change%s still pending",
			label, differences.pending,
			differences.pending == 1 ? "" : "s");
}

int mirror_edits(struct verification *v, struct config *edited)
{
	v->has_edited = true;
	VEC_EACH (struct edited_file *file, v->edits.files)
		put(v, file->path, file->after);
	return edited ? config_read_edited(v->arena, v->config, &v->edits,
					   edited, v->err)
		      : 0;
}

int plan_edited(struct verification *v)
{
	struct config *edited = v->refactoring->changes_calls
					? NEW(v->arena, struct config, 1)
					: NULL;

	return mirror_edits(v, edited) < 0
		       ? -1
		       : plan_all(v, edited, AFTER, "after the edit");
}

static int plan_with_toggle_off(struct verification *v)
{
	struct edits off = { .arena = v->arena };

	if (edits_turning_off(v, &off) < 0)
		return -1;
	VEC_EACH (struct edited_file *file, off.files)
		put(v, file->path, file->after);
	plans_release(v);
	if (plan_all(v, NULL, AFTER, "with the toggle off") == 0)
		return 0;
	v->err->fault = FAULT_REFUSED;
	v->err->hint =
		"that is with the toggle off, and the same code plans with it on; if a reference to the block "
		"is null there, toggle what needs it in the same run, or say with try() what it gives then";
	return -1;
}

int plan_after(struct verification *v)
{
	if (plan_edited(v) < 0)
		return -1;
	VEC_EACH (struct reached *reached, v->roots)
		VEC_EACH (struct trial *trial, reached->trials)
			judge_trial(v, reached, trial);
	if (!v->err->fault && v->refactoring->toggle.condition)
		return plan_with_toggle_off(v);
	return error_status(v->err);
}
