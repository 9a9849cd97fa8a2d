/*
 * rules_apply() of rule.h: turns rules into claims. All selectors are matched
 * against the old state first. Then each rule makes a key and a target for each
 * instance that it selected. Rules with --like go last, because a follower
 * takes the new key of its leader, and a leader may itself be a follower.
 */

#include "rule/apply.h"

#include "base/unicode.h"

/* One rule at work. */
struct run {
	const struct rule *rule;
	VEC(struct chosen) chosen;
	/*
	 * The next {@n} for each target, by that target's text at position 0.
	 */
	struct map positions;
	enum {
		RUN_WAITING,
		RUN_STARTED,
		RUN_DONE,
		RUN_FAILED
	} progress;
};

struct applier {
	struct moves *moves;
	struct arena work, scratch;
	struct selection selection;
	struct leadership leadership;
	/* From each follower to the run of the --like rule that selected it. */
	struct map follower_runs;
	struct error *err;
};

static struct key old_key_of(struct subject subject)
{
	struct addr addr = subject_addr(subject);

	return addr_last_key(&addr);
}

static int choose(struct applier *a, struct run *run, bool missing_ok)
{
	struct subjects found = { 0 };

	if (select_or_refuse(&a->selection, &run->rule->selector, missing_ok,
			     &found, a->err) < 0)
		return -1;
	VEC_EACH (struct subject subject, found) {
		VEC_ADD(&a->work, run->chosen,
			(struct chosen){ .subject = subject,
					 .key = old_key_of(subject) });
		if (run->rule->like)
			map_put(&a->follower_runs, BYTES_OF(subject), run);
	}
	return 0;
}

/*
 * Set b->key to the key that the rule makes, or else to the old key. A rule
 * that goes by order ({@index}, {@n}) leaves a string key as it is, so
 * that running it twice changes nothing.
 */
static int make_key(struct applier *a, const struct rule *rule,
		    const struct chosen *chosen, struct bindings *b)
{
	bool by_order = template_has(rule->by, PART_INDEX) ||
			template_has(rule->by, PART_POSITION);
	struct buf text = { .arena = &a->scratch };

	b->key = chosen->key;
	if (by_order && b->old_key.kind == KEY_STRING)
		return 0;
	if (rule->like) {
		const struct claim *claim =
			moves_find(a->moves, chosen->leader);

		b->key = claim ? claim->key : old_key_of(chosen->leader);
	} else if (rule->by) {
		if (template_render(rule->by, b, &text, a->err) < 0)
			return -1;
		b->key = STRING_KEY(unicode_nfc(&a->scratch, buf_str(&text)));
	}
	return 0;
}

static int find_target(struct applier *a, struct run *run,
		       const struct chosen *chosen, struct bindings *b,
		       struct addr *to)
{
	const struct rule *rule = run->rule;
	int64_t *next;

	if (make_key(a, rule, chosen, b) < 0 ||
	    rule_target(rule, b, &a->scratch, to, a->err) < 0)
		return -1;
	if (!template_has(rule->to, PART_POSITION) &&
	    (!template_has(rule->by, PART_POSITION) ||
	     b->old_key.kind == KEY_STRING))
		return 0;
	/*
	 * {@n} counts the instances whose targets are otherwise the same. The
	 * target was just made with position 0, so it names that group. Take
	 * the group's next number, and make the target again.
	 */
	next = MAP_ENSURE(&run->positions, addr_str(&a->scratch, to), int64_t);
	b->position = (*next)++;
	if (make_key(a, rule, chosen, b) < 0)
		return -1;
	return rule_target(rule, b, &a->scratch, to, a->err);
}

/* Whether --drop takes the instance, or its leader, out of its list. */
static bool is_parked(const struct applier *a, const struct rule *rule,
		      const struct chosen *chosen)
{
	const struct claim *leader =
		rule->like ? moves_find(a->moves, chosen->leader) : NULL;

	return leader ? leader->parks : chosen->is_parked;
}

/* Work out where one selected instance goes, and add its claim. */
static int claim_one(struct applier *a, struct run *run,
		     const struct chosen *chosen)
{
	const struct rule *rule = run->rule;
	struct addr from = subject_addr(chosen->subject);
	struct claim claim = { .origin = rule->origin,
			       .is_rule = true,
			       .forgets = rule->text.forget };
	struct captures captures;
	struct bindings b = { .state = a->moves->state,
			      .subject = chosen->subject,
			      .captures = &captures,
			      .old_key = addr_last_key(&from) };

	arena_reset(&a->scratch);
	if (template_has(rule->by, PART_CAPTURE) ||
	    template_has(rule->to, PART_CAPTURE))
		selector_match(&rule->selector, &a->scratch, &from, &captures,
			       a->err);
	if (find_target(a, run, chosen, &b, &claim.to) < 0) {
		if (b.lacks_attribute)
			moves_suspect(a->moves, chosen->subject, rule->origin);
		return -1;
	}
	claim.to = addr_copy(a->moves->arena, claim.to, &from);
	claim.parks = is_parked(a, rule, chosen);
	if (template_has(rule->to, PART_KEY) &&
	    addr_last_key(&claim.to).kind == KEY_NONE)
		claim.key = key_copy(a->moves->arena, b.key);
	else
		claim.key = key_for_followers(&from, &claim.to);
	return moves_claim(a->moves, chosen->subject, &claim, a->err);
}

static int execute(struct applier *a, struct run *run);

/*
 * Find each follower's leader. If that is a follower too, run its rule first.
 */
static int await_leaders(struct applier *a, struct run *run)
{
	struct leaders *leaders = leaders_of(&a->leadership, run->rule, a->err);
	int status = 0;

	if (!leaders)
		return -1;
	VEC_EACH_PTR (struct chosen *chosen, run->chosen) {
		struct run *earlier;

		arena_reset(&a->scratch);
		if (leaders_find(leaders, run->rule, &a->scratch,
				 chosen->subject, &chosen->leader,
				 a->err) < 0) {
			status = -1;
			continue;
		}
		earlier = map_get(&a->follower_runs, BYTES_OF(chosen->leader));
		if (earlier && earlier->progress == RUN_STARTED)
			return error_refuse(
				a->err,
				"%s follows %s, in a circle of followers; give "
				"the leader its key with --by or --keys",
				subject_text(a->err->arena, chosen->subject),
				subject_text(a->err->arena, chosen->leader));
		if (earlier && execute(a, earlier) < 0)
			return -1;
	}
	return status;
}

/* Run a rule, unless it has run already. */
static int execute(struct applier *a, struct run *run)
{
	const struct rule *rule = run->rule;
	int status = 0;

	if (run->progress != RUN_WAITING)
		return run->progress == RUN_DONE ? 0 : -1;
	run->progress = RUN_STARTED;
	if ((rule->has_keys || rule->shift) && run->chosen.count)
		status = lists_apply(rule, run->chosen.items, run->chosen.count,
				     a->err);
	else if (rule->like && run->chosen.count)
		status = await_leaders(a, run);
	if (status == 0)
		VEC_EACH_PTR (const struct chosen *chosen, run->chosen)
			status |= claim_one(a, run, chosen);
	run->progress = status == 0 ? RUN_DONE : RUN_FAILED;
	return status;
}

int rules_apply(struct moves *moves, struct rule *const *rules, size_t count,
		bool missing_ok, struct error *err)
{
	struct applier a = { .moves = moves, .err = err };
	struct run *runs = NEW(&a.work, struct run, count);

	a.selection =
		(struct selection){ .arena = &a.work, .state = moves->state };
	a.leadership.selection = &a.selection;
	a.follower_runs.arena = &a.work;
	for (size_t i = 0; i < count; i++) {
		runs[i].rule = rules[i];
		runs[i].positions.arena = &a.work;
		if (choose(&a, &runs[i], missing_ok) < 0)
			runs[i].progress = RUN_FAILED;
	}
	for (size_t i = 0; i < count; i++)
		if (!rules[i]->like)
			execute(&a, &runs[i]);
	for (size_t i = 0; i < count; i++)
		execute(&a, &runs[i]);
	arena_release(&a.scratch);
	arena_release(&a.work);
	return error_status(err);
}
