/*
 * blocks_change_root() of border.h: chooses what moves to the other root, and
 * refuses moves that cannot work.
 */

#include "refactor/border/roots.h"

#include "base/file.h"

const char *root_word(struct arena *arena, const struct folder *root,
		      const struct folder *other)
{
	const char *own = path_real(arena, root->path),
		   *theirs = path_real(arena, other->path);
	char *word;

	while (!strcmp(path_name(own), path_name(theirs)) &&
	       strcmp(own, "/") != 0) {
		own = path_directory(arena, own);
		theirs = path_directory(arena, theirs);
	}
	own = path_name(own);
	while (*own && !is_letter(*own))
		own++;
	word = arena_printf(arena, "%s", *own ? own : "other");
	for (char *at = word; *at; at++)
		if (!is_letter(*at) && !is_digit(*at))
			*at = '_';
	return word;
}

enum {
	NEEDS_WHAT_GOES = 1,
	NEEDS_WHAT_STAYS = 2,
};

/*
 * Whether an item needs resources and calls that move, or that stay, directly
 * or through locals and data sources. `known` is a cache.
 */
static unsigned needs_of(struct crossing *x, const struct hcl *item,
			 struct map *known)
{
	unsigned *needs = map_get(known, BYTES_OF(item));

	if (needs)
		return *needs;
	needs = MAP_ENSURE(known, BYTES_OF(item), unsigned);
	HCL_WALK (node, item) {
		const struct declaration *named = referenced(x->from, node);

		if (has_objects(named))
			*needs |= moving_at(x, named->node) ? NEEDS_WHAT_GOES
							    : NEEDS_WHAT_STAYS;
		else if (named)
			*needs |= needs_of(x, named->node, known);
	}
	return *needs;
}

/*
 * Add the name of each output that is read through a terraform_remote_state
 * block, with one place that reads it.
 */
static void add_outputs_read(struct arena *arena,
			     const struct declaration *block, struct map *names)
{
	VEC_EACH_PTR (const struct reference *reference, block->references) {
		struct str name = output_read_at(arena, reference->node);

		if (name.ptr)
			map_put(names, name, reference->node);
	}
}

/*
 * Find the source's outputs that the destination reads, and those that any
 * other code in the tree may read.
 */
static void find_outputs_read(struct crossing *x, struct map *by_second,
			      struct map *by_others)
{
	const struct backend *backend =
		&x->roots->transfer->ends[BEFORE].backend;

	VEC_EACH (const struct folder *folder, x->e->config->folders) {
		if (folder == x->from)
			continue;
		VEC_EACH (const struct declaration *block, folder->declarations)
			if (reads_root(x, block, x->from))
				add_outputs_read(x->arena, block, by_second);
			else if (is_remote_state(block->node) &&
				 backend_may_be_read(
					 x->arena, backend, block->node,
					 path_real(x->arena, folder->path)))
				add_outputs_read(x->arena, block, by_others);
	}
}

/*
 * Choose the outputs that move. Scripts and other roots may read an output, so
 * it stays if it can, and reads its value from the destination. It moves if the
 * user names it or nothing else stays. It also moves if it needs only moving
 * blocks and the destination reads the source, since the roots must not read
 * each other.
 */
static void add_outputs(struct crossing *x, const struct map *named,
			const struct allowances *allowances)
{
	struct map known = { .arena = x->arena }, by_second = known,
		   by_others = known;
	bool must_go = x->roots->readers[AFTER].spelling != NULL;

	find_outputs_read(x, &by_second, &by_others);
	VEC_EACH (struct moving_item *moving, x->moving)
		must_go |= (needs_of(x, moving->item, &known) &
			    NEEDS_WHAT_STAYS) != 0;
	VEC_EACH (const struct declaration *output, x->from->declarations) {
		struct addr addr =
			declaration_addr(x->arena, output, &root_module);
		struct moving_item *moving;

		if (output->kind != DECLARED_OUTPUT ||
		    !(x->roots->takes_all || map_get(named, BYTES_OF(output)) ||
		      (must_go &&
		       needs_of(x, output->node, &known) == NEEDS_WHAT_GOES)))
			continue;
		if (map_get(&by_others, output->name) &&
		    !is_allowed(allowances, x->arena, KIND_OUTPUT, &addr))
			refuse_at(
				x->e->err, map_get(&by_others, output->name),
				"this may read %s, which would leave %s; if you will have it read %s, pass --allow output",
				declaration_name(output),
				path_label(x->from->path),
				path_label(x->to->path));
		moving = moving_add(x, output, output->node);

		/* An output that only passes on its namesake is not needed. */
		moving->is_unwritten =
			str_equal(output_read_by(x, x->from,
						 port_value(x, output)),
				  output->name) ||
			(map_get(&by_second, output->name) &&
			 !map_get(named, BYTES_OF(output)));
		moving_take_name(x, moving);
		if (moving->is_unwritten)
			error_warn(x->e->err,
				   "%s leaves this root; %s has its value",
				   declaration_name(output),
				   path_label(x->to->path));
		else
			error_warn(
				x->e->err,
				"%s leaves this root, and is output.%.*s in %s",
				declaration_name(output), STR_ARG(moving->name),
				path_label(x->to->path));
	}
}

/*
 * An import or a removed block moves with its objects. A moved block that leads
 * to them is deleted, since its work is done once they are pushed.
 */
static void add_older_blocks(struct crossing *x,
			     const struct declaration *block)
{
	VEC_EACH_PTR (const struct reference *reference, block->references) {
		const struct hcl *older = hcl_top_block(reference->node);

		if (reference->folder != x->from ||
		    reference->usage == USED_IN_TEST || moving_at(x, older))
			continue;
		if (names_objects(reference))
			moving_add(x, NULL, older);
		else if (reference->usage == USED_AS_ADDRESS &&
			 hcl_is_within(reference->node, hcl_value(older, "to")))
			draft_remove_item(&x->e->draft, x->from, older);
	}
}

static void add_checks(struct crossing *x)
{
	VEC_EACH (struct source *source, x->from->sources)
		HCL_EACH (block, source->tree)
			if (hcl_is(block, HCL_BLOCK, "check"))
				moving_add(x, NULL, block);
}

/*
 * Choose all that moves. A named declaration without objects is copied, and
 * leaves the source only if nothing else there uses it.
 */
static int add_moving(struct crossing *x, const struct declarations *blocks,
		      const struct allowances *allowances)
{
	struct map named = { .arena = x->arena };

	VEC_EACH (const struct declaration *block, *blocks) {
		map_add(&named, BYTES_OF(block));

		if (has_objects(block) ||
		    (block->kind < DECLARED_CALL && !block->references.count))
			moving_take_name(x, moving_add(x, block, block->node));
		if (has_objects(block))
			add_older_blocks(x, block);
	}
	x->roots->takes_all = true;
	VEC_EACH (const struct declaration *block, x->from->declarations)
		if (has_objects(block))
			x->roots->takes_all &=
				moving_at(x, block->node) != NULL;
	if (x->roots->takes_all)
		add_checks(x);
	add_outputs(x, &named, allowances);
	moving_add_exclusive(x);
	VEC_EACH (const struct declaration *block, *blocks)
		if (!moving_at(x, block->node) && !reads_root(x, block, x->to))
			copy_add(x, block);
	return copies_add(x);
}

/* The new text of the moving blocks of one type, such as "variable". */
static const char *text_of_type(struct crossing *x, const char *type)
{
	struct strings texts = { 0 };

	VEC_EACH (struct moving_item *moving, x->moving)
		if (hcl_is(moving->item, HCL_BLOCK, type) &&
		    !moving->is_unwritten)
			strings_add(
				x->arena, &texts,
				str_cstr(x->arena, draft_text(&moving->draft,
							      moving->item)));
	return strings_joined(x->arena, &texts, "\n\n");
}

/*
 * Write the variables, outputs and provider blocks, each with others of its
 * kind.
 */
static void write_by_kind(struct crossing *x)
{
	const char *providers = text_of_type(x, "provider");

	declarations_write(x, x->to, DECLARED_VARIABLE,
			   text_of_type(x, "variable"));
	declarations_write(x, x->to, DECLARED_OUTPUT,
			   text_of_type(x, "output"));
	if (*providers)
		editor_append(
			x->e,
			path_joined(x->arena, x->to->path, STR("providers.tf")),
			providers, x->from);
}

/*
 * Remove the terraform_remote_state blocks that the move has left unused.
 * Return whether the root still reads the other one.
 */
static bool drop_unused_reads(struct crossing *x, const struct folder *folder)
{
	bool reads = x->roots->readers[side_of(x, folder)].is_new;

	VEC_EACH (const struct declaration *old, folder->declarations) {
		const struct declaration *now =
			map_get(&x->roots->reads, BYTES_OF(old))
				? editor_find(x->e, old)
				: NULL;

		if (now && now->references.count)
			reads = true;
		else if (now && old->references.count)
			draft_remove(&x->e->draft, now->folder, now->node);
	}
	return reads;
}

/*
 * Refuse if the roots would read each other, or if an emptied state would be
 * read.
 */
static int check_one_way(struct crossing *x)
{
	const char *first = x->roots->readers[BEFORE].need,
		   *second = x->roots->readers[AFTER].need;
	bool first_reads = drop_unused_reads(x, x->from),
	     second_reads = drop_unused_reads(x, x->to);

	if (second_reads && x->roots->takes_all)
		return error_refuse(
			x->e->err,
			"%s would still read the state that is emptied; write each reading there as %s.outputs.NAME first",
			path_label(x->to->path),
			x->roots->readers[AFTER].spelling);
	if (!first_reads || !second_reads)
		return 0;
	return error_refuse(
		x->e->err,
		"the two roots would read each other, so neither could be applied first: %s needs %s, "
		"and %s needs %s; move more blocks along, or fewer",
		path_label(x->from->path),
		first ? first : "the other's outputs", path_label(x->to->path),
		second ? second : "the other's outputs");
}

static int check_roots(struct crossing *x)
{
	const struct hcl *encryption =
		find_setting(x->from, false, HCL_BLOCK, STR("encryption"));
	const struct declarations *callers =
		x->from->callers.count ? &x->from->callers : &x->to->callers;
	const char *type = x->roots->transfer->ends[BEFORE].backend.type;

	if (callers->count)
		return refuse_at(
			x->e->err, callers->items[0]->node,
			"this calls %s as a module, and would change too; move blocks only between roots that nothing calls",
			path_label(callers->items[0]->called->path));
	if (!x->to->sources.count && strcmp(type, "local") != 0)
		return error_refuse(
			x->e->err,
			"the objects are in the %s backend, and a new root would keep them on this disk; "
			"write a backend block in %s, run init there, and run this again",
			type, x->to->path);
	if (encryption &&
	    !find_setting(x->to, false, HCL_BLOCK, STR("encryption")))
		return refuse_at(
			x->e->err, encryption,
			"the state in %s would not be encrypted; give it a block like this one, run init there, and run this again",
			x->to->path);
	return 0;
}

/*
 * Give a new root the source's .gitignore, to keep its state and values out of
 * git. One that lies under the source needs no copy.
 */
static void copy_ignored(struct crossing *x)
{
	const char *path =
		path_joined(x->arena, x->to->path, STR(".gitignore"));
	struct str text =
		file_bytes(x->arena, path_joined(x->arena, x->from->path,
						 STR(".gitignore")));

	if (x->is_new && text.len &&
	    !path_is_within(path_real(x->arena, path),
			    path_real(x->arena, x->from->path)) &&
	    !file_bytes(x->arena, path).ptr)
		edits_rewrite(&x->e->edits, &(struct input){ .name = path },
			      text);
}

int blocks_change_root(struct editor *e, const struct declarations *blocks,
		       const struct transfer *transfer,
		       const struct allowances *allowances)
{
	struct crossing x =
		crossing_between(e, transfer->ends[BEFORE].root->folder,
				 transfer->ends[AFTER].root->folder);
	struct roots roots = { transfer, .reads = { .arena = e->arena },
			       .repeated = { .arena = e->arena },
			       .compared = { .arena = e->arena } };

	x.roots = &roots;
	e->is_between_roots = true;
	x.label = "the move";
	x.prefix = str_from(root_word(e->arena, x.from, x.to));
	x.is_new = !x.to->declarations.count;
	remote_states_find(&x);
	if (check_roots(&x) < 0 || add_moving(&x, blocks, allowances) < 0 ||
	    crossing_make(&x) < 0 || copies_write_values(&x) < 0)
		return -1;
	write_by_kind(&x);
	copy_ignored(&x);
	if (roots.takes_all)
		error_warn(
			e->err,
			"no resource is left in %s; delete that root once you need no undo",
			path_label(x.from->path));
	return editor_tidy(e) < 0 ? -1 : check_one_way(&x);
}
