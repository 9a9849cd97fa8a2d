#ifndef TF_TERRAFORM_PROBE_H
#define TF_TERRAFORM_PROBE_H

#include "config/config.h"
#include "plan/plan.h"

/*
 * Terraform is the only evaluator. To learn values, the mirror's copy of a
 * module gets a terraform_data whose input they are, and the plan then shows
 * them for each instance of that module. That needs Terraform 1.4.
 */

/* What is asked in one module: expressions that may stand anywhere in it. */
struct probe {
	struct strings questions;
};

/* Start with `{ .by_folder = { .arena = a } }`. */
struct probes {
	struct map by_folder;
};

/* The answers in one instance of a module. */
struct reading {
	const struct module *module;
	/*
	 * An array, in the order of the questions. What is not yet known is
	 * null or absent. What is sensitive is null, and has its true kind as
	 * its `flags`.
	 */
	const struct json *answers;
};

VEC_TYPE(readings, struct reading);

#define PROBE_FILE "zz_tfrekey_probes.tf"

/*
 * The text of that file for one folder; absent if it has no probe.
 *
 * A probe is a pending change, and so defers the data sources that depend on
 * its module. The plan after the edit must defer the same ones, so it gets the
 * probe too. But there the probe is `as_blank`, with no questions, since the
 * edit may have removed what they name.
 */
struct str probes_text(struct arena *arena, const struct probes *probes,
		       const struct folder *folder, bool as_blank);

/* Take the probes' own changes out of the plan, and give what they show. */
struct readings probes_take(struct arena *arena, struct plan *plan);

#endif
