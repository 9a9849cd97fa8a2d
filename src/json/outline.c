/*
 * Builds outlines from the events of scan.h.
 *
 * A stack of frames follows the open objects and arrays. The members and child
 * outlines of open objects gather on two more stacks, and are copied off when
 * their object closes.
 *
 * A large document is shared between two threads. The second starts at a
 * guessed item boundary (a "seam") in a top-level list, and outlines the rest
 * of that list. Its result is used only if the first thread arrives at the same
 * boundary, so a wrong guess costs nothing but time.
 */

#include "json/outline.h"

#include "base/task.h"
#include "base/unicode.h"
#include "base/vec.h"
#include "json/text.h"

/* An open object that is being outlined, or an open array of them. */
struct frame {
	const struct json_shape *shape;
	const char *start;
	bool list;
	uint32_t id;
	size_t first_field, first_child;
	/* A bit for each known member met so far. */
	uint64_t seen;
	struct outline_field member; /* the one being read */
	/* Whether shape->notices() accepted the name being skimmed. */
	bool is_noticed;
};

struct outliner {
	struct arena *arena, stacks;
	struct error *err;
	VEC(struct frame) frames;
	VEC(struct outline_field) fields;
	VEC(struct outline) children;
	struct second_half *second_half;
	/* In the second thread: the list's closing bracket, once reached. */
	const char *list_end;
};

/* Where one item of a top-level list seems to end, and the next to start. */
struct seam {
	const char *end, *start;
	uint32_t id; /* of the list, in the shape */
};

/* The rest of a large document's main list, outlined by another thread. */
struct second_half {
	struct seam seam;
	const struct json_shape *shape; /* of its items */
	struct str text;
	struct task task;
	struct arena arena;
	/* After an error here, the first thread rereads this half. */
	struct error ignored;
	struct outliner outliner;
};

static struct frame *top(struct outliner *o)
{
	return &o->frames.items[o->frames.count - 1];
}

static enum json_step enter(struct outliner *o, const struct json_shape *shape,
			    const char *bracket, uint32_t id)
{
	VEC_ADD(&o->stacks, o->frames,
		(struct frame){ .shape = shape,
				.start = bracket,
				.list = *bracket == '[',
				.id = id,
				.first_field = o->fields.count,
				.first_child = o->children.count });
	return JSON_GO_ON;
}

/*
 * Enter an object or array that the shape describes, and skip any other. The
 * bottom frame is an imaginary list, of id JSON_UNKNOWN, around the whole text.
 * Only that list may have arrays as items.
 */
static enum json_step on_open(void *context, const char *bracket)
{
	struct outliner *o = context;
	const struct frame *frame = top(o);
	const struct json_known *known;

	if (frame->list && frame->id == JSON_UNKNOWN)
		return enter(o, frame->shape, bracket, 0);
	if (frame->list && *bracket == '{')
		return enter(o, frame->shape, bracket, frame->id);
	if (frame->list || frame->member.id == JSON_UNKNOWN)
		return JSON_SKIP;
	known = &frame->shape->known[frame->member.id];
	if (!known->inner || known->list != (*bracket == '['))
		return JSON_SKIP;
	enter(o, known->inner, bracket, frame->member.id);
	return known->inner->sparse ? JSON_SKIM : JSON_GO_ON;
}

/* Record `raw` as the value of the member whose name was just read. */
static enum json_step add_member(struct outliner *o, struct str raw)
{
	struct frame *frame = top(o);

	if (frame->list)
		return error_at(o->err, raw.ptr,
				"expected a JSON object here; check that this "
				"is the right file, with nothing added to it");

	frame->member.value = (uint32_t)(raw.ptr - frame->start);
	frame->member.end = frame->member.value + (uint32_t)raw.len;
	VEC_ADD(&o->stacks, o->fields, frame->member);
	return JSON_GO_ON;
}

/* Move what `frame` has gathered off the stacks, into its outline. */
static struct outline finish(struct outliner *o, const struct frame *frame,
			     struct str text)
{
	size_t fields = o->fields.count - frame->first_field;
	size_t children = o->children.count - frame->first_child;
	struct outline outline = { .text = text,
				   .field_count = (uint32_t)fields,
				   .child_count = (uint32_t)children,
				   .id = frame->id };

	if (fields)
		outline.fields = arena_copy(
			o->arena, o->fields.items + frame->first_field,
			fields * sizeof(*outline.fields));
	if (children)
		outline.children = arena_copy(
			o->arena, o->children.items + frame->first_child,
			children * sizeof(*outline.children));
	o->fields.count = frame->first_field;
	o->children.count = frame->first_child;
	return outline;
}

/* Only the second thread closes its bottom frame, and it stops there. */
static enum json_step on_close(void *context, const char *end)
{
	struct outliner *o = context;
	const struct frame *frame = top(o);
	struct str text;

	if (o->frames.count == 1) {
		o->list_end = end - 1;
		return JSON_STOP;
	}
	text = str_between(frame->start, end);
	if (!frame->list) {
		struct outline outline = finish(o, frame, text);

		VEC_ADD(&o->stacks, o->children, outline);
	}
	o->frames.count--;
	return top(o)->list ? JSON_GO_ON : add_member(o, text);
}

/*
 * A sparse object is skimmed, and arrives here as one value. So far its fields
 * hold only where their names end. Now that yajl has validated the object, it
 * is safe to look for their values.
 */
static enum json_step on_value(void *context, struct str raw)
{
	struct outliner *o = context;
	const struct frame *frame = top(o);

	if (!frame->shape->sparse)
		return add_member(o, raw);
	for (size_t i = frame->first_field; i < o->fields.count; i++) {
		struct outline_field *field = &o->fields.items[i];
		struct str rest = str_skip(raw, field->value), value;

		str_cut(&rest, ':');
		rest = str_trim(rest);
		/*
		 * Noticed values may be nested, so finding each one's end would
		 * read the same bytes many times.
		 */
		value = field->id == JSON_NOTICED ? rest
						  : json_first_span(rest);
		field->value = (uint32_t)(value.ptr - raw.ptr);
		field->end = field->value + (uint32_t)value.len;
	}
	return on_close(o, str_end(raw));
}

static uint32_t find_known(const struct json_shape *shape, struct str name,
			   bool (*same)(struct str, struct str))
{
	for (uint32_t id = 0; id < shape->count; id++)
		if (same(name, shape->known[id].name))
			return id;
	return JSON_UNKNOWN;
}

static bool wants(void *context, struct str name, bool is_direct)
{
	struct frame *frame = top(context);
	const struct json_shape *shape = frame->shape;

	frame->member.id =
		is_direct ? find_known(shape, name, str_equal) : JSON_UNKNOWN;
	frame->is_noticed = shape->notices && shape->notices(name);
	return frame->member.id != JSON_UNKNOWN || frame->is_noticed;
}

/* Record where a wanted name ends; on_value() finds its value later. */
static void wanted_at(void *context, const char *end)
{
	struct outliner *o = context;
	const struct frame *frame = top(o);
	uint32_t offset = (uint32_t)(end - frame->start);
	struct outline_field field = { frame->member.id, .value = offset };

	if (field.id != JSON_UNKNOWN)
		VEC_ADD(&o->stacks, o->fields, field);
	field.id = JSON_NOTICED;
	if (frame->is_noticed)
		VEC_ADD(&o->stacks, o->fields, field);
}

static enum json_step on_name(void *context, struct str raw)
{
	struct outliner *o = context;
	struct frame *frame = top(o);
	const struct json_shape *shape = frame->shape;
	struct str name = json_decode(&o->stacks, raw);
	uint32_t id = find_known(shape, name, str_equal);

	frame->member.id = id;
	frame->member.name = (uint32_t)(raw.ptr - frame->start);

	/*
	 * Terraform would accept "Serial" for "serial", or a repeated member,
	 * but would not read it as jq or a person does. Refuse both.
	 */
	if (id == JSON_UNKNOWN) {
		id = find_known(shape, name, unicode_folds_to);
		if (id == JSON_UNKNOWN)
			return JSON_GO_ON;
		return error_at(o->err, raw.ptr,
				"the field \"%s\" is in the wrong letter case; "
				"write it in lower case",
				shape->known[id].name.ptr);
	}
	if (frame->seen >> id & 1)
		return error_at(
			o->err, raw.ptr,
			"the field \"%s\" is repeated; keep only the right one",
			shape->known[id].name.ptr);
	frame->seen |= (uint64_t)1 << id;
	return JSON_GO_ON;
}

static const struct json_visitor visitor = { on_open,  on_close, on_name,
					     on_value, wants,	 wanted_at };

/*
 * The last byte before `at` that is not white space, if it is `byte`; otherwise
 * NULL. `at` may be NULL.
 */
static const char *back_to(struct str text, const char *at, char byte)
{
	while (at && at > text.ptr && is_space(at[-1]))
		at--;
	return at && at > text.ptr && at[-1] == byte ? at - 1 : NULL;
}

/* Terraform starts an item with one of the first two members of its shape. */
static bool starts_item(struct cursor c, const struct json_shape *item)
{
	consume_while(&c, is_space);
	if (!consume(&c, "\""))
		return false;
	for (size_t i = 0; i < 2 && i < item->count; i++) {
		struct cursor name = c;

		if (consume(&name, item->known[i].name.ptr) &&
		    consume(&name, "\""))
			return true;
	}
	return false;
}

/*
 * Guess at a seam near the middle of `text`, without parsing what comes before:
 * look for `}, {` followed by a likely first member, as in `}, {"mode"`. Only a
 * parser that arrives there can tell whether it really is a seam.
 */
static bool seam_guess(struct str text, const struct json_shape *shape,
		       struct seam *seam)
{
	const char *at = text.ptr + text.len / 2, *limit = at + text.len / 4;

	for (; (at = memchr(at, '{', (size_t)(limit - at))); at++) {
		const char *close = back_to(text, back_to(text, at, ','), '}');

		for (uint32_t id = 0; close && id < shape->count; id++) {
			if (shape->known[id].list &&
			    starts_item(
				    (struct cursor){ at + 1, str_end(text) },
				    shape->known[id].inner)) {
				*seam = (struct seam){ close + 1, at, id };
				return true;
			}
		}
	}
	return false;
}

static void *outline_second_half(void *context)
{
	struct second_half *half = context;

	json_scan_part(half->text, 2, (struct json_shortcut){ 0 }, &visitor,
		       &half->outliner, &half->ignored);
	return NULL;
}

static void release_second_half(void *object)
{
	arena_release(&((struct second_half *)object)->arena);
}

/* NULL if the text is small, or has no likely place to split it. */
static struct second_half *start_second_half(struct arena *arena,
					     struct str text,
					     const struct json_shape *shape)
{
	struct second_half *half;
	struct seam seam;

	if (text.len < WORTH_A_TASK || !seam_guess(text, shape, &seam))
		return NULL;
	half = NEW(arena, struct second_half, 1);
	half->seam = seam;
	half->text = str_between(seam.start, str_end(text));
	half->ignored.arena = half->outliner.arena = &half->arena;
	half->outliner.err = &half->ignored;
	half->shape = shape->known[seam.id].inner;
	enter(&half->outliner, half->shape, "[", seam.id);
	arena_defer(arena, release_second_half, half);
	task_start(&half->task, outline_second_half, half);
	return half;
}

/*
 * Called when the first thread reaches the seam. The guess was right only if an
 * item of the expected list has just ended there. Then adopt the second
 * thread's outlines, and resume at the end of the list. Otherwise resume at the
 * seam.
 */
static const char *take_second_half(void *context)
{
	struct outliner *o = context;
	struct second_half *half = o->second_half;
	const struct outliner *other = &half->outliner;

	if (o->frames.count != 3 || !top(o)->list ||
	    top(o)->shape != half->shape ||
	    o->children.count == top(o)->first_child ||
	    str_end(o->children.items[o->children.count - 1].text) !=
		    half->seam.end)
		return half->seam.end;
	task_wait(&half->task);
	if (!other->list_end)
		return half->seam.end;
	VEC_EACH_PTR (const struct outline *outline, other->children)
		VEC_ADD(&o->stacks, o->children, *outline);
	return other->list_end;
}

int outline_read(struct arena *arena, struct str text,
		 const struct json_shape *shape, struct outline *all,
		 struct error *err)
{
	struct second_half *half = start_second_half(arena, text, shape);
	struct outliner o = { .arena = arena, .err = err, .second_half = half };
	struct json_shortcut shortcut = { half ? half->seam.end : NULL,
					  take_second_half };
	int status;

	enter(&o, shape, "[", JSON_UNKNOWN);
	status = json_scan_part(text, 0, shortcut, &visitor, &o, err);
	*all = status < 0 ? (struct outline){ 0 } : finish(&o, top(&o), text);
	arena_release(&o.stacks);
	if (half) {
		task_wait(&half->task);
		arena_release(&half->outliner.stacks);
	}
	return status;
}

struct str field_name(const struct outline *outline,
		      const struct outline_field *field)
{
	struct str name = { outline->text.ptr + field->name,
			    field->value - field->name };

	while (name.ptr[name.len - 1] != '"')
		name.len--;
	return name;
}

struct str outline_get(const struct outline *outline, uint32_t id)
{
	for (size_t i = outline ? outline->field_count : 0; i-- > 0;)
		if (outline->fields[i].id == id)
			return field_value(outline, &outline->fields[i]);
	return NO_STR;
}

const struct outline *outline_child(const struct outline *outline, uint32_t id)
{
	for (size_t i = 0; outline && i < outline->child_count; i++)
		if (outline->children[i].id == id)
			return &outline->children[i];
	return NULL;
}

const struct outline *outline_list(const struct outline *outline, uint32_t id,
				   size_t *count)
{
	const struct outline *first = outline_child(outline, id);

	*count = 0;
	while (first &&
	       first + *count < outline->children + outline->child_count &&
	       first[*count].id == id)
		++*count;
	return first;
}
