#include "match/buckets.h"

#include "match/facts.h"

/* With more than this on one side, a bucket is crowded. */
#define MAX_BUCKET 32
#define MAX_SHAPES 16
#define MAX_NARROWING_LINKS 8

struct bucket {
	struct nodes sides[2];
	bool is_crowded;
};

struct signer {
	struct matcher *m;
	struct node *node;
	enum tier tier;
	uint64_t salt; /* of the type and the rule */
	struct nodes *again;
};

const struct rule *next_rule(const struct matcher *m, const struct rule *rule)
{
	do {
		rule = rule ? rule + 1 : proofs;
		if (!rule->name && rule[-1].tier < TIER_GUESS)
			rule = guesses;
	} while (rule->name && ((rule->needs_guess && !m->options->guess) ||
				!is_on(rule->name)));
	return rule->name ? rule : NULL;
}

static bool is_same_shape(const struct places *a, const struct places *b)
{
	return a->list.count == b->list.count &&
	       (!a->list.count ||
		!memcmp(a->list.items, b->list.items,
			a->list.count * sizeof(*a->list.items)));
}

void find_shapes(struct matcher *m)
{
	struct places shape = { 0 };

	for (size_t i = 0; i < m->objects[AFTER].list.count; i++) {
		const struct node *node = m->objects[AFTER].list.items[i];
		struct type *type = node->block->type;
		size_t known = 0;

		if (node->partner || type->shapes.count == MAX_SHAPES)
			continue;
		shape.list.count = 0;
		for (size_t j = 0; j < node->facts.count; j++)
			if (!node->facts.items[j].is_stale &&
			    !node->facts.items[j].place->in_list)
				VEC_ADD(m->arena, shape.list,
					node->facts.items[j].place);
		while (known < type->shapes.count &&
		       !is_same_shape(&shape, &type->shapes.items[known]))
			known++;
		if (known < type->shapes.count)
			continue;
		VEC_ADD(m->arena, type->shapes, shape);
		shape = (struct places){ 0 };
	}
}

static bool is_member(const struct nodes *nodes, const struct node *node)
{
	for (size_t i = 0; i < nodes->list.count; i++)
		if (nodes->list.items[i] == node)
			return true;
	return false;
}

/* Returns whether the bucket is crowded. */
static bool join(struct signer *s, uint64_t sign, unsigned narrowing)
{
	struct bucket *bucket =
		MAP_ENSURE(&s->m->buckets, BYTES_OF(sign), struct bucket);
	struct nodes *own = &bucket->sides[s->node->side];

	s->m->work++;
	if (bucket->is_crowded || is_member(own, s->node))
		return bucket->is_crowded;
	if (own->list.count < MAX_BUCKET) {
		nodes_add(s->m->arena, own, s->node);
		VEC_ADD(s->m->arena, s->node->buckets,
			(struct membership){ bucket, s->tier, narrowing });
		return false;
	}
	bucket->is_crowded = true;
	for (enum side side = BEFORE; side <= AFTER && !narrowing; side++)
		for (size_t i = 0; i < bucket->sides[side].list.count; i++)
			nodes_add(s->m->arena, s->again,
				  bucket->sides[side].list.items[i]);
	return true;
}

static void join_narrowed(struct signer *s, uint64_t sign, unsigned narrowing)
{
	if (narrowing)
		join(s, sign, narrowing);
	join(s, hash_mix(sign, str_hash(s->node->addr.name)),
	     narrowing | NARROWED_BY_NAME);
}

static void narrow_by_links(struct signer *s, uint64_t sign)
{
	const struct node *node = s->node;
	const struct links *links[] = { &node->holds, &node->held };
	const struct nodes *ends[] = { &node->targets, &node->referrers };

	for (size_t way = 0; way < 2; way++) {
		size_t count = node->side == BEFORE ? links[way]->list.count
						    : ends[way]->list.count;

		for (size_t i = 0; i < count && i < MAX_NARROWING_LINKS; i++) {
			const struct node *end =
				node->side == BEFORE ? links[way]
							       ->list.items[i]
							       .other->partner
						     : ends[way]->list.items[i];

			if (end)
				join_narrowed(s, hash_with(sign + way, end),
					      NARROWED_BY_LINK);
		}
	}
}

void add_sign(struct signer *signer, uint64_t sign)
{
	struct node *node = signer->node;

	sign = hash_mix(signer->salt, sign);
	if (!join(signer, sign, 0))
		return;
	node->crowded_in |= 1U << signer->tier;
	if (!IS_ON(narrowing))
		return;
	join_narrowed(signer, sign, 0);
	for (const struct scope *scope = node->scope; scope->parent;
	     scope = scope->parent) {
		const struct scope *partner =
			node->side == AFTER ? scope : scope_partner(scope);

		if (partner)
			join_narrowed(signer, hash_with(sign, partner),
				      NARROWED_BY_MODULE);
	}
	/* The signs of links are narrow in that way already. */
	if (signer->tier != TIER_LINK)
		narrow_by_links(signer, sign);
}

void sign_node(struct matcher *m, struct node *node, enum tier tier,
	       struct nodes *again)
{
	struct signer signer = {
		.m = m, .node = node, .tier = tier, .again = again
	};

	for (const struct rule *rule = next_rule(m, NULL); rule;
	     rule = next_rule(m, rule)) {
		if (rule->tier != tier)
			continue;
		signer.salt = hash_with(node->block->type->hash, rule);
		rule->sign(m, node, &signer);
	}
}

struct nodes neighbours_of(struct matcher *m, const struct node *node,
			   enum tier tier)
{
	struct nodes found = { 0 };

	m->visit++;
	m->work += node->buckets.count;
	for (size_t i = 0; i < node->buckets.count; i++) {
		const struct bucket *bucket = node->buckets.items[i].bucket;
		const struct nodes *others = &bucket->sides[!node->side];

		if (node->buckets.items[i].tier != tier || bucket->is_crowded)
			continue;
		for (size_t j = 0; j < others->list.count; j++) {
			if (others->list.items[j]->visit != m->visit)
				nodes_add(&m->scratch, &found,
					  others->list.items[j]);
			others->list.items[j]->visit = m->visit;
		}
	}
	return found;
}

unsigned shared_narrowings(const struct node *a, const struct node *b,
			   enum tier tier)
{
	unsigned sets = 0;

	for (size_t i = 0; i < a->buckets.count; i++) {
		const struct membership *in = &a->buckets.items[i];

		if (in->tier == tier && !in->bucket->is_crowded &&
		    is_member(&in->bucket->sides[b->side], b))
			sets |= 1U << in->narrowing;
	}
	return sets;
}
