#include "match/confirm.h"

#include "match/choice.h"
#include "match/evidence.h"
#include "match/facts.h"
#include "match/likeness.h"

/* A shorter value, such as the name of a zone, may come back by chance. */
#define SHORTEST_DERIVED 16

struct trial {
	struct matcher m;
	struct map known; /* the signs of the values in the plan before */
	struct map
		awaited; /* by address: the one new object that it waited for there */
	struct map
		by_address; /* the old objects of this plan, as they are moved */
	struct map
		stems; /* how many old objects have each name, without its links */
	struct map values; /* how many old items of a list have each value */
	struct testimony *testimonies;
	struct nodes witnesses;
};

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

	for (size_t i = 0; i < after->targets.list.count; i++) {
		const struct node *target = after->targets.list.items[i];

		if (is_kept(target))
			continue;
		if (only)
			return;
		only = target;
	}
	if (only)
		*map_at(&t->awaited,
			str_from(addr_text(t->m.arena, &after->addr))) =
			(void *)addr_text(t->m.arena, &only->addr);
}

static void read_plan_before(struct trial *t, const struct plan *before)
{
	struct arena work = { 0 };
	struct matcher m = { .arena = &work,
			     .plan = before,
			     .options =
				     &(struct match_options){ .made = NULL } };

	model_build(&m);
	evidence_read(&m);
	find_targets(&m);
	for (size_t i = 0; i <= m.objects[AFTER].list.count; i++) {
		const struct node *after =
			i < m.objects[AFTER].list.count
				? m.objects[AFTER].list.items[i]
				: m.outputs[AFTER];

		add_known(&m, &t->known, after);
		add_awaited(t, after);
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
	return !map_get(&t->known, BYTES_OF(sign)) ||
	       !IS_ON(known_values_confirm_nothing);
}

static struct testimony *testimony_of(struct trial *t,
				      const struct node *before)
{
	return before->made && before->is_assumed && before->partner
		       ? &t->testimonies[before->made -
					 t->m.options->made->list.items]
		       : NULL;
}

static void confirm(struct trial *t, struct node *before)
{
	struct testimony *testimony = testimony_of(t, before);

	if (!testimony || testimony->kind)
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
	       compare_facts_of(&t->m, before, after, NULL).agrees &&
	       IS_ON(witnesses_correct);
	*testimony_of(t, before) =
		(struct testimony){ TESTIMONY_REFUTES,
				    fits ? &after->change->addr : NULL };
}

/* Both lists of links are sorted by place. In a list of siblings, none has its own place. */
static void hear(struct trial *t, const struct node *before,
		 const struct node *after)
{
	const struct link *now = after->holds.list.items;
	size_t first = 0, count = after->holds.list.count;

	for (size_t i = 0; i < before->holds.list.count; i++) {
		const struct link *had = &before->holds.list.items[i];
		const struct node *another = NULL;
		bool is_back = false;

		while (first < count &&
		       now[first].place->number < had->place->number)
			first++;
		if ((had->is_among_siblings && IS_ON(lists_confirm_nothing)) ||
		    !testimony_of(t, had->other))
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
		else if (!is_back && another && IS_ON(witnesses_refute))
			refute(t, had->other, another);
	}
}

/* What is left of a name without the handles in it, as app- is of app-SUFFIX; or 0. */
static uint64_t stem_of(const struct fact *fact)
{
	uint64_t stem = fact->holds ? fact->rest : fact->tail;

	return stem && fact_role(fact) <= ROLE_LABEL
		       ? hash_with(stem, fact->place)
		       : 0;
}

static void count_stems(struct trial *t, const struct node *before)
{
	for (size_t i = 0; i < before->facts.count; i++) {
		uint64_t stem = stem_of(&before->facts.items[i]);

		if (stem)
			++*MAP_ENSURE(&t->stems, BYTES_OF(stem), size_t);
	}
}

/* A bucket called logs-SUFFIX is in its place if it gets that name back. */
static bool regains_name(struct trial *t, const struct node *before)
{
	for (size_t i = 0; i < before->facts.count; i++) {
		const struct fact *had = &before->facts.items[i];
		const struct fact *wanted =
			run_at(before->partner, had->place).first;
		uint64_t stem = stem_of(had);

		if (stem && wanted && str_equal(had->text, wanted->text) &&
		    (*(size_t *)map_get(&t->stems, BYTES_OF(stem)) == 1 ||
		     !IS_ON(shared_stems_confirm_nothing)) &&
		    is_news(t, before->partner, had->place))
			return true;
	}
	return false;
}

/* A hash of a password is no link, but it too comes back only with that password. */
static void hear_derived(struct trial *t, const struct node *before,
			 const struct node *after)
{
	const char *awaited = map_get(
		&t->awaited, str_from(addr_text(t->m.arena, &after->addr)));
	struct node *source =
		awaited ? map_get(&t->by_address, str_from(awaited)) : NULL;

	if (!source || !before->change ||
	    before->change->action != ACTION_KEEP ||
	    !IS_ON(derived_values_confirm))
		return;
	for (size_t i = 0; i < after->facts.count; i++) {
		const struct fact *fact = &after->facts.items[i];

		if (fact->text.len >= SHORTEST_DERIVED && !fact->holds &&
		    is_news(t, after, fact->place))
			confirm(t, source);
	}
}

static size_t *items_with(struct trial *t, const struct node *before,
			  const struct fact *fact)
{
	uint64_t sign = hash_with(hash_with(str_hash(fact->text), fact->place),
				  before->block);

	return MAP_ENSURE(&t->values, BYTES_OF(sign), size_t);
}

static void count_values(struct trial *t, const struct node *before)
{
	for (size_t i = 0; before->may_slide && i < before->facts.count; i++)
		++*items_with(t, before, &before->facts.items[i]);
}

/* Whether it keeps a value that no sibling had, and that owes nothing to an index. */
static bool keeps_own_value(struct trial *t, const struct node *before)
{
	const struct node *after = before->namesake;

	for (size_t i = 0; i < before->facts.count; i++) {
		const struct fact *had = &before->facts.items[i];
		const struct fact *wanted = run_at(after, had->place).first;

		if (wanted && !wanted->is_stale &&
		    str_equal(had->text, wanted->text) &&
		    *items_with(t, before, had) == 1 &&
		    (!is_told(after) || is_configured(after, had->place)) &&
		    !is_news(t, after, had->place))
			return true;
	}
	return false;
}

/* An item of a list that did not move is in its place only if its values say so. */
static bool is_in_its_place(struct trial *t, const struct node *before)
{
	if (before->partner)
		return !before->is_assumed || !IS_ON(assumed_are_no_witnesses);
	arena_reset(&t->m.scratch);
	return before->namesake && !before->is_gone &&
	       compare_facts_of(&t->m, before, before->namesake, NULL).agrees &&
	       (before->block->members.list.count == 1 ||
		keeps_own_value(t, before) ||
		!IS_ON(lookalikes_are_no_witnesses));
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
		.awaited = { .arena = &work },
		.by_address = { .arena = &work },
		.stems = { .arena = &work },
		.values = { .arena = &work },
		.testimonies = NEW(arena, struct testimony, made->list.count),
	};
	const struct nodes *befores = &t.m.objects[BEFORE];

	read_plan_before(&t, before_them);
	model_build(&t.m);
	evidence_read(&t.m);
	nodes_add(&work, &t.witnesses, t.m.outputs[BEFORE]);
	for (size_t i = 0; i < befores->list.count; i++) {
		struct node *before = befores->list.items[i];

		count_stems(&t, before);
		count_values(&t, before);
		*map_at(&t.by_address,
			str_from(addr_text(&work, &before->change->addr))) =
			before;
	}
	for (size_t i = 0; i < befores->list.count; i++) {
		struct node *before = befores->list.items[i];

		if (is_in_its_place(&t, before))
			nodes_add(&work, &t.witnesses, before);
		else if (testimony_of(&t, before) && regains_name(&t, before))
			confirm(&t, before);
	}
	for (size_t i = 0; i < t.witnesses.list.count; i++) {
		const struct node *before = t.witnesses.list.items[i];
		const struct node *after =
			before->partner ? before->partner : before->namesake;

		hear(&t, before, after);
		hear_derived(&t, before, after);
	}
	arena_release(&t.m.scratch);
	arena_release(&work);
	return t.testimonies;
}
