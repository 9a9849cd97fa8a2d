#include "match/confirm.h"

#include "match/address.h"
#include "match/compare.h"
#include "match/facts.h"
#include "match/refers.h"
#include "match/steps.h"

/* A shorter value, such as the name of a zone, may come back by chance. */
#define SHORTEST_DERIVED 16

struct trial {
	struct matcher m;
	struct map known; /* the signs of the values in the plan before */
	/* By address: what the plan before showed of a new object. */
	struct map created;
	struct map
		awaited; /* by address: the one object that it waited for there */
	struct map moved; /* the old objects, by their new addresses */
	struct testimony *testimonies;
	struct nodes witnesses;
	size_t heard; /* how many of those */
};

static struct str address_of(struct trial *t, const struct node *node)
{
	return str_from(addr_text(t->m.arena, &node->addr));
}

/* Only a plan that would create an object shows what its provider makes up. */
static struct makings *makings_of(struct trial *t, const struct node *after)
{
	return MAP_ENSURE(&t->created, address_of(t, after), struct makings);
}

/* The same in every plan of one configuration. */
static uint64_t value_sign(struct matcher *m, const struct node *after,
			   struct fact_run run)
{
	uint64_t sign =
		str_hash(str_from(addr_text(&m->scratch, &after->addr)));

	for (const struct place *place = run.first->place; place;
	     place = place->up)
		sign = hash_mix(sign, str_hash(place->name));
	for (; run.first < run.end; run.first++)
		sign = hash_mix(sign, str_hash(run.first->text));
	return sign;
}

static void add_known(struct matcher *m, struct map *known,
		      const struct node *after)
{
	for (size_t i = 0; i < after->facts.count;) {
		struct fact_run run = run_from(after, &after->facts.items[i]);
		uint64_t sign = value_sign(m, after, run);

		arena_reset(&m->scratch);
		map_add(known, BYTES_OF(sign));
		i += run_length(run);
	}
}

static void add_awaited(struct trial *t, const struct node *after)
{
	const struct node *only = NULL;

	VEC_EACH_PTR (const struct link *item, after->targets) {
		const struct node *target = item->other;

		if (!is_kept(target) && only && only != target)
			return;
		only = is_kept(target) ? only : target;
	}
	if (only)
		*map_at(&t->awaited, address_of(t, after)) =
			map_at(&t->moved, address_of(t, only));
}

static void read_plan_before(struct trial *t, const struct plan *before)
{
	struct arena work = { 0 };
	struct matcher m = { .arena = &work,
			     .plan = before,
			     .options =
				     &(struct match_options){ .made = NULL } };

	model_build(&m);
	links_find(&m);
	targets_find(&m);

	for (size_t i = 0; i <= m.objects[AFTER].count; i++) {
		const struct node *after = i < m.objects[AFTER].count
						   ? m.objects[AFTER].items[i]
						   : m.outputs[AFTER];

		add_known(&m, &t->known, after);
		add_awaited(t, after);

		*makings_of(t, after) = after->makes;
	}
	arena_release(&m.scratch);
	arena_release(&work);
}

/* Whether the configuration gives `after` a value there that the plan before lacked. */
static bool is_news(struct trial *t, const struct node *after,
		    const struct place *place)
{
	struct fact_run run = run_at(after, place);
	uint64_t sign;

	arena_reset(&t->m.scratch);
	if (!run.first || (is_told(after) && !is_configured(after, place)))
		return false;
	sign = value_sign(&t->m, after, run);
	return !map_get(&t->known, BYTES_OF(sign));
}

static struct testimony *testimony_of(struct trial *t,
				      const struct node *before)
{
	return before->made && before->made->is_assumed && before->partner
		       ? &t->testimonies[before->made -
					 t->m.options->made->items]
		       : NULL;
}

/* A user that is pointed at a new password gets the old one back just as well. */
static bool may_be_confirmed(struct trial *t, const struct node *before)
{
	struct likeness values = compare(&t->m, before, before->partner, NULL);

	return !values.differences &&
	       (!is_generated(before, before->partner, values) ||
		keeps_words(&t->m, before, before->partner));
}

static void confirm(struct trial *t, struct node *before)
{
	struct testimony *testimony = testimony_of(t, before);

	if (!testimony || testimony->kind || !may_be_confirmed(t, before))
		return;
	testimony->kind = TESTIMONY_CONFIRMS;
	nodes_add(t->m.arena, &t->witnesses, before);
}

/* Its old user now holds `after`, so that is where it should have gone. */
static void refute(struct trial *t, const struct node *before,
		   const struct node *after)
{
	bool fits;

	arena_reset(&t->m.scratch);
	fits = after->partner && testimony_of(t, after->partner) &&
	       compare(&t->m, before, after, NULL).agrees;
	*testimony_of(t, before) =
		(struct testimony){ TESTIMONY_REFUTES,
				    fits ? &after->change->addr : NULL };
}

/* Both lists of links are sorted by place. In a list of siblings, none has its own place. */
static void hear(struct trial *t, const struct node *before,
		 const struct node *after)
{
	const struct link *now = after->holds.items;
	size_t first = 0, count = after->holds.count;

	VEC_EACH_PTR (const struct link *had, before->holds) {
		const struct node *another = NULL;
		bool is_back = false;

		while (first < count &&
		       now[first].place->number < had->place->number)
			first++;
		if ((had->is_among_siblings) || !testimony_of(t, had->other))
			continue;
		for (size_t j = first; j < count && now[j].place == had->place;
		     j++) {
			is_back |= now[j].other == had->other->partner;
			if (now[j].other->block->type ==
			    had->other->block->type)
				another = now[j].other;
		}
		if (is_back && is_news(t, after, had->place))
			confirm(t, had->other);
		else if (!is_back && another)
			refute(t, had->other, another);
	}
}

/* A hash of a password is no link, but it too comes back only with that password. */
static void hear_derived(struct trial *t, const struct node *after)
{
	struct node **source = map_get(&t->awaited, address_of(t, after));

	if (!source || !*source || !after->change ||
	    after->change->action != ACTION_KEEP)
		return;
	VEC_EACH_PTR (const struct fact *fact, after->facts)
		if (fact->text.len >= SHORTEST_DERIVED && !fact->holds &&
		    is_news(t, after, fact->place))
			confirm(t, *source);
}

/* An item of a list that did not move may look just like the one that should be there. */
static bool is_in_its_place(struct trial *t, const struct node *before)
{
	if (before->partner)
		return before->is_sure;
	return before->namesake && !before->is_gone &&
	       is_named(compare(&t->m, before, before->namesake, NULL));
}

/* Each move that is confirmed adds a witness. */
static void hear_witnesses(struct trial *t)
{
	while (t->heard < t->witnesses.count) {
		const struct node *before = t->witnesses.items[t->heard++];
		const struct node *after =
			before->partner ? before->partner : before->namesake;

		hear(t, before, after);
		hear_derived(t, after);
	}
}

struct testimony *confirm_moves(struct arena *arena, const struct plan *plan,
				const struct changes *made,
				const struct plan *before_them)
{
	struct arena work = { 0 };
	struct trial t = {
		.m = { .arena = &work,
		       .plan = plan,
		       .options = &(struct match_options){ .made = made } },
		.known = { .arena = &work },

		.created = { .arena = &work },
		.awaited = { .arena = &work },
		.moved = { .arena = &work },

		.testimonies = NEW(arena, struct testimony, made->count),
	};
	const struct nodes *befores = &t.m.objects[BEFORE];
	struct rivals rivals = { .m = &t.m };

	read_plan_before(&t, before_them);
	model_build(&t.m);
	links_find(&t.m);
	nodes_add(&work, &t.witnesses, t.m.outputs[BEFORE]);
	VEC_EACH (struct node *before, *befores) {
		if (before->made && before->partner) {
			before->partner->makes =
				*makings_of(&t, before->partner);
			*map_at(&t.moved, address_of(&t, before->partner)) =
				before;
		}
		if (is_in_its_place(&t, before))
			nodes_add(&work, &t.witnesses, before);
	}
	hear_witnesses(&t);
	VEC_EACH (struct node *before, *befores)
		if (testimony_of(&t, before) && has_no_rival(&rivals, before))
			confirm(&t, before);
	hear_witnesses(&t);
	arena_release(&t.m.scratch);
	arena_release(&work);
	return t.testimonies;
}
