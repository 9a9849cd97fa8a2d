/*
 * Matches selectors against a state, with indexes for when there are many.
 *
 * A selector's "shape" says which parts of an address it spells out: t.web[3]
 * and t.db[0] have one shape, and t.web* has another. For each shape, an index
 * files every subject under the text of just those parts. A selector then needs
 * to try only the subjects that are filed under its own text.
 */

#include "state/selection.h"

#include "base/unicode.h"

/* A selector's shape, and the text that an address has in those parts. */
struct digest {
	struct arena *scratch;
	struct buf shape, text;
};

/* The index for one shape: a `struct subjects` for each text. */
struct index {
	struct map by_text;
	size_t uses;
};

/*
 * Add the parts of `name` that `glob` spells out. For web*01, those are the
 * first three bytes and the last two.
 */
static void add_name(struct digest *s, struct str glob, struct str name)
{
	const char *star = str_find(glob, STR("*"));
	size_t ends[2] = { SIZE_MAX, 0 }; /* the bytes spelled at either end */

	if (star) {
		ends[0] = (size_t)(star - glob.ptr);
		while (glob.ptr[glob.len - ends[1] - 1] != '*')
			ends[1]++;
	}
	buf_add(&s->shape, BYTES_OF(ends));
	buf_add(&s->text,
		(struct str){ name.ptr,
			      ends[0] < name.len ? ends[0] : name.len });
	if (ends[1] <= name.len)
		buf_add(&s->text, str_skip(name, name.len - ends[1]));
	buf_putc(&s->text, '.');
}

static void add_key(struct digest *s, struct key wanted, struct key key)
{
	bool is_spelled = wanted.kind == KEY_INT || wanted.kind == KEY_STRING;

	buf_putc(&s->shape, is_spelled ? 'k' : '-');
	if (is_spelled && key.kind == KEY_STRING)
		key.text = unicode_nfc(s->scratch, key.text);
	if (is_spelled)
		key_format(&s->text, key);
}

static void add_address(struct digest *s, const struct addr *pattern,
			const struct addr *addr)
{
	const struct module *wanted = pattern->module, *module = addr->module;

	buf_putc(&s->shape, (char)pattern->mode);
	for (size_t i = 0; i < wanted->depth && i < module->depth; i++) {
		add_name(s, wanted->steps[i].name, module->steps[i].name);
		add_key(s, wanted->steps[i].key, module->steps[i].key);
	}
	if (pattern->mode == MODE_MODULE)
		return;
	add_name(s, pattern->type, addr->type);
	add_name(s, pattern->name, addr->name);
	add_key(s, pattern->key, addr->key);
}

/*
 * Make the digest of `addr` in the selector's shape, or that of the selector
 * itself if `addr` is NULL. A regular expression spells out only its literal
 * start.
 */
static void make_digest(struct digest *s, const struct selector *selector,
			bool anywhere, const struct addr *addr)
{
	struct str start = selector->literal_start;
	const struct addr *own = addr ? addr : &selector->pattern;

	s->shape.len = s->text.len = 0;
	if (!selector->regex) {
		add_address(s, &selector->pattern, own);
		buf_putc(&s->shape, anywhere ? 'a' : '-');
		/* The module's depth must fit too, unless any will do. */
		if (!anywhere)
			buf_add_int(&s->text, (int64_t)own->module->depth);
		return;
	}
	buf_printf(&s->shape, "-E %zu", start.len);
	if (addr)
		addr_format(&s->text, addr);
	else
		buf_add(&s->text, start);
	if (s->text.len > start.len)
		s->text.len = start.len;
}

static void build(struct selection *selection, struct index *index,
		  const struct selector *selector, bool anywhere)
{
	struct arena work = { 0 };
	struct digest s = { &work, { .arena = &work }, { .arena = &work } };
	bool modules = selects_modules(selector);

	index->by_text.arena = selection->arena;
	for (size_t i = 0; i < subject_count(selection->state, modules); i++) {
		struct subject subject =
			subject_at(selection->state, modules, i);
		struct addr addr = subject_addr(subject);
		struct subjects *alike;

		make_digest(&s, selector, anywhere, &addr);
		alike = MAP_ENSURE(&index->by_text, buf_str(&s.text),
				   struct subjects);
		VEC_ADD(selection->arena, *alike, subject);
	}
	arena_release(&work);
}

/* An index costs as much as a few plain passes, so it waits for that many. */
#define PASSES_BEFORE_INDEX 3

/* The subjects that the selector could name; NULL to try them all. */
static const struct subjects *narrow(struct selection *selection,
				     struct arena *scratch,
				     const struct selector *selector,
				     bool anywhere)
{
	static const struct subjects none;
	const struct buf empty = { .arena = scratch };
	struct digest s = { scratch, empty, empty };
	const struct subjects *alike;
	struct index *index;

	make_digest(&s, selector, anywhere, NULL);
	selection->by_shape.arena = selection->arena;
	index = MAP_ENSURE(&selection->by_shape, buf_str(&s.shape),
			   struct index);
	if (index->uses++ < PASSES_BEFORE_INDEX)
		return NULL;
	if (!index->by_text.arena)
		build(selection, index, selector, anywhere);
	alike = map_get(&index->by_text, buf_str(&s.text));
	return alike ? alike : &none;
}

int select_subjects(struct selection *selection,
		    const struct selector *selector, bool anywhere,
		    struct subjects *found, struct error *err)
{
	bool modules = selects_modules(selector);
	struct arena scratch = { 0 };
	const struct subjects *few;
	int matches = 0;
	size_t count;

	anywhere &= !selector->regex && !selector->pattern.module->depth;
	few = narrow(selection, &scratch, selector, anywhere);
	count = few ? few->count : subject_count(selection->state, modules);
	for (size_t i = 0; matches >= 0 && i < count; i++) {
		struct subject subject =
			few ? few->items[i]
			    : subject_at(selection->state, modules, i);
		struct addr addr = subject_addr(subject);

		if (anywhere)
			addr.module = &root_module;
		arena_reset(&scratch);
		matches = selector_match(selector, &scratch, &addr, NULL, err);
		if (matches > 0)
			VEC_ADD(selection->arena, *found, subject);
	}
	arena_release(&scratch);
	return matches < 0 ? -1 : 0;
}

int select_or_refuse(struct selection *selection,
		     const struct selector *selector, bool missing_ok,
		     struct subjects *found, struct error *err)
{
	size_t count = found->count;

	if (select_subjects(selection, selector, false, found, err) < 0)
		return -1;
	if (found->count > count || missing_ok)
		return 0;
	return error_refuse(
		err,
		"'%.*s' matches nothing%s; correct it, or pass --missing-ok",
		STR_ARG(selector->text),
		suggest_address(err, selection->state, selector->text,
				selects_modules(selector)));
}

int select_instances(struct arena *arena, const struct state *state,
		     const struct selector *selectors, size_t count,
		     struct instances *found, struct error *err)
{
	struct selection selection = { .arena = arena, .state = state };
	struct map named = { .arena = arena };
	struct subjects subjects = { 0 };

	for (size_t i = 0; i < count; i++)
		if (select_subjects(&selection, &selectors[i], false, &subjects,
				    err) < 0)
			return -1;
	VEC_EACH_PTR (const struct subject *subject, subjects)
		map_add(&named, BYTES_OF(*subject));
	for (size_t i = 0; named.count && i < state->instance_count; i++) {
		struct subject around =
			subject_of_instance(&state->instances[i]);

		while (around.module && !map_get(&named, BYTES_OF(around)))
			around = subject_parent(around);
		if (around.module)
			VEC_ADD(arena, *found, &state->instances[i]);
	}
	return 0;
}
