/* Starts and joins a helper thread. */

#include "base/task.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define STACK_BYTES ((size_t)1 << 19)

bool task_start(struct task *task, void *(*work)(void *), void *context)
{
	pthread_attr_t attributes;

#ifdef M_ARENA_MAX
	/*
	 * glibc would reserve 128 MiB for the thread's own heap, which counts
	 * against `ulimit -v`.
	 */
	mallopt(M_ARENA_MAX, 1);
#endif
	task->running = pthread_attr_init(&attributes) == 0;
	if (task->running) {
		pthread_attr_setstacksize(&attributes, STACK_BYTES);
		task->running = pthread_create(&task->thread, &attributes, work,
					       context) == 0;
		pthread_attr_destroy(&attributes);
	}
	return task->running;
}

void task_wait(struct task *task)
{
	if (task->running)
		pthread_join(task->thread, NULL);
	task->running = false;
}
