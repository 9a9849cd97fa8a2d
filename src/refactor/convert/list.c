/*
 * Lists each count with the rule that would convert it, or the reason why it is
 * refused, as far as the code shows. --all takes what this offers. Serves
 * convert.h.
 */
#include "refactor/convert/conversion.h"

#include "base/unicode.h"
#include "json/text.h"

/* The result of trying to convert one family, or one block without any. */
struct verdict {
	const struct counting *leader;
	const char *action, *reason; /* one of the two */
	const char *kind;
	/*
	 * Families of which one indexes another share one command. `first`
	 * leads to the family that prints it, whose `others` are the other
	 * leaders.
	 */
	struct verdict *first;
	VEC(const struct counting *) others;
};

struct lister {
	struct arena *arena, scratch;
	struct converter *c;
	struct map verdicts; /* by family, or else by block */
};

/*
 * The block that the others index most often, preferring one that is stored and
 * has a count of its own.
 */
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

static const char *address_of(struct lister *l, const struct counting *counting)
{
	const struct declaration *block = counting->block;

	return address_in(&l->scratch, block,
			  usual_path(l->c->census->config, block->folder));
}

static void find_verdict(struct lister *l, const struct counting *counting,
			 struct verdict *verdict)
{
	struct request request = {
		.counting = counting->family ? leader_among(l, counting->family)
					     : counting
	};
	struct error err = { .arena = &l->scratch };
	const struct conversion *v =
		conversion_try(&l->scratch, l->c, &request, LISTING, &err);
	struct rule_text text;

	verdict->leader = request.counting;
	verdict->kind = counting->count.kind == COUNTS_TOGGLE	 ? "toggle"
			: !counting->family			 ? "number"
			: v->groups.items[0]->shape == SHAPE_MAP ? "map"
								 : "list";
	if (err.fault) {
		verdict->reason =
			arena_printf(l->arena, "%s", err.errors.kept[0].text);
	} else {
		verdict->leader =
			key_source(v, v->groups.items[0], &text)->counting;
		verdict->action = action_text(l->arena, &text);
	}
}

/* NULL for a count that the first root does not have. */
static struct verdict *verdict_of(struct lister *l,
				  const struct counting *counting)
{
	const struct folder *folder = counting->block->folder;
	const void *family =
		counting->family ? (const void *)counting->family : counting;
	struct verdict *verdict;

	arena_reset(&l->scratch);
	if (folder->paths.count &&
	    !path_from_home(l->c->census->config, folder))
		return NULL;
	verdict = MAP_ENSURE(&l->verdicts, BYTES_OF(family), struct verdict);
	if (!verdict->leader)
		find_verdict(l, counting, verdict);
	return verdict;
}

static struct verdict *first_of(struct verdict *verdict)
{
	while (verdict->first)
		verdict = verdict->first;
	return verdict;
}

/*
 * Give one command to families that index each other. Converted together, a
 * server refers to its subnet by key; one after the other, it might still do so
 * by number.
 */
static void join_commands(struct lister *l)
{
	const struct countings *all = &l->c->census->all;

	VEC_EACH (struct counting *counting, *all) {
		VEC_EACH_PTR (const struct access *access, counting->accesses) {
			const struct counting *picked =
				counting_of(l->c->census, access->view.block);
			struct verdict *a = picked ? verdict_of(l, picked)
						   : NULL,
				       *b = a ? verdict_of(l, counting) : NULL;

			if (b && !a->reason && !b->reason &&
			    first_of(a) != first_of(b))
				first_of(b)->first = first_of(a);
		}
	}
	VEC_EACH (struct counting *counting, *all) {
		struct verdict *verdict = verdict_of(l, counting);

		if (verdict && verdict->first && verdict->leader == counting)
			VEC_ADD(l->arena, first_of(verdict)->others, counting);
	}
}

static void add_text(struct buf *out, const char *name, const char *text)
{
	json_member(out, name);
	json_quote(out, str_from(text));
}

static void write_record(struct lister *l, struct buf *out,
			 const struct counting *counting,
			 const struct verdict *verdict)
{
	const char *leader = address_of(l, verdict->leader);

	buf_putc(out, '{');
	add_text(out, "address", address_of(l, counting));
	add_text(out, "file",
		 hcl_enclosing(counting->attribute, HCL_FILE)->name.ptr);
	buf_printf(out, ",\"line\":%u",
		   source_of_node(counting->attribute)
			   ? (unsigned)counting->attribute->line
			   : 1);
	add_text(out, "kind", verdict->kind);
	if (verdict->leader != counting)
		add_text(out, "leader", leader);
	buf_puts(out, ",\"followers\":[");
	if (verdict->leader == counting && counting->family) {
		VEC_EACH (const struct counting *other, *counting->family) {
			if (other == counting)
				continue;
			json_separate(out);
			json_quote(out, str_from(address_of(l, other)));
		}
	}
	buf_putc(out, ']');
	if (verdict->reason)
		add_text(out, "reason", verdict->reason);
	else
		add_text(out, "rule",
			 arena_printf(&l->scratch, "%s %s",
				      shell_word(&l->scratch, leader),
				      verdict->action));
	buf_puts(out, "}\n");
}

static void write_command(struct lister *l, struct buf *out,
			  const struct verdict *verdict, enum listing listing)
{
	const struct counting *leader = verdict->leader;
	const char *word = shell_word(&l->scratch, address_of(l, leader));
	const char *place = hcl_place(&l->scratch, leader->attribute);
	size_t followers = leader->family ? leader->family->count - 1 : 0;

	if (listing == LIST_COMMANDS)
		buf_printf(out, "tfrekey %s", word);
	else
		buf_printf(out, "%s %s", word, verdict->action);
	VEC_EACH (const struct counting *other, verdict->others)
		buf_printf(out, " %s",
			   shell_word(&l->scratch, address_of(l, other)));
	buf_puts(out, "  # ");
	unicode_add_visible(out, str_from(place));
	if (followers)
		buf_printf(out, ", with %zu follower%s", followers,
			   followers == 1 ? "" : "s");
	buf_putc(out, '\n');
}

static void write_comment(struct lister *l, struct buf *out,
			  const struct counting *counting,
			  const struct verdict *verdict)
{
	const char *address = address_of(l, counting), *text = verdict->reason;

	if (verdict->leader != counting)
		text = arena_printf(
			&l->scratch, "%s: %s follows %s",
			source_of_node(counting->attribute)
				? hcl_place(&l->scratch, counting->attribute)
				: hcl_enclosing(counting->attribute, HCL_FILE)
					  ->name.ptr,
			address, address_of(l, verdict->leader));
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
			    .verdicts = { .arena = out->arena } };
	struct buf comments = { .arena = out->arena };

	if (listing == LIST_COMMANDS)
		join_commands(&l);
	VEC_EACH (const struct counting *counting, l.c->census->all) {
		const struct verdict *verdict = verdict_of(&l, counting);

		if (!verdict)
			continue;
		if (listing == LIST_RECORDS)
			write_record(&l, out, counting, verdict);
		else if (verdict->reason && listing == LIST_COMMANDS)
			write_comment(&l, &comments, counting, verdict);
		else if (!verdict->reason && !verdict->first &&
			 verdict->leader == counting)
			write_command(&l, out, verdict, listing);
	}
	buf_add(out, buf_str(&comments));
	arena_release(&l.scratch);
}

void select_offered(struct converter *c)
{
	struct lister l = { c->arena, .c = c,
			    .verdicts = { .arena = c->arena } };

	VEC_EACH (const struct counting *counting, c->census->all) {
		const struct verdict *verdict = verdict_of(&l, counting);

		if (verdict && verdict->leader == counting && !verdict->reason)
			select_with_linked(c, counting->block);
	}
	arena_release(&l.scratch);
}
