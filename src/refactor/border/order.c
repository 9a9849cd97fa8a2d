/* depends_on keeps its meaning, which no plan would show. */

#include "refactor/border/roots.h"

struct orderer {
	struct crossing *x;
	struct map feeders; /* the items that the module will depend on */
	struct strings call_waits; /* for the depends_on of a new call */
	bool has_data; /* a traveller is, or may hold, a data source */
};

/* One list that is being written. */
struct waiting {
	const struct hcl *user;
	struct strings texts;
};

static void mark_feeders(struct orderer *o)
{
	struct crossing *x = o->x;
	struct nodes left = { 0 };

	VEC_ADD(x->arena, left, x->call->node);
	VEC_EACH (struct traveller *traveller, x->travellers) {
		const struct declaration *declaration = traveller->declaration;

		VEC_ADD(x->arena, left, traveller->item);
		o->has_data |= declaration->kind == DECLARED_DATA ||
			       declaration->kind == DECLARED_CALL;
	}
	while (left.count) {
		const struct hcl *item = left.items[--left.count];

		for (const struct hcl *node =
			     map_add(&o->feeders, BYTES_OF(item)) ? item : NULL;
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
	       (declaration == x->call || traveller_at(x, declaration->node));
}

/*
 * People write depends_on for a whole module, or on its call. That is the same order, and
 * a little more, unless it makes a cycle or puts off a data source. Otherwise a port carries it.
 */
static void add_across(struct orderer *o, struct site site, struct waiting *w,
		       const struct declaration *declaration,
		       const struct hcl *reference)
{
	struct crossing *x = o->x;
	const struct traveller *traveller = traveller_at(x, declaration->node);
	struct ports *ports =
		site.target == x->call->called ? &x->variables : &x->outputs;
	struct port *port = map_get(&ports->by_block, BYTES_OF(declaration));
	struct carried carried = whole_carried(
		x->arena, declaration,
		traveller ? traveller->wanted : declaration->name, reference);
	size_t count = ports->added.count;

	if (x->is_inward && traveller &&
	    !map_get(&o->feeders, BYTES_OF(w->user)) &&
	    (str_is(w->user->name, "resource") ||
	     str_is(w->user->name, "output"))) {
		strings_add(x->arena, &w->texts, x->call->spelling);
	} else if (x->is_new && !traveller && !o->has_data &&
		   !reaches(x->arena, x->from, reference,
			    (struct search){ is_in_module, .context = x })) {
		strings_add(x->arena, &o->call_waits, declaration->spelling);
	} else {
		port = port ? port : port_for(x, site, declaration, &carried);
		port->only_orders |= ports->added.count > count;
		strings_add(x->arena, &w->texts,
			    port_reference(x, site.target, port));
	}
}

/* To wait for the module was to wait for all that is in it. */
static void add_module(struct orderer *o, struct site site, struct waiting *w,
		       const struct hcl *item, bool is_whole)
{
	struct crossing *x = o->x;
	const struct declarations *inner = &x->call->called->declarations;
	bool is_inside = site.target == x->call->called;

	if (!is_inside && !x->dissolves)
		strings_add(x->arena, &w->texts,
			    str_cstr(x->arena, item->text));
	for (size_t i = 0; (is_inside || is_whole) && i < inner->count; i++)
		if (has_objects(inner->items[i]) &&
		    ends_in(x, inner->items[i], site.target))
			strings_add(x->arena, &w->texts,
				    spelling_of(x, inner->items[i]));
}

/* To wait for the state of a root was to come after all that is in it. */
static void add_root(struct crossing *x, struct waiting *w,
		     const struct folder *root)
{
	VEC_EACH (const struct declaration *declaration, root->declarations)
		if (has_objects(declaration))
			strings_add(x->arena, &w->texts, declaration->spelling);
}

static void add_wait(struct orderer *o, struct site site, struct waiting *w,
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
		for (const struct hcl *node = value; node;
		     node = hcl_next(node, value, true))
			if (referenced(site.folder, node))
				add_wait(o, site, w,
					 port_read(x, site.folder, node, &read)
						 ? read
						 : node);
		x->depth--;
	} else if (!declaration) {
		strings_add(x->arena, &w->texts,
			    str_cstr(x->arena, item->text));
	} else if (declaration == x->call) {
		add_module(o, site, w, item, item == reference);
	} else if (reads_root(x, declaration, site.target)) {
		add_root(x, w, site.target);
	} else if (reads_root(x, declaration, x->from) && x->roots->takes_all) {
		add_root(x, w, x->from);
	} else if (ends_in(x, declaration, site.target)) {
		strings_add(
			x->arena, &w->texts,
			arena_printf(x->arena, "%s%.*s",
				     site.target == x->to
					     ? spelling_of(x, declaration)
					     : declaration->spelling,
				     STR_ARG(str_skip(item->text,
						      reference->text.len))));
	} else if (!x->call) {
		strings_add(x->arena, &w->texts,
			    remote_state_in(x, site.target, declaration));
	} else {
		add_across(o, site, w, declaration, reference);
	}
}

struct wait *wait_of(struct crossing *x, struct site site,
		     const struct hcl *block)
{
	struct wait *wait =
		MAP_ENSURE(&x->waits_by_block, BYTES_OF(block), struct wait);

	if (!wait->block) {
		*wait = (struct wait){ site, .block = block };
		VEC_ADD(x->arena, x->waits, wait);
	}
	return wait;
}

/* What leaves a module goes on waiting for what its call waited for. */
static void add_waits_of_call(struct crossing *x, struct traveller *traveller)
{
	for (const struct hcl *item =
		     hcl_child(hcl_value(x->call->node, "depends_on"), 0);
	     item; item = item->next)
		strings_add(x->arena,
			    &wait_of(x,
				     (struct site){ x->from, x->to,
						    &traveller->draft },
				     traveller->item)
				     ->added,
			    str_cstr(x->arena, item->text));
}

static const char *attribute_text(struct arena *arena,
				  const struct strings *texts)
{
	struct strings once = strings_once(arena, texts);

	return arena_printf(arena, "depends_on = [%s]",
			    strings_joined(arena, &once, ", "));
}

static void rewrite_wait(struct orderer *o, const struct wait *wait)
{
	struct arena *arena = o->x->arena;
	const struct hcl *list = hcl_value(wait->block, "depends_on");
	struct waiting w = { .user = item_around(wait->block) };
	struct strings old = { 0 };

	for (const struct hcl *item = hcl_child(list, 0); item;
	     item = item->next) {
		strings_add(arena, &old, str_cstr(arena, item->text));
		add_wait(o, wait->site, &w, item);
	}
	strings_add_all(arena, &w.texts, &wait->added);
	if (!list)
		draft_add_last(wait->site.draft, wait->block,
			       arena_printf(arena, "\n%s",
					    attribute_text(arena, &w.texts)));
	else if (strcmp(strings_joined(arena, &old, ","),
			strings_joined(arena, &w.texts, ",")) != 0)
		draft_set_list(wait->site.draft, wait->site.folder,
			       list->parent, &w.texts);
}

void waits_rewrite(struct crossing *x)
{
	struct orderer o = { x, .feeders = { .arena = x->arena } };

	if (x->call && x->is_inward)
		mark_feeders(&o);
	for (size_t i = 0; !x->is_inward && i < x->travellers.count; i++)
		if (x->travellers.items[i]->declaration &&
		    x->travellers.items[i]->declaration->kind <= DECLARED_CALL)
			add_waits_of_call(x, x->travellers.items[i]);
	VEC_EACH (struct wait *item, x->waits)
		rewrite_wait(&o, item);
	x->call_waits = o.call_waits.count
				? attribute_text(x->arena, &o.call_waits)
				: NULL;
}
