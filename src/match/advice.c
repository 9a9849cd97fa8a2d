#include "match/advice.h"

#include "match/likeness.h"
#include "match/solve.h"
#include "value/naming.h"

#define MAX_OBJECTS_TRIED 100
#define MAX_PATHS_OF_A_PAIR 4
#define MAX_IGNORES 8

struct adviser {
	struct arena *arena;
	struct match_options options; /* with the paths that are tried */
	struct map known;
	VEC(struct str) arguments;
};

static void add_ignore(struct adviser *a, struct str type, struct str path)
{
	struct str text = str_from(arena_printf(a->arena, "%.*s:%.*s",
						STR_ARG(type), STR_ARG(path)));

	/* It is printed in single quotes, for a shell. */
	if (a->arguments.count == MAX_IGNORES || str_find(text, STR("'")) ||
	    !map_add(&a->known, text))
		return;
	if (match_ignore(a->arena, &a->options, text,
			 &(struct error){ .arena = a->arena }) == 0)
		VEC_ADD(a->arena, a->arguments, text);
}

/* Drift is shared. Text that its siblings keep is what tells it from a joiner. */
static bool is_a_leaver(struct matcher *m, const struct node *before,
			const struct node *after)
{
	return compare_facts_of(m, before, after, NULL).own_text_differs;
}

static void consider(struct adviser *a, struct leftovers *leftovers,
		     const struct node *before)
{
	struct nodes nearest = nearest_to(leftovers, before);
	struct paths paths = { 0 };

	if (nearest.list.count &&
	    !is_a_leaver(leftovers->m, before, nearest.list.items[0]))
		paths = paths_that_differ(leftovers, before,
					  nearest.list.items[0]);
	if (paths.list.count > MAX_PATHS_OF_A_PAIR)
		return;
	/* Two names are two objects, and advice must not talk anyone out of that. */
	for (size_t i = 0; i < paths.list.count; i++)
		if (role_of(before->addr.type, paths.list.items[i]) ==
		    ROLE_NAME)
			return;
	for (size_t i = 0; i < paths.list.count; i++)
		add_ignore(a, before->addr.type, paths.list.items[i]);
}

/* Whether it has candidates that differ in nothing, and `chosen` is none of them. */
static bool passes_over_an_equal(struct leftovers *leftovers,
				 const struct node *before,
				 const struct planned *chosen)
{
	struct nodes nearest = nearest_to(leftovers, before);
	bool has_equal = false;

	for (size_t i = 0; i < nearest.list.count; i++) {
		const struct node *after = nearest.list.items[i];

		if (paths_that_differ(leftovers, before, after).list.count)
			continue;
		if (after->change == chosen)
			return false;
		has_equal = true;
	}
	return has_equal;
}

/* Add the types in which the trial pairs more, and say how many more in all. */
static size_t try_ignoring(struct leftovers *leftovers,
			   const struct match_options *options,
			   struct map *helped)
{
	struct matcher *m = leftovers->m;
	struct arena arena = { 0 };
	struct matcher trial = { .arena = &arena,
				 .plan = m->plan,
				 .options = options };
	size_t gained = 0;
	bool any_lost = !solve(&trial);

	outcomes_find(&trial);
	for (size_t i = 0; i < m->objects[BEFORE].list.count; i++) {
		const struct node *now = m->objects[BEFORE].list.items[i];
		const struct node *then =
			trial.objects[BEFORE].list.items[i]->partner;

		any_lost |= now->partner && !now->is_left_over &&
			    (!then || then->change != now->partner->change);
		if (now->is_left_over && then &&
		    then != then->partner->namesake) {
			arena_reset(&m->scratch);
			any_lost |= passes_over_an_equal(leftovers, now,
							 then->change);
			gained++;
			map_add(helped, now->addr.type);
		}
	}
	arena_release(&trial.scratch);
	arena_release(&arena);
	return any_lost ? 0 : gained;
}

static const char *ignores_that_help(struct arena *arena,
				     struct leftovers *leftovers,
				     const struct outcome *outcomes)
{
	struct matcher *m = leftovers->m;
	struct adviser a = { .arena = arena,
			     .options = *m->options,
			     .known = { .arena = arena } };
	struct map helped = { .arena = arena };
	struct buf text = { .arena = arena };
	size_t gained;

	memset(&a.options.ignored, 0, sizeof(a.options.ignored));
	for (size_t i = 0; i < m->options->ignored.count; i++)
		VEC_ADD(arena, a.options.ignored, m->options->ignored.items[i]);
	for (size_t i = 0, tried = 0;
	     i < m->objects[BEFORE].list.count && tried < MAX_OBJECTS_TRIED;
	     i++) {
		arena_reset(&m->scratch);
		tried += outcomes[i].is_unmatched;
		if (outcomes[i].is_unmatched)
			consider(&a, leftovers, outcomes[i].before);
	}
	gained = a.arguments.count
			 ? try_ignoring(leftovers, &a.options, &helped)
			 : 0;
	if (!gained)
		return NULL;
	buf_puts(&text, "if these are the same objects,");
	for (size_t i = 0; i < a.arguments.count; i++) {
		struct str rest = a.arguments.items[i];

		if (map_get(&helped, str_cut(&rest, ':')))
			buf_printf(&text, " --ignore '%.*s'",
				   STR_ARG(a.arguments.items[i]));
	}
	buf_printf(&text, " pairs %zu more", gained);
	return buf_cstr(&text);
}

/* Whether some unmatched new object waits for a value that a move will supply. */
static bool awaits_moved_values(const struct matcher *m)
{
	for (size_t i = 0; i < m->objects[BEFORE].list.count; i++) {
		const struct node *before = m->objects[BEFORE].list.items[i];

		for (size_t j = 0; before->is_left_over && !before->is_gone &&
				   j < before->holds.list.count;
		     j++) {
			const struct link *link = &before->holds.list.items[j];
			const struct node *held = link->other;

			/* A name is known before its object is moved. */
			if (held->partner && held->partner != held->namesake &&
			    (!link->is_by_name || link->place->is_awaited))
				return true;
		}
	}
	return false;
}

const char *advise(struct arena *arena, struct leftovers *leftovers,
		   const struct outcome *outcomes,
		   const struct match_totals *totals)
{
	const char *ignores;

	if (totals->moves && awaits_moved_values(leftovers->m))
		return "make these moves and plan again, which will find more";
	ignores = ignores_that_help(arena, leftovers, outcomes);
	return ignores ? ignores : "'tfmoves-emit -f text' shows which";
}
