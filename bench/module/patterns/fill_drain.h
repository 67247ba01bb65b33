/* A queue's whole life, again and again: create, push n, pop n, destroy. */
#if defined(LOOP_PATTERN)
LOOP_PATTERN(fill_drain, LIST_QUEUE, NULL)
#elif defined(LOOP_MAKES_INPUT)

static const workload loop_fill_drain_workloads[] = {
    {"fill-drain", "Create, push n, pop n, destroy: growth included", .cycle = 1, .warm_up = 2},
};

static input_shape loop_fill_drain_shape(const input_order *order) {
    (void)order;
    return (input_shape){.lists = 1};
}

#define loop_fill_drain_generate NULL

#else

/* Creating the list is a part of what is timed. */
LOOP_UNTIMED loop_fill_drain_set_up(loop *state) {
    STRATEGY(destroy)(loop_list(state, 0));
    state->lists[0] = NULL;
    return true;
}

LOOP_TIMED loop_fill_drain_run(loop *state, size_t steps) {
    module_list *list = loop_list(state, 0);
    const size_t n = state->in.n;
    size_t phase = state->phase;
    loop_tally tally = loop_begin(state);
    for (size_t left = 2 * steps; left > 0;) {
        size_t run = loop_min(left, (phase < n ? n : 2 * n) - phase);
        if (phase == 0 && !(list = STRATEGY(create)()))
            return false;
        for (size_t i = phase < n ? run : 0; i > 0; i--)
            if (!loop_push_back(list, &tally))
                return false;
        for (size_t i = phase < n ? 0 : run; i > 0; i--)
            if (!loop_pop_front(list, &tally))
                return false;
        left -= run;
        phase += run;
        if (phase == 2 * n) {
            STRATEGY(destroy)(list);
            list = NULL;
            phase = 0;
        }
    }
    state->lists[0] = list;
    state->phase = phase;
    return loop_end(state, &tally);
}

#endif
