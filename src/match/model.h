#ifndef TF_MATCH_MODEL_H
#define TF_MATCH_MODEL_H

#include "base/map.h"
#include "match/match.h"

#include "plan/configuration.h"
#include "value/naming.h"

/*
 * The objects of a plan on both sides, what is known of them, and the pairs. An
 * object of the side BEFORE is called old, and one of the side AFTER new.
 */

VEC_TYPE(nodes, struct node *);

static inline void nodes_add(struct arena *arena, struct nodes *nodes,
			     struct node *node)
{
	VEC_ADD(arena, *nodes, node);
}

/* A path within one type, whatever the indexes on the way. */
struct place {
	const struct place *up;
	const struct place *attribute; /* its top level */
	struct str name;	       /* absent for the items of a list */
	uint32_t number;
	enum role role;
	bool is_ignored, in_list;
	bool is_planned;  /* some new object has a known value here */
	bool is_awaited;  /* some new object has an unknown one */
	bool is_foreseen; /* one that is created has a value that nobody set */
	bool may_name;	  /* it is the name of some old object */
	struct str linkless; /* the last text here that held no handle */
};

VEC_TYPE(places, const struct place *); /* by number, without repeats */

/* A known value. An object's facts are sorted by place, then by `hash`. */
struct fact {
	const struct place *place;
	struct str text; /* in lower case */
	uint64_t hash;
	uint64_t rest; /* that of a name without the handles in it, or 0 */
	enum fact_kind {
		FACT_TEXT,
		FACT_NUMBER,
		FACT_SWITCH, /* a boolean, or the length of a list */
		FACT_TOGETHER, /* two values in one item of a list, or its order */
	} kind;
	bool holds : 1;	   /* it is a link */
	bool is_stale : 1; /* it is a link to an address whose object may change */
	bool is_in_id : 1, ends_id : 1;
};

/* One object refers to another on the same side. */
struct link {
	const struct place *place; /* in the one that refers */
	struct node *other;
	bool is_among_siblings; /* the place also holds others of that block */
};

VEC_TYPE(links, struct link);

/* A set of objects that are near each other; see steps.h. */
struct group {
	struct group *parent;
	bool is_disturbed;
};

/* A resource type, with those that --retype lets become it. */
struct type {
	struct str name;
	uint64_t hash;
	struct place root;
	const struct planned *sample; /* a new object, to show its attributes */
	struct nodes members[2];
	/* Those that were undecided when the round began. */
	struct nodes free[2];
	struct nodes left_over[2]; /* those that get an "unmatched" record */
	struct group group;
};

/* One resource block on one side, in all instances of its module. */
struct block {
	struct addr addr;
	size_t number;
	struct type *type;
	struct block *namesake; /* what has its address on the other side */
	struct config_block *config; /* the new one of that name, or NULL */
	struct nodes members;
	size_t *levels; /* where the keys are: module depths, or last */
	size_t level_count;
	uint64_t key_set; /* equal for blocks with the same keys */
	/* Equal for new blocks that repeat over the same things. */
	uint64_t source;
	bool shows_source;
	bool lives_on;	  /* some member's address is on both sides */
	size_t undecided; /* members that are neither paired nor gone */
	size_t proposed;  /* members that the round in hand would pair */
	struct group group;
};

/* A module instance on one side. */
struct scope {
	const struct module *path;
	struct scope *parent;
	struct scope *namesake; /* of an old one: the new one at its address */
	/* Where its paired objects went, or came from. */
	struct scope *counterpart;
	bool is_disputed; /* that is more than one */
	bool has_sure_pair;
	bool loses_an_object;
	struct nodes inside; /* at any depth */
	struct group group;
};

/* What the provider computes for a new object. */
struct makings {
	bool little, a_secret;
};

/* A managed object on one side, or the outputs taken as one. */
struct node {
	/* An old one's is from before any moves already made. */
	struct addr addr;
	const struct planned *change; /* NULL for the outputs */
	enum side side;
	struct block *block;
	struct scope *scope;
	struct key *keys; /* one for each of its block's levels */
	uint64_t keys_hash;
	struct node *namesake; /* what has its address on the other side */
	const struct change
		*made;	   /* the move that it has had already, or NULL */
	bool has_moved;	   /* by that, or by a moved block */
	bool may_slide;	   /* it is, or is in, an item of a list */
	bool has_vanished; /* it is in the stored state, but no longer exists */

	/* The evidence, which is read once. */
	VEC(struct fact) facts;
	struct places unknowns, map_keys;
	/* Old: its id, and what else a key may come from. */
	VEC(struct str) names;
	bool lists_unknowns;
	struct makings makes;
	bool may_borrow_name;
	bool is_unsure;	      /* a limit was hit, so it may have more links */
	struct links holds;   /* what its values hold, sorted by place */
	struct links targets; /* new: what its unknown values will hold */
	struct links users;   /* the other ends of those two */

	/* The verdict. The old object of a pair has the reasons. */
	struct node *partner;
	const struct rule *rule; /* NULL if it was settled from the start */
	const struct node *like; /* the old object that it followed */
	const char *doubt;	 /* why its pair is only assumed, or NULL */
	bool has_close_rival;
	bool is_changed; /* see steps.h */
	bool is_sure;
	bool follows_module; /* whatever else speaks for its pair */
	bool is_withheld; /* it was paired, but the options rule that move out */
	bool is_left_over; /* it gets an "unmatched" record */
	bool is_gone;	   /* nothing new is left that it could be */

	VEC(struct bucket *) buckets; /* see candidates.h */
	size_t visit;
	struct group group;
};

struct matcher {
	struct arena *arena, scratch;
	const struct plan *plan;
	const struct match_options *options;
	struct config_module *config;
	struct nodes objects[2]; /* in the order of `state list` */
	struct node *outputs[2];
	VEC(struct type *) types;
	struct map new_blocks; /* by their `config` */
	struct nodes pairs;    /* their old objects, in the order of pairing */
	struct map places, buckets, peers, leaders, varying;
	unsigned filed; /* the kinds of sign that are in the buckets */
	size_t pairs_filed, leaders_filed;
	uint32_t place_count;
	bool *ignore_is_used;
	size_t visit; /* raised for each search that marks nodes */
	size_t work;
};

/* Make the nodes, without evidence. What cannot move is paired with itself. */
void model_build(struct matcher *m);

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

/* Whether a missing argument of its block is really not set. */
static inline bool is_told(const struct node *node)
{
	return node->block->config && node->block->config->is_told;
}

/* Whether its block sets the attribute that `place` is in. */
static inline bool is_configured(const struct node *node,
				 const struct place *place)
{
	return config_sets(node->block->config, place->attribute->name);
}

/* An index, or a key that is one written as text. */
static inline bool is_position(struct key key)
{
	return key.kind == KEY_INT ||
	       (key.kind == KEY_STRING && str_is_digits(key.text));
}

static inline bool is_chosen_key(struct key key)
{
	return key.kind == KEY_STRING && !is_position(key);
}

/* The key at a module's depth, or at the last level. */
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

/* Extend a sign with the identity of something. */
static inline uint64_t hash_with(uint64_t hash, const void *pointer)
{
	return hash_mix(hash, (uintptr_t)pointer);
}

/* Equal for objects with the same keys, in blocks that have the same keys. */
static inline uint64_t keys_sign(const struct node *node)
{
	return hash_mix(node->keys_hash, node->block->key_set);
}

/* Whether it is in an item of a list of modules. */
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

/* Equal for pairs that had the same keys, and get the same. */
static inline uint64_t step_sign(const struct node *before,
				 const struct node *after)
{
	return hash_mix(keys_sign(before), keys_sign(after));
}

#endif
