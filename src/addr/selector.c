/*
 * Matches addresses against selectors, and captures what the wildcards or
 * groups stand for.
 */

#include "addr/selector.h"

#include "addr/lex.h"
#include "addr/parse.h"
#include "base/unicode.h"

static size_t count_stars(struct str name)
{
	size_t count = 0;

	for (size_t i = 0; i < name.len; i++)
		count += name.ptr[i] == '*';
	return count;
}

size_t selector_key_capture(const struct selector *selector, size_t step)
{
	const struct addr *pattern = &selector->pattern;
	const struct module *module = pattern->module;
	size_t count = 0;

	for (size_t i = 0; i <= step && i < module->depth; i++)
		count += count_stars(module->steps[i].name) +
			 (module->steps[i].key.kind == KEY_ANY);
	if (step >= module->depth)
		count += count_stars(pattern->type) +
			 count_stars(pattern->name) +
			 (pattern->key.kind == KEY_ANY);
	return count;
}

int selector_parse(struct arena *arena, struct str text, bool is_regex,
		   struct selector *selector, struct error *err)
{
	*selector = (struct selector){ .text = text };
	if (is_regex) {
		selector->regex = regex_compile(arena, text, true, err);
		if (!selector->regex)
			return error_in_argument(err, "-E", text);
		selector->capture_count = regex_group_count(selector->regex);
		selector->literal_start = regex_literal_start(arena, text);
		return 0;
	}
	if (addr_parse_pattern(arena, text, &selector->pattern, err) < 0)
		return error_in_argument(err, "selector", text);
	selector->capture_count = selector_key_capture(selector, SIZE_MAX);
	if (selector->capture_count > MAX_CAPTURES) {
		error_at(err, text.ptr, "more than the limit of %d wildcards",
			 MAX_CAPTURES);
		return error_in_argument(err, "selector", text);
	}
	return 0;
}

struct capturer {
	struct arena *scratch;
	/* Where the next capture goes; NULL if the caller wants none. */
	struct capture *next;
};

static struct str after_last_star(struct str glob)
{
	const char *start = str_end(glob);

	while (start > glob.ptr && start[-1] != '*')
		start--;
	return str_between(start, str_end(glob));
}

/*
 * Match a name against a pattern with stars. Working from the right makes each
 * star greedy without backtracking: *_* on a_b_c captures "a_b" and "c".
 */
static bool match_name(struct capturer *c, struct str glob, struct str name)
{
	size_t stars = count_stars(glob);
	struct str piece = after_last_star(glob);

	if (!stars)
		return str_equal(glob, name);
	if (!str_ends(name, piece))
		return false;
	for (size_t star = stars; star-- > 0;) {
		const char *end = str_end(name) - piece.len;

		glob.len -= piece.len + 1;
		name.len -= piece.len;
		piece = after_last_star(glob);
		if (!star && name.len > piece.len)
			name.len = piece.len;
		while (name.len > piece.len && !str_ends(name, piece))
			name.len--;
		if (!str_ends(name, piece))
			return false;
		if (c->next)
			c->next[star] = (struct capture){
				STRING_KEY(str_between(str_end(name), end)),
				false
			};
	}
	if (c->next)
		c->next += stars;
	return true;
}

/* [*] matches any key, but not a missing one. No key matches all instances. */
static bool match_key(struct capturer *c, struct key wanted, struct key key)
{
	if (wanted.kind == KEY_ANY && key.kind != KEY_NONE) {
		if (c->next)
			*c->next++ = (struct capture){ key, true };
		return true;
	}
	/* A stored key need not be in NFC; a parsed one always is. */
	if (wanted.kind == KEY_STRING && key.kind == KEY_STRING)
		key.text = unicode_nfc(c->scratch, key.text);
	return wanted.kind == KEY_NONE || key_equal(wanted, key);
}

static bool match_modules(struct capturer *c, const struct module *pattern,
			  const struct module *module)
{
	for (size_t i = 0; i < pattern->depth; i++)
		if (i == module->depth ||
		    !match_name(c, pattern->steps[i].name,
				module->steps[i].name) ||
		    !match_key(c, pattern->steps[i].key, module->steps[i].key))
			return false;
	return true;
}

/*
 * A group inside the quotes of a printed key may hold escapes, such as \".
 * Return the text that they stand for, or the group as it is if it cannot be
 * decoded.
 */
static struct str unescape_group(struct arena *scratch, struct str printed,
				 struct str group)
{
	struct error ignored = { .arena = scratch };
	struct lexer lexer = { .arena = scratch, .err = &ignored };
	bool quoted = false;
	struct key key;

	for (const char *at = printed.ptr; at < group.ptr; at++) {
		if (*at == '"')
			quoted = !quoted;
		else if (*at == '\\')
			at++;
	}
	if (!quoted)
		return group;
	lexer.c = cursor_on(str_printf(scratch, "[\"%.*s\"]", STR_ARG(group)));
	if (lex_key(&lexer, &key) < 0 || lex_peek(&lexer) >= 0)
		return group;
	return key.text;
}

static int match_regex(const struct selector *selector, struct capturer *c,
		       const struct addr *addr, struct error *err)
{
	struct str printed = addr_str(c->scratch, addr);
	int found = regex_match(selector->regex, printed);

	if (found < 0)
		return error_refuse(err,
				    "-E '%.*s' passes the limit of work on %s; "
				    "simplify the regular expression",
				    STR_ARG(selector->text), printed.ptr);
	for (size_t n = 1; found && c->next && n <= selector->capture_count;
	     n++) {
		struct str group = regex_group(selector->regex, printed, n);

		group = group.ptr ? unescape_group(c->scratch, printed, group)
				  : STR("");
		*c->next++ = (struct capture){ STRING_KEY(group), false };
	}
	return found;
}

int selector_match(const struct selector *selector, struct arena *scratch,
		   const struct addr *addr, struct captures *captures,
		   struct error *err)
{
	struct capturer c = { scratch, captures ? captures->items : NULL };
	const struct addr *pattern = &selector->pattern;

	if (selector->regex)
		return match_regex(selector, &c, addr, err);
	if (pattern->mode != addr->mode ||
	    pattern->module->depth != addr->module->depth ||
	    !match_modules(&c, pattern->module, addr->module))
		return 0;
	return addr->mode == MODE_MODULE ||
	       (match_name(&c, pattern->type, addr->type) &&
		match_name(&c, pattern->name, addr->name) &&
		match_key(&c, pattern->key, addr->key));
}

int selector_covers(const struct selector *selector, struct arena *scratch,
		    const struct addr *addr, struct error *err)
{
	if (selects_modules(selector))
		return match_modules(&(struct capturer){ scratch, NULL },
				     selector->pattern.module, addr->module);
	return selector_match(selector, scratch, addr, NULL, err);
}

struct selector selector_without_keys(struct arena *arena,
				      const struct selector *selector)
{
	const struct module *module = selector->pattern.module;
	struct selector keyless = *selector;
	struct step *steps;

	if (selector->regex)
		return keyless;
	steps = arena_copy(arena, module->steps,
			   module->depth * sizeof(*steps));
	for (size_t i = 0; i < module->depth; i++)
		steps[i].key = NO_KEY;
	keyless.pattern.module = module_make(arena, steps, module->depth);
	keyless.pattern.key = NO_KEY;
	return keyless;
}
