/*
 * Pairs the instances of two states. The rounds go from the strongest evidence
 * to the weakest, and none undoes an earlier pair:
 *
 * 1. An id that is unique for its type in both states.
 * 2. Equal content: at the same address; then unique in both states; then where
 *    the instance's neighbours went; then in order.
 * 3. An identity that is unique for its type in both states.
 * 4. The same address, whatever the content.
 *
 * What is left over was added or removed.
 */

#include "diff/pairing.h"

#include "diff/content.h"
#include "json/text.h"

/* The instances on each side that have one id, identity or content. */
struct lookalikes {
	const struct instance *last[2];
	size_t count[2];
	/* The new ones, for pairing by order. */
	VEC(const struct instance *) waiting;
	size_t taken;
};

/*
 * Where the pairs found so far send one old module instance, or one old key
 * within a module instance. It is `disputed` if they disagree.
 */
struct trend {
	const struct state_module *module;
	struct key key;
	bool known, disputed;
};

struct pairer {
	struct pairing *result;
	struct arena work, scratch;
	/* By position, in the current round. */
	struct lookalikes **lookalikes[2];
	/* The map key that is being built. */
	struct buf key;
	size_t pairs; /* how many are made */
	bool across_types;
};

/*
 * Append to p->key what an instance is grouped by in this round; false leaves
 * the instance out.
 */
typedef bool classifier(struct pairer *p, enum side side,
			const struct instance *instance);

void pairing_watch(struct watchlist *watchlist)
{
	watchlist_add(watchlist, STR("id"));
}

static const struct instance **partner_place(const struct pairer *p,
					     enum side side,
					     const struct instance *instance)
{
	return &p->result->partners[side][instance_position(
		p->result->states[side], instance)];
}

/* Pair the two, unless `after` is NULL or either has a partner already. */
static bool pair(struct pairer *p, const struct instance *before,
		 const struct instance *after)
{
	if (!after || *partner_place(p, BEFORE, before) ||
	    *partner_place(p, AFTER, after))
		return false;
	*partner_place(p, BEFORE, before) = after;
	*partner_place(p, AFTER, after) = before;
	p->pairs++;
	return true;
}

static bool by_id(struct pairer *p, enum side side,
		  const struct instance *instance)
{
	struct str id =
		attribute_private_text(&p->scratch, p->result->states[side],
				       instance->objects[0], STR("id"));

	if (!id.ptr || is_placeholder_id(id))
		return false;
	buf_add(&p->key, id);
	return true;
}

static bool by_identity(struct pairer *p, enum side side,
			const struct instance *instance)
{
	struct str raw =
		outline_get(instance->objects[0]->outline, OBJECT_IDENTITY);

	(void)side;
	if (json_is_empty(raw))
		return false;
	json_canonical(&p->key, &p->scratch, json_expand(&p->scratch, raw));
	return true;
}

static bool by_content(struct pairer *p, enum side side,
		       const struct instance *instance)
{
	if (*partner_place(p, side, instance))
		return false;
	content_canonical(&p->key, &p->scratch, instance);
	return true;
}

/*
 * Start a round: group the instances by type, mode and what `add_key` appends.
 */
static void classify(struct pairer *p, classifier *add_key)
{
	struct map by_key = { .arena = &p->work };

	for (enum side side = BEFORE; side <= AFTER; side++) {
		const struct state *state = p->result->states[side];

		for (size_t i = 0; i < state->instance_count; i++) {
			const struct instance *instance = &state->instances[i];
			struct lookalikes *alike = NULL;

			arena_reset(&p->scratch);
			p->key.len = 0;
			if (!p->across_types || add_key != by_content)
				buf_add(&p->key, instance->resource->addr.type);
			buf_putc(&p->key, (char)instance->resource->addr.mode);
			if (add_key(p, side, instance)) {
				alike = MAP_ENSURE(&by_key, buf_str(&p->key),
						   struct lookalikes);
				alike->last[side] = instance;
				alike->count[side]++;
			}
			p->lookalikes[side][i] = alike;
		}
	}
}

static void pair_unique(struct pairer *p)
{
	for (size_t i = 0; i < p->result->states[BEFORE]->instance_count; i++) {
		const struct lookalikes *alike = p->lookalikes[BEFORE][i];

		if (alike && alike->count[BEFORE] == 1 &&
		    alike->count[AFTER] == 1)
			pair(p, alike->last[BEFORE], alike->last[AFTER]);
	}
}

/*
 * Pair the old instance at position `before` with the new instance at `addr`,
 * if the two are in one group.
 */
static void pair_if_alike(struct pairer *p, size_t before,
			  const struct addr *addr)
{
	const struct state *state_after = p->result->states[AFTER];
	const struct instance *after = state_find_instance(state_after, addr);
	struct lookalikes *alike = p->lookalikes[BEFORE][before];

	if (after &&
	    p->lookalikes[AFTER][instance_position(state_after, after)] ==
		    alike &&
	    pair(p, &p->result->states[BEFORE]->instances[before], after)) {
		alike->count[BEFORE]--;
		alike->count[AFTER]--;
	}
}

/*
 * The trend of `key` within `module`; with NO_KEY, that of the module itself.
 */
static struct trend *trend_of(struct pairer *p, struct map *trends,
			      const struct state_module *module, struct key key)
{
	p->key.len = 0;
	buf_add(&p->key, BYTES_OF(module->position));
	key_format(&p->key, key);
	return MAP_ENSURE(trends, buf_str(&p->key), struct trend);
}

static void note_trend(struct trend *trend, const struct state_module *module,
		       struct key key)
{
	if (!trend->known)
		*trend = (struct trend){ module, key, true, false };
	else if (trend->module != module || !key_equal(trend->key, key))
		trend->disputed = true;
}

/*
 * Pair identical instances by where their neighbours went. If all the pairs
 * from module.a[0] lead to module.a["x"], then module.a[0].t.n is looked for
 * there. If the pairs in a module turn the key [0] into ["x"], then t.n[0] is
 * looked for at t.n["x"]. The first loop learns these trends, and the second
 * applies them.
 */
static void pair_by_neighbours(struct pairer *p)
{
	const struct state *before = p->result->states[BEFORE];
	const struct instance **partners = p->result->partners[BEFORE];
	struct map trends = { .arena = &p->work };

	for (size_t i = 0; i < before->instance_count; i++) {
		const struct state_module *from =
			before->instances[i].resource->home;
		const struct state_module *to =
			partners[i] ? partners[i]->resource->home : NULL;
		struct key key = instance_key(&before->instances[i]);

		if (to && key.kind != KEY_NONE &&
		    !key_equal(key, instance_key(partners[i])))
			note_trend(trend_of(p, &trends, from, key), NULL,
				   instance_key(partners[i]));
		for (; to; from = from->parent) {
			note_trend(trend_of(p, &trends, from, NO_KEY), to,
				   NO_KEY);
			to = from->parent ? to->parent : NULL;
		}
	}
	for (size_t i = 0; i < before->instance_count; i++) {
		const struct state_module *home =
			before->instances[i].resource->home;
		struct addr addr = instance_addr(&before->instances[i]);
		const struct trend *trend;

		if (partners[i])
			continue;
		while (!(trend = trend_of(p, &trends, home, NO_KEY))->known &&
		       home->parent)
			home = home->parent;
		if (trend->known && !trend->disputed)
			addr.module =
				module_join(&p->work, trend->module->path,
					    addr.module, home->path->depth);
		pair_if_alike(p, i, &addr);
		trend = trend_of(p, &trends,
				 before->instances[i].resource->home, addr.key);
		if (addr.key.kind != KEY_NONE && trend->known &&
		    !trend->disputed) {
			addr.key = trend->key;
			pair_if_alike(p, i, &addr);
		}
	}
}

/*
 * Pair the remaining identical instances in order, if as many came as went.
 * Every pairing of them then leads to the same new state.
 */
static void pair_by_order(struct pairer *p)
{
	const struct state *before = p->result->states[BEFORE];
	const struct state *after = p->result->states[AFTER];

	for (size_t i = 0; i < after->instance_count; i++)
		if (!p->result->partners[AFTER][i])
			VEC_ADD(&p->work, p->lookalikes[AFTER][i]->waiting,
				&after->instances[i]);
	for (size_t i = 0; i < before->instance_count; i++) {
		struct lookalikes *alike = p->lookalikes[BEFORE][i];

		if (p->result->partners[BEFORE][i] ||
		    alike->count[BEFORE] != alike->count[AFTER])
			continue;
		pair(p, &before->instances[i],
		     alike->waiting.items[alike->taken++]);
		p->result->by_order += alike->count[BEFORE] > 1;
	}
}

/* Rounds 2 to 4. */
static void pair_the_rest(struct pairer *p)
{
	const struct state *before = p->result->states[BEFORE];

	classify(p, by_content);
	for (size_t i = 0; i < before->instance_count; i++) {
		const struct lookalikes *alike = p->lookalikes[BEFORE][i];

		if (alike && alike->count[BEFORE] > 1)
			p->result->identical[i] = alike->last[BEFORE];
	}
	for (size_t i = 0; i < before->instance_count; i++) {
		struct addr addr = instance_addr(&before->instances[i]);

		if (p->lookalikes[BEFORE][i])
			pair_if_alike(p, i, &addr);
	}
	pair_unique(p);
	pair_by_neighbours(p);
	pair_by_order(p);
	classify(p, by_identity);
	pair_unique(p);
	for (size_t i = 0; i < before->instance_count; i++) {
		struct addr addr = instance_addr(&before->instances[i]);

		pair(p, &before->instances[i],
		     state_find_instance(p->result->states[AFTER], &addr));
	}
}

struct pairing pairing_make(struct arena *arena, const struct state *before,
			    const struct state *after, bool across_types)
{
	struct pairing result = { .states = { before, after } };
	struct pairer p = { .result = &result, .across_types = across_types };

	p.key.arena = &p.work;
	result.identical = NEW(arena, const void *, before->instance_count);
	for (enum side side = BEFORE; side <= AFTER; side++) {
		size_t count = result.states[side]->instance_count;

		result.partners[side] =
			NEW(arena, const struct instance *, count);
		p.lookalikes[side] = NEW(&p.work, struct lookalikes *, count);
	}
	/*
	 * Equal content implies an equal id, so this cheap round can go first.
	 */
	classify(&p, by_id);
	pair_unique(&p);
	if (p.pairs < before->instance_count && p.pairs < after->instance_count)
		pair_the_rest(&p);
	arena_release(&p.scratch);
	arena_release(&p.work);
	return result;
}
