/* How long a sample is. A contender's own probe never decides that alone: those of about one speed
 * form a class, and all of a class are timed in just the same way. */
#ifndef LISTBENCH_SAMPLING_H
#define LISTBENCH_SAMPLING_H

#include "data/run.h"

/* The probes at the two ends of a class. */
typedef struct {
    sample fastest, slowest;
} speed_class;

/* The class of a probed contender, or of the twin. */
speed_class speed_class_of(const run_case *a_case, const run_result *result);

/* The steps after the workload's own warm-up. A long sample begins with more that are not timed. */
typedef struct {
    size_t untimed, timed;
} sample_length;

/* For a probed contender, or a control. */
sample_length sample_length_of(const run_case *a_case, const run_result *result,
                               const run_settings *settings);

#endif
