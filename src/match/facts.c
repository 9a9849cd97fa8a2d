#include "match/facts.h"

#include "addr/lex.h"
#include "value/link.h"
#include "value/naming.h"
#include "value/secrets.h"
#include "value/walk.h"

/* Values that share an item of a set are also hashed two by two, up to this. */
#define PAIRED_VALUES 16
#define MAX_SPLIT_TEXT 4096

/* What one path means for one type. */
struct path_info {
	bool known, planned, ignored, is_identifier;
	unsigned rank;
};

/* Which facts of an object that stays may be those of its configuration. */
enum sieve {
	ALL_FACTS,
	STABLE_FACTS,
	CHANGED_FACTS
};

struct reader {
	struct matcher *m;
	struct str type;
	uint64_t type_hash;
	struct facts *facts;
	bool is_old, whole;
	enum sieve sieve;
	const struct hashes *before; /* for the sieve */
	const struct hashes *wanted; /* if set, note the paths of other facts */
	struct paths missing;
};

int match_ignore(struct arena *arena, struct match_options *options,
		 struct str text, struct error *err)
{
	struct ignored ignored = { 0 };
	struct str rest = text, type = str_cut(&rest, ':');
	struct path path;

	if (rest.ptr && is_stored_name(type))
		ignored.type = type;
	if (path_parse_whole(arena, ignored.type.ptr ? rest : text, &path,
			     err) < 0)
		return error_in_argument(err, "--ignore", text);
	ignored.text = text;
	for (size_t i = 0; i < path.count; i++) {
		const struct path_step *step = &path.steps[i];
		bool may_be_index = step->index >= 0 || str_is(step->name, "*");

		if (step->spelling == STEP_QUOTED || !may_be_index)
			ignored.path =
				trail_hash_step(ignored.path, step->name);
		if (step->spelling != STEP_INDEX)
			ignored.as_names =
				trail_hash_step(ignored.as_names, step->name);
	}
	VEC_ADD(arena, options->ignored, ignored);
	return 0;
}

static int compare_hashes(const void *a, const void *b)
{
	return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool hashes_contain(const struct hashes *sorted, uint64_t hash)
{
	size_t low = 0, high = sorted->list.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (sorted->list.items[middle] < hash)
			low = middle + 1;
		else
			high = middle;
	}
	return low < sorted->list.count && sorted->list.items[low] == hash;
}

/* Print the path; with `shown`, only up to a secret or a set. False if cut. */
static bool print_trail(struct buf *out, const struct trail *trail, bool shown)
{
	const struct json *parent = trail->up ? trail->up->value : NULL;

	if (!parent)
		return true;
	if (!print_trail(out, trail->up, shown) ||
	    (shown && trail->up->up &&
	     (!(trail->value->flags & VALUE_NAME_CLEARED) ||
	      (parent->kind == JSON_ARRAY && parent->child->next))))
		return false;
	if (parent->kind == JSON_ARRAY)
		path_add_index(out, 0);
	else
		path_add_name(out, trail->value->name);
	return true;
}

static bool is_identifier_name(struct str name)
{
	static const char *const names[] = { "id",  "arn",  "self_link",
					     "url", "fqdn", "result",
					     "hex", NULL };

	return str_among(name, names) || str_ends(name, STR("_ip")) ||
	       str_ends(name, STR("_dns"));
}

static struct path_info *info_of(struct reader *r, const struct trail *trail)
{
	const struct match_options *options = r->m->options;
	uint64_t key = r->type_hash ^ trail->hash;
	struct path_info *info =
		MAP_ENSURE(&r->m->paths, BYTES_OF(key), struct path_info);
	struct buf path = { .arena = &r->m->scratch };
	size_t depth = 0;

	if (info->known)
		return info;
	for (const struct trail *t = trail; t->up && depth <= 4; t = t->up)
		depth++;
	if (depth <= 4)
		print_trail(&path, trail, false);
	info->known = true;
	info->rank = naming_rank(r->type, buf_str(&path));
	info->is_identifier =
		depth == 1 && is_identifier_name(trail->value->name);
	for (size_t i = 0; i < options->ignored.count; i++) {
		struct ignored *ignored = &options->ignored.items[i];

		if ((ignored->path == trail->hash ||
		     ignored->as_names == trail->hash) &&
		    trail->up &&
		    (!ignored->type.ptr || str_equal(ignored->type, r->type)))
			info->ignored = ignored->is_used = true;
	}
	return info;
}

static void add_fact(struct reader *r, const struct trail *trail, uint64_t fact)
{
	struct buf path = { .arena = r->m->arena };
	size_t count = r->missing.list.count;

	VEC_ADD(&r->m->scratch, r->facts->values.list, fact);
	if (!r->wanted || hashes_contain(r->wanted, fact))
		return;
	print_trail(&path, trail, true);
	if (!count ||
	    !str_equal(r->missing.list.items[count - 1], buf_str(&path)))
		VEC_ADD(r->m->arena, r->missing.list, buf_str(&path));
}

/* Providers write null, false, 0 and "" for one another: these hash to 0. */
static uint64_t hash_scalar(struct arena *scratch, const struct json *value)
{
	struct buf canonical = { .arena = scratch };
	struct str text, body;
	struct json *inner;

	text = value_private_text(scratch, value);
	if (!text.len || (value->kind != JSON_STRING &&
			  (str_is(text, "0") || str_is(text, "false"))))
		return 0;
	body = str_trim(text);
	if (!str_starts(body, STR("{")) && !str_starts(body, STR("[")))
		return str_hash(text);
	inner = json_parse(scratch, body, &(struct error){ .arena = scratch });
	if (!inner || inner->next)
		return str_hash(text);
	json_canonical(&canonical, scratch, inner);
	return str_hash(buf_str(&canonical));
}

static bool is_id_byte(int c)
{
	return is_letter(c) || is_digit(c) || c == '-' || c == '_' ||
	       c == '.' || c == ':' || c == '/' || c >= 0x80;
}

/* An id may be a whole value, or one word of a list or of a policy. */
static void note_text(struct reader *r, const struct path_info *info,
		      struct str text)
{
	struct arena *scratch = &r->m->scratch;
	uint64_t hash = str_hash(text);

	if (is_placeholder_id(text))
		return;
	if (info->is_identifier)
		VEC_ADD(scratch, r->facts->ids.list, hash);
	VEC_ADD(scratch, r->facts->texts.list, hash);
	for (struct cursor c = cursor_on(text);
	     text.len <= MAX_SPLIT_TEXT && c.at < c.end;) {
		struct str word = consume_while(&c, is_id_byte);

		if (word.len >= 8 && word.len < text.len)
			VEC_ADD(scratch, r->facts->texts.list, str_hash(word));
		c.at += c.at < c.end;
	}
}

/*
 * An object that stays keeps its computed values, which say nothing of its
 * slot.
 */
static bool passes_sieve(const struct reader *r, const struct path_info *info,
			 const struct json *value, uint64_t fact)
{
	if (r->sieve == ALL_FACTS || !hashes_contain(r->before, fact) ||
	    info->rank < NAMING_RANKS)
		return true;
	return r->sieve == STABLE_FACTS && !info->is_identifier &&
	       value->flags & VALUE_CLEARED &&
	       (value->kind != JSON_STRING || !looks_generated(value->text));
}

static void read_scalar(struct reader *r, const struct trail *trail,
			struct path_info *info)
{
	const struct json *value = trail->value;
	struct facts *facts = r->facts;
	uint64_t hash, fact;

	if (r->is_old && !r->whole && value->kind == JSON_STRING)
		note_text(r, info, value->text);
	if (r->is_old ? !info->planned && !r->whole : value->kind == JSON_NULL)
		return;
	hash = hash_scalar(&r->m->scratch, value);
	fact = hash_mix(r->type_hash ^ trail->hash, hash);
	if (!passes_sieve(r, info, value, fact))
		return;
	info->planned |= !r->is_old;
	add_fact(r, trail, fact);
	facts->has_text |= hash && value->kind == JSON_STRING;
	if (hash && info->rank < NAMING_RANKS &&
	    facts->name_count < COUNT_OF(facts->names))
		facts->names[facts->name_count++] =
			(struct name_fact){ fact, trail->hash, info->rank };
}

/* Else two rules of a firewall could trade their ports unnoticed. */
static void pair_facts(struct reader *r, const struct trail *trail,
		       size_t first)
{
	const struct hashes *values = &r->facts->values;
	size_t end = values->list.count;

	if (end - first > (r->is_old ? 4 * PAIRED_VALUES : PAIRED_VALUES))
		return;
	for (size_t i = first; i < end; i++)
		for (size_t j = first; j < i; j++)
			add_fact(r, trail,
				 hash_mix(trail->hash,
					  values->list.items[i] +
						  values->list.items[j]));
}

static void read_value(struct reader *r, const struct trail *trail)
{
	struct json *value = trail->value;
	struct path_info *info = info_of(r, trail);
	bool is_array = value->kind == JSON_ARRAY;

	if (info->ignored)
		return;
	if (!json_is_container(value)) {
		read_scalar(r, trail, info);
		return;
	}
	if (is_array && value->child && r->sieve != CHANGED_FACTS &&
	    (!r->is_old || info->planned)) {
		info->planned = true;
		add_fact(r, trail,
			 hash_mix(r->type_hash ^ ~trail->hash,
				  json_count(value)));
	}
	if (!is_array)
		json_sort_members(&r->m->scratch, value);
	for (struct json *m = value->child; m; m = m->next) {
		struct trail next = trail_to(trail, m, 0);
		size_t first = r->facts->values.list.count;

		read_value(r, &next);
		if (is_array && value->child->next && m->kind == JSON_OBJECT)
			pair_facts(r, trail, first);
	}
}

static struct json *load(struct arena *scratch, const struct planned *change,
			 enum side side, bool with_secrets)
{
	struct value_source source = planned_values(change, side);
	struct json *root = value_parse(scratch, &source);

	if (with_secrets)
		secrets_clear(NULL, scratch, &source, root);
	return root;
}

static void read_root(struct reader *r, struct json *root, struct facts *facts)
{
	*facts = (struct facts){ 0 };
	r->facts = facts;
	r->missing = (struct paths){ 0 };
	read_value(r, &(struct trail){ .value = root });
	VEC_SORT(facts->values.list, compare_hashes);
}

static bool is_renamed(const struct facts *after, const struct facts *before)
{
	for (size_t i = 0; i < after->name_count; i++)
		if (!hashes_contain(&before->values, after->names[i].fact))
			return true;
	return false;
}

static void read_object(struct reader *r, const struct planned *change,
			enum side side, struct facts *facts)
{
	struct arena *scratch = &r->m->scratch;
	bool in_place = side == AFTER && (change->action == ACTION_KEEP ||
					  change->action == ACTION_UPDATE);
	struct json *root = load(scratch, change, side, in_place || r->wanted);
	struct facts before;

	r->type = change->addr.type;
	r->type_hash = str_hash(r->type);
	r->is_old = side == BEFORE;
	if (in_place) {
		struct reader old = { .m = r->m,
				      .type = r->type,
				      .type_hash = r->type_hash,
				      .is_old = true,
				      .whole = true };

		read_root(&old, load(scratch, change, BEFORE, false), &before);
		r->before = &before.values;
		r->sieve = STABLE_FACTS;
	}
	read_root(r, root, facts);
	if (in_place && is_renamed(facts, &before)) {
		r->sieve = CHANGED_FACTS;
		read_root(r, root, facts);
	}
	r->before = NULL;
}

void facts_read(struct matcher *m, const struct node *object, enum side side,
		struct facts *facts)
{
	read_object(&(struct reader){ .m = m }, object->change, side, facts);
}

struct paths facts_missing(struct matcher *m, const struct node *object,
			   const struct hashes *old)
{
	struct reader r = { .m = m, .wanted = old };
	struct facts facts;

	read_object(&r, object->change, AFTER, &facts);
	return r.missing;
}
