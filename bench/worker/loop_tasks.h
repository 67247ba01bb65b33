/* The tasks that drive a module's loop: timing it, counting it, and measuring steps and memory. */
#ifndef LISTBENCH_LOOP_TASKS_H
#define LISTBENCH_LOOP_TASKS_H

#include "worker/child.h"

/* Returns only if all went well. */
void loop_task_run(const child_job *job, const list_module *module);

#endif
