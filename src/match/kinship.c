#include "match/kinship.h"

#include "match/pair.h"

bool addr_sides_with(const struct addr *addr, struct str one, struct str other)
{
	for (size_t level = 0; level <= addr->module->depth; level++) {
		struct key key = key_at(addr, level);

		if (shares_word_with_only(name_at(addr, level), one, other) ||
		    (is_chosen_key(key) &&
		     shares_word_with_only(key.text, one, other)))
			return true;
	}
	return false;
}

bool swaps_a_word(struct str from, struct str to)
{
	return shares_word_with_only(to, from, STR("")) &&
	       !words_grow(from, to) && !words_grow(to, from);
}

bool modules_nest(const struct module *a, const struct module *b)
{
	return shared_module_names(a, b) == a->depth ||
	       shared_module_names(b, a) == b->depth;
}

bool modules_keep_names(const struct module *from, const struct module *to)
{
	size_t kept = 0, explained = 0;

	for (size_t i = 0; i < to->depth && kept < from->depth; i++)
		kept += words_grow(from->steps[kept].name, to->steps[i].name);
	for (size_t i = 0; i < from->depth && explained < to->depth; i++)
		explained += words_grow(from->steps[i].name,
					to->steps[explained].name);
	return kept == from->depth || modules_nest(from, to) ||
	       (explained == to->depth && IS_ON(modules_leave_and_grow));
}

static bool extends(struct str stem, struct str name)
{
	return !str_equal(stem, name) && words_grow(stem, name);
}

bool is_named_after(const struct addr *many, const struct addr *one)
{
	const struct module *a = many->module, *b = one->module;

	if (!str_equal(many->name, one->name))
		return extends(many->name, one->name) ||
		       (many->key.kind == KEY_STRING &&
			is_piece(many->key.text, one->name));
	if (many->key.kind != KEY_NONE)
		return b->depth > a->depth && modules_nest(a, b);
	return a->depth && b->depth &&
	       extends(a->steps[a->depth - 1].name,
		       b->steps[b->depth - 1].name);
}

/* Whether module.app_a is module.app["eu-a"], perhaps further in, with the same object. */
static bool module_spells_out(const struct addr *one, const struct addr *many)
{
	const struct module *a = one->module, *b = many->module;
	struct step from, to;

	if (!a->depth || a->depth > b->depth ||
	    (a->depth < b->depth && !IS_ON(spelled_modules_are_wrapped)) ||
	    !str_equal(one->name, many->name) ||
	    !key_equal(one->key, many->key) ||
	    module_shared_steps(a, b) + 1 < a->depth)
		return false;
	from = a->steps[a->depth - 1];
	to = b->steps[b->depth - 1];
	return from.key.kind == KEY_NONE && is_chosen_key(to.key) &&
	       is_piece(words_after(from.name, to.name), to.key.text) &&
	       IS_ON(modules_are_spelled_out);
}

/* Whether disk_a is disks["eu-a"] or module.app_a.disks: more words, but none lost. */
static bool label_is_kept(const struct addr *one, const struct addr *many)
{
	const struct module *module = many->module;
	struct str label = words_after(one->name, many->name);

	for (size_t level = 0; level <= module->depth; level++) {
		struct key key = key_at(many, level);

		if (is_chosen_key(key) && is_piece(label, key.text))
			return true;
	}
	return module->depth &&
	       module_shared_steps(one->module, module) < module->depth &&
	       is_piece(label, module->steps[module->depth - 1].name);
}

bool spells_out(const struct addr *one, const struct addr *many)
{
	const struct module *module = many->module;
	uint64_t suffix = suffix_hash(one->name);

	if (module_spells_out(one, many))
		return true;
	if (one->key.kind != KEY_NONE)
		return false;
	if (label_is_kept(one, many) && IS_ON(stems_may_grow))
		return true;
	if (!extends(many->name, one->name))
		return false;
	for (size_t level = 0; level <= module->depth; level++) {
		struct key key = key_at(many, level);

		if (is_chosen_key(key) && is_piece(key.text, one->name) &&
		    !is_piece(key.text, many->name))
			return true;
	}
	return module->depth && suffix != suffix_hash(many->name) &&
	       suffix == suffix_hash(module->steps[module->depth - 1].name);
}

bool key_reorders(const struct addr *one, const struct addr *many)
{
	struct str had = is_chosen_key(one->key) ? one->key.text : one->name,
		   key = many->key.text;

	return is_chosen_key(many->key) && suffix_hash(key) &&
	       !is_piece(key, had) && !shares_word_with_only(key, key, had) &&
	       IS_ON(word_order_counts);
}
