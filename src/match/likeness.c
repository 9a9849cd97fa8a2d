#include "match/likeness.h"

#include "base/decimal.h"
#include "match/facts.h"

#include <arpa/inet.h>
#include <stdlib.h>

struct weighing {
	struct matcher *m;
	const struct node *before, *after;

	struct likeness result;
};

/* Providers put "b/", "folders/" or an ARN before a name; people put "staging/". */
static bool is_providers_prefix(struct str prefix)
{
	return prefix.len <= 3 || str_ends(prefix, STR("s/")) ||
	       str_find(prefix, STR(":")) || !IS_ON(prefixes_are_collections);
}

/* One provider spells a bucket "b/logs" where the plan has "logs". */
static bool ends_path(struct str whole, struct str end)
{
	return whole.len > end.len && str_ends(whole, end) &&
	       whole.ptr[whole.len - end.len - 1] == '/' &&
	       is_providers_prefix(
		       str_between(whole.ptr, str_end(whole) - end.len)) &&
	       IS_ON(path_prefixes);
}

/* A prefix that only the plan has was written by someone, and so means something. */
static bool is_same_value(const struct fact *had, const struct fact *wanted)
{
	return str_equal(had->text, wanted->text) ||
	       ends_path(had->text, wanted->text);
}

/* Order makes no difference, nor do values that only the old one has. */
static bool has_all(struct matcher *m, struct fact_run before,
		    struct fact_run after)
{
	for (const struct fact *wanted = after.first; wanted < after.end;
	     wanted++) {
		const struct fact *had;

		while (before.first < before.end &&
		       before.first->tail < wanted->tail)
			before.first++;
		for (had = before.first;
		     had < before.end && had->tail == wanted->tail &&
		     !is_same_value(had, wanted);
		     had++)
			m->work++;
		if (had == before.end || had->tail != wanted->tail ||
		    m->work > m->work_limit)
			return false;
	}
	return true;
}

static bool varies_in(struct matcher *m, const struct block *block,
		      const struct place *place)
{
	uint64_t sign = hash_with(hash_with('v', block), place), first = 0;
	int *answer = MAP_ENSURE(&m->answers, BYTES_OF(sign), int);

	for (size_t i = 0; !*answer && i < block->members.list.count; i++) {
		uint64_t hash =
			run_hash(run_at(block->members.list.items[i], place));

		if (first && hash && hash != first)
			*answer = 1;
		first = first ? first : hash;
	}
	if (!*answer)
		*answer = -1;
	return *answer > 0;
}

/* Whether some old member's value there is also a new member's: not all have drifted. */
static bool survives_in(struct matcher *m, const struct block *before,
			const struct block *after, const struct place *place)
{
	uint64_t sign =
		hash_with(hash_with(hash_with('o', before), after), place);
	int *answer = MAP_ENSURE(&m->answers, BYTES_OF(sign), int);
	struct map olds = { .arena = &m->scratch };

	if (*answer)
		return *answer > 0;
	*answer = -1;
	m->work += before->members.list.count + after->members.list.count;
	for (size_t i = 0; i < before->members.list.count; i++) {
		uint64_t hash =
			run_hash(run_at(before->members.list.items[i], place));

		map_add(&olds, BYTES_OF(hash));
	}
	for (size_t i = 0; i < after->members.list.count; i++) {
		uint64_t hash =
			run_hash(run_at(after->members.list.items[i], place));

		if (hash && map_get(&olds, BYTES_OF(hash)))
			*answer = 1;
	}
	return *answer > 0;
}

/* The numbers of a block at one place, if they go up in even steps. */
struct series {
	bool is_read;
	int64_t first, step; /* the step is 0 if they do not */
};

static int compare_numbers(const void *left, const void *right)
{
	return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

/* An IPv4 address is a number too, as cidrhost() counts them. */
static bool read_number(struct arena *scratch, struct str text, int64_t *number)
{
	struct in_addr address;

	if (str_is_digits(text))
		return decimal_to_int(text, number);
	if (inet_pton(AF_INET, arena_printf(scratch, "%.*s", STR_ARG(text)),
		      &address) != 1)
		return false;
	*number = ntohl(address.s_addr);
	return IS_ON(counted_addresses);
}

static struct series series_in(const int64_t *sorted, size_t count)
{
	struct series none = { .is_read = true };
	int64_t step = sorted[1] - sorted[0];

	for (size_t i = 2; i < count; i++)
		if (sorted[i] - sorted[i - 1] != step)
			return none;
	/* Any two numbers are a step apart. */
	return count > 2 || step == 1 ? (struct series){ true, sorted[0], step }
				      : none;
}

static struct series series_of(struct matcher *m, const struct block *block,
			       const struct place *place)
{
	uint64_t sign = hash_with(hash_with('r', block), place);
	struct series *series =
		MAP_ENSURE(&m->answers, BYTES_OF(sign), struct series);
	size_t count = block->members.list.count;
	int64_t *numbers;

	if (series->is_read || count < 2)
		return *series;
	series->is_read = true;
	numbers = NEW(&m->scratch, int64_t, count);
	for (size_t i = 0; i < count; i++) {
		const struct fact *fact =
			run_at(block->members.list.items[i], place).first;

		if (!fact || !read_number(&m->scratch, fact->text, &numbers[i]))
			return *series;
	}
	qsort(numbers, count, sizeof(*numbers), compare_numbers);
	*series = series_in(numbers, count);
	/* One member may have a number of its own, as 443 beside 8001 to 8003. */
	for (size_t first = 0; first < 2 && count > 3 && !series->step &&
			       IS_ON(series_have_exceptions);
	     first++)
		*series = series_in(numbers + first, count - 1);
	return *series;
}

/* A port such as 8000 + count.index goes with a position, and not with an object. */
static bool is_counted_off(const struct weighing *w, const struct fact *had)
{
	struct series was, is;

	if (!w->before->may_slide || had->is_in_id || !IS_ON(counted_numbers))
		return false;
	was = series_of(w->m, w->before->block, had->place);
	is = series_of(w->m, w->after->block, had->place);
	return was.step && was.step == is.step && was.first == is.first;
}

static bool is_setting(const struct fact *fact)
{
	const struct place *place = fact->place;

	if (!IS_ON(settings_tell_nothing))
		return false;
	return place->role == ROLE_SETTING || fact->kind == FACT_SWITCH ||
	       (fact->kind == FACT_NUMBER && place->role == ROLE_TEXT &&
		!place->may_be_in_id);
}

bool may_tell(const struct fact *fact)
{
	return !is_setting(fact) && !fact->is_stale;
}

static uint64_t order_at(const struct node *node, const struct place *list)
{
	struct fact_run run = run_at(node, list);

	while (run.first < run.end && run.first->kind != FACT_SWITCH)
		run.first++;
	return run.first < run.end ? run.first->rest : 0;
}

/* [eu, us] and [us, eu] may be one set, but do not show one object. */
static bool is_reordered(const struct weighing *w, const struct place *item)
{
	uint64_t had = item->name.ptr ? 0 : order_at(w->before, item->up),
		 wanted = had ? order_at(w->after, item->up) : 0;

	return wanted && had != wanted && IS_ON(reordered_lists_tell_nothing);
}

static void note_equal(struct weighing *w, const struct fact *had,
		       const struct fact *wanted)
{
	const struct place *place = had->place;
	const struct node *after = w->after;
	bool is_locator =
		had->is_in_id ||
		((place->role == ROLE_LOCATOR || place->role == ROLE_RANGE) &&
		 had->text.len > 1 && !had->holds);
	bool is_described = str_is(place->name, "description") &&
			    !str_is(had->text, "managed by terraform");
	bool is_plain = after->is_plain && !had->holds &&
			(is_configured(after, place) || !is_told(after));
	bool varies, is_counted, is_text;

	varies = varies_in(w->m, w->before->block, place) ||
		 varies_in(w->m, after->block, place);
	is_counted = varies && is_locator && is_counted_off(w, had);
	w->result.has_own_setting |=
		is_counted || (varies && is_setting(wanted));
	w->result.shares_a_port |=
		place->role == ROLE_LOCATOR && had->kind == FACT_NUMBER;
	if (is_reordered(w, place)) {
		w->result.is_reordered = true;
		return;
	}
	if (is_counted || !may_tell(wanted))
		return;
	is_locator &= wanted->kind != FACT_TOGETHER && IS_ON(locators_tell);
	is_text = (wanted->kind != FACT_NUMBER ||
		   !IS_ON(settings_tell_nothing)) &&
		  (((is_plain || is_described) && IS_ON(plain_text_tells)) ||
		   (varies && IS_ON(varied_text_tells)));
	if (!is_locator && !is_text)
		return;
	if (is_locator)
		w->result.tells = TELLS_BY_LOCATOR;
	else if (!w->result.tells)
		w->result.tells = TELLS_BY_TEXT;
	w->result.telling_count++;
	w->result.linked_count += had->holds;
	w->result.is_distinctive |= varies;
}

static void note_different(struct weighing *w, const struct fact *had,
			   const struct fact *wanted)
{
	struct likeness *result = &w->result;
	const struct place *place = had->place;
	bool is_identity = !is_setting(wanted);
	bool is_tag = is_in_tags(place);
	bool is_telling =
		is_identity || (varies_in(w->m, w->before->block, place) &&
				varies_in(w->m, w->after->block, place));

	result->agrees = false;
	if (place->role == ROLE_LOCATOR && is_counted_off(w, had))
		return;
	result->differs_alone |= varies_in(w->m, w->before->block, place) ||
				 varies_in(w->m, w->after->block, place);
	result->id_differs |= had->is_in_id;
	result->home_differs |=
		!place->in_list && !is_tag && is_home(place->name, had->text);
	result->identity_differs |= is_identity;
	result->setting_differs |= !is_identity && !is_tag;
	result->text_differs |= is_identity && !is_tag;
	result->label_differs |= fact_role(had) == ROLE_LABEL;
	result->locator_differs |= place->role == ROLE_LOCATOR;
	result->kind_differs |=
		!is_tag && !place->in_list && str_is(place->name, "type");
	if ((!is_tag || fact_role(had) == ROLE_LABEL) &&
	    varies_in(w->m, w->before->block, place) &&
	    survives_in(w->m, w->before->block, w->after->block, place)) {
		result->own_value_differs = true;
		result->own_text_differs |= is_identity;
	}
	result->telling_differs |= is_telling;
	result->placing_differs |= is_telling && !is_tag;
	result->sibling_value_differs |=
		is_telling && !is_tag &&
		varies_in(w->m, w->before->block, place);
}

static void note_name(struct weighing *w, enum role role, bool is_equal)
{
	if (role > ROLE_LABEL || role > w->result.named_by)
		return;
	if (role < w->result.named_by)
		w->result.names = NAMES_EQUAL;
	w->result.named_by = role;
	if (!is_equal)
		w->result.names = NAMES_DIFFER;
}

static bool any_stale(struct fact_run run)
{
	while (run.first < run.end && !run.first->is_stale)
		run.first++;
	return run.first < run.end;
}

/* Providers write null, false and 0 for one another. */
static bool is_default(const struct fact *fact)
{
	return str_is(fact->text, "false") || str_is(fact->text, "0");
}

/* A command's order shares its place with its length, and says more. */
static const struct fact *most_telling(struct fact_run run)
{
	while (run.first + 1 < run.end && is_setting(run.first))
		run.first++;
	return run.first;
}

/* Returns whether they differ at the place of `wanted`. */
static bool weigh_place(struct weighing *w, struct fact_run wanted)
{
	struct fact_run had = run_at(w->before, wanted.first->place);
	bool is_stale = any_stale(wanted), is_equal;

	if (!had.first)
		return !is_stale && !is_default(wanted.first);
	/* Of a stale name, such as app-SUFFIX, what is not the link still counts. */
	if (is_stale &&
	    (!wanted.first->rest || fact_role(had.first) > ROLE_LABEL ||
	     !IS_ON(stale_names)))
		return false;
	is_equal = is_stale ? had.first->rest == wanted.first->rest
			    : has_all(w->m, had, wanted);
	note_name(w, fact_role(had.first), is_equal);
	w->result.name_case_differs |=
		is_equal && fact_role(had.first) == ROLE_NAME &&
		had.first->had_capitals != wanted.first->had_capitals;
	if (is_equal)
		note_equal(w, had.first, wanted.first);
	else
		note_different(w, had.first, most_telling(wanted));
	return !is_equal;
}

/* Add the maps in which `a` has a key that `b` lacks. */
static struct places maps_with_more(struct arena *scratch, const struct node *a,
				    const struct node *b)
{
	struct places maps = { 0 };

	for (size_t i = 0; i < a->map_keys.list.count; i++)
		if (!places_contain(&b->map_keys, a->map_keys.list.items[i]))
			VEC_ADD(scratch, maps.list,
				a->map_keys.list.items[i]->attribute);
	places_settle(&maps);
	return maps;
}

static bool map_keys_differ(struct arena *scratch, const struct node *before,
			    const struct node *after)
{
	struct places gained = maps_with_more(scratch, after, before),
		      lost = { 0 };

	if (gained.list.count)
		lost = maps_with_more(scratch, before, after);
	for (size_t i = 0; i < lost.list.count; i++)
		if (places_contain(&gained, lost.list.items[i]))
			return true;
	return false;
}

struct comparison {
	const struct node *after;
	struct likeness result;
};

struct likeness compare_facts_of(struct matcher *m, const struct node *before,
				 const struct node *after,
				 struct places *differing)
{
	struct weighing w = {
		m, before, after, { .named_by = ROLE_LOCATOR, .agrees = true }
	};
	const struct comparison *last = before->last_comparison;

	m->work += 1 + after->facts.count;
	if (last && last->after == after &&
	    !(differing && last->result.differences))
		return last->result;
	for (size_t i = 0; i < after->facts.count;) {
		struct fact_run wanted =
			run_from(after, &after->facts.items[i]);

		i += run_length(wanted);
		if (!weigh_place(&w, wanted))
			continue;
		w.result.differences++;
		if (differing)
			VEC_ADD(&m->scratch, differing->list,
				wanted.first->place);
	}
	w.result.keys_differ = map_keys_differ(&m->scratch, before, after);
	return w.result;
}

struct likeness compare_and_keep(struct matcher *m, struct node *before,
				 const struct node *after)
{
	struct likeness result = compare_facts_of(m, before, after, NULL);

	if (!before->last_comparison)
		before->last_comparison = NEW(m->arena, struct comparison, 1);
	/* Past the limit, it may have been cut short. */
	if (m->work <= m->work_limit)
		*before->last_comparison = (struct comparison){ after, result };
	return result;
}
