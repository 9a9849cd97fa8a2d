/* Makes names for new code, and writes keys and strings as HCL. See words.h. */

#include "refactor/words.h"

#include "base/unicode.h"

static bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

struct str last_word(struct str name)
{
	size_t start = name.len;

	while (start && name.ptr[start - 1] != '_' &&
	       name.ptr[start - 1] != '-' &&
	       !(start < name.len && is_upper(name.ptr[start]) &&
		 !is_upper(name.ptr[start - 1])))
		start--;
	return str_skip(name, start);
}

/* "policy" for policies. NO_STR if the word is not a plural. */
static struct str singular(struct arena *arena, struct str word)
{
	static const char *const not_plural[] = {
		"alias", "aws",	  "dns", "ecs", "eks",	  "https", "k8s", "nfs",
		"rds",	 "redis", "sns", "sqs", "status", "tls",   NULL
	};

	if (word.len < 3 || !str_ends(word, STR("s")) ||
	    str_ends(word, STR("ss")) || str_among(word, not_plural))
		return NO_STR;
	if (str_ends(word, STR("ies")))
		return str_printf(arena, "%.*sy", (int)word.len - 3, word.ptr);
	word.len -= 1 + (str_ends(word, STR("sses")) ||
			 str_ends(word, STR("xes")) ||
			 str_ends(word, STR("nches")) ||
			 str_ends(word, STR("aliases")));
	return word;
}

const char *item_noun(struct arena *arena, struct str list)
{
	/*
	 * A loop variable of such a name would hide something, or be a keyword.
	 */
	static const char *const reserved[] = {
		"count",  "data", "each",     "for",  "if",  "in", "local",
		"module", "path", "resource", "self", "var", NULL
	};

	/* In ingress_with_cidr_blocks, the blocks are not the items. */
	if (str_find(list, STR("_with_")))
		list = str_between(list.ptr, str_find(list, STR("_with_")));
	while (list.len) {
		struct str word = last_word(list), noun = singular(arena, word);

		if (str_ends(list, STR("cidr_blocks")))
			return "cidr";
		if (noun.ptr && is_letter(*noun.ptr) &&
		    !str_among(noun, reserved))
			return str_cstr(arena, unicode_lower(arena, noun));
		list.len -= word.len ? word.len : 1;
	}
	return "item";
}

const char *plural(struct arena *arena, struct str noun)
{
	if (!noun.ptr || singular(arena, last_word(noun)).ptr)
		return str_cstr(arena, noun);
	if (noun.len > 1 && str_ends(noun, STR("y")) &&
	    !strchr("aeou", noun.ptr[noun.len - 2]))
		return arena_printf(arena, "%.*sies", (int)noun.len - 1,
				    noun.ptr);
	return arena_printf(arena, "%.*s%s", STR_ARG(noun),
			    str_ends(noun, STR("s")) || str_ends(noun, STR("x"))
				    ? "es"
				    : "s");
}

bool is_named(struct arena *arena, struct str name, const char *const *nouns)
{
	struct str word = last_word(name);

	return str_among(word, nouns) ||
	       str_among(singular(arena, word), nouns);
}

struct str expression_name(const struct hcl *node)
{
	for (const struct hcl *root = node; node;
	     node = hcl_next(node, root, true)) {
		/*
		 * In data.aws_availability_zones.all.names, the type says more.
		 */
		if (node->kind == HCL_MEMBER && str_is(node->name, "names") &&
		    str_starts(node->text, STR("data.")) && node->height > 2)
			return node->child->child->name;
		if (node->kind == HCL_MEMBER)
			return node->name;
	}
	return STR("");
}

const char *name_take(struct new_names *names, const struct folder *folder,
		      const char *kind, const char *wanted, const char *second)
{
	names->taken.arena = names->arena;
	for (size_t attempt = 0;; attempt++) {
		const char *name =
			attempt > 1 ? arena_printf(names->arena, "%s_%zu",
						   second, attempt)
			: attempt   ? second
				    : wanted;
		const char *spelling =
			arena_printf(names->arena, "%s.%s", kind, name);

		if (!folder_find(folder, str_from(spelling)) &&
		    map_add(&names->taken,
			    str_printf(names->arena, "%zu %s", folder->position,
				       spelling)))
			return name;
	}
}

static bool is_identifier(struct str text)
{
	static const char *const keywords[] = { "false", "for", "null", "true",
						NULL };
	bool is_plain = text.len && (is_letter(*text.ptr) || *text.ptr == '_');

	for (size_t i = 0; is_plain && i < text.len; i++)
		is_plain = is_letter(text.ptr[i]) || is_digit(text.ptr[i]) ||
			   text.ptr[i] == '_' || text.ptr[i] == '-';
	return is_plain && !str_among(text, keywords);
}

const char *quoted_text(struct arena *arena, struct str text)
{
	struct buf out = { .arena = arena };

	hcl_quote(&out, text);
	return buf_cstr(&out);
}

const char *key_text(struct arena *arena, struct str key)
{
	return is_identifier(key) ? str_cstr(arena, key)
				  : quoted_text(arena, key);
}

const char *member_text(struct arena *arena, struct str name)
{
	return arena_printf(arena, is_identifier(name) ? ".%s" : "[%s]",
			    key_text(arena, name));
}

static bool has_name(const struct hcl *root, struct str name)
{
	HCL_WALK (node, root)
		if ((node->kind == HCL_NAME || node->kind == HCL_BINDER) &&
		    str_equal(node->name, name))
			return true;
	return false;
}

const char *unused_name(struct arena *arena, const char *name,
			const struct hcl *node)
{
	while (hcl_binding(node, str_from(name)) ||
	       has_name(node, str_from(name)))
		name = arena_printf(arena, "other_%s", name);
	return name;
}

struct str argument_name(struct arena *arena, const struct hcl *node)
{
	const struct hcl *outer = hcl_wrapped(node)->parent;

	return outer->kind == HCL_ITEM ? literal_text(arena, outer->child)
	       : outer->kind == HCL_ATTRIBUTE ? outer->name
					      : NO_STR;
}

bool is_meta_argument(struct str name)
{
	static const char *const names[] = {
		"count",    "depends_on", "for_each", "lifecycle", "locals",
		"provider", "providers",  "source",   "version",   NULL
	};

	return str_among(name, names);
}
