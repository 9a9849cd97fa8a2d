/* Parses the arguments of a rule, and checks all that needs no state. */

#include "rule/rule.h"

#include "base/decimal.h"
#include "base/map.h"
#include "base/unicode.h"
#include "json/tree.h"

static int parse_key_array(struct arena *arena, struct str text,
			   struct rule *rule, struct error *err)
{
	const struct json *array = json_parse(arena, text, err);

	if (!array)
		return -1;
	if (array->next)
		return error_at(
			err, str_end(array->text),
			"expected one JSON array, and nothing after it");
	JSON_EACH (item, array) {
		struct str key = value_private_text(arena, item);

		if (!key.ptr || !unicode_is_valid(key))
			return error_at(err, text.ptr,
					"item %zu is not a string; give a flat "
					"list, such as [\"a\",\"b\"]",
					rule->keys.count);
		VEC_ADD(arena, rule->keys, unicode_nfc(arena, key));
	}
	return 0;
}

static bool has_outer_quote(struct str key)
{
	const struct str quotes[] = { STR("\""),     STR("'"),
				      STR("\u2018"), STR("\u2019"),
				      STR("\u201c"), STR("\u201d") };

	for (size_t i = 0; i < COUNT_OF(quotes); i++)
		if (str_starts(key, quotes[i]) || str_ends(key, quotes[i]))
			return true;
	return false;
}

/* --keys is either a,b,c or a JSON array such as ["a","b","c"]. */
static int parse_keys(struct arena *arena, struct str text, struct rule *rule,
		      struct error *err)
{
	rule->has_keys = true;
	if (str_starts(str_trim(text), STR("[")))
		return parse_key_array(arena, text, rule, err);
	if (str_is(str_trim(text), "null"))
		return error_at(
			err, text.ptr,
			"null is what jq prints for a missing list; for the key \"null\", write [\"null\"]");
	for (struct str rest = text; rest.ptr;) {
		struct str key = str_trim(str_cut(&rest, ','));

		if (!key.len || !unicode_is_valid(key))
			return error_at(err, key.ptr,
					"expected a key in UTF-8; write a,b,c, "
					"or a JSON array for an empty key");
		if (has_outer_quote(key))
			return error_at(
				err, key.ptr,
				"this quote would be part of the key; write a,b "
				"or a JSON array, such as [\"a\",\"b\"]");
		VEC_ADD(arena, rule->keys, unicode_nfc(arena, key));
	}
	return 0;
}

/*
 * The template with each placeholder replaced by valid text of the same length,
 * so that an error has the same column in both: t.{name}[{@index}] gives
 * t.xxxxxx[00000000]. NO_STR if a regular expression's capture stands outside
 * brackets, since that may bring dots and brackets of its own.
 */
static struct str sample_address(struct arena *arena,
				 const struct key_template *template)
{
	char *sample =
		arena_copy(arena, template->text.ptr, template->text.len);

	VEC_EACH_PTR (const struct part *part, template->parts) {
		char *at = sample + (part->source.ptr - template->text.ptr);

		if (part->kind == PART_CAPTURE && template->selector->regex &&
		    part->place == IN_NAME)
			return NO_STR;
		if (part->kind != PART_TEXT)
			memset(at, part->place == IN_BRACKET ? '0' : 'x',
			       part->source.len);
	}
	return (struct str){ sample, template->text.len };
}

/* Check that --to has the form of an address, with room for the rule's key. */
static int check_target(struct arena *arena, const struct rule *rule,
			struct error *err)
{
	struct str text = rule->to->text,
		   sample = sample_address(arena, rule->to);
	struct addr addr;

	if (!sample.ptr)
		return 0;
	if (addr_parse(arena, sample, &addr, err) < 0) {
		struct message *message = &err->errors.kept[0];

		message->at = text.ptr + (message->at - sample.ptr);
		return -1;
	}
	if (rule_makes_key(rule) && addr_last_key(&addr).kind != KEY_NONE &&
	    !template_has(rule->to, PART_KEY))
		return error_at(err, str_end(text) - 1,
				"this key leaves no place for the one that the "
				"rule makes; drop it, or use {@key}");
	return 0;
}

/* Parse --like and --via. */
static int parse_follower(struct arena *arena, const struct rule_text *text,
			  struct rule *rule, struct error *err)
{
	struct selector *like = NEW(arena, struct selector, 1);
	struct subject_path *via = NEW(arena, struct subject_path, 1);
	struct path path;

	rule->like = like;
	if (selector_parse(arena, str_from(text->like), text->like_is_regex,
			   like, err) < 0)
		return -1;
	if (!text->via)
		return 0;
	rule->via = via;
	if (path_parse_whole(arena, str_from(text->via), &path, err) < 0 ||
	    subject_path_from(arena, &path, selects_modules(&rule->selector),
			      via, err) < 0)
		return error_in_argument(err, "--via", str_from(text->via));
	return 0;
}

static int compare_indexes(const void *left, const void *right)
{
	return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static int parse_indexes(struct arena *arena, struct str text,
			 struct rule *rule, struct error *err)
{
	bool takes_several = rule->shift == SHIFT_DROP;
	struct map seen = { .arena = arena };

	for (struct str rest = text; rest.ptr;) {
		struct str word =
			str_trim(str_cut(&rest, takes_several ? ',' : '\0'));
		int64_t index;

		if (!str_is_digits(word) || !decimal_to_int(word, &index))
			return error_at(
				err, word.ptr,
				takes_several
					? "expected indexes, counted from 0, such as 1 or 1,3"
					: "expected one index, counted from 0");
		if (!map_add(&seen, BYTES_OF(index)))
			return error_at(
				err, word.ptr,
				"this index is there twice; give each once");
		VEC_ADD(arena, rule->shift_at, index);
	}
	VEC_SORT(rule->shift_at, compare_indexes);
	return 0;
}

static int parse_shift(struct arena *arena, const struct rule_text *text,
		       struct rule *rule, struct error *err)
{
	const char *option = text->drop ? "--drop" : "--insert";
	struct str index = str_from(text->drop ? text->drop : text->insert);
	const struct selector *selector = &rule->selector;
	enum key_kind spelled =
		selector->regex ? KEY_NONE
				: addr_last_key(&selector->pattern).kind;

	rule->shift = text->drop ? SHIFT_DROP : SHIFT_INSERT;
	if (parse_indexes(arena, index, rule, err) < 0)
		return error_in_argument(err, option, index);
	if (spelled == KEY_INT || spelled == KEY_STRING)
		return error_at(
			err, NULL,
			"%s acts on a whole list; leave the last key out of '%s'",
			option, text->selector);
	return 0;
}

static int parse_actions(struct arena *arena, const struct rule_text *text,
			 struct rule *rule, struct error *err)
{
	if (text->forget && rule_text_moves(text))
		return error_at(
			err, NULL,
			"%s both forgets and moves; give --forget a selector of its own",
			rule->origin);
	if (!!text->by + !!text->keys + !!text->like + !!text->drop +
		    !!text->insert >
	    1)
		return error_at(
			err, NULL,
			"%s makes its key in two ways; keep one of --by, "
			"--keys, --like, --drop and --insert",
			rule->origin);
	if ((text->drop || text->insert) &&
	    parse_shift(arena, text, rule, err) < 0)
		return -1;
	if (text->via && !text->like)
		return error_at(err, NULL, "--via needs --like SELECTOR, in %s",
				rule->origin);
	if (text->by) {
		rule->by = template_parse(arena, str_from(text->by), IN_KEY,
					  &rule->selector, err);
		if (!rule->by)
			return error_in_argument(err, "--by",
						 str_from(text->by));
	}
	if (text->keys &&
	    parse_keys(arena, str_from(text->keys), rule, err) < 0)
		return error_in_argument(err, "--keys", str_from(text->keys));
	if (text->like && parse_follower(arena, text, rule, err) < 0)
		return -1;
	if (text->to) {
		rule->to = template_parse(arena, str_from(text->to), IN_NAME,
					  &rule->selector, err);
		if (!rule->to || check_target(arena, rule, err) < 0)
			return error_in_argument(err, "--to",
						 str_from(text->to));
	}
	return 0;
}

struct rule *rule_parse(struct arena *arena, const struct rule_text *text,
			struct error *err)
{
	struct rule *rule = NEW(arena, struct rule, 1);

	rule->text = *text;
	rule->origin = arena_printf(arena, "the rule for '%s'", text->selector);
	if (selector_parse(arena, str_from(text->selector),
			   text->selector_is_regex, &rule->selector, err) < 0 ||
	    parse_actions(arena, text, rule, err) < 0)
		return NULL;
	return rule;
}

static void watch_template(const struct key_template *template,
			   struct watchlist *watchlist)
{
	if (!template)
		return;
	VEC_EACH_PTR (const struct part *part, template->parts)
		if (part->kind == PART_PATH)
			state_watch_shown(watchlist,
					  part->path.attribute.steps->name);
}

void rule_watch(const struct rule *rule, struct watchlist *watchlist)
{
	watch_template(rule->by, watchlist);
	watch_template(rule->to, watchlist);
	if (rule->via) {
		watchlist_add(watchlist, rule->via->attribute.steps->name);
		state_watch_ids(watchlist);
	}
}
