/* The addresses of subjects, and the paths from a subject to its attributes. */

#include "state/subject.h"

#include "base/unicode.h"
#include "base/vec.h"

struct addr subject_addr(struct subject subject)
{
	return subject.instance ? instance_addr(subject.instance)
				: addr_of_module(subject.module->path);
}

const char *subject_text(struct arena *arena, struct subject subject)
{
	struct addr addr = subject_addr(subject);

	return addr_text(arena, &addr);
}

bool subjects_are_siblings(struct subject a, struct subject b)
{
	if (a.instance || b.instance)
		return a.instance && b.instance &&
		       a.instance->resource == b.instance->resource;
	return a.module->parent == b.module->parent &&
	       module_same_call(a.module->path, b.module->path);
}

size_t subject_count(const struct state *state, bool modules)
{
	return modules ? state->module_count - 1 : state->instance_count;
}

struct subject subject_at(const struct state *state, bool modules, size_t i)
{
	if (modules)
		return (struct subject){ NULL, state->modules[i + 1] };
	return subject_of_instance(&state->instances[i]);
}

/* Take the first step off `rest`, if it is a name after a dot. */
static struct str take_name(struct path *rest)
{
	if (!rest->count || rest->steps->spelling != STEP_DOTTED)
		return NO_STR;
	rest->count--;
	return rest->steps++->name;
}

/* Take a step such as [0] or ["a"] off `rest`, unless it is the last step. */
static struct key take_key(struct arena *arena, struct path *rest)
{
	const struct path_step *step = rest->steps;

	if (rest->count < 2 || step->spelling == STEP_DOTTED)
		return NO_KEY;
	rest->count--;
	rest->steps++;
	return step->spelling == STEP_INDEX
		       ? INT_KEY(step->index)
		       : STRING_KEY(unicode_nfc(arena, step->name));
}

int subject_path_from(struct arena *arena, const struct path *path,
		      bool modules, struct subject_path *result,
		      struct error *err)
{
	struct addr *inner = &result->inner;
	struct path *rest = &result->attribute;
	VEC(struct step) steps = { 0 };

	*result =
		(struct subject_path){ .text = path->text, .attribute = *path };
	if (!modules)
		return 0;
	while (str_is(inner->type = take_name(rest), "module")) {
		struct step step = { .name = take_name(rest) };

		step.key = take_key(arena, rest);
		VEC_ADD(arena, steps, step);
	}
	inner->module = module_make(arena, steps.items, steps.count);
	inner->mode = str_is(inner->type, "data") ? MODE_DATA : MODE_MANAGED;
	if (inner->mode == MODE_DATA)
		inner->type = take_name(rest);
	inner->name = take_name(rest);
	inner->key = take_key(arena, rest);
	if (!inner->name.ptr || !rest->count)
		return error_at(err, path->text.ptr,
				"for a module, a path starts with a resource "
				"inside it, as in aws_sqs_queue.jobs.name");
	return 0;
}

/* The instance at `addr`, which is relative to `module`; or NULL. */
static const struct instance *find_inner(struct arena *scratch,
					 const struct state *state,
					 const struct state_module *module,
					 struct addr addr)
{
	const struct resource *resource;

	addr = addr_within(scratch, module->path, addr);
	resource = state_find_resource(state, &addr);
	if (resource && resource->instance_count == 1 &&
	    addr.key.kind == KEY_NONE)
		return resource->instances;
	return resource_find_instance(resource, addr.key);
}

int subject_attribute(struct arena *scratch, const struct state *state,
		      struct subject subject, const struct subject_path *path,
		      attribute_getter *get, struct str *text,
		      struct error *err)
{
	static const char *const reasons[] = {
		[LOOKUP_MISSING] = "is missing; choose an attribute that every "
				   "instance has",
		[LOOKUP_NULL] = "is null; choose an attribute that every "
				"instance has set",
		[LOOKUP_NOT_SCALAR] = "is a list or a map, not a scalar; name "
				      "one value inside it",
		[LOOKUP_SECRET] = "is sensitive, and an address is shown to "
				  "everyone; choose another attribute",
	};
	const struct instance *instance = subject.instance;
	enum lookup found = LOOKUP_MISSING;

	if (!instance)
		instance =
			find_inner(scratch, state, subject.module, path->inner);
	if (instance)
		found = get(scratch, state, instance->objects[0],
			    &path->attribute, text);
	if (found == LOOKUP_FOUND)
		return 0;
	return error_refuse(err, "%s: %.*s %s",
			    subject_text(err->arena, subject),
			    STR_ARG(path->text), reasons[found]);
}

#define ERRORS_WITH_SUGGESTIONS 3

/*
 * The nearest address is the one with the least edit distance, and has keys
 * only if `wanted` ends in one. An address that ends with `wanted` scores
 * better than any misspelling.
 */
const char *suggest_address(const struct error *err, const struct state *state,
			    struct str wanted, bool modules)
{
	struct arena *arena = err->arena;
	struct buf text = { .arena = arena }, best = { .arena = arena };
	bool keyed = str_ends(wanted, STR("]")) && !str_ends(wanted, STR("*]"));
	size_t least = SIZE_MAX;

	if (err->errors.count >= ERRORS_WITH_SUGGESTIONS)
		return "";
	modules = modules && subject_count(state, true);
	for (size_t i = 0; i < subject_count(state, modules); i++) {
		struct subject subject = subject_at(state, modules, i);
		struct addr addr = subject_addr(subject);
		size_t score;

		if (!keyed && i &&
		    subjects_are_siblings(subject,
					  subject_at(state, modules, i - 1)))
			continue;
		text.len = 0;
		if (keyed)
			addr_format(&text, &addr);
		else
			addr_format_config(&text, &addr);
		/* Leaving out the module is the commonest slip. */
		score = str_ends(buf_str(&text), wanted)
				? 1
				: 2 * str_distance(wanted, buf_str(&text),
						   least / 2 + least % 2);
		if (score < least) {
			least = score;
			best.len = 0;
			if (score)
				buf_add(&best, buf_str(&text));
			else
				addr_format(&best, &addr);
		}
	}
	if (!best.len)
		return " (it has no instances)";
	return arena_printf(arena, " (the nearest is %s)", buf_cstr(&best));
}
