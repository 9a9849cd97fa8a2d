/*
 * format_hcl() and format_json() of formats.h. Both first make the same list of
 * moved, removed and import blocks, and then print it.
 */

#include "emit/assumed.h"
#include "emit/formats.h"
#include "json/text.h"
#include "record/write.h"

struct block {
	enum kind {
		MOVED,
		REMOVED,
		IMPORT,
		KINDS
	} kind;
	const struct addr *from, *to;
	struct str id;
	/* Comments to write above it. */
	VEC(struct str) notes;
	bool is_withheld;
};

VEC_TYPE(blocks, struct block);

static const char *const kind_names[] = { "moved", "removed", "import" };

/* `block`, with the comments that its record calls for. */
static struct block with_notes(struct arena *arena, struct block block,
			       const struct change *record)
{
	block.is_withheld = record->is_withheld;
	if (record->is_assumed || record->is_withheld)
		VEC_ADD(arena, block.notes, assumption(arena, record));
	if (block.kind == MOVED && changes_type(block.from, block.to))
		VEC_ADD(arena, block.notes,
			STR("This changes the type, which the provider must support."));
	return block;
}

/*
 * When Terraform moves one instance to a type of another provider, it also
 * gives that provider to the instances that stay behind, which then cannot
 * follow.
 */
static bool must_leave_siblings(const struct single_move *move)
{
	return move->from.key.kind != KEY_NONE &&
	       !str_equal(type_provider(move->from.type),
			  type_provider(move->to.type));
}

/*
 * Add a block that moves one instance to a resource of its own, from which it
 * can change its provider: t.a[0] -> t.a_retyped_HASH. Returns that address.
 */
static const struct addr *step_aside(struct arena *arena, struct blocks *blocks,
				     const struct single_move *move)
{
	struct addr *alone = addr_new(arena, move->from);
	struct block block = { MOVED, &move->from, alone,
			       .is_withheld = move->record->is_withheld };

	alone->key = NO_KEY;
	alone->name = spare_name(
		arena, alone->name, "retyped",
		str_hash(str_from(change_text(arena, &move->from, &move->to))));
	VEC_ADD(arena, block.notes,
		STR("Terraform changes the provider only of an instance that has no siblings."));
	VEC_ADD(arena, *blocks, block);
	return alone;
}

/*
 * Add the blocks for one move or forget. If `removal` is set, this is the last
 * instance to go to that temporary name, so the name's removed block follows.
 */
static void add_move(struct arena *arena, struct blocks *blocks,
		     const struct single_move *move, const struct addr *removal)
{
	struct block block = { MOVED, &move->from, .to = &move->to };

	if (must_leave_siblings(move))
		block.from = step_aside(arena, blocks, move);
	if (move->is_plain_removal)
		block = (struct block){ .kind = REMOVED, .from = &move->from };
	VEC_ADD(arena, *blocks, with_notes(arena, block, move->record));
	if (!removal)
		return;
	block = (struct block){ .kind = REMOVED, .from = removal };
	VEC_ADD(arena, block.notes,
		STR("A removed block takes no key, so what it forgets is moved to this name first."));
	VEC_ADD(arena, *blocks, block);
}

static struct blocks blocks_of(struct arena *arena,
			       const struct single_moves *moves)
{
	const struct addr **removal =
		NEW(arena, const struct addr *, moves->count);
	struct map removed = { .arena = arena };
	struct blocks blocks = { 0 };

	for (size_t i = moves->count; i-- > 0;) {
		const struct single_move *move = &moves->items[i];
		struct addr whole = addr_whole(arena, &move->to);

		if (is_forget(move->record) && !move->is_plain_removal &&
		    !move->record->is_withheld &&
		    map_add(&removed, addr_str(arena, &whole)))
			removal[i] = addr_new(arena, whole);
	}
	for (size_t i = 0; i < moves->count; i++)
		add_move(arena, &blocks, &moves->items[i], removal[i]);
	VEC_EACH (const struct change *arrival, moves->arrivals) {
		struct block block = { .kind = IMPORT, .to = arrival->to };

		block.id = json_decode(arena, arrival->id);
		VEC_ADD(arena, blocks, with_notes(arena, block, arrival));
	}
	return blocks;
}

static void add_argument(struct buf *out, const char *name,
			 const struct addr *addr)
{
	if (!addr)
		return;
	buf_printf(out, "  %s = ", name);
	addr_format(out, addr);
	buf_putc(out, '\n');
}

void format_hcl(struct buf *out, const struct single_moves *moves)
{
	struct blocks blocks = blocks_of(out->arena, moves);

	for (size_t i = 0; i < blocks.count; i++) {
		const struct block *block = &blocks.items[i];
		size_t start;

		buf_puts(out, i ? "\n" : "");
		VEC_EACH (struct str note, block->notes)
			buf_printf(out, "# %.*s\n", STR_ARG(note));
		start = out->len;
		buf_printf(out, "%s {\n", kind_names[block->kind]);
		add_argument(out, "from", block->from);
		add_argument(out, block->from ? "to  " : "to", block->to);
		if (block->kind == REMOVED)
			buf_puts(out,
				 "\n  lifecycle {\n    destroy = false\n  }\n");
		if (block->kind == IMPORT) {
			buf_puts(out, "  id = ");
			hcl_quote(out, block->id);
			buf_putc(out, '\n');
		}
		buf_puts(out, "}\n");
		if (block->is_withheld)
			comment_out(out, start);
	}
}

/* Escape ${ and %{, since Terraform reads a JSON string as a template too. */
static struct str as_template(struct arena *arena, struct str text)
{
	struct buf escaped = { .arena = arena };

	for (size_t i = 0; i < text.len; i++) {
		if (text.ptr[i] == '{' && i &&
		    (text.ptr[i - 1] == '$' || text.ptr[i - 1] == '%'))
			buf_putc(&escaped, text.ptr[i - 1]);
		buf_putc(&escaped, text.ptr[i]);
	}
	return buf_str(&escaped);
}

static void add_json_block(struct buf *out, const struct block *block)
{
	struct buf text = { .arena = out->arena };

	json_separate(out);
	buf_putc(out, '{');
	for (size_t i = 0; i < block->notes.count; i++)
		buf_printf(&text, "%s%.*s", i ? " " : "",
			   STR_ARG(block->notes.items[i]));
	if (text.len) {
		json_member(out, "//");
		json_quote(out, buf_str(&text));
	}
	if (block->from) {
		json_member(out, "from");
		addr_to_json(out, &text, block->from);
	}
	if (block->to) {
		json_member(out, "to");
		addr_to_json(out, &text, block->to);
	}
	if (block->kind == REMOVED)
		buf_puts(out, ",\"lifecycle\":{\"destroy\":false}");
	if (block->kind == IMPORT) {
		json_member(out, "id");
		json_quote(out, as_template(out->arena, block->id));
	}
	buf_putc(out, '}');
}

/* Append a list for each kind of block. Only "moved" is written if empty. */
static void add_json_lists(struct buf *out, const struct blocks *blocks,
			   bool are_withheld)
{
	for (enum kind kind = MOVED; kind < KINDS; kind++) {
		size_t start = out->len, count = 0;

		json_member(out, kind_names[kind]);
		buf_putc(out, '[');
		VEC_EACH_PTR (const struct block *block, *blocks) {
			if (block->kind == kind &&
			    block->is_withheld == are_withheld) {
				add_json_block(out, block);
				count++;
			}
		}
		buf_putc(out, ']');
		if (!count && kind != MOVED)
			out->len = start;
	}
}

void format_json(struct buf *out, const struct single_moves *moves)
{
	struct blocks blocks = blocks_of(out->arena, moves);
	struct buf compact = { .arena = out->arena };
	bool any_withheld = false;

	VEC_EACH_PTR (const struct block *block, blocks)
		any_withheld |= block->is_withheld;
	buf_putc(&compact, '{');
	add_json_lists(&compact, &blocks, false);
	/* Terraform takes a member of this name for a comment. */
	if (any_withheld) {
		buf_puts(&compact, ",\"//\":{");
		add_json_lists(&compact, &blocks, true);
		buf_putc(&compact, '}');
	}
	buf_puts(&compact, "}\n");
	json_indent(out, buf_str(&compact), STR("\n"));
}
