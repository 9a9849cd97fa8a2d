#include "refactor/draft.h"

#include "hcl/write.h"

struct draft draft_new(struct arena *arena, const struct config *config)
{
	return (struct draft){ arena, config, .replaced = { .arena = arena },
			       .gains = { .arena = arena },
			       .items_left = { .arena = arena } };
}

/* A top-level attribute is in a .tfvars file, whose lines are lined up as one. */
static const struct hcl *unit_around(const struct hcl *node)
{
	const struct hcl *top = hcl_top_block(node);

	return top->kind == HCL_BLOCK && top != node ? top : top->parent;
}

static struct revision *revise(struct draft *d, const struct hcl *unit,
			       struct str span, struct str text)
{
	struct revision *revision = NEW(d->arena, struct revision, 1);

	*revision = (struct revision){ unit, span, text,
				       .position = d->revisions.count };
	VEC_ADD(d->arena, d->revisions, revision);
	return revision;
}

/* Add `gain` to each declaration that `root` refers to, as the draft has it so far. */
static void count_references(struct draft *d, const struct folder *folder,
			     const struct hcl *root, int gain)
{
	const struct revision *revision = NULL;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, !revision)) {
		const struct declaration *declaration =
			referenced(folder, node);

		revision = map_get(&d->replaced, BYTES_OF(node));
		if (revision) {
			count_references(d, folder, revision->tree, gain);
		} else if (declaration) {
			*MAP_ENSURE(&d->gains, BYTES_OF(declaration),
				    int64_t) += gain;
			if (gain < 0)
				VEC_ADD(d->arena, d->weakened.list,
					declaration);
		}
	}
}

void draft_replace(struct draft *d, const struct folder *folder,
		   const struct hcl *node, const char *text)
{
	struct revision *revision =
		revise(d, unit_around(node), node->text, str_from(text));

	count_references(d, folder, node, -1);
	revision->tree = hcl_parse_expression(
		d->arena, revision->text, &(struct error){ .arena = d->arena });
	*map_at(&d->replaced, BYTES_OF(node)) = revision;
	count_references(d, folder, node, 1);
}

void draft_rename(struct draft *d, const struct hcl *attribute,
		  const char *name)
{
	revise(d, unit_around(attribute), attribute->name, str_from(name));
}

/* A member of a JSON file goes with one of the commas beside it. */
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
		revise(d, unit_around(item),
		       item->kind == HCL_ITEM ? member_with_comma(item)
					      : hcl_own_lines(item),
		       NO_STR);

	count_references(d, folder, item, -1);
	*map_at(&d->replaced, BYTES_OF(item)) = revision;
}

static struct str indented(struct arena *arena, struct str margin,
			   struct str text)
{
	struct buf out = { .arena = arena };

	while (text.ptr) {
		buf_putc(&out, '\n');
		buf_add(&out, margin);
		buf_add(&out, str_cut(&text, '\n'));
	}
	return buf_str(&out);
}

/* A block on one line holds one attribute, so it needs lines for a second. */
static const char *open_block(struct draft *d, const struct hcl *attribute,
			      struct str margin)
{
	const char *start = attribute->text.ptr,
		   *end = str_end(attribute->text),
		   *brace = str_end(attribute->parent->text) - 1;
	const char *inner = arena_printf(d->arena, "%.*s  ", STR_ARG(margin));

	if (map_add(&d->replaced, BYTES_OF(brace))) {
		while (is_space(start[-1]))
			start--;
		revise(d, unit_around(attribute),
		       str_between(start, attribute->text.ptr),
		       indented(d->arena, str_from(inner), STR("")));
		revise(d, unit_around(attribute), str_between(end, brace),
		       indented(d->arena, margin, STR("")));
	}
	return inner;
}

void draft_add_attribute(struct draft *d, const struct hcl *sibling,
			 const char *name, const char *value)
{
	struct str line = hcl_line_at(sibling, sibling->text.ptr),
		   margin = str_between(line.ptr, str_trim(line).ptr);
	const char *at = str_end(sibling->text);

	if (sibling->kind == HCL_ITEM) {
		revise(d, unit_around(sibling), str_between(at, at),
		       str_from(arena_printf(
			       d->arena, ",%.*s",
			       STR_ARG(indented(d->arena, margin,
						str_from(arena_printf(
							d->arena, "\"%s\": %s",
							name, value)))))));
		return;
	}
	if (str_end(margin) != sibling->text.ptr &&
	    sibling->parent->kind == HCL_BLOCK)
		margin = str_from(open_block(d, sibling, margin));
	else
		at = str_end(str_trim(hcl_line_at(sibling, at)));
	revise(d, unit_around(sibling), str_between(at, at),
	       indented(d->arena, margin,
			str_from(arena_printf(d->arena, "%s = %s", name,
					      value))));
}

static void add_block(struct draft *d, const struct hcl *beside, enum side side,
		      const char *text)
{
	struct str lines = hcl_own_lines(beside);
	const char *at = side == BEFORE ? lines.ptr : str_end(lines);
	struct str aligned = hcl_align(d->arena, str_from(text));

	if (!aligned.ptr)
		d->spoilt = beside;
	revise(d, beside->parent, str_between(at, at),
	       str_from(arena_printf(d->arena,
				     side == BEFORE   ? "%.*s\n\n"
				     : at[-1] == '\n' ? "\n%.*s\n"
						      : "\n\n%.*s\n",
				     STR_ARG(aligned))));
}

void draft_add_block(struct draft *d, const struct declaration *beside,
		     enum side side, const char *text)
{
	const struct hcl *first = hcl_top_block(beside->node),
			 *twin = hcl_top_block(beside->again);

	count_references(d, beside->folder,
			 hcl_parse(d->arena, "", str_from(text), NULL,
				   &(struct error){ .arena = d->arena }),
			 1);
	add_block(d, first, side, text);
	/* OpenTofu reads main.tofu in place of main.tf, but an override file as well. */
	if (twin && str_ends(twin->parent->name, STR(".tofu")) &&
	    !str_ends(first->parent->name, STR(".tofu")))
		add_block(d, twin, side, text);
}
