#ifndef TF_CONVERT_OFFER_H
#define TF_CONVERT_OFFER_H

#include "convert/converter.h"

/* The action for a block whose rule has none. The best comes first. */
struct action_offer {
	enum {
		OFFER_ITEM,	 /* an argument holds the list's item */
		OFFER_ITEM_NAME, /* or its name, or the item trimmed */
		OFFER_ITEMS,	 /* --keys, from a list that the code spells */
		OFFER_NAME, /* the object's own name, which is made from the index */
		OFFER_NONE,
	} rank;
	const char *by, *keys;
};

struct action_offer offer_action(struct arena *arena,
				 const struct census *census,
				 const struct counting *counting);

#endif
