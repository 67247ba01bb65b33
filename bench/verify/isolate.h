/* Runs trials in a child process, so that a crash or a hang is only another fault in the log. */
#ifndef LISTBENCH_ISOLATE_H
#define LISTBENCH_ISOLATE_H

#include "verify/trial.h"

/* An operation that has used this much processor time is taken to hang. */
#define ISOLATE_HANG_SECONDS 1.5

/* A log with a journal, in memory that children share. It is never freed. */
trial_log *isolate_log(size_t steps);

typedef struct {
    void (*work)(const trial_setup *setup, const void *input);
    const void *input;
    double hang_seconds;
    bool loud; /* what the strategy and the sanitizers print goes to standard error */
} isolate_job;

/* Returns the seconds that the child used or slept. No process of the child's outlives the call.
 * Exits if there can be no child. */
double isolate_run(const trial_setup *setup, const isolate_job *job);

bool isolate_is_child(void);

/* True in a child whose output is thrown away. */
bool isolate_is_quiet(void);

#endif
