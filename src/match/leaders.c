#include "match/leaders.h"

#define MAX_LEADERS 16

/* Two of a kind are kept, since an object cannot lead its own block. */
#define LEADERS_OF_A_KIND 2

struct following *following_of(struct matcher *m, const struct node *before)
{
	uint64_t sign = hash_mix(before->keys_hash, before->block->key_set);

	return MAP_ENSURE(&m->leaders, BYTES_OF(sign), struct following);
}

struct following *outer_following_of(struct matcher *m,
				     const struct node *before)
{
	uint64_t sign =
		hash_mix(outer_key_hash(before), before->block->outer_key_set);

	return MAP_ENSURE(&m->leaders, BYTES_OF(sign), struct following);
}

static bool is_same_kind(const struct node *a, const struct node *b)
{
	return a->keys_hash == b->keys_hash &&
	       a->block->key_set == b->block->key_set &&
	       a->block->source == b->block->source;
}

bool leader_add(struct matcher *m, struct node *leader)
{
	struct following *following = following_of(m, leader);
	size_t alike = 0;

	if (following->is_crowded || (!leader->block->level_count &&
				      !leader->partner->block->level_count))
		return false;
	for (size_t i = 0; i < following->leaders.list.count; i++)
		alike += is_same_kind(following->leaders.list.items[i]->partner,
				      leader->partner);
	if (alike >= LEADERS_OF_A_KIND)
		return false;
	nodes_add(m->arena, &following->leaders, leader);
	following->is_crowded = following->leaders.list.count > MAX_LEADERS;
	return true;
}
