/* Reads change records, and turns edited address records into moves. */

#include "record/read.h"

#include "addr/lex.h"
#include "addr/parse.h"
#include "base/map.h"
#include "base/unicode.h"
#include "document/document.h"
#include "json/text.h"

/* The members of a record. Loops rely on the order from MODULE to KEY. */
enum {
	ACTION,
	FROM,
	TO,
	ADDRESS,
	MODULE,
	MODE,
	TYPE,
	NAME,
	KEY,
	PLANNED,
	WITH_MODULE,
	CHANGED,
	WHY,
	LIKE,
	CANDIDATES,
	ASSUMED,
	DOUBT,
	STILL_DECLARED,
	STATE,
	FROM_STATE,
	TO_STATE,
	ID,
	LINEAGE,
	FORMAT_VERSION,
};

static const struct json_known step_members[] = { { JSON_KNOWN("name") },
						  { JSON_KNOWN("key") } };
static const struct json_shape step_shape = { .known = step_members,
					      .count = COUNT_OF(step_members) };
enum {
	STEP_NAME,
	STEP_KEY
};

static const struct json_known members[] = {
	[ACTION] = { JSON_KNOWN("action") },
	[FROM] = { JSON_KNOWN("from") },
	[TO] = { JSON_KNOWN("to") },
	[ADDRESS] = { JSON_KNOWN("address") },
	[MODULE] = { JSON_KNOWN("module"), &step_shape, true },
	[MODE] = { JSON_KNOWN("mode") },
	[TYPE] = { JSON_KNOWN("type") },
	[NAME] = { JSON_KNOWN("name") },
	[KEY] = { JSON_KNOWN("key") },
	[PLANNED] = { JSON_KNOWN("planned_from") },
	[WITH_MODULE] = { JSON_KNOWN("with_module") },
	[CHANGED] = { JSON_KNOWN("changed") },
	[WHY] = { JSON_KNOWN("why") },
	[LIKE] = { JSON_KNOWN("like") },
	[CANDIDATES] = { JSON_KNOWN("candidates") },
	[ASSUMED] = { JSON_KNOWN("assumed") },
	[DOUBT] = { JSON_KNOWN("doubt") },
	[STILL_DECLARED] = { JSON_KNOWN("still_declared") },
	[STATE] = { JSON_KNOWN("state") },
	[FROM_STATE] = { JSON_KNOWN("from_state") },
	[TO_STATE] = { JSON_KNOWN("to_state") },
	[ID] = { JSON_KNOWN("id") },
	[LINEAGE] = { JSON_KNOWN("lineage") },
	[FORMAT_VERSION] = { JSON_KNOWN("format_version") },
};

struct reader {
	struct arena *arena, scratch;
	/* The last address read. The next is likely to share its strings. */
	struct addr last;
	const struct outline *record;
	struct changes *changes;
	struct map unknown_actions;
	struct error *err;
};

static struct str get(const struct reader *r, uint32_t id)
{
	return outline_get(r->record, id);
}

/*
 * Parse the address in member `id`. Leave `*end` alone if that is null or
 * absent.
 */
static int read_end(struct reader *r, uint32_t id, const char *what,
		    const struct addr **end)
{
	struct addr addr;

	if (json_kind_of(get(r, id)) <= JSON_NULL)
		return 0;
	arena_reset(&r->scratch);
	if (addr_parse_json(&r->scratch, get(r, id), what, &addr, r->err) < 0)
		return -1;
	r->last = addr_copy(r->arena, addr, &r->last);
	*end = arena_copy(r->arena, &r->last, sizeof(r->last));
	return 0;
}

/* Replace `*name` with the name in `raw`, unless `raw` is absent. */
static int edit_name(struct reader *r, struct str raw, struct str *name)
{
	struct str text = json_string_of(r->arena, raw);
	struct cursor c;

	if (!raw.ptr)
		return 0;
	c = cursor_on(text.ptr ? text : STR(""));
	if (!is_stored_name(text) || !unicode_starts_name(unicode_next(&c)))
		return error_at(r->err, raw.ptr,
				"a name is a string of letters, digits, _ and "
				"-, and starts with a letter or _");
	*name = text;
	return 0;
}

/*
 * Replace `*key` with the key in `raw`. A null may not drop a key, because jq
 * gives null for a missing attribute.
 */
static int edit_key(struct reader *r, const struct addr *from, struct str raw,
		    struct key *key)
{
	bool was_keyed = key->kind != KEY_NONE;

	if (key_from_json(r->arena, raw, key, r->err) < 0)
		return -1;
	if (key->kind == KEY_STRING)
		key->text = unicode_nfc(r->arena, key->text);
	if (was_keyed && key->kind == KEY_NONE)
		return error_at(r->err, raw.ptr ? raw.ptr : r->record->text.ptr,
				"a key of %s became null, perhaps for a "
				"missing attribute; to drop a key on purpose, "
				"write a record with \"from\" and \"to\"",
				addr_text(r->arena, from));
	return 0;
}

/* Set the module of `to` from "module": [{"name": "app", "key": 0}]. */
static int edit_module(struct reader *r, const struct addr *from,
		       struct addr *to)
{
	const struct module *before = from->module;
	size_t depth;
	const struct outline *items = outline_list(r->record, MODULE, &depth);
	struct step *steps = NEW(r->arena, struct step, depth);

	if (!get(r, MODULE).ptr)
		return 0;
	if (json_kind_of(get(r, MODULE)) != JSON_ARRAY ||
	    (!depth && from->mode == MODE_MODULE))
		return error_at(
			r->err, get(r, MODULE).ptr,
			"\"module\" must be a list of {\"name\", \"key\"}");
	for (size_t i = 0; i < depth; i++) {
		struct str name = outline_get(&items[i], STEP_NAME);

		if (!name.ptr)
			return error_at(r->err, items[i].text.ptr,
					"this module needs a \"name\"");
		if (edit_name(r, name, &steps[i].name) < 0)
			return -1;
		if (depth == before->depth)
			steps[i].key = before->steps[i].key;
		if (edit_key(r, from, outline_get(&items[i], STEP_KEY),
			     &steps[i].key) < 0)
			return -1;
	}
	to->module = module_make(r->arena, steps, depth);
	return 0;
}

/*
 * Set the rest of `to`. A missing member keeps its old value. But a missing
 * "key" counts as null if the record has "module", "type" and "name".
 */
static int edit_resource(struct reader *r, const struct addr *from,
			 struct addr *to)
{
	bool whole_record =
		get(r, MODULE).ptr && get(r, TYPE).ptr && get(r, NAME).ptr;

	if (from->mode == MODE_MODULE) {
		for (uint32_t id = MODE; id <= KEY; id++)
			if (json_kind_of(get(r, id)) > JSON_NULL)
				return error_at(
					r->err, get(r, id).ptr,
					"this must stay null for a module; "
					"edit .module[-1] instead");
		return 0;
	}
	if (get(r, MODE).ptr)
		to->mode =
			mode_from_name(json_string_of(r->arena, get(r, MODE)));
	if (to->mode == MODE_MODULE)
		return error_at(r->err, get(r, MODE).ptr,
				"\"mode\" must be \"managed\" or \"data\"");
	if (edit_name(r, get(r, TYPE), &to->type) < 0 ||
	    edit_name(r, get(r, NAME), &to->name) < 0)
		return -1;
	if (!get(r, KEY).ptr && !whole_record)
		return 0;
	return edit_key(r, from, get(r, KEY), &to->key);
}

/*
 * Whether the record has "address" and some of its parts, but no "from" or
 * "to".
 */
static bool is_address_record(const struct reader *r)
{
	if (!get(r, ADDRESS).ptr || get(r, FROM).ptr || get(r, TO).ptr)
		return false;
	for (uint32_t id = MODULE; id <= KEY; id++)
		if (get(r, id).ptr)
			return true;
	return false;
}

/*
 * The usual spelling of an action, whatever its letter case. An unknown action
 * is returned as it is, with one warning.
 */
static struct str known_action(struct reader *r, struct str action)
{
	static const char *const actions[] = { "move",	 "update",  "add",
					       "remove", "state",   "unmatched",
					       "forget", "transfer" };

	for (size_t i = 0; i < COUNT_OF(actions); i++)
		if (unicode_folds_to(action, str_from(actions[i])))
			return str_from(actions[i]);
	if (map_add(&r->unknown_actions, action)) {
		struct str shown = { action.ptr,
				     action.len < 40 ? action.len : 40 };

		error_warn(
			r->err,
			"records with the unknown action \"%.*s\" move nothing",
			STR_ARG(shown));
		r->changes->unknown_action = shown;
	}
	return action;
}

/* Without "from", a forget applies to the "address" of an address record. */
static int check_forget(struct reader *r, struct change *change)
{
	if (!change->from &&
	    read_end(r, ADDRESS, "\"address\"", &change->from) < 0)
		return -1;
	if (change->from && !change->to)
		return 1;
	return error_at(
		r->err, r->record->text.ptr,
		"a forget record needs \"from\", and a \"to\" that is null or left out");
}

static int check_transfer(struct reader *r, struct change *change)
{
	change->state = json_string_of(r->arena, get(r, FROM_STATE));
	change->to_state = json_string_of(r->arena, get(r, TO_STATE));
	change->id = get(r, ID);
	if (change->from && change->to && change->state.len &&
	    change->to_state.len && !str_equal(change->state, change->to_state))
		return 1;
	return error_at(
		r->err, r->record->text.ptr,
		"a transfer record needs \"from\" and \"to\", and two different "
		"names in \"from_state\" and \"to_state\"");
}

/* Return 1 for a change, 0 for an unedited address record, and -1 on error. */
static int read_change(struct reader *r, struct change *change)
{
	struct str action = get(r, ACTION);

	*change = (struct change){
		.action = STR("move"),
		.state = json_string_of(r->arena, get(r, STATE)),
		.changed = get(r, CHANGED),
		.why = get(r, WHY),
		.like = get(r, LIKE),
		.doubt = get(r, DOUBT),
		.candidates = get(r, CANDIDATES),
		.is_assumed = str_is(get(r, ASSUMED), "true"),
		.is_still_declared = str_is(get(r, STILL_DECLARED), "true")
	};
	if (action.ptr)
		change->action = json_string_of(r->arena, action);
	if (!change->action.ptr)
		return error_at(
			r->err, action.ptr,
			"\"action\" must be a string, such as \"move\"");
	if (action.ptr)
		change->action = known_action(r, str_trim(change->action));
	if (is_move(change) && is_address_record(r)) {
		struct addr *to = NEW(r->arena, struct addr, 1);

		if (read_end(r, ADDRESS, "\"address\"", &change->from) < 0)
			return -1;
		if (change->from) {
			*to = *change->from;
			change->to = to;
			if (edit_module(r, change->from, to) < 0 ||
			    edit_resource(r, change->from, to) < 0)
				return -1;
			return !addr_equal(change->from, to);
		}
	}
	if (read_end(r, FROM, "\"from\"", &change->from) < 0 ||
	    read_end(r, TO, "\"to\"", &change->to) < 0 ||
	    read_end(r, PLANNED, "\"planned_from\"", &change->planned) < 0 ||
	    read_end(r, WITH_MODULE, "\"with_module\"", &change->with_module) <
		    0)
		return -1;
	if (is_forget(change))
		return check_forget(r, change);
	if (is_transfer(change))
		return check_transfer(r, change);
	if (!is_move(change) || (change->from && change->to))
		return 1;
	if (get(r, LINEAGE).ptr || get(r, FORMAT_VERSION).ptr)
		return error_at(
			r->err, r->record->text.ptr,
			"this is a state or a plan, not move records; "
			"tfstate-diff and tfplan-match make those from it");
	return error_at(r->err, r->record->text.ptr,
			"a move record needs both \"from\" and \"to\", or else "
			"\"address\" and its edited parts");
}

int changes_read(struct arena *arena, struct str text, struct changes *changes,
		 struct error *err)
{
	static const struct json_shape shape = { .known = members,
						 .count = COUNT_OF(members) };
	struct reader r = { .arena = arena,
			    .last = addr_of_module(&root_module),
			    .changes = changes,
			    .unknown_actions = { .arena = arena },
			    .err = err };
	struct str body = str_trim(text);
	struct arena outlines = { 0 };
	struct outline all = { 0 };

	*changes = (struct changes){ 0 };
	if (!body.len)
		return 0;
	if (body.ptr[0] != '[' && document_check_start(text, err) < 0)
		return -1;
	outline_read(&outlines, text, &shape, &all, err);
	for (size_t i = 0; i < all.child_count; i++) {
		struct change change;

		r.record = &all.children[i];
		if (read_change(&r, &change) > 0)
			VEC_ADD(arena, *changes, change);
	}
	arena_release(&r.scratch);
	arena_release(&outlines);
	return error_status(err);
}

int changes_refuse_unknown(const struct changes *changes, struct error *err)
{
	if (!changes->unknown_action.ptr)
		return 0;
	return error_at(
		err, NULL,
		"nothing moves, and the action \"%.*s\" is unknown; for a "
		"move, write \"action\":\"move\" or leave it out",
		STR_ARG(changes->unknown_action));
}
