/* Cuts a failing script down to the few steps that matter. */
#ifndef LISTBENCH_SHRINK_H
#define LISTBENCH_SHRINK_H

#include "verify/trial.h"

typedef struct {
    trial_log log;   /* of the failure; its journal is not kept */
    GArray *steps;   /* the last is the one at fault */
    size_t unshrunk; /* how many steps there were at first */
    bool repeats;    /* false if the steps fail only after what ran before them in the process */
} check_finding;

/* Starts from the fault in the setup's log, and takes a few seconds at most. The result is run once
 * more aloud, so that a sanitizer's report is of these steps. The caller frees the steps. */
check_finding shrink_fault(const trial_setup *setup);

#endif
