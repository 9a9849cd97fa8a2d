#include "match/strikes.h"

#include "match/facts.h"
#include "match/places.h"

/* Of one user; any more are taken to have changed. */
#define MAX_LISTS 32

/* A map that loses all its keys may just be keyed anew. */
static void strike_off(struct matcher *m, const struct node *holder)
{
	const struct link *links = holder->holds.list.items;
	struct places surviving = { 0 };

	arena_reset(&m->scratch);
	for (size_t i = 0; i < holder->holds.list.count; i++)
		if (is_entry(links[i].place) &&
		    has_value_at(holder->partner, links[i].place))
			VEC_ADD(&m->scratch, surviving.list,
				links[i].place->up);
	places_settle(&surviving);
	for (size_t i = 0; surviving.list.count && i < holder->holds.list.count;
	     i++) {
		struct node *held = links[i].other;

		if (is_entry(links[i].place) &&
		    places_contain(&surviving, links[i].place->up) &&
		    !has_value_at(holder->partner, links[i].place))
			held->is_struck_off |= held->may_slide;
	}
}

static void spread_strikes(const struct block *block)
{
	struct node *const *members = block->members.list.items;

	for (size_t i = 1; i < block->members.list.count; i++)
		members[i]->is_struck_off |=
			members[i - 1]->is_struck_off &&
			members[i]->may_slide &&
			(members[i]->scope == members[i - 1]->scope ||
			 !is_position(members[i]->addr.key));
}

/* Whether the items of the list that has `place` get other values beside it. */
static bool entries_change(const struct node *holder, const struct place *place)
{
	for (size_t i = 0; i < holder->facts.count;) {
		struct fact_run had = run_from(holder, &holder->facts.items[i]);
		const struct place *beside = had.first->place;
		struct fact_run wanted = run_at(holder->partner, beside);

		if (beside != place && beside->up == place->up &&
		    wanted.first && run_hash(had) != run_hash(wanted))
			return true;
		i += run_length(had);
	}
	return false;
}

/* A list of { username, password } gets other usernames. */
static void note_new_entries(const struct node *holder)
{
	const struct place *place = NULL;
	size_t places = 0;
	bool changes = false;

	for (size_t i = 0; i < holder->holds.list.count; i++) {
		const struct link *link = &holder->holds.list.items[i];

		if (!link->is_among_siblings || !link->place->in_list ||
		    !link->place->name.ptr)
			continue;
		if (link->place != place)
			changes = ++places > MAX_LISTS ||
				  entries_change(holder, link->place);
		place = link->place;
		link->other->is_listed_anew |= changes;
	}
}

static void read_user(struct matcher *m, const struct node *holder)
{
	if (!holder->partner)
		return;
	strike_off(m, holder);
	note_new_entries(holder);
}

void strikes_find(struct matcher *m)
{
	const struct nodes *olds = &m->objects[BEFORE];

	read_user(m, m->outputs[BEFORE]);
	for (size_t i = 0; i < olds->list.count; i++)
		read_user(m, olds->list.items[i]);
	for (size_t i = 0; i < olds->list.count; i++) {
		const struct node *node = olds->list.items[i];

		if (node == node->block->members.list.items[0])
			spread_strikes(node->block);
	}
}
