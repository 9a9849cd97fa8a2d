#ifndef TF_MATCH_MODEL_H
#define TF_MATCH_MODEL_H

#include "base/map.h"
#include "base/side.h"
#include "match/match.h"

/* The objects of a plan before and after it, and how far they are paired. */

enum why {
	WHY_VALUES,
	WHY_NAME,
	WHY_MODULE,
	WHY_INDEX,
	WHY_REFERENCE
};

struct nodes {
	VEC(struct node *) list;
};

static inline void nodes_add(struct arena *arena, struct nodes *nodes,
			     struct node *node)
{
	VEC_ADD(arena, nodes->list, node);
}

/* One old object holds the id of another. Both have a link. */
struct id_link {
	struct node *other;
	bool holds;  /* this one holds the other's id, and not the reverse */
	bool shared; /* its siblings are linked to the other too */
};

/* A managed resource instance or a module instance, on one side. */
struct node {
	struct addr addr;
	const struct planned *change; /* NULL for a module */
	struct node *parent;	      /* its module; NULL for the root */
	struct node *slot;     /* the nearest with a key: itself or a module */
	struct node *namesake; /* what has its address on the other side */
	struct collection *siblings;
	struct family *family;
	struct str word;   /* its slot's key as text, or else its name */
	struct kind *kind; /* NULL if it takes no part */
	VEC(struct id_link) links;

	struct node *partner;
	enum why why;
	/* the leader, for WHY_INDEX and WHY_REFERENCE */
	const struct node *like;
	bool disputed; /* evidence about it conflicts */
	bool doomed;   /* it, or what it depends on, seems really deleted */
	size_t visit;  /* the last search that met it */
};

/* The instances of one resource or module call within one module instance. */
struct collection {
	struct nodes members; /* in order of key */
	uint64_t key_set;     /* equal for collections with the same keys */
};

/* One resource block, in all instances of its module, on both sides. */
struct family {
	size_t size[2];
	size_t waiting; /* old objects to be deleted that have no partner yet */
	bool changes;
};

struct matcher {
	struct arena *arena, scratch;
	const struct plan *plan;
	const struct match_options *options;
	struct node *roots[2];
	struct nodes objects[2], modules[2]; /* objects in `state list` order */
	struct map collections, paths, tallies, by_word, leaders, referrers;
	struct buf sign;
	size_t visit;
};

/* Make the nodes, and return with none of them paired. */
void model_build(struct matcher *m);

/* Whether the plan keeps an object at this address, perhaps replacing it. */
static inline bool stays(const struct node *object)
{
	return object->namesake != NULL;
}

static inline bool is_free(const struct node *object)
{
	return object->kind && !object->partner;
}

/* Whether it is, or is inside, an item of a list, and so may slide. */
bool is_counted(const struct node *node);

/* The collection in `module` that is named as `like` is; NULL if none is. */
struct collection *collection_in(struct matcher *m, const struct node *module,
				 const struct addr *like);
struct node *collection_find(const struct collection *collection,
			     struct key key);

/* A map key made of a few numbers and some text; valid until the next. */
struct str sign_of(struct matcher *m, const void *scope, uint64_t number,
		   struct str text);

#endif
