/*
 * blocks_add() of verification.h: adds the moved blocks to the edits, each to
 * the right file of the right directory.
 */

#include "verify/verification.h"

#include "base/file.h"
#include "emit/formats.h"

#include <unistd.h>

/* The blocks for one directory. */
struct batch {
	const char *directory;
	const struct folder *folder; /* the code that is read with them */
	bool is_unit;
	struct map seen;
	struct changes moves;
};

struct batches {
	struct map by_directory;
	VEC(struct batch *);
};

static void add_moves(struct verification *v, struct batches *batches,
		      const struct placed_moves *moves, const struct root *root)
{
	VEC_EACH_PTR (const struct placed_move *placed, *moves) {
		const struct folder *folder =
			placed->module ? placed->module : root->folder;
		const char *directory =
			placed->module ? folder->path : root->path;
		struct batch *batch =
			MAP_ENSURE(&batches->by_directory, str_from(directory),
				   struct batch);

		if (!needs_block(&placed->move))
			continue;
		if (!batch->directory) {
			*batch =
				(struct batch){ directory, folder,
						strcmp(directory,
						       folder->path) != 0,
						.seen = { .arena = v->arena } };
			VEC_ADD(v->arena, *batches, batch);
		}
		if (map_add(&batch->seen,
			    str_from(change_text(v->arena, placed->move.from,
						 placed->move.to))))
			VEC_ADD(v->arena, batch->moves, placed->move);
	}
}

static int append(struct verification *v, const struct batch *batch,
		  const char *name, struct str blocks)
{
	const struct source *source =
		batch->is_unit ? NULL : folder_source(batch->folder, name);
	struct input file = { .name = path_joined(v->arena, batch->directory,
						  str_from(name)) };
	struct buf text = { .arena = v->arena };
	const char *newline;

	if (source)
		file = source->input;
	else if (access(file.name, F_OK) == 0 &&
		 file_read(v->arena, file.name, &file, v->err) < 0)
		return -1;
	newline = newline_of(
		file.bytes.len ? file.bytes
			       : batch->folder->sources.items[0]->input.bytes);
	if (file.text.len && !str_ends(file.text, STR("\n")))
		buf_puts(&text, newline);
	if (file.text.len)
		buf_puts(&text, newline);
	while (blocks.len) {
		buf_add(&text, str_cut(&blocks, '\n'));
		buf_puts(&text, newline);
	}
	edits_append(&v->edits, &file, buf_str(&text));
	return 0;
}

/*
 * The blocks go to moved.tf, with two exceptions. OpenTofu ignores moved.tf if
 * there is a moved.tofu, so that file gets them too. And they go to
 * moved_here.tf in a Terragrunt unit, whose moved.tf would replace that of its
 * source, or if moved.tf is linked into other roots, which must not get these
 * blocks.
 */
static int append_to_files(struct verification *v, const struct batch *batch,
			   struct str blocks)
{
	const struct source *tf = folder_source(batch->folder, "moved.tf"),
			    *tofu = folder_source(batch->folder, "moved.tofu");

	if (batch->is_unit || (tf && tf->next_link != tf) ||
	    (tofu && tofu->next_link != tofu))
		return append(v, batch, "moved_here.tf", blocks);
	if (tofu && append(v, batch, "moved.tofu", blocks) < 0)
		return -1;
	return tofu && !tf ? 0 : append(v, batch, "moved.tf", blocks);
}

static int write_batch(struct verification *v, const struct batch *batch,
		       const char *remedy)
{
	struct error why_not = { .arena = v->arena };
	struct buf text = { .arena = v->arena };
	struct single_moves blocks;

	if (order_as_blocks(v->arena, &batch->moves, false, &blocks, &why_not) <
	    0) {
		struct str reason = str_from(why_not.errors.kept[0].text);

		reason = str_cut(&reason, ';');
		return error_refuse(
			v->err,
			"no one set of moved blocks in %s serves all the states there: %.*s; %s",
			path_label(batch->directory), STR_ARG(reason), remedy);
	}
	format_hcl(&text, &blocks);
	v->block_count += blocks.count;
	return append_to_files(v, batch, buf_str(&text));
}

int blocks_add(struct verification *v, const char *remedy)
{
	struct batches batches = { .by_directory = { .arena = v->arena } };

	add_moves(v, &batches, &v->fixed, v->config->roots.items);
	VEC_EACH (struct reached *reached, v->roots)
		add_moves(v, &batches, &reached->blocks, reached->root);
	VEC_EACH (struct batch *batch, batches)
		write_batch(v, batch, remedy);
	return error_status(v->err);
}
