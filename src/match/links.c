/*
 * Finds which objects hold which. An instance whose subnet_id is "subnet-0a1b"
 * holds the subnet with that id. All identifiers of old objects go into a
 * table, as the struct handle of value/link.h, and each value is then looked up
 * there. Serves steps.h.
 */
#include "match/steps.h"

#include "base/unicode.h"
#include "match/facts.h"

#include "value/link.h"

/*
 * Resources that configure another object share its id, as a bucket's policy
 * does. A value with more owners than this identifies nothing.
 */
#define MAX_OWNERS 32

/* A word may be this long by nature, as "available" or "dedicated" are. */
#define LONGEST_WORD 11

struct linker {
	struct matcher *m;
	struct arena work;
	struct handles *handles;
	/* Configured names, which are weaker evidence than generated values. */
	struct handles *names;
};

/* What one value links to. */
struct finding {
	struct node *holder;
	const struct place *place;

	/* The objects whose identifier is the entire value. */
	struct nodes wholes;
};

static bool is_word(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!is_letter(text.ptr[i]))
			return false;
	return text.len <= LONGEST_WORD;
}

/*
 * Whether a value of an old object identifies that object: its id does, and so
 * does a top-level value that the provider generated.
 */
static enum handle_rank rank_of(const struct node *node,
				const struct text *text)
{
	const struct place *place = text->place;
	bool is_common =
		text->text.len < LEXICON_SHORTEST || is_word(text->text);

	if (place->attribute != place)
		return HANDLE_NONE;
	if (str_is(place->name, "id"))
		return text->text.len < SHORTEST_NUMERIC_ID &&
				       str_is_digits(text->text)
			       ? HANDLE_NONE
			       : HANDLE_ID;
	if ((is_common && !str_is(place->name, "result")) ||
	    text->text.len > MAX_HANDLE_BYTES || place->has_default)
		return HANDLE_NONE;
	if (lists_arguments(node))
		return is_configured(node, place) ? HANDLE_NONE
						  : HANDLE_GENERATED;
	return place->is_awaited ||
			       (!place->is_planned &&
				handle_rank(node->addr.type, place->name,
					    text->text) == HANDLE_GENERATED)
		       ? HANDLE_GENERATED
		       : HANDLE_NONE;
}

/* Enter an old object's identifiers and names in the tables. */
static void add_handles(struct linker *l, struct node *node,
			const struct texts *texts)
{
	VEC_EACH_PTR (const struct text *text, *texts) {
		if (text->is_number)
			continue;
		handles_add(l->handles, &l->m->scratch, text->text,
			    (struct owner){ node, rank_of(node, text) });
		if (text->place->may_name || str_is(text->place->name, "id") ||
		    (text->place->is_awaited &&
		     is_configured(node, text->place)))
			VEC_ADD(l->m->arena, node->names,
				str_copy(l->m->arena, text->text));
		if (text->place->role == ROLE_NAME)
			handles_add(l->names, &l->m->scratch, text->text,
				    (struct owner){ node, HANDLE_NAME });
	}
}

static struct node *owner_at(const struct handle *handle, size_t i)
{
	return (struct node *)handle->owners.items[i].object;
}

/*
 * Whether a second owner makes the identifier ambiguous. An id must be unique
 * within the type; a name only within the block.
 */
static bool has_namesake(const struct handle *handle, size_t owner)
{
	const struct block *block = owner_at(handle, owner)->block;

	for (size_t i = 0; i < handle->owners.count; i++) {
		const struct block *other = owner_at(handle, i)->block;

		if (i != owner &&
		    (handle->rank == HANDLE_NAME ? other == block
						 : other->type == block->type))
			return true;
	}
	return false;
}

/*
 * The new node of `owner`, if a planned value can hold its identifier; else
 * NULL. Only an object that the plan keeps has known identifiers.
 */
static struct node *kept_owner(struct node *owner, const struct handle *handle,
			       struct arena *scratch)
{
	struct node *after = owner->namesake;
	struct str text;

	if (!after || !is_kept(after))
		return NULL;
	/*
	 * If the owner's block sets the text, the holder's may just repeat it.
	 */
	text = unicode_lower(scratch, handle->text);
	VEC_EACH_PTR (const struct fact *fact, owner->facts)
		if (str_equal(fact->text, text) &&
		    (fact->ends_id || is_configured(owner, fact->place)))
			return NULL;
	return after;
}

static bool is_in_block_of(const struct nodes *nodes, const struct node *node)
{
	VEC_EACH (struct node *item, *nodes)
		if (item->block == node->block)
			return true;
	return false;
}

static bool is_owned_by(const struct handle *handle, const struct node *node)
{
	for (size_t i = 0; i < handle->owners.count && i < MAX_OWNERS; i++)
		if (owner_at(handle, i) == node)
			return true;
	return false;
}

/*
 * Link the holder to each unambiguous owner of the identifier. Returns whether
 * a link was added. An ambiguous id that gives no link makes the holder unsure.
 */
static bool link_to_owners(struct linker *l, struct finding *f,
			   const struct handle *handle, bool is_whole)
{
	struct node *holder = f->holder;
	size_t count = holder->holds.count;
	bool is_shared = handle->owners.count > MAX_OWNERS;

	for (size_t i = 0;
	     handle->owners.count <= MAX_OWNERS && i < handle->owners.count;
	     i++) {
		struct node *owner = owner_at(handle, i);

		if (has_namesake(handle, i)) {
			is_shared = true;
			continue;
		}
		/*
		 * The id web-1-b has the id of its sibling web-1 in it by
		 * chance.
		 */
		if (is_whole)
			nodes_add(&l->m->scratch, &f->wholes, owner);
		else if (is_in_block_of(&f->wholes, owner))
			continue;
		if (holder->side == AFTER)
			owner = kept_owner(owner, handle, &l->m->scratch);
		if (owner && owner != holder)
			VEC_ADD(l->m->arena, holder->holds,
				(struct link){ f->place, owner, false });
	}
	holder->is_unsure |= is_shared && handle->rank == HANDLE_ID &&
			     count == holder->holds.count &&
			     !is_owned_by(handle, holder) &&
			     !str_is(f->place->name, "id");
	return count < holder->holds.count;
}

/* The lower-case `text` with the first occurrence of `handle` cut out. */
static struct str without(struct arena *scratch, struct str text,
			  struct str handle)
{
	const char *at = str_find(text, unicode_lower(scratch, handle));
	struct buf rest = { .arena = scratch };

	if (!at)
		return text;
	buf_add(&rest, str_between(text.ptr, at));
	buf_add(&rest, str_between(at + unicode_lower(scratch, handle).len,
				   str_end(text)));
	return buf_str(&rest);
}

/*
 * Link `holder` to the objects that one of its values identifies: first by the
 * entire text, and then by its pieces, as in "${aws_s3_bucket.b.arn}/logs".
 * Updates `fact`, which may be NULL. Returns whether the text has any
 * identifier in it, even one that gave no link.
 */
static bool find_links(struct linker *l, struct node *holder,
		       const struct place *place, struct str text,
		       struct fact *fact)
{
	struct arena *scratch = &l->m->scratch;
	struct finding f = { .holder = holder, .place = place };
	struct str rest = fact ? fact->text : NO_STR;
	const struct handle *whole = handles_find(l->handles, scratch, text);
	struct held parts = { 0 };
	bool is_linked = whole && link_to_owners(l, &f, whole, true);
	/*
	 * A bucket's name is its id, and may still be made with another's
	 * suffix.
	 */
	bool is_own_name = whole && whole->rank == HANDLE_ID &&
			   is_owned_by(whole, holder) &&
			   (place->is_awaited || place->may_name);
	/* Without its block, a configured value looks like a generated one. */
	bool may_be_written =
		is_configured(holder, place) ||
		(whole && whole->rank == HANDLE_GENERATED &&
		 holder->side == BEFORE && !lists_arguments(holder));

	if (text.len > LEXICON_SHORTEST &&
	    (is_own_name || (!is_linked && (!whole || may_be_written))))
		parts = handles_held(l->handles, scratch, text, HOLDS_AS_PIECE);
	holder->is_unsure |= parts.is_unsure;
	VEC_EACH (const struct handle *handle, parts) {
		if (!link_to_owners(l, &f, handle, false))
			continue;
		is_linked = true;
		if (fact && place->may_name)
			rest = without(scratch, rest, handle->text);
	}

	if (fact && is_linked) {
		fact->holds = true;
		fact->rest =
			place->may_name && rest.len && rest.len < fact->text.len
				? str_hash(rest)
				: 0;
	}
	return whole || parts.count;
}

static int compare_links(const void *left, const void *right)
{
	const struct link *a = left, *b = right;
	int order = ORDER(a->place->number, b->place->number);

	if (!order)
		order = ORDER(a->other->block->number, b->other->block->number);
	return order ? order : ORDER(a->other->change, b->other->change);
}

/*
 * Sort the holder's links and drop duplicates. Mark the links to several
 * instances of a block from one place, and add each other link to its target's
 * `users`.
 */
static void settle_links(struct matcher *m, struct node *holder)
{
	struct link *links = holder->holds.items;
	size_t kept = 0;

	VEC_SORT(holder->holds, compare_links);
	for (size_t i = 0; i < holder->holds.count; i++) {
		struct link *last = kept ? &links[kept - 1] : NULL;

		if (last && !compare_links(last, &links[i]))
			continue;
		if (last && last->place == links[i].place &&
		    last->other->block == links[i].other->block)
			last->is_among_siblings = links[i].is_among_siblings =
				true;
		links[kept++] = links[i];
	}
	holder->holds.count = kept;
	for (size_t i = 0; i < kept; i++) {
		struct link back = links[i];

		back.other = holder;
		if (!back.is_among_siblings)
			VEC_ADD(m->arena, links[i].other->users, back);
	}
}

static bool may_become_unknown(const struct place *place)
{
	while (place && !place->is_awaited)
		place = place->up;
	return place != NULL;
}

/* Whether the provider made the text for this object, as it does an id. */
static bool is_own_handle(const struct node *node, const struct text *text)
{
	const struct place *place = text->place;

	return place->attribute == place &&
	       (str_is(place->name, "id") || str_is(place->name, "arn")) &&
	       !is_configured(node, place);
}

static bool is_an_id(struct linker *l, struct str text)
{
	const struct handle *handle =
		handles_find(l->handles, &l->m->scratch, text);

	return handle && handle->rank == HANDLE_ID;
}

static bool is_name_in_another_block(struct linker *l, const struct node *node,
				     const struct text *text)
{
	const struct handle *name =
		handles_find(l->names, &l->m->scratch, text->text);

	for (size_t i = 0; name && i < name->owners.count && i < MAX_OWNERS;
	     i++)
		if (owner_at(name, i)->block != node->block)
			return true;
	return false;
}

/*
 * Find what an old object holds. A value without an identifier may still be
 * another object's configured name, if the plan can leave it unknown.
 */
static void link_old(struct linker *l, struct node *node,
		     const struct texts *texts)
{
	arena_reset(&l->m->scratch);
	VEC_EACH_PTR (const struct text *text, *texts) {
		struct place *place = text->place;
		struct fact *fact =
			place->in_list ? NULL : run_at(node, place).items;
		const struct handle *name;

		node->may_borrow_name |=
			place->role == ROLE_NAME && place->attribute != place &&
			is_name_in_another_block(l, node, text);
		if (str_equal(text->text, place->linkless) ||
		    is_own_handle(node, text) ||
		    (text->is_number && !is_an_id(l, text->text)))
			continue;
		if (find_links(l, node, place, text->text, fact))
			continue;
		name = place->role != ROLE_NAME && may_become_unknown(place)
			       ? handles_find(l->names, &l->m->scratch,
					      text->text)
			       : NULL;
		if (name)
			link_to_owners(l,
				       &(struct finding){ .holder = node,
							  .place = place },
				       name, true);
		else
			place->linkless = text->text;
	}
	settle_links(l->m, node);
}

/* A FACT_TOGETHER is stale if any value of its attribute is. */
static void spread_staleness(struct node *node, const struct place *attribute)
{
	VEC_EACH_PTR (struct fact *fact, node->facts)
		fact->is_stale |= fact->kind == FACT_TOGETHER &&
				  fact->place->attribute == attribute;
}

/* Find what the known values of a new object hold, and which are stale. */
static void link_new(struct linker *l, struct node *node)
{
	const struct place *spread = NULL;

	arena_reset(&l->m->scratch);
	VEC_EACH_PTR (struct fact *fact, node->facts) {
		size_t count = node->holds.count;

		if (fact->kind >= FACT_SWITCH)
			continue;
		find_links(l, node, fact->place, fact->text, fact);
		for (; count < node->holds.count; count++)
			fact->is_stale |=
				node->holds.items[count].other->may_slide;
		if (fact->is_stale && fact->place->in_list &&
		    spread != fact->place->attribute)
			spread_staleness(node, spread = fact->place->attribute);
	}
	settle_links(l->m, node);
}

void links_find(struct matcher *m)
{
	struct linker l = { .m = m };
	VEC(struct texts) texts = { 0 };
	bool any_kept = false;

	l.handles = handles_new(&l.work);
	l.names = handles_new(&l.work);
	VEC_EACH (struct node *after, m->nodes[AFTER])
		facts_read(m, after, &l.work);
	VEC_EACH (struct node *before, m->nodes[BEFORE]) {
		struct texts own = facts_read(m, before, &l.work);

		VEC_ADD(&l.work, texts, own);
		if (before->change)
			add_handles(&l, before, &own);
		any_kept |= before->change && is_kept(before);
	}
	for (size_t i = 0; i < texts.count; i++)
		link_old(&l, m->nodes[BEFORE].items[i], &texts.items[i]);
	for (size_t i = 0; any_kept && i < m->nodes[AFTER].count; i++)
		link_new(&l, m->nodes[AFTER].items[i]);
	arena_release(&l.work);
}
