#ifndef TF_RULE_TEMPLATE_H
#define TF_RULE_TEMPLATE_H

#include "base/vec.h"
#include "state/subject.h"

/*
 * The templates of --by and --to: text with placeholders in braces, such as
 * {tags.Name|lower}-{@index+1}. A placeholder is an attribute's path, the
 * number of one of the selector's captures, @index, @key or @n, followed by any
 * filters.
 */

/* |lower, |upper, |pad:WIDTH or |s/PATTERN/REPLACEMENT/g. */
struct filter {
	enum {
		FILTER_LOWER,
		FILTER_UPPER,
		FILTER_PAD,
		FILTER_REPLACE
	} kind;
	size_t width;
	struct regex *regex;
	struct str pattern, replacement;
	bool global;
};

enum part_kind {
	PART_TEXT,
	PART_PATH,
	PART_CAPTURE,
	PART_INDEX,
	PART_KEY,
	PART_POSITION, /* {@n} */
};

/* Where a placeholder stands, which says how its value is written. */
enum place {
	IN_KEY,	    /* anywhere in --by */
	IN_NAME,    /* in --to, outside brackets: t.{x} */
	IN_BRACKET, /* t.a[{x}] */
	IN_QUOTES,  /* t.a["{x}"] */
};

/* One placeholder, or one stretch of literal text. */
struct part {
	enum part_kind kind;
	enum place place;
	/* As written, but {{ and }} are one brace. */
	struct str source;
	struct subject_path path; /* of PART_PATH */
	/* The number of a capture, or what is added to @index or @n. */
	int64_t number;
	VEC(struct filter) filters;
};

struct key_template {
	struct str text;
	const struct selector *selector;
	VEC(struct part) parts;
	unsigned kinds; /* a bit for each kind of part in it */
};

static inline bool template_has(const struct key_template *template,
				enum part_kind kind)
{
	return template && template->kinds >> kind & 1;
}

/*
 * Parse a template for the instances that `selector` selects. `start` is IN_KEY
 * for --by, and IN_NAME for --to. An error points into `text`, and so does the
 * result.
 */
struct key_template *template_parse(struct arena *arena, struct str text,
				    enum place start,
				    const struct selector *selector,
				    struct error *err);

/* What the placeholders stand for, for one selected instance. */
struct bindings {
	const struct state *state;
	struct subject subject;
	const struct captures *captures;
	/* For {@index} and for {@key}. */
	struct key old_key, key;
	/* For {@n}. */
	int64_t position;
	bool lacks_attribute; /* set when that is why rendering failed */
};

/*
 * Append the text for one instance, or refuse. The arena of `out` is also used
 * for scratch work. In render.c.
 */
int template_render(const struct key_template *template,
		    struct bindings *bindings, struct buf *out,
		    struct error *err);

#endif
