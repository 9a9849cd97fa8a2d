/*
 * moves_settle() of set.h: turns the claims into one checked target for each
 * instance. Modules are settled first, from the outside in, and then the
 * instances. Only then are collisions sought, so two objects can swap
 * addresses.
 */

#include "move/compose.h"
#include "move/set.h"

struct settler {
	struct moves *moves;
	struct relocation *result;
	/*
	 * For each module: its own move, or else that of the nearest ancestor.
	 */
	const struct module_move **around;
	struct arena scratch;
	/* From each target to the subject that goes there. */
	struct map taken;
	struct buf text;
	struct error *err;
};

static const struct module *destination(const struct settler *s,
					const struct state_module *module)
{
	const struct module *to = s->result->modules[module->position];

	return to ? to : module->path;
}

static bool is_claimed_away(const struct settler *s,
			    const struct state_module *module)
{
	const struct claim *claim = s->moves->modules[module->position];

	return claim && !module_equal(claim->to.module, module->path);
}

/*
 * Refuse rules that give one module instance two keys. If one rule moves
 * module.m[0] to module.m["a"], another may not move module.m[0].t.x to
 * module.m["b"].t.x.
 */
static void check_rival_key(struct settler *s, struct subject subject,
			    const struct claim *claim)
{
	const struct module *to = claim->to.module;
	const struct state_module *left = subject_home(subject);
	size_t shared = module_shared_steps(left->path, to);

	if (!claim->is_rule || shared == module_shared_names(left->path, to))
		return;
	while (left->path->depth > shared + 1)
		left = left->parent;
	if (is_claimed_away(s, left) &&
	    shared + (claim->to.mode == MODE_MODULE) < to->depth &&
	    !is_inside(&claim->to, destination(s, left)))
		error_refuse(
			s->err,
			"%s is claimed twice, by %s and, for %s, by %s; in the second rule, "
			"call the module by its old or its new address",
			addr_text(s->err->arena,
				  &(struct addr){ .module = left->path }),
			s->moves->modules[left->position]->origin,
			subject_text(s->err->arena, subject), claim->origin);
}

/* The module of a claim's target, once those around its subject have moved. */
static const struct module *settle_claim(struct settler *s,
					 struct subject subject,
					 const struct claim *claim)
{
	const struct module_move *around =
		s->around[subject_home(subject)->position];
	struct addr from = subject_addr(subject);

	if (!around)
		return claim->to.module;
	check_rival_key(s, subject, claim);
	return compose(s->moves->arena, &from, &claim->to, around).module;
}

/*
 * Whether the subject is forgotten. Without a claim, it shares the fate of its
 * module. A claim inside a module that another claim forgets is refused, unless
 * it forgets too or moves the subject out of that module.
 */
static bool settle_forgetting(struct settler *s, struct subject subject,
			      const struct claim *claim)
{
	const struct state_module *home = subject_home(subject);

	if (!claim)
		return s->result->is_module_forgotten[home->position];
	for (; !claim->forgets && home->parent &&
	       s->result->is_module_forgotten[home->position];
	     home = home->parent) {
		const struct claim *outer = s->moves->modules[home->position];

		if (outer && is_inside(&claim->to, home->path))
			error_refuse(
				s->err,
				"%s is claimed twice: by %s, and with its module, which "
				"is forgotten by %s; narrow one, or move it out",
				subject_text(s->err->arena, subject),
				claim->origin, outer->origin);
	}
	return claim->forgets;
}

/* Parents come before their children, so each parent is settled in time. */
static void settle_modules(struct settler *s)
{
	const struct state *state = s->moves->state;

	s->result->is_module_forgotten[0] = s->moves->is_extract;
	for (size_t i = 1; i < state->module_count; i++) {
		const struct state_module *module = state->modules[i];
		const struct module *to =
			s->result->modules[module->parent->position];
		const struct claim *claim = s->moves->modules[i];
		struct subject subject = { NULL, module };

		s->around[i] = s->around[module->parent->position];
		s->result->is_module_forgotten[i] =
			settle_forgetting(s, subject, claim);
		if (s->result->is_module_forgotten[i])
			continue;
		if (claim) {
			struct module_move move = { .from = module->path,
						    .outer = s->around[i] };

			move.to = to = settle_claim(s, subject, claim);
			s->around[i] =
				arena_copy(&s->scratch, &move, sizeof(move));
		} else if (to) {
			to = module_join(s->moves->arena, to, module->path,
					 module->path->depth - 1);
		}
		if (to && !module_equal(to, module->path))
			s->result->modules[i] = to;
	}
}

static void settle_instances(struct settler *s)
{
	const struct state *state = s->moves->state;

	for (size_t i = 0; i < state->instance_count; i++) {
		struct subject subject =
			subject_of_instance(&state->instances[i]);
		const struct claim *claim = s->moves->instances[i];
		struct addr from = subject_addr(subject),
			    to = claim ? claim->to : from;

		if (settle_forgetting(s, subject, claim)) {
			s->result->is_forgotten[i] = true;
			s->result->forgotten++;
			continue;
		}
		to.module = claim ? settle_claim(s, subject, claim)
				  : destination(s, subject.module);
		if (addr_equal(&from, &to))
			continue;
		if (claim && to.module == claim->to.module)
			s->result->instances[i] = &claim->to;
		else if (move_check(&from, &to, s->moves->may_retype, s->err) ==
			 0)
			s->result->instances[i] = addr_new(s->moves->arena, to);
		s->result->moved++;
	}
}

/*
 * Whether an instance directly in `module`, which may be NULL, remains in it.
 */
static bool holds_one_that_stays(const struct settler *s,
				 const struct state_module *module)
{
	for (size_t i = 0; module && i < module->resource_count; i++) {
		const struct resource *resource = &module->resources[i];

		for (size_t j = 0; j < resource->instance_count; j++) {
			const struct instance *own = &resource->instances[j];
			struct addr to = relocated(s->result, own);

			if (!is_forgotten(s->result, own) &&
			    module_equal(module->path, to.module))
				return true;
		}
	}
	return false;
}

/*
 * Give the address `to` to the subject. Refuse if something that stays there
 * occupies it, or if an earlier subject has taken it.
 */
static void take(struct settler *s, struct subject subject,
		 const struct addr *to, bool is_occupied)
{
	const struct claim *claim = moves_find(s->moves, subject);
	struct arena *arena = s->err->arena;
	struct subject *first;

	s->text.len = 0;
	addr_format(&s->text, to);
	first = MAP_ENSURE(&s->taken, buf_str(&s->text), struct subject);
	if (!is_occupied && !first->module) {
		*first = subject;
		return;
	}
	if (claim)
		moves_suspect(s->moves, subject, claim->origin);
	if (is_occupied)
		error_refuse(s->err,
			     "%s cannot become %s, which is occupied; move the "
			     "occupant too, or choose another address",
			     subject_text(arena, subject),
			     addr_text(arena, to));
	else
		error_refuse(
			s->err,
			"%s and %s would both become %s; give each a key of its own",
			subject_text(arena, *first),
			subject_text(arena, subject), addr_text(arena, to));
}

static void check_modules(struct settler *s)
{
	const struct state *state = s->moves->state;

	for (size_t i = 1; i < state->module_count; i++) {
		struct addr to = addr_of_module(s->result->modules[i]);

		if (to.module && s->moves->modules[i])
			take(s, (struct subject){ NULL, state->modules[i] },
			     &to,
			     holds_one_that_stays(
				     s, state_find_module(state, to.module)));
	}
}

static void check_instances(struct settler *s)
{
	const struct state *state = s->moves->state;
	const struct resource *there = NULL;

	s->taken = (struct map){ .arena = &s->scratch };
	for (size_t i = 0; i < state->instance_count; i++) {
		const struct addr *to = s->result->instances[i];
		const struct instance *occupant;

		if (!to)
			continue;
		if (!there || addr_compare_resource(&there->addr, to))
			there = state_find_resource(state, to);
		occupant = resource_find_instance(there, to->key);
		take(s, subject_of_instance(&state->instances[i]), to,
		     occupant && !is_forgotten(s->result, occupant) &&
			     !s->result->instances[instance_position(
				     state, occupant)]);
	}
}

/* The instances that one module call has after the moves. */
struct call {
	unsigned kinds; /* of key: a bit for each */
	bool moved, warned;
};

/* Warn if the moves leave a call with both module.m[0] and module.m["a"]. */
static void warn_of_mixed_calls(struct settler *s)
{
	const struct state *state = s->moves->state;
	struct map calls = { .arena = &s->scratch };

	for (size_t i = 1; i < state->module_count; i++) {
		struct addr to =
			addr_of_module(destination(s, state->modules[i]));
		struct addr bare = addr_whole(&s->scratch, &to);
		struct call *call;

		if (s->result->is_module_forgotten[i])
			continue;
		call = MAP_ENSURE(&calls, bare.module->text, struct call);
		call->kinds |= 1U << addr_last_key(&to).kind;
		call->moved |= is_claimed_away(s, state->modules[i]);
		if (call->warned || !call->moved ||
		    !(call->kinds & (call->kinds - 1)))
			continue;
		call->warned = true;
		error_warn(
			s->err,
			"%.*s is left with mixed kinds of key, such as indexes and names; "
			"Terraform will plan to destroy those that do not fit its count or for_each",
			STR_ARG(bare.module->text));
	}
}

int moves_settle(struct moves *moves, struct relocation *relocation,
		 struct error *err)
{
	const struct state *state = moves->state;
	struct settler s = { .moves = moves, .result = relocation, .err = err };

	*relocation = (struct relocation){
		.state = state,
		.instances = NEW(moves->arena, const struct addr *,
				 state->instance_count),
		.modules = NEW(moves->arena, const struct module *,
			       state->module_count),
		.is_forgotten = NEW(moves->arena, bool, state->instance_count),
		.is_module_forgotten =
			NEW(moves->arena, bool, state->module_count),
		.substitutions = moves->substitutions,
		.is_extract = moves->is_extract,
	};
	s.taken.arena = s.text.arena = &s.scratch;
	s.around = NEW(&s.scratch, const struct module_move *,
		       state->module_count);
	settle_modules(&s);
	settle_instances(&s);
	if (error_status(err) == 0)
		check_modules(&s);
	if (error_status(err) == 0)
		check_instances(&s);
	if (error_status(err) == 0)
		warn_of_mixed_calls(&s);
	if (error_status(err) == 0)
		substitutions_settle(moves, relocation, err);
	arena_release(&s.scratch);
	return error_status(err);
}
