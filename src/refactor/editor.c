/* Applies the drafts of an edit one after another, in memory. See editor.h. */

#include "refactor/editor.h"

#include "base/file.h"
#include "hcl/write.h"

static void start_draft(struct editor *e)
{
	e->draft = draft_new(e->arena, e->config);
	e->draft.keeps_layout = true;
	e->appendices.count = 0;
	e->follows_links = false;
}

struct editor *editor_new(struct arena *arena, const struct config *config,
			  struct inquiry *inquiry, struct error *err)
{
	struct editor *e = NEW(arena, struct editor, 1);

	*e = (struct editor){ arena,
			      config,
			      config,
			      .inquiry = inquiry,
			      .edits = { .arena = arena },
			      .origins = { .arena = arena },
			      .err = err };
	start_draft(e);
	return e;
}

/*
 * Refuse to edit a file that a link shares with another directory, unless the
 * step edits both directories.
 */
static int check_unshared(struct editor *e, const struct source *source)
{
	if (!source || !source->next_link || source->next_link == source ||
	    e->follows_links)
		return 0;
	return error_refuse(
		e->err,
		"%s and %s are one file, through a link, and this edit is not for both directories; give each a copy of its own",
		source->input.name, source->next_link->input.name);
}

/* Append text to a file as edited so far, after one blank line. */
static int append(struct editor *e, const struct appendix *appendix)
{
	const struct edited_file *edited =
		edits_find(&e->edits, appendix->path);
	struct input file = { appendix->path,
			      .bytes = file_bytes(e->arena, appendix->path) };
	struct str old = edited ? edited->after : file.bytes,
		   text = hcl_align(e->arena, appendix->text);
	const char *newline =
		str_trim(old).len ? newline_of(old) : appendix->newline;
	const struct folder *folder = config_folder(
		e->arena, e->config, path_directory(e->arena, file.name));
	struct buf out = { .arena = e->arena };

	if (folder &&
	    check_unshared(e, folder_source(folder, path_name(file.name))) < 0)
		return -1;
	if (!text.ptr)
		return error_refuse(
			e->err,
			"the new code for %s does not parse; run 'terraform validate', or make this change by hand",
			file.name);
	if (str_trim(old).len) {
		buf_add(&out, str_between(old.ptr, str_end(str_trim(old))));
		buf_printf(&out, "%s%s", newline, newline);
	}
	add_with_newline(&out, text, newline);
	buf_puts(&out, text.len ? newline : "");
	edits_rewrite(&e->edits, &file, buf_str(&out));
	return 0;
}

/*
 * Turn the draft into edits, add those to the earlier steps' edits, and then
 * append the queued blocks. The code is not read again here.
 */
static int end_step(struct editor *e)
{
	struct edits step = { .arena = e->arena };

	for (size_t i = 0; !e->err->fault && i < e->draft.revisions.count; i++)
		check_unshared(
			e, source_of_node(e->draft.revisions.items[i]->unit));
	if (e->err->fault || draft_finish(&e->draft, &step, e->err) < 0 ||
	    edits_settle(&step, e->err) < 0)
		return -1;
	edits_add_later(&e->edits, &step);
	VEC_EACH_PTR (const struct appendix *appendix, e->appendices)
		if (append(e, appendix) < 0)
			return -1;
	e->is_stale |= step.files.count || e->appendices.count;
	return 0;
}

int editor_step(struct editor *e)
{
	struct config *edited = NEW(e->arena, struct config, 1);

	if (end_step(e) < 0 ||
	    (e->is_stale && config_read_edited(e->arena, e->first, &e->edits,
					       edited, e->err) < 0))
		return -1;
	e->config = e->is_stale ? edited : e->config;
	e->is_stale = false;
	start_draft(e);
	return 0;
}

/*
 * Have the draft check the folder's declarations for uses. Skip those that were
 * unused before the edit, which are for the user to remove, and new locals. A
 * module's variable that has a validation still checks what its caller passes.
 */
static void drop_unused(struct editor *e, const struct folder *folder)
{
	const struct folder *old =
		config_folder(e->arena, e->first, folder->path);
	struct draft untouched = draft_new(e->arena, e->first);

	VEC_EACH (const struct declaration *now, folder->declarations) {
		const struct declaration *before =
			old ? folder_find(old, str_from(now->spelling)) : NULL;

		if (folder->callers.count && has_validation(now))
			continue;
		if (before ? !draft_is_unused(&untouched, before)
			   : now->kind != DECLARED_LOCAL)
			VEC_ADD(e->arena, e->draft.maybe_unused, now);
	}
}

/*
 * Removing an argument in one module may leave something unused in another, so
 * repeat until nothing changes.
 */
int editor_tidy(struct editor *e)
{
	struct strings paths = strings_unique(e->arena, &e->to_tidy);

	do {
		if (editor_step(e) < 0)
			return -1;
		VEC_EACH (const char *path, paths)
			if (config_folder(e->arena, e->config, path))
				drop_unused(e, config_folder(e->arena,
							     e->config, path));
		draft_drop_unused(&e->draft);
	} while (e->draft.revisions.count);
	return 0;
}

int editor_finish(struct editor *e)
{
	/* These are expected in a module, even if they are empty. */
	static const char *const usual[] = { "main.tf", "outputs.tf",
					     "variables.tf", NULL };

	if ((e->to_tidy.count ? editor_tidy(e) : end_step(e)) < 0)
		return -1;
	VEC_EACH (struct edited_file *file, e->edits.files) {
		file->origin = map_get(&e->origins, str_from(file->path));
		if (file->before.len && !str_trim(file->after).len &&
		    str_ends(str_from(file->name), STR(".tf")) &&
		    !(e->is_between_roots
			      ? !strcmp(path_name(file->name), "main.tf")
			      : str_among(str_from(path_name(file->name)),
					  usual)) &&
		    !path_is_link(file->name))
			edits_rewrite(&e->edits,
				      &(struct input){ .name = file->name },
				      NO_STR);
	}
	return edits_settle(&e->edits, e->err);
}

const struct folder *editor_folder(const struct editor *e,
				   const struct folder *folder)
{
	return e->config == e->first
		       ? folder
		       : config_folder(e->arena, e->config, folder->path);
}

const struct declaration *editor_find(const struct editor *e,
				      const struct declaration *declaration)
{
	const struct folder *folder = editor_folder(e, declaration->folder);

	return folder ? folder_find(folder, str_from(declaration->spelling))
		      : NULL;
}

void editor_append(struct editor *e, const char *path, const char *text,
		   const struct folder *model)
{
	struct str sample = NO_STR;

	for (size_t i = 0; !sample.len && i < model->sources.count; i++)
		sample = model->sources.items[i]->input.bytes;
	VEC_ADD(e->arena, e->appendices,
		(struct appendix){ path, str_from(text), newline_of(sample) });
}

void editor_move(struct editor *e, const struct folder *folder,
		 struct addr from, struct addr to)
{
	VEC_ADD(e->arena, e->moves,
		(struct placed_move){
			config_folder(e->arena, e->first, folder->path),
			move_new(e->arena, from, to) });
}

int check_editable(struct editor *e, const struct declaration *declaration)
{
	const char *place = unparsed_reference(e->arena, declaration);

	if (declaration->again && !source_of_node(declaration->again))
		place = hcl_enclosing(declaration->again, HCL_FILE)->name.ptr;
	if (!place)
		return 0;
	return error_refuse(
		e->err,
		"%s: this has %s, and is JSON or does not parse, so it is not edited; move that part to a .tf file",
		place, declaration_name(declaration));
}

int check_declared_once(struct editor *e, const struct declaration *declaration)
{
	if (check_editable(e, declaration) < 0)
		return -1;
	if (!declaration->again)
		return 0;
	return refuse_at(e->err, declaration->again,
			 "%s is declared here and at %s; merge the two first",
			 declaration_name(declaration),
			 hcl_place(e->arena, declaration->node));
}

int check_name_free(struct editor *e, const struct folder *folder,
		    const struct declaration *declaration, struct str name)
{
	const struct declaration *other = folder_find(
		folder, str_from(spelled_as(e->arena, declaration, name)));

	if (!other)
		return 0;
	return refuse_at(
		e->err, declaration->node,
		"%s cannot become %s, which is already declared at %s; choose another name",
		declaration_name(declaration), declaration_name(other),
		declaration_place(e->arena, other));
}

bool knows_callers(const struct editor *e, const struct folder *folder)
{
	return e->config->top ||
	       path_is_within(
		       path_real(e->arena, folder->path),
		       path_real(e->arena, config_home(e->config)->path));
}

int check_callers_known(struct editor *e, const struct folder *folder,
			const struct hcl *place)
{
	if (knows_callers(e, folder) ||
	    !config_folder(e->arena, e->first, folder->path))
		return 0;
	return refuse_at(
		e->err, place,
		"%s lies outside this root, so others may call it; use 'tfrekey mv', which finds them",
		folder->path);
}
