/*
 * The members of Terraform's JSON documents, as shapes for json/outline.h, and
 * the tests that tell a state from a plan and from wrong inputs.
 */

#include "document/document.h"

#include "addr/lex.h"
#include "base/decimal.h"
#include "base/vec.h"
#include "json/text.h"
#include "json/tree.h"

#define SHAPE(members) .known = (members), .count = COUNT_OF(members)

static const struct json_known object_members[] = {
	[OBJECT_INDEX_KEY] = { JSON_KNOWN("index_key") },
	[OBJECT_SCHEMA_VERSION] = { JSON_KNOWN("schema_version") },
	[OBJECT_ATTRIBUTES] = { JSON_KNOWN("attributes") },
	[OBJECT_SENSITIVE] = { JSON_KNOWN("sensitive_attributes") },
	[OBJECT_IDENTITY_VERSION] = { JSON_KNOWN("identity_schema_version") },
	[OBJECT_PRIVATE] = { JSON_KNOWN("private") },
	[OBJECT_DEPENDENCIES] = { JSON_KNOWN("dependencies") },
	[OBJECT_IDENTITY] = { JSON_KNOWN("identity") },
	[OBJECT_STATUS] = { JSON_KNOWN("status") },
	[OBJECT_DEPOSED] = { JSON_KNOWN("deposed") },
	[OBJECT_PROVIDER] = { JSON_KNOWN("provider") },
	[OBJECT_ATTRIBUTES_FLAT] = { JSON_KNOWN("attributes_flat") },
	[OBJECT_DEPENDS_ON] = { JSON_KNOWN("depends_on") },
	[OBJECT_CREATE_BEFORE_DESTROY] = { JSON_KNOWN(
		"create_before_destroy") },
};
static const struct json_shape object_shape = { SHAPE(object_members) };

static const struct json_known entry_members[] = {
	[ENTRY_MODULE] = { JSON_KNOWN("module") },
	[ENTRY_MODE] = { JSON_KNOWN("mode") },
	[ENTRY_TYPE] = { JSON_KNOWN("type") },
	[ENTRY_NAME] = { JSON_KNOWN("name") },
	[ENTRY_EACH] = { JSON_KNOWN("each") },
	[ENTRY_PROVIDER] = { JSON_KNOWN("provider") },
	[ENTRY_INSTANCES] = { JSON_KNOWN("instances"), &object_shape, true },
};
static const struct json_shape entry_shape = { SHAPE(entry_members) };

static const struct json_known change_members[] = {
	[CHANGE_ACTIONS] = { JSON_KNOWN("actions") },
	[CHANGE_BEFORE] = { JSON_KNOWN("before") },
	[CHANGE_AFTER] = { JSON_KNOWN("after") },
	[CHANGE_AFTER_UNKNOWN] = { JSON_KNOWN("after_unknown") },
	[CHANGE_BEFORE_SENSITIVE] = { JSON_KNOWN("before_sensitive") },
	[CHANGE_AFTER_SENSITIVE] = { JSON_KNOWN("after_sensitive") },
	[CHANGE_IMPORTING] = { JSON_KNOWN("importing") },
	[CHANGE_REPLACE_PATHS] = { JSON_KNOWN("replace_paths") },
};
static const struct json_shape change_shape = { SHAPE(change_members) };

static const struct json_known planned_members[] = {
	[PLANNED_ADDRESS] = { JSON_KNOWN("address") },
	[PLANNED_PREVIOUS_ADDRESS] = { JSON_KNOWN("previous_address") },
	[PLANNED_DEPOSED] = { JSON_KNOWN("deposed") },
	[PLANNED_PROVIDER_NAME] = { JSON_KNOWN("provider_name") },
	[PLANNED_CHANGE] = { JSON_KNOWN("change"), &change_shape },
};
static const struct json_shape planned_shape = { SHAPE(planned_members) };

static const struct json_known shown_members[] = {
	[SHOWN_MODE] = { JSON_KNOWN("mode") },
	[SHOWN_TYPE] = { JSON_KNOWN("type") },
	[SHOWN_NAME] = { JSON_KNOWN("name") },
	[SHOWN_INDEX] = { JSON_KNOWN("index") },
	[SHOWN_VALUES] = { JSON_KNOWN("values") },
	[SHOWN_SENSITIVE] = { JSON_KNOWN("sensitive_values") },
	[SHOWN_TAINTED] = { JSON_KNOWN("tainted") },
	[SHOWN_DEPOSED_KEY] = { JSON_KNOWN("deposed_key") },
	[SHOWN_ADDRESS] = { JSON_KNOWN("address") },
};
static const struct json_shape shown_shape = { SHAPE(shown_members) };

static const struct json_shape module_shape;
static const struct json_known module_members[] = {
	[SHOWN_MODULE_ADDRESS] = { JSON_KNOWN("address") },
	[SHOWN_MODULE_RESOURCES] = { JSON_KNOWN("resources"), &shown_shape,
				     true },
	[SHOWN_MODULE_CHILDREN] = { JSON_KNOWN("child_modules"), &module_shape,
				    true },
};
static const struct json_shape module_shape = { SHAPE(module_members) };

static const struct json_known values_members[] = {
	[VALUES_ROOT_MODULE] = { JSON_KNOWN("root_module"), &module_shape },
};
static const struct json_shape values_shape = { SHAPE(values_members) };

static const struct json_known prior_members[] = {
	[PRIOR_VALUES] = { JSON_KNOWN("values"), &values_shape },
};
static const struct json_shape prior_shape = { SHAPE(prior_members) };

static const struct json_known top_members[] = {
	[TOP_VERSION] = { JSON_KNOWN("version") },
	[TOP_TERRAFORM_VERSION] = { JSON_KNOWN("terraform_version") },
	[TOP_SERIAL] = { JSON_KNOWN("serial") },
	[TOP_LINEAGE] = { JSON_KNOWN("lineage") },
	[TOP_OUTPUTS] = { JSON_KNOWN("outputs") },
	[TOP_RESOURCES] = { JSON_KNOWN("resources"), &entry_shape, true },
	[TOP_CHECK_RESULTS] = { JSON_KNOWN("check_results") },
	[TOP_MODULES] = { JSON_KNOWN("modules") },
	[TOP_BACKEND] = { JSON_KNOWN("backend") },
	[TOP_ENCRYPTED_DATA] = { JSON_KNOWN("encrypted_data") },
	[TOP_FORMAT_VERSION] = { JSON_KNOWN("format_version") },
	[TOP_VALUES] = { JSON_KNOWN("values"), &values_shape },
	[TOP_RESOURCE_CHANGES] = { JSON_KNOWN("resource_changes"),
				   &planned_shape, true },
	[TOP_PLANNED_VALUES] = { JSON_KNOWN("planned_values") },
	[TOP_CONFIGURATION] = { JSON_KNOWN("configuration") },
	[TOP_ERRORED] = { JSON_KNOWN("errored") },
	[TOP_COMPLETE] = { JSON_KNOWN("complete") },
	[TOP_CHECKS] = { JSON_KNOWN("checks") },
	[TOP_RESOURCE_DRIFT] = { JSON_KNOWN("resource_drift"), &planned_shape,
				 true },
	[TOP_OUTPUT_CHANGES] = { JSON_KNOWN("output_changes") },
	[TOP_PRIOR_STATE] = { JSON_KNOWN("prior_state"), &prior_shape },
	[TOP_ACTION_INVOCATIONS] = { JSON_KNOWN("action_invocations") },
	[TOP_LOG_LEVEL] = { JSON_KNOWN("@level") },
};
static const struct json_shape top_shape = { SHAPE(top_members) };

uint32_t watchlist_find(const struct watchlist *watchlist, struct str name)
{
	for (uint32_t id = 0; id < watchlist->count; id++)
		if (str_equal(watchlist->names[id].name, name))
			return id;
	return JSON_UNKNOWN;
}

void watchlist_add(struct watchlist *watchlist, struct str name)
{
	if (watchlist->count < COUNT_OF(watchlist->names) &&
	    watchlist_find(watchlist, name) == JSON_UNKNOWN)
		watchlist->names[watchlist->count++].name = name;
}

/* A copy of `shape` in which member `id` has another inner shape. */
static const struct json_shape *with_inner(struct arena *arena,
					   const struct json_shape *shape,
					   uint32_t id,
					   const struct json_shape *inner)
{
	struct json_shape *copy = arena_copy(arena, shape, sizeof(*shape));
	struct json_known *known =
		arena_copy(arena, shape->known, shape->count * sizeof(*known));

	known[id].inner = inner;
	copy->known = known;
	return copy;
}

/* With a watchlist, each object's "attributes" get a sparse outline too. */
static int read_outline(struct arena *arena, struct document *document,
			struct outline *all, struct error *err)
{
	const struct json_shape watched = { document->watchlist.names,
					    document->watchlist.count, true,
					    document->watchlist.notices };
	const struct json_shape *shape = &top_shape;

	if (watched.count) {
		shape = with_inner(arena, &object_shape, OBJECT_ATTRIBUTES,
				   &watched);
		shape = with_inner(arena, &entry_shape, ENTRY_INSTANCES, shape);
		shape = with_inner(arena, &top_shape, TOP_RESOURCES, shape);
	}
	return outline_read(arena, document->text, shape, all, err);
}

int document_expect(const struct outline *outline, uint32_t id,
		    enum json_kind kind, struct error *err)
{
	static const char *const kinds[] = {
		[JSON_BOOL] = "true or false", [JSON_NUMBER] = "a number",
		[JSON_STRING] = "a string",    [JSON_ARRAY] = "an array",
		[JSON_OBJECT] = "an object",
	};
	struct str value = outline_get(outline, id);
	enum json_kind found = json_kind_of(value);

	if (found == kind || found == JSON_ABSENT || found == JSON_NULL)
		return 0;
	return error_at(err, value.ptr,
			"Terraform writes %s here; undo the edit, or fetch the "
			"file again",
			kinds[kind]);
}

int document_check_start(struct str text, struct error *err)
{
	struct str body = str_trim(text);

	if (!body.len)
		return error_at(err, NULL,
				"the input is empty; the command before this "
				"one in the pipe probably failed");
	if (body.ptr[0] == '{' || !str_find(body, STR("\n{")))
		return 0;
	return error_at(err, body.ptr,
			"there is other text ahead of the JSON, such as a "
			"wrapper's log lines; run terraform without the "
			"wrapper, or drop them with: sed -n '/^{/,$p'");
}

static const char *remedy(unsigned wanted)
{
	if (wanted == DOCUMENT_PLAN)
		return "get a plan with 'terraform plan -out=tfplan', then "
		       "'terraform show -json tfplan'";
	return "get the state with 'terraform state pull'";
}

static bool has(const struct outline *top, uint32_t id)
{
	return outline_get(top, id).ptr != NULL;
}

/* Accept formats 3 and 4, if the state's members fit its version. */
static int classify_state(struct document *document, struct error *err)
{
	const struct outline *top = document->top;
	struct str raw = outline_get(top, TOP_VERSION);
	int64_t version = 0;

	if (json_kind_of(raw) != JSON_NUMBER ||
	    !decimal_to_int(raw, &version) || version < 1)
		return error_at(err, raw.ptr,
				"this is not the version of a state format; %s",
				remedy(DOCUMENT_STATE));
	if (version < 3)
		return error_at(
			err, raw.ptr,
			"this is a state of format %d, from Terraform 0.6 or "
			"0.7; upgrade it with 'terraform refresh' of 0.11",
			(int)version);
	if (version > 4)
		return error_at(
			err, raw.ptr,
			"this state's format, %lld, is newer than format 4; "
			"upgrade tfrekey, or use 'terraform state mv'",
			(long long)version);
	document->legacy = version == 3;
	if (has(top, document->legacy ? TOP_RESOURCES : TOP_MODULES))
		return error_at(
			err, raw.ptr,
			"this version does not fit the rest of the state; %s",
			remedy(DOCUMENT_STATE));
	return 0;
}

/*
 * Whether this is .terraform/terraform.tfstate, which only records the backend.
 * Terraform 0.11 may leave "backend" in a real state too, but a real state has
 * resources or outputs.
 */
static bool is_backend_stub(const struct outline *top)
{
	struct arena scratch = { 0 };
	const struct json *module;

	if (!has(top, TOP_BACKEND) || has(top, TOP_RESOURCES))
		return false;
	module = json_first(
		json_expand(&scratch, outline_get(top, TOP_MODULES)));
	while (module && !json_first(json_get(module, STR("resources"))) &&
	       !json_first(json_get(module, STR("outputs"))))
		module = module->next;
	arena_release(&scratch);
	return !module;
}

/*
 * Set `document->kind` if it is a known one. Returns a description, for the
 * error if that kind is not wanted.
 */
static const char *classify(struct document *document)
{
	const struct outline *top = document->top;

	if (has(top, TOP_LOG_LEVEL))
		return "the log that 'terraform plan -json' prints, which has "
		       "no values";
	if (has(top, TOP_ENCRYPTED_DATA))
		return "an encrypted OpenTofu state, which 'tofu state pull' "
		       "decrypts";
	if (is_backend_stub(top))
		return "the backend stub in .terraform, not the state";
	if (has(top, TOP_VERSION) &&
	    (has(top, TOP_RESOURCES) || has(top, TOP_MODULES) ||
	     has(top, TOP_SERIAL) || has(top, TOP_LINEAGE))) {
		document->kind = DOCUMENT_STATE;
		return "a state, not a plan";
	}
	if (has(top, TOP_RESOURCE_CHANGES) || has(top, TOP_PLANNED_VALUES)) {
		document->kind = DOCUMENT_PLAN;
		return "a plan, not a state";
	}
	if (has(top, TOP_FORMAT_VERSION)) {
		document->kind = DOCUMENT_SHOWN_STATE;
		return "what 'terraform show -json' prints of a state, which "
		       "is neither the state itself nor a plan";
	}
	return "JSON, but neither a Terraform state nor a plan";
}

int document_read(struct arena *arena, struct str text, unsigned wanted,
		  const struct watchlist *watchlist, struct document *document,
		  struct error *err)
{
	const char *start = str_trim(text).ptr, *what;
	struct outline all;

	*document = (struct document){ .text = text };
	if (watchlist)
		document->watchlist = *watchlist;
	if (document_check_start(text, err) < 0)
		return -1;
	if (*start != '{')
		return error_at(err, start, "this is not a JSON object; %s",
				remedy(wanted));
	if (read_outline(arena, document, &all, err) < 0)
		return -1;
	document->top = all.children;
	what = classify(document);
	if (all.child_count > 1 && !has(document->top, TOP_LOG_LEVEL))
		return error_at(err, all.children[1].text.ptr,
				"a second JSON value starts here, so these are "
				"records, log lines or several files; %s",
				remedy(wanted));
	if (!(document->kind & wanted))
		return error_at(err, start, "this is %s; %s", what,
				remedy(wanted));
	if (str_end(document->top->text) != str_end(str_trim(text)))
		return error_at(err, str_end(document->top->text),
				"there is more after the JSON object; %s",
				remedy(wanted));
	return document->kind == DOCUMENT_STATE ? classify_state(document, err)
						: 0;
}

int resource_from_json(struct arena *arena, const struct outline *outline,
		       const uint32_t ids[3], struct addr *addr,
		       struct error *err)
{
	addr->mode = mode_from_name(
		json_string_of(arena, outline_get(outline, ids[0])));
	addr->type = json_string_of(arena, outline_get(outline, ids[1]));
	addr->name = json_string_of(arena, outline_get(outline, ids[2]));
	if (addr->mode == MODE_MODULE)
		return error_at(err, outline->text.ptr,
				"a resource needs a \"mode\" of \"managed\" or "
				"\"data\"");
	if (!is_stored_name(addr->type) || !is_stored_name(addr->name))
		return error_at(err, outline->text.ptr,
				"a resource needs a \"type\" and a \"name\" "
				"made of letters, digits, _ and -");
	return 0;
}
