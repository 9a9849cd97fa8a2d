/*
 * Lists the addresses in a state, a plan, `show -json` of a state, JSON strings
 * or lines of text. The first character tells which to try.
 */

#include "record/listing.h"

#include "json/text.h"
#include "plan/plan.h"
#include "record/write.h"
#include "state/attributes.h"

struct lister {
	struct arena *arena, scratch;
	struct listing *listing;
	struct error *err;
	size_t depth;
};

/* An object's id as raw JSON; absent if it has none that may be shown. */
static struct str stored_id(struct lister *l, const struct state *state,
			    const struct object *object)
{
	const struct outline *watched =
		outline_child(object->outline, OBJECT_ATTRIBUTES);
	struct str raw = outline_get(watched, 0), text;
	struct buf quoted = { .arena = l->arena };

	arena_reset(&l->scratch);
	text = attribute_id(&l->scratch, state, object);
	if (!text.ptr)
		return NO_STR;
	/* The stored spelling needs no copy. */
	if (json_kind_of(raw) == JSON_STRING &&
	    json_is_empty(outline_get(object->outline, OBJECT_SENSITIVE)))
		return raw;
	json_quote(&quoted, text);
	return buf_str(&quoted);
}

static int list_state(struct lister *l, const struct document *document)
{
	struct state state;

	if (state_from_document(l->arena, document, &state, l->err) < 0)
		return -1;
	for (size_t i = 0; i < state.instance_count; i++) {
		const struct instance *instance = &state.instances[i];

		for (size_t j = 0; j < instance->object_count; j++) {
			const struct object *object = instance->objects[j];
			const struct outline *outline = object->outline;
			struct listed item = {
				.addr = instance_addr(instance),
				.source = LISTED_STORED,
				.tainted = str_is(
					outline_get(outline, OBJECT_STATUS),
					"\"tainted\""),
				.id = stored_id(l, &state, object),
				.deposed = object_deposed(object),
				.attributes =
					outline_get(outline, OBJECT_ATTRIBUTES),
			};

			if (json_kind_of(item.attributes) != JSON_OBJECT)
				item.attributes = outline_get(
					outline, OBJECT_ATTRIBUTES_FLAT);
			VEC_ADD(l->arena, *l->listing, item);
		}
	}
	return 0;
}

static int list_plan(struct lister *l, const struct document *document)
{
	struct plan plan;

	if (plan_from_document(l->arena, document, &plan, l->err) < 0)
		return -1;
	for (size_t i = 0; i < plan.count; i++) {
		const struct planned *planned = &plan.changes[i];
		struct listed item = {
			.addr = planned->addr,
			.source = LISTED_PLANNED,
			.deposed = planned->deposed,
			.actions = outline_get(planned->change, CHANGE_ACTIONS),
			.attributes =
				outline_get(planned->change, CHANGE_BEFORE),
		};

		if (json_kind_of(item.attributes) != JSON_OBJECT)
			item.attributes =
				outline_get(planned->change, CHANGE_AFTER);
		VEC_ADD(l->arena, *l->listing, item);
	}
	return 0;
}

/* The id of a resource in `terraform show -json`; null if it is not shown. */
static struct str shown_id(struct lister *l, const struct outline *outline,
			   struct str resource_type)
{
	struct value_source source = {
		.raw = outline_get(outline, SHOWN_VALUES),
		.resource_type = resource_type,
		.masks = { outline_get(outline, SHOWN_SENSITIVE) },
	};
	struct json *values;

	arena_reset(&l->scratch);
	values = value_parse(&l->scratch, &source);
	secrets_clear(NULL, &l->scratch, &source, values);
	return str_copy(l->arena, id_to_json(&l->scratch, values));
}

/*
 * List one resource of `terraform show -json`. The address is built from its
 * parts, because Terraform 0.12 left the module and the key out of "address".
 */
static int list_shown(struct lister *l, const struct outline *outline,
		      const struct module *module)
{
	static const uint32_t ids[] = { SHOWN_MODE, SHOWN_TYPE, SHOWN_NAME };
	struct str deposed = outline_get(outline, SHOWN_DEPOSED_KEY);
	struct listed item = {
		.addr = addr_of_module(module),
		.source = LISTED_STORED,
		.tainted = str_is(outline_get(outline, SHOWN_TAINTED), "true"),
		.deposed =
			json_kind_of(deposed) == JSON_STRING ? deposed : NO_STR,
		.attributes = outline_get(outline, SHOWN_VALUES),
	};

	if (resource_from_json(l->arena, outline, ids, &item.addr, l->err) <
		    0 ||
	    key_from_json(l->arena, outline_get(outline, SHOWN_INDEX),
			  &item.addr.key, l->err) < 0)
		return -1;
	item.id = shown_id(l, outline, item.addr.type);
	VEC_ADD(l->arena, *l->listing, item);
	return 0;
}

static int list_shown_module(struct lister *l, const struct outline *outline)
{
	struct str address = outline_get(outline, SHOWN_MODULE_ADDRESS);
	struct addr addr = addr_of_module(&root_module);

	if (address.len > 2 &&
	    addr_parse_json(l->arena, address, "a module's address", &addr,
			    l->err) < 0)
		return -1;
	for (size_t i = 0; outline && i < outline->child_count; i++) {
		const struct outline *child = &outline->children[i];

		if ((child->id == SHOWN_MODULE_CHILDREN
			     ? list_shown_module(l, child)
			     : list_shown(l, child, addr.module)) < 0)
			return -1;
	}
	return 0;
}

static int compare_listed(const void *left, const void *right)
{
	const struct listed *a = left, *b = right;
	int order = addr_compare(&a->addr, &b->addr);

	return order ? order : str_compare(a->deposed, b->deposed);
}

static int list_document(struct lister *l, struct str text)
{
	struct watchlist watchlist = { 0 };
	struct document document;

	state_watch_shown(&watchlist, STR("id"));
	if (document_read(l->arena, text,
			  DOCUMENT_STATE | DOCUMENT_PLAN | DOCUMENT_SHOWN_STATE,
			  &watchlist, &document, l->err) < 0)
		return -1;
	if (document.kind == DOCUMENT_STATE)
		return list_state(l, &document);
	if (document.kind == DOCUMENT_PLAN)
		return list_plan(l, &document);
	if (list_shown_module(
		    l, outline_child(outline_child(document.top, TOP_VALUES),
				     VALUES_ROOT_MODULE)) < 0)
		return -1;
	VEC_SORT(*l->listing, compare_listed);
	return 0;
}

/*
 * Enter only an outermost array. Any other container goes to on_value(), which
 * refuses it.
 */
static enum json_step on_open(void *context, const char *bracket)
{
	struct lister *l = context;

	if (*bracket == '{' || l->depth)
		return JSON_SKIP;
	l->depth++;
	return JSON_GO_ON;
}

static enum json_step on_close(void *context, const char *end)
{
	(void)end;
	((struct lister *)context)->depth--;
	return JSON_GO_ON;
}

static enum json_step on_value(void *context, struct str raw)
{
	struct lister *l = context;
	struct listed item = { 0 };

	if (addr_parse_json(l->arena, raw, "this item", &item.addr, l->err) ==
	    0)
		VEC_ADD(l->arena, *l->listing, item);
	return JSON_GO_ON;
}

static bool is_within_line(int c)
{
	return c != '\n' && c != '\r';
}

static void list_lines(struct lister *l, struct str text)
{
	for (struct cursor c = cursor_on(text); c.at < c.end;
	     consume_while(&c, is_space)) {
		struct str line = consume_while(&c, is_within_line);
		struct listed item = { 0 };

		if (str_trim(line).len &&
		    addr_parse(l->arena, line, &item.addr, l->err) == 0)
			VEC_ADD(l->arena, *l->listing, item);
	}
}

int listing_read(struct arena *arena, struct str text, struct listing *listing,
		 struct error *err)
{
	static const struct json_visitor strings = { .open = on_open,
						     .close = on_close,
						     .value = on_value };
	struct lister l = { .arena = arena, .listing = listing, .err = err };
	char first;

	*listing = (struct listing){ 0 };
	if (document_check_start(text, err) < 0)
		return -1;
	first = *str_trim(text).ptr;
	if (first == '{')
		list_document(&l, text);
	else if (first == '"' || first == '[')
		json_scan(text, &strings, &l, err);
	else
		list_lines(&l, text);
	arena_release(&l.scratch);
	return error_status(err);
}
