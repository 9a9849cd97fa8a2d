#ifndef TF_HCL_SYNTAX_H
#define TF_HCL_SYNTAX_H

#include "base/error.h"
#include "base/vec.h"

/*
 * HCL's native syntax as a tree of spans. Children are in the order of the
 * text, and what lies between them is only punctuation, keywords, blanks and
 * comments. For example, `ami = var.amis[0]` is
 *
 *   HCL_ATTRIBUTE "ami"
 *     HCL_INDEX "["
 *       HCL_MEMBER "amis"
 *         HCL_NAME "var"
 *       HCL_NUMBER
 *
 * where the quoted words are each node's `name`.
 */

enum hcl_kind {
	HCL_FILE,      /* `name` is its path */
	HCL_BLOCK,     /* `name` is its type; children: labels, then the body */
	HCL_LABEL,     /* `name` is without quotes */
	HCL_ATTRIBUTE, /* name = child */
	HCL_NUMBER,
	HCL_NAME,    /* a variable; also true, false and null */
	HCL_WORD,    /* a bare key in an object */
	HCL_BINDER,  /* a variable that a `for` declares */
	HCL_QUOTED,  /* "..."; children: texts, interpolations, directives */
	HCL_HEREDOC, /* <<EOT; the same children */
	HCL_TEXT,    /* literal text in either, with its escapes undecoded */
	HCL_INTERPOLATION, /* ${child} */
	/* %{ if }; children: the condition, then the parts of both branches. */
	HCL_IF,
	/*
	 * Children: the binders, the collection, then the rest. `name` is "["
	 * or "{" for an expression, and "%" for a directive.
	 */
	HCL_FOR,
	HCL_TUPLE,
	HCL_OBJECT, /* children: items */
	HCL_ITEM,   /* children: key and value; `name` is "=" or ":" */
	HCL_CALL,   /* name(children) */
	HCL_MEMBER, /* child.name */
	HCL_INDEX,  /* children: x and key; `name` is "[", or "." as in x.0 */
	HCL_SPLAT,  /* child[*] or child.*; `name` is "[" or "." */
	HCL_UNARY,  /* `name` is the operator */
	HCL_BINARY, /* likewise */
	HCL_CONDITIONAL, /* a ? b : c */
	HCL_PARENTHESES,
};

struct hcl {
	enum hcl_kind kind;
	uint32_t height; /* levels below this node; 0 for a leaf */
	uint32_t line;	 /* of a block or an attribute */
	struct str text;
	struct str name; /* see enum hcl_kind */
	const struct hcl *parent;
	struct hcl *child, *last; /* the first child and the last */
	struct hcl *next;
	void *notes; /* NULL; for the caller's own use */
};

VEC_TYPE(comments, struct str);

/*
 * Parse a file's `text`, into which the tree points. Unless it is NULL,
 * `comments` gets the # and // comments. On a syntax error return NULL, with a
 * message that starts with "path:line:column: ". As in Terraform, a comment may
 * have any bytes, and all else is UTF-8. A NUL is refused anywhere.
 */
struct hcl *hcl_parse(struct arena *arena, const char *path, struct str text,
		      struct comments *comments, struct error *err);

/* The same for text that is one expression. */
struct hcl *hcl_parse_expression(struct arena *arena, struct str text,
				 struct error *err);

/*
 * The rest are in query.c and lines.c. A lookup gives NULL for what is not
 * there. hcl_is() and the functions down to hcl_unwrap() also accept a NULL node,
 * so lookups can be chained.
 */

/* Whether `node` has that kind and, unless `name` is NULL, that name. */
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

/* Strip redundant wrappers: (x) and "${x}" both give x. */
const struct hcl *hcl_unwrap(const struct hcl *node);

/*
 * The next node in a depth-first walk of `root`; NULL at the end. If `enter` is
 * false, the children of `node` are skipped.
 */
const struct hcl *hcl_next(const struct hcl *node, const struct hcl *root,
			   bool enter);

/*
 * Loop, as `node`, over the children of `parent`; or over `root` and all that is
 * under it. Either may be NULL.
 */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name takes none */
#define HCL_EACH(node, parent)                                    \
	for (const struct hcl *node = hcl_child(parent, 0); node; \
	     node = node->next)
#define HCL_WALK(node, root)                        \
	for (const struct hcl *node = (root); node; \
	     node = hcl_next(node, root, true))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The collection of a `for`: var.list in [for x in var.list : x]. */
const struct hcl *hcl_collection(const struct hcl *loop);

/*
 * The reverse of hcl_unwrap(): the outermost redundant wrapper around `node`, or
 * `node` itself if it has none.
 */
const struct hcl *hcl_wrapped(const struct hcl *node);

/*
 * The last step (a member, an index or a splat) that a splat applies to each
 * item. In x[*].id[0] that is [0]. In the legacy form x.*.id[0] it is .id,
 * since the brackets index the whole result. With no such step, it is `splat`
 * itself.
 */
const struct hcl *hcl_splat_end(const struct hcl *splat);

/* The member, index or splat that is applied to `node`: x.id for x. */
const struct hcl *hcl_step_after(const struct hcl *node);

/* Whether try() or can() would catch a failure of `node`. */
bool hcl_is_tried(const struct hcl *node);

/* Whether `node` is `outer`, or lies within it. */
bool hcl_is_within(const struct hcl *node, const struct hcl *outer);

/*
 * The splat that `node` is, or that applies `node` to each item: x[*] for
 * x[*].id.
 */
const struct hcl *hcl_splat_of(const struct hcl *node);

/*
 * The whole lines of a block or an attribute, with the comments that belong to
 * it: those directly above it, and the one that ends its last line. If it
 * shares a line with other code, only its own text.
 */
struct str hcl_own_lines(const struct hcl *item);

/* Add the comments within a block, an attribute or an expression. */
void hcl_add_comments(struct arena *arena, const struct hcl *node,
		      struct comments *comments);

/* The blanks that start the line on which `node` starts. */
struct str hcl_margin(const struct hcl *node);

/* The line of `node`'s file that holds `at`, with its line break. */
struct str hcl_line_at(const struct hcl *node, const char *at);

/*
 * The innermost `for` binder or dynamic block that declares `name` for the code
 * at `node`; NULL if there is none.
 */
const struct hcl *hcl_binding(const struct hcl *node, struct str name);

/*
 * Whether `node` is `first.second`, such as count.index, and no `for` or
 * dynamic block shadows `first`.
 */
bool hcl_is_pair(const struct hcl *node, const char *first, const char *second);

/* The value of a whole number below 10^9, quoted or not; or -1. */
int64_t hcl_whole_number(const struct hcl *node);

/* The nearest node of that kind, from `node` itself outwards. */
const struct hcl *hcl_enclosing(const struct hcl *node, enum hcl_kind kind);
/* The top-level block or attribute that holds `node`. */
const struct hcl *hcl_top_block(const struct hcl *node);

/* "path:line" of where `node` starts. */
const char *hcl_place(struct arena *arena, const struct hcl *node);

#endif
