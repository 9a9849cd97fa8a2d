/*
 * keys_change() of request.h: changes keys of a for_each, as from x["bob"] to
 * x["rob"]. A key is changed where it is written, such as in a local or a
 * .tfvars file. That also changes every other block that runs over the same
 * collection, so each of these followers gets moved blocks too.
 */

#include "refactor/mv/rekeyer.h"

#include "base/file.h"
#include "config/tfvars.h"
#include "config/trace.h"
#include "config/tree.h"
#include "refactor/words.h"

static const struct spellings *spellings_on(struct rekeyer *k,
					    const struct folder *folder,
					    const struct call_path *path,
					    const struct hcl *collection)
{
	return spellings_of(&k->speller,
			    (struct scope){ folder, .calls = path->calls },
			    collection);
}

static bool shares_spelling(struct rekeyer *k, const struct spellings *found)
{
	VEC_EACH_PTR (const struct spelling *spelling, *found)
		if (map_get(&k->taken, BYTES_OF(spelling->node)))
			return true;
	return false;
}

bool is_rekeyed(struct rekeyer *k, const struct folder *folder,
		const struct hcl *collection)
{
	VEC_EACH_PTR (const struct call_path *path, folder->paths)
		if (shares_spelling(k,
				    spellings_on(k, folder, path, collection)))
			return true;
	return false;
}

const struct hcl *collection_indexed_by(const struct hcl *key)
{
	const struct hcl *outer = (key = hcl_wrapped(key))->parent;

	return (hcl_is(outer, HCL_INDEX, NULL) ||
		hcl_is(outer, HCL_CALL, "lookup")) &&
			       outer->child->next == key
		       ? outer->child
		       : NULL;
}

/* Add the places where a collection's keys are written, each place once. */
static void take(struct rekeyer *k, const struct spellings *found)
{
	if (!map_add(&k->taken, BYTES_OF(found)))
		return;
	VEC_EACH (struct spelling spelling, *found)
		if (map_add(&k->taken, BYTES_OF(spelling.node)))
			VEC_ADD(k->e->arena, k->spellings, spelling);
}

/*
 * Note that a block's keys change. So must the keys of each map that the block
 * reads as m[each.key].
 */
static void add_follower(struct rekeyer *k, struct follower *follower)
{
	const struct hcl *block = follower->block->node;

	follower->follows = true;
	VEC_ADD(k->e->arena, k->followers, follower);
	take(k, follower->spellings);
	for (const struct hcl *node = block; node && !k->loop;
	     node = hcl_next(node, block, true))
		if (hcl_is_pair(node, "each", "key") &&
		    collection_indexed_by(node))
			take(k, spellings_on(k, follower->block->folder,
					     follower->path,
					     collection_indexed_by(node)));
}

VEC_TYPE(followers, struct follower);

/* Add a block for each path of calls to it, if it has a for_each. */
static void add_repeated(struct rekeyer *k, struct followers *all,
			 const struct declaration *block)
{
	const struct hcl *for_each = hcl_value(block->node, "for_each");

	if (block->kind > DECLARED_CALL || !for_each)
		return;
	VEC_EACH_PTR (const struct call_path *path, block->folder->paths)
		VEC_ADD(k->e->arena, *all,
			(struct follower){
				block, path,
				.spellings = spellings_on(k, block->folder,
							  path, for_each) });
}

/*
 * Start from the named block, and add each block that shares a written key with
 * a follower. Repeat, since a follower may have the key in a second map, which
 * has followers of its own.
 */
static void find_followers(struct rekeyer *k, const struct mv_request *request)
{
	const struct config *config = k->e->config;
	struct followers all = { 0 };

	VEC_EACH (const struct folder *folder, config->folders)
		VEC_EACH (const struct declaration *block, folder->declarations)
			add_repeated(k, &all, block);
	VEC_EACH_PTR (struct follower *r, all)
		if (r->block == k->block &&
		    (request->rule->by ||
		     (r->path->root == config_home(config) &&
		      module_equal(r->path->module, request->path->module))))
			add_follower(k, r);
	for (size_t known = 0; known < k->followers.count;) {
		known = k->followers.count;
		VEC_EACH_PTR (struct follower *r, all)
			if (!r->follows && shares_spelling(k, r->spellings))
				add_follower(k, r);
	}
}

/* Write the new key, as a member, a bare key or a string. */
static void respell(struct rekeyer *k, const struct hcl *node, struct str key)
{
	struct arena *arena = k->e->arena;

	if (node->kind == HCL_MEMBER)
		draft_revise(&k->e->draft, node,
			     str_between(str_end(node->child->text),
					 str_end(node->text)),
			     str_from(member_text(arena, key)));
	else
		draft_revise(&k->e->draft, node, node->text,
			     str_from((node->kind == HCL_WORD
					       ? key_text
					       : quoted_text)(arena, key)));
}

static const struct str *new_key(const struct rekeyer *k, struct str key)
{
	return key.ptr ? map_get(&k->new_keys, key) : NULL;
}

/*
 * Change the key in x["bob"], local.users.bob and lookup(local.users, "bob").
 * Older moved blocks stay as they are.
 */
static void respell_uses(struct rekeyer *k, const struct folder *folder,
			 const struct hcl *file)
{
	for (const struct hcl *node = file; node;
	     node = hcl_next(node, file, !hcl_is(node, HCL_BLOCK, "moved"))) {
		const struct str *key =
			new_key(k, node->kind == HCL_MEMBER
					   ? node->name
					   : literal_text(k->e->arena, node));
		const struct hcl *collection =
			!key ? NULL
			: node->kind == HCL_MEMBER
				? node->child
				: collection_indexed_by(node);

		if (collection && is_rekeyed(k, folder, collection))
			respell(k, node, *key);
	}
}

/*
 * Change the key where a root's import block or test names an instance in a
 * called module.
 */
static void respell_addresses(struct rekeyer *k,
			      const struct follower *follower)
{
	VEC_EACH_PTR (const struct reference *reference,
		      follower->block->references) {
		const struct hcl *index =
			hcl_child(hcl_step_after(reference->node), 1);
		const struct str *key =
			new_key(k, literal_text(k->e->arena, index));
		struct addr addr = declaration_addr(
			k->e->arena, follower->block, follower->path->module);

		if (key && names_objects(reference) &&
		    reference->folder == follower->path->root &&
		    reference->folder != follower->block->folder &&
		    str_is(reference->node->text,
			   addr_text(k->e->arena, &addr)))
			respell(k, index, *key);
	}
}

/*
 * Add a follower's moved blocks. They go into the outermost module that takes
 * part in choosing the keys, since other calls of an inner module may keep
 * theirs.
 */
static int add_moves(struct rekeyer *k, const struct follower *follower)
{
	struct arena *arena = k->e->arena;
	const struct call_chain *chain = follower->path->calls;
	const struct folder *folder = follower->block->folder;
	size_t depth = follower->path->module->depth, outermost = depth;
	struct strings keys = { 0 };
	struct addr addr;

	VEC_EACH_PTR (const struct spelling *spelling, *follower->spellings) {
		struct str key = literal_text(arena, spelling->node);

		outermost = spelling->depth < outermost ? spelling->depth
							: outermost;
		if (new_key(k, key))
			strings_add(arena, &keys, str_cstr(arena, key));
	}
	if (k->loop) {
		keys = strings_unique(arena,
				      keys_seen(k, follower->path->root));
		outermost = 0;
	}
	for (; depth > outermost; depth--, chain = chain->outer) {
		folder = chain->call->folder;
		if (is_repeated(chain->call))
			return refuse_at(
				k->e->err, chain->call->node,
				"%s has several instances, and each would need its own moves of %s; edit the code by hand, and move the state with tfstate-migrate",
				chain->call->spelling,
				follower->block->spelling);
	}
	addr = addr_from_depth(arena,
			       declaration_addr(arena, follower->block,
						follower->path->module),
			       depth);
	VEC_EACH (const char *key, keys)
		editor_move(k->e, folder,
			    addr_with_last_key(arena, &addr,
					       STRING_KEY(str_from(key))),
			    addr_with_last_key(
				    arena, &addr,
				    STRING_KEY(*new_key(k, str_from(key)))));
	return check_declared_once(k->e, follower->block);
}

/*
 * Change the keys where they are written. The search included the new keys, so
 * that a key which is in use already can be refused here.
 */
static int respell_keys(struct rekeyer *k)
{
	struct map spelled = { .arena = k->e->arena };

	VEC_EACH_PTR (const struct spelling *spelling, k->spellings) {
		const struct hcl *node = spelling->node;
		struct str key = literal_text(k->e->arena, node);

		if (!new_key(k, key))
			return refuse_at(
				k->e->err, node,
				"the key %s is here already, beside those of %s at %s; choose another",
				quoted_text(k->e->arena, key),
				k->block->spelling,
				hcl_place(k->e->arena, k->block->node));
		map_add(&spelled, key);
		respell(k, node, *new_key(k, key));
	}
	VEC_EACH (const char *old_key, k->old_keys)
		if (!map_get(&spelled, str_from(old_key)))
			return refuse_at(
				k->e->err, k->block->node,
				"neither the code nor a .tfvars file spells the key %s of %s; check it, or change it where it comes from and move the state with tfstate-migrate",
				quoted_text(k->e->arena, str_from(old_key)),
				k->block->spelling);
	return 0;
}

/* Whether a .tfvars file may give one of the variables an old key. */
static bool may_spell(struct rekeyer *k, const char *path,
		      const struct strings *variables)
{
	struct arena *arena = k->e->arena;
	struct map names = { .arena = arena };
	struct str text = file_text(arena, path);
	bool sets = false;

	if (tfvars_add_names(arena, path, &names, NO_ERRORS(arena)) < 0)
		return true;
	VEC_EACH (const char *variable, *variables)
		sets |= map_get(&names, str_from(variable)) != NULL;
	if (!sets)
		return false;
	VEC_EACH (const char *key, k->old_keys)
		if (str_find(text, str_from(key)))
			return true;
	/* An escape can spell any key. */
	return str_find(text, STR("\\")) != NULL;
}

/*
 * Whether the keys can be changed in a root's .tfvars file. JSON is edited as
 * HCL, which reads "${" and "%{" differently.
 */
static bool can_edit(struct rekeyer *k, const char *path)
{
	VEC_EACH (const char *key, k->old_keys)
		if (str_ends(str_from(path), STR(".json")) &&
		    (strchr(key, '{') ||
		     str_find(*new_key(k, str_from(key)), STR("{"))))
			return false;
	return tfvars_tree(k->e->config, path) != NULL;
}

/*
 * Refuse if a .tfvars file may keep an old key, since a plan with that file
 * would destroy the moved object. A file that lies under no root is never edited,
 * since it may belong to any.
 */
static int check_unedited(struct rekeyer *k, const struct strings *skipped)
{
	struct arena *arena = k->e->arena;
	const struct config *config = k->e->config;
	struct map roots = { .arena = arena };
	struct strings variables = { 0 }, files = { 0 };

	VEC_EACH (const struct follower *follower, k->followers)
		map_add(&roots, BYTES_OF(follower->path->root));
	VEC_EACH (const struct declaration *variable, k->speller.variables)
		if (map_get(&roots, BYTES_OF(variable->folder)))
			strings_add(arena, &variables,
				    str_cstr(arena, variable->name));
	VEC_EACH_PTR (const struct root *root, config->roots)
		VEC_EACH (const char *path, root->variable_files)
			if (map_get(&roots, BYTES_OF(root->folder)) &&
			    !can_edit(k, path))
				strings_add(arena, &files, path);
	VEC_EACH (const char *path, config->loose_files)
		strings_add(arena, &files, path);
	VEC_EACH (const char *path, files)
		if (variables.count && !is_skipped(arena, skipped, path) &&
		    may_spell(k, path, &variables))
			error_refuse(
				k->e->err,
				"%s may spell a key of %s too, and cannot be edited from here; change the key by hand "
				"everywhere and run 'tfrekey find' or, if no plan here uses that file, pass it to 'tfrekey --skip'",
				path_relative(arena, path_real(arena, "."),
					      path),
				k->block->spelling);
	return error_status(k->e->err);
}

/* Whether --allow accepts an update or a replacement of the whole block. */
static bool may_change(struct mover *m, const struct declaration *block)
{
	const struct allowances *allowances = m->options.allowances;

	VEC_EACH_PTR (const struct call_path *path, block->folder->paths) {
		struct addr addr =
			declaration_addr(m->arena, block, path->module);

		if (!allowances ||
		    !(is_allowed(allowances, m->arena, KIND_UPDATE, &addr) ||
		      is_allowed(allowances, m->arena, KIND_REPLACE, &addr)))
			return false;
	}
	return true;
}

/*
 * Note the variables that decide what happens to a follower's objects: those
 * behind new keys that --by reads from a state, and those behind an argument
 * that changes with the key, as `name = each.key` does. A user who allows the
 * block to change knows of such an argument already.
 */
static void add_variables(struct mover *m, const struct declaration *block,
			  bool is_by)
{
	const struct hcl *for_each = hcl_value(block->node, "for_each");
	bool is_set =
		trace_type(m->arena, block->folder, for_each, NULL) == TYPE_SET;
	bool is_known = may_change(m, block);
	struct origins origins = { .variables = m->variables };
	struct map seen = { .arena = m->arena };

	if (is_by)
		trace_origins(m->arena, block->folder, for_each, NULL,
			      &origins);
	HCL_WALK (node, block->node) {
		const struct hcl *argument = hcl_enclosing(node, HCL_ATTRIBUTE);

		if (!is_known &&
		    (hcl_is_pair(node, "each", "key") ||
		     (is_set && hcl_is_pair(node, "each", "value"))) &&
		    !collection_indexed_by(node) &&
		    map_add(&seen, BYTES_OF(argument)))
			trace_origins(m->arena, block->folder, argument, NULL,
				      &origins);
	}
	m->variables = origins.variables;
}

void key_add(struct rekeyer *k, struct str from, struct str to)
{
	if (!new_key(k, from))
		strings_add(k->e->arena, &k->old_keys,
			    str_cstr(k->e->arena, from));
	*MAP_ENSURE(&k->new_keys, from, struct str) = to;
	map_add(&k->sought, from);
	map_add(&k->sought, to);
}

int keys_change(struct mover *m, const struct mv_request *request)
{
	struct editor *e = m->editor;
	struct map empty = { .arena = e->arena };
	struct rekeyer k = { e,
			     editor_find(e, request->block),
			     .new_keys = empty,
			     .sought = empty,
			     .taken = empty,
			     .seen = empty };
	const struct rule *rule = request->rule;

	k.speller = (struct speller){ e->arena, e->config, &k.sought,
				      .known = empty };
	if (!hcl_value(k.block->node, "for_each"))
		return refuse_at(
			e->err, k.block->node,
			"%s has no for_each, and so no keys to change; for a count, see 'tfrekey' with no arguments",
			k.block->spelling);
	if (!rule->by)
		key_add(&k, addr_last_key(&request->from).text,
			addr_last_key(&request->to).text);
	else if (keys_read(&k, rule, m) < 0)
		return -1;
	find_followers(&k, request);
	VEC_EACH (const struct follower *follower, k.followers)
		add_variables(m, follower->block, rule->by != NULL);
	if (rule->by && !m->has_all_evidence)
		return 0;
	if ((rule->by && keys_remake(&k, rule) < 0) ||
	    (!k.loop && (check_unedited(&k, &m->options.skipped) < 0 ||
			 respell_keys(&k) < 0)))
		return -1;
	VEC_EACH (const struct follower *follower, k.followers) {
		respell_addresses(&k, follower);
		if (add_moves(&k, follower) < 0)
			return -1;
	}
	VEC_EACH (struct folder *folder, e->config->folders)
		VEC_EACH (struct source *source, folder->sources)
			respell_uses(&k, folder, source->tree);
	return 0;
}
