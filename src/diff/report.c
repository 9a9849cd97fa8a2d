/*
 * Writes a survey (survey.h) as records, one to a line:
 *
 *   {"action":"move","from":"t.a[0]","to":"t.a[\"x\"]"}
 */

#include "diff/survey.h"
#include "json/text.h"
#include "record/write.h"

static const char *action_of(const struct route *route,
			     const struct delta *delta)
{
	if (is_transfer_route(route))
		return "transfer";
	if (!delta->from)
		return "add";
	if (!delta->to)
		return delta->is_forgotten ? "forget" : "remove";
	return addr_equal(&delta->from_addr, &delta->to_addr) ? "update"
							      : "move";
}

static void write_changed(struct buf *out, const struct delta *delta)
{
	buf_puts(out, ",\"changed\":[");
	for (size_t i = 0; i < delta->changed_count; i++) {
		json_separate(out);
		json_quote(out, delta->changed[i].path);
	}
	buf_putc(out, ']');
	if (!delta->changed->before.ptr)
		return;
	buf_puts(out, ",\"values\":{");
	for (size_t i = 0; i < delta->changed_count; i++) {
		json_separate(out);
		json_quote(out, delta->changed[i].path);
		buf_puts(out, ":{\"old\":");
		buf_add(out, delta->changed[i].before);
		buf_puts(out, ",\"new\":");
		buf_add(out, delta->changed[i].after);
		buf_putc(out, '}');
	}
	buf_putc(out, '}');
}

/*
 * Add the id of a transferred object. The id may end up in an import block that
 * is committed, so it is checked against the secrets of all the states.
 */
static void write_id(struct buf *out, const struct survey *survey,
		     const struct delta *delta, struct arena *scratch)
{
	const struct json *values =
		delta->is_collapsed
			? NULL
			: attributes_load(
				  scratch, delta->from->objects[0],
				  secrets_known(out->arena, survey->secrets));

	json_member(out, "id");
	buf_add(out, id_to_json(scratch, values));
}

static void write_delta(struct buf *out, const struct survey *survey,
			const struct route *route, const struct delta *delta,
			struct arena *scratch)
{
	bool is_transfer = is_transfer_route(route);

	if (delta->from || delta->to)
		change_record_begin(out, &(struct buf){ .arena = scratch },
				    action_of(route, delta),
				    delta->from ? &delta->from_addr : NULL,
				    delta->to ? &delta->to_addr : NULL);
	else
		buf_puts(out, "{\"action\":\"state\"");
	record_add_states(out, route->ends[BEFORE]->name,
			  is_transfer ? route->ends[AFTER]->name : NO_STR);
	if (is_transfer && delta->from)
		write_id(out, survey, delta, scratch);
	if (delta->changed_count)
		write_changed(out, delta);
	buf_puts(out, "}\n");
}

void survey_write_records(struct buf *out, const struct survey *survey)
{
	struct arena scratch = { 0 };

	VEC_EACH_PTR (const struct route *route, survey->routes) {
		VEC_EACH_PTR (const struct delta *delta, route->diff.deltas) {
			arena_reset(&scratch);
			write_delta(out, survey, route, delta, &scratch);
		}
	}
	arena_release(&scratch);
}
