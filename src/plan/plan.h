#ifndef TF_PLAN_H
#define TF_PLAN_H

#include "addr/addr.h"
#include "base/side.h"
#include "document/document.h"
#include "value/value.h"

enum action {
	ACTION_KEEP,
	ACTION_CREATE,
	ACTION_DELETE,
	ACTION_UPDATE,
	ACTION_REPLACE,
	ACTION_OTHER, /* read, forget, import, and any yet to be invented */
};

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
	const struct outline *top;
	struct planned *changes;
	size_t count;
};

int plan_from_document(struct arena *arena, const struct document *document,
		       struct plan *plan, struct error *err);

/* The values on one side. What is sensitive on either side is marked. */
struct value_source planned_values(const struct planned *planned,
				   enum side side);

#endif
