/* Records that read must be applied or refused, and written in every format. */

#include "emit/formats.h"
#include "fuzz.h"
#include "move/expand.h"
#include "record/several.h"

static void emit(struct buf *out, const struct changes *changes,
		 struct job_options options)
{
	struct error err = { .arena = out->arena };
	struct single_moves moves;

	if ((options.for_blocks ? order_as_blocks : order_as_commands)(
		    out->arena, changes, options.reverse, &moves, &err) < 0 ||
	    arrivals_add(out->arena, changes, &moves, &err) < 0)
		return;
	(options.for_blocks ? format_hcl : format_sh)(out, &moves);
	(options.for_blocks ? format_json : format_tfmigrate)(out, &moves);
}

void fuzz(struct arena *arena, struct str input, struct error *err)
{
	struct moves moves = moves_new(arena, sample_state(arena));
	struct buf out = { .arena = arena };
	struct single_moves between;
	struct changes changes;
	struct selector module;

	if (changes_read(arena, input, &changes, err) < 0)
		return;
	format_text(&out, &changes, input.len % 2, false);
	format_markdown(&out, &changes, input.len % 2);
	if (changes_two_states(&changes, true).first.ptr &&
	    order_for_two_states(arena, &changes, &between,
				 &(struct error){ .arena = arena }) == 0)
		format_tfmigrate(&out, &between);
	changes = changes_of_state(arena, &changes, STR("a"));
	for (int i = 0; i < 4; i++)
		emit(&out, &changes, (struct job_options){ i & 1, i & 2 });
	REQUIRE(!memchr(buf_str(&out).ptr, '\033', out.len));
	if (moves_claim_records(&moves, &changes, "records", true, err) == 0)
		apply_and_check(&moves, err);
	selector_parse(arena, STR("module.*"), false, &module, err);
	changes_within(arena, &changes, &module, err);
}
