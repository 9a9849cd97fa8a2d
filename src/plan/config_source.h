#ifndef TF_PLAN_CONFIG_SOURCE_H
#define TF_PLAN_CONFIG_SOURCE_H

#include "plan/configuration.h"

/* What the block is repeated over, in the end. */
struct config_source {
	uint64_t hash; /* 0 if that is not shown */
	const struct config_list
		*list; /* if it is just one, and the plan has its value */
};

struct config_source config_source(const struct config_block *block);

/* Whether its own count or for_each names a list of more items than `instances`. */
bool config_skips_items(const struct config_block *block, size_t instances);

#endif
