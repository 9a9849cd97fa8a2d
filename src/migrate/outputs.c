/*
 * Works out which outputs a pushed state should have, from the state's
 * rehearsed plan.
 */

#include "migrate/copy.h"

#include "json/text.h"
#include "plan/outputs.h"
#include "rewrite/write.h"

static bool changes_objects(const struct plan *plan)
{
	for (size_t i = 0; i < plan->count; i++)
		if (plan->changes[i].addr.mode == MODE_MANAGED &&
		    plan->changes[i].action != ACTION_KEEP)
			return true;
	return false;
}

static void add_member(struct buf *out, const struct json *member)
{
	json_separate(out);
	json_quote_as_go(out, member->name);
	buf_putc(out, ':');
	if (member->kind == JSON_STRING)
		json_quote_as_go(out, member->text);
	else
		buf_add(out, member->text);
}

/* Terraform stores no output that is null, and no `sensitive` that is false. */
static void add_planned(struct buf *out, const struct json *output)
{
	if (json_kind(json_get(output, STR("value"))) <= JSON_NULL)
		return;
	json_separate(out);
	json_quote_as_go(out, output->name);
	buf_puts(out, ":{");
	JSON_EACH (member, output)
		if (!str_is(member->name, "sensitive") || json_is_true(member))
			add_member(out, member);
	buf_putc(out, '}');
}

static struct map members_by_name(struct arena *arena,
				  const struct json *object)
{
	struct map members = { .arena = arena };

	JSON_EACH (member, object)
		map_put(&members, member->name, member);
	return members;
}

struct outputs outputs_after(struct arena *arena, const struct remote *remote,
			     const struct plan *plan)
{
	struct arena work = { 0 };
	struct map planned = members_by_name(
			   &work,
			   json_get(json_expand(
					    &work,
					    outline_get(plan ? plan->top : NULL,
							TOP_PLANNED_VALUES)),
				    STR("outputs"))),
		   replaced = { .arena = &work };
	bool keeps_values = remote->old_code || (plan && changes_objects(plan));
	struct buf text = { .arena = arena };
	struct planned_outputs changes = plan ? planned_outputs(&work, plan)
					      : (struct planned_outputs){ 0 };
	struct outputs outputs = { 0 };

	buf_putc(&text, '{');
	VEC_EACH_PTR (const struct planned_output *change, changes) {
		const struct json *output = map_get(&planned, change->name);
		/*
		 * Terraform gives the type only with a value that is wholly
		 * known.
		 */
		bool is_known = json_get(output, STR("type")) != NULL,
		     is_new = change->action == ACTION_CREATE,
		     goes = change->action == ACTION_DELETE &&
			    (!remote->old_code ||
			     folder_output(&work, remote->old_code,
					   change->name));

		if (is_new && !is_known)
			outputs.unknown = str_copy(arena, change->name);
		if (!goes &&
		    !(is_known && (is_new || (change->action == ACTION_UPDATE &&
					      !keeps_values))))
			continue;
		outputs.has_changed = true;
		map_add(&replaced, change->name);
		add_planned(&text, output);
	}
	JSON_EACH (old, json_expand(&work,
				    outline_get(remote->copy.state.document.top,
						TOP_OUTPUTS)))
		if (!map_get(&replaced, old->name))
			add_member(&text, old);
	buf_putc(&text, '}');
	arena_release(&work);
	outputs.text = buf_str(&text);
	return outputs;
}

int outputs_add_to_copies(struct migration *m, const struct party *party)
{
	VEC_EACH (struct remote *remote, party->remotes) {
		struct copy *copy = &remote->copy;
		struct outputs outputs = outputs_after(m->arena, remote,
						       &remote->rehearsal.plan);
		struct buf text = { .arena = m->arena }, next = text;

		if (!outputs.has_changed || state_is_blank(&copy->state))
			continue;
		if (!copy->has_moves) {
			state_write_serial(&next, &copy->state,
					   state_serial(&copy->state) + 1);
			if (copy_read(m, m->arena, buf_str(&next), copy) < 0)
				return -1;
		}
		state_write_outputs(&text, &copy->state, outputs.text);
		if (copy_read(m, m->arena, buf_str(&text), copy) < 0)
			return -1;
	}
	return 0;
}
