/* Reads the changes of a plan, and tells whether the plan is complete. */

#include "plan/plan.h"

#include "addr/parse.h"
#include "base/map.h"
#include "base/vec.h"
#include "json/text.h"
#include "plan/outputs.h"

enum action action_from_json(struct buf *text, struct str raw)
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
		{ "[\"forget\"]", ACTION_FORGET },
		{ "[\"forget\",\"create\"]", ACTION_REPLACE },
		{ "[\"create\",\"forget\"]", ACTION_REPLACE },
	};

	text->len = 0;
	json_compact(text, raw);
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
	const struct outline *change = outline_child(outline, PLANNED_CHANGE);
	struct str actions = outline_get(change, CHANGE_ACTIONS);
	struct str importing = outline_get(change, CHANGE_IMPORTING);

	planned->change = change;
	if (!address.ptr || json_kind_of(actions) != JSON_ARRAY)
		return error_at(
			err, outline->text.ptr,
			"a change needs an \"address\" and \"actions\"; make "
			"the JSON again with 'terraform show -json PLANFILE'");
	if (read_address(text->arena, address, &planned->addr, err) < 0 ||
	    document_expect(change, CHANGE_BEFORE, JSON_OBJECT, err) < 0 ||
	    document_expect(change, CHANGE_AFTER, JSON_OBJECT, err) < 0)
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
	planned->action = json_kind_of(importing) > JSON_NULL
				  ? ACTION_IMPORT
				  : action_from_json(text, actions);
	return 0;
}

static int compare_planned(const void *left, const void *right)
{
	const struct planned *a = left, *b = right;
	int order = addr_compare(&a->addr, &b->addr);

	return order ? order : str_compare(a->deposed, b->deposed);
}

void planned_sort(struct planned *list, size_t count)
{
	sort(list, count, sizeof(*list), compare_planned);
}

static void share(struct str *text, struct str earlier)
{
	if (text->len && str_equal(*text, earlier))
		*text = earlier;
}

/*
 * Consecutive changes mostly have the same module, type, name and provider.
 * With one copy of each, later comparisons stay in the CPU's cache.
 */
static void share_texts(struct planned *planned, const struct planned *earlier)
{
	if (module_equal(earlier->addr.module, planned->addr.module))
		planned->addr.module = earlier->addr.module;
	share(&planned->addr.type, earlier->addr.type);
	share(&planned->addr.name, earlier->addr.name);
	share(&planned->provider, earlier->provider);
}

/* Read one of the plan's lists of changes, into the order of `state list`. */
static struct planned *read_list(struct arena *arena, const struct outline *top,
				 uint32_t id, size_t *count, struct error *err)
{
	struct buf text = { .arena = arena };
	const struct outline *outlines = outline_list(top, id, count);
	struct planned *list = NEW(arena, struct planned, *count);

	if (document_expect(top, id, JSON_ARRAY, err) < 0)
		return NULL;
	for (size_t i = 0; i < *count; i++) {
		if (read_planned(&text, &outlines[i], &list[i], err) < 0)
			return NULL;
		if (i)
			share_texts(&list[i], &list[i - 1]);
	}
	planned_sort(list, *count);
	return list;
}

/* Keep the deletions in "resource_drift". */
static int read_vanished(struct arena *arena, struct plan *plan,
			 struct error *err)
{
	size_t count;
	struct planned *drift =
		read_list(arena, plan->top, TOP_RESOURCE_DRIFT, &count, err);

	if (!drift)
		return -1;
	plan->vanished = drift;
	for (size_t i = 0; i < count; i++)
		if (drift[i].action == ACTION_DELETE &&
		    drift[i].addr.mode == MODE_MANAGED && !drift[i].deposed.len)
			drift[plan->vanished_count++] = drift[i];
	return 0;
}

/* Count the managed objects in a module of "prior_state", at any depth. */
static size_t count_managed(const struct outline *module)
{
	size_t count = 0;

	for (size_t i = 0; module && i < module->child_count; i++) {
		const struct outline *child = &module->children[i];

		if (child->id == SHOWN_MODULE_CHILDREN)
			count += count_managed(child);
		else
			count += str_is(outline_get(child, SHOWN_MODE),
					"\"managed\"");
	}
	return count;
}

static const struct outline *prior_root(const struct plan *plan)
{
	const struct outline *values = outline_child(
		outline_child(plan->top, TOP_PRIOR_STATE), PRIOR_VALUES);

	return outline_child(values, VALUES_ROOT_MODULE);
}

/*
 * A complete plan has a change, if only a no-op, for each managed object of the
 * prior state. So count those, since "complete" may be missing or wrong.
 */
static bool is_partial(const struct plan *plan)
{
	struct str complete = outline_get(plan->top, TOP_COMPLETE);
	size_t covered = 0;

	if (str_is(complete, "false"))
		return true;
	for (size_t i = 0; i < plan->count; i++)
		covered += plan->changes[i].addr.mode == MODE_MANAGED &&
			   plan->changes[i].action != ACTION_CREATE;
	return covered < count_managed(prior_root(plan));
}

/*
 * Whether the plan has a change for each output that the root module declares.
 */
static bool has_all_outputs(const struct plan *plan)
{
	struct arena work = { 0 };
	struct map changed = { .arena = &work };
	const struct json *root = json_get(
		json_expand(&work, plan->configuration), STR("root_module"));
	const struct json *output = json_first(json_get(root, STR("outputs")));
	struct planned_outputs changes = planned_outputs(&work, plan);

	VEC_EACH (struct planned_output change, changes)
		map_add(&changed, change.name);
	while (output && map_get(&changed, output->name))
		output = output->next;
	arena_release(&work);
	return !output;
}

/* A failed condition of a resource is an error. A check block only warns. */
static bool fails_a_condition(const struct plan *plan)
{
	struct arena work = { 0 };
	const struct json *check = json_first(
		json_expand(&work, outline_get(plan->top, TOP_CHECKS)));

	for (; check; check = check->next) {
		struct str status = json_string(json_get(check, STR("status"))),
			   mode = json_string(
				   json_get(json_get(check, STR("address")),
					    STR("mode")));

		if (str_is(mode, "managed") &&
		    (str_is(status, "fail") || str_is(status, "error")))
			break;
	}
	arena_release(&work);
	return check != NULL;
}

static bool hides_failure(const struct plan *plan)
{
	struct str version = outline_get(plan->top, TOP_TERRAFORM_VERSION);

	return !outline_get(plan->top, TOP_ERRORED).ptr &&
	       (str_starts(version, STR("\"1.4.")) ||
		str_starts(version, STR("\"1.5.")));
}

/*
 * A plan that hides its failure has a failed condition, or lacks what Terraform
 * never reached: an object, which is_partial() notices, or an output.
 */
static bool has_failed(const struct plan *plan)
{
	if (!plan->hides_failure)
		return str_is(outline_get(plan->top, TOP_ERRORED), "true");
	return fails_a_condition(plan) ||
	       (!plan->is_partial && !has_all_outputs(plan));
}

int plan_from_document(struct arena *arena, const struct document *document,
		       struct plan *plan, struct error *err)
{
	struct planned *changes;

	*plan = (struct plan){
		.top = document->top,
		.configuration = outline_get(document->top, TOP_CONFIGURATION),
		.output_changes = outline_get(document->top, TOP_OUTPUT_CHANGES)
	};

	changes = read_list(arena, plan->top, TOP_RESOURCE_CHANGES,
			    &plan->count, err);
	if (!changes || read_vanished(arena, plan, err) < 0)
		return -1;
	plan->changes = changes;
	plan->is_partial = is_partial(plan);
	plan->hides_failure = hides_failure(plan);
	plan->has_failed = has_failed(plan);
	for (size_t i = 1; i < plan->count; i++)
		if (changes[i].addr.mode == MODE_MANAGED &&
		    !compare_planned(&changes[i - 1], &changes[i]))
			return error_at(err, changes[i].change->text.ptr,
					"the instance %s is in the plan twice; "
					"make the plan again",
					addr_text(arena, &changes[i].addr));
	return 0;
}

int plan_read(struct arena *arena, struct str text, struct plan *plan,
	      struct error *err)
{
	struct document document;

	if (document_read(arena, text, DOCUMENT_PLAN, NULL, &document, err) < 0)
		return -1;
	return plan_from_document(arena, &document, plan, err);
}

bool planned_by_block(const struct planned *planned)
{
	const struct addr *a = planned->previous, *b = &planned->addr;

	return a && (addr_compare_resource(a, b) ||
		     (a->key.kind != KEY_NONE && b->key.kind != KEY_NONE) ||
		     (!key_equal(a->key, INT_KEY(0)) &&
		      !key_equal(b->key, INT_KEY(0))));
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

static void gather(struct secrets *secrets, struct arena *scratch,
		   struct value_source source)
{
	secrets_gather(secrets, scratch, &source,
		       value_parse(scratch, &source));
	arena_reset(scratch);
}

struct secrets *plan_secrets(struct arena *arena, const struct plan *plan)
{
	struct planned_outputs outputs = planned_outputs(arena, plan);
	struct secrets *secrets = secrets_new(arena);
	struct arena scratch = { 0 };

	for (enum side side = BEFORE; side <= AFTER; side++) {
		for (size_t i = 0; i < plan->count; i++)
			gather(secrets, &scratch,
			       planned_values(&plan->changes[i], side));
		VEC_EACH_PTR (const struct planned_output *output, outputs)
			gather(secrets, &scratch,
			       output_values(&scratch, output, side));
	}
	arena_release(&scratch);
	return secrets;
}
