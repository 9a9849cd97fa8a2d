#ifndef TF_DIFF_NAMES_H
#define TF_DIFF_NAMES_H

#include "base/map.h"
#include "state/state.h"

/*
 * The names that lists of dependencies have. There is one `struct name` for
 * each text, so pointers can be compared.
 */

VEC_TYPE(names, struct name *);

/*
 * A block or a module call, as an absolute address without keys:
 * module.app.aws_vpc.main. Only a name from depends_on may end in a key.
 */
struct name {
	struct str text;
	/* Its `module` is NULL if the text is not an address. */
	struct addr addr;
	/* The same name without a key at its end. */
	struct name *block;
	/* The call around it, such as module.app; NULL in the root module. */
	struct name *call;

	/*
	 * For history.c. Instances came to this block from another one; some
	 * managed instance within this call is still in the same module, keys
	 * aside. Identical instances count for neither.
	 */
	bool has_received, is_kept;
	/* The old state has this call, though perhaps nothing in it stays. */
	bool is_old_call;
	/* For edges.c: the last list that had this name, and that wanted it. */
	size_t listed_in, wanted_in;
	/*
	 * For cycles.c: its edges, how many firm edges lead here, and the last
	 * search that came here.
	 */
	VEC(struct dependency) needs;
	size_t needed_by, last_search;
};

struct catalog {
	struct arena *arena;
	struct map by_text;
	struct names all;
	struct buf text;
};

struct catalog *catalog_new(struct arena *arena);

/* The name of the block or call of `addr`, with `key` at its end. */
struct name *keyed_name(struct catalog *c, struct addr addr, struct key key);

/* The same without a key. */
struct name *block_name(struct catalog *c, const struct addr *addr);

/* The name of the call that makes a module instance; NULL for the root. */
struct name *call_name(struct catalog *c, const struct module *module);

/*
 * The names in an object's list `id`, which is OBJECT_DEPENDENCIES or
 * OBJECT_DEPENDS_ON. The relative names of depends_on are made absolute.
 */
struct names names_listed(struct catalog *c, struct arena *scratch,
			  const struct object *object, uint32_t id);

/* Whether two instances of one resource have the same lists, byte for byte. */
bool has_same_lists(const struct instance *a, const struct instance *b);

#endif
