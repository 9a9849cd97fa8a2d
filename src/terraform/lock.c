/*
 * Merges two roots' .terraform.lock.hcl files, and links the installed
 * providers of both into a stage.
 */

#include "terraform/manifest.h"

#include "base/file.h"
#include "terraform/call.h"

#include <unistd.h>

struct lock {
	struct str heading;
	VEC(struct locked {
		const struct hcl *block;
		const struct directory *owner;
	}) providers;
	size_t borrowed;
};

static int compare_providers(const void *left, const void *right)
{
	return str_compare(((const struct locked *)left)->block->child->name,
			   ((const struct locked *)right)->block->child->name);
}

static struct lock lock_read(const struct directory *directory,
			     const struct directory *lender,
			     struct str configuration)
{
	struct arena *arena = directory->runner->arena;
	struct map seen = { .arena = arena };
	struct lock lock = { 0 };

	for (const struct directory *owner = directory; owner;
	     owner = owner == lender ? NULL : lender) {
		struct str text =
			file_text(arena, directory_file(owner, LOCK_FILE));
		const struct hcl *file =
			text.len ? hcl_parse(arena, LOCK_FILE, text, NULL,
					     NO_ERRORS(arena))
				 : NULL;

		HCL_EACH (block, file) {
			if (!hcl_is(block, HCL_BLOCK, "provider") ||
			    !block->child ||
			    !map_add(&seen, block->child->name) ||
			    (owner == lender && configuration.ptr &&
			     !str_find(
				     configuration,
				     str_printf(arena, "\"full_name\":\"%.*s\"",
						STR_ARG(block->child->name)))))
				continue;
			if (!lock.heading.ptr)
				lock.heading = str_between(
					text.ptr, file->child->text.ptr);
			lock.borrowed += owner == lender;
			VEC_ADD(arena, lock.providers,
				(struct locked){ block, owner });
		}
	}
	VEC_SORT(lock.providers, compare_providers);
	return lock;
}

static struct str lock_text(struct arena *arena, const struct lock *lock)
{
	struct buf text = { .arena = arena };
	const char *newline = newline_of(lock->heading);

	buf_add(&text, lock->heading);
	for (size_t i = 0; i < lock->providers.count; i++)
		buf_printf(&text, "%s%.*s%s", i ? newline : "",
			   STR_ARG(lock->providers.items[i].block->text),
			   newline);
	return buf_str(&text);
}

struct str lock_merged(const struct directory *directory,
		       const struct directory *lender, struct str configuration)
{
	struct lock lock = lock_read(directory, lender, configuration);

	return lock.borrowed ? lock_text(directory->runner->arena, &lock)
			     : NO_STR;
}

/*
 * Terraform follows a link only at the end of
 * providers/HOST/NAMESPACE/TYPE/VERSION/PLATFORM.
 */
static void link_provider(const struct directory *directory,
			  const struct locked *provider)
{
	struct arena *arena = directory->runner->arena;
	struct str version =
		literal_text(arena, hcl_value(provider->block, "version"));
	const char *place = arena_printf(arena, "providers/%.*s/%.*s",
					 STR_ARG(provider->block->child->name),
					 STR_ARG(version));
	struct strings platforms;

	directory_list(arena,
		       path_from(arena, directory_data(provider->owner), place),
		       &platforms);
	VEC_EACH (const char *platform, platforms)
		stage_borrow(directory, provider->owner,
			     path_from(arena, place, platform));
}

int lock_borrow(const struct directory *directory,
		const struct directory *lender)
{
	struct lock lock = lock_read(directory, lender, NO_STR);

	if (!lock.borrowed)
		return 0;
	/*
	 * This was a link to the user's own providers, where nothing may be
	 * written.
	 */
	unlink(on_stage(directory, "data/providers"));
	VEC_EACH_PTR (const struct locked *locked, lock.providers)
		link_provider(directory, locked);
	return stage_put(directory, LOCK_FILE,
			 lock_text(directory->runner->arena, &lock));
}
