/*
 * Makes records relative to a module. With --within module.app, the move
 * module.app[0].t.a -> module.app[0].t.b becomes t.a -> t.b. Every instance of
 * module.app that the records have an old address in must make that move.
 */

#include "emit/within.h"

#include "base/map.h"
#include "emit/jobs.h"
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

/* One relative move, and the module instances that make it. */
struct usage {
	struct map homes;
};

/* `addr` relative to the instance `home`; NULL if it is not inside that. */
static const struct addr *relative(struct narrower *n, const struct addr *addr,
				   const struct module *home)
{
	struct addr *result = NEW(n->arena, struct addr, 1);

	if (!addr || !module_contains(home, addr->module) ||
	    (addr->mode == MODE_MODULE && addr->module->depth == home->depth))
		return NULL;
	*result = *addr;
	result->module =
		module_join(n->arena, &root_module, addr->module, home->depth);
	return result;
}

static struct usage *usage_of(struct narrower *n, const struct change *move)
{
	const char *text = change_text(n->arena, move->from, move->to);
	struct usage *usage =
		MAP_ENSURE(&n->moves, str_from(text), struct usage);

	usage->homes.arena = n->arena;
	return usage;
}

/*
 * Make a record relative to the module. Returns false if the record is to be
 * dropped, or is refused.
 */
static bool narrow(struct narrower *n, struct change *change)
{
	const struct addr *source =
		change->planned ? change->planned : change->from;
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
		map_add(&usage_of(n, &inside)->homes, home->text);
	*change = inside;
	return inside.from || inside.to;
}

int changes_within(struct arena *arena, struct changes *changes,
		   const struct selector *module, struct error *err)
{
	struct narrower n = {
		arena, module, { .arena = arena }, { .arena = arena }, err
	};
	struct change *all = changes->items;
	size_t kept = 0;

	for (size_t i = 0; i < changes->count; i++)
		if (narrow(&n, &all[i]))
			all[kept++] = all[i];
	changes->count = kept;
	for (size_t i = 0; i < kept; i++)
		if (is_move_or_forget(&all[i]) &&
		    usage_of(&n, &all[i])->homes.count < n.homes.count)
			error_refuse(err,
				     "%s happens in only some instances "
				     "of %.*s, but a block inside it acts in "
				     "all; leave out --within",
				     change_text(arena, all[i].from, all[i].to),
				     STR_ARG(module->text));
	return error_status(err);
}
