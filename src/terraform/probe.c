#include "terraform/probe.h"

#include "base/decimal.h"

#define NAME_START "tfrekey_probe_"

struct str probes_text(struct arena *arena, const struct probes *probes,
		       const struct folder *folder, bool as_blanks)
{
	struct buf text = { .arena = arena };

	for (size_t i = 0; i < probes->list.count; i++) {
		const struct probe *probe = &probes->list.items[i];

		if (probe->folder != folder)
			continue;
		/* This block is a pending change even where the count is 0. */
		buf_printf(&text,
			   "resource \"terraform_data\" \"" NAME_START
			   "%zu_blank\" {}\n",
			   i);
		if (as_blanks)
			continue;
		buf_printf(&text,
			   "resource \"terraform_data\" \"" NAME_START
			   "%zu\" {\n",
			   i);
		if (probe->count.ptr)
			buf_printf(&text, "count = (\n%.*s\n)\n",
				   STR_ARG(probe->count));
		buf_printf(&text, "input = (\n%.*s\n)\n}\n",
			   STR_ARG(probe->value));
	}
	return text.len ? buf_str(&text) : NO_STR;
}

static bool has_true(const struct json *mask)
{
	const struct json *m = json_first(mask);

	while (m && !has_true(m))
		m = m->next;
	return m || json_is_true(mask);
}

static const struct json *
input_in(struct arena *arena, const struct planned *change, uint32_t member)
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
		struct reading reading = { .module = change->addr.module };
		struct str number;
		int64_t probe;

		if (!str_starts(change->addr.name, STR(NAME_START))) {
			plan->changes[kept++] = *change;
			continue;
		}
		number = str_skip(change->addr.name, strlen(NAME_START));
		if (!str_is_digits(number) || !decimal_to_int(number, &probe))
			continue;
		reading.probe = (size_t)probe;
		reading.index = change->addr.key.kind == KEY_INT
					? change->addr.key.index
					: 0;
		if (!has_true(input_in(arena, change, CHANGE_AFTER_UNKNOWN)) &&
		    !has_true(input_in(arena, change, CHANGE_AFTER_SENSITIVE)))
			reading.value = input_in(arena, change, CHANGE_AFTER);
		VEC_ADD(arena, readings.list, reading);
	}
	plan->count = kept;
	return readings;
}
