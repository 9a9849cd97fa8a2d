/*
 * tfrekey prune. It applies the moved and removed blocks to every state, and
 * keeps each block that an object still goes through. An import block is kept
 * while a state lacks its object. See prune.h.
 */

#include "refactor/prune.h"

#include "base/path.h"
#include "refactor/editor.h"
#include "refactor/older.h"

/* The decision on one block. Through links, several folders may share it. */
struct verdict {
	const struct hcl *node;
	const struct folder *folder;
	/* Why the block stays; or NULL. */
	const char *reason;
	/* Set if the block was checked against a state that has objects. */
	bool is_passed;
	/* Set if a root at or under the current directory uses the block. */
	bool is_candidate;
};

/* One block as it applies in one root. */
struct use {
	struct older older;
	const struct module *home;
	struct verdict *verdict;
	/* The reason to give if the state that is surveyed needs the block. */
	const char *objection;
};

VEC_TYPE(uses, struct use);

struct pruner {
	struct arena *arena;
	const struct config *config;
	struct map by_place;
	VEC(struct verdict *) verdicts;
	struct uses *uses; /* by root */
	struct error *err;
};

static struct verdict *verdict_of(struct pruner *p, const struct folder *folder,
				  const struct hcl *node)
{
	const char *path =
		path_real(p->arena, source_of_node(node)->input.name);
	struct verdict *verdict = MAP_ENSURE(
		&p->by_place, str_printf(p->arena, "%u %s", node->line, path),
		struct verdict);

	if (!verdict->node) {
		*verdict = (struct verdict){ node, .folder = folder };
		VEC_ADD(p->arena, p->verdicts, verdict);
	}
	return verdict;
}

static void add_uses(struct pruner *p, size_t root, const struct folder *folder,
		     const struct module *home)
{
	const char *path = p->config->roots.items[root].path;
	struct olders olders = older_blocks(p->arena, folder);

	VEC_EACH_PTR (const struct older *older, olders) {
		struct verdict *verdict = verdict_of(p, folder, older->node);
		struct str type = older->node->name;

		verdict->is_candidate |=
			strcmp(path, "..") != 0 && strncmp(path, "../", 3) != 0;
		if ((!older->from && !str_is(type, "import")) ||
		    (!older->to && !str_is(type, "removed")))
			verdict->reason =
				"its address is computed, or has an index after a dot";
		else
			VEC_ADD(p->arena, p->uses[root],
				(struct use){ *older, home,
					      .verdict = verdict });
	}
}

static void add_module(struct pruner *p, size_t root,
		       const struct folder *folder, const struct module *home)
{
	add_uses(p, root, folder, home);
	VEC_EACH (const struct declaration *call, folder->declarations)
		if (call->called && call->called->paths.count)
			add_module(
				p, root, call->called,
				declaration_addr(p->arena, call, home).module);
}

/* Terragrunt lays a unit's own files over its source. */
static void add_root(struct pruner *p, size_t position)
{
	const struct root *root = &p->config->roots.items[position];
	struct config own;

	if (!root->folder)
		return;
	add_module(p, position, root->folder, &root_module);
	if (root->is_unit &&
	    config_folder(p->arena, p->config, root->path) != root->folder &&
	    config_read(p->arena, root->path, &own, NO_ERRORS(p->arena)) == 0)
		add_uses(p, position, config_home(&own), &root_module);
}

/*
 * Mark one file of each root that has a candidate, so that its states are
 * pulled.
 */
static void touch(void *context, struct edits *edits)
{
	struct pruner *p = context;

	for (size_t i = 0; i < p->config->roots.count; i++) {
		const struct folder *folder = p->config->roots.items[i].folder;
		bool has_candidate = false;

		VEC_EACH_PTR (const struct use *use, p->uses[i])
			has_candidate |= use->verdict->is_candidate;
		if (has_candidate && folder->sources.count)
			edits_append(edits, &folder->sources.items[0]->input,
				     STR("\n"));
	}
}

/* Called for each block that a state needs. The first reason is kept. */
static void keep(void *context)
{
	const struct use *use = context;

	if (!use->verdict->reason)
		use->verdict->reason = use->objection;
}

/*
 * A block is needed if an object is at its `from`, or gets there by other
 * blocks.
 */
static void survey(void *context, const struct root *root,
		   const struct state *state)
{
	struct pruner *p = context;
	struct uses *uses = &p->uses[root - p->config->roots.items];
	struct redirects redirects = { { .arena = p->arena }, keep };
	const char *objection = arena_printf(
		p->arena, "a state in %s %s", path_label(root->path),
		state ? "has not passed it" : "was not read");
	struct arena scratch = { 0 };

	/* A unit whose source is not known may need any block. */
	if (!root->folder)
		VEC_EACH (struct verdict *verdict, p->verdicts)
			keep(&(struct use){ .verdict = verdict, objection });
	VEC_EACH_PTR (struct use *use, *uses) {
		use->objection = objection;
		use->verdict->is_passed |= state && state->instance_count;
		if (!state || (!use->older.from &&
			       !state_find_instance(state, use->older.to)))
			keep(use);
		else if (use->older.from)
			redirects_add(&redirects,
				      (struct redirect){ use->home,
							 *use->older.from,
							 use->older.to, use });
	}
	for (size_t i = 0; state && i < state->instance_count;
	     i++, arena_reset(&scratch))
		redirected(&scratch, &redirects,
			   instance_addr(&state->instances[i]));
	arena_release(&scratch);
}

/*
 * Any computed `source`, or NULL. Such a call may be of any module, so it is
 * not known which blocks apply to its objects.
 */
static const struct hcl *computed_source(const struct config *config)
{
	VEC_EACH (struct folder *folder, config->folders)
		if (folder->computed_source)
			return folder->computed_source;
	return NULL;
}

static int edit(void *context, struct edits *edits, struct placed_moves *blocks)
{
	struct pruner *p = context;
	struct editor *e = editor_new(p->arena, p->config, NULL, p->err);
	const struct hcl *computed = computed_source(p->config);

	(void)blocks;
	e->follows_links = true;
	VEC_EACH (struct verdict *verdict, p->verdicts) {
		if (!verdict->reason && !verdict->is_passed)
			verdict->reason = "no root with a state uses it";
		if (!verdict->reason && computed &&
		    verdict->folder->callers.count)
			verdict->reason = arena_printf(
				p->arena, "the source at %s is computed",
				hcl_place(p->arena, computed));
		if (verdict->is_candidate && verdict->reason)
			error_warn(
				p->err, "%s: this %.*s block stays, since %s",
				hcl_place(p->arena, verdict->node),
				STR_ARG(verdict->node->name), verdict->reason);
		else if (verdict->is_candidate)
			draft_remove(&e->draft, verdict->folder, verdict->node);
	}
	if (editor_finish(e) < 0)
		return -1;
	*edits = e->edits;
	return 0;
}

bool prune_as_refactoring(struct arena *arena, const struct config *config,
			  struct refactoring *refactoring, struct error *err)
{
	struct pruner *p = NEW(arena, struct pruner, 1);
	bool has_candidate = false;

	*p = (struct pruner){ arena,
			      config,
			      { .arena = arena },
			      .uses = NEW(arena, struct uses,
					  config->roots.count),
			      .err = err };
	for (size_t i = 0; i < config->roots.count; i++)
		add_root(p, i);
	VEC_EACH (struct verdict *verdict, p->verdicts)
		has_candidate |= verdict->is_candidate;
	*refactoring = (struct refactoring){ p, touch, survey, .edit = edit,
					     .needs_all_states = true };
	return has_candidate;
}
