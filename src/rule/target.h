#ifndef TF_RULE_TARGET_H
#define TF_RULE_TARGET_H

#include "rule/rule.h"

/*
 * The address that a rule gives the subject of `bindings`, whose `key` is the
 * one that the rule made, if it makes one. The result may be in `scratch`.
 */
int rule_target(const struct rule *rule, struct bindings *bindings,
		struct arena *scratch, struct addr *to, struct error *err);

#endif
