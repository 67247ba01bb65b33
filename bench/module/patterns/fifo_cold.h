/* The steps of fifo.h, each on the queue that it picks out of very many. Each holds n records. */

/* A sample seldom meets a list twice, so the lists must not all be at the same point of their
 * lives. In the set-up, each takes a number of steps of its own, from 1 to 2n. */
#define LOOP_HEAD_START(list, n) (1 + (size_t)((list)*UINT64_C(2654435761) % (2 * (n))))

#if defined(LOOP_PATTERN)
LOOP_PATTERN(fifo_cold, LIST_QUEUE, NULL)
#elif defined(LOOP_MAKES_INPUT)

/* At least 64 MiB. It is the same on every machine, so that runs can be compared. */
enum { COLD_RECORDS = 1 << 22 };

static const workload loop_fifo_cold_workloads[] = {
    {"fifo-cold", "A steady queue that has left the caches when its turn comes",
     .cold_records = COLD_RECORDS},
};

static input_shape loop_fifo_cold_shape(const input_order *order) {
    const size_t lists = workload_copies(order->workload, order->n);
    return (input_shape){.lists = lists, .additions = 2 * order->n * lists, .picks = order->steps};
}

static void loop_fifo_cold_generate(const input_order *order, const loop_input *in) {
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    for (size_t i = 0; i < order->steps; i++)
        in->picks[i] = rng_below(&random, (uint32_t)in->lists);
}

#else

static bool loop_fifo_cold_set_up(loop *state) {
    const size_t n = state->in.n;
    for (size_t list = 0; list < state->in.lists; list++)
        for (size_t i = 0; i < n + LOOP_HEAD_START(list, n); i++)
            if ((i >= n && !loop_pop_front(loop_list(state, list), &state->tally)) ||
                !loop_join(state, list))
                return false;
    return true;
}

LOOP_TIMED loop_fifo_cold_run(loop *state, size_t steps) {
    const uint32_t *pick = state->in.picks + state->cursor;
    void *const *lists = state->lists;
    loop_tally tally = loop_begin(state);
    for (const uint32_t *end = pick + steps; pick != end; pick++) {
        module_list *list = loop_picked_list(lists, pick, &tally);
        if (!loop_pop_front(list, &tally) || !loop_push_back(list, &tally))
            return false;
    }
    state->cursor += steps;
    return loop_end(state, &tally);
}

#endif
