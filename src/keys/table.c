/*
 * Lists the attributes that could be keys, and ranks them. The first row makes
 * the columns, and a column that misses a later row is dropped.
 */

#include "keys/table.h"

#include "base/unicode.h"
#include "json/text.h"
#include "value/naming.h"
#include "value/plain.h"
#include "value/walk.h"

/* Nobody wants a key from a longer path. */
#define MAX_PATH_BYTES 300

struct tabulator {
	struct arena *arena, scratch;
	struct map by_path;
	VEC(struct column *) columns;
	const struct secrets *secrets;
	/*
	 * The path of the value being visited. For a module it starts with a
	 * resource, as in aws_sqs_queue.jobs.name.
	 */
	struct buf path;
	/*
	 * The offsets in `path` before and after the dot that follows that
	 * resource; 0 if there is no resource.
	 */
	size_t resource_end, attribute_start;
	size_t row;
	const struct addr *resource;
};

static bool is_id_name(struct str path)
{
	static const char *const words[] = { "id",	    "ids",  "arn",
					     "arns",	    "uuid", "uid",
					     "self_link",   "etag", "hash",
					     "fingerprint", NULL };

	return str_among(take_last_word(&path), words);
}

/* Rank the attribute at t->path by its name. */
static unsigned rank_path(const struct tabulator *t)
{
	struct str path = str_skip(buf_str(&t->path), t->attribute_start);
	unsigned rank = naming_rank(t->resource->type, path);
	/* Providers repeat these from what the user set elsewhere. */
	bool is_echo = str_starts(path, STR("tags_all")) ||
		       str_starts(path, STR("output")) ||
		       t->resource->mode != MODE_MANAGED;

	if (rank < NAMING_RANKS)
		return rank + (is_echo ? NAMING_RANKS : 0);
	if (is_id_name(path))
		return RANK_GENERATED + is_echo;
	if (str_ends(path, STR("name")) || str_starts(path, STR("tags")) ||
	    str_starts(path, STR("labels")))
		return RANK_CHOSEN + is_echo;
	return RANK_CHOSEN + 2 + is_echo + (str_find(path, STR("[")) != NULL);
}

static void add_cell(struct tabulator *t, const struct json *value,
		     struct str text)
{
	struct str path = buf_str(&t->path);
	struct column *column = map_get(&t->by_path, path);

	if ((column ? column->values.count : 0) != t->row)
		return;
	/* Most columns repeat one value, which is checked and copied once. */
	if (column && t->row &&
	    str_equal(text, column->values.items[t->row - 1])) {
		VEC_ADD(t->arena, column->values,
			column->values.items[t->row - 1]);
		return;
	}
	if (!value_is_plain(value) || !unicode_is_valid(text))
		return;
	if (!column) {
		column = MAP_ENSURE(&t->by_path, path, struct column);
		column->path = str_copy(t->arena, path);
		column->rank = rank_path(t);
		VEC_ADD(t->arena, t->columns, column);
	}
	VEC_ADD(t->arena, column->values,
		str_copy(t->arena, unicode_nfc(&t->scratch, text)));
}

/*
 * Add the cell of a scalar, or those inside a container. This walks the
 * container itself, so that t->path grows by one step for each value.
 */
static bool add_attribute(void *context, const struct trail *trail)
{
	struct tabulator *t = context;
	const struct json *value = trail->value;
	size_t start = t->path.len;
	struct str text = NO_STR;

	value_text(&t->scratch, value, &text);
	if (!(value->flags & VALUE_CLEARED) || (!text.len && !value->child) ||
	    (trail->up->value->flags & VALUE_FLAT && is_flat_size(value->name)))
		return false;
	/* After a resource, a bracket would read as its key. */
	if (trail_format_step(&t->path, trail) &&
	    t->path.len <= MAX_PATH_BYTES &&
	    !(t->resource_end && t->path.ptr[t->resource_end] == '[')) {
		if (value->child)
			value_walk(trail, add_attribute, t);
		else
			add_cell(t, value, text);
	}
	t->path.len = start;
	return false;
}

static void add_instance(struct tabulator *t, const struct instance *instance)
{
	struct trail root = { 0 };

	arena_reset(&t->scratch);
	root.value =
		attributes_load(&t->scratch, instance->objects[0], t->secrets);
	t->resource = &instance->resource->addr;
	t->resource_end = t->path.len;
	t->attribute_start = t->path.len + (t->path.len > 0);
	value_walk(&root, add_attribute, t);
}

static void add_step(struct buf *path, const char *prefix, struct str name,
		     struct key key)
{
	buf_printf(path, "%s%s%.*s", path->len ? "." : "", prefix,
		   STR_ARG(name));
	if (key.kind == KEY_INT) {
		path_add_index(path, (size_t)key.index);
	} else if (key.kind == KEY_STRING) {
		buf_putc(path, '[');
		json_quote(path, key.text);
		buf_putc(path, ']');
	}
}

/* Add the attributes of everything in a module instance, at any depth. */
static void add_module(struct tabulator *t, const struct state_module *module)
{
	size_t start = t->path.len;

	for (size_t i = 0; i < module->resource_count; i++) {
		const struct resource *resource = &module->resources[i];
		const struct addr *addr = &resource->addr;

		for (size_t j = 0; j < resource->instance_count; j++) {
			const struct instance *instance =
				&resource->instances[j];

			add_step(&t->path,
				 addr->mode == MODE_DATA ? "data." : "",
				 addr->type, NO_KEY);
			add_step(&t->path, "", addr->name,
				 resource->instance_count > 1
					 ? instance_key(instance)
					 : NO_KEY);
			add_instance(t, instance);
			t->path.len = start;
		}
	}
	for (module = module->first_child; module && start < MAX_PATH_BYTES;
	     module = module->next_sibling) {
		const struct step *step =
			&module->path->steps[module->path->depth - 1];

		add_step(&t->path, "module.", step->name, step->key);
		add_module(t, module);
		t->path.len = start;
	}
}

/*
 * Count the distinct values, and rank the column lower if all look generated.
 */
static void measure(struct tabulator *t, struct column *column)
{
	struct map seen = { .arena = &t->scratch };
	const struct str *values = column->values.items;
	size_t generated = 0;

	arena_reset(&t->scratch);
	for (size_t i = 0; i < column->values.count; i++)
		if ((!i || !str_equal(values[i], values[i - 1])) &&
		    map_add(&seen, values[i]))
			generated += looks_generated(values[i]);
	column->distinct = seen.count;
	if (generated < seen.count || column->rank >= RANK_GENERATED)
		return;
	/* A name with a random part may still be the best that there is. */
	column->rank = column->rank < RANK_CHOSEN ? column->rank + RANK_CHOSEN
						  : RANK_GENERATED;
}

static size_t count_modules(struct str path)
{
	size_t count = 0;

	for (; str_starts(path, STR("module.")); count++) {
		str_cut(&path, '.');
		str_cut(&path, '.');
	}
	return count;
}

static int compare_columns(const void *left, const void *right)
{
	const struct column *a = *(struct column *const *)left;
	const struct column *b = *(struct column *const *)right;
	int order = ORDER(a->rank, b->rank);

	if (!order)
		order = ORDER(count_modules(a->path), count_modules(b->path));
	if (!order)
		order = ORDER(a->path.len, b->path.len);
	return order ? order : str_compare(a->path, b->path);
}

struct table table_make(struct arena *arena, const struct subject *subjects,
			size_t count, const struct secrets *secrets)
{
	struct tabulator t = { .arena = arena,
			       .by_path = { .arena = arena },
			       .secrets = secrets,
			       .path = { .arena = arena } };
	struct table table = { .rows = count };

	for (; t.row < count; t.row++) {
		if (subjects[t.row].instance)
			add_instance(&t, subjects[t.row].instance);
		else
			add_module(&t, subjects[t.row].module);
	}
	VEC_EACH (struct column *column, t.columns) {
		if (column->values.count < count)
			continue;
		measure(&t, column);
		VEC_ADD(arena, table.columns, column);
	}
	VEC_SORT(table.columns, compare_columns);
	arena_release(&t.scratch);
	return table;
}
