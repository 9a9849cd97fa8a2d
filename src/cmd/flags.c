/* The parser's tables and the text of --help, from a program's flags. */

#include "cmd/flags.h"

#include "base/vec.h"

/*
 * In --help, descriptions start in the first of these columns, and end before
 * the second.
 */
#define HELP_MARGIN 28
#define HELP_WIDTH 80

/*
 * The leading "-:" keeps operands in their order, and tells a missing argument
 * from an unknown flag.
 */
struct getopt_tables flags_for_getopt(struct arena *arena,
				      const struct flag *flags)
{
	struct buf letters = { .arena = arena };
	VEC(struct option) names = { 0 };

	buf_puts(&letters, "-:");
	for (const struct flag *flag = flags; flag->spelling; flag++) {
		const char *name = strstr(flag->spelling, "--");
		bool has_argument = strchr(name ? name : flag->spelling, ' ');

		if (*flag->spelling && name != flag->spelling)
			buf_printf(&letters, "%c%s", flag->id,
				   has_argument ? ":" : "");
		if (name)
			VEC_ADD(arena, names,
				(struct option){
					arena_printf(
						arena, "%.*s",
						(int)strcspn(name + 2, " "),
						name + 2),
					has_argument ? required_argument
						     : no_argument,
					NULL, flag->id });
	}
	VEC_ADD(arena, names, (struct option){ 0 });
	return (struct getopt_tables){ buf_cstr(&letters), names.items };
}

/*
 * At least two spaces follow the spelling: that is how the completions find its
 * end.
 */
static void add_flag(struct buf *out, const struct flag *flag)
{
	size_t line = out->len;

	buf_printf(out, "  %-*s ", HELP_MARGIN - 4, flag->spelling);
	for (struct str rest = str_from(flag->help); rest.ptr;) {
		struct str word = str_cut(&rest, ' ');

		if (out->len - line + word.len >= HELP_WIDTH) {
			line = out->len + 1;
			buf_printf(out, "\n%*s", HELP_MARGIN - 1, "");
		}
		buf_printf(out, " %.*s", STR_ARG(word));
	}
	buf_putc(out, '\n');
}

const char *program_help(struct arena *arena, const struct program *program)
{
	struct buf out = { .arena = arena };

	buf_printf(&out, "usage: %s %s\n\n%s%s", program->name, program->usage,
		   program->summary, *program->flags->spelling ? "\n" : "");
	for (const struct flag *flag = program->flags; flag->spelling; flag++) {
		if (!*flag->spelling)
			buf_printf(&out, "\n%s\n", flag->help);
		else if (flag->help)
			add_flag(&out, flag);
	}
	buf_printf(&out, "\n%s", program->closing);
	return buf_cstr(&out);
}
