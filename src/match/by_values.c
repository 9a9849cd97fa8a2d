#include "match/by_values.h"

#include "match/modules.h"

struct node *partner_by_name(struct matcher *m, const struct node *old)
{
	const struct node *successor =
		old->kind->name_count ? module_successor(m, old->parent) : NULL;
	struct node *found = NULL;
	unsigned rank = 0;

	for (size_t i = 0; i < old->kind->name_count; i++) {
		const struct name_fact *name = &old->kind->names[i];
		const struct tally *olds =
			tally_of_name(m, NULL, BEFORE, name->fact);
		const struct tally *news =
			tally_of_name(m, NULL, AFTER, name->fact);

		/* A counted module may yet turn out to have slid. */
		if ((olds->count > 1 || news->count > 1) && successor &&
		    (old->parent->partner || !is_counted(old->parent))) {
			olds = tally_of_name(m, old->parent, BEFORE,
					     name->fact);
			news = tally_of_name(m, successor, AFTER, name->fact);
		}
		if (olds->count != 1 || news->count != 1)
			continue;
		if (found && found != news->last)
			return NULL;
		rank = found && rank < name->rank ? rank : name->rank;
		found = news->last;
	}
	if (!found || found->partner || names_differ(old, found, rank) ||
	    (stays(found) && !same_block(old, successor, found)) ||
	    (m->options->exact && !agrees(old, found)))
		return NULL;
	return found;
}

void values_recount(struct matcher *m)
{
	for (size_t i = 0; i < m->objects[AFTER].list.count; i++) {
		const struct node *after = m->objects[AFTER].list.items[i];
		struct kind *kind = after->kind;

		if (!kind || !kind->free ||
		    kind->members.list.items[0] != after)
			continue;
		kind->free_opposite = 0;
		for (size_t j = 0; j < kind->agrees.count; j++)
			kind->free_opposite += kind->agrees.items[j]->free;
	}
}

/* Keeps the candidate with the most known values, if one has the most. */
struct contest {
	struct node *best;
	size_t facts;
	bool entered;
};

static void enter(struct contest *contest, const struct kind *kind,
		  struct node *after)
{
	size_t facts = kind->facts.list.count;

	if (!contest->entered || facts > contest->facts)
		*contest = (struct contest){ after, facts, true };
	else if (facts == contest->facts)
		contest->best = NULL;
}

/*
 * Counting those that are paired too, so that the last of a set is not taken.
 */
static struct node *only_within(struct matcher *m, const struct node *old,
				const void *old_scope, const void *new_scope)
{
	struct contest contest = { 0 };

	for (size_t i = 0; new_scope && i < old->kind->agrees.count; i++) {
		const struct kind *kind = old->kind->agrees.items[i];
		const struct tally *news =
			tally_of_kind(m, new_scope, AFTER, kind);

		if (!news->count || !kind->free)
			continue;
		if (news->count == 1 &&
		    tally_of_kind(m, old_scope, BEFORE, kind)->count == 1)
			enter(&contest, kind, news->last);
		else
			enter(&contest, kind, NULL);
	}
	return contest.best && !contest.best->partner ? contest.best : NULL;
}

static struct node *only_anywhere(struct matcher *m, const struct node *old)
{
	struct contest contest = { 0 };

	for (size_t i = 0; i < old->kind->agrees.count; i++) {
		const struct kind *kind = old->kind->agrees.items[i];
		struct node *after = NULL;

		if (!kind->free)
			continue;
		for (size_t j = 0;
		     kind->free == 1 && kind->free_opposite == 1 && !after; j++)
			if (!kind->members.list.items[j]->partner)
				after = kind->members.list.items[j];
		if (after &&
		    (tally_of_kind(m, old->family, BEFORE, kind)->count > 1 ||
		     tally_of_kind(m, after->family, AFTER, kind)->count > 1))
			after = NULL;
		enter(&contest, kind, after);
	}
	return contest.best;
}

/* Values that trade places in a list of the same length may just be updates. */
static bool is_believable_slide(struct matcher *m, const struct node *old,
				const struct node *after)
{
	const struct family *family = after->family;
	const struct nodes *members = &after->siblings->members;
	struct slide {
		bool checked, closed;
	} * slide;

	if (after == old->namesake ||
	    family->size[BEFORE] != family->size[AFTER])
		return true;
	slide = MAP_ENSURE(&m->tallies,
			   sign_of(m, after->siblings, 0, STR("slide")),
			   struct slide);
	if (!slide->checked) {
		*slide = (struct slide){ true, after->slot == after };
		for (size_t i = 0; i < members->list.count; i++) {
			const struct kind *kind = members->list.items[i]->kind;

			slide->closed &= kind && kind->agrees.count;
		}
	}
	return slide->closed;
}

/*
 * One key going and another coming says nothing, if all they share is settings.
 */
static bool is_bare_exchange(const struct node *old, const struct node *after)
{
	return old->family == after->family && old->family->size[BEFORE] == 1 &&
	       !after->kind->has_text && old->slot && after->slot &&
	       addr_last_key(&old->slot->addr).kind == KEY_STRING &&
	       addr_last_key(&after->slot->addr).kind == KEY_STRING &&
	       !str_equal(old->word, after->word);
}

struct node *partner_by_values(struct matcher *m, const struct node *old,
			       enum why *why)
{
	const struct node *successor = module_successor(m, old->parent);
	const struct collection *home = collection_in(m, successor, &old->addr);
	bool is_lone = home && home->members.list.count == 1 &&
		       old->siblings->members.list.count == 1;
	struct node *after = only_anywhere(m, old), *near;

	*why = WHY_VALUES;
	if (after && !after->kind->facts.list.count)
		after = NULL;
	/*
	 * Within a list of modules, wait for evidence of where each one goes.
	 */
	if (old->parent->partner || !is_counted(old->parent) || !stays(old)) {
		near = only_within(m, old, old->siblings, home);
		if (!near && !home)
			near = only_within(m, old, old->parent, successor);
		if (near && !after) {
			after = near;
			if (successor != old->parent->namesake &&
			    (is_lone || !home))
				*why = WHY_MODULE;
		}
	}
	if (!after || (!after->kind->facts.list.count && !is_lone) ||
	    is_bare_exchange(old, after))
		return NULL;
	if (stays(old) || stays(after))
		return same_block(old, successor, after) &&
				       (*why == WHY_MODULE ||
					is_believable_slide(m, old, after))
			       ? after
			       : NULL;
	return after;
}
