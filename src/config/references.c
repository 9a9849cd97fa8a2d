/*
 * Resolves each reference once, and lists it in its declaration. For config.h.
 */

#include "config/config.h"

#include "config/literals.h"

enum usage usage_of(const struct hcl *node)
{
	const struct hcl *attribute = hcl_enclosing(node, HCL_ATTRIBUTE),
			 *top = hcl_top_block(node);
	const struct source *source = source_of_node(top);

	if (source && source->is_test)
		return USED_IN_TEST;
	if (!attribute || str_is(top->name, "locals"))
		return USED_AS_VALUE;
	/* An argument of a nested block may have any name, depends_on too. */
	if (str_is(attribute->name, "depends_on") &&
	    (attribute->parent == top || str_is(top->name, "check")))
		return USED_IN_DEPENDS_ON;
	if (str_is(attribute->name, "replace_triggered_by") &&
	    str_is(attribute->parent->name, "lifecycle"))
		return USED_AS_TRIGGER;
	if (str_is(top->name, "import") && str_is(attribute->name, "to"))
		return USED_AS_IMPORT;
	if (attribute->parent == top &&
	    (str_is(top->name, "moved") || str_is(top->name, "removed")))
		return USED_AS_ADDRESS;
	return USED_AS_VALUE;
}

bool names_objects(const struct reference *reference)
{
	return reference->usage == USED_AS_IMPORT ||
	       (reference->usage == USED_AS_ADDRESS &&
		str_is(hcl_top_block(reference->node)->name, "removed")) ||
	       (reference->usage == USED_IN_TEST &&
		hcl_is(hcl_enclosing(reference->node, HCL_ATTRIBUTE),
		       HCL_ATTRIBUTE, "target"));
}

void reference_add(struct arena *arena, const struct declaration *declaration,
		   struct reference reference)
{
	VEC_ADD(arena, ((struct declaration *)declaration)->references,
		reference);
}

void references_add(struct arena *arena, const struct folder *folder,
		    const struct hcl *root)
{
	HCL_WALK (node, root) {
		const struct declaration *declaration =
			referenced(folder, node);

		if (declaration)
			reference_add(arena, declaration,
				      (struct reference){ node, usage_of(node),
							  folder });
		literal_index(arena, (struct hcl *)node);
	}
}

/*
 * In an expression, module.m.a.b is part of the output a. Only in an address,
 * such as a test's `target`, is it the resource a.b inside the module.
 */
void references_follow_call(struct arena *arena, const struct declaration *call)
{
	for (size_t i = 0; call->called && i < call->references.count; i++) {
		struct reference reference = call->references.items[i];
		const struct hcl *step = hcl_step_after(reference.node),
				 *type = hcl_is(step, HCL_INDEX, NULL)
						 ? hcl_step_after(step)
						 : step,
				 *name = hcl_step_after(type);
		const struct declaration *inner;

		if (!name || (reference.usage != USED_AS_ADDRESS &&
			      !names_objects(&reference)))
			continue;
		if (str_is(type->name, "data") && hcl_step_after(name))
			name = hcl_step_after(name);
		inner = folder_find(
			call->called,
			str_printf(arena, "%s%.*s.%.*s",
				   name->child == type ? "" : "data.",
				   STR_ARG(name->child->name),
				   STR_ARG(name->name)));
		reference.node = name;
		if (inner)
			reference_add(arena, inner, reference);
	}
}

static bool is_in_name(char c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

const char *unparsed_reference(struct arena *arena,
			       const struct declaration *declaration)
{
	const struct folder *folder = declaration->folder;
	struct str spelling = str_from(declaration->spelling);

	VEC_EACH (const struct source *source, folder->sources) {
		const struct input *input = &source->input;
		const char *at = input->text.ptr, *end = str_end(input->text);
		size_t line, column;

		while (!source->tree && at != end &&
		       (at = str_find(str_between(at, end), spelling))) {
			bool starts_name =
				at == input->text.ptr || !is_in_name(at[-1]);

			at += spelling.len;
			if (!starts_name || (at < end && is_in_name(*at)))
				continue;
			text_position(input->text, at, &line, &column);
			return arena_printf(arena, "%s:%zu", input->name, line);
		}
	}
	return NULL;
}
