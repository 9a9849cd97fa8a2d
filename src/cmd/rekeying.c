/*
 * Cuts a command line such as `aws_instance.web --by tags.Name aws_eip.web
 * --like aws_instance.web` into rules, and applies those rules to a state.
 */

#include "cmd/rekeying.h"

#include "keys/keys.h"
#include "move/expand.h"
#include "record/several.h"
#include "refactor/mv/mv.h"

#define TRANSFERS_PASSED_OVER \
	"transfer records move nothing within one state; give them to tfstate-migrate --into"

static void set_action(struct cli *cli, struct rule_text *text, int option)
{
	const char **places[] = { &text->by,	&text->keys, &text->like,
				  &text->via,	&text->to,   &text->drop,
				  &text->insert };
	static const char *const names[] = { "by", "keys", "like",  "via",
					     "to", "drop", "insert" };
	const char *name = names[option - BY];

	if (!text->selector)
		cli_usage_error(cli, "--%s needs a selector before it", name);
	if (*places[option - BY])
		cli_usage_error(cli,
				"'%s' has --%s twice; start each rule with its "
				"own selector",
				text->selector, name);
	if (option == LIKE)
		text->like_is_regex = cli_take_regex(cli);
	*places[option - BY] = optarg;
}

static bool is_bare_selector(const struct rekeying *rekeying,
			     const char *operand, bool is_last)
{
	return rekeying->takes_bare_selectors &&
	       (!is_last || !rekeying->rules.count || !cli_names_file(operand));
}

/*
 * An operand is a selector if actions follow it; otherwise the last, the file.
 */
static void end_rule(struct rekeying *rekeying, bool is_last)
{
	struct rule_text *text = &rekeying->unfinished;
	struct cli *cli = rekeying->cli;
	struct rule *rule;

	if (!text->selector)
		return;
	if (!rule_text_moves(text) && !text->forget &&
	    !is_bare_selector(rekeying, text->selector, is_last)) {
		if (!is_last || text->selector_is_regex)
			cli_usage_error(
				cli,
				"'%s' needs an action, such as --by, --keys, "
				"--like or --to; if it is the state, put it last",
				text->selector);
		rekeying->path = text->selector;
		return;
	}
	if (rekeying->takes_bare_selectors && text->to)
		mv_allow_reserved(&cli->arena, text);
	rule = rule_parse(&cli->arena, text, &cli->err);
	cli_check(cli, rule ? 0 : -1, NULL);
	VEC_ADD(&cli->arena, rekeying->rules, rule);
	rule_watch(rule, &rekeying->watchlist);
}

void rekeying_take(struct rekeying *rekeying, int option)
{
	rekeying->dry_run |= option == 'n';
	rekeying->in_place |= option == 'i';
	rekeying->keep_serial |= option == KEEP_SERIAL;
	rekeying->missing_ok |= option == MISSING_OK;
	rekeying->retype |= option == RETYPE;
	if (option == FORGET) {
		if (!rekeying->unfinished.selector)
			cli_usage_error(rekeying->cli,
					"--forget needs a selector before it");
		rekeying->unfinished.forget = true;
	} else if (option == REPLACE_PROVIDER) {
		cli_add_substitution(rekeying->cli, &rekeying->substitutions);
	} else if (option == 'm') {
		VEC_ADD(&rekeying->cli->arena, rekeying->record_paths, optarg);
	} else if (option >= BY && option <= INSERT) {
		set_action(rekeying->cli, &rekeying->unfinished, option);
	} else if (option == OPTION_OPERAND || option == 'E') {
		end_rule(rekeying, false);
		rekeying->unfinished = (struct rule_text){
			.selector = optarg, .selector_is_regex = option == 'E'
		};
	}
}

bool rekeying_end(struct rekeying *rekeying)
{
	end_rule(rekeying, true);
	return rekeying->rules.count || rekeying->record_paths.count ||
	       rekeying->substitutions.count;
}

void rekeying_read_records(struct rekeying *rekeying)
{
	struct cli *cli = rekeying->cli;

	rekeying->records =
		NEW(&cli->arena, struct changes, rekeying->record_paths.count);
	for (size_t i = 0; i < rekeying->record_paths.count; i++) {
		const struct changes *records = &rekeying->records[i];

		rekeying->records[i] =
			cli_read_changes(cli, rekeying->record_paths.items[i]);
		VEC_EACH_PTR (const struct change *change, *records)
			if (change->state.ptr)
				VEC_ADD(&cli->arena, rekeying->named, *change);
	}
}

bool rekeying_has_arrived(void *context, const struct state *source,
			  const struct state *destination)
{
	const struct rekeying *rekeying = context;
	bool any = false;

	VEC_EACH (const struct rule *rule, rekeying->rules) {
		if (rule_selects(rule, source) ||
		    (!rule->text.forget &&
		     !rule_target_exists(rule, destination)))
			return false;
		any |= !rule->text.forget;
	}
	for (size_t i = 0; i < rekeying->record_paths.count; i++) {
		VEC_EACH_PTR (const struct change *record,
			      rekeying->records[i]) {
			if (is_move_or_forget(record) &&
			    !change_is_made(record, source, destination))
				return false;
			any |= is_move(record);
		}
	}
	return any;
}

/* Records of several states cannot all be meant for this one. */
static int check_one_state(const struct rekeying *rekeying, struct error *err)
{
	struct two_states span = changes_two_states(&rekeying->named, false);

	if (span.first.ptr)
		return error_refuse(
			err,
			"the records have moves of the states '%.*s' and '%.*s'; pick one "
			"state's with jq, or give all to tfstate-migrate --into",
			STR_ARG(span.first), STR_ARG(span.second));
	if (changes_two_states(&rekeying->named, true).first.ptr)
		error_warn(err, TRANSFERS_PASSED_OVER);
	return 0;
}

/* When --by failed, name what would have worked for the same subjects. */
static const char *hint_for(struct cli *cli, const struct moves *moves,
			    const struct rule *rule)
{
	bool modules = selects_modules(&rule->selector);
	struct error ignored = { .arena = &cli->arena };
	VEC(struct subject) peers = { 0 };

	for (size_t i = 0; i < subject_count(moves->state, modules); i++) {
		struct subject subject = subject_at(moves->state, modules, i);
		struct addr addr = subject_addr(subject);

		if (subjects_are_siblings(subject, moves->suspect) ||
		    (rule->to &&
		     subject_home(subject) == subject_home(moves->suspect) &&
		     selector_match(&rule->selector, &cli->arena, &addr, NULL,
				    &ignored) > 0))
			VEC_ADD(&cli->arena, peers, subject);
	}
	return keys_hint(&cli->arena, moves->state, peers.items, peers.count);
}

static int check_settled(const struct rekeying *rekeying,
			 const struct relocation *relocation)
{
	struct error *err = &rekeying->cli->err;

	for (size_t i = 0; !relocation_changes(relocation) &&
			   i < rekeying->record_paths.count;
	     i++)
		if (changes_refuse_unknown(&rekeying->records[i], err) < 0)
			return -1;
	if (changes_two_states(&rekeying->named, true).first.ptr &&
	    !relocation_changes(relocation))
		return error_at(err, NULL, TRANSFERS_PASSED_OVER);
	return 0;
}

int rekeying_relocate(void *context, struct moves *moves,
		      struct relocation *relocation)
{
	const struct rekeying *rekeying = context;
	struct cli *cli = rekeying->cli;
	struct error *err = &cli->err;

	if (check_one_state(rekeying, err) < 0)
		return -1;
	moves->may_retype = rekeying->retype;
	moves->substitutions = &rekeying->substitutions;
	moves->may_lack_providers = rekeying->missing_ok;
	for (size_t i = 0; i < rekeying->record_paths.count; i++)
		moves_claim_records(
			moves, &rekeying->records[i],
			arena_printf(&cli->arena, "--moves %s",
				     rekeying->record_paths.items[i]),
			rekeying->missing_ok, err);
	if (rules_apply(moves, rekeying->rules.items, rekeying->rules.count,
			rekeying->missing_ok, err) == 0 &&
	    moves_settle(moves, relocation, err) == 0)
		return check_settled(rekeying, relocation);
	VEC_EACH (const struct rule *rule, rekeying->rules)
		if (rule->by && rule->origin == moves->suspect_origin)
			err->hint = hint_for(cli, moves, rule);
	return -1;
}
