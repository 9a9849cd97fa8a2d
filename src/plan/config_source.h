#ifndef TF_PLAN_CONFIG_SOURCE_H
#define TF_PLAN_CONFIG_SOURCE_H

#include "plan/configuration.h"

/*
 * Tells whether two blocks take their count or for_each from the same values.
 */

/*
 * A hash of the references that a block's count or for_each comes from, after
 * following variables, outputs and other blocks. It is 0 if the plan shows
 * none, or if `block` is NULL.
 */
uint64_t config_source(const struct config_block *block);

#endif
