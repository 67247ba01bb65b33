/* One task, inside the child process that is forked for it. */
#ifndef LISTBENCH_CHILD_H
#define LISTBENCH_CHILD_H

#include "worker/protocol.h"
#include "workload/workload.h"

enum { LATENCY_CLOCK_READINGS = 1001 };

/* In memory that the worker shares with its child. */
typedef struct {
    volatile uint64_t heartbeat;
    volatile bool finished; /* the outcome is filled in */
    outcome outcome;
} child_slate;

/* Counts the bytes that the allocator holds. */
typedef struct {
    void (*start)(void);
    void (*forget_peak)(void);
    size_t (*peak)(void);
} memory_meter;

typedef struct {
    const round_setup *round;
    const workload *workload;
    loop_input input;
    const task *task;
    child_slate *slate;
    const memory_meter *meter; /* NULL but in listbench-meter */
    /* For latency: each step's least time so far, and then those of the clock alone. */
    float *least_ns;
} child_job;

/* Does the task, fills in the slate, and ends the process. */
_Noreturn void child_run(const child_job *job);

/* For the tasks. These concern the job that child_run was given. */

/* Ends the process with this outcome. */
_Noreturn void child_end(status it, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Ends the process, as the strategy has failed to create, add or remove. */
_Noreturn void child_refused(void);

/* Says how many operations the task has, so that its cost can be foreseen. */
void child_expect(size_t operations);

/* Notes progress. It does not return if the budget is spent, or clearly will be. */
void child_progress(size_t operations);

/* Notes LOOPS_PULSE operations. */
void child_pulse(void);

/* Fresh memory that is not the allocator's, with every page in place. */
void *child_memory(size_t bytes);

#endif
