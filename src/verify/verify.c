/* The steps of verify.h, in order. */

#include "verify/verify.h"

#include "config/tfvars.h"
#include "diff/pairing.h"
#include "edit/patch.h"
#include "state/duplicates.h"
#include "verify/verification.h"

int show_patch(struct verification *v)
{
	struct buf patch = { .arena = v->arena };
	struct edits shown = { .arena = v->arena };

	/*
	 * A transfer copies whole values, and its patch is of no use without
	 * the push.
	 */
	VEC_EACH (struct edited_file *file, v->edits.files) {
		if (v->refactoring->transfer && is_tfvars_name(file->name))
			runner_say(
				v->runner,
				"the patch leaves out %s, whose values may be secret",
				file->name);
		else
			VEC_ADD(v->arena, shown.files, file);
	}
	patch_write(&patch, &shown, v->config->top);
	v->runner->tell(v->runner->context, NEWS_OUTPUT, buf_str(&patch));
	return signal_caught() ? -1 : 0;
}

static int run(struct verification *v, const char **standing)
{
	const struct refactoring *refactoring = v->refactoring;
	struct edits trial = { .arena = v->arena };

	if (v->options->only_validates && refactoring->needs_values)
		return error_refuse(
			v->err,
			"these moves depend on values that only a plan can give; leave out --no-plan, "
			"and run this where a root calls the module");
	refactoring->touch(refactoring->context, &trial);
	if (edits_settle(&trial, v->err) < 0 ||
	    roots_pull(v, &trial.by_path) < 0 || check_unseen(v) < 0 ||
	    plan_before(v) < 0 ||
	    refactoring->edit(refactoring->context, &v->edits, &v->fixed) < 0)
		return -1;
	if (!v->edits.files.count) {
		runner_say(v->runner, "nothing is left to change");
		return 0;
	}
	if (find_moves(v) < 0 ||
	    (!v->options->pushes &&
	     blocks_add(
		     v,
		     "move the states themselves with --push or, if a list was changed since its apply, put it back first") <
		     0) ||
	    edits_settle(&v->edits, v->err) < 0)
		return -1;
	if (v->options->only_shows)
		return show_patch(v);
	if (plan_after(v) < 0 || check_code_unchanged(v) < 0 ||
	    show_patch(v) < 0 || finish(v, standing) < 0)
		return -1;
	tell_what_is_next(v);
	return 0;
}

void plans_release(struct verification *v)
{
	VEC_EACH (struct reached *reached, v->roots) {
		VEC_EACH (struct trial *trial, reached->trials) {
			arena_release(&trial->plans[BEFORE].arena);
			arena_release(&trial->plans[AFTER].arena);
		}
	}
}

int verify(struct runner *runner, const struct config *config,
	   const struct refactoring *refactoring,
	   const struct verify_options *options, const char **standing,
	   struct error *err)
{
	static const struct substitutions none;
	static const struct migrate_options pushing = { .substitutions = &none,
							.may_retype = true },
					    transferring = { .substitutions =
								     &none };
	struct verification v = {
		runner->arena, runner,	config,
		refactoring,   options, .edits = { .arena = runner->arena },
		.err = err
	};
	int status;

	pairing_watch(&v.watchlist);
	if (refactoring->transfer)
		duplicates_watch(&v.watchlist);
	v.migration = (struct migration){ v.arena, runner,
					  refactoring->transfer ? &transferring
								: &pushing,
					  v.watchlist, .err = err };
	*standing = "no file was changed";
	v.allowances = options->allowances;
	status = (refactoring->transfer ? transfer_run : run)(&v, standing);
	plans_release(&v);
	return status;
}
