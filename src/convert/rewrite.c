#include "convert/rewrite.h"

#include "convert/editor.h"
#include "convert/forms.h"

struct rewritten {
	struct str text, locals;
};

struct rewriter {
	struct converter *c;
	struct map blocks; /* by node */
	struct map files;
};

static void rewrite_block(struct rewriter *r, const struct folder *folder,
			  const struct hcl *block)
{
	struct converter *c = r->c;
	struct editor editor = {
		c, folder,
		.member = member_of(c, declared_by(c->arena, folder, block))
	};
	struct buf text = { .arena = c->arena };
	struct hcl_writer writer = editor_writer(&editor, &text, HCL_AS_IT_IS);

	/* These name old addresses, and the new moves chain from them. */
	if (str_is(block->name, "moved") || str_is(block->name, "removed") ||
	    map_get(&r->blocks, BYTES_OF(block)))
		return;
	hcl_write(&writer, block);
	MAP_ENSURE(&r->blocks, BYTES_OF(block), struct rewritten)->text =
		buf_str(&text);
	map_add(&r->files, BYTES_OF(block->parent));
}

static void rewrite_around(struct rewriter *r, const struct member *member)
{
	const struct declaration *block = member->block;
	const struct imports *imports =
		map_get(&r->c->census->imports, BYTES_OF(block));

	rewrite_block(r, block->folder, block->node);
	for (size_t i = 0; i < block->mentions.count; i++)
		rewrite_block(r, block->folder,
			      hcl_top_block(block->mentions.items[i]));
	for (size_t i = 0; imports && i < imports->list.count; i++)
		rewrite_block(r, imports->list.items[i].folder,
			      imports->list.items[i].block);
}

static void add_locals(struct rewriter *r, const struct member *member)
{
	MAP_ENSURE(&r->blocks, BYTES_OF(member->block->node), struct rewritten)
		->locals = locals_after(r->c, member);
}

static void for_each_member(struct rewriter *r,
			    void (*act)(struct rewriter *,
					const struct member *))
{
	for (size_t i = 0; i < r->c->groups.count; i++)
		for (size_t j = 0; j < r->c->groups.items[i]->members.count;
		     j++)
			act(r, r->c->groups.items[i]->members.items[j]);
}

/* A block that was not lined up before is left as it falls. */
static int add_block(struct edits *edits, const struct source *source,
		     const struct hcl *block, struct str text,
		     struct error *err)
{
	struct str aligned = hcl_align(edits->arena, text);

	if (!aligned.ptr)
		return refuse_at(
			err, block,
			"this block cannot be rewritten so that it parses; simplify its count, or convert it by hand");
	edits_replace(
		edits, &source->input, block->text,
		str_equal(hcl_align(edits->arena, block->text), block->text)
			? aligned
			: text);
	return 0;
}

/* The locals go after any comment that ends the block's last line. */
static int add_after_line(struct edits *edits, const struct source *source,
			  const struct hcl *block, struct str locals,
			  struct error *err)
{
	struct str file = block->parent->text,
		   rest = str_between(str_end(block->text), str_end(file)),
		   line = str_cut(&rest, '\n'),
		   lines = hcl_align(edits->arena, locals);
	struct buf text = { .arena = edits->arena };

	if (!lines.ptr)
		return refuse_at(
			err, block,
			"the keys of this block cannot be written as a local; simplify its count, or convert it by hand");
	line.len = str_find(line, STR("/*"))
			   ? 0
			   : line.len - str_ends(line, STR("\r"));
	buf_puts(&text, newline_of(file));
	while (lines.ptr) {
		buf_puts(&text, newline_of(file));
		buf_add(&text, str_cut(&lines, '\n'));
	}
	edits_replace(edits, &source->input, (struct str){ str_end(line), 0 },
		      buf_str(&text));
	return 0;
}

static void edit_source(struct rewriter *r, const struct source *source,
			struct edits *edits)
{
	for (const struct hcl *block = source->tree->child; block;
	     block = block->next) {
		const struct rewritten *rewritten =
			map_get(&r->blocks, BYTES_OF(block));

		if (!rewritten || str_equal(rewritten->text, block->text))
			continue;
		if (add_block(edits, source, block, rewritten->text,
			      r->c->err) < 0 ||
		    (rewritten->locals.len &&
		     add_after_line(edits, source, block, rewritten->locals,
				    r->c->err) < 0))
			return;
	}
}

int rewrite_blocks(struct converter *c, struct edits *edits)
{
	struct rewriter r = { c, { .arena = c->arena }, { .arena = c->arena } };
	const struct config *config = c->census->config;
	size_t names;

	for_each_member(&r, rewrite_around);
	do {
		names = c->names.count;
		for_each_member(&r, add_locals);
	} while (names < c->names.count);
	for (size_t i = 0;
	     edits && !error_status(c->err) && i < config->folders.count; i++) {
		const struct folder *folder = config->folders.items[i];

		for (size_t j = 0; j < folder->sources.count; j++)
			if (map_get(&r.files,
				    BYTES_OF(folder->sources.items[j]->tree)))
				edit_source(&r, folder->sources.items[j],
					    edits);
	}
	return error_status(c->err);
}
