/*
 * Makes sure that each moved object keeps its provider configuration. A plan
 * may not show that an object has got another one. For crossing.h.
 */

#include "refactor/border/crossing.h"

/*
 * A configuration is named as in the code: "aws" or "aws.west". Its inner name
 * is the one in the module, and its outer name the one in the caller:
 *
 *   providers = { INNER = OUTER }
 */
struct passer {
	struct crossing *x;
	const struct hcl *map; /* the call's `providers`; or NULL */
	/* The pairs of that map, and the new pairs, in both directions. */
	struct map inner_of, outer_of;
	/*
	 * The configurations that moving items use, by their names in `from`.
	 */
	struct strings used;
	struct strings added; /* lines for the map */
	/* A moving call with no `providers`, which inherits every default. */
	const struct hcl *inheritor;
	/* Set if an alias is passed, so that inheritance is not enough. */
	bool needs_map;
	/*
	 * What inherits default configurations: the moving calls without
	 * `providers`, and the declarations under them. `seen` has the folders.
	 */
	struct declarations heirs;
	struct map seen;
	struct requirements requirements;
};

static struct str name_of(const char *configuration)
{
	struct str rest = str_from(configuration);

	return str_cut(&rest, '.');
}

static const char *configuration_in(struct arena *arena, const struct hcl *node)
{
	struct str text = node->kind == HCL_QUOTED ? literal_text(arena, node)
						   : node->text;

	return str_cstr(arena, text);
}

/*
 * The configuration that a resource or a data source uses. NULL for other
 * declarations, and for the built-in provider of terraform_data.
 */
static const char *configuration_of(struct arena *arena,
				    const struct declaration *declaration)
{
	const struct hcl *named = hcl_value(declaration->node, "provider");

	if (declaration->kind >= DECLARED_CALL ||
	    (!named && str_is(type_provider(declaration->type), "terraform")))
		return NULL;
	return named ? configuration_in(arena, named)
		     : str_cstr(arena, type_provider(declaration->type));
}

static void pair(struct passer *p, const char *inner, const char *outer)
{
	map_put(&p->outer_of, str_from(inner), outer);
	if (!map_get(&p->inner_of, str_from(outer)) || !strchr(inner, '.'))
		map_put(&p->inner_of, str_from(outer), inner);
}

/* Add a declaration and, for a call without `providers`, all in its module. */
static void add_heir(struct passer *p, const struct declaration *heir)
{
	if (heir->kind == DECLARED_CALL && hcl_value(heir->node, "providers"))
		return;
	VEC_ADD(p->x->arena, p->heirs, heir);
	if (heir->called && map_add(&p->seen, BYTES_OF(heir->called)))
		VEC_EACH (const struct declaration *inner,
			  heir->called->declarations)
			add_heir(p, inner);
}

/* Note the configurations and the providers that a moving item uses. */
static void gather(struct passer *p, const struct moving_item *moving)
{
	struct arena *arena = p->x->arena;
	const struct declaration *declaration = moving->declaration;
	const char *own =
		declaration ? configuration_of(arena, declaration) : NULL;
	const struct hcl *map = hcl_value(moving->item, "providers");
	bool is_call = declaration && declaration->kind == DECLARED_CALL;

	if (own)
		strings_add(arena, &p->used, own);
	if (is_call && !map) {
		p->inheritor = moving->item;
		add_heir(p, declaration);
	}
	for (const struct hcl *item = is_call ? hcl_child(map, 0) : NULL;
	     hcl_is(item, HCL_ITEM, NULL); item = item->next)
		strings_add(arena, &p->used,
			    configuration_in(arena, item->child->next));
	/* provider::aws::arn_parse() needs its provider to be required. */
	HCL_WALK (node, moving->item) {
		struct str rest;

		if (node->kind != HCL_CALL ||
		    !str_starts(node->name, STR("provider::")))
			continue;
		rest = str_skip(node->name, strlen("provider::"));
		strings_add(arena, &p->requirements.names,
			    str_cstr(arena, str_cut(&rest, ':')));
	}
}

static bool is_only_one_used(const struct passer *p, const char *configuration)
{
	VEC_EACH (const char *used, p->used)
		if (str_equal(name_of(used), name_of(configuration)) &&
		    strcmp(used, configuration) != 0)
			return false;
	return p->x->is_new && !p->inheritor;
}

/*
 * Pass a configuration into the module, unless it is passed already. A new
 * module that needs only one configuration of a provider gets that as its
 * default. Otherwise the name stays or, if it is taken, becomes an alias such
 * as aws.caller.
 */
static void pass_in(struct passer *p, const char *outer)
{
	struct arena *arena = p->x->arena;
	const char *inner = is_only_one_used(p, outer)
				    ? str_cstr(arena, name_of(outer))
				    : outer;

	if (map_get(&p->inner_of, str_from(outer)))
		return;
	while (map_get(&p->outer_of, str_from(inner)) ||
	       (!strchr(inner, '.') &&
		configured_provider(p->x->to, str_from(inner))))
		inner = arena_printf(arena,
				     strchr(inner, '.') ? "%s_2" : "%s.caller",
				     inner);
	pair(p, inner, outer);
	strings_add(arena, &p->added,
		    arena_printf(arena, "%s = %s", inner, outer));
	p->needs_map |= strchr(outer, '.') || strchr(inner, '.');
	if (strchr(inner, '.'))
		strings_add(arena,
			    MAP_ENSURE(&p->requirements.aliases, name_of(inner),
				       struct strings),
			    inner);
}

/*
 * Find the caller's name for a configuration. Refuse if the module has its own.
 */
static int pass_out(struct passer *p, const char *inner)
{
	const struct hcl *own = configured_provider(p->x->from, name_of(inner));

	if (map_get(&p->outer_of, str_from(inner)))
		return 0;
	if (own || strchr(inner, '.'))
		return refuse_at(
			p->x->e->err, own ? own : p->x->call->node,
			"%s is configured inside %s, where the caller cannot use it; move that provider block to the caller first",
			inner, p->x->call->spelling);
	pair(p, inner, inner);
	return 0;
}

static const char *on_other_side(const struct passer *p,
				 const char *configuration)
{
	return map_get(p->x->is_inward ? &p->inner_of : &p->outer_of,
		       str_from(configuration));
}

/* Change an item's `provider` or `providers` to the names on the other side. */
static void rewrite_moving(struct passer *p, struct moving_item *moving)
{
	struct crossing *x = p->x;
	const struct declaration *declaration = moving->declaration;
	const struct hcl *named = hcl_value(moving->item, "provider"),
			 *map = hcl_value(moving->item, "providers");
	const char *old = configuration_of(x->arena, declaration),
		   *fresh = old ? on_other_side(p, old) : NULL;

	for (const struct hcl *item = hcl_child(map, 0);
	     declaration->kind == DECLARED_CALL && hcl_is(item, HCL_ITEM, NULL);
	     item = item->next)
		draft_replace(
			&moving->draft, x->from, item->child->next,
			on_other_side(p, configuration_in(x->arena,
							  item->child->next)));
	if (!old || !strcmp(old, fresh))
		return;
	if (named && str_is(type_provider(declaration->type), fresh))
		draft_remove(&moving->draft, x->from, named->parent);
	else if (named)
		draft_replace(&moving->draft, x->from, named, fresh);
	else
		draft_add_first(&moving->draft, moving->item,
				arena_printf(x->arena, "provider = %s", fresh));
}

/*
 * A call with a `providers` map inherits no default that the map omits, so pass
 * each default that is used in the module.
 */
static void pass_defaults(struct passer *p)
{
	if (!p->map)
		add_heir(p, p->x->call);
	VEC_EACH (const struct declaration *heir, p->heirs) {
		const char *used = configuration_of(p->x->arena, heir);

		if (used && !strchr(used, '.') &&
		    !configured_provider(heir->folder, str_from(used)) &&
		    !map_get(&p->outer_of, str_from(used))) {
			pass_in(p, used);
			strings_add(p->x->arena, &p->requirements.names, used);
		}
	}
}

static void write_map(struct passer *p)
{
	struct crossing *x = p->x;

	if (!p->map && !p->needs_map)
		return;
	pass_defaults(p);
	strings_sort(&p->added);
	if (p->map && p->added.count)
		draft_add_items(&x->e->draft, p->map,
				strings_joined(x->arena, &p->added, "\n"));
	else if (!p->map)
		call_add_paragraph(
			x, arena_printf(x->arena, "providers = {\n  %s\n}",
					strings_joined(x->arena, &p->added,
						       "\n  ")));
}

int providers_pass(struct crossing *x)
{
	struct map empty = { .arena = x->arena };
	struct passer p = { x,
			    hcl_value(x->call->node, "providers"),
			    empty,
			    empty,
			    .seen = empty,
			    .requirements = { .aliases = empty } };
	bool changes_default = false;

	for (const struct hcl *item = hcl_child(p.map, 0);
	     hcl_is(item, HCL_ITEM, NULL); item = item->next) {
		const char *inner = configuration_in(x->arena, item->child),
			   *outer = configuration_in(x->arena,
						     item->child->next);

		pair(&p, inner, outer);
		changes_default |=
			!strchr(inner, '.') && strcmp(inner, outer) != 0;
	}
	VEC_EACH (struct moving_item *moving, x->moving)
		gather(&p, moving);
	if (p.inheritor &&
	    (changes_default || configured_provider(x->call->called, NO_STR)))
		return refuse_at(
			x->e->err, p.inheritor,
			"this call inherits its providers, and %s has other ones; give it a providers argument first",
			x->call->spelling);
	p.used = strings_unique(x->arena, &p.used);
	VEC_EACH (const char *used, p.used) {
		if (strchr(used, '['))
			return refuse_at(
				x->e->err, x->call->node,
				"%s is one of several instances of a provider, which cannot be passed to %s; move that block by hand",
				used, x->call->spelling);
		if (x->is_inward)
			pass_in(&p, used);
		else if (pass_out(&p, used) < 0)
			return -1;
		if (str_equal(name_of(used), name_of(on_other_side(&p, used))))
			strings_add(x->arena, &p.requirements.names,
				    str_cstr(x->arena, name_of(used)));
	}
	VEC_EACH (struct moving_item *moving, x->moving)
		if (moving->declaration)
			rewrite_moving(&p, moving);
	if (x->is_inward)
		write_map(&p);
	return requirements_add(x, &p.requirements);
}

void providers_used(struct crossing *x, const struct moving_item *moving,
		    struct strings *used)
{
	struct passer p = { x, .seen = { .arena = x->arena } };

	gather(&p, moving);
	VEC_EACH (const struct declaration *heir, p.heirs) {
		const char *own = configuration_of(x->arena, heir);

		/* What a remote module inherits is not known. */
		if (heir->kind == DECLARED_CALL && !heir->called)
			strings_add(x->arena, &p.used, "*");
		else if (own && !strchr(own, '.'))
			strings_add(x->arena, &p.used, own);
	}
	strings_add_all(x->arena, used, &p.used);
	strings_add_all(x->arena, used, &p.requirements.names);
}
