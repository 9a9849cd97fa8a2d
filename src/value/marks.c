/* Applies Terraform's marks on sensitive values to a tree of values. */

#include "value/marks.h"

#include "base/map.h"
#include "base/vec.h"
#include "json/text.h"

/* The paths in sensitive_attributes, merged into a tree. */
struct mark {
	/* A path ends here. */
	bool here;
	/* The longer paths: a struct mark for each next name or index. */
	struct map below;
};

/*
 * Read sensitive_attributes, a list of paths. This one is the path env["KEY"]:
 *
 *   [{"type": "get_attr", "value": "env"},
 *    {"type": "index", "value": {"value": "KEY", "type": "string"}}]
 */
static struct mark *read_marks(struct arena *scratch, struct str raw)
{
	struct mark *root = NEW(scratch, struct mark, 1);

	JSON_EACH (path, json_expand(scratch, raw)) {
		struct mark *mark = root;

		/* At an unreadable step, mark the whole value so far. */
		JSON_EACH (step, path) {
			const struct json *name = json_get(step, STR("value"));

			if (json_kind(name) == JSON_OBJECT)
				name = json_get(name, STR("value"));
			if (json_kind(name) != JSON_STRING &&
			    json_kind(name) != JSON_NUMBER)
				break;
			mark->below.arena = scratch;
			mark = MAP_ENSURE(&mark->below, name->text,
					  struct mark);
		}
		mark->here = true;
	}
	return root;
}

/*
 * Flag what `mark` covers. A path that goes on past a scalar covers the scalar.
 */
static void apply_marks(struct arena *scratch, const struct mark *mark,
			struct json *value)
{
	struct buf index = { .arena = scratch };
	const struct mark *next;
	int64_t position = 0;

	if (mark->here || (!json_is_container(value) && mark->below.count)) {
		value_flag(value, VALUE_SECRET);
		return;
	}
	/*
	 * An ordinary object with the members "value" and "type" is unwrapped
	 * by mistake. Its marks still have the step "value", so follow that
	 * too.
	 */
	next = map_get(&mark->below, STR("value"));
	if (next && value->flags & VALUE_UNWRAPPED &&
	    !json_get(value, STR("value")))
		apply_marks(scratch, next, value);
	JSON_EACH (m, value) {
		struct str name = m->name, rest = name;

		if (value->kind == JSON_ARRAY) {
			index.len = 0;
			buf_add_int(&index, position++);
			name = buf_str(&index);
		} else if (value->flags & VALUE_FLAT) {
			name = str_cut(&rest, '.');
		}
		next = map_get(&mark->below, name);
		if (next)
			apply_marks(scratch, next, m);
	}
}

static bool picks_any(struct str mask)
{
	return str_find(mask, STR("true")) != NULL;
}

bool has_marks(const struct value_source *source)
{
	return !json_is_empty(source->marked_paths) ||
	       picks_any(source->masks[0]) || picks_any(source->masks[1]);
}

void flag_marked(struct arena *scratch, const struct value_source *source,
		 struct json *root)
{
	if (!json_is_empty(source->marked_paths))
		apply_marks(scratch, read_marks(scratch, source->marked_paths),
			    root);
	for (size_t i = 0; i < COUNT_OF(source->masks); i++)
		if (picks_any(source->masks[i]))
			value_apply_mask(scratch, root,
					 json_expand(scratch, source->masks[i]),
					 VALUE_SECRET);
}
