/*
 * Parses --allow, and looks allowances up. Those without a wildcard are kept in
 * a map, so that thousands of them stay quick.
 */

#include "check/allow.h"

#include "base/unicode.h"

static const char *const names[] = { "create", "update", "replace", "destroy",
				     "import", "forget", "output",  "crossed",
				     "invoke", "assumed" };

const char *kind_name(enum kind kind)
{
	return names[kind];
}

static int add_kind(unsigned *kinds, struct str word, unsigned known,
		    struct error *err)
{
	struct buf choices = { .arena = err->arena };

	for (enum kind kind = 0; kind < KINDS; kind++) {
		if (!(known >> kind & 1))
			continue;
		if (str_is(word, names[kind])) {
			*kinds |= 1U << kind;
			return 0;
		}
		if (choices.len)
			buf_puts(&choices, known >> kind > 1 ? ", " : " or ");
		buf_puts(&choices, names[kind]);
	}
	return error_at(err, NULL,
			"--allow does not know the kind '%.*s'; use %s",
			STR_ARG(word), buf_cstr(&choices));
}

/* The key of a step of the address; the resource's own comes last. */
static struct key key_at(const struct addr *addr, size_t step)
{
	return step < addr->module->depth ? addr->module->steps[step].key
					  : addr->key;
}

/* The address without keys, cut off after `depth` modules if it goes deeper. */
static struct buf block_name(struct arena *arena, const struct addr *addr,
			     size_t depth)
{
	struct buf name = { .arena = arena };

	if (depth <= addr->module->depth)
		module_call_name(&name, addr->module, depth);
	else
		addr_format_config(&name, addr);
	return name;
}

static size_t step_count(const struct addr *addr)
{
	return addr->module->depth + (addr->mode != MODE_MODULE);
}

static struct str with_key(struct buf name, struct key key)
{
	if (key.kind == KEY_STRING)
		key.text = unicode_nfc(name.arena, key.text);
	key_format(&name, key);
	return buf_str(&name);
}

/*
 * File an allowance under its block and first key: module.m["a"].t.x[0] goes
 * under module.m.t.x["a"].
 */
static void file_allowance(struct arena *arena, struct allowances *allowances,
			   struct allowance *allowance)
{
	const struct selector *selector = allowance->selector;
	const struct addr *pattern = selector ? &selector->pattern : NULL;
	struct key key = NO_KEY;
	void **first;

	if (!selector || str_find(selector->text, STR("*"))) {
		allowance->next = allowances->others;
		allowances->others = allowance;
		return;
	}
	for (size_t i = 0; i < step_count(pattern) && !key.kind; i++)
		key = key_at(pattern, i);
	allowances->by_block.arena = arena;
	first = map_at(
		&allowances->by_block,
		with_key(block_name(arena, pattern, step_count(pattern)), key));
	allowance->next = *first;
	*first = allowance;
}

int allowances_add(struct arena *arena, struct allowances *allowances,
		   struct str text, unsigned known, struct error *err)
{
	struct allowance *allowance = NEW(arena, struct allowance, 1);
	struct str rest = text, kinds = str_cut(&rest, ':');
	struct selector *selector;

	while (kinds.ptr)
		if (add_kind(&allowance->kinds, str_trim(str_cut(&kinds, ',')),
			     known, err) < 0)
			return -1;
	if (rest.ptr) {
		/* In output:url, the name can only be an output's. */
		if (allowance->kinds == 1U << KIND_OUTPUT &&
		    !str_find(rest, STR(".")))
			rest = str_printf(arena, "output.%.*s", STR_ARG(rest));
		allowance->selector = selector = NEW(arena, struct selector, 1);
		if (selector_parse(arena, rest, false, selector, err) < 0)
			return -1;
	}
	file_allowance(arena, allowances, allowance);
	return 0;
}

static bool any_covers(const struct allowance *allowance, struct arena *scratch,
		       enum kind kind, const struct addr *addr)
{
	/* Only a regular expression can fail to say. */
	struct error unused = { .arena = scratch };

	for (; allowance; allowance = allowance->next)
		if (allowance->kinds >> kind & 1 &&
		    (!allowance->selector ||
		     selector_covers(allowance->selector, scratch, addr,
				     &unused) > 0))
			return true;
	return false;
}

/*
 * Look under the object's block and each call around it, with each of its keys.
 */
static bool any_filed_covers(const struct allowances *allowances,
			     struct arena *scratch, enum kind kind,
			     const struct addr *addr)
{
	for (size_t depth = 1; depth <= step_count(addr); depth++) {
		struct buf name = block_name(scratch, addr, depth);

		for (size_t i = 0; i <= depth; i++) {
			struct key key = i < depth ? key_at(addr, i) : NO_KEY;

			if ((key.kind || i == depth) &&
			    any_covers(map_get(&allowances->by_block,
					       with_key(name, key)),
				       scratch, kind, addr))
				return true;
		}
	}
	return false;
}

bool is_allowed(const struct allowances *allowances, struct arena *scratch,
		enum kind kind, const struct addr *addr)
{
	if (allowances->any_change && kind != KIND_ASSUMED)
		return true;
	if (kind == KIND_DESTROY && allowances->doomed &&
	    map_get(allowances->doomed, addr_str(scratch, addr)))
		return true;
	return any_covers(allowances->others, scratch, kind, addr) ||
	       (allowances->by_block.count &&
		any_filed_covers(allowances, scratch, kind, addr));
}

bool is_assumption_allowed(const struct allowances *allowances,
			   struct arena *scratch, const struct addr *from,
			   const struct addr *to)
{
	return is_allowed(allowances, scratch, KIND_ASSUMED, from) ||
	       (to && is_allowed(allowances, scratch, KIND_ASSUMED, to));
}
