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
	/* NULL if the plan is joined from several (plan/join.h). */
	const struct outline *top;
	struct str configuration, output_changes; /* raw */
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

/*
 * Wrap a member of an item of "output_changes", such as "after", as
 * {"value": ...}. An output can then be handled like an object.
 */
struct str output_member(struct arena *arena, const struct json *output,
			 const char *member);

/* As planned_values(), for an output in that form. */
struct value_source output_values(struct arena *arena,
				  const struct json *output, enum side side);

/* The secrets of all the plan's objects and outputs, on both sides. */
struct secrets *plan_secrets(struct arena *arena, const struct plan *plan);

/*
 * One side of the outputs that exist both before and after, as an object
 * {"NAME": VALUE} in `scratch`. Nothing is cleared for showing, and unknown
 * parts have VALUE_UNKNOWN.
 */
struct json *plan_outputs(struct arena *scratch, const struct plan *plan,
			  enum side side);

#endif
