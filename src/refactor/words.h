#ifndef TF_REFACTOR_WORDS_H
#define TF_REFACTOR_WORDS_H

#include "config/config.h"

/* Names for new code, made from the names in the old as a person would make them. */

/* "zones" of availability_zones, and "type" of instanceType. */
struct str last_word(struct str name);

/* What one item of a list of that name is called: "zone" for availability_zones, and else "item". */
const char *item_noun(struct arena *arena, struct str list);

const char *plural(struct arena *arena, struct str noun);

/* Whether the name's last word, in the singular or the plural, is among the NULL-terminated `nouns`. */
bool is_named(struct arena *arena, struct str name, const char *const *nouns);

/* The name of the first variable, local or member that an expression spells, such as "zones"; or empty. */
struct str expression_name(const struct hcl *node);

/* The name of the argument, or of the object's member, whose whole value `node` is; or absent. */
struct str argument_name(struct arena *arena, const struct hcl *node);

/* `name`, made longer if a loop variable of that name would hide something in `node` or around it. */
const char *unused_name(struct arena *arena, const char *name,
			const struct hcl *node);

/* The names that new locals and variables have taken. Start with `{ .arena = a }`. */
struct new_names {
	struct arena *arena;
	struct map taken;
};

/* Take `wanted` for a new "local", "var" or other start of a spelling, or else `second`, or else that with a number. */
const char *name_take(struct new_names *names, const struct folder *folder,
		      const char *kind, const char *wanted, const char *second);

/* As the key of an object: bare if it may be, and otherwise quoted. */
const char *key_text(struct arena *arena, struct str key);

/* As a quoted string. */
const char *quoted_text(struct arena *arena, struct str text);

/* As a step: .name if it may be, and otherwise ["name"]. */
const char *member_text(struct arena *arena, struct str name);

/* Whether a module block has an argument of that name for itself, so that no variable may have it. */
bool is_meta_argument(struct str name);

#endif
