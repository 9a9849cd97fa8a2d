#ifndef TF_CONVERT_KEY_H
#define TF_CONVERT_KEY_H

#include "convert/converter.h"

/* The code that gives the keys which a rule reads from the state. */

/* For --by. Refuses a key that for_each could not take, today or from an empty state. */
int key_from_template(struct arena *arena, const struct census *census,
		      const struct counting *counting,
		      const struct key_template *template, struct key_code *key,
		      struct error *err);

/* For --keys: the item of a list of strings, or its name. Otherwise there is no tree, and the keys are pinned. */
int key_from_list(struct arena *arena, const struct counting *counting,
		  const struct rule *rule, struct key_code *key,
		  struct error *err);

struct items {
	VEC(struct str) list;
};

/* The items of the list that is counted over, if the code spells them all as strings. */
struct items literal_items(struct arena *arena, const struct counting *counting,
			   bool or_default);

/* The same for a list of objects: the `name` of each. */
struct items literal_names(struct arena *arena,
			   const struct counting *counting);

#endif
