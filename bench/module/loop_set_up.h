/* Creating, filling and draining lists, for any pattern. None of this is timed. */
#ifndef LISTBENCH_LOOP_SET_UP_H
#define LISTBENCH_LOOP_SET_UP_H

#include "loop_operations.h"

#define LOOP_UNTIMED static __attribute__((noinline, unused)) bool

static inline void loop_pulse(const loop *state, size_t done) {
    if (done % LOOPS_PULSE == 0)
        state->pulse();
}

/* Creates the input's lists and side lists, in one pool if the strategy has pools. */
LOOP_UNTIMED loop_create_lists(loop *state) {
    state->lists = (void **)(void *)((char *)state->scratch + state->in.lists_offset);
    for (size_t i = 0; i < state->in.lists + state->in.side_lists; i++) {
        loop_pulse(state, i + 1);
#if MODULE_TRAITS & LIST_SHARES_POOL
        state->lists[i] = i ? STRATEGY(create_sharing)(loop_list(state, 0)) : STRATEGY(create)();
#else
        state->lists[i] = STRATEGY(create)();
#endif
        if (!state->lists[i])
            return false;
    }
    return true;
}

/* Pushes a new record onto one of the lists. */
LOOP_UNTIMED loop_join(loop *state, size_t list) {
    loop_pulse(state, (size_t)state->tally.next_id);
    return loop_push_back(loop_list(state, list), &state->tally);
}

/* Fills list 0 with records that lie all over memory. They are dealt at random to side lists,
 * dealt again, and then drained into list 0, where each takes the room that was just freed. */
LOOP_UNTIMED loop_age(loop *state) {
    const size_t n = state->in.n, sides = state->in.side_lists;
    const uint16_t *spread = state->in.spread;
    size_t dealt[2][LOOP_MAX_SIDE_LISTS + 1] = {{0}};
    for (size_t i = 0; i < 2 * n; i++)
        dealt[i >= n][spread[i]]++;
    for (size_t i = 0; i < n; i++)
        if (!loop_join(state, *spread++))
            return false;
    for (size_t deal = 0; deal < 2; deal++)
        for (size_t side = 1; side <= sides; side++)
            for (size_t i = 0; i < dealt[deal][side]; i++)
                if (!loop_pop_front(loop_list(state, side), &state->tally) ||
                    !loop_join(state, deal == 0 ? *spread++ : 0))
                    return false;
    for (size_t side = 1; side <= sides; side++)
        STRATEGY(destroy)(loop_list(state, side));
    return true;
}

/* Deals n records to the queues in turn, or ages the one queue if the input says so. */
LOOP_UNTIMED loop_fill_queues(loop *state) {
    if (state->in.side_lists)
        return loop_age(state);
    for (size_t i = 0, list = 0; i < state->in.n; i++) {
        if (!loop_join(state, list))
            return false;
        list = list + 1 < state->in.lists ? list + 1 : 0;
    }
    return true;
}

LOOP_UNTIMED loop_drain_front(loop *state, size_t kept) {
    for (size_t held = state->in.n; held > kept; held--) {
        loop_pulse(state, held);
        if (!loop_pop_front(loop_list(state, 0), &state->tally))
            return false;
    }
    return true;
}

#endif
