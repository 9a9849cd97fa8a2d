#ifndef TF_REFACTOR_WORDS_H
#define TF_REFACTOR_WORDS_H

#include "config/config.h"

/*
 * Names for new code, made from the names in the old as a person would make
 * them.
 */

/* "zones" of availability_zones, and "type" of instanceType. */
struct str last_word(struct str name);

/*
 * A name for one item of a list: "zone" for availability_zones. It is "item" if
 * the list's name has no usable plural.
 */
const char *item_noun(struct arena *arena, struct str list);

/* The English plural. A noun that is one already stays as it is. */
const char *plural(struct arena *arena, struct str noun);

/*
 * Whether the name's last word, in the singular or the plural, is among the
 * NULL-terminated `nouns`.
 */
bool is_named(struct arena *arena, struct str name, const char *const *nouns);

/*
 * The first variable, local or member that an expression names: "zones" for
 * length(var.zones). Empty if there is none.
 */
struct str expression_name(const struct hcl *node);

/*
 * The name of the argument or object member whose entire value is `node`; or
 * NO_STR.
 */
struct str argument_name(struct arena *arena, const struct hcl *node);

/*
 * A name for a new loop variable: `name`, with "other_" in front as often as is
 * needed to hide no name that is used in `node` or bound around it.
 */
const char *unused_name(struct arena *arena, const char *name,
			const struct hcl *node);

/*
 * The names that new locals and variables have taken. Start with
 * `{ .arena = a }`.
 */
struct new_names {
	struct arena *arena;
	struct map taken;
};

/*
 * Reserve a name that is free in `folder`: `wanted`, or else `second`, or else
 * second_2, second_3 and so on. `kind` is the start of the spelling, such as
 * "local" or "var".
 */
const char *name_take(struct new_names *names, const struct folder *folder,
		      const char *kind, const char *wanted, const char *second);

/* As the key of an object: bare if it may be, and otherwise quoted. */
const char *key_text(struct arena *arena, struct str key);

/* As a quoted string. */
const char *quoted_text(struct arena *arena, struct str text);

/* As a step: .name if it may be, and otherwise ["name"]. */
const char *member_text(struct arena *arena, struct str name);

/*
 * Whether Terraform reserves the name in a module block, as it does `source`
 * and `count`. No variable may have such a name.
 */
bool is_meta_argument(struct str name);

#endif
