#ifndef TF_JSON_TREE_H
#define TF_JSON_TREE_H

#include "json/scan.h"

/* JSON values as trees, for the parts of a document that are looked into. */

/* One value, parsed on demand from a span. It points into that span. */
struct json {
	enum json_kind kind;
	unsigned flags;	 /* zero; for the caller's own use */
	struct str name; /* decoded, if it is a member of an object */
	struct str text; /* decoded if it is a string, otherwise raw */
	struct json *child, *next;
};

/*
 * Validate and parse `text`; NULL on error. Any further top-level values are
 * linked by `next`.
 */
struct json *json_parse(struct arena *arena, struct str text,
			struct error *err);

/* Parse a span that a scan has accepted. An absent one gives NULL. */
struct json *json_expand(struct arena *arena, struct str raw);

/* These take NULL, which is of kind JSON_ABSENT and has no children. */
static inline enum json_kind json_kind(const struct json *value)
{
	return value ? value->kind : JSON_ABSENT;
}

static inline struct json *json_first(const struct json *value)
{
	return value ? value->child : NULL;
}

/* Loop over the items of an array or the members of an object, as `item`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name takes none */
#define JSON_EACH(item, value) \
	for (struct json *item = json_first(value); item; item = item->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool json_is_container(const struct json *value)
{
	return json_kind(value) >= JSON_ARRAY;
}

static inline bool json_is_true(const struct json *value)
{
	return json_kind(value) == JSON_BOOL && value->text.ptr[0] == 't';
}

/* The text of a string; absent for anything else. */
static inline struct str json_string(const struct json *value)
{
	return json_kind(value) == JSON_STRING ? value->text : NO_STR;
}

size_t json_count(const struct json *value);

/*
 * Whether `value` is true, or contains a true at any depth, as a plan's
 * after_unknown may.
 */
bool json_holds_true(const struct json *value);

/* The last member of that name, as in Terraform; NULL if there is none. */
struct json *json_get(const struct json *object, struct str name);

/* Sort an object's members by name. Of duplicates, only the last is kept. */
void json_sort_members(struct arena *arena, struct json *object);

/*
 * Append compact JSON that is the same for equal values, whatever their
 * layout, escapes, spelling of numbers or order of members. Sorts `value`.
 */
void json_canonical(struct buf *out, struct arena *scratch, struct json *value);

/* The same, with strings spelled by `quote`. */
void json_write_sorted(struct buf *out, struct arena *scratch,
		       struct json *value,
		       void (*quote)(struct buf *, struct str));

#endif
