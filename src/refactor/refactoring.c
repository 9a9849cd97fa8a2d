/*
 * Turns the moved blocks of an edit into moves of a state, records or rules.
 * See refactoring.h.
 */

#include "refactor/refactoring.h"

#include "move/set.h"
#include "record/write.h"

struct redirects *moves_in_root(struct arena *arena,
				const struct placed_moves *moves,
				const struct folder *root)
{
	struct redirects *redirects = NEW(arena, struct redirects, 1);

	redirects->by_source.arena = arena;
	VEC_EACH_PTR (const struct placed_move *placed, *moves) {
		VEC_EACH_PTR (const struct call_path *path,
			      placed->module->paths)
			if (path->root == root)
				redirects_add(redirects,
					      (struct redirect){
						      path->module,
						      *placed->move.from,
						      .to = placed->move.to });
	}
	return redirects;
}

int moves_in_state(struct arena *arena, const struct redirects *redirects,
		   const struct state *state, struct relocation *relocation,
		   struct error *err)
{
	struct moves moves = moves_new(arena, state);
	struct arena scratch = { 0 };

	for (size_t i = 0; i < state->instance_count; i++) {
		struct addr from = instance_addr(&state->instances[i]),
			    to = redirected(&scratch, redirects, from);

		if (from.mode == MODE_MANAGED && !addr_equal(&from, &to))
			moves_claim(
				&moves,
				subject_of_instance(&state->instances[i]),
				&(struct claim){ addr_copy(arena, to, &from),
						 .origin = "the edit" },
				err);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
	return moves_settle(&moves, relocation, err);
}

int moves_write_records(struct buf *out, const struct placed_moves *moves,
			const struct folder *root, const struct state *state,
			bool missing_ok, struct error *err)
{
	struct arena *arena = out->arena;
	struct map instances = { .arena = arena };
	struct relocation relocation;
	const struct addr *wanted = NULL;

	for (size_t i = 0; i < state->module_count; i++) {
		const struct folder *folder =
			folder_of_module(arena, root, state->modules[i]->path);
		struct subjects *same = MAP_ENSURE(&instances, BYTES_OF(folder),
						   struct subjects);

		VEC_ADD(arena, *same,
			(struct subject){ .module = state->modules[i] });
	}
	VEC_EACH_PTR (const struct placed_move *placed, *moves) {
		const struct subjects *homes =
			map_get(&instances, BYTES_OF(placed->module));
		const struct change *move = &placed->move;

		if (!needs_block(move))
			continue;
		wanted = wanted ? wanted : move->from;
		for (size_t j = 0; homes && j < homes->count; j++) {
			const struct module *home =
				homes->items[j].module->path;

			move_write_record(out,
					  addr_within(arena, home, *move->from),
					  addr_within(arena, home, *move->to));
		}
	}
	if (moves_in_state(arena, moves_in_root(arena, moves, root), state,
			   &relocation, err) < 0)
		return -1;
	if (relocation.moved || missing_ok || !wanted)
		return 0;
	return error_refuse(
		err,
		"the state has no instance of %s; if a moved block is to put them there, apply that first; if there really is none, pass --missing-ok",
		addr_text(arena, wanted));
}

const char *moves_as_rules(struct arena *arena,
			   const struct placed_moves *moves,
			   const struct folder *root)
{
	struct strings rules = { 0 };

	strings_add(arena, &rules, "--missing-ok");
	VEC_EACH_PTR (const struct placed_move *placed, *moves) {
		VEC_EACH_PTR (const struct call_path *path,
			      placed->module->paths) {
			struct addr from = addr_within(arena, path->module,
						       *placed->move.from),
				    to = addr_within(arena, path->module,
						     *placed->move.to);
			const char *source = shell_word(
					   arena, addr_text(arena, &from)),
				   *target = shell_word(arena,
							addr_text(arena, &to));

			if (path->root == root && needs_block(&placed->move))
				strings_add(arena, &rules,
					    arena_printf(arena, "%s --to %s",
							 source, target));
		}
	}
	/* A change of key gives its move once for each caller. */
	rules = strings_unique(arena, &rules);
	return strings_joined(arena, &rules, " ");
}
