#ifndef TF_REFACTOR_CONVERT_CONVERSION_H
#define TF_REFACTOR_CONVERT_CONVERSION_H

#include "base/side.h"
#include "config/trace.h"
#include "refactor/callers.h"
#include "refactor/convert/census.h"
#include "refactor/convert/convert.h"
#include "refactor/words.h"

/*
 * What the files of this folder share. A conversion is worked out whole before any
 * edit, in steps that each may refuse:
 *
 *   group.c       which blocks convert together
 *   uses.c        what each count.index in them is for
 *   samples.c     what the list holds in each caller
 *   key.c         which part of an item is its key
 *   positions.c   what takes the place of each count.index, with tables.c
 *   references.c  what takes the place of each reference to the blocks
 *   data.c        the new locals and variables, and who sets them
 *
 * print.c and write.c then make the edits, and moves.c the moves. The steps are taken
 * again whenever more is known: first from the code alone, then with the plans or a state.
 */

/* One thing that the user asked for, or that --all offers. */
struct request {
	const struct counting *counting;
	VEC(const struct rule *)
	rules; /* with an action; several if each gives the --keys of one call */
	struct countings likes; /* named with --like */
	bool is_pinned; /* there is no item to key by, so today's keys are written into the code */
};

VEC_TYPE(requests, struct request *);

/* What to make of values that the code only suggests, and of those that nothing tells. */
enum stage {
	BEFORE_VALUES, /* plans or a state will follow, so neither counts yet */
	LISTING,       /* a root's defaults and .tfvars files are believed */
	FINISHING,     /* likewise, and what is still missing gets a warning */
	FILTERING,     /* there are no plans, so what is missing is refused */
};

/* What lasts from one attempt to the next. */
struct converter {
	struct arena *arena;
	struct census *census;
	struct inquiry inquiry;
	struct requests requests;
	struct convert_options options;
	bool is_filter;
	bool has_seen_state;
	struct map
		by_name; /* the declarations of all folders; filled when first needed */
	struct map
		state_keys; /* what the filter has read, by leader and module instance */
	VEC(struct rule *) state_rules;
	struct conversion *last; /* the latest attempt at all the requests */
	struct error *err;
};

VEC_TYPE(keys, struct str); /* by index */

/* A group's list in one caller. */
struct sample {
	const struct caller *caller;
	const struct json *
		items; /* or the number that is counted; NULL if it is not known */
	struct keys keys;
	bool has_keys, is_guess;
	bool is_relevant; /* false for a caller that only repeats another, or never runs */
};

/* A member of an item that is part of the key. */
struct field {
	struct str name;
	const char *
		fallback; /* the last argument of lookup(), if an item may lack it */
	struct str fallback_value;
	bool is_string;
};

enum shape {
	SHAPE_STRINGS,
	SHAPE_NUMBERS,
	SHAPE_OBJECTS,
	SHAPE_MAP,
};

/* One count.index, with the arithmetic around it. */
struct use {
	enum {
		USE_NUMBER, /* as a number, or to pick from another list */
		USE_ITEM,
		USE_KEY, /* within the expression that --by made the key */
	} kind;
	const struct hcl *position;
	struct access access;
	bool is_branch; /* the index of the access is a conditional, and this is one of its results */
	/* If only one field of the item is read: which, the whole expression, and lookup()'s default. */
	struct str field;
	const struct hcl *field_node, *fallback;
};

struct member {
	const struct counting *counting;
	const struct declaration *block;
	struct group *group;
	struct conditions
		conditions; /* without those that only ask whether the list is empty */
	VEC(struct use) uses;
	bool needs_value; /* of each.value, for the item or for a pinned value */
	const struct rewrite
		*zipped;    /* the parallel list that each.value can give */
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

/* A new local or variable, with a line for each key. */
struct data {
	const char *name, *comment, *type;
	const char *reference; /* local.NAME or var.NAME */
	bool is_list;
	struct rows *rows; /* by sample */
	const char *value; /* of a local */
};

/* Today's values of one expression that is made from the position. */
struct table {
	enum {
		TABLE_NUMBERS,
		TABLE_ITEMS, /* of another list */
		TABLE_KEYS,  /* of another converted block */
	} kind;
	const struct member *member; /* the first that uses it */
	const char *noun;	     /* for one value: "zone", "netnum" */
	struct data data;
};

/* The blocks of one module that count one list in one order, or one number. */
struct group {
	const struct request *request;
	const struct rule
		*rule; /* the user's action, if it is for this group; or NULL */
	const struct folder *folder;
	VEC(struct member *) members; /* the leader first */
	const struct group *
		sibling; /* the named group, if this one is in another module and keyed alike */
	bool is_pinned, needs_order, is_set, may_be_null;
	const struct hcl *list; /* NULL for a plain number */
	struct map numbers; /* the identities of the numbers that it counts */
	struct declarations
		variables; /* of any module, on which its values depend */
	VEC(struct sample) samples; /* by caller */
	enum shape shape;
	const char *noun; /* for one item: "server" */
	/* The key is these fields of the item, or that expression, or else the item. */
	VEC(struct field) fields;
	const struct hcl *expression;
	struct origins origins; /* of the keys */
	VEC(struct table *) tables;
	struct map tables_by_name;
	struct data pinned;
	/* Today's keys, for the blocks that keep their count and pick by count.index. */
	struct data order;
};

/* What is written in place of a node. */
struct rewrite {
	enum {
		WRITE_KEY,	 /* each.key */
		WRITE_ITEM,	 /* each.value, and `steps` */
		WRITE_PARALLEL,	 /* zipmap(var.names, var.sizes)[each.key] */
		WRITE_TABLE,	 /* local.zone_numbers[each.key] */
		WRITE_INSTANCE,	 /* x[KEY], and `steps` */
		WRITE_LIST,	 /* [for name in var.names : x[name].id] */
		WRITE_VALUES,	 /* values(x) */
		WRITE_LENGTH,	 /* length(var.names) */
		WRITE_LOOP_LIST, /* the three parts of `for r in x : r.id` */
		WRITE_LOOP_NAME,
		WRITE_LOOP_ITEM,
		WRITE_FOR_EACH,
		WRITE_TEXT,
	} kind;
	const struct hcl *node;
	const struct folder *folder; /* whose code has the node */
	const struct member
		*member; /* that has the use, or that is referred to */
	const struct member
		*user; /* of WRITE_INSTANCE, if the index is its own position */
	const struct table *table;
	struct access access;
	const struct hcl
		*inner; /* the splat of WRITE_LIST; the loop of WRITE_LOOP_* */
	const char *text; /* of WRITE_TEXT; the local that holds a WRITE_LIST */
	bool is_key;	  /* it stands for a key where an index was */
	bool keeps_order; /* its index picks from the group's `order` */
};

/* A variable's block, or an argument that sets it. */
struct addition {
	const struct declaration *beside; /* for a block */
	enum side side;
	const struct hcl *sibling; /* for an argument */
	const char
		*file; /* for a line at the end of a file that has no sibling */
	const char *name, *text;
};

struct conversion {
	struct arena *arena;
	struct converter *converter;
	enum stage stage;
	VEC(struct group *) groups;
	struct map members; /* by declaration */
	VEC(struct rewrite *) rewrites;
	struct map by_node; /* the rewrites */
	VEC(struct addition) additions;
	struct new_names names;
	bool lacks_key; /* the refusal is that the items, or what --by or --keys says, give no key */
	struct error *err;
};

static inline struct member *member_of(const struct conversion *v,
				       const struct declaration *block)
{
	return map_get(&v->members, BYTES_OF(block));
}

static inline const struct member *leader_of(const struct group *group)
{
	return group->members.items[0];
}

static inline struct rewrite *rewrite_of(const struct conversion *v,
					 const struct hcl *node)
{
	return map_get(&v->by_node, BYTES_OF(node));
}

/* In conversion.c. Take all the steps. The result has `err->fault` set if one refused. */
struct conversion *conversion_try(struct arena *arena, struct converter *c,
				  const struct requests *requests,
				  enum stage stage, struct error *err);

/* The same for one request, as if there were no other. */
struct conversion *conversion_try_alone(struct arena *arena,
					struct converter *c,
					struct request *request,
					enum stage stage, struct error *err);

/* The first rewrite of a node holds. */
struct rewrite *rewrite_add(struct conversion *v, struct rewrite rewrite);

/* Whether a node lies within another that is rewritten. */
bool is_inside_rewrite(const struct conversion *v, const struct hcl *node);

/* Say that a value is not known in a caller; a refusal or nothing, as the stage has it. */
int report_missing(struct conversion *v, const struct group *group,
		   const struct caller *caller, const char *what);

/* Refuse at the leader's count, and set `lacks_key`. `format` follows the leader's name. */
int refuse_key(struct conversion *v, const struct group *group,
	       const char *format, ...) PRINTF_LIKE(3, 4);

struct converter *converter_new(struct arena *arena,
				const struct config *config, struct error *err);

/* In select.c. Turn the user's rules into requests. */
int select_blocks(struct converter *c, struct rule *const *rules, size_t count);

/* Make a request with no action for a block, and for the same in each directory that links share it with. */
void select_with_twins(struct converter *c, struct map *by_kin,
		       const struct declaration *block);

/* Whether the selector names the address, whatever the keys of either. */
bool names_match(const struct selector *selector, struct arena *arena,
		 const struct addr *addr);

/* In list.c. Make a request of each family that the list offers. */
void select_offered(struct converter *c);

/* In group.c. */
int groups_add(struct conversion *v, const struct request *request);

/* Whether `node` is the length of the group's list or of one of its blocks, or the number that it counts. */
bool is_length(const struct conversion *v, const struct group *group,
	       const struct hcl *node);

/* Whether the value of `node` may change when an item leaves the group's list. */
bool depends_on_list(const struct conversion *v, const struct group *group,
		     const struct hcl *node);

/* Whether `a` has instances whenever `b` has. */
bool exists_with(const struct conversion *v, const struct member *a,
		 const struct member *b);

/* In uses.c. Read one count.index, in a member or in the key's expression. */
struct use use_read(const struct conversion *v, const struct group *group,
		    const struct hcl *index);

void uses_find(struct conversion *v, struct group *group);

/* In samples.c. */
void samples_take(struct conversion *v, struct group *group);

/* The value of an expression for each count.index, as an array. */
const struct json *ask_each(struct conversion *v, const struct group *group,
			    const struct sample *sample,
			    const struct hcl *node);

/* In sample_keys.c. Give each sample its keys, once the key is chosen. */
int samples_find_keys(struct conversion *v, struct group *group);

/* The key of one item, by the group's fields; absent if it is not known. */
struct str item_key(struct arena *arena, const struct group *group,
		    const struct json *item);

/* In key.c. Take the key from --by, before the uses are read. */
int key_from_rule(struct conversion *v, struct group *group);

int key_choose(struct conversion *v, struct group *group);

/* Add the origins of the key, or of one field of the items; and say why it may not be a key, or NULL. */
const char *key_trouble(struct conversion *v, const struct group *group,
			struct str field, struct origins *origins);

/* In fields.c. Choose the fields that tell the items apart. */
int fields_choose(struct conversion *v, struct group *group);

/* Say how a field that --by names is read. */
struct field field_describe(const struct conversion *v,
			    const struct group *group, struct str name);

/* In positions.c. */
int positions_replace(struct conversion *v, struct group *group);

/* In tables.c. Each gives the table that serves a use. That of items is NULL unless all are known. */
const struct table *table_of_numbers(struct conversion *v,
				     struct member *member,
				     const struct hcl *position);
const struct table *table_of_items(struct conversion *v, struct member *member,
				   const struct use *use);
const struct table *table_of_keys(struct conversion *v, struct member *member,
				  const struct use *use,
				  const struct group *other);

/* Whether it is count.index, lengths of the list and whole numbers, only added and subtracted. */
bool is_sum(const struct conversion *v, const struct group *group,
	    const struct hcl *position);

/* In references.c. */
int references_replace(struct conversion *v, struct group *group);

/* In data.c. Name the group's tables, or its pinned keys, and decide where they go. */
int data_add(struct conversion *v, struct group *group);

/* Merge the rows of one more caller into `all`; false if they disagree. `seen` starts empty. */
bool rows_merge(struct map *seen, struct rows *all, const struct rows *more,
		bool is_pinned);

const char *rows_text(struct arena *arena, const struct data *data,
		      const struct rows *rows, bool as_json);

/* Append `name = value` as the lines of a top-level block. */
void attribute_write(struct buf *out, const char *name, const char *value);

/* In inputs.c. Declare the data as a variable, and have each caller set it. */
int inputs_add(struct conversion *v, const struct group *group,
	       const struct data *data);

/* In write.c. */
int conversion_write(struct conversion *v, struct edits *edits);

/* In moves.c. Whether the group's keys are the same in every state, and known. */
bool has_fixed_keys(const struct group *group);

void add_fixed_blocks(const struct conversion *v, struct placed_moves *blocks);

int add_moves(const struct conversion *v, const struct evidence *evidence,
	      struct relocation *relocation, struct placed_moves *blocks);

/* In state_rules.c: the same moves, as rules that read the keys from a state. */

VEC_TYPE(state_rules, struct rule_text);

/* The member to read the keys from, and in `*action` how. With neither `by` nor `keys`, only the user knows them. */
const struct member *key_source(const struct conversion *v,
				const struct group *group,
				struct rule_text *action);

struct state_rules state_rules_of(const struct conversion *v,
				  const struct folder *root);

/* Append ` --by X`, ` --keys X` or ` --like X`. */
void write_action(struct buf *out, const struct rule_text *text);

void write_state_rules(struct buf *out, const struct conversion *v,
		       const struct folder *root);

/* In filter.c. The keys that the state gave for a caller, or NULL. */
const struct keys *keys_in_state(const struct conversion *v,
				 const struct group *group,
				 const struct caller *caller);

#endif
