/*
 * Joins plans. The changes are copied with new addresses. The configuration and
 * the outputs are written as JSON, for a made-up root module that calls each
 * plan's root as a module.
 */

#include "plan/join.h"

#include "addr/parts.h"
#include "base/map.h"
#include "json/text.h"

static void add_changes(struct arena *arena, struct planned *all,
			size_t *filled, const struct planned *list,
			size_t count, size_t part)
{
	for (size_t i = 0; i < count; i++) {
		struct planned *change = &all[(*filled)++];

		*change = list[i];
		if (i && list[i - 1].addr.module == list[i].addr.module)
			change->addr.module = change[-1].addr.module;
		else
			change->addr =
				addr_into_part(arena, change->addr, part);
		if (change->previous) {
			struct addr previous =
				addr_into_part(arena, *change->previous, part);

			change->previous =
				arena_copy(arena, &previous, sizeof(previous));
		}
	}
}

/* The outputs of one name, in all the plans. */
struct namesakes {
	const struct json *deleted;
	/* How many plans delete it (BEFORE), and how many create it (AFTER). */
	size_t counts[2];
};

/*
 * The JSON of the joined plan, so far: the members of "module_calls" and
 * "outputs" in its root module, and of its "output_changes".
 */
struct code {
	struct buf calls, outputs, output_changes;
	struct map namesakes;
};

static bool has_action(const struct json *output, const char *action)
{
	return str_is(json_string(json_first(json_get(output, STR("actions")))),
		      action);
}

/* Whether exactly one plan deletes the output, and exactly one creates it. */
static bool is_moved(const struct namesakes *namesakes)
{
	return namesakes->counts[BEFORE] == 1 && namesakes->counts[AFTER] == 1;
}

static void count_namesakes(struct map *all, const struct json *outputs)
{
	for (const struct json *output = json_first(outputs); output;
	     output = output->next) {
		struct namesakes *namesakes =
			MAP_ENSURE(all, output->name, struct namesakes);

		namesakes->counts[AFTER] += has_action(output, "create");
		if (has_action(output, "delete")) {
			namesakes->counts[BEFORE]++;
			namesakes->deleted = output;
		}
	}
}

static void add_name(struct buf *out, struct str name)
{
	buf_puts(out, out->len ? "," : "");
	json_quote(out, name);
	buf_putc(out, ':');
}

static struct str canonical(struct arena *arena, const struct json *output,
			    const char *member)
{
	struct json *value = json_get(output, str_from(member));
	struct buf text = { .arena = arena };

	if (value)
		json_canonical(&text, arena, value);
	return buf_str(&text);
}

/*
 * Add an output of the joined plan. `name` is also the reference to the output
 * inside its module. An output that moves to another state becomes one update,
 * not a delete and a create, because the matcher learns from an output only if
 * it has both an old and a new value.
 */
static void add_output(struct code *code, struct str name,
		       const struct json *output)
{
	const struct namesakes *namesakes =
		map_get(&code->namesakes, output->name);
	struct buf *out = &code->output_changes;

	if (output->kind != JSON_OBJECT ||
	    (is_moved(namesakes) && output == namesakes->deleted))
		return;
	add_name(out, name);
	buf_add(out, output->text);
	if (is_moved(namesakes) && has_action(output, "create")) {
		/* Of repeated members, the last one counts. */
		out->len--;
		buf_puts(out, ",\"actions\":[\"update\"],\"before\":");
		json_canonical(out, out->arena,
			       json_get(namesakes->deleted, STR("before")));
		buf_puts(out, ",\"before_sensitive\":");
		json_canonical(
			out, out->arena,
			json_get(namesakes->deleted, STR("before_sensitive")));
		buf_putc(out, '}');
	}
	add_name(&code->outputs, name);
	buf_puts(&code->outputs, "{\"expression\":{\"references\":[");
	json_quote(&code->outputs, name);
	buf_puts(&code->outputs, "]}}");
}

/* Add a call of one plan's root module, and pass on each of its outputs. */
static void add_code(struct code *code, const struct plan *plan,
		     const struct json *outputs, size_t part)
{
	struct arena scratch = { 0 };
	const struct module *module = part_module(&scratch, part);
	const struct json *root = json_get(
		json_expand(&scratch, plan->configuration), STR("root_module"));

	add_name(&code->calls, module->steps->name);
	buf_puts(&code->calls, "{\"module\":");
	buf_add(&code->calls,
		json_kind(root) == JSON_OBJECT ? root->text : STR("{}"));
	buf_putc(&code->calls, '}');
	for (const struct json *output = json_first(outputs); output;
	     output = output->next)
		add_output(code,
			   str_from(arena_printf(&scratch, "%.*s.%.*s",
						 STR_ARG(module->text),
						 STR_ARG(output->name))),
			   output);
	arena_release(&scratch);
}

struct plan plan_join(struct arena *arena, const struct plan *parts,
		      size_t count)
{
	const struct buf empty = { .arena = arena };
	struct code code = { empty, empty, empty, { .arena = arena } };
	const struct json **outputs = NEW(arena, const struct json *, count);
	size_t changes = 0, vanished = 0;
	struct plan joined = { 0 };

	for (size_t i = 0; i < count; i++) {
		changes += parts[i].count;
		vanished += parts[i].vanished_count;
		outputs[i] = json_expand(arena, parts[i].output_changes);
		count_namesakes(&code.namesakes, outputs[i]);
	}
	joined.changes = NEW(arena, struct planned, changes);
	joined.vanished = NEW(arena, struct planned, vanished);
	for (size_t i = 0; i < count; i++) {
		add_changes(arena, joined.changes, &joined.count,
			    parts[i].changes, parts[i].count, i);
		add_changes(arena, joined.vanished, &joined.vanished_count,
			    parts[i].vanished, parts[i].vanished_count, i);
		add_code(&code, &parts[i], outputs[i], i);
		joined.is_partial |= parts[i].is_partial;
		joined.has_failed |= parts[i].has_failed;
	}
	planned_sort(joined.changes, joined.count);
	planned_sort(joined.vanished, joined.vanished_count);
	joined.configuration = str_from(arena_printf(
		arena,
		"{\"root_module\":{\"module_calls\":{%s},\"outputs\":{%s}}}",
		buf_cstr(&code.calls), buf_cstr(&code.outputs)));
	joined.output_changes = str_from(
		arena_printf(arena, "{%s}", buf_cstr(&code.output_changes)));
	return joined;
}

struct moved_outputs changed_moved_outputs(struct arena *arena,
					   const struct plan *parts,
					   size_t count)
{
	struct map all = { .arena = arena }, old_values = all;
	VEC(const struct json *) created = { 0 };
	struct moved_outputs changed = { 0 };

	for (size_t i = 0; i < count; i++) {
		const struct json *outputs =
			json_expand(arena, parts[i].output_changes);

		count_namesakes(&all, outputs);
		for (const struct json *output = json_first(outputs); output;
		     output = output->next) {
			if (has_action(output, "delete"))
				map_add(&old_values,
					canonical(arena, output, "before"));
			else if (has_action(output, "create") &&
				 !json_holds_true(json_get(
					 output, STR("after_unknown"))))
				VEC_ADD(arena, created, output);
		}
	}
	VEC_EACH (const struct json *output, created) {
		const struct namesakes *namesakes = map_get(&all, output->name);
		struct str value = canonical(arena, output, "after");

		if (is_moved(namesakes) &&
		    !str_equal(value,
			       canonical(arena, namesakes->deleted, "before")))
			VEC_ADD(arena, changed,
				(struct moved_output){
					output->name,
					map_get(&old_values, value) != NULL });
	}
	return changed;
}
