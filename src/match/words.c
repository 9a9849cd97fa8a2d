#include "match/words.h"

#include "base/cursor.h"

/* A piece that more objects than this have singles nothing out. */
#define MAX_HOLDERS 1024

static bool is_piece_byte(int c)
{
	return is_letter(c) || is_digit(c) || c >= 0x80;
}

static struct str next_piece(struct cursor *c)
{
	while (c->at < c->end && !is_piece_byte(peek(c)))
		c->at++;
	return consume_while(c, is_piece_byte);
}

bool has_piece(struct str whole, struct str part)
{
	for (struct str rest = whole; part.len && rest.len >= part.len;) {
		const char *at = str_find(rest, part);

		if (!at)
			break;
		if ((at == whole.ptr ||
		     !is_piece_byte((unsigned char)at[-1])) &&
		    (at + part.len == str_end(whole) ||
		     !is_piece_byte((unsigned char)at[part.len])))
			return true;
		rest = str_between(at + 1, str_end(whole));
	}
	return false;
}

bool keys_mention(const struct node *node, struct str part)
{
	for (node = node->slot; node; node = node->parent->slot)
		if (has_piece(node->word, part))
			return true;
	return false;
}

static struct str word_sign(struct matcher *m, const struct node *scope,
			    const struct node *object, struct str word,
			    bool partly)
{
	return sign_of(m, scope, str_hash(object->addr.type) + partly, word);
}

static void add(struct matcher *m, struct node *object, struct str word,
		bool partly)
{
	for (const struct node *scope = object->parent; scope;
	     scope = scope->parent)
		nodes_add(m->arena,
			  MAP_ENSURE(&m->by_word,
				     word_sign(m, scope, object, word, partly),
				     struct nodes),
			  object);
}

void words_index(struct matcher *m)
{
	for (size_t i = 0; i < m->objects[AFTER].list.count; i++) {
		struct node *object = m->objects[AFTER].list.items[i];

		if (!is_free(object))
			continue;
		add(m, object, object->word, false);
		for (const struct node *slot = object->slot; slot;
		     slot = slot->parent->slot) {
			struct cursor c = cursor_on(slot->word);

			for (struct str piece; (piece = next_piece(&c)).len;)
				add(m, object, piece, true);
		}
	}
}

static void gather(struct matcher *m, struct str sign, struct nodes *found)
{
	const struct nodes *holders = map_get(&m->by_word, sign);

	if (!holders || holders->list.count > MAX_HOLDERS)
		return;
	for (size_t i = 0; i < holders->list.count; i++) {
		struct node *object = holders->list.items[i];

		if (!object->partner && object->visit != m->visit)
			VEC_ADD(&m->scratch, found->list, object);
		object->visit = m->visit;
	}
}

void words_find(struct matcher *m, const struct node *scope,
		const struct node *old, struct str word, bool partly,
		struct nodes *found)
{
	struct cursor c = cursor_on(word);

	gather(m, word_sign(m, scope, old, word, false), found);
	for (struct str piece; partly && (piece = next_piece(&c)).len;)
		gather(m, word_sign(m, scope, old, piece, true), found);
}
