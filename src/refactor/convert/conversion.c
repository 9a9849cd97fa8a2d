/*
 * Runs the steps of one attempt at a conversion, in their order. Serves
 * conversion.h.
 */
#include "refactor/convert/conversion.h"

struct converter *converter_new(struct arena *arena,
				const struct config *config, struct error *err)
{
	struct converter *c = NEW(arena, struct converter, 1);

	*c = (struct converter){ arena, census_take(arena, config),
				 inquiry_new(arena, config), .err = err };
	c->by_name.arena = c->by_family.arena = c->state_keys.arena = arena;
	return c;
}

struct rewrite *rewrite_add(struct conversion *v, enum rewriting kind,
			    const struct hcl *node, const struct member *member)
{
	struct rewrite *rewrite = NEW(v->arena, struct rewrite, 1);

	*rewrite = (struct rewrite){ kind, node, member->block->folder,
				     .member = member };
	if (!rewrite_of(v, node)) {
		map_put(&v->by_node, BYTES_OF(node), rewrite);
		VEC_ADD(v->arena, v->rewrites, rewrite);
	}
	return rewrite;
}

bool is_key_now(const struct conversion *v, const struct hcl *index)
{
	const struct rewrite *own = rewrite_of(v, index);

	return own && (own->kind == WRITE_KEY ||
		       (own->table && own->table->holds_keys));
}

bool is_inside_rewrite(const struct conversion *v, const struct hcl *node)
{
	do
		node = node->parent;
	while (node && !rewrite_of(v, node));
	return node != NULL;
}

int refuse_key(struct conversion *v, const struct group *group,
	       const char *format, ...)
{
	struct buf text = { .arena = v->arena };
	va_list args;

	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	v->lacks_key = true;
	return refuse_at(v->err, group->leader->attribute, "%s %s",
			 group->leader->block->spelling, buf_cstr(&text));
}

static int find_keys(struct conversion *v, struct group *group)
{
	if (key_from_rule(v, group) < 0)
		return -1;
	uses_find(v, group);
	samples_take(v, group);
	return key_choose(v, group) < 0 ? -1 : samples_find_keys(v, group);
}

/*
 * A group may read another's keys, so all groups take a step before any takes
 * the next.
 */
struct conversion *conversion_try(struct arena *arena, struct converter *c,
				  const struct request *only, enum stage stage,
				  struct error *err)
{
	static int (*const steps[])(struct conversion *, struct group *) = {
		find_keys, positions_replace, references_replace, data_add
	};
	struct conversion *v = NEW(arena, struct conversion, 1);

	*v = (struct conversion){ arena, c, stage, .err = err };
	v->members.arena = v->by_node.arena = v->names.arena = arena;
	v->draft = draft_new(arena, c->census->config);
	for (size_t i = 0; i < (only ? 1 : c->requests.count); i++)
		if (groups_add(v, only ? only : c->requests.items[i]) < 0)
			return v;
	for (size_t step = 0; step < COUNT_OF(steps); step++)
		VEC_EACH (struct group *group, v->groups)
			if (steps[step](v, group) < 0)
				return v;
	return v;
}
