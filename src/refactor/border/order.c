/*
 * Rewrites depends_on so that blocks keep their order. A plan would not show a
 * lost dependency. For crossing.h.
 */

#include "refactor/border/roots.h"

struct orderer {
	struct crossing *x;
	struct map upstream;	  /* the items that the module will depend on */
	struct strings call_deps; /* for the depends_on of a new call */
	/*
	 * Set if a moving item is a data source, or a call that may have one.
	 */
	bool has_data;
	/* The block whose depends_on is being made, and the items so far. */
	const struct hcl *user;
	struct strings texts;
};

static void depend_on(struct orderer *o, const char *text)
{
	strings_add(o->x->arena, &o->texts, text);
}

/* Find all that the call and the moving items depend on, directly or not. */
static void mark_upstream(struct orderer *o)
{
	struct crossing *x = o->x;
	struct nodes left = { 0 };

	VEC_ADD(x->arena, left, x->call->node);
	VEC_EACH (struct moving_item *moving, x->moving) {
		const struct declaration *declaration = moving->declaration;

		VEC_ADD(x->arena, left, moving->item);
		o->has_data |= declaration->kind == DECLARED_DATA ||
			       declaration->kind == DECLARED_CALL;
	}
	while (left.count) {
		const struct hcl *item = left.items[--left.count];

		for (const struct hcl *node =
			     map_add(&o->upstream, BYTES_OF(item)) ? item
								   : NULL;
		     node; node = hcl_next(node, item, true))
			if (referenced(x->from, node))
				VEC_ADD(x->arena, left,
					referenced(x->from, node)->node);
	}
}

static bool is_in_module(void *context, const struct hcl *node)
{
	const struct crossing *x = context;
	const struct declaration *declaration = referenced(x->from, node);

	return declaration &&
	       (declaration == x->call || moving_at(x, declaration->node));
}

/*
 * Add a dependency on a block that ends up in the other module. People would
 * write depends_on = [module.m], or put a depends_on on the call. Both keep the
 * order and add a little, so use them unless that makes a cycle or defers a
 * data source. Otherwise depend on a port that carries the block.
 */
static void add_across(struct orderer *o, struct site site,
		       const struct declaration *declaration,
		       const struct hcl *reference)
{
	struct crossing *x = o->x;
	const struct moving_item *moving = moving_at(x, declaration->node);
	struct ports *ports = &x->ports[side_of(x, site.target)];
	struct port *port = map_get(&ports->by_block, BYTES_OF(declaration));
	struct carried carried = bare_carried(
		x->arena, declaration,
		moving ? moving->wanted : declaration->name, reference);
	size_t count = ports->added.count;

	if (x->is_inward && moving &&
	    !map_get(&o->upstream, BYTES_OF(o->user)) &&
	    (str_is(o->user->name, "resource") ||
	     str_is(o->user->name, "output"))) {
		depend_on(o, x->call->spelling);
	} else if (x->is_new && !moving && !o->has_data &&
		   !reaches(x->arena, x->from, reference,
			    (struct search){ is_in_module, .context = x })) {
		strings_add(x->arena, &o->call_deps, declaration->spelling);
	} else {
		port = port ? port : port_for(x, site, declaration, &carried);
		port->only_orders |= ports->added.count > count;
		depend_on(o, port_reference(x, site.target, port));
	}
}

/*
 * Add a dependency on the call, which meant all that is in the module. Name the
 * module's blocks that end up beside the user; and the call itself, if it
 * remains and the user is outside it.
 */
static void add_module(struct orderer *o, struct site site,
		       const struct hcl *item, bool is_whole)
{
	struct crossing *x = o->x;
	const struct declarations *inner = &x->call->called->declarations;
	bool is_inside = site.target == x->call->called;

	if (!is_inside && !x->dissolves)
		depend_on(o, str_cstr(x->arena, item->text));
	for (size_t i = 0; (is_inside || is_whole) && i < inner->count; i++)
		if (has_objects(inner->items[i]) &&
		    ends_in(x, inner->items[i], site.target))
			depend_on(o, spelling_of(x, inner->items[i]));
}

/*
 * A dependency on a root's terraform_remote_state meant all the blocks of that
 * root. Name those that are now in the destination, with the dependent block.
 */
static void add_root(struct orderer *o, const struct folder *root)
{
	VEC_EACH (const struct declaration *declaration, root->declarations)
		if (has_objects(declaration) &&
		    ends_in(o->x, declaration, o->x->to))
			depend_on(o, declaration->spelling);
}

/*
 * Translate one item of a depends_on. An inlined port becomes all that its
 * value refers to.
 */
static void add_dependency(struct orderer *o, struct site site,
			   const struct hcl *item)
{
	struct crossing *x = o->x;
	const struct hcl *reference = first_reference(site.folder, item), *read,
			 *value;
	const struct declaration *declaration =
					 referenced(site.folder, reference),
				 *port = port_read(x, site.folder, reference,
						   &read);

	if (port && is_inlined(x, site, port)) {
		site.folder = site.folder == x->from ? x->to : x->from;
		value = ++x->depth < MAX_FOLLOWED ? port_value(x, port) : NULL;
		HCL_WALK (node, value)
			if (referenced(site.folder, node))
				add_dependency(
					o, site,
					port_read(x, site.folder, node, &read)
						? read
						: node);
		x->depth--;
	} else if (!declaration) {
		depend_on(o, str_cstr(x->arena, item->text));
	} else if (declaration == x->call) {
		add_module(o, site, item, item == reference);
	} else if (reads_root(x, declaration, site.target)) {
		add_root(o, site.target);
	} else if (reads_root(x, declaration, x->from)) {
		if (!x->roots->takes_all)
			depend_on(o, declaration->spelling);
		add_root(o, x->from);
	} else if (ends_in(x, declaration, site.target)) {
		depend_on(o,
			  arena_printf(x->arena, "%s%.*s",
				       site.target == x->to
					       ? spelling_of(x, declaration)
					       : declaration->spelling,
				       STR_ARG(str_skip(item->text,
							reference->text.len))));
	} else if (!x->call) {
		depend_on(o, remote_state_in(x, site.target, declaration));
	} else {
		add_across(o, site, declaration, reference);
	}
}

struct dependent *dependent_of(struct crossing *x, struct site site,
			       const struct hcl *block)
{
	struct dependent *dependent = MAP_ENSURE(
		&x->dependents_by_block, BYTES_OF(block), struct dependent);

	if (!dependent->block) {
		*dependent = (struct dependent){ site, .block = block };
		VEC_ADD(x->arena, x->dependents, dependent);
	}
	return dependent;
}

/* A block that leaves a module keeps the depends_on of the module's call. */
static void inherit_depends_on(struct crossing *x, struct moving_item *moving)
{
	struct site site = { x->from, x->to, &moving->draft };

	HCL_EACH (item, call_depends_on(x))
		strings_add(x->arena,
			    &dependent_of(x, site, moving->item)->added,
			    str_cstr(x->arena, item->text));
}

static void rewrite_list(struct orderer *o, const struct dependent *dependent)
{
	struct arena *arena = o->x->arena;
	const struct hcl *list = hcl_value(dependent->block, "depends_on");
	struct strings old = { 0 };

	o->user = item_around(dependent->block);
	o->texts.count = 0;
	HCL_EACH (item, list) {
		strings_add(arena, &old, str_cstr(arena, item->text));
		add_dependency(o, dependent->site, item);
	}
	strings_add_all(arena, &o->texts, &dependent->added);
	if (strcmp(strings_joined(arena, &old, ","),
		   strings_joined(arena, &o->texts, ",")) != 0)
		draft_set_depends_on(dependent->site.draft,
				     dependent->site.folder, dependent->block,
				     &o->texts);
}

struct strings depends_on_rewrite(struct crossing *x)
{
	struct orderer o = { x, .upstream = { .arena = x->arena } };

	if (x->call && x->is_inward)
		mark_upstream(&o);
	VEC_EACH (struct moving_item *moving, x->moving)
		if (!x->is_inward && moving->declaration &&
		    moving->declaration->kind <= DECLARED_CALL)
			inherit_depends_on(x, moving);
	VEC_EACH (struct dependent *dependent, x->dependents)
		rewrite_list(&o, dependent);
	return strings_unique(x->arena, &o.call_deps);
}
