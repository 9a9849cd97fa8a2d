/* Compares two addresses by their words, indexes and keys. */
#include "match/address.h"

static void add_key_words(struct matcher *m, struct hashes *words,
			  const struct node *node)
{
	for (size_t i = 0; i < node->block->level_count; i++)
		if (is_chosen_key(node->keys[i]))
			add_name_words(&m->scratch, words, node->keys[i].text);
}

struct hashes address_words(struct matcher *m, const struct node *node)
{
	const struct module *module = node->addr.module;
	struct hashes words = { 0 };

	add_name_words(&m->scratch, &words, node->addr.name);
	add_key_words(m, &words, node);
	/* In a joined plan, the outermost module stands for a state. */
	for (size_t i = is_joined(m->plan); i < module->depth; i++)
		add_name_words(&m->scratch, &words, module->steps[i].name);
	return words;
}

static size_t count_within(struct hashes part, struct hashes whole)
{
	size_t count = 0;

	VEC_EACH (uint64_t word, part)
		count += hashes_contain(&whole, word);
	return count;
}

static bool is_within(struct hashes part, struct hashes whole)
{
	return count_within(part, whole) == part.count;
}

bool keeps_words(struct matcher *m, const struct node *before,
		 const struct node *after)
{
	return is_within(address_words(m, before), address_words(m, after));
}

size_t shared_words(struct matcher *m, const struct node *before,
		    const struct node *after)
{
	return count_within(address_words(m, before), address_words(m, after));
}

bool keeps_name(struct matcher *m, const struct node *before,
		const struct node *after)
{
	struct hashes was = { 0 }, is = { 0 };

	add_name_words(&m->scratch, &was, before->addr.name);
	add_name_words(&m->scratch, &is, after->addr.name);
	return is_within(was, is) && is_within(is, was);
}

static uint64_t indexes_hash(const struct node *node)
{
	uint64_t hash = 0;

	for (size_t i = 0; i < node->block->level_count; i++)
		if (is_position(node->keys[i]))
			hash = hash_mix(hash, key_words_hash(node->keys[i]));
	return hash;
}

bool keeps_indexes(const struct node *before, const struct node *after)
{
	return indexes_hash(before) == indexes_hash(after);
}

bool changes_key(struct matcher *m, const struct node *before,
		 const struct node *after)
{
	struct hashes was = { 0 }, is = { 0 };

	add_key_words(m, &was, before);
	add_key_words(m, &is, after);
	return is.count && !is_within(was, is);
}

static bool is_piece_of_a_key(struct str piece, const struct node *node)
{
	for (size_t i = 0; i < node->block->level_count; i++)
		if (is_chosen_key(node->keys[i]) &&
		    is_piece(piece, node->keys[i].text))
			return true;
	return false;
}

static bool is_piece_of_a_name(struct str piece, const struct node *before)
{
	VEC_EACH (struct str name, before->names)
		if (is_piece(piece, name))
			return true;
	return is_piece_of_a_key(piece, before);
}

/* Whether `node` has keys that are words, and `test` holds for each. */
static bool each_key_is(bool (*test)(struct str, const struct node *),
			const struct node *node, const struct node *other)
{
	bool any = false;

	for (size_t i = 0; i < node->block->level_count; i++) {
		if (!is_chosen_key(node->keys[i]))
			continue;
		if (!test(node->keys[i].text, other))
			return false;
		any = true;
	}
	return any;
}

bool key_fits(const struct node *before, const struct node *after)
{
	return each_key_is(is_piece_of_a_key, before, after) ||
	       each_key_is(is_piece_of_a_name, after, before);
}
