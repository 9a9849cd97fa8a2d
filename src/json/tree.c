/* Builds trees from scanned JSON, and writes them in a canonical form. */

#include "json/tree.h"

#include "base/decimal.h"
#include "base/unicode.h"
#include "base/vec.h"
#include "json/text.h"
#include "json/window.h"

/* A parser of text that yajl has accepted, so it checks for no errors. */
struct builder {
	struct arena *arena;
	const char *at, *end;
};

static void skip_to_token(struct builder *b)
{
	while (is_space(*b->at) || *b->at == ',' || *b->at == ':')
		b->at = skip_indentation(b->at + 1, b->end);
}

/*
 * The first quote or backslash from `at` on. In a scanned string there is one.
 */
static const char *skip_plain_text(const char *at, const char *end)
{
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	for (; end - at >= 8; at += 8) {
		uint64_t word = word_at(at);
		/*
		 * The XOR makes a matching byte zero, and subtracting 1 then
		 * sets its top bit. `~word` rules out non-ASCII.
		 */
		uint64_t found = (((word ^ EACH_BYTE('"')) - EACH_BYTE(1)) |
				  ((word ^ EACH_BYTE('\\')) - EACH_BYTE(1))) &
				 ~word & EACH_BYTE(0x80);

		if (found)
			return at + __builtin_ctzll(found) / 8;
	}
#endif
	while (at < end && *at != '"' && *at != '\\')
		at++;
	return at;
}

static struct str take_string(struct builder *b)
{
	const char *start = b->at, *at = skip_plain_text(start + 1, b->end);
	bool has_escapes = *at != '"';

	while (*at != '"')
		at = skip_plain_text(at + 2, b->end);
	b->at = at + 1;
	return has_escapes ? json_decode(b->arena, str_between(start, b->at))
			   : str_between(start + 1, at);
}

static bool is_literal_byte(int c)
{
	return is_letter(c) || is_digit(c) || c == '.' || c == '-' || c == '+';
}

static struct json *take_value(struct builder *b);

static void take_members(struct builder *b, struct json *container)
{
	struct json **link = &container->child;

	b->at++;
	for (skip_to_token(b); *b->at != '}' && *b->at != ']';
	     skip_to_token(b)) {
		struct str name = NO_STR;

		if (container->kind == JSON_OBJECT) {
			name = take_string(b);
			skip_to_token(b);
		}
		*link = take_value(b);
		(*link)->name = name;
		link = &(*link)->next;
	}
	b->at++;
}

static struct json *take_value(struct builder *b)
{
	const char *start = b->at;
	struct json blank = { .kind = json_kind_of((struct str){ start, 1 }) };
	struct json *value = arena_copy(b->arena, &blank, sizeof(blank));

	if (value->kind == JSON_STRING) {
		value->text = take_string(b);
		return value;
	}
	if (json_is_container(value))
		take_members(b, value);
	else
		while (b->at < b->end && is_literal_byte(*b->at))
			b->at++;
	value->text = str_between(start, b->at);
	return value;
}

struct json *json_expand(struct arena *arena, struct str raw)
{
	struct builder builder = { arena, raw.ptr, str_end(raw) };

	return raw.len ? take_value(&builder) : NULL;
}

/* Collects the top-level values while json_parse() scans a text. */
struct sequence {
	struct arena *arena;
	struct json **link;
};

static enum json_step on_open(void *context, const char *bracket)
{
	(void)context;
	(void)bracket;
	return JSON_SKIP;
}

static enum json_step on_value(void *context, struct str raw)
{
	struct sequence *sequence = context;

	*sequence->link = json_expand(sequence->arena, raw);
	if (*sequence->link)
		sequence->link = &(*sequence->link)->next;
	return JSON_GO_ON;
}

struct json *json_parse(struct arena *arena, struct str text, struct error *err)
{
	static const struct json_visitor visitor = { .open = on_open,
						     .value = on_value };
	struct json *first = NULL;
	struct sequence sequence = { arena, &first };

	return json_scan(text, &visitor, &sequence, err) < 0 ? NULL : first;
}

size_t json_count(const struct json *value)
{
	size_t count = 0;

	for (value = json_first(value); value; value = value->next)
		count++;
	return count;
}

struct json *json_get(const struct json *object, struct str name)
{
	struct json *found = NULL;

	if (json_kind(object) == JSON_OBJECT)
		JSON_EACH (m, object)
			if (str_equal(m->name, name))
				found = m;
	return found;
}

/* A member and its original position, which keeps the sort stable. */
struct numbered {
	struct json *member;
	size_t position;
};

static int compare_members(const void *left, const void *right)
{
	const struct numbered *a = left, *b = right;
	int order = str_compare(a->member->name, b->member->name);

	return order ? order : ORDER(a->position, b->position);
}

void json_sort_members(struct arena *arena, struct json *object)
{
	VEC(struct numbered) all = { 0 };
	struct json *m = object->child;

	while (m && m->next && str_compare(m->name, m->next->name) < 0)
		m = m->next;
	if (!m || !m->next)
		return;
	for (m = object->child; m; m = m->next)
		VEC_ADD(arena, all, (struct numbered){ m, all.count });
	VEC_SORT(all, compare_members);
	object->child = NULL;
	for (size_t i = all.count; i-- > 0;) {
		m = all.items[i].member;
		if (object->child && str_equal(m->name, object->child->name))
			continue;
		m->next = object->child;
		object->child = m;
	}
}

/*
 * json_quote() would turn every invalid byte into U+FFFD, and so make different
 * strings equal. Write such a string in hexadecimal.
 */
static void add_canonical_string(struct buf *out, struct str text)
{
	if (unicode_is_valid(text)) {
		json_quote(out, text);
		return;
	}
	buf_puts(out, "\"\\uFFFD");
	for (size_t i = 0; i < text.len; i++)
		buf_printf(out, "%02x", (unsigned char)text.ptr[i]);
	buf_putc(out, '"');
}

void json_write_sorted(struct buf *out, struct arena *scratch,
		       struct json *value,
		       void (*quote)(struct buf *, struct str))
{
	bool object = json_kind(value) == JSON_OBJECT;

	if (!json_is_container(value)) {
		if (json_kind(value) == JSON_STRING)
			quote(out, value->text);
		else if (json_kind(value) == JSON_NUMBER)
			decimal_normalize(out, value->text);
		else
			buf_add(out, value ? value->text : STR("null"));
		return;
	}
	if (object)
		json_sort_members(scratch, value);
	buf_putc(out, object ? '{' : '[');
	JSON_EACH (m, value) {
		json_separate(out);
		if (object) {
			quote(out, m->name);
			buf_putc(out, ':');
		}
		json_write_sorted(out, scratch, m, quote);
	}
	buf_putc(out, object ? '}' : ']');
}

void json_canonical(struct buf *out, struct arena *scratch, struct json *value)
{
	json_write_sorted(out, scratch, value, add_canonical_string);
}

bool json_holds_true(const struct json *value)
{
	const struct json *part = json_first(value);

	while (part && !json_holds_true(part))
		part = part->next;
	return part || json_is_true(value);
}
