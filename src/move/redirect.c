/*
 * Follows moved blocks. They are filed by their module and their `from`, so an
 * address is followed by looking up everything that contains it.
 */

#include "move/redirect.h"

#include "base/bounds.h"
#include "base/vec.h"

VEC_TYPE(same_source, struct redirect);

/* The addresses that one object passes through. */
struct route {
	struct arena *arena;
	const struct redirects *redirects;
	struct map seen;
	VEC(struct addr) stops;
};

/*
 * The map key for a block. A removed block has no instance keys, and covers
 * them all.
 */
static struct str source_text(struct arena *arena, const struct module *home,
			      const struct addr *from, bool is_removal)
{
	struct addr outer = addr_of_module(home);

	return str_printf(
		arena, "%s %d%d %s", addr_block_text(arena, &outer), is_removal,
		from->whole,
		(is_removal ? addr_block_text : addr_text)(arena, from));
}

/* With no key at either end, a block moves all the instances. */
void redirects_add(struct redirects *redirects, struct redirect redirect)
{
	struct arena *arena = redirects->by_source.arena;
	struct same_source *same;

	redirect.from.whole =
		addr_last_key(&redirect.from).kind == KEY_NONE &&
		(!redirect.to || addr_last_key(redirect.to).kind == KEY_NONE);
	same = MAP_ENSURE(
		&redirects->by_source,
		source_text(arena, redirect.home, &redirect.from, !redirect.to),
		struct same_source);
	VEC_ADD(arena, *same, redirect);
}

/* Where a moved block takes `addr`, which is its `from` or lies inside that. */
static struct addr target_of(struct arena *arena,
			     const struct redirect *redirect, struct addr addr)
{
	size_t depth = redirect->home->depth + redirect->from.module->depth;
	bool is_module = redirect->from.mode == MODE_MODULE;
	struct addr to = addr_within(
		arena, module_prefix(arena, addr.module, redirect->home->depth),
		*redirect->to);

	if (redirect->from.whole)
		to = addr_with_last_key(
			arena, &to,
			is_module ? addr.module->steps[depth - 1].key
				  : addr.key);
	if (!is_module)
		return to;
	addr.module = module_join(arena, to.module, addr.module, depth);
	return addr;
}

/*
 * Apply to `addr` the moved blocks, or the removed blocks, that `home` has for
 * `from`, and add each new address to the route. Return whether there was a
 * moved block.
 */
static bool follow_blocks(struct route *route, struct addr addr,
			  const struct module *home, const struct addr *from,
			  bool is_removal)
{
	struct str source = source_text(route->arena, home, from, is_removal);
	const struct same_source *same =
		map_get(&route->redirects->by_source, source);

	if (!same)
		return false;
	VEC_EACH_PTR (const struct redirect *redirect, *same) {
		struct addr to =
			redirect->to ? target_of(route->arena, redirect, addr)
				     : addr;

		if (route->redirects->on_use)
			route->redirects->on_use(redirect->context);
		if (to.module->depth <= MAX_MODULE_DEPTH &&
		    map_add(&route->seen, addr_str(route->arena, &to)) &&
		    redirect->to)
			VEC_ADD(route->arena, route->stops, to);
	}
	return same->items->to != NULL;
}

/*
 * Blocks in several modules may apply to one address. All orders are tried, so
 * that no block is overlooked. The result is the last address found from which
 * no moved block leads on.
 */
struct addr redirected(struct arena *arena, const struct redirects *redirects,
		       struct addr addr)
{
	struct route route = { arena, redirects, .seen = { .arena = arena } };

	VEC_ADD(arena, route.stops, addr);
	for (size_t i = 0; redirects->by_source.count && i < route.stops.count;
	     i++) {
		struct addr stop = route.stops.items[i];
		bool leads_on = false;

		for (size_t depth = 0; depth <= stop.module->depth; depth++) {
			const struct module *home =
				module_prefix(arena, stop.module, depth);

			for (struct addr scope =
				     addr_from_depth(arena, stop, depth);
			     !addr_is_root(&scope);
			     scope = addr_enclosing(arena, &scope)) {
				leads_on |= follow_blocks(&route, stop, home,
							  &scope, false);
				follow_blocks(&route, stop, home, &scope, true);
			}
		}
		addr = leads_on ? addr : stop;
	}
	return addr;
}
