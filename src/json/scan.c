/*
 * Runs yajl, and turns its callbacks into spans of the input.
 *
 * yajl reads the input through a window without indentation (window.h), so its
 * offsets have to be mapped back. It only says where a token ends. The start
 * follows from the token's length, or from the end of the one before.
 */

#include "json/scan.h"

#include "base/bounds.h"
#include "json/window.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

struct scan {
	yajl_handle parser;
	yajl_callbacks callbacks;
	const struct json_visitor *visitor;
	void *context;
	struct error *err;
	struct str text;
	struct window *window; /* NULL once the input is used up */
	const char *last_end;  /* of the last token reported */
	size_t depth;
	const char *skipped; /* the bracket that is being skipped, or NULL */
	size_t skipped_depth;
};

static const yajl_callbacks all_tokens, brackets_only;

static const char *token_end(const struct scan *scan)
{
	if (!scan->window)
		return str_end(scan->text);
	return window_source(scan->window,
			     yajl_get_bytes_consumed(scan->parser));
}

/* The token just read, which is `len` bytes long; 0 if that is not known. */
static struct str token(struct scan *scan, size_t len)
{
	const char *start = scan->last_end;

	scan->last_end = token_end(scan);
	if (len)
		return (struct str){ scan->last_end - len, len };
	while (is_space(*start) || *start == ',' || *start == ':')
		start++;
	return str_between(start, scan->last_end);
}

/*
 * The span of the string just read. yajl's decoded `text` is not passed on,
 * since it hides bad surrogates. If `text` points into the window, the string
 * has no escapes, so its length is known.
 */
static struct str string_token(struct scan *scan, const unsigned char *text,
			       size_t len)
{
	struct str read = scan->window ? scan->window->text : NO_STR;
	bool has_no_escapes = (uintptr_t)text - (uintptr_t)read.ptr < read.len;

	return token(scan, has_no_escapes ? len + 2 : 0);
}

static int report_value(struct scan *scan, struct str raw)
{
	return scan->visitor->value(scan->context, raw) != JSON_STOP;
}

static int on_null(void *context)
{
	return report_value(context, token(context, 4));
}

static int on_boolean(void *context, int value)
{
	return report_value(context, token(context, value ? 4 : 5));
}

static int on_number(void *context, const char *text, size_t len)
{
	(void)text;
	return report_value(context, token(context, len));
}

static int on_string(void *context, const unsigned char *text, size_t len)
{
	return report_value(context, string_token(context, text, len));
}

static int on_name(void *context, const unsigned char *text, size_t len)
{
	struct scan *scan = context;

	return scan->visitor->name(scan->context,
				   string_token(scan, text, len)) != JSON_STOP;
}

static int on_skimmed_name(void *context, const unsigned char *text, size_t len)
{
	struct scan *scan = context;

	if (scan->visitor->wants(scan->context,
				 (struct str){ (const char *)text, len },
				 scan->depth == scan->skipped_depth))
		scan->visitor->wanted_at(scan->context, token_end(scan));
	return 1;
}

static int on_open(void *context)
{
	struct scan *scan = context;
	enum json_step step;

	if (++scan->depth > MAX_JSON_DEPTH) {
		error_at(scan->err, token_end(scan) - 1,
			 "nested deeper than the limit of %d levels; check "
			 "that this is the right file",
			 MAX_JSON_DEPTH);
		return 0;
	}
	if (scan->skipped)
		return 1;
	scan->last_end = token_end(scan);
	step = scan->visitor->open(scan->context, scan->last_end - 1);
	if (step >= JSON_SKIP) {
		scan->skipped = scan->last_end - 1;
		scan->skipped_depth = scan->depth;
		scan->callbacks = brackets_only;
	}
	if (step == JSON_SKIM)
		scan->callbacks.yajl_map_key = on_skimmed_name;
	return step != JSON_STOP;
}

static int on_close(void *context)
{
	struct scan *scan = context;
	const char *start = scan->skipped;

	if (scan->depth-- > scan->skipped_depth && start)
		return 1;
	scan->last_end = token_end(scan);
	if (!start)
		return scan->visitor->close(scan->context, scan->last_end) !=
		       JSON_STOP;
	scan->skipped = NULL;
	scan->callbacks = all_tokens;
	return report_value(scan, str_between(start, scan->last_end));
}

static const yajl_callbacks all_tokens = {
	.yajl_null = on_null,
	.yajl_boolean = on_boolean,
	.yajl_number = on_number,
	.yajl_string = on_string,
	.yajl_map_key = on_name,
	.yajl_start_map = on_open,
	.yajl_end_map = on_close,
	.yajl_start_array = on_open,
	.yajl_end_array = on_close,
};

/*
 * yajl looks its callbacks up at each token, so swapping these in spares it
 * the calls and the decoding of strings inside what is skipped.
 */
static const yajl_callbacks brackets_only = {
	.yajl_start_map = on_open,
	.yajl_end_map = on_close,
	.yajl_start_array = on_open,
	.yajl_end_array = on_close,
};

/* yajl does not check its allocations. */
static void *reallocate(void *unused, void *ptr, size_t size)
{
	(void)unused;
	return allocated(realloc(ptr, size ? size : 1));
}

static void *allocate(void *unused, size_t size)
{
	return reallocate(unused, NULL, size);
}

static void deallocate(void *unused, void *ptr)
{
	(void)unused;
	free(ptr);
}

static yajl_status feed(struct scan *scan, struct str chunk)
{
	return yajl_parse(scan->parser, (const unsigned char *)chunk.ptr,
			  chunk.len);
}

static void report_syntax(struct scan *scan)
{
	/* The verbose form would quote the input, secrets and all. */
	unsigned char *reason = yajl_get_error(scan->parser, 0, NULL, 0);
	struct str text = str_trim(str_from((const char *)reason));
	const char *at = token_end(scan);

	if (str_ends(text, STR(".")))
		text.len--;
	error_at(scan->err, at > scan->text.ptr ? at - 1 : at,
		 "not valid JSON (%.*s); mend it there, or make the file again",
		 STR_ARG(text));
	yajl_free_error(scan->parser, reason);
}

static yajl_status feed_windows(struct scan *scan, struct str rest)
{
	yajl_status status = yajl_status_ok;

	while (rest.len && status == yajl_status_ok) {
		window_fill(scan->window, &rest);
		status = feed(scan, scan->window->text);
	}
	return status;
}

static yajl_status finish(struct scan *scan)
{
	yajl_status status;

	/* Without the newline, yajl overlooks an unfinished string. */
	scan->window = NULL;
	status = feed(scan, STR("\n"));
	if (status == yajl_status_ok)
		status = yajl_complete_parse(scan->parser);
	if (status == yajl_status_error)
		error_at(scan->err, str_end(scan->text),
			 "the JSON ends too early, so the input is truncated; "
			 "fetch or make it again");
	return status;
}

/*
 * Scan up to the shortcut, if any, and on from where it leads. A scan that
 * starts inside an array first feeds yajl a "[", while no callbacks are set.
 */
int json_scan_part(struct str text, size_t depth, struct json_shortcut shortcut,
		   const struct json_visitor *visitor, void *context,
		   struct error *err)
{
	yajl_alloc_funcs memory = { allocate, reallocate, deallocate, NULL };
	yajl_status status = yajl_status_ok;
	struct window window;
	struct scan scan = { .visitor = visitor,
			     .context = context,
			     .err = err,
			     .text = text,
			     .window = &window,
			     .last_end = text.ptr,
			     .depth = depth };
	const char *from = text.ptr;

	scan.parser = yajl_alloc(&scan.callbacks, &memory, &scan);
	yajl_config(scan.parser, yajl_allow_multiple_values, 1);
	if (depth)
		feed(&scan, STR("["));
	scan.callbacks = all_tokens;
	if (shortcut.start)
		status = feed_windows(&scan, str_between(from, shortcut.start));
	if (shortcut.start && status == yajl_status_ok)
		from = shortcut.take(context);
	if (status == yajl_status_ok)
		status = feed_windows(&scan, str_between(from, str_end(text)));
	if (status == yajl_status_error)
		report_syntax(&scan);
	else if (status == yajl_status_ok)
		status = finish(&scan);
	yajl_free(scan.parser);
	return status == yajl_status_ok ? 0 : -1;
}

int json_scan(struct str text, const struct json_visitor *visitor,
	      void *context, struct error *err)
{
	return json_scan_part(text, 0, (struct json_shortcut){ 0 }, visitor,
			      context, err);
}
