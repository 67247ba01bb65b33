/* The operations of impl/list.h, as one table. The module's binding, the checker, the trace reader
 * and the replay all take what they need from here; the programs do so through
 * catalog/operation_kinds.h.
 *
 * A row is X(CONSTANT, function, group, effect, form). The group is the bit that a strategy must
 * declare, or EVERY_LIST. The form names the function's signature: see module.h. */
#ifndef LISTBENCH_OPERATIONS_H
#define LISTBENCH_OPERATIONS_H

#define EVERY_LIST 0u

/* Those that a trace can hold. */
#define TRACED_OPERATIONS(X)                                                                       \
    X(PUSH_BACK, push_back, LIST_QUEUE, ADDS, add)                                                 \
    X(PUSH_FRONT, push_front, LIST_ENDS, ADDS, add)                                                \
    X(INSERT, insert, LIST_ORDERED, ADDS, add)                                                     \
    X(FRONT, front, EVERY_LIST, READS, get)                                                        \
    X(POP_FRONT, pop_front, EVERY_LIST, REMOVES, get)                                              \
    X(POP_BACK, pop_back, LIST_ENDS, REMOVES, get)                                                 \
    X(CANCEL, cancel, LIST_CANCEL, REMOVES, cancel)                                                \
    X(RESCHEDULE, reschedule, LIST_RESCHEDULES, REKEYS, reschedule)

#define ALL_OPERATIONS(X)                                                                          \
    TRACED_OPERATIONS(X)                                                                           \
    X(VISIT, visit, LIST_WALK, READS, visit)                                                       \
    X(AT, at, LIST_WALK, READS, at)                                                                \
    X(EACH, each, LIST_EACH, READS, each)                                                          \
    X(TRY_CANCEL, try_cancel, LIST_TRIES_CANCEL, REMOVES, try_cancel)                              \
    X(TRANSFER, transfer, LIST_RELINKS, MOVES, transfer)                                           \
    X(RESERVE, reserve, LIST_RESERVES, MANAGES, reserve)                                           \
    X(CREATE, create, EVERY_LIST, MANAGES, create)                                                 \
    X(DESTROY, destroy, EVERY_LIST, MANAGES, destroy)

/* For an enum of those that a trace can hold, such as TRACE_INSERT. */
#define TRACE_CONSTANT(CONSTANT, ...) TRACE_##CONSTANT,

#endif
