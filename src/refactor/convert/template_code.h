#ifndef TF_REFACTOR_CONVERT_TEMPLATE_CODE_H
#define TF_REFACTOR_CONVERT_TEMPLATE_CODE_H

#include "refactor/convert/census.h"
#include "rule/template.h"

/*
 * The template of --by as an expression in terms of count.index, in no file. If
 * `reads_state`, the keys will come from a state, so that must hold what the code gives.
 * NULL after a refusal.
 */
const struct hcl *template_as_code(struct arena *arena,
				   const struct census *census,
				   const struct counting *counting,
				   const struct key_template *template,
				   bool reads_state, struct error *err);

#endif
