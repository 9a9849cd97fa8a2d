/*
 * Makes the temporary names through which instances are forgotten, as jobs.h
 * explains. They are hashes of the records, so the same records always give the
 * same file.
 */

#include "emit/jobs.h"

uint64_t removals_salt(struct arena *arena, const struct changes *changes)
{
	uint64_t salt = 0;

	VEC_EACH_PTR (const struct change *change, *changes)
		if (is_forget(change))
			salt += str_hash(addr_str(arena, change->from));
	return salt;
}

struct str spare_name(struct arena *arena, struct str name, const char *purpose,
		      uint64_t hash)
{
	return str_printf(arena, "%.*s_%s_%010llx", STR_ARG(name), purpose,
			  (unsigned long long)(hash >> 24));
}

struct addr removal_address(struct arena *arena, const struct addr *from,
			    uint64_t salt)
{
	struct addr whole = addr_whole(arena, from), aside = *from;
	struct step *step = NEW(arena, struct step, 1);
	uint64_t hash = hash_mix(salt, str_hash(addr_str(arena, &whole)));

	*step = from->mode == MODE_MODULE
			? from->module->steps[from->module->depth - 1]
			: (struct step){ from->name, from->key };
	step->name = spare_name(arena, step->name, "forgotten", hash);
	if (from->mode == MODE_MODULE)
		return addr_of_module(module_make(arena, step, 1));
	aside.module = &root_module;
	aside.name = step->name;
	return aside;
}

bool has_no_keys(const struct addr *addr)
{
	for (size_t i = 0; i < addr->module->depth; i++)
		if (addr->module->steps[i].key.kind != KEY_NONE)
			return false;
	return addr->key.kind == KEY_NONE;
}
