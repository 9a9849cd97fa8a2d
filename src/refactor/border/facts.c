/*
 * facts_of() of crossing.h: the type of a value and whether it is sensitive,
 * for declaring the variable or output that passes it.
 */

#include "refactor/border/crossing.h"

#include "config/trace.h"
#include "value/secret_names.h"

/*
 * While `node` is just a local or a called module's output, go on to its value.
 */
static const struct hcl *follow_to_origin(struct crossing *x,
					  const struct folder **folder,
					  const struct hcl *node,
					  struct facts *facts)
{
	for (size_t steps = 0; steps < MAX_FOLLOWED; steps++) {
		struct scope scope = { .folder = *folder };
		const struct declaration *call, *output = NULL;
		const struct hcl *value;

		node = hcl_unwrap(node);
		call = referenced(*folder, hcl_child(node, 0));
		if (call && call->called && node->kind == HCL_MEMBER)
			output = folder_output(x->arena, call->called,
					       node->name);
		value = output ? hcl_value(output->node, "value")
			       : follow(x->arena, &scope, node);
		if (!value)
			break;
		if (output) {
			facts->is_sensitive |=
				is_set_true(output->node, "sensitive");
			*folder = output->folder;
		}
		node = value;
	}
	return node;
}

/*
 * The folder in which a probe can evaluate `value`; or NULL. A probe runs in
 * the code as it is on the disk, which must have all that the value refers to.
 */
static const struct folder *folder_to_ask(struct crossing *x,
					  const struct folder *folder,
					  const struct hcl *value)
{
	const struct folder *first =
		config_folder(x->arena, x->e->first, folder->path);

	for (const struct hcl *node = value; first && node;
	     node = hcl_next(node, value, true)) {
		const struct declaration *old = referenced(first, node);
		const struct hcl *step = hcl_step_after(node);

		if (!old && referenced(folder, node))
			return NULL;
		if (old && old->called && !is_repeated(old) &&
		    hcl_is(step, HCL_MEMBER, NULL) &&
		    !folder_output(x->arena, old->called, step->name))
			return NULL;
	}
	return first;
}

/*
 * The type constraint for a probe's answer: a primitive, map(string) or NULL.
 */
static const char *type_of_answer(struct answer answer, bool *converts)
{
	static const char *const names[] = { [JSON_BOOL] = "bool",
					     [JSON_NUMBER] = "number",
					     [JSON_STRING] = "string",
					     [JSON_OBJECT] = NULL };
	const struct json *part = json_first(answer.value);

	if (json_kind(answer.value) != JSON_OBJECT || !part)
		return names[answer.value ? answer.value->kind : answer.secret];
	while (json_kind(part) == JSON_STRING)
		part = part->next;
	*converts = true;
	return part ? NULL : "map(string)";
}

/* A probe gives a sensitive value as a null, with its kind in `flags`. */
static bool has_only_secrets(const struct json *value)
{
	const struct json *part = json_first(value);

	while (part && part->kind == JSON_NULL && part->flags)
		part = part->next;
	return json_first(value) && !part;
}

static bool has_secret_part(const struct json *value)
{
	const struct json *part = json_first(value);

	while (part && !part->flags && !has_secret_part(part))
		part = part->next;
	return part != NULL;
}

/*
 * Add what the probes show. A type, or being sensitive, counts only if every
 * workspace and every call agrees.
 */
static void ask_plans(struct crossing *x, const struct folder *folder,
		      const struct hcl *value, struct facts *facts)
{
	const struct callers *callers = callers_of(x->e->inquiry, folder);
	const char *question = str_cstr(x->arena, value->text), *type = NULL;
	size_t answers = 0, secrets = 0, collections = 0;
	bool agree = true;

	VEC_EACH_PTR (const struct caller *caller, *callers) {
		struct answer answer =
			ask(x->arena, x->e->inquiry, caller, question, NULL);
		const char *own = type_of_answer(answer, &facts->converts);

		facts->has_secret |=
			answer.secret || has_secret_part(answer.value);
		facts->may_be_null |=
			caller->answers && !answer.value && !answer.secret;
		if (!answer.value && !answer.secret)
			continue;
		agree &= !answers++ || own == type;
		secrets += answer.secret != JSON_ABSENT;
		collections += has_only_secrets(answer.value);
		type = own;
	}
	facts->type = facts->type ? facts->type : agree ? type : NULL;
	if (answers)
		facts->is_sensitive = secrets == answers;
	facts->is_plain = answers && !secrets && !collections;
	facts->has_only_secrets = answers && collections == answers;
}

/* An id, an arn or a name is a string, whatever the provider. */
static bool is_text_attribute(const struct folder *folder,
			      const struct hcl *node)
{
	static const char *const names[] = { "arn", "id", "name", NULL };
	const struct declaration *declaration =
		referenced(folder, first_reference(folder, node));

	return hcl_is(node, HCL_MEMBER, NULL) && str_among(node->name, names) &&
	       declaration && declaration->kind < DECLARED_CALL &&
	       referenced(folder, node->child->kind == HCL_MEMBER
					  ? node->child
					  : node->child->child) == declaration;
}

/* The type constraint that the code alone shows; or NULL. */
static const char *evident_type(struct crossing *x, const struct folder *folder,
				const struct hcl *node, bool *converts)
{
	enum value_type whole = trace_type(x->arena, folder, node, NULL);
	bool has_strings = trace_type(x->arena, folder, node,
				      &(struct part_of){ .kind = ITS_ITEMS }) ==
			   TYPE_STRING;

	if (hcl_is(node, HCL_CALL, "one") &&
	    is_text_attribute(folder, node->child))
		return "string";
	if (is_text_attribute(folder, node) && hcl_splat_of(node)) {
		whole = TYPE_LIST;
		has_strings = true;
	}
	if (whole == TYPE_STRING ||
	    (!has_strings && is_text_attribute(folder, node)))
		return "string";
	if (node->kind == HCL_NUMBER || hcl_is(node, HCL_CALL, "length"))
		return "number";
	if (hcl_is(node, HCL_NAME, "true") || hcl_is(node, HCL_NAME, "false"))
		return "bool";
	*converts = has_strings;
	return !has_strings	    ? NULL
	       : whole == TYPE_LIST ? "list(string)"
	       : whole == TYPE_MAP  ? "map(string)"
				    : NULL;
}

struct facts facts_of(struct crossing *x, const struct folder *folder,
		      const struct hcl *value, bool may_ask)
{
	struct facts facts = { 0 };
	const struct hcl *node = follow_to_origin(x, &folder, value, &facts);
	const struct declaration *variable = referenced(folder, node),
				 *resource = referenced(folder, node->child);
	const struct folder *asked =
		may_ask ? folder_to_ask(x, folder, node) : NULL;
	struct origins origins = { 0 };
	bool is_marked = facts.is_sensitive, is_password;

	trace_origins(x->arena, folder, node, NULL, &origins);
	facts.is_ephemeral = origins.is_ephemeral;
	if (variable && variable->kind == DECLARED_VARIABLE) {
		facts.type =
			hcl_value(variable->node, "type")
				? outdented(x->arena,
					    hcl_value(variable->node, "type"))
				: NULL;
		facts.description = hcl_value(variable->node, "description");
		facts.is_sensitive |= is_set_true(variable->node, "sensitive");
		facts.is_plain = !facts.is_sensitive && !origins.secret;
		return facts;
	}
	is_password = resource && resource->kind == DECLARED_RESOURCE &&
		      type_makes_secret(resource->type) &&
		      hcl_is(node, HCL_MEMBER, "result");
	facts.type = is_password
			     ? "string"
			     : evident_type(x, folder, node, &facts.converts);
	facts.is_sensitive = is_password || hcl_is(node, HCL_CALL, "sensitive");
	if (asked && !facts.is_ephemeral)
		ask_plans(x, asked, node, &facts);
	facts.is_sensitive |= is_marked;
	facts.is_plain &= !is_marked;
	return facts;
}
