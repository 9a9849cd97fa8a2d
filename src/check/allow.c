#include "check/allow.h"

static const char *const names[] = { "create",	"update",  "replace",
				     "destroy", "import",  "forget",
				     "output",	"crossed", "assumed" };

const char *kind_name(enum kind kind)
{
	return names[kind];
}

static int add_kind(unsigned *kinds, struct str word, enum kind end,
		    struct error *err)
{
	struct buf known = { .arena = err->arena };

	for (enum kind kind = 0; kind < end; kind++) {
		if (str_is(word, names[kind])) {
			*kinds |= 1U << kind;
			return 0;
		}
		buf_printf(&known, "%s%s",
			   !kind	    ? ""
			   : kind + 1 < end ? ", "
					    : " or ",
			   names[kind]);
	}
	return error_at(err, NULL,
			"--allow does not know the kind '%.*s'; use %s",
			STR_ARG(word), buf_cstr(&known));
}

int allowances_add(struct arena *arena, struct allowances *allowances,
		   struct str text, enum kind end, struct error *err)
{
	struct allowance allowance = { 0 };
	struct str rest = text, kinds = str_cut(&rest, ':');
	struct selector *selector;

	while (kinds.ptr)
		if (add_kind(&allowance.kinds, str_trim(str_cut(&kinds, ',')),
			     end, err) < 0)
			return -1;
	if (rest.ptr) {
		/* In output:url, the name can only be an output's. */
		if (allowance.kinds == 1U << KIND_OUTPUT &&
		    !str_find(rest, STR(".")))
			rest = str_from(arena_printf(arena, "output.%.*s",
						     STR_ARG(rest)));
		allowance.selector = selector = NEW(arena, struct selector, 1);
		if (selector_parse(arena, rest, false, selector, err) < 0)
			return -1;
	}
	VEC_ADD(arena, allowances->list, allowance);
	return 0;
}

bool is_allowed(const struct allowances *allowances, struct arena *scratch,
		enum kind kind, const struct addr *addr)
{
	/* Only a regular expression can fail to say. */
	struct error unused = { .arena = scratch };

	if (allowances->any_change && kind < PLAN_KINDS)
		return true;
	if (kind == KIND_DESTROY && allowances->doomed &&
	    map_get(allowances->doomed, str_from(addr_text(scratch, addr))))
		return true;
	for (size_t i = 0; i < allowances->list.count; i++) {
		const struct allowance *allowance = &allowances->list.items[i];

		if (allowance->kinds >> kind & 1 &&
		    (!allowance->selector ||
		     selector_covers(allowance->selector, scratch, addr,
				     &unused) > 0))
			return true;
	}
	return false;
}
