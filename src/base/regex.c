/* A wrapper of PCRE2, with limits on the time and memory of a match. */

#include "base/regex.h"

#include "base/bounds.h"
#include "base/cursor.h"
#include "base/decimal.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/*
 * PCRE2's JIT is not used: it ignores the heap limit, and its stack can
 * overflow.
 */
struct regex {
	pcre2_general_context *memory;
	pcre2_compile_context *compiling;
	pcre2_match_context *limits;
	pcre2_code *code;
	pcre2_match_data *match;
};

static void *allocate(size_t size, void *unused)
{
	(void)unused;
	return allocated(malloc(size));
}

static void deallocate(void *ptr, void *unused)
{
	(void)unused;
	free(ptr);
}

static void release(void *object)
{
	struct regex *regex = object;

	pcre2_match_data_free(regex->match);
	pcre2_code_free(regex->code);
	pcre2_match_context_free(regex->limits);
	pcre2_compile_context_free(regex->compiling);
	pcre2_general_context_free(regex->memory);
}

struct regex *regex_compile(struct arena *arena, struct str pattern, bool whole,
			    struct error *err)
{
	struct regex *regex = NEW(arena, struct regex, 1);
	uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_DOLLAR_ENDONLY |
			   PCRE2_NEVER_BACKSLASH_C;
	PCRE2_UCHAR reason[128];
	PCRE2_SIZE offset;
	int code;

	if (whole)
		options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
	arena_defer(arena, release, regex);
	regex->memory =
		pcre2_general_context_create(allocate, deallocate, NULL);
	regex->compiling = pcre2_compile_context_create(regex->memory);
	regex->code = pcre2_compile((PCRE2_SPTR)pattern.ptr, pattern.len,
				    options, &code, &offset, regex->compiling);
	if (!regex->code) {
		pcre2_get_error_message(code, reason, sizeof(reason));
		error_at(err, pattern.ptr + offset,
			 "bad regular expression: %s", (const char *)reason);
		return NULL;
	}
	if (regex_group_count(regex) > MAX_CAPTURES) {
		error_at(err, pattern.ptr,
			 "more than the limit of %d groups; use (?:...)",
			 MAX_CAPTURES);
		return NULL;
	}
	regex->match = pcre2_match_data_create_from_pattern(regex->code, NULL);
	regex->limits = pcre2_match_context_create(regex->memory);
	pcre2_set_match_limit(regex->limits, MAX_REGEX_STEPS);
	pcre2_set_heap_limit(regex->limits, MAX_REGEX_HEAP_KIB);
	return regex;
}

size_t regex_group_count(const struct regex *regex)
{
	uint32_t count = 0;

	pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &count);
	return count;
}

int regex_match(struct regex *regex, struct str subject)
{
	int result =
		pcre2_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len,
			    0, 0, regex->match, regex->limits);

	if (result == PCRE2_ERROR_NOMATCH)
		return 0;
	return result < 0 ? -1 : 1;
}

struct str regex_group(const struct regex *regex, struct str subject, size_t n)
{
	const PCRE2_SIZE *at = pcre2_get_ovector_pointer(regex->match) + 2 * n;

	if (at[0] == PCRE2_UNSET || at[1] < at[0])
		return NO_STR;
	return str_between(subject.ptr + at[0], subject.ptr + at[1]);
}

static bool is_word(int c)
{
	return is_letter(c) || is_digit(c) || c == '_';
}

/*
 * Whether the pattern may have a | outside all groups, as a|b does and (a|b)c
 * does not. When unsure, it says true.
 */
static bool may_have_alternatives(struct str pattern)
{
	size_t depth = 0;

	if (!str_find(pattern, STR("|")))
		return false;
	for (struct cursor c = cursor_on(pattern); c.at < c.end; c.at++) {
		/*
		 * Within [...], \Q...\E or a comment, a parenthesis is only
		 * text, so the depth would be wrong.
		 */
		if (*c.at == '[' || consume(&c, "\\Q") || consume(&c, "\\c") ||
		    consume(&c, "(?") || consume(&c, "(*"))
			return true;
		if (*c.at == '\\')
			c.at++;
		else if (*c.at == '|' && !depth)
			return true;
		else
			depth +=
				(size_t)(*c.at == '(') - (size_t)(*c.at == ')');
	}
	return false;
}

struct str regex_literal_start(struct arena *arena, struct str pattern)
{
	struct buf start = { .arena = arena };
	struct cursor c = cursor_on(pattern);

	if (may_have_alternatives(pattern))
		return STR("");
	consume(&c, "^");
	while (c.at < c.end) {
		bool is_escaped = consume(&c, "\\");
		int byte = peek(&c);

		if (is_escaped ? byte <= 0 || !strchr(".[]\"-", byte)
			       : !is_word(byte) && byte != '-' && byte != '"')
			break;
		buf_putc(&start, *c.at++);
	}
	/* What follows may make the last character optional. */
	if (start.len && c.at < c.end &&
	    (strchr("?*{QE", *c.at) || str_starts(cursor_rest(&c), STR("(?#"))))
		start.len--;
	return buf_str(&start);
}

static bool has_group(struct arena *arena, const struct regex *regex,
		      struct str name)
{
	int64_t number;

	if (str_is_digits(name))
		return decimal_to_int(name, &number) &&
		       (size_t)number <= regex_group_count(regex);
	return pcre2_substring_number_from_name(
		       regex->code, (PCRE2_SPTR)arena_printf(
					    arena, "%.*s", STR_ARG(name))) > 0;
}

/*
 * Read the group name after a "$": 1, name or {name}. Empty if there is none.
 */
static struct str read_group(struct cursor *c)
{
	struct str name;

	if (!consume(c, "{"))
		return consume_while(c, is_digit(peek(c)) ? is_digit : is_word);
	name = consume_while(c, is_word);
	return consume(c, "}") ? name : STR("");
}

/* Check and copy what follows a backslash in a replacement. */
static int translate_escape(struct cursor *c, struct buf *out,
			    struct error *err)
{
	int next = peek(c);

	if (next <= 0 || next >= 0x80 ||
	    (is_letter(next) && !strchr("ULEulnrt", next)))
		return error_at(err, c->at - 1,
				"unknown escape; write \\\\ for a backslash");
	buf_putc(out, '\\');
	buf_putc(out, *c->at++);
	return 0;
}

/*
 * PCRE2 would check a replacement only when the pattern matches, and it does
 * not know \1. So check it here, and write each group as ${1}.
 */
struct str regex_replacement(struct arena *arena, const struct regex *regex,
			     struct str text, struct error *err)
{
	struct buf out = { .arena = arena };

	for (struct cursor c = cursor_on(text); c.at < c.end;) {
		const char *start = c.at;
		struct str group;

		if (consume(&c, "$$")) {
			buf_puts(&out, "$$");
			continue;
		}
		if (consume(&c, "$")) {
			group = read_group(&c);
		} else if (!consume(&c, "\\")) {
			buf_putc(&out, *c.at++);
			continue;
		} else if (is_digit(peek(&c))) {
			group = (struct str){ c.at++, 1 };
		} else if (translate_escape(&c, &out, err) < 0) {
			return NO_STR;
		} else {
			continue;
		}
		if (!group.len || !has_group(arena, regex, group)) {
			error_at(err, start,
				 "the regular expression has no such group; "
				 "write $$ for a dollar sign");
			return NO_STR;
		}
		buf_printf(&out, "${%.*s}", STR_ARG(group));
	}
	return buf_str(&out);
}

bool regex_replace(struct regex *regex, struct str subject,
		   struct str replacement, bool global, struct buf *out)
{
	uint32_t options = PCRE2_SUBSTITUTE_EXTENDED |
			   PCRE2_SUBSTITUTE_UNSET_EMPTY |
			   PCRE2_SUBSTITUTE_OVERFLOW_LENGTH |
			   (global ? PCRE2_SUBSTITUTE_GLOBAL : 0);
	PCRE2_SIZE size = subject.len + replacement.len + 1;
	int result = PCRE2_ERROR_NOMEMORY;

	/* When the room is too small, `size` becomes what is needed. */
	for (int try = 0; try < 2 && result == PCRE2_ERROR_NOMEMORY; try++) {
		if (try && size > MAX_ADDRESS_BYTES)
			return false;
		result = pcre2_substitute(
			regex->code, (PCRE2_SPTR)subject.ptr, subject.len, 0,
			options, regex->match, regex->limits,
			(PCRE2_SPTR)replacement.ptr, replacement.len,
			(PCRE2_UCHAR *)buf_reserve(out, size), &size);
	}
	if (result >= 0)
		out->len += size;
	return result >= 0;
}
