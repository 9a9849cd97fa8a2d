/* convert_list() of convert.h: each count, and what a conversion of it would come to. */

#include "base/shell.h"
#include "base/unicode.h"
#include "convert/group.h"
#include "convert/offer.h"
#include "json/text.h"

#define MAX_LEADERS_TRIED 16
#define MAX_PLACEHOLDERS 10000

/* What a group's members are all told. */
struct prospect {
	const struct declaration *leader;
	const char *rule, *reason; /* one of the two */
	struct declarations followers;
	struct rule_text
		text; /* of the rule; no selector if the user must choose the keys */
};

struct lister {
	struct arena *arena, scratch;
	struct census *census;
	struct map prospects; /* by block */
};

static const char *address_of(struct lister *l, const struct declaration *block)
{
	struct addr addr =
		declaration_addr(&l->scratch, block,
				 usual_path(l->census->config, block->folder));

	return addr_text(&l->scratch, &addr);
}

/* Keys with which a block can be tried, though only its owner knows the right ones. */
static const char *stand_ins(struct lister *l, const struct counting *counting)
{
	int64_t count = counts_a_literal(counting)
				? hcl_whole_number(counting->over)
				: 1;
	struct buf keys = { .arena = &l->scratch };

	for (int64_t i = 0; i < count && i < MAX_PLACEHOLDERS; i++)
		buf_printf(&keys, "%s\x7f%lld", i ? "," : "", (long long)i);
	return buf_cstr(&keys);
}

/* Of blocks with one count, the one with the best key and the fewest conditions leads. */
static const struct counting *best_leader(struct lister *l,
					  const struct counting *first,
					  struct action_offer *best)
{
	const struct declarations *alike =
		first->identity.ptr
			? map_get(&l->census->by_identity, first->identity)
			: &first->neighbours;
	const struct counting *leader = first;

	*best = offer_action(&l->scratch, l->census, first);
	for (size_t i = 0; i < alike->list.count && i < MAX_LEADERS_TRIED;
	     i++) {
		const struct counting *other =
			counting_of(l->census, alike->list.items[i]);
		struct action_offer offer;

		if (other == first ||
		    !path_from_home(l->census->config, other->block->folder) ||
		    other->kind != first->kind ||
		    (other->block->folder != first->block->folder &&
		     !(other->block->folder->is_single &&
		       first->block->folder->is_single)) ||
		    other->block->kind == DECLARED_DATA ||
		    other->block->kind == DECLARED_EPHEMERAL ||
		    other->conditions.count > first->conditions.count ||
		    map_get(&l->prospects, BYTES_OF(other->block)))
			continue;
		offer = offer_action(&l->scratch, l->census, other);
		if (offer.rank < best->rank ||
		    (offer.rank == best->rank &&
		     (leader->block->kind == DECLARED_DATA ||
		      other->conditions.count < leader->conditions.count))) {
			*best = offer;
			leader = other;
		}
	}
	return leader;
}

static void find_prospect(struct lister *l, const struct counting *counting,
			  bool may_follow)
{
	struct prospect *prospect = NEW(l->arena, struct prospect, 1);
	struct error err = { .arena = &l->scratch };
	struct converter *c = converter_new(&l->scratch, l->census, &err);
	struct action_offer offer;

	if (may_follow)
		counting = best_leader(l, counting, &offer);
	else
		offer = offer_action(&l->scratch, l->census, counting);
	c->is_listing = true;
	prospect->leader = counting->block;
	if (group_add(
		    c, counting->block,
		    (struct rule_text){ .by = offer.by,
					.keys = offer.rank == OFFER_NONE
							? stand_ins(l, counting)
							: offer.keys }) < 0 ||
	    convert_groups(c) < 0)
		prospect->reason =
			arena_printf(l->arena, "%s", err.errors.kept[0].text);
	else
		prospect->rule = arena_printf(
			l->arena, "%s %s %s",
			shell_word(&l->scratch, address_of(l, counting->block)),
			offer.by ? "--by" : "--keys",
			offer.rank == OFFER_NONE
				? "KEY,..."
				: shell_word(&l->scratch,
					     offer.by ? offer.by : offer.keys));
	if (prospect->rule && offer.rank != OFFER_NONE) {
		prospect->text.selector = arena_printf(
			l->arena, "%s", address_of(l, counting->block));
		*(offer.by ? &prospect->text.by : &prospect->text.keys) =
			arena_printf(l->arena, "%s",
				     offer.by ? offer.by : offer.keys);
	}
	*map_at(&l->prospects, BYTES_OF(counting->block)) = prospect;
	for (size_t i = 1;
	     c->groups.count && i < c->groups.items[0]->members.count; i++) {
		const struct declaration *follower =
			c->groups.items[0]->members.items[i]->block;
		void **known = map_at(&l->prospects, BYTES_OF(follower));

		VEC_ADD(l->arena, prospect->followers.list, follower);
		*known = *known ? *known : prospect;
	}
	arena_reset(&l->scratch);
}

static const char *kind_of(struct lister *l, const struct counting *counting)
{
	const struct hcl *around;

	if (counting->kind != COUNTS_ITEMS)
		return counting->kind == COUNTS_A_TOGGLE ? "toggle" : "number";
	around = counting->over->parent;
	return hcl_is(around, HCL_CALL, "keys") ||
			       hcl_is(around, HCL_CALL, "values") ||
			       trace_sort(&l->scratch, counting->block->folder,
					  counting->over, NULL) == SORT_MAP
		       ? "map"
		       : "list";
}

static void add_text(struct buf *out, const char *name, const char *text)
{
	json_member(out, name);
	json_quote(out, str_from(text));
}

static void write_record(struct lister *l, struct buf *out,
			 const struct counting *counting,
			 const struct prospect *prospect)
{
	const struct declaration *block = counting->block;

	buf_putc(out, '{');
	add_text(out, "address", address_of(l, block));
	add_text(out, "file",
		 hcl_enclosing(counting->attribute, HCL_FILE)->name.ptr);
	buf_printf(out, ",\"line\":%u", (unsigned)counting->attribute->line);
	add_text(out, "kind", kind_of(l, counting));
	if (prospect->leader && prospect->leader != block)
		add_text(out, "leader", address_of(l, prospect->leader));
	buf_puts(out, ",\"followers\":[");
	for (size_t i = 0;
	     prospect->leader == block && i < prospect->followers.list.count;
	     i++) {
		json_separate(out);
		json_quote(out, str_from(address_of(
					l, prospect->followers.list.items[i])));
	}
	buf_putc(out, ']');
	add_text(out, prospect->rule ? "rule" : "reason",
		 prospect->rule ? prospect->rule : prospect->reason);
	buf_puts(out, "}\n");
}

static void write_command(struct lister *l, struct buf *out,
			  const struct counting *counting,
			  const struct prospect *prospect)
{
	size_t followers = prospect->followers.list.count;

	if (!prospect->rule || prospect->leader != counting->block)
		return;
	buf_printf(out, "%s  # ", prospect->rule);
	unicode_add_visible(
		out, str_from(hcl_place(&l->scratch, counting->attribute)));
	if (followers)
		buf_printf(out, ", with %zu follower%s", followers,
			   followers == 1 ? "" : "s");
	buf_putc(out, '\n');
}

/* NULL for a count that the first root does not have. */
static const struct prospect *prospect_of(struct lister *l,
					  const struct counting *counting)
{
	static const struct prospect toggle = {
		.reason = "it is 0 or 1, so no instance can shift"
	};
	const struct folder *folder = counting->block->folder;

	arena_reset(&l->scratch);
	if (folder->paths.count && !path_from_home(l->census->config, folder))
		return NULL;
	if (counting->kind == COUNTS_A_TOGGLE)
		return &toggle;
	for (int attempt = 0;
	     attempt < 2 && !map_get(&l->prospects, BYTES_OF(counting->block));
	     attempt++)
		find_prospect(l, counting, !attempt);
	return map_get(&l->prospects, BYTES_OF(counting->block));
}

static struct lister lister_new(struct arena *arena,
				const struct config *config)
{
	return (struct lister){ arena, .census = census_take(arena, config),
				.prospects = { .arena = arena } };
}

void convert_list(struct buf *out, const struct config *config,
		  bool as_commands)
{
	struct lister l = lister_new(out->arena, config);

	for (size_t i = 0; i < l.census->all.count; i++) {
		const struct prospect *prospect =
			prospect_of(&l, l.census->all.items[i]);

		if (prospect)
			(as_commands ? write_command : write_record)(
				&l, out, l.census->all.items[i], prospect);
	}
	arena_release(&l.scratch);
}

/* A call and a block inside it cannot convert in one run. Callers come first in the census. */
static bool is_inside_converted(const struct lister *l,
				const struct folder *folder)
{
	for (; folder->callers.list.count;
	     folder = folder->callers.list.items[0]->folder) {
		for (size_t i = 0; i < folder->callers.list.count; i++) {
			const struct prospect *prospect = map_get(
				&l->prospects,
				BYTES_OF(folder->callers.list.items[i]));

			if (prospect && prospect->text.selector)
				return true;
		}
	}
	return false;
}

struct offered_rules convert_offers(struct arena *arena,
				    const struct config *config)
{
	struct lister l = lister_new(arena, config);
	struct offered_rules rules = { 0 };

	for (size_t i = 0; i < l.census->all.count; i++) {
		const struct counting *counting = l.census->all.items[i];
		const struct prospect *prospect = prospect_of(&l, counting);

		if (prospect && prospect->leader == counting->block &&
		    prospect->text.selector &&
		    !is_inside_converted(&l, counting->block->folder))
			VEC_ADD(arena, rules.list,
				rule_parse(arena, &prospect->text,
					   &(struct error){ .arena = arena }));
	}
	arena_release(&l.scratch);
	return rules;
}
