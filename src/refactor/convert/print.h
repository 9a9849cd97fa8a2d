/* Prints the new code of a conversion. */
#ifndef TF_REFACTOR_CONVERT_PRINT_H
#define TF_REFACTOR_CONVERT_PRINT_H

#include "refactor/convert/conversion.h"

/* The new code for a node, with all the rewrites in it. */
const char *code_of(const struct conversion *v, const struct hcl *node);

/*
 * A member's for_each, and the code of a WRITE_LIST. They are broken into lines
 * if they do not fit at `place`, which may be NULL.
 */
const char *for_each_of(const struct conversion *v, const struct member *member,
			const struct hcl *place);
const char *list_text(const struct conversion *v, const struct rewrite *rewrite,
		      const struct hcl *place);

/*
 * Like code_of(), for code that goes to another place. It is put on one line,
 * but a list that is written out keeps its lines and comments.
 */
const char *copy_of(const struct conversion *v, const struct hcl *node,
		    bool as_operand);

/*
 * In print_condition.c. All of a member's conditions as one expression; empty
 * if there is none.
 */
const char *condition_of(const struct conversion *v,
			 const struct member *member);

/*
 * Whether a loop needs `cond ? list : []` rather than `if cond`. An `if` keeps
 * the items' types, but the loop still reads the list, which may be null or
 * fail when the condition is false.
 */
bool is_guarded(const struct conversion *v, const struct member *member);

/* [for NAME in LIST : RESULT if CONDITION]; `brackets` is "[]" or "{}". */
struct loop {
	const char *brackets, *name, *list, *result, *condition;
	bool is_guarded;
	/* The group whose key fields the result starts with, or NULL. */
	const struct group *keyed;
};

/*
 * In print_loop.c. `place` is the node that the loop replaces, or NULL if it
 * may not be broken into lines.
 */
const char *loop_text(const struct conversion *v, struct loop loop,
		      const struct hcl *place);

/* item.name, or lookup(item, "name", default) if an item may lack it. */
const char *field_of(struct arena *arena, const struct field *field,
		     const char *item);

#endif
