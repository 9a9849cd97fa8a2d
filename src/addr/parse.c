/* Parses the addresses of resources, modules and provider configurations. */

#include "addr/parse.h"

#include "addr/lex.h"
#include "base/bounds.h"
#include "base/decimal.h"
#include "base/unicode.h"
#include "base/vec.h"
#include "json/scan.h"
#include "json/text.h"

/* Read a dot and a name. */
static int expect_name(struct lexer *lexer, struct str *name)
{
	if (lex_peek(lexer) == '[')
		return error_at(
			lexer->err, lexer->c.at,
			"a key cannot go here; expected a dot and a name");
	if (!lex_consume(lexer, "."))
		return error_at(lexer->err, lexer->c.at,
				"an address needs a type and a name, as in "
				"aws_instance.web or module.app");
	*name = lex_name(lexer);
	if (!name->len)
		return error_at(lexer->err, name->ptr,
				"expected a name after the dot");
	return 0;
}

/*
 * Read any number of module.NAME[KEY] steps. `word` gets the name that follows
 * them, such as "data" or a resource type, and is absent if there is none.
 */
static int parse_modules(struct lexer *lexer, const struct module **module,
			 struct str *word)
{
	VEC(struct step) steps = { 0 };

	*word = lex_name(lexer);
	if (!word->len)
		return error_at(lexer->err, word->ptr,
				"an address starts with a name, as in "
				"aws_instance.web or module.app");
	while (str_is(*word, "module")) {
		struct step step;

		if (steps.count == MAX_MODULE_DEPTH)
			return error_at(lexer->err, word->ptr,
					"modules are nested deeper than the "
					"limit of %d",
					MAX_MODULE_DEPTH);
		if (expect_name(lexer, &step.name) < 0 ||
		    lex_key(lexer, &step.key) < 0)
			return -1;
		VEC_ADD(lexer->arena, steps, step);
		*word = NO_STR;
		if (lex_peek(lexer) == '.' && expect_name(lexer, word) < 0)
			return -1;
	}
	*module = module_make(lexer->arena, steps.items, steps.count);
	return 0;
}

/* Whether Terraform keeps `word` for references such as var.x. */
static bool is_reserved(struct str word)
{
	static const char *const reserved[] = {
		"count",     "each", "local",	 "path", "self",
		"terraform", "var",  "template", "lazy", "arg"
	};

	for (size_t i = 0; i < COUNT_OF(reserved); i++)
		if (word.ptr[0] == reserved[i][0] && str_is(word, reserved[i]))
			return true;
	return false;
}

/*
 * Read the rest of [data. | ephemeral. | resource.]TYPE.NAME, whose first
 * `word` has been read. The key may be [KEY] or the legacy .0.
 */
static int parse_resource(struct lexer *lexer, struct str word,
			  struct addr *addr)
{
	struct lexer ahead;

	addr->mode = mode_from_name(word);
	addr->type = word;
	if (addr->mode == MODE_DATA || addr->mode == MODE_EPHEMERAL ||
	    str_is(word, "resource")) {
		if (expect_name(lexer, &addr->type) < 0)
			return -1;
	} else if (is_reserved(word)) {
		return error_at(lexer->err, word.ptr,
				"this word is reserved; if it is a resource "
				"type, put \"resource.\" before it");
	}
	if (addr->mode == MODE_MODULE)
		addr->mode = MODE_MANAGED;
	if (expect_name(lexer, &addr->name) < 0)
		return -1;
	ahead = *lexer;
	if (!lex_consume(&ahead, ".") || !is_digit(lex_peek(&ahead)))
		return lex_key(lexer, &addr->key);
	*lexer = ahead;
	return lex_index(lexer, &addr->key);
}

static int parse(struct lexer *lexer, struct addr *addr)
{
	struct str word;

	*addr = addr_of_module(&root_module);
	if (cursor_rest(&lexer->c).len > MAX_ADDRESS_BYTES)
		return error_at(
			lexer->err, lexer->c.at,
			"the address is longer than the limit of %d bytes",
			MAX_ADDRESS_BYTES);
	if (parse_modules(lexer, &addr->module, &word) < 0 ||
	    (word.len && parse_resource(lexer, word, addr) < 0))
		return -1;
	if (lex_peek(lexer) >= 0)
		return error_at(
			lexer->err, lexer->c.at,
			"the address ends before this; remove the rest");
	return 0;
}

int addr_parse(struct arena *arena, struct str text, struct addr *addr,
	       struct error *err)
{
	return parse(&(struct lexer){ cursor_on(text), arena, err, false },
		     addr);
}

int addr_parse_pattern(struct arena *arena, struct str text, struct addr *addr,
		       struct error *err)
{
	return parse(&(struct lexer){ cursor_on(text), arena, err, true },
		     addr);
}

int addr_parse_json(struct arena *arena, struct str raw, const char *what,
		    struct addr *addr, struct error *err)
{
	struct str text = json_string_of(arena, raw);

	if (!text.ptr)
		return error_at(err, raw.ptr,
				"%s must be an address in a string", what);
	if (addr_parse(arena, text, addr, err) < 0)
		return error_prefix(err, raw.ptr, what);
	return 0;
}

int key_from_json(struct arena *arena, struct str raw, struct key *key,
		  struct error *err)
{
	enum json_kind kind = json_kind_of(raw);

	*key = NO_KEY;
	if (kind == JSON_ABSENT || kind == JSON_NULL)
		return 0;
	if (kind == JSON_NUMBER && decimal_to_int(raw, &key->index)) {
		key->kind = KEY_INT;
		return 0;
	}
	if (kind != JSON_STRING)
		return error_at(
			err, raw.ptr,
			"a key must be a whole number, a string or null");
	*key = STRING_KEY(json_decode(arena, raw));
	if (key->text.len > MAX_KEY_BYTES)
		return error_at(err, raw.ptr,
				"the key is longer than the limit of %d bytes",
				MAX_KEY_BYTES);
	if (!unicode_is_valid(key->text))
		return error_at(err, raw.ptr,
				"the key is not valid Unicode; correct its "
				"bytes or its \\u escapes");
	return 0;
}

bool provider_parse(struct arena *arena, struct str text,
		    struct provider *provider)
{
	struct error ignored = { .arena = arena };
	struct lexer lexer = { cursor_on(text), arena, &ignored, false };
	struct key source;
	struct str word;

	*provider = (struct provider){ .module = &root_module };
	if (text.len > MAX_ADDRESS_BYTES ||
	    parse_modules(&lexer, &provider->module, &word) < 0 ||
	    !str_is(word, "provider") || lex_key(&lexer, &source) < 0)
		return false;
	provider->local = str_between(word.ptr, str_end(text));
	for (size_t i = 0; i < provider->module->depth; i++)
		if (provider->module->steps[i].key.kind != KEY_NONE)
			return false;
	if (source.kind == KEY_STRING)
		provider->source = source.text;
	else if (source.kind != KEY_NONE ||
		 expect_name(&lexer, &provider->source) < 0)
		return false;
	if (lex_peek(&lexer) == '.' &&
	    expect_name(&lexer, &provider->alias) < 0)
		return false;
	return provider->source.len && lex_key(&lexer, &provider->key) == 0 &&
	       lex_peek(&lexer) < 0;
}
