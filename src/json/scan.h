#ifndef TF_JSON_SCAN_H
#define TF_JSON_SCAN_H

#include "base/error.h"

/*
 * Validates JSON in one pass, and reports its tokens to a visitor as spans.
 * "Scanned" text, in this folder's headers, is text that this pass has
 * accepted. A "raw" value is its span, with quotes and escapes intact.
 */

enum json_kind {
	JSON_ABSENT,
	JSON_NULL,
	JSON_BOOL,
	JSON_NUMBER,
	JSON_STRING,
	JSON_ARRAY,
	JSON_OBJECT,
};

/* The kind of a value that has been scanned, from its first byte. */
static inline enum json_kind json_kind_of(struct str raw)
{
	if (!raw.len)
		return JSON_ABSENT;
	switch (raw.ptr[0]) {
	case 'n':
		return JSON_NULL;
	case 't':
	case 'f':
		return JSON_BOOL;
	case '"':
		return JSON_STRING;
	case '[':
		return JSON_ARRAY;
	case '{':
		return JSON_OBJECT;
	default:
		return JSON_NUMBER;
	}
}

/* What a visitor's callback tells the scan to do next. */
enum json_step {
	JSON_STOP = -1, /* the visitor has filled in the error */
	JSON_GO_ON,
	JSON_SKIP, /* from open(): report this container as one value */
	JSON_SKIM, /* the same, but ask wants() about each name within it */
};

/* Every span is raw text within the input, with its quotes or brackets. */
struct json_visitor {
	enum json_step (*open)(void *context, const char *bracket);
	enum json_step (*close)(void *context, const char *end);
	enum json_step (*name)(void *context, struct str raw);
	enum json_step (*value)(void *context, struct str raw);
	/*
	 * Called for each member name under JSON_SKIM. The name is decoded.
	 * `is_direct` is false for a member of a nested object.
	 */
	bool (*wants)(void *context, struct str name, bool is_direct);
	/* Called if wants() said true; `end` is past the closing quote. */
	void (*wanted_at)(void *context, const char *end);
};

/*
 * Run yajl once over `text`, which holds one or more JSON values. What the
 * visitor skips is still checked. An error points into `text`, and quotes none
 * of it.
 */
int json_scan(struct str text, const struct json_visitor *visitor,
	      void *context, struct error *err);

/* A part of the text that another thread may have scanned already. */
struct json_shortcut {
	const char *start;
	/* Called on reaching `start`. Returns where to go on from. */
	const char *(*take)(void *context);
};

/*
 * As json_scan(), for a thread that scans only part of a document. If `depth`
 * is not 0, `text` starts at an item of an array that many levels down, and the
 * visitor should stop at that array's close. The shortcut is taken unless its
 * `start` is NULL.
 */
int json_scan_part(struct str text, size_t depth, struct json_shortcut shortcut,
		   const struct json_visitor *visitor, void *context,
		   struct error *err);

#endif
