/*
 * Turns the user's rules into requests: finds the blocks that each rule
 * selects, and tells from the two addresses which kind of edit is meant. For
 * request.h and mv.h.
 */

#include "refactor/mv/request.h"

#include "addr/parse.h"

/*
 * A request for each declaration under each of its addresses, with only
 * `block`, `path` and `from` set.
 */
static struct mv_requests all_places(struct arena *arena,
				     const struct config *config)
{
	struct mv_requests places = { 0 };

	VEC_EACH (const struct folder *folder, config->folders)
		VEC_EACH_PTR (const struct call_path *path, folder->paths) {
			if (path->root != config_home(config))
				continue;
			VEC_EACH (const struct declaration *block,
				  folder->declarations) {
				struct addr addr = declaration_addr(
					arena, block, path->module);

				VEC_ADD(arena, places,
					(struct mv_request){
						.block = block, path, addr });
			}
		}
	return places;
}

static const char *as_resource(struct arena *arena, const char *address)
{
	struct str rest = str_from(address);

	while (str_starts(rest, STR("module."))) {
		str_cut(&rest, '.');
		str_cut(&rest, '.');
	}
	if (!str_starts(rest, STR("var.")) && !str_starts(rest, STR("local.")))
		return address;
	return arena_printf(arena, "%.*sresource.%s", (int)(rest.ptr - address),
			    address, rest.ptr);
}

void mv_allow_reserved(struct arena *arena, struct rule_text *text)
{
	if (!text->selector_is_regex)
		text->selector = as_resource(arena, text->selector);
	if (text->to)
		text->to = as_resource(arena, text->to);
}

void mv_list(struct buf *out, const struct config *config)
{
	struct mv_requests places = all_places(out->arena, config);

	VEC_EACH_PTR (const struct mv_request *place, places)
		buf_printf(out, "%s\n", addr_text(out->arena, &place->from));
}

/*
 * A wildcard for the type stands for resources, and not for var, local or
 * output.
 */
static bool selects(struct arena *arena, const struct selector *keyless,
		    const struct mv_request *place, struct captures *captures)
{
	return (place->block->kind <= DECLARED_CALL ||
		(!keyless->regex &&
		 str_equal(keyless->pattern.type, place->from.type))) &&
	       selector_match(keyless, arena, &place->from, captures,
			      NO_ERRORS(arena)) > 0;
}

bool mv_takes(struct arena *arena, const struct config *config,
	      struct rule *const *rules, size_t count)
{
	struct mv_requests places = { 0 };
	struct selector keyless;

	for (size_t i = 0; i < count; i++)
		if (rules[i]->to)
			return true;
	if (count == 1 && rules[0]->by) {
		keyless = selector_without_keys(arena, &rules[0]->selector);
		places = all_places(arena, config);
	}
	VEC_EACH_PTR (const struct mv_request *place, places)
		if (selects(arena, &keyless, place, NULL))
			return hcl_value(place->block->node, "for_each") !=
			       NULL;
	return false;
}

/* Refuse a path through a call whose code is elsewhere. */
static int check_local(struct mover *m, const struct module *module)
{
	const struct folder *folder = config_home(m->config);

	for (size_t i = 0; folder && i < module->depth; i++) {
		const struct declaration *call = folder_named(
			m->arena, folder, STR("module"), module->steps[i].name);

		if (call && !call->called)
			return refuse_at(
				m->err, call->node,
				"the source of %s is not a local path, so its code is not here to edit; edit it where it is kept, and move the state with tfstate-migrate",
				call->spelling);
		folder = call ? call->called : NULL;
	}
	return 0;
}

static int refuse_unknown(struct mover *m, const struct mv_requests *places,
			  const struct selector *selector)
{
	const char *nearest = NULL;
	const char *wanted =
		selector->regex ? selector->text.ptr
				: addr_block_text(m->arena, &selector->pattern);
	size_t least = SIZE_MAX;

	if (!selector->regex &&
	    check_local(m, addr_home(m->arena, &selector->pattern)) < 0)
		return -1;
	VEC_EACH_PTR (const struct mv_request *place, *places) {
		const char *text = addr_text(m->arena, &place->from);
		/* Leaving out the module is the commonest slip. */
		size_t distance = str_ends(str_from(text), str_from(wanted))
					  ? 0
					  : str_distance(str_from(wanted),
							 str_from(text), least);

		if (distance < least) {
			least = distance;
			nearest = text;
		}
	}
	return error_refuse(m->err, "'%s' names nothing in the code%s%s",
			    wanted, nearest ? "; the nearest is " : "",
			    nearest ? nearest : "");
}

static int check_keys_of_path(struct mover *m, const struct addr *addr)
{
	const struct module *home = addr_home(m->arena, addr);

	for (size_t i = 0; i < home->depth; i++)
		if (home->steps[i].key.kind != KEY_NONE)
			return error_at(
				m->err, NULL,
				"all instances of module.%.*s have one code; leave its key out of the address",
				STR_ARG(home->steps[i].name));
	if (addr_last_key(addr).kind == KEY_ANY)
		return error_at(
			m->err, NULL,
			"a block moves with all its instances; leave [*] out of the address");
	return 0;
}

/*
 * Set `request->to` from --to. Without that, the target is the block itself for
 * --by, and otherwise the root module.
 */
static int render_target(struct mover *m, struct mv_request *request,
			 const struct captures *captures)
{
	const struct key_template *template = request->rule->to;
	struct state_module module = { .path = request->from.module };
	struct bindings bindings = { .subject = { .module = &module },
				     .captures = captures };
	struct error fault = { .arena = m->arena };
	struct buf text = { .arena = m->arena };

	request->to = request->rule->by ? request->from
					: addr_of_module(&root_module);
	if (!template)
		return 0;
	if (template->kinds & ~(1U << PART_TEXT | 1U << PART_CAPTURE))
		return error_at(
			m->err, NULL,
			"a block has no attributes or key to fill into '%.*s'; use only what wildcards caught, such as {1}",
			STR_ARG(template->text));
	if (template_render(template, &bindings, &text, m->err) < 0)
		return -1;
	if (addr_parse(m->arena, buf_str(&text), &request->to, &fault) < 0)
		return error_refuse(m->err,
				    "'%.*s' makes no address for %s: %s",
				    STR_ARG(template->text),
				    addr_text(m->arena, &request->from),
				    fault.errors.kept[0].text);
	return check_keys_of_path(m, &request->to);
}

/*
 * For a request within one module, the keys of the two addresses decide the
 * kind. See enum request_kind.
 */
static int classify_keys(struct mover *m, struct mv_request *request)
{
	struct key from = addr_last_key(&request->from),
		   to = addr_last_key(&request->to);
	bool is_same = addr_same_block(&request->from, &request->to);

	if (request->rule->by ||
	    (is_same && from.kind == KEY_STRING && to.kind == KEY_STRING &&
	     !key_equal(from, to)))
		request->kind = REQUEST_KEY;
	else if (from.kind == KEY_NONE &&
		 (to.kind == KEY_STRING ||
		  (to.kind == KEY_NONE && m->options.folds)))
		request->kind = REQUEST_FOLD;
	else if (key_equal(from.kind ? from : to, INT_KEY(0)) &&
		 !(from.kind && to.kind))
		request->kind = REQUEST_TOGGLE;
	else if (!from.kind && !to.kind && !is_same)
		request->kind = REQUEST_RENAME;
	else
		return refuse_at(
			m->err, request->block->node,
			addr_equal(&request->from, &request->to)
				? "%s is %s already; name another target"
				: "no edit of the code turns %s into %s; rename the whole block, change one of its keys, or convert its count with 'tfrekey' and no command",
			addr_text(m->arena, &request->from),
			addr_text(m->arena, &request->to));
	if (request->kind == REQUEST_RENAME ||
	    request->block->kind <= DECLARED_CALL)
		return 0;
	return refuse_at(m->err, request->block->node,
			 "%s has no instances; give addresses without keys",
			 declaration_name(request->block));
}

/*
 * Decide the kind of a request. A module as the target of a resource, or of
 * several blocks, acts as a directory does for mv(1): aws_vpc.main to
 * module.net means module.net.aws_vpc.main.
 */
static int classify(struct mover *m, struct mv_request *request,
		    bool is_one_of_several)
{
	const struct module *home = request->path->module;
	struct addr *from = &request->from, *to = &request->to;
	bool is_call = from->mode == MODE_MODULE,
	     is_parent =
		     to->mode == MODE_MODULE && module_equal(to->module, home);

	if (is_call && is_parent && !addr_last_key(from).kind) {
		request->kind = REQUEST_DISSOLVE;
		return 0;
	}
	if (to->mode == MODE_MODULE && !m->options.folds &&
	    (!is_call || !to->module->depth ||
	     (is_one_of_several && !addr_last_key(to).kind)))
		*to = addr_within(
			m->arena, to->module,
			addr_from_depth(m->arena, *from, home->depth));
	if (from->mode != to->mode || (!is_call && changes_type(from, to)))
		return refuse_at(
			m->err, request->block->node,
			"%s cannot become %s, which is of another type; change the code by hand, and move the state with 'tfstate-migrate --retype'",
			addr_text(m->arena, from), addr_text(m->arena, to));
	if (check_keys_of_path(m, to) < 0 ||
	    check_local(m, addr_home(m->arena, to)) < 0)
		return -1;
	if (module_equal(addr_home(m->arena, to), home))
		return classify_keys(m, request);
	request->kind = REQUEST_ACROSS;
	if (request->block->kind > DECLARED_CALL &&
	    request->block->kind != DECLARED_LOCAL)
		return refuse_at(
			m->err, request->block->node,
			"%s belongs to its module; move the blocks, and variables and outputs follow",
			declaration_name(request->block));
	if (addr_last_key(from).kind || addr_last_key(to).kind ||
	    m->options.folds)
		return refuse_at(
			m->err, request->block->node,
			"%s cannot change its module and its keys at once; move the whole block, and then change it there",
			request->block->spelling);
	if (is_call && module_contains(from->module, to->module))
		return refuse_at(
			m->err, request->block->node,
			"%s cannot go into itself; name another target",
			request->block->spelling);
	return 0;
}

static int read_rule(struct mover *m, const struct mv_requests *places,
		     const struct rule *rule)
{
	const struct selector *selector = &rule->selector;
	struct selector keyless = selector_without_keys(m->arena, selector);
	size_t first = m->requests.count;
	struct captures captures;

	if (m->options.needs_targets && !rule->to && !rule->by)
		return error_at(
			m->err, NULL,
			"%s converts a count, and others move blocks; give each kind a command of its own",
			rule->origin);
	if (rule->has_keys || rule->like || rule->shift ||
	    (rule->by && rule->to))
		return error_at(
			m->err, NULL,
			"%s both moves a block and makes its keys; do one, and then the other",
			rule->origin);
	if (!selector->regex && check_keys_of_path(m, &selector->pattern) < 0)
		return -1;
	VEC_EACH (struct mv_request request, *places) {
		if (!selects(m->arena, &keyless, &request, &captures))
			continue;
		request.rule = rule;
		if (!selector->regex)
			request.from = addr_with_last_key(
				m->arena, &request.from,
				addr_last_key(&selector->pattern));
		if (render_target(m, &request, &captures) < 0)
			return -1;
		VEC_ADD(m->arena, m->requests, request);
	}
	return first < m->requests.count ? 0
					 : refuse_unknown(m, places, selector);
}

int requests_select(struct mover *m, struct rule *const *rules, size_t count)
{
	struct mv_requests places = all_places(m->arena, m->config);

	for (size_t i = 0; i < count; i++)
		read_rule(m, &places, rules[i]);
	return error_status(m->err);
}

/*
 * A request's target in a form that is the same whichever call leads to its
 * folder.
 */
static const char *effect_of(struct arena *arena,
			     const struct mv_request *request)
{
	struct addr to = addr_from_depth(
		arena, request->to,
		request->kind == REQUEST_ACROSS ? 0
						: request->path->module->depth);

	return addr_text(arena, &to);
}

/*
 * A wildcard may reach one block through several calls, so keep one request for
 * each. Refuse a block with two targets, and two blocks with one.
 */
static int drop_repetitions(struct mover *m)
{
	struct map sources = { .arena = m->arena },
		   targets = { .arena = m->arena };
	size_t kept = 0;

	VEC_EACH_PTR (const struct mv_request *next, m->requests) {
		struct mv_request *request = &m->requests.items[kept];
		void **source, **target;
		struct buf name = { .arena = m->arena };

		*request = *next;
		buf_add(&name, BYTES_OF(request->block));
		key_format(&name, request->kind == REQUEST_KEY
					  ? addr_last_key(&request->from)
					  : NO_KEY);
		source = map_at(&sources, buf_str(&name));
		target = map_at(&targets, addr_str(m->arena, &request->to));
		if (*source && strcmp(effect_of(m->arena, *source),
				      effect_of(m->arena, request)) != 0)
			return refuse_at(m->err, request->block->node,
					 "%s is given two targets; keep one",
					 declaration_name(request->block));
		if (*source)
			continue;
		if (*target && request->kind != REQUEST_DISSOLVE &&
		    !m->options.folds)
			return refuse_at(
				m->err, request->block->node,
				"both this and the block at %s would become %s; give several blocks a module as their target, or use 'tfrekey fold'",
				hcl_place(m->arena,
					  ((struct mv_request *)*target)
						  ->block->node),
				addr_text(m->arena, &request->to));
		*source = *target = request;
		kept++;
	}
	m->requests.count = kept;
	return 0;
}

/* Add the request for each other folder that has the file of `node`. */
static void add_linked(struct mover *m, struct map *seen,
		       struct mv_request request, const struct hcl *node)
{
	const struct source *source = source_of_node(node);
	const char *spelling = request.block->spelling;

	for (const struct source *linked = source ? source->next_link : NULL;
	     linked != source; linked = linked->next_link) {
		request.block = folder_find(linked->folder, str_from(spelling));
		if (request.block && map_add(seen, BYTES_OF(request.block)))
			VEC_ADD(m->arena, m->requests, request);
	}
}

static void add_all_linked(struct mover *m)
{
	struct map seen = { .arena = m->arena };

	VEC_EACH_PTR (const struct mv_request *request, m->requests)
		map_add(&seen, BYTES_OF(request->block));
	VEC_EACH (struct mv_request request, m->requests) {
		if (request.kind != REQUEST_RENAME &&
		    request.kind != REQUEST_TOGGLE)
			continue;
		add_linked(m, &seen, request, request.block->node);
		VEC_EACH_PTR (const struct reference *reference,
			      request.block->references)
			if (reference->folder == request.block->folder)
				add_linked(m, &seen, request, reference->node);
	}
}

int requests_classify(struct mover *m)
{
	struct map counts = { .arena = m->arena }; /* by target */

	VEC_EACH_PTR (const struct mv_request *request, m->requests)
		++*MAP_ENSURE(&counts, addr_str(m->arena, &request->to),
			      size_t);
	VEC_EACH_PTR (struct mv_request *request, m->requests) {
		const size_t *count =
			map_get(&counts, addr_str(m->arena, &request->to));

		if (classify(m, request, *count > 1) < 0)
			return -1;
	}
	if (drop_repetitions(m) < 0)
		return -1;
	add_all_linked(m);
	return 0;
}
