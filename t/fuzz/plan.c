/*
 * Any plan that reads must give records that read, with no address used twice.
 */

#include "base/map.h"
#include "check/check.h"
#include "fuzz.h"
#include "match/match.h"
#include "record/read.h"

/* Against itself as another directory's, each object has a rival in the other. */
static void match_twice(struct arena *arena, const struct plan *plan,
			const struct match_options *options)
{
	const struct plan plans[] = { *plan, *plan };
	struct state_names names = { 0 };
	struct match_totals totals;

	VEC_ADD(arena, names, STR("a"));
	VEC_ADD(arena, names, STR("b"));
	match_across(arena, plans, &names, options, &(struct changes){ 0 },
		     &totals, &(struct error){ .arena = arena });
}

void fuzz(struct arena *arena, struct str input, struct error *err)
{
	struct buf out = { .arena = arena };
	struct map targets = { .arena = arena };
	struct match_options options = { .exact = input.len & 1,
					 .sure = input.len & 2,
					 .guess = input.len & 4,
					 .collapse = input.len & 8 };
	struct match_totals totals;
	struct findings findings;
	struct changes changes;
	struct plan plan;

	if (plan_read(arena, input, &plan, err) < 0)
		return;
	if (check_plan(arena, &plan, &(struct allowances){ 0 }, &findings,
		       &(struct error){ .arena = arena }) == 0)
		findings_write_records(&(struct buf){ .arena = arena },
				       &findings);
	if (input.len & 16)
		VEC_ADD(arena, options.retypings,
			(struct retyping){ STR("null_resource"),
					   STR("terraform_data") });
	match_twice(arena, &plan, &options);
	if (match_as_records(arena, &plan, &options, &changes, &totals, err) <
	    0)
		return;
	match_write(&out, &changes);
	/* Terraform does not print the prefix that reserved types need. */
	if (str_find(input, STR("resource.")))
		return;
	REQUIRE(changes_read(arena, buf_str(&out), &changes, err) == 0);
	for (size_t i = 0; i < changes.count; i++)
		if (is_move(&changes.items[i]))
			REQUIRE(map_add(&targets,
					str_from(addr_text(
						arena, changes.items[i].to))));
}
