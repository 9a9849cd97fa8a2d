/*
 * Passes values between two roots, through an output and
 * terraform_remote_state; and inlines such a read once both ends are in one
 * root. For roots.h.
 */

#include "refactor/border/roots.h"

#include "base/path.h"

static const struct folder *other_root(const struct crossing *x,
				       const struct folder *folder)
{
	return folder == x->to ? x->from : x->to;
}

static const char *workspace_text(struct arena *arena,
				  const struct transfer_end *end)
{
	return end->workspace ? quoted_text(arena, str_from(end->workspace))
			      : "terraform.workspace";
}

/*
 * Whether a terraform_remote_state reads the other root, in every planned
 * workspace.
 */
static bool reads_other_root(struct crossing *x,
			     const struct declaration *block)
{
	const struct transfer_end *other =
		&x->roots->transfer
			 ->ends[side_of(x, other_root(x, block->folder))];
	const struct callers *callers =
		callers_of(x->e->inquiry, block->folder);
	const char *test =
		backend_test(x->arena, &other->backend,
			     workspace_text(x->arena, other), block->node);
	size_t planned = 0, reading = 0;

	VEC_EACH_PTR (const struct caller *caller, *callers) {
		planned += caller->answers != NULL;
		reading += json_is_true(
			ask(x->arena, x->e->inquiry, caller, test, NULL).value);
	}
	return planned && reading == planned;
}

/*
 * Any output may turn out to be inlined, so have the probes ask now which are
 * sensitive.
 */
static void ask_about_outputs(struct crossing *x, const struct folder *folder)
{
	VEC_EACH (const struct declaration *declaration, folder->declarations)
		if (declaration->kind == DECLARED_OUTPUT &&
		    port_value(x, declaration))
			facts_of(x, folder, port_value(x, declaration), true);
}

void remote_states_find(struct crossing *x)
{
	for (enum side side = BEFORE; side <= AFTER; side++) {
		const struct folder *folder = side == BEFORE ? x->from : x->to;
		bool has_any = false;

		VEC_EACH (const struct declaration *block,
			  folder->declarations) {
			if (!is_remote_state(block->node) ||
			    is_repeated(block) || block->again)
				continue;
			has_any = true;
			if (!reads_other_root(x, block))
				continue;
			map_put(&x->roots->reads, BYTES_OF(block),
				other_root(x, folder));
			x->roots->readers[side].spelling = block->spelling;
		}
		if (has_any)
			ask_about_outputs(x, other_root(x, folder));
	}
}

struct str output_read_at(struct arena *arena, const struct hcl *reference)
{
	const struct hcl *outputs = hcl_step_after(reference),
			 *read = hcl_step_after(outputs);

	if (!read || !hcl_is(outputs, HCL_MEMBER, "outputs") ||
	    read->kind == HCL_SPLAT)
		return NO_STR;
	return read->kind == HCL_MEMBER
		       ? read->name
		       : literal_text(arena, read->child->next);
}

struct str output_read_by(struct crossing *x, const struct folder *folder,
			  const struct hcl *read)
{
	const struct hcl *reference = hcl_child(hcl_child(read, 0), 0);

	if (!reads_root(x, referenced(folder, reference),
			other_root(x, folder)))
		return NO_STR;
	return output_read_at(x->arena, reference);
}

const char *remote_state_in(struct crossing *x, const struct folder *reader,
			    const struct declaration *needed)
{
	struct reader *own = &x->roots->readers[side_of(x, reader)];
	const char *name;

	own->need = own->need ? own->need : needed->spelling;
	if (own->spelling)
		return own->spelling;
	name = root_word(x->arena, other_root(x, reader), reader);
	own->is_new = true;
	return own->spelling = arena_printf(
		       x->arena, "data.terraform_remote_state.%s",
		       name_take(&x->names, reader,
				 "data.terraform_remote_state", name,
				 arena_printf(x->arena, "%s_state", name)));
}

/*
 * A state omits an output that is null, so such a read needs try(). And
 * terraform_remote_state drops the sensitive mark, so sensitive() restores it.
 */
const char *through_remote_state(struct crossing *x, struct site site,
				 const struct declaration *declaration,
				 const struct carried *carried)
{
	const struct port *port = port_for(x, site, declaration, carried);
	const struct hcl *value =
		carried_value(x->arena, carried, declaration->spelling);
	struct facts facts = facts_of(x, x->from, value, true);
	const char *text = arena_printf(
		x->arena, "%s.outputs.%s",
		remote_state_in(x, site.target, declaration), port->name);

	if (facts.may_be_null || hcl_is(value, HCL_CALL, "one"))
		text = arena_printf(x->arena, "try(%s, null)", text);
	if (carried->key)
		text = arena_printf(x->arena, "%s[%s]", text,
				    rewritten(x, site, carried->key, false));
	return facts.is_sensitive || facts.has_secret
		       ? arena_printf(x->arena, "sensitive(%s)", text)
		       : text;
}

/*
 * The output that `read` names, if `read` is exactly
 * data.terraform_remote_state.X.outputs.NAME and both end up in the
 * destination; or NULL.
 */
static const struct declaration *
output_inlined(struct crossing *x, struct site site, const struct hcl *read)
{
	struct str name = output_read_by(x, site.folder, read);
	const struct declaration *output;

	if (!name.ptr || site.target != x->to)
		return NULL;
	output = folder_output(x->arena, other_root(x, site.folder), name);
	return output && port_value(x, output) && ends_in(x, output, x->to)
		       ? output
		       : NULL;
}

/*
 * Undo through_remote_state() from the outside in:
 *
 *   sensitive(try(READ, null)[KEY])
 */
const char *remote_read_inlined(struct crossing *x, struct site site,
				const struct hcl *node)
{
	bool is_marked = hcl_is(node, HCL_CALL, "sensitive") && node->child;
	const struct hcl *read = is_marked ? node->child : node, *key = NULL,
			 *value, *block;
	const struct declaration *output;
	struct str attribute;
	struct facts facts;
	struct site inner;

	if (read->kind == HCL_INDEX && !output_inlined(x, site, read)) {
		key = read->child->next;
		read = read->child;
	}
	if (hcl_is(read, HCL_CALL, "try") &&
	    hcl_is(hcl_child(read, 1), HCL_NAME, "null") && !hcl_child(read, 2))
		read = read->child;
	output = output_inlined(x, site, read);
	if (!output)
		return NULL;
	value = hcl_value(output->node, "value");
	block = gathered_block(value, &attribute);
	facts = facts_of(x, output->folder, value, true);
	if ((is_marked && !facts.is_sensitive && !facts.has_secret) ||
	    (key && !referenced(output->folder, block)))
		return NULL;
	inner = (struct site){ output->folder, x->to, NULL };
	if (!key)
		return rewritten(x, inner, value, is_operand(node));
	return arena_printf(x->arena, "%s[%s].%.*s",
			    rewritten(x, inner, block, true),
			    rewritten(x, site, key, false), STR_ARG(attribute));
}

static const char *remote_state_text(struct crossing *x,
				     const struct folder *reader)
{
	const struct folder *writer = other_root(x, reader);
	const struct transfer_end *end =
		&x->roots->transfer->ends[side_of(x, writer)];
	const struct backend *backend = &end->backend;
	bool has_workspace =
		strcmp(backend->type, "remote") != 0 &&
		(end->workspace ? strcmp(end->workspace, "default") != 0
				: x->roots->transfer->has_workspaces);
	const char *config =
		backend_config_text(x->arena, backend, has_workspace,
				    path_real(x->arena, reader->path));
	struct str credential = backend_credential(backend);

	if (!config)
		error_refuse(
			x->e->err,
			"the %s backend of %s cannot be named without a credential; add a terraform_remote_state "
			"block for it to %s, with that from a variable, and run this again",
			backend->type, path_label(writer->path),
			path_label(reader->path));
	else if (credential.ptr)
		error_warn(
			x->e->err,
			"the backend's %.*s is not copied; to read the state of %s, a plan in %s needs it from the environment",
			STR_ARG(credential), path_label(writer->path),
			path_label(reader->path));
	return arena_printf(
		x->arena,
		"data \"terraform_remote_state\" \"%s\" {\n  backend = \"%s\"\n%s  config = %s\n}",
		strrchr(x->roots->readers[side_of(x, reader)].spelling, '.') +
			1,
		backend->type,
		has_workspace ? arena_printf(x->arena, "  workspace = %s\n",
					     workspace_text(x->arena, end))
			      : "",
		indented(x->arena, STR("  "), config ? config : "{}"));
}

/*
 * Write the block before the root's first resource, data source or call, which
 * is where people look for it. Files that links share are skipped.
 */
static void add_remote_state(struct crossing *x, const struct folder *reader)
{
	const char *text = remote_state_text(x, reader);

	VEC_EACH (const struct declaration *block, reader->declarations) {
		if (block->kind <= DECLARED_CALL && !block->again &&
		    ends_in(x, block, reader) &&
		    source_of_node(block->node)->next_link ==
			    source_of_node(block->node)) {
			draft_add_block(&x->e->draft, block, BEFORE, text);
			return;
		}
	}
	editor_append(x->e, file_for_kind(x, reader, DECLARED_RESOURCE), text,
		      x->from);
}

void remote_states_write(struct crossing *x)
{
	if (x->roots->readers[BEFORE].is_new)
		add_remote_state(x, x->from);
	if (x->roots->readers[AFTER].is_new)
		add_remote_state(x, x->to);
}

/*
 * The block of the other root over whose instances `user` is repeated, if
 * `user` takes only attributes of each.value; or NULL.
 */
static const struct declaration *
repeated_over(struct crossing *x, struct site site, const struct hcl *user)
{
	const struct declaration *block =
		referenced(site.folder, hcl_value(user, "for_each"));
	void **known = map_at(&x->roots->repeated, BYTES_OF(user));

	if (*known || !has_objects(block) ||
	    !hcl_value(block->node, "for_each") ||
	    ends_in(x, block, site.target))
		return *known;
	HCL_WALK (node, user)
		if (hcl_is_pair(node, "each", "value") &&
		    !hcl_is(hcl_step_after(node), HCL_MEMBER, NULL))
			return NULL;
	return *known = (void *)block;
}

static const char *rewritten_text(struct crossing *x, struct site site,
				  const char *text)
{
	return rewritten(
		x, site,
		hcl_parse_expression(x->arena, str_from(text), x->e->err),
		false);
}

/*
 * Whole objects would put all their attributes into an output, and for_each
 * refuses them if any is sensitive. So only the keys and the attributes cross:
 *
 *   for_each = random_password.db   ->  toset(OUTPUTS.db_password_keys)
 *   each.value.result               ->  sensitive(OUTPUTS.db_passwords[each.key])
 */
const char *remote_each(struct crossing *x, struct site site,
			const struct hcl *node)
{
	bool is_attribute = node->kind == HCL_MEMBER &&
			    hcl_is_pair(node->child, "each", "value"),
	     is_collection = hcl_is(node->parent, HCL_ATTRIBUTE, "for_each") &&
			     node->parent->parent == hcl_top_block(node);
	const struct declaration *block =
		is_attribute || is_collection
			? repeated_over(x, site, hcl_top_block(node))
			: NULL;

	if (!block)
		return NULL;
	if (is_attribute)
		return rewritten_text(
			x, site,
			arena_printf(x->arena, "%s[each.key].%.*s",
				     block->spelling, STR_ARG(node->name)));
	return arena_printf(x->arena, "toset(%s)",
			    rewritten_text(x, site,
					   arena_printf(x->arena, "keys(%s)",
							block->spelling)));
}
