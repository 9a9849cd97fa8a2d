/*
 * Writes a --by template as HCL: {name|lower}-x becomes "${lower(EXPR)}-x",
 * where EXPR is the code that sets the block's name.
 */
#include "refactor/convert/template_code.h"

#include "refactor/convert/conversion.h"

#include <stdlib.h>

/*
 * Wrap `*code` in the function for one filter. |s/a/b/g becomes replace(),
 * which has groups too, but no case changes.
 */
static int add_filter(const struct key_coder *c, const struct filter *filter,
		      const char **code)
{
	const char *pattern =
		arena_printf(c->arena, "/%.*s/", STR_ARG(filter->pattern));

	/* With no default, the compiler names a filter that has no HCL form. */
	switch (filter->kind) {
	case FILTER_LOWER:
		*code = arena_printf(c->arena, "lower(%s)", *code);
		break;
	case FILTER_UPPER:
		*code = arena_printf(c->arena, "upper(%s)", *code);
		break;
	case FILTER_PAD:
		*code = arena_printf(c->arena, "format(\"%%0%zus\", %s)",
				     filter->width, *code);
		break;
	case FILTER_REPLACE:
		if (!filter->global)
			return refuse_at(
				c->err, c->counting->attribute,
				"|s/// replaces once, and Terraform's replace() everywhere; add g to it");
		if (str_find(filter->replacement, STR("\\")))
			return refuse_at(
				c->err, c->counting->attribute,
				"Terraform's replace() takes no backslash in a replacement; use |upper or |lower");
		*code = arena_printf(
			c->arena, "replace(%s, %s, %s)", *code,
			quoted_text(c->arena, str_from(pattern)),
			quoted_text(c->arena, filter->replacement));
	}
	return 0;
}

/* Append one part, as it stands within a quoted string. */
static int write_part(struct buf *out, const struct key_coder *c,
		      const struct part *part)
{
	struct buf value = { .arena = c->arena };
	const char *code;

	if (part->kind == PART_TEXT) {
		code = quoted_text(c->arena, part->source);
		buf_add(out, (struct str){ code + 1, strlen(code) - 2 });
		return 0;
	}
	if (part->kind == PART_CAPTURE)
		return refuse_at(
			c->err, c->counting->attribute,
			"the code has no value for %.*s; write that part out",
			STR_ARG(part->source));
	if (part->kind != PART_PATH)
		buf_puts(&value, "count.index");
	else if (write_argument(&value, c, &part->path) < 0)
		return -1;
	if (part->kind != PART_PATH && part->number)
		buf_printf(&value, " %c %lld", part->number < 0 ? '-' : '+',
			   llabs(part->number));
	code = buf_cstr(&value);
	VEC_EACH_PTR (const struct filter *filter, part->filters)
		if (add_filter(c, filter, &code) < 0)
			return -1;
	buf_printf(out, "${%s}", code);
	return 0;
}

const struct hcl *template_as_code(struct arena *arena,
				   const struct census *census,
				   const struct counting *counting,
				   const struct key_template *template,
				   bool reads_state, struct error *err)
{
	struct key_coder coder = { arena, census, counting, reads_state, err };
	struct buf code = { .arena = arena };
	const struct hcl *tree;

	buf_putc(&code, '"');
	VEC_EACH_PTR (const struct part *part, template->parts)
		if (write_part(&code, &coder, part) < 0)
			return NULL;
	buf_putc(&code, '"');
	tree = hcl_parse_expression(arena, buf_str(&code), NO_ERRORS(arena));
	if (!tree)
		refuse_at(err, counting->attribute,
			  "this key is too deep to write as code; give --keys");
	/* A template of one placeholder is now "${x}", which means x. */
	return hcl_unwrap(tree);
}
