/* Works out where a move ends when the modules around it move too. */

#include "move/compose.h"

/* The depth of the module that contains `addr`. */
static size_t home_depth(const struct addr *addr)
{
	return addr->module->depth - (addr->mode == MODE_MODULE);
}

bool is_inside(const struct addr *addr, const struct module *module)
{
	return module->depth <= home_depth(addr) &&
	       module_contains(module, addr->module);
}

struct addr rebase(struct arena *arena, struct addr addr,
		   const struct module *from, const struct module *to)
{
	addr.module = module_join(arena, to, addr.module, from->depth);
	return addr;
}

struct addr compose(struct arena *arena, const struct addr *source,
		    const struct addr *target, const struct module_move *around)
{
	size_t kept =
		around ? module_shared_steps(source->module, target->module)
		       : 0;

	for (const struct module_move *m = around; m; m = m->outer) {
		bool by_old_name = is_inside(target, m->from);

		/*
		 * A target that has the module's new name is final. If module.a
		 * moves into module.a.module.b, a target can fit both names,
		 * and then the longer is meant.
		 */
		if (is_inside(target, m->to) &&
		    (!by_old_name || m->to->depth > kept ||
		     m->to->depth > home_depth(source)))
			break;
		if (by_old_name)
			return rebase(arena, *target, m->from, m->to);
	}
	return *target;
}
