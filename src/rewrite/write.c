/*
 * Writes the new state as a rope: spans of the input, with new text between
 * them only where a name, key, provider, list of dependencies or the serial
 * changes. Attributes are never parsed or printed here, so they cannot be
 * altered.
 *
 * The new value of a member is passed around as raw JSON. NO_STR keeps the old
 * value, and "" drops the member.
 */

#include "rewrite/write.h"

#include "base/decimal.h"
#include "json/splice.h"
#include "json/text.h"
#include "rewrite/regroup.h"
#include "rewrite/shared.h"

struct writer {
	struct rope *out;
	const struct relocation *relocation;
	const struct state *state;
	struct provider_renames providers;
	const struct new_lists *lists;
	bool needs_each;
	struct buf text;
};

/* Write a member with `value`; NO_STR keeps the old one, and "" drops it. */
static void write_member(struct splice *splice,
			 const struct outline_field *field, struct str value)
{
	if (!value.ptr) {
		splice_keep(splice, field);
	} else if (value.len) {
		splice_replace(splice, field);
		rope_add(splice->out, value);
	}
}

/* Add a member if the outline lacks it, unless `value` is NO_STR or "". */
static void add_member(struct splice *splice, uint32_t id, struct str name,
		       struct str value)
{
	if (value.len && !outline_get(splice->outline, id).ptr) {
		splice_insert(splice, name);
		rope_add(splice->out, value);
	}
}

/* A key as raw JSON; empty for none. */
static struct str encode(struct writer *w, struct key key)
{
	w->text.len = 0;
	if (key.kind == KEY_INT)
		buf_add_int(&w->text, key.index);
	else if (key.kind == KEY_STRING)
		json_quote_as_go(&w->text, key.text);
	return w->text.len ? str_copy(w->out->arena, buf_str(&w->text))
			   : STR("");
}

/*
 * Write what goes before the array item `next`; `last` is NULL for the first.
 * Items that were neighbours in the input keep the text between them.
 */
static void separate(struct writer *w, const struct outline *last,
		     const struct outline *next,
		     const struct array_layout *layout, bool same_array)
{
	if (!last)
		rope_add(w->out, layout->open);
	else if (same_array && last + 1 == next)
		rope_add(w->out,
			 str_between(str_end(last->text), next->text.ptr));
	else
		rope_add(w->out, layout->between);
}

static void write_object(struct writer *w, const struct placed_object *placed)
{
	const struct object *object = placed->object;
	const struct outline *outline = object->outline;
	struct splice splice = splice_begin(w->out, outline);
	struct new_lists lists = { 0 };
	struct str key = NO_STR;
	bool moves = w->relocation->instances[instance_position(
			     w->state, object->instance)] != NULL;

	if (w->lists)
		lists = w->lists[object - w->state->objects];
	if (!key_equal(*placed->key, object->key))
		key = encode(w, *placed->key);
	add_member(&splice, OBJECT_INDEX_KEY, STR("\"index_key\""), key);
	for (size_t i = 0; i < outline->field_count; i++) {
		const struct outline_field *field = &outline->fields[i];
		struct str value = NO_STR;

		if (field->id == OBJECT_INDEX_KEY)
			value = key;
		else if (field->id == OBJECT_DEPENDENCIES)
			value = lists.dependencies;
		else if (field->id == OBJECT_DEPENDS_ON)
			value = lists.depends_on;
		else if (field->id == OBJECT_PROVIDER)
			value = provider_renamed(&w->providers,
						 field_value(outline, field),
						 moves);
		write_member(&splice, field, value);
	}
	splice_end(&splice);
}

static void write_objects(struct writer *w, const struct group *group)
{
	struct array_layout layout = array_layout_of(
		w->out->arena,
		outline_get(group->header->outline, ENTRY_INSTANCES));
	const struct object *last = NULL;

	VEC_EACH_PTR (const struct placed_object *placed, group->objects) {
		const struct object *object = placed->object;

		separate(w, last ? last->outline : NULL, object->outline,
			 &layout, last && last->entry == object->entry);
		write_object(w, placed);
		last = object;
	}
	rope_add(w->out, layout.close);
}

/*
 * The new value of "each". Terraform 0.12 cannot refer to an instance unless
 * that is "list" for indexes and "map" for string keys.
 */
static struct str each_of(const struct writer *w, const struct group *group)
{
	if (!group->rebuilt || !(w->needs_each || group->had_each))
		return NO_STR;
	if (group->key_kinds & 1U << KEY_STRING)
		return STR("\"map\"");
	return group->key_kinds & 1U << KEY_INT ? STR("\"list\"") : STR("");
}

static void write_group(struct writer *w, const struct group *group)
{
	const struct addr *before = &group->header->addr, *after = &group->addr;
	const struct outline *outline = group->header->outline;
	struct splice splice = splice_begin(w->out, outline);
	struct str values[ENTRY_INSTANCES] = { 0 };

	values[ENTRY_EACH] = each_of(w, group);
	if (!module_equal(before->module, after->module))
		values[ENTRY_MODULE] =
			after->module->depth
				? encode(w, STRING_KEY(after->module->text))
				: STR("");
	if (changes_type(before, after))
		values[ENTRY_TYPE] = encode(w, STRING_KEY(after->type));
	if (!str_equal(before->name, after->name))
		values[ENTRY_NAME] = encode(w, STRING_KEY(after->name));
	values[ENTRY_PROVIDER] = provider_renamed(
		&w->providers, outline_get(outline, ENTRY_PROVIDER),
		group->moves);

	add_member(&splice, ENTRY_MODULE, STR("\"module\""),
		   values[ENTRY_MODULE]);
	for (size_t i = 0; i < outline->field_count; i++) {
		const struct outline_field *field = &outline->fields[i];

		if (field->id == ENTRY_INSTANCES && group->objects.count) {
			splice_replace(&splice, field);
			write_objects(w, group);
			continue;
		}
		write_member(&splice, field,
			     field->id < COUNT_OF(values) ? values[field->id]
							  : NO_STR);
		if (field->id == ENTRY_NAME)
			add_member(&splice, ENTRY_EACH, STR("\"each\""),
				   values[ENTRY_EACH]);
	}
	VEC_EACH_PTR (const struct extra_member *extra, group->extras) {
		splice_insert(&splice,
			      field_name(extra->outline, extra->field));
		rope_add(w->out, field_value(extra->outline, extra->field));
	}
	splice_end(&splice);
}

static void write_groups(struct writer *w, const struct groups *groups)
{
	const struct outline *top = w->state->document.top;
	struct str array = outline_get(top, TOP_RESOURCES);
	struct array_layout layout =
		json_is_empty(array) ? array_layout_in(w->out->arena, top)
				     : array_layout_of(w->out->arena, array);
	const struct entry *last = NULL;

	VEC_EACH (const struct group *group, *groups) {
		separate(w, last ? last->outline : NULL, group->header->outline,
			 &layout, last && !last->part && !group->header->part);
		write_group(w, group);
		last = group->header;
	}
	rope_add(w->out, last ? layout.close : STR("[]"));
}

static int next_serial(struct writer *w, struct str *serial, struct error *err)
{
	struct str raw = outline_get(w->state->document.top, TOP_SERIAL);
	int64_t number = 0;

	if (json_kind_of(raw) == JSON_NUMBER &&
	    (!decimal_to_int(raw, &number) || number < 0 ||
	     number == INT64_MAX))
		return error_at(err, raw.ptr,
				"the serial is not a whole number that can be "
				"raised; correct it, or pass --keep-serial");
	*serial = encode(w, INT_KEY(number + 1));
	return 0;
}

/*
 * The new value of a top-level member. With a `lineage` the state is a new one,
 * which inherits no outputs, check results or unknown members.
 */
static struct str top_value(uint32_t id, struct str serial, struct str lineage)
{
	if (id == TOP_SERIAL)
		return serial;
	if (!lineage.ptr || id == TOP_VERSION || id == TOP_TERRAFORM_VERSION)
		return NO_STR;
	if (id == TOP_LINEAGE)
		return lineage;
	if (id == TOP_OUTPUTS)
		return STR("{}");
	return id == TOP_CHECK_RESULTS ? STR("null") : STR("");
}

/*
 * Write the outermost object. A missing "serial" or "lineage" goes just before
 * "resources", and a missing "resources" goes last.
 */
static void write_top(struct writer *w, const struct groups *groups,
		      struct str serial, struct str lineage)
{
	const struct outline *top = w->state->document.top;
	struct splice splice = splice_begin(w->out, top);
	bool lacks_resources = !outline_get(top, TOP_RESOURCES).ptr;

	for (size_t i = 0; i < top->field_count + lacks_resources; i++) {
		const struct outline_field *field =
			i < top->field_count ? &top->fields[i] : NULL;

		if (field && field->id != TOP_RESOURCES) {
			write_member(&splice, field,
				     top_value(field->id, serial, lineage));
			continue;
		}
		add_member(&splice, TOP_SERIAL, STR("\"serial\""), serial);
		add_member(&splice, TOP_LINEAGE, STR("\"lineage\""), lineage);
		if (field)
			splice_replace(&splice, field);
		else
			splice_insert(&splice, STR("\"resources\""));
		write_groups(w, groups);
	}
	splice_end(&splice);
}

int state_write(const struct relocation *relocation,
		struct write_options options, struct rope *out,
		struct error *err)
{
	const struct state *state = relocation->state;
	struct str text = state->document.text, top = state->document.top->text;
	struct writer w = {
		.out = out,
		.relocation = relocation,
		.state = state,
		.providers = provider_renames_new(out->arena, relocation),
		.needs_each = state_is_before_0_13(out->arena, state),
		.text = { .arena = out->arena }
	};
	struct str serial = NO_STR, lineage = NO_STR;
	struct groups groups;

	if (options.lineage) {
		serial = STR("1");
		lineage = encode(&w, STRING_KEY(str_from(options.lineage)));
	} else if (!options.keep_serial && next_serial(&w, &serial, err) < 0) {
		return -1;
	}
	if (dependencies_rewrite(out->arena, relocation, &w.lists, err) < 0 ||
	    regroup(out->arena, relocation, &w.providers, options.dry_run,
		    &groups, err) < 0)
		return -1;
	rope_add(out, str_between(text.ptr, top.ptr));
	write_top(&w, &groups, serial, lineage);
	rope_add(out, str_between(str_end(top), str_end(text)));
	return 0;
}

/* Append the state with one top-level member replaced, or else added first. */
static void write_with_member(struct buf *out, const struct state *state,
			      uint32_t id, const char *name, struct str value)
{
	struct str text = state->document.text,
		   old = outline_get(state->document.top, id);
	const char *inside = state->document.top->text.ptr + 1;

	buf_add(out, str_between(text.ptr, old.ptr ? old.ptr : inside));
	if (!old.ptr)
		buf_printf(out, "\"%s\":", name);
	buf_add(out, value);
	buf_puts(out, old.ptr ? "" : ",");
	buf_add(out,
		str_between(old.ptr ? str_end(old) : inside, str_end(text)));
}

void state_write_serial(struct buf *out, const struct state *state,
			int64_t serial)
{
	write_with_member(out, state, TOP_SERIAL, "serial",
			  str_printf(out->arena, "%lld", (long long)serial));
}

void state_write_outputs(struct buf *out, const struct state *state,
			 struct str outputs)
{
	write_with_member(out, state, TOP_OUTPUTS, "outputs", outputs);
}
