#ifndef TF_ADDR_H
#define TF_ADDR_H

#include "base/buf.h"

/*
 * The addresses of resources and modules, such as
 * module.app["a"].aws_instance.web[0]: their parts, order and spelling.
 */

/* In the order in which Terraform sorts them. */
enum key_kind {
	KEY_NONE,
	KEY_INT,
	KEY_STRING,
	KEY_ANY, /* only in a selector */
};

/* An instance key: the 0 of web[0], from count, or the "a" from for_each. */
struct key {
	enum key_kind kind;
	union {
		int64_t index;
		struct str text;
	};
};

#define NO_KEY ((struct key){ .kind = KEY_NONE })
#define INT_KEY(n) ((struct key){ .kind = KEY_INT, .index = (n) })
#define STRING_KEY(s) ((struct key){ .kind = KEY_STRING, .text = (s) })

/* One level of a module path: module.name[key]. */
struct step {
	struct str name;
	struct key key;
};

/*
 * A module instance. `text` is its canonical address, which is empty for the
 * root. Two are the same exactly if their `text` is.
 */
struct module {
	const struct step *steps;
	size_t depth;
	struct str text;
};

extern const struct module root_module;

enum mode {
	MODE_MODULE, /* the address ends at its module */
	MODE_DATA,
	MODE_EPHEMERAL,
	MODE_MANAGED,
};

/*
 * An instance of a resource or of a module or, if `whole` is set, all the
 * instances of that resource or module call.
 *
 * A whole address has no last key: aws_instance.web stands for web[0] and
 * web[1]. It prints just like the instance without a key, but is not equal to
 * it. Parsing always gives the instance. For a module, `type`, `name` and `key`
 * are empty.
 */
struct addr {
	const struct module *module;
	enum mode mode;
	bool whole;
	struct str type, name;
	struct key key;
};

/* Order is that of `terraform state list`. */
int key_compare(struct key a, struct key b);
int module_compare(const struct module *a, const struct module *b);
int addr_compare(const struct addr *a, const struct addr *b);

/* The same, but ignoring the resource's own key and `whole`. */
int addr_compare_resource(const struct addr *a, const struct addr *b);

static inline bool key_equal(struct key a, struct key b)
{
	return !key_compare(a, b);
}

static inline bool module_equal(const struct module *a, const struct module *b)
{
	return a == b || str_equal(a->text, b->text);
}

static inline bool addr_equal(const struct addr *a, const struct addr *b)
{
	return !addr_compare(a, b);
}

/* Append the canonical spelling, which parses back to an equal value. */
void hcl_quote(struct buf *out, struct str text);
void key_format(struct buf *out, struct key key);
void addr_format(struct buf *out, const struct addr *addr);

/* The same as a NUL-terminated string in `arena`. */
const char *addr_text(struct arena *arena, const struct addr *addr);

/* The same as a `struct str`, such as a map takes for its key. */
static inline struct str addr_str(struct arena *arena, const struct addr *addr)
{
	return str_from(addr_text(arena, addr));
}

/*
 * Append the address without any key, as a state's dependencies name it:
 * module.a[0].x.y[1] gives module.a.x.y.
 */
void addr_format_config(struct buf *out, const struct addr *addr);

/* The same as a string in `arena`. */
const char *addr_block_text(struct arena *arena, const struct addr *addr);

/*
 * The same for the first `depth` steps of a module, replacing what `out` has.
 */
struct str module_call_name(struct buf *out, const struct module *module,
			    size_t depth);

/*
 * The name of a mode in a state, such as "managed", and the reverse. An unknown
 * name gives MODE_MODULE.
 */
const char *mode_name(enum mode mode);
enum mode mode_from_name(struct str name);

/* These make new modules in `arena`; `steps` must last as long. */
const struct module *module_make(struct arena *arena, const struct step *steps,
				 size_t depth);
const struct module *module_prefix(struct arena *arena,
				   const struct module *module, size_t depth);

/* `head`, then the steps of `tail` that follow its first `skip`. */
const struct module *module_join(struct arena *arena, const struct module *head,
				 const struct module *tail, size_t skip);

/* How many leading steps agree: in name and key, or in name alone. */
size_t module_shared_steps(const struct module *a, const struct module *b);
size_t module_shared_names(const struct module *a, const struct module *b);

/* Whether `inner` is `outer`, or is nested in it. */
static inline bool module_contains(const struct module *outer,
				   const struct module *inner)
{
	return module_shared_steps(outer, inner) == outer->depth;
}

/* Whether they are instances of one call: the same, but for their keys. */
static inline bool module_same_call(const struct module *a,
				    const struct module *b)
{
	return a == b ||
	       (a->depth == b->depth && module_shared_names(a, b) == a->depth);
}

/*
 * Whether they come from one block of the configuration, whatever their keys.
 */
static inline bool addr_same_block(const struct addr *a, const struct addr *b)
{
	return a->mode == b->mode && str_equal(a->name, b->name) &&
	       str_equal(a->type, b->type) &&
	       module_same_call(a->module, b->module);
}

/* "aws" for aws_instance, which as a rule is the name of its provider. */
static inline struct str type_provider(struct str type)
{
	return str_cut(&type, '_');
}

static inline bool changes_type(const struct addr *from, const struct addr *to)
{
	return !str_equal(from->type, to->type);
}

static inline struct addr addr_of_module(const struct module *module)
{
	return (struct addr){ .module = module };
}

/* The name of the resource or, for a module, of its call. */
static inline struct str addr_last_name(const struct addr *addr)
{
	return addr->mode == MODE_MODULE
		       ? addr->module->steps[addr->module->depth - 1].name
		       : addr->name;
}

/* The module that holds the resource or the call. For the root, the root. */
static inline const struct module *addr_home(struct arena *arena,
					     const struct addr *addr)
{
	return module_prefix(arena, addr->module,
			     addr->module->depth - (addr->mode == MODE_MODULE &&
						    addr->module->depth));
}

/* Prefix `addr` with `module`: x.y in module.a gives module.a.x.y. */
static inline struct addr
addr_within(struct arena *arena, const struct module *module, struct addr addr)
{
	addr.module = module_join(arena, module, addr.module, 0);
	return addr;
}

/* The reverse: without its first `depth` modules. */
static inline struct addr addr_from_depth(struct arena *arena, struct addr addr,
					  size_t depth)
{
	addr.module = module_join(arena, &root_module, addr.module, depth);
	return addr;
}

/* The key of the last step, be that a resource or a module. */
struct key addr_last_key(const struct addr *addr);
/* The instance with that key in the same resource or call. */
struct addr addr_with_last_key(struct arena *arena, const struct addr *addr,
			       struct key key);
/* All the instances of the same resource or call. */
struct addr addr_whole(struct arena *arena, const struct addr *addr);

/*
 * The next larger address. From module.a[0].x.y[1], repeated calls give all of
 * module.a[0].x.y, then module.a[0], all of module.a, and the root. `addr` must
 * not be the root.
 */
struct addr addr_enclosing(struct arena *arena, const struct addr *addr);

static inline bool addr_is_root(const struct addr *addr)
{
	return addr->mode == MODE_MODULE && !addr->module->depth;
}

/* Store an address in `arena`. Its module and names are shared, not copied. */
static inline struct addr *addr_new(struct arena *arena, struct addr addr)
{
	return arena_copy(arena, &addr, sizeof(addr));
}

/*
 * Deep copies in `arena`. To save memory, addr_copy() shares the module, type
 * and name of `kept` where they are equal; those must live as long.
 */
struct key key_copy(struct arena *arena, struct key key);
struct addr addr_copy(struct arena *arena, struct addr addr,
		      const struct addr *kept);

#endif
