/*
 * --retype OLD=NEW: maps the type, and the names of its attributes. Serves
 * model.h.
 */
#include "match/facts.h"

/*
 * An object with more attributes keeps their names, as each is compared with
 * each.
 */
#define MAX_ATTRIBUTES 500

struct str type_after(const struct match_options *options, struct str name)
{
	VEC_EACH_PTR (const struct retyping *retyping, options->retypings)
		if (str_equal(retyping->from, name))
			return retyping->to;
	return name;
}

static bool extends(struct str stem, struct str name)
{
	return name.len > stem.len && str_starts(name, stem) &&
	       name.ptr[stem.len] == '_';
}

/*
 * The only attribute among `others` whose name extends that of `attribute` or
 * the reverse, and that `own` lacks; or NULL.
 */
static const struct json *only_relative(const struct json *attribute,
					const struct json *own,
					const struct json *others)
{
	const struct json *found = NULL;

	JSON_EACH (other, others) {
		if ((!extends(attribute->name, other->name) &&
		     !extends(other->name, attribute->name)) ||
		    json_get(own, other->name))
			continue;
		if (found)
			return NULL;
		found = other;
	}
	return found;
}

void rename_attributes(struct matcher *m, const struct node *node,
		       struct json *values)
{
	const struct node *sample = node->block->type->sample;
	struct json *others;

	if (!sample)
		return;
	others = values_of(m, sample);
	flag_unknown(m, sample, others);
	if (json_count(values) > MAX_ATTRIBUTES ||
	    json_count(others) > MAX_ATTRIBUTES)
		return;
	JSON_EACH (attribute, values) {
		const struct json *relative =
			json_get(others, attribute->name)
				? NULL
				: only_relative(attribute, values, others);

		if (relative)
			attribute->name = relative->name;
	}
}
