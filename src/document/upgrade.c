/*
 * Converts a state from format 3 to format 4. Format 3 has a list of modules,
 * each with a map of instances:
 *
 *   "modules": [{ "path": ["root", "app"], "resources": {
 *     "aws_instance.web.0": { "primary": {...}, "deposed": [...] } } }]
 *
 * The instances of all modules are sorted, grouped into resources, and written
 * as compact JSON, which is indented at the end.
 */

#include "document/upgrade.h"

#include "addr/lex.h"
#include "addr/parse.h"
#include "base/bounds.h"
#include "base/decimal.h"
#include "base/unicode.h"
#include "base/vec.h"
#include "json/text.h"

struct upgrader {
	struct arena *arena;
	struct buf out;
	struct error *err;
};

struct legacy_instance {
	struct addr addr;
	const struct json *body;
};

static int malformed(struct upgrader *u, const struct json *near,
		     const char *what)
{
	return error_at(u->err, near->text.ptr,
			"this format-3 state has %s; mend it with Terraform "
			"0.11, or fetch it again",
			what);
}

/*
 * Refuse what is no object, or has one of these members twice or in the wrong
 * letter case.
 */
static int check_members(struct upgrader *u, const struct json *object,
			 const char *const *names)
{
	if (json_kind(object) != JSON_OBJECT)
		return malformed(u, object,
				 "something else where an object goes");
	for (; *names; names++) {
		bool is_seen = false;

		JSON_EACH (m, object) {
			if (!unicode_folds_to(m->name, str_from(*names)))
				continue;
			if (is_seen || !str_is(m->name, *names))
				return malformed(u, m,
						 "a field that is repeated or "
						 "in the wrong letter case");
			is_seen = true;
		}
	}
	return 0;
}

/* Stricter than is_stored_name(): no digit or dash may come first. */
static bool is_identifier(struct str name)
{
	return is_stored_name(name) && !is_digit(*name.ptr) && *name.ptr != '-';
}

static void add_string(struct upgrader *u, const char *name, struct str text)
{
	json_member(&u->out, name);
	json_quote_as_go(&u->out, text);
}

/* Write "attributes_flat". The object's `id` is added if they have none. */
static int add_attributes(struct upgrader *u, const struct json *object)
{
	const struct json *attributes = json_get(object, STR("attributes"));
	struct json all = { JSON_OBJECT, .child = json_first(attributes) };
	/* Of two members with one name, the later is written. */
	struct json id = { JSON_STRING, .name = STR("id"),
			   .text = json_string(json_get(object, STR("id"))),
			   .next = all.child };

	if (json_kind(attributes) > JSON_NULL &&
	    attributes->kind != JSON_OBJECT)
		return malformed(u, attributes,
				 "attributes that are no object");
	if (id.text.len)
		all.child = &id;
	json_member(&u->out, "attributes_flat");
	legacy_add_value(&u->out, u->arena, &all);
	return 0;
}

/*
 * Move "schema_version" out of `meta`, whose rest is the provider's private
 * data. False if it is not a number.
 */
static bool take_schema_version(struct json *meta, int64_t *version)
{
	for (struct json **link = &meta->child; *link;) {
		const struct json *m = *link;

		if (!str_is(m->name, "schema_version"))
			link = &(*link)->next;
		else if (str_is_digits(m->text) &&
			 decimal_to_int(m->text, version))
			*link = m->next;
		else
			return false;
	}
	return true;
}

/*
 * "a.b.*" becomes "a.b", and "a.b.1" becomes "a.b[1]". Absent for what is not a
 * valid reference.
 */
static struct str upgrade_dependency(struct arena *arena, struct str rest)
{
	struct buf name = { .arena = arena };
	size_t parts = 0;

	for (; rest.ptr; parts++) {
		struct str part = str_cut(&rest, '.');

		if (parts && str_is(part, "*"))
			break;
		if (parts && str_is_digits(part)) {
			buf_printf(&name, "[%.*s]", STR_ARG(part));
			break;
		}
		if (!is_identifier(part))
			return NO_STR;
		buf_printf(&name, "%s%.*s", parts ? "." : "", STR_ARG(part));
	}
	return parts > 1 ? buf_str(&name) : NO_STR;
}

static void add_dependencies(struct upgrader *u, const struct json *list)
{
	const char *before = ",\"depends_on\":[", *end = "";

	JSON_EACH (item, list) {
		struct str name =
			upgrade_dependency(u->arena, json_string(item));

		if (!name.ptr)
			continue;
		buf_puts(&u->out, before);
		json_quote_as_go(&u->out, name);
		before = ",";
		end = "]";
	}
	buf_puts(&u->out, end);
}

/*
 * `deposed` is 0 for the current object. Deposed ones are numbered from 1, and
 * that number becomes their deposed key.
 */
static int add_object(struct upgrader *u, const struct legacy_instance *from,
		      const struct json *object, size_t deposed)
{
	static const char *const names[] = { "id", "attributes", "meta",
					     "tainted", NULL };
	struct json *meta = json_get(object, STR("meta"));
	int64_t version = 0;

	if (json_kind(object) <= JSON_NULL)
		return 0;
	if (check_members(u, object, names) < 0)
		return -1;
	if (meta && !take_schema_version(meta, &version))
		return malformed(u, meta, "a schema version that is no number");
	json_separate(&u->out);
	buf_putc(&u->out, '{');
	if (from->addr.key.kind == KEY_INT)
		buf_printf(&u->out, "\"index_key\":%lld",
			   (long long)from->addr.key.index);
	if (json_is_true(json_get(object, STR("tainted"))))
		add_string(u, "status", STR("tainted"));
	if (deposed) {
		json_member(&u->out, "deposed");
		buf_printf(&u->out, "\"%08zx\"", deposed);
	}
	json_member(&u->out, "schema_version");
	buf_add_int(&u->out, version);
	if (add_attributes(u, object) < 0)
		return -1;
	if (json_first(meta)) {
		json_member(&u->out, "private");
		legacy_add_private(&u->out, u->arena, meta);
	}
	add_dependencies(u, json_get(from->body, STR("depends_on")));
	buf_putc(&u->out, '}');
	return 0;
}

static int add_instance(struct upgrader *u, const struct legacy_instance *from)
{
	static const char *const names[] = { "primary", "deposed", "depends_on",
					     "provider", NULL };
	const struct json *old =
		json_first(json_get(from->body, STR("deposed")));

	if (check_members(u, from->body, names) < 0 ||
	    add_object(u, from, json_get(from->body, STR("primary")), 0) < 0)
		return -1;
	for (size_t number = 1; old; old = old->next)
		if (add_object(u, from, old, number++) < 0)
			return -1;
	return 0;
}

/*
 * The instance's provider address. Early versions wrote only "aws.west",
 * without the module and the word "provider", or wrote nothing at all.
 */
static struct str provider_of(struct upgrader *u,
			      const struct legacy_instance *from)
{
	struct str given = json_string(json_get(from->body, STR("provider")));
	struct str module = from->addr.module->text, type = from->addr.type;

	if (str_find(given, STR("provider.")))
		return given;
	if (!given.len)
		given = str_cut(&type, '_');
	return str_printf(u->arena, "%.*s%sprovider.%.*s", STR_ARG(module),
			  module.len ? "." : "", STR_ARG(given));
}

static int add_resource(struct upgrader *u, const struct legacy_instance *all,
			size_t count)
{
	const struct addr *addr = &all->addr;
	struct str provider = provider_of(u, all);

	json_separate(&u->out);
	buf_putc(&u->out, '{');
	if (addr->module->depth)
		add_string(u, "module", addr->module->text);
	add_string(u, "mode", str_from(mode_name(addr->mode)));
	add_string(u, "type", addr->type);
	add_string(u, "name", addr->name);
	if (all[count - 1].addr.key.kind == KEY_INT)
		add_string(u, "each", STR("list"));
	add_string(u, "provider", provider);
	buf_puts(&u->out, ",\"instances\":[");
	for (size_t i = 0; i < count; i++) {
		if (add_instance(u, &all[i]) < 0)
			return -1;
		if (!str_equal(provider, provider_of(u, &all[i])))
			return malformed(u, all[i].body,
					 "one resource with two providers");
	}
	buf_puts(&u->out, "]}");
	return 0;
}

/* `[data.]TYPE.NAME[.INDEX]` */
static bool parse_legacy_address(struct str rest, struct addr *addr)
{
	addr->mode = str_starts(rest, STR("data.")) ? MODE_DATA : MODE_MANAGED;
	if (addr->mode == MODE_DATA)
		str_cut(&rest, '.');
	addr->type = str_cut(&rest, '.');
	addr->name = str_cut(&rest, '.');
	addr->key.kind = rest.ptr ? KEY_INT : KEY_NONE;
	return is_stored_name(addr->type) && is_stored_name(addr->name) &&
	       (!rest.ptr || (str_is_digits(rest) &&
			      decimal_to_int(rest, &addr->key.index)));
}

/* ["root", "a", "b"] is module.a.module.b. NULL if the path is invalid. */
static const struct module *parse_path(struct upgrader *u,
				       const struct json *path)
{
	const struct json *name = json_first(path);
	VEC(struct step) steps = { 0 };

	if (!str_is(json_string(name), "root"))
		return NULL;
	for (name = name->next; name; name = name->next) {
		struct str text = json_string(name);

		if (!is_identifier(text) || steps.count == MAX_MODULE_DEPTH)
			return NULL;
		VEC_ADD(u->arena, steps, (struct step){ text, NO_KEY });
	}
	return module_make(u->arena, steps.items, steps.count);
}

static int compare_instances(const void *a, const void *b)
{
	return addr_compare(&((const struct legacy_instance *)a)->addr,
			    &((const struct legacy_instance *)b)->addr);
}

static int add_modules(struct upgrader *u, const struct json *modules)
{
	static const char *const names[] = { "path", "outputs", "resources",
					     NULL };

	VEC(struct legacy_instance) all = { 0 };
	struct json *outputs = NULL;

	JSON_EACH (module, modules) {
		struct legacy_instance one = { 0 };

		if (check_members(u, module, names) < 0)
			return -1;
		one.addr.module = parse_path(u, json_get(module, STR("path")));
		if (!one.addr.module)
			return malformed(u, module,
					 "a module whose path is not \"root\" "
					 "and then valid names");
		if (!one.addr.module->depth)
			outputs = json_get(module, STR("outputs"));
		for (one.body = json_first(json_get(module, STR("resources")));
		     one.body; one.body = one.body->next) {
			if (!parse_legacy_address(one.body->name, &one.addr))
				return malformed(u, one.body,
						 "an invalid resource address");
			VEC_ADD(u->arena, all, one);
		}
	}
	VEC_SORT(all, compare_instances);
	json_member(&u->out, "outputs");
	legacy_add_outputs(&u->out, u->arena, outputs);
	buf_puts(&u->out, ",\"resources\":[");
	for (size_t first = 0, end = 0; first < all.count; first = end) {
		while (end < all.count &&
		       !addr_compare_resource(&all.items[first].addr,
					      &all.items[end].addr))
			end++;
		if (add_resource(u, all.items + first, end - first) < 0)
			return -1;
	}
	buf_putc(&u->out, ']');
	return 0;
}

/*
 * Copy top-level members: the unknown ones if `unknown`, and otherwise the
 * Terraform version, serial and lineage.
 */
static void copy_members(struct upgrader *u, const struct outline *top,
			 bool unknown)
{
	for (size_t i = 0; i < top->field_count; i++) {
		const struct outline_field *field = &top->fields[i];

		if (unknown ? field->id != JSON_UNKNOWN
			    : field->id != TOP_TERRAFORM_VERSION &&
				      field->id != TOP_SERIAL &&
				      field->id != TOP_LINEAGE)
			continue;
		/* Like "backend", this may hold credentials: 0.12 drops it. */
		if (str_is(field_name(top, field), "\"remote\""))
			continue;
		buf_putc(&u->out, ',');
		buf_add(&u->out, field_name(top, field));
		buf_putc(&u->out, ':');
		json_compact(&u->out, field_value(top, field));
	}
}

struct str upgrade_state(struct arena *arena, const struct document *document,
			 struct error *err)
{
	const struct outline *top = document->top;
	struct str indent = { top->text.ptr + 1, top->fields[0].name - 1 };
	struct arena scratch = { 0 };
	struct upgrader u = { &scratch, { .arena = &scratch }, err };
	struct buf text = { .arena = arena };
	int status;

	if (document_expect(top, TOP_MODULES, JSON_ARRAY, err) < 0)
		return NO_STR;
	buf_puts(&u.out, "{\"version\":4");
	copy_members(&u, top, false);
	status = add_modules(
		&u, json_expand(&scratch, outline_get(top, TOP_MODULES)));
	if (status == 0) {
		copy_members(&u, top, true);
		buf_putc(&u.out, '}');
		if (str_find(indent, STR("\n")))
			json_indent(&text, buf_str(&u.out),
				    *indent.ptr == '\r' ? STR("\r\n")
							: STR("\n"));
		else
			buf_add(&text, buf_str(&u.out));
		buf_add(&text, str_between(str_end(top->text),
					   str_end(document->text)));
	}
	arena_release(&scratch);
	return status < 0 ? NO_STR : buf_str(&text);
}
