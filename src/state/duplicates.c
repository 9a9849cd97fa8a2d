/*
 * Finds duplicates in two steps. Each instance gets a map key that a duplicate
 * would share. Instances with equal keys are then compared more closely.
 */

#include "state/duplicates.h"

#include "json/text.h"
#include "state/attributes.h"
#include "value/naming.h"

/* Each object is compared with at most this many that have its id. */
#define MAX_SHARERS 32

#define SHA1_DIGITS 40

void duplicates_watch(struct watchlist *watchlist)
{
	watchlist_add(watchlist, STR("id"));
}

/*
 * Whether an id is likely to belong to one object only. A small number, a time
 * or the SHA-1 of some content can be the same for many.
 */
static bool is_unique_id(struct str id)
{
	size_t hex = 0;

	if (is_placeholder_id(id) || (id.len < 6 && str_is_digits(id)) ||
	    looks_like_time(id))
		return false;
	while (hex < id.len && hex_value(id.ptr[hex]) >= 0)
		hex++;
	return hex < id.len || hex != SHA1_DIGITS;
}

/* What an instance's map key is made of. */
enum basis {
	/* It has none: a data source is never a duplicate. */
	BASIS_NONE,
	BASIS_ID,
	BASIS_VALUES,
};

/*
 * Set `key` to the instance's type, followed by its id, or else its identity,
 * or else all its values.
 */
static enum basis make_key(struct buf *key, struct arena *scratch,
			   const struct state *state,
			   const struct instance *instance)
{
	const struct object *object = instance->objects[0];
	struct str id, identity = outline_get(object->outline, OBJECT_IDENTITY);

	if (instance->resource->addr.mode != MODE_MANAGED)
		return BASIS_NONE;
	id = attribute_private_text(scratch, state, object, STR("id"));
	key->len = 0;
	buf_add(key, instance->resource->addr.type);
	buf_putc(key, ' ');
	if (is_unique_id(id)) {
		buf_add(key, id);
		return BASIS_ID;
	}
	json_canonical(key, scratch,
		       json_is_empty(identity)
			       ? attributes_load(scratch, object, NULL)
			       : json_expand(scratch, identity));
	return json_is_empty(identity) ? BASIS_VALUES : BASIS_ID;
}

static bool has_name_or_secret(struct arena *scratch,
			       const struct instance *instance)
{
	const struct json *root =
		attributes_load(scratch, instance->objects[0], NULL);
	struct str type = instance->resource->addr.type;

	JSON_EACH (m, root)
		if (m->kind > JSON_NULL && m->text.len &&
		    (!value_may_be_shown(m) ||
		     role_of(type, m->name) == ROLE_NAME))
			return true;
	return false;
}

static bool says_where(const struct json *value)
{
	return json_string(value).len &&
	       (str_among(value->name, id_attributes) ||
		is_home(value->name, json_string(value)));
}

/*
 * Whether two instances with one id differ in an ARN, a region or the like. The
 * role "app" of one account is not the role "app" of another.
 */
static bool live_apart(struct arena *scratch, const struct instance *a,
		       const struct instance *b)
{
	struct json *left = attributes_load(scratch, a->objects[0], NULL),
		    *right = attributes_load(scratch, b->objects[0], NULL);
	const struct json *other;

	json_sort_members(scratch, left);
	json_sort_members(scratch, right);
	other = right->child;
	JSON_EACH (value, left) {
		while (other && str_compare(other->name, value->name) < 0)
			other = other->next;
		if (other && str_equal(other->name, value->name) &&
		    says_where(value) && says_where(other) &&
		    !str_equal(value->text, other->text))
			return true;
	}
	return false;
}

/* Whether two instances with equal map keys really are duplicates. */
static bool is_confirmed(struct arena *scratch, enum basis basis,
			 const struct instance *a, const struct instance *b)
{
	return basis == BASIS_ID ? !live_apart(scratch, a, b)
				 : has_name_or_secret(scratch, a);
}

bool are_duplicates(struct arena *scratch, const struct state *state,
		    const struct instance *a, const struct instance *b)
{
	struct buf left = { .arena = scratch }, right = left;
	enum basis basis = make_key(&left, scratch, state, a);

	return basis && basis == make_key(&right, scratch, state, b) &&
	       str_equal(buf_str(&left), buf_str(&right)) &&
	       is_confirmed(scratch, basis, a, b);
}

/* A list of the instances with one map key, the latest first. */
struct sharer {
	const struct instance *instance;
	const struct sharer *next;
};

/* Find an earlier instance, of another state, that `latest` duplicates. */
static const struct instance *find_duplicate(struct arena *scratch,
					     enum basis basis,
					     const struct sharer *latest)
{
	const struct instance *own = latest->instance;
	const struct sharer *other = latest->next;

	for (size_t n = 0; other && n < MAX_SHARERS; n++, other = other->next) {
		if (instance_part(other->instance) == instance_part(own))
			continue;
		arena_reset(scratch);
		if (is_confirmed(scratch, basis, other->instance, own))
			return other->instance;
		if (basis == BASIS_VALUES)
			break;
	}
	return NULL;
}

struct duplicates duplicates_find(struct arena *arena,
				  const struct state *joined)
{
	struct arena work = { 0 }, scratch = { 0 };
	struct sharer *sharers =
		NEW(&work, struct sharer, joined->instance_count);
	struct map by_key = { .arena = &work };
	struct buf key = { .arena = &work };
	struct duplicates found = { 0 };

	for (size_t i = 0; i < joined->instance_count; i++) {
		const struct instance *own = &joined->instances[i], *other;
		enum basis basis;
		void **latest;

		arena_reset(&scratch);
		basis = make_key(&key, &scratch, joined, own);
		if (!basis)
			continue;
		latest = map_at(&by_key, buf_str(&key));
		sharers[i] = (struct sharer){ own, *latest };
		*latest = &sharers[i];
		other = find_duplicate(&scratch, basis, &sharers[i]);
		if (other)
			VEC_ADD(arena, found,
				instance_part(other) < instance_part(own)
					? (struct duplicate_pair){ other, own }
					: (struct duplicate_pair){ own,
								   other });
	}
	arena_release(&scratch);
	arena_release(&work);
	return found;
}
