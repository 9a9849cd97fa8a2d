/* Asks the user about assumed moves, once for each pair of blocks. */

#include "verify/find.h"

#include "json/text.h"
#include "migrate/migration.h"

/* A question lists this many of its moves. */
#define MAX_SHOWN 20

/* The moves between one pair of blocks. */
struct question {
	const char *from, *to;
	struct str key;
	struct changes moves;
	/* Its moves follow those of a block that is in question too. */
	bool follows;
};

VEC_TYPE(question_list, struct question *);

static struct question_list gather(struct arena *arena,
				   const struct changes *moves)
{
	struct map by_blocks = { .arena = arena }, leaving = { .arena = arena };
	struct question_list all = { 0 };

	VEC_EACH_PTR (const struct change *move, *moves) {
		const char *from = addr_block_text(arena, move->from),
			   *to = addr_block_text(arena, move->to);
		struct str key = str_printf(arena, "%s %s", from, to);
		struct question *question =
			MAP_ENSURE(&by_blocks, key, struct question);
		struct addr whole = addr_whole(arena, move->from);

		if (is_parking(move) || !move->is_assumed)
			continue;
		if (!question->from) {
			*question = (struct question){ from, to, .key = key };
			VEC_ADD(arena, all, question);
		}
		VEC_ADD(arena, question->moves, *move);
		map_add(&leaving, addr_str(arena, &whole));
	}
	VEC_EACH (struct question *question, all)
		question->follows =
			map_get(&leaving,
				json_string_of(arena,
					       question->moves.items->like)) !=
			NULL;
	return all;
}

static const char *move_text(struct arena *arena, const struct change *move)
{
	return arena_printf(arena, "%s -> %s: %.*s",
			    addr_text(arena, move->from),
			    addr_text(arena, move->to),
			    STR_ARG(json_string_of(arena, move->doubt)));
}

static enum reply put(struct questions *q, const struct question *question)
{
	struct arena *arena = q->runner->arena;
	const struct change *moves = question->moves.items;
	size_t count = question->moves.count;
	struct buf details = { .arena = arena };

	for (size_t i = 0; i < count && i < MAX_SHOWN; i++)
		buf_printf(&details, "  %s\n", move_text(arena, &moves[i]));
	if (count > MAX_SHOWN)
		buf_printf(&details, "  and %zu more\n", count - MAX_SHOWN);
	return q->ask(arena, buf_str(&details),
		      strcmp(question->from, question->to) != 0
			      ? arena_printf(arena, "Is %s now %s?",
					     question->from, question->to)
			      : arena_printf(arena, "Is %s now %s%s?",
					     addr_text(arena, moves->from),
					     addr_text(arena, moves->to),
					     count > 1
						     ? ", and likewise the rest"
						     : ""));
}

/*
 * Decide each move of the question. --allow decides the moves that it names,
 * and one answer of the user decides the rest.
 */
static void settle(struct questions *q, const struct question *question,
		   struct map *accepted)
{
	struct arena *arena = q->runner->arena;
	enum reply *reply = MAP_ENSURE(&q->replies, question->key, enum reply);
	struct question rest = *question;

	rest.moves = (struct changes){ 0 };
	VEC_EACH_PTR (const struct change *move, question->moves) {
		if (is_assumption_allowed(q->allowances, arena, move->from,
					  move->to)) {
			runner_say(q->runner, "allowed: %s",
				   move_text(arena, move));
			map_add(accepted, addr_str(arena, move->to));
		} else if (!is_allowed(q->allowances, arena, KIND_DESTROY,
				       move->from)) {
			VEC_ADD(arena, rest.moves, *move);
		}
	}
	if (rest.moves.count && !*reply && q->ask && !signal_caught()) {
		*reply = put(q, &rest);
		/* The input has ended. */
		if (!*reply)
			q->ask = NULL;
	}
	VEC_EACH_PTR (const struct change *change, rest.moves) {
		if (*reply == REPLY_YES)
			map_add(accepted, addr_str(arena, change->to));
		else if (!*reply)
			VEC_ADD(arena, q->open, *change);
	}
}

/*
 * Ask about leaders first. A yes may make their followers sure in the next
 * plan, so followers are asked about only if no leader is accepted.
 */
struct map questions_ask(void *questions, const struct changes *moves)
{
	struct questions *q = questions;
	struct question_list all = gather(q->runner->arena, moves);
	struct map accepted = { .arena = q->runner->arena };

	q->open = (struct changes){ 0 };
	for (int follows = 0; follows <= 1 && !accepted.count; follows++)
		VEC_EACH (struct question *question, all)
			if (question->follows == follows)
				settle(q, question, &accepted);
	/*
	 * A sure move is here only because it needs an address that an assumed
	 * one gives up.
	 */
	for (size_t i = 0; accepted.count && i < moves->count; i++)
		if (!moves->items[i].is_assumed)
			map_add(&accepted,
				addr_str(q->runner->arena, moves->items[i].to));
	return accepted;
}

void tell_of_open_moves(struct runner *runner, const struct changes *open)
{
	struct arena *arena = runner->arena;
	struct question_list all = gather(arena, open);

	VEC_EACH (const struct question *question, all) {
		for (size_t j = 0; j < question->moves.count && j < MAX_SHOWN;
		     j++)
			runner_say(runner, "only assumed: %s",
				   move_text(arena, &question->moves.items[j]));
		runner_say(runner, "if %s right, pass --allow %s",
			   question->moves.count > 1 ? "those are" : "that is",
			   shell_word(arena, arena_printf(arena, "assumed:%s",
							  question->from)));
	}
}
