/* The program-* workloads: a whole simulation as one sample. */
#ifndef LISTBENCH_PROGRAM_TASKS_H
#define LISTBENCH_PROGRAM_TASKS_H

#include "worker/child.h"

/* Runs the simulation in this process, where it can be stopped: for a probe, and for the
 * oracle. These two return only if all went well. */
void program_time_inside(const child_job *job, const list_module *module);

/* Has hyperfine time it as a process of its own. */
void program_time_whole(const child_job *job);

/* That process. Its arguments are WORKLOAD MODULE N STEPS SEED, and a descriptor to write the
 * checksum to. With an empty MODULE it only starts and ends. */
enum { PROGRAM_ARGUMENTS = 6 };
int program_main(char **arguments);

#endif
