/*
 * Prints a `for` expression, on one line or several, as terraform fmt would
 * leave it. Serves print.h.
 */
#include "refactor/convert/print.h"

#define MAX_COLUMNS 120

const char *field_of(struct arena *arena, const struct field *field,
		     const char *item)
{
	return field->fallback ? arena_printf(arena, "lookup(%s, %s, %s)", item,
					      quoted_text(arena, field->name),
					      field->fallback)
			       : arena_printf(arena, "%s%s", item,
					      member_text(arena, field->name));
}

/*
 * The indentation of the node's line, if replacing the node by `width` bytes
 * would make the line too long, and it can be broken there. Else absent.
 */
static struct str margin_to_break(const struct hcl *node, size_t width)
{
	struct str line = node ? hcl_line_at(node, node->text.ptr) : NO_STR,
		   text = str_trim(line), rest;

	if (!node || hcl_enclosing(node, HCL_INTERPOLATION) ||
	    hcl_enclosing(node, HCL_HEREDOC) ||
	    hcl_is(hcl_enclosing(node, HCL_FOR), HCL_FOR, "%") ||
	    str_end(node->text) > str_end(text) ||
	    (size_t)(str_end(text) - line.ptr) - node->text.len + width <=
		    MAX_COLUMNS ||
	    !str_find(hcl_enclosing(node, HCL_BLOCK)->text, STR("\n")))
		return NO_STR;
	rest = str_between(str_end(node->text), str_end(text));
	return str_find(rest, STR("{")) || str_find(rest, STR("[")) ||
			       str_find(rest, STR("(")) ||
			       strchr("}])", *text.ptr)
		       ? NO_STR
		       : str_between(line.ptr, text.ptr);
}

/* A key of many fields gets a line for each. */
static const char *long_result(const struct conversion *v, struct loop loop,
			       const char *line_start)
{
	struct buf out = { .arena = v->arena };

	if (!loop.keyed || loop.keyed->fields.count < 2 ||
	    strlen(line_start) + strlen(loop.result) <= MAX_COLUMNS)
		return loop.result;
	buf_puts(&out, "join(\"-\", [");
	VEC_EACH_PTR (const struct field *field, loop.keyed->fields)
		buf_printf(&out, "%s  %s,", line_start,
			   field_of(v->arena, field, loop.name));
	buf_printf(&out, "%s]) => %s", line_start, loop.name);
	return buf_cstr(&out);
}

const char *loop_text(const struct conversion *v, struct loop loop,
		      const struct hcl *place)
{
	const char *space = *loop.brackets == '{' ? " " : "", *head,
		   *filter = "", *text;
	struct str margin;

	if (loop.is_guarded)
		head = arena_printf(v->arena, "for %s in(%s ? %s : [])",
				    loop.name, loop.condition, loop.list);
	else
		head = arena_printf(v->arena,
				    *loop.list == '(' ? "for %s in%s"
						      : "for %s in %s",
				    loop.name, loop.list);
	if (*loop.condition && !loop.is_guarded)
		filter = arena_printf(v->arena,
				      *loop.condition == '(' ? "if%s" : "if %s",
				      loop.condition);
	text = arena_printf(v->arena, "%c%s%s : %s%s%s%s%c", loop.brackets[0],
			    space, head, loop.result, *filter ? " " : "",
			    filter, space, loop.brackets[1]);
	margin = margin_to_break(place, strlen(text) + strlen("for_each") -
						strlen("count"));
	if (!margin.ptr)
		return text;
	space = arena_printf(v->arena, "\n%.*s  ", STR_ARG(margin));
	return arena_printf(v->arena, "%c%s%s :%s%s%s%s\n%.*s%c",
			    loop.brackets[0], space, head,
			    strlen(space) + strlen(head) + strlen(loop.result) +
						    2 >
					    MAX_COLUMNS
				    ? space
				    : " ",
			    long_result(v, loop, space), *filter ? space : "",
			    filter, STR_ARG(margin), loop.brackets[1]);
}
