/*
 * A lexicon is a hash map of radix trees. The first LEXICON_SHORTEST bytes of
 * an entry pick the tree, and the tree holds the rest. A search tries each
 * offset of the text, and a bitmap rules out most offsets without a lookup.
 */

#include "base/lexicon.h"

/* How many bytes a search may compare for each byte of its text. */
#define WORK_PER_BYTE 256

/*
 * A node of a radix tree. "subnet-12" and "subnet-13" are in the tree of
 * "subnet", where they share a branch "-1" with the children "2" and "3".
 *
 * The children of a branch form a binary tree, by the bits of their first
 * bytes. In a list, each hex digit of an id would cost eight cache misses.
 */
struct branch {
	struct str label;
	void *value; /* of the entry that ends here */
	struct branch *child, *siblings[2];
	char first; /* of the label */
};

static struct str start_of(struct str text)
{
	return (struct str){ text.ptr, text.len < LEXICON_SHORTEST
					       ? text.len
					       : LEXICON_SHORTEST };
}

/* Hash four bytes to one of the 4096 bits of `starts`. */
static unsigned start_bit(const char *start)
{
	uint32_t word;

	memcpy(&word, start, sizeof(word));
	return word * 0x9e3779b1U >> 20;
}

/* Where the child that starts with `first` is, or belongs. */
static struct branch **place_for(struct branch **place, char first)
{
	for (unsigned bits = (unsigned char)first;
	     *place && (*place)->first != first; bits >>= 1)
		place = &(*place)->siblings[bits & 1];
	return place;
}

static struct branch *child_for(const struct branch *branch, struct str rest)
{
	struct branch *children = branch->child;

	return rest.len ? *place_for(&children, *rest.ptr) : NULL;
}

static size_t shared_bytes(struct str a, struct str b)
{
	size_t most = a.len < b.len ? a.len : b.len, count = 0;

	while (count + 8 <= most && !memcmp(a.ptr + count, b.ptr + count, 8))
		count += 8;
	while (count < most && a.ptr[count] == b.ptr[count])
		count++;
	return count;
}

/* Cut the label at `at`, and move the rest of the branch to a new child. */
static void split(struct arena *arena, struct branch *branch, size_t at)
{
	struct branch *tail = NEW(arena, struct branch, 1);

	*tail = (struct branch){ .label = str_skip(branch->label, at),
				 .value = branch->value,
				 .child = branch->child,
				 .first = branch->label.ptr[at] };
	branch->label.len = at;
	branch->value = NULL;
	branch->child = tail;
}

void **lexicon_at(struct lexicon *lexicon, struct str text)
{
	struct str rest = str_skip(text, start_of(text).len);
	struct branch *branch;

	lexicon->by_start.arena = lexicon->arena;
	branch = MAP_ENSURE(&lexicon->by_start, start_of(text), struct branch);
	if (text.len >= LEXICON_SHORTEST) {
		unsigned bit = start_bit(text.ptr);

		lexicon->starts[bit / 64] |= (uint64_t)1 << bit % 64;
		if (!lexicon->shortest || text.len < lexicon->shortest)
			lexicon->shortest = text.len;
	}
	while (rest.len) {
		struct branch **place = place_for(&branch->child, *rest.ptr);
		struct branch *child = *place;
		size_t shared;

		if (!child) {
			*place = child = NEW(lexicon->arena, struct branch, 1);
			child->label = str_copy(lexicon->arena, rest);
			child->first = *rest.ptr;
		}
		shared = shared_bytes(child->label, rest);
		if (shared < child->label.len)
			split(lexicon->arena, child, shared);
		branch = child;
		rest = str_skip(rest, shared);
	}
	return &branch->value;
}

void *lexicon_get(const struct lexicon *lexicon, struct str text)
{
	const struct branch *branch =
		map_get(&lexicon->by_start, start_of(text));
	struct str rest = str_skip(text, start_of(text).len);

	while (branch && rest.len) {
		branch = child_for(branch, rest);
		if (!branch || !str_starts(rest, branch->label))
			return NULL;
		rest = str_skip(rest, branch->label.len);
	}
	return branch ? branch->value : NULL;
}

static bool is_word_byte(char c, const char *joiners)
{
	return is_letter(c) || is_digit(c) ||
	       (*joiners && c && strchr(joiners, c));
}

/* Whether a match may start or end at `offset`. */
static bool is_boundary(const struct lexicon_search *search, size_t offset)
{
	const char *at = search->text.ptr + offset;

	return !search->joiners || !offset || offset == search->text.len ||
	       !is_word_byte(at[-1], search->joiners) ||
	       !is_word_byte(*at, search->joiners);
}

/*
 * The value of the longest entry that matches at `start`, or NULL. A match
 * moves the search's position to its end.
 */
static void *longest_at(struct lexicon_search *search, size_t start)
{
	struct str rest = str_skip(search->text, start);
	const struct branch *branch =
		map_get(&search->lexicon->by_start, start_of(rest));
	void *found = NULL;

	rest = str_skip(rest, LEXICON_SHORTEST);
	while (branch) {
		size_t end = search->text.len - rest.len, shared;

		if (branch->value && is_boundary(search, end) &&
		    (start || rest.len || !search->only_parts)) {
			found = branch->value;
			search->position = end;
		}
		branch = child_for(branch, rest);
		if (!branch)
			break;
		shared = shared_bytes(branch->label, rest);
		search->work += shared;
		if (shared < branch->label.len)
			break;
		rest = str_skip(rest, shared);
	}
	return found;
}

void *lexicon_next(struct lexicon_search *search)
{
	const struct lexicon *lexicon = search->lexicon;
	struct str text = search->text;

	for (size_t at = search->position;
	     lexicon->shortest && at + lexicon->shortest <= text.len; at++) {
		unsigned bit = start_bit(text.ptr + at);
		void *found;

		if (!(lexicon->starts[bit / 64] >> bit % 64 & 1) ||
		    !is_boundary(search, at))
			continue;
		if (search->work / WORK_PER_BYTE > text.len) {
			search->gave_up = true;
			break;
		}
		found = longest_at(search, at);
		if (found)
			return found;
	}
	return NULL;
}
