#ifndef TF_TERRAFORM_PROBE_H
#define TF_TERRAFORM_PROBE_H

#include "config/config.h"
#include "plan/plan.h"

/*
 * Terraform is the only evaluator. To learn a value, the mirror's copy of a module
 * gets a terraform_data whose input it is, and the plan then shows it for each
 * instance of that module. That needs Terraform 1.4.
 */
struct probe {
	const struct folder *folder;
	struct str
		count; /* an expression; absent for one value in each instance */
	struct str value; /* an expression, which may use count.index */
};

struct probes {
	VEC(struct probe) list;
};

/* What one probe gave in one instance of its module. */
struct reading {
	size_t probe;
	const struct module *module;
	int64_t index;
	const struct json *
		value; /* NULL if it is sensitive, or not known before an apply */
};

struct readings {
	VEC(struct reading) list; /* by module instance, probe and index */
};

#define PROBE_FILE "zz_tfrekey_probes.tf"

/*
 * The text of that file for one folder; absent if it has no probe. A pending change
 * defers the data sources that wait for its module. So that the second plan is like the
 * first, it gets the probes too, but `as_blanks`, since what they read may be gone.
 */
struct str probes_text(struct arena *arena, const struct probes *probes,
		       const struct folder *folder, bool as_blanks);

/* Take the probes' own changes out of the plan, and give what they show. */
struct readings probes_take(struct arena *arena, struct plan *plan);

#endif
