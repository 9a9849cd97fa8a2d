/*
 * The matcher's model of a plan. Each managed object is a node on the side
 * BEFORE (an "old" object), on the side AFTER (a "new" one), or on both.
 * Matching pairs old nodes with new ones; a pair whose addresses differ is a
 * move.
 *
 * An object's "identifiers" are the values by which others refer to it, such as
 * its id or ARN (value/link.h calls them handles). An object "holds" another if
 * one of its values contains an identifier of the other.
 *
 * A list "slides" when an item is inserted or removed in the middle, so that
 * later items get other indexes. The plan then shows web[1] as changed, though
 * the real object should move to web[0].
 */
#ifndef TF_MATCH_MODEL_H
#define TF_MATCH_MODEL_H

#include "base/map.h"
#include "match/match.h"

#include "plan/configuration.h"
#include "value/naming.h"

VEC_TYPE(nodes, struct node *);

static inline void nodes_add(struct arena *arena, struct nodes *nodes,
			     struct node *node)
{
	VEC_ADD(arena, *nodes, node);
}

/*
 * An attribute path within one resource type, without list indexes:
 * ingress[0].port and ingress[3].port are the same place. Each exists once, so
 * places are compared as pointers.
 */
struct place {
	const struct place *up;
	const struct place *attribute; /* the top-level attribute it is in */
	struct str name;	       /* absent for the items of a list */
	uint32_t number;
	enum role role;
	bool is_ignored, in_list;
	bool is_planned; /* some new object has a known value here */
	bool is_awaited; /* some new object has an unknown one */
	/*
	 * Some object to be created has a known value here that its block does
	 * not set, as for a provider's default.
	 */
	bool has_default;
	bool may_name; /* it is the name of some old object */
	/* A cache: the last text here that held no identifier. */
	struct str linkless;
};

VEC_TYPE(places, const struct place *); /* by number, without repeats */

/*
 * One known value of an object. An object's facts are sorted by place, then by
 * `hash`.
 */
struct fact {
	const struct place *place;
	struct str text; /* in lower case */
	uint64_t hash;
	/*
	 * The hash of a name without the identifiers in it, or 0: of "-logs"
	 * for "${random_id.x.hex}-logs".
	 */
	uint64_t rest;
	enum fact_kind {
		FACT_TEXT,
		FACT_NUMBER,
		FACT_SWITCH, /* a boolean, or the length of a list */
		/* Two values in one item of a list; or the list's order. */
		FACT_TOGETHER,
	} kind;
	/* The value contains another object's identifier. */
	bool holds : 1;
	/*
	 * That other object is an item of a list that may slide, so this
	 * planned value may change once the moves are made.
	 */
	bool is_stale : 1;
	/* The value is a piece of the object's own id; or its last segment. */
	bool is_in_id : 1, ends_id : 1;
};

VEC_TYPE(facts, struct fact);

/* One object refers to another on the same side. */
struct link {
	const struct place *place; /* in the object that refers */
	struct node *other;
	/*
	 * The place also holds other instances of that block, as with
	 * subnet_ids = aws_subnet.a[*].id.
	 */
	bool is_among_siblings;
};

VEC_TYPE(links, struct link);

/*
 * A union-find set of objects that are near each other (see steps.h). It is
 * disturbed if any of them is added, lost or changed.
 */
struct group {
	struct group *parent;
	bool is_disturbed;
};

/* A resource type, with those that --retype lets become it. */
struct type {
	struct str name;
	uint64_t hash;
	struct place root;
	const struct node *sample; /* a new object, to show its attributes */
	struct nodes members[2];
	/*
	 * On each side, the members that were undecided when the round began.
	 */
	struct nodes free[2];
	struct nodes left_over[2]; /* those that get an "unmatched" record */
	struct group group;
};

/* One resource block on one side, in all instances of its module. */
struct block {
	struct addr addr;
	size_t number;
	struct type *type;
	/* The block with the same address on the other side, or NULL. */
	struct block *namesake;
	/*
	 * The block of that name in the new configuration, or NULL. Its `notes`
	 * lead back to the block on the new side.
	 */
	struct config_block *config;
	struct nodes members;
	/*
	 * Which steps of the address have keys, as key_at() numbers them. For
	 * module.a["x"].module.b.aws_instance.web[1] they are 0 and 2. A step
	 * whose only key is [0] does not count.
	 */
	size_t *levels;
	size_t level_count;
	uint64_t key_set; /* equal for blocks with the same keys */
	/* Equal for new blocks that repeat over the same things. */
	uint64_t source;
	/* Whether the plan shows what is repeated over, at every level. */
	bool shows_source;
	bool lives_on;	  /* some member's address is on both sides */
	size_t undecided; /* members that are neither paired nor gone */
	size_t proposed;  /* members that this round would pair */
	struct group group;
};

/* A module instance on one side. */
struct scope {
	const struct module *path;
	struct scope *parent;
	/* Of an old instance: the new one at the same address, or NULL. */
	struct scope *namesake;
	/* Where its paired objects went, or came from. */
	struct scope *counterpart;
	/* Its objects have more than one such counterpart. */
	bool is_disputed;
	bool has_sure_pair;
	bool loses_an_object;
	struct nodes inside; /* at any depth */
	struct group group;
};

/*
 * What the provider computes for a new object: `little` if at most two
 * attributes, as for terraform_data; `a_secret` if a sensitive one, as for
 * random_password.
 */
struct computed {
	bool little, a_secret;
};

/* A managed object on one side, or the outputs taken as one. */
struct node {
	/* For an old object, the address before any moves already made. */
	struct addr addr;
	const struct planned *change; /* NULL for the outputs */
	enum side side;
	struct block *block;
	struct scope *scope;
	struct key *keys; /* one for each of its block's levels */
	uint64_t keys_hash;
	/* The node of the same planned change on the other side, or NULL. */
	struct node *namesake;
	/* The record of --after that has moved it already, or NULL. */
	const struct change *made;
	bool has_moved;	   /* by that record, or by a moved block */
	bool may_slide;	   /* its address has an index, and it may move */
	bool has_vanished; /* it is in the stored state, but no longer exists */

	/* The evidence, which is read once. */
	struct facts facts;
	/* Where values are "known after apply"; and the keys of its maps. */
	struct places unknowns, map_keys;
	/*
	 * Of an old object: its id, and other values that a key may come from.
	 */
	VEC(struct str) names;
	/* The plan has "after_unknown" for this object. */
	bool lists_unknowns;
	struct computed computes;
	/*
	 * A name nested in one of its attributes is a name in another block
	 * too, so it may be that other object's name.
	 */
	bool may_borrow_name;
	bool is_unsure; /* a limit was hit, so it may have more links */
	/* The objects that its known values hold, sorted by place. */
	struct links holds;
	/* Of a new object: those that its unknown values will hold. */
	struct links targets;
	/* The objects that have this one in `holds` or `targets`. */
	struct links users;

	/* The verdict. The old object of a pair has the reasons. */
	struct node *partner;
	const struct rule *rule; /* NULL if it was settled from the start */
	/*
	 * The paired old object whose link or keys led to this pair, or NULL.
	 */
	const struct node *like;
	const char *doubt; /* why its pair is only assumed, or NULL */
	bool has_close_rival;
	bool is_changed; /* see steps.h */
	bool is_sure;
	/* It moves along with its module, whichever rule paired it. */
	bool follows_module;
	/* It was paired, but the options rule that move out. */
	bool is_withheld;
	bool is_left_over; /* it gets an "unmatched" record */
	bool has_no_rival; /* see rivals_find() */
	/* No remaining new object can be this one, so it will be destroyed. */
	bool is_gone;

	VEC(struct bucket *) buckets; /* see candidates.h */
	/* The last search that saw it; see `visit` in struct matcher. */
	size_t visit;
	struct group group;
};

struct matcher {
	struct arena *arena, scratch;
	const struct plan *plan;
	const struct match_options *options;
	struct config_module *config;
	struct nodes objects[2]; /* in the order of `state list` */
	struct nodes nodes[2];	 /* the same, and last the outputs */
	VEC(struct type *) types;
	struct nodes pairs; /* their old objects, in the order of pairing */
	VEC(struct outcome) outcomes; /* one for each old object */
	struct secrets *secrets;      /* see all_secrets() */
	/*
	 * Tables of places.c, candidates.c, refers.c, pair.c and compare.c, in
	 * that order; and the two of parking.c.
	 */
	struct map places, buckets, peers, leaders, varying, lists, parked;
	/* The kinds of bucket that candidates.c has filled so far. */
	unsigned filed;
	/* How many of `pairs` it has entered under BY_LINK and BY_ADDRESS. */
	size_t pairs_filed, leaders_filed;
	uint32_t place_count;
	bool *ignore_is_used;
	size_t visit; /* raised for each search that marks nodes */
	/* Values and links compared so far; propose() stops at a limit. */
	size_t work;
};

/*
 * A matcher in `arena`, with the nodes, their facts and their links. An object
 * that cannot move, or has moved already, is paired with itself. The caller
 * releases its `scratch` too.
 */
struct matcher *matcher_new(struct arena *arena, const struct plan *plan,
			    const struct match_options *options);

/*
 * Whether an earlier move put the object at a temporary address, to be
 * destroyed there. See park() in outcome.h.
 */
static inline bool was_parked(const struct node *before)
{
	return before->made && is_parking(before->made);
}

static inline bool is_undecided(const struct node *node)
{
	return !node->partner && !node->is_gone;
}

/* Whether the plan keeps the object itself, and not only its address. */
static inline bool is_kept(const struct node *node)
{
	return !node->change || node->change->action == ACTION_KEEP ||
	       node->change->action == ACTION_UPDATE;
}

/*
 * Whether the plan shows all the arguments of the node's block, so that a
 * missing one is really not set.
 */
static inline bool lists_arguments(const struct node *node)
{
	return node->block->config && node->block->config->lists_arguments;
}

/* Whether its block sets the attribute that `place` is in. */
static inline bool is_configured(const struct node *node,
				 const struct place *place)
{
	return config_sets(node->block->config, place->attribute->name);
}

/* Whether a value of this kind could tell one object from another. */
static inline bool may_tell(const struct fact *fact)
{
	return fact->kind < FACT_SWITCH && fact->place->role != ROLE_SETTING;
}

/* An index, or a key that is one written as text. */
static inline bool is_position(struct key key)
{
	return key.kind == KEY_INT ||
	       (key.kind == KEY_STRING && str_is_digits(key.text));
}

/* A key that somebody picked, such as "web", and not a position. */
static inline bool is_chosen_key(struct key key)
{
	return key.kind == KEY_STRING && !is_position(key);
}

/*
 * The key of the module at depth `level`, counting from 0. One level past the
 * last module, the resource's own key.
 */
static inline struct key key_at(const struct addr *addr, size_t level)
{
	return level < addr->module->depth ? addr->module->steps[level].key
					   : addr->key;
}

static inline uint64_t key_hash(struct key key)
{
	return hash_mix(key.kind, key.kind == KEY_STRING ? str_hash(key.text)
							 : (uint64_t)key.index);
}

/* Mix the identity of something into a hash. */
static inline uint64_t hash_with(uint64_t hash, const void *pointer)
{
	return hash_mix(hash, (uintptr_t)pointer);
}

/* Equal for objects with the same keys, in blocks that have the same keys. */
static inline uint64_t keyset_hash(const struct node *node)
{
	return hash_mix(node->keys_hash, node->block->key_set);
}

/* Whether any step of the module path has an index, as in module.a[2]. */
static inline bool has_a_position(const struct module *path)
{
	for (size_t i = 0; i < path->depth; i++)
		if (is_position(path->steps[i].key))
			return true;
	return false;
}

/* A block that gains or loses a count of one keeps its address. */
static inline struct key key_or_first(struct key key)
{
	return key.kind == KEY_NONE ? INT_KEY(0) : key;
}

/*
 * Equal for pairs with the same old keys and the same new keys, such as
 * subnet[0] to subnet["a"] and route[0] to route["a"].
 */
static inline uint64_t rekey_hash(const struct node *before,
				  const struct node *after)
{
	return hash_mix(keyset_hash(before), keyset_hash(after));
}

/* In retype.c, for --retype: objects of one type may become another. */

/* The type that `name` may become; itself if there is none. */
struct str type_after(const struct match_options *options, struct str name);

/* Whether the node's own type is the OLD of some --retype OLD=NEW. */
static inline bool is_of_old_type(const struct node *node)
{
	return !str_equal(node->addr.type, node->block->type->name);
}

/*
 * Give the attributes of such an object the names that the new type has for
 * them. An attribute that the new type lacks takes the only new name that
 * extends its own, or that its own extends: "triggers" becomes
 * "triggers_replace".
 */
void rename_attributes(struct matcher *m, const struct node *node,
		       struct json *values);

#endif
