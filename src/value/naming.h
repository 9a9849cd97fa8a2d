#ifndef TF_VALUE_NAMING_H
#define TF_VALUE_NAMING_H

#include "base/str.h"

/*
 * Guesses at what an attribute is for, from the words of its name and the look
 * of its value. No provider's schema is known here.
 */

/*
 * Take the last word off a name in snake, kebab, dotted or camel case. Only
 * letters make words: for "db_hostName2", return "Name" and leave "db_host".
 */
struct str take_last_word(struct str *name);

/* Whether a flat name, such as `tags.%`, holds only the size of a container. */
bool is_flat_size(struct str name);

#define NAMING_RANKS 4

/* An object's name is not sought at paths longer than this. */
#define MAX_NAMING_PATH_BYTES 100

/*
 * How surely the attribute at a printed `path` holds the name of the object
 * itself:
 *
 *   0  name; or function_name, in an aws_lambda_function
 *   1  tags.Name, metadata[0].name
 *   2  another nested name, such as spec.name
 *   3  display_name, hostname and the like
 *
 * NAMING_RANKS means that the attribute is no name.
 */
unsigned naming_rank(struct str resource_type, struct str path);

/* How well a value tells its object from others; the most telling first. */
enum role {
	ROLE_NAME,    /* two objects do not have the same */
	ROLE_RANGE,   /* of network addresses */
	ROLE_LABEL,   /* a name for people, such as a tag */
	ROLE_LOCATOR, /* where it is found: a port, a path, an address */
	ROLE_TEXT,
	ROLE_SETTING, /* many objects have the same: a size, an algorithm */
};

/* The role of the attribute at a printed `path`, by its words alone. */
enum role role_of(struct str resource_type, struct str path);

/*
 * Whether an attribute says where its object lives, as `region` does. A
 * `schema` that holds JSON lists a table's columns, and is not a place.
 */
bool is_home(struct str name, struct str value);

/* Whether a list of this name is a command line, so that its order matters. */
bool is_command_name(struct str name);

/* Whether the top-level attribute `name` is a map of tags or labels. */
bool is_tags_name(struct str name);

/*
 * Whether lower-case text is a number with a unit, as "20gi" and "500 ms" are.
 */
bool is_quantity(struct str text);

/* Whether a value starts as 2006-01-02T15:04:05 does. */
bool looks_like_time(struct str value);

/*
 * Whether a value looks made by a machine: an ARN, a time, a long hex number.
 */
bool looks_generated(struct str value);

#endif
