/*
 * format_sh() and format_tfmigrate() of formats.h: moves as `state mv`
 * commands, and forgets as `state rm`.
 */

#include "base/shell.h"
#include "emit/formats.h"

static void add_shell_word(struct buf *out, const struct addr *addr)
{
	buf_putc(out, ' ');
	shell_quote(out, addr_str(out->arena, addr));
}

static void add_command(struct buf *out, const struct single_move *move)
{
	buf_puts(out, is_forget(move->record) ? "rm" : "mv");
	add_shell_word(out, &move->from);
	if (!is_forget(move->record))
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
	VEC_EACH_PTR (const struct single_move *move, *moves) {
		const struct change *record = move->record;

		if (record->is_assumed || record->is_withheld)
			buf_printf(out, "# %.*s\n",
				   STR_ARG(assumption(out->arena, record)));
		buf_puts(out, record->is_withheld ? "# " : "");
		buf_puts(out, "\"${TERRAFORM:-terraform}\" state ");
		add_command(out, move);
		buf_putc(out, '\n');
	}
}

/* tfmigrate splits each action as a shell would. */
void format_tfmigrate(struct buf *out, const struct single_moves *moves)
{
	struct buf action = { .arena = out->arena };

	if (moves->to_state.ptr) {
		buf_puts(
			out,
			"migration \"multi_state\" \"tfrekey\" {\n  from_dir = ");
		hcl_quote(out, moves->from_state);
		buf_puts(out, "\n  to_dir   = ");
		hcl_quote(out, moves->to_state);
	} else {
		buf_puts(out, "migration \"state\" \"tfrekey\" {");
	}
	buf_puts(out, "\n  actions = [\n");
	VEC_EACH_PTR (const struct single_move *move, *moves) {
		action.len = 0;
		add_command(&action, move);
		buf_puts(out, move->record->is_withheld ? "    # " : "    ");
		hcl_quote(out, buf_str(&action));
		buf_puts(out, ",\n");
	}
	buf_puts(out, "  ]\n}\n");
}
