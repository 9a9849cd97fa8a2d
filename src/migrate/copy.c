/*
 * Writes the copy of a state that has the moves made, and checks that only
 * addresses differ from the pulled state.
 */

#include "migrate/copy.h"

#include "diff/pushable.h"
#include "rewrite/write.h"

int copy_read(struct migration *m, struct arena *arena, struct str text,
	      struct copy *copy)
{
	copy->has_moves = true;
	return state_read(arena, text, &m->watchlist, &copy->state, m->err);
}

int copy_make(struct migration *m, struct arena *arena,
	      const struct relocation *relocation, struct copy *copy)
{
	const struct state *pulled = relocation->state;
	struct rope rope = { .arena = arena };

	*copy = (struct copy){ .state = *pulled };
	if (!relocation_changes(relocation))
		return 0;
	if (state_write(relocation, (struct write_options){ 0 }, &rope,
			m->err) < 0) {
		error_locate(m->err, "the pulled state", pulled->document.text);
		return -1;
	}
	return copy_read(m, arena, rope_join(arena, &rope), copy);
}

int copies_check(struct migration *m, struct arena *arena,
		 const struct compared *compared, size_t count)
{
	struct survey survey =
		survey_make(arena, compared, count,
			    (struct survey_options){
				    .substitutions = m->options->substitutions,
				    .retypes = m->options->may_retype });

	if (survey.impure)
		return error_refuse(
			m->err,
			"more than addresses would change; see what, with "
			"tfstate-rekey and tfstate-diff");
	return pushable_check(&survey, m->err);
}

static bool is_only_lineage(const struct diff *diff)
{
	const struct delta *delta = diff->deltas.items;

	return diff->deltas.count == 1 && !delta->from && !delta->to &&
	       delta->changed_count == 1 &&
	       str_is(delta->changed->path, "lineage");
}

bool states_are_equal(struct arena *arena, const struct state *a,
		      const struct state *b, bool in_lineage_too)
{
	struct compared compared = { .states = { a, b } };
	struct survey survey;

	if (str_equal(a->document.text, b->document.text))
		return true;
	survey = survey_make(arena, &compared, 1, (struct survey_options){ 0 });
	return !survey.records ||
	       (!in_lineage_too && is_only_lineage(&survey.routes.items->diff));
}

bool states_are_one(struct arena *arena, const struct state *a,
		    const struct state *b)
{
	return state_serial(a) == state_serial(b) &&
	       states_are_equal(arena, a, b, true);
}
