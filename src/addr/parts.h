#ifndef TF_ADDR_PARTS_H
#define TF_ADDR_PARTS_H

#include "addr/addr.h"

/*
 * To follow objects between several states or plans, those are joined into one.
 * Each original, called a part, becomes a module of the result: part 0 is
 * module._, part 1 is module.__, and so on. Such a name has no words that could
 * match those of another name. Users never see these addresses.
 */

const struct module *part_module(struct arena *arena, size_t part);

/* From x.y in part 0 to the joined address module._.x.y, and back. */
struct addr addr_into_part(struct arena *arena, struct addr addr, size_t part);
struct addr addr_out_of_part(struct arena *arena, struct addr addr);

/* The name in a joined plan of a part's output: module._.url for url. */
struct str output_of_part(struct arena *arena, struct str name, size_t part);

/* The number of the part that a joined address is in. */
size_t addr_part(const struct addr *addr);

#endif
