/* A loop's input, made before anything is timed. */
#ifndef LISTBENCH_GENERATE_H
#define LISTBENCH_GENERATE_H

#include "workload/workload.h"

typedef struct {
    const workload *workload;
    size_t n;
    size_t steps; /* the warm-up's included. Fewer steps give the start of the same input */
    uint64_t seed;
    const double *delays; /* the user's, for SOURCE_DELAYS */
    size_t delay_count;
} input_order;

/* The most memory that the input takes. */
size_t input_bytes(const input_order *order);

/* Writes the input into `memory`, which has input_bytes. It allocates nothing, so that every
 * sample meets the allocator in the same state. The caller supplies the timers. */
loop_input input_generate(const input_order *order, void *memory);

#endif
