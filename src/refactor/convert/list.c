/* Each count, and what a conversion of it would come to, as far as the code shows. */

#include "refactor/convert/conversion.h"

#include "base/unicode.h"
#include "json/text.h"

/* What the blocks of one family are all told. */
struct prospect {
	const struct counting *leader;
	const char *action, *reason; /* one of the two */
	const char *kind;
	struct declarations followers;
	/* Families of which one picks from another by position share a command, which the first of them has. */
	struct prospect *first;
	struct declarations others;
};

struct lister {
	struct arena *arena, scratch;
	struct converter *c;
	struct map prospects; /* by family, or else by block */
};

/* The leader is the block that the others refer to. */
static const struct counting *leader_among(struct lister *l,
					   const struct countings *family)
{
	struct map followers = { .arena = &l->scratch };
	const struct counting *best = NULL;
	int64_t best_score = 0;

	VEC_EACH (const struct counting *counting, *family)
		VEC_EACH_PTR (const struct access *access, counting->accesses)
			++*MAP_ENSURE(&followers, BYTES_OF(access->view.block),
				      int64_t);
	VEC_EACH (const struct counting *counting, *family) {
		bool is_minor = counting->tied ||
				counting->block->kind == DECLARED_DATA ||
				counting->block->kind == DECLARED_EPHEMERAL;
		int64_t score = is_minor
					? -1
					: *MAP_ENSURE(&followers,
						      BYTES_OF(counting->block),
						      int64_t);

		if (!best || score > best_score) {
			best = counting;
			best_score = score;
		}
	}
	return best;
}

static const char *address_of(struct lister *l, const struct declaration *block)
{
	struct addr addr = declaration_addr(
		&l->scratch, block,
		usual_path(l->c->census->config, block->folder));

	return addr_text(&l->scratch, &addr);
}

static void find_prospect(struct lister *l, const struct counting *counting,
			  struct prospect *prospect)
{
	struct request request = {
		.counting = counting->family ? leader_among(l, counting->family)
					     : counting
	};
	struct error err = { .arena = &l->scratch };
	const struct conversion *v = conversion_try_alone(
		&l->scratch, l->c, &request, LISTING, &err);
	struct buf action = { .arena = l->arena };
	struct rule_text text;

	prospect->leader = request.counting;
	prospect->kind = counting->count.kind == COUNTS_TOGGLE	  ? "toggle"
			 : !counting->family			  ? "number"
			 : v->groups.items[0]->shape == SHAPE_MAP ? "map"
								  : "list";
	if (err.fault) {
		prospect->reason =
			arena_printf(l->arena, "%s", err.errors.kept[0].text);
	} else {
		prospect->leader =
			key_source(v, v->groups.items[0], &text)->counting;
		write_action(&action, &text);
		prospect->action = buf_cstr(&action);
	}
	for (size_t i = 0; counting->family && i < counting->family->count; i++)
		if (counting->family->items[i] != prospect->leader)
			VEC_ADD(l->arena, prospect->followers,
				counting->family->items[i]->block);
}

/* NULL for a count that the first root does not have. */
static struct prospect *prospect_of(struct lister *l,
				    const struct counting *counting)
{
	const struct folder *folder = counting->block->folder;
	const void *kin =
		counting->family ? (const void *)counting->family : counting;
	struct prospect *prospect;

	arena_reset(&l->scratch);
	if (folder->paths.count &&
	    !path_from_home(l->c->census->config, folder))
		return NULL;
	prospect = MAP_ENSURE(&l->prospects, BYTES_OF(kin), struct prospect);
	if (!prospect->leader)
		find_prospect(l, counting, prospect);
	return prospect;
}

static struct prospect *first_of(struct prospect *prospect)
{
	while (prospect->first)
		prospect = prospect->first;
	return prospect;
}

/* Converted together, a server keeps its subnet by key. One after the other, it might keep it by number. */
static void join_commands(struct lister *l)
{
	const struct countings *all = &l->c->census->all;

	VEC_EACH (struct counting *counting, *all) {
		VEC_EACH_PTR (const struct access *access, counting->accesses) {
			const struct counting *picked =
				counting_of(l->c->census, access->view.block);
			struct prospect *a = picked ? prospect_of(l, picked)
						    : NULL,
					*b = a ? prospect_of(l, counting)
					       : NULL;

			if (b && !a->reason && !b->reason &&
			    first_of(a) != first_of(b))
				first_of(b)->first = first_of(a);
		}
	}
	VEC_EACH (struct counting *counting, *all) {
		struct prospect *prospect = prospect_of(l, counting);

		if (prospect && prospect->first && prospect->leader == counting)
			VEC_ADD(l->arena, first_of(prospect)->others,
				prospect->leader->block);
	}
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
	const char *leader = address_of(l, prospect->leader->block);

	buf_putc(out, '{');
	add_text(out, "address", address_of(l, counting->block));
	add_text(out, "file",
		 hcl_enclosing(counting->attribute, HCL_FILE)->name.ptr);
	buf_printf(out, ",\"line\":%u",
		   source_of_node(counting->attribute)
			   ? (unsigned)counting->attribute->line
			   : 1);
	add_text(out, "kind", prospect->kind);
	if (prospect->leader != counting)
		add_text(out, "leader", leader);
	buf_puts(out, ",\"followers\":[");
	for (size_t i = 0;
	     prospect->leader == counting && i < prospect->followers.count;
	     i++) {
		json_separate(out);
		json_quote(out, str_from(address_of(
					l, prospect->followers.items[i])));
	}
	buf_putc(out, ']');
	if (prospect->reason)
		add_text(out, "reason", prospect->reason);
	else
		add_text(out, "rule",
			 arena_printf(&l->scratch, "%s%s",
				      shell_word(&l->scratch, leader),
				      prospect->action));
	buf_puts(out, "}\n");
}

static void write_command(struct lister *l, struct buf *out,
			  const struct prospect *prospect, enum listing listing)
{
	size_t followers = prospect->followers.count;

	buf_printf(
		out, "%s%s%s", listing == LIST_COMMANDS ? "tfrekey " : "",
		shell_word(&l->scratch, address_of(l, prospect->leader->block)),
		listing == LIST_COMMANDS ? "" : prospect->action);
	VEC_EACH (const struct declaration *other, prospect->others)
		buf_printf(out, " %s",
			   shell_word(&l->scratch, address_of(l, other)));
	buf_puts(out, "  # ");
	unicode_add_visible(
		out,
		str_from(hcl_place(&l->scratch, prospect->leader->attribute)));
	if (followers)
		buf_printf(out, ", with %zu follower%s", followers,
			   followers == 1 ? "" : "s");
	buf_putc(out, '\n');
}

static void write_comment(struct lister *l, struct buf *out,
			  const struct counting *counting,
			  const struct prospect *prospect)
{
	const char *address = address_of(l, counting->block),
		   *text = prospect->reason;

	if (prospect->leader != counting)
		text = arena_printf(
			&l->scratch, "%s: %s follows %s",
			source_of_node(counting->attribute)
				? hcl_place(&l->scratch, counting->attribute)
				: hcl_enclosing(counting->attribute, HCL_FILE)
					  ->name.ptr,
			address, address_of(l, prospect->leader->block));
	else if (!strstr(text, address))
		text = arena_printf(&l->scratch, "%s: %s", address, text);
	buf_puts(out, "# ");
	unicode_add_visible(out, str_from(text));
	buf_putc(out, '\n');
}

void convert_list(struct buf *out, const struct config *config,
		  enum listing listing)
{
	struct lister l = { out->arena,
			    .c = converter_new(out->arena, config, NULL),
			    .prospects = { .arena = out->arena } };
	struct buf comments = { .arena = out->arena };

	if (listing == LIST_COMMANDS)
		join_commands(&l);
	VEC_EACH (const struct counting *counting, l.c->census->all) {
		const struct prospect *prospect = prospect_of(&l, counting);

		if (prospect && listing == LIST_RECORDS)
			write_record(&l, out, counting, prospect);
		else if (prospect && prospect->reason &&
			 listing == LIST_COMMANDS)
			write_comment(&l, &comments, counting, prospect);
		else if (prospect && !prospect->reason && !prospect->first &&
			 prospect->leader == counting)
			write_command(&l, out, prospect, listing);
	}
	buf_add(out, buf_str(&comments));
	arena_release(&l.scratch);
}

void select_offered(struct converter *c)
{
	struct lister l = { c->arena, .c = c,
			    .prospects = { .arena = c->arena } };
	struct map by_kin = { .arena = c->arena };

	VEC_EACH (const struct counting *counting, c->census->all) {
		const struct prospect *prospect = prospect_of(&l, counting);

		if (prospect && prospect->leader == counting &&
		    !prospect->reason)
			select_with_twins(c, &by_kin, counting->block);
	}
	arena_release(&l.scratch);
}
