#include "emit/formats.h"

#include "base/shell.h"

#include "base/unicode.h"
#include "json/text.h"
#include "record/write.h"

/* What an assumed move rests on, as one line of text. */
static struct str assumption(struct arena *arena, const struct change *record)
{
	struct str why = json_string_of(arena, record->why),
		   like = json_string_of(arena, record->like);
	struct buf line = { .arena = arena };

	buf_puts(&line, "Assumed, not proved: ");
	if (like.len) {
		buf_puts(&line, str_is(why, "index")
					? "it shares its index with "
					: "it follows ");
		unicode_add_visible(&line, like);
	} else if (str_is(why, "index") || str_is(why, "block")) {
		buf_puts(&line, str_is(why, "index")
					? "its block keeps its keys"
					: "its block keeps its name");
	} else if (str_is(why, "module") || str_is(why, "key")) {
		buf_puts(&line, str_is(why, "key")
					? "its new key fits its old name"
					: "it goes with its module");
	} else {
		buf_puts(&line, "the plan shows only that the two are alike");
	}
	buf_putc(&line, '.');
	return buf_str(&line);
}

static void add_comment(struct buf *out, const struct single_move *move)
{
	if (move->record->is_assumed)
		buf_printf(out, "# %.*s\n",
			   STR_ARG(assumption(out->arena, move->record)));
}

void format_hcl(struct buf *out, const struct single_moves *moves)
{
	for (size_t i = 0; i < moves->list.count; i++) {
		buf_puts(out, i ? "\n" : "");
		add_comment(out, &moves->list.items[i]);
		buf_puts(out, "moved {\n  from = ");
		addr_format(out, &moves->list.items[i].from);
		buf_puts(out, "\n  to   = ");
		addr_format(out, &moves->list.items[i].to);
		buf_puts(out, "\n}\n");
	}
}

void format_json(struct buf *out, const struct single_moves *moves)
{
	struct buf compact = { .arena = out->arena }, scratch = compact;

	buf_puts(&compact, "{\"moved\":[");
	for (size_t i = 0; i < moves->list.count; i++) {
		json_separate(&compact);
		buf_putc(&compact, '{');
		if (moves->list.items[i].record->is_assumed) {
			json_member(&compact, "//");
			json_quote(&compact,
				   assumption(out->arena,
					      moves->list.items[i].record));
		}
		json_member(&compact, "from");
		addr_to_json(&compact, &scratch, &moves->list.items[i].from);
		buf_puts(&compact, ",\"to\":");
		addr_to_json(&compact, &scratch, &moves->list.items[i].to);
		buf_putc(&compact, '}');
	}
	buf_puts(&compact, "]}\n");
	json_indent(out, buf_str(&compact), STR("\n"));
}

static void add_shell_word(struct buf *out, const struct addr *addr)
{
	buf_putc(out, ' ');
	shell_quote(out, str_from(addr_text(out->arena, addr)));
}

static void add_mv(struct buf *out, const struct single_move *move)
{
	buf_puts(out, "mv");
	add_shell_word(out, &move->from);
	add_shell_word(out, &move->to);
}

void format_sh(struct buf *out, const struct single_moves *moves)
{
	buf_puts(
		out,
		"#!/bin/sh\n"
		"# Run this once, in the Terraform directory. It stops at its first\n"
		"# failure. Apply afterwards, to restore the dependencies that it erases.\n"
		"set -eu\n");
	for (size_t i = 0; i < moves->list.count; i++) {
		add_comment(out, &moves->list.items[i]);
		buf_puts(out, "\"${TERRAFORM:-terraform}\" state ");
		add_mv(out, &moves->list.items[i]);
		buf_putc(out, '\n');
	}
}

/* tfmigrate splits each action as a shell would. */
void format_tfmigrate(struct buf *out, const struct single_moves *moves)
{
	struct buf action = { .arena = out->arena };

	buf_puts(out, "migration \"state\" \"tfrekey\" {\n  actions = [\n");
	for (size_t i = 0; i < moves->list.count; i++) {
		action.len = 0;
		add_mv(&action, &moves->list.items[i]);
		buf_puts(out, "    ");
		hcl_quote(out, buf_str(&action));
		buf_puts(out, ",\n");
	}
	buf_puts(out, "  ]\n}\n");
}
