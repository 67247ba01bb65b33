/* An event list that writes down what is done to it, as the operations of a trace. A pattern runs
 * its program on this, and the strategies then carry out the operations. It allocates nothing.
 *
 * The list holds at most one record for each item, and items are numbered from 0. */
#ifndef LISTBENCH_RECORDING_H
#define LISTBENCH_RECORDING_H

#include "workload/generate.h"

typedef struct {
    double key;
    uint32_t turn; /* counts inserts, and so orders equal keys */
    uint32_t id;   /* its turn before any reschedule */
    uint32_t item;
} recording_entry;

typedef struct {
    double now; /* the key that was popped last */
    size_t held;

    trace_op *next, *end; /* operations past the end are carried out, but not written */
    uint32_t inserts, cancellable;
    recording_entry *heap; /* binary, from index 1 */
    uint32_t *place;       /* of each item in the heap, or 0 */
} recording;

/* The first `untimed` operations are the set-up. Only the first `cancellable` items may be
 * cancelled. */
input_shape recording_shape(const input_order *order, size_t untimed, size_t items,
                            size_t cancellable);
recording recording_start(const loop_input *in, size_t items, size_t cancellable);

static inline bool recording_is_full(const recording *list) {
    return list->next == list->end;
}

static inline bool recording_holds(const recording *list, uint32_t item) {
    return list->place[item] != 0;
}

static inline double recording_key(const recording *list, uint32_t item) {
    return list->heap[list->place[item]].key;
}

void recording_insert(recording *list, uint32_t item, double key);
void recording_cancel(recording *list, uint32_t item);
void recording_reschedule(recording *list, uint32_t item, double key);

/* Returns the item. */
uint32_t recording_pop(recording *list);

#endif
