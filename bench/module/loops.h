/* The timed loops. Each module has its own copy, with the strategy's operations inlined.
 *
 * A compiler barrier follows every operation. Without it the list would live in registers, which
 * it never does in a program that has other work to do between operations. */
#ifndef LISTBENCH_LOOPS_H
#define LISTBENCH_LOOPS_H

#include "loop_setup.h"

/* Each loop is a function of its own, so that its code does not depend on the other loops. */
#define LOOPS_TIMED static __attribute__((noinline, flatten)) bool

#if MODULE_OFFERS(LIST_QUEUE)
LOOPS_TIMED loops_fifo(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    loops_hand hand;
    loops_begin(&hand, state);
    for (; steps > 0; steps--)
        if (!loops_pop_front(list, &hand) || !loops_push_back(list, &hand))
            return false;
    return loops_end(&hand, state);
}

LOOPS_TIMED loops_burst(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const uint8_t *choice = state->in.choices + 2 * state->cursor;
    loops_hand hand;
    loops_begin(&hand, state);
    for (const uint8_t *end = choice + 2 * steps; choice != end; choice++)
        if (!(*choice ? loops_push_back(list, &hand) : loops_pop_front(list, &hand)))
            return false;
    state->cursor += steps;
    return loops_end(&hand, state);
}

LOOPS_TIMED loops_fill_drain(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const size_t n = state->in.n;
    size_t phase = state->phase;
    loops_hand hand;
    loops_begin(&hand, state);
    for (size_t left = 2 * steps; left > 0;) {
        size_t run = loops_min(left, (phase < n ? n : 2 * n) - phase);
        if (phase == 0 && !(list = ITS(create)()))
            return false;
        for (size_t i = phase < n ? run : 0; i > 0; i--)
            if (!loops_push_back(list, &hand))
                return false;
        for (size_t i = phase < n ? 0 : run; i > 0; i--)
            if (!loops_pop_front(list, &hand))
                return false;
        left -= run;
        phase += run;
        if (phase == 2 * n) {
            ITS(destroy)(list);
            list = NULL;
            phase = 0;
        }
    }
    state->lists[0] = list;
    state->phase = phase;
    return loops_end(&hand, state);
}

LOOPS_TIMED loops_queues(loop *state, size_t steps) {
    const uint8_t *choice = state->in.choices + 2 * state->cursor;
    loops_hand hand;
    loops_begin(&hand, state);
    for (const uint8_t *end = choice + 2 * steps; choice != end; choice += 2)
        if (!loops_pop_front((module_list *)state->lists[choice[0]], &hand) ||
            !loops_push_back((module_list *)state->lists[choice[1]], &hand))
            return false;
    state->cursor += steps;
    return loops_end(&hand, state);
}
#endif

#if MODULE_OFFERS(LIST_QUEUE | LIST_ENDS)
LOOPS_TIMED loops_lifo(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const uint8_t *choice = state->in.choices + 2 * state->cursor;
    loops_hand hand;
    loops_begin(&hand, state);
    for (const uint8_t *end = choice + 2 * steps; choice != end; choice++)
        if (!(*choice ? loops_push_back(list, &hand) : loops_pop_back(list, &hand)))
            return false;
    state->cursor += steps;
    return loops_end(&hand, state);
}
#endif

#if MODULE_OFFERS(LIST_QUEUE | LIST_WALK)
static inline void loops_read(const list_record *record, void *context) {
    uint64_t *checksum = (uint64_t *)context;
    *checksum = loop_fold(*checksum, record->key, record->id);
}

LOOPS_TIMED loops_scan(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    uint64_t checksum = state->checksum;
    for (size_t scans = steps / state->in.n; scans > 0; scans--) {
        ITS(visit)(list, loops_read, &checksum);
        LOOPS_BARRIER(list);
    }
    state->checksum = checksum;
    return true;
}

LOOPS_TIMED loops_index(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const uint32_t *pick = state->in.picks + state->cursor;
    uint64_t checksum = state->checksum;
    for (const uint32_t *end = pick + steps; pick != end; pick++) {
        list_record record;
        if (!ITS(at)(list, *pick, &record))
            return false;
        loops_read(&record, &checksum);
        LOOPS_BARRIER(list);
    }
    state->cursor += steps;
    state->checksum = checksum;
    return true;
}
#endif

#if MODULE_OFFERS(LIST_ORDERED)
LOOPS_TIMED loops_up_down(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const double *key = state->in.values + state->cursor;
    const size_t n = state->in.n;
    size_t phase = state->phase;
    loops_hand hand;
    loops_begin(&hand, state);
    for (size_t left = 2 * steps; left > 0;) {
        size_t run = loops_min(left, (phase < n ? n : 2 * n) - phase);
        for (size_t i = phase < n ? run : 0; i > 0; i--)
            if (!loops_insert(list, *key++, hand.next_id++))
                return false;
        for (size_t i = phase < n ? 0 : run; i > 0; i--)
            if (!loops_pop_front(list, &hand))
                return false;
        left -= run;
        phase = phase + run == 2 * n ? 0 : phase + run;
    }
    state->cursor = (size_t)(key - state->in.values);
    state->phase = phase;
    return loops_end(&hand, state);
}

LOOPS_TIMED loops_hold(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const double *delay = state->in.values + state->in.n + state->cursor;
    loops_hand hand;
    loops_begin(&hand, state);
    for (const double *end = delay + steps; delay != end; delay++)
        if (!loops_pop_front(list, &hand) || !loops_insert(list, hand.key + *delay, hand.next_id++))
            return false;
    state->cursor += steps;
    return loops_end(&hand, state);
}
#endif

#if MODULE_OFFERS(LIST_ORDERED | LIST_CANCEL)
LOOPS_TIMED loops_timers(loop *state, size_t steps) {
    module_list *list = (module_list *)state->lists[0];
    const double *delay = state->in.values + state->in.n + state->cursor;
    const uint32_t *pick = state->in.picks + state->cursor;
    loop_timer *timers = state->in.timers;
    double now = state->now;
    loops_hand hand;
    loops_begin(&hand, state);
    for (const uint32_t *end = pick + steps; pick != end; pick++, delay++) {
        size_t which = *pick;
        if (which == LOOP_FIRE) {
            if (!loops_pop_front(list, &hand))
                return false;
            now = hand.key;
            which = (size_t)(hand.id & ((1u << LOOP_TIMER_BITS) - 1));
        } else {
            ITS(cancel)(list, timers[which].key, timers[which].id, timers[which].handle);
            LOOPS_BARRIER(list);
        }
        if (!loops_set_timer(list, &hand, timers, which, now + *delay))
            return false;
    }
    state->cursor += steps;
    state->now = now;
    return loops_end(&hand, state);
}
#endif

/* Runs operations of a trace, as far as it goes. */
LOOPS_TIMED loops_trace(loop *state, size_t count) {
    module_list *list = (module_list *)state->lists[0];
    const trace_op *op = state->in.operations + state->cursor;
    uint64_t *handles = state->in.handles;
    count = loops_min(count, state->in.operation_count - state->cursor);
    loops_hand hand;
    loops_begin(&hand, state);
    for (const trace_op *end = op + count; op != end; op++)
        if (!loops_apply(list, &hand, op, handles))
            return false;
    state->cursor += count;
    return loops_end(&hand, state);
}

static bool loops_run(loop *state, size_t steps) {
    switch (state->in.kind) {
#if MODULE_OFFERS(LIST_QUEUE)
    case LOOP_FIFO:
        return loops_fifo(state, steps);
    case LOOP_BURST:
        return loops_burst(state, steps);
    case LOOP_FILL_DRAIN:
        return loops_fill_drain(state, steps);
    case LOOP_QUEUES:
        return loops_queues(state, steps);
#endif
#if MODULE_OFFERS(LIST_QUEUE | LIST_ENDS)
    case LOOP_LIFO:
        return loops_lifo(state, steps);
#endif
#if MODULE_OFFERS(LIST_QUEUE | LIST_WALK)
    case LOOP_SCAN:
        return loops_scan(state, steps);
    case LOOP_INDEX:
        return loops_index(state, steps);
#endif
#if MODULE_OFFERS(LIST_ORDERED)
    case LOOP_UP_DOWN:
        return loops_up_down(state, steps);
    case LOOP_HOLD:
        return loops_hold(state, steps);
#endif
#if MODULE_OFFERS(LIST_ORDERED | LIST_CANCEL)
    case LOOP_TIMERS:
        return loops_timers(state, steps);
#endif
    case LOOP_TRACE:
        return loops_trace(state, 2 * steps);
    default:
        return false;
    }
}

static void loops_advance(loop *state, size_t steps) {
    state->refused = !loops_run(state, steps);
}

static void loops_prepare(loop *state) {
    state->refused = !loops_set_up(state);
    while (!state->refused && state->cursor < state->in.untimed_operations) {
        state->pulse();
        size_t left = state->in.untimed_operations - state->cursor;
        state->refused = !loops_trace(state, loops_min(left, LOOPS_PULSE));
    }
}

#endif
