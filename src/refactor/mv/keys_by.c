/*
 * --by for a block that has a for_each; see rekeyer.h. The states give the new
 * keys. Literal keys are rewritten. If a loop computes the keys, as in
 *
 *   for_each = { for u in var.users : u.id => u }
 *
 * then its key expression is replaced. With `--by name` and
 * `name = each.value.login`, u.id becomes u.login.
 */

#include "refactor/mv/rekeyer.h"

#include "config/spelled.h"
#include "hcl/write.h"
#include "refactor/convert/template_code.h"
#include "refactor/words.h"

struct strings *keys_seen(struct rekeyer *k, const struct folder *root)
{
	return MAP_ENSURE(&k->seen, str_from(root->path), struct strings);
}

/*
 * Apply --by to one state. `all` gets the new key of every old key, changed or
 * not, so that states which disagree can be refused.
 */
static int read_state(struct rekeyer *k, const struct evidence *evidence,
		      struct rule *rule, struct map *all)
{
	struct arena *arena = k->e->arena;
	struct moves moves = moves_new(arena, evidence->state);
	bool modules = k->block->kind == DECLARED_CALL;

	if (rules_apply(&moves, &rule, 1, true, k->e->err) < 0)
		return -1;
	for (size_t i = 0; i < subject_count(moves.state, modules); i++) {
		struct subject subject = subject_at(moves.state, modules, i);
		const struct claim *claim = moves_find(&moves, subject);
		struct addr from = subject_addr(subject);
		struct key old = addr_last_key(&from),
			   key = claim ? addr_last_key(&claim->to) : NO_KEY;
		struct str *known =
			key.kind == KEY_STRING && old.kind == KEY_STRING
				? MAP_ENSURE(all, old.text, struct str)
				: NULL;

		if (known && known->ptr && !str_equal(*known, key.text))
			return refuse_at(
				k->e->err, k->block->node,
				"--by gives the key %s a different successor in two states or calls, and they have one code; choose another attribute",
				quoted_text(arena, old.text));
		if (known)
			*known = key.text;
		if (known && !key_equal(old, key)) {
			key_add(k, old.text, key.text);
			strings_add(arena, keys_seen(k, evidence->root->folder),
				    str_cstr(arena, old.text));
		}
	}
	return moves_settle(&moves, &(struct relocation){ 0 }, k->e->err);
}

/* The `for` that computes the block's keys, in its own module; or NULL. */
static const struct hcl *loop_of(struct rekeyer *k)
{
	struct speller speller = { k->e->arena, k->e->config,
				   .stops_at_loops = true,
				   .known = { .arena = k->e->arena } };
	const struct spellings *found = spellings_of(
		&speller, (struct scope){ .folder = k->block->folder },
		hcl_value(k->block->node, "for_each"));

	return found->count == 1 && found->items->node->kind == HCL_FOR &&
			       found->items->folder == k->block->folder
		       ? found->items->node
		       : NULL;
}

int keys_read(struct rekeyer *k, const struct rule *rule, const struct mover *m)
{
	struct arena *arena = k->e->arena;
	const struct folder *folder = k->block->folder;
	struct map all = { .arena = arena };

	k->loop = loop_of(k);
	k->speller.stops_at_loops = k->loop != NULL;
	if (k->loop || !m->has_all_evidence)
		k->speller.keys = NULL;
	VEC_EACH (const struct evidence *evidence, m->evidences) {
		VEC_EACH_PTR (const struct call_path *path, folder->paths) {
			struct addr addr =
				declaration_addr(arena, k->block, path->module);
			struct rule *own = rule_parse(
				arena,
				&(struct rule_text){ addr_text(arena, &addr),
						     .by = rule->text.by },
				k->e->err);

			if (!own ||
			    (path->root ==
				     editor_folder(k->e,
						   evidence->root->folder) &&
			     read_state(k, evidence, own, &all) < 0))
				return -1;
		}
	}
	VEC_EACH (const char *old_key, k->old_keys) {
		const struct str *key =
			map_get(&k->new_keys, str_from(old_key));

		if (map_get(&all, *key))
			return refuse_at(
				k->e->err, k->block->node,
				"%s is both an old key and a new one, and moved blocks would chain; go by way of other keys, with an apply between",
				quoted_text(arena, *key));
	}
	if (m->has_all_evidence && !k->old_keys.count)
		return refuse_at(
			k->e->err, k->block->node,
			all.count
				? "%s has a for_each with those keys already"
				: "--by reads the keys of %s from a state, and none has an instance of it",
			k->block->spelling);
	return 0;
}

/*
 * Translates expressions between the block and its loop. `has_failed` is set if
 * the block cannot express the old key.
 */
struct rewrite {
	const struct hcl *loop;
	bool has_failed;
};

/*
 * A hook for hcl_write(): each.key and each.value become the loop's key and
 * value expressions.
 */
static bool into_loop(struct hcl_writer *writer, const struct hcl *node)
{
	const struct hcl *key =
		hcl_collection(((struct rewrite *)writer->context)->loop)->next;

	if (!hcl_is_pair(node, "each", NULL))
		return false;
	hcl_write_operand(
		&(struct hcl_writer){ writer->out, .style = HCL_ON_ONE_LINE },
		str_is(node->name, "key") ? key : key->next);
	return true;
}

/*
 * A hook for hcl_write(): the loop's variable becomes each.value. That is right
 * only if the loop's value is that very variable.
 */
static bool out_of_loop(struct hcl_writer *writer, const struct hcl *node)
{
	struct rewrite *rewrite = writer->context;
	const struct hcl *value = hcl_collection(rewrite->loop)->next->next,
			 *binder = node->kind == HCL_NAME
					   ? hcl_binding(node, node->name)
					   : NULL;

	if (!binder || binder->parent != rewrite->loop)
		return false;
	rewrite->has_failed |=
		value->kind != HCL_NAME || !str_equal(value->name, node->name);
	buf_puts(writer->out, "each.value");
	return true;
}

/*
 * Replace each.key by `old` where it is used as a value, which must not change;
 * refuse if `old` is NULL. As an index into a map whose keys change too,
 * each.key stays.
 */
static int keep_old_keys(struct rekeyer *k, const struct declaration *block,
			 const char *old)
{
	HCL_WALK (node, block->node) {
		const struct hcl *collection = collection_indexed_by(node);
		bool is_key = hcl_is_pair(node, "each", "key") ||
			      (hcl_is_pair(node, "each", "value") &&
			       hcl_is(hcl_value(block->node, "for_each"),
				      HCL_CALL, "toset"));

		if (!is_key ||
		    (collection && is_rekeyed(k, block->folder, collection)))
			continue;
		if (!old)
			return refuse_at(
				k->e->err, node,
				"%s uses its key as a value here, which would change with it; run over a map that has this value too, and read it from each.value",
				block->spelling);
		draft_replace(&k->e->draft, block->folder, node, old);
	}
	return 0;
}

int keys_remake(struct rekeyer *k, const struct rule *rule)
{
	struct arena *arena = k->e->arena;
	struct rewrite rewrite = { .loop = k->loop };
	const struct hcl *for_each = hcl_value(k->block->node, "for_each"),
			 *code, *key;
	struct buf old = { .arena = arena }, fresh = { .arena = arena };
	struct map seen = { .arena = arena };

	if (rewrite.loop &&
	    (rule->by->kinds & ~(1U << PART_TEXT | 1U << PART_PATH)))
		return refuse_at(
			k->e->err, rewrite.loop,
			"this loop makes the keys, so --by must name arguments, and nothing else");
	if (rewrite.loop) {
		code = template_as_code(
			arena, NULL,
			&(struct counting){ k->block,
					    .attribute = for_each->parent },
			rule->by, true, k->e->err);
		if (!code)
			return -1;
		key = hcl_collection(rewrite.loop)->next;
		hcl_write(&(struct hcl_writer){ &fresh, HCL_ON_ONE_LINE,
						into_loop, &rewrite },
			  code);
		hcl_write_operand(&(struct hcl_writer){ &old, HCL_ON_ONE_LINE,
							out_of_loop, &rewrite },
				  key);
		draft_replace(&k->e->draft, k->block->folder, key,
			      buf_cstr(&fresh));
	}
	VEC_EACH (const struct follower *follower, k->followers) {
		const struct declaration *block = follower->block;
		bool has_items =
			rewrite.loop && !rewrite.has_failed &&
			block->folder == k->block->folder &&
			spelled_find(arena,
				     (struct scope){ .folder = block->folder },
				     hcl_value(block->node, "for_each"))
					.node == rewrite.loop;

		if (map_add(&seen, BYTES_OF(block)) &&
		    keep_old_keys(k, block, has_items ? buf_cstr(&old) : NULL) <
			    0)
			return -1;
	}
	return 0;
}
