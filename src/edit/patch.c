/*
 * Writes unified diffs. The span edits say roughly where a file changes. Each
 * is widened to whole lines, and Myers' algorithm finds the lines that really
 * differ there. Changes that lie close together then share a hunk.
 *
 * In each array of two, index 0 is the old text and index 1 the new.
 */

#include "edit/patch.h"

#include "base/path.h"

#define CONTEXT 3

/*
 * If an edit changes more lines than this, all its lines are shown as replaced.
 * That patch is still correct, and it bounds the time.
 */
#define MAX_CHANGES 4000

VEC_TYPE(lines, struct str); /* each with its end */

/* A change: the lines [first, end) of the old text become those of the new. */
struct range {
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

VEC_TYPE(ranges, struct range);

static bool are_equal(const struct lines sides[2], size_t a, size_t b)
{
	return str_equal(sides[0].items[a], sides[1].items[b]);
}

/* Add a range unless it is empty. If it touches the last one, merge them. */
static void add_range(struct arena *arena, struct ranges *ranges,
		      struct range range)
{
	struct range *last =
		ranges->count ? &ranges->items[ranges->count - 1] : NULL;

	if (last && last->end[0] == range.first[0] &&
	    last->end[1] == range.first[1])
		memcpy(last->end, range.end, sizeof(range.end));
	else if (range.first[0] < range.end[0] || range.first[1] < range.end[1])
		VEC_ADD(arena, *ranges, range);
}

/*
 * Myers' algorithm looks for the path with the fewest changed lines. Of the
 * paths that change `d` lines, `i` of them by removal, rounds[d][i] is the most
 * old lines that any gets through. This says whether the last change on that
 * best path is a removal, and not an addition.
 */
static bool ends_in_removal(uint32_t *const *rounds, size_t d, size_t i)
{
	return i == d || (i && rounds[d - 1][i - 1] >= rounds[d - 1][i]);
}

/* Trace the best path back from rounds[d][i], and add its changes in order. */
static void add_path(struct arena *arena, struct ranges *ranges,
		     const struct range *all, uint32_t *const *rounds, size_t d,
		     size_t i)
{
	bool removes = d && ends_in_removal(rounds, d, i);
	size_t left, right;

	if (!d--)
		return;
	i -= removes;
	add_path(arena, ranges, all, rounds, d, i);
	left = all->first[0] + rounds[d][i];
	right = all->first[1] + rounds[d][i] + d - 2 * i;
	add_range(arena, ranges,
		  (struct range){ { left, right },
				  { left + removes, right + !removes } });
}

/*
 * Add the lines that differ within `all`. An edit may span a whole file, so
 * this leaves out as many lines as the two sides have in common.
 */
static void add_differences(struct arena *arena, struct ranges *ranges,
			    const struct lines sides[2], struct range all)
{
	struct arena scratch = { 0 };
	VEC(uint32_t *) rounds = { 0 };
	bool is_done = false;

	for (size_t d = 0; !is_done && d < MAX_CHANGES; d++) {
		VEC_ADD(&scratch, rounds, NEW(&scratch, uint32_t, d + 1));
		for (size_t i = 0; !is_done && i <= d; i++) {
			bool removes = d && ends_in_removal(rounds.items, d, i);
			size_t done = d ? rounds.items[d - 1][i - removes] : 0;
			size_t left = all.first[0] + done + removes;
			size_t right =
				all.first[1] + done + removes + d - 2 * i;

			for (; left < all.end[0] && right < all.end[1] &&
			       are_equal(sides, left, right);
			     right++)
				left++;
			rounds.items[d][i] = (uint32_t)(left - all.first[0]);
			is_done = left == all.end[0] && right == all.end[1];
			if (is_done)
				add_path(arena, ranges, &all, rounds.items, d,
					 i);
		}
	}
	if (!is_done)
		add_range(arena, ranges, all);
	arena_release(&scratch);
}

/*
 * From line `from` on, the first line that ends after `offset`; or the count.
 */
static size_t line_holding(const struct lines *lines, size_t from,
			   size_t offset)
{
	while (from < lines->count && (size_t)(str_end(lines->items[from]) -
					       lines->items->ptr) <= offset)
		from++;
	return from;
}

/* The line after the one that holds `offset`; at most the count. */
static size_t line_after(const struct lines *lines, size_t from, size_t offset)
{
	from = line_holding(lines, from, offset);
	return from + (from < lines->count);
}

/*
 * Widen each edit to whole lines, merge those that then share a line, and diff
 * each such region.
 */
static struct ranges find_ranges(struct arena *arena,
				 const struct edited_file *file,
				 const struct lines sides[2])
{
	struct range all = { 0 };
	struct ranges ranges = { 0 };
	size_t removed = 0, added = 0;

	VEC_EACH_PTR (const struct span_edit *span, file->spans) {
		size_t first = line_holding(
			&sides[0], all.end[0] - (all.end[0] > 0), span->start);

		/* What is appended may finish the last line. */
		first -= first && first == sides[0].count;
		if (first >= all.end[0]) {
			add_differences(arena, &ranges, sides, all);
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
	add_differences(arena, &ranges, sides, all);
	return ranges;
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

/* One hunk for the ranges from `first` to `last`, with its context. */
static void add_hunk(struct buf *out, const struct lines sides[2],
		     const struct range *first, const struct range *last)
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
	for (const struct range *range = first; range <= last; range++) {
		add_lines(out, ' ', &sides[0], done, range->first[0]);
		add_lines(out, '-', &sides[0], range->first[0], range->end[0]);
		add_lines(out, '+', &sides[1], range->first[1], range->end[1]);
		done = range->end[0];
	}
	add_lines(out, ' ', &sides[0], done, done + after);
}

/*
 * "a/path" or "b/path". As in git, a path with a quote, a backslash or a
 * control character is written as a C string.
 */
static const char *quoted(struct arena *arena, char side, const char *path)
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
	const char *path =
		top ? path_relative(out->arena, top, file->path) : file->name;
	const char *a = quoted(out->arena, 'a', path);
	const char *b = quoted(out->arena, 'b', path);
	const char *tab = strchr(path, ' ') ? "\t" : "";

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
	struct ranges ranges = find_ranges(out->arena, file, sides);

	for (size_t first = 0, last = 0; first < ranges.count; first = ++last) {
		while (last + 1 < ranges.count &&
		       ranges.items[last + 1].first[0] -
				       ranges.items[last].end[0] <=
			       (size_t)2 * CONTEXT)
			last++;
		add_hunk(out, sides, &ranges.items[first], &ranges.items[last]);
	}
}

void patch_write(struct buf *out, const struct edits *edits, const char *top)
{
	VEC_EACH (struct edited_file *file, edits->files) {
		add_header(out, file, top);
		add_hunks(out, file);
	}
}
