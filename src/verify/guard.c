/* The judgement of `tfrekey check` on one plan, and its report in Markdown. */

#include "verify/guard.h"

#include "check/check.h"
#include "check/slid.h"
#include "emit/assumed.h"
#include "emit/formats.h"
#include "emit/rows.h"
#include "refactor/older.h"

struct guard {
	struct arena *arena;
	const struct guard_options *options;
	struct changes records;
	struct changes transfers; /* from this root, and not allowed */
	struct findings findings;
	struct slid_lists slid; /* those that are not allowed */
	/* How many there are of each other thing that fails the check. */
	size_t missing_moves, crossings, losses;
};

static bool allows(const struct guard *g, enum kind kind,
		   const struct addr *addr)
{
	return is_allowed(&g->options->allowances, g->arena, kind, addr);
}

static bool is_replaced(const struct finding *finding)
{
	return finding->effect->planned &&
	       finding->effect->action == ACTION_REPLACE &&
	       finding->kind != KIND_IMPORT;
}

static bool is_crossing(const struct finding *finding)
{
	return finding->kind == KIND_CROSSED && finding->is_offence;
}

static void count_failures(struct guard *g)
{
	bool is_strict = g->options->is_strict;
	size_t kept = 0;

	VEC_EACH_PTR (const struct change *record, g->records) {
		if (!record->from || allows(g, KIND_DESTROY, record->from))
			continue;
		g->missing_moves += is_move(record) && !is_parking(record) &&
				    !str_is(record->why, "\"planned\"");
		g->losses += is_strict && !is_move(record);
	}
	VEC_EACH_PTR (const struct finding *finding, g->findings) {
		const struct addr *addr = &finding->effect->addr;

		g->crossings += is_crossing(finding);
		g->losses += is_strict && is_replaced(finding) &&
			     !allows(g, KIND_REPLACE, addr) &&
			     !allows(g, KIND_DESTROY, addr);
	}
	VEC_EACH (const struct effect *effect, g->slid)
		if (!allows(g, KIND_CROSSED, &effect->addr))
			g->slid.items[kept++] = effect;
	g->slid.count = kept;
}

static const char *heading_of(const struct guard *g)
{
	if (g->missing_moves || g->transfers.count)
		return "destroys what a move would save";
	if (g->crossings || g->slid.count)
		return "gives objects the values of their siblings";
	return g->losses ? "destroys objects"
			 : "destroys nothing that a move would save";
}

static void add_address(struct buf *out, const char *before,
			const struct addr *addr)
{
	buf_puts(out, before);
	markdown_code(out, addr_str(out->arena, addr));
}

static void add_findings(struct buf *out, const struct guard *g,
			 const char *title,
			 bool (*is_listed)(const struct finding *))
{
	const struct effect *last = NULL;

	VEC_EACH_PTR (const struct finding *finding, g->findings) {
		const struct effect *effect = finding->effect;

		if (!is_listed(finding) || effect == last)
			continue;
		if (!last)
			buf_printf(out, "\n### %s\n\n", title);
		last = effect;
		add_address(out, "- ", &effect->addr);
		if (is_listed == is_crossing && effect->sibling != effect)
			add_address(out, ", from ", &effect->sibling->addr);
		for (size_t j = 0; j < finding->changed.count; j++) {
			buf_puts(out, j ? ", " : ": ");
			markdown_code(out, visible(g->arena,
						   finding->changed.items[j]));
		}
		buf_putc(out, '\n');
	}
}

static void add_slides(struct buf *out, const struct guard *g)
{
	if (g->slid.count)
		buf_puts(
			out,
			"\n### Lists that have slid\n\n"
			"An item left or joined before each of these, which now gets a neighbour's values.\n\n");
	for (size_t i = 0; i < g->slid.count; i++) {
		add_address(out, "- ", &g->slid.items[i]->addr);
		buf_putc(out, '\n');
	}
}

static void add_transfers(struct buf *out, const struct guard *g)
{
	if (g->transfers.count)
		buf_puts(
			out,
			"\n### Created in another root\n\n"
			"No moved block leads to another state. Move these with `tfstate-migrate --match --into DIR`,\n"
			"or say with `--allow destroy:SELECTOR` that they are other objects.\n\n");
	VEC_EACH_PTR (const struct change *transfer, g->transfers) {
		add_address(out, "- ", transfer->from);
		add_address(out, ", as ", transfer->to);
		buf_puts(out, " in ");
		markdown_code(out, visible(g->arena, transfer->to_state));
		buf_putc(out, '\n');
	}
}

/* A plan does not show the moved blocks, so read them from the code, if it is there. */
static void avoid_older_targets(struct arena *arena, struct changes *moves,
				const char *directory)
{
	struct map olders = { .arena = arena };
	struct config config;

	if (config_read(arena, directory, &config, NO_ERRORS(arena)) < 0)
		return;
	VEC_EACH_PTR (struct change *move, *moves)
		if (is_move(move) && !move->with_module)
			move->to = free_target(&olders, config_home(&config),
					       move->to);
}

/*
 * Say what to do: correct the moved blocks that are there, add some, undo a
 * slide, or push. No block is offered for an object whose loss is allowed, and
 * that of an assumed move is a comment.
 */
static void add_advice(struct buf *out, struct guard *g, const char *directory)
{
	struct single_moves blocks;
	struct changes advised = { 0 };
	size_t withheld;
	bool has_wrong_blocks = g->crossings && !g->missing_moves &&
				!g->slid.count && g->findings.moves;

	VEC_EACH (struct change record, g->records) {
		has_wrong_blocks |= record.planned != NULL;
		record.is_withheld = record.is_assumed &&
				     !is_assumption_allowed(
					     &g->options->allowances, g->arena,
					     record.from, record.to);
		if (!is_move(&record) || is_parking(&record) ||
		    !allows(g, KIND_DESTROY, record.from))
			VEC_ADD(g->arena, advised, record);
	}
	withheld = withhold_dependants(g->arena, &advised, false);
	if (g->missing_moves)
		avoid_older_targets(g->arena, &advised, directory);
	buf_puts(out, "\n### What to do\n\n");
	if (has_wrong_blocks) {
		buf_puts(
			out,
			"Moved blocks that are there already take some of these objects to the wrong place.\n"
			"If they were written for another workspace, no blocks can serve both: remove them, and\n"
			"see Workspaces in `man 7 tfrekey`. Otherwise, correct their targets. If they are right,\n"
			"and only not applied here yet, `tfrekey find` writes the blocks that follow them.\n");
	} else if (g->missing_moves &&
		   order_as_blocks(g->arena, &advised, false, &blocks,
				   NO_ERRORS(g->arena)) == 0) {
		buf_puts(
			out,
			"If the moves are right, add these blocks to the configuration:\n\n```hcl\n");
		format_hcl(out, &blocks);
		buf_puts(out, "```\n");
		if (withheld)
			buf_puts(
				out,
				"\nThose that are comments are only assumed. Take the `#` off each that is right.\n");
	} else if (!g->missing_moves && g->slid.count) {
		buf_puts(
			out,
			"Put the list back as it was applied, convert it with `tfrekey`, and then change it. Or shift\n"
			"the state to fit, with `tfstate-migrate SELECTOR --drop INDEX` or `--insert INDEX`.\n");
	} else if (!g->missing_moves) {
		buf_puts(
			out,
			"If the code has mixed these values up, put them back. If the objects are to trade keys, move\n"
			"them with `tfstate-migrate --match`. If each is to get those values, pass `--allow crossed:SELECTOR`.\n");
	} else {
		buf_puts(
			out,
			"Moved blocks cannot say these moves. On this branch, rehearse them with\n"
			"`tfstate-migrate --match`, which says what else it needs. When the change is approved,\n"
			"run that with `--push`, and merge straight after. Let nobody apply in between.\n");
	}
}

int guard_judge(struct buf *report, struct guarded root,
		const struct changes *between,
		const struct guard_options *options, struct error *err)
{
	struct guard g = { report->arena, .options = options };
	struct match_totals totals;
	struct plan whole = *root.plan;

	/*
	 * check_plan() would refuse a plan made with -target. Here the matcher
	 * only warns of that.
	 */
	whole.is_partial = false;
	if (match_as_records(g.arena, root.plan, &options->match, &g.records,
			     &totals, err) < 0 ||
	    check_plan(g.arena, &whole, &options->allowances, &g.findings,
		       err) < 0)
		return -1;
	g.slid = find_slid(g.arena, &g.findings.effects, false);
	count_failures(&g);
	VEC_EACH_PTR (const struct change *record, *between)
		if (is_transfer(record) &&
		    str_is(record->state, root.directory) &&
		    !allows(&g, KIND_DESTROY, record->from))
			VEC_ADD(g.arena, g.transfers, *record);
	buf_puts(report, "## ");
	if (root.is_named) {
		markdown_code(report,
			      visible(g.arena, str_from(root.directory)));
		buf_puts(report, ": ");
	}
	buf_printf(report, "This plan %s\n\n", heading_of(&g));
	if (g.records.count)
		format_markdown(report, &g.records, false);
	add_findings(report, &g, "Replaced", is_replaced);
	add_findings(report, &g, "Crossed", is_crossing);
	add_slides(report, &g);
	add_transfers(report, &g);
	if (g.missing_moves || g.crossings || g.slid.count)
		add_advice(report, &g, root.directory);
	return g.missing_moves || g.transfers.count || g.crossings ||
	       g.slid.count || g.losses;
}
