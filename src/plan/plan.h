#ifndef TF_PLAN_H
#define TF_PLAN_H

#include "addr/addr.h"
#include "base/side.h"
#include "document/document.h"
#include "value/secrets.h"

/*
 * A plan, as `terraform show -json PLANFILE` prints it. The model points into
 * that text, which must outlive it.
 */

enum action {
	ACTION_KEEP,
	ACTION_CREATE,
	ACTION_DELETE,
	ACTION_UPDATE,
	ACTION_REPLACE,
	ACTION_FORGET,
	/* An import, whatever else is done to the object. */
	ACTION_IMPORT,
	/* Only for an `action` block, and never for an object. */
	ACTION_INVOKE,
	/* "read", and any action that a later Terraform may add. */
	ACTION_OTHER,
};

/* The action for a raw list such as ["delete","create"]. `text` is scratch. */
enum action action_from_json(struct buf *text, struct str raw);

/* One item of "resource_changes". */
struct planned {
	struct addr addr;
	/* The address in the state, if the plan moves the object; else NULL. */
	const struct addr *previous;
	enum action action;
	/* Raw JSON; empty if there is none. */
	struct str deposed, provider;

	const struct outline *change; /* with the CHANGE_ members */
};

/* The lists of changes are in the order of `state list`. */
struct plan {
	/* A joined plan has only its `parts` in place of these three. */
	const struct outline *top;
	struct str configuration, output_changes; /* raw */
	const struct plan *parts;
	size_t part_count;
	struct planned *changes;
	size_t count;
	/* Objects that the state has, but that the refresh found deleted. */
	struct planned *vanished;
	size_t vanished_count;
	/* The plan leaves objects out, as with -target or deferred changes. */
	bool is_partial;
	/* Planning ended with an error. */
	bool has_failed;
	/* It is of Terraform 1.4 or 1.5, which do not mark a plan that failed. */
	bool hides_failure;
};

/* Read a plan from a document of kind DOCUMENT_PLAN. */
int plan_from_document(struct arena *arena, const struct document *document,
		       struct plan *plan, struct error *err);

/* The same from text, which the plan points into. */
int plan_read(struct arena *arena, struct str text, struct plan *plan,
	      struct error *err);

/*
 * Treat the plans of several directories as one, to match objects that go from
 * one state to another. Each becomes a module of the result, as in addr/parts.h.
 * The result points into `parts`.
 */
struct plan plan_join(struct arena *arena, const struct plan *parts,
		      size_t count);

static inline bool is_joined(const struct plan *plan)
{
	return plan->parts != NULL;
}

/* Sort a list of changes into the order of `state list`. */
void planned_sort(struct planned *list, size_t count);

/* The object's address in the stored state. */
static inline const struct addr *planned_source(const struct planned *planned)
{
	return planned->previous ? planned->previous : &planned->addr;
}

/*
 * Whether a moved block moves the object. A move between no key and [0] does
 * not count, since Terraform makes that by itself.
 */
bool planned_by_block(const struct planned *planned);

/*
 * The object's values before or after the change. A value that is sensitive on
 * either side counts as marked.
 */
struct value_source planned_values(const struct planned *planned,
				   enum side side);

/* The secrets of all the plan's objects and outputs, on both sides. */
struct secrets *plan_secrets(struct arena *arena, const struct plan *plan);

#endif
