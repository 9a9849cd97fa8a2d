/*
 * Chooses which fields of a list's objects make the key: "name" if that is
 * unique, or else the fewest fields that tell the items apart. Serves
 * conversion.h.
 */
#include "refactor/convert/conversion.h"

#define MAX_CANDIDATES 12
#define MAX_FIELDS 4
#define MAX_UNTRIED_FIELDS 3

/*
 * The names of text for people; and of values that two items hardly ever share.
 */
static const char *const free_text[] = { "comment", "desc", "description",
					 "note", NULL };
static const char *const identifying[] = { "domain",   "email",	   "fqdn",
					   "host",     "hostname", "key",
					   "login",    "name",	   "number",
					   "priority", "username", NULL };

struct chooser {
	struct conversion *v;
	struct group *group;
	/*
	 * First the `used` fields that the blocks read, in order; then others.
	 */
	VEC(struct field) candidates;
	size_t used;
	struct map seen;
	bool may_learn; /* a plan will show a list that the code does not */
	/* Why the first field that was ruled out cannot be a key. */
	const char *trouble;
};

static enum value_type field_type(const struct conversion *v,
				  const struct group *group, struct str name)
{
	struct part_of member = { ITS_MEMBER, .name = name };

	return trace_type(v->arena, group->folder, group->list,
			  &(struct part_of){ ITS_ITEMS, .then = &member });
}

/* The default of the first lookup() of that field in the group; or NULL. */
static const struct hcl *default_of(const struct group *group, struct str name)
{
	VEC_EACH (const struct use *use, group->item_uses)
		if (use->fallback && str_equal(use->field, name))
			return use->fallback;
	return NULL;
}

struct field field_describe(const struct conversion *v,
			    const struct group *group, struct str name)
{
	enum value_type type = field_type(v, group, name);
	struct field field = { name, .is_string = type != TYPE_SCALAR };
	bool is_seen = type != TYPE_UNSURE, may_lack = false;
	const struct hcl *fallback = default_of(group, name);

	VEC_EACH_PTR (const struct sample *sample, group->samples) {
		JSON_EACH (item, sample->items) {
			const struct json *value = json_get(item, name);

			is_seen |= value != NULL;
			may_lack |= !value && item->kind == JSON_OBJECT;
			field.is_string &= type == TYPE_STRING ||
					   json_kind(value) != JSON_NUMBER;
		}
	}
	field.is_string &= is_seen || str_is(name, "name");
	if (!may_lack && (!fallback || str_is(name, "name") ||
			  hcl_is(fallback, HCL_NAME, "null")))
		return field;
	field.fallback_value = hcl_is(fallback, HCL_NUMBER, NULL)
				       ? fallback->text
				       : literal_text(v->arena, fallback);
	field.fallback = field.fallback_value.ptr
				 ? str_cstr(v->arena, fallback->text)
				 : "\"\"";
	field.fallback_value =
		field.fallback_value.ptr ? field.fallback_value : STR("");
	return field;
}

/*
 * Whether the field is a string or a number in every item. In a value read from
 * the code, null only means that it is not a literal; from a plan it is a real
 * null, which cannot be a key.
 */
static bool has_scalar_values(const struct chooser *c, struct str name,
			      bool is_used)
{
	VEC_EACH_PTR (const struct sample *sample, c->group->samples) {
		for (const struct json *item = json_first(sample->items);
		     item && sample->is_relevant; item = item->next) {
			enum json_kind kind = json_kind(json_get(item, name));

			if (kind == JSON_BOOL || kind >= JSON_ARRAY ||
			    (kind == JSON_NULL && sample->caller->answers) ||
			    (!kind && !is_used && item->kind == JSON_OBJECT))
				return false;
		}
	}
	return field_type(c->v, c->group, name) < TYPE_LIST;
}

/* Add the field to the candidates, if it could be part of a key. */
static void consider(struct chooser *c, struct str name, bool is_used)
{
	const char *trouble;

	if (!name.ptr || c->candidates.count == MAX_CANDIDATES ||
	    !map_add(&c->seen, name) ||
	    is_named(c->v->arena, name, free_text) ||
	    !has_scalar_values(c, name, is_used))
		return;
	trouble = key_trouble(c->v, c->group, name, &(struct origins){ 0 });
	c->trouble = c->trouble ? c->trouble : trouble;
	if (!trouble)
		VEC_ADD(c->v->arena, c->candidates,
			field_describe(c->v, c->group, name));
}

/*
 * Whether the caller has a state. An example, or the default of a module whose
 * callers are elsewhere, shows little of what real lists hold.
 */
static bool is_real(const struct caller *caller)
{
	return caller->root && caller->root->has_state;
}

/*
 * Gather the candidates. Returns whether some real caller has two items, and so
 * shows what tells items apart.
 */
static bool find_candidates(struct chooser *c)
{
	const struct group *group = c->group;
	struct str name = STR("name");
	bool has_two = false;

	VEC_EACH (const struct use *use, group->item_uses)
		consider(c, use->field, true);
	c->used = c->candidates.count;
	if (hcl_is(group->list, HCL_MEMBER, NULL) &&
	    field_type(c->v, group, name) == TYPE_STRING)
		consider(c, name, false);
	VEC_EACH_PTR (const struct sample *sample, group->samples) {
		const struct json *first =
			sample->is_relevant && is_real(sample->caller)
				? json_first(sample->items)
				: NULL;

		has_two |= first && first->next;
		c->may_learn |= !sample->items && is_real(sample->caller) &&
				c->v->stage <= LISTING;
		if (json_get(first, name))
			consider(c, name, false);
		JSON_EACH (member, first)
			consider(c, member->name, false);
	}
	return has_two;
}

/* Whether the group's fields give unique keys in every relevant sample. */
static bool tells_apart(struct chooser *c)
{
	struct arena scratch = { 0 };
	bool is_unique = true;

	for (size_t i = 0; is_unique && i < c->group->samples.count; i++) {
		const struct sample *sample = &c->group->samples.items[i];
		struct map keys = { .arena = &scratch };

		for (const struct json *item = json_first(sample->items);
		     item && is_unique && sample->is_relevant;
		     item = item->next) {
			struct str key = item_key(&scratch, c->group, item);

			is_unique = !key.ptr || map_add(&keys, key);
		}
	}
	arena_release(&scratch);
	return is_unique;
}

/*
 * Add `more` fields, from the candidate `first` on, so that the key tells the
 * items apart.
 */
static bool add_fields(struct chooser *c, size_t first, size_t more)
{
	if (!more)
		return tells_apart(c);
	for (size_t i = first; i < c->candidates.count; i++) {
		struct field field = c->candidates.items[i];

		/*
		 * A setting such as "type" can tell two DNS records of one name
		 * apart, but is no key by itself. Nor is a field that an item
		 * may lack.
		 */
		if (more == 1 && !c->group->fields.count &&
		    (field.fallback ||
		     is_list_of_settings(c->v->arena, field.name)))
			continue;
		VEC_ADD(c->v->arena, c->group->fields, field);
		if (add_fields(c, i + 1, more - 1))
			return true;
		c->group->fields.count--;
	}
	return false;
}

/* Try a single field: "name", or else any that identifies, like "email". */
static bool try_one(struct chooser *c, bool only_name)
{
	VEC_EACH (struct field field, c->candidates) {
		if (field.fallback ||
		    (only_name
			     ? !str_is(field.name, "name")
			     : !is_named(c->v->arena, field.name, identifying)))
			continue;
		VEC_ADD(c->v->arena, c->group->fields, field);
		if (tells_apart(c))
			return true;
		c->group->fields.count = 0;
	}
	return false;
}

/*
 * With one item or none, any field would do today. So take all the fields that
 * the blocks use, which will tell later items apart too. If those are many, or
 * one cannot be a key, the user must choose.
 */
static bool take_all_used(struct chooser *c)
{
	for (size_t i = 0;
	     !c->trouble && i < (c->used ? c->used : c->candidates.count); i++)
		if (!is_list_of_settings(c->v->arena,
					 c->candidates.items[i].name))
			VEC_ADD(c->v->arena, c->group->fields,
				c->candidates.items[i]);
	if (c->group->fields.count > MAX_UNTRIED_FIELDS || !tells_apart(c))
		c->group->fields.count = 0;
	return c->group->fields.count > 0;
}

int fields_choose(struct conversion *v, struct group *group)
{
	struct chooser c = { v, group, .seen = { .arena = v->arena } };
	bool has_two = find_candidates(&c);

	if (try_one(&c, true) ||
	    (!has_two && (try_one(&c, false) || take_all_used(&c))))
		return 0;
	for (size_t count = 1; has_two && count <= MAX_FIELDS; count++)
		if (add_fields(&c, 0, count))
			return 0;
	if (!has_two && c.may_learn && (c.candidates.count || !c.trouble))
		return 0;
	if (c.trouble)
		return refuse_key(
			v, group,
			"would have a key that depends on %s; choose another with --by, or give --keys",
			c.trouble);
	return refuse_key(
		v, group,
		"counts objects that have no name, and no caller with a state shows a few fields that tell them apart; choose the key with --by");
}
