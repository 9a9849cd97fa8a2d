/*
 * Finds each follower's leader by a few map lookups. The candidates are indexed
 * by a "tag", which is what a follower must share with its leader: the old key
 * or, for --via, a value that identifies the candidate, such as its id or ARN
 * (a `struct handle` of value/link.h).
 *
 * The nearest candidate wins. That is one directly in the follower's module
 * instance, or else one anywhere under that module, or under its parent, and so
 * on up to the root.
 *
 * Its declarations are in apply.h.
 */

#include "rule/apply.h"

#include "value/naming.h"

/* The candidates of one --like selector, shared by all rules that have it. */
struct leaders {
	struct leadership *leadership;
	struct arena *arena;
	const struct selector *like;
	struct subjects all;
	struct map members; /* the same, as a set */
	/* From a scope, a module and a tag to `struct matches`. */
	struct map by_tag;
	/* The set of identifying values that are in `by_tag` so far. */
	struct map indexed;
	/* Whether the candidates' keys are in `by_tag` yet. */
	bool has_keys;
	struct buf tag;
};

/*
 * Up to two candidates with one tag; a second means that it is ambiguous. A
 * NULL `module` marks an empty place.
 */
struct matches {
	struct subject first, second;
};

enum scope {
	DIRECTLY_IN = 'd',
	ANYWHERE_UNDER = 'a'
};

/* The key for `by_tag`. */
static struct str scoped(struct leaders *leaders, enum scope scope,
			 const struct state_module *module, struct str tag)
{
	leaders->tag.len = 0;
	buf_putc(&leaders->tag, (char)scope);
	buf_add(&leaders->tag, BYTES_OF(module->position));
	buf_add(&leaders->tag, tag);
	return buf_str(&leaders->tag);
}

static void add_match(struct matches *matches, struct subject leader)
{
	if (!matches->first.module)
		matches->first = leader;
	else if (leader.module && (matches->first.instance != leader.instance ||
				   matches->first.module != leader.module))
		matches->second = leader;
}

static void add_in(struct leaders *leaders, enum scope scope,
		   const struct state_module *module, struct str tag,
		   struct subject leader)
{
	add_match(MAP_ENSURE(&leaders->by_tag,
			     scoped(leaders, scope, module, tag),
			     struct matches),
		  leader);
}

/* Index a candidate under `tag`, in its module and in those around that. */
static void add(struct leaders *leaders, struct subject leader, struct str tag)
{
	const struct state_module *module = subject_home(leader);
	const struct selector *like = leaders->like;

	add_in(leaders, DIRECTLY_IN, module, tag, leader);
	/*
	 * If the selector names no module, a candidate inside a module leads
	 * only followers in that same module instance.
	 */
	if (module->parent && !like->regex && !like->pattern.module->depth)
		return;
	for (; module; module = module->parent)
		add_in(leaders, ANYWHERE_UNDER, module, tag, leader);
}

/*
 * Add to `matches` the candidates with `tag` that are nearest to the follower.
 */
static void add_nearest(struct leaders *leaders, struct subject follower,
			struct str tag, struct matches *matches)
{
	const struct state_module *module = subject_home(follower);
	const struct matches *found = map_get(
		&leaders->by_tag, scoped(leaders, DIRECTLY_IN, module, tag));

	for (; module && !found; module = module->parent)
		found = map_get(&leaders->by_tag,
				scoped(leaders, ANYWHERE_UNDER, module, tag));
	if (found) {
		add_match(matches, found->first);
		add_match(matches, found->second);
	}
}

static struct str tag_of_key(struct arena *scratch, struct subject subject)
{
	struct addr addr = subject_addr(subject);
	struct buf tag = { .arena = scratch };

	key_format(&tag, addr_last_key(&addr));
	return buf_str(&tag);
}

/*
 * Whether the two are in different instances of one call, such as module.m[0]
 * and module.m[1]. Each has a count of its own, so an equal index means
 * nothing.
 */
static bool in_sibling_modules(struct subject a, struct subject b)
{
	const struct module *left = subject_home(a)->path,
			    *right = subject_home(b)->path;

	return module_shared_steps(left, right) <
	       module_shared_names(left, right);
}

static struct matches find_by_key(struct leaders *leaders,
				  struct arena *scratch,
				  struct subject follower)
{
	struct matches matches = { 0 };

	for (size_t i = 0; !leaders->has_keys && i < leaders->all.count; i++)
		add(leaders, leaders->all.items[i],
		    tag_of_key(scratch, leaders->all.items[i]));
	leaders->has_keys = true;
	add_nearest(leaders, follower, tag_of_key(scratch, follower), &matches);
	if (matches.first.module && !matches.second.module &&
	    in_sibling_modules(follower, matches.first))
		return (struct matches){ 0 };
	return matches;
}

static struct str tag_of_handle(struct arena *scratch,
				const struct handle *handle,
				enum handle_rank rank)
{
	struct buf tag = { .arena = scratch };

	buf_add_int(&tag, rank);
	buf_add(&tag, BYTES_OF(handle));
	return buf_str(&tag);
}

/*
 * Index the candidate that `instance` stands for, if there is one: the instance
 * itself or, if --like selects modules, the module that manages it.
 */
static void add_owner(struct leaders *leaders, const struct instance *instance,
		      struct str tag)
{
	struct subject subject = subject_of_instance(instance);

	if (selects_modules(leaders->like)) {
		if (instance->resource->addr.mode != MODE_MANAGED)
			return;
		subject.instance = NULL;
		while (subject.module->path->depth >
		       leaders->like->pattern.module->depth)
			subject.module = subject.module->parent;
	}
	if (map_get(&leaders->members, BYTES_OF(subject)))
		add(leaders, subject, tag);
}

/* Index the candidates that one value identifies, the first time it is met. */
static void index_handle(struct leaders *leaders, struct arena *scratch,
			 const struct handle *handle)
{
	if (!map_add(&leaders->indexed, BYTES_OF(handle)))
		return;
	VEC_EACH_PTR (const struct owner *owner, handle->owners)
		add_owner(leaders, owner->object,
			  tag_of_handle(scratch, handle, owner->rank));
}

/*
 * The nearest candidates that the values in `held` identify. Ids are tried
 * first, then names, then values that look generated. A name counts only if it
 * is the attribute's entire text.
 */
static struct matches follow_links(struct leaders *leaders,
				   struct arena *scratch,
				   struct subject follower,
				   const struct held *held)
{
	struct matches matches = { 0 };

	for (enum handle_rank rank = HANDLE_ID;
	     rank < HANDLE_NONE && !matches.first.module && !held->is_unsure;
	     rank++) {
		VEC_EACH (const struct handle *handle, *held) {
			index_handle(leaders, scratch, handle);
			if (held->is_whole || rank != HANDLE_NAME)
				add_nearest(
					leaders, follower,
					tag_of_handle(scratch, handle, rank),
					&matches);
		}
	}
	return matches;
}

/*
 * Keep only values that look generated and have no colon. The name acme-data is
 * in acme-data-logs by chance, but a random suffix is not.
 */
static void keep_generated(struct held *held)
{
	size_t kept = 0;

	VEC_EACH (const struct handle *handle, *held)
		if (looks_generated(handle->text) &&
		    !str_find(handle->text, STR(":")))
			held->items[kept++] = handle;
	held->count = kept;
}

/*
 * The candidates that `text`, the value of the --via attribute, refers to. An
 * exact id is tried first: it is the surest, and does not need all the state's
 * attributes to be parsed. Then come ever looser ways of containing a value.
 */
static struct matches find_by_link(struct leaders *leaders,
				   struct arena *scratch,
				   struct subject follower, struct str text)
{
	struct leadership *shared = leaders->leadership;
	const struct state *state = shared->selection->state;
	struct matches matches;
	struct held held;

	if (!shared->ids)
		shared->ids = state_ids(leaders->arena, state);
	held = handles_held(shared->ids, scratch, text, HOLDS_AS_IS);
	matches = follow_links(leaders, scratch, follower, &held);
	for (enum holding way = HOLDS_AS_IS;
	     way < HOLDINGS && !matches.first.module; way++) {
		if (!shared->handles)
			shared->handles = state_handles(leaders->arena, state);
		held = handles_held(shared->handles, scratch, text, way);
		if (way == HOLDS_AS_PIECE)
			keep_generated(&held);
		matches = follow_links(leaders, scratch, follower, &held);
	}
	return matches;
}

struct leaders *leaders_of(struct leadership *leadership,
			   const struct rule *rule, struct error *err)
{
	struct selection *selection = leadership->selection;
	struct arena *arena = selection->arena;
	const struct selector *like = rule->like;
	const char *name = arena_printf(arena, "%d%.*s", like->regex != NULL,
					STR_ARG(like->text));
	struct leaders *leaders;

	leadership->by_like.arena = arena;
	leaders = MAP_ENSURE(&leadership->by_like, str_from(name),
			     struct leaders);
	if (leaders->all.count)
		return leaders;
	*leaders = (struct leaders){ .leadership = leadership,
				     .arena = arena,
				     .like = like };
	leaders->members.arena = leaders->by_tag.arena = arena;
	leaders->indexed.arena = leaders->tag.arena = arena;
	if (select_subjects(selection, like, true, &leaders->all, err) < 0) {
		leaders->all.count = 0;
		return NULL;
	}
	VEC_EACH_PTR (const struct subject *subject, leaders->all)
		map_add(&leaders->members, BYTES_OF(*subject));
	if (leaders->all.count)
		return leaders;
	error_refuse(err,
		     "--like '%.*s' matches nothing%s, so %s has no leader; "
		     "correct the selector",
		     STR_ARG(like->text),
		     suggest_address(err, selection->state, like->text,
				     selects_modules(like)),
		     rule->origin);
	return NULL;
}

static int refuse_leaderless(const struct rule *rule, struct subject follower,
			     struct error *err)
{
	const char *name = subject_text(err->arena, follower);

	if (rule->via)
		return error_refuse(
			err,
			"%s has no leader: its %.*s is not the id or arn of "
			"any '%.*s', nor another link to one; correct --via, "
			"or leave this instance out",
			name, STR_ARG(rule->via->text),
			STR_ARG(rule->like->text));
	return error_refuse(
		err,
		"%s has no leader: no '%.*s' has its key; if that was re-keyed "
		"earlier, add --via with the attribute that holds its id",
		name, STR_ARG(rule->like->text));
}

int leaders_find(struct leaders *leaders, const struct rule *rule,
		 struct arena *scratch, struct subject follower,
		 struct subject *leader, struct error *err)
{
	const struct state *state = leaders->leadership->selection->state;
	struct str link = NO_STR;
	struct matches matches;

	if (rule->via &&
	    subject_attribute(scratch, state, follower, rule->via,
			      attribute_get_private, &link, err) < 0)
		return -1;
	matches = rule->via ? find_by_link(leaders, scratch, follower, link)
			    : find_by_key(leaders, scratch, follower);
	if (!matches.first.module)
		return refuse_leaderless(rule, follower, err);
	if (matches.second.module)
		return error_refuse(
			err,
			"%s has more than one leader, such as %s and "
			"%s; narrow --like%s",
			subject_text(err->arena, follower),
			subject_text(err->arena, matches.first),
			subject_text(err->arena, matches.second),
			rule->via ? "" : ", or add --via");
	*leader = matches.first;
	return 0;
}
