/*
 * find_crossed() of effects.h: finds values that go from one object to another,
 * which points to a wrong key. If web[0] was moved to web["b"] when it should
 * have become web["a"], the plan changes its name from "a" to "b", which is the
 * name that a sibling had.
 *
 * A "token" is an entire value, or an id or secret inside one, such as the
 * password in a URL. The first pass notes who had each token before the plan.
 * The second looks each new token up. Paths are compared without their indexes,
 * so a list may change its order.
 */

#include "check/effects.h"

#include "value/link.h"
#include "value/marks.h"
#include "value/naming.h"
#include "value/words.h"

/*
 * Who had one token in one attribute, among the objects of a block or a type.
 */
struct history {
	/* The last object that had the token, and the last that loses it. */
	const struct effect *holder,
		*source; /* the source no longer has it there */
	size_t holder_count;
};

struct finder {
	struct arena *arena, work, scratch;
	const struct secrets *secrets;
	struct handles *handles;
	struct map histories;

	/* The effect being visited, and the hash of its block's address. */
	struct effect *effect;
	uint64_t block;
	/* Hashes of the paths on its other side, alone and with each token. */
	struct map own;
	void (*take)(struct finder *f, const struct trail *trail,
		     struct str token, bool is_part);
};

/* Pass a value, and each id or secret inside it, to f->take. */
static bool take_tokens(void *context, const struct trail *trail)
{
	struct finder *f = context;
	const struct json *value = trail->value;
	struct held parts;

	if ((value->kind != JSON_STRING && value->kind != JSON_NUMBER) ||
	    !value->text.len)
		return true;
	f->take(f, trail, value->text, false);
	parts = handles_held(f->handles, &f->scratch, value->text,
			     HOLDS_AS_PIECE);
	VEC_EACH (const struct handle *handle, parts)
		f->take(f, trail, handle->text, true);
	return true;
}

static void note_own(struct finder *f, const struct trail *trail,
		     struct str token, bool is_part)
{
	uint64_t hash = hash_mix(trail->hash, str_hash(token));

	(void)is_part;
	map_add(&f->own, BYTES_OF(trail->hash));
	map_add(&f->own, BYTES_OF(hash));
}

/* Whether the effect has the token at this path on its other side too. */
static bool is_own(const struct finder *f, const struct trail *trail,
		   struct str token)
{
	uint64_t hash = hash_mix(trail->hash, str_hash(token));

	return map_get(&f->own, BYTES_OF(hash));
}

/*
 * The key of a history within a block. Only the top-level attribute counts, so
 * that a token can be followed from one entry of a map to another.
 */
static uint64_t hash_in_block(const struct finder *f, const struct trail *trail,
			      struct str token)
{
	while (trail->up->up)
		trail = trail->up;
	return hash_mix(hash_mix(f->block, trail->hash), str_hash(token));
}

/* The key of a history within a type. Here the full path counts. */
static uint64_t hash_in_type(const struct finder *f, const struct trail *trail,
			     struct str token)
{
	return hash_mix(hash_mix(str_hash(f->effect->addr.type), trail->hash),
			str_hash(token));
}

/*
 * The first pass: note that the effect had the token, and whether it loses it.
 */
static void note_old(struct finder *f, const struct trail *trail,
		     struct str token, bool is_part)
{
	uint64_t hash = hash_in_block(f, trail, token);
	struct history *history =
		MAP_ENSURE(&f->histories, BYTES_OF(hash), struct history);

	(void)is_part;
	history->holder = f->effect;
	history->holder_count++;
	if (f->effect->action == ACTION_KEEP || is_own(f, trail, token))
		return;
	history->source = f->effect;
	hash = hash_in_type(f, trail, token);
	if (alters_values(f->effect))
		MAP_ENSURE(&f->histories, BYTES_OF(hash), struct history)
			->source = f->effect;
}

/* Whether `text` has the words of one of the keys in `addr`. */
static bool holds_own_key(const struct addr *addr, struct str text)
{
	for (size_t i = 0; i <= addr->module->depth; i++) {
		struct key key = i < addr->module->depth
					 ? addr->module->steps[i].key
					 : addr->key;

		if (key.kind == KEY_STRING && is_piece(key.text, text))
			return true;
	}
	return false;
}

/* How strongly a value belongs to one object. */
enum worth {
	WORTH_NOTHING, /* a setting, say: siblings may trade those */
	WORTH_A_NAME,
	WORTH_AN_ID, /* or a secret */
};

/* Judge the value at `trail`. A value that may not be shown counts as an id. */
static enum worth worth_of(struct finder *f, const struct trail *trail)
{
	const struct addr *addr = &f->effect->addr;
	struct str text = trail->value->text;
	const struct handle *handle =
		handles_find(f->handles, &f->scratch, text);
	struct buf path = { .arena = &f->scratch };
	enum role role;

	if (!(trail->value->flags & VALUE_CLEARED))
		return WORTH_AN_ID;
	if (trail->value->kind != JSON_STRING)
		return WORTH_NOTHING;
	trail_format_private(&path, trail);
	role = role_of(addr->type, buf_str(&path));
	if (role <= ROLE_LABEL)
		return WORTH_A_NAME;
	if ((handle && handle->rank != HANDLE_NAME) || looks_generated(text) ||
	    str_ends(trail->value->name, STR("_id")))
		return WORTH_AN_ID;
	return handle || (role != ROLE_SETTING && holds_own_key(addr, text))
		       ? WORTH_A_NAME
		       : WORTH_NOTHING;
}

/*
 * Who had the token before: an object of the block that loses it; or else, for
 * an id, the only object of the block that had it; or else an object of the
 * type that loses it. NULL if there is none.
 */
static const struct effect *former_holder(const struct finder *f,
					  const struct trail *trail,
					  struct str token, enum worth worth)
{
	uint64_t in_block = hash_in_block(f, trail, token);
	uint64_t in_type = hash_in_type(f, trail, token);
	const struct history *block =
		map_get(&f->histories, BYTES_OF(in_block));
	const struct history *type = map_get(&f->histories, BYTES_OF(in_type));

	if (block && block->source)
		return block->source;
	if (block && block->holder_count == 1 && worth == WORTH_AN_ID &&
	    block->holder != f->effect)
		return block->holder;
	return type ? type->source : NULL;
}

/* The second pass: if the token is new here and a sibling had it, note that. */
static void judge_new(struct finder *f, const struct trail *trail,
		      struct str token, bool is_part)
{
	struct effect *effect = f->effect;
	const struct effect *sibling;
	enum worth worth;

	if (is_own(f, trail, token))
		return;
	worth = is_part ? WORTH_AN_ID : worth_of(f, trail);
	sibling = worth ? former_holder(f, trail, token, worth) : NULL;
	/*
	 * Within one object or among outputs, the path must have existed
	 * before. A list that becomes a map, or a map with new keys, has
	 * crossed nothing.
	 */
	if (!sibling || ((sibling == effect || !effect->planned) &&
			 !map_get(&f->own, BYTES_OF(trail->hash))))
		return;
	if (!effect->sibling)
		effect->sibling = sibling;
	paths_add(f->arena, &effect->crossed, trail);
}

/*
 * Pass each token on one side of `effect` to `take`, after noting the tokens of
 * the other side in f->own.
 */
static void go_through(struct finder *f, struct effect *effect, enum side side,
		       void (*take)(struct finder *, const struct trail *,
				    struct str, bool))
{
	struct buf block = { .arena = &f->scratch };
	struct json *root;

	arena_reset(&f->scratch);
	addr_format_config(&block, &effect->addr);
	f->effect = effect;
	f->block = str_hash(buf_str(&block));
	f->own = (struct map){ .arena = &f->scratch };
	f->take = note_own;
	if (alters_values(effect)) {
		root = effect_values(&f->scratch, effect, !side);
		value_walk(&(struct trail){ .value = root }, take_tokens, f);
	}
	root = effect_values(&f->scratch, effect, side);
	if (side == AFTER)
		secrets_clear(f->secrets, &f->scratch, &effect->sides[side],
			      root);
	f->take = take;
	value_walk(&(struct trail){ .value = root }, take_tokens, f);
}

/* Index a marked value as if it were an id, to find it inside longer texts. */
static bool add_secret(void *context, const struct trail *trail)
{
	struct finder *f = context;
	struct str text = json_string(trail->value);

	if (text.len && trail->value->flags & VALUE_SECRET)
		handles_add(f->handles, &f->scratch, text,
			    (struct owner){ f->effect, HANDLE_GENERATED });
	return true;
}

static void add_handles(struct finder *f, struct effect *effect)
{
	struct json *root;

	arena_reset(&f->scratch);
	root = effect_values(&f->scratch, effect, BEFORE);
	f->effect = effect;
	handles_add_all(f->handles, &f->scratch, effect->addr.type, root,
			effect);
	flag_marked(&f->scratch, &effect->sides[BEFORE], root);
	value_walk(&(struct trail){ .value = root }, add_secret, f);
}

void find_crossed(struct arena *arena, struct effects *effects,
		  const struct secrets *secrets)
{
	struct finder f = { .arena = arena, .secrets = secrets };
	struct map altered_types = { .arena = &f.work };

	f.histories.arena = &f.work;
	f.handles = handles_new(&f.work);
	VEC_EACH_PTR (struct effect *effect, *effects) {
		if (effect->planned)
			add_handles(&f, effect);
		if (alters_values(effect))
			map_add(&altered_types, effect->addr.type);
	}
	VEC_EACH_PTR (struct effect *effect, *effects)
		if (map_get(&altered_types, effect->addr.type) &&
		    !(effect->planned && effect->planned->deposed.len))
			go_through(&f, effect, BEFORE, note_old);
	VEC_EACH_PTR (struct effect *effect, *effects)
		if (alters_values(effect))
			go_through(&f, effect, AFTER, judge_new);
	arena_release(&f.scratch);
	arena_release(&f.work);
}
