#ifndef TF_CONVERT_CONVERTER_H
#define TF_CONVERT_CONVERTER_H

#include "config/trace.h"
#include "convert/convert.h"
#include "convert/counting.h"
#include "hcl/write.h"

/* What the files of convert/ share. */

/* The expression that gives an instance its key, in terms of count.index. */
struct key_code {
	const struct hcl
		*tree; /* in the leader's folder; NULL if the keys are pinned */
	struct str sign;
	struct str
		wrapper; /* around the collection where it takes an item, as keys is */
	bool is_item; /* it is no more than that */
	bool has_item, has_position;
	bool is_closed; /* but for the item it refers to nothing, so it can go to another folder */
	bool is_string;
	struct origins origins;
};

/* How a block's for_each is written, which says what each.value is. */
enum form {
	FORM_PINNED,	/* { blue = 0, green = 1 } */
	FORM_MAP,	/* the map that it was counted over */
	FORM_SET,	/* toset(var.names) */
	FORM_ITEMS,	/* { for v in var.users : v.name => v } */
	FORM_POSITIONS, /* { for i, k in local.web_keys : k => i } */
};

/* A local that is written only if something uses it. */
struct helper {
	const struct member *owner; /* it goes after this block */
	const char *name;	    /* NULL until it is used */
};

struct member {
	const struct declaration *block;
	const struct counting *counting;
	struct group *group;
	enum form form;
	bool keeps_tie; /* its count was its only reference to the block that it follows */
	struct helper list;
	struct helper *keys; /* shared by those with the same conditions */
};

/* A leader and its followers, which convert together or not at all. */
struct group {
	VEC(struct member *) members; /* the leader first */
	struct rule_text action;      /* as tfstate-rekey is to get it */
	const struct rule *rule;
	VEC(const struct rule *)
	asked; /* the user's rules that name the leader */
	struct key_code key;
	struct helper pins;
	struct map keyrings;
	/* By index, as far as known; absent where instances of the module differ. */
	VEC(struct str) spelled_keys;
	struct map learnt;  /* the indexes that some state has had */
	bool has_instances; /* in some state */
	/* What probes have found: a list that --keys gives, and another. */
	bool has_given_keys, has_other_keys;
};

struct converter {
	struct arena *arena;
	struct census *census;
	VEC(struct group *) groups;
	struct map members;	    /* by declaration */
	struct map names;	    /* of the helpers, by folder */
	VEC(struct group *) probed; /* by the number of the probe */
	VEC(struct rule *) state_rules;
	struct map
		leading; /* the group of each of those that has no --like, by its origin */
	struct map
		by_name; /* the declarations of all folders; filled when first needed */
	bool is_planned; /* plans will follow, and give the lists that --keys would */
	struct convert_options options;
	bool has_seen_state;
	bool is_listing; /* nobody reads the warnings */
	bool is_trial;	 /* keys that must be spelled may be left open */
	struct error *err;
};

/* Check the groups and try their edits, which refuses all that the code speaks against. */
int convert_groups(struct converter *c);

/* Find the groups of the rules, and check them. */
int convert_rules(struct converter *c, struct rule *const *rules, size_t count);

/* Fill in `state_rules` for one root. To edit a module is to edit every call of it. */
int make_state_rules(struct converter *c, const struct folder *root);

/* Append those rules as arguments. */
void write_state_rules(struct buf *out, const struct converter *c);

/* Add the claims of those rules to `moves`, settle them, and learn the keys. */
int settle_moves(struct converter *c, struct moves *moves,
		 struct relocation *relocation);

/* The moves that were claimed, of resource instances and then of module instances. */
struct changes claimed_moves(const struct moves *moves);

/* Note that some state gives this index of the leader that key. */
void learn_key(struct converter *c, struct group *group, struct key from,
	       struct key to);

/* Refuse a group of which no state has had an instance. */
int check_instances(struct converter *c);

static inline struct member *member_of(const struct converter *c,
				       const struct declaration *block)
{
	return block ? map_get(&c->members, BYTES_OF(block)) : NULL;
}

static inline const struct member *leader_of(const struct group *group)
{
	return group->members.items[0];
}

/* Whether --keys says what a list holds, which a probe can say better. */
static inline bool is_keyed_by_list(const struct group *group)
{
	return group->action.keys && group->key.tree;
}

/* Whether --keys says what a list holds, and each call of the module may give another. */
static inline bool has_keys_by_call(const struct group *group)
{
	return is_keyed_by_list(group) &&
	       !leader_of(group)->block->folder->is_single;
}

/* Whether the selector names the address, whatever the keys of either. */
bool names_match(const struct selector *selector, struct arena *arena,
		 const struct addr *addr);

#endif
