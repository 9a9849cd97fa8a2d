#include "match/match.h"

#include "json/text.h"
#include "match/candidates.h"
#include "match/parking.h"
#include "match/solve.h"
#include "record/write.h"

struct reporter {
	struct matcher *m;
	struct buf *out;
	struct leftovers leftovers;
	/* by old object; NULL if it does not move */
	const struct addr **targets;
	struct map touched; /* resources and modules that a move names */
};

/*
 * Terraform itself moves between no key and [0], unless a block names the
 * resource.
 */
static bool is_implicit(const struct planned *change)
{
	const struct addr *a = change->previous, *b = &change->addr;

	return !addr_compare_resource(a, b) &&
	       (a->key.kind == KEY_NONE || b->key.kind == KEY_NONE) &&
	       (key_equal(a->key, INT_KEY(0)) || key_equal(b->key, INT_KEY(0)));
}

/*
 * "from" is where the state has it; "planned_from", where existing blocks put
 * it.
 */
static void begin_record(struct reporter *r, const char *action,
			 const struct node *old, const struct addr *to)
{
	const struct planned *change = old->change;

	change_record_begin(r->out, &r->m->sign, action,
			    change->previous ? change->previous : &change->addr,
			    to);
	if (change->previous && !is_implicit(change)) {
		json_member(r->out, "planned_from");
		addr_to_json(r->out, &r->m->sign, &change->addr);
	}
}

static struct str resource_text(struct reporter *r, struct addr addr)
{
	addr.key = NO_KEY;
	r->m->sign.len = 0;
	addr_format(&r->m->sign, &addr);
	return buf_str(&r->m->sign);
}

static struct str outermost_call(const struct addr *addr)
{
	return addr->module->depth ? addr->module->steps->name : NO_STR;
}

static void touch(struct reporter *r, const struct addr *addr)
{
	map_add(&r->touched, resource_text(r, *addr));
	if (addr->module->depth)
		map_add(&r->touched, outermost_call(addr));
}

static void find_targets(struct reporter *r)
{
	struct matcher *m = r->m;
	struct parking parking = { m,
				   { .arena = m->arena },
				   { .arena = m->arena } };

	for (size_t i = 0; i < m->objects[BEFORE].list.count; i++) {
		const struct node *old = m->objects[BEFORE].list.items[i];

		if (is_displaced(old)) {
			struct addr place = park(&parking, old);

			r->targets[i] =
				arena_copy(m->arena, &place, sizeof(place));
		} else if (old->partner && old->partner != old->namesake) {
			r->targets[i] = &old->partner->addr;
		} else {
			continue;
		}
		touch(r, &old->addr);
		touch(r, r->targets[i]);
	}
}

/*
 * A move that Terraform would make by itself must be spelled out once ours name
 * its resource or fill its module: otherwise Terraform gives it up.
 */
static bool needs_spelling_out(struct reporter *r, const struct planned *change)
{
	return change->previous &&
	       (map_get(&r->touched, resource_text(r, change->addr)) ||
		(change->addr.module->depth &&
		 !module_equal(change->previous->module, change->addr.module) &&
		 map_get(&r->touched, outermost_call(&change->addr))));
}

static void write_move(struct reporter *r, const struct node *old,
		       const struct addr *to)
{
	static const char *const reasons[] = { "values", "name", "module",
					       "index", "reference" };

	begin_record(r, "move", old, to);
	buf_printf(r->out, ",\"why\":\"%s\"",
		   old->partner ? reasons[old->why] : "parked");
	if (old->partner && old->like && old->why >= WHY_INDEX) {
		struct addr leader = addr_with_last_key(
			r->m->arena, &old->like->addr, NO_KEY);

		json_member(r->out, "like");
		addr_to_json(r->out, &r->m->sign, &leader);
	}
	if (old->partner)
		write_changed(r->out, r->m, old, old->partner, false);
	buf_puts(r->out, "}\n");
}

/* Returns whether the object is left unmatched. */
static bool write_old(struct reporter *r, const struct node *old,
		      const struct addr *to)
{
	if (to) {
		write_move(r, old, to);
	} else if (is_left_over(old, BEFORE)) {
		begin_record(r, "unmatched", old, NULL);
		leftovers_write_candidates(r->out, &r->leftovers, old, BEFORE);
		buf_puts(r->out, "}\n");
		return true;
	} else if (needs_spelling_out(r, old->change)) {
		begin_record(r, "move", old, &old->addr);
		buf_puts(r->out, ",\"why\":\"planned\"}\n");
	}
	return false;
}

static void write_new(struct reporter *r, const struct node *after)
{
	if (!is_left_over(after, AFTER))
		return;
	change_record_begin(r->out, &r->m->sign, "unmatched", NULL,
			    &after->addr);
	leftovers_write_candidates(r->out, &r->leftovers, after, AFTER);
	buf_puts(r->out, "}\n");
}

static size_t report(struct matcher *m, struct buf *out)
{
	const struct nodes *old = &m->objects[BEFORE],
			   *after = &m->objects[AFTER];
	struct reporter r = { m,
			      out,
			      leftovers_index(m),
			      NEW(m->arena, const struct addr *,
				  old->list.count),
			      { .arena = m->arena } };
	size_t unmatched = 0;

	find_targets(&r);
	for (size_t i = 0, j = 0;
	     i < old->list.count || j < after->list.count;) {
		if (j == after->list.count ||
		    (i < old->list.count &&
		     old->list.items[i]->change <=
			     after->list.items[j]->change)) {
			unmatched +=
				write_old(&r, old->list.items[i], r.targets[i]);
			i++;
		} else {
			write_new(&r, after->list.items[j++]);
		}
	}
	return unmatched;
}

size_t match_plan(struct buf *out, const struct plan *plan,
		  const struct match_options *options)
{
	struct matcher m = { .arena = out->arena,
			     .plan = plan,
			     .options = options };
	size_t unmatched;

	m.collections = m.paths = m.tallies = m.by_word = m.leaders =
		m.referrers = (struct map){ .arena = m.arena };
	m.sign.arena = m.arena;
	model_build(&m);
	kinds_build(&m);
	solve(&m);
	unmatched = report(&m, out);
	arena_release(&m.scratch);
	return unmatched;
}
