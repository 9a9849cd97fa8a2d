/* Who crosses the border, and what speaks against that. */

#include "refactor/border/roots.h"

struct traveller *traveller_add(struct crossing *x,
				const struct declaration *declaration,
				const struct hcl *item)
{
	struct traveller *traveller =
		MAP_ENSURE(&x->by_item, BYTES_OF(item), struct traveller);
	struct str name = declaration ? declaration->name : NO_STR;

	*traveller = (struct traveller){ declaration, item, name, name,
					 .draft = draft_new(x->arena,
							    x->e->config) };
	VEC_ADD(x->arena, x->travellers, traveller);
	return traveller;
}

void traveller_take_name(struct crossing *x, struct traveller *traveller)
{
	const char *start =
		spelled_as(x->arena, traveller->declaration, STR(""));

	traveller->is_unwritten |=
		x->roots && is_in_destination(x, traveller->declaration);
	if (traveller->is_unwritten)
		return;
	traveller->name = str_from(name_take(
		&x->names, x->to,
		arena_printf(x->arena, "%.*s", (int)strlen(start) - 1, start),
		str_cstr(x->arena, traveller->wanted),
		arena_printf(x->arena, "%.*s_%.*s", STR_ARG(x->prefix),
			     STR_ARG(traveller->wanted))));
}

/* A call's depends_on would put off the reading of a data source. */
static bool may_go_along(const struct crossing *x,
			 const struct declaration *declaration)
{
	bool is_read = declaration->kind == DECLARED_DATA ||
		       declaration->kind == DECLARED_EPHEMERAL;

	return (declaration->kind == DECLARED_LOCAL ||
		(is_read && !call_depends_on(x))) &&
	       !reads_root(x, declaration, x->to) && !declaration->again &&
	       !traveller_at(x, declaration->node) &&
	       !unparsed_reference(x->arena, declaration);
}

void travellers_add_companions(struct crossing *x)
{
	struct map uses = { .arena = x->arena };

	VEC_EACH (struct traveller *traveller, x->travellers) {
		const struct hcl *item = traveller->item;

		for (const struct hcl *node = item; node;
		     node = hcl_next(node, item, true)) {
			const struct declaration *declaration =
				referenced(x->from, node);

			if (declaration &&
			    ++*MAP_ENSURE(&uses, BYTES_OF(declaration),
					  size_t) ==
				    declaration->references.count &&
			    may_go_along(x, declaration))
				traveller_take_name(
					x, traveller_add(x, declaration,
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

/* These take only things of their own module. */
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

static int check_inside(struct crossing *x, const struct traveller *traveller)
{
	for (const struct hcl *node = traveller->item; node;
	     node = hcl_next(node, traveller->item, true)) {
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
		if (other && !traveller_at(x, other->node) &&
		    usage_of(node) == USED_AS_TRIGGER)
			return check_use(x, other, node, USED_AS_TRIGGER);
	}
	return 0;
}

int travellers_check(struct crossing *x)
{
	VEC_EACH (struct traveller *traveller, x->travellers) {
		const struct declaration *declaration = traveller->declaration;

		if (!declaration ||
		    (traveller->is_copy && !is_redeclared(declaration)) ||
		    check_declared_once(x->e, declaration) < 0 ||
		    check_inside(x, traveller) < 0)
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
			    !traveller_at(x, reference->node) &&
			    !(x->call && x->is_inward &&
			      names_objects(reference)))
				check_use(x, declaration, reference->node,
					  reference->usage);
		}
	}
	return error_status(x->e->err);
}
