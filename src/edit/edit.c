/*
 * Collects span edits for each file, checks them for overlaps, and applies them
 * in memory.
 */

#include "edit/edit.h"

#include "base/path.h"

/* Find the file's entry by its real path, or add one. */
static struct edited_file *file_for(struct edits *edits,
				    const struct input *input)
{
	const char *path = path_real(edits->arena, input->name);
	struct edited_file *file;

	edits->by_path.arena = edits->arena;
	file = MAP_ENSURE(&edits->by_path, str_from(path), struct edited_file);
	if (!file->path) {
		*file = (struct edited_file){ input->name, path,
					      .before = input->bytes };
		VEC_ADD(edits->arena, edits->files, file);
	}
	return file;
}

static void add_span(struct edits *edits, const struct input *input,
		     size_t start, size_t end, struct str text)
{
	struct edited_file *file = file_for(edits, input);
	struct span_edit span = { start, end, text, file->spans.count };

	VEC_ADD(edits->arena, file->spans, span);
}

void edits_replace(struct edits *edits, const struct input *file,
		   struct str span, struct str text)
{
	size_t start = (size_t)(span.ptr - file->bytes.ptr);

	add_span(edits, file, start, start + span.len, text);
}

void edits_append(struct edits *edits, const struct input *file,
		  struct str text)
{
	add_span(edits, file, file->bytes.len, file->bytes.len, text);
}

void edits_delete(struct edits *edits, const struct input *file)
{
	file_for(edits, file)->is_deleted = true;
}

const struct edited_file *edits_find(const struct edits *edits,
				     const char *name)
{
	return edits ? map_get(&edits->by_path,
			       str_from(path_real(edits->arena, name)))
		     : NULL;
}

void edits_rewrite(struct edits *edits, const struct input *input,
		   struct str text)
{
	struct edited_file *file = file_for(edits, input);

	file->spans.count = 0;
	file->after = text;
	file->is_deleted = !text.ptr;
	if (text.ptr)
		add_span(edits, input, 0, file->before.len, text);
}

void edits_add_later(struct edits *edits, const struct edits *later)
{
	VEC_EACH (const struct edited_file *file, later->files) {
		struct input input = { file->name, .bytes = file->before };

		if (edits_find(edits, file->name))
			edits_rewrite(edits, &input, file->after);
		else
			*file_for(edits, &input) = *file;
	}
}

static int compare_spans(const void *left, const void *right)
{
	const struct span_edit *a = left, *b = right;

	if (a->start != b->start)
		return ORDER(a->start, b->start);
	return a->end != b->end ? ORDER(a->end, b->end)
				: ORDER(a->position, b->position);
}

static int refuse_overlap(const struct edited_file *file, size_t offset,
			  struct error *err)
{
	size_t line = 1, column;

	if (offset)
		text_position(file->before, file->before.ptr + offset, &line,
			      &column);
	return error_refuse(
		err,
		"%s:%zu: this would be edited in two ways; if several directories share "
		"the file through links, give each a copy of its own",
		file->name, line);
}

/* Apply the spans in order. Duplicates arise when a file is reached twice. */
static int settle_file(struct arena *arena, struct edited_file *file,
		       struct error *err)
{
	struct buf out = { .arena = arena };
	struct map made = { .arena = arena };
	size_t done = 0, kept = 0;

	VEC_SORT(file->spans, compare_spans);
	VEC_EACH_PTR (const struct span_edit *span, file->spans) {
		if (!map_add(&made,
			     str_printf(arena, "%zu %zu %.*s", span->start,
					span->end, STR_ARG(span->text))))
			continue;
		if (span->start < done || file->is_deleted)
			return refuse_overlap(file, span->start, err);
		buf_add(&out,
			str_skip((struct str){ file->before.ptr, span->start },
				 done));
		buf_add(&out, span->text);
		done = span->end;
		file->spans.items[kept++] = *span;
	}
	file->spans.count = kept;
	buf_add(&out, str_skip(file->before, done));
	file->after = file->is_deleted ? NO_STR : buf_str(&out);
	return 0;
}

int edits_settle(struct edits *edits, struct error *err)
{
	size_t kept = 0;

	VEC_EACH (struct edited_file *file, edits->files) {
		if (settle_file(edits->arena, file, err) < 0)
			return -1;
		if (!file->before.ptr != !file->after.ptr ||
		    (file->after.ptr && !str_equal(file->before, file->after)))
			edits->files.items[kept++] = file;
	}
	edits->files.count = kept;
	return 0;
}

const char *newline_of(struct str text)
{
	struct str line = str_cut(&text, '\n');

	return text.ptr && str_ends(line, STR("\r")) ? "\r\n" : "\n";
}

void add_with_newline(struct buf *out, struct str text, const char *newline)
{
	for (size_t i = 0; text.ptr && i < text.len; i++)
		if (text.ptr[i] == '\n' && (!i || text.ptr[i - 1] != '\r'))
			buf_puts(out, newline);
		else
			buf_putc(out, text.ptr[i]);
}
