/*
 * The functions of draft.h that add lines and blocks, indented like the code
 * around them.
 */

#include "refactor/draft.h"

#include "hcl/write.h"

/* The marker of the heredoc that a line opens, such as EOT; or NO_STR. */
static struct str heredoc_opened(struct str line)
{
	const char *end = str_end(line = str_trim(line)), *at = end;

	while (at > line.ptr &&
	       (is_letter(at[-1]) || is_digit(at[-1]) || at[-1] == '_'))
		at--;
	line = str_between(line.ptr, at);
	return at < end && (str_ends(line, STR("<<")) ||
			    str_ends(line, STR("<<-")))
		       ? str_between(at, end)
		       : NO_STR;
}

const char *with_margin(struct arena *arena, struct str text, struct str old,
			struct str margin)
{
	struct buf out = { .arena = arena };
	struct str heredoc = NO_STR;

	for (bool is_first = true; text.ptr; is_first = false) {
		struct str line = str_cut(&text, '\n');

		if (!is_first && !heredoc.ptr && str_trim(line).len) {
			line = str_skip(line,
					str_starts(line, old) ? old.len : 0);
			buf_add(&out, margin);
		}
		buf_add(&out, line);
		buf_puts(&out, text.ptr ? "\n" : "");
		if (!heredoc.ptr)
			heredoc = heredoc_opened(line);
		else if (str_equal(str_trim(line), heredoc))
			heredoc = NO_STR;
	}
	return buf_cstr(&out);
}

const char *indented(struct arena *arena, struct str margin, const char *text)
{
	return with_margin(arena, str_from(text), NO_STR, margin);
}

const char *outdented(struct arena *arena, const struct hcl *node)
{
	return with_margin(arena, node->text, hcl_margin(node), NO_STR);
}

static struct str inner_margin(struct draft *d, const struct hcl *node)
{
	return str_printf(d->arena, "%.*s  ", STR_ARG(hcl_margin(node)));
}

static struct str new_lines(struct draft *d, struct str margin,
			    const char *text)
{
	return str_from(indented(d->arena, margin,
				 arena_printf(d->arena, "\n%s", text)));
}

static struct str line_break(struct draft *d, struct str margin)
{
	return str_printf(d->arena, "\n%.*s", STR_ARG(margin));
}

static bool starts_line(const struct hcl *node)
{
	return str_end(hcl_margin(node)) == node->text.ptr;
}

/*
 * Spread a block such as `lifecycle { a = 1 }` over three lines, since a block
 * on one line can hold only one attribute. This is done once for each block.
 */
static void open_block(struct draft *d, const struct hcl *attribute)
{
	const char *start = attribute->text.ptr,
		   *brace = str_end(attribute->parent->text) - 1;

	if (!map_add(&d->replaced, BYTES_OF(brace)))
		return;
	while (is_space(start[-1]))
		start--;
	draft_revise(d, attribute, str_between(start, attribute->text.ptr),
		     line_break(d, inner_margin(d, attribute)));
	draft_revise(d, attribute, str_between(str_end(attribute->text), brace),
		     line_break(d, hcl_margin(attribute)));
}

void draft_add_lines(struct draft *d, const struct hcl *sibling,
		     const char *text)
{
	bool shares_line =
		sibling->parent->kind == HCL_BLOCK && !starts_line(sibling);
	const char *at = str_end(sibling->text);

	if (shares_line)
		open_block(d, sibling);
	else
		at = str_end(str_trim(hcl_line_at(sibling, at)));
	draft_revise(d, sibling, str_between(at, at),
		     new_lines(d,
			       shares_line ? inner_margin(d, sibling)
					   : hcl_margin(sibling),
			       text));
}

/* The first attribute or nested block; or NULL. This also finds the `{`. */
static const struct hcl *first_item(const struct hcl *block,
				    const char **after_brace)
{
	const struct hcl *item = block->child;
	const char *at = block->text.ptr;

	for (; hcl_is(item, HCL_LABEL, NULL); item = item->next)
		at = str_end(item->text);
	*after_brace =
		str_find(str_between(at, str_end(block->text)), STR("{")) + 1;
	return item;
}

void draft_add_first(struct draft *d, const struct hcl *block, const char *text)
{
	const char *at, *brace = str_end(block->text) - 1;
	const struct hcl *item = first_item(block, &at);
	struct str line = hcl_line_at(block, at),
		   lines = new_lines(d, inner_margin(d, block), text);
	bool is_one_line = brace < str_end(line),
	     needs_gap =
		     item && (is_one_line ||
			      str_trim(hcl_line_at(block, str_end(line))).len);

	if (!is_one_line)
		at = str_end(str_trim(line));
	draft_revise(d, block, str_between(at, at),
		     str_printf(d->arena, "%.*s%s", STR_ARG(lines),
				needs_gap ? "\n" : ""));
	if (is_one_line && item)
		open_block(d, item);
	else if (is_one_line && map_add(&d->replaced, BYTES_OF(brace)))
		draft_revise(d, block, str_between(at, brace),
			     line_break(d, hcl_margin(block)));
}

void draft_add_repetition(struct draft *d, const struct declaration *block,
			  const char *text)
{
	const struct hcl *source = hcl_value(block->node, "source"),
			 *version = hcl_value(block->node, "version");

	if (block->kind == DECLARED_CALL && source)
		draft_add_lines(d, (version ? version : source)->parent, text);
	else
		draft_add_first(d, block->node, text);
}

static const struct hcl *last_child(const struct hcl *node)
{
	const struct hcl *last = node->child;

	while (last && last->next)
		last = last->next;
	return last;
}

void draft_add_last(struct draft *d, const struct hcl *block, const char *text)
{
	const struct hcl *last = last_child(block);

	if (last && last->kind != HCL_LABEL)
		draft_add_lines(d, last, text);
	else
		draft_add_first(d, block, text + (*text == '\n'));
}

void draft_add_items(struct draft *d, const struct hcl *object,
		     const char *text)
{
	const struct hcl *last = last_child(object);
	struct buf out = { .arena = d->arena };

	/* An object that lacks a line for each item is written anew. */
	if (last && starts_line(last) &&
	    str_end(hcl_line_at(last, str_end(last->text))) <
		    str_end(object->text)) {
		draft_add_lines(d, last, text);
		return;
	}
	HCL_EACH (item, object)
		buf_printf(&out, "%s\n", outdented(d->arena, item));
	buf_puts(&out, text);
	draft_revise(d, object, object->text,
		     str_printf(d->arena, "{%.*s\n%.*s}",
				STR_ARG(new_lines(d, inner_margin(d, object),
						  buf_cstr(&out))),
				STR_ARG(hcl_margin(object))));
}

void draft_add_attribute(struct draft *d, const struct hcl *sibling,
			 const char *name, const char *value)
{
	if (sibling->kind != HCL_ITEM)
		draft_add_lines(d, sibling,
				arena_printf(d->arena, "%s = %s", name, value));
	else
		draft_insert(d, sibling, AFTER,
			     indented(d->arena, hcl_margin(sibling),
				      arena_printf(d->arena, ",\n\"%s\": %s",
						   name, value)));
}

static void add_block(struct draft *d, const struct hcl *beside, enum side side,
		      const char *text)
{
	struct str lines = hcl_own_lines(beside);
	const char *at = side == BEFORE ? lines.ptr : str_end(lines);
	struct str aligned = hcl_align(d->arena, str_from(text));

	if (!aligned.ptr)
		d->unparsable = beside;
	draft_revise(d, beside, str_between(at, at),
		     str_printf(d->arena,
				side == BEFORE	 ? "%.*s\n\n"
				: at[-1] == '\n' ? "\n%.*s\n"
						 : "\n\n%.*s\n",
				STR_ARG(aligned)));
}

void draft_add_block(struct draft *d, const struct declaration *beside,
		     enum side side, const char *text)
{
	const struct hcl *first = hcl_top_block(beside->node),
			 *second = hcl_top_block(beside->again);

	draft_count_references(d, beside->folder,
			       hcl_parse(d->arena, "", str_from(text), NULL,
					 NO_ERRORS(d->arena)),
			       1);
	add_block(d, first, side, text);
	/*
	 * OpenTofu reads main.tofu in place of main.tf, but an override file as
	 * well.
	 */
	if (second && str_ends(second->parent->name, STR(".tofu")) &&
	    !str_ends(first->parent->name, STR(".tofu")))
		add_block(d, second, side, text);
}
