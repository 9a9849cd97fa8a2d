/*
 * Parses the attributes of a state's objects on demand. An attribute on the
 * watchlist had its span noted during the reading, and can be parsed alone.
 */

#include "state/attributes.h"

#include "value/marks.h"
#include "value/naming.h"
#include "value/secret_names.h"

static struct value_source source_of(const struct object *object)
{
	struct value_source source = {
		.raw = outline_get(object->outline, OBJECT_ATTRIBUTES),
		.form = FORM_WRAPPED,
		.resource_type = object->entry->addr.type,
		.marked_paths = outline_get(object->outline, OBJECT_SENSITIVE),
	};

	if (json_kind_of(source.raw) != JSON_OBJECT) {
		source.raw =
			outline_get(object->outline, OBJECT_ATTRIBUTES_FLAT);
		source.form = FORM_FLAT;
	}
	return source;
}

struct json *attributes_load(struct arena *scratch, const struct object *object,
			     const struct secrets *others)
{
	struct value_source source = source_of(object);
	struct json *root = value_parse(scratch, &source);

	secrets_clear(others, scratch, &source, root);
	return root;
}

static const struct value_source no_source;

/*
 * Parse the outputs, flagging those that are sensitive or named like a secret.
 */
static struct json *parse_outputs(struct arena *scratch,
				  const struct state *state)
{
	struct value_source source = { .raw = outline_get(state->document.top,
							  TOP_OUTPUTS) };
	struct json *outputs = value_parse(scratch, &source);

	JSON_EACH (m, outputs) {
		struct json *value = json_get(m, STR("value"));

		if (value && (is_secret_name(m->name) ||
			      json_is_true(json_get(m, STR("sensitive")))))
			value_flag(value, VALUE_SECRET);
	}
	return outputs;
}

struct json *outputs_load(struct arena *scratch, const struct state *state,
			  const struct secrets *others)
{
	struct json *outputs = parse_outputs(scratch, state);

	secrets_clear(others, scratch, &no_source, outputs);
	return outputs;
}

static void gather(struct secrets *secrets, struct arena *scratch,
		   const struct entry *entry)
{
	for (size_t i = 0; i < entry->object_count; i++) {
		struct value_source source = source_of(&entry->objects[i]);

		secrets_gather(secrets, scratch, &source,
			       value_parse(scratch, &source));
		arena_reset(scratch);
	}
}

void state_gather_secrets(const struct state *state, struct secrets *secrets)
{
	struct arena scratch = { 0 };

	/*
	 * Gather from each "value" alone. Otherwise the "type" of an output
	 * named like a secret would be remembered as a secret too.
	 */
	JSON_EACH (m, parse_outputs(&scratch, state)) {
		struct json *value = json_get(m, STR("value"));

		if (value)
			secrets_gather(secrets, &scratch, &no_source, value);
	}
	for (size_t i = 0; i < state->entry_count; i++)
		gather(secrets, &scratch, &state->entries[i]);
	arena_release(&scratch);
}

void state_gather_passwords(const struct state *state, struct secrets *secrets)
{
	struct arena scratch = { 0 };

	for (size_t i = 0; i < state->entry_count; i++)
		if (type_makes_secret(state->entries[i].addr.type))
			gather(secrets, &scratch, &state->entries[i]);
	arena_release(&scratch);
}

/*
 * A tree that has at least the attribute `name`, with nothing cleared. If the
 * attribute is watched, the tree has nothing else.
 */
static struct json *parse_for(struct arena *scratch, const struct state *state,
			      const struct object *object, struct str name)
{
	const struct outline *watched =
		outline_child(object->outline, OBJECT_ATTRIBUTES);
	uint32_t id = watchlist_find(&state->document.watchlist, name);
	struct json *root;

	if (!watched || id == JSON_UNKNOWN) {
		struct value_source source = source_of(object);

		return value_parse(scratch, &source);
	}
	root = NEW(scratch, struct json, 1);
	root->kind = JSON_OBJECT;
	root->child = json_expand(scratch, outline_get(watched, id));
	if (root->child)
		root->child->name = name;
	value_unwrap(root);
	return root;
}

static const struct json *find(struct arena *scratch, const struct state *state,
			       const struct object *object,
			       const struct path *path, enum lookup *why_not)
{
	return value_find(scratch,
			  parse_for(scratch, state, object, path->steps->name),
			  path, why_not);
}

/* Return state->marked, filling it in on the first call. */
static const struct secrets *marked_secrets(const struct state *state)
{
	struct arena scratch = { 0 };

	if (state->marked->is_gathered)
		return state->marked;
	state->marked->is_gathered = true;
	state_gather_passwords(state, state->marked);
	for (size_t i = 0; i < state->object_count; i++) {
		struct value_source source = source_of(&state->objects[i]);

		if (has_marks(&source))
			secrets_gather_marked(state->marked, &scratch, &source);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
	return state->marked;
}

/*
 * The secrets of other objects that the value at `path` must not hold.
 *
 * An id or a name is often copied into a store of secrets, such as an SSM
 * parameter, and Terraform marks that copy. The original is still no secret, so
 * ids and names are checked only against generated passwords.
 */
static const struct secrets *secrets_for(const struct state *state,
					 const struct object *object,
					 const struct path *path)
{
	static const char *const ids[] = { "id", "arn", NULL };
	struct str rest = path->text;

	if (str_among(take_last_word(&rest), ids) ||
	    role_of(object->entry->addr.type, path->text) <= ROLE_LABEL)
		return state->passwords;
	return marked_secrets(state);
}

enum lookup attribute_get(struct arena *scratch, const struct state *state,
			  const struct object *object, const struct path *path,
			  struct str *text)
{
	struct value_source source = source_of(object);
	enum lookup found;
	const struct json *value = find(scratch, state, object, path, &found);
	const struct secrets *others = secrets_for(state, object, path);

	if (!value)
		return found;
	if (state->document.watchlist.notices)
		source.noticed =
			outline_child(object->outline, OBJECT_ATTRIBUTES);
	if (secrets_surely_clear(others, scratch, &source, value)) {
		*text = value_private_text(scratch, value);
		return LOOKUP_FOUND;
	}
	value = value_find(scratch, attributes_load(scratch, object, others),
			   path, &found);
	return value_text(scratch, value, text);
}

struct str attribute_id(struct arena *scratch, const struct state *state,
			const struct object *object)
{
	static const struct path_step step = { STEP_DOTTED, { "id", 2 }, -1 };
	static const struct path path = { &step, 1, { "id", 2 } };
	struct str text = NO_STR;

	attribute_get(scratch, state, object, &path, &text);
	return text;
}

enum lookup attribute_get_private(struct arena *scratch,
				  const struct state *state,
				  const struct object *object,
				  const struct path *path, struct str *text)
{
	enum lookup found;

	*text = value_private_text(scratch,
				   find(scratch, state, object, path, &found));
	return found;
}

struct str attribute_private_text(struct arena *scratch,
				  const struct state *state,
				  const struct object *object, struct str name)
{
	return value_private_text(
		scratch,
		json_get(parse_for(scratch, state, object, name), name));
}

void state_watch_shown(struct watchlist *watchlist, struct str name)
{
	watchlist_add(watchlist, name);
	watchlist->notices = may_name_secret;
}

void state_watch_ids(struct watchlist *watchlist)
{
	for (const char *const *name = id_attributes; *name; name++)
		watchlist_add(watchlist, str_from(*name));
}

static void add_ids(struct handles *handles, struct arena *scratch,
		    const struct state *state, const struct instance *instance)
{
	for (const char *const *name = id_attributes; *name; name++)
		handles_add(handles, scratch,
			    attribute_private_text(scratch, state,
						   instance->objects[0],
						   str_from(*name)),
			    (struct owner){ instance, HANDLE_ID });
}

static struct handles *index_handles(struct arena *arena,
				     const struct state *state, bool only_ids)
{
	struct handles *handles = handles_new(arena);
	struct arena scratch = { 0 };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		struct value_source source = source_of(instance->objects[0]);

		if (only_ids)
			add_ids(handles, &scratch, state, instance);
		else
			handles_add_all(handles, &scratch, source.resource_type,
					value_parse(&scratch, &source),
					instance);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
	return handles;
}

struct handles *state_ids(struct arena *arena, const struct state *state)
{
	return index_handles(arena, state, true);
}

struct handles *state_handles(struct arena *arena, const struct state *state)
{
	return index_handles(arena, state, false);
}
