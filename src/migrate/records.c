/*
 * Shows the moves as a table, writes them to the file of --records, and says
 * whether moved blocks could replace the push.
 */

#include "migrate/migration.h"

#include "base/file.h"
#include "emit/formats.h"
#include "json/text.h"
#include "record/write.h"

#include <sys/stat.h>

void records_show(struct migration *m, const struct party *party)
{
	struct buf table = { .arena = m->arena };

	if (m->parties.count > 1)
		buf_printf(&table, "workspace %s:\n", party_workspace(party));
	format_text(&table, &party->records, false, false);
	m->runner->tell(m->runner->context, NEWS_OUTPUT, buf_str(&table));
}

void records_add_creations(struct migration *m, struct party *party,
			   size_t remote)
{
	const struct plan *plan = &party->remotes.items[remote]->rehearsal.plan;

	for (size_t i = 0; i < plan->count; i++) {
		struct addr to = plan->changes[i].addr;

		if (plan->changes[i].action != ACTION_CREATE)
			continue;
		to = addr_copy(m->arena, to,
			       &(struct addr){ .module = &root_module });
		VEC_ADD(m->arena, party->records,
			(struct change){ .state = m->names.items[remote],
					 .action = STR("unmatched"),
					 .to = addr_new(m->arena, to) });
	}
}

static void write_records(struct migration *m, struct buf *out,
			  const struct party *party)
{
	struct buf scratch = { .arena = m->arena };

	VEC_EACH_PTR (const struct change *change, party->records) {
		change_record_open(out, &scratch, change);
		if (m->options->workspaces.count) {
			json_member(out, "workspace");
			json_quote(out, str_from(party_workspace(party)));
		}
		buf_puts(out, "}\n");
	}
}

int records_check_files(struct migration *m)
{
	for (size_t i = 0; m->options->records_path && i < m->parties.count;
	     i++) {
		const char *path =
			with_workspace(m->arena, m->options->records_path,
				       party_workspace(m->parties.items[i]));
		struct error why_not = { .arena = m->arena };
		struct changes changes;
		struct input input;
		struct stat info;

		if (stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
		    (file_read(m->arena, path, &input, &why_not) < 0 ||
		     changes_read(m->arena, input.text, &changes, &why_not) <
			     0))
			return error_at(
				m->err, NULL,
				"--records would overwrite %s, which does not hold records; name another file",
				path);
	}
	return 0;
}

int records_save(struct migration *m)
{
	const char *pattern = m->options->records_path;
	struct buf text = { .arena = m->arena };

	for (size_t i = 0; pattern && i < m->parties.count; i++) {
		const struct party *party = m->parties.items[i];
		const char *path = with_workspace(m->arena, pattern,
						  party_workspace(party));

		write_records(m, &text, party);
		if (!strcmp(path, pattern) && i + 1 < m->parties.count)
			continue;
		if (file_write(path, buf_str(&text), WRITE_OVER, m->err) < 0)
			return -1;
		text.len = 0;
	}
	return 0;
}

/*
 * A moved block acts in every workspace. Refuse if it would move an object
 * that, in this workspace, is to stay where it is.
 */
static int check_stayers(struct migration *m, struct jobs *jobs,
			 const struct party *party, struct error *err)
{
	const struct state *state = &party->remotes.items[0]->pulled;
	struct map moving = { .arena = m->arena };

	VEC_EACH_PTR (const struct change *change, party->records)
		if (is_move_or_forget(change))
			map_add(&moving, addr_str(m->arena, change->from));
	for (size_t i = 0; i < state->instance_count; i++) {
		struct addr addr = instance_addr(&state->instances[i]),
			    whole = addr_whole(m->arena, &addr);

		if ((job_leaving(jobs, &addr) || job_leaving(jobs, &whole)) &&
		    !map_get(&moving, addr_str(m->arena, &addr)))
			return error_refuse(err, "%s stays in workspace %s",
					    addr_text(m->arena, &addr),
					    party_workspace(party));
	}
	return 0;
}

void records_weigh_blocks(struct migration *m)
{
	struct error why_not = { .arena = m->arena };
	struct map seen = { .arena = m->arena };
	struct changes all = { 0 };
	struct single_moves blocks;
	struct jobs jobs;
	struct str reason;

	VEC_EACH (const struct party *party, m->parties) {
		VEC_EACH_PTR (const struct change *change, party->records)
			if (!is_move(change) ||
			    map_add(&seen,
				    str_from(change_text(m->arena, change->from,
							 change->to))))
				VEC_ADD(m->arena, all, *change);
	}
	if (jobs_make(m->arena, &all,
		      (struct job_options){ .for_blocks = true }, &jobs,
		      &why_not) == 0)
		order_for_blocks(&jobs, &blocks, &why_not);
	for (size_t i = 0; i < m->parties.count && !why_not.fault; i++)
		check_stayers(m, &jobs, m->parties.items[i], &why_not);
	if (!why_not.fault) {
		runner_say(
			m->runner,
			"one set of moved blocks would serve all these workspaces; "
			"--records and tfmoves-emit write it");
		return;
	}
	reason = str_from(why_not.errors.kept[0].text);
	reason = str_cut(&reason, ';');
	runner_say(
		m->runner,
		"no one set of moved blocks would serve these workspaces: %.*s",
		STR_ARG(reason));
}
