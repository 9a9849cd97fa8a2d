#include "edit/patch.h"

#include "base/path.h"

#define CONTEXT 3

/* How far to look for the next common line. Any patch is right; this keeps it short. */
#define REACH 400

struct lines {
	VEC(struct str) list; /* each with its end */
};

/* Lines [first, end) of the old text give way to those of the new. */
struct swap {
	size_t first[2], end[2];
};

static struct lines lines_of(struct arena *arena, struct str text)
{
	struct lines lines = { 0 };

	while (text.len) {
		struct str line = str_cut(&text, '\n');

		line.len += text.ptr != NULL;
		VEC_ADD(arena, lines.list, line);
	}
	return lines;
}

static bool are_equal(const struct lines sides[2], size_t a, size_t b)
{
	if (a >= sides[0].list.count || b >= sides[1].list.count)
		return a == sides[0].list.count && b == sides[1].list.count;
	return str_equal(sides[0].list.items[a], sides[1].list.items[b]);
}

/* A blank line or a brace is common by chance, so the next line must be common too. */
static bool meet_at(const struct lines sides[2], size_t a, size_t b)
{
	return are_equal(sides, a, b) &&
	       (a == sides[0].list.count ||
		str_trim(sides[0].list.items[a]).len > 1 ||
		are_equal(sides, a + 1, b + 1));
}

static struct swap swap_from(const struct lines sides[2], size_t a, size_t b)
{
	for (size_t distance = 1; distance < REACH; distance++)
		for (size_t removed = 0; removed <= distance; removed++)
			if (meet_at(sides, a + removed, b + distance - removed))
				return (struct swap){
					{ a, b },
					{ a + removed, b + distance - removed }
				};
	return (struct swap){ { a, b },
			      { sides[0].list.count, sides[1].list.count } };
}

static void add_lines(struct buf *out, char sign, const struct lines *lines,
		      size_t first, size_t end)
{
	for (; first < end; first++) {
		buf_putc(out, sign);
		buf_add(out, lines->list.items[first]);
		if (!str_ends(lines->list.items[first], STR("\n")))
			buf_puts(out, "\n\\ No newline at end of file\n");
	}
}

static void add_hunk(struct buf *out, const struct lines sides[2],
		     const struct swap *first, const struct swap *last)
{
	size_t before = first->first[0] < CONTEXT ? first->first[0] : CONTEXT,
	       after = sides[0].list.count - last->end[0];
	size_t done = first->first[0] - before;

	after = after < CONTEXT ? after : CONTEXT;
	buf_puts(out, "@@");
	for (size_t side = 0; side < 2; side++) {
		size_t count =
			last->end[side] - first->first[side] + before + after;

		buf_printf(out, " %c%zu,%zu", side ? '+' : '-',
			   first->first[side] - before + (count > 0), count);
	}
	buf_puts(out, " @@\n");
	for (const struct swap *swap = first; swap <= last; swap++) {
		add_lines(out, ' ', &sides[0], done, swap->first[0]);
		add_lines(out, '-', &sides[0], swap->first[0], swap->end[0]);
		add_lines(out, '+', &sides[1], swap->first[1], swap->end[1]);
		done = swap->end[0];
	}
	add_lines(out, ' ', &sides[0], done, done + after);
}

/* A name with a quote or a control character is spelled as in C. */
static const char *spelled(struct arena *arena, char side, const char *path)
{
	struct buf name = { .arena = arena };

	for (const char *c = path; *c; c++)
		if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\')
			buf_printf(&name, "\\%03o", (unsigned)*c);
		else
			buf_putc(&name, *c);
	return arena_printf(arena,
			    name.len > strlen(path) ? "\"%c/%s\"" : "%c/%s",
			    side, buf_cstr(&name));
}

static void add_header(struct buf *out, const struct edited_file *file,
		       const char *top)
{
	const char *path = top ? path_relative(out->arena, top, file->path)
			       : file->name,
		   *a = spelled(out->arena, 'a', path),
		   *b = spelled(out->arena, 'b', path),
		   *tab = strchr(path, ' ') ? "\t" : "";

	if (top)
		buf_printf(out, "diff --git %s %s\n", a, b);
	if (top && (!file->before.ptr || !file->after.ptr))
		buf_printf(out, "%s file mode 100644\n",
			   file->after.ptr ? "new" : "deleted");
	buf_printf(out, "--- %s%s\n+++ %s%s\n",
		   file->before.ptr ? a : "/dev/null", tab,
		   file->after.ptr ? b : "/dev/null", tab);
}

static void add_hunks(struct buf *out, const struct edited_file *file)
{
	const struct lines sides[] = { lines_of(out->arena, file->before),
				       lines_of(out->arena, file->after) };
	VEC(struct swap) swaps = { 0 };

	for (size_t a = 0, b = 0;
	     a < sides[0].list.count || b < sides[1].list.count;) {
		struct swap swap =
			are_equal(sides, a, b)
				? (struct swap){ .end = { a + 1, b + 1 } }
				: swap_from(sides, a, b);

		if (!are_equal(sides, a, b))
			VEC_ADD(out->arena, swaps, swap);
		a = swap.end[0];
		b = swap.end[1];
	}

	for (size_t first = 0, last = 0; first < swaps.count; first = ++last) {
		while (last + 1 < swaps.count &&
		       swaps.items[last + 1].first[0] -
				       swaps.items[last].end[0] <=
			       (size_t)2 * CONTEXT)
			last++;
		add_hunk(out, sides, &swaps.items[first], &swaps.items[last]);
	}
}

void patch_write(struct buf *out, const struct edits *edits, const char *top)
{
	for (size_t i = 0; i < edits->files.count; i++) {
		add_header(out, edits->files.items[i], top);
		add_hunks(out, edits->files.items[i]);
	}
}
