#include "match/search.h"

#include "match/stock.h"

#define OWN_STEPS 64

/* With more, ten times a chain of 200 links would take over 15 times the time. */
#define SHARED_STEPS 500000

struct answer {
	struct verdict verdict;
	bool is_cut_short;
};

void search_start(struct matcher *m)
{
	m->search.steps_left = OWN_STEPS;
	m->search.is_cut_short = false;
}

bool search_was_cut_short(const struct matcher *m)
{
	return m->search.is_cut_short;
}

bool search_step(struct matcher *m)
{
	struct search *search = &m->search;

	m->work++;
	if (search->steps_left)
		search->steps_left--;
	else if (++search->shared_steps > SHARED_STEPS ||
		 !IS_ON(searches_share_a_reserve))
		search->is_cut_short = true;
	return !search->is_cut_short;
}

bool some_free(const struct pair *pair,
	       bool (*test)(const struct pair *pair, struct node *other))
{
	const struct nodes *others = stock_beside(pair->after);

	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++)
		if (test(pair, others->list.items[i]))
			return true;
	return false;
}

/* Weigh each unpaired object that it held, or that held it, against what takes its place. */
static bool some_linked(const struct pair *pair, bool are_holders,
			pair_test *test)
{
	struct node *before = pair->before, *after = pair->after;
	const struct links *links =
		are_holders ? &before->held : &before->holds;
	const struct nodes *ends =
		are_holders ? &after->referrers : &after->targets;

	for (size_t i = 0; in_reach(pair->m, i, links->list.count); i++) {
		const struct link *link = &links->list.items[i];

		for (size_t j = 0;
		     !link->other->partner && !link->is_among_siblings &&
		     in_reach(pair->m, j, ends->list.count);
		     j++) {
			struct node *end = ends->list.items[j];
			const struct node *holder = are_holders ? end : after,
					  *target = are_holders ? after : end;
			struct pair linked;

			if ((are_holders && end->partner) ||
			    end->block->type != link->other->block->type ||
			    echo_of(pair->m, holder, link->place, target,
				    true) < ECHO_SOLE)
				continue;
			linked = pair_weigh(pair->m, link->other, end);
			if (test(&linked))
				return true;
		}
	}
	return false;
}

bool some_held(const struct pair *pair, pair_test *test)
{
	return some_linked(pair, false, test);
}

bool some_holder(const struct pair *pair, pair_test *test)
{
	return some_linked(pair, true, test);
}

static bool remembered(const struct pair *pair, pair_test *test, uint64_t sign,
		       size_t sharers)
{
	struct matcher *m = pair->m;
	struct search outer = m->search;
	struct answer *answer;

	if (sharers < 2 || !IS_ON(searches_are_shared))
		return test(pair);
	sign = hash_mix(sign, (uintptr_t)test);
	answer = MAP_ENSURE(&m->answers, BYTES_OF(sign), struct answer);
	if (answer->verdict.round != m->round) {
		search_start(m);
		m->search.steps_left *= sharers;
		answer->verdict = (struct verdict){ m->round, test(pair) };
		answer->is_cut_short = m->search.is_cut_short;
	}
	m->search.steps_left = outer.steps_left;
	m->search.is_cut_short = outer.is_cut_short || answer->is_cut_short;
	return answer->verdict.holds;
}

bool once_for_blocks(const struct pair *pair, pair_test *test)
{
	const struct node *before = pair->before, *after = pair->after;

	return remembered(
		pair, test,
		hash_with(hash_with(hash_with(0, before->block), after->block),
			  after->stock),
		before->block->members.list.count);
}

bool once_for_module(const struct pair *pair, pair_test *test)
{
	size_t count = pair->scope->inside.list.count;

	/* Most modules are small, and there may be thousands. */
	return remembered(
		pair, test,
		hash_with(hash_with(0, pair->scope), pair->after->stock),
		count > OWN_STEPS / 8 ? count : 1);
}
