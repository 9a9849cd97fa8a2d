/*
 * Writes a --by template as HCL: {name|lower}-x becomes "${lower(EXPR)}-x",
 * where EXPR is the code that sets the block's name.
 */
#include "refactor/convert/template_code.h"

#include "refactor/convert/conversion.h"
#include "refactor/words.h"

/* Write |s/a/b/g as replace(), which has groups too, but no case changes. */
static int add_replacement(struct buf *code, struct str inner,
			   const struct filter *filter, const struct hcl *place,
			   struct error *err)
{
	struct arena *arena = code->arena;

	if (!filter->global)
		return refuse_at(
			err, place,
			"|s/// replaces once, and Terraform's replace() everywhere; add g to it");
	if (str_find(filter->replacement, STR("\\")))
		return refuse_at(
			err, place,
			"Terraform's replace() takes no backslash in a replacement; use |upper or |lower");
	buf_printf(code, "replace(%.*s, %s, %s)", STR_ARG(inner),
		   quoted_text(arena, str_from(arena_printf(
					      arena, "/%.*s/",
					      STR_ARG(filter->pattern)))),
		   quoted_text(arena, filter->replacement));
	return 0;
}

/* Wrap all of `code` in the function for one filter. */
static int add_filter(struct buf *code, const struct filter *filter,
		      const struct hcl *place, struct error *err)
{
	struct str inner = str_copy(code->arena, buf_str(code));

	code->len = 0;
	/* With no default, the compiler names a filter that has no HCL form. */
	switch (filter->kind) {
	case FILTER_LOWER:
		buf_printf(code, "lower(%.*s)", STR_ARG(inner));
		break;
	case FILTER_UPPER:
		buf_printf(code, "upper(%.*s)", STR_ARG(inner));
		break;
	case FILTER_PAD:
		buf_printf(code, "format(\"%%0%zus\", %.*s)", filter->width,
			   STR_ARG(inner));
		break;
	case FILTER_REPLACE:
		return add_replacement(code, inner, filter, place, err);
	}
	return 0;
}

static int write_part(struct buf *code, const struct census *census,
		      const struct counting *counting, const struct part *part,
		      bool reads_state, struct error *err)
{
	if (part->kind == PART_CAPTURE)
		return refuse_at(
			err, counting->attribute,
			"the code has no value for %.*s; write that part out",
			STR_ARG(part->source));
	if (part->kind != PART_PATH)
		buf_puts(code, "count.index");
	else if (write_argument(code, census, counting, &part->path,
				reads_state, err) < 0)
		return -1;
	if (part->kind != PART_PATH && part->number)
		buf_printf(code, " %c %lld", part->number < 0 ? '-' : '+',
			   (long long)(part->number < 0 ? -part->number
							: part->number));
	VEC_EACH_PTR (const struct filter *filter, part->filters)
		if (add_filter(code, filter, counting->attribute, err) < 0)
			return -1;
	return 0;
}

static void add_text(struct buf *code, struct str text)
{
	struct str spelled = str_from(quoted_text(code->arena, text));

	buf_add(code, (struct str){ spelled.ptr + 1, spelled.len - 2 });
}

static int write_template(struct buf *code, const struct census *census,
			  const struct counting *counting,
			  const struct key_template *template, bool reads_state,
			  struct error *err)
{
	if (template->parts.count == 1 &&
	    template->parts.items->kind != PART_TEXT)
		return write_part(code, census, counting, template->parts.items,
				  reads_state, err);
	buf_putc(code, '"');
	VEC_EACH_PTR (const struct part *part, template->parts) {
		struct buf value = { .arena = code->arena };

		if (part->kind == PART_TEXT) {
			add_text(code, part->source);
			continue;
		}
		if (write_part(&value, census, counting, part, reads_state,
			       err) < 0)
			return -1;
		buf_printf(code, "${%s}", buf_cstr(&value));
	}
	buf_putc(code, '"');
	return 0;
}

const struct hcl *template_as_code(struct arena *arena,
				   const struct census *census,
				   const struct counting *counting,
				   const struct key_template *template,
				   bool reads_state, struct error *err)
{
	struct buf code = { .arena = arena };
	const struct hcl *tree;

	if (write_template(&code, census, counting, template, reads_state,
			   err) < 0)
		return NULL;
	tree = hcl_parse_expression(arena, buf_str(&code),
				    &(struct error){ .arena = arena });
	if (!tree)
		refuse_at(err, counting->attribute,
			  "this key is too deep to write as code; give --keys");
	return hcl_unwrap(tree);
}
