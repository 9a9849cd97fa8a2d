#include "convert/offer.h"

#include "convert/key.h"
#include "json/text.h"
#include "value/naming.h"
#include "value/secret_names.h"

#define MAX_TRIED 48
#define MAX_VISITED 2000

struct seeker {
	struct arena *arena;
	const struct census *census;
	const struct counting *counting;
	const struct declaration
		*block; /* the counted one, or one inside the module */
	struct buf path;
	size_t attribute_start; /* in the path */
	size_t tried, visited;
	struct action_offer best;
	bool best_is_a_name;
};

static bool takes_members_of_item(const struct seeker *s)
{
	const struct hcl *root = s->counting->block->node;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, true))
		if ((node->kind == HCL_MEMBER || node->kind == HCL_INDEX ||
		     hcl_is(node, HCL_CALL, "lookup")) &&
		    node->child &&
		    item_wrapper(s->arena, s->counting, node->child).ptr)
			return true;
	return false;
}

static bool try_path(struct seeker *s, struct key_code *key)
{
	struct error unused = { .arena = s->arena };
	struct addr addr =
		declaration_addr(s->arena, s->counting->block, &root_module);
	const struct key_template *template = template_parse(
		s->arena, str_copy(s->arena, buf_str(&s->path)), IN_KEY,
		&(struct selector){ .pattern = addr }, &unused);

	return template && key_from_template(s->arena, s->census, s->counting,
					     template, key, &unused) == 0;
}

static bool is_tidied_item(const struct seeker *s, const struct hcl *node)
{
	static const char *const tidying[] = { "lower", "tostring", "trimspace",
					       "upper", NULL };
	struct str wrapper;

	while (node->kind == HCL_CALL && str_among(node->name, tidying) &&
	       node->child)
		node = hcl_bare(node->child);
	wrapper = item_wrapper(s->arena, s->counting, node);
	return wrapper.ptr && !wrapper.len;
}

static void consider(struct seeker *s)
{
	struct str attribute = str_skip(buf_str(&s->path), s->attribute_start);
	bool is_a_name = role_of(s->block->type, attribute) <= ROLE_LABEL &&
			 role_of(s->block->type, attribute) != ROLE_RANGE;
	struct action_offer offer = { .rank = is_a_name ? OFFER_NAME
							: OFFER_NONE };
	struct key_code key;
	enum sort_of sort;

	if (s->tried++ >= MAX_TRIED || !try_path(s, &key))
		return;
	sort = trace_sort(s->arena, s->counting->block->folder, key.tree, NULL);
	if (sort >= SORT_LIST ||
	    (key.is_item && !sort && takes_members_of_item(s)))
		return;
	if (key.is_item && !str_is(key.wrapper, "values"))
		offer.rank = OFFER_ITEM;
	else if ((hcl_is(key.tree, HCL_MEMBER, "name") &&
		  item_wrapper(s->arena, s->counting, key.tree->child).ptr) ||
		 is_tidied_item(s, key.tree))
		offer.rank = OFFER_ITEM_NAME;
	if (offer.rank > s->best.rank ||
	    (offer.rank == s->best.rank && (s->best_is_a_name || !is_a_name)))
		return;
	offer.by = arena_printf(s->arena, "%s", buf_cstr(&s->path));
	s->best = offer;
	s->best_is_a_name = is_a_name;
}

static void seek(struct seeker *s, const struct hcl *node);

static void seek_under(struct seeker *s, struct str name,
		       const struct hcl *node)
{
	size_t len = s->path.len;

	if (!name.len || is_secret_name(name))
		return;
	path_add_name(&s->path, name);
	if (node->kind == HCL_BLOCK)
		path_add_index(&s->path, 0);
	seek(s, node);
	s->path.len = len;
}

static bool is_argument(const struct hcl *item)
{
	static const char *const own[] = {
		"connection", "count",	  "depends_on",	 "dynamic", "for_each",
		"lifecycle",  "provider", "provisioner", NULL
	};

	return item->kind != HCL_LABEL && !str_among(item->name, own);
}

static void seek(struct seeker *s, const struct hcl *node)
{
	size_t len = s->path.len;

	node = hcl_bare(node);
	if (s->visited++ > MAX_VISITED)
		return;
	if (node->kind == HCL_BLOCK) {
		for (const struct hcl *item = node->child; item;
		     item = item->next)
			if (is_argument(item))
				seek_under(s, item->name,
					   item->kind == HCL_BLOCK
						   ? item
						   : item->child);
	} else if (node->kind == HCL_OBJECT) {
		for (const struct hcl *item = node->child; item;
		     item = item->next)
			seek_under(s, literal_text(s->arena, item->child),
				   item->child->next);
	} else if (hcl_is(node, HCL_CALL, "merge")) {
		for (const struct hcl *argument = node->child; argument;
		     argument = argument->next)
			if (argument->kind == HCL_OBJECT)
				seek(s, argument);
	} else if (node->kind == HCL_TUPLE && hcl_count(node) == 1) {
		path_add_index(&s->path, 0);
		seek(s, node->child);
	} else if (s->block == s->counting->block
			   ? uses_count_index(node)
			   : node->height > 1 || node->kind == HCL_MEMBER) {
		consider(s);
		path_add_name(&s->path, STR("name"));
		if (item_wrapper(s->arena, s->counting, node).ptr &&
		    trace_sort(s->arena, s->block->folder, node,
			       &(struct part_of){ ITS_MEMBER, STR("name"),
						  NULL }) == SORT_STRING)
			consider(s);
	}
	s->path.len = len;
}

static void seek_in_module(struct seeker *s, const struct folder *folder)
{
	for (size_t i = 0; folder && i < folder->declarations.list.count; i++) {
		s->block = folder->declarations.list.items[i];
		if (s->block->kind != DECLARED_RESOURCE ||
		    hcl_value(s->block->node, "count") ||
		    hcl_value(s->block->node, "for_each"))
			continue;
		s->path.len = 0;
		buf_puts(&s->path, s->block->spelling);
		s->attribute_start = s->path.len + 1;
		seek(s, s->block->node);
	}
}

/* As a,b,c if --keys reads that back the same, and else as JSON. */
static const char *keys_argument(struct arena *arena, const struct items *items)
{
	struct buf plain = { .arena = arena }, json = plain;
	bool is_plain = true;

	buf_putc(&json, '[');
	for (size_t i = 0; i < items->list.count; i++) {
		struct str item = items->list.items[i];

		is_plain &= item.len && !str_is(item, "null");
		for (size_t j = 0; j < item.len; j++)
			is_plain &= item.ptr[j] > ' ' &&
				    !strchr(",\"'[", item.ptr[j]);
		buf_printf(&plain, "%s%.*s", i ? "," : "", STR_ARG(item));
		json_separate(&json);
		json_quote(&json, item);
	}
	buf_putc(&json, ']');
	return buf_cstr(is_plain ? &plain : &json);
}

struct action_offer offer_action(struct arena *arena,
				 const struct census *census,
				 const struct counting *counting)
{
	struct seeker s = { arena,
			    census,
			    counting,
			    counting->block,
			    { .arena = arena },
			    .best = { .rank = OFFER_NONE } };
	struct items items = literal_items(arena, counting, false);
	struct origins origins = { 0 };

	if (counting->block->kind == DECLARED_CALL)
		seek_in_module(&s, counting->block->called);
	else
		seek(&s, counting->block->node);
	if (!items.list.count)
		items = literal_names(arena, counting);
	if (s.best.rank <= OFFER_ITEMS || !items.list.count)
		return s.best;
	trace_origins(arena, counting->block->folder, counting->over, NULL,
		      &origins);
	return secret_origin(&origins)
		       ? s.best
		       : (struct action_offer){ OFFER_ITEMS,
						.keys = keys_argument(arena,
								      &items) };
}
