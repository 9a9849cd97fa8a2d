#include "diff/diff.h"

#include "addr/record.h"
#include "state/providers.h"
#include "json/text.h"

struct differ {
	const struct pairing *pairing;
	struct comparison comparison;
	struct map renames; /* of module calls, old and new; made when needed */
	struct diff result;
};

static struct str rename_sign(struct arena *arena, const struct module *old,
			      const struct module *new)
{
	struct buf sign = { .arena = arena };

	addr_format_config(&sign, &(struct addr){ .module = old });
	buf_putc(&sign, ' ');
	addr_format_config(&sign, &(struct addr){ .module = new });
	return buf_str(&sign);
}

/* Whether any object went from under one module call to under the other. */
static bool was_renamed(struct differ *d, const struct module *old,
			const struct module *new)
{
	const struct state *state = d->pairing->states[OLD_SIDE];
	struct arena *scratch = d->comparison.scratch;
	bool first_time = map_add(&d->renames, STR(""));

	for (size_t i = 0; first_time && i < state->instance_count; i++) {
		const struct instance *partner =
			d->pairing->partners[OLD_SIDE][i];
		const struct state_module *from =
			state->instances[i].resource->home;

		for (; partner && from->parent; from = from->parent)
			for (const struct state_module *to =
				     partner->resource->home;
			     to->parent; to = to->parent)
				map_add(&d->renames,
					rename_sign(scratch, from->path,
						    to->path));
	}
	return map_get(&d->renames, rename_sign(scratch, old, new)) != NULL;
}

static bool same_provider(struct differ *d, struct str old, struct str new)
{
	struct arena *scratch = d->comparison.scratch;
	struct provider a, b;

	if (str_equal(old, new))
		return true;
	provider_parse(scratch, json_decode(scratch, old), &a);
	provider_parse(scratch, json_decode(scratch, new), &b);
	return providers_are_alike(&a, &b) && key_equal(a.key, b.key) &&
	       (module_equal(a.module, b.module) ||
		was_renamed(d, a.module, b.module));
}

static void compare(struct differ *d, const struct instance *old,
		    const struct instance *new)
{
	content_compare(&d->comparison, old, new);
	for (size_t i = 0; i < old->object_count && i < new->object_count;
	     i++) {
		struct str a = object_provider(old->objects[i]);
		struct str b = object_provider(new->objects[i]);

		if (!same_provider(d, a, b)) {
			comparison_add(&d->comparison, STR("@provider"), a, b);
			return;
		}
	}
}

/* Add a record, with the differences found since the last. */
static void add_record(struct differ *d, const struct instance *from,
		       const struct instance *to)
{
	struct comparison *c = &d->comparison;
	struct diff_record record = { .from = from,
				      .to = to,
				      .changed = c->found.items,
				      .changed_count = c->found.count };

	if (from)
		record.from_addr = instance_addr(from);
	if (to)
		record.to_addr = instance_addr(to);
	if (record.changed_count || !from != !to ||
	    (from && !addr_equal(&record.from_addr, &record.to_addr)))
		VEC_ADD(c->arena, d->result.records, record);
	memset(&c->found, 0, sizeof(c->found));
	arena_reset(c->scratch);
}

static const struct secrets *gather_secrets(struct arena *arena,
					    struct arena *scratch,
					    const struct pairing *pairing)
{
	struct secrets *secrets = NEW(arena, struct secrets, 1);

	*secrets = secrets_new(arena);
	for (enum side side = OLD_SIDE; side <= NEW_SIDE; side++) {
		const struct state *state = pairing->states[side];

		secrets_gather_outputs(secrets, state);
		for (size_t i = 0; i < state->object_count; i++) {
			secrets_gather(
				secrets,
				attributes_load(scratch, &state->objects[i]));
			arena_reset(scratch);
		}
	}
	return secrets;
}

static int compare_records(const void *left, const void *right)
{
	const struct diff_record *a = left, *b = right;
	int order = addr_compare(a->from ? &a->from_addr : &a->to_addr,
				 b->from ? &b->from_addr : &b->to_addr);

	return order ? order : !a->from - !b->from;
}

struct diff diff_make(struct arena *arena, const struct pairing *pairing,
		      bool values)
{
	const struct state *old = pairing->states[OLD_SIDE];
	const struct state *new = pairing->states[NEW_SIDE];
	struct arena scratch = { 0 };
	struct differ d = { .pairing = pairing,
			    .comparison = { .arena = arena,
					    .scratch = &scratch,
					    .path = { .arena = arena } },
			    .renames = { .arena = arena } };

	if (values)
		d.comparison.secrets = gather_secrets(arena, &scratch, pairing);
	for (size_t i = 0; i < old->instance_count; i++) {
		const struct instance *partner = pairing->partners[OLD_SIDE][i];

		if (partner)
			compare(&d, &old->instances[i], partner);
		add_record(&d, &old->instances[i], partner);
	}
	for (size_t i = 0; i < new->instance_count; i++)
		if (!pairing->partners[NEW_SIDE][i])
			add_record(&d, NULL, &new->instances[i]);
	VEC_SORT(d.result.records, compare_records);
	content_compare_states(&d.comparison, old, new);
	add_record(&d, NULL, NULL);
	arena_release(&scratch);
	return d.result;
}

static const char *action_of(const struct diff_record *record)
{
	if (!record->from)
		return "add";
	if (!record->to)
		return "remove";
	return addr_equal(&record->from_addr, &record->to_addr) ? "update"
								: "move";
}

static void write_changed(struct buf *out, const struct diff_record *record)
{
	buf_puts(out, ",\"changed\":[");
	for (size_t i = 0; i < record->changed_count; i++) {
		json_separate(out);
		json_quote(out, record->changed[i].path);
	}
	buf_putc(out, ']');
	if (!record->changed->old.ptr)
		return;
	buf_puts(out, ",\"values\":{");
	for (size_t i = 0; i < record->changed_count; i++) {
		json_separate(out);
		json_quote(out, record->changed[i].path);
		buf_puts(out, ":{\"old\":");
		buf_add(out, record->changed[i].old);
		buf_puts(out, ",\"new\":");
		buf_add(out, record->changed[i].new);
		buf_putc(out, '}');
	}
	buf_putc(out, '}');
}

void diff_write_records(struct buf *out, const struct diff *diff)
{
	struct buf scratch = { .arena = out->arena };

	for (size_t i = 0; i < diff->records.count; i++) {
		const struct diff_record *record = &diff->records.items[i];

		if (record->from || record->to)
			change_record_begin(
				out, &scratch, action_of(record),
				record->from ? &record->from_addr : NULL,
				record->to ? &record->to_addr : NULL);
		else
			buf_puts(out, "{\"action\":\"state\"");
		if (record->changed_count)
			write_changed(out, record);
		buf_puts(out, "}\n");
	}
}
