/*
 * Makes the edits of a conversion that has passed its checks, and moves loops
 * that would be repeated into locals. Serves conversion.h.
 */
#include "refactor/convert/print.h"

#include "base/file.h"
#include "hcl/write.h"

/* A loop that would be written this often goes into a local. */
#define OFTEN 3

static void add_local(struct buf *locals, const char *name, const char *value)
{
	buf_printf(locals, "  %s = %s\n", name,
		   indented(locals->arena, STR("  "), value));
}

/* Append the table, with its comment, if it is a local. */
static void add_table(struct buf *locals, const struct table *table)
{
	if (!table->value)
		return;
	buf_printf(locals, "%s  # %s\n", locals->len ? "\n" : "",
		   table->comment);
	add_local(locals, table->name, table->value);
}

static void add_locals(struct conversion *v, const struct declaration *beside,
		       enum side side, struct buf *locals)
{
	if (locals->len)
		draft_add_block(&v->draft, beside, side,
				arena_printf(v->arena, "locals {\n%s}",
					     buf_cstr(locals)));
}

struct repeated {
	size_t count;
	const char *reference;
};

/* Put a for_each loop that many members would have into one local. */
static void share_for_each(struct conversion *v, struct group *group,
			   struct buf *locals)
{
	struct map texts = { .arena = v->arena };
	const char *name = plural(v->arena, str_from(group->noun));

	VEC_EACH (struct member *member, group->members)
		MAP_ENSURE(&texts, str_from(for_each_of(v, member, NULL)),
			   struct repeated)
			->count++;
	VEC_EACH (struct member *member, group->members) {
		const char *text = for_each_of(v, member, NULL);
		struct repeated *repeated = map_get(&texts, str_from(text));

		/*
		 * A data source that counted a resource must still name it, or
		 * it would be read too early.
		 */
		if (*text != '{' || repeated->count < OFTEN ||
		    member->counting->tied)
			continue;
		if (!repeated->reference) {
			const char *taken = name_take(
				&v->names, group->folder, "local", name,
				arena_printf(v->arena, "%s_by_key", name));

			buf_printf(locals, "  %s = %s\n", taken,
				   for_each_of(
					   v, member,
					   member->counting->attribute->child));
			repeated->reference =
				arena_printf(v->arena, "local.%s", taken);
		}
		member->shared = repeated->reference;
	}
}

/* Write a group's locals, above its first block in the leader's file. */
static void write_locals(struct conversion *v, struct group *group)
{
	struct buf locals = { .arena = v->arena };
	const struct declaration *first = group->leader->block;

	share_for_each(v, group, &locals);
	add_table(&locals, &group->pinned);
	VEC_EACH (const struct table *table, group->tables)
		add_table(&locals, table);
	add_table(&locals, &group->order);
	VEC_EACH (const struct member *member, group->members) {
		const struct declaration *block = member->block;

		if (block->node->parent == first->node->parent &&
		    block->node->line < first->node->line)
			first = block;
	}
	add_locals(v, first, BEFORE, &locals);
}

/*
 * The text of a splat that a local could stand for; or absent. A data source
 * must still name the resource.
 */
static struct str shareable(const struct conversion *v,
			    const struct rewrite *rewrite)
{
	const struct hcl *top = hcl_top_block(rewrite->node);

	if (rewrite->kind != WRITE_LIST ||
	    rewrite->member->group->shape == SHAPE_MAP ||
	    usage_of(rewrite->node) != USED_AS_VALUE ||
	    is_inside_rewrite(v, rewrite->node) || str_is(top->name, "data") ||
	    str_is(top->name, "check") ||
	    (str_is(top->name, "locals") &&
	     rewrite->node->parent->parent == top) ||
	    !view_read(v->arena, rewrite->folder, rewrite->node).block)
		return NO_STR;
	return str_printf(v->arena, "%zu %s", rewrite->folder->position,
			  list_text(v, rewrite, NULL));
}

static const char *add_shared_list(struct conversion *v,
				   const struct rewrite *rewrite)
{
	const struct declaration *block = rewrite->member->block;
	const char *what = rewrite->inner && rewrite->node->kind == HCL_MEMBER
				   ? plural(v->arena, rewrite->node->name)
				   : "list";
	const char *name = name_take(
		&v->names, block->folder, "local",
		arena_printf(v->arena, "%.*s_%s", STR_ARG(block->name), what),
		arena_printf(v->arena, "%.*s_%.*s_%s", STR_ARG(block->name),
			     STR_ARG(last_word(block->type)), what));
	struct buf locals = { .arena = v->arena };

	add_local(&locals, name, list_text(v, rewrite, NULL));
	add_locals(v, block, AFTER, &locals);
	return arena_printf(v->arena, "local.%s", name);
}

/* Put each loop that replaces many splats into a local: count, then share. */
static void share_lists(struct conversion *v)
{
	struct map texts = { .arena = v->arena };

	for (int is_counted = 0; is_counted <= 1; is_counted++) {
		VEC_EACH (struct rewrite *rewrite, v->rewrites) {
			struct str text = shareable(v, rewrite);
			struct repeated *repeated =
				text.ptr ? MAP_ENSURE(&texts, text,
						      struct repeated)
					 : NULL;

			if (repeated && !is_counted)
				repeated->count++;
			if (!repeated || !is_counted || repeated->count < OFTEN)
				continue;
			if (!repeated->reference)
				repeated->reference =
					add_shared_list(v, rewrite);
			rewrite->kind = WRITE_TEXT;
			rewrite->text = repeated->reference;
		}
	}
}

static void append_line(struct arena *arena, struct tfvars_line line,
			struct edits *edits)
{
	struct input file = { line.file,
			      .bytes = file_bytes(arena, line.file) };
	const char *text =
		arena_printf(arena, "%s%s = %s\n", file.bytes.len ? "\n" : "",
			     line.name, line.text);

	edits_append(edits, &file, hcl_align(arena, str_from(text)));
}

int conversion_write(struct conversion *v, struct edits *edits)
{
	VEC_EACH (struct tfvars_line line, v->lines)
		append_line(v->arena, line, edits);
	VEC_EACH (struct group *group, v->groups)
		write_locals(v, group);
	share_lists(v);
	VEC_EACH (const struct rewrite *rewrite, v->rewrites) {
		/* The key's expression is in no file. */
		if (!source_of_node(rewrite->node) ||
		    is_inside_rewrite(v, rewrite->node))
			continue;
		draft_replace(&v->draft, rewrite->folder, rewrite->node,
			      code_of(v, rewrite->node));
		if (rewrite->kind == WRITE_FOR_EACH)
			draft_rename(&v->draft, rewrite->node->parent,
				     "for_each");
	}
	draft_drop_unused(&v->draft);
	return draft_finish(&v->draft, edits, v->err);
}
