#include "plan/plan.h"

#include "addr/parse.h"
#include "base/vec.h"
#include "json/text.h"

static enum action read_action(struct buf *text, const struct outline *change)
{
	static const struct {
		const char *text;
		enum action action;
	} actions[] = {
		{ "[\"no-op\"]", ACTION_KEEP },
		{ "[\"create\"]", ACTION_CREATE },
		{ "[\"delete\"]", ACTION_DELETE },
		{ "[\"update\"]", ACTION_UPDATE },
		{ "[\"delete\",\"create\"]", ACTION_REPLACE },
		{ "[\"create\",\"delete\"]", ACTION_REPLACE },
	};

	if (json_kind_of(outline_get(change, CHANGE_IMPORTING)) > JSON_NULL)
		return ACTION_OTHER;
	text->len = 0;
	json_compact(text, outline_get(change, CHANGE_ACTIONS));
	for (size_t i = 0; i < COUNT_OF(actions); i++)
		if (str_is(buf_str(text), actions[i].text))
			return actions[i].action;
	return ACTION_OTHER;
}

static int read_address(struct arena *arena, struct str raw, struct addr *addr,
			struct error *err)
{
	if (addr_parse_json(arena, raw, "the address of a change", addr, err) <
	    0)
		return -1;
	if (addr->mode == MODE_MODULE)
		return error_at(err, raw.ptr,
				"a change must have a resource's address; make "
				"the plan again");
	return 0;
}

static int read_planned(struct buf *text, const struct outline *outline,
			struct planned *planned, struct error *err)
{
	struct str address = outline_get(outline, PLANNED_ADDRESS);
	struct str previous = outline_get(outline, PLANNED_PREVIOUS_ADDRESS);
	struct str deposed = outline_get(outline, PLANNED_DEPOSED);

	planned->change = outline_child(outline, PLANNED_CHANGE);
	if (!address.ptr ||
	    json_kind_of(outline_get(planned->change, CHANGE_ACTIONS)) !=
		    JSON_ARRAY)
		return error_at(
			err, outline->text.ptr,
			"a change needs an \"address\" and \"actions\"; make "
			"the JSON again with 'terraform show -json PLANFILE'");
	if (read_address(text->arena, address, &planned->addr, err) < 0 ||
	    document_expect(planned->change, CHANGE_BEFORE, JSON_OBJECT, err) <
		    0 ||
	    document_expect(planned->change, CHANGE_AFTER, JSON_OBJECT, err) <
		    0)
		return -1;
	if (json_kind_of(previous) > JSON_NULL) {
		struct addr *addr = NEW(text->arena, struct addr, 1);

		if (read_address(text->arena, previous, addr, err) < 0)
			return -1;
		planned->previous =
			addr_equal(addr, &planned->addr) ? NULL : addr;
	}
	if (json_kind_of(deposed) == JSON_STRING && deposed.len > 2)
		planned->deposed = deposed;
	planned->provider = outline_get(outline, PLANNED_PROVIDER_NAME);
	planned->action = read_action(text, planned->change);
	return 0;
}

static int compare_planned(const void *left, const void *right)
{
	const struct planned *a = left, *b = right;
	int order = addr_compare(&a->addr, &b->addr);

	return order ? order : str_compare(a->deposed, b->deposed);
}

int plan_from_document(struct arena *arena, const struct document *document,
		       struct plan *plan, struct error *err)
{
	struct buf text = { .arena = arena };
	const struct outline *outlines =
		outline_list(document->top, TOP_RESOURCE_CHANGES, &plan->count);
	struct planned *changes = NEW(arena, struct planned, plan->count);

	plan->top = document->top;
	plan->changes = changes;
	if (document_expect(plan->top, TOP_RESOURCE_CHANGES, JSON_ARRAY, err) <
	    0)
		return -1;
	for (size_t i = 0; i < plan->count; i++) {
		if (read_planned(&text, &outlines[i], &changes[i], err) < 0)
			return -1;
		if (i && module_equal(changes[i - 1].addr.module,
				      changes[i].addr.module))
			changes[i].addr.module = changes[i - 1].addr.module;
	}
	sort(changes, plan->count, sizeof(*changes), compare_planned);
	for (size_t i = 1; i < plan->count; i++)
		if (changes[i].addr.mode == MODE_MANAGED &&
		    !compare_planned(&changes[i - 1], &changes[i]))
			return error_at(err, changes[i].change->text.ptr,
					"the instance %s is in the plan twice; "
					"make the plan again",
					addr_text(arena, &changes[i].addr));
	return 0;
}

struct value_source planned_values(const struct planned *planned,
				   enum side side)
{
	const struct outline *change = planned->change;

	return (struct value_source){
		.raw = outline_get(change, side == BEFORE ? CHANGE_BEFORE
							  : CHANGE_AFTER),
		.resource_type = planned->addr.type,
		.masks = { outline_get(change, CHANGE_BEFORE_SENSITIVE),
			   outline_get(change, CHANGE_AFTER_SENSITIVE) },
	};
}
