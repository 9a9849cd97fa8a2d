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

/* As `function_name` names an aws_lambda_function, and `bucket` a bucket. */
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
	static const char *const holders[] = {
		"tags",		 "labels",	"metadata", "metadata[0]",
		"freeform_tags", "user_labels", NULL
	};
	struct str rest = path, last = NO_STR, holder = NO_STR;
	size_t depth = 0;

	for (; rest.ptr; depth++) {
		holder = last;
		last = str_cut(&rest, '.');
		/* A name in a list of blocks is that of something else. */
		if (depth && str_find(holder, STR("[")) &&
		    !str_among(holder, holders))
			return NAMING_RANKS;
	}
	if (depth > 3 || str_is(holder, "tags_all"))
		return NAMING_RANKS;
	if (str_among(last, name))
		return depth == 1				  ? 0
		       : depth == 2 && str_among(holder, holders) ? 1
								  : 2;
	if (depth == 1 && names_own_type(resource_type, last))
		return 0;
	return depth <= 2 && str_among(last, others) ? 3 : NAMING_RANKS;
}

bool looks_generated(struct str value)
{
	size_t run = 0, digits = 0;

	if (str_starts(value, STR("arn:")) || str_find(value, STR("://")) ||
	    (value.len >= 19 && value.ptr[4] == '-' && value.ptr[10] == 'T'))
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
