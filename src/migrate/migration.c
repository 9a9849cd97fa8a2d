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

static const char *of_workspace(struct migration *m,
				const struct remote *remote)
{
	return m->parties.count > 1 ? arena_printf(m->arena, " of workspace %s",
						   remote->workspace)
				    : "";
}

const char *of_party(struct migration *m, const struct party *party)
{
	return of_workspace(m, party->remotes);
}

const char *of_remote(struct migration *m, const struct remote *remote)
{
	if (m->directories.count == 1)
		return of_workspace(m, remote);
	return arena_printf(m->arena, "%s in %s", of_workspace(m, remote),
			    remote_name(remote));
}

const char *remote_name(const struct remote *remote)
{
	return remote->directory->home ? remote->directory->home
				       : "this directory";
}

bool party_has_moves(const struct party *party)
{
	for (size_t i = 0; i < party->count; i++)
		if (party->remotes[i].copy.has_moves)
			return true;
	return false;
}
