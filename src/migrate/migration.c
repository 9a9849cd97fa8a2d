#include "migrate/migration.h"

#include "migrate/files.h"

void migration_say(struct migration *m, const char *format, ...)
{
	struct buf text = { .arena = m->arena };
	va_list args;

	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	m->options->tell(m->options->context, NEWS_STEP, buf_str(&text));
}

void migration_relay(struct migration *m, const char *path)
{
	struct input input = { 0 };

	file_read(m->arena, path, &input, &(struct error){ .arena = m->arena });
	if (input.bytes.len)
		m->options->tell(m->options->context, NEWS_RELAYED,
				 input.bytes);
}

const char *of_remote(struct migration *m, const struct remote *remote)
{
	return m->remotes.count > 1 ? arena_printf(m->arena, " of workspace %s",
						   remote->workspace)
				    : "";
}
