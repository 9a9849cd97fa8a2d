#ifndef TF_MATCH_KINSHIP_H
#define TF_MATCH_KINSHIP_H

#include "addr/addr.h"

/* How two addresses are related by their words. None of this proves a pair. */

/* Whether a word of its names or chosen keys is in the text `one`, and not in `other`. */
bool addr_sides_with(const struct addr *addr, struct str one, struct str other);

/* Whether a name changes as from db_seed to db_backup: the word that stays says little. */
bool swaps_a_word(struct str from, struct str to);

/* Whether every module name of one is also a name in the other. */
bool modules_nest(const struct module *a, const struct module *b);

/* The same, where a name in `to` may have grown. */
bool modules_keep_names(const struct module *from, const struct module *to);

/* Whether `one` is named as a member of `many` would be, or its module is. */
bool is_named_after(const struct addr *many, const struct addr *one);

/* Whether `one` is disk_a, and `many` is disk or disks under the key "a" or in module app_a. */
bool spells_out(const struct addr *one, const struct addr *many);

/* Whether the key of `many` has only words of `one`, in another order: a_b and ["b-a"]. */
bool key_reorders(const struct addr *one, const struct addr *many);

#endif
