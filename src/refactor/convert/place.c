/*
 * Decides where a table goes. If a local cannot serve all callers, declares a
 * variable, and sets it in each caller, next to where that caller sets the
 * list. If a call passes on a variable of its own, as in
 *
 *   module "app" { names = var.names }
 *
 * the calling module gets a new variable too, and so on outwards. Serves
 * conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "base/path.h"
#include "config/tfvars.h"

/* A sample that needs a value, and the module that the search has reached. */
struct reader {
	const struct caller *caller;
	const struct rows *rows;
	struct scope scope;
};

/*
 * One place in the code, and the samples that get their values there: a
 * variable, a call, a line of a .tfvars file or a default.
 */
struct site {
	VEC(struct reader) readers;
	/* The variable that holds the list, or NULL. */
	const struct declaration *anchor;
	const char *name; /* of the new variable beside it */
	/* The argument or .tfvars line that sets the list, or NULL. */
	const struct hcl *setting;
};

struct sites {
	struct map by_place;
	VEC(struct site *);
};

struct placer {
	struct conversion *v;
	const struct group *group;
	const struct table *table;
	/* The new variables. Those not yet declared still have readers. */
	struct sites variables;
};

static struct reader reader_at(const struct placer *p, size_t sample)
{
	const struct caller *caller = p->group->samples.items[sample].caller;

	return (struct reader){ caller, &p->table->rows[sample],
				caller->scope };
}

static struct site *site_at(struct placer *p, struct sites *sites,
			    const void *place)
{
	struct site *site;

	sites->by_place.arena = p->v->arena;
	site = MAP_ENSURE(&sites->by_place, BYTES_OF(place), struct site);
	if (sites->count < sites->by_place.count)
		VEC_ADD(p->v->arena, *sites, site);
	return site;
}

static const char *rows_text(struct arena *arena, const struct table *table,
			     const struct rows *rows, bool as_json)
{
	struct buf out = { .arena = arena };

	buf_putc(&out, table->is_list ? '[' : '{');
	for (size_t i = 0; i < rows->count; i++) {
		const struct row *row = &rows->items[i];

		buf_puts(&out, "\n  ");
		if (!table->is_list)
			buf_printf(&out, as_json ? "%s: " : "%s = ",
				   as_json ? quoted_text(arena, row->key)
					   : key_text(arena, row->key));
		buf_puts(&out, row->text);
		buf_puts(&out, (as_json ? i + 1 < rows->count : table->is_list)
				       ? ","
				       : "");
	}
	buf_printf(&out, "%s%c", rows->count ? "\n" : "",
		   table->is_list ? ']' : '}');
	return buf_cstr(&out);
}

static bool have_same_keys(const struct rows *a, const struct rows *b)
{
	bool is_same = a->count == b->count;

	for (size_t i = 0; is_same && i < a->count; i++)
		is_same = str_equal(a->items[i].key, b->items[i].key);
	return is_same;
}

/*
 * Merge the rows of a site's readers; false if they disagree. Readers whose
 * values are not known add nothing. They may have different keys, as long as
 * the values of a shared key agree; but pinned keys, and lists, must be the
 * same.
 */
static bool merge(struct placer *p, const struct site *site, struct rows *all)
{
	bool must_match = p->group->is_pinned || p->table->is_list;
	struct map seen = { .arena = p->v->arena };

	VEC_EACH (struct reader reader, site->readers) {
		if (!reader.rows->is_known)
			continue;
		if (must_match && all->is_known &&
		    !have_same_keys(all, reader.rows))
			return false;
		all->is_known = true;
		VEC_EACH (struct row row, *reader.rows) {
			const char **known =
				(const char **)map_at(&seen, row.key);

			if (*known && row.text && strcmp(*known, row.text) != 0)
				return false;
			if (!*known && row.text) {
				*known = row.text;
				VEC_ADD(p->v->arena, *all, row);
			}
		}
	}
	return true;
}

/* A caller's rows are not known. Until the last attempt, they may become so. */
static int report_missing(struct placer *p, const struct caller *caller)
{
	const struct counting *leader = p->group->leader;
	const char *whom = caller_name(p->v->arena, caller);

	if (p->v->stage == FILTERING)
		return refuse_at(
			p->v->err, leader->attribute,
			"the new code of %s needs today's %s for %s; give the state or --keys, or use tfrekey, which asks Terraform",
			leader->block->spelling, p->table->name, whom);
	if (p->v->stage == FINISHING)
		error_warn(
			p->v->err,
			"the patch lacks the %s of %s for %s, which was not planned; its plan fails until you add them",
			p->table->name, leader->block->spelling, whom);
	return 0;
}

/* The text of the value to write at a site; NULL after a refusal. */
static const char *value_for(struct placer *p, const struct site *site,
			     struct rows *all)
{
	bool is_json = hcl_is(site->setting, HCL_ITEM, NULL);
	const struct caller *caller = p->group->samples.items->caller;

	VEC_EACH (struct reader reader, site->readers) {
		caller = reader.caller;
		if (!reader.rows->is_known && report_missing(p, caller) < 0)
			return NULL;
	}
	if (merge(p, site, all) && !(is_json && strchr(p->table->type, '{')))
		return rows_text(p->v->arena, p->table, all, is_json);
	refuse_at(
		p->v->err,
		site->setting ? site->setting : p->group->leader->attribute,
		"the instances or workspaces of %s need different %s, and no one place in the native syntax can set them; set the list in a .tfvars file or a call for each",
		caller_name(p->v->arena, caller), p->table->name);
	return NULL;
}

static const struct declaration *
first_variable_in(const struct declarations *variables,
		  const struct folder *folder)
{
	VEC_EACH (const struct declaration *variable, *variables)
		if (variable->folder == folder &&
		    source_of_node(variable->node))
			return variable;
	return NULL;
}

/*
 * The calling module's variable beside which the value must be passed through:
 * the one that it passes as the list, or else one that makes its samples
 * differ. NULL if the call can have a literal.
 */
static const struct declaration *outer_variable(struct placer *p,
						const struct declaration *call,
						const struct site *site)
{
	const struct hcl *argument = setting_value(site->setting);
	const struct declaration *passed = referenced(
		call->folder,
		follow_aliases(p->v->arena,
			       &(struct scope){ .folder = call->folder },
			       argument));

	if (passed && passed->kind == DECLARED_VARIABLE &&
	    source_of_node(passed->node))
		return passed;
	return merge(p, site, &(struct rows){ 0 })
		       ? NULL
		       : first_variable_in(&p->group->variables, call->folder);
}

static void add_argument(struct placer *p, const struct site *variable,
			 const struct hcl *sibling, const char *text)
{
	if (sibling)
		draft_add_attribute(&p->v->draft, sibling, variable->name,
				    text);
}

/*
 * If the caller passes its kibana_hosts as hosts, it passes its
 * kibana_host_priorities as host_priorities.
 */
static const char *outer_name(struct arena *arena, const struct site *variable,
			      const struct declaration *outer)
{
	size_t prefix = variable->anchor && str_ends(outer->name,
						     variable->anchor->name)
				? outer->name.len - variable->anchor->name.len
				: 0;

	return arena_printf(arena, "%.*s%s", (int)prefix, outer->name.ptr,
			    variable->name);
}

/* Add the argument to one call: a literal, or a new variable of the caller. */
static int set_in_call(struct placer *p, const struct site *variable,
		       const struct site *site)
{
	const struct declaration *call = site->readers.items->scope.calls->call,
				 *anchor = outer_variable(p, call, site);
	const struct hcl *sibling =
		site->setting
			? site->setting
			: setting_in(p->v->arena, call->node, STR("source"));
	struct site *outer = anchor ? site_at(p, &p->variables, anchor) : NULL;
	const char *text;

	if (!source_of_node(call->node))
		return error_refuse(
			p->v->err,
			"%s: %s would have to set %s, and JSON is not rewritten; move that call to a .tf file",
			hcl_enclosing(call->node, HCL_FILE)->name.ptr,
			call->spelling, variable->name);
	if (outer && !outer->anchor) {
		outer->anchor = anchor;
		outer->name = name_take(
			&p->v->names, call->folder, "var",
			outer_name(p->v->arena, variable, anchor),
			arena_printf(p->v->arena, "%.*s_%s",
				     STR_ARG(call->name), variable->name));
	}
	for (size_t i = 0; outer && i < site->readers.count; i++) {
		struct reader reader = site->readers.items[i];

		reader.scope = scope_outside(reader.scope);
		VEC_ADD(p->v->arena, outer->readers, reader);
	}
	text = outer ? arena_printf(p->v->arena, "var.%s", outer->name)
		     : value_for(p, site, &(struct rows){ 0 });
	if (!text)
		return -1;
	add_argument(p, variable, sibling, text);
	/*
	 * A second declaration of the call, in a .tofu file, needs the argument
	 * too. An override file that sets the list is the sibling already.
	 */
	if (call->again && hcl_value(call->again, "source"))
		add_argument(p, variable,
			     setting_in(p->v->arena,
					sibling->parent == call->node
						? call->again
						: call->node,
					sibling->name),
			     text);
	return 0;
}

/*
 * Set the variable beside the list's setting. Terragrunt's inputs are not
 * edited, so a unit without one gets a line in terraform.tfvars, which
 * Terragrunt hands to Terraform.
 */
static int set_in_root(struct placer *p, const struct site *variable,
		       const struct site *site)
{
	const struct root *root = site->readers.items->caller->root;
	struct tfvars_line line = { .name = variable->name };

	line.text = value_for(p, site, &(struct rows){ 0 });
	if (!line.text)
		return -1;
	add_argument(p, variable, site->setting, line.text);
	if (site->setting)
		return 0;
	line.file =
		path_joined(p->v->arena, root->path, STR("terraform.tfvars"));
	VEC_ADD(p->v->arena, p->v->lines, line);
	return 0;
}

/*
 * Add the variable's block. It gets a default if one is known that fits the
 * list's default, or if a caller relies on the list's default.
 */
static int declare(struct placer *p, const struct site *variable,
		   const struct site *defaults)
{
	const struct declaration *anchor = variable->anchor;
	const struct hcl *old =
		anchor ? hcl_value(anchor->node, "default") : NULL;
	struct rows all = { 0 };
	const char *value = value_for(p, defaults, &all);
	struct buf text = { .arena = p->v->arena };

	if (!value)
		return -1;
	/* An earlier attempt is never written, and a draft is costly. */
	if (p->v->stage <= LISTING)
		return 0;
	buf_printf(&text,
		   "variable \"%s\" {\n  type = %s\n  description = \"%s\"\n",
		   variable->name, p->table->type, p->table->comment);
	if (all.is_known || is_empty_list(old) ||
	    (old && defaults->readers.count))
		buf_printf(&text, "  default = %s\n",
			   indented(text.arena, STR("  "), value));
	buf_putc(&text, '}');
	draft_add_block(&p->v->draft, anchor ? anchor : p->group->leader->block,
			anchor ? AFTER : BEFORE, buf_cstr(&text));
	return 0;
}

/*
 * Sort the variable's readers by where each sets the list, set the new variable
 * at each of those sites, and declare it.
 */
static int place_variable(struct placer *p, struct site *variable)
{
	const struct declaration *anchor = variable->anchor;
	struct reader last = reader_at(p, p->group->samples.count - 1);
	struct sites places = { 0 };
	struct site defaults = { 0 };

	VEC_EACH (struct reader reader, variable->readers) {
		const struct root *root = reader.caller->root;
		const struct hcl *setting =
			anchor ? scope_setting(p->v->arena, reader.scope,
					       anchor)
			       : NULL;
		const void *place = setting;
		struct site *site;

		if (reader.scope.calls && (setting || !anchor))
			place = reader.scope.calls->call;
		else if (!setting && !reader.scope.calls && root &&
			 root->is_unit)
			place = root;
		site = place ? site_at(p, &places, place) : &defaults;
		site->setting = setting;
		VEC_ADD(p->v->arena, site->readers, reader);
	}
	/*
	 * If no caller uses the list's default, the new default must still fit
	 * it.
	 */
	if (anchor && anchor->folder == p->group->folder &&
	    !defaults.readers.count && is_only_defaults(last.caller) &&
	    last.rows->is_known && hcl_value(anchor->node, "default"))
		VEC_ADD(p->v->arena, defaults.readers, last);
	variable->readers.count = 0;
	VEC_EACH (struct site *site, places)
		if ((site->readers.items->scope.calls
			     ? set_in_call
			     : set_in_root)(p, variable, site) < 0)
			return -1;
	return declare(p, variable, &defaults);
}

/*
 * The next variable to declare, or NULL. A module comes before its callers, so
 * that each variable has all its readers by then.
 */
static struct site *next_variable(const struct placer *p)
{
	struct site *next = NULL;

	for (size_t i = 1; i < p->variables.count; i++) {
		struct site *site = p->variables.items[i];

		if (site->readers.count &&
		    (!next || site->anchor->folder->position >
				      next->anchor->folder->position))
			next = site;
	}
	return next;
}

/*
 * A local serves if every caller's rows are known, one of them for certain, and
 * no two disagree. If there are no rows yet and the list comes from a variable,
 * a local would be of no use.
 */
int table_place(struct conversion *v, const struct group *group,
		struct table *table, const char *wanted, const char *second)
{
	struct placer p = { v, group, .table = table };
	struct site *variable = site_at(&p, &p.variables, group);
	bool is_known = true, is_certain = false;
	struct rows all = { 0 };
	const char *kind;

	for (size_t i = 0; i < group->samples.count; i++) {
		if (!group->samples.items[i].is_relevant)
			continue;
		VEC_ADD(v->arena, variable->readers, reader_at(&p, i));
		is_known &= table->rows[i].is_known;
		is_certain |= !group->samples.items[i].is_guess;
	}
	if (is_known && is_certain && merge(&p, variable, &all) &&
	    (all.count || !group->variables.count))
		table->value = rows_text(v->arena, table, &all, false);
	kind = table->value ? "local" : "var";
	table->name = name_take(&v->names, group->folder, kind, wanted, second);
	table->reference = arena_printf(v->arena, "%s.%s", kind, table->name);
	variable->anchor = first_variable_in(&group->variables, group->folder);
	variable->name = table->name;
	for (; !table->value && variable; variable = next_variable(&p))
		if (place_variable(&p, variable) < 0)
			return -1;
	return 0;
}
