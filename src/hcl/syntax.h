#ifndef TF_HCL_SYNTAX_H
#define TF_HCL_SYNTAX_H

#include "base/error.h"
#include "base/vec.h"

/*
 * HCL's native syntax as a tree of spans. Children are in the order of the text,
 * and what lies between them is only punctuation, keywords, blanks and comments.
 */

enum hcl_kind {
	HCL_FILE,      /* `name` is its path */
	HCL_BLOCK,     /* `name` is its type; its labels, then what is in it */
	HCL_LABEL,     /* `name` is without quotes */
	HCL_ATTRIBUTE, /* its value */
	HCL_NUMBER,
	HCL_NAME,   /* of a variable; also true, false and null */
	HCL_WORD,   /* a bare key in an object */
	HCL_BINDER, /* a name that a `for` brings in */
	HCL_QUOTED, /* texts, interpolations and directives */
	HCL_HEREDOC,
	HCL_TEXT,
	HCL_INTERPOLATION,
	HCL_IF, /* the directive: its condition, then the parts of both branches */
	HCL_FOR, /* binders, the collection, the rest; `name` is "[", "{" or "%" */
	HCL_TUPLE,
	HCL_OBJECT,
	HCL_ITEM,   /* key and value */
	HCL_CALL,   /* the arguments */
	HCL_MEMBER, /* of its child */
	HCL_INDEX,  /* collection and key; `name` is "[", or "." as in x.0 */
	HCL_SPLAT,  /* of its child; `name` is "[" or "." */
	HCL_UNARY,
	HCL_BINARY,
	HCL_CONDITIONAL,
	HCL_PARENTHESES,
};

struct hcl {
	enum hcl_kind kind;
	uint32_t height;
	uint32_t line; /* of a block or an attribute */
	struct str text;
	struct str name; /* of an item, its "=" or ":" */
	const struct hcl *parent;
	struct hcl *child, *next;
	void *notes; /* NULL; for the caller's own use */
};

VEC_TYPE(comments, struct str);

/*
 * Parse a file's `text`, into which the tree points. `comments` may be NULL, or
 * gets those that run to the end of a line. An error starts with "path:line:column: ".
 */
struct hcl *hcl_parse(struct arena *arena, const char *path, struct str text,
		      struct comments *comments, struct error *err);

/* The same for text that is one expression. */
struct hcl *hcl_parse_expression(struct arena *arena, struct str text,
				 struct error *err);

/* The rest, in query.c, take NULL for a node and give NULL for what is not there. */

static inline bool hcl_is(const struct hcl *node, enum hcl_kind kind,
			  const char *name)
{
	return node && node->kind == kind &&
	       (!name || str_is(node->name, name));
}

const struct hcl *hcl_child(const struct hcl *node, size_t position);
size_t hcl_count(const struct hcl *node);

/* The first child of that kind and name. */
const struct hcl *hcl_find(const struct hcl *node, enum hcl_kind kind,
			   struct str name);

/* The value of a block's attribute. */
const struct hcl *hcl_value(const struct hcl *block, const char *name);

/* Without the parentheses, or the "${...}", that change nothing. */
const struct hcl *hcl_bare(const struct hcl *node);

/* The next node in the order of the text, within `root`; `enter` is false to skip its inside. */
const struct hcl *hcl_next(const struct hcl *node, const struct hcl *root,
			   bool enter);

/* What a `for` runs over. */
const struct hcl *hcl_collection(const struct hcl *loop);

/* The outermost of the parentheses, or "${...}", around `node` that change nothing; or itself. */
const struct hcl *hcl_wrapped(const struct hcl *node);

/*
 * The last step that a splat applies to each item. After [*] that is every step. After
 * .* an index in brackets applies to the result, as in x.*.id[0].
 */
const struct hcl *hcl_splat_end(const struct hcl *splat);

/* The member, index or splat that is taken of `node`. */
const struct hcl *hcl_step_after(const struct hcl *node);

/* Whether try() or can() would catch a failure of `node`. */
bool hcl_is_tried(const struct hcl *node);

/* Whether `node` is `outer`, or lies within it. */
bool hcl_is_within(const struct hcl *node, const struct hcl *outer);

/* The splat that `node` is, or that applies it to each item. */
const struct hcl *hcl_splat_of(const struct hcl *node);

/*
 * The whole lines of a block or an attribute, with the comments that it owns: those
 * directly above it, and the one at its end. Only its own text if it shares a line.
 */
struct str hcl_own_lines(const struct hcl *item);

/* Add the comments within a block, an attribute or an expression. */
void hcl_add_comments(struct arena *arena, const struct hcl *node,
		      struct comments *comments);

/* The blanks that start the line on which `node` starts. */
struct str hcl_margin(const struct hcl *node);

/* The line of the file that holds `at`, with its end. */
struct str hcl_line_at(const struct hcl *node, const char *at);

/* The `for`'s binder, or the dynamic block, that gives `name` its meaning at `node`. */
const struct hcl *hcl_binding(const struct hcl *node, struct str name);

/* Whether it is `first.second`, as count.index is, with `first` not bound. */
bool hcl_is_pair(const struct hcl *node, const char *first, const char *second);

/* The value of a whole number below 10^9, quoted or not; or -1. */
int64_t hcl_whole_number(const struct hcl *node);

/* The nearest of that kind around `node`, or itself; and the outermost block. */
const struct hcl *hcl_enclosing(const struct hcl *node, enum hcl_kind kind);
const struct hcl *hcl_top_block(const struct hcl *node);

size_t hcl_line(const struct hcl *node);

/* "path:line". */
const char *hcl_place(struct arena *arena, const struct hcl *node);

#endif
