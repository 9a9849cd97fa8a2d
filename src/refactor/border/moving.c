/* The items that move in a crossing, and the checks on them. For crossing.h. */

#include "refactor/border/roots.h"

struct moving_item *moving_add(struct crossing *x,
			       const struct declaration *declaration,
			       const struct hcl *item)
{
	struct moving_item *moving =
		MAP_ENSURE(&x->by_item, BYTES_OF(item), struct moving_item);
	struct str name = declaration ? declaration->name : NO_STR;

	*moving = (struct moving_item){ declaration, item, name, name,
					.draft = draft_new(x->arena,
							   x->e->config) };
	VEC_ADD(x->arena, x->moving, moving);
	return moving;
}

void moving_take_name(struct crossing *x, struct moving_item *moving)
{
	const char *start = spelled_as(x->arena, moving->declaration, STR(""));

	moving->is_unwritten |=
		x->roots && is_in_destination(x, moving->declaration);
	if (moving->is_unwritten)
		return;
	moving->name = str_from(name_take(
		&x->names, x->to,
		arena_printf(x->arena, "%.*s", (int)strlen(start) - 1, start),
		str_cstr(x->arena, moving->wanted),
		arena_printf(x->arena, "%.*s_%.*s", STR_ARG(x->prefix),
			     STR_ARG(moving->wanted))));
}

/*
 * Whether a local or a data source may move with its users. A data source may
 * not if the call has a depends_on, which would defer its reading.
 */
static bool may_go_along(const struct crossing *x,
			 const struct declaration *declaration)
{
	bool is_read = declaration->kind == DECLARED_DATA ||
		       declaration->kind == DECLARED_EPHEMERAL;

	return (declaration->kind == DECLARED_LOCAL ||
		(is_read && !call_depends_on(x))) &&
	       !reads_root(x, declaration, x->to) && !declaration->again &&
	       !moving_at(x, declaration->node) &&
	       !unparsed_reference(x->arena, declaration);
}

/*
 * Count the references from moving items. A declaration moves when all of its
 * references are counted, and the loop then reaches it too.
 */
void moving_add_exclusive(struct crossing *x)
{
	struct map uses = { .arena = x->arena };

	VEC_EACH (struct moving_item *moving, x->moving) {
		const struct hcl *item = moving->item;

		HCL_WALK (node, item) {
			const struct declaration *declaration =
				referenced(x->from, node);

			if (declaration &&
			    ++*MAP_ENSURE(&uses, BYTES_OF(declaration),
					  size_t) ==
				    declaration->references.count &&
			    may_go_along(x, declaration))
				moving_take_name(x,
						 moving_add(x, declaration,
							    declaration->node));
		}
	}
}

int check_single_call(struct crossing *x)
{
	const struct declaration *call = x->call;
	const struct declarations *callers = &call->called->callers;
	const struct root *root = call->called->is_root
					  ? root_of(x->e->config, call->called)
					  : NULL;

	if (is_repeated(call))
		return refuse_at(
			x->e->err, call->node,
			"%s has a count or a for_each, so a block in it is no single object; take that off first, or edit the code by hand",
			call->spelling);
	if (check_declared_once(x->e, call) < 0 || x->dissolves)
		return error_status(x->e->err);
	if (callers->count > 1)
		return refuse_at(
			x->e->err, call->node,
			"%s is also called at %s, which would %s too; give this call a copy of the module first",
			call->called->path,
			declaration_place(
				x->arena,
				callers->items[callers->items[0] == call]),
			x->is_inward ? "get a new object" : "lose its object");
	if (root && root->has_state)
		return refuse_at(
			x->e->err, call->node,
			"%s is also the code of the root %s, which would change too; give this call a copy of the module first",
			call->called->path, root->path);
	return check_callers_known(x->e, call->called, call->node);
}

/*
 * Refuse the kinds of reference that can only name a block of their own module.
 */
static int check_use(struct crossing *x, const struct declaration *declaration,
		     const struct hcl *node, enum usage usage)
{
	const struct hcl *attribute = hcl_enclosing(node, HCL_ATTRIBUTE);

	if (usage == USED_AS_TRIGGER)
		return refuse_at(
			x->e->err, node,
			"replace_triggered_by can only name a resource of its own module; move %s and this block together, or trigger through a terraform_data that goes along",
			declaration->spelling);
	if (usage == USED_IN_TEST &&
	    (!x->is_inward || !x->call ||
	     str_is(attribute->name, "expect_failures")))
		return refuse_at(
			x->e->err, node,
			"this test needs %s in its own module; take it out of the test first",
			declaration->spelling);
	if (usage == USED_IN_DEPENDS_ON && x->call &&
	    attribute->parent == x->call->node && x->is_inward)
		return refuse_at(
			x->e->err, node,
			"%s waits for %s, which would be inside it; put this depends_on on the blocks there that need it first",
			x->call->spelling, declaration->spelling);
	return 0;
}

/* Check the references and the nested blocks within a moving item. */
static int check_inside(struct crossing *x, const struct moving_item *moving)
{
	HCL_WALK (node, moving->item) {
		const struct declaration *other = referenced(x->from, node);
		const struct hcl *read;

		if (hcl_is(node, HCL_BLOCK, "action_trigger"))
			return refuse_at(
				x->e->err, node,
				"an action belongs to its module, and is not moved; take this trigger out, and put it back afterwards");
		if (other && other == x->call &&
		    usage_of(node) == USED_AS_VALUE &&
		    !port_read(x, x->from, node, &read))
			return refuse_at(
				x->e->err, node,
				"this takes all the outputs of %s, and would be inside it; name the outputs here first",
				other->spelling);
		if (other && !moving_at(x, other->node) &&
		    usage_of(node) == USED_AS_TRIGGER)
			return check_use(x, other, node, USED_AS_TRIGGER);
	}
	return 0;
}

int moving_check(struct crossing *x)
{
	VEC_EACH (struct moving_item *moving, x->moving) {
		const struct declaration *declaration = moving->declaration;

		if (!declaration ||
		    (moving->is_copy && !is_redeclared(declaration)) ||
		    check_declared_once(x->e, declaration) < 0 ||
		    check_inside(x, moving) < 0)
			continue;
		if (x->is_inward && declaration->kind == DECLARED_DATA &&
		    call_depends_on(x))
			refuse_at(
				x->e->err, declaration->node,
				"the depends_on of %s would put off the reading of %s; leave it where it is",
				x->label, declaration->spelling);
		for (size_t j = 0;
		     !x->dissolves && j < declaration->references.count; j++) {
			const struct reference *reference =
				&declaration->references.items[j];

			if (reference->folder == x->from &&
			    !moving_at(x, reference->node) &&
			    !(x->call && x->is_inward &&
			      names_objects(reference)))
				check_use(x, declaration, reference->node,
					  reference->usage);
		}
	}
	return error_status(x->e->err);
}
