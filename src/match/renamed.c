/*
 * Finds module instances that are renamed while an object inside is renamed
 * too, as from module.a.t.x to module.b.t.y. Serves note_renamed_modules() of
 * outcome.h.
 */
#include "match/outcome.h"

#include "move/compose.h"

/* What is known of the outermost module instance that some object leaves. */
struct renaming {
	const struct module *to;
	/* Moving the whole module would do more than the records say. */
	bool is_spoiled;
};

struct renamer {
	struct matcher *m;
	struct map renamings; /* by the old instance */
	struct map sources;   /* the old instance, by the new one */
};

static struct renaming *renaming_of(struct renamer *r,
				    const struct module *from)
{
	return MAP_ENSURE(&r->renamings, from->text, struct renaming);
}

/* Whether the address also changes below the module at `depth`. */
static bool changes_inside(struct arena *scratch, const struct outcome *outcome,
			   size_t depth)
{
	struct addr was = addr_from_depth(scratch, outcome->from, depth);
	struct addr is = addr_from_depth(scratch, outcome->to, depth);

	return !addr_equal(&was, &is);
}

/*
 * The depth of the first module that differs at the two ends. 0 if there is
 * none, or unless this is a sure move of an object that the plan leaves in
 * place.
 */
static size_t parting_depth(const struct outcome *outcome)
{
	const struct module *from = outcome->from.module,
			    *to = outcome->to.module;
	size_t depth;

	if (outcome->kind != OUTCOME_MOVE || outcome->doubt ||
	    outcome->before->change->previous)
		return 0;
	depth = module_shared_steps(from, to) + 1;
	return depth <= from->depth && depth <= to->depth ? depth : 0;
}

/*
 * If the object is renamed inside a module instance that is renamed too, note
 * that the instance may move whole. That needs its old call to be gone, or to
 * have another kind of key now.
 */
static void propose(struct renamer *r, struct outcome *outcome)
{
	size_t depth = parting_depth(outcome);
	const struct module *from, *to;
	struct addr call;

	arena_reset(&r->m->scratch);
	if (!depth || !changes_inside(&r->m->scratch, outcome, depth))
		return;
	from = module_prefix(r->m->arena, outcome->from.module, depth);
	to = module_prefix(r->m->arena, outcome->to.module, depth);
	call = addr_of_module(from);
	outcome->with_module = from;
	renaming_of(r, from)->to = to;
	renaming_of(r, from)->is_spoiled |=
		module_same_call(from, to)
			? from->steps[depth - 1].key.kind ==
				  to->steps[depth - 1].key.kind
			: config_find(r->m->config, &call) != NULL;
	map_put(&r->sources, to->text, from);
}

/*
 * Spoil each renaming that would take this object along wrongly: its pair is
 * assumed or leads elsewhere, or it has none and the new module declares its
 * block.
 */
static void check_source(struct renamer *r, const struct outcome *outcome)
{
	struct arena *arena = &r->m->scratch;
	const struct module *home = outcome->from.module;
	const struct node *before = outcome->before;

	for (size_t depth = 1; depth <= home->depth; depth++) {
		const struct module *from = module_prefix(arena, home, depth);
		struct renaming *renaming = map_get(&r->renamings, from->text);
		struct addr along;

		if (!renaming)
			continue;
		along = rebase(arena, outcome->from, from, renaming->to);
		if (before->partner)
			renaming->is_spoiled |=
				!before->is_sure ||
				!module_contains(renaming->to,
						 before->partner->addr.module);
		else
			renaming->is_spoiled |=
				config_find(r->m->config, &along) != NULL;
	}
}

/* Spoil a renaming if an object from elsewhere ends in its new instance. */
static void check_target(struct renamer *r, const struct outcome *outcome)
{
	const struct node *before = outcome->before;
	const struct module *home = before->partner
					    ? before->partner->addr.module
					    : outcome->from.module;

	for (size_t depth = 1; depth <= home->depth; depth++) {
		const struct module *from = map_get(
			&r->sources,
			module_prefix(&r->m->scratch, home, depth)->text);

		if (from && !module_contains(from, outcome->from.module))
			renaming_of(r, from)->is_spoiled = true;
	}
}

void note_renamed_modules(struct matcher *m)
{
	struct renamer r = { m, { .arena = m->arena }, { .arena = m->arena } };

	VEC_EACH_PTR (struct outcome *outcome, m->outcomes)
		propose(&r, outcome);
	if (!r.renamings.count)
		return;
	VEC_EACH_PTR (const struct outcome *outcome, m->outcomes) {
		arena_reset(&m->scratch);
		check_source(&r, outcome);
		check_target(&r, outcome);
	}
	VEC_EACH_PTR (struct outcome *outcome, m->outcomes)
		if (outcome->with_module &&
		    renaming_of(&r, outcome->with_module)->is_spoiled)
			outcome->with_module = NULL;
}
