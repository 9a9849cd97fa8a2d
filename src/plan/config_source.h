#ifndef TF_PLAN_CONFIG_SOURCE_H
#define TF_PLAN_CONFIG_SOURCE_H

#include "plan/configuration.h"

/* A hash of what the block is repeated over, in the end; 0 if that is not shown. */
uint64_t config_source(const struct config_block *block);

#endif
