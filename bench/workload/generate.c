#include "workload/generate.h"

#include <math.h>

#include "list.h"
#include "workload/recording.h"

/* Each part of an input has a stream of its own, so that none depends on another's length. */
enum { STREAM_SPREAD, STREAM_FIRST_KEYS, STREAM_VALUES, STREAM_CHOICES };

#define LOOP_MAKES_INPUT
#include "module/patterns.h"

static const struct {
    unsigned groups;
    const workload *workloads;
    size_t workload_count;
    input_shape (*shape)(const input_order *order);
    void (*generate)(const input_order *order, const loop_input *in); /* NULL if none is random */
} PATTERNS[] = {
#define LOOP_PATTERN(name, groups, drain)                                                          \
    {groups, loop_##name##_workloads, G_N_ELEMENTS(loop_##name##_workloads), loop_##name##_shape,  \
     loop_##name##_generate},
#include "module/patterns.h"
};

const workload *pattern_workloads(unsigned pattern, size_t *count, unsigned *groups) {
    if (pattern == G_N_ELEMENTS(PATTERNS))
        return NULL;
    *count = PATTERNS[pattern].workload_count;
    *groups = PATTERNS[pattern].groups;
    return PATTERNS[pattern].workloads;
}

input_shape input_shape_of(const input_order *order) {
    return order->workload->program ? (input_shape){0}
                                    : PATTERNS[order->workload->pattern].shape(order);
}

static size_t whole_lines(size_t bytes) {
    return (bytes + 63) / 64 * 64;
}

/* Takes room for an array, if it has any bytes. With no memory, this only counts. */
static void *take(char *memory, size_t *used, size_t bytes) {
    char *array = memory && bytes ? memory + *used : NULL;
    *used += whole_lines(bytes);
    return array;
}

static size_t lay_out(const input_order *order, char *memory, loop_input *in) {
    const input_shape shape = input_shape_of(order);
    const bool aged = order->workload->aged;
    const size_t side_lists =
        aged ? CLAMP((size_t)sqrt((double)order->n), 2, LOOP_MAX_SIDE_LISTS) : 0;
    const size_t lists_offset = whole_lines(shape.scratch_bytes);
    size_t used = 0;
    *in = (loop_input){.pattern = order->workload->pattern,
                       .n = order->n,
                       .seed = order->seed,
                       .lists = shape.lists,
                       .side_lists = side_lists,
                       .additions = shape.additions * (aged ? 3 : 1),
                       .scratch_bytes = lists_offset + (shape.lists + side_lists) * sizeof(void *),
                       .lists_offset = lists_offset,
                       .pick_count = shape.picks,
                       .draw_bytes = shape.draw_bytes,
                       .operation_count = shape.operations};
    in->work = take(memory, &used, shape.work_bytes);
    in->operations = order->workload->source == SOURCE_TRACE
                         ? (trace_op *)order->workload->data
                         : take(memory, &used, shape.operations * sizeof *in->operations);
    in->spread = take(memory, &used, aged ? 2 * order->n * sizeof *in->spread : 0);
    in->first_keys = take(memory, &used, shape.first_keys * sizeof *in->first_keys);
    in->values = take(memory, &used, shape.values * sizeof *in->values);
    in->picks = take(memory, &used, shape.picks * sizeof *in->picks);
    in->choices = take(memory, &used, shape.choices * sizeof *in->choices);
    in->draws = take(memory, &used, shape.draws * shape.draw_bytes);
    return used + 64; /* runner_fetch_input and loop_picked_list read a little past the last step */
}

size_t input_bytes(const input_order *order) {
    return lay_out(order, NULL, &(loop_input){0});
}

loop_input input_generate(const input_order *order, void *memory) {
    loop_input in;
    lay_out(order, memory, &in);
    rng random = rng_stream(order->seed, STREAM_SPREAD);
    for (size_t i = 0; in.spread && i < 2 * in.n; i++)
        in.spread[i] = (uint16_t)(1 + rng_below(&random, (uint32_t)in.side_lists));
    if (!order->workload->program && PATTERNS[in.pattern].generate)
        PATTERNS[in.pattern].generate(order, &in);
    if (order->workload->adjust)
        order->workload->adjust(order, &in);
    return in;
}
