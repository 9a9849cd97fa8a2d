/*
 * Adds required_providers entries to the folder that the blocks move to. For
 * crossing.h.
 */

#include "refactor/border/crossing.h"

#include "base/path.h"
#include "base/unicode.h"
#include "config/trace.h"

const struct hcl *find_setting(const struct folder *folder, bool is_provider,
			       enum hcl_kind kind, struct str name)
{
	VEC_EACH (struct source *source, folder->sources)
		HCL_EACH (block, source->tree) {
			const struct hcl *body = block;

			if (!hcl_is(block, HCL_BLOCK, "terraform"))
				continue;
			if (is_provider)
				body = hcl_find(block, HCL_BLOCK,
						STR("required_providers"));
			if (hcl_find(body, kind, name))
				return hcl_find(body, kind, name);
		}
	return NULL;
}

static const struct hcl *requirement_of(const struct folder *folder,
					const char *name)
{
	return hcl_child(
		find_setting(folder, true, HCL_ATTRIBUTE, str_from(name)), 0);
}

/* With no source, a provider is HashiCorp's of that name. */
static const char *source_in(struct arena *arena, const struct hcl *requirement,
			     const char *name)
{
	struct str source = literal_text(
		arena, object_member(arena, requirement, STR("source")));

	return source.ptr ? str_cstr(arena, source)
			  : arena_printf(arena, "hashicorp/%s", name);
}

/* A source may leave out the host, so hashicorp/aws equals HOST/hashicorp/aws. */
static bool are_same_source(struct arena *arena, const char *a, const char *b)
{
	struct str first = unicode_lower(arena, str_printf(arena, "/%s", a)),
		   second = unicode_lower(arena, str_printf(arena, "/%s", b));

	return str_ends(first, second) || str_ends(second, first);
}

/*
 * A requirement with the source and version of `model`, which may be NULL or in
 * the old form that is only a version string.
 */
static const char *requirement_text(struct arena *arena,
				    const struct hcl *model, const char *name,
				    const struct strings *aliases)
{
	const struct hcl *version =
		hcl_is(model, HCL_QUOTED, NULL)
			? model
			: object_member(arena, model, STR("version"));
	struct buf out = { .arena = arena };

	buf_printf(&out, "{\n  source = %s\n",
		   quoted_text(arena, str_from(source_in(arena, model, name))));
	if (version)
		buf_printf(&out, "  version = %.*s\n", STR_ARG(version->text));
	if (aliases)
		buf_printf(&out, "  configuration_aliases = [%s]\n",
			   strings_joined(arena, aliases, ", "));
	buf_putc(&out, '}');
	return buf_cstr(&out);
}

static void add_aliases(struct crossing *x, const struct hcl *requirement,
			const char *name, const struct strings *aliases)
{
	const struct hcl *list = object_member(x->arena, requirement,
					       STR("configuration_aliases"));
	const char *more = strings_joined(x->arena, aliases, ", ");

	if (requirement->kind != HCL_OBJECT)
		draft_replace(&x->e->draft, x->to, requirement,
			      indented(x->arena, hcl_margin(requirement),
				       requirement_text(x->arena, requirement,
							name, aliases)));
	else if (!list)
		draft_add_items(&x->e->draft, requirement,
				arena_printf(x->arena,
					     "configuration_aliases = [%s]",
					     more));
	else if (list->child)
		draft_insert(&x->e->draft, list->child, BEFORE,
			     arena_printf(x->arena, "%s, ", more));
	else
		draft_replace(&x->e->draft, x->to, list,
			      arena_printf(x->arena, "[%s]", more));
}

static bool uses_provider(const struct folder *folder, const char *name)
{
	VEC_EACH (const struct declaration *declaration, folder->declarations)
		if (declaration->kind < DECLARED_CALL &&
		    str_is(type_provider(declaration->type), name))
			return true;
	return false;
}

/*
 * Add the entries to required_providers, or to a new block in versions.tf. A
 * new module gets the required_version too.
 */
static void write_entries(struct crossing *x, const struct strings *entries)
{
	const struct hcl *block = find_setting(x->to, false, HCL_BLOCK,
					       STR("required_providers")),
			 *version =
				 x->is_new
					 ? find_setting(x->from, false,
							HCL_ATTRIBUTE,
							STR("required_version"))
					 : NULL;
	const char *text = strings_joined(x->arena, entries, "\n");
	struct strings parts = { 0 };

	if (block && *text)
		draft_add_last(&x->e->draft, block, text);
	if (version &&
	    !find_setting(x->to, false, HCL_ATTRIBUTE, STR("required_version")))
		strings_add(x->arena, &parts,
			    str_cstr(x->arena, version->text));
	if (!block && *text)
		strings_add(x->arena, &parts,
			    arena_printf(x->arena,
					 "required_providers {\n  %s\n}",
					 indented(x->arena, STR("  "), text)));
	if (parts.count)
		editor_append(
			x->e,
			path_joined(x->arena, x->to->path, STR("versions.tf")),
			arena_printf(x->arena, "terraform {\n  %s\n}",
				     indented(x->arena, STR("  "),
					      strings_joined(x->arena, &parts,
							     "\n\n"))),
			x->from);
}

int requirements_add(struct crossing *x, const struct requirements *wanted)
{
	struct strings names = strings_unique(x->arena, &wanted->names),
		       entries = { 0 };

	strings_sort(&names);
	VEC_EACH (const char *name, names) {
		const struct hcl *old = requirement_of(x->from, name),
				 *own = requirement_of(x->to, name);
		const struct strings *aliases =
			map_get(&wanted->aliases, str_from(name));

		if ((own || uses_provider(x->to, name)) &&
		    (old || uses_provider(x->from, name)) &&
		    !are_same_source(x->arena, source_in(x->arena, old, name),
				     source_in(x->arena, own, name)))
			return refuse_at(
				x->e->err, old ? old : own,
				"%s is %s on one side of %s, and %s on the other; give the two different names first",
				name, source_in(x->arena, old, name), x->label,
				source_in(x->arena, own, name));
		if (own && aliases)
			add_aliases(x, own, name, aliases);
		else if (!own && (aliases || x->is_new ||
				  (old && !uses_provider(x->to, name))))
			strings_add(
				x->arena, &entries,
				arena_printf(x->arena, "%s = %s", name,
					     requirement_text(x->arena, old,
							      name, aliases)));
	}
	write_entries(x, &entries);
	return 0;
}
