/*
 * fold_body() of folding.h: compares the copies argument by argument. What is
 * the same stays. What differs only by the copy's key uses each.key, and any
 * other difference becomes each.value.NAME.
 */

#include "refactor/mv/folding.h"

#include "base/unicode.h"
#include "config/trace.h"
#include "hcl/write.h"
#include "refactor/words.h"

static column column_new(struct folding *f)
{
	return NEW(f->arena, const struct hcl *, f->count);
}

static bool is_word_part(char c)
{
	return is_letter(c) || is_digit(c) || c == '\\' || c == '$' || c == '%';
}

/*
 * A hook for hcl_write() that writes each.key where a string has the copy's key
 * as a word. With the key jobs, "${var.env}-jobs" becomes
 * "${var.env}-${each.key}".
 */
static bool write_each_key(struct hcl_writer *writer, const struct hcl *node)
{
	struct str key = *(struct str *)writer->context, rest = node->text;
	const char *at = rest.ptr;

	if (node->kind == HCL_QUOTED &&
	    str_equal(literal_text(writer->out->arena, node), key) &&
	    !(node->parent->kind == HCL_ITEM && node->parent->child == node)) {
		buf_puts(writer->out, "each.key");
		return true;
	}
	if (node->kind != HCL_TEXT)
		return false;
	while ((at = str_find(str_between(at, str_end(rest)), key))) {
		bool is_word =
			(at == node->text.ptr || !is_word_part(at[-1])) &&
			!is_word_part(at[key.len]);

		if (is_word) {
			buf_add(writer->out, str_between(rest.ptr, at));
			buf_puts(writer->out, "${each.key}");
			rest = str_between(at + key.len, str_end(rest));
		}
		at += key.len;
	}
	buf_add(writer->out, rest);
	return true;
}

static struct str in_terms_of_key(struct folding *f, const struct hcl *node,
				  size_t copy, enum hcl_style style)
{
	struct buf text = { .arena = f->arena };

	hcl_write(
		&(struct hcl_writer){ &text, style,
				      f->keys[copy].len ? write_each_key : NULL,
				      &f->keys[copy] },
		node);
	return buf_str(&text);
}

/*
 * Whether all copies have the same expression or, with `but_for_keys`, the same
 * once each copy's key is replaced by each.key.
 */
static bool are_equal(struct folding *f, column nodes, bool but_for_keys)
{
	for (size_t i = 0; i < f->count; i++)
		if (!nodes[i] ||
		    !(but_for_keys ? str_equal(in_terms_of_key(f, nodes[0], 0,
							       HCL_CANONICAL),
					       in_terms_of_key(f, nodes[i], i,
							       HCL_CANONICAL))
				   : hcl_equal(f->arena, nodes[0], nodes[i])))
			return false;
	return true;
}

/*
 * Refuse a value that uses `self` or an iterator. It would move into the
 * for_each map, where those have no meaning.
 */
static int check_free_standing(struct folding *f, const struct hcl *value)
{
	HCL_WALK (node, value) {
		const struct hcl *binding =
			node->kind == HCL_NAME ? hcl_binding(node, node->name)
					       : NULL;

		if (hcl_is(node, HCL_NAME, "self") ||
		    (binding && !hcl_is_within(binding, value)))
			return refuse_at(
				f->e->err, node,
				"this differs among the copies, and needs %.*s, so it cannot go into their map; make it the same in all",
				STR_ARG(node->name));
	}
	return 0;
}

/* An unused identifier for a field, made from an argument's name. */
static const char *take_field_name(struct folding *f, struct str name)
{
	char *plain = arena_printf(f->arena, "%.*s",
				   STR_ARG(unicode_lower(f->arena, name)));
	const char *chosen;

	for (char *at = plain; *at; at++)
		if (!is_letter(*at) && !is_digit(*at))
			*at = '_';
	chosen = *key_text(f->arena, str_from(plain)) == '"' ? "value" : plain;
	for (size_t i = 2, len = strlen(chosen);
	     !map_add(&f->field_names, str_from(chosen)); i++)
		chosen =
			arena_printf(f->arena, "%.*s_%zu", (int)len, chosen, i);
	return chosen;
}

/* The comments above and after the line that sets `value`. */
static void comments_around(const struct hcl *value, struct str spans[2])
{
	const struct hcl *item =
		value && value->parent->kind != HCL_CALL ? value->parent : NULL;
	struct str lines = item ? hcl_own_lines(item) : NO_STR;

	spans[BEFORE] = spans[AFTER] = NO_STR;
	if (!item || lines.len == item->text.len)
		return;
	spans[BEFORE] =
		str_between(lines.ptr, hcl_line_at(item, item->text.ptr).ptr);
	spans[AFTER] =
		str_between(str_end(item->text), str_end(str_trim(lines)));
}

/*
 * Move the comments on a value that differs into each copy's entry, unless all
 * copies have the same comments.
 */
static void take_comments(struct folding *f, column values, struct field *field)
{
	field->comments =
		arena_alloc(f->arena, f->count, sizeof(*field->comments));
	for (size_t i = 0; i < f->count; i++)
		comments_around(values[i], field->comments[i]);
	for (size_t side = 0; side < 2; side++) {
		struct str first = field->comments[0][side];
		bool differ = false;

		for (size_t i = 1; i < f->count; i++)
			differ |=
				!str_equal(str_trim(first),
					   str_trim(field->comments[i][side]));
		for (size_t i = 0; i < f->count; i++)
			field->comments[i][side] =
				differ ? str_trim(field->comments[i][side])
				       : NO_STR;
		if (differ && first.len)
			draft_revise(&f->e->draft, values[0], first, STR(""));
	}
}

/*
 * Find or add the field of the for_each map that has this name, and these
 * values and comments in the blocks that are folded. Return each.value.NAME.
 * `omitted` is the value for a block that lacks the argument. A value that
 * cannot go into the map is refused through the editor's `err`.
 */
static const char *field_for(struct folding *f, column values, struct str name,
			     const char *omitted)
{
	struct field field = { .texts = NEW(f->arena, const char *, f->count) };
	struct buf key = { .arena = f->arena };
	void **known;

	buf_add(&key, name);
	take_comments(f, values, &field);
	for (size_t i = 0; i < f->count; i++) {
		check_free_standing(f, values[i]);
		field.texts[i] =
			values[i] ? outdented(f->arena, values[i]) : omitted;
		if (field.texts[i])
			buf_printf(&key, " %zu %s", strlen(field.texts[i]),
				   field.texts[i]);
		buf_printf(&key, "\n%.*s\n%.*s",
			   STR_ARG(field.comments[i][BEFORE]),
			   STR_ARG(field.comments[i][AFTER]));
	}
	known = map_at(&f->fields_by_texts, buf_str(&key));
	if (!*known) {
		field.name = take_field_name(f, name);
		*known = arena_printf(f->arena, "each.value.%s", field.name);
		VEC_ADD(f->arena, f->fields, field);
	}
	return *known;
}

/*
 * Whether all are objects with the same keys, or the same call of a function
 * that only puts objects together.
 */
static bool have_one_shape(struct folding *f, column values)
{
	static const char *const calls[] = { "jsonencode", "merge",
					     "yamlencode", NULL };
	const struct hcl *first = values[0];

	if (first->kind != HCL_OBJECT &&
	    !(first->kind == HCL_CALL && str_among(first->name, calls)))
		return false;
	for (size_t i = 0; i < f->count; i++) {
		if (values[i]->kind != first->kind ||
		    !str_equal(values[i]->name, first->name) ||
		    hcl_count(values[i]) != hcl_count(first))
			return false;
		for (const struct hcl *item = first->child;
		     hcl_is(item, HCL_ITEM, NULL); item = item->next)
			if (!object_member(f->arena, values[i],
					   literal_text(f->arena, item->child)))
				return false;
	}
	return true;
}

/*
 * Fold one value. Objects of the same shape are folded member by member, so
 * that of `tags = { Env = "prod", Team = "a" }` only Team becomes a field.
 */
static void fold_value(struct folding *f, column values, struct str name)
{
	const char *text = NULL;
	size_t position = 0;

	if (are_equal(f, values, false))
		return;
	if (are_equal(f, values, true))
		text = str_cstr(f->arena,
				in_terms_of_key(f, values[0], 0, HCL_AS_IT_IS));
	else if (!have_one_shape(f, values))
		text = field_for(f, values, name, NULL);
	if (text) {
		draft_replace(&f->e->draft, f->folder, values[0], text);
		return;
	}
	for (const struct hcl *part = values[0]->child; part;
	     part = part->next, position++) {
		struct str key = part->kind == HCL_ITEM
					 ? literal_text(f->arena, part->child)
					 : NO_STR;
		column parts = column_new(f);

		for (size_t i = 0; i < f->count; i++)
			parts[i] = key.ptr ? object_member(f->arena, values[i],
							   key)
					   : hcl_child(values[i], position);
		fold_value(f, parts, key.ptr ? key : name);
	}
}

static int refuse_difference(struct folding *f, const struct hcl *item,
			     const struct hcl *other)
{
	return refuse_at(
		f->e->err, item,
		"this %.*s differs from what the copy at %s has, and one block has only one; make them alike, or leave a copy out",
		STR_ARG(item->name), hcl_place(f->arena, other));
}

/*
 * The value for a copy that omits an argument. For a resource that is null. A
 * module's variable does not take null to mean its default, so the default is
 * copied.
 */
static const char *omitted_value(struct folding *f, const struct hcl *attribute)
{
	const struct declaration *call = f->copies[0], *variable = NULL;

	if (call->kind != DECLARED_CALL)
		return "null";
	if (call->called)
		variable = folder_named(f->arena, call->called, STR("var"),
					attribute->name);
	if (variable && hcl_value(variable->node, "default"))
		return outdented(f->arena,
				 hcl_value(variable->node, "default"));
	refuse_at(
		f->e->err, attribute,
		"another copy leaves %.*s to a default that is not known here; set it in every copy",
		STR_ARG(attribute->name));
	return "null";
}

/*
 * Whether the argument cannot vary by instance, as `provider`, `source` and
 * those in `lifecycle` cannot.
 */
static bool takes_only_literals(const struct hcl *attribute)
{
	const struct hcl *block = attribute->parent;

	if (block->parent->kind != HCL_FILE)
		return str_is(block->name, "lifecycle");
	return str_is(block->name, "module")
		       ? is_meta_argument(attribute->name)
		       : str_is(attribute->name, "provider");
}

/* The one block waits for all that any copy waited for. */
static void fold_depends_on(struct folding *f, const struct hcl *body,
			    column values)
{
	struct strings all = { 0 };

	for (size_t i = 0; i < f->count; i++)
		HCL_EACH (item, values[i])
			strings_add(f->arena, &all,
				    str_cstr(f->arena, item->text));
	draft_set_depends_on(&f->e->draft, f->folder, body, &all);
}

/*
 * Add an attribute that only another copy has: after the attribute of `body`
 * that comes last before it in that copy, or else first.
 */
static void add_attribute(struct folding *f, const struct hcl *body,
			  const struct hcl *attribute, const char *value)
{
	const char *text = arena_printf(f->arena, "%.*s = %s",
					STR_ARG(attribute->name), value);
	const struct hcl *last = NULL;

	for (const struct hcl *item = attribute->parent->child;
	     item != attribute; item = item->next)
		if (item->kind == HCL_ATTRIBUTE &&
		    hcl_find(body, HCL_ATTRIBUTE, item->name))
			last = hcl_find(body, HCL_ATTRIBUTE, item->name);
	if (last)
		draft_add_lines(&f->e->draft, last, text);
	else
		draft_add_first(&f->e->draft, body, text);
}

/* `row` has the attribute in each copy, and `attribute` is the first one. */
static void fold_attribute(struct folding *f, column bodies, column row,
			   const struct hcl *attribute)
{
	column values = column_new(f);
	const struct hcl *lacking = NULL;
	const char *reference;

	for (size_t i = 0; i < f->count; i++) {
		values[i] = hcl_child(row[i], 0);
		if (!values[i] ||
		    (!lacking && takes_only_literals(attribute) &&
		     !hcl_equal(f->arena, values[i], attribute->child)))
			lacking = bodies[i];
	}
	if (usage_of(attribute) == USED_IN_DEPENDS_ON) {
		fold_depends_on(f, bodies[0], values);
	} else if (!lacking) {
		fold_value(f, values, attribute->name);
	} else if (takes_only_literals(attribute)) {
		refuse_difference(f, attribute, lacking);
	} else {
		reference = field_for(f, values, attribute->name,
				      omitted_value(f, attribute));
		if (values[0])
			draft_replace(&f->e->draft, f->folder, values[0],
				      reference);
		else
			add_attribute(f, bodies[0], attribute, reference);
	}
}

/*
 * A key that pairs up the items of the copies: an attribute's name, or a nested
 * block's type, label and number among its like.
 */
static struct str item_name(struct folding *f, struct map *counts,
			    const struct hcl *item)
{
	struct str label = hcl_is(item->child, HCL_LABEL, NULL)
				   ? item->child->name
				   : NO_STR;
	const char *name =
		arena_printf(f->arena, "%d %.*s %.*s", (int)item->kind,
			     STR_ARG(item->name), STR_ARG(label));

	return str_printf(f->arena, "%s %zu", name,
			  ++*MAP_ENSURE(counts, str_from(name), size_t));
}

/* Fold what the bodies have in one place: an attribute, or a nested block. */
static void fold_row(struct folding *f, column bodies, column row)
{
	size_t first = 0, lacking = 0;

	while (!row[first])
		first++;
	while (lacking < f->count && row[lacking])
		lacking++;
	if (row[first]->kind == HCL_ATTRIBUTE)
		fold_attribute(f, bodies, row, row[first]);
	else if (lacking < f->count)
		refuse_difference(f, row[first], bodies[lacking]);
	else
		fold_body(f, row);
}

void fold_body(struct folding *f, column bodies)
{
	struct map by_name = { .arena = f->arena };
	VEC(column) rows = { 0 };

	for (size_t i = 0; i < f->count; i++) {
		struct map counts = { .arena = f->arena };

		HCL_EACH (item, bodies[i]) {
			column row;

			if (item->kind == HCL_LABEL)
				continue;
			row = map_ensure(&by_name, item_name(f, &counts, item),
					 f->count * sizeof(*row));
			if (rows.count < by_name.count)
				VEC_ADD(f->arena, rows, row);
			row[i] = item;
		}
	}
	for (size_t i = 0; i < rows.count && !f->e->err->fault; i++)
		fold_row(f, bodies, rows.items[i]);
}
