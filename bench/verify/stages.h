/* All that `listbench check` asks of one module. */
#ifndef LISTBENCH_STAGES_H
#define LISTBENCH_STAGES_H

#include "verify/trial.h"

/* No trial of these stages takes more steps. */
enum { STAGES_MAX_STEPS = 2100000 };

/* Stops at the first fault, which it leaves in the log. The log needs a journal. */
void stages_run(const trial_setup *setup, uint64_t seed);

/* trial_run, where memory that is not given back is a fault too. */
bool stages_examine(const trial_setup *setup, const GArray *script);

#endif
