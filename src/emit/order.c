/*
 * Orders moves by a topological sort. Each move has two events: it leaves its
 * source, and it arrives at its target. An event may have to wait for an event
 * of another move. With t.a[0] -> t.a[1] and t.a[1] -> t.a[2], the first cannot
 * arrive until the second has left.
 *
 * Both events usually happen in one command. When every move is waiting, as in
 * a swap, one that is free to leave goes to a spare address, and arrives later:
 *
 *   mv t.a[0] t.a["tfrekey-spare-0"]
 *   mv t.a[1] t.a[0]
 *   mv t.a["tfrekey-spare-0"] t.a[1]
 *
 * Moved blocks have no order. For them the same waits are looked for, and those
 * that Terraform would get wrong are refused.
 */

#include "emit/order.h"

enum event {
	LEAVE,
	ARRIVE
};

struct wait {
	struct job *job;
	enum event event;
};

/* How far one move has come. Each array is indexed by `enum event`. */
struct progress {
	/* The events of other moves that wait for each event of this move. */
	VEC(struct wait) waiters[2];
	/* How many events each of this move's events still waits for. */
	size_t blockers[2];
	bool done[2];
	/*
	 * Something moves into or away from what is around its source, so a
	 * spare key there would be in the way, or be carried off.
	 */
	bool crowded;
	struct addr at; /* where it is now */
};

struct planner {
	struct jobs *jobs;
	struct progress *progress;
	/*
	 * The moves that can be made now; and those that can only leave, and
	 * that another is waiting for.
	 */
	VEC(struct job *) ready, spare_ready;
	bool for_blocks;
	struct single_moves *moves;
	struct error *err;
};

static bool is_idle(const struct job *job)
{
	return addr_equal(&job->from, &job->to);
}

/* Make `event` of `job` wait for the event `awaited` of `other`. */
static void wait_for(struct planner *p, struct job *job, enum event event,
		     const struct job *other, enum event awaited)
{
	VEC_ADD(p->jobs->arena, p->progress[other->position].waiters[awaited],
		(struct wait){ job, event });
	p->progress[job->position].blockers[event]++;
}

static const char *job_text(struct arena *arena, const struct job *job)
{
	return change_text(arena, &job->from,
			   is_forget(job->record) ? NULL : &job->to);
}

static void refuse_blocks(struct planner *p, const struct job *job,
			  const struct job *other, const char *trouble)
{
	struct arena *arena = p->err->arena;

	error_refuse(p->err, "%s%s%s: %s", job_text(arena, job),
		     job == other ? "" : " and ",
		     job == other ? "" : job_text(arena, other), trouble);
	p->err->hint = BLOCKS_CANNOT;
}

/* `job` cannot arrive until `occupant`, which may be NULL, has left. */
static void wait_for_room(struct planner *p, struct job *job,
			  const struct job *occupant)
{
	if (!occupant || is_idle(occupant))
		return;
	wait_for(p, job, ARRIVE, occupant, LEAVE);
	if (p->for_blocks)
		refuse_blocks(
			p, job, occupant,
			"Terraform follows blocks one after another, so these would chain or form a cycle");
}

/*
 * Look at the target and at each resource and module around it. A move that
 * starts there must leave first. A move that ends there must arrive first:
 * t.a -> t.b has to come before t.c -> t.b[3], or it would find t.b taken.
 */
static void wait_at_target(struct planner *p, struct job *job)
{
	size_t floor = job->within ? job->within->from.module->depth : 0;
	struct addr scope = job->to;

	for (; scope.mode != MODE_MODULE || scope.module->depth > floor;
	     scope = addr_enclosing(p->jobs->arena, &scope)) {
		const struct job *first =
			job_entering(p->jobs, &scope, job->within);

		wait_for_room(p, job, job_leaving(p->jobs, &scope));
		if (!first || first == job || is_idle(first))
			continue;
		wait_for(p, job, ARRIVE, first, ARRIVE);
		if (p->for_blocks &&
		    (first->to.mode != MODE_MODULE ||
		     (job->to.mode == MODE_MODULE &&
		      job->to.module->depth == first->to.module->depth)))
			refuse_blocks(
				p, job, first,
				"one moves a whole resource or module onto an instance that the other moves, "
				"and Terraform would only warn and then destroy it");
	}
}

/*
 * Look at each resource and module around the source. A move that ends there
 * must wait until this one has left. A module that moves away from there must
 * wait too: until this one has left it or, if this one stays inside, arrived.
 */
static void wait_at_source(struct planner *p, struct job *job)
{
	struct addr scope = job->from;
	bool stays_inside = false;

	for (scope = addr_enclosing(p->jobs->arena, &scope);
	     !addr_is_root(&scope);
	     scope = addr_enclosing(p->jobs->arena, &scope)) {
		for (const struct job *within = job->outer;;
		     within = within->outer) {
			struct job *newcomer =
				job_entering(p->jobs, &scope, within);

			if (newcomer && !is_idle(newcomer)) {
				wait_for_room(p, newcomer, job);
				p->progress[job->position].crowded = true;
			}
			if (!within)
				break;
		}
	}
	for (struct job *outer = job->outer; outer; outer = outer->outer) {
		stays_inside |= outer == job->within;
		wait_for(p, outer, LEAVE, job, stays_inside ? ARRIVE : LEAVE);
		p->progress[job->position].crowded = true;
	}
}

static void find_waits(struct planner *p)
{
	*p->moves = (struct single_moves){ 0 };
	p->progress = NEW(p->jobs->arena, struct progress, p->jobs->count);
	VEC_EACH_PTR (struct job *job, *p->jobs) {
		p->progress[job->position].at = job->from;
		if (is_idle(job))
			continue;
		wait_at_target(p, job);
		wait_at_source(p, job);
	}
}

/* Queue the move if it is free to leave. */
static void enqueue(struct planner *p, struct job *job)
{
	const struct progress *progress = &p->progress[job->position];

	if (progress->blockers[LEAVE])
		return;
	if (!progress->blockers[ARRIVE])
		VEC_ADD(p->jobs->arena, p->ready, job);
	else if (progress->waiters[LEAVE].count)
		VEC_ADD(p->jobs->arena, p->spare_ready, job);
}

/* Note that an event has happened, and queue the moves that it frees. */
static void fire(struct planner *p, struct progress *progress, enum event event)
{
	if (progress->done[event])
		return;
	VEC_EACH (struct wait wait, progress->waiters[event])
		if (!--p->progress[wait.job->position].blockers[wait.event])
			enqueue(p, wait.job);
	progress->done[event] = true;
}

/* Add a command that takes `job` from where it is to `to`. */
static void step(struct planner *p, const struct job *job,
		 const struct addr *to)
{
	struct progress *progress = &p->progress[job->position];

	if (!addr_equal(&progress->at, to))
		VEC_ADD(p->jobs->arena, *p->moves,
			(struct single_move){ progress->at, *to, job->record,
					      false });
	progress->at = *to;
	fire(p, progress, LEAVE);
}

/*
 * A temporary address: a spare key in the same resource or call if that is
 * safe, and otherwise a spare name in the root module.
 */
static struct addr spare_for(struct planner *p, const struct job *job)
{
	struct arena *arena = p->jobs->arena;
	struct str name = str_printf(arena, "tfrekey-spare-%zu", job->position);
	struct addr spare = job->from;
	struct step *only = NEW(arena, struct step, 1);

	if (!p->progress[job->position].crowded &&
	    (!job->from.whole || spare.mode == MODE_MODULE))
		return addr_with_last_key(arena, &spare, STRING_KEY(name));
	only->name = name;
	if (spare.mode == MODE_MODULE)
		return addr_of_module(module_make(arena, only, 1));
	return (struct addr){ .module = &root_module,
			      .mode = spare.mode,
			      .type = spare.type,
			      .name = name };
}

int order_as_commands(struct arena *arena, const struct changes *changes,
		      bool reverse, struct single_moves *moves,
		      struct error *err)
{
	struct jobs jobs;
	struct planner p = { .jobs = &jobs, .moves = moves, .err = err };
	size_t next = 0, next_spare = 0;

	if (jobs_make(arena, changes, (struct job_options){ reverse, false },
		      &jobs, err) < 0)
		return -1;
	find_waits(&p);
	VEC_EACH_PTR (struct job *job, jobs)
		enqueue(&p, job);
	while (next < p.ready.count || next_spare < p.spare_ready.count) {
		bool direct = next < p.ready.count;
		struct job *job = direct ? p.ready.items[next++]
					 : p.spare_ready.items[next_spare++];
		struct progress *progress = &p.progress[job->position];

		if (direct) {
			step(&p, job, &job->to);
			fire(&p, progress, ARRIVE);
		} else if (!progress->done[LEAVE]) {
			struct addr spare = spare_for(&p, job);

			step(&p, job, &spare);
		}
	}
	for (size_t i = 0; i < jobs.count; i++)
		if (!p.progress[i].done[ARRIVE])
			return error_refuse(
				err,
				"no order of commands moves %s; use "
				"tfstate-rekey --moves, which makes all moves "
				"at once",
				addr_text(err->arena, &jobs.items[i].from));
	return 0;
}

int order_for_blocks(struct jobs *jobs, struct single_moves *moves,
		     struct error *err)
{
	struct planner p = {
		.jobs = jobs, .for_blocks = true, .moves = moves, .err = err
	};

	find_waits(&p);
	VEC_EACH_PTR (const struct job *job, *jobs) {
		const struct module *from = job->from.module,
				    *to = job->to.module;
		size_t shared = module_shared_names(from, to);

		if (job->from.mode == MODE_MODULE && from->depth != to->depth &&
		    (shared == from->depth || shared == to->depth) &&
		    !err->fault)
			refuse_blocks(&p, job, job,
				      "a block cannot move a module into or "
				      "out of its own call");
		if (!is_idle(job))
			VEC_ADD(jobs->arena, *moves,
				(struct single_move){
					job->from, job->to, job->record,
					is_forget(job->record) && !job->outer &&
						has_no_keys(&job->from) });
	}
	return error_status(err);
}

/* The records, plus one move for each module that is some `with_module`. */
static struct changes with_modules(struct arena *arena,
				   const struct changes *changes)
{
	struct map seen = { .arena = arena };
	struct changes all = { 0 };

	VEC_EACH_PTR (const struct change *change, *changes) {
		const struct addr *from = change->with_module;
		struct addr to;

		VEC_ADD(arena, all, *change);
		if (!from || !is_move(change) || change->is_withheld ||
		    from->mode != MODE_MODULE ||
		    !is_inside(change->from, from->module) ||
		    change->to->module->depth < from->module->depth ||
		    !map_add(&seen, from->module->text))
			continue;
		to = addr_of_module(module_prefix(arena, change->to->module,
						  from->module->depth));
		VEC_ADD(arena, all, move_new(arena, *from, to));
	}
	return all;
}

static int make_blocks(struct arena *arena, const struct changes *changes,
		       bool reverse, struct single_moves *moves,
		       struct error *err)
{
	struct jobs jobs;

	if (jobs_make(arena, changes, (struct job_options){ reverse, true },
		      &jobs, err) < 0)
		return -1;
	return order_for_blocks(&jobs, moves, err);
}

int order_as_blocks(struct arena *arena, const struct changes *changes,
		    bool reverse, struct single_moves *moves, struct error *err)
{
	struct changes all = reverse ? *changes : with_modules(arena, changes);

	/*
	 * The module's block fails if names chain inside the module. Each
	 * instance then needs a block that leads straight to its final address.
	 */
	if (all.count > changes->count &&
	    make_blocks(arena, &all, false, moves, NO_ERRORS(arena)) == 0)
		return 0;
	return make_blocks(arena, changes, reverse, moves, err);
}
