/* Writes addresses and changes as JSON records. */

#include "record/write.h"

#include "json/text.h"

void addr_to_json(struct buf *out, struct buf *scratch, const struct addr *addr)
{
	if (!addr) {
		buf_puts(out, "null");
		return;
	}
	scratch->len = 0;
	addr_format(scratch, addr);
	json_quote(out, buf_str(scratch));
}

static void key_to_json(struct buf *out, struct key key)
{
	if (key.kind == KEY_INT)
		buf_add_int(out, key.index);
	else if (key.kind == KEY_STRING)
		json_quote(out, key.text);
	else
		buf_puts(out, "null");
}

struct str id_to_json(struct arena *arena, const struct json *values)
{
	struct buf quoted = { .arena = arena };
	struct str id;

	if (value_text(arena, json_get(values, STR("id")), &id) != LOOKUP_FOUND)
		return STR("null");
	json_quote(&quoted, id);
	return buf_str(&quoted);
}

void addr_record_begin(struct buf *out, struct buf *scratch,
		       const struct addr *addr)
{
	buf_puts(out, "{\"address\":");
	addr_to_json(out, scratch, addr);
	buf_puts(out, ",\"module\":[");
	for (size_t i = 0; i < addr->module->depth; i++) {
		buf_puts(out, i ? ",{\"name\":" : "{\"name\":");
		json_quote(out, addr->module->steps[i].name);
		buf_puts(out, ",\"key\":");
		key_to_json(out, addr->module->steps[i].key);
		buf_putc(out, '}');
	}
	if (addr->mode == MODE_MODULE) {
		buf_puts(out, "],\"mode\":null,\"type\":null,\"name\":null");
	} else {
		buf_puts(out, "],\"mode\":\"");
		buf_puts(out, mode_name(addr->mode));
		buf_puts(out, "\",\"type\":");
		json_quote(out, addr->type);
		buf_puts(out, ",\"name\":");
		json_quote(out, addr->name);
	}
	buf_puts(out, ",\"key\":");
	key_to_json(out, addr->key);
}

void change_record_begin(struct buf *out, struct buf *scratch,
			 const char *action, const struct addr *from,
			 const struct addr *to)
{
	buf_puts(out, "{\"action\":\"");
	buf_puts(out, action);
	buf_puts(out, "\",\"from\":");
	addr_to_json(out, scratch, from);
	buf_puts(out, ",\"to\":");
	addr_to_json(out, scratch, to);
}

static void add_raw(struct buf *out, const char *name, struct str raw)
{
	if (!raw.len)
		return;
	json_member(out, name);
	json_compact(out, raw);
}

void record_add_states(struct buf *out, struct str state, struct str to_state)
{
	if (state.ptr) {
		json_member(out, to_state.ptr ? "from_state" : "state");
		json_quote(out, state);
	}
	if (to_state.ptr) {
		json_member(out, "to_state");
		json_quote(out, to_state);
	}
}

void change_record_open(struct buf *out, struct buf *scratch,
			const struct change *change)
{
	change_record_begin(
		out, scratch,
		arena_printf(scratch->arena, "%.*s", STR_ARG(change->action)),
		change->from, change->to);
	record_add_states(out, change->state, change->to_state);
	if (is_transfer(change))
		add_raw(out, "id", change->id.len ? change->id : STR("null"));
	if (change->planned) {
		json_member(out, "planned_from");
		addr_to_json(out, scratch, change->planned);
	}
	if (change->with_module) {
		json_member(out, "with_module");
		addr_to_json(out, scratch, change->with_module);
	}
	add_raw(out, "why", change->why);
	add_raw(out, "like", change->like);
	add_raw(out, "changed", change->changed);
	add_raw(out, "candidates", change->candidates);
	add_raw(out, "assumed", change->is_assumed ? STR("true") : NO_STR);
	add_raw(out, "doubt", change->doubt);
	add_raw(out, "still_declared",
		change->is_still_declared ? STR("true") : NO_STR);
}

void move_write_record(struct buf *out, struct addr from, struct addr to)
{
	change_record_begin(out, &(struct buf){ .arena = out->arena }, "move",
			    &from, &to);
	buf_puts(out, "}\n");
}

void record_add_strings(struct buf *out, const char *name,
			const struct str *items, size_t count)
{
	json_member(out, name);
	buf_putc(out, '[');
	for (size_t i = 0; i < count; i++) {
		json_separate(out);
		json_quote(out, items[i]);
	}
	buf_putc(out, ']');
}
