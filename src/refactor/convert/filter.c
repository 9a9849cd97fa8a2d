/*
 * The conversion as tfconfig-rekey makes it. That runs no Terraform, so it
 * reads the keys from a state, by the rules of state_rules.c. Serves convert.h.
 */
#include "refactor/convert/conversion.h"

#include "record/write.h"

/* Keys at higher indexes are not kept: no list in the code is that long. */
#define MAX_KEPT_INDEX 65535

/*
 * A call with a computed source may be of a module that converts. With no plan
 * to show that, its instances would get no moves.
 */
static int check_computed_calls(struct converter *c,
				const struct config *config)
{
	bool converts_a_module = false;

	VEC_EACH (const struct group *group, c->last->groups)
		converts_a_module |= group->folder != config_home(config);
	VEC_EACH (const struct folder *folder, config->folders)
		if (converts_a_module && folder->computed_source)
			return refuse_at(
				c->err, folder->computed_source,
				"this source is computed, so it may be a module that converts; spell it out, or use tfrekey, whose plans show that");
	return 0;
}

struct converter *convert_begin(struct arena *arena,
				const struct config *config,
				struct rule *const *rules, size_t count,
				struct error *err)
{
	struct converter *c = converter_new(arena, config, err);

	c->is_filter = true;
	if (select_blocks(c, rules, count) < 0)
		return NULL;
	c->last = conversion_try(arena, c, NULL, BEFORE_VALUES, err);
	if (!err->fault && check_computed_calls(c, config) == 0)
		state_rules_of(c->last, config_home(config));
	return err->fault ? NULL : c;
}

const char *convert_rules(struct converter *c)
{
	return state_rules_text(c->last, config_home(c->census->config));
}

int convert_watch(struct converter *c, struct watchlist *watchlist)
{
	struct state_rules texts =
		state_rules_of(c->last, config_home(c->census->config));

	VEC_EACH_PTR (const struct rule_text *text, texts) {
		struct rule *rule;

		if (!rule_text_moves(text))
			return error_refuse(
				c->err,
				"no argument of %s holds its key, so the state does not show it; give the list's items with --keys, or use tfrekey, which asks Terraform",
				text->selector);
		rule = rule_parse(c->arena, text, c->err);
		if (!rule)
			return -1;
		rule_watch(rule, watchlist);
		VEC_ADD(c->arena, c->state_rules, rule);
	}
	return 0;
}

static struct str place_of_keys(struct arena *arena, const struct group *group,
				const struct module *module)
{
	return str_printf(arena, "%.*s %s", STR_ARG(module->text),
			  group->leader->block->spelling);
}

const struct keys *keys_in_state(const struct conversion *v,
				 const struct group *group,
				 const struct caller *caller)
{
	return caller->evidence
		       ? map_get(&v->converter->state_keys,
				 place_of_keys(v->arena, group, caller->module))
		       : NULL;
}

/* Note the key that one move gives an index, and that its request is seen. */
static void learn_key(struct converter *c, struct map *seen,
		      const struct addr *from, const struct addr *to)
{
	const struct module *module = addr_home(c->arena, from);
	const struct folder *folder = folder_of_module(
		c->arena, config_home(c->census->config), module);
	struct addr own = addr_from_depth(c->arena, *from, module->depth);
	struct str spelling = str_from(addr_block_text(c->arena, &own));
	const struct group *group =
		member_of(c->last, folder_find(folder, spelling))->group;
	struct keys *keys =
		MAP_ENSURE(&c->state_keys,
			   place_of_keys(c->arena, group, module), struct keys);
	struct key index = addr_last_key(from);

	map_add(seen, BYTES_OF(group->request));
	if (index.kind != KEY_INT || index.index > MAX_KEPT_INDEX)
		return;
	while (keys->count <= (size_t)index.index)
		VEC_ADD(c->arena, *keys, NO_STR);
	keys->items[index.index] = addr_last_key(to).text;
}

/*
 * After the rules have failed: their message speaks of a --like that the user
 * never typed, so explain it if a leader can be switched off. Returns -1.
 */
static int explain_absent_leaders(struct converter *c)
{
	VEC_EACH (const struct group *group, c->last->groups) {
		const struct member *leader = group->members.items[0];

		VEC_EACH (const struct member *member, group->members)
			if (group->rule && member != leader &&
			    !exists_with(c->last, leader, member))
				return refuse_at(
					c->err, leader->counting->attribute,
					"where %s is switched off, %s gets no keys; name the latter in the rule instead, or use tfrekey",
					leader->block->spelling,
					member->block->spelling);
	}
	return -1;
}

/*
 * A module instance gets one record, which also covers what another workspace
 * has in it.
 */
int convert_move(struct buf *out, struct converter *c,
		 const struct state *state, bool missing_ok)
{
	struct evidence evidence = { c->census->config->roots.items,
				     .state = state };
	struct moves moves = moves_new(c->arena, state);
	struct map seen = { .arena = c->arena };

	if (rules_apply(&moves, c->state_rules.items, c->state_rules.count,
			true, c->err) < 0)
		return explain_absent_leaders(c);
	for (int modules = 0; modules <= 1; modules++) {
		for (size_t i = 0; i < subject_count(state, modules); i++) {
			struct subject subject = subject_at(state, modules, i);
			const struct claim *claim = moves_find(&moves, subject);
			struct addr from = subject_addr(subject);

			if (claim)
				learn_key(c, &seen, &from, &claim->to);
			if (claim && !addr_equal(&from, &claim->to))
				move_write_record(out, from, claim->to);
		}
	}
	VEC_EACH (const struct request *request, c->requests)
		if (!missing_ok && !map_get(&seen, BYTES_OF(request)))
			error_refuse(
				c->err,
				"the state has no instance of %s; if a moved block is to put them there, apply that first; if there really is none, pass --missing-ok",
				request->counting->block->spelling);
	inquiry_learn(&c->inquiry,
		      arena_copy(c->arena, &evidence, sizeof(evidence)));
	return c->err->fault ? -1
			     : moves_settle(&moves, &(struct relocation){ 0 },
					    c->err);
}

int convert_edit(struct converter *c, struct edits *edits)
{
	c->last = conversion_try(c->arena, c, NULL, FILTERING, c->err);
	return c->err->fault ? -1 : conversion_write(c->last, edits);
}
