/* Walks over a tree of values, and prints the paths of its nodes. */

#include "value/walk.h"

uint64_t trail_hash_step(uint64_t hash, struct str name)
{
	return hash_mix(hash, str_hash(name));
}

struct trail trail_to(const struct trail *up, struct json *member, size_t index)
{
	bool is_item = up->value->kind == JSON_ARRAY;

	return (struct trail){
		.up = up,
		.value = member,
		.index = index,
		.length = up->length + (is_item ? 3 : member->name.len + 1),
		.hash = is_item ? up->hash
				: trail_hash_step(up->hash, member->name),
	};
}

static bool format_step(struct buf *path, const struct trail *trail,
			bool is_private)
{
	const struct json *value = trail->value;
	bool is_cleared = is_private || value->flags & VALUE_NAME_CLEARED;
	struct str rest = value->name;

	if (trail->up->value->flags & VALUE_FLAT) {
		/*
		 * In "tags.Name", the first part is the provider's name for the
		 * attribute, and so never a secret.
		 */
		do
			path_add_name(path, str_cut(&rest, '.'));
		while (is_cleared && rest.ptr);
	} else if (is_cleared && trail->up->value->kind == JSON_ARRAY) {
		path_add_index(path, trail->index);
	} else if (is_cleared) {
		path_add_name(path, value->name);
	}
	return is_cleared;
}

static bool format(struct buf *path, const struct trail *trail, bool is_private)
{
	return !trail->up || (format(path, trail->up, is_private) &&
			      format_step(path, trail, is_private));
}

bool trail_format_step(struct buf *path, const struct trail *trail)
{
	return format_step(path, trail, false);
}

bool trail_format(struct buf *path, const struct trail *trail)
{
	return format(path, trail, false);
}

void paths_add(struct arena *arena, struct paths *paths,
	       const struct trail *trail)
{
	struct buf path = { .arena = arena };
	size_t count = paths->count;

	trail_format(&path, trail);
	if (!count || !str_equal(paths->items[count - 1], buf_str(&path)))
		VEC_ADD(arena, *paths, buf_str(&path));
}

void trail_format_private(struct buf *path, const struct trail *trail)
{
	format(path, trail, true);
}

void value_walk(const struct trail *from, value_visitor *visit, void *context)
{
	size_t index = 0;

	JSON_EACH (m, from->value) {
		struct trail trail = trail_to(from, m, index++);

		if (visit(context, &trail) && m->child)
			value_walk(&trail, visit, context);
	}
}
