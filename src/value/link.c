/* Keeps an index of objects' ids and names, and finds them in other values. */

#include "value/link.h"

#include "base/unicode.h"
#include "value/naming.h"
#include "value/secret_text.h"
#include "value/walk.h"

/* A search gives at most this many spellings of one handle. */
#define MAX_LETTER_CASES 16

/* These join the words of one name. */
#define JOINERS "-_."

const char *const id_attributes[] = { "id", "arn", "self_link", "email", NULL };

bool is_placeholder_id(struct str id)
{
	static const char *const placeholders[] = {
		"none", "static", "-", "0", "id", "null", "placeholder", NULL
	};

	return !id.len || str_among(id, placeholders);
}

/* Whether the last word suggests a generated value, as in private_ip. */
static bool is_address_name(struct str name)
{
	static const char *const words[] = { "arn",  "dns",    "endpoint",
					     "fqdn", "hex",    "hostname",
					     "ip",   "result", "uri",
					     "url",  NULL };

	return str_among(take_last_word(&name), words);
}

enum handle_rank handle_rank(struct str resource_type, struct str path,
			     struct str value)
{
	if (is_placeholder_id(value) || value.len > MAX_HANDLE_BYTES)
		return HANDLE_NONE;
	if (str_among(path, id_attributes))
		return HANDLE_ID;
	if (naming_rank(resource_type, path) < NAMING_RANKS)
		return HANDLE_NAME;
	if (str_find(path, STR(".")))
		return HANDLE_NONE;
	if (is_address_name(path) || str_ends(path, STR("_id")) ||
	    looks_generated(value))
		return HANDLE_GENERATED;
	return HANDLE_NONE;
}

struct handles *handles_new(struct arena *arena)
{
	struct handles *handles = NEW(arena, struct handles, 1);

	handles->folded.arena = handles->by_case.arena = arena;
	return handles;
}

/* Find the handle with exactly this text, or make one without owners. */
static struct handle *handle_at(struct handles *handles, struct arena *scratch,
				struct str text)
{
	struct arena *arena = handles->folded.arena;
	void **place =
		lexicon_at(&handles->folded, unicode_lower(scratch, text));
	struct handle *first = *place, *handle;

	if (first && str_equal(first->text, text))
		return first;
	if (first)
		place = map_at(&handles->by_case, text);
	if (*place)
		return *place;
	*place = handle = NEW(arena, struct handle, 1);
	handle->text = str_copy(arena, text);
	handle->rank = HANDLE_NONE;
	if (first) {
		handle->other_case = first->other_case;
		first->other_case = handle;
	}
	return handle;
}

void handles_add(struct handles *handles, struct arena *scratch,
		 struct str text, struct owner owner)
{
	struct handle *handle;
	struct owner *last;

	if (owner.rank == HANDLE_NONE || is_placeholder_id(text))
		return;
	handle = handle_at(handles, scratch, text);
	if (owner.rank == HANDLE_GENERATED && handle->rank < HANDLE_GENERATED)
		return;
	if (owner.rank < HANDLE_GENERATED && handle->rank == HANDLE_GENERATED)
		handle->owners.count = 0;
	if (owner.rank < handle->rank)
		handle->rank = owner.rank;
	last = handle->owners.count
		       ? &handle->owners.items[handle->owners.count - 1]
		       : NULL;
	if (!last || last->object != owner.object)
		VEC_ADD(handles->folded.arena, handle->owners, owner);
	else if (owner.rank < last->rank)
		last->rank = owner.rank;
}

struct collector {
	struct handles *handles;
	struct arena *scratch;
	struct str resource_type;
	const void *object;
	struct buf path;
};

static bool collect(void *context, const struct trail *trail)
{
	struct collector *c = context;
	struct str text = json_string(trail->value);

	if (text.len) {
		struct owner owner = { .object = c->object };

		c->path.len = 0;
		trail_format_private(&c->path, trail);
		owner.rank =
			handle_rank(c->resource_type, buf_str(&c->path), text);
		handles_add(c->handles, c->scratch, text, owner);
	}
	return trail->length < MAX_NAMING_PATH_BYTES;
}

void handles_add_all(struct handles *handles, struct arena *scratch,
		     struct str resource_type, struct json *root,
		     const void *object)
{
	struct collector c = {
		handles, scratch, resource_type, object, { .arena = scratch }
	};

	value_walk(&(struct trail){ .value = root }, collect, &c);
}

const struct handle *handles_find(const struct handles *handles,
				  struct arena *scratch, struct str text)
{
	const struct handle *first =
		lexicon_get(&handles->folded, unicode_lower(scratch, text));

	if (!first || !first->other_case || str_equal(first->text, text))
		return first;
	return map_get(&handles->by_case, text);
}

/* Add `handle` and its other spellings. Names count only as the entire text. */
static void add_every_case(struct arena *scratch, struct held *held,
			   const struct handle *handle)
{
	for (size_t count = 0; handle && count < MAX_LETTER_CASES; count++) {
		if (held->is_whole || handle->rank != HANDLE_NAME)
			VEC_ADD(scratch, *held, handle);
		handle = handle->other_case;
	}
	held->is_unsure |= handle != NULL;
}

static bool is_name_byte(int c)
{
	return is_letter(c) || is_digit(c) || c >= 0x80 ||
	       (c && strchr(JOINERS, c));
}

/*
 * The lexicon does not search for short handles, so look up each short part of
 * the text separately. Otherwise s3://logs/assets/ would link to the bucket
 * "assets", but not to "logs".
 */
static void add_short_parts(const struct handles *handles,
			    struct arena *scratch, struct str text,
			    struct held *held)
{
	for (struct cursor c = cursor_on(text); c.at < c.end;
	     c.at += c.at < c.end) {
		struct str part = consume_while(&c, is_name_byte);

		if (part.len && part.len < LEXICON_SHORTEST &&
		    part.len < text.len && !str_is_digits(part))
			add_every_case(scratch, held,
				       lexicon_get(&handles->folded, part));
	}
}

struct held handles_held(const struct handles *handles, struct arena *scratch,
			 struct str text, enum holding holding)
{
	struct lexicon_search search = { &handles->folded, .only_parts = true };
	struct held held = { .is_whole = holding < HOLDS_AS_PART };
	const struct handle *handle;

	if (holding == HOLDS_AS_IS) {
		handle = handles_find(handles, scratch, text);
		if (handle)
			VEC_ADD(scratch, held, handle);
		return held;
	}
	/* jsonencode() writes the "<", ">" and "&" of a password as escapes. */
	if (!held.is_whole && str_find(text, STR("\\u00")))
		text = undo_backslashes(scratch, text);
	search.text = unicode_lower(scratch, text);
	if (holding == HOLDS_IN_ANY_CASE) {
		add_every_case(scratch, &held,
			       lexicon_get(&handles->folded, search.text));
		return held;
	}
	search.joiners = holding == HOLDS_AS_PART ? JOINERS : "";
	while ((handle = lexicon_next(&search)))
		add_every_case(scratch, &held, handle);
	if (holding == HOLDS_AS_PART)
		add_short_parts(handles, scratch, search.text, &held);
	held.is_unsure |= search.gave_up;
	return held;
}
