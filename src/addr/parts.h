#ifndef TF_ADDR_PARTS_H
#define TF_ADDR_PARTS_H

#include "addr/addr.h"

/*
 * To follow objects between several states or plans, those are joined into one.
 * Each is then a part: a module of the whole, with a name that has no words.
 * Users never see these addresses.
 */

const struct module *part_module(struct arena *arena, size_t part);

/* The address of the whole for one of a part, and the reverse. */
struct addr addr_into_part(struct arena *arena, struct addr addr, size_t part);
struct addr addr_out_of_part(struct arena *arena, struct addr addr);

/* The part that an address of the whole is in. */
size_t addr_part(const struct addr *addr);

#endif
