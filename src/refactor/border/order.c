/* depends_on keeps its meaning, which no plan would show. */

#include "refactor/border/crossing.h"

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

static bool is_stored(const struct declaration *declaration)
{
	return declaration && (declaration->kind == DECLARED_RESOURCE ||
			       declaration->kind == DECLARED_CALL);
}

static void mark_feeders(struct orderer *o)
{
	struct crossing *x = o->x;
	struct nodes left = { 0 };

	VEC_ADD(x->arena, left.list, x->call->node);
	for (size_t i = 0; i < x->travellers.count; i++) {
		const struct declaration *declaration =
			x->travellers.items[i]->declaration;

		VEC_ADD(x->arena, left.list, x->travellers.items[i]->item);
		o->has_data |= declaration->kind == DECLARED_DATA ||
			       declaration->kind == DECLARED_CALL;
	}
	while (left.list.count) {
		const struct hcl *item = left.list.items[--left.list.count];

		for (const struct hcl *node =
			     map_add(&o->feeders, BYTES_OF(item)) ? item : NULL;
		     node; node = hcl_next(node, item, true))
			if (referenced(x->from, node))
				VEC_ADD(x->arena, left.list,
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
	for (size_t i = 0; (is_inside || is_whole) && i < inner->list.count;
	     i++)
		if (is_stored(inner->list.items[i]) &&
		    home_of(x, inner->list.items[i]) == site.target)
			strings_add(x->arena, &w->texts,
				    spelling_of(x, inner->list.items[i]));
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
	} else if (home_of(x, declaration) == site.target) {
		strings_add(
			x->arena, &w->texts,
			arena_printf(x->arena, "%s%.*s",
				     spelling_of(x, declaration),
				     STR_ARG(str_skip(item->text,
						      reference->text.len))));
	} else {
		add_across(o, site, w, declaration, reference);
	}
}

/* What leaves a module goes on waiting for what its call waited for. */
static void add_waits_of_call(struct orderer *o, struct waiting *w)
{
	for (const struct hcl *item =
		     hcl_child(hcl_value(o->x->call->node, "depends_on"), 0);
	     item; item = item->next)
		strings_add(o->x->arena, &w->texts,
			    str_cstr(o->x->arena, item->text));
}

static const char *attribute_text(struct arena *arena,
				  const struct strings *texts)
{
	struct strings once = strings_once(arena, texts);

	return arena_printf(arena, "depends_on = [%s]",
			    strings_joined(arena, &once, ", "));
}

void waits_rewrite(struct crossing *x)
{
	struct orderer o = { x, .feeders = { .arena = x->arena } };

	if (x->is_inward)
		mark_feeders(&o);
	for (size_t i = 0; i < x->waits.count; i++) {
		const struct wait *wait = &x->waits.items[i];
		const struct hcl *item = wait->attribute->child->child;
		struct waiting w = { .user = item_around(wait->attribute) };
		struct strings old = { 0 };

		for (; item; item = item->next) {
			strings_add(x->arena, &old,
				    str_cstr(x->arena, item->text));
			add_wait(&o, wait->site, &w, item);
		}
		if (!x->is_inward && wait->site.folder != wait->site.target)
			add_waits_of_call(&o, &w);
		if (strcmp(strings_joined(x->arena, &old, ","),
			   strings_joined(x->arena, &w.texts, ",")) != 0)
			draft_set_list(wait->site.draft, wait->site.folder,
				       wait->attribute, &w.texts);
	}
	for (size_t i = 0; !x->is_inward && i < x->travellers.count; i++) {
		struct traveller *traveller = x->travellers.items[i];
		struct waiting w = { 0 };

		add_waits_of_call(&o, &w);
		if (w.texts.list.count && traveller->declaration &&
		    traveller->declaration->kind <= DECLARED_CALL &&
		    !hcl_value(traveller->item, "depends_on"))
			draft_add_last(&traveller->draft, traveller->item,
				       arena_printf(x->arena, "\n%s",
						    attribute_text(x->arena,
								   &w.texts)));
	}
	x->call_waits = o.call_waits.list.count
				? attribute_text(x->arena, &o.call_waits)
				: NULL;
}
