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

/* What the certain pairs agree on, if they do agree. */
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
	struct buf sign;
	bool across_types;
};

/* Append what the instance's lookalikes share; false if it has none. */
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

static bool pair(struct pairer *p, const struct instance *before,
		 const struct instance *after)
{
	if (!after || *partner_place(p, BEFORE, before) ||
	    *partner_place(p, AFTER, after))
		return false;
	*partner_place(p, BEFORE, before) = after;
	*partner_place(p, AFTER, after) = before;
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
	buf_add(&p->sign, id);
	return true;
}

static bool by_identity(struct pairer *p, enum side side,
			const struct instance *instance)
{
	struct str raw =
		outline_get(instance->objects[0]->outline, OBJECT_IDENTITY);

	(void)side;
	if (json_is_void(raw))
		return false;
	json_canonical(&p->sign, &p->scratch, json_expand(&p->scratch, raw));
	return true;
}

static bool by_content(struct pairer *p, enum side side,
		       const struct instance *instance)
{
	if (*partner_place(p, side, instance))
		return false;
	content_canonical(&p->sign, &p->scratch, instance);
	return true;
}

static void classify(struct pairer *p, classifier *add_sign)
{
	struct map by_sign = { .arena = &p->work };

	for (enum side side = BEFORE; side <= AFTER; side++) {
		const struct state *state = p->result->states[side];

		for (size_t i = 0; i < state->instance_count; i++) {
			const struct instance *instance = &state->instances[i];
			struct lookalikes *alike = NULL;

			arena_reset(&p->scratch);
			p->sign.len = 0;
			if (!p->across_types || add_sign != by_content)
				buf_add(&p->sign,
					instance->resource->addr.type);
			buf_putc(&p->sign, (char)instance->resource->addr.mode);
			if (add_sign(p, side, instance)) {
				alike = MAP_ENSURE(&by_sign, buf_str(&p->sign),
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

/* Pair an old instance with what is at `addr`, if that looks like it. */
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

static struct trend *trend_of(struct pairer *p, struct map *trends,
			      const struct state_module *module, struct key key)
{
	p->sign.len = 0;
	buf_add(&p->sign, BYTES_OF(module->position));
	key_format(&p->sign, key);
	return MAP_ENSURE(trends, buf_str(&p->sign), struct trend);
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
 * Identical objects go where the rest of their module, or of their index, went.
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
 * If as many came as went, every pairing of them leads to the same new state.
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

static bool any_unpaired(const struct pairing *result, enum side side)
{
	for (size_t i = 0; i < result->states[side]->instance_count; i++)
		if (!result->partners[side][i])
			return true;
	return false;
}

static void note_twins(struct pairer *p)
{
	for (enum side side = BEFORE; side <= AFTER; side++) {
		for (size_t i = 0; i < p->result->states[side]->instance_count;
		     i++) {
			const struct lookalikes *alike = p->lookalikes[side][i];

			if (alike && alike->count[BEFORE] > 1)
				p->result->twins[side][i] = alike->last[BEFORE];
		}
	}
}

static void pair_the_rest(struct pairer *p)
{
	const struct state *before = p->result->states[BEFORE];

	classify(p, by_content);
	note_twins(p);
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

	p.sign.arena = &p.work;
	for (enum side side = BEFORE; side <= AFTER; side++) {
		size_t count = result.states[side]->instance_count;

		result.partners[side] =
			NEW(arena, const struct instance *, count);
		result.twins[side] = NEW(arena, const void *, count);
		p.lookalikes[side] = NEW(&p.work, struct lookalikes *, count);
	}
	/*
	 * Equal content means an equal id, so this cheap round can come first.
	 */
	classify(&p, by_id);
	pair_unique(&p);
	if (any_unpaired(&result, BEFORE) && any_unpaired(&result, AFTER))
		pair_the_rest(&p);
	arena_release(&p.scratch);
	arena_release(&p.work);
	return result;
}
