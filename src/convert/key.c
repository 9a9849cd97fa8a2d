#include "convert/key.h"

#include "convert/argument.h"

static struct str quoted(struct arena *arena, struct str text)
{
	struct buf out = { .arena = arena };

	hcl_quote(&out, text);
	return buf_str(&out);
}

/* Terraform's replace() takes the same groups, but changes no case. */
static int add_replacement(struct buf *code, struct str inner,
			   const struct filter *filter, const struct hcl *place,
			   struct error *err)
{
	struct arena *arena = code->arena;
	struct str pattern, replacement;

	if (!filter->global)
		return refuse_at(
			err, place,
			"|s/// replaces once, and Terraform's replace() everywhere; add g to it");
	if (str_find(filter->replacement, STR("\\")))
		return refuse_at(
			err, place,
			"Terraform's replace() takes no backslash in a replacement; use |upper or |lower");
	pattern =
		quoted(arena, str_from(arena_printf(arena, "/%.*s/",
						    STR_ARG(filter->pattern))));
	replacement = quoted(arena, filter->replacement);
	buf_printf(code, "replace(%.*s, %.*s, %.*s)", STR_ARG(inner),
		   STR_ARG(pattern), STR_ARG(replacement));
	return 0;
}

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
		      struct error *err)
{
	if (part->kind == PART_CAPTURE)
		return refuse_at(
			err, counting->attribute,
			"the code has no value for %.*s; write that part out",
			STR_ARG(part->source));
	if (part->kind != PART_PATH)
		buf_puts(code, "count.index");
	else if (write_argument(code, census, counting, &part->path, err) < 0)
		return -1;
	if (part->kind != PART_PATH && part->number)
		buf_printf(code, " %c %lld", part->number < 0 ? '-' : '+',
			   (long long)(part->number < 0 ? -part->number
							: part->number));
	for (size_t i = 0; i < part->filters.count; i++)
		if (add_filter(code, &part->filters.items[i],
			       counting->attribute, err) < 0)
			return -1;
	return 0;
}

static void add_text(struct buf *code, struct str text)
{
	struct str spelled = quoted(code->arena, text);

	buf_add(code, (struct str){ spelled.ptr + 1, spelled.len - 2 });
}

static int write_template(struct buf *code, const struct census *census,
			  const struct counting *counting,
			  const struct key_template *template,
			  struct error *err)
{
	if (template->parts.count == 1 &&
	    template->parts.items->kind != PART_TEXT)
		return write_part(code, census, counting, template->parts.items,
				  err);
	buf_putc(code, '"');
	for (size_t i = 0; i < template->parts.count; i++) {
		struct buf value = { .arena = code->arena };

		if (template->parts.items[i].kind == PART_TEXT) {
			add_text(code, template->parts.items[i].source);
			continue;
		}
		if (write_part(&value, census, counting,
			       &template->parts.items[i], err) < 0)
			return -1;
		buf_printf(code, "${%s}", buf_cstr(&value));
	}
	buf_putc(code, '"');
	return 0;
}

static void describe(struct arena *arena, const struct counting *counting,
		     struct key_code *key)
{
	static const char *const constants[] = { "true", "false", "null",
						 NULL };
	const struct hcl *root = key->tree;
	bool is_item = false;

	key->is_closed = true;
	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, !is_item)) {
		struct str wrapper = item_wrapper(arena, counting, node);

		is_item = wrapper.ptr &&
			  (!key->has_item || str_equal(wrapper, key->wrapper));
		if (is_item) {
			key->wrapper = wrapper;
			key->has_item = true;
			key->is_item = node == root;
		}
		key->has_position |= hcl_is_pair(node, "count", "index");
		key->is_closed &= node->kind != HCL_NAME ||
				  str_among(node->name, constants) ||
				  hcl_binding(node, node->name);
	}
	key->sign = hcl_text(arena, root, HCL_AS_A_SIGN);
	key->is_string = trace_sort(arena, counting->block->folder, root,
				    NULL) == SORT_STRING;
	trace_origins(arena, counting->block->folder, root, NULL,
		      &key->origins);
}

static int key_from_code(struct arena *arena, const struct counting *counting,
			 struct str code, struct key_code *key)
{
	*key = (struct key_code){ .tree = hcl_bare(hcl_parse_expression(
					  arena, code,
					  &(struct error){ .arena = arena })) };
	if (!key->tree)
		return -1;
	describe(arena, counting, key);
	return 0;
}

static int refuse_origin(const struct counting *counting,
			 const struct hcl *origin, const char *trouble,
			 struct error *err)
{
	struct str what =
		origin->kind == HCL_CALL
			? str_from(arena_printf(err->arena, "%.*s()",
						STR_ARG(origin->name)))
		: origin->kind == HCL_MEMBER || origin->kind == HCL_NAME
			? origin->text
			: STR("too much");

	return refuse_at(
		err,
		hcl_enclosing(origin, HCL_FILE) ? origin : counting->attribute,
		"the key of %s depends on %.*s, which %s; choose another attribute, or give --keys",
		counting->block->spelling, STR_ARG(what), trouble);
}

int key_from_template(struct arena *arena, const struct census *census,
		      const struct counting *counting,
		      const struct key_template *template, struct key_code *key,
		      struct error *err)
{
	struct buf code = { .arena = arena };

	if (write_template(&code, census, counting, template, err) < 0)
		return -1;
	if (key_from_code(arena, counting, buf_str(&code), key) < 0)
		return refuse_at(
			err, counting->attribute,
			"this key is too deep to write as code; give --keys");
	if (secret_origin(&key->origins))
		return refuse_origin(
			counting, secret_origin(&key->origins),
			"is sensitive, and addresses are shown in every plan",
			err);
	if (key->origins.unknown)
		return refuse_origin(
			counting, key->origins.unknown,
			"may be known only after an apply, so for_each would fail on an empty state",
			err);
	if (!key->has_item && !key->has_position)
		return refuse_at(
			err, counting->attribute,
			"%.*s does not depend on count.index, so all instances would have one key; "
			"choose another attribute, or give --keys",
			STR_ARG(template->text));
	return 0;
}

struct items literal_items(struct arena *arena, const struct counting *counting,
			   bool or_default)
{
	const struct folder *folder = counting->block->folder;
	const struct hcl *list = counting->kind == COUNTS_ITEMS
					 ? trace_alias(&folder, counting->over)
					 : NULL;
	const struct declaration *variable = mentioned(folder, list);
	struct items items = { 0 };

	if (or_default && variable && variable->kind == DECLARED_VARIABLE &&
	    !folder->callers.list.count)
		list = hcl_value(variable->node, "default");
	for (const struct hcl *item =
		     hcl_is(list, HCL_TUPLE, NULL) ? list->child : NULL;
	     item; item = item->next) {
		struct str text = literal_text(arena, item);

		if (!text.ptr)
			return (struct items){ 0 };
		VEC_ADD(arena, items.list, text);
	}
	return items;
}

struct items literal_names(struct arena *arena, const struct counting *counting)
{
	const struct folder *folder = counting->block->folder;
	const struct hcl *list = counting->kind == COUNTS_ITEMS
					 ? trace_alias(&folder, counting->over)
					 : NULL;
	struct items names = { 0 };

	for (const struct hcl *item =
		     hcl_is(list, HCL_TUPLE, NULL) ? list->child : NULL;
	     item; item = item->next) {
		const struct hcl *name =
			object_member(arena, item, STR("name"));
		struct str text = name ? literal_text(arena, name) : NO_STR;

		if (!text.ptr)
			return (struct items){ 0 };
		VEC_ADD(arena, names.list, text);
	}
	return names;
}

static bool are_the_keys(struct items items, const struct rule *rule)
{
	bool is_same = items.list.count == rule->keys.count;

	for (size_t i = 0; is_same && i < items.list.count; i++)
		is_same = str_equal(items.list.items[i], rule->keys.items[i]);
	return is_same;
}

/* Keys in the wrong order would swap look-alikes, and plan clean. */
static int compare_with_code(struct arena *arena,
			     const struct counting *counting,
			     const struct rule *rule, struct error *err)
{
	struct items items = literal_items(arena, counting, true);
	bool is_fixed = literal_items(arena, counting, false).list.count > 0;
	struct map spelled = { .arena = arena };
	size_t shared = 0;

	for (size_t i = 0; i < items.list.count; i++)
		map_add(&spelled, items.list.items[i]);
	for (size_t i = 0; i < rule->keys.count; i++)
		shared += map_get(&spelled, rule->keys.items[i]) != NULL;
	if (are_the_keys(items, rule) ||
	    (!is_fixed &&
	     (shared < rule->keys.count || shared < items.list.count)))
		return 0;
	return refuse_at(
		err, counting->attribute,
		"%s is keyed by its list, so --keys must give that list's items, in its order%s",
		counting->block->spelling,
		is_fixed
			? ""
			: "; if the variable's default is not what is used, give --by");
}

/* The function around the collection where the block first takes an item. */
static struct str usual_wrapper(struct arena *arena,
				const struct counting *counting)
{
	const struct hcl *root = counting->block->node;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, true)) {
		struct str wrapper = item_wrapper(arena, counting, node);

		if (wrapper.ptr && !str_is(wrapper, "values"))
			return wrapper;
	}
	return trace_sort(arena, counting->block->folder, counting->over,
			  NULL) == SORT_MAP
		       ? STR("keys")
		       : STR("");
}

int key_from_list(struct arena *arena, const struct counting *counting,
		  const struct rule *rule, struct key_code *key,
		  struct error *err)
{
	struct str wrapper = counting->kind == COUNTS_ITEMS
				     ? usual_wrapper(arena, counting)
				     : NO_STR;
	struct buf code = { .arena = arena };
	bool is_by_name = wrapper.ptr && !wrapper.len &&
			  are_the_keys(literal_names(arena, counting), rule);

	if (wrapper.ptr) {
		buf_printf(&code, "%.*s(", STR_ARG(wrapper));
		buf_add(&code,
			hcl_text(arena, counting->over, HCL_ON_ONE_LINE));
		buf_printf(&code, ")[count.index]%s",
			   is_by_name ? ".name" : "");
	}
	if (is_by_name &&
	    key_from_code(arena, counting, buf_str(&code), key) == 0 &&
	    !secret_origin(&key->origins) && !key->origins.unknown)
		return 0;
	if (wrapper.ptr &&
	    key_from_code(arena, counting, buf_str(&code), key) == 0 &&
	    key->is_item && !secret_origin(&key->origins) &&
	    !key->origins.unknown &&
	    (key->is_string || literal_items(arena, counting, true).list.count))
		return wrapper.len && !str_is(wrapper, "tolist")
			       ? 0
			       : compare_with_code(arena, counting, rule, err);
	*key = (struct key_code){ 0 };
	if (counts_a_literal(counting) &&
	    (size_t)hcl_whole_number(counting->over) != rule->keys.count)
		return refuse_at(
			err, counting->attribute,
			"--keys has %zu items, and the count is %lld; give one key for each index",
			rule->keys.count,
			(long long)hcl_whole_number(counting->over));
	return 0;
}
