#include "value/secrets.h"

#include "base/vec.h"

/* A shorter secret turns up inside other text by chance. */
#define START_BYTES 6

/* The lengths of the secrets that share their first bytes. */
struct lengths {
	VEC(size_t) list;
};

void mark_secret(struct json *value)
{
	if (value->flags & VALUE_SECRET)
		return;
	value->flags |= VALUE_SECRET;
	for (struct json *m = value->child; m; m = m->next)
		mark_secret(m);
}

/* Take the last word off a name in snake, kebab, dotted or camel case. */
static struct str take_last_word(struct str *name)
{
	const char *end = str_end(*name), *start;

	while (end > name->ptr && !is_letter(end[-1]))
		end--;
	for (start = end; start > name->ptr && is_letter(start[-1]); start--)
		if (start < end && *start <= 'Z' && start[-1] >= 'a')
			break;
	*name = str_between(name->ptr, start);
	return str_between(start, end);
}

static bool is_secret_name(struct str name)
{
	static const char *const secret[] = {
		"password",    "passwords", "passwd",	  "passphrase",
		"secret",      "secrets",   "token",	  "credential",
		"credentials", "plaintext", "kubeconfig", "apikey",
		"pwd",	       "psk",	    NULL
	};
	static const char *const forms[] = {
		"pem", "openssh", "pkcs", "base", "b", "hash",	 "value",
		"raw", "binary",  "data", "wo",	  "v", "string", NULL
	};
	static const char *const keys[] = { "private", "secret",    "access",
					    "api",     "master",    "primary",
					    "shared",  "secondary", "client",
					    "account", "preshared", "license",
					    "auth",    NULL };
	struct str word = take_last_word(&name), form = NO_STR;

	while (str_among(word, forms) && name.len) {
		form = word;
		word = take_last_word(&name);
	}
	if (str_among(word, secret) || str_is(word, "bcrypt"))
		return true;
	if (word.len == 3 &&
	    str_among(word, (const char *const[]){ "key", NULL }))
		return str_among(take_last_word(&name), keys);
	return (str_is(word, "connection") && str_is(form, "string")) ||
	       (str_is(word, "user") && str_is(form, "data"));
}

static void mark_by_name(struct json *value)
{
	for (struct json *m = value->child; m; m = m->next) {
		if (m->kind > JSON_BOOL && m->name.len &&
		    is_secret_name(m->name))
			mark_secret(m);
		else if (m->child)
			mark_by_name(m);
	}
}

static bool is_digest_name(struct str name)
{
	const char *sha = str_find(name, STR("sha"));

	return str_find(name, STR("md5")) ||
	       (sha && sha + 3 < str_end(name) && is_digit(sha[3]));
}

void mark_secrets_by_name(struct json *attributes, struct str resource_type)
{
	/* In a resource that exists to hold a secret, these hold it. */
	static const char *const payloads[] = { "result",  "value",	"data",
						"content", "data_json", "hex",
						"base64",  "text",	NULL };
	static const char *const holders[] = { "password", "secret",
					       "sensitive", "parameter",
					       "bytes" };
	bool holder = false;

	for (size_t i = 0; i < COUNT_OF(holders); i++)
		holder =
			holder || str_find(resource_type, str_from(holders[i]));
	for (struct json *m = attributes->child; holder && m; m = m->next) {
		struct str rest = m->name;

		/* A digest lets a short secret be guessed. */
		if (str_among(str_cut(&rest, '.'), payloads) ||
		    is_digest_name(m->name))
			mark_secret(m);
	}
	mark_by_name(attributes);
}

struct secrets secrets_new(struct arena *arena)
{
	return (struct secrets){ { .arena = arena }, { .arena = arena } };
}

static void remember(struct secrets *secrets, struct str text)
{
	struct lengths *lengths;

	if (!text.len || !map_add(&secrets->whole, text) ||
	    text.len < START_BYTES)
		return;
	lengths = MAP_ENSURE(&secrets->by_start,
			     ((struct str){ text.ptr, START_BYTES }),
			     struct lengths);
	for (size_t i = 0; i < lengths->list.count; i++)
		if (lengths->list.items[i] == text.len)
			return;
	VEC_ADD(secrets->whole.arena, lengths->list, text.len);
}

static bool can_be_copied(const struct json *value)
{
	return value->kind == JSON_STRING || value->kind == JSON_NUMBER;
}

void secrets_gather(struct secrets *secrets, const struct json *value)
{
	if (can_be_copied(value) && value->flags & VALUE_SECRET)
		remember(secrets, value->text);
	for (const struct json *m = value->child; m; m = m->next)
		secrets_gather(secrets, m);
}

bool secrets_within(const struct secrets *secrets, struct str text)
{
	if (map_get(&secrets->whole, text))
		return true;
	for (; secrets->by_start.count && text.len >= START_BYTES;
	     text = str_skip(text, 1)) {
		const struct lengths *lengths =
			map_get(&secrets->by_start,
				(struct str){ text.ptr, START_BYTES });

		for (size_t i = 0; lengths && i < lengths->list.count; i++) {
			struct str part = { text.ptr, lengths->list.items[i] };

			if (part.len <= text.len &&
			    map_get(&secrets->whole, part))
				return true;
		}
	}
	return false;
}

void secrets_mark_copies(const struct secrets *secrets, struct json *value)
{
	if (value->flags & VALUE_SECRET || !secrets->whole.count)
		return;
	if (can_be_copied(value) && secrets_within(secrets, value->text))
		mark_secret(value);
	for (struct json *m = value->child; m; m = m->next) {
		const struct json *open = m->child;

		secrets_mark_copies(secrets, m);
		/* The copy of a whole secret map has secret names too. */
		while (open && open->flags & VALUE_SECRET)
			open = open->next;
		if (m->child && !open)
			mark_secret(m);
	}
}
