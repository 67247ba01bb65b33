/* Inserts n random keys, which are the values, and then pops them all. */
#if defined(LOOP_PATTERN)
LOOP_PATTERN(ordered_insert, LIST_ORDERED, NULL)
#elif defined(LOOP_MAKES_INPUT)

/* The first turnover only fills the list, and in the second it may still be growing into its final
 * layout. A quarter of the long span is two turnovers, so a fast list's warm-up takes in both. */
static const workload loop_ordered_insert_workloads[] = {
    {"ordered-insert", "Insert n random keys, then pop them all", .cycle = 1, .warm_up = 1,
     .long_span = 8, .barred_traits = LIST_WHOLE_KEYS | LIST_MONOTONE},
};

static input_shape loop_ordered_insert_shape(const input_order *order) {
    return (input_shape){.lists = 1, .values = order->n + order->steps};
}

static void loop_ordered_insert_generate(const input_order *order, const loop_input *in) {
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    for (size_t i = 0; i < order->n + order->steps; i++)
        in->values[i] = rng_unit(&random);
}

#else

LOOP_UNTIMED loop_ordered_insert_set_up(loop *state) {
    (void)state; /* it starts empty */
    return true;
}

LOOP_TIMED loop_ordered_insert_run(loop *state, size_t steps) {
    module_list *list = loop_list(state, 0);
    const double *key = state->in.values + state->cursor;
    const size_t n = state->in.n;
    size_t phase = state->phase;
    loop_tally tally = loop_begin(state);
    for (size_t left = 2 * steps; left > 0;) {
        size_t run = loop_min(left, (phase < n ? n : 2 * n) - phase);
        for (size_t i = phase < n ? run : 0; i > 0; i--)
            if (!loop_insert(list, &tally, *key++))
                return false;
        for (size_t i = phase < n ? 0 : run; i > 0; i--)
            if (!loop_pop_event(list, &tally))
                return false;
        left -= run;
        phase = phase + run == 2 * n ? 0 : phase + run;
    }
    state->cursor = (size_t)(key - state->in.values);
    state->phase = phase;
    return loop_end(state, &tally);
}

#endif
