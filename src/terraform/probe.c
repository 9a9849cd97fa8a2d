/*
 * Writes the terraform_data resource that asks a plan for values, and reads its
 * answers.
 */

#include "terraform/probe.h"

#define PROBE_NAME "tfrekey_probe"

struct str probes_text(struct arena *arena, const struct probes *probes,
		       const struct folder *folder, bool as_blank)
{
	const struct probe *probe =
		map_get(&probes->by_folder, BYTES_OF(folder));
	struct buf text = { .arena = arena };

	if (!probe)
		return NO_STR;
	buf_puts(&text, "resource \"terraform_data\" \"" PROBE_NAME
			"\" {\ninput = [\n");
	for (size_t i = 0; !as_blank && i < probe->questions.count; i++)
		buf_printf(&text, "%s\n,\n", probe->questions.items[i]);
	buf_puts(&text, "]\n}\n");
	return buf_str(&text);
}

/*
 * Replace each sensitive part of `value` by null, and keep its kind in `flags`.
 * The plan's mask has the shape of the value, with `true` for such a part.
 */
static void hide_sensitive(struct json *value, const struct json *mask)
{
	const struct json *next = json_first(mask);

	if (value && json_is_true(mask))
		*value = (struct json){ JSON_NULL, value->kind,
					.name = value->name,
					.next = value->next };
	for (struct json *part = json_first(value); part && next;
	     part = part->next) {
		hide_sensitive(part, value->kind == JSON_ARRAY
					     ? next
					     : json_get(mask, part->name));
		next = value->kind == JSON_ARRAY ? next->next : next;
	}
}

static struct json *input_in(struct arena *arena, const struct planned *change,
			     uint32_t member)
{
	return json_get(json_expand(arena, outline_get(change->change, member)),
			STR("input"));
}

struct readings probes_take(struct arena *arena, struct plan *plan)
{
	struct readings readings = { 0 };
	size_t kept = 0;

	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];
		struct json *answers;

		if (!str_is(change->addr.name, PROBE_NAME)) {
			plan->changes[kept++] = *change;
			continue;
		}
		answers = input_in(arena, change, CHANGE_AFTER);
		hide_sensitive(answers,
			       input_in(arena, change, CHANGE_AFTER_SENSITIVE));
		VEC_ADD(arena, readings,
			(struct reading){ change->addr.module, answers });
	}
	plan->count = kept;
	return readings;
}
