#ifndef TF_TASK_H
#define TF_TASK_H

#include <pthread.h>
#include <stdbool.h>

/* A second thread, to share the work on a large input. */

/* Below this many bytes, sharing the work saves less than a thread costs. */
#ifndef WORTH_A_TASK
#define WORTH_A_TASK (1 << 22)
#endif

/* There is no locking: neither thread may use what the other writes. */
struct task {
	pthread_t thread;
	bool running;
};

/* False if no thread can be had, and the caller must do the work itself. */
bool task_start(struct task *task, void *(*work)(void *), void *context);

/* Harmless if the task is not running. */
void task_wait(struct task *task);

#endif
