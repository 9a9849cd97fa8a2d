#include "convert/argument.h"

#define MAX_SUBSTITUTIONS 200

/* The module that some code is in, and the way back to the counted block. */
struct frame {
	const struct folder *folder;
	const struct declaration
		*call; /* NULL in the counted block's own folder */
	const struct frame *outer;
	int64_t index; /* in a module, what count.index is there */
};

struct digger {
	struct buf *out;
	const struct census *census;
	const struct counting *counting;
	const struct frame *frame;
	size_t substitutions;
	struct error *err;
};

struct way {
	const struct path_step *steps;
	size_t count;
};

static struct way way_after(struct way way, size_t steps)
{
	return (struct way){ way.steps + steps, way.count - steps };
}

/* The attribute that the way leads to, through nested blocks; NULL if none is set. */
static const struct hcl *find_argument(const struct hcl *block, struct way *way)
{
	while (block && way->count) {
		const struct hcl *attribute =
			hcl_find(block, HCL_ATTRIBUTE, way->steps->name);
		struct str name = way->steps->name;
		int64_t position = way->count > 1 ? way->steps[1].index : -1;

		*way = way_after(*way, !attribute && position >= 0 ? 2 : 1);
		if (attribute)
			return attribute->child;
		for (block = block->child; block; block = block->next)
			if (block->kind == HCL_BLOCK &&
			    str_equal(block->name, name) && position-- <= 0)
				break;
	}
	return NULL;
}

/* 1 and the value if the object has that key, 0 if it has not, -1 if there is no telling. */
static int look_in(struct arena *arena, const struct hcl *object,
		   struct str name, const struct hcl **value)
{
	int found = 0;

	if (object->kind != HCL_OBJECT)
		return -1;
	for (const struct hcl *item = object->child; item; item = item->next) {
		struct str key = literal_text(arena, item->child);

		if (!key.ptr) {
			found = -1;
		} else if (str_equal(key, name)) {
			found = 1;
			*value = item->child->next;
		}
	}
	return found;
}

/* A later argument of merge() that cannot be seen into may override the key. */
static const struct hcl *step_into(struct arena *arena, const struct hcl *node,
				   const struct path_step *step)
{
	const struct hcl *value = NULL;

	if (node->kind == HCL_TUPLE)
		return step->index >= 0 ? hcl_child(node, (size_t)step->index)
					: NULL;
	if (!hcl_is(node, HCL_CALL, "merge"))
		return look_in(arena, node, step->name, &value) > 0 ? value
								    : NULL;
	for (const struct hcl *argument = node->child; argument;
	     argument = argument->next)
		if (look_in(arena, hcl_bare(argument), step->name, &value) < 0)
			value = NULL;
	return value;
}

/* In a module, what a variable or a local stands for. This may move `*frame` outwards. */
static const struct hcl *meaning_of(const struct frame **frame,
				    const struct hcl *node)
{
	const struct declaration *declaration =
		(*frame)->call ? mentioned((*frame)->folder, node) : NULL;
	const struct hcl *argument;

	if (!declaration || declaration->kind != DECLARED_VARIABLE)
		return local_value(declaration);
	argument = hcl_find((*frame)->call->node, HCL_ATTRIBUTE,
			    declaration->name);
	if (!argument)
		return hcl_value(declaration->node, "default");
	*frame = (*frame)->outer;
	return argument->child;
}

static void write_value(struct digger *d, const struct frame *frame,
			const struct hcl *node, struct way way,
			bool as_operand);

/* A key that reads a follower would be a cycle, so it takes the follower's own expression. */
static bool write_of_follower(struct digger *d, const struct hcl *node)
{
	struct arena *arena = d->out->arena;
	VEC(struct path_step) steps = { 0 };
	const struct hcl *inner = node, *head, *value;
	const struct declaration *block;
	const struct counting *other;
	struct way way;

	while (inner->kind == HCL_MEMBER)
		inner = inner->child;
	block = block_indexed(d->frame->folder, inner, &head);
	other = block && block->kind == DECLARED_RESOURCE
			? counting_of(d->census, block)
			: NULL;
	if (!other || other == d->counting ||
	    other->kind != d->counting->kind ||
	    !str_equal(other->identity, d->counting->identity))
		return false;
	for (const struct hcl *step = head->parent;
	     head != first_list_indexed(inner) && step != inner &&
	     step->kind == HCL_MEMBER;
	     step = step->parent)
		VEC_ADD(arena, steps,
			(struct path_step){ STEP_DOTTED, step->name, -1 });
	for (const struct hcl *step = inner; step != node; step = step->parent)
		VEC_ADD(arena, steps,
			(struct path_step){ STEP_DOTTED, step->parent->name,
					    -1 });
	way = (struct way){ steps.items, steps.count };
	value = find_argument(block->node, &way);
	if (value)
		write_value(d, d->frame, value, way, true);
	return value != NULL;
}

static bool replaces(struct hcl_writer *writer, const struct hcl *node)
{
	static const char *const everywhere[] = { "true", "false", "null",
						  "terraform", NULL };
	struct digger *d = writer->context;
	const struct frame *frame = d->frame;
	const struct hcl *meaning = meaning_of(&frame, node);

	if (node->kind == HCL_HEREDOC)
		refuse_at(
			d->err, node,
			"a heredoc cannot be made a key; choose another attribute, or give --keys");
	if (error_status(d->err) < 0)
		return true;
	if (!d->frame->call)
		return write_of_follower(d, node);
	if (meaning)
		write_value(d, frame, meaning, (struct way){ 0 }, true);
	else if (hcl_is_pair(node, "count", "index"))
		buf_add_int(d->out, d->frame->index);
	else if (node->kind == HCL_NAME && !str_among(node->name, everywhere) &&
		 !hcl_binding(node, node->name))
		refuse_at(
			d->err, node,
			"the key would need %.*s, which the module's caller cannot see; choose another attribute, or give --keys",
			STR_ARG(node->parent->kind == HCL_MEMBER
					? node->parent->text
					: node->text));
	else
		return false;
	return true;
}

static void write_steps(struct buf *out, struct way way)
{
	for (size_t i = 0; i < way.count; i++) {
		const struct path_step *step = &way.steps[i];

		if (step->index >= 0) {
			buf_printf(out, "[%lld]", (long long)step->index);
		} else if (step->spelling == STEP_DOTTED &&
			   is_letter(*step->name.ptr)) {
			buf_printf(out, ".%.*s", STR_ARG(step->name));
		} else {
			buf_putc(out, '[');
			hcl_quote(out, step->name);
			buf_putc(out, ']');
		}
	}
}

static void write_value(struct digger *d, const struct frame *frame,
			const struct hcl *node, struct way way, bool as_operand)
{
	const struct frame *outer = d->frame;
	struct hcl_writer writer = { d->out, HCL_ON_ONE_LINE, replaces, d };

	for (const struct hcl *inner = node; inner;) {
		node = hcl_bare(inner);
		if (++d->substitutions > MAX_SUBSTITUTIONS) {
			refuse_at(
				d->err, node,
				"the key is built from too many parts to write out; give --keys");
			return;
		}
		inner = way.count ? step_into(d->out->arena, node, way.steps)
				  : NULL;
		if (inner)
			way = way_after(way, 1);
		else
			inner = meaning_of(&frame, node);
	}
	d->frame = frame;
	(as_operand || way.count ? hcl_write_operand : hcl_write)(&writer,
								  node);
	write_steps(d->out, way);
	d->frame = outer;
}

/* The state may then hold a value that the code no longer gives. */
static const struct hcl *ignoring(const struct hcl *block,
				  const struct path *path)
{
	const struct hcl *list = hcl_value(
		hcl_find(block, HCL_BLOCK, STR("lifecycle")), "ignore_changes");

	if (hcl_is(list, HCL_NAME, "all"))
		return list;
	for (const struct hcl *item = hcl_child(list, 0); item;
	     item = item->next) {
		const struct hcl *node = item;
		bool leads_there = true;
		size_t depth = 0;

		for (const struct hcl *inner = item;
		     inner->kind == HCL_MEMBER || inner->kind == HCL_INDEX;
		     inner = inner->child)
			depth++;
		for (depth++; depth-- > 0; node = node->child) {
			const struct hcl *name = node->kind == HCL_INDEX
							 ? node->child->next
							 : node;
			struct str text =
				name->kind == HCL_QUOTED && name->child
					? name->child->text
				: name->name.ptr ? name->name
						 : name->text;

			leads_there &= depth >= path->count ||
				       str_equal(text, path->steps[depth].name);
		}
		if (leads_there)
			return item;
	}
	return NULL;
}

static const struct declaration *enter_call(struct digger *d,
					    const struct declaration *call,
					    const char *inner, struct key key)
{
	const struct declaration *found =
		call->called ? folder_find(call->called, str_from(inner))
			     : NULL;
	struct frame *frame = NEW(d->out->arena, struct frame, 1);

	if (!call->called)
		refuse_at(
			d->err, call->node,
			"the code of %s is not here to read the key from; give --keys",
			call->spelling);
	else if (!found)
		refuse_at(d->err, call->node,
			  "%s has no %s; name a resource inside it",
			  call->spelling, inner);
	*frame = (struct frame){ call->called, call, d->frame,
				 key.kind == KEY_INT ? key.index : 0 };
	d->frame = frame;
	return found;
}

static const struct declaration *block_inside(struct digger *d,
					      const struct addr *inner)
{
	const struct declaration *block = d->counting->block;
	struct arena *arena = d->out->arena;

	for (size_t i = 0; block && i < inner->module->depth; i++)
		block = enter_call(
			d, block,
			arena_printf(arena, "module.%.*s",
				     STR_ARG(inner->module->steps[i].name)),
			inner->module->steps[i].key);
	return block ? enter_call(d, block,
				  arena_printf(arena, "%s%.*s.%.*s",
					       inner->mode == MODE_DATA
						       ? "data."
						       : "",
					       STR_ARG(inner->type),
					       STR_ARG(inner->name)),
				  inner->key)
		     : NULL;
}

int write_argument(struct buf *out, const struct census *census,
		   const struct counting *counting,
		   const struct subject_path *path, struct error *err)
{
	const struct declaration *block = counting->block;
	struct frame own = { .folder = block->folder };
	struct digger d = { out, census, counting, &own, .err = err };
	struct way way = { path->attribute.steps, path->attribute.count };
	const struct hcl *value;

	if (block->kind == DECLARED_CALL)
		block = block_inside(&d, &path->inner);
	if (!block)
		return -1;
	value = find_argument(block->node, &way);
	if (!value)
		return refuse_at(
			err, block->node,
			"%s does not set %.*s, so the code cannot give that key; "
			"choose an argument that it sets, or give --keys",
			block->spelling, STR_ARG(path->text));
	if (ignoring(block->node, &path->attribute))
		return refuse_at(
			err, ignoring(block->node, &path->attribute),
			"%.*s is under ignore_changes, so the state and the code may disagree on the key; "
			"choose another attribute, or give --keys",
			STR_ARG(path->text));
	write_value(&d, d.frame, value, way, false);
	return error_status(err);
}
