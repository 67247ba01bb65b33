/* The steps of hold.h, on the lists that fifo_cold.h picks. An exponential delay and what is left
 * of one are alike, so the first keys serve the whole set-up. Each list reads them from a place of
 * its own. */
#define LOOP_COLD_PLACES 4093

#if defined(LOOP_PATTERN)
LOOP_PATTERN(hold_cold, LIST_ORDERED, NULL)
#elif defined(LOOP_MAKES_INPUT)

static const workload loop_hold_cold_workloads[] = {
    {"hold-cold", "An exponential hold on a list that has left the caches when its turn comes",
     .cold_records = COLD_RECORDS, .delays = &EXPONENTIAL, .barred_traits = LIST_WHOLE_KEYS},
};

static input_shape loop_hold_cold_shape(const input_order *order) {
    input_shape shape = loop_fifo_cold_shape(order);
    shape.first_keys = LOOP_COLD_PLACES + 3 * order->n;
    shape.values = order->steps;
    return shape;
}

static void loop_hold_cold_generate(const input_order *order, const loop_input *in) {
    input_order with_more_keys = *order;
    with_more_keys.n = loop_hold_cold_shape(order).first_keys;
    loop_hold_generate(&with_more_keys, in);
    loop_fifo_cold_generate(order, in);
}

#else

static bool loop_hold_cold_set_up(loop *state) {
    const size_t n = state->in.n;
    loop_tally *tally = &state->tally;
    for (size_t which = 0; which < state->in.lists; which++) {
        module_list *list = loop_list(state, which);
        const double *delays = state->in.first_keys + which % LOOP_COLD_PLACES;
        for (size_t i = 0; i < n + LOOP_HEAD_START(which, n); i++) {
            loop_pulse(state, (size_t)tally->next_id);
            if ((i >= n && !loop_pop_event(list, tally)) ||
                !loop_insert(list, tally, (i >= n ? tally->key : 0) + delays[i]))
                return false;
        }
    }
    return true;
}

LOOP_TIMED loop_hold_cold_run(loop *state, size_t steps) {
    const uint32_t *pick = state->in.picks + state->cursor;
    const double *delay = state->in.values + state->cursor;
    void *const *lists = state->lists;
    loop_tally tally = loop_begin(state);
    for (const uint32_t *end = pick + steps; pick != end; pick++, delay++) {
        module_list *list = loop_picked_list(lists, pick, &tally);
        if (!loop_pop_event(list, &tally) || !loop_insert(list, &tally, tally.key + *delay))
            return false;
    }
    state->cursor += steps;
    return loop_end(state, &tally);
}

#endif
