#include "diff/pairing.h"

#include "diff/content.h"
#include "json/text.h"

/* The instances on each side that have one id, identity or content. */
struct class
{
	const struct instance *last[2];
	size_t count[2];
	VEC(const struct instance *)
	waiting; /* new ones, for pairing by order */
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
	struct class **classes[2]; /* by position, in the current round */
	struct buf sign;
};

/* Append what tells the instance's class; false if it has none. */
typedef bool classifier(struct pairer *p, enum side side,
			const struct instance *instance);

void pairing_watch(struct watchlist *watchlist)
{
	watchlist_add(watchlist, STR("id"));
}

static const struct instance **partner_of(const struct pairer *p,
					  enum side side,
					  const struct instance *instance)
{
	return &p->result->partners[side][instance_position(
		p->result->states[side], instance)];
}

static bool pair(struct pairer *p, const struct instance *old,
		 const struct instance *new)
{
	if (!new || *partner_of(p, OLD_SIDE, old) ||
	    *partner_of(p, NEW_SIDE, new))
		return false;
	*partner_of(p, OLD_SIDE, old) = new;
	*partner_of(p, NEW_SIDE, new) = old;
	return true;
}

static bool by_id(struct pairer *p, enum side side,
		  const struct instance *instance)
{
	struct str id = attribute_text(&p->scratch, p->result->states[side],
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
		record_get(instance->objects[0]->record, OBJECT_IDENTITY);

	(void)side;
	if (json_is_void(raw))
		return false;
	json_canonical(&p->sign, &p->scratch, json_expand(&p->scratch, raw));
	return true;
}

static bool by_content(struct pairer *p, enum side side,
		       const struct instance *instance)
{
	if (*partner_of(p, side, instance))
		return false;
	content_canonical(&p->sign, &p->scratch, instance);
	return true;
}

static void classify(struct pairer *p, classifier *add_sign)
{
	struct map by_sign = { .arena = &p->work };

	for (enum side side = OLD_SIDE; side <= NEW_SIDE; side++) {
		const struct state *state = p->result->states[side];

		for (size_t i = 0; i < state->instance_count; i++) {
			const struct instance *instance = &state->instances[i];
			struct class *class = NULL;

			arena_reset(&p->scratch);
			p->sign.len = 0;
			buf_add(&p->sign, instance->resource->addr.type);
			buf_putc(&p->sign, (char)instance->resource->addr.mode);
			if (add_sign(p, side, instance)) {
				class = MAP_ENSURE(&by_sign, buf_str(&p->sign),
						   struct class);
				class->last[side] = instance;
				class->count[side]++;
			}
			p->classes[side][i] = class;
		}
	}
}

static void pair_unique(struct pairer *p)
{
	for (size_t i = 0; i < p->result->states[OLD_SIDE]->instance_count;
	     i++) {
		const struct class *class = p->classes[OLD_SIDE][i];

		if (class && class->count[OLD_SIDE] == 1 &&
		    class->count[NEW_SIDE] == 1)
			pair(p, class->last[OLD_SIDE], class->last[NEW_SIDE]);
	}
}

/* Pair an old instance with what is at `addr`, if that is in its class. */
static void pair_within_class(struct pairer *p, size_t old,
			      const struct addr *addr)
{
	const struct state *new_state = p->result->states[NEW_SIDE];
	const struct instance *new = state_find_instance(new_state, addr);
	struct class *class = p->classes[OLD_SIDE][old];

	if (new &&
	    p->classes[NEW_SIDE][instance_position(new_state, new)] ==
		    class &&pair(p,
				 &p->result->states[OLD_SIDE]->instances[old],
				 new)) {
		class->count[OLD_SIDE]--;
		class->count[NEW_SIDE]--;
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

/* Identical objects go where the rest of their module, or of their index, went.
 */
static void pair_by_neighbours(struct pairer *p)
{
	const struct state *old = p->result->states[OLD_SIDE];
	const struct instance **partners = p->result->partners[OLD_SIDE];
	struct map trends = { .arena = &p->work };

	for (size_t i = 0; i < old->instance_count; i++) {
		const struct state_module *from =
			old->instances[i].resource->home;
		const struct state_module *to =
			partners[i] ? partners[i]->resource->home : NULL;
		struct key key = instance_key(&old->instances[i]);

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
	for (size_t i = 0; i < old->instance_count; i++) {
		const struct state_module *home =
			old->instances[i].resource->home;
		struct addr addr = instance_addr(&old->instances[i]);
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
		pair_within_class(p, i, &addr);
		trend = trend_of(p, &trends, old->instances[i].resource->home,
				 addr.key);
		if (addr.key.kind != KEY_NONE && trend->known &&
		    !trend->disputed) {
			addr.key = trend->key;
			pair_within_class(p, i, &addr);
		}
	}
}

/* If as many came as went, every pairing of them leads to the same new state.
 */
static void pair_by_order(struct pairer *p)
{
	const struct state *old = p->result->states[OLD_SIDE];
	const struct state *new = p->result->states[NEW_SIDE];

	for (size_t i = 0; i < new->instance_count; i++)
		if (!p->result->partners[NEW_SIDE][i])
			VEC_ADD(&p->work, p->classes[NEW_SIDE][i]->waiting,
				&new->instances[i]);
	for (size_t i = 0; i < old->instance_count; i++) {
		struct class *class = p->classes[OLD_SIDE][i];

		if (p->result->partners[OLD_SIDE][i] ||
		    class->count[OLD_SIDE] != class->count[NEW_SIDE])
			continue;
		pair(p, &old->instances[i],
		     class->waiting.items[class->taken++]);
		p->result->by_order += class->count[OLD_SIDE] > 1;
	}
}

static bool any_unpaired(const struct pairing *result, enum side side)
{
	for (size_t i = 0; i < result->states[side]->instance_count; i++)
		if (!result->partners[side][i])
			return true;
	return false;
}

static void pair_the_rest(struct pairer *p)
{
	const struct state *old = p->result->states[OLD_SIDE];

	classify(p, by_content);
	for (size_t i = 0; i < old->instance_count; i++) {
		struct addr addr = instance_addr(&old->instances[i]);

		if (p->classes[OLD_SIDE][i])
			pair_within_class(p, i, &addr);
	}
	pair_unique(p);
	pair_by_neighbours(p);
	pair_by_order(p);
	classify(p, by_identity);
	pair_unique(p);
	for (size_t i = 0; i < old->instance_count; i++) {
		struct addr addr = instance_addr(&old->instances[i]);

		pair(p, &old->instances[i],
		     state_find_instance(p->result->states[NEW_SIDE], &addr));
	}
}

struct pairing pairing_make(struct arena *arena, const struct state *old,
			    const struct state *new)
{
	struct pairing result = { .states = { old, new } };
	struct pairer p = { .result = &result };

	p.sign.arena = &p.work;
	for (enum side side = OLD_SIDE; side <= NEW_SIDE; side++) {
		size_t count = result.states[side]->instance_count;

		result.partners[side] =
			NEW(arena, const struct instance *, count);
		p.classes[side] = NEW(&p.work, struct class *, count);
	}
	/* Equal content means an equal id, so this cheap round can come first.
	 */
	classify(&p, by_id);
	pair_unique(&p);
	if (any_unpaired(&result, OLD_SIDE) && any_unpaired(&result, NEW_SIDE))
		pair_the_rest(&p);
	arena_release(&p.scratch);
	arena_release(&p.work);
	return result;
}
