/*
 * tfaddr-parse: one JSON record for each address of a state, a plan or a list.
 */

#include "cmd/cli.h"
#include "json/text.h"
#include "record/listing.h"
#include "record/write.h"

static const struct flag flags[] = {
	{ "-a, --attributes", 'a', "add the attributes, secrets included" },
	{ "-s, --select SELECTOR", 's', "keep only what a selector matches" },
	{ "-E REGEX", 'E', "the same, by regular expression" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfaddr-parse",
	.usage = "[-a] [-s SELECTOR]... [FILE]",
	.flags = flags,
	.summary =
		"Write one JSON record for each address in a state, a plan or a list.\n",
	.closing =
		"Examples:\n"
		"  terraform state pull | tfaddr-parse -s 'module.*.aws_instance.web'\n"
		"  terraform state list | tfaddr-parse | jq -r .type | sort -u\n"
		"  tfaddr-parse -a old.tfstate | jq -c '.key = .attributes.name' |\n"
		"      tfstate-rekey --moves - old.tfstate > new.tfstate\n",
};

static bool is_selected(struct cli *cli, struct arena *scratch,
			const struct selectors *selectors,
			const struct addr *addr)
{
	int found = !selectors->count;

	for (size_t i = 0; !found && i < selectors->count; i++)
		found = selector_covers(&selectors->items[i], scratch, addr,
					&cli->err);
	arena_reset(scratch);
	cli_check(cli, found, NULL);
	return found;
}

static void add_raw(struct buf *out, const char *name, struct str raw)
{
	json_member(out, name);
	json_compact(out, raw.len ? raw : STR("null"));
}

/* Write the record of an instance, given its objects. */
static void write_record(struct buf *out, struct buf *scratch,
			 const struct listed *items, size_t count,
			 bool attributes)
{
	bool has_current = !items->deposed.len;

	addr_record_begin(out, scratch, &items->addr);
	if (items->source == LISTED_STORED)
		add_raw(out, "id", has_current ? items->id : NO_STR);
	if (items->source == LISTED_PLANNED)
		add_raw(out, "actions", items->actions);
	if (items->tainted && has_current)
		add_raw(out, "tainted", STR("true"));
	if (count > has_current) {
		buf_puts(out, ",\"deposed\":[");
		for (size_t i = has_current; i < count; i++) {
			json_separate(out);
			buf_add(out, items[i].deposed);
		}
		buf_putc(out, ']');
	}
	if (attributes && items->source != LISTED_ADDRESS)
		add_raw(out, "attributes", items->attributes);
	buf_puts(out, "}\n");
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct buf out = { .arena = &cli->arena }, text = out;
	struct selectors selectors = { 0 };
	struct arena scratch = { 0 };
	struct listing listing;
	const char *path = NULL;
	bool attributes = false;
	struct input input;

	for (int option; (option = cli_next(cli)) >= 0;) {
		if (option == 'a')
			attributes = true;
		else if (option == OPTION_OPERAND)
			cli_set_file(cli, &path);
		else
			cli_add_selector(cli, &selectors, option == 'E');
	}
	input = cli_read(cli, path);
	cli_check(cli,
		  listing_read(&cli->arena, input.text, &listing, &cli->err),
		  &input);
	for (size_t first = 0, end = 0; first < listing.count; first = end) {
		const struct listed *items = listing.items;

		do
			end++;
		while (end < listing.count && items[end].deposed.len &&
		       addr_equal(&items[first].addr, &items[end].addr));
		if (is_selected(cli, &scratch, &selectors, &items[first].addr))
			write_record(&out, &text, items + first, end - first,
				     attributes);
	}
	arena_release(&scratch);
	cli_write_buf(cli, &out);
	return 0;
}
