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

/* A small number, a time or the hash of a content is the same for many objects. */
static bool is_telling(struct str id)
{
	size_t hex = 0;

	if (is_placeholder_id(id) || (id.len < 6 && str_is_digits(id)) ||
	    looks_like_time(id))
		return false;
	while (hex < id.len && hex_value(id.ptr[hex]) >= 0)
		hex++;
	return hex < id.len || hex != SHA1_DIGITS;
}

enum sign {
	SIGN_NONE,
	SIGN_ID,
	SIGN_VALUES,
};

/* Replace `sign` with what an instance has in common with its double. */
static enum sign make_sign(struct buf *sign, struct arena *scratch,
			   const struct state *state,
			   const struct instance *instance)
{
	const struct object *object = instance->objects[0];
	struct str id, identity = outline_get(object->outline, OBJECT_IDENTITY);

	if (instance->resource->addr.mode != MODE_MANAGED)
		return SIGN_NONE;
	id = attribute_private_text(scratch, state, object, STR("id"));
	sign->len = 0;
	buf_add(sign, instance->resource->addr.type);
	buf_putc(sign, ' ');
	if (is_telling(id)) {
		buf_add(sign, id);
		return SIGN_ID;
	}
	json_canonical(sign, scratch,
		       json_is_void(identity)
			       ? attributes_load(scratch, object, NULL)
			       : json_expand(scratch, identity));
	return json_is_void(identity) ? SIGN_VALUES : SIGN_ID;
}

static bool has_name_or_secret(struct arena *scratch,
			       const struct instance *instance)
{
	const struct object *object = instance->objects[0];

	for (const struct json *value =
		     attributes_load(scratch, object, NULL)->child;
	     value; value = value->next)
		if (value->kind > JSON_NULL && value->text.len &&
		    (!value_may_be_shown(value) ||
		     role_of(object->entry->addr.type, value->name) ==
			     ROLE_NAME))
			return true;
	return false;
}

static bool says_where(const struct json *value)
{
	return json_string(value).len &&
	       (str_among(value->name, id_attributes) ||
		is_home(value->name, json_string(value)));
}

/* The role "app" of one account is not that of another. */
static bool live_apart(struct arena *scratch, const struct instance *a,
		       const struct instance *b)
{
	struct json *left = attributes_load(scratch, a->objects[0], NULL),
		    *right = attributes_load(scratch, b->objects[0], NULL);
	const struct json *other;

	json_sort_members(scratch, left);
	json_sort_members(scratch, right);
	other = right->child;
	for (const struct json *value = left->child; value;
	     value = value->next) {
		while (other && str_compare(other->name, value->name) < 0)
			other = other->next;
		if (other && str_equal(other->name, value->name) &&
		    says_where(value) && says_where(other) &&
		    !str_equal(value->text, other->text))
			return true;
	}
	return false;
}

/* For two that have the same sign. */
static bool is_confirmed(struct arena *scratch, enum sign kind,
			 const struct instance *a, const struct instance *b)
{
	return kind == SIGN_ID ? !live_apart(scratch, a, b)
			       : has_name_or_secret(scratch, a);
}

bool are_duplicates(struct arena *scratch, const struct state *state,
		    const struct instance *a, const struct instance *b)
{
	struct buf left = { .arena = scratch }, right = left;
	enum sign kind = make_sign(&left, scratch, state, a);

	return kind && kind == make_sign(&right, scratch, state, b) &&
	       str_equal(buf_str(&left), buf_str(&right)) &&
	       is_confirmed(scratch, kind, a, b);
}

/* The instances with one sign, the latest first. */
struct sharer {
	const struct instance *instance;
	const struct sharer *next;
};

static const struct instance *find_double(struct arena *scratch, enum sign kind,
					  const struct sharer *latest)
{
	const struct instance *own = latest->instance;
	const struct sharer *other = latest->next;

	for (size_t n = 0; other && n < MAX_SHARERS; n++, other = other->next) {
		if (instance_part(other->instance) == instance_part(own))
			continue;
		arena_reset(scratch);
		if (is_confirmed(scratch, kind, other->instance, own))
			return other->instance;
		if (kind == SIGN_VALUES)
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
	struct map by_sign = { .arena = &work };
	struct buf sign = { .arena = &work };
	struct duplicates found = { 0 };

	for (size_t i = 0; i < joined->instance_count; i++) {
		const struct instance *own = &joined->instances[i], *other;
		enum sign kind;
		void **latest;

		arena_reset(&scratch);
		kind = make_sign(&sign, &scratch, joined, own);
		if (!kind)
			continue;
		latest = map_at(&by_sign, buf_str(&sign));
		sharers[i] = (struct sharer){ own, *latest };
		*latest = &sharers[i];
		other = find_double(&scratch, kind, &sharers[i]);
		if (other)
			VEC_ADD(arena, found,
				instance_part(other) < instance_part(own)
					? (struct double_pair){ other, own }
					: (struct double_pair){ own, other });
	}
	arena_release(&scratch);
	arena_release(&work);
	return found;
}
