/*
 * Builds the new state's resources. A resource that an instance leaves or joins
 * is rebuilt: its objects are gathered from whichever old entries have them,
 * and sorted by key. Any other entry is kept as it is, with its objects in
 * their old order.
 */

#include "rewrite/regroup.h"

#include "value/compare.h"

struct grouper {
	struct arena *arena;
	const struct relocation *relocation;
	struct provider_renames *providers;
	struct groups *groups;
	/*
	 * The groups by address, and the value of each unknown member by group
	 * and name.
	 */
	struct map by_addr, merged;
	struct buf text;
	bool *rebuilt; /* by resource */
	bool dry_run;
	struct error *err;
};

static struct group *add_group(struct grouper *g, const struct addr *addr)
{
	struct group *group = NEW(g->arena, struct group, 1);

	group->addr = *addr;
	VEC_ADD(g->arena, *g->groups, group);
	return group;
}

/* Find or make the group for `addr`. An old resource there must be rebuilt. */
static struct group *group_at(struct grouper *g, struct addr addr)
{
	const struct state *state = g->relocation->state;
	const struct resource *there;
	struct group *group;
	void **place;

	addr = addr_whole(g->arena, &addr);
	g->text.len = 0;
	addr_format(&g->text, &addr);
	place = map_at(&g->by_addr, buf_str(&g->text));
	if (*place)
		return *place;
	*place = group = add_group(g, &addr);
	group->rebuilt = true;
	there = state_find_resource(state, &addr);
	if (there)
		g->rebuilt[there - state->resources] = true;
	return group;
}

/*
 * Carry an unknown member over to the group, and refuse two values for it. The
 * members of the header are written anyway, so they are only noted.
 */
static void merge_extra(struct grouper *g, struct group *group,
			struct extra_member extra, bool is_header)
{
	struct str value = field_value(extra.outline, extra.field);
	struct str *known;

	g->text.len = 0;
	buf_add(&g->text, BYTES_OF(group));
	buf_add(&g->text, field_name(extra.outline, extra.field));
	known = MAP_ENSURE(&g->merged, buf_str(&g->text), struct str);
	if (!known->ptr && !is_header)
		VEC_ADD(g->arena, group->extras, extra);
	else if (!is_header && !value_spans_equal(g->arena, *known, value))
		error_refuse(g->err,
			     "the resources that would become %s differ in a "
			     "field that Terraform does not write; 'terraform "
			     "state pull' gives a state without it",
			     addr_text(g->arena, &group->addr));
	*known = value;
}

/* Take what the group needs from an entry whose objects join it. */
static void merge_entry(struct grouper *g, struct group *group,
			const struct entry *entry)
{
	const struct outline *outline = entry->outline;

	if (!group->header)
		group->header = entry;
	group->had_each |= outline_get(outline, ENTRY_EACH).ptr != NULL;
	for (size_t i = 0; i < outline->field_count; i++)
		if (outline->fields[i].id == JSON_UNKNOWN)
			merge_extra(g, group,
				    (struct extra_member){
					    outline, &outline->fields[i] },
				    entry == group->header);
}

/*
 * A resource has one provider, so refuse `a` and `b` in one if theirs differ.
 */
static void check_providers(struct grouper *g, const struct group *group,
			    const struct object *a, const struct object *b)
{
	enum provider_merge merge = providers_merge(g->providers, a, b);
	const char *trouble;

	if (merge == PROVIDERS_FIT)
		return;
	if (a->entry->part != b->entry->part) {
		error_refuse(
			g->err,
			"the instances of %s have different providers in these states; %s",
			addr_text(g->arena, &group->addr),
			merge == PROVIDERS_DIFFER
				? "make them one with tfstate-rekey --replace-provider"
				: "a resource has only one alias, so give some of them another name with --to");
		return;
	}
	trouble = arena_printf(
		g->arena,
		"%s and %s have different provider configurations, "
		"so cannot both be in %s",
		addr_text(g->arena, &a->entry->addr),
		addr_text(g->arena, &b->entry->addr),
		addr_text(g->arena, &group->addr));
	if (merge == PROVIDERS_DIFFER)
		error_refuse(g->err, "%s; keep them in separate resources",
			     trouble);
	else if (g->dry_run)
		error_warn(
			g->err,
			"%s of a re-keyed state; these records work as moved blocks "
			"if each instance keeps its own, as with OpenTofu's "
			"provider for_each",
			trouble);
	else
		error_refuse(
			g->err,
			"%s; keep them in separate resources or, for OpenTofu's "
			"provider for_each, pipe -n into tfmoves-emit",
			trouble);
}

/*
 * Add an instance's objects to a group. For an instance that stays, `key` is
 * the address of its first object's own key.
 */
static void place(struct grouper *g, struct group *group,
		  const struct instance *instance, const struct key *key)
{
	for (size_t i = 0; i < instance->object_count; i++) {
		const struct object *object = instance->objects[i];
		const struct placed_object *all = group->objects.items;
		size_t count = group->objects.count;

		if (!count)
			group->moves = key != &instance->objects[0]->key;
		if (!count || all[count - 1].object->entry != object->entry) {
			merge_entry(g, group, object->entry);
			if (count)
				check_providers(g, group, all->object, object);
		}
		VEC_ADD(g->arena, group->objects,
			(struct placed_object){ object, key });
	}
	group->key_kinds |= 1U << key->kind;
}

/*
 * Place the instances that move or, without `moving`, those that stay in a
 * rebuilt resource. The moving ones must go first, since that pass finds which
 * resources are rebuilt.
 */
static void place_all(struct grouper *g, bool moving)
{
	const struct state *state = g->relocation->state;
	struct group *group = NULL;

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		const struct addr *to = g->relocation->instances[i];
		bool *rebuilt =
			&g->rebuilt[instance->resource - state->resources];
		const struct addr *addr = to ? to : &instance->resource->addr;

		*rebuilt |= to != NULL || g->relocation->is_forgotten[i];
		if (!*rebuilt || moving != (to != NULL) ||
		    g->relocation->is_forgotten[i])
			continue;
		if (!group || addr_compare_resource(&group->addr, addr))
			group = group_at(g, *addr);
		place(g, group, instance,
		      to ? &to->key : &instance->objects[0]->key);
	}
}

/*
 * Keep an entry that has no instances. It goes with its module, and is merged
 * into a group that has its address.
 */
static void keep_empty(struct grouper *g, const struct entry *entry)
{
	const struct module *module =
		g->relocation->modules[entry->resource->home->position];
	struct addr addr = entry->addr;
	struct group *group;

	if (g->relocation->is_module_forgotten[entry->resource->home->position])
		return;
	if (module)
		addr.module = module;
	g->text.len = 0;
	addr_format(&g->text, &addr);
	group = map_get(&g->by_addr, buf_str(&g->text));
	if (!group) {
		group = add_group(g, &addr);
		if (g->relocation->state->is_joined)
			map_put(&g->by_addr, buf_str(&g->text), group);
		group->moves = module != NULL;
	}
	merge_entry(g, group, entry);
}

static void keep_entry(struct grouper *g, const struct entry *entry)
{
	struct group *group = add_group(g, &entry->addr);
	size_t count = entry->object_count;

	group->header = entry;
	group->objects.items = NEW(g->arena, struct placed_object, count);
	group->objects.count = count;
	for (size_t i = 0; i < count; i++)
		group->objects.items[i] =
			(struct placed_object){ &entry->objects[i],
						&entry->objects[i].key };
}

static int compare_objects(const void *left, const void *right)
{
	const struct placed_object *a = left, *b = right;
	int order = key_compare(*a->key, *b->key);

	return order ? order
		     : str_compare(object_deposed(a->object),
				   object_deposed(b->object));
}

/* Not the order of `state list`: a file has its modules sorted as text. */
static int compare_groups(const void *left, const void *right)
{
	const struct group *a = *(struct group *const *)left;
	const struct group *b = *(struct group *const *)right;
	int order = str_compare(a->addr.module->text, b->addr.module->text);

	if (!order)
		order = addr_compare(&a->addr, &b->addr);
	return order ? order : ORDER(a->header, b->header);
}

int regroup(struct arena *arena, const struct relocation *relocation,
	    struct provider_renames *providers, bool dry_run,
	    struct groups *groups, struct error *err)
{
	const struct state *state = relocation->state;
	struct grouper g = { .arena = arena,
			     .relocation = relocation,
			     .providers = providers,
			     .groups = groups,
			     .by_addr = { .arena = arena },
			     .merged = { .arena = arena },
			     .text = { .arena = arena },
			     .rebuilt = NEW(arena, bool, state->resource_count),
			     .dry_run = dry_run,
			     .err = err };

	*groups = (struct groups){ 0 };
	/* A resource that several merged states have is rebuilt too. */
	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];

		g.rebuilt[entry->resource - state->resources] |=
			entry->part != entry->resource->entry->part;
	}
	place_all(&g, true);
	place_all(&g, false);
	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];

		if (!entry->object_count)
			keep_empty(&g, entry);
		else if (!g.rebuilt[entry->resource - state->resources])
			keep_entry(&g, entry);
	}
	VEC_SORT(*groups, compare_groups);
	VEC_EACH (struct group *group, *groups) {
		if (group->rebuilt)
			VEC_SORT(group->objects, compare_objects);
		if (group->key_kinds & (group->key_kinds - 1))
			error_warn(
				err,
				"%s is left with mixed kinds of key, such as indexes and names; "
				"Terraform will plan to destroy those that do not fit its count or for_each",
				addr_text(arena, &group->addr));
	}
	return error_status(err);
}
