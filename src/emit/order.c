#include "emit/order.h"

#include "emit/removal.h"

/* A job does two things, which happen together unless it goes by a spare. */
enum event {
	LEAVE,
	ARRIVE
};

struct wait {
	struct job *job;
	enum event event;
};

struct progress {
	VEC(struct wait) waiters[2]; /* on each of this job's events */
	size_t blockers[2];
	bool done[2], crowded;
	struct addr at;
};

struct planner {
	struct jobs *jobs;
	struct progress *progress;
	VEC(struct job *) ready, spare_ready;
	bool for_blocks;
	struct single_moves *moves;
	struct error *err;
};

static bool is_idle(const struct job *job)
{
	return addr_equal(&job->from, &job->to);
}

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

static void look_around_target(struct planner *p, struct job *job)
{
	size_t floor = job->carrier ? job->carrier->from.module->depth : 0;
	struct addr scope = job->to;

	for (; scope.mode != MODE_MODULE || scope.module->depth > floor;
	     scope = addr_around(p->jobs->arena, &scope)) {
		const struct job *first =
			job_entering(p->jobs, &scope, job->carrier);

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

static void look_around_source(struct planner *p, struct job *job)
{
	struct addr scope = job->from;
	bool stays_inside = false;

	for (scope = addr_around(p->jobs->arena, &scope); !addr_is_root(&scope);
	     scope = addr_around(p->jobs->arena, &scope)) {
		for (const struct job *carrier = job->outer;;
		     carrier = carrier->outer) {
			struct job *newcomer =
				job_entering(p->jobs, &scope, carrier);

			if (newcomer && !is_idle(newcomer)) {
				wait_for_room(p, newcomer, job);
				p->progress[job->position].crowded = true;
			}
			if (!carrier)
				break;
		}
	}
	for (struct job *outer = job->outer; outer; outer = outer->outer) {
		stays_inside |= outer == job->carrier;
		wait_for(p, outer, LEAVE, job, stays_inside ? ARRIVE : LEAVE);
		p->progress[job->position].crowded = true;
	}
}

static void find_waits(struct planner *p)
{
	p->progress = NEW(p->jobs->arena, struct progress, p->jobs->count);
	for (size_t i = 0; i < p->jobs->count; i++) {
		struct job *job = &p->jobs->items[i];

		p->progress[i].at = job->from;
		if (is_idle(job))
			continue;
		look_around_target(p, job);
		look_around_source(p, job);
	}
}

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

static void happen(struct planner *p, struct progress *progress,
		   enum event event)
{
	for (size_t i = 0;
	     !progress->done[event] && i < progress->waiters[event].count;
	     i++) {
		struct wait wait = progress->waiters[event].items[i];

		if (!--p->progress[wait.job->position].blockers[wait.event])
			enqueue(p, wait.job);
	}
	progress->done[event] = true;
}

static void step(struct planner *p, const struct job *job,
		 const struct addr *to)
{
	struct progress *progress = &p->progress[job->position];

	if (!addr_equal(&progress->at, to))
		VEC_ADD(p->jobs->arena, *p->moves,
			(struct single_move){ progress->at, *to, job->record,
					      false });
	progress->at = *to;
	happen(p, progress, LEAVE);
}

/* A spare key where it is; failing that, a spare name clear of all modules. */
static struct addr spare_for(struct planner *p, const struct job *job)
{
	struct arena *arena = p->jobs->arena;
	struct str name = str_from(
		arena_printf(arena, "tfrekey-spare-%zu", job->position));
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

int order_for_commands(struct jobs *jobs, struct single_moves *moves,
		       struct error *err)
{
	struct planner p = { .jobs = jobs, .moves = moves, .err = err };
	size_t next = 0, next_spare = 0;

	*moves = (struct single_moves){ 0 };
	find_waits(&p);
	for (size_t i = 0; i < jobs->count; i++)
		enqueue(&p, &jobs->items[i]);
	while (next < p.ready.count || next_spare < p.spare_ready.count) {
		bool direct = next < p.ready.count;
		struct job *job = direct ? p.ready.items[next++]
					 : p.spare_ready.items[next_spare++];
		struct progress *progress = &p.progress[job->position];

		if (direct) {
			step(&p, job, &job->to);
			happen(&p, progress, ARRIVE);
		} else if (!progress->done[LEAVE]) {
			struct addr spare = spare_for(&p, job);

			step(&p, job, &spare);
		}
	}
	for (size_t i = 0; i < jobs->count; i++)
		if (!p.progress[i].done[ARRIVE])
			return error_refuse(
				err,
				"no order of commands moves %s; use "
				"tfstate-rekey --moves, which makes all moves "
				"at once",
				addr_text(err->arena, &jobs->items[i].from));
	return 0;
}

int order_for_blocks(struct jobs *jobs, struct single_moves *moves,
		     struct error *err)
{
	struct planner p = {
		.jobs = jobs, .for_blocks = true, .moves = moves, .err = err
	};

	*moves = (struct single_moves){ 0 };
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
