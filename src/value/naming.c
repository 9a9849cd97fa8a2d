/* Classifies attributes by the words of their names, using fixed word lists. */

#include "value/naming.h"

struct str take_last_word(struct str *name)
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

bool is_flat_size(struct str name)
{
	return str_ends(name, STR(".%")) || str_ends(name, STR(".#"));
}

/*
 * Whether the attribute is called after the end of its resource type, as
 * function_name is in aws_lambda_function, and bucket in aws_s3_bucket.
 */
static bool names_own_type(struct str type, struct str name)
{
	const struct str suffixes[] = { STR("_name"), STR("_identifier"),
					STR("") };
	static const char *const contents[] = {
		"policy",   "config",  "configuration", "certificate", "secret",
		"password", "version", "instance",	NULL
	};
	size_t i = 0;

	if (str_among(name, contents))
		return false;
	while (!str_ends(name, suffixes[i]))
		i++;
	name.len -= suffixes[i].len;
	/* Alone, a short word such as "data" or "key" is content. */
	return name.len > (suffixes[i].len ? 0 : 4) && type.len > name.len &&
	       str_ends(type, name) && type.ptr[type.len - name.len - 1] == '_';
}

unsigned naming_rank(struct str resource_type, struct str path)
{
	static const char *const name[] = { "name", NULL };
	static const char *const others[] = {
		"display_name", "displayname", "hostname",
		"host_name",	"identifier",  "title",
		"filename",	"fqdn",	       NULL
	};
	static const char *const parents[] = {
		"tags",		 "labels",	"metadata", "metadata[0]",
		"freeform_tags", "user_labels", NULL
	};
	struct str rest = path, last = NO_STR, parent = NO_STR;
	size_t depth = 0;

	for (; rest.ptr; depth++) {
		parent = last;
		last = str_cut(&rest, '.');
		/* A name in a list of blocks is that of something else. */
		if (depth && str_find(parent, STR("[")) &&
		    !str_among(parent, parents))
			return NAMING_RANKS;
	}
	if (depth > 3 || str_is(parent, "tags_all"))
		return NAMING_RANKS;
	if (depth == 1 &&
	    (str_among(last, name) || names_own_type(resource_type, last)))
		return 0;
	if (str_among(last, name))
		return depth == 2 && str_among(parent, parents) ? 1 : 2;
	return depth <= 2 && str_among(last, others) ? 3 : NAMING_RANKS;
}

bool is_tags_name(struct str name)
{
	static const char *const names[] = { "tags",	      "tags_all",
					     "labels",	      "user_labels",
					     "freeform_tags", NULL };

	return str_among(name, names);
}

bool is_command_name(struct str name)
{
	static const char *const words[] = {
		"args",	    "arguments",  "argv",   "cmd", "command",
		"commands", "entrypoint", "inline", NULL
	};

	return str_among(take_last_word(&name), words);
}

/*
 * Whether the name says where an object lives. True for `region` or `vpc_id`,
 * but not for `source_region` or `image_id`.
 */
static bool is_home_name(struct str name)
{
	static const char *const homes[] = {
		"account",  "acl",	 "api",	    "cluster",	    "gateway",
		"location", "namespace", "network", "parent",	    "pool",
		"project",  "region",	 "subnet",  "subscription", "table",
		"tenant",   "vault",	 "vpc",	    "zone",	    NULL
	};
	static const char *const places[] = {
		"cluster",  "database", "location", "namespace", "project",
		"region",   "zone",	"host",	    "server",	 "repository",
		"instance", "vhost",	"domain",   "catalog",	 "dataset",
		"keyspace", "schema",	NULL
	};
	static const char *const ids[] = { "id", "arn", NULL };
	struct str word;

	if (str_is(name, "resource_group_name"))
		return true;
	word = take_last_word(&name);
	if (str_among(word, ids))
		return str_among(take_last_word(&name), homes);
	return !name.len && str_among(word, places);
}

bool is_home(struct str name, struct str value)
{
	return is_home_name(name) && !str_starts(value, STR("[")) &&
	       !str_starts(value, STR("{"));
}

/* The role of an attribute that does not name its object. */
static enum role role_of_words(struct str name)
{
	static const char *const settings[] = {
		"algorithm", "ami",	 "class",    "curve", "engine",
		"image",     "kind",	 "location", "mode",  "protocol",
		"region",    "size",	 "sku",	     "tier",  "type",
		"version",   "schedule", "cron",     NULL
	};
	static const char *const locators[] = { "address", "cidr", "dns",
						"email",   "fqdn", "host",
						"ip",	   "path", "port",
						"ports",   "url",  NULL };
	struct str word = take_last_word(&name);

	if (str_among(word, settings))
		return ROLE_SETTING;
	for (; word.len; word = take_last_word(&name))
		if (str_among(word, locators))
			return ROLE_LOCATOR;
	return ROLE_TEXT;
}

enum role role_of(struct str resource_type, struct str path)
{
	static const char *const labels[] = { "display_name", "displayname",
					      "title", NULL };
	static const char *const ranges[] = { "cidr", "cidr_block",
					      "ip_cidr_range", NULL };
	struct str rest = path, last = NO_STR, parent = NO_STR;
	size_t depth = 0;

	for (; rest.ptr; depth++) {
		parent = last;
		last = str_cut(&rest, '.');
	}
	if (str_is(last, "common_name") && depth <= 2)
		return ROLE_NAME;
	if (str_among(last, ranges) && !str_find(path, STR("[")))
		return ROLE_RANGE;
	if (naming_rank(resource_type, path) == NAMING_RANKS)
		return role_of_words(last);
	if (is_tags_name(parent) || str_among(last, labels))
		return ROLE_LABEL;
	/* A deeply nested name is more likely the name of something else. */
	return depth <= 2 || str_starts(parent, STR("metadata")) ? ROLE_NAME
								 : ROLE_TEXT;
}

bool looks_like_time(struct str value)
{
	return value.len >= 19 && value.ptr[4] == '-' && value.ptr[10] == 'T';
}

bool looks_generated(struct str value)
{
	size_t run = 0, digits = 0;

	if (str_starts(value, STR("arn:")) || str_find(value, STR("://")) ||
	    looks_like_time(value))
		return true;
	for (size_t i = 0; i < value.len; i++) {
		bool hex = hex_value(value.ptr[i]) >= 0;

		run = hex ? run + 1 : 0;
		digits = hex ? digits + is_digit(value.ptr[i]) : 0;
		if (run >= 8 && digits)
			return true;
	}
	return false;
}

bool is_quantity(struct str text)
{
	static const char *const units[] = { "k",   "m",  "g",	 "t",	"ki",
					     "mi",  "gi", "ti",	 "kb",	"mb",
					     "gb",  "tb", "kib", "mib", "gib",
					     "tib", "ms", "s",	 "h",	"%",
					     NULL };
	size_t length = 0;

	while (length < text.len && (is_digit(text.ptr[length]) ||
				     (length && text.ptr[length] == '.')))
		length++;
	return length && str_among(str_trim(str_skip(text, length)), units);
}
