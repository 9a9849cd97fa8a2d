/*
 * The queue of Terraform commands, which run side by side, one for each core.
 */

#include "terraform/call.h"

#include <unistd.h>

int runner_start(struct runner *runner, struct error *err)
{
	signals_catch();
	if (private_directory_make(runner->arena, err) < 0)
		return -1;
	runner->mirror = (struct mirror){ runner->arena,
					  private_path(runner->arena, "mirror"),
					  { .arena = runner->arena } };
	return 0;
}

/* A plan with a large provider takes a core, and much memory. */
static size_t most_at_once(void)
{
	long cores = sysconf(_SC_NPROCESSORS_ONLN);

	return cores < 2	       ? 2
	       : cores > MAX_PROCESSES ? MAX_PROCESSES
				       : (size_t)cores;
}

int runner_wait(struct runner *runner)
{
	struct call *running[MAX_PROCESSES];
	size_t count = 0, most = most_at_once();

	while (count || runner->started < runner->queue.count) {
		pid_t ended = -1;
		int status;

		if (count < most && runner->started < runner->queue.count) {
			running[count] = runner->queue.items[runner->started++];
			count += call_start(running[count]);
			continue;
		}
		status = process_wait(&ended);
		for (size_t i = count; i-- > 0;) {
			struct call *call = running[i];

			if (ended < 0 || call->command.process == ended) {
				running[i] = running[--count];
				call_end(call, status);
			}
		}
	}
	return signal_caught() ? -1 : 0;
}

void runner_say(struct runner *runner, const char *format, ...)
{
	struct buf text = { .arena = runner->arena };
	va_list args;

	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	runner->tell(runner->context, NEWS_STEP, buf_str(&text));
}

void runner_relay(struct runner *runner, struct str text)
{
	if (text.len)
		runner->tell(runner->context, NEWS_RELAYED, text);
}
