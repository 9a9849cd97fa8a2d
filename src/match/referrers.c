#include "match/referrers.h"

/* More blocks than this refer to something only because everything does. */
#define MAX_REFERRERS 256

struct blocks {
	VEC(struct addr) list; /* only the type and the name are set */
};

struct walker {
	struct matcher *m;
	struct buf path; /* of the module call, without keys */
	struct addr block;
};

static void note_reference(struct walker *w, struct str reference)
{
	size_t start = w->path.len;
	struct blocks *blocks;

	buf_add(&w->path, reference);
	blocks = MAP_ENSURE(&w->m->referrers, buf_str(&w->path), struct blocks);
	w->path.len = start;
	if (!blocks->list.count ||
	    blocks->list.items[blocks->list.count - 1].name.ptr !=
		    w->block.name.ptr)
		VEC_ADD(w->m->arena, blocks->list, w->block);
}

/* A plan lists each reference at every length, so also as the bare resource. */
static void walk_expressions(struct walker *w, const struct json *value)
{
	for (const struct json *m = json_first(value); m; m = m->next) {
		if (m->kind == JSON_STRING && str_is(value->name, "references"))
			note_reference(w, m->text);
		else if (!str_is(m->name, "constant_value"))
			walk_expressions(w, m);
	}
}

static void walk_module(struct walker *w, const struct json *module)
{
	size_t start = w->path.len;

	for (const struct json *block =
		     json_first(json_get(module, STR("resources")));
	     block; block = block->next) {
		w->block.type = json_string(json_get(block, STR("type")));
		w->block.name = json_string(json_get(block, STR("name")));
		if (str_is(json_string(json_get(block, STR("mode"))),
			   "managed"))
			walk_expressions(w,
					 json_get(block, STR("expressions")));
	}
	for (const struct json *call =
		     json_first(json_get(module, STR("module_calls")));
	     call; call = call->next) {
		buf_printf(&w->path, "module.%.*s.", STR_ARG(call->name));
		walk_module(w, json_get(call, STR("module")));
		w->path.len = start;
	}
}

void referrers_find(struct matcher *m, const struct node *old,
		    const struct node *leader, struct nodes *found)
{
	const struct blocks *blocks;

	if (map_add(&m->referrers, STR(" "))) {
		struct walker w = { m,
				    { .arena = m->arena },
				    { .mode = MODE_MANAGED } };
		struct str raw = outline_get(m->plan->top, TOP_CONFIGURATION);

		walk_module(&w, json_get(json_expand(m->arena, raw),
					 STR("root_module")));
	}
	m->sign.len = 0;
	addr_format_config(&m->sign, &leader->addr);
	blocks = map_get(&m->referrers, buf_str(&m->sign));
	for (size_t i = 0; blocks && blocks->list.count <= MAX_REFERRERS &&
			   i < blocks->list.count;
	     i++) {
		const struct addr *block = &blocks->list.items[i];
		const struct collection *instances =
			collection_in(m, leader->parent, block);

		if (instances && instances->members.list.count == 1 &&
		    str_equal(block->type, old->addr.type) &&
		    is_free(instances->members.list.items[0]))
			VEC_ADD(&m->scratch, found->list,
				instances->members.list.items[0]);
	}
}
