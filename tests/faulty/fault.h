/* The strategies in this folder are right until they are compiled with -DFAULT=NAME, which turns
 * on one fault. So whatever the checker then finds is due to that fault. */
#ifndef LISTBENCH_TESTS_FAULT_H
#define LISTBENCH_TESTS_FAULT_H

#include "list.h"

enum {
    NO_FAULT,
    /* faulty_ring */
    GROWTH_WHILE_WRAPPED,
    LENGTH_ONCE_WRAPPED,
    NARROW_COUNTERS,
    NARROW_SIZE,
    PAYLOAD_DROPPED,
    LAST_BYTE_OF_LARGE_RECORDS,
    CAPACITY_RAISED_TOO_SOON,
    LEAK_WHEN_CREATE_FAILS,
    POP_FAILS_WITHOUT_MEMORY,
    READS_PAST_THE_END,
    FULL_AT_EIGHT,
    SHOWS_A_STALE_HEAD,
    /* faulty_heap */
    TIES_REORDERED,
    REMOVAL_ONLY_SIFTS_DOWN,
    TIME_NARROWED,
    INFINITY_MEANS_EMPTY,
    TIES_ACROSS_A_RESIZE,
    CANCELLED_PILE_UP,
    CANCEL_IGNORES_ID,
    /* faulty_calendar */
    BUCKET_INDEX_WRAPS,
    PEEK_COMMITS,
    KEY_CAST_UNCHECKED,
    /* faulty_nodes */
    STALE_TAIL,
    HANDLE_NARROWED,
    POOL_FREED_WHILE_SHARED,
    DESTROY_LEAKS,
    ALLOCATION_UNCHECKED,
    VISIT_GOES_ROUND,
    SPINS,
    SLEEPS,
    ABORTS,
    EXITS,
};

#ifndef FAULT
#define FAULT NO_FAULT
#endif

static inline bool has(int fault) {
    return fault == FAULT;
}

static inline void *zeroed(size_t bytes) {
    void *block = list_alloc(1, bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

#endif
