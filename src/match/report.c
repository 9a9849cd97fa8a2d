/*
 * Writes the matcher's records, such as
 *
 *   {"action":"move","from":"t.a[0]","to":"t.a[\"x\"]","why":"values"}
 *
 * Serves report() of leftovers.h.
 */
#include "match/leftovers.h"

#include "json/text.h"
#include "match/rules.h"
#include "record/write.h"

struct reporter {
	struct matcher *m;
	struct buf *out, text;
	struct leftovers *leftovers;
};

static void begin_record(struct reporter *r, const char *action,
			 const struct outcome *outcome, const struct addr *to)
{
	const struct planned *change = outcome->before->change;

	arena_reset(&r->m->scratch);
	change_record_begin(r->out, &r->text, action, &outcome->from, to);
	if (planned_by_block(change)) {
		json_member(r->out, "planned_from");
		addr_to_json(r->out, &r->text, &change->addr);
	}
}

/*
 * Whether the object has the same keys as its leader both before and after the
 * move, in blocks with the same sets of keys.
 */
static bool keeps_index_of(const struct node *before, const struct node *leader)
{
	const struct node *after = before->partner, *led_to = leader->partner;

	/* --sure may have withheld the leader's own move. */
	return led_to && before->block->level_count &&
	       keyset_hash(before) == keyset_hash(leader) &&
	       keyset_hash(after) == keyset_hash(led_to);
}

/* The record's "why". `has_drifted` says that some known value differs. */
static const char *reason_for(const struct outcome *outcome, bool has_drifted)
{
	const struct node *before = outcome->before;

	if (outcome->kind != OUTCOME_MOVE)
		return outcome->kind == OUTCOME_PARK ? "parked" : "planned";
	if (before->rule->tier == TIER_NAMES && !has_drifted)
		return "values";
	if (before->follows_module)
		return "module";
	return before->like && keeps_index_of(before, before->like)
		       ? "index"
		       : before->rule->why;
}

/* Whether the module instance around `from` is there on the new side too. */
static bool is_in_living_module(const struct node *before,
				const struct addr *from)
{
	const struct scope *scope = before->scope;

	while (scope->path->depth + (from->mode == MODE_MODULE) >
	       from->module->depth)
		scope = scope->parent;
	return !scope->parent || scope->namesake;
}

/*
 * Whether the move has no keys, and the configuration still has its source.
 * Terraform takes such a moved block as one for the whole resource or call, and
 * rejects it while that is declared.
 */
static bool is_still_declared(struct matcher *m, const struct outcome *outcome)
{
	const struct planned *change = outcome->before->change;
	const struct addr *from =
		planned_by_block(change) ? &change->addr : &outcome->from;

	return addr_last_key(from).kind == KEY_NONE &&
	       addr_last_key(&outcome->to).kind == KEY_NONE &&
	       !addr_equal(from, &outcome->to) &&
	       config_find(m->config, from) &&
	       is_in_living_module(outcome->before, from);
}

static void write_move(struct reporter *r, const struct outcome *outcome)
{
	const struct node *before = outcome->before;
	struct paths changed = { 0 };

	begin_record(r, "move", outcome, &outcome->to);
	if (outcome->kind == OUTCOME_MOVE)
		changed = paths_that_differ(r->leftovers, before,
					    before->partner);
	buf_printf(r->out, ",\"why\":\"%s\"",
		   reason_for(outcome, changed.count > 0));
	if (outcome->kind == OUTCOME_MOVE && before->like &&
	    before->like->change) {
		struct addr leader =
			addr_whole(&r->m->scratch, &before->like->addr);

		json_member(r->out, "like");
		addr_to_json(r->out, &r->text, &leader);
	}
	if (changed.count)
		record_add_strings(r->out, "changed", changed.items,
				   changed.count);
	if (outcome->doubt)
		buf_printf(r->out, ",\"assumed\":true,\"doubt\":\"%s\"",
			   outcome->doubt);
	if (outcome->with_module) {
		json_member(r->out, "with_module");
		json_quote(r->out, outcome->with_module->text);
	}
	if (is_still_declared(r->m, outcome))
		buf_puts(r->out, ",\"still_declared\":true");
	buf_puts(r->out, "}\n");
}

static void end_with_candidates(struct reporter *r, const struct node *node)
{
	struct nodes nearest = nearest_to(r->leftovers, node);

	buf_puts(r->out, ",\"candidates\":[");
	VEC_EACH (const struct node *other, nearest) {
		bool is_before = node->side == BEFORE;
		struct paths changed = paths_that_differ(
			r->leftovers, is_before ? node : other,
			is_before ? other : node);

		json_separate(r->out);
		buf_puts(r->out, "{\"address\":");
		addr_to_json(r->out, &r->text, &other->change->addr);
		record_add_strings(r->out, "changed", changed.items,
				   changed.count);
		buf_putc(r->out, '}');
	}
	buf_puts(r->out, "]}\n");
}

static const char *why_unmatched(const struct node *before)
{
	if (before->is_withheld)
		return before->doubt
			       ? before->doubt
			       : "It needs the address that an assumed move gives up.";
	return before->is_gone ? "No new object can be this one."
			       : "Nothing singles out one new object.";
}

static void write_old(struct reporter *r, const struct outcome *outcome,
		      struct match_totals *totals)
{
	if (outcome->kind)
		write_move(r, outcome);
	totals->moves += outcome->kind == OUTCOME_MOVE;
	totals->assumed += outcome->kind == OUTCOME_MOVE && outcome->doubt;
	totals->unmatched += outcome->is_unmatched;
	if (outcome->is_unmatched) {
		begin_record(r, "unmatched", outcome, NULL);
		buf_printf(r->out, ",\"doubt\":\"%s\"",
			   why_unmatched(outcome->before));
		end_with_candidates(r, outcome->before);
	}
}

static void write_new(struct reporter *r, const struct node *after)
{
	if (!after->is_left_over)
		return;
	arena_reset(&r->m->scratch);
	change_record_begin(r->out, &r->text, "unmatched", NULL, &after->addr);
	buf_puts(r->out, ",\"doubt\":\"Nothing singles out one old object.\"");
	end_with_candidates(r, after);
}

struct match_totals report(struct buf *out, struct leftovers *leftovers,
			   const struct outcome *outcomes)
{
	struct matcher *m = leftovers->m;
	const struct nodes *befores = &m->objects[BEFORE],
			   *afters = &m->objects[AFTER];
	struct reporter r = { m, out, { .arena = m->arena }, leftovers };
	struct match_totals totals = { 0 };

	for (size_t i = 0, j = 0; i < befores->count || j < afters->count;) {
		if (j == afters->count ||
		    (i < befores->count &&
		     addr_compare(&befores->items[i]->change->addr,
				  &afters->items[j]->addr) <= 0))
			write_old(&r, &outcomes[i++], &totals);
		else
			write_new(&r, afters->items[j++]);
	}
	return totals;
}
