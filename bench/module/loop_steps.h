/* The single operations that the loops are made of. */
#ifndef LISTBENCH_LOOP_STEPS_H
#define LISTBENCH_LOOP_STEPS_H

#include "bind.h"
#include "loop.h"

/* The address makes the compiler assume that anything may read and write what lies there. */
#define LOOPS_BARRIER(address) __asm__ volatile("" : : "r"(address) : "memory")
#define LOOPS_STEP static inline __attribute__((always_inline))

/* What a loop carries from one operation to the next. It stays in registers. */
typedef struct {
    uint64_t checksum;
    uint64_t next_id;
    double key; /* of the record that came out last */
    uint64_t id;
} loops_hand;

#if LIST_RECORD_BYTES > 16
/* Larger records go in from memory and come out to memory, whole, as they do in a program. All
 * have one payload, so that writing it is not part of a step. */
static list_record loops_going_in __attribute__((aligned(64)));
static list_record loops_coming_out __attribute__((aligned(64)));
enum { LOOPS_PAYLOAD_BYTE = 0xA5 };
#define LOOPS_RECORD(name, store) list_record *const name = &(store)
#else
#define LOOPS_RECORD(name, store)                                                                  \
    list_record name##_itself;                                                                     \
    list_record *const name = &name##_itself
#endif

LOOPS_STEP size_t loops_min(size_t a, size_t b) {
    return a < b ? a : b;
}

LOOPS_STEP void loops_begin(loops_hand *hand, const loop *state) {
    hand->checksum = state->checksum;
    hand->next_id = state->next_id;
    hand->key = 0;
    hand->id = 0;
}

LOOPS_STEP bool loops_end(const loops_hand *hand, loop *state) {
    state->checksum = hand->checksum;
    state->next_id = hand->next_id;
    return true;
}

LOOPS_STEP void loops_take(loops_hand *hand, const list_record *record) {
    hand->key = record->key;
    hand->id = record->id;
    hand->checksum = loop_fold(hand->checksum, record->key, record->id);
#if LIST_RECORD_BYTES > 16
    hand->checksum += record->payload[sizeof record->payload - 1] ^ (unsigned)LOOPS_PAYLOAD_BYTE;
    LOOPS_BARRIER(record);
#endif
}

#define LOOPS_DEFINE_READ(name, operation)                                                         \
    LOOPS_STEP bool name(module_list *list, loops_hand *hand) {                                    \
        LOOPS_RECORD(record, loops_coming_out);                                                    \
        if (__builtin_expect(!ITS(operation)(list, record), 0))                                    \
            return false;                                                                          \
        loops_take(hand, record);                                                                  \
        LOOPS_BARRIER(list);                                                                       \
        return true;                                                                               \
    }

#define LOOPS_DEFINE_ADD(name, operation)                                                          \
    LOOPS_STEP list_handle name(module_list *list, double key, uint64_t id) {                      \
        LOOPS_RECORD(record, loops_going_in);                                                      \
        record->key = key;                                                                         \
        record->id = id;                                                                           \
        list_handle handle = ITS(operation)(list, record);                                         \
        LOOPS_BARRIER(list);                                                                       \
        return handle;                                                                             \
    }

LOOPS_DEFINE_READ(loops_pop_front, pop_front)
LOOPS_DEFINE_READ(loops_front, front)

#if MODULE_OFFERS(LIST_QUEUE)
LOOPS_DEFINE_ADD(loops_add_back, push_back)

/* Pushes the next record of a queue, whose key is its time of arrival. */
LOOPS_STEP bool loops_push_back(module_list *list, loops_hand *hand) {
    uint64_t id = hand->next_id++;
    return __builtin_expect(loops_add_back(list, (double)(int64_t)id, id) != LIST_FAILED, 1);
}
#endif

#if MODULE_OFFERS(LIST_ENDS)
LOOPS_DEFINE_ADD(loops_add_front, push_front)
LOOPS_DEFINE_READ(loops_pop_back, pop_back)
#endif

#if MODULE_OFFERS(LIST_ORDERED)
LOOPS_DEFINE_ADD(loops_add_in_order, insert)

LOOPS_STEP bool loops_insert(module_list *list, double key, uint64_t id) {
    return __builtin_expect(loops_add_in_order(list, key, id) != LIST_FAILED, 1);
}

/* A timer's id is new each time it is set, with the timer's number in the low bits. */
LOOPS_STEP bool loops_set_timer(module_list *list, loops_hand *hand, loop_timer *timers,
                                size_t which, double key) {
    uint64_t id = hand->next_id++ << LOOP_TIMER_BITS | which;
    list_handle handle = loops_add_in_order(list, key, id);
    timers[which].key = key;
    timers[which].id = id;
    timers[which].handle = handle;
    return handle != LIST_FAILED;
}
#endif

LOOPS_STEP bool loops_apply(module_list *list, loops_hand *hand, const trace_op *op,
                            uint64_t *handles) {
    switch (op->kind) {
    case TRACE_POP_FRONT:
        return loops_pop_front(list, hand);
    case TRACE_FRONT:
        return loops_front(list, hand);
#if MODULE_OFFERS(LIST_QUEUE)
    case TRACE_PUSH_BACK:
        return (handles[op->slot] = loops_add_back(list, op->key, op->id)) != LIST_FAILED;
#endif
#if MODULE_OFFERS(LIST_ENDS)
    case TRACE_PUSH_FRONT:
        return (handles[op->slot] = loops_add_front(list, op->key, op->id)) != LIST_FAILED;
    case TRACE_POP_BACK:
        return loops_pop_back(list, hand);
#endif
#if MODULE_OFFERS(LIST_ORDERED)
    case TRACE_INSERT:
        return (handles[op->slot] = loops_add_in_order(list, op->key, op->id)) != LIST_FAILED;
#endif
#if MODULE_OFFERS(LIST_CANCEL)
    case TRACE_CANCEL:
        ITS(cancel)(list, op->key, op->id, handles[op->slot]);
        LOOPS_BARRIER(list);
        return true;
#endif
    default:
        return false;
    }
}

#endif
