#include "match/dependants.h"

#include "plan/join.h"

static uint64_t sign_of(const struct block *user, const struct block *used)
{
	return hash_with(hash_with('d', user), used);
}

/* `blocks` has the old ones that are in question, by their names in a state. */
static void read_dependencies(struct matcher *m, const struct map *blocks,
			      const struct node *user)
{
	const struct json *list =
		json_expand(&m->scratch, user->change->depends_on);
	struct buf name = { .arena = &m->scratch };
	size_t start;

	if (is_joined(m->plan))
		buf_printf(&name, "module.%.*s.",
			   STR_ARG(user->addr.module->steps->name));
	start = name.len;
	for (const struct json *item = json_first(list); item;
	     item = item->next) {
		struct block *used;
		uint64_t sign;

		name.len = start;
		buf_add(&name, json_string(item));
		used = map_get(blocks, buf_str(&name));
		sign = sign_of(user->block, used);
		if (used && used != user->block &&
		    map_add(&m->answers, BYTES_OF(sign))) {
			VEC_ADD(m->arena, used->dependants, user->block);
			VEC_ADD(m->arena, user->block->dependencies, used);
		}
	}
}

void dependants_find(struct matcher *m)
{
	const struct nodes *olds = &m->objects[BEFORE];
	struct arena work = { 0 };
	struct map blocks = { .arena = &work };
	struct buf name = { .arena = &work };

	for (size_t i = 0; i < olds->list.count; i++) {
		struct block *block = olds->list.items[i]->block;

		if (!block->undecided ||
		    block->members.list.items[0] != olds->list.items[i])
			continue;
		name.len = 0;
		addr_format_config(&name, &block->addr);
		*map_at(&blocks, buf_str(&name)) = block;
	}
	for (size_t i = 0; blocks.count && i < olds->list.count; i++) {
		arena_reset(&m->scratch);
		read_dependencies(m, &blocks, olds->list.items[i]);
	}
	arena_release(&work);
}

bool depended_on(const struct matcher *m, const struct block *user,
		 const struct block *used)
{
	uint64_t sign = sign_of(user, used);

	return map_get(&m->answers, BYTES_OF(sign)) != NULL;
}
