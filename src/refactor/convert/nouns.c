/* The words by which nouns.h judges a name. */
#include "refactor/convert/nouns.h"

#include "refactor/words.h"

bool is_list_of_settings(struct arena *scratch, struct str name)
{
	static const char *const nouns[] = {
		"capacity", "class", "count",  "cpu",	 "flavor",
		"flavour",  "gb",    "iops",   "memory", "mode",
		"shape",    "size",  "sku",    "tier",	 "timeout",
		"ttl",	    "type",  "weight", NULL
	};

	return is_named(scratch, name, nouns);
}

bool is_free_text(struct arena *scratch, struct str name)
{
	static const char *const nouns[] = { "comment", "desc", "description",
					     "note", NULL };

	return is_named(scratch, name, nouns);
}

bool is_identifying(struct arena *scratch, struct str name)
{
	static const char *const nouns[] = { "domain",	 "email",    "fqdn",
					     "host",	 "hostname", "key",
					     "login",	 "name",     "number",
					     "priority", "username", NULL };

	return is_named(scratch, name, nouns);
}

bool is_list_of_ids(struct arena *scratch, struct str name)
{
	static const char *const nouns[] = { "arn", "id", "link", NULL };

	return is_named(scratch, name, nouns);
}
