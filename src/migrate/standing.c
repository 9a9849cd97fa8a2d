/*
 * migration_standing() of migration.h: the last line after a failure, which
 * says which states were pushed and what to do now.
 */

#include "migrate/migration.h"

static const char *standing_of_workspaces(struct migration *m)
{
	struct buf text = { .arena = m->arena }, pushed = text, left = text;

	VEC_EACH_PTR (const struct remote *remote, m->remotes) {
		struct buf *names = remote->fate == PUSHED ? &pushed : &left;

		if (remote->fate == MAYBE_PUSHED)
			buf_printf(
				&text,
				"workspace %s may have been pushed: see 'TF_WORKSPACE=%s %s state pull | tfstate-diff %s'",
				remote->workspace->name,
				remote->workspace->name,
				remote->workspace->directory->command,
				remote->backup);
		else if (remote->copy.has_moves)
			buf_printf(names, "%s%s", names->len ? "," : "",
				   remote->workspace->name);
	}
	if (!text.len && !pushed.len)
		return "nothing was pushed";
	if (pushed.len)
		buf_printf(&text, "%spushed: %s", text.len ? "; " : "",
			   buf_cstr(&pushed));
	if (left.len)
		buf_printf(
			&text,
			"; for the rest, run this again with --workspaces %s",
			buf_cstr(&left));
	return buf_cstr(&text);
}

static const char *fate_text(const struct remote *remote)
{
	if (remote->fate == PUSHED)
		return "was pushed";
	return remote->fate == MAYBE_PUSHED ? "may have been pushed"
					    : "was not pushed";
}

/*
 * Whether objects that this remote still has may be in their destination too.
 */
static bool may_be_doubled(const struct party *party,
			   const struct remote *source)
{
	for (size_t i = 0;
	     source->fate != PUSHED && i < source->copy.destinations.count;
	     i++) {
		const struct remote *destination =
			&party->remotes[source->copy.destinations.items[i]];

		if (destination->fate != NOT_PUSHED ||
		    !destination->copy.has_moves)
			return true;
	}
	return false;
}

static const char *standing_of_directories(struct migration *m)
{
	struct buf text = { .arena = m->arena };
	bool any_begun = false, any_doubled = false;

	for (size_t i = 0; i < m->remotes.count; i++) {
		const struct remote *remote = &m->remotes.items[i];

		any_begun |= remote->fate != NOT_PUSHED;
		any_doubled |= may_be_doubled(
			&m->parties.items[i / m->directories.count], remote);
		if (remote->copy.has_moves)
			buf_printf(&text, "%sthe state%s %s",
				   text.len ? ", " : "",
				   remote->workspace->label, fate_text(remote));
	}
	if (!any_begun && !any_doubled)
		return "nothing was pushed";
	return arena_printf(
		m->arena, "%s; %srun this again to finish",
		any_begun ? buf_cstr(&text) : "nothing was pushed",
		any_doubled
			? "objects may now be in both states, and an apply where they came from "
			  "would destroy them, so apply in neither, but "
			: "");
}

const char *migration_standing(struct migration *m)
{
	return m->directories.count > 1 ? standing_of_directories(m)
					: standing_of_workspaces(m);
}
