/*
 * Decides what may be shown, in two passes. The first flags the values that a
 * mark or a name shows to be secret, and remembers their texts. The second
 * clears each other value, unless it holds one of those texts or looks like a
 * secret itself.
 */

#include "value/secrets.h"

#include "base/base64.h"
#include "value/marks.h"
#include "value/secret_names.h"
#include "value/secret_text.h"

/* JSON text inside JSON text has its escapes escaped, and so on. */
#define MAX_ESCAPE_LAYERS 4

struct secrets *secrets_new(struct arena *arena)
{
	struct secrets *secrets = NEW(arena, struct secrets, 1);

	secrets->texts.arena = arena;
	return secrets;
}

static void remember(struct secrets *secrets, struct str text)
{
	if (text.len)
		*lexicon_at(&secrets->texts, text) = secrets;
}

/*
 * Remember a secret that was found inside a text, such as a URL's password. A
 * short one may be an ordinary word, so its copies are not sought.
 */
static void remember_piece(void *secrets, struct str piece)
{
	if (piece.len >= LEXICON_SHORTEST)
		remember(secrets, piece);
}

static bool can_be_copied(const struct json *value)
{
	return value->kind == JSON_STRING || value->kind == JSON_NUMBER;
}

static void remember_flagged(struct secrets *secrets, const struct json *value,
			     bool with_pieces)
{
	if (can_be_copied(value) && value->flags & VALUE_SECRET &&
	    !(value->flags & VALUE_REFERENCE))
		remember(secrets, value->text);
	if (with_pieces && !text_is_bare(json_string(value)))
		text_gives_secret_away(value->text, remember_piece, secrets);
	JSON_EACH (m, value)
		remember_flagged(secrets, m, with_pieces);
}

static void flag_originals(struct arena *scratch,
			   const struct value_source *source, struct json *root)
{
	flag_named(scratch, root, source->resource_type);
	flag_marked(scratch, source, root);
}

void secrets_gather(struct secrets *secrets, struct arena *scratch,
		    const struct value_source *source, struct json *root)
{
	flag_originals(scratch, source, root);
	remember_flagged(secrets, root, true);
}

void secrets_gather_marked(struct secrets *secrets, struct arena *scratch,
			   const struct value_source *source)
{
	struct json *root = value_parse(scratch, source);

	flag_marked(scratch, source, root);
	remember_flagged(secrets, root, false);
}

struct judge {
	struct arena *scratch;
	const struct secrets *own, *others; /* either may be NULL */
};

/*
 * Whether `text` holds a secret. If the search gives up, assume that it does.
 */
static bool holds_any(const struct secrets *secrets, struct str text)
{
	struct lexicon_search search = { .text = text };

	if (!secrets || lexicon_is_empty(&secrets->texts))
		return false;
	if (text.len < LEXICON_SHORTEST)
		return lexicon_get(&secrets->texts, text) != NULL;
	search.lexicon = &secrets->texts;
	return lexicon_next(&search) || search.gave_up;
}

static bool holds_copy(const struct judge *judge, struct str text)
{
	return text.len &&
	       (holds_any(judge->own, text) || holds_any(judge->others, text));
}

/* Whether `text` has a secret, even behind URL or JSON escapes or base64. */
static bool is_secret_text(const struct judge *judge, struct str text)
{
	struct arena *scratch = judge->scratch;

	if (holds_copy(judge, base64_text(scratch, text)))
		return true;
	if (text_is_bare(text))
		return holds_copy(judge, text);
	if (holds_copy(judge, undo_percents(scratch, text, false)) ||
	    holds_copy(judge, undo_percents(scratch, text, true)))
		return true;
	for (int layer = 0; text.len && layer <= MAX_ESCAPE_LAYERS; layer++) {
		if (holds_copy(judge, text) ||
		    text_gives_secret_away(text, NULL, NULL))
			return true;
		text = undo_backslashes(scratch, text);
	}
	return false;
}

/*
 * Whether a member's name is a secret. The names of top-level attributes are
 * the provider's, and safe; the keys of a map may be anything.
 */
static bool is_secret_key(const struct judge *judge, const struct json *parent,
			  struct str name, bool is_root)
{
	if (parent->flags & VALUE_FLAT)
		str_cut(&name, '.');
	else if (is_root)
		return false;
	return name.len && is_secret_text(judge, name);
}

/* Clear the members of `parent` that may be shown. Return whether any may. */
static bool clear_members(const struct judge *judge, struct json *parent,
			  bool is_root)
{
	bool any = false;

	JSON_EACH (m, parent) {
		if (m->flags & VALUE_SECRET ||
		    (can_be_copied(m) && is_secret_text(judge, m->text)))
			continue;
		/*
		 * If all the values of a map are secret, it may be the copy of
		 * a secret map, so its keys stay hidden too.
		 */
		if (m->child && !clear_members(judge, m, false))
			continue;
		m->flags |= VALUE_CLEARED;
		any = true;
	}
	for (struct json *m = parent->child; (any || is_root) && m; m = m->next)
		if (!is_secret_key(judge, parent, m->name, is_root))
			m->flags |= VALUE_NAME_CLEARED;
	return any;
}

void secrets_clear(const struct secrets *others, struct arena *scratch,
		   const struct value_source *source, struct json *root)
{
	struct secrets own = { .texts = { .arena = scratch } };

	flag_originals(scratch, source, root);
	if (root->flags & VALUE_SECRET)
		return;
	remember_flagged(&own, root, false);
	clear_members(&(struct judge){ scratch, &own, others }, root, true);
	root->flags |= VALUE_CLEARED;
}

static bool may_have_escapes(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (text.ptr[i] == '\\' || text.ptr[i] == '%' ||
		    text.ptr[i] == '+')
			return true;
	return false;
}

bool secrets_surely_clear(const struct secrets *others, struct arena *scratch,
			  const struct value_source *source,
			  const struct json *scalar)
{
	struct str text = scalar->text;

	if (!can_be_copied(scalar) || !text.len || may_have_escapes(text) ||
	    !source->noticed || base64_text(scratch, text).len)
		return false;
	return !has_marks(source) &&
	       !type_holds_secret(source->resource_type) &&
	       !is_secret_text(&(struct judge){ scratch, NULL, others },
			       text) &&
	       !may_name_part_of(source->noticed, text);
}
