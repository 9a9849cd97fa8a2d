/*
 * Records a draft's replacements and removals, and counts the references that
 * they add and remove. See draft.h.
 */

#include "refactor/draft.h"

#include "refactor/words.h"

struct draft draft_new(struct arena *arena, const struct config *config)
{
	return (struct draft){ arena, config, .replaced = { .arena = arena },
			       .gains = { .arena = arena },
			       .items_left = { .arena = arena } };
}

struct revision *draft_revise(struct draft *d, const struct hcl *node,
			      struct str span, struct str text)
{
	const struct hcl *top = hcl_top_block(node);
	bool is_inside =
		span.ptr > top->text.ptr && str_end(span) < str_end(top->text);
	/*
	 * Top-level attributes are in .tfvars files, which are aligned as one
	 * unit.
	 */
	const struct hcl *unit =
		top->kind == HCL_BLOCK && is_inside ? top : top->parent;
	struct revision *revision = NEW(d->arena, struct revision, 1);

	*revision = (struct revision){ unit, span, text,
				       .position = d->revisions.count };
	VEC_ADD(d->arena, d->revisions, revision);
	return revision;
}

void draft_count_references(struct draft *d, const struct folder *folder,
			    const struct hcl *root, int gain)
{
	const struct revision *revision = NULL;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, !revision)) {
		const struct declaration *declaration =
			referenced(folder, node);

		revision = map_get(&d->replaced, BYTES_OF(node));
		if (revision) {
			draft_count_references(d, folder, revision->tree, gain);
		} else if (declaration) {
			*MAP_ENSURE(&d->gains, BYTES_OF(declaration),
				    int64_t) += gain;
			if (gain < 0)
				VEC_ADD(d->arena, d->maybe_unused, declaration);
		}
	}
}

void draft_replace(struct draft *d, const struct folder *folder,
		   const struct hcl *node, const char *text)
{
	struct revision *revision =
		draft_revise(d, node, node->text, str_from(text));

	draft_count_references(d, folder, node, -1);
	revision->tree = hcl_parse_expression(d->arena, revision->text,
					      NO_ERRORS(d->arena));
	map_put(&d->replaced, BYTES_OF(node), revision);
	draft_count_references(d, folder, node, 1);
}

void draft_rename(struct draft *d, const struct hcl *node, const char *name)
{
	if (node->kind == HCL_BLOCK)
		node = hcl_is(node->child->next, HCL_LABEL, NULL)
			       ? node->child->next
			       : node->child;
	if (node->kind == HCL_QUOTED)
		draft_revise(d, node, node->text,
			     str_from(quoted_text(d->arena, str_from(name))));
	else
		draft_revise(d, node, node->name, str_from(name));
}

void draft_insert(struct draft *d, const struct hcl *node, enum side side,
		  const char *text)
{
	const char *at = side == BEFORE ? node->text.ptr : str_end(node->text);

	draft_revise(d, node, str_between(at, at), str_from(text));
}

void draft_keep_only(struct draft *d, const struct hcl *node,
		     const struct hcl *kept)
{
	static const struct revision gone;
	struct str spans[] = { str_between(node->text.ptr, kept->text.ptr),
			       str_between(str_end(kept->text),
					   str_end(node->text)) };

	for (size_t i = 0; i < COUNT_OF(spans); i++)
		if (spans[i].len)
			draft_revise(d, node, spans[i], STR(""));
	for (; kept != node; kept = kept->parent)
		HCL_EACH (other, kept->parent)
			if (other != kept)
				map_put(&d->replaced, BYTES_OF(other), &gone);
}

bool draft_covers(const struct draft *d, const struct hcl *node)
{
	while (node && !map_get(&d->replaced, BYTES_OF(node)))
		node = node->parent;
	return node != NULL;
}

/*
 * The span to remove for a member of a JSON file, which includes one of the
 * commas beside it.
 */
static struct str member_with_comma(const struct hcl *item)
{
	const struct hcl *before = item->parent->child;

	if (item->next)
		return str_between(item->text.ptr, item->next->text.ptr);
	while (before != item && before->next != item)
		before = before->next;
	return before == item ? item->text
			      : str_between(str_end(before->text),
					    str_end(item->text));
}

void draft_remove(struct draft *d, const struct folder *folder,
		  const struct hcl *item)
{
	struct revision *revision =
		draft_revise(d, item,
			     item->kind == HCL_ITEM ? member_with_comma(item)
						    : hcl_own_lines(item),
			     NO_STR);

	draft_count_references(d, folder, item, -1);
	map_put(&d->replaced, BYTES_OF(item), revision);
}

void draft_remove_item(struct draft *d, const struct folder *folder,
		       const struct hcl *item)
{
	size_t *left;

	if (!item || map_get(&d->replaced, BYTES_OF(item)))
		return;
	draft_remove(d, folder, item);
	left = MAP_ENSURE(&d->items_left, BYTES_OF(item->parent), size_t);
	*left = (*left ? *left : hcl_count(item->parent)) - 1;
	if (!*left && item->parent->kind == HCL_BLOCK)
		draft_remove(d, folder, item->parent);
}

/*
 * Write `texts` as a list in the layout of `old`: on one line, or with a line
 * for each item. The comments of `old` come first.
 */
static const char *list_like(struct arena *arena, const struct hcl *old,
			     const struct strings *texts)
{
	bool is_tall = str_find(old->text, STR("\n"));
	struct buf out = { .arena = arena };
	struct comments comments = { 0 };

	hcl_add_comments(arena, old, &comments);
	buf_puts(&out, is_tall ? "[\n" : "[");
	VEC_EACH (struct str comment, comments)
		buf_printf(&out, is_tall ? "  %.*s\n" : "%.*s ",
			   STR_ARG(comment));
	for (size_t i = 0; i < texts->count; i++)
		buf_printf(&out,
			   is_tall ? "  %s,\n"
			   : i	   ? ", %s"
				   : "%s",
			   texts->items[i]);
	buf_putc(&out, ']');
	return indented(arena, hcl_margin(old), buf_cstr(&out));
}

void draft_set_depends_on(struct draft *d, const struct folder *folder,
			  const struct hcl *block, const struct strings *texts)
{
	struct strings once = strings_unique(d->arena, texts);
	const struct hcl *list = hcl_value(block, "depends_on"),
			 *item = hcl_child(list, 0);

	if (!list)
		draft_add_last(
			d, block,
			arena_printf(d->arena, "\ndepends_on = [%s]",
				     strings_joined(d->arena, &once, ", ")));
	else if (!once.count)
		draft_remove(d, folder, list->parent);
	else if (once.count != hcl_count(list))
		draft_replace(d, folder, list,
			      list_like(d->arena, list, &once));
	else
		for (size_t i = 0; item; item = item->next, i++)
			if (!str_is(item->text, once.items[i]))
				draft_replace(d, folder, item, once.items[i]);
}
