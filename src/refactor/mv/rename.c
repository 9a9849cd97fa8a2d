/* Renames a declaration and every reference to it. For request.h. */

#include "refactor/mv/request.h"

#include "base/cursor.h"
#include "config/tfvars.h"
#include "refactor/words.h"

/*
 * A variable or an output is also named outside its module. Refuse unless all
 * those places can be found and edited.
 */
static int check_interface(struct editor *e, const struct declaration *block,
			   struct str name)
{
	const struct declarations *callers = &block->folder->callers;
	const char *spelling = declaration_name(block);

	VEC_EACH_PTR (const struct root *root, e->config->roots)
		if (root->folder == block->folder && root->has_state)
			return refuse_at(
				e->err, block->node,
				"%s is a root's, so pipelines and other states may name it, where no edit reaches; rename it by hand",
				spelling);
	if (block->kind == DECLARED_VARIABLE && is_meta_argument(name))
		return refuse_at(
			e->err, block->node,
			"Terraform keeps the name %.*s for itself; choose another",
			STR_ARG(name));
	VEC_EACH (const struct declaration *call, *callers) {
		if (check_editable(e, call) < 0)
			return -1;
		if (block->kind == DECLARED_OUTPUT && call->used_whole)
			return refuse_at(
				e->err, call->used_whole,
				"this takes all the outputs of %s, so what reads %s cannot be found; name the outputs here first",
				call->spelling, spelling);
	}
	return check_callers_known(e, block->folder, block->node);
}

int rename_block(struct editor *e, const struct declaration *block,
		 struct str name)
{
	const char *text = str_cstr(e->arena, name);
	struct settings settings = { 0 };

	if (check_editable(e, block) < 0 ||
	    check_name_free(e, block->folder, block, name) < 0 ||
	    ((block->kind == DECLARED_VARIABLE ||
	      block->kind == DECLARED_OUTPUT) &&
	     check_interface(e, block, name) < 0))
		return -1;
	e->changes_calls |= block->kind == DECLARED_CALL;
	e->follows_links = true;
	draft_rename(&e->draft, block->node, text);
	if (block->again)
		draft_rename(&e->draft, block->again, text);
	VEC_EACH_PTR (const struct reference *reference, block->references) {
		/*
		 * Older moved blocks stay as they are, and the new one chains
		 * from them.
		 */
		if (reference->usage != USED_AS_ADDRESS ||
		    names_objects(reference))
			draft_rename(&e->draft, reference->node, text);
	}
	if (block->kind == DECLARED_VARIABLE)
		settings = variable_settings(e->arena, e->config, block);
	VEC_EACH_PTR (const struct setting *setting, settings) {
		const struct hcl *node = setting->node;

		draft_rename(&e->draft,
			     node->kind == HCL_ITEM ? node->child : node, text);
	}
	return 0;
}

/* A longer word is not an address, but something like an encoded key. */
#define MAX_LOOKED_AT 256

static bool is_in_address(int c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.';
}

/*
 * Warn of old names in one file's comments. Each prefix of a word that ends at
 * a dot counts, so aws_vpc.main.id matches aws_vpc.main.
 */
static void warn_in(struct editor *e, const struct source *source,
		    const struct map *names)
{
	struct comments comments = { 0 };

	hcl_add_comments(e->arena, source->tree, &comments);
	VEC_EACH (struct str comment, comments) {
		for (struct cursor c = cursor_on(comment); c.at < c.end;
		     c.at += c.at < c.end) {
			struct str word = consume_while(&c, is_in_address);
			size_t line, column;

			word.len = word.len < MAX_LOOKED_AT ? word.len : 0;
			while (word.len && ((str_end(word) < c.at &&
					     *str_end(word) != '.') ||
					    !map_get(names, word)))
				word.len--;
			if (!word.len ||
			    e->err->warnings.count >= MESSAGES_KEPT)
				continue;
			text_position(source->input.text, word.ptr, &line,
				      &column);
			error_warn(e->err,
				   "%s:%zu: this comment still says %.*s",
				   source->input.name, line, STR_ARG(word));
		}
	}
}

void renames_warn(struct editor *e, const struct mv_requests *requests)
{
	struct map names = { .arena = e->arena }, seen = { .arena = e->arena };

	VEC_EACH_PTR (const struct mv_request *request, *requests)
		map_add(&names, str_from(declaration_name(request->block)));
	VEC_EACH_PTR (const struct mv_request *request, *requests) {
		const struct folder *folder = request->block->folder;

		if (!map_add(&seen, BYTES_OF(folder)))
			continue;
		VEC_EACH (const struct source *source, folder->sources)
			if (source->tree)
				warn_in(e, source, &names);
	}
}
