/* A loop's input, made before anything is timed. */
#ifndef LISTBENCH_GENERATE_H
#define LISTBENCH_GENERATE_H

#include "workload/workload.h"

/* A pattern's size in memory. The arrays are those of loop_input, counted in items. */
typedef struct {
    size_t lists;
    size_t additions; /* in the set-up of a fresh list */
    size_t first_keys, values, picks, choices, operations;
    size_t draws, draw_bytes;
    size_t work_bytes, scratch_bytes;
    size_t cancelled; /* records that a list which cancels lazily may hold besides */
} input_shape;

input_shape input_shape_of(const input_order *order);

/* The memory that the input takes. It does not depend on the seed. */
size_t input_bytes(const input_order *order);

/* Writes the input into `memory`, which has input_bytes, is aligned to 64, and may hold an earlier
 * input. It allocates nothing, so that every sample meets the allocator in the same state. */
loop_input input_generate(const input_order *order, void *memory);

/* The rows of the pattern at this place in module/patterns.h; NULL after the last pattern. */
const workload *pattern_workloads(unsigned pattern, size_t *count, unsigned *groups);

#endif
