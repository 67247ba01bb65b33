/* Creating and filling the lists that a loop starts from. None of this is timed. */
#ifndef LISTBENCH_LOOP_SETUP_H
#define LISTBENCH_LOOP_SETUP_H

#include "loop_steps.h"

static inline void loops_pulse(const loop *state, size_t done) {
    if (done % LOOPS_PULSE == 0)
        state->pulse();
}

/* Creates `count` lists, in one pool if the strategy has pools. */
static bool loops_create(loop *state, size_t count) {
    for (size_t i = 0; i < count; i++) {
#if MODULE_TRAITS & LIST_SHARES_POOL
        state->lists[i] = i ? ITS(create_sharing)((module_list *)state->lists[0]) : ITS(create)();
#else
        state->lists[i] = ITS(create)();
#endif
        if (!state->lists[i])
            return false;
    }
    return true;
}

#if MODULE_OFFERS(LIST_QUEUE)
static __attribute__((noinline)) bool loops_join(loop *state, loops_hand *hand, size_t list) {
    loops_pulse(state, (size_t)hand->next_id);
    return loops_push_back((module_list *)state->lists[list], hand);
}

static bool loops_pass_on(loop *state, loops_hand *hand, size_t from, size_t to) {
    return loops_pop_front((module_list *)state->lists[from], hand) && loops_join(state, hand, to);
}

/* Fills list 0 with records that lie all over memory. They are dealt at random to side lists,
 * dealt again, and then drained into list 0, where each takes the room that was just freed. */
static bool loops_age(loop *state, loops_hand *hand) {
    const size_t n = state->in.n, sides = state->in.side_lists;
    const uint16_t *spread = state->in.spread;
    size_t dealt[2][LOOP_MAX_LISTS] = {{0}};
    for (size_t i = 0; i < 2 * n; i++)
        dealt[i >= n][spread[i]]++;
    for (size_t i = 0; i < n; i++)
        if (!loops_join(state, hand, *spread++))
            return false;
    for (size_t deal = 0; deal < 2; deal++)
        for (size_t side = 1; side <= sides; side++)
            for (size_t i = 0; i < dealt[deal][side]; i++)
                if (!loops_pass_on(state, hand, side, deal == 0 ? *spread++ : 0))
                    return false;
    for (size_t side = 1; side <= sides; side++)
        ITS(destroy)((module_list *)state->lists[side]);
    return true;
}

static bool loops_fill_queues(loop *state, loops_hand *hand) {
    for (size_t i = 0; i < state->in.n; i++)
        if (!loops_join(state, hand, loop_first_queue(&state->in, i)))
            return false;
    return true;
}
#endif

#if MODULE_OFFERS(LIST_ORDERED)
static bool loops_fill_events(loop *state, loops_hand *hand) {
    module_list *list = (module_list *)state->lists[0];
    for (size_t i = 0; i < state->in.n; i++) {
        loops_pulse(state, i);
        double key = state->in.values[i];
        if (!(state->in.timers ? loops_set_timer(list, hand, state->in.timers, i, key)
                               : loops_insert(list, key, hand->next_id++)))
            return false;
    }
    return true;
}
#endif

static bool loops_fill(loop *state, loops_hand *hand) {
    switch (state->in.kind) {
    case LOOP_UP_DOWN:
    case LOOP_TRACE:
        return true;
#if MODULE_OFFERS(LIST_ORDERED)
    case LOOP_HOLD:
    case LOOP_TIMERS:
        return loops_fill_events(state, hand);
#endif
    default:
#if MODULE_OFFERS(LIST_QUEUE)
        return state->in.side_lists ? loops_age(state, hand) : loops_fill_queues(state, hand);
#else
        return false;
#endif
    }
}

static bool loops_set_up(loop *state) {
#if LIST_RECORD_BYTES > 16
    memset(loops_going_in.payload, LOOPS_PAYLOAD_BYTE, sizeof loops_going_in.payload);
    LOOPS_BARRIER(&loops_going_in);
#endif
    if (state->in.kind == LOOP_FILL_DRAIN)
        return true;
    loops_hand hand;
    loops_begin(&hand, state);
    return loops_create(state, state->in.queues + state->in.side_lists) &&
           loops_fill(state, &hand) && loops_end(&hand, state);
}

#endif
