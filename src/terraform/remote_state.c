/*
 * Writes the override files that make terraform_remote_state blocks in the
 * mirror read stand-ins.
 */

#include "terraform/call.h"

#include "base/file.h"
#include "terraform/backend.h"

#include <unistd.h>

/*
 * Terraform does not read a .tofu file, so its blocks need an override of that
 * kind.
 */
static const struct {
	const char *ending, *override;
} languages[] = { { ".tf", "zz_tfrekey_reads_override.tf" },
		  { ".tofu", "zz_tfrekey_reads_too_override.tofu" } };

/*
 * Add the terraform_remote_state blocks of a module's files with that ending.
 */
static void find_blocks(struct arena *arena, const char *mirrored,
			const char *ending, struct nodes *blocks)
{
	struct strings names;

	directory_list(arena, mirrored, &names);
	VEC_EACH (const char *name, names) {
		struct str text =
			*name != '.' && str_ends(str_from(name),
						 str_from(ending))
				? file_text(arena,
					    path_from(arena, mirrored, name))
				: NO_STR;

		if (!text.len || !str_find(text, STR("terraform_remote_state")))
			continue;
		HCL_EACH (block,
			  hcl_parse(arena, name, text, NULL, NO_ERRORS(arena)))
			if (is_remote_state(block))
				VEC_ADD(arena, *blocks, block);
	}
}

/*
 * One argument of the block, as it is for reading the stand-in. If an output is
 * unknown, uuid() makes the path unknown too. Terraform then defers the read,
 * and treats all its outputs as known only after apply.
 */
static void write_choice(struct buf *out, const struct stand_in *stand_in,
			 const char *argument)
{
	if (strcmp(argument, "config") != 0) {
		buf_puts(out, !strcmp(argument, "backend") ? "\"local\", "
							   : "null, ");
		return;
	}
	buf_puts(out, "{ path = join(\"\", [");
	hcl_quote(out, str_from(stand_in->path));
	buf_puts(out, stand_in->has_unknown ? ", substr(uuid(), 0, 0)]) }, "
					    : "]) }, ");
}

/*
 * Override the block so that Terraform chooses what it reads. With one
 * stand-in:
 *
 *   backend = ["local", OWN-BACKEND][READS-THAT-WORKSPACE ? 0 : 1]
 *
 * and likewise for config and workspace.
 */
static void write_override(struct buf *out, const struct hcl *block,
			   const struct stand_ins *stand_ins)
{
	static const char *const arguments[] = { "backend", "config",
						 "workspace" };
	struct arena *arena = out->arena;
	struct buf index = { .arena = arena };

	for (size_t i = 0; i < stand_ins->count; i++) {
		const struct workspace *workspace =
			stand_ins->items[i]->workspace;
		struct backend backend =
			backend_read(workspace->directory, workspace->name);
		struct buf name = { .arena = arena };

		hcl_quote(&name, str_from(workspace->name));
		buf_printf(
			&index, "%s ? %zu : ",
			backend_test(arena, &backend, buf_cstr(&name), block),
			i);
	}
	buf_printf(out, "data \"terraform_remote_state\" \"%.*s\" {\n",
		   STR_ARG(block->child->next->name));
	for (size_t i = 0; i < COUNT_OF(arguments); i++) {
		const struct hcl *own = hcl_value(block, arguments[i]);

		buf_printf(out, "%s = [", arguments[i]);
		VEC_EACH (const struct stand_in *stand_in, *stand_ins)
			write_choice(out, stand_in, arguments[i]);
		buf_printf(out, "%.*s\n][%s%zu]\n",
			   STR_ARG(own ? own->text : STR("null")),
			   buf_cstr(&index), stand_ins->count);
	}
	buf_puts(out, "}\n");
}

/*
 * Gives how many blocks the directory's modules have. For NULL, none is
 * overridden.
 */
static size_t override_all(const struct directory *directory,
			   const struct stand_ins *stand_ins)
{
	struct mirror *mirror = &directory->runner->mirror;
	size_t found = 0;

	VEC_EACH (const char *module, directory->modules) {
		for (size_t i = 0; i < COUNT_OF(languages); i++) {
			const char *override = path_from(mirror->arena, module,
							 languages[i].override);
			struct buf text = { .arena = mirror->arena };
			struct nodes blocks = { 0 };

			if (access(mirror_path(mirror, override), F_OK) == 0)
				mirror_put(mirror, override, NO_STR,
					   directory->err);
			find_blocks(mirror->arena, mirror_path(mirror, module),
				    languages[i].ending, &blocks);
			found += blocks.count;
			for (size_t j = 0; stand_ins && j < blocks.count; j++)
				write_override(&text, blocks.items[j],
					       stand_ins);
			if (text.len)
				mirror_put(mirror, override, buf_str(&text),
					   directory->err);
		}
	}
	return found;
}

bool remote_states_reset(const struct directory *directory)
{
	return override_all(directory, NULL) || directory->has_dependencies;
}

/*
 * Make a state with the stand-in's outputs. It is pushed to the stage of the
 * root that has those outputs, so that OpenTofu encrypts it as it does the real
 * state.
 */
static int publish(struct stand_in *stand_in)
{
	struct directory *directory = stand_in->workspace->directory;
	struct arena *arena = directory->runner->arena;
	struct workspace *copy =
		arena_copy(arena, stand_in->workspace, sizeof(*copy));
	const char *state = arena_printf(
		arena,
		"{\"version\":4,\"serial\":1,\"lineage\":\"tfrekey\",\"outputs\":%.*s}",
		STR_ARG(stand_in->outputs));
	struct call push = { copy, VERB_PUSH, .is_staged = true };

	copy->name = arena_printf(arena, "tfrekey-outputs-%s", copy->name);
	stand_in->path = stage_state_path(copy);
	unlink(stand_in->path);
	push.failure = arena_printf(
		arena, "%s cannot load the outputs%s for the rehearsal",
		directory->command, copy->label);
	call_queue(push, shell_word(arena, private_file(directory, "outputs",
							str_from(state))));
	return runner_wait(directory->runner) < 0
		       ? -1
		       : error_status(directory->err);
}

int remote_states_redirect(struct directory *directory,
			   const struct stand_ins *stand_ins)
{
	if (directory->has_dependencies &&
	    (terragrunt_enter_with(directory, stand_ins) < 0 ||
	     stage_put_inputs(directory) < 0))
		return -1;
	/* Any other reader has blocks, but a unit may have only dependencies. */
	if (directory->has_dependencies && !override_all(directory, NULL))
		return error_status(directory->err);
	VEC_EACH (struct stand_in *stand_in, *stand_ins)
		if (!stand_in->path && publish(stand_in) < 0)
			return -1;
	override_all(directory, stand_ins);
	return error_status(directory->err);
}
