/* Turns the template of --by into an HCL expression. */
#ifndef TF_REFACTOR_CONVERT_TEMPLATE_CODE_H
#define TF_REFACTOR_CONVERT_TEMPLATE_CODE_H

#include "refactor/convert/census.h"
#include "rule/template.h"

/*
 * The template as an expression in terms of count.index; its nodes are in no
 * file. Set `reads_state` if the keys will come from a state, which must then
 * hold what the code gives. NULL after a refusal.
 */
const struct hcl *template_as_code(struct arena *arena,
				   const struct census *census,
				   const struct counting *counting,
				   const struct key_template *template,
				   bool reads_state, struct error *err);

#endif
