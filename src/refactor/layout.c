/*
 * draft_finish() and draft_text() of draft.h: they turn revisions into text,
 * and tidy the blank lines and the alignment around them.
 */

#include "refactor/draft.h"

#include "hcl/write.h"

/* A top-level block, or a file, with the revisions in it. */
struct unit {
	const struct hcl *node;
	struct revisions revisions;
};

/*
 * Sort by position in the text. At one position, insertions come first, in the
 * order in which they were made, and then the other revisions, widest first.
 */
static int compare_revisions(const void *left, const void *right)
{
	const struct revision *a = *(struct revision *const *)left,
			      *b = *(struct revision *const *)right;

	if (a->span.ptr != b->span.ptr)
		return a->span.ptr < b->span.ptr ? -1 : 1;
	if (a->span.len != b->span.len)
		return !a->span.len || (b->span.len &&
					a->span.len > b->span.len)
			       ? -1
			       : 1;
	return a->position < b->position ? -1 : 1;
}

static bool is_blank(const char *start, const char *end)
{
	return start >= end || !str_trim(str_between(start, end)).len;
}

/*
 * The span that a removal really takes. A comment at the start of a paragraph
 * stays if more of the paragraph does:
 *
 *   # Production has three.
 *   server_count = 3          <- removed
 *   server_names = [...]
 *
 * One blank line goes too, if that would otherwise leave two together, or one
 * beside a brace or at an end of the file.
 */
static struct str span_removed(const struct hcl *unit,
			       const struct revision *removal)
{
	struct str span = removal->span;
	struct str above = span.ptr > unit->text.ptr
				   ? hcl_line_at(unit, span.ptr - 1)
				   : NO_STR,
		   below = str_end(span) < str_end(unit->text)
				   ? hcl_line_at(unit, str_end(span))
				   : NO_STR;
	bool opens =
		!str_trim(above).len || str_ends(str_trim(above), STR("{"));

	if (above.ptr && str_end(above) != span.ptr)
		return span;
	if (opens && removal->heading_end && str_trim(below).len &&
	    !strchr("#/}", *str_trim(below).ptr))
		return str_between(removal->heading_end, str_end(span));
	if (opens && below.len && !str_trim(below).len)
		return str_between(span.ptr, str_end(below));
	if (above.len && !str_trim(above).len &&
	    (!below.len || str_is(str_trim(below), "}")))
		return str_between(above.ptr, str_end(span));
	return span;
}

/*
 * Return the revision at `*next`, and advance. A removal is merged with the
 * revisions inside it and the removals next to it. Of those, only inserted text
 * survives, less its leading line break.
 */
static struct revision take_revision(struct draft *d, const struct unit *unit,
				     size_t *next, const char *newline)
{
	struct revision taken = *unit->revisions.items[(*next)++];
	struct buf text = { .arena = d->arena };
	struct str inserted;

	add_with_newline(&text, taken.text, newline);
	for (; !taken.text.ptr && *next < unit->revisions.count; ++*next) {
		const struct revision *other = unit->revisions.items[*next];
		const char *end = str_end(taken.span);

		if (other->text.ptr
			    ? other->span.ptr > end ||
				      (other->span.ptr == end &&
				       (other->span.len ||
					!str_starts(other->text, STR("\n"))))
			    : !is_blank(end, other->span.ptr))
			break;
		if (!other->span.len)
			add_with_newline(&text, other->text, newline);
		if (str_end(other->span) > end)
			taken.span = str_between(taken.span.ptr,
						 str_end(other->span));
	}
	inserted = buf_str(&text);
	if (!taken.text.ptr && inserted.len) {
		buf_puts(&text, str_ends(inserted, STR("\n")) ? "" : newline);
		inserted =
			str_skip(buf_str(&text),
				 str_starts(buf_str(&text), str_from(newline))
					 ? strlen(newline)
					 : 0);
	} else if (!taken.text.ptr) {
		taken.span = span_removed(unit->node, &taken);
	}
	taken.text = inserted;
	return taken;
}

/*
 * The unit's new text. Unless `edits` is NULL, each revision is also added to
 * it.
 */
static struct str revised_text(struct draft *d, struct unit *unit,
			       struct edits *edits)
{
	const struct hcl *node = unit->node;
	const struct input *file = &source_of_node(node)->input;
	struct buf out = { .arena = d->arena };
	const char *done = node->text.ptr, *newline = newline_of(file->bytes);

	VEC_SORT(unit->revisions, compare_revisions);
	for (size_t next = 0; next < unit->revisions.count;) {
		struct revision taken = take_revision(d, unit, &next, newline);

		if (taken.span.len && str_end(taken.span) <= done)
			continue;
		if (taken.span.ptr < done)
			taken.span = str_between(
				done,
				taken.span.len ? str_end(taken.span) : done);
		if (edits)
			edits_replace(edits, file, taken.span, taken.text);
		buf_add(&out, str_between(done, taken.span.ptr));
		buf_add(&out, taken.text);
		done = str_end(taken.span);
	}
	/* A block that is left empty closes on its first line, as `{}`. */
	if (node->kind == HCL_BLOCK &&
	    str_ends(str_trim(buf_str(&out)), STR("{")) &&
	    str_is(str_trim(str_between(done, str_end(node->text))), "}")) {
		out.len = (size_t)(str_end(str_trim(buf_str(&out))) - out.ptr);
		done = str_end(node->text) - 1;
	}
	buf_add(&out, str_between(done, str_end(node->text)));
	return buf_str(&out);
}

struct str draft_text(struct draft *d, const struct hcl *item)
{
	struct unit unit = { item, d->revisions };
	struct str lines = hcl_own_lines(item);
	struct buf out = { .arena = d->arena };

	buf_add(&out, str_between(lines.ptr, item->text.ptr));
	buf_add(&out, revised_text(d, &unit, NULL));
	buf_add(&out, str_between(str_end(item->text), str_end(lines)));
	return str_between(out.ptr, str_end(str_trim(buf_str(&out))));
}

/*
 * Write one unit. A block is aligned, subject to `keeps_layout`. A .tfvars file
 * is aligned only if it was before. Changes between the blocks of a .tf file
 * are made as they are.
 */
static void finish_unit(struct draft *d, struct unit *unit, struct edits *edits)
{
	const struct hcl *node = unit->node;
	bool has_blocks =
		node->kind == HCL_FILE && node->child->kind == HCL_BLOCK;
	struct str text = revised_text(d, unit, has_blocks ? edits : NULL);

	if (has_blocks)
		return;
	if ((node->kind == HCL_BLOCK && !d->keeps_layout) ||
	    str_equal(hcl_align(d->arena, node->text), node->text))
		text = hcl_align(d->arena, text);
	else if (node->kind == HCL_BLOCK && !hcl_align(d->arena, text).ptr)
		text = NO_STR;
	if (!text.ptr)
		d->unparsable = node;
	edits_replace(edits, &source_of_node(node)->input, node->text, text);
}

int draft_finish(struct draft *d, struct edits *edits, struct error *err)
{
	struct map by_node = { .arena = d->arena };
	VEC(struct unit *) units = { 0 };

	VEC_EACH (struct revision *revision, d->revisions) {
		const struct hcl *node = revision->unit;
		struct unit *unit =
			MAP_ENSURE(&by_node, BYTES_OF(node), struct unit);

		if (!unit->node && !map_get(&d->replaced, BYTES_OF(node)))
			VEC_ADD(d->arena, units, unit);
		unit->node = node;
		VEC_ADD(d->arena, unit->revisions, revision);
	}
	VEC_EACH (struct unit *unit, units)
		finish_unit(d, unit, edits);
	return d->unparsable
		       ? refuse_at(
				 err, d->unparsable,
				 "the new code for this block does not parse; run 'terraform validate', or edit it by hand")
		       : 0;
}
