/*
 * fold_blocks() of request.h: similar blocks become one block with for_each. So
 * site_blog and site_shop, which differ in `size`, become one block with
 *
 *   for_each = {
 *     blog = { size = 1 }
 *     shop = { size = 2 }
 *   }
 *   size = each.value.size
 *
 * The first block stays where it is. This file makes the keys and the map, and
 * updates references. fold_body.c compares the bodies.
 */

#include "refactor/mv/folding.h"

#include "refactor/words.h"

#define MAX_LINE 100

static bool is_separator(char c)
{
	return c == '_' || c == '-';
}

/*
 * How many bytes, in whole words, all the names share at their start or at
 * their end.
 */
static size_t shared_length(const struct folding *f, enum side side)
{
	struct str first = f->copies[0]->name;
	size_t shared = 0;

	for (size_t len = 1; len < first.len; len++) {
		struct str part = side == BEFORE
					  ? (struct str){ first.ptr, len }
					  : str_skip(first, first.len - len);

		for (size_t i = 1; i < f->count; i++)
			if (!(side == BEFORE ? str_starts : str_ends)(
				    f->copies[i]->name, part))
				return shared;
		if (is_separator(part.ptr[side == BEFORE ? len - 1 : 0]))
			shared = len;
	}
	return shared;
}

/*
 * Unless they are given, the keys are what differs in the names: blog and shop
 * for site_blog and site_shop.
 */
static int find_keys(struct folding *f, const struct mv_requests *requests,
		     const struct rule *given)
{
	size_t start = f->count > 1 ? shared_length(f, BEFORE) : 0,
	       end = f->count > 1 ? shared_length(f, AFTER) : 0;
	struct map seen = { .arena = f->arena };

	if (given && given->keys.count != f->count)
		return error_at(
			f->e->err, NULL,
			"--keys has %zu keys for %zu blocks; give one for each, in their order",
			given->keys.count, f->count);
	for (size_t i = 0; i < f->count; i++)
		if (f->copies[i]->name.len <= start + end)
			start = end = 0;
	for (size_t i = 0; i < f->count; i++) {
		struct key key = addr_last_key(&requests->items[i].to);
		struct str name = f->copies[i]->name;

		f->keys[i] = given ? given->keys.items[i]
			     : key.kind
				     ? key.text
				     : (struct str){ name.ptr + start,
						     name.len - start - end };
		if (!map_add(&seen, f->keys[i]))
			return refuse_at(
				f->e->err, f->copies[i]->node,
				"two copies would have the key %s; give each its own with --keys",
				quoted_text(f->arena, f->keys[i]));
	}
	return 0;
}

static bool is_copy(void *context, const struct hcl *node)
{
	const struct folding *f = context;
	const struct declaration *declaration = referenced(f->folder, node);

	return map_get(&f->is_copy, BYTES_OF(declaration));
}

static int check_copies(struct folding *f, struct str name)
{
	const struct declaration *first = f->copies[0];
	const struct hcl *provider =
		first->called ? configured_provider(first->called, NO_STR)
			      : NULL;
	bool is_free = false;

	if (provider)
		return refuse_at(
			f->e->err, provider,
			"%s configures a provider here, so it takes no for_each; pass the provider in from the caller first",
			first->spelling);
	for (size_t i = 0; i < f->count; i++) {
		const struct declaration *copy = f->copies[i];

		is_free |= str_equal(copy->name, name);
		if (check_declared_once(f->e, copy) < 0)
			return -1;
		if (is_repeated(copy))
			return refuse_at(
				f->e->err, copy->node,
				"%s has a count or a for_each already, so it is no single copy; leave it out",
				copy->spelling);
		if (reaches(f->arena, f->folder, copy->node,
			    (struct search){ is_copy, .context = f }))
			return refuse_at(
				f->e->err, copy->node,
				"%s depends on another of the copies, and the instances of one block cannot; leave one of them out",
				copy->spelling);
	}
	return is_free ? 0 : check_name_free(f->e, f->folder, first, name);
}

/*
 * The comments above the first copy, which are about that copy only; or NO_STR
 * if all the copies have the same.
 */
static struct str own_heading(const struct folding *f)
{
	struct str headings[2];

	for (size_t i = 0; i < f->count; i++) {
		const struct hcl *node = f->copies[i]->node;

		headings[i > 0] =
			str_between(hcl_own_lines(node).ptr, node->text.ptr);
		if (i && !str_equal(headings[0], headings[1]))
			return headings[0];
	}
	return NO_STR;
}

/*
 * Put a copy's comments above its entry in the map, except those that the
 * folded block keeps or that the entry has already.
 */
static void add_comments(struct folding *f, struct buf *out, size_t copy,
			 const struct map *kept, const char *entry)
{
	struct comments comments = { 0 };

	hcl_add_comments(f->arena, f->copies[copy]->node, &comments);
	VEC_EACH (struct str comment, comments)
		if (!map_get(kept, comment) &&
		    !str_find(str_from(entry), comment))
			buf_printf(out, "\n%.*s", STR_ARG(comment));
}

static const char *member_of_entry(struct folding *f, const struct field *field,
				   size_t copy, bool is_tall)
{
	struct buf out = { .arena = f->arena };
	struct str after = is_tall ? field->comments[copy][AFTER] : NO_STR;

	for (struct str above = field->comments[copy][BEFORE]; above.len;)
		buf_printf(&out, "%s\n",
			   str_cstr(f->arena, str_trim(str_cut(&above, '\n'))));
	buf_printf(&out, "%s = %s%s%.*s", field->name, field->texts[copy],
		   after.len ? " " : "", STR_ARG(after));
	return buf_cstr(&out);
}

/*
 * One copy's entry in the map, on one line or, if `is_tall`, with a line for
 * each field. A single line has room for a comment only if there is one field.
 * Otherwise the result contains a line break, which makes the caller choose
 * tall entries.
 */
static const char *entry_of(struct folding *f, size_t copy, bool is_tall)
{
	struct strings members = { 0 };
	struct str after = NO_STR;

	if (!f->fields.count)
		return arena_printf(f->arena, "%s,",
				    quoted_text(f->arena, f->keys[copy]));
	VEC_EACH_PTR (const struct field *field, f->fields) {
		strings_add(f->arena, &members,
			    member_of_entry(f, field, copy, is_tall));
		if (!is_tall && field->comments[copy][AFTER].len)
			after = f->fields.count > 1
					? STR("\n")
					: field->comments[copy][AFTER];
	}
	return arena_printf(f->arena,
			    is_tall ? "%s = {\n  %s\n}%s%.*s"
				    : "%s = { %s }%s%.*s",
			    key_text(f->arena, f->keys[copy]),
			    indented(f->arena, STR("  "),
				     strings_joined(f->arena, &members,
						    is_tall ? "\n" : ", ")),
			    after.len ? " " : "", STR_ARG(after));
}

/*
 * The for_each argument: a map, or a set if the copies differ only in their
 * keys.
 */
static const char *for_each_of(struct folding *f, const struct map *kept)
{
	struct buf entries = { .arena = f->arena };
	struct strings keys = { 0 };
	bool is_tall = false, has_comments = false;
	const char *set;

	for (size_t i = 0; i < f->count; i++)
		is_tall |= strlen(entry_of(f, i, false)) > MAX_LINE ||
			   strchr(entry_of(f, i, false), '\n');
	for (size_t i = 0; i < f->count; i++) {
		const char *entry = entry_of(f, i, is_tall);
		size_t before = entries.len;

		add_comments(f, &entries, i, kept, entry);
		has_comments |= entries.len > before;
		buf_printf(&entries, "\n%s", entry);
		strings_add(f->arena, &keys, quoted_text(f->arena, f->keys[i]));
	}
	set = arena_printf(f->arena, "for_each = toset([%s])",
			   strings_joined(f->arena, &keys, ", "));
	if (!f->fields.count && !has_comments && strlen(set) <= MAX_LINE)
		return set;
	return arena_printf(f->arena,
			    f->fields.count ? "for_each = {%s\n}"
					    : "for_each = toset([%s\n])",
			    indented(f->arena, STR("  "), buf_cstr(&entries)));
}

/* The comments that the block has after the draft's changes so far. */
static struct map comments_kept(struct folding *f, struct str heading)
{
	struct str text = draft_text(&f->e->draft, f->copies[0]->node);
	struct map kept = { .arena = f->arena };
	struct comments comments = { 0 };
	const struct hcl *file =
		hcl_parse(f->arena, "", str_skip(text, heading.len), NULL,
			  NO_ERRORS(f->arena));

	if (file)
		hcl_add_comments(f->arena, file->child, &comments);
	VEC_EACH (struct str comment, comments)
		map_add(&kept, comment);
	return kept;
}

/*
 * Rewrite a depends_on. It waits for an entire block anyway, so several copies
 * in it become one item.
 */
static void redirect_list(struct folding *f, const struct hcl *list,
			  struct str name)
{
	struct strings texts = { 0 };

	HCL_EACH (item, list)
		strings_add(f->arena, &texts,
			    is_copy(f, item)
				    ? spelled_as(f->arena, f->copies[0], name)
				    : str_cstr(f->arena, item->text));
	draft_set_depends_on(&f->e->draft, f->folder, list->parent->parent,
			     &texts);
}

/*
 * Change x.site_blog to x.site["blog"]. Older moved blocks stay as they are,
 * and a removed block takes no key.
 */
static void redirect_references(struct folding *f, size_t copy, struct str name)
{
	const char *instance =
		arena_printf(f->arena, "%.*s[%s]", STR_ARG(name),
			     quoted_text(f->arena, f->keys[copy]));

	VEC_EACH_PTR (const struct reference *reference,
		      f->copies[copy]->references) {
		const struct hcl *node = reference->node, *list = node->parent;

		if (reference->usage == USED_IN_DEPENDS_ON &&
		    list->parent->kind == HCL_ATTRIBUTE) {
			if (map_add(&f->lists, BYTES_OF(list)))
				redirect_list(f, list, name);
		} else if (reference->usage != USED_AS_ADDRESS) {
			draft_rename(&f->e->draft, node, instance);
		} else if (names_objects(reference)) {
			draft_rename(&f->e->draft, node,
				     str_cstr(f->arena, name));
		}
	}
}

int fold_blocks(struct editor *e, const struct mv_requests *requests,
		const struct rule *keys)
{
	const struct mv_request *first = requests->items;
	struct str name = addr_last_name(&first->to), heading;
	struct map empty = { .arena = e->arena }, kept;
	struct folding f = { e,
			     e->arena,
			     editor_folder(e, first->block->folder),
			     requests->count,
			     .is_copy = empty,
			     .fields_by_texts = empty,
			     .field_names = empty,
			     .lists = empty };
	column bodies = NEW(e->arena, const struct hcl *, f.count);

	f.copies = NEW(e->arena, const struct declaration *, f.count);
	f.keys = NEW(e->arena, struct str, f.count);
	for (size_t i = 0; i < f.count; i++) {
		f.copies[i] = editor_find(e, requests->items[i].block);
		bodies[i] = f.copies[i]->node;
		map_add(&f.is_copy, BYTES_OF(f.copies[i]));
	}
	if (check_copies(&f, name) < 0 || find_keys(&f, requests, keys) < 0)
		return -1;
	fold_body(&f, bodies);
	if (e->err->fault)
		return -1;
	heading = own_heading(&f);
	kept = comments_kept(&f, heading);
	draft_add_repetition(&e->draft, f.copies[0], for_each_of(&f, &kept));
	draft_rename(&e->draft, bodies[0], str_cstr(e->arena, name));
	if (heading.len)
		draft_revise(&e->draft, bodies[0], heading, STR(""));
	for (size_t i = 0; i < f.count; i++) {
		struct addr from = declaration_addr(e->arena, f.copies[i],
						    &root_module),
			    to = addr_from_depth(e->arena, first->to,
						 first->path->module->depth);

		if (i)
			draft_remove(&e->draft, f.folder, bodies[i]);
		editor_move(e, f.folder, from,
			    addr_with_last_key(e->arena, &to,
					       STRING_KEY(f.keys[i])));
		redirect_references(&f, i, name);
	}
	e->changes_calls |= f.copies[0]->kind == DECLARED_CALL;
	return 0;
}
