#ifndef TF_REFACTOR_EDITOR_H
#define TF_REFACTOR_EDITOR_H

#include "refactor/callers.h"
#include "refactor/draft.h"

/*
 * An editor makes an edit in several steps, each with its own draft. After each
 * step it reads the code again as edited so far, so that the next step sees
 * complete code with its references resolved. A move between two sibling
 * modules, for example, is a step out of one and a step into the other. Nothing
 * is written to the disk.
 */
struct editor {
	struct arena *arena;
	const struct config *first;  /* the code on the disk */
	const struct config *config; /* what `draft` changes */
	struct draft draft;
	struct inquiry *inquiry; /* about `first` */
	struct edits edits;
	VEC(struct appendix {
		const char *path;
		struct str text;
		const char *newline;
	}) appendices;
	struct placed_moves moves;
	struct toggle toggle;
	/*
	 * By real path: the file from which a new file's values were copied. It
	 * becomes the `origin` of edit.h.
	 */
	struct map origins;
	/*
	 * The paths of the folders in which editor_tidy() looks for unused
	 * declarations.
	 */
	struct strings to_tidy;
	bool is_stale; /* there are edits that `config` lacks */
	/*
	 * Set by a step that edits every folder that shares a linked file.
	 * Otherwise an edit of such a file is refused.
	 */
	bool follows_links;
	/* Set if a module call changes, so that `init` must be run. */
	bool changes_calls;
	bool is_between_roots; /* a root keeps no empty file but main.tf */
	struct error *err;
};

struct editor *editor_new(struct arena *arena, const struct config *config,
			  struct inquiry *inquiry, struct error *err);

/*
 * End a step, and start the next. Pointers into the old `config` stay valid but
 * do not belong to the new one: see editor_find().
 */
int editor_step(struct editor *e);

/* The same, and remove what the steps have left unused in `to_tidy`. */
int editor_tidy(struct editor *e);

/* End the last step, and delete the files that are left empty. */
int editor_finish(struct editor *e);

/*
 * The current version of a folder or a declaration from an earlier step. A
 * declaration that has been removed gives NULL.
 */
const struct folder *editor_folder(const struct editor *e,
				   const struct folder *folder);
const struct declaration *editor_find(const struct editor *e,
				      const struct declaration *declaration);

/*
 * When the step ends, append blocks to a file, which may be new. A new or empty
 * file gets the line endings that the folder `model` uses.
 */
void editor_append(struct editor *e, const char *path, const char *text,
		   const struct folder *model);

/* Note a moved block for `folder`. */
void editor_move(struct editor *e, const struct folder *folder,
		 struct addr from, struct addr to);

/*
 * Refuse if the declaration, or a reference to it, is in a file that cannot be
 * edited: JSON, or one that does not parse.
 */
int check_editable(struct editor *e, const struct declaration *declaration);

/* The same, and also if another file declares it again. */
int check_declared_once(struct editor *e,
			const struct declaration *declaration);

/* Refuse if `folder` already has what `declaration` would be with that name. */
int check_name_free(struct editor *e, const struct folder *folder,
		    const struct declaration *declaration, struct str name);

/*
 * Whether all calls of `folder` have been read. tfconfig-rekey reads only one
 * root, so a module outside that root's directory may have other callers.
 */
bool knows_callers(const struct editor *e, const struct folder *folder);

/* Refuse, at `place`, unless they have been or the module is new. */
int check_callers_known(struct editor *e, const struct folder *folder,
			const struct hcl *place);

#endif
