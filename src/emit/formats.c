#include "emit/formats.h"

#include "json/text.h"
#include "record/write.h"

void format_hcl(struct buf *out, const struct single_moves *moves)
{
	for (size_t i = 0; i < moves->list.count; i++) {
		buf_puts(out,
			 i ? "\nmoved {\n  from = " : "moved {\n  from = ");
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
		buf_puts(&compact, "{\"from\":");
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
	buf_puts(out, " '");
	for (struct str rest = str_from(addr_text(out->arena, addr));
	     rest.ptr;) {
		buf_add(out, str_cut(&rest, '\''));
		buf_puts(out, rest.ptr ? "'\\''" : "'");
	}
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
