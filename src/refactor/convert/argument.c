/*
 * Finds the expression that sets an attribute of a counted block. For a module
 * call, the attribute belongs to a resource inside the module, so that module's
 * variables and locals are replaced by their expressions until only what the
 * caller can see is left. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "hcl/write.h"
#include "refactor/words.h"

#define MAX_SUBSTITUTIONS 200

struct resolver {
	struct buf *out;
	const struct key_coder *coder;
	struct scope scope; /* its calls lead from the counted block inwards */
	const struct addr *inner; /* the resource inside a counted call */
	size_t substitutions;
};

/* The steps of an attribute path that are still to be taken. */
struct tail {
	const struct path_step *steps;
	size_t count;
};

static struct tail tail_after(struct tail tail, size_t steps)
{
	return (struct tail){ tail.steps + steps, tail.count - steps };
}

/*
 * The value of the argument that the path leads to, through nested blocks; NULL
 * if none is set. Leaves in `*tail` the steps into that value.
 */
static const struct hcl *find_argument(const struct hcl *block,
				       struct tail *tail)
{
	while (block && tail->count) {
		const struct hcl *attribute =
			hcl_find(block, HCL_ATTRIBUTE, tail->steps->name);
		struct str name = tail->steps->name;
		int64_t position = tail->count > 1 ? tail->steps[1].index : -1;

		*tail = tail_after(*tail, !attribute && position >= 0 ? 2 : 1);
		if (attribute)
			return attribute->child;
		for (block = block->child; block; block = block->next)
			if (block->kind == HCL_BLOCK &&
			    str_equal(block->name, name) && position-- <= 0)
				break;
	}
	return NULL;
}

/*
 * The value of a key after `object` is merged over an `earlier` value of it.
 * NULL if there is none, or if something that is no literal may override it.
 */
static const struct hcl *look_in(struct arena *arena, const struct hcl *object,
				 struct str name, const struct hcl *earlier)
{
	if (object->kind != HCL_OBJECT)
		return NULL;
	HCL_EACH (item, object) {
		struct str key = literal_text(arena, item->child);

		if (!key.ptr || str_equal(key, name))
			earlier = key.ptr ? item->child->next : NULL;
	}
	return earlier;
}

/* The part of a tuple, an object or a merge() that one step names, or NULL. */
static const struct hcl *step_into(struct arena *arena, const struct hcl *node,
				   const struct path_step *step)
{
	const struct hcl *value = NULL;

	if (node->kind == HCL_TUPLE && step->index >= 0)
		return hcl_child(node, (size_t)step->index);
	if (!hcl_is(node, HCL_CALL, "merge"))
		return look_in(arena, node, step->name, NULL);
	for (node = node->child; node; node = node->next)
		value = look_in(arena, hcl_unwrap(node), step->name, value);
	return value;
}

/*
 * Inside a called module, the expression behind a variable or a local. NULL in
 * the counted block's module, where the key can use the name itself.
 */
static const struct hcl *meaning_of(struct resolver *d, struct scope *scope,
				    const struct hcl *node)
{
	return scope->calls && node == hcl_unwrap(node)
		       ? follow(d->out->arena, scope, node)
		       : NULL;
}

static void write_value(struct resolver *d, struct scope scope,
			const struct hcl *node, struct tail tail,
			bool as_operand);

/*
 * A key that reads another block of the same count, as in x[count.index].name,
 * would be a cycle, so write the expression that sets x's name instead. Returns
 * false if `node` is not such a reference.
 */
static bool write_of_follower(struct resolver *d, const struct hcl *node)
{
	struct arena *arena = d->out->arena;
	const struct hcl *inner = node, *value;
	const struct counting *other;
	struct access access;
	struct cursor steps;
	struct path path;
	struct tail tail;

	while (inner->kind == HCL_MEMBER)
		inner = inner->child;
	if (!hcl_is_pair(hcl_unwrap(hcl_child(inner, 1)), "count", "index"))
		return false;
	access = access_by_index(arena, d->scope.folder,
				 hcl_unwrap(hcl_child(inner, 1)));
	other = access.node == inner
			? counting_of(d->coder->census, access.view.block)
			: NULL;
	if (!other || other == d->coder->counting ||
	    other->block->kind != DECLARED_RESOURCE ||
	    (other->family
		     ? other->family != d->coder->counting->family
		     : other->same_number != d->coder->counting->same_number))
		return false;
	steps = cursor_on(
		str_printf(arena, "x%s%.*s", access.view.steps,
			   STR_ARG(str_skip(node->text, inner->text.len))));
	if (path_parse(arena, &steps, &path, NO_ERRORS(arena)) < 0)
		return false;
	tail = tail_after((struct tail){ path.steps, path.count }, 1);
	value = find_argument(other->block->node, &tail);
	if (value)
		write_value(d, d->scope, value, tail, true);
	return value != NULL;
}

/*
 * Inside a called module, count.index is the index that the path gives to the
 * block there.
 */
static struct key inner_index(const struct resolver *d)
{
	size_t step = 0;

	for (const struct call_chain *chain = d->scope.calls; chain->outer;
	     chain = chain->outer)
		step++;
	return step < d->inner->module->depth
		       ? d->inner->module->steps[step].key
		       : d->inner->key;
}

/* The callback of hcl_write(): writes the nodes that cannot stay as is. */
static bool replaces(struct hcl_writer *writer, const struct hcl *node)
{
	static const char *const everywhere[] = { "true", "false", "null",
						  "terraform", NULL };
	struct resolver *d = writer->context;
	struct scope scope = d->scope;
	const struct hcl *meaning = meaning_of(d, &scope, node);

	if (node->kind == HCL_HEREDOC)
		refuse_at(
			d->coder->err, node,
			"a heredoc cannot be made a key; choose another attribute, or give --keys");
	if (error_status(d->coder->err) < 0)
		return true;
	if (!d->scope.calls)
		return write_of_follower(d, node);
	if (meaning)
		write_value(d, scope, meaning, (struct tail){ 0 }, true);
	else if (hcl_is_pair(node, "count", "index") &&
		 inner_index(d).kind == KEY_INT)
		buf_add_int(d->out, inner_index(d).index);
	else if (node->kind == HCL_NAME && !str_among(node->name, everywhere) &&
		 !hcl_binding(node, node->name))
		refuse_at(
			d->coder->err, node,
			"the key would need %.*s, which the module's caller cannot see; choose another attribute, or give --keys",
			STR_ARG(node->parent->kind == HCL_MEMBER
					? node->parent->text
					: node->text));
	else
		return false;
	return true;
}

/*
 * Write the part of `node` that `tail` leads to. Steps go into literals as far
 * as possible; the rest are appended, as in var.tags.Name.
 */
static void write_value(struct resolver *d, struct scope scope,
			const struct hcl *node, struct tail tail,
			bool as_operand)
{
	struct scope outer = d->scope;
	struct hcl_writer writer = { d->out, HCL_ON_ONE_LINE, replaces, d };

	for (const struct hcl *inner = node; inner;) {
		node = hcl_unwrap(inner);
		if (++d->substitutions > MAX_SUBSTITUTIONS) {
			refuse_at(
				d->coder->err, node,
				"the key is built from too many parts to write out; give --keys");
			return;
		}
		inner = tail.count ? step_into(d->out->arena, node, tail.steps)
				   : NULL;
		if (inner)
			tail = tail_after(tail, 1);
		else
			inner = meaning_of(d, &scope, node);
	}
	d->scope = scope;
	(as_operand || tail.count ? hcl_write_operand : hcl_write)(&writer,
								   node);
	for (; tail.count; tail = tail_after(tail, 1))
		if (tail.steps->index >= 0)
			path_add_index(d->out, (size_t)tail.steps->index);
		else
			buf_puts(d->out,
				 member_text(d->out->arena, tail.steps->name));
	d->scope = outer;
}

/*
 * Whether `node`, such as tags["Name"], agrees with `*tail` as far as both go.
 * Takes those steps from `*tail`.
 */
static bool agrees(struct arena *arena, const struct hcl *node,
		   struct tail *tail)
{
	const struct hcl *last =
		node->kind == HCL_INDEX ? node->child->next : node;
	struct str name = last->name.ptr ? last->name : last->text;

	if ((node->kind == HCL_MEMBER || node->kind == HCL_INDEX) &&
	    !agrees(arena, node->child, tail))
		return false;
	if (!tail->count)
		return true;
	*tail = tail_after(*tail, 1);
	return str_equal(last->kind == HCL_QUOTED ? literal_text(arena, last)
						  : name,
			 tail->steps[-1].name);
}

/*
 * The entry of ignore_changes that covers the path, or NULL. With one, the
 * state may hold a value that the code no longer gives.
 */
static const struct hcl *ignoring(struct arena *arena, const struct hcl *block,
				  struct tail path)
{
	const struct hcl *list = hcl_value(
		hcl_find(block, HCL_BLOCK, STR("lifecycle")), "ignore_changes");

	HCL_EACH (item, list)
		if (agrees(arena, item,
			   &(struct tail){ path.steps, path.count }))
			return item;
	return hcl_is(list, HCL_NAME, "all") ? list : NULL;
}

/* Move the scope into the call's module, and find the block `inner` there. */
static const struct declaration *enter_call(struct resolver *d,
					    const struct declaration *call,
					    const char *inner)
{
	const struct declaration *found =
		call->called ? folder_find(call->called, str_from(inner))
			     : NULL;

	if (!call->called)
		refuse_at(
			d->coder->err, call->node,
			"the code of %s is not here to read the key from; give --keys",
			call->spelling);
	else if (!found)
		refuse_at(d->coder->err, call->node,
			  "%s has no %s; name a resource inside it",
			  call->spelling, inner);
	d->scope = scope_inside(d->out->arena, d->scope, call);
	return found;
}

/*
 * The block that has the attribute: the counted one, or one inside that call.
 */
static const struct declaration *block_inside(struct resolver *d)
{
	const struct declaration *block = d->coder->counting->block;
	const struct module *module = d->inner->module;
	struct arena *arena = d->out->arena;
	struct addr resource = *d->inner;

	if (block->kind != DECLARED_CALL)
		return block;
	for (size_t i = 0; block && i < module->depth; i++)
		block = enter_call(
			d, block,
			arena_printf(arena, "module.%.*s",
				     STR_ARG(module->steps[i].name)));
	resource.module = &root_module;
	return block ? enter_call(d, block, addr_block_text(arena, &resource))
		     : NULL;
}

int write_argument(struct buf *out, const struct key_coder *coder,
		   const struct subject_path *path)
{
	struct scope scope = { .folder = coder->counting->block->folder };
	struct resolver d = { out, coder, scope, .inner = &path->inner };
	struct tail tail = { path->attribute.steps, path->attribute.count };
	const struct declaration *block = block_inside(&d);
	const struct hcl *value, *ignored;

	if (!block)
		return -1;
	ignored = ignoring(coder->arena, block->node, tail);
	value = find_argument(block->node, &tail);
	if (!value)
		return refuse_at(
			coder->err, block->node,
			"%s does not set %.*s, so the code cannot give that key; "
			"choose an argument that it sets, or give --keys",
			block->spelling, STR_ARG(path->text));
	if (coder->reads_state && ignored)
		return refuse_at(
			coder->err, ignored,
			"%.*s is under ignore_changes, so the state and the code may disagree on the key; "
			"choose another attribute, give --keys, or use tfrekey",
			STR_ARG(path->text));
	write_value(&d, d.scope, value, tail, false);
	return error_status(coder->err);
}
