#include "match/labels.h"

#include "match/choice.h"
#include "match/facts.h"
#include "match/kinship.h"
#include "match/search.h"

/* If none of this many siblings keeps its label, an object is not alone in changing. */
#define SIBLINGS_ASKED 16

/* With `pieces`, "app-a" also has the labels "app" and "a". */
static struct hashes labels_of(struct matcher *m, const struct node *node,
			       bool pieces)
{
	const struct module *module = node->addr.module;
	struct hashes labels = { 0 };

	for (size_t level = 0; level <= module->depth; level++) {
		struct key key = key_at(&node->addr, level);
		struct str name = name_at(&node->addr, level);

		if (key.kind == KEY_NONE &&
		    (level < module->depth || !node->block->level_count)) {
			VEC_ADD(&m->scratch, labels.list, words_hash(name));
			if (suffix_hash(name))
				VEC_ADD(&m->scratch, labels.list,
					suffix_hash(name));
		} else if (is_label(key)) {
			if (pieces)
				add_pieces(&m->scratch, &labels, key);
			else
				VEC_ADD(&m->scratch, labels.list,
					words_hash(key.text));
		}
	}
	return labels;
}

static struct hashes captions_of(struct matcher *m, const struct node *before)
{
	struct arena *scratch = &m->scratch;
	struct hashes captions = { 0 };

	if (before->caption.len && IS_ON(text_has_captions))
		add_pieces(scratch, &captions, STRING_KEY(before->caption));
	for (size_t i = 0; i < before->held.list.count; i++) {
		const struct link *link = &before->held.list.items[i];
		struct keys keys = map_keys_above(scratch, link->place);

		if (!link->other->change && IS_ON(outputs_are_captions))
			VEC_ADD(scratch, keys.list,
				STRING_KEY(link->place->attribute->name));
		for (size_t j = 0; j < keys.list.count; j++)
			add_pieces(scratch, &captions, keys.list.items[j]);
	}
	return captions;
}

static bool is_among(const struct hashes *hashes, uint64_t hash)
{
	for (size_t i = 0; i < hashes->list.count; i++)
		if (hashes->list.items[i] == hash)
			return true;
	return false;
}

bool has_label(struct matcher *m, const struct node *node, uint64_t label)
{
	struct hashes labels = labels_of(m, node, true);

	return is_among(&labels, label);
}

/* Siblings have one type, and one name; or they stand alone in one module. */
enum kin {
	BY_NAME,
	BY_MODULE,
	KINS
};

enum shelf {
	LABELS,
	CAPTIONS
};

static enum kin kins_of(const struct node *node)
{
	return node->block->level_count ? BY_MODULE : KINS;
}

static uint64_t sign_of(const struct node *node, enum shelf shelf, enum kin kin,
			uint64_t word)
{
	uint64_t sign = hash_mix(hash_mix(node->block->type->hash, word),
				 2 * shelf + node->side);

	return kin == BY_NAME ? hash_mix(sign, str_hash(node->addr.name))
			      : hash_with(sign, node->scope);
}

static struct hashes words_on(struct matcher *m, enum shelf shelf,
			      const struct node *node)
{
	return shelf == LABELS ? labels_of(m, node, true)
			       : captions_of(m, node);
}

static void file_node(struct matcher *m, enum shelf shelf, struct node *node)
{
	struct hashes words = words_on(m, shelf, node);

	for (size_t i = 0; i < words.list.count; i++) {
		for (enum kin kin = 0; kin < kins_of(node); kin++) {
			uint64_t sign =
				sign_of(node, shelf, kin, words.list.items[i]);

			nodes_add(m->arena,
				  MAP_ENSURE(&m->labels, BYTES_OF(sign),
					     struct nodes),
				  node);
		}
	}
}

/* Two of the blocks on one side that have one type and name. */
struct copies {
	const struct block *blocks[2];
};

static const struct block **copies_of(struct matcher *m,
				      const struct node *node)
{
	uint64_t sign = sign_of(node, LABELS, BY_NAME, 'c');

	return MAP_ENSURE(&m->labels, BYTES_OF(sign), struct copies)->blocks;
}

static void file_block(struct matcher *m, const struct node *node)
{
	const struct block **copies = copies_of(m, node);

	if (!copies[0])
		copies[0] = node->block;
	else if (!copies[1] && copies[0] != node->block)
		copies[1] = node->block;
}

/* Most never need this, so a type's objects on one side are filed when one is asked about. */
static void file_type_of(struct matcher *m, const struct node *asked)
{
	struct nodes *unfiled = &asked->block->type->unfiled[asked->side];

	for (size_t i = 0; i < unfiled->list.count; i++) {
		struct node *node = unfiled->list.items[i];

		file_node(m, LABELS, node);
		file_node(m, CAPTIONS, node);
		if (node->addr.module->depth)
			file_block(m, node);
	}
	unfiled->list.count = 0;
}

/* Add the siblings of `node` that have one of the `wanted` words where it has not. */
static void add_siblings(struct matcher *m, struct nodes *found,
			 const struct node *node, enum shelf shelf,
			 struct hashes wanted)
{
	struct hashes own = words_on(m, shelf, node);

	for (size_t i = 0; i < wanted.list.count; i++) {
		if (is_among(&own, wanted.list.items[i]))
			continue;
		file_type_of(m, node);
		for (enum kin kin = 0; kin < kins_of(node); kin++) {
			uint64_t sign =
				sign_of(node, shelf, kin, wanted.list.items[i]);
			const struct nodes *filed =
				map_get(&m->labels, BYTES_OF(sign));

			for (size_t j = 0;
			     filed && in_reach(m, j, filed->list.count); j++)
				nodes_add(&m->scratch, found,
					  filed->list.items[j]);
		}
	}
}

struct nodes labelled_apart(struct matcher *m, const struct node *before,
			    const struct node *after)
{
	struct nodes found = { 0 };

	add_siblings(m, &found, after, LABELS, labels_of(m, before, false));
	add_siblings(m, &found, before, LABELS, labels_of(m, after, false));
	return found;
}

struct nodes captioned_apart(struct matcher *m, const struct node *before,
			     const struct node *after)
{
	struct hashes labels = labels_of(m, after, false);
	struct nodes found = { 0 };

	add_siblings(m, &found, after, LABELS, captions_of(m, before));
	for (size_t i = 0; i < labels.list.count; i++) {
		uint64_t *label = &labels.list.items[i];
		bool has_it = has_label(m, before, *label) &&
			      IS_ON(shared_labels_caption_nobody);
		struct nodes others = { 0 };

		add_siblings(m, &others, before, CAPTIONS,
			     (struct hashes){ { label, 1, 1 } });
		/* That key_a is under "a" says nothing against cert_a. */
		for (size_t j = 0; j < others.list.count; j++)
			if (!has_it ||
			    !has_label(m, others.list.items[j], *label))
				nodes_add(&m->scratch, &found,
					  others.list.items[j]);
	}
	return found;
}

static struct str module_name(const struct addr *addr)
{
	return name_at(addr, addr->module->depth - 1);
}

bool drops_module_label(struct matcher *m, const struct node *before,
			const struct node *after)
{
	const struct block **copies, *copy;
	struct str own, other;

	if (!before->addr.module->depth)
		return false;
	file_type_of(m, before);
	copies = copies_of(m, before);
	copy = copies[copies[0] == before->block];
	if (!copy)
		return false;
	own = module_name(&before->addr);
	other = module_name(&copy->addr);
	return shares_word_with_only(own, own, other) &&
	       !addr_sides_with(&after->addr, own, other);
}

/* Whether a sibling of `before` has, on that shelf, the key of a sibling of `after`. */
static bool siblings_keep_words(struct matcher *m, const struct node *before,
				const struct node *after, enum shelf shelf)
{
	const struct nodes *members = &after->block->members;
	struct hashes keys = { 0 };
	struct nodes keepers = { 0 };

	for (size_t i = 0; i < members->list.count && i < SIBLINGS_ASKED; i++)
		if (members->list.items[i] != after)
			VEC_ADD(&m->scratch, keys.list,
				key_words_hash(
					last_key(members->list.items[i])));
	add_siblings(m, &keepers, before, shelf, keys);
	return keepers.list.count > 0;
}

bool alone_changes_label(struct matcher *m, const struct node *before,
			 const struct node *after)
{
	struct key had = last_key(before), key = last_key(after);

	if (had.kind != KEY_NONE &&
	    !(is_label(had) && IS_ON(keys_are_exchanged)))
		return false;
	return is_label(key) &&
	       (!addr_sides_with(&before->addr, key.text, STR("")) ||
		(is_label(had) && key_words_hash(had) != key_words_hash(key) &&
		 IS_ON(longer_keys_are_others))) &&
	       siblings_keep_words(m, before, after, LABELS);
}

bool alone_changes_caption(struct matcher *m, const struct node *before,
			   const struct node *after)
{
	struct hashes captions = captions_of(m, before);
	struct key key = last_key(after);

	return is_label(key) && captions.list.count &&
	       !is_among(&captions, key_words_hash(key)) &&
	       !addr_sides_with(&before->addr, key.text, STR("")) &&
	       siblings_keep_words(m, before, after, CAPTIONS);
}

/* Whether `key` has a word that is neither in the names of `lone` nor in `more`. */
static bool has_a_word_beyond(struct matcher *m, struct str key,
			      const struct node *lone, struct str more)
{
	struct str module =
		lone->addr.module->depth ? module_name(&lone->addr) : STR("");

	return shares_word_with_only(
		key, key,
		str_from(arena_printf(&m->scratch, "%.*s %.*s %.*s",
				      STR_ARG(lone->addr.name), STR_ARG(module),
				      STR_ARG(more))));
}

bool key_has_its_own_word(struct matcher *m, const struct node *member,
			  const struct node *lone)
{
	const struct nodes *members = &member->block->members;
	struct str key = last_key(member).text;

	if (!is_label(last_key(member)) ||
	    !has_a_word_beyond(m, key, lone, STR("")))
		return false;
	search_start(m);
	for (size_t i = 0; in_reach(m, i, members->list.count); i++) {
		struct key other = last_key(members->list.items[i]);

		if (is_label(other) &&
		    has_a_word_beyond(m, key, lone, other.text))
			return true;
	}
	return search_was_cut_short(m);
}

static uint64_t entry_sign(uint64_t label, const struct fact *fact)
{
	return hash_mix(hash_mix('e', label), str_hash(fact->text));
}

static void file_changed_entries(struct matcher *m)
{
	const struct node *outputs = m->outputs[AFTER];

	for (size_t i = 0; i < outputs->facts.count; i++) {
		const struct fact *fact = &outputs->facts.items[i];
		const struct fact *had =
			run_at(m->outputs[BEFORE], fact->place).first;
		struct keys keys = { 0 };

		if (had && !fact->place->in_list && !fact->is_stale &&
		    !str_equal(had->text, fact->text))
			keys = map_keys_above(&m->scratch, fact->place);
		for (size_t j = 0; j < keys.list.count; j++) {
			uint64_t sign = entry_sign(
				key_words_hash(keys.list.items[j]), fact);

			map_add(&m->labels, BYTES_OF(sign));
		}
	}
}

bool output_gives_it_anew(struct matcher *m, const struct node *before,
			  const struct node *after, struct key key)
{
	uint64_t label = key_words_hash(key);

	if (map_add(&m->labels, STR("outputs")))
		file_changed_entries(m);
	for (size_t i = 0; i < after->facts.count; i++) {
		const struct fact *fact = &after->facts.items[i];
		uint64_t sign = entry_sign(label, fact);
		const struct fact *had =
			map_get(&m->labels, BYTES_OF(sign))
				? run_at(before, fact->place).first
				: NULL;

		if (had && str_equal(had->text, fact->text))
			return true;
	}
	return false;
}
