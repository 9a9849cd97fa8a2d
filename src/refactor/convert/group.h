/*
 * A group of blocks that convert together, and all that the steps of
 * conversion.h find out about it.
 */
#ifndef TF_REFACTOR_CONVERT_GROUP_H
#define TF_REFACTOR_CONVERT_GROUP_H

#include "config/trace.h"
#include "refactor/callers.h"
#include "refactor/convert/census.h"

/* One thing that the user asked for, or that --all offers. */
struct request {
	const struct counting *counting;
	/* Those with --by or --keys; several if each is for one call. */
	VEC(const struct rule *) rules;
	struct countings likes; /* named with --like */
	/* There is no item to key by, so today's keys go into the code. */
	bool is_pinned;
};

VEC_TYPE(keys, struct str); /* by index */

/* The value of a group's list in one caller, and the keys that it gives. */
struct sample {
	const struct caller *caller;
	/* The list, or the number that is counted; NULL if it is not known. */
	const struct json *items;
	struct keys keys;
	/* `is_guess`: the code only suggests the value, as a default does. */
	bool has_keys, is_guess;
	/* False for a caller that only repeats another, or never runs. */
	bool is_relevant;
};

/* An attribute of the list's objects that is part of the key. */
struct field {
	struct str name;
	/* The last argument of lookup(), if an item may lack the field. */
	const char *fallback;
	struct str fallback_value;
	bool is_string;
};

/* What is counted: a list of strings, numbers or objects; or a map. */
enum shape {
	SHAPE_STRINGS,
	SHAPE_NUMBERS,
	SHAPE_OBJECTS,
	SHAPE_MAP,
};

/* One count.index, with the arithmetic around it. */
struct use {
	enum {
		/* It is used as a number, or as an index into another list. */
		USE_NUMBER,
		/* It picks the group's item: var.names[count.index]. */
		USE_ITEM,
		/* It is within the expression that --by made the key. */
		USE_KEY,
	} kind;
	/* The whole sum, such as count.index + 1; for USE_KEY, the key. */
	const struct hcl *position;
	struct member *member; /* whose block has it */
	/* The indexing that `position` is the index of, if any. */
	struct access access;
	/* It is one branch of an index: x[c ? count.index : 0]. */
	bool is_branch;
	/*
	 * If only one field of the item is read: its name, the expression that
	 * reads it, and the default of a lookup().
	 */
	struct str field;
	const struct hcl *field_node, *fallback;
};

VEC_TYPE(uses, const struct use *);

/* One block that is converted. */
struct member {
	const struct counting *counting;
	const struct declaration *block;
	struct group *group;
	/* Its count's conditions, but for tests that the list is not empty. */
	struct conditions conditions;
	struct uses uses;
	/* The block reads each.value, for the item or for a pinned value. */
	bool needs_value;
	/*
	 * If set, for_each is a zipmap() with this parallel list, whose item is
	 * then each.value.
	 */
	const struct hcl *zipped;
	const char *shared; /* the local that holds its for_each, or NULL */
};

struct row {
	struct str key;
	const char *text; /* NULL if there is no value for the key */
};

struct rows {
	VEC(struct row);
	bool is_known;
};

/*
 * A new local or variable, with a row for each key. Most hold today's values of
 * one expression that is made from count.index. For example, 100 + count.index
 * becomes a lookup in { a = 100, b = 101 }, so that removing "a" does not
 * change "b".
 */
struct table {
	struct rows *rows;	     /* by sample */
	const struct member *member; /* the first that uses it */
	const char *noun;	     /* for one value: "zone", "netnum" */
	bool holds_keys;	     /* of another converted block */
	bool is_list;
	const char *name, *comment, *type;
	const char *reference; /* local.NAME or var.NAME */
	const char *value;     /* of a local */
};

/*
 * The blocks of one module that count the same list in the same order, or the
 * same number. They convert together, and get the same keys.
 */
struct group {
	const struct request *request;
	/* The user's --by or --keys, if it is for this group; or NULL. */
	const struct rule *rule;
	const struct folder *folder;
	const struct counting *leader;
	VEC(struct member *) members; /* the leader first */
	/*
	 * The group that the user named, if this one is in another module and
	 * has the same keys; else NULL.
	 */
	const struct group *sibling;
	/* `needs_order`: some new code still relies on the items' order. */
	bool is_pinned, needs_order, is_set, may_be_null;
	const struct hcl *list; /* NULL for a plain number */
	const struct hcl
		*source; /* the same, past any locals that only name it */
	/* The first member that counts each number; and their identities. */
	VEC(struct member *) counters;
	struct map numbers;
	/* The uses of all members; and those of them that are USE_ITEM. */
	struct uses uses, item_uses;
	/* The variables, of any module, on which the group's values depend. */
	struct declarations variables;
	VEC(struct sample) samples; /* by caller */
	enum shape shape;
	const char *noun; /* for one item: "server" */
	/*
	 * The key is these fields of the item, or that expression, or else the
	 * item.
	 */
	VEC(struct field) fields;
	const struct hcl *expression;
	struct origins origins; /* of the keys */
	VEC(struct table *) tables;
	struct map tables_by_name;
	/* Of a pinned group: the list or map that holds its keys. */
	struct table pinned;
	/*
	 * Today's keys, for the blocks that keep their count and pick by
	 * count.index.
	 */
	struct table order;
};

/* Whether the items are strings, each of which is its own key. */
static inline bool is_keyed_by_item(const struct group *group)
{
	return group->shape == SHAPE_STRINGS && !group->expression;
}

#endif
