#ifndef TF_RULE_TEMPLATE_H
#define TF_RULE_TEMPLATE_H

#include "base/vec.h"
#include "state/subject.h"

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
	IN_KEY,	    /* a template for a key: as it is */
	IN_NAME,    /* a template for an address: outside brackets, */
	IN_BRACKET, /* in them, */
	IN_QUOTES,  /* or in a quoted key */
};

struct part {
	enum part_kind kind;
	enum place place;
	struct str source;	  /* as written; for text, what it stands for */
	struct subject_path path; /* of PART_PATH */
	int64_t number; /* a capture's, or what is added to an index */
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
 * Parse a template for the subjects of `selector`; `start` is IN_KEY or
 * IN_NAME. An error points into `text`, and so does the result.
 */
struct key_template *template_parse(struct arena *arena, struct str text,
				    enum place start,
				    const struct selector *selector,
				    struct error *err);

/* What the placeholders stand for, for one subject. */
struct bindings {
	const struct state *state;
	struct subject subject;
	const struct captures *captures;
	struct key old_key, key;
	int64_t position;
	bool lacks_attribute; /* set when that is why rendering failed */
};

/* Append the text for one subject, or refuse. `out` is in a scratch arena. */
int template_render(const struct key_template *template,
		    struct bindings *bindings, struct buf *out,
		    struct error *err);

#endif
