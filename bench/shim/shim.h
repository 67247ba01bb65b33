/* Google Benchmark, behind a small C interface. */
#ifndef LISTBENCH_SHIM_H
#define LISTBENCH_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    void (*set_up)(void *context); /* not timed */
    void (*body)(void *context);   /* takes all the steps */
    void *context;
    uint64_t steps;
} shim_benchmark;

/* Call once, before forking: the library studies the machine, which takes a while. */
void shim_start(void);

/* Enters the benchmark exactly once, and gives its times per step. Call once in a process. */
bool shim_time(const shim_benchmark *timed, double *wall_ns, double *cpu_ns);

#ifdef __cplusplus
}
#endif

#endif
