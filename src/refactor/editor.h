#ifndef TF_REFACTOR_EDITOR_H
#define TF_REFACTOR_EDITOR_H

#include "refactor/callers.h"
#include "refactor/draft.h"

/*
 * An edit that takes several steps. After each, the code is read again as edited so far,
 * so every step sees whole code with its references resolved. A move between two modules,
 * for example, is a step out of one and a step into the other.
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
	struct map origins; /* by real path, the `origin` of edit.h */
	struct strings
		loosened; /* the folders in which something may be left unused */
	bool is_stale;	  /* there are edits that `config` lacks */
	bool follows_links; /* the step edits all the folders that share a file */
	bool changes_calls;
	struct error *err;
};

struct editor *editor_new(struct arena *arena, const struct config *config,
			  struct inquiry *inquiry, struct error *err);

/* End a step, and start the next. Nodes and declarations of the old `config` are not of the new. */
int editor_step(struct editor *e);

/* The same, after taking out what the steps have left unused in the loosened folders. */
int editor_tidy(struct editor *e);

/* End the last step, and delete the files that are left empty. */
int editor_finish(struct editor *e);

/* What a folder or a declaration of an earlier step is now. The latter may be gone. */
const struct folder *editor_folder(const struct editor *e,
				   const struct folder *folder);
const struct declaration *editor_find(const struct editor *e,
				      const struct declaration *declaration);

/* Add blocks to the end of a file, which may be new, when the step ends. It gets the line ends of `model` if it has none. */
void editor_append(struct editor *e, const char *path, const char *text,
		   const struct folder *model);

/* Note a moved block for `folder`. */
void editor_move(struct editor *e, const struct folder *folder,
		 struct addr from, struct addr to);

/* Refuse if JSON, which is never edited, declares it or refers to it. */
int check_editable(struct editor *e, const struct declaration *declaration);

/* The same, and also if another file declares it again. */
int check_declared_once(struct editor *e,
			const struct declaration *declaration);

/* Refuse if `folder` has a declaration like this one, with that name. */
int check_name_free(struct editor *e, const struct folder *folder,
		    const struct declaration *declaration, struct str name);

/* A filter reads one root, so a folder outside that may have callers that it does not see. */
bool knows_callers(const struct editor *e, const struct folder *folder);

/* Refuse, at `place`, if it may. */
int check_callers_known(struct editor *e, const struct folder *folder,
			const struct hcl *place);

#endif
