#include "migrate/verdict.h"

#include "check/check.h"

static size_t count_unconfirmed(struct migration *m,
				const struct remote *remote)
{
	const struct allowances *allowances = &m->options->allowances;
	size_t count = 0;

	for (size_t i = 0; i < remote->records.list.count; i++) {
		const struct change *move = &remote->records.list.items[i];

		count += move->is_assumed && !is_parking(move) &&
			 !is_allowed(allowances, m->arena, KIND_ASSUMED,
				     move->from) &&
			 !is_allowed(allowances, m->arena, KIND_ASSUMED,
				     move->to);
	}
	return count;
}

static bool destroys(const struct finding *finding)
{
	enum action action = finding->effect->action;

	return finding->effect->planned &&
	       (action == ACTION_DELETE || action == ACTION_REPLACE);
}

/* With nothing to push, other changes are no obstacle; but a script must not go on to these. */
static bool does_harm(const struct findings *findings)
{
	for (size_t i = 0; i < findings->list.count; i++)
		if (findings->list.items[i].is_offence &&
		    destroys(&findings->list.items[i]))
			return true;
	return any_is_crossed(findings);
}

static void tell_of_acceptance(struct migration *m,
			       const struct findings *findings)
{
	size_t destroyed = 0;

	for (size_t i = 0; i < findings->list.count; i++)
		destroyed += destroys(&findings->list.items[i]);
	if (!findings->list.count)
		migration_say(m, "the plan has no changes");
	else if (m->options->allowances.any_change)
		migration_say(
			m,
			"the plan has changes, which --allow-changes accepts");
	else
		migration_say(m, "the plan has only what is allowed: %s",
			      findings_totals(m->arena, findings, false));
	if (destroyed && m->options->allowances.any_change)
		migration_say(
			m,
			"warning: the next apply would destroy %zu object%s, named above; "
			"to accept less, use --allow, as in --allow output",
			destroyed, destroyed == 1 ? "" : "s");
}

int judge_rehearsal(struct migration *m, const struct remote *remote,
		    const struct rehearsal *rehearsal, struct error *err)
{
	struct allowances allowances = m->options->allowances;
	size_t unconfirmed = count_unconfirmed(m, remote);
	struct findings findings;

	allowances.doomed = &remote->doomed;
	if (m->options->show_plan)
		migration_relay(m, rehearsal->shown);
	if (check_plan(m->arena, &rehearsal->plan, &allowances, &findings,
		       err) < 0)
		return -1;
	for (size_t i = 0; i < findings.list.count; i++)
		migration_say(m, "%s%s",
			      findings.list.items[i].is_offence ? ""
								: "allowed: ",
			      finding_text(m->arena, &findings.list.items[i]));
	if (!findings.offences)
		tell_of_acceptance(m, &findings);
	else if (!remote->copy.has_moves && !does_harm(&findings))
		migration_say(
			m,
			"warning: the plan has changes that no move was found for: %s",
			findings_totals(m->arena, &findings, true));
	else
		error_refuse(
			err, "the plan has changes%s: %s; %s",
			m->remotes.count > 1
				? arena_printf(m->arena, " in workspace %s",
					       remote->workspace)
				: "",
			findings_totals(m->arena, &findings, true),
			any_is_crossed(&findings)
				? "what is crossed has a wrong key, so correct the moves"
				: "correct the keys or the configuration, see them with --show-plan, or accept them with --allow");
	if (unconfirmed)
		error_refuse(
			err,
			"%zu move%s%s only assumed, and no plan can confirm that; "
			"read the table, and if it is right, pass --allow assumed",
			unconfirmed,
			arena_printf(m->arena, "%s%s",
				     unconfirmed == 1 ? "" : "s",
				     of_remote(m, remote)),
			unconfirmed == 1 ? " is" : " are");
	return error_status(err);
}
