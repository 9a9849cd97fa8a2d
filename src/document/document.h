#ifndef TF_DOCUMENT_H
#define TF_DOCUMENT_H

#include "addr/addr.h"
#include "json/outline.h"

/* The JSON documents that Terraform writes, outlined in one pass. */

enum document_kind {
	DOCUMENT_STATE = 1, /* format 3 or 4 */
	DOCUMENT_PLAN = 2,
	DOCUMENT_SHOWN_STATE = 4, /* show -json of a state */
};

/*
 * The ids of the members in each kind of outline, for outline_get(). First, the
 * top-level object of any document.
 */
enum {
	TOP_VERSION,
	TOP_TERRAFORM_VERSION,
	TOP_SERIAL,
	TOP_LINEAGE,
	TOP_OUTPUTS,
	TOP_RESOURCES,
	TOP_CHECK_RESULTS,
	TOP_MODULES,
	TOP_BACKEND,
	TOP_ENCRYPTED_DATA,
	TOP_FORMAT_VERSION,
	TOP_VALUES,
	TOP_RESOURCE_CHANGES,
	TOP_PLANNED_VALUES,
	TOP_CONFIGURATION,
	TOP_ERRORED,
	TOP_COMPLETE,
	TOP_CHECKS,
	TOP_RESOURCE_DRIFT,
	TOP_OUTPUT_CHANGES,
	TOP_PRIOR_STATE,
	TOP_ACTION_INVOCATIONS,
	TOP_LOG_LEVEL,
};

/* An entry: one item of a state's "resources". */
enum {
	ENTRY_MODULE,
	ENTRY_MODE,
	ENTRY_TYPE,
	ENTRY_NAME,
	ENTRY_EACH,
	ENTRY_PROVIDER,
	ENTRY_INSTANCES,
};

/* An object: one item of an entry's "instances". */
enum {
	OBJECT_INDEX_KEY,
	OBJECT_SCHEMA_VERSION,
	OBJECT_ATTRIBUTES,
	OBJECT_SENSITIVE,
	OBJECT_IDENTITY_VERSION,
	OBJECT_PRIVATE,
	OBJECT_DEPENDENCIES,
	OBJECT_IDENTITY,
	OBJECT_STATUS,
	OBJECT_DEPOSED,
	OBJECT_PROVIDER,
	OBJECT_ATTRIBUTES_FLAT,
	OBJECT_DEPENDS_ON,
	OBJECT_CREATE_BEFORE_DESTROY,
};

/* An item of a plan's "resource_changes" or "resource_drift". */
enum {
	PLANNED_ADDRESS,
	PLANNED_PREVIOUS_ADDRESS,
	PLANNED_DEPOSED,
	PLANNED_PROVIDER_NAME,
	PLANNED_CHANGE,
};

/* The "change" of such an item. */
enum {
	CHANGE_ACTIONS,
	CHANGE_BEFORE,
	CHANGE_AFTER,
	CHANGE_AFTER_UNKNOWN,
	CHANGE_BEFORE_SENSITIVE,
	CHANGE_AFTER_SENSITIVE,
	CHANGE_IMPORTING,
	CHANGE_REPLACE_PATHS,
};

/* A plan's "prior_state". */
enum {
	PRIOR_VALUES
};

/* The "values" of a prior state, or of `terraform show -json` of a state. */
enum {
	VALUES_ROOT_MODULE
};

/* Their "root_module", or an item of a module's "child_modules". */
enum {
	SHOWN_MODULE_ADDRESS,
	SHOWN_MODULE_RESOURCES,
	SHOWN_MODULE_CHILDREN
};

/* An item of such a module's "resources". */
enum {
	SHOWN_MODE,
	SHOWN_TYPE,
	SHOWN_NAME,
	SHOWN_INDEX,
	SHOWN_VALUES,
	SHOWN_SENSITIVE,
	SHOWN_TAINTED,
	SHOWN_DEPOSED_KEY,
	SHOWN_ADDRESS,
};

/*
 * The names of top-level attributes, such as "tags", whose spans are noted
 * while a state is outlined, so that reading them later needs no second pass.
 * Other attributes can still be read, more slowly. Zeroed, it is empty.
 */
struct watchlist {
	struct json_known names[32];
	size_t count;
	bool (*notices)(struct str name); /* as in struct json_shape */
};

/* Does nothing if the name is there already, or if the list is full. */
void watchlist_add(struct watchlist *watchlist, struct str name);

/* The id of `name` in the outlines of attributes, or JSON_UNKNOWN. */
uint32_t watchlist_find(const struct watchlist *watchlist, struct str name);

struct document {
	enum document_kind kind;
	bool legacy; /* a state of format 3 */
	struct str text;
	const struct outline *top;
	struct watchlist watchlist;
};

/*
 * Outline `text`. `wanted` is a mask of document kinds; for any other input,
 * the error says what that input is. `watchlist` may be NULL. The result points
 * into `text`.
 */
int document_read(struct arena *arena, struct str text, unsigned wanted,
		  const struct watchlist *watchlist, struct document *document,
		  struct error *err);

/* Fail if `text` is empty, or has other lines ahead of a JSON object. */
int document_check_start(struct str text, struct error *err);

/* Fail unless the member is of that kind, null or absent. */
int document_expect(const struct outline *outline, uint32_t id,
		    enum json_kind kind, struct error *err);

/*
 * Read a resource's mode, type and name into `addr`. `ids` are those three
 * members of `outline`, in that order.
 */
int resource_from_json(struct arena *arena, const struct outline *outline,
		       const uint32_t ids[3], struct addr *addr,
		       struct error *err);

#endif
