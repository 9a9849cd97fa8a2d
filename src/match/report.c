/*
 * Makes the matcher's records, which are written as
 *
 *   {"action":"move","from":"t.a[0]","to":"t.a[\"x\"]","why":"values"}
 *
 * Serves report() of outcome.h.
 */
#include "match/outcome.h"

#include "addr/parts.h"
#include "json/text.h"
#include "match/rules.h"
#include "record/write.h"

struct reporter {
	struct matcher *m;
	struct arena *arena;
	struct changes *records;
	/* The last address that was copied. The next may share its strings. */
	const struct addr *last;
};

/* A copy that outlives the plan. No address of a record is `whole`. */
static const struct addr *keep(struct reporter *r, struct addr addr)
{
	addr = addr_copy(r->arena, addr, r->last);
	addr.whole = false;
	r->last = addr_new(r->arena, addr);
	return r->last;
}

static struct str quoted(struct reporter *r, const char *text)
{
	struct buf json = { .arena = r->arena };

	json_quote(&json, str_from(text));
	return buf_str(&json);
}

/*
 * Whether an existing moved block moves the object. Terraform moves between no
 * key and [0] by itself only in a resource that is declared and has no for_each.
 */
static bool has_older_block(const struct matcher *m,
			    const struct planned *change)
{
	const struct config_block *block;

	if (!change->previous ||
	    (!m->plan->configuration.ptr && !is_joined(m->plan)))
		return planned_by_block(change);
	block = config_find(m->config, &change->addr);
	return planned_by_block(change) || !block || block->has_for_each;
}

static void add_paths(struct buf *json, struct paths paths)
{
	buf_putc(json, '[');
	VEC_EACH (struct str path, paths) {
		json_separate(json);
		json_quote(json, path);
	}
	buf_putc(json, ']');
}

/* Add a record for the caller to fill in. `outcome` may be NULL. */
static struct change *add_record(struct reporter *r, struct str action,
				 const struct outcome *outcome)
{
	struct change record = { .action = action };

	arena_reset(&r->m->scratch);
	if (outcome)
		record.from = keep(r, outcome->from);
	if (outcome && has_older_block(r->m, outcome->before->change))
		record.planned = keep(r, outcome->before->change->addr);
	VEC_ADD(r->arena, *r->records, record);
	return &r->records->items[r->records->count - 1];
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
		has_older_block(m, change) ? &change->addr : &outcome->from;

	return addr_last_key(from).kind == KEY_NONE &&
	       addr_last_key(&outcome->to).kind == KEY_NONE &&
	       !addr_equal(from, &outcome->to) &&
	       config_find(m->config, from) &&
	       is_in_living_module(outcome->before, from);
}

/*
 * If one object goes to another state, its id as JSON, for an import there;
 * else absent.
 */
static struct str transferred_id(struct reporter *r, const struct change *move,
				 const struct planned *change)
{
	struct value_source source = planned_values(change, BEFORE);
	struct json *values;

	if (!is_joined(r->m->plan) ||
	    addr_part(move->from) == addr_part(move->to) ||
	    !addr_equal(move->from, planned_source(change)))
		return NO_STR;
	values = value_parse(&r->m->scratch, &source);
	secrets_clear(all_secrets(r->m), &r->m->scratch, &source, values);
	return id_to_json(r->arena, values);
}

static void add_move(struct reporter *r, const struct outcome *outcome)
{
	const struct node *before = outcome->before;
	struct change *move = add_record(r, STR("move"), outcome);
	struct arena *scratch = &r->m->scratch;
	struct buf changed = { .arena = r->arena };
	struct paths paths = { 0 };

	move->to = keep(r, outcome->to);
	move->id = transferred_id(r, move, before->change);
	if (outcome->kind == OUTCOME_MOVE)
		paths = paths_that_differ(r->m, before, before->partner);
	if (paths.count) {
		add_paths(&changed, paths);
		move->changed = buf_str(&changed);
	}
	move->why = quoted(r, reason_for(outcome, paths.count > 0));
	if (outcome->kind == OUTCOME_MOVE && before->like &&
	    before->like->change) {
		struct addr leader = addr_whole(scratch, &before->like->addr);

		move->like = quoted(r, addr_text(scratch, &leader));
	}
	move->is_assumed = outcome->doubt != NULL;
	if (outcome->doubt)
		move->doubt = quoted(r, outcome->doubt);
	if (outcome->with_module)
		move->with_module =
			keep(r, addr_of_module(outcome->with_module));
	move->is_still_declared = is_still_declared(r->m, outcome);
}

/* The "candidates" of an unmatched object, as JSON. */
static struct str candidates_for(struct reporter *r, const struct node *node)
{
	struct nodes nearest = nearest_to(r->m, node);
	struct buf json = { .arena = &r->m->scratch }, text = json;

	buf_putc(&json, '[');
	VEC_EACH (const struct node *other, nearest) {
		json_separate(&json);
		buf_puts(&json, "{\"address\":");
		addr_to_json(&json, &text, &other->change->addr);
		json_member(&json, "changed");
		add_paths(&json,
			  node->side == BEFORE
				  ? paths_that_differ(r->m, node, other)
				  : paths_that_differ(r->m, other, node));
		buf_putc(&json, '}');
	}
	buf_putc(&json, ']');
	return str_copy(r->arena, buf_str(&json));
}

static const char *why_unmatched(const struct node *node)
{
	if (node->side == AFTER)
		return "Nothing singles out one old object.";
	if (node->is_withheld)
		return node->doubt
			       ? node->doubt
			       : "It needs the address that an assumed move gives up.";
	return node->is_gone ? "No new object can be this one."
			     : "Nothing singles out one new object.";
}

/* Add a record if the object is unmatched. A new one has no `outcome`. */
static void add_if_left_over(struct reporter *r, const struct node *node,
			     const struct outcome *outcome)
{
	struct change *record;

	if (!node->is_left_over)
		return;
	record = add_record(r, STR("unmatched"), outcome);
	record->to = outcome ? NULL : keep(r, node->addr);
	record->doubt = quoted(r, why_unmatched(node));
	record->candidates = candidates_for(r, node);
}

struct match_totals report(struct matcher *m, struct arena *arena,
			   struct changes *records)
{
	const struct nodes *afters = &m->objects[AFTER];
	const struct addr root = addr_of_module(&root_module);
	struct reporter r = { m, arena, records, &root };
	struct match_totals totals = { 0 };
	size_t next = 0;

	*records = (struct changes){ 0 };
	for (size_t i = 0; i < m->outcomes.count; i++) {
		const struct outcome *outcome = &m->outcomes.items[i];
		const struct node *before = m->objects[BEFORE].items[i];

		while (next < afters->count &&
		       addr_compare(&afters->items[next]->addr,
				    &before->change->addr) < 0)
			add_if_left_over(&r, afters->items[next++], NULL);
		if (outcome->kind)
			add_move(&r, outcome);
		add_if_left_over(&r, before, outcome);
		totals.moves += outcome->kind == OUTCOME_MOVE;
		totals.assumed +=
			outcome->kind == OUTCOME_MOVE && outcome->doubt;
		totals.unmatched += before->is_left_over;
	}
	while (next < afters->count)
		add_if_left_over(&r, afters->items[next++], NULL);
	return totals;
}
