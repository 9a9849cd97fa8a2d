/*
 * Chooses how much of an expression is passed through a variable or an output
 * for one reference, and names it as a person would. For aws_vpc.main.id that
 * is the id, as vpc_id, and not the entire resource. For crossing.h.
 */

#include "refactor/border/crossing.h"

#include "refactor/convert/count.h"

/*
 * Whether `outer` is on one line and needs nothing but this reference, so that
 * it can be evaluated in the other module.
 */
static bool needs_only(const struct hcl *outer, const struct hcl *reference)
{
	static const char *const constants[] = { "false", "null", "true",
						 NULL };

	if (str_find(outer->text, STR("\n")))
		return false;
	for (const struct hcl *node = outer; node;
	     node = hcl_next(node, outer, node != reference))
		if (node->kind == HCL_NAME &&
		    !str_among(node->name, constants) &&
		    !hcl_is_within(hcl_binding(node, node->name), outer))
			return false;
	return true;
}

static bool picks_one(const struct hcl *node)
{
	static const char *const functions[] = { "element", "join", "length",
						 "one",	    "try",  NULL };

	return node->kind == HCL_CALL && str_among(node->name, functions);
}

/*
 * The largest expression that only collects attributes of a block with a count
 * or a for_each, such as one(x[*].id) or values(x)[*].arn; or NULL. Such an
 * expression cannot fail, so it is safe to evaluate even where the original was
 * not.
 */
static const struct hcl *gathering(const struct folder *folder,
				   const struct hcl *reference)
{
	static const char *const functions[] = { "compact", "concat", "keys",
						 "toset",   "values", NULL };
	const struct hcl *found = NULL;
	bool may_fail = false;

	for (const struct hcl *node = reference->parent;
	     first_reference(folder, node) == reference &&
	     needs_only(node, reference);
	     node = node->parent) {
		const struct hcl *splat = hcl_splat_of(node);

		may_fail |= node->kind == HCL_INDEX ||
			    (hcl_is(node, HCL_CALL, "element") &&
			     !hcl_is(node->child, HCL_CALL, "concat"));
		may_fail &= !hcl_is(node, HCL_CALL, "try");
		if (node->kind == HCL_CALL &&
		    (picks_one(node)
			     ? str_is(node->name, "join") && node->child->child
			     : !str_among(node->name, functions)))
			break;
		if (!may_fail &&
		    (node->kind == HCL_CALL || node->kind == HCL_FOR ||
		     (splat && splat != node && hcl_splat_end(splat) == node)))
			found = node;
		if (picks_one(node))
			break;
	}
	return found;
}

/* The attribute that `root` takes of each instance; or NO_STR. */
static struct str attribute_in(const struct hcl *root,
			       const struct hcl *reference)
{
	struct str name = NO_STR;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, node != reference))
		if (node->kind == HCL_MEMBER && node != reference &&
		    (node->child == reference ||
		     node->child->kind != HCL_MEMBER))
			name = node->name;
	return name;
}

/*
 * What people call an object of the type: "queue" for aws_sqs_queue, and
 * "route_table" for aws_route_table.
 */
static struct str noun_of_type(struct str type)
{
	static const char *const vague[] = {
		"account", "balancer", "definition", "gateway",
		"group",   "identity", "interface",  "pair",
		"profile", "table",    "template",   NULL
	};
	struct str rest = type, word = last_word(type);

	str_cut(&rest, '_');
	if (str_among(word, vague) && rest.len > word.len)
		return str_between(
			last_word((struct str){ rest.ptr,
						rest.len - word.len - 1 })
				.ptr,
			str_end(type));
	return word;
}

/* Join the parts that are not empty with "_", and change each "-" to "_". */
static const char *joined(struct arena *arena, struct str first,
			  struct str second, struct str third)
{
	char *name = arena_printf(
		arena, "%.*s%s%.*s%s%.*s", STR_ARG(first),
		first.len && second.len ? "_" : "", STR_ARG(second),
		(first.len || second.len) && third.len ? "_" : "",
		STR_ARG(third));

	for (char *at = strchr(name, '-'); at; at = strchr(at, '-'))
		*at = '_';
	return name;
}

static bool has_word(struct arena *arena, struct str name, struct str word)
{
	return strstr(arena_printf(arena, "_%s_",
				   joined(arena, name, NO_STR, NO_STR)),
		      arena_printf(arena, "_%s_",
				   joined(arena, word, NO_STR, NO_STR))) ||
	       str_ends(name, str_from(plural(arena, word)));
}

/*
 * Name a value after the block's name, its type and the attribute, less what is
 * vague or repeated. aws_vpc.main.id is vpc_id, aws_subnet.public.id is
 * public_subnet_id, and module.net.vpc_id stays vpc_id.
 */
static void name_value(struct arena *arena, struct carried *carried,
		       const struct declaration *declaration, struct str name,
		       struct str attribute)
{
	static const char *const vague[] = { "available", "current", "default",
					     "example",	  "main",    "selected",
					     "this",	  NULL };
	static const char *const helpers[] = { "local",	    "null", "random",
					       "terraform", "time", NULL };
	bool is_call = declaration->kind == DECLARED_CALL,
	     is_vague = str_among(name, vague),
	     says_enough = attribute.len && str_find(attribute, STR("_"));
	struct str noun = is_call ? NO_STR : noun_of_type(declaration->type),
		   own = name, type = declaration->type;

	if (str_is(attribute, "result") &&
	    str_is(type_provider(type), "random"))
		attribute = is_vague || (str_is(noun, "password") &&
					 !has_word(arena, name, noun))
				    ? noun
				    : NO_STR;
	str_cut(&type, '_');
	carried->longer_name = joined(arena, name, type, attribute);
	if (is_vague && !is_call &&
	    !str_is(declaration->type, "terraform_data"))
		own = NO_STR;
	if ((is_call && says_enough) || has_word(arena, attribute, name))
		own = NO_STR;
	if (!noun.len || has_word(arena, own, noun) ||
	    has_word(arena, attribute, noun) ||
	    (is_vague && says_enough && str_ends(attribute, STR("_id"))) ||
	    (own.len && str_among(type_provider(declaration->type), helpers)))
		noun = NO_STR;
	carried->name = joined(arena, own, noun, attribute);
}

struct carried bare_carried(struct arena *arena,
			    const struct declaration *declaration,
			    struct str name, const struct hcl *reference)
{
	struct carried carried = { reference, NULL, "", "",
				   .name = str_cstr(arena, name) };

	if (declaration->kind <= DECLARED_CALL)
		name_value(arena, &carried, declaration, name, NO_STR);
	else
		carried.longer_name = joined(arena, name,
					     declaration->kind == DECLARED_LOCAL
						     ? STR("value")
						     : STR("input"),
					     NO_STR);
	return carried;
}

static void make_plural(struct arena *arena, struct carried *carried)
{
	carried->name = plural(arena, str_from(carried->name));
	carried->longer_name = plural(arena, str_from(carried->longer_name));
}

/*
 * For x[KEY].id, carry the ids of all instances, and index those by KEY. If the
 * count is 0 or 1, carry just one(x[*].id).
 */
static void carry_indexed(struct arena *arena, struct carried *carried,
			  const struct declaration *declaration,
			  const struct hcl *member)
{
	const struct hcl *count = hcl_value(declaration->node, "count");
	struct str noun = last_word(
		declaration->kind == DECLARED_CALL ||
				str_is(declaration->type, "terraform_data")
			? declaration->name
			: declaration->type);
	const char *item = item_noun(arena, str_from(plural(arena, noun)));

	carried->node = member;
	carried->after = arena_printf(arena, "[*].%.*s", STR_ARG(member->name));
	if (count &&
	    count_read(arena, declaration->folder, count).kind ==
		    COUNTS_TOGGLE &&
	    !hcl_is_tried(member)) {
		carried->before = "one(";
		carried->after = arena_printf(arena, "%s)", carried->after);
		carried->longer_name =
			arena_printf(arena, "%s_or_null", carried->name);
		return;
	}
	carried->key = member->child->child->next;
	make_plural(arena, carried);
	if (count)
		return;
	carried->before = arena_printf(arena, "{ for k, %s in ", item);
	carried->after = arena_printf(arena, " : k => %s.%.*s }", item,
				      STR_ARG(member->name));
}

struct carried value_carried(struct arena *arena,
			     const struct declaration *declaration,
			     struct str name, const struct hcl *reference)
{
	/*
	 * These attributes only hold the user's own values:
	 * terraform_data.db.output.host is db_host.
	 */
	static const char *const holders[] = { "input", "output", "outputs",
					       NULL };
	struct carried carried =
		bare_carried(arena, declaration, name, reference);
	const struct hcl *step = hcl_step_after(reference),
			 *second = hcl_step_after(step), *node = NULL;
	bool is_many = is_repeated(declaration);

	if (declaration->kind > DECLARED_CALL)
		return carried;
	if (is_many)
		node = gathering(declaration->folder, reference);
	else if (hcl_is(step, HCL_MEMBER, NULL))
		node = str_is(type_provider(declaration->type), "terraform") &&
				       str_among(step->name, holders) &&
				       hcl_is(second, HCL_MEMBER, NULL) &&
				       !hcl_is_tried(second)
			       ? second
			       : step;
	/*
	 * A remote module may lack the output, and try() must still catch that.
	 */
	if (!is_many && declaration->kind == DECLARED_CALL &&
	    !declaration->called && hcl_is_tried(reference))
		node = NULL;
	if (!node && is_many && hcl_is(step, HCL_INDEX, NULL) &&
	    hcl_is(second, HCL_MEMBER, NULL)) {
		name_value(arena, &carried, declaration, name, second->name);
		carry_indexed(arena, &carried, declaration, second);
		return carried;
	}
	if (node) {
		carried.node = node;
		carried.before =
			str_cstr(arena, str_between(node->text.ptr,
						    reference->text.ptr));
		carried.after =
			str_cstr(arena, str_between(str_end(reference->text),
						    str_end(node->text)));
		name_value(arena, &carried, declaration, name,
			   hcl_is(node, HCL_CALL, "length") ? STR("count")
			   : hcl_is(node, HCL_CALL, "keys") ? STR("keys")
			   : is_many ? attribute_in(node, reference)
				     : node->name);
	}
	if (is_many && !(node && picks_one(node)))
		make_plural(arena, &carried);
	else if (is_many && !hcl_is(node, HCL_CALL, "length"))
		carried.longer_name = arena_printf(
			arena, "%s_or_%s", carried.name,
			hcl_is(node, HCL_CALL, "one") ? "null" : "default");
	return carried;
}

/*
 * A provider converts its arguments anyway, and so do the functions below.
 * terraform_data is an exception, since it keeps any type.
 */
bool is_observed(const struct hcl *node)
{
	static const char *const blind[] = {
		"contains",   "element",    "format", "formatlist", "join",
		"jsonencode", "keys",	    "length", "lookup",	    "merge",
		"toset",      "yamlencode", NULL
	};
	const struct hcl *outer = (node = hcl_wrapped(node))->parent,
			 *top = hcl_top_block(node);

	if (hcl_step_after(node) || outer->kind == HCL_INTERPOLATION ||
	    (outer->kind == HCL_CALL && str_among(outer->name, blind)) ||
	    (outer->kind == HCL_FOR && hcl_collection(outer) == node))
		return false;
	return outer->kind == HCL_BINARY ||
	       !(hcl_is(top, HCL_BLOCK, "module") ||
		 ((hcl_is(top, HCL_BLOCK, "resource") ||
		   hcl_is(top, HCL_BLOCK, "data")) &&
		  !str_is(top->child->name, "terraform_data")));
}
