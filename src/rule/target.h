#ifndef TF_RULE_TARGET_H
#define TF_RULE_TARGET_H

#include "rule/rule.h"

/* The new address of an instance, from a rule's --to and its key. */

/*
 * The address that `rule` gives the instance of `bindings`. Their `key` must be
 * the one that the rule made, or else the old one. The result may be in
 * `scratch`.
 */
int rule_target(const struct rule *rule, struct bindings *bindings,
		struct arena *scratch, struct addr *to, struct error *err);

#endif
