/*
 * validations_pass() of crossing.h. When the last use of a variable leaves its
 * module, the variable goes, and no plan would show that its validation is lost.
 * If the call passes a variable of its own, as in `size = var.db_size`, the
 * validation goes to that variable. A literal needs none, since it has passed
 * already.
 */

#include "refactor/border/crossing.h"

#include "config/literals.h"
#include "config/spelled.h"
#include "hcl/write.h"

/* A hook for hcl_write(): the first of two declarations becomes the second. */
static bool write_other_variable(struct hcl_writer *writer,
				 const struct hcl *node)
{
	const struct declaration **pair = writer->context;

	if (referenced(pair[0]->folder, node) != pair[0])
		return false;
	buf_puts(writer->out, pair[1]->spelling);
	return true;
}

/* Whether `root` names nothing, such as var.a or path.root, except `variable`. */
static bool reads_only(const struct hcl *root,
		       const struct declaration *variable)
{
	HCL_WALK (node, root)
		if (node->kind == HCL_MEMBER && node->child->kind == HCL_NAME &&
		    !hcl_binding(node, node->child->name) &&
		    referenced(variable->folder, node) != variable)
			return false;
	return true;
}

/* Whether the variable is used, and only by items that move. */
static bool loses_all_uses(const struct crossing *x,
			   const struct declaration *variable)
{
	bool any = false;

	VEC_EACH (struct reference use, variable->references) {
		if (moving_at(x, use.node))
			any = true;
		else if (!hcl_is_within(use.node, variable->node))
			return false;
	}
	return any;
}

/* Add a validation of the first variable to the second, with its comments. */
static void copy_validation(struct crossing *x, const struct hcl *block,
			    const struct declaration **pair)
{
	struct buf text = { .arena = x->arena };
	struct str lines = hcl_own_lines(block);

	buf_putc(&text, '\n');
	buf_add(&text, str_between(lines.ptr, block->text.ptr));
	hcl_write(&(struct hcl_writer){ &text, HCL_AS_IT_IS,
					write_other_variable, pair },
		  block);
	buf_add(&text,
		str_between(str_end(block->text), str_end(str_trim(lines))));
	draft_add_last(&x->e->draft, pair[1]->node,
		       with_margin(x->arena, buf_str(&text), hcl_margin(block),
				   NO_STR));
}

/*
 * A validation that has no place in the caller stays, and editor_tidy() then
 * keeps its variable. A module that is dissolved cannot keep it.
 */
static void pass_validation(struct crossing *x,
			    const struct declaration *variable,
			    const struct hcl *block)
{
	struct scope scope = { .folder = x->to };
	const struct hcl *value = port_value(x, variable),
			 *passed = value ? spelled_find(x->arena, scope, value)
						   .node
					 : NULL;
	const struct declaration *outer = referenced(x->to, passed),
				 *pair[] = { variable, outer };
	bool has_home = outer && outer->kind == DECLARED_VARIABLE &&
			!outer->again && source_of_node(outer->node);

	if (!reads_only(block, variable) ||
	    !(has_home || is_constant(passed))) {
		if (x->dissolves)
			refuse_at(
				x->e->err, block,
				"this validation of %s would be lost with the module; make it a precondition of a block that uses the value, or delete it",
				variable->spelling);
		return;
	}
	if (has_home)
		copy_validation(x, block, pair);
	if (!x->dissolves)
		draft_remove(&x->e->draft, x->from, block);
}

void validations_pass(struct crossing *x)
{
	VEC_EACH (const struct declaration *variable, x->from->declarations) {
		if (variable->kind != DECLARED_VARIABLE ||
		    !(x->dissolves || loses_all_uses(x, variable)))
			continue;
		HCL_EACH (block, variable->node)
			if (hcl_is(block, HCL_BLOCK, "validation"))
				pass_validation(x, variable, block);
	}
}
