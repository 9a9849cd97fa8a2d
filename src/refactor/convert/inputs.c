/* A new variable of a module, and its value in each caller, set where that caller sets the list. */

#include "refactor/convert/conversion.h"

#include "base/path.h"
#include "config/tfvars.h"

/* A sample, on its way from the module out to the place that sets its list. */
struct visitor {
	size_t sample;
	struct scope scope;
};

/* The samples that meet in one place: a variable, a call, a line of a .tfvars file or a default. */
struct meeting {
	VEC(struct visitor) visitors;
	const struct declaration
		*anchor;  /* the variable that holds the list, or NULL */
	const char *name; /* of the new variable beside it */
	const struct hcl *setting; /* that gives the list */
};

struct meetings {
	struct map by_place;
	VEC(struct meeting *);
};

struct placer {
	struct conversion *v;
	const struct group *group;
	const struct data *data;
	struct meetings
		variables; /* that are yet to be declared have visitors */
};

static struct meeting *meeting_at(struct placer *p, struct meetings *meetings,
				  const void *place)
{
	struct meeting *meeting;

	meetings->by_place.arena = p->v->arena;
	meeting = map_get(&meetings->by_place, BYTES_OF(place));
	if (!meeting) {
		meeting = MAP_ENSURE(&meetings->by_place, BYTES_OF(place),
				     struct meeting);
		VEC_ADD(p->v->arena, *meetings, meeting);
	}
	return meeting;
}

/* False if the visitors disagree. Those whose values are not known add nothing. */
static bool merge(struct placer *p, const struct meeting *meeting,
		  struct rows *all)
{
	struct map seen = { .arena = p->v->arena };

	VEC_EACH_PTR (const struct visitor *visitor, meeting->visitors) {
		const struct rows *rows = &p->data->rows[visitor->sample];

		if (rows->is_known &&
		    !rows_merge(&seen, all, rows,
				p->group->is_pinned || p->data->is_list))
			return false;
	}
	return true;
}

/* The value for a meeting; NULL after a refusal. */
static const char *value_for(struct placer *p, const struct meeting *meeting,
			     struct rows *all)
{
	bool is_json = hcl_is(meeting->setting, HCL_ITEM, NULL);
	const struct caller *caller = p->group->samples.items->caller;

	VEC_EACH_PTR (const struct visitor *visitor, meeting->visitors) {
		size_t sample = visitor->sample;

		caller = p->group->samples.items[sample].caller;
		if (!p->data->rows[sample].is_known &&
		    report_missing(p->v, p->group, caller, p->data->name) < 0)
			return NULL;
	}
	if (merge(p, meeting, all) && !(is_json && strchr(p->data->type, '{')))
		return rows_text(p->v->arena, p->data, all, is_json);
	refuse_at(
		p->v->err,
		meeting->setting ? meeting->setting
				 : leader_of(p->group)->counting->attribute,
		"the instances or workspaces of %s need different %s, and no one place in the native syntax can set them; set the list in a .tfvars file or a call for each",
		caller_name(p->v->arena, caller), p->data->name);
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

/* The caller's variable to pass the value through: the one that it passes as the list, or else one that makes its samples differ. */
static const struct declaration *outer_variable(struct placer *p,
						const struct declaration *call,
						const struct meeting *meeting)
{
	const struct hcl *argument = setting_value(meeting->setting);
	const struct declaration *passed = referenced(
		call->folder,
		follow_aliases(p->v->arena,
			       &(struct scope){ .folder = call->folder },
			       argument));

	if (passed && passed->kind == DECLARED_VARIABLE &&
	    source_of_node(passed->node))
		return passed;
	return merge(p, meeting, &(struct rows){ 0 })
		       ? NULL
		       : first_variable_in(&p->group->variables, call->folder);
}

static void add_argument(struct placer *p, const struct meeting *variable,
			 const struct hcl *sibling, const char *text)
{
	if (sibling)
		VEC_ADD(p->v->arena, p->v->additions,
			(struct addition){ .sibling = sibling,
					   .name = variable->name,
					   .text = text });
}

/* If the caller passes its kibana_hosts as hosts, it passes its kibana_host_priorities as host_priorities. */
static const char *outer_name(struct arena *arena,
			      const struct meeting *variable,
			      const struct declaration *outer)
{
	size_t prefix = variable->anchor && str_ends(outer->name,
						     variable->anchor->name)
				? outer->name.len - variable->anchor->name.len
				: 0;

	return arena_printf(arena, "%.*s%s", (int)prefix, outer->name.ptr,
			    variable->name);
}

static int set_in_call(struct placer *p, const struct meeting *variable,
		       const struct meeting *meeting)
{
	const struct declaration *call = meeting->visitors.items->scope.calls
						 ->call,
				 *anchor = outer_variable(p, call, meeting);
	const struct hcl *sibling =
		meeting->setting
			? meeting->setting
			: setting_in(p->v->arena, call->node, STR("source"));
	struct meeting *outer =
		anchor ? meeting_at(p, &p->variables, anchor) : NULL;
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
	for (size_t i = 0; outer && i < meeting->visitors.count; i++) {
		struct visitor visitor = meeting->visitors.items[i];

		visitor.scope = scope_outside(visitor.scope);
		VEC_ADD(p->v->arena, outer->visitors, visitor);
	}
	text = outer ? arena_printf(p->v->arena, "var.%s", outer->name)
		     : value_for(p, meeting, &(struct rows){ 0 });
	if (!text)
		return -1;
	add_argument(p, variable, sibling, text);
	/* A .tofu twin needs it too. An override file that sets the list is the sibling already. */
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

/* Terragrunt's inputs are not edited, but it hands a unit's terraform.tfvars to Terraform. */
static int set_in_root(struct placer *p, const struct meeting *variable,
		       const struct meeting *meeting)
{
	const struct root *root =
		p->group->samples.items[meeting->visitors.items->sample]
			.caller->root;
	const char *text = value_for(p, meeting, &(struct rows){ 0 });

	if (text && !meeting->setting)
		VEC_ADD(p->v->arena, p->v->additions,
			(struct addition){
				.file = path_joined(p->v->arena, root->path,
						    STR("terraform.tfvars")),
				.name = variable->name,
				.text = text });
	add_argument(p, variable, meeting->setting, text);
	return text ? 0 : -1;
}

/* It has a default if one is known that fits the list's, or if a caller relies on that. */
static int declare(struct placer *p, const struct meeting *variable,
		   const struct meeting *defaults)
{
	const struct declaration *anchor = variable->anchor;
	const struct hcl *old =
		anchor ? hcl_value(anchor->node, "default") : NULL;
	struct rows all = { 0 };
	const char *value = value_for(p, defaults, &all);
	struct buf text = { .arena = p->v->arena };

	if (!value)
		return -1;
	buf_printf(&text,
		   "variable \"%s\" {\n  type = %s\n  description = \"%s\"\n",
		   variable->name, p->data->type, p->data->comment);
	if (all.is_known || is_empty_list(old) ||
	    (old && defaults->visitors.count))
		attribute_write(&text, "default", value);
	buf_putc(&text, '}');
	VEC_ADD(p->v->arena, p->v->additions,
		(struct addition){ anchor ? anchor : leader_of(p->group)->block,
				   anchor ? AFTER : BEFORE,
				   .text = buf_cstr(&text) });
	return 0;
}

static int place_variable(struct placer *p, struct meeting *variable)
{
	const struct declaration *anchor = variable->anchor;
	size_t last = p->group->samples.count - 1;
	struct meetings places = { 0 };
	struct meeting defaults = { 0 };

	VEC_EACH (struct visitor visitor, variable->visitors) {
		const struct caller *caller =
			p->group->samples.items[visitor.sample].caller;
		const struct hcl *setting =
			anchor ? scope_setting(p->v->arena, visitor.scope,
					       anchor)
			       : NULL;
		const void *place = setting;
		struct meeting *meeting;

		if (visitor.scope.calls && (setting || !anchor))
			place = visitor.scope.calls->call;
		else if (!setting && !visitor.scope.calls && caller->root &&
			 caller->root->is_unit)
			place = caller->root;
		meeting = place ? meeting_at(p, &places, place) : &defaults;
		meeting->setting = setting;
		VEC_ADD(p->v->arena, meeting->visitors, visitor);
	}
	/* If no caller uses the list's default, the new default must still fit it. */
	if (anchor && anchor->folder == p->group->folder &&
	    !defaults.visitors.count &&
	    is_only_defaults(p->group->samples.items[last].caller) &&
	    p->data->rows[last].is_known && hcl_value(anchor->node, "default"))
		VEC_ADD(p->v->arena, defaults.visitors,
			(struct visitor){ .sample = last });
	variable->visitors.count = 0;
	VEC_EACH (struct meeting *meeting, places)
		if ((meeting->visitors.items->scope.calls
			     ? set_in_call
			     : set_in_root)(p, variable, meeting) < 0)
			return -1;
	return declare(p, variable, &defaults);
}

/* A module comes before its callers, so that each variable has all its visitors when it is declared. */
static struct meeting *next_variable(const struct placer *p)
{
	struct meeting *next = NULL;

	for (size_t i = 1; i < p->variables.count; i++) {
		struct meeting *meeting = p->variables.items[i];

		if (meeting->visitors.count &&
		    (!next || meeting->anchor->folder->position >
				      next->anchor->folder->position))
			next = meeting;
	}
	return next;
}

int inputs_add(struct conversion *v, const struct group *group,
	       const struct data *data)
{
	struct placer p = { v, group, .data = data };
	struct meeting *variable = meeting_at(&p, &p.variables, group);

	variable->anchor = first_variable_in(&group->variables, group->folder);
	variable->name = data->name;
	for (size_t i = 0; i < group->samples.count; i++)
		if (group->samples.items[i].is_relevant)
			VEC_ADD(v->arena, variable->visitors,
				(struct visitor){ i, group->samples.items[i]
							     .caller->scope });
	for (; variable; variable = next_variable(&p))
		if (place_variable(&p, variable) < 0)
			return -1;
	return 0;
}
