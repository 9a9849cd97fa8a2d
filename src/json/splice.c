/* Rewrites a JSON object from spans of the original, to keep its layout. */

#include "json/splice.h"

#include "base/buf.h"

static void add_range(struct splice *splice, size_t start, size_t end)
{
	rope_add(splice->out, (struct str){ splice->outline->text.ptr + start,
					    end - start });
}

struct splice splice_begin(struct rope *out, const struct outline *outline)
{
	struct splice splice = { out, outline, false };

	add_range(&splice, 0, outline->fields[0].name);
	return splice;
}

/*
 * Write the comma and white space that precede `field` in the original. The
 * first member has none, so it borrows those of the second or, if it is alone,
 * the white space after the opening brace.
 */
static void separate(struct splice *splice, const struct outline_field *field)
{
	const struct outline_field *first = splice->outline->fields;

	if (!splice->started) {
		splice->started = true;
	} else if (splice->outline->field_count > 1) {
		field = field == first ? first + 1 : field;
		add_range(splice, field[-1].end, field->name);
	} else {
		rope_add(splice->out, STR(","));
		add_range(splice, 1, first->name);
	}
}

void splice_keep(struct splice *splice, const struct outline_field *field)
{
	separate(splice, field);
	add_range(splice, field->name, field->end);
}

void splice_replace(struct splice *splice, const struct outline_field *field)
{
	separate(splice, field);
	add_range(splice, field->name, field->value);
}

void splice_insert(struct splice *splice, struct str name)
{
	const struct outline_field *first = splice->outline->fields;

	separate(splice, first);
	rope_add(splice->out, name);
	add_range(splice, first->name + field_name(splice->outline, first).len,
		  first->value);
}

void splice_end(struct splice *splice)
{
	const struct outline *outline = splice->outline;

	add_range(splice, outline->fields[outline->field_count - 1].end,
		  outline->text.len);
}

struct array_layout array_layout_of(struct arena *arena, struct str array)
{
	struct str items =
		str_trim((struct str){ array.ptr + 1, array.len - 2 });
	struct str indent = str_between(array.ptr + 1, items.ptr);
	char *between = arena_copy(arena, array.ptr, indent.len + 1);

	between[0] = ',';
	return (struct array_layout){
		.open = str_between(array.ptr, items.ptr),
		.between = { between, indent.len + 1 },
		.close = str_between(str_end(items), str_end(array)),
	};
}

/* Build a sample array one indentation level deeper, and take its layout. */
struct array_layout array_layout_in(struct arena *arena,
				    const struct outline *top)
{
	struct str line = { top->text.ptr + 1, top->fields[0].name - 1 };
	const char *end = str_find_last(line, '\n');
	struct str indent = end ? str_between(end + 1, str_end(line)) : STR("");

	return array_layout_of(arena, str_printf(arena, "[%.*s%.*s0%.*s]",
						 STR_ARG(line), STR_ARG(indent),
						 STR_ARG(line)));
}
