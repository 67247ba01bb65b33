/* Runs a task in a child process, and sees to it that the child ends, with all that it started. */
#ifndef LISTBENCH_WATCH_H
#define LISTBENCH_WATCH_H

#include "worker/child.h"

/* Call once, before the first child. */
void watch_start(void);

/* Leaves the outcome in the job's shared memory, whatever becomes of the child. */
void watch_child(const child_job *job);

#endif
