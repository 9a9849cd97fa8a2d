/*
 * Sees through locals, splats and functions such as sort() and keys() to the
 * list behind an expression.
 */
#include "refactor/convert/view.h"

#include "hcl/write.h"

const char *const order_functions[] = { "", "keys", "values", "sort",
					"reverse" };

struct str identity_of(struct arena *arena, const struct folder *folder,
		       const struct hcl *node)
{
	struct buf text = { .arena = arena };

	buf_printf(&text, "%zu ", folder->position);
	hcl_write(&(struct hcl_writer){ &text, .style = HCL_CANONICAL }, node);
	return buf_str(&text);
}

struct nodes indexes_in(struct arena *arena, const struct hcl *root)
{
	struct nodes indexes = { 0 };

	HCL_WALK (node, root)
		if (hcl_is_pair(node, "count", "index"))
			VEC_ADD(arena, indexes, node);
	return indexes;
}

bool is_loop_variable(const struct hcl *node, const struct hcl *binder)
{
	return node == binder || (node->kind == HCL_NAME &&
				  hcl_binding(node, node->name) == binder);
}

bool is_empty_list(const struct hcl *node)
{
	return hcl_is(node = hcl_unwrap(node), HCL_TUPLE, NULL) && !node->child;
}

/*
 * The steps after a splat, if they can be put after an item as they are; or
 * NULL.
 */
static const char *steps_after(struct arena *arena, const struct hcl *splat,
			       const struct hcl *end)
{
	for (const struct hcl *step = end; step != splat; step = step->child)
		if (step->kind == HCL_SPLAT ||
		    (step->kind == HCL_INDEX &&
		     hcl_whole_number(step->child->next) < 0 &&
		     !literal_text(arena, step->child->next).ptr))
			return NULL;
	return str_cstr(arena,
			str_between(str_end(splat->text), str_end(end->text)));
}

static bool is_plain(const struct view *view)
{
	return !view->order && !*view->steps && !view->is_set && !view->block;
}

static struct view read_at(struct arena *arena, const struct folder *folder,
			   const struct hcl *node, size_t depth);

/*
 * See through keys(), values(), sort(), reverse(), tolist(), and try(x, []) or
 * coalesce(x, []). False if the call must count as a list of its own.
 */
static bool read_call(struct arena *arena, const struct folder *folder,
		      const struct hcl *call, size_t depth, struct view *view)
{
	bool has_fallback =
		(str_is(call->name, "try") || str_is(call->name, "coalesce")) &&
		hcl_count(call) == 2 && is_empty_list(call->child->next);
	enum order order = ORDER_REVERSED;

	while (order && !str_is(call->name, order_functions[order]))
		order--;
	if (!has_fallback &&
	    (hcl_count(call) != 1 || (!order && !str_is(call->name, "tolist"))))
		return false;
	*view = read_at(arena, folder, call->child, depth + 1);
	if (has_fallback) {
		view->list = call;
		return is_plain(view);
	}
	view->is_set |= !order && is_plain(view);
	if (!order || (order == ORDER_SORTED && view->order == ORDER_KEYS))
		return true;
	view->is_set &= order != ORDER_SORTED;
	if (!is_plain(view))
		return false;
	view->order = order;
	return true;
}

static struct view read_at(struct arena *arena, const struct folder *folder,
			   const struct hcl *node, size_t depth)
{
	const struct declaration *declaration =
		referenced(folder, node = hcl_unwrap(node));
	const struct hcl *splat = hcl_splat_of(node),
			 *value = follow(arena,
					 &(struct scope){ .folder = folder },
					 node);
	const char *steps = splat ? steps_after(arena, splat, node) : NULL;
	struct view view;

	if (steps && depth < MAX_FOLLOWED) {
		view = read_at(arena, folder, splat->child, depth + 1);
		view.steps = arena_printf(arena, "%s%s", view.steps, steps);
		if (view.block || *steps)
			return view;
	} else if (node->kind == HCL_CALL && depth < MAX_FOLLOWED) {
		if (read_call(arena, folder, node, depth, &view))
			return view;
	} else if (value && value->kind != HCL_TUPLE &&
		   value->kind != HCL_OBJECT && depth < MAX_FOLLOWED) {
		view = read_at(arena, folder, value, depth + 1);
		/*
		 * A local that only names a list is that list, under the name
		 * that the code gives it.
		 */
		if (is_plain(&view))
			view.list = node;
		return view;
	}
	return (struct view){
		node, identity_of(arena, folder, node),
		declaration && declaration->kind <= DECLARED_CALL &&
				hcl_value(declaration->node, "count")
			? declaration
			: NULL,
		.steps = ""
	};
}

struct view view_read(struct arena *arena, const struct folder *folder,
		      const struct hcl *node)
{
	return read_at(arena, folder, node, 0);
}

static bool is_length_of(struct arena *arena, const struct hcl *node,
			 const struct hcl *collection)
{
	return hcl_is(node = hcl_unwrap(node), HCL_CALL, "length") &&
	       node->child && hcl_equal(arena, node->child, collection);
}

/*
 * Read `node` as list[index] or element(list, index). x[*].id[0] is neither,
 * since its index is into each id.
 */
static struct access access_at(struct arena *arena, const struct folder *folder,
			       const struct hcl *node)
{
	struct access access = { node,
				 .wraps = hcl_is(node, HCL_CALL, "element") &&
					  hcl_count(node) == 2 };
	const struct hcl *collection;

	if (!access.wraps &&
	    (!hcl_is(node, HCL_INDEX, NULL) || hcl_splat_of(node)))
		return (struct access){ 0 };
	collection = access.collection = hcl_unwrap(node->child);
	access.index = hcl_unwrap(node->child->next);
	if (hcl_is(access.index, HCL_BINARY, "%") &&
	    is_length_of(arena, access.index->child->next, collection)) {
		access.index = hcl_unwrap(access.index->child);
		access.wraps = access.has_modulo = true;
	}
	if (hcl_is(collection, HCL_CALL, "concat") &&
	    hcl_count(collection) == 2)
		collection = collection->child;
	access.view = view_read(arena, folder, collection);
	access.view.padding = collection == access.collection
				      ? NULL
				      : hcl_unwrap(collection->next);
	return access;
}

struct access access_by_index(struct arena *arena, const struct folder *folder,
			      const struct hcl *node)
{
	const struct hcl *outer = hcl_wrapped(node)->parent;
	struct access access = access_at(arena, folder,
					 hcl_is(outer, HCL_BINARY, "%")
						 ? hcl_wrapped(outer)->parent
						 : outer);

	return access.index == node ? access : (struct access){ 0 };
}

struct access access_of_collection(struct arena *arena,
				   const struct folder *folder,
				   const struct hcl *node)
{
	struct access access =
		access_at(arena, folder, hcl_wrapped(node)->parent);

	return access.collection == node ? access : (struct access){ 0 };
}

/* The list in `length(list)`, or in `flag ? length(list) : 0`. */
static const struct hcl *list_counted_by(const struct declaration *block)
{
	const struct hcl *count = hcl_unwrap(hcl_value(block->node, "count"));

	if (count->kind == HCL_CONDITIONAL &&
	    !hcl_whole_number(hcl_child(count, 2)))
		count = hcl_unwrap(hcl_child(count, 1));
	return hcl_is(count, HCL_CALL, "length") ? count->child : NULL;
}

/*
 * The value of the output that `node` reads from a local module, which becomes
 * the scope.
 */
static const struct hcl *enter_output(struct arena *arena, struct scope *scope,
				      const struct hcl *node)
{
	const struct declaration *call, *output = NULL;

	if (node->kind != HCL_MEMBER)
		return NULL;
	call = referenced(scope->folder, node->child);
	if (call && call->called)
		output = folder_output(arena, call->called, node->name);
	if (!output)
		return NULL;
	*scope = scope_inside(arena, *scope, call);
	return hcl_value(output->node, "value");
}

/*
 * A loop with one variable and no filter keeps the order, and knows nothing of
 * positions.
 */
static const struct hcl *list_of_loop(const struct hcl *node)
{
	return hcl_is(node, HCL_FOR, "[") && hcl_count(node) == 3 &&
			       node->child->next->kind != HCL_BINDER
		       ? node->child->next
		       : NULL;
}

struct str order_origin(struct arena *arena, struct scope scope,
			const struct hcl *node, bool *is_of_blocks)
{
	struct view view = { 0 };

	for (size_t steps = 0; node && steps < MAX_FOLLOWED; steps++) {
		struct scope inner = scope;
		const struct hcl *value;

		view = view_read(arena, scope.folder, node);
		if (view.order)
			break;
		*is_of_blocks |= view.block != NULL;
		value = follow(arena, &inner, view.list);
		if (value && value->kind != HCL_TUPLE) {
			node = value;
			scope = inner;
		} else if (view.block) {
			node = list_counted_by(view.block);
		} else {
			node = list_of_loop(view.list)
				       ? list_of_loop(view.list)
				       : enter_output(arena, &scope, view.list);
		}
	}
	return str_printf(arena, "%d %.*s", (int)view.order,
			  STR_ARG(view.identity));
}
