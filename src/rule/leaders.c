#include "rule/leaders.h"

#include "value/naming.h"

struct leaders {
	struct leadership *leadership;
	struct arena *arena;
	const struct selector *like;
	struct subjects all;
	struct map members; /* the same, as a set */
	struct map by_sign; /* a sign is a key, or a handle with its rank */
	struct map indexed; /* the handles that are in `by_sign` */
	bool has_keys;	    /* whether the keys are */
	struct buf sign;
};

/* The leaders that share a sign, within one scope. */
struct rivals {
	struct subject first, second;
};

enum scope {
	DIRECTLY_IN = 'd',
	ANYWHERE_UNDER = 'a'
};

static struct str scoped(struct leaders *leaders, enum scope scope,
			 const struct state_module *module, struct str sign)
{
	leaders->sign.len = 0;
	buf_putc(&leaders->sign, (char)scope);
	buf_add(&leaders->sign, BYTES_OF(module->position));
	buf_add(&leaders->sign, sign);
	return buf_str(&leaders->sign);
}

static void add_rival(struct rivals *rivals, struct subject leader)
{
	if (!rivals->first.module)
		rivals->first = leader;
	else if (leader.module && (rivals->first.instance != leader.instance ||
				   rivals->first.module != leader.module))
		rivals->second = leader;
}

static void add_in(struct leaders *leaders, enum scope scope,
		   const struct state_module *module, struct str sign,
		   struct subject leader)
{
	add_rival(MAP_ENSURE(&leaders->by_sign,
			     scoped(leaders, scope, module, sign),
			     struct rivals),
		  leader);
}

static void add(struct leaders *leaders, struct subject leader, struct str sign)
{
	const struct state_module *module = subject_home(leader);
	const struct selector *like = leaders->like;

	add_in(leaders, DIRECTLY_IN, module, sign, leader);
	/* A selector without modules names only neighbours, outside the root. */
	if (module->parent && !like->regex && !like->pattern.module->depth)
		return;
	for (; module; module = module->parent)
		add_in(leaders, ANYWHERE_UNDER, module, sign, leader);
}

/* Add the leaders with that sign that are nearest to the follower. */
static void add_nearest(struct leaders *leaders, struct subject follower,
			struct str sign, struct rivals *rivals)
{
	const struct state_module *module = subject_home(follower);
	const struct rivals *found = map_get(
		&leaders->by_sign, scoped(leaders, DIRECTLY_IN, module, sign));

	for (; module && !found; module = module->parent)
		found = map_get(&leaders->by_sign,
				scoped(leaders, ANYWHERE_UNDER, module, sign));
	if (found) {
		add_rival(rivals, found->first);
		add_rival(rivals, found->second);
	}
}

static struct str sign_of_key(struct arena *scratch, struct subject subject)
{
	struct addr addr = subject_addr(subject);
	struct buf sign = { .arena = scratch };

	key_format(&sign, addr_last_key(&addr));
	return buf_str(&sign);
}

/*
 * Each instance of a module counts for itself, so an index means nothing
 * across.
 */
static bool in_twin_modules(struct subject a, struct subject b)
{
	const struct module *left = subject_home(a)->path,
			    *right = subject_home(b)->path;

	return module_shared_steps(left, right) <
	       module_shared_names(left, right);
}

static struct rivals find_by_key(struct leaders *leaders, struct arena *scratch,
				 struct subject follower)
{
	struct rivals rivals = { 0 };

	for (size_t i = 0; !leaders->has_keys && i < leaders->all.count; i++)
		add(leaders, leaders->all.items[i],
		    sign_of_key(scratch, leaders->all.items[i]));
	leaders->has_keys = true;
	add_nearest(leaders, follower, sign_of_key(scratch, follower), &rivals);
	if (rivals.first.module && !rivals.second.module &&
	    in_twin_modules(follower, rivals.first))
		return (struct rivals){ 0 };
	return rivals;
}

static struct str sign_of_handle(struct arena *scratch,
				 const struct handle *handle,
				 enum handle_rank rank)
{
	struct buf sign = { .arena = scratch };

	buf_add_int(&sign, rank);
	buf_add(&sign, BYTES_OF(handle));
	return buf_str(&sign);
}

/* The instance itself leads, or else a module does by what is managed in it. */
static void add_owner(struct leaders *leaders, const struct instance *instance,
		      struct str sign)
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
		add(leaders, subject, sign);
}

static void index_handle(struct leaders *leaders, struct arena *scratch,
			 const struct handle *handle)
{
	if (!map_add(&leaders->indexed, BYTES_OF(handle)))
		return;
	VEC_EACH_PTR (const struct owner *owner, handle->owners)
		add_owner(leaders, owner->object,
			  sign_of_handle(scratch, handle, owner->rank));
}

/* The leaders that own what `text` holds, by the surest kind of handle. */
static struct rivals follow_links(struct leaders *leaders,
				  struct arena *scratch,
				  struct subject follower,
				  const struct held *held)
{
	struct rivals rivals = { 0 };

	for (enum handle_rank rank = HANDLE_ID;
	     rank < HANDLE_NONE && !rivals.first.module && !held->is_unsure;
	     rank++) {
		VEC_EACH (const struct handle *handle, *held) {
			index_handle(leaders, scratch, handle);
			if (held->is_whole || rank != HANDLE_NAME)
				add_nearest(
					leaders, follower,
					sign_of_handle(scratch, handle, rank),
					&rivals);
		}
	}
	return rivals;
}

/* The bucket acme-data-logs has acme-data in it, but a random suffix is no chance. */
static void keep_generated(struct held *held)
{
	size_t kept = 0;

	VEC_EACH (const struct handle *handle, *held)
		if (looks_generated(handle->text) &&
		    !str_find(handle->text, STR(":")))
			held->items[kept++] = handle;
	held->count = kept;
}

/* An id as it stands comes before all other links, and needs less reading. */
static struct rivals find_by_link(struct leaders *leaders,
				  struct arena *scratch,
				  struct subject follower, struct str text)
{
	struct leadership *shared = leaders->leadership;
	const struct state *state = shared->selection->state;
	struct rivals rivals;
	struct held held;

	if (!shared->ids)
		shared->ids = state_ids(leaders->arena, state);
	held = handles_held(shared->ids, scratch, text, HOLDS_AS_IS);
	rivals = follow_links(leaders, scratch, follower, &held);
	for (enum holding way = HOLDS_AS_IS;
	     way < HOLDINGS && !rivals.first.module; way++) {
		if (!shared->handles)
			shared->handles = state_handles(leaders->arena, state);
		held = handles_held(shared->handles, scratch, text, way);
		if (way == HOLDS_AS_PIECE)
			keep_generated(&held);
		rivals = follow_links(leaders, scratch, follower, &held);
	}
	return rivals;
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
	leaders->members.arena = leaders->by_sign.arena = arena;
	leaders->indexed.arena = leaders->sign.arena = arena;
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
	struct rivals rivals;

	if (rule->via) {
		const struct object *object =
			subject_object(scratch, state, follower, rule->via);
		enum lookup found = LOOKUP_MISSING;
		struct str text = NO_STR;

		if (object)
			found = attribute_get_private(scratch, state, object,
						      &rule->via->attribute,
						      &text);
		if (found != LOOKUP_FOUND)
			return subject_refuse_lookup(follower, rule->via, found,
						     err);
		rivals = find_by_link(leaders, scratch, follower, text);
	} else {
		rivals = find_by_key(leaders, scratch, follower);
	}
	if (!rivals.first.module)
		return refuse_leaderless(rule, follower, err);
	if (rivals.second.module)
		return error_refuse(
			err,
			"%s has more than one leader, such as %s and "
			"%s; narrow --like%s",
			subject_text(err->arena, follower),
			subject_text(err->arena, rivals.first),
			subject_text(err->arena, rivals.second),
			rule->via ? "" : ", or add --via");
	*leader = rivals.first;
	return 0;
}
