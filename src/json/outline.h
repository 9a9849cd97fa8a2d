#ifndef TF_JSON_OUTLINE_H
#define TF_JSON_OUTLINE_H

#include "json/scan.h"

/*
 * An outline says where the members of one JSON object are, and leaves their
 * values as unparsed bytes. A "shape" is a schema: it lists the member names of
 * interest, and says which values get outlines of their own. In
 *
 *   { "serial": 3, "resources": [{ "name": "a" }, { "name": "b" }] }
 *
 * the outline has two fields. If the shape gives "resources" an inner shape,
 * the outline also has two children, one for each resource.
 */

/* A member that a shape lists. Its index in the shape is its id. */
struct json_known {
	struct str name;
	const struct json_shape *inner; /* outline its value too, or NULL */
	bool list; /* that value is an array of such objects */
};

#define JSON_KNOWN(literal) .name = { literal, sizeof(literal) - 1 }
/*
 * The ids of a member that the shape does not list, and of one that notices()
 * picked.
 */
#define JSON_UNKNOWN UINT32_MAX
#define JSON_NOTICED (UINT32_MAX - 1)

struct json_shape {
	const struct json_known *known;
	size_t count; /* at most 64 */
		      /*
	 * A sparse shape keeps only the values of the known members. Any other
	 * keeps all members, and refuses a known one that is repeated or in the
	 * wrong letter case.
	 */
	bool sparse;
	/*
	 * NULL or, for a sparse shape, a test of the member names at any depth.
	 * Each name that passes gets a field of id JSON_NOTICED, which spans
	 * from the start of its value to the end of the outlined object. The
	 * test may be called on any thread.
	 */
	bool (*notices)(struct str name);
};

/*
 * One member: the offsets of its name, its value and the value's end, from the
 * start of the outline's text. A sparse shape does not set `name`.
 */
struct outline_field {
	uint32_t id, name, value, end;
};

struct outline {
	struct str text;
	const struct outline_field *fields;
	const struct outline *children;
	uint32_t field_count, child_count;
	uint32_t id; /* of the parent's member that holds it */
};

/*
 * Outline the objects that `text` holds, one after another or in arrays. They
 * become the children of `all`, which points into `text`.
 */
int outline_read(struct arena *arena, struct str text,
		 const struct json_shape *shape, struct outline *all,
		 struct error *err);

static inline struct str field_value(const struct outline *outline,
				     const struct outline_field *field)
{
	return (struct str){ outline->text.ptr + field->value,
			     field->end - field->value };
}

/* The raw name, with its quotes. */
struct str field_name(const struct outline *outline,
		      const struct outline_field *field);

/* The raw value of a known member; absent if it, or `outline`, is missing. */
struct str outline_get(const struct outline *outline, uint32_t id);

/* The outlines under a known member, and how many; NULL if there are none. */
const struct outline *outline_list(const struct outline *outline, uint32_t id,
				   size_t *count);
/* The first of those outlines, or NULL. */
const struct outline *outline_child(const struct outline *outline, uint32_t id);

#endif
