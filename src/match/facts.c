/*
 * Flattens an object's attributes into facts: one for each known scalar, and
 * extra ones for the length, order and grouping of lists. Null, empty and
 * ignored values give none.
 */
#include "match/facts.h"

#include "base/unicode.h"
#include "plan/outputs.h"
#include "value/compare.h"
#include "value/link.h"
#include "value/secret_names.h"
#include "value/words.h"

/*
 * The values in one item of a list are also noted two by two, up to this many.
 */
#define MAX_TOGETHER 16

struct reader {
	struct matcher *m;
	struct node *node;
	bool is_old;
	struct texts texts;
	struct arena *texts_arena;
	struct str id; /* in lower case */
};

/* Move the items of a list out of the scratch arena. It can no longer grow. */
#define KEEP_ITEMS(arena, vec)                        \
	((vec).items = arena_copy(arena, (vec).items, \
				  (vec).count * sizeof(*(vec).items)))

/* The reading of one container's members. */
struct level {
	struct reader *reader;
	const struct place *place;
};

struct json *values_of(struct matcher *m, const struct node *node)
{
	struct value_source source;

	if (!node->change)
		return lasting_outputs(&m->scratch, m->plan, node->side);
	source = planned_values(node->change, node->side);
	return value_parse(&m->scratch, &source);
}

void flag_unknown(struct matcher *m, const struct node *after,
		  struct json *values)
{
	struct str mask =
		outline_get(after->change->change, CHANGE_AFTER_UNKNOWN);

	value_apply_mask(&m->scratch, values, json_expand(&m->scratch, mask),
			 VALUE_UNKNOWN);
}

/*
 * Providers often build an id from the values that identify the object, as in
 * "projects/p/zones/z/disks/data". Note if this value is one of those.
 */
static void relate_to_id(const struct reader *r, struct fact *fact,
			 struct place *place)
{
	struct str text = fact->text, id = r->id;

	if (place->in_list || fact->kind == FACT_SWITCH ||
	    text.len < (fact->kind == FACT_NUMBER ? 3 : 2) ||
	    str_is(place->name, "id") || !str_find(id, text) ||
	    !is_piece(text, id))
		return;
	fact->is_in_id = true;
	fact->ends_id = place->attribute == place && str_ends(id, text) &&
			(id.len == text.len ||
			 strchr("/:", id.ptr[id.len - text.len - 1]));
	place->may_name |= fact->ends_id;
}

static void add_fact(struct reader *r, struct place *place, struct fact fact)
{
	fact.place = place;
	place->is_planned = true;
	VEC_ADD(&r->m->scratch, r->node->facts, fact);
}

/*
 * Add the fact for a string, number or boolean. For an old object, also keep
 * the text for links.c; it is copied unless it points into the plan.
 */
static void read_scalar(struct reader *r, struct place *place,
			const struct json *value)
{
	struct arena *scratch = &r->m->scratch;
	struct fact fact = { .kind = FACT_TEXT };
	bool is_long_number = value->kind == JSON_NUMBER &&
			      value->text.len >= SHORTEST_NUMERIC_ID;
	struct str text;

	if (r->is_old && (value->kind == JSON_STRING || is_long_number)) {
		struct str raw = r->node->change ? r->node->change->change->text
						 : NO_STR;
		bool is_in_plan =
			(uintptr_t)value->text.ptr - (uintptr_t)raw.ptr <
			raw.len;

		VEC_ADD(scratch, r->texts,
			(struct text){ place,
				       is_in_plan ? value->text
						  : str_copy(r->texts_arena,
							     value->text),
				       is_long_number });
	}
	if (r->is_old && !place->is_planned)
		return;
	text = comparable_text(scratch, value);
	fact.text = unicode_lower(r->m->arena, text);
	fact.hash = str_hash(fact.text);
	if (str_is(fact.text, "true") || str_is(fact.text, "false"))
		fact.kind = FACT_SWITCH;
	else if (value->kind == JSON_NUMBER || str_is_digits(fact.text) ||
		 is_quantity(fact.text))
		fact.kind = FACT_NUMBER;
	if (r->is_old)
		relate_to_id(r, &fact, place);
	else if (!is_kept(r->node) && !place->has_default)
		place->has_default = !is_configured(r->node, place);
	add_fact(r, place, fact);
}

/*
 * Add a fact for each two values of one list item, whose facts start at
 * `first`. Lists are compared in any order, so without this two rules of a
 * firewall could trade their ports unnoticed.
 */
static void note_together(struct reader *r, struct place *item, size_t first)
{
	size_t end = r->node->facts.count;

	if (end - first > (r->is_old ? 4 * MAX_TOGETHER : MAX_TOGETHER) ||
	    (r->is_old && !item->is_planned))
		return;
	for (size_t i = first; i < end; i++) {
		for (size_t j = first; j < i; j++) {
			const struct fact *a = &r->node->facts.items[i],
					  *b = &r->node->facts.items[j];
			struct fact both = { .kind = FACT_TOGETHER };

			both.hash = hash_mix(a->hash, a->place->number) +
				    hash_mix(b->hash, b->place->number);
			if (may_tell(a) && may_tell(b))
				add_fact(r, item, both);
		}
	}
}

/*
 * The length of a list; and its order, where that tells `cp a b` from `cp b a`.
 */
static void note_list(struct reader *r, struct place *place,
		      const struct json *list, size_t first)
{
	size_t count = json_count(list), known = r->node->facts.count - first;
	struct fact order = { .kind = FACT_TOGETHER };

	for (size_t i = first; known == count && i < r->node->facts.count; i++)
		order.hash = hash_mix(order.hash, r->node->facts.items[i].hash);
	if (known == count && is_command_name(place->name))
		add_fact(r, place, order);
	add_fact(r, place, (struct fact){ .kind = FACT_SWITCH, .hash = count });
}

/*
 * Whether the place is a key of a top-level map other than the tags, such as
 * triggers.version.
 */
static bool is_map_key(const struct place *place)
{
	return place->up == place->attribute && place->name.ptr &&
	       !is_tags_name(place->attribute->name);
}

/* The visitor for value_walk(). It walks into containers itself. */
static bool read_value(void *context, const struct trail *trail)
{
	const struct level *level = context;
	struct reader *r = level->reader;
	struct arena *scratch = &r->m->scratch;
	const struct json *value = trail->value;
	size_t first = r->node->facts.count;
	struct place *place;

	if (!(value->flags & VALUE_UNKNOWN) &&
	    (value->kind == JSON_NULL || !value->text.len))
		return false;
	place = place_of(r->m, r->node->block->type, level->place, trail);
	if (place->is_ignored)
		return false;
	if (is_map_key(place))
		VEC_ADD(scratch, r->node->map_keys, place);
	if (value->flags & VALUE_UNKNOWN) {
		place->is_awaited = true;
		r->node->computes.a_secret |= place->attribute == place &&
					      !is_configured(r->node, place) &&
					      (value->flags & VALUE_SECRET ||
					       is_secret_name(place->name));
		VEC_ADD(scratch, r->node->unknowns, place);
	} else if (!json_is_container(value)) {
		read_scalar(r, place, value);
	} else {
		value_walk(trail, read_value, &(struct level){ r, place });
		if (value->kind == JSON_ARRAY && value->child &&
		    (!r->is_old || place->is_planned))
			note_list(r, place, value, first);
		if (value->kind == JSON_OBJECT && !place->name.ptr &&
		    trail->up->value->child->next)
			note_together(r, place, first);
	}
	return false;
}

/* Without the configuration, go by what a provider is likely to have made. */
static bool seems_computed(const struct node *node,
			   const struct json *attribute)
{
	enum handle_rank rank = handle_rank(node->addr.type, attribute->name,
					    json_string(attribute));

	return is_secret_name(attribute->name) || rank == HANDLE_ID ||
	       (rank == HANDLE_GENERATED &&
		!looks_generated(attribute->text)) ||
	       str_is(attribute->name, "id");
}

/*
 * For an object that the plan keeps, the planned values include computed ones,
 * such as its IP address, copied from the state. Remove those from `root`: they
 * say which object has the address now, and not which should.
 */
static void drop_carried(struct matcher *m, const struct node *node,
			 struct json *root)
{
	struct json *before = node->change->action == ACTION_UPDATE
				      ? values_of(m, node->namesake)
				      : NULL;
	struct json *was = NULL;

	if (before) {
		json_sort_members(&m->scratch, before);
		json_sort_members(&m->scratch, root);
		was = before->child;
	}
	for (struct json **link = &root->child; *link;) {
		struct json *now = *link;
		bool is_unset =
			lists_arguments(node)
				? !config_sets(node->block->config, now->name)
				: seems_computed(node, now);

		while (was && str_compare(was->name, now->name) < 0)
			was = was->next;
		if (is_unset &&
		    (!before || (was && str_equal(was->name, now->name) &&
				 value_equal(&m->scratch, was, now))))
			*link = now->next;
		else
			link = &now->next;
	}
}

static int compare_facts(const void *left, const void *right)
{
	const struct fact *a = left, *b = right;
	int order = ORDER(a->place->number, b->place->number);

	return order ? order : ORDER(a->hash, b->hash);
}

/* Whether at most two top-level attributes are unknown and not configured. */
static bool computes_little(const struct node *node)
{
	size_t computed = 0;

	for (size_t i = 0; i < node->unknowns.count && computed <= 2; i++) {
		const struct place *place = node->unknowns.items[i];

		computed += place->attribute == place &&
			    !is_configured(node, place);
	}
	return computed <= 2;
}

struct texts facts_read(struct matcher *m, struct node *node,
			struct arena *arena)
{
	struct reader r = { m, node, node->side == BEFORE,
			    .texts_arena = arena };
	struct json *root;

	arena_reset(&m->scratch);
	root = values_of(m, node);
	if (r.is_old) {
		if (node->change && is_of_old_type(node) && !is_kept(node))
			rename_attributes(m, node, root);
		r.id = unicode_lower(
			&m->scratch,
			value_private_text(&m->scratch,
					   json_get(root, STR("id"))));
	} else if (node->change) {
		if (is_kept(node) && node->namesake)
			drop_carried(m, node, root);
		flag_unknown(m, node, root);
		node->lists_unknowns =
			outline_get(node->change->change, CHANGE_AFTER_UNKNOWN)
				.len > 0;
	}
	value_walk(&(struct trail){ .value = root }, read_value,
		   &(struct level){ &r, &node->block->type->root });
	VEC_SORT(node->facts, compare_facts);
	places_settle(&node->unknowns);
	places_settle(&node->map_keys);
	KEEP_ITEMS(m->arena, node->facts);
	KEEP_ITEMS(m->arena, node->unknowns);
	KEEP_ITEMS(m->arena, node->map_keys);
	KEEP_ITEMS(arena, r.texts);
	node->computes.little = computes_little(node);
	return r.texts;
}
