/*
 * migration_standing() of push.h: the last line after a failure, which
 * says which states were pushed and what to do now.
 */

#include "migrate/push.h"

static const char *standing_of_workspaces(struct migration *m)
{
	struct buf text = { .arena = m->arena }, pushed = text, left = text;

	VEC_EACH (const struct remote *remote, m->remotes) {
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

bool any_push_begun(const struct migration *m)
{
	VEC_EACH (const struct remote *remote, m->remotes)
		if (remote->fate != NOT_PUSHED)
			return true;
	return false;
}

/*
 * Whether objects that this remote still has may be in their destination too.
 */
static bool may_be_doubled(const struct remote *source)
{
	VEC_EACH (const struct remote *destination, source->copy.destinations)
		if (destination->fate != NOT_PUSHED ||
		    !destination->copy.has_moves)
			return source->fate != PUSHED;
	return false;
}

static const char *standing_of_directories(struct migration *m)
{
	static const char *const fates[] = { [NOT_PUSHED] = "was not pushed",
					     [MAYBE_PUSHED] =
						     "may have been pushed",
					     [PUSHED] = "was pushed" };
	struct buf text = { .arena = m->arena };
	bool any_begun = any_push_begun(m), any_doubled = false;

	VEC_EACH (const struct remote *remote, m->remotes) {
		any_doubled |= may_be_doubled(remote);
		if (remote->copy.has_moves)
			buf_printf(
				&text, "%sthe state%s %s", text.len ? ", " : "",
				remote->workspace->label, fates[remote->fate]);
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
	return m->options->places.count > 1 ? standing_of_directories(m)
					    : standing_of_workspaces(m);
}
