/*
 * What the files that convert count to for_each share. They turn
 *
 *   count = length(var.names)
 *   name  = var.names[count.index]
 *
 * into
 *
 *   for_each = toset(var.names)
 *   name     = each.key
 *
 * A conversion is worked out in full before any edit, in steps that each may
 * refuse:
 *
 *   group.c       which blocks convert together, as a group of group.h
 *   uses.c        what each count.index in them is for
 *   samples.c     what the list holds in each caller
 *   key.c         which part of an item is its key
 *   sample_keys.c what the keys are in each caller
 *   positions.c   what replaces each count.index, with tables.c
 *   references.c  what replaces each reference to the blocks
 *   data.c        the new locals and variables, with place.c
 *
 * print.c and write.c then make the edits, and moves.c the moves. The steps are
 * taken again whenever more is known: first from the code alone, then with the
 * plans or a state.
 *
 * A "caller" is one way in which a module gets its values: a call, a workspace,
 * a .tfvars file or a test run (refactor/callers.h). Keys are "pinned" if no
 * list has them, as with count = 3, so that they must be written into the code.
 * "The filter" is tfconfig-rekey, which runs no plans.
 */
#ifndef TF_REFACTOR_CONVERT_CONVERSION_H
#define TF_REFACTOR_CONVERT_CONVERSION_H

#include "refactor/convert/convert.h"
#include "refactor/convert/group.h"
#include "refactor/draft.h"
#include "refactor/words.h"

/*
 * What an attempt does with values that the code only suggests, such as a
 * variable's default, and with values that are not known at all.
 */
enum stage {
	BEFORE_VALUES, /* plans or a state will follow, so neither counts yet */
	LISTING,       /* a root's defaults and .tfvars files are believed */
	FINISHING,     /* likewise, and what is still missing gets a warning */
	FILTERING,     /* there are no plans, so what is missing is refused */
};

/* What lasts from one attempt at the conversion to the next. */
struct converter {
	struct arena *arena;
	struct census *census;
	struct inquiry inquiry;
	VEC(struct request *) requests;
	struct convert_options options;
	bool is_filter;
	bool has_seen_state;
	/* The blocks of all folders; filled when first needed. */
	struct map by_name;
	struct map by_family; /* the requests */
	/* The keys that the filter has read, by leader and module instance. */
	struct map state_keys;
	VEC(struct rule *) state_rules;
	struct conversion *last; /* the latest attempt at all the requests */
	struct error *err;
};

/* What is written in place of one node of the old code. */
struct rewrite {
	enum rewriting {
		WRITE_KEY,	 /* each.key */
		WRITE_ITEM,	 /* each.value, and `steps` */
		WRITE_PARALLEL,	 /* zipmap(var.names, var.sizes)[each.key] */
		WRITE_TABLE,	 /* local.zone_numbers[each.key] */
		WRITE_INSTANCE,	 /* x[KEY], and `steps` */
		WRITE_LIST,	 /* [for name in var.names : x[name].id] */
		WRITE_LENGTH,	 /* length(var.names) */
		WRITE_LOOP_LIST, /* the three parts of `for r in x : r.id` */
		WRITE_LOOP_NAME,
		WRITE_LOOP_ITEM,
		WRITE_FOR_EACH,
		WRITE_TEXT,
	} kind;
	const struct hcl *node;
	const struct folder *folder; /* whose code has the node */
	/* The member that has the use, or that is referred to. */
	const struct member *member;
	/* Of WRITE_INSTANCE: the member whose own count.index is the index. */
	const struct member *user;
	const struct table *table;
	struct access access;
	/* The splat of WRITE_LIST; the loop of WRITE_LOOP_*. */
	const struct hcl *inner;
	const char *text; /* of WRITE_TEXT */
	bool keeps_order; /* its index picks from the group's `order` */
};

/* A line for the end of a .tfvars file, which need not exist. */
struct tfvars_line {
	const char *file, *name, *text;
};

/* One attempt at converting some requests. */
struct conversion {
	struct arena *arena;
	struct converter *converter;
	enum stage stage;
	VEC(struct group *) groups;
	struct map members; /* by declaration */
	VEC(struct rewrite *) rewrites;
	struct map by_node; /* the rewrites */
	/* The new variables go in as they are placed; write.c adds the rest. */
	struct draft draft;
	VEC(struct tfvars_line) lines;
	struct new_names names;
	/*
	 * The refusal is that neither the items nor --by or --keys give a key.
	 */
	bool lacks_key;
	struct error *err;
};

static inline struct member *member_of(const struct conversion *v,
				       const struct declaration *block)
{
	return map_get(&v->members, BYTES_OF(block));
}

static inline struct rewrite *rewrite_of(const struct conversion *v,
					 const struct hcl *node)
{
	return map_get(&v->by_node, BYTES_OF(node));
}

/* The type of the items of a list in the group's module. */
static inline enum value_type item_type(const struct conversion *v,
					const struct group *group,
					const struct hcl *list)
{
	return trace_type(v->arena, group->folder, list,
			  &(struct part_of){ .kind = ITS_ITEMS });
}

/*
 * In conversion.c. Take all the steps, for all the requests, or for `only` as
 * if there were no other. If a step refuses, `err->fault` is set; the result is
 * never NULL.
 */
struct conversion *conversion_try(struct arena *arena, struct converter *c,
				  const struct request *only, enum stage stage,
				  struct error *err);

/*
 * Add a rewrite, and return it for the caller to complete. A node keeps its
 * first rewrite, so a later one has no effect.
 */
struct rewrite *rewrite_add(struct conversion *v, enum rewriting kind,
			    const struct hcl *node,
			    const struct member *member);

/* Whether an index has been rewritten as a key. */
bool is_key_now(const struct conversion *v, const struct hcl *index);

/* Whether a node lies within another that is rewritten. */
bool is_inside_rewrite(const struct conversion *v, const struct hcl *node);

/*
 * Refuse at the leader's count, and set `lacks_key`. `format` follows the
 * leader's name.
 */
int refuse_key(struct conversion *v, const struct group *group,
	       const char *format, ...) PRINTF_LIKE(3, 4);

struct converter *converter_new(struct arena *arena,
				const struct config *config, struct error *err);

/* In select.c. Turn the user's rules into requests. */
int select_blocks(struct converter *c, struct rule *const *rules, size_t count);

/*
 * Make a request without an action for a block, and for its copies in other
 * directories that share its file through symbolic links.
 */
void select_with_linked(struct converter *c, const struct declaration *block);

/* The user's first rule that names the group's leader in `module`; or NULL. */
const struct rule *rule_naming(struct arena *arena, const struct group *group,
			       const struct module *module);

/* The address of a block in `module`. */
const char *address_in(struct arena *arena, const struct declaration *block,
		       const struct module *module);

/* In list.c. Make a request for each family that the listing offers. */
void select_offered(struct converter *c);

/* In group.c. Add the groups that a request converts, with their members. */
int groups_add(struct conversion *v, const struct request *request);

/*
 * Whether `node` is the length of the group's list or of one of its blocks, or
 * the number that it counts.
 */
bool is_length(const struct conversion *v, const struct group *group,
	       const struct hcl *node);

/*
 * Whether the value of `node` may change when an item leaves the group's list.
 */
bool depends_on_list(const struct conversion *v, const struct group *group,
		     const struct hcl *node);

/* Whether `a` has instances whenever `b` has. */
bool exists_with(const struct conversion *v, const struct member *a,
		 const struct member *b);

/* In uses.c. Classify one count.index, of a member or of the key. */
struct use use_read(const struct conversion *v, struct member *member,
		    const struct hcl *index);

void uses_find(struct conversion *v, struct group *group);

/* In samples.c. Add a sample for each caller of the group's module. */
void samples_take(struct conversion *v, struct group *group);

/* The value of an expression in the sample's caller, unless it fails there. */
struct answer ask_value(struct conversion *v, const struct sample *sample,
			const struct hcl *node);

/* The value of an expression for each count.index, as an array; or NULL. */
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

/*
 * Trace where the key comes from, or one `field` of the items, and add that to
 * `origins`. Returns why it cannot be a for_each key, as when it is sensitive;
 * or NULL.
 */
const char *key_trouble(struct conversion *v, const struct group *group,
			struct str field, struct origins *origins);

/* In fields.c. Choose the fields that tell the items apart. */
int fields_choose(struct conversion *v, struct group *group);

/* Work out whether a field is a string, and whether items may lack it. */
struct field field_describe(const struct conversion *v,
			    const struct group *group, struct str name);

/* In positions.c. Add the rewrites of each count and count.index. */
int positions_replace(struct conversion *v, struct group *group);

/*
 * In tables.c. Each returns the table that replaces a use, and makes it if need
 * be. table_of_items() returns NULL if the items cannot be written down.
 */
const struct table *table_of_numbers(struct conversion *v,
				     const struct member *member,
				     const struct hcl *position);
const struct table *table_of_items(struct conversion *v, const struct use *use);
const struct table *table_of_keys(struct conversion *v, const struct use *use,
				  const struct group *other);

/* New rows for each sample, in which each key has itself as its value. */
struct rows *rows_of_keys(struct conversion *v, const struct group *group);

/*
 * Whether `position` only adds and subtracts count.index, whole numbers and the
 * length of the list.
 */
bool is_sum(const struct conversion *v, const struct group *group,
	    const struct hcl *position);

/* In references.c. Add the rewrites of the references to the members. */
int references_replace(struct conversion *v, struct group *group);

/*
 * In data.c. Name the group's tables, or its pinned keys, and decide where they
 * go.
 */
int data_add(struct conversion *v, struct group *group);

/*
 * In place.c. Name the table `wanted`, or `second` if that is taken, and make
 * it a local, or else a variable that each caller sets.
 */
int table_place(struct conversion *v, const struct group *group,
		struct table *table, const char *wanted, const char *second);

/* In write.c. */
int conversion_write(struct conversion *v, struct edits *edits);

/*
 * In moves.c. Whether the group's keys are the same in every state, and known.
 */
bool has_fixed_keys(const struct group *group);

/* Add the moved blocks of the groups that have fixed keys. */
void add_fixed_blocks(const struct conversion *v, struct placed_moves *blocks);

/* Add the variables on which the group's moves depend. */
void add_move_variables(struct arena *arena, const struct group *group,
			struct declarations *variables);

/* Settle the moves of one state, and add its blocks for the other groups. */
int add_moves(const struct conversion *v, const struct evidence *evidence,
	      struct relocation *relocation, struct placed_moves *blocks);

/*
 * In state_rules.c: the same moves, as rules that read the keys from a state.
 */

VEC_TYPE(state_rules, struct rule_text);

/*
 * The member whose state shows the keys, and in `*action` how to read them. If
 * that has neither `by` nor `keys`, only the user knows them.
 */
const struct member *key_source(const struct conversion *v,
				const struct group *group,
				struct rule_text *action);

struct state_rules state_rules_of(const struct conversion *v,
				  const struct folder *root);

/* `--by X`, `--keys X` or `--like X`. */
const char *action_text(struct arena *arena, const struct rule_text *text);

const char *state_rules_text(const struct conversion *v,
			     const struct folder *root);

/* In filter.c. The keys that the state gave for a caller, or NULL. */
const struct keys *keys_in_state(const struct conversion *v,
				 const struct group *group,
				 const struct caller *caller);

/* In argument.c and argument_path.c: between attribute paths and the code. */

/* What template_as_code() was given. */
struct key_coder {
	struct arena *arena;
	const struct census *census;
	const struct counting *counting;
	bool reads_state;
	struct error *err;
};

/*
 * Append the expression that sets the attribute at `path`, in terms of the
 * counted block's module. For tags.Name and
 *
 *   tags = { Name = "web-${count.index}" }
 *
 * that is "web-${count.index}". With `reads_state`, refuses an attribute under
 * ignore_changes.
 */
int write_argument(struct buf *out, const struct key_coder *coder,
		   const struct subject_path *path);

/*
 * Write the path for --by into the empty `path`; false unless `node` is the
 * whole value of an argument.
 */
bool argument_path(struct buf *path, const struct census *census,
		   const struct counting *counting, const struct hcl *node);

/*
 * The path of an argument that names the object and is made from count.index;
 * or NULL.
 */
const char *naming_argument(struct arena *arena, const struct census *census,
			    const struct counting *counting);

#endif
