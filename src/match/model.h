#ifndef TF_MATCH_MODEL_H
#define TF_MATCH_MODEL_H

#include "base/map.h"
#include "match/match.h"
#include "match/switch.h"
#include "plan/configuration.h"
#include "value/naming.h"

/* The objects of a plan on both sides, what is known of them, and the pairs. */

/* The kinds of evidence, in the order in which they are tried. */
enum tier {
	TIER_NAME,
	TIER_LINK,
	TIER_MODULE,
	TIER_VALUE,
	TIER_GUESS,
	TIER_STAY,
	TIER_LAST_RESORT,
	TIERS
};

struct nodes {
	VEC(struct node *) list;
};

static inline void nodes_add(struct arena *arena, struct nodes *nodes,
			     struct node *node)
{
	VEC_ADD(arena, nodes->list, node);
}

/* A path within one type, whatever the indexes on the way. */
struct place {
	const struct place *up, *attribute; /* the latter is its top level */
	struct str name;		    /* absent for the items of a list */
	uint32_t number;
	enum role role;
	bool is_ignored, in_list;
	bool is_planned;  /* some new object has a known value here */
	bool is_awaited;  /* some new object has an unknown one */
	bool is_foreseen; /* one that is created has a value that nobody set */
	bool may_name;	  /* it is the name of some old object */
	bool may_be_in_id;
	struct str linkless; /* the last text here that held no handle */
};

struct places {
	VEC(const struct place *) list; /* by number, without repeats */
};

/* A known value. An object's facts are sorted by place, then by `tail`. */
struct fact {
	const struct place *place;
	struct str text; /* in lower case */
	uint64_t tail;	 /* the hash of what follows its last slash */
	/* That of the text without the handles in it, or of a list's order; or 0. */
	uint64_t rest;
	enum fact_kind {
		FACT_TEXT,
		FACT_NUMBER,
		FACT_SWITCH, /* a boolean, or the length of a list */
		FACT_TOGETHER, /* two values in one item of a list, or its order */
	} kind;
	bool holds : 1;	   /* it is a link */
	bool is_stale : 1; /* it is a link to an address whose object may change */
	bool is_in_id : 1, ends_id : 1;
	bool had_capitals : 1;
};

/* One object holds a handle of another on the same side. Both have the link. */
struct link {
	const struct place *place; /* in the holder */
	struct node *other;
	bool is_among_siblings; /* the place also holds others of that block */
	bool is_by_name;
	bool is_listed; /* in text with other handles, or with several lines */
};

struct links {
	VEC(struct link) list; /* a holder's are sorted by place */
};

/* A resource type, with those that --retype lets become it. */
struct type {
	struct str name;
	uint64_t hash;
	struct place root;
	const struct planned
		*sample;  /* of a new object, which shows its attributes */
	size_t undecided; /* old objects */
	/* Those of each side that may move, until labels.c has filed them. */
	struct nodes unfiled[2];
	struct nodes to_sign[TIERS]; /* those whose signs may have changed */
	/* The new objects, grouped by the places of their names. */
	VEC(struct stock *) stocks;
	/* The first few sets of places at which new objects have facts. */
	VEC(struct places) shapes;
};

/* One resource block on one side, in all instances of its module. */
struct block {
	struct addr addr;
	size_t number;
	struct type *type;
	struct config_block *config; /* the new one of that name, or NULL */
	struct nodes members;
	struct nodes
		provisioned; /* new objects whose provisioners refer to it */
	VEC(const struct block *)
	dependants, dependencies; /* of an old one, by what the state says */
	size_t *levels,
		level_count; /* where the keys are: module depths, or last */
	uint64_t key_set;    /* equal for blocks with the same keys */
	uint64_t
		source; /* equal for new blocks that repeat over the same things */
			/* The same two for the outermost level alone. */
	uint64_t outer_key_set, outer_source;
	const struct config_list
		*list; /* that its innermost level repeats over, or NULL */
	bool shows_source;
	bool is_filtered; /* its own expression leaves out items of that source */
	bool has_slid;	  /* some member moves within a list */
	bool has_lost;	  /* some member is gone */
	bool lives_on;	  /* some member's address is on both sides */
	bool is_on_both_sides; /* its own address is, with whatever keys */
	const struct node *first_proved; /* of its members */
	size_t undecided; /* members that are neither paired nor gone */
	size_t proposed;  /* for the round in hand */
};

/* A module instance on one side. */
struct scope {
	const struct module *path;
	struct scope *parent;
	struct scope *namesake; /* of an old one: the new one at its address */
	struct scope
		*counterpart; /* where its paired objects went, or came from */
	bool is_disputed;     /* that is more than one */
	bool is_proved;	      /* by a pair that is not assumed */
	struct nodes inside;  /* at any depth */
};

/* A managed object on one side, or the outputs taken as one. */
struct node {
	struct addr
		addr; /* an old one's is from before any moves already made */
	const struct planned *change; /* NULL for the outputs */
	enum side side;
	struct block *block;
	struct scope *scope;
	struct key *keys; /* one for each of its block's levels */
	uint64_t keys_hash;
	struct node *namesake; /* what has its address on the other side */
	bool may_slide;	       /* it is, or is in, an item of a list */
	bool has_vanished; /* it is in the stored state, but no longer exists */

	const struct change
		*made; /* the move that it has had already, or NULL */

	/* The evidence, which is read once. */
	VEC(struct fact) facts;
	struct places unknowns, map_keys;
	VEC(struct str)
	names; /* old ones: its id, and what else a key may come from */
	struct str caption; /* what stands beside its handle in a listing */
	bool lists_unknowns;
	bool is_plain;	       /* its provider computes next to nothing */
	bool hides_references; /* a local stands between it and some target */
	bool is_struck_off; /* a map keeps others, but drops this item or an earlier one */
	bool is_listed_anew; /* a user lists it and its siblings, beside values that change */
	bool is_imported_anew, is_in_a_variable; /* see handover.h */
	bool is_unsure; /* a limit was hit, so it may have more links */
	struct links holds, held;
	struct nodes targets,
		referrers; /* new ones: what the configuration may link */

	/* The verdict. */
	struct node *partner;
	const struct rule *rule; /* NULL if it was settled from the start */
	const struct node *like; /* the old object that it followed */
	bool follows_module;	 /* whatever else speaks for its pair */
	bool is_assumed;
	bool is_withheld; /* it was paired, but the options rule that move out */
	bool is_left_over; /* it gets an "unmatched" record */
	bool is_gone;	   /* nothing new is left that it could be */

	/* The solver's own. */
	VEC(struct membership) buckets;
	struct nodes watchers;
	unsigned queued, is_signed, crowded_in; /* a bit for each tier */
	bool awaits_gone_check, is_late;
	size_t visit, proposed_in, stock_position;
	struct stock *stock;
	struct comparison *last_comparison;
};

/* For search.h. */
struct search {
	size_t steps_left, shared_steps;
	bool is_cut_short;
};

struct matcher {
	struct arena *arena, scratch;
	const struct plan *plan;
	const struct match_options *options;
	struct config_module *config;
	struct nodes objects[2]; /* in the order of `state list` */
	struct node *outputs[2], *deleted_outputs;
	struct map places, buckets, peers, leaders, by_keys, labels, answers;
	uint32_t place_count;
	bool *ignore_is_used;
	bool has_hidden_references;
	size_t visit; /* raised for each search that marks nodes */
	size_t round; /* raised whenever anything is decided */
	size_t work, work_limit;
	struct search search;
};

/* An answer about whole blocks, which holds until something is decided. */
struct verdict {
	size_t round;
	bool holds;
};

/* Make the nodes, without evidence. What cannot move is given its partner. */
void model_build(struct matcher *m);

/* The member of `block` with those keys, or NULL. */
struct node *member_with_keys(struct matcher *m, const struct block *block,
			      uint64_t keys_hash);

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

/* The name at a module's depth, or at the last level. */
static inline struct str name_at(const struct addr *addr, size_t level)
{
	return level < addr->module->depth ? addr->module->steps[level].name
					   : addr->name;
}

/* The key at a module's depth, or at the last level. */
static inline struct key key_at(const struct addr *addr, size_t level)
{
	return level < addr->module->depth ? addr->module->steps[level].key
					   : addr->key;
}

/* The innermost of its keys, or none. */
static inline struct key last_key(const struct node *node)
{
	size_t count = node->block->level_count;

	return count ? node->keys[count - 1] : NO_KEY;
}

/* Whether the innermost call of a module's path has a key. */
static inline bool has_a_key(const struct module *module)
{
	return module->depth &&
	       module->steps[module->depth - 1].key.kind != KEY_NONE;
}

/* That of the innermost call; not for the root. */
static inline struct key module_key(const struct scope *scope)
{
	return scope->path->steps[scope->path->depth - 1].key;
}

static inline uint64_t key_hash(struct key key)
{
	return hash_mix(key.kind, key.kind == KEY_STRING ? str_hash(key.text)
							 : (uint64_t)key.index);
}

/* What `keys_hash` would be with only the outermost key. */
static inline uint64_t outer_key_hash(const struct node *node)
{
	return node->block->level_count ? hash_mix(0, key_hash(node->keys[0]))
					: 0;
}

/* Extend a sign with the identity of something. */
static inline uint64_t hash_with(uint64_t hash, const void *pointer)
{
	return hash_mix(hash, (uintptr_t)pointer);
}

#endif
