/*
 * toggles_change() of request.h: adds or removes a toggle, which is
 * `count = CONDITION ? 1 : 0`, and updates the references to the block.
 */

#include "refactor/mv/request.h"

#include "config/trace.h"
#include "hcl/write.h"
#include "refactor/convert/count.h"

struct toggler {
	struct editor *e;
	struct draft *draft;
	const struct hcl *count; /* the new one */
	struct map added;	 /* the blocks that get it */
	struct map guarded;
	/*
	 * The expressions to be wrapped in `CONDITION ? ... : null`, as a set
	 * and in order.
	 */
	struct nodes guards;
};

/*
 * Refuse a condition that names something which the block's module does not
 * declare.
 */
static int check_condition(struct toggler *t, const struct declaration *block,
			   const struct hcl *condition)
{
	static const char *const everywhere[] = { "false",     "null", "path",
						  "terraform", "tofu", "true",
						  NULL };

	for (const struct hcl *node = condition; node;
	     node = hcl_next(node, condition, !referenced(block->folder, node)))
		if (node->kind == HCL_NAME && !hcl_binding(node, node->name) &&
		    !str_among(node->name, everywhere))
			return refuse_at(
				t->e->err, block->node,
				"the module of %s does not declare %.*s, which --if needs; declare it first",
				block->spelling,
				STR_ARG((hcl_step_after(node) ? node->parent
							      : node)
						->text));
	return 0;
}

static int check_can_toggle(struct toggler *t, const struct declaration *block)
{
	const struct hcl *provider =
		block->called ? configured_provider(block->called, NO_STR)
			      : NULL;

	if (is_repeated(block))
		return refuse_at(
			t->e->err, block->node,
			"%s has a count or a for_each already; add the condition to that by hand, which moves nothing",
			block->spelling);
	if (provider)
		return refuse_at(
			t->e->err, provider,
			"%s configures a provider here, so it takes no count; pass the provider in from the caller first",
			block->spelling);
	return check_condition(t, block, t->count);
}

/*
 * Whether `node` is evaluated only when the condition holds: it is in the true
 * branch of the same condition, or in a block with the same toggle.
 */
static bool shares_condition(struct toggler *t, const struct hcl *node)
{
	const struct hcl *user = hcl_top_block(node),
			 *count = hcl_value(user, "count");

	for (const struct hcl *inner = node; inner->parent;
	     inner = inner->parent)
		if (inner->parent->kind == HCL_CONDITIONAL &&
		    inner->parent->child->next == inner &&
		    hcl_equal(t->e->arena, hcl_unwrap(inner->parent->child),
			      hcl_unwrap(t->count->child)))
			return true;
	return map_get(&t->added, BYTES_OF(user)) ||
	       (count && !hcl_is_within(node, count) &&
		hcl_equal(t->e->arena, count, t->count));
}

/*
 * Advice for a message: the command that also toggles the block around `node`.
 */
static const char *remedy_for(struct toggler *t,
			      const struct declaration *block,
			      const struct hcl *node)
{
	struct arena *arena = t->e->arena;
	const struct declaration *user =
		declared_by(arena, block->folder, hcl_top_block(node));
	const char *names[2];

	if (!user || user->kind > DECLARED_CALL || is_repeated(user))
		return "give this block the condition by hand first";
	for (size_t i = 0; i < 2; i++) {
		struct addr addr = declaration_addr(
			arena, i ? user : block,
			usual_path(t->e->config, block->folder));

		names[i] = addr_text(arena, &addr);
	}
	return arena_printf(
		arena,
		"toggle both, with: tfrekey %s --to '%s[0]' %s --to '%s[0]' --if %s",
		names[0], names[0], names[1], names[1],
		shell_word(arena,
			   str_cstr(arena, hcl_unwrap(t->count->child)->text)));
}

/* Whether the expression around `node` accepts null in its place. */
static bool takes_null(const struct hcl *node)
{
	static const char *const functions[] = { "coalesce",   "jsonencode",
						 "merge",      "try",
						 "yamlencode", NULL };
	const struct hcl *outer = node->parent;

	return outer->kind == HCL_ATTRIBUTE || outer->kind == HCL_TUPLE ||
	       ((outer->kind == HCL_ITEM || outer->kind == HCL_CONDITIONAL) &&
		outer->child != node) ||
	       hcl_is(outer, HCL_BINARY, "==") ||
	       hcl_is(outer, HCL_BINARY, "!=") ||
	       (outer->kind == HCL_CALL && str_among(outer->name, functions));
}

/*
 * Find the smallest expression around `node` that may be null, and note it for
 * write_guard(). "https://${x.host}" would fail on null, so it becomes
 *
 *   CONDITION ? "https://${x[0].host}" : null
 */
static int add_guard(struct toggler *t, const struct declaration *block,
		     const struct hcl *node)
{
	while (!takes_null(node) && node->kind != HCL_HEREDOC)
		node = node->parent;
	if (node->kind == HCL_HEREDOC ||
	    hcl_is(node->parent, HCL_ATTRIBUTE, "count") ||
	    hcl_is(node->parent, HCL_ATTRIBUTE, "for_each") ||
	    hcl_is(node->parent, HCL_ATTRIBUTE, "condition"))
		return refuse_at(
			t->e->err, node,
			"this would fail when %s is off; say what it is then, with try(), or %s",
			block->spelling, remedy_for(t, block, node));
	if (map_add(&t->guarded, BYTES_OF(node)))
		VEC_ADD(t->e->arena, t->guards, node);
	return 0;
}

/*
 * Insertions at one position keep their order, so call this after all changes
 * inside the expression.
 */
static void write_guard(struct toggler *t, const struct hcl *node)
{
	bool is_operand = node->parent->kind == HCL_BINARY ||
			  node->parent->kind == HCL_CONDITIONAL;

	draft_insert(t->draft, node, BEFORE,
		     arena_printf(t->e->arena, "%s%.*s ? ",
				  is_operand ? "(" : "",
				  STR_ARG(t->count->child->text)));
	draft_insert(t->draft, node, AFTER,
		     is_operand ? " : null)" : " : null");
}

/*
 * Have the code planned with the toggle off too, unless the condition is the
 * constant `true`.
 */
static void note_null(struct toggler *t, const struct declaration *block)
{
	struct toggle *toggle = &t->e->toggle;
	const struct hcl *condition = hcl_unwrap(t->count->child);

	if (condition->kind == HCL_NAME)
		return;
	toggle->condition = condition;
	toggle->modules.arena = t->e->arena;
	map_add(&toggle->modules, str_from(block->folder->path));
}

/*
 * x.id becomes one(x[*].id), which is null when x is off. It becomes x[0].id
 * where x is sure to exist or try() catches the failure; and also, with a
 * guard, where null would fail.
 */
static int add_to_reference(struct toggler *t, const struct declaration *block,
			    const struct reference *reference)
{
	const struct hcl *node = reference->node, *step = hcl_step_after(node),
			 *end = node;
	bool is_sure = shares_condition(t, node);

	if (reference->usage == USED_AS_TRIGGER && !is_sure)
		return refuse_at(
			t->e->err, node,
			"replace_triggered_by fails when %s is off; %s",
			block->spelling, remedy_for(t, block, node));
	if (reference->usage == USED_AS_ADDRESS ||
	    hcl_is(step, HCL_SPLAT, NULL) ||
	    (!step && reference->usage != USED_AS_IMPORT &&
	     (reference->usage == USED_IN_DEPENDS_ON ||
	      names_objects(reference))))
		return 0;
	while (hcl_step_after(end) && end->parent->kind != HCL_SPLAT)
		end = end->parent;
	is_sure = reference->usage != USED_AS_VALUE || is_sure ||
		  hcl_is_tried(node);
	if (!is_sure)
		note_null(t, block);
	if (is_sure || !takes_null(hcl_wrapped(end))) {
		draft_insert(t->draft, node, AFTER, "[0]");
		return is_sure ? 0 : add_guard(t, block, end);
	}
	draft_insert(t->draft, node, BEFORE, "one(");
	if (end != node)
		draft_insert(t->draft, node, AFTER, "[*]");
	draft_insert(t->draft, end, AFTER, ")");
	return 0;
}

static int add_toggle(struct toggler *t, const struct declaration *block)
{
	if (check_can_toggle(t, block) < 0)
		return -1;
	draft_add_repetition(t->draft, block,
			     arena_printf(t->e->arena, "count = %.*s",
					  STR_ARG(t->count->text)));
	VEC_EACH_PTR (const struct reference *reference, block->references)
		add_to_reference(t, block, reference);
	return error_status(t->e->err);
}

/*
 * The block now always exists, so `length(x) > 0 ? a : b` becomes a, and any
 * other length(x) becomes 1.
 */
static void drop_test(struct toggler *t, const struct declaration *block,
		      const struct hcl *node)
{
	const struct hcl *step = hcl_step_after(node),
			 *length = hcl_wrapped(hcl_is(step, HCL_SPLAT, NULL)
						       ? hcl_splat_end(step)
						       : node)
					   ->parent,
			 *test, *choice;

	if (!hcl_is(length, HCL_CALL, "length"))
		return;
	test = hcl_wrapped(length)->parent;
	choice = tested_for_zero(test) == length ? hcl_wrapped(test)->parent
						 : NULL;
	if (hcl_is(choice, HCL_CONDITIONAL, NULL) &&
	    hcl_unwrap(choice->child) == test)
		draft_keep_only(
			t->draft, choice,
			hcl_child(choice,
				  str_is(test->name, "==") ||
						  str_is(test->name, "<")
					  ? 2
					  : 1));
	else
		draft_replace(t->draft, block->folder, length, "1");
}

/*
 * The expression that takes the only item of `list`: one(), join(), element()
 * or an index, also around concat(list, [""]). NULL if there is none.
 */
static const struct hcl *picker_of(struct toggler *t,
				   const struct folder *folder,
				   const struct hcl *list)
{
	const struct hcl *outer = hcl_wrapped(list)->parent;
	struct access access = access_of_collection(t->e->arena, folder, list);

	if (hcl_is(outer, HCL_CALL, "one") ||
	    (hcl_is(outer, HCL_CALL, "join") && hcl_count(outer) == 2 &&
	     hcl_unwrap(outer->child->next) == list))
		return outer;
	if (!hcl_is(outer, HCL_CALL, "concat") ||
	    hcl_unwrap(outer->child) != list)
		return access.node;
	access = access_of_collection(t->e->arena, folder, outer);
	return access.node && !hcl_whole_number(access.index) ? access.node
							      : NULL;
}

/*
 * x[0].id and one(x[*].id) become x.id. Where a list is still needed, x[*].id
 * becomes [x.id].
 */
static void remove_from_reference(struct toggler *t,
				  const struct reference *reference)
{
	const struct hcl *node = reference->node, *step = hcl_step_after(node),
			 *list = hcl_is(step, HCL_SPLAT, NULL)
					 ? hcl_splat_end(step)
					 : node,
			 *picker, *read, *outer;

	if (reference->usage != USED_AS_VALUE &&
	    (reference->usage != USED_IN_TEST || names_objects(reference))) {
		if (reference->usage != USED_AS_ADDRESS &&
		    hcl_is(step, HCL_INDEX, NULL))
			draft_keep_only(t->draft, step, node);
		return;
	}
	picker = picker_of(t, reference->folder, list);
	if (list != node)
		draft_keep_only(t->draft, step, node);
	if (!picker) {
		draft_insert(t->draft, list, BEFORE, "[");
		draft_insert(t->draft, list, AFTER, "]");
		return;
	}
	draft_keep_only(t->draft, picker, list);
	/* try(x[0].id, null) had only the toggle to catch. */
	read = list == node && hcl_is(hcl_step_after(picker), HCL_MEMBER, NULL)
		       ? picker->parent
		       : picker;
	outer = read->parent;
	if (hcl_is(outer, HCL_CALL, "try") && outer->child == read &&
	    (list == node || list->child == step))
		draft_keep_only(t->draft, outer, read);
}

static int remove_count(struct toggler *t, const struct declaration *block)
{
	const struct hcl *count = hcl_value(block->node, "count");

	if (!count ||
	    count_read(t->e->arena, block->folder, count).kind != COUNTS_TOGGLE)
		return refuse_at(
			t->e->err, block->node,
			"%s has no count that is 0 or 1; if it counts a list, convert it with 'tfrekey %s'",
			block->spelling, block->spelling);
	draft_remove(t->draft, block->folder, count->parent);
	strings_add(t->e->arena, &t->e->to_tidy, block->folder->path);
	return 0;
}

/*
 * Stage 0 removes length() tests, 1 updates the other references, and 2
 * replaces count.index. The widest changes come first, so that none lands in
 * text that another has removed.
 */
static void remove_uses(struct toggler *t, const struct declaration *block,
			int stage)
{
	for (size_t i = 0; stage < 2 && i < block->references.count; i++) {
		const struct reference *reference = &block->references.items[i];

		if (draft_covers(t->draft, reference->node))
			continue;
		if (stage)
			remove_from_reference(t, reference);
		else
			drop_test(t, block, reference->node);
	}
	for (const struct hcl *node = block->node; stage == 2 && node;
	     node = hcl_next(node, block->node, true))
		if (hcl_is_pair(node, "count", "index") &&
		    !draft_covers(t->draft, node))
			draft_replace(t->draft, block->folder, node, "0");
}

static const struct hcl *count_for(struct editor *e, const char *condition)
{
	const struct hcl *tree =
		hcl_parse_expression(e->arena, str_from(condition), e->err);
	struct buf text = { .arena = e->arena };

	if (!tree) {
		error_prefix(e->err, NULL, "--if");
		return NULL;
	}
	buf_printf(&text,
		   tree->kind == HCL_CONDITIONAL ? "(%.*s) ? 1 : 0"
						 : "%.*s ? 1 : 0",
		   STR_ARG(hcl_text(e->arena, tree, HCL_ON_ONE_LINE)));
	return hcl_parse_expression(e->arena, buf_str(&text), e->err);
}

int toggles_change(struct editor *e, const struct mv_requests *requests,
		   const char *condition, struct declarations *variables)
{
	struct toggler t = { e,
			     &e->draft,
			     condition ? count_for(e, condition) : NULL,
			     { .arena = e->arena },
			     .guarded = { .arena = e->arena } };
	struct declarations blocks = { 0 };
	struct origins origins = { .variables = *variables };

	e->follows_links = true;
	for (size_t i = 0; !e->err->fault && i < requests->count; i++) {
		const struct mv_request *request = &requests->items[i];
		const struct declaration *block =
			editor_find(e, request->block);

		if (!condition !=
		    (addr_last_key(&request->from).kind == KEY_INT))
			return error_at(
				e->err, NULL,
				condition
					? "--if adds a toggle; leave it out to remove that of %s"
					: "a toggle for %s needs its condition; give it with --if",
				block->spelling);
		check_declared_once(e, block);
		trace_origins(
			e->arena, request->block->folder,
			condition ? t.count
				  : hcl_value(request->block->node, "count"),
			NULL, &origins);
		map_add(&t.added, BYTES_OF(block->node));
		VEC_ADD(e->arena, blocks, block);
	}
	*variables = origins.variables;
	for (size_t i = 0; !e->err->fault && i < blocks.count; i++)
		(condition ? add_toggle : remove_count)(&t, blocks.items[i]);
	VEC_EACH (const struct hcl *guard, t.guards)
		write_guard(&t, guard);
	for (int stage = 0; !e->err->fault && !condition && stage <= 2; stage++)
		VEC_EACH (const struct declaration *block, blocks)
			remove_uses(&t, block, stage);
	return error_status(e->err);
}
