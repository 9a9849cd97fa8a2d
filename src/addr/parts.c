/* Converts addresses into and out of a joined state or plan. */

#include "addr/parts.h"

const struct module *part_module(struct arena *arena, size_t part)
{
	struct step *step = NEW(arena, struct step, 1);
	struct buf name = { .arena = arena };

	buf_repeat(&name, '_', part + 1);
	step->name = buf_str(&name);
	return module_make(arena, step, 1);
}

struct addr addr_into_part(struct arena *arena, struct addr addr, size_t part)
{
	return addr_within(arena, part_module(arena, part), addr);
}

struct addr addr_out_of_part(struct arena *arena, struct addr addr)
{
	return addr_from_depth(arena, addr, 1);
}

struct str output_of_part(struct arena *arena, struct str name, size_t part)
{
	struct str call = part_module(arena, part)->text;

	return str_printf(arena, "%.*s.%.*s", STR_ARG(call), STR_ARG(name));
}

size_t addr_part(const struct addr *addr)
{
	return addr->module->steps->name.len - 1;
}
