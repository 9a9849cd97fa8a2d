#ifndef TF_PLAN_H
#define TF_PLAN_H

#include "addr/addr.h"
#include "base/side.h"
#include "document/document.h"
#include "value/secrets.h"

enum action {
	ACTION_KEEP,
	ACTION_CREATE,
	ACTION_DELETE,
	ACTION_UPDATE,
	ACTION_REPLACE,
	ACTION_FORGET,
	ACTION_IMPORT, /* with whatever else is done to it */
	ACTION_INVOKE, /* of an action block, and never of an object */
	ACTION_OTHER,  /* read, and any yet to be invented */
};

/* What a raw list of "actions" says. `text` is a buffer for it to reuse. */
enum action action_from_json(struct buf *text, struct str raw);

/* One item of "resource_changes". */
struct planned {
	struct addr addr;
	const struct addr *previous; /* where the state has it, if elsewhere */
	enum action action;
	struct str deposed, provider; /* raw; empty if there is none */

	const struct outline *change; /* with the CHANGE_ members */
};

/* Spans of `show -json` of a plan, in the order of `state list`. */
struct plan {
	const struct outline *top; /* NULL if it is joined from several */
	struct str configuration, output_changes; /* raw */
	struct planned *changes;
	size_t count;
	/* What the stored state has, but a refresh found deleted. */
	struct planned *vanished;
	size_t vanished_count;
	bool is_partial; /* it was made with -target, or has deferred parts */
	bool has_failed;
};

int plan_from_document(struct arena *arena, const struct document *document,
		       struct plan *plan, struct error *err);

/* The same from text, which the plan points into. */
int plan_read(struct arena *arena, struct str text, struct plan *plan,
	      struct error *err);

/* Sort a list of changes into the order of `state list`. */
void planned_sort(struct planned *list, size_t count);

/* Its address in the stored state. */
static inline const struct addr *planned_source(const struct planned *planned)
{
	return planned->previous ? planned->previous : &planned->addr;
}

/* Whether a moved block moves it. Terraform itself moves between no key and [0]. */
bool planned_by_block(const struct planned *planned);

/* The values on one side. What is sensitive on either side is marked. */
struct value_source planned_values(const struct planned *planned,
				   enum side side);

/* A member of an item of "output_changes", as an object with the one attribute "value". */
struct str output_member(struct arena *arena, const struct json *output,
			 const char *member);

/* Its values on one side, in that form. */
struct value_source output_values(struct arena *arena,
				  const struct json *output, enum side side);

/* The secrets of all its objects and outputs, on both sides. */
struct secrets *plan_secrets(struct arena *arena, const struct plan *plan);

/*
 * The outputs that exist on both sides, as one object in
 * `scratch`, with nothing cleared. Unknown parts are flagged.
 */
struct json *plan_outputs(struct arena *scratch, const struct plan *plan,
			  enum side side);

#endif
