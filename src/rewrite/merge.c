/*
 * Merges states: checks that they do not collide, joins them, and writes the
 * joined state as a rewrite with no moves.
 */

#include "rewrite/merge.h"

#include "base/map.h"
#include "json/text.h"
#include "move/set.h"
#include "rewrite/shared.h"
#include "rewrite/write.h"

struct merger {
	const struct states *parts;
	const char *const *names;
	struct arena work;
	struct error *err;
};

/* The state `first` has the address of `instance`, which is of `part`. */
static void refuse_occupied(struct merger *m, size_t first, size_t part,
			    const struct instance *instance)
{
	const struct state *holder = m->parts->items[first];
	struct addr addr = instance_addr(instance);
	const char *remedy = "move one of them first, with tfstate-rekey --to";

	if (addr.mode == MODE_DATA)
		remedy =
			"a data source is read anew, so drop one with tfstate-rekey --forget";
	else if (!error_is_full(m->err) &&
		 are_duplicates(&m->work, holder, instance,
				state_find_instance(holder, &addr)))
		remedy =
			"it is the same object, so this merge may have been made already";
	error_refuse(m->err, "%s of %s is occupied in %s; %s",
		     addr_text(&m->work, &addr), m->names[part],
		     m->names[first], remedy);
}

/*
 * Refuse an instance address that two states have. They may share a resource,
 * as when one has t.a["x"] and the other t.a["y"].
 */
static int check_addresses(struct merger *m)
{
	/*
	 * If several states are added to the first: from each of their
	 * addresses to the number of its state.
	 */
	struct map added = { .arena = &m->work };
	struct buf text = { .arena = &m->work };

	for (size_t part = 1; part < m->parts->count; part++) {
		const struct state *state = m->parts->items[part];

		for (size_t i = 0; i < state->instance_count; i++) {
			struct addr addr = instance_addr(&state->instances[i]);
			size_t none = 0, *first = &none;

			if (m->parts->count > 2) {
				text.len = 0;
				addr_format(&text, &addr);
				first = MAP_ENSURE(&added, buf_str(&text),
						   size_t);
			}
			if (*first ||
			    state_find_instance(m->parts->items[0], &addr))
				refuse_occupied(m, *first, part,
						&state->instances[i]);
			else
				*first = part;
		}
	}
	return error_status(m->err);
}

static int check_duplicates(struct merger *m, const struct state *joined)
{
	struct duplicates duplicates = duplicates_find(&m->work, joined);

	VEC_EACH_PTR (const struct duplicate_pair *pair, duplicates) {
		error_refuse(
			m->err,
			"%s of %s is an object that %s already holds, as %s; forget one of them",
			subject_text(&m->work,
				     subject_of_instance(pair->second)),
			m->names[instance_part(pair->second)],
			m->names[instance_part(pair->first)],
			subject_text(&m->work,
				     subject_of_instance(pair->first)));
		m->err->hint =
			"if those are different objects that only share an id, merge with tfstate-merge --shared-ids";
	}
	return error_status(m->err);
}

/* A bit for each registry that the state's providers come from. */
static unsigned registries_of(const struct state *state)
{
	unsigned registries = 0;

	for (size_t i = 0; i < state->entry_count; i++)
		if (state->entries[i].object_count)
			registries |=
				1U << provider_registry(
					state->entries[i].objects->provider);
	return registries;
}

static void warn_of_differences(struct merger *m, const struct state *joined)
{
	const unsigned legacy = 1U << REGISTRY_NONE,
		       both = 1U << REGISTRY_TERRAFORM |
			      1U << REGISTRY_OPENTOFU;
	unsigned registries = registries_of(joined);

	if (registries & legacy &&
	    (registries != legacy || !state_is_before_0_13(&m->work, joined)))
		error_warn(
			m->err,
			"some objects name their provider as before Terraform 0.13; give each such "
			"provider a source, as by tfstate-rekey --replace-provider=-/aws=hashicorp/aws");
	if ((registries & both) == both)
		error_warn(
			m->err,
			"the providers come from the registries of both Terraform and OpenTofu; "
			"for Terraform, give them one with tfstate-rekey --replace-provider");
	for (size_t i = 1; i < m->parts->count; i++) {
		const struct state *state = m->parts->items[i];

		if (!state->instance_count)
			error_warn(m->err, "%s has no objects to add",
				   m->names[i]);
		if (!json_is_empty(
			    outline_get(state->document.top, TOP_OUTPUTS)))
			error_warn(
				m->err,
				"the outputs of %s are left out; the next apply makes those that are declared",
				m->names[i]);
	}
}

static int merge(struct merger *m, struct merge_options options,
		 struct rope *out)
{
	struct write_options writing = { .keep_serial = options.keep_serial };
	struct relocation relocation;
	struct state joined;
	struct moves none;

	if (check_addresses(m) < 0)
		return -1;
	joined = state_join(out->arena, m->parts);
	none = moves_new(out->arena, &joined);
	if ((!options.may_share_ids && check_duplicates(m, &joined) < 0) ||
	    moves_settle(&none, &relocation, m->err) < 0)
		return -1;
	if (state_is_blank(m->parts->items[0])) {
		joined.document = m->parts->items[1]->document;
		joined.upgraded = m->parts->items[1]->upgraded;
		writing.lineage =
			lineage_derive(out->arena, m->parts, &relocation);
	}
	warn_of_differences(m, &joined);
	return state_write(&relocation, writing, out, m->err);
}

int state_merge(const struct states *parts, struct merge_options options,
		struct rope *out, struct error *err)
{
	struct merger m = { .parts = parts,
			    .names = options.names,
			    .err = err };
	int status = merge(&m, options, out);

	arena_release(&m.work);
	return status;
}
