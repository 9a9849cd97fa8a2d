/* Writes the findings of check.h, as records and as text for people. */

#include "check/check.h"
#include "json/text.h"
#include "record/write.h"

#define MAX_PATHS_IN_A_LINE 4

void findings_write_records(struct buf *out, const struct findings *findings)
{
	struct buf text = { .arena = out->arena };

	VEC_EACH_PTR (const struct finding *finding, *findings) {
		const struct effect *effect = finding->effect;

		if (!finding->is_offence)
			continue;
		buf_puts(out, "{\"address\":");
		addr_to_json(out, &text, &effect->addr);
		buf_printf(out, ",\"change\":\"%s\"", kind_name(finding->kind));
		record_add_strings(out, "changed", finding->changed.items,
				   finding->changed.count);
		if (effect->planned && effect->planned->deposed.len) {
			json_member(out, "deposed");
			buf_add(out, effect->planned->deposed);
		}
		buf_puts(out, "}\n");
	}
}

static const char *verb_of(const struct finding *finding)
{
	static const char *const verbs[] = {
		[ACTION_CREATE] = "will be created",
		[ACTION_DELETE] = "will be destroyed",
		[ACTION_UPDATE] = "will be updated in-place",
		[ACTION_REPLACE] = "must be replaced",
		[ACTION_FORGET] = "will be forgotten",
	};
	const struct effect *effect = finding->effect;

	if (finding->kind == KIND_IMPORT)
		return "will be imported";
	if (finding->kind == KIND_INVOKE)
		return "will be invoked";
	if (!effect->planned && effect->action != ACTION_CREATE)
		return effect->action == ACTION_DELETE ? "will be removed"
						       : "will change";
	return verbs[effect->action];
}

const char *finding_text(struct arena *arena, const struct finding *finding)
{
	const struct effect *effect = finding->effect;
	size_t count = finding->changed.count;
	struct buf text = { .arena = arena };

	if (effect->planned && effect->planned->deposed.len)
		buf_puts(&text, "a deposed object of ");
	buf_printf(&text, "%s %s", addr_text(arena, &effect->addr),
		   verb_of(finding));
	if (finding->kind == KIND_CROSSED)
		buf_printf(&text, ", and get what %s had",
			   effect->sibling == effect
				   ? "another of its entries"
				   : addr_text(arena, &effect->sibling->addr));
	for (size_t i = 0; i < count && i < MAX_PATHS_IN_A_LINE; i++)
		buf_printf(&text, "%s%.*s", i ? ", " : " (",
			   STR_ARG(finding->changed.items[i]));
	if (count > MAX_PATHS_IN_A_LINE)
		buf_printf(&text, " and %zu more", count - MAX_PATHS_IN_A_LINE);
	buf_puts(&text, count ? ")" : "");
	return buf_cstr(&text);
}

const char *findings_totals(struct arena *arena,
			    const struct findings *findings, bool of_offences)
{
	size_t counts[KINDS] = { 0 };
	struct buf text = { .arena = arena };

	VEC_EACH_PTR (const struct finding *finding, *findings)
		counts[finding->kind] += finding->is_offence == of_offences;
	for (enum kind kind = 0; kind < KINDS; kind++)
		if (counts[kind])
			buf_printf(&text, "%s%zu %s%s", text.len ? ", " : "",
				   counts[kind], kind_name(kind),
				   counts[kind] > 1 && kind != KIND_CROSSED
					   ? "s"
					   : "");
	return buf_cstr(&text);
}

bool any_is_crossed(const struct findings *findings)
{
	VEC_EACH_PTR (const struct finding *finding, *findings)
		if (finding->kind == KIND_CROSSED && finding->is_offence)
			return true;
	return false;
}
