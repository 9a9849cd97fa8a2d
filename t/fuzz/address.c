/* An address that parses must print as one that parses to the same. */

#include "addr/parse.h"
#include "fuzz.h"
#include "record/listing.h"

void fuzz(struct arena *arena, struct str input, struct error *err)
{
	struct provider provider;
	struct listing listing;
	struct addr addr, again;
	struct str printed;

	provider_parse(arena, input, &provider);
	listing_read(arena, input, &listing, &(struct error){ .arena = arena });
	/* Terraform does not print the prefix that reserved types need. */
	if (addr_parse(arena, input, &addr, err) < 0 ||
	    str_find(input, STR("resource")))
		return;
	printed = str_from(addr_text(arena, &addr));
	REQUIRE(addr_parse(arena, printed, &again, err) == 0);
	REQUIRE(addr_equal(&addr, &again));
}
