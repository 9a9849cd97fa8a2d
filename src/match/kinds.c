#include "match/kinds.h"

/* A value that more objects than this go by is no id. */
#define MAX_OWNERS 4

struct kinds {
	VEC(struct kind *) list;
};

struct sorter {
	struct matcher *m;
	struct arena work;
	struct map by_facts[2], old_by_fact, owners, busy_lists;
	struct kinds kinds[2];
	struct hashes *texts; /* by old object */
};

static bool is_subset(const struct hashes *some, const struct hashes *all)
{
	for (size_t i = 0; i < some->list.count; i++)
		if (!hashes_contain(all, some->list.items[i]))
			return false;
	return true;
}

bool agrees(const struct node *old, const struct node *after)
{
	return is_subset(&after->kind->facts, &old->kind->facts);
}

bool names_differ(const struct node *old, const struct node *after,
		  unsigned rank)
{
	for (size_t i = 0; i < old->kind->name_count; i++) {
		const struct name_fact *a = &old->kind->names[i];

		for (size_t j = 0;
		     a->rank <= rank && j < after->kind->name_count; j++)
			if (a->path == after->kind->names[j].path &&
			    a->fact != after->kind->names[j].fact)
				return true;
	}
	return false;
}

static struct hashes copy_hashes(struct arena *arena,
				 const struct hashes *hashes)
{
	size_t count = hashes->list.count;

	return (struct hashes){ { arena_copy(arena, hashes->list.items,
					     count * sizeof(uint64_t)),
				  count, count } };
}

static void index_kind(struct sorter *s, uint64_t fact, struct kind *kind)
{
	struct kinds *holders =
		MAP_ENSURE(&s->old_by_fact, BYTES_OF(fact), struct kinds);

	if (!holders->list.count ||
	    holders->list.items[holders->list.count - 1] != kind)
		VEC_ADD(&s->work, holders->list, kind);
}

static void add_to_kind(struct sorter *s, struct node *object, enum side side,
			const struct facts *facts)
{
	struct matcher *m = s->m;
	uint64_t type = str_hash(object->addr.type),
		 digest[2] = { type, ~type };
	struct kind *kind;
	void **place;

	for (size_t i = 0; i < facts->values.list.count; i++) {
		digest[0] = hash_mix(digest[0], facts->values.list.items[i]);
		digest[1] += facts->values.list.items[i];
	}
	place = map_at(&s->by_facts[side], BYTES_OF(digest));
	kind = *place;
	if (!kind) {
		*place = kind = NEW(m->arena, struct kind, 1);
		kind->facts = copy_hashes(m->arena, &facts->values);
		memcpy(kind->names, facts->names, sizeof(kind->names));
		kind->name_count = facts->name_count;
		kind->has_text = facts->has_text;
		VEC_ADD(&s->work, s->kinds[side].list, kind);
		for (size_t i = 0;
		     side == BEFORE && i <= kind->facts.list.count; i++)
			index_kind(s, i ? kind->facts.list.items[i - 1] : type,
				   kind);
	}
	object->kind = kind;
	kind->free++;
	VEC_ADD(m->arena, kind->members.list, object);
}

/*
 * Whether it is in a list as long as one in which something changes in place.
 */
static bool in_busy_list(struct sorter *s, const struct node *node, bool mark)
{
	bool busy = false;

	for (; node->parent; node = node->parent) {
		struct str length = BYTES_OF(node->siblings->key_set);

		if (addr_last_key(&node->addr).kind != KEY_INT)
			continue;
		if (mark)
			map_add(&s->busy_lists, length);
		busy |= map_get(&s->busy_lists, length) != NULL;
	}
	return busy;
}

static void read_side(struct sorter *s, enum side side)
{
	struct matcher *m = s->m;
	const struct nodes *all = &m->objects[side];

	for (size_t i = 0; i < all->list.count; i++) {
		struct node *object = all->list.items[i];
		struct facts facts;

		/*
		 * An old one that cannot move still shows what is not unique.
		 */
		if ((!object->family->changes &&
		     !in_busy_list(s, object, false) &&
		     !in_busy_list(s, object->namesake, false)) ||
		    (side == AFTER && stays(object) && !is_counted(object)))
			continue;
		arena_reset(&m->scratch);
		facts_read(m, object, side, &facts);
		add_to_kind(s, object, side, &facts);
		if (side == AFTER)
			continue;
		if (stays(object) && !is_counted(object)) {
			object->partner = object->namesake;
			object->kind->free--;
			continue;
		}
		s->texts[i] = copy_hashes(&s->work, &facts.texts);
		for (size_t j = 0; j < facts.ids.list.count; j++)
			nodes_add(&s->work,
				  MAP_ENSURE(&s->owners,
					     BYTES_OF(facts.ids.list.items[j]),
					     struct nodes),
				  object);
	}
}

/* Only the old kinds that have its rarest fact can fit a new one. */
static void find_agreements(struct sorter *s, struct kind *after)
{
	uint64_t type = str_hash(after->members.list.items[0]->addr.type);
	const struct kinds *fewest = map_get(&s->old_by_fact, BYTES_OF(type));

	for (size_t i = 0; fewest && i < after->facts.list.count; i++) {
		const struct kinds *holders = map_get(
			&s->old_by_fact, BYTES_OF(after->facts.list.items[i]));

		if (!holders || holders->list.count < fewest->list.count)
			fewest = holders;
	}
	for (size_t i = 0; fewest && i < fewest->list.count; i++) {
		struct kind *old = fewest->list.items[i];

		if (!is_subset(&after->facts, &old->facts))
			continue;
		VEC_ADD(s->m->arena, after->agrees, old);
		VEC_ADD(s->m->arena, old->agrees, after);
	}
}

static struct str trait_sign(struct matcher *m, const void *scope,
			     enum side side, uint64_t trait)
{
	return sign_of(m, scope, trait, side == BEFORE ? STR("b") : STR("a"));
}

static const struct tally *find_tally(struct matcher *m, struct str sign)
{
	static const struct tally none;
	const struct tally *tally = map_get(&m->tallies, sign);

	return tally ? tally : &none;
}

const struct tally *tally_of_kind(struct matcher *m, const void *scope,
				  enum side side, const struct kind *kind)
{
	return find_tally(m, trait_sign(m, scope, side, (uintptr_t)kind));
}

const struct tally *tally_of_name(struct matcher *m, const struct node *module,
				  enum side side, uint64_t fact)
{
	return find_tally(m, trait_sign(m, module, side, fact));
}

static void count(struct matcher *m, const void *scope, enum side side,
		  uint64_t trait, struct node *object)
{
	struct tally *tally = MAP_ENSURE(
		&m->tallies, trait_sign(m, scope, side, trait), struct tally);

	*tally = (struct tally){ tally->count + 1, object };
}

static void count_traits(struct matcher *m, struct node *object, enum side side)
{
	const struct kind *own = object->kind;

	for (size_t i = 0; i < own->name_count; i++) {
		count(m, NULL, side, own->names[i].fact, object);
		count(m, object->parent, side, own->names[i].fact, object);
	}
	for (size_t i = 0; i < (side == BEFORE ? own->agrees.count : 1); i++) {
		uintptr_t kind =
			(uintptr_t)(side == BEFORE ? own->agrees.items[i]
						   : own);

		count(m, object->siblings, side, kind, object);
		count(m, object->parent, side, kind, object);
		count(m, object->family, side, kind, object);
	}
}

static void link_holder(struct sorter *s, struct node *holder,
			const struct hashes *texts)
{
	holder->visit = ++s->m->visit;
	for (size_t i = 0; i < texts->list.count; i++) {
		const struct nodes *owners =
			map_get(&s->owners, BYTES_OF(texts->list.items[i]));

		for (size_t j = 0; owners && owners->list.count <= MAX_OWNERS &&
				   j < owners->list.count;
		     j++) {
			struct node *owner = owners->list.items[j];

			if (owner->visit == holder->visit ||
			    owner->family == holder->family)
				continue;
			owner->visit = holder->visit;
			VEC_ADD(s->m->arena, holder->links,
				(struct id_link){ owner, true, false });
			VEC_ADD(s->m->arena, owner->links,
				(struct id_link){ holder, false, false });
		}
	}
}

static void mark_shared_links(struct sorter *s)
{
	const struct nodes *all = &s->m->objects[BEFORE];
	struct map first_linked = { .arena = &s->work };

	for (size_t i = 0; i < all->list.count; i++) {
		struct node *object = all->list.items[i];

		for (size_t j = 0; object->slot && j < object->links.count;
		     j++) {
			struct id_link *link = &object->links.items[j];
			const void *ends[] = { object->family,
					       object->slot->siblings,
					       link->other,
					       link->holds ? s : NULL };
			void **first = map_at(&first_linked, BYTES_OF(ends));

			if (*first)
				link->shared =
					((struct id_link *)*first)->shared =
						true;
			*first = link;
		}
	}
}

void kinds_build(struct matcher *m)
{
	struct sorter s = { .m = m };
	const struct nodes *old = &m->objects[BEFORE];

	s.by_facts[BEFORE] = s.by_facts[AFTER] = s.old_by_fact = s.owners =
		s.busy_lists = (struct map){ .arena = &s.work };
	s.texts = NEW(&s.work, struct hashes, old->list.count);
	for (size_t i = 0; i < old->list.count; i++) {
		const struct node *object = old->list.items[i];

		if (stays(object) && object->change->action != ACTION_KEEP) {
			in_busy_list(&s, object, true);
			in_busy_list(&s, object->namesake, true);
		}
	}
	read_side(&s, AFTER);
	read_side(&s, BEFORE);
	for (size_t i = 0; i < s.kinds[AFTER].list.count; i++)
		find_agreements(&s, s.kinds[AFTER].list.items[i]);
	for (enum side side = BEFORE; side <= AFTER; side++)
		for (size_t i = 0; i < m->objects[side].list.count; i++)
			if (m->objects[side].list.items[i]->kind)
				count_traits(m, m->objects[side].list.items[i],
					     side);
	for (size_t i = 0; i < old->list.count; i++)
		link_holder(&s, old->list.items[i], &s.texts[i]);
	mark_shared_links(&s);
	arena_release(&s.work);
}
