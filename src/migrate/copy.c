#include "migrate/copy.h"

#include "diff/pushable.h"
#include "move/expand.h"
#include "rewrite/write.h"

static int check_copy(struct migration *m, struct arena *arena,
		      const struct state *pulled, const struct state *copy)
{
	struct compared compared = { .states = { pulled, copy } };
	struct survey survey =
		survey_make(arena, &compared, 1, (struct survey_options){ 0 });

	if (survey.impure)
		return error_refuse(
			m->err,
			"more than addresses would change; see what, with "
			"tfstate-rekey and tfstate-diff");
	return pushable_check(&survey, m->err);
}

static int make_copy(struct migration *m, struct arena *arena,
		     const struct relocation *relocation, struct copy *copy)
{
	const struct state *pulled = relocation->state;
	struct rope rope = { .arena = arena };
	struct buf text = { .arena = arena };

	*copy = (struct copy){ pulled->document.text, *pulled,
			       relocation->moved > 0 };
	if (!copy->has_moves)
		return 0;
	if (state_write(relocation, (struct write_options){ 0 }, &rope,
			m->err) < 0) {
		error_locate(m->err, "the pulled state", pulled->document.text);
		return -1;
	}
	for (size_t i = 0; i < rope.pieces.count; i++)
		buf_add(&text, rope.pieces.items[i]);
	copy->text = buf_str(&text);
	if (state_read(arena, copy->text, &m->watchlist, &copy->state, m->err) <
	    0)
		return -1;
	return check_copy(m, arena, pulled, &copy->state);
}

static void add_record(struct migration *m, struct remote *remote,
		       const struct moves *moves,
		       const struct instance *instance, const struct addr *to)
{
	struct addr from = instance_addr(instance);
	bool is_parked = moves_park(moves, instance);

	if (is_parked)
		map_add(&remote->doomed,
			str_from(addr_text(m->arena, to ? to : &from)));
	if (to)
		VEC_ADD(m->arena, remote->records.list,
			(struct change){ .action = STR("move"),
					 .from = arena_copy(m->arena, &from,
							    sizeof(from)),
					 .to = to,
					 .why = is_parked ? WHY_PARKED
							  : NO_STR });
}

int copy_by_rules(struct migration *m, struct remote *remote)
{
	const struct state *pulled = &remote->pulled;
	struct moves moves = moves_new(m->arena, pulled);
	struct relocation relocation = { 0 };

	if (m->options->relocate(m->options->context, &moves, &relocation) <
	    0) {
		error_locate(m->err, "the pulled state", pulled->document.text);
		return -1;
	}
	for (size_t i = 0; i < pulled->instance_count; i++)
		add_record(m, remote, &moves, &pulled->instances[i],
			   relocation.instances[i]);
	return make_copy(m, m->arena, &relocation, &remote->copy);
}

int copy_by_records(struct migration *m, struct arena *arena,
		    const struct remote *remote, const struct changes *records,
		    struct copy *copy)
{
	struct moves moves = moves_new(arena, &remote->pulled);
	struct relocation relocation = { 0 };

	if (moves_claim_records(&moves, records, "--match", false, m->err) <
		    0 ||
	    moves_settle(&moves, &relocation, m->err) < 0)
		return -1;
	return make_copy(m, arena, &relocation, copy);
}

bool states_are_equal(struct arena *arena, const struct state *a,
		      const struct state *b)
{
	struct compared compared = { .states = { a, b } };

	return str_equal(a->document.text, b->document.text) ||
	       !survey_make(arena, &compared, 1, (struct survey_options){ 0 })
			.records;
}
