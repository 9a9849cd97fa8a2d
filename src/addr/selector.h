#ifndef TF_ADDR_SELECTOR_H
#define TF_ADDR_SELECTOR_H

#include "addr/addr.h"
#include "base/bounds.h"
#include "base/regex.h"

/* Selectors, with which users name many instances at once. */

/*
 * An address with wildcards, such as module.*.aws_instance.web[*], or a regular
 * expression that must match all of a printed address.
 */
struct selector {
	struct str text;
	struct regex *regex; /* if set, `pattern` is not used */
	/* A prefix of every address that `regex` matches; it may be empty. */
	struct str literal_start;
	struct addr pattern;
	size_t capture_count;
};

/* What each wildcard or group stood for: an index, or else text. */
struct captures {
	struct capture {
		struct key value;
		bool is_key; /* it is a whole key, caught by [*] */
	} items[MAX_CAPTURES];
};

/* The selector lives in `arena` and points into `text`. */
int selector_parse(struct arena *arena, struct str text, bool is_regex,
		   struct selector *selector, struct error *err);

static inline bool selects_modules(const struct selector *selector)
{
	return !selector->regex && selector->pattern.mode == MODE_MODULE;
}

/*
 * 1 if the selector names `addr`, 0 if not, -1 with `err` set if a regular
 * expression gave up. `captures` may be NULL; its text may be in `scratch`.
 */
int selector_match(const struct selector *selector, struct arena *scratch,
		   const struct addr *addr, struct captures *captures,
		   struct error *err);

/* The same, but a selector of modules also covers what is inside them. */
int selector_covers(const struct selector *selector, struct arena *scratch,
		    const struct addr *addr, struct error *err);

/*
 * The number, from 1, of the capture that `[*]` makes at module step `step`.
 * For the resource's own key, `step` is the module's depth.
 */
size_t selector_key_capture(const struct selector *selector, size_t step);

/* The same selector for blocks of the code, which have no keys. */
struct selector selector_without_keys(struct arena *arena,
				      const struct selector *selector);

#endif
