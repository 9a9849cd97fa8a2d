/*
 * judge_rehearsals() of migration.h: decides from the rehearsed plans whether
 * the copies may be pushed.
 */

#include "migrate/migration.h"

#include "check/check.h"
#include "plan/outputs.h"

static size_t count_unconfirmed(struct migration *m, const struct party *party)
{
	const struct allowances *allowances = &m->options->allowances;
	size_t count = 0;

	VEC_EACH_PTR (const struct change *move, party->records)
		count += move->is_assumed && !is_parking(move) &&
			 !is_assumption_allowed(allowances, m->arena,
						move->from, move->to);
	return count;
}

/*
 * Count the forgotten objects that --allow forget does not cover.
 * --allow-changes does not cover them: it is about the plan, and no plan shows
 * a forgotten object.
 */
static size_t count_forgets(struct migration *m, const struct party *party)
{
	struct allowances allowances = m->options->allowances;
	size_t count = 0;

	allowances.any_change = false;
	VEC_EACH_PTR (const struct change *change, party->records)
		count += is_forget(change) &&
			 !is_allowed(&allowances, m->arena, KIND_FORGET,
				     change->from);
	return count;
}

static bool destroys(const struct finding *finding)
{
	enum action action = finding->effect->action;

	return finding->effect->planned &&
	       (action == ACTION_DELETE || action == ACTION_REPLACE);
}

/*
 * Whether the plan destroys something or crosses a value. With no move to push,
 * other changes get only a warning, but these must still stop a script from
 * going on to apply.
 */
static bool does_harm(const struct findings *findings)
{
	VEC_EACH_PTR (const struct finding *finding, *findings)
		if (finding->is_offence && destroys(finding))
			return true;
	return any_is_crossed(findings);
}

static void tell_of_acceptance(struct migration *m, const char *place,
			       const struct findings *findings)
{
	size_t destroyed = 0;

	VEC_EACH_PTR (const struct finding *finding, *findings)
		destroyed += destroys(finding);
	if (!findings->count)
		runner_say(m->runner, "the plan%s has no changes", place);
	else if (m->options->allowances.any_change)
		runner_say(
			m->runner,
			"the plan%s has changes, which --allow-changes accepts",
			place);
	else
		runner_say(m->runner, "the plan%s has only what is allowed: %s",
			   place, findings_totals(m->arena, findings, false));
	if (destroyed && m->options->allowances.any_change)
		runner_say(
			m->runner,
			"warning: the next apply would destroy %zu object%s, named above; "
			"to accept less, use --allow, as in --allow output",
			destroyed, destroyed == 1 ? "" : "s");
}

static const char *remedy_for(const struct migration *m,
			      const struct findings *findings)
{
	if (any_is_crossed(findings) && m->options->matches)
		return "what is crossed would get a sibling's values, and the plans do not show its move; "
		       "give a rule, such as SELECTOR --drop INDEX for an item that left a list";
	if (any_is_crossed(findings))
		return "what is crossed would get a sibling's values: correct the moves, "
		       "or give a rule for each other block that counts along, or try --match";
	VEC_EACH_PTR (const struct finding *finding, *findings)
		if (finding->is_offence && finding->kind != KIND_OUTPUT)
			return "correct the keys or the configuration, add the rules that are missing, "
			       "see the changes with --show-plan, or accept them with --allow";
	return "if the outputs are meant to change, pass --allow output";
}

static void judge_plan(struct migration *m, const struct party *party,
		       const struct remote *remote, struct error *err)
{
	const char *place =
		party->remotes.count > 1
			? arena_printf(m->arena, " in %s", remote_name(remote))
			: "";
	struct allowances allowances = m->options->allowances;
	struct findings findings;

	allowances.doomed = &remote->doomed;
	allowances.output_actions =
		party->remotes.count > 1 ? 1U << ACTION_CREATE : 0;
	if (m->options->show_plan)
		runner_relay(m->runner, remote->rehearsal.shown);
	if (check_plan(m->arena, &remote->rehearsal.plan, &allowances,
		       &findings, err) < 0)
		return;
	VEC_EACH_PTR (const struct finding *finding, findings)
		runner_say(m->runner, "%s%s%s%s", *place ? place + 1 : "",
			   *place ? ": " : "",
			   finding->is_offence ? "" : "allowed: ",
			   finding_text(m->arena, finding));
	if (!findings.offences)
		tell_of_acceptance(m, place, &findings);
	else if (!party_has_moves(party) && !does_harm(&findings))
		runner_say(
			m->runner,
			"warning: the plan%s has changes that no move was found for: %s",
			place, findings_totals(m->arena, &findings, true));
	else
		error_refuse(err, "the plan%s has changes%s: %s; %s", place,
			     m->parties.count > 1
				     ? arena_printf(m->arena,
						    " in workspace %s",
						    remote->workspace->name)
				     : "",
			     findings_totals(m->arena, &findings, true),
			     remedy_for(m, &findings));
}

/*
 * Check the outputs that go from one state to another. One plan shows such an
 * output as deleted and the other as created, so neither plan compares its old
 * value with its new one.
 */
static void judge_moved_outputs(struct migration *m, const struct party *party,

				struct error *err)
{
	struct moved_outputs changed = changed_moved_outputs(
		m->arena, party_plans(m->arena, party), party->remotes.count);

	VEC_EACH_PTR (const struct moved_output *output, changed) {
		struct addr addr = { .module = &root_module,
				     .mode = MODE_MANAGED,
				     .type = STR("output"),
				     .name = output->name };

		if (output->is_crossed &&
		    !is_allowed(&m->options->allowances, m->arena, KIND_CROSSED,
				&addr))
			error_refuse(
				err,
				"output.%.*s goes to another state, and would get there what another output had; "
				"correct the moves, or pass --allow crossed",
				STR_ARG(output->name));
		else
			runner_say(
				m->runner,
				"warning: output.%.*s goes to another state, and has another value there",
				STR_ARG(output->name));
	}
}

/*
 * Refuse to park an object unless --allow destroy covers it. A missing
 * -var-file also makes an item seem to have left its list, so the user must say
 * that it really has.
 */
static void judge_parked(struct migration *m, const struct party *party,
			 struct error *err)
{
	const struct allowances *allowances = &m->options->allowances;
	struct buf options = { .arena = m->arena };
	size_t count = 0;

	VEC_EACH_PTR (const struct change *move, party->records) {
		if (!is_parking(move) ||
		    is_allowed(allowances, m->arena, KIND_DESTROY,
			       move->from) ||
		    is_allowed(allowances, m->arena, KIND_DESTROY, move->to))
			continue;
		if (count++ < MESSAGES_KEPT)
			buf_printf(&options, " --allow %s",
				   shell_word(m->arena,
					      arena_printf(
						      m->arena, "destroy:%s",
						      addr_text(m->arena,
								move->from))));
	}
	if (count)
		error_refuse(
			err,
			"%zu object%s%s would be parked, and destroyed by the next apply; "
			"check the variables, and if that is meant, pass%s",
			count, count == 1 ? "" : "s", of_party(m, party),
			count > MESSAGES_KEPT ? " --allow destroy"
					      : buf_cstr(&options));
}

void judge_rehearsals(struct migration *m, const struct party *party,
		      struct error *err)
{
	size_t unconfirmed = count_unconfirmed(m, party),
	       forgets = count_forgets(m, party);

	VEC_EACH (const struct remote *remote, party->remotes)
		judge_plan(m, party, remote, err);
	if (party->remotes.count > 1)
		judge_moved_outputs(m, party, err);
	if (m->options->matches)
		judge_parked(m, party, err);
	if (forgets)
		error_refuse(
			err,
			"%zu object%s%s would be forgotten, and then managed by nothing; "
			"read the table, and if it is right, pass --allow forget",
			forgets, forgets == 1 ? "" : "s", of_party(m, party));
	if (unconfirmed)
		error_refuse(
			err,
			"%zu move%s%s only assumed, and no plan can confirm that; "
			"read the table, and if it is right, pass --allow assumed",
			unconfirmed,
			arena_printf(m->arena, "%s%s",
				     unconfirmed == 1 ? "" : "s",
				     of_party(m, party)),
			unconfirmed == 1 ? " is" : " are");
}
