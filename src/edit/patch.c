#include "edit/patch.h"

#include "base/path.h"

#define CONTEXT 3

/* Past this many changed lines, an edit is shown whole. Any patch is right; this keeps it quick. */
#define MAX_CHANGES 4000

VEC_TYPE(lines, struct str); /* each with its end */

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
		VEC_ADD(arena, lines, line);
	}
	return lines;
}

VEC_TYPE(swaps, struct swap);

static bool are_equal(const struct lines sides[2], size_t a, size_t b)
{
	return str_equal(sides[0].items[a], sides[1].items[b]);
}

/* Add a swap, as part of the one before if they touch. */
static void add_swap(struct arena *arena, struct swaps *swaps, struct swap swap)
{
	struct swap *last =
		swaps->count ? &swaps->items[swaps->count - 1] : NULL;

	if (last && last->end[0] == swap.first[0] &&
	    last->end[1] == swap.first[1])
		memcpy(last->end, swap.end, sizeof(swap.end));
	else if (swap.first[0] < swap.end[0] || swap.first[1] < swap.end[1])
		VEC_ADD(arena, *swaps, swap);
}

/*
 * Myers' search for the fewest changes. Of the ways with `d` changed lines, of which `i`
 * are removals, rounds[d][i] says how many old lines the best one gets through.
 */
static bool ends_in_removal(uint32_t *const *rounds, size_t d, size_t i)
{
	return i == d || (i && rounds[d - 1][i - 1] >= rounds[d - 1][i]);
}

static void add_way(struct arena *arena, struct swaps *swaps,
		    const struct swap *all, uint32_t *const *rounds, size_t d,
		    size_t i)
{
	bool removes = d && ends_in_removal(rounds, d, i);
	size_t left, right;

	if (!d--)
		return;
	i -= removes;
	add_way(arena, swaps, all, rounds, d, i);
	left = all->first[0] + rounds[d][i];
	right = all->first[1] + rounds[d][i] + d - 2 * i;
	add_swap(arena, swaps,
		 (struct swap){ { left, right },
				{ left + removes, right + !removes } });
}

/* An edit may span a whole file. Leave out the most lines that its two sides share, in their order. */
static void add_differences(struct arena *arena, struct swaps *swaps,
			    const struct lines sides[2], struct swap all)
{
	struct arena scratch = { 0 };
	VEC(uint32_t *) rounds = { 0 };
	bool is_done = false;

	for (size_t d = 0; !is_done && d < MAX_CHANGES; d++) {
		VEC_ADD(&scratch, rounds, NEW(&scratch, uint32_t, d + 1));
		for (size_t i = 0; !is_done && i <= d; i++) {
			bool removes = d && ends_in_removal(rounds.items, d, i);
			size_t passed = d ? rounds.items[d - 1][i - removes] +
							removes
					  : 0,
			       left = all.first[0] + passed,
			       right = all.first[1] + passed + d - 2 * i;

			for (; left < all.end[0] && right < all.end[1] &&
			       are_equal(sides, left, right);
			     right++)
				left++;
			rounds.items[d][i] = (uint32_t)(left - all.first[0]);
			is_done = left == all.end[0] && right == all.end[1];
			if (is_done)
				add_way(arena, swaps, &all, rounds.items, d, i);
		}
	}
	if (!is_done)
		add_swap(arena, swaps, all);
	arena_release(&scratch);
}

/* From line `from` on, the first line that ends after `offset`; or the count. */
static size_t line_holding(const struct lines *lines, size_t from,
			   size_t offset)
{
	while (from < lines->count && (size_t)(str_end(lines->items[from]) -
					       lines->items->ptr) <= offset)
		from++;
	return from;
}

/* The same for the end of an edit, which may be in an unfinished last line. */
static size_t line_after(const struct lines *lines, size_t from, size_t offset)
{
	from = line_holding(lines, from, offset);
	return from + (from < lines->count);
}

/* Each edit is widened to whole lines, and joined with those that then touch it. */
static struct swaps find_swaps(struct arena *arena,
			       const struct edited_file *file,
			       const struct lines sides[2])
{
	struct swap all = { 0 };
	struct swaps swaps = { 0 };
	size_t removed = 0, added = 0;

	VEC_EACH_PTR (const struct span_edit *span, file->spans) {
		size_t first = line_holding(
			&sides[0], all.end[0] - (all.end[0] > 0), span->start);

		/* What is appended may finish the last line. */
		first -= first && first == sides[0].count;
		if (first >= all.end[0]) {
			add_differences(arena, &swaps, sides, all);
			all.first[1] = all.end[1] + first - all.end[0];
			all.first[0] = first;
		}
		removed += span->end - span->start;
		added += span->text.len;
		all.end[0] = line_after(&sides[0], all.first[0], span->end);
		all.end[1] = line_after(&sides[1], all.first[1],
					span->end + added - removed);
	}
	if (file->is_deleted)
		all.end[0] = sides[0].count;
	add_differences(arena, &swaps, sides, all);
	return swaps;
}

static void add_lines(struct buf *out, char sign, const struct lines *lines,
		      size_t first, size_t end)
{
	for (; first < end && first < lines->count; first++) {
		buf_putc(out, sign);
		buf_add(out, lines->items[first]);
		if (!str_ends(lines->items[first], STR("\n")))
			buf_puts(out, "\n\\ No newline at end of file\n");
	}
}

static void add_hunk(struct buf *out, const struct lines sides[2],
		     const struct swap *first, const struct swap *last)
{
	size_t before = first->first[0] < CONTEXT ? first->first[0] : CONTEXT,
	       after = sides[0].count - last->end[0];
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
	/* Only git's header can say that an empty file comes or goes. */
	if (file->before.len || file->after.len)
		buf_printf(out, "--- %s%s\n+++ %s%s\n",
			   file->before.ptr ? a : "/dev/null", tab,
			   file->after.ptr ? b : "/dev/null", tab);
}

static void add_hunks(struct buf *out, const struct edited_file *file)
{
	const struct lines sides[] = { lines_of(out->arena, file->before),
				       lines_of(out->arena, file->after) };
	struct swaps swaps = find_swaps(out->arena, file, sides);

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
	VEC_EACH (struct edited_file *file, edits->files) {
		add_header(out, file, top);
		add_hunks(out, file);
	}
}
