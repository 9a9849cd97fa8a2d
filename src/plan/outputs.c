/* Reads the outputs of a plan, and finds those that go to another state. */

#include "plan/outputs.h"

#include "addr/parts.h"
#include "base/map.h"
#include "value/secret_names.h"

/* The outputs of one name, in several plans. */
struct namesakes {
	struct planned_output deleted;
	/* How many plans delete it (BEFORE), and how many create it (AFTER). */
	size_t counts[2];
};

/* The outputs of each plan. `namesakes` gets a struct namesakes by name. */
static struct planned_outputs *
read_parts(struct map *namesakes, const struct plan *parts, size_t count)
{
	struct planned_outputs *all =
		NEW(namesakes->arena, struct planned_outputs, count);

	for (size_t i = 0; i < count; i++) {
		all[i] = planned_outputs(namesakes->arena, &parts[i]);
		VEC_EACH (struct planned_output output, all[i]) {
			struct namesakes *same = MAP_ENSURE(
				namesakes, output.name, struct namesakes);

			same->counts[BEFORE] += output.action == ACTION_DELETE;
			same->counts[AFTER] += output.action == ACTION_CREATE;
			if (output.action == ACTION_DELETE)
				same->deleted = output;
		}
	}
	return all;
}

/* The deletion, if exactly one plan deletes the name and one creates it. */
static const struct planned_output *moved_from(const struct map *namesakes,
					       struct str name)
{
	const struct namesakes *same = map_get(namesakes, name);

	return same->counts[BEFORE] == 1 && same->counts[AFTER] == 1
		       ? &same->deleted
		       : NULL;
}

/*
 * An output that moves to another state becomes one update, not a delete and a
 * create, because the matcher learns from an output only if it has both an old
 * and a new value.
 */
static struct planned_outputs joined_outputs(struct arena *arena,
					     const struct plan *plan)
{
	struct map namesakes = { .arena = arena };
	struct planned_outputs joined = { 0 },
			       *all = read_parts(&namesakes, plan->parts,
						 plan->part_count);

	for (size_t i = 0; i < plan->part_count; i++) {
		VEC_EACH (struct planned_output output, all[i]) {
			const struct planned_output *old =
				moved_from(&namesakes, output.name);

			if (old && output.action == ACTION_DELETE)
				continue;
			if (old && output.action == ACTION_CREATE) {
				output.action = ACTION_UPDATE;
				output.values[BEFORE] = old->values[BEFORE];
				output.masks[BEFORE] = old->masks[BEFORE];
			}
			output.name = output_of_part(arena, output.name, i);
			VEC_ADD(arena, joined, output);
		}
	}
	return joined;
}

struct planned_outputs planned_outputs(struct arena *arena,
				       const struct plan *plan)
{
	struct planned_outputs outputs = { 0 };
	struct buf scratch = { .arena = arena };

	if (is_joined(plan))
		return joined_outputs(arena, plan);
	JSON_EACH (m, json_expand(arena, plan->output_changes)) {
		const struct json *actions = json_get(m, STR("actions"));
		struct planned_output output = {
			m->name,
			json_kind(actions) == JSON_ARRAY
				? action_from_json(&scratch, actions->text)
				: ACTION_OTHER,
			{ json_get(m, STR("before")),
			  json_get(m, STR("after")) },
			{ json_get(m, STR("before_sensitive")),
			  json_get(m, STR("after_sensitive")) },
			json_get(m, STR("after_unknown")),
		};

		VEC_ADD(arena, outputs, output);
	}
	return outputs;
}

struct str output_as_object(struct arena *arena, struct json *value)
{
	struct buf text = { .arena = arena };

	buf_puts(&text, "{\"value\":");
	json_canonical(&text, arena, value);
	buf_putc(&text, '}');
	return buf_str(&text);
}

struct value_source output_values(struct arena *arena,
				  const struct planned_output *output,
				  enum side side)
{
	return (struct value_source){
		.raw = output_as_object(arena, output->values[side]),
		.masks = { output_as_object(arena, output->masks[BEFORE]),
			   is_secret_name(output->name)
				   ? STR("{\"value\":true}")
				   : output_as_object(arena,
						      output->masks[AFTER]) },
	};
}

struct json *lasting_outputs(struct arena *scratch, const struct plan *plan,
			     enum side side)
{
	struct planned_outputs outputs = planned_outputs(scratch, plan);
	struct json *root = json_expand(scratch, STR("{}")),
		    **link = &root->child;

	VEC_EACH (struct planned_output output, outputs) {
		struct json *value = output.values[side];

		if (output.action != ACTION_KEEP &&
		    output.action != ACTION_UPDATE)
			continue;
		*link = value ? value : json_expand(scratch, STR("null"));
		(*link)->name = output.name;
		if (side == AFTER)
			value_apply_mask(scratch, *link, output.unknown,
					 VALUE_UNKNOWN);
		link = &(*link)->next;
	}
	*link = NULL;
	return root;
}

struct moved_outputs changed_moved_outputs(struct arena *arena,
					   const struct plan *parts,
					   size_t count)
{
	struct map namesakes = { .arena = arena }, old_values = namesakes;
	struct planned_outputs *all = read_parts(&namesakes, parts, count),
			       created = { 0 };
	struct moved_outputs changed = { 0 };

	for (size_t i = 0; i < count; i++) {
		VEC_EACH (struct planned_output output, all[i]) {
			if (output.action == ACTION_DELETE)
				map_add(&old_values,
					output_as_object(
						arena, output.values[BEFORE]));
			else if (output.action == ACTION_CREATE &&
				 !json_holds_true(output.unknown))
				VEC_ADD(arena, created, output);
		}
	}
	VEC_EACH (struct planned_output output, created) {
		const struct planned_output *old =
			moved_from(&namesakes, output.name);
		struct str now = output_as_object(arena, output.values[AFTER]);

		if (old && !str_equal(now, output_as_object(
						   arena, old->values[BEFORE])))
			VEC_ADD(arena, changed,
				(struct moved_output){
					output.name,
					map_get(&old_values, now) != NULL });
	}
	return changed;
}
