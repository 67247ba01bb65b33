/* Clocks, for budgets and for single steps. Samples are timed by Google Benchmark and hyperfine. */
#ifndef LISTBENCH_CLOCK_H
#define LISTBENCH_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t clock_ns(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double wall_seconds(void) {
    return (double)clock_ns(CLOCK_MONOTONIC) * 1e-9;
}

static inline double processor_seconds(void) {
    return (double)clock_ns(CLOCK_PROCESS_CPUTIME_ID) * 1e-9;
}

#endif
