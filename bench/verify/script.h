/* One operation of a check. A script is a GArray of them.
 *
 * An operation that the contract forbids where it stands is skipped, and a list is created when it
 * is first used. So any part of a script is a script too, which is what makes shrinking simple. */
#ifndef LISTBENCH_SCRIPT_H
#define LISTBENCH_SCRIPT_H

#include <stdint.h>

#include "catalog/operation_kinds.h"

/* Where a strategy can share a pool, all lists do but the last. */
enum { SCRIPT_LISTS = 4, SCRIPT_SHARING_LISTS = 3 };

typedef struct {
    double key;           /* for reschedule, the new one */
    uint64_t id;          /* for at, the index; for reserve, the number of records */
    uint32_t refuse;      /* which of its allocations fails, from 1; 0 for none */
    uint32_t allocations; /* once run: how many it asked for */
    operation_kind kind;
    uint8_t list;
    uint8_t to;       /* for transfer, the other list */
    bool refuse_rest; /* its later allocations fail too */
    bool in_vain;     /* once run: it found no record, or no memory */
} script_op;

/* Once run: whether one of its allocations failed. */
static inline bool op_was_refused(const script_op *op) {
    return op->refuse && op->allocations >= op->refuse;
}

#endif
