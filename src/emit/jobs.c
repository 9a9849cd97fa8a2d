/*
 * Gathers the moves and forgets of the records, works out how moves of modules
 * combine with moves inside them, and refuses records that contradict each
 * other or would overwrite something.
 */

#include "emit/jobs.h"

#include "move/set.h"
#include "record/several.h"

/*
 * A map key for an address. It tells all of t.a from the one instance t.a,
 * which are printed alike.
 */
static struct str key_of(struct jobs *jobs, const struct addr *scope,
			 const struct job *within)
{
	jobs->key.len = 0;
	buf_add(&jobs->key, BYTES_OF(within));
	buf_putc(&jobs->key, scope->whole ? 'w' : 'i');
	addr_format(&jobs->key, scope);
	return buf_str(&jobs->key);
}

struct job *job_leaving(struct jobs *jobs, const struct addr *scope)
{
	return map_get(&jobs->sources, key_of(jobs, scope, NULL));
}

struct job *job_entering(struct jobs *jobs, const struct addr *scope,
			 const struct job *within)
{
	return map_get(&jobs->targets, key_of(jobs, scope, within));
}

const char *change_text(struct arena *arena, const struct addr *from,
			const struct addr *to)
{
	return to ? arena_printf(arena, "%s -> %s", addr_text(arena, from),
				 addr_text(arena, to))
		  : arena_printf(arena, "forgetting %s",
				 addr_text(arena, from));
}

static int compare_jobs(const void *left, const void *right)
{
	const struct job *a = left, *b = right;
	int order = addr_compare(&a->from, &b->from);

	return order ? order : addr_compare(&a->final, &b->final);
}

static int refuse_two(struct error *err, const struct addr *one,
		      const char *verb, const struct addr *a,
		      const struct addr *b)
{
	return error_refuse(
		err, "%s has two %s, %s and %s; remove one of the records",
		addr_text(err->arena, one), verb, addr_text(err->arena, a),
		addr_text(err->arena, b));
}

static bool same_spelling(struct addr a, struct addr b)
{
	a.whole = b.whole;
	return addr_equal(&a, &b);
}

/*
 * Sort and index the moves. Drop repeats, and refuse a source with two targets.
 */
static int index_sources(struct jobs *jobs, struct error *err)
{
	struct job *all = jobs->items;
	size_t kept = 0;

	VEC_SORT(*jobs, compare_jobs);
	jobs->sources = (struct map){ .arena = jobs->arena };
	for (size_t i = 0; i < jobs->count; i++) {
		if (kept && same_spelling(all[kept - 1].from, all[i].from)) {
			if (!addr_equal(&all[kept - 1].final, &all[i].final))
				refuse_two(err, &all[i].from, "targets",
					   &all[kept - 1].final, &all[i].final);
			continue;
		}
		all[kept] = all[i];
		all[kept].position = kept;
		map_put(&jobs->sources, key_of(jobs, &all[i].from, NULL),
			&all[kept]);
		kept++;
	}
	jobs->count = kept;
	return error_status(err);
}

/* The move of the nearest resource, call or module instance around `scope`. */
static struct job *find_outer(struct jobs *jobs, struct addr scope)
{
	struct job *outer = NULL;

	for (scope = addr_enclosing(jobs->arena, &scope);
	     !outer && !addr_is_root(&scope);
	     scope = addr_enclosing(jobs->arena, &scope))
		outer = job_leaving(jobs, &scope);
	return outer;
}

/*
 * Index the moves and set each `outer`. Refuse t.a[0] -> t.c beside t.a -> t.b:
 * only a module instance can move while something in it moves separately.
 */
static int link_outers(struct jobs *jobs, struct error *err)
{
	if (index_sources(jobs, err) < 0)
		return -1;
	VEC_EACH_PTR (struct job *job, *jobs) {
		struct job *outer = find_outer(jobs, job->from);

		job->outer = outer;
		if (outer && (outer->from.mode != MODE_MODULE ||
			      !is_inside(&job->from, outer->from.module)))
			error_refuse(
				err,
				"%s moves both by itself and with all of %s; "
				"tfstate-rekey --dry-run --moves turns such "
				"records into one for each instance",
				addr_text(err->arena, &job->from),
				addr_text(err->arena, &outer->from));
	}
	return error_status(err);
}

/*
 * Apply the moves of the modules around the source to the target. The moves are
 * sorted from the outside in, so those of the modules are done already.
 */
static void find_final(struct arena *arena, struct job *job)
{
	const struct module_move *around =
		job->outer ? &job->outer->as_module : NULL;

	job->final = compose(arena, &job->from, &job->final, around);
	job->as_module = (struct module_move){ job->from.module,
					       job->final.module, around };
}

/*
 * Set `within` and `to`. What moves within a moving module does so first, under
 * the module's old name.
 */
static void find_first_step(struct arena *arena, struct job *job)
{
	const struct job *m = job->outer;

	while (m && !is_inside(&job->final, m->final.module))
		m = m->outer;
	job->within = m;
	job->to = m ? rebase(arena, job->final, m->final.module, m->from.module)
		    : job->final;
}

/* Fill in `finals`, by final address, and refuse a target with two sources. */
static int check_targets(struct jobs *jobs, struct map *finals,
			 struct error *err)
{
	VEC_EACH_PTR (struct job *job, *jobs) {
		void **first =
			map_at(finals, addr_str(jobs->arena, &job->final));

		if (*first)
			refuse_two(err, &job->final, "sources",
				   &((struct job *)*first)->from, &job->from);
		*first = job;
	}
	return error_status(err);
}

/*
 * `occupant` is from a record that is not a move, so an object is there. Unless
 * something moves that object away, refuse a move to its address or to a
 * resource or module around it.
 */
static void check_occupant(struct jobs *jobs, const struct map *finals,
			   const struct addr *occupant, struct error *err)
{
	struct addr scope = *occupant;

	if (job_leaving(jobs, &scope) || find_outer(jobs, scope))
		return;
	for (; !addr_is_root(&scope);
	     scope = addr_enclosing(jobs->arena, &scope)) {
		const struct job *job =
			map_get(finals, addr_str(jobs->arena, &scope));

		if (job && job->from.whole == scope.whole) {
			error_refuse(
				err,
				"%s cannot become %s while %s is there; "
				"add a move that parks the occupant at a free address",
				addr_text(err->arena, &job->from),
				addr_text(err->arena, &job->final),
				addr_text(err->arena, occupant));
			return;
		}
	}
}

static const struct addr *source_of(const struct change *change,
				    struct job_options options)
{
	return options.for_blocks ? block_source(change) : change->from;
}

/* Whether there is no address, or one that blocks are not written for. */
static bool is_left_out(const struct addr *addr, struct job_options options)
{
	return !addr || (options.for_blocks && addr->mode != MODE_MODULE &&
			 addr->mode != MODE_MANAGED);
}

static void check_occupants(struct jobs *jobs, const struct map *finals,
			    const struct changes *changes,
			    struct job_options options, struct error *err)
{
	VEC_EACH_PTR (const struct change *change, *changes) {
		const struct addr *there = options.reverse
						   ? change->to
						   : source_of(change, options);

		if (!is_move_or_forget(change) && !is_arrival(change) &&
		    !is_left_out(there, options) &&
		    !(options.reverse && str_is(change->action, "unmatched")))
			check_occupant(jobs, finals, there, err);
	}
}

static void refuse_declared(const struct job *job, const struct addr *declared,
			    struct error *err)
{
	if (is_forget(job->record)) {
		error_refuse(
			err,
			"the configuration still has %s, so no block can forget it; "
			"take it out of the configuration, or use -f sh",
			addr_text(err->arena, declared));
		return;
	}
	error_refuse(
		err,
		"%s -> %s: the configuration still has %s, so Terraform would "
		"fail with \"Moved object still exists\"",
		addr_text(err->arena, &job->from),
		addr_text(err->arena, &job->final),
		addr_text(err->arena, declared));
	err->hint = BLOCKS_CANNOT;
}

/*
 * Terraform rejects a moved or removed block whose `from` is still declared. An
 * address is known to be declared if a record creates it, or says so.
 */
static void check_sources(struct jobs *jobs, const struct changes *changes,
			  struct error *err)
{
	VEC_EACH_PTR (const struct change *change, *changes) {
		const struct addr *declared = change->from ? NULL : change->to;
		struct addr scope;

		if (change->from && change->is_still_declared)
			declared = block_source(change);
		if (!declared || (declared->mode != MODE_MANAGED &&
				  declared->mode != MODE_MODULE))
			continue;
		for (scope = *declared; !addr_is_root(&scope);
		     scope = addr_enclosing(jobs->arena, &scope)) {
			const struct job *job = job_leaving(jobs, &scope);

			if (job && !addr_equal(&job->from, &job->final)) {
				refuse_declared(job, declared, err);
				break;
			}
		}
	}
}

static void add_job(struct jobs *jobs, const struct addr *from,
		    const struct addr *to, const struct change *record)
{
	struct job job = { .from = *from, .final = *to, .record = record };

	job.from.whole = job.final.whole =
		addr_last_key(from).kind == KEY_NONE &&
		addr_last_key(to).kind == KEY_NONE;
	VEC_ADD(jobs->arena, *jobs, job);
}

/* A forget is treated as a move to a name that nothing has: see jobs.h. */
static void add_forgets(struct jobs *jobs, const struct changes *changes,
			struct job_options options, struct error *err)
{
	uint64_t salt = removals_salt(jobs->arena, changes);

	VEC_EACH_PTR (const struct change *change, *changes) {
		const struct addr *from = source_of(change, options);
		struct addr aside;

		if (!is_forget(change) || is_left_out(from, options))
			continue;
		if (options.reverse && !change->to_state.ptr)
			error_refuse(
				err,
				"nothing undoes the forgetting of %s; import it, or push the backup of the state",
				addr_text(err->arena, from));
		aside = removal_address(jobs->arena, from, salt);
		add_job(jobs, from, &aside, change);
	}
}

int jobs_make(struct arena *arena, const struct changes *changes,
	      struct job_options options, struct jobs *jobs, struct error *err)
{
	struct map finals = { .arena = arena };

	*jobs = (struct jobs){ .arena = arena,
			       .targets = { .arena = arena },
			       .key = { .arena = arena } };
	VEC_EACH_PTR (const struct change *move, *changes) {
		const struct addr *from = source_of(move, options);

		if (is_move(move) &&
		    move_check(from, move->to, options.for_blocks, err) == 0 &&
		    !is_left_out(from, options))
			add_job(jobs, from, move->to, move);
	}
	if (!options.reverse)
		add_forgets(jobs, changes, options, err);
	if (link_outers(jobs, err) < 0)
		return -1;
	VEC_EACH_PTR (struct job *job, *jobs)
		find_final(arena, job);
	if (options.reverse) {
		VEC_EACH_PTR (struct job *job, *jobs)
			*job = (struct job){ .from = job->final,
					     .final = job->from,
					     .record = job->record };
		add_forgets(jobs, changes, options, err);
		if (link_outers(jobs, err) < 0)
			return -1;
	}
	if (check_targets(jobs, &finals, err) < 0)
		return -1;
	check_occupants(jobs, &finals, changes, options, err);
	if (options.for_blocks && !options.reverse)
		check_sources(jobs, changes, err);
	VEC_EACH_PTR (struct job *job, *jobs) {
		find_first_step(arena, job);
		if (job->within && is_forget(job->within->record))
			error_refuse(
				err,
				"%s both moves and is forgotten with its module; remove one of the records",
				addr_text(arena, &job->from));
		map_put(&jobs->targets, key_of(jobs, &job->to, job->within),
			job);
	}
	return error_status(err);
}
