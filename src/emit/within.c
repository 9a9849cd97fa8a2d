/*
 * Makes records relative to a module. With --within module.app, the move
 * module.app[0].t.a -> module.app[0].t.b becomes t.a -> t.b. Every instance of
 * module.app that the records have an old address in must make that move.
 *
 * Its declarations are in order.h.
 */

#include "emit/order.h"
#include "record/several.h"

struct narrower {
	struct arena *arena;
	const struct selector *module;
	/*
	 * The set of module instances that have some record's source; and for
	 * each relative move, the instances that make it.
	 */
	struct map homes, moves;
	struct error *err;
};

/* `addr` relative to the instance `home`; NULL if it is not inside that. */
static const struct addr *relative(struct narrower *n, const struct addr *addr,
				   const struct module *home)
{
	if (!addr || !module_contains(home, addr->module) ||
	    (addr->mode == MODE_MODULE && addr->module->depth == home->depth))
		return NULL;
	return addr_new(n->arena,
			addr_from_depth(n->arena, *addr, home->depth));
}

/* The set of module instances that make a relative move. */
static struct map *homes_of(struct narrower *n, const struct change *move)
{
	const char *text = change_text(n->arena, move->from, move->to);
	struct map *homes = MAP_ENSURE(&n->moves, str_from(text), struct map);

	homes->arena = n->arena;
	return homes;
}

/*
 * Make a record relative to the module. Returns false if the record is to be
 * dropped, or is refused.
 */
static bool narrow(struct narrower *n, struct change *change)
{
	const struct addr *source = block_source(change);
	const struct addr *either = source ? source : change->to;
	const struct module *home = NULL;
	struct change inside = *change;

	inside.from = inside.to = inside.planned = inside.with_module = NULL;
	if (either &&
	    selector_covers(n->module, n->arena, either, n->err) > 0) {
		home = module_prefix(n->arena, either->module,
				     n->module->pattern.module->depth);
		inside.from = relative(n, source, home);
		inside.to = relative(n, change->to, home);
	}
	if (is_move_or_forget(change) && source->mode == MODE_DATA)
		return false;
	if (is_arrival(change) || is_transfer(change)) {
		error_refuse(
			n->err,
			"%s comes from another state, and only the root module can import; leave out --within",
			addr_text(n->arena, change->to));
		return false;
	}
	if (is_move_or_forget(change) &&
	    !(inside.from && (inside.to || !change->to))) {
		error_refuse(n->err,
			     "%s is not within one instance of %.*s; "
			     "leave out --within, or filter this record out "
			     "for another file",
			     change_text(n->arena, source, change->to),
			     STR_ARG(n->module->text));
		return false;
	}
	if (inside.from)
		map_add(&n->homes, home->text);
	if (inside.from && is_move_or_forget(change))
		map_add(homes_of(n, &inside), home->text);
	*change = inside;
	return inside.from || inside.to;
}

int changes_within(struct arena *arena, struct changes *changes,
		   const struct selector *module, struct error *err)
{
	struct narrower n = {
		arena, module, { .arena = arena }, { .arena = arena }, err
	};
	size_t kept = 0;

	VEC_EACH_PTR (struct change *change, *changes)
		if (narrow(&n, change))
			changes->items[kept++] = *change;
	changes->count = kept;
	VEC_EACH_PTR (const struct change *move, *changes)
		if (is_move_or_forget(move) &&
		    homes_of(&n, move)->count < n.homes.count)
			error_refuse(err,
				     "%s happens in only some instances "
				     "of %.*s, but a block inside it acts in "
				     "all; leave out --within",
				     change_text(arena, move->from, move->to),
				     STR_ARG(module->text));
	return error_status(err);
}
