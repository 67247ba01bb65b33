/* Times one sample with Google Benchmark, inside its child. */
#ifndef LISTBENCH_TIMING_H
#define LISTBENCH_TIMING_H

#include "data/run.h"
#include "shim/shim.h"

/* Call once in the worker, before the first child. */
void timing_start(void);

/* Sets the sample's `ns` and `cpu_ns`. It returns only if there is a time. */
void timing_take(const shim_benchmark *benchmark, sample *taken);

#endif
