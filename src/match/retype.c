#include "match/retype.h"

#include "addr/lex.h"

/* An object with more attributes keeps their names, as each is compared with each. */
#define MAX_ATTRIBUTES 500

int match_retype(struct arena *arena, struct match_options *options,
		 struct str text, struct error *err)
{
	struct retyping added = { .to = text };

	added.from = str_cut(&added.to, '=');
	if (!added.to.ptr || !is_stored_name(added.from) ||
	    !is_stored_name(added.to) || str_equal(added.from, added.to))
		return error_at(
			err, NULL,
			"--retype takes two types, as in null_resource=terraform_data; '%.*s' is not that",
			STR_ARG(text));
	for (size_t i = 0; i < options->retypings.count; i++) {
		const struct retyping *other = &options->retypings.items[i];

		if (str_equal(other->from, added.from) ||
		    str_equal(other->from, added.to) ||
		    str_equal(other->to, added.from))
			return error_at(
				err, NULL,
				"--retype %.*s conflicts with an earlier one; give each old type one new type, which stays",
				STR_ARG(text));
	}
	VEC_ADD(arena, options->retypings, added);
	return 0;
}

struct str type_after(const struct match_options *options, struct str name)
{
	for (size_t i = 0; i < options->retypings.count; i++)
		if (str_equal(options->retypings.items[i].from, name))
			return options->retypings.items[i].to;
	return name;
}

static bool extends(struct str stem, struct str name)
{
	return name.len > stem.len && str_starts(name, stem) &&
	       name.ptr[stem.len] == '_';
}

static const struct json *only_relative(const struct json *attribute,
					const struct json *own,
					const struct json *others)
{
	const struct json *found = NULL;

	for (const struct json *other = others->child; other;
	     other = other->next) {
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

void rename_attributes(struct arena *scratch, const struct node *node,
		       struct json *values)
{
	const struct planned *sample = node->block->type->sample;
	struct value_source source;
	struct json *others;

	if (!sample || !IS_ON(renamed_attributes))
		return;
	source = planned_values(sample, AFTER);
	others = value_parse(scratch, &source);
	value_apply_mask(
		scratch, others,
		json_expand(scratch,
			    outline_get(sample->change, CHANGE_AFTER_UNKNOWN)),
		VALUE_UNKNOWN);
	if (json_count(values) > MAX_ATTRIBUTES ||
	    json_count(others) > MAX_ATTRIBUTES)
		return;
	for (struct json *attribute = values->child; attribute;
	     attribute = attribute->next) {
		const struct json *relative =
			json_get(others, attribute->name)
				? NULL
				: only_relative(attribute, values, others);

		if (relative)
			attribute->name = relative->name;
	}
}
