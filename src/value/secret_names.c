/* Finds secrets by the names of attributes, map keys and variables. */

#include "value/secret_names.h"

#include "base/map.h"
#include "base/unicode.h"
#include "base/vec.h"
#include "value/naming.h"
#include "value/walk.h"

#include <strings.h>

/* These count even at the end of a longer word, as in PGPASSWORD. */
static const char *const endings[] = { "password",   "passwords", "passwd",
				       "passphrase", "secret",	  "secrets",
				       "token",	     "pgpass",	  "dbpass",
				       NULL };

/*
 * These count only as a word of their own: db_pass, but not bypass. The words in
 * this file's lists may have only the letters a to z; see note_word_ends().
 */
static const char *const secret_words[] = {
	"credential", "credentials", "creds", "plaintext",
	"kubeconfig", "bcrypt",	     "pass",  "pwd",
	"pw",	      "psk",	     "salt",  NULL
};

/* These say how the thing before them is written, as in private_key_pem. */
static const char *const forms[] = { "pem",    "openssh", "pkcs",  "base",
				     "b",      "hash",	  "value", "raw",
				     "binary", "data",	  "wo",	   "v",
				     "string", NULL };

/* Most keys are those of a map. After these words, "key" is a credential. */
static const char *const key_kinds[] = {
	"access",     "account", "admin",      "aes",	       "api",
	"app",	      "auth",	 "cipher",     "client",       "crypto",
	"decryption", "deploy",	 "encryption", "hmac",	       "integration",
	"jwt",	      "license", "master",     "preshared",    "primary",
	"private",    "root",	 "secondary",  "secret",       "session",
	"shared",     "signing", "ssl",	       "subscription", "tls",
	"webhook",    NULL
};

static const char *const key_words[] = { "key", NULL };
static const char *const value_words[] = { "value", "values", NULL };

static bool is_lower(int c)
{
	return c >= 'a' && c <= 'z';
}

/*
 * The last three letters of the words that matter. For "token", word_ends['e' -
 * 'a']['n' - 'a'] has the bit for 'k'. Each thread fills its own copy, since a
 * large state is scanned by two.
 */
static _Thread_local uint32_t word_ends[26][26];
static _Thread_local bool has_word_ends;

static void note_word_ends(void)
{
	static const char *const *const lists[] = { endings, secret_words,
						    forms, key_words,
						    value_words };

	has_word_ends = true;
	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		for (const char *const *word = lists[i]; *word; word++) {
			size_t len = strlen(*word);
			const char *end = *word + len;

			if (len >= 2)
				word_ends[end[-2] - 'a'][end[-1] - 'a'] |=
					len > 2 ? 1U << (end[-3] - 'a') : ~0U;
		}
	}
}

/*
 * A quick test, since every name in a state comes here. It is false if the last
 * three letters end none of the words above, as is true of most names.
 */
static inline bool may_matter(struct str name)
{
	const char *end = str_end(name);
	uint32_t thirds;

	if (name.len < 3 || !is_lower(end[-2]) || !is_lower(end[-1]))
		return true;
	if (!has_word_ends)
		note_word_ends();
	thirds = word_ends[end[-2] - 'a'][end[-1] - 'a'];
	return is_lower(end[-3]) ? thirds >> (end[-3] - 'a') & 1 : thirds != 0;
}

static bool ends_in(struct str word, const char *ending)
{
	size_t len = strlen(ending);

	return word.len >= len &&
	       !strncasecmp(str_end(word) - len, ending, len);
}

static bool is_secret_word(struct str word)
{
	for (const char *const *ending = endings; word.len && *ending; ending++)
		if ((str_end(word)[-1] | 0x20) == strchr(*ending, 0)[-1] &&
		    ends_in(word, *ending))
			return true;
	return str_among(word, secret_words);
}

/*
 * Judge a name without small letters as an environment variable. Those follow
 * no schema, so more of them count: STRIPE_KEY and DB_PASSWORD_STAGING do, but
 * PUBLIC_KEY and DB_PASSWORD_FILE do not.
 */
static bool is_secret_variable(struct str name)
{
	static const char *const about[] = { "arn",    "enabled", "endpoint",
					     "file",   "header",  "id",
					     "length", "name",	  "path",
					     "policy", "ttl",	  "type",
					     "url",    "version", NULL };
	static const char *const open_keys[] = {
		"bucket",  "cache", "file",   "hash",	   "kms", "project",
		"routing", "state", "object", "partition", "pub", "public",
		"range",   "s",	    "sort",   "tag",	   NULL
	};
	struct str word;

	for (size_t i = 0; i < name.len; i++)
		if (is_lower(name.ptr[i]))
			return false;
	word = take_last_word(&name);
	if (str_among(word, about))
		return false;
	if (name.len && str_among(word, key_words))
		return !str_among(take_last_word(&name), open_keys);
	while (name.len)
		if (is_secret_word(take_last_word(&name)))
			return true;
	return false;
}

/*
 * The last word decides, once words for the format are dropped: private_key_pem
 * is judged as private_key, and password_length is no secret.
 */
bool is_secret_name(struct str name)
{
	struct str rest = name, word, form = NO_STR;

	if (!name.len || !may_matter(name))
		return false;
	word = take_last_word(&rest);
	while (rest.len && str_among(word, forms)) {
		form = word;
		word = take_last_word(&rest);
	}
	if (str_ends(name, STR("proxy_pass")))
		return false;
	if (is_secret_word(word) || is_secret_variable(name))
		return true;
	if (ends_in(word, "key")) {
		word.len -= strlen("key");
		return str_among(word.len ? word : take_last_word(&rest),
				 key_kinds);
	}
	return (ends_in(word, "connection") && ends_in(form, "string")) ||
	       ((str_is(word, "user") || str_is(word, "custom")) &&
		str_is(form, "data")) ||
	       str_starts(name, STR("kube_config_raw"));
}

bool is_pair_label(struct str name)
{
	static const char *const labels[] = { "name", "key", NULL };

	return str_among(take_last_word(&name), labels);
}

bool is_pair_value(struct str name)
{
	return name.len && may_matter(name) &&
	       str_among(take_last_word(&name), value_words);
}

bool type_holds_secret(struct str resource_type)
{
	const struct str holders[] = { STR("password"),	 STR("secret"),
				       STR("sensitive"), STR("parameter"),
				       STR("bytes"),	 STR("api_key"),
				       STR("api_token") };

	for (struct str rest = resource_type; rest.len;
	     rest = str_skip(rest, 1))
		for (size_t i = 0; i < COUNT_OF(holders); i++)
			if (*rest.ptr == *holders[i].ptr &&
			    str_starts(rest, holders[i]))
				return true;
	return false;
}

bool type_makes_secret(struct str resource_type)
{
	return str_ends(resource_type, STR("_password")) ||
	       str_ends(resource_type, STR("_bytes"));
}

/*
 * The prefix that a flat name shares with the rest of its block: "env.0." for
 * env.0.value. Empty if the attributes are not flat.
 */
static struct str block_of(const struct json *parent, struct str name)
{
	if (!(parent->flags & VALUE_FLAT))
		return STR("");
	while (name.len && str_end(name)[-1] != '.')
		name.len--;
	return name;
}

/* The object whose values are being flagged. */
struct flagger {
	struct arena *scratch;
	struct json *root;
	struct str resource_type;
	struct map own_names; /* gathered when first needed */
};

/* Collect the names of the object itself, up to three levels deep. */
static bool add_own_name(void *context, const struct trail *trail)
{
	struct flagger *f = context;
	struct buf path = { .arena = f->scratch };

	if (json_string(trail->value).len &&
	    is_pair_label(trail->value->name)) {
		trail_format_private(&path, trail);
		if (naming_rank(f->resource_type, buf_str(&path)) <
		    NAMING_RANKS)
			map_add(&f->own_names, trail->value->text);
	}
	return !trail->up->up || !trail->up->up->up;
}

/* Whether `text` is a name of the object. The empty key means "collected". */
static bool is_own_name(struct flagger *f, struct str text)
{
	if (map_add(&f->own_names, STR("")))
		value_walk(&(struct trail){ .value = f->root }, add_own_name,
			   f);
	return map_get(&f->own_names, text) != NULL;
}

/*
 * Flag `value`, and all inside it, as secret because of `name`.
 *
 * Under `secret` or `creation_token` there is often only the name of a secret,
 * or the object's own name. Such a value is hidden here, but gets
 * VALUE_REFERENCE so that the same text is not hidden everywhere else.
 */
static void flag_secret(struct flagger *f, struct json *value, struct str name)
{
	struct str rest = value->name;
	bool is_password =
		str_find(unicode_lower(f->scratch, name), STR("pass")) != NULL;

	value->flags |= VALUE_SECRET;
	if (value->kind == JSON_STRING &&
	    value->text.len <= MAX_NAMING_PATH_BYTES &&
	    (ends_in(take_last_word(&rest), "name") ||
	     (!is_password && is_own_name(f, value->text))))
		value->flags |= VALUE_REFERENCE;
	JSON_EACH (m, value)
		flag_secret(f, m, m->name.len ? m->name : name);
}

/* Flag the value in {"name": "DB_PASSWORD", "value": "hunter2"}. */
static void flag_pairs(struct flagger *f, const struct json *object)
{
	struct map labelled = { .arena = f->scratch };

	JSON_EACH (m, object)
		if (is_pair_label(m->name) && is_secret_name(json_string(m)))
			map_put(&labelled, block_of(object, m->name), m);
	for (struct json *m = object->child; labelled.count && m; m = m->next) {
		const struct json *label =
			map_get(&labelled, block_of(object, m->name));

		if (label && is_pair_value(m->name))
			flag_secret(f, m, label->text);
	}
}

static bool has_secret_name(const struct json *parent,
			    const struct json *member)
{
	if (is_secret_name(member->name))
		return true;
	/* A flat name also holds those of the containers around the value. */
	for (struct str rest = member->name;
	     parent->flags & VALUE_FLAT && rest.ptr;)
		if (is_secret_name(str_cut(&rest, '.')))
			return !is_flat_size(member->name);
	return false;
}

/*
 * Whether a neighbour shows `member` to be a secret: the previous item, as in
 * ["--password", "hunter2"], or the `kind: Secret` of a Kubernetes manifest.
 */
static bool is_announced(const struct json *previous, const struct json *member,
			 bool is_manifest)
{
	struct str option =
		previous && !member->name.ptr ? json_string(previous) : NO_STR;

	if (is_manifest)
		return str_is(member->name, "data") ||
		       str_is(member->name, "stringData");
	return str_starts(option, STR("-")) && is_secret_name(option);
}

static void flag_members(struct flagger *f, const struct json *parent)
{
	bool has_value = false;
	const struct json *kind = json_get(parent, STR("kind"));
	bool is_manifest = kind && str_is(kind->text, "Secret");
	const struct json *previous = NULL;

	for (struct json *m = parent->child; m; previous = m, m = m->next) {
		if (m->kind <= JSON_BOOL)
			continue;
		if (has_secret_name(parent, m) ||
		    is_announced(previous, m, is_manifest))
			flag_secret(f, m, m->name);
		else
			flag_members(f, m);
		has_value |= is_pair_value(m->name);
	}
	if (has_value)
		flag_pairs(f, parent);
}

/* A digest lets a short secret be guessed. */
static bool is_digest_name(struct str name)
{
	const char *sha = str_find(name, STR("sha"));

	return str_find(name, STR("md5")) ||
	       (sha && sha + 3 < str_end(name) && is_digit(sha[3]));
}

/*
 * In a type that exists to hold a secret, plain names such as `value` and
 * `result` are secrets too, and so are digests such as content_sha1.
 */
void flag_named(struct arena *scratch, struct json *root,
		struct str resource_type)
{
	static const char *const payloads[] = { "result",  "value",	"data",
						"content", "data_json", "hex",
						"key",	   "base64",	"text",
						NULL };
	struct flagger f = {
		scratch, root, resource_type, { .arena = scratch }
	};
	bool is_holder = type_holds_secret(resource_type);

	flag_members(&f, root);
	for (struct json *m = root->child; is_holder && m; m = m->next) {
		struct str rest = m->name;

		if (str_among(str_cut(&rest, '.'), payloads) ||
		    is_digest_name(m->name))
			value_flag(m, VALUE_SECRET);
	}
}

bool may_name_secret(struct str name)
{
	return may_matter(name) &&
	       (is_secret_name(name) || is_pair_value(name));
}

/*
 * Whether the raw JSON value at the start of `rest` could be, or hold, a part
 * of `text`. The value is not parsed: a string is compared up to its first
 * escape, and a number or a container always could.
 */
static bool may_be_part(struct str rest, struct str text)
{
	struct str start = rest;
	size_t len = 0;

	if (json_kind_of(start) != JSON_STRING)
		return json_kind_of(start) > JSON_BOOL;
	start = str_skip(start, 1);
	while (len < start.len && len <= text.len && start.ptr[len] != '"' &&
	       start.ptr[len] != '\\')
		len++;
	if (!len)
		return start.len && *start.ptr == '\\';
	return str_find(text, (struct str){ start.ptr, len }) != NULL;
}

bool may_name_part_of(const struct outline *noticed, struct str text)
{
	for (size_t i = 0; i < noticed->field_count; i++)
		if (noticed->fields[i].id == JSON_NOTICED &&
		    may_be_part(field_value(noticed, &noticed->fields[i]),
				text))
			return true;
	return false;
}
