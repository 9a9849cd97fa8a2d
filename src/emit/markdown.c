/*
 * format_markdown() of formats.h: tables for a pull request. Text from a record
 * goes into a code span unless it is plainly harmless, so that it cannot become
 * markup.
 */

#include "emit/formats.h"
#include "emit/rows.h"
#include "json/text.h"

enum section {
	MOVES,
	ASSUMED,
	UNMATCHED,
	OTHERS,
	SECTIONS
};

static const struct heading {
	const char *title, *remark, *columns;
} headings[] = {
	{ "Moves", "", "| from | to | evidence |\n|---|---|---|" },
	{ "Assumed moves",
	  "The plan leaves a doubt about these. Read each of them.\n\n",
	  "| from | to | assumption |\n|---|---|---|" },
	{ "Unmatched", "No move was found for these.\n\n",
	  "| object | would be | nearest candidate | differs in |\n|---|---|---|---|" },
	{ "Other changes", "",
	  "| action | from | to | changed |\n|---|---|---|---|" },
};

/*
 * The fence is longer than any run of backticks in the text. Only a | needs an
 * escape, since it would end a table's cell even inside a code span.
 */
void markdown_code(struct buf *out, struct str text)
{
	size_t longest = 0, run = 0;
	const char *padding;

	if (!text.len)
		return;
	for (size_t i = 0; i < text.len; i++) {
		run = text.ptr[i] == '`' ? run + 1 : 0;
		longest = run > longest ? run : longest;
	}
	padding = longest || text.ptr[0] == ' ' ? " " : "";
	buf_repeat(out, '`', longest + 1);
	buf_puts(out, padding);
	for (size_t i = 0; i < text.len; i++) {
		if (text.ptr[i] == '|')
			buf_putc(out, '\\');
		buf_putc(out, text.ptr[i]);
	}
	buf_puts(out, padding);
	buf_repeat(out, '`', longest + 1);
}

/* A record may have any text as its action, so only letters go unquoted. */
static void add_action(struct buf *out, struct str action)
{
	for (size_t i = 0; i < action.len; i++) {
		if (!is_letter(action.ptr[i])) {
			markdown_code(out, action);
			return;
		}
	}
	buf_add(out, action);
}

static void add_cell(struct buf *out, struct str text)
{
	buf_puts(out, "| ");
	markdown_code(out, text);
	buf_putc(out, ' ');
}

static void add_paths(struct buf *out, const struct json *paths)
{
	JSON_EACH (path, paths) {
		buf_puts(out, path == paths->child ? "" : ", ");
		markdown_code(out, visible(out->arena, json_string(path)));
	}
}

/*
 * The matcher's doubts have only letters, spaces, commas and a final full stop.
 * Any other text is quoted, so that it cannot become markup.
 */
static void add_sentence(struct buf *out, struct str text)
{
	bool is_plain = true;

	for (size_t i = 0; i < text.len; i++)
		is_plain &= is_letter(text.ptr[i]) || text.ptr[i] == ' ' ||
			    text.ptr[i] == ',' ||
			    (text.ptr[i] == '.' && i + 1 == text.len);
	if (is_plain)
		buf_add(out, text);
	else
		markdown_code(out, visible(out->arena, text));
}

static void add_move(struct buf *out, const struct row *row)
{
	struct grounds grounds = grounds_of(out->arena, row->record);
	struct str doubt = json_string_of(out->arena, row->record->doubt);

	add_cell(out, row->from);
	add_cell(out, row->to);
	buf_printf(out, "| %s", grounds.words);
	markdown_code(out, visible(out->arena, grounds.leader));
	if (json_first(row->changed))
		buf_puts(out, *grounds.words ? "; changed: " : "changed: ");
	add_paths(out, row->changed);
	if (row->record->is_assumed && doubt.len) {
		buf_puts(out, ". ");
		add_sentence(out, doubt);
	}
}

static void add_unmatched(struct buf *out, const struct row *row)
{
	add_cell(out, row->from.len ? row->from : row->to);
	buf_puts(out, row->record->from ? "| destroyed " : "| created ");
	add_cell(out, row->nearest);
	buf_puts(out, "| ");
	add_paths(out, row->differing);
}

static void add_other(struct buf *out, const struct row *row)
{
	buf_puts(out, "| ");
	add_action(out, row->action);
	buf_putc(out, ' ');
	add_cell(out, row->from);
	add_cell(out, row->to);
	buf_puts(out, "| ");
	add_paths(out, row->changed);
}

static enum section section_of(const struct change *record)
{
	if (is_move(record) || is_transfer(record))
		return record->is_assumed ? ASSUMED : MOVES;
	return str_is(record->action, "unmatched") ? UNMATCHED : OTHERS;
}

static void add_section(struct buf *out, const struct rows *rows,
			enum section section)
{
	static void (*const writers[])(struct buf *, const struct row *) = {
		add_move, add_move, add_unmatched, add_other
	};
	const struct heading *heading = &headings[section];
	size_t count = 0;

	VEC_EACH_PTR (const struct row *row, *rows) {
		if (section_of(row->record) != section)
			continue;
		if (!count++)
			buf_printf(out, "\n### %s\n\n%s%s\n", heading->title,
				   heading->remark, heading->columns);
		writers[section](out, row);
		buf_puts(out, " |\n");
	}
}

void format_markdown(struct buf *out, const struct changes *changes,
		     bool reverse)
{
	struct rows rows = rows_of(out->arena, changes, reverse);
	size_t assumed = 0;

	VEC_EACH_PTR (const struct change *change, *changes)
		assumed += section_of(change) == ASSUMED;
	buf_puts(out, "**Total:** ");
	rows_write_totals(out, &rows, add_action);
	if (assumed)
		buf_printf(out, "; %zu assumed", assumed);
	buf_puts(out, ".\n");
	for (enum section section = MOVES; section < SECTIONS; section++)
		add_section(out, &rows, section);
}
