/* n queues hold n records, so a third of them are empty and few hold more than three. The first n
 * picks are the queues that the records start in. Then a step has two: the queue to pop, which is
 * that of a random record, and the queue to push. The cursor counts picks. */
#if defined(LOOP_PATTERN)
LOOP_PATTERN(short_queues, LIST_QUEUE, NULL)
#elif defined(LOOP_MAKES_INPUT)

/* After 4n steps, 98% of the queues have been used, and so have their first memory. */
static const workload loop_short_queues_workloads[] = {
    {"short-queues", "n queues hold n records, so most are empty or short", .cycle = 1,
     .warm_up = 4},
};

static input_shape loop_short_queues_shape(const input_order *order) {
    return (input_shape){.lists = order->n,
                         .additions = order->n,
                         .picks = order->n + 2 * order->steps,
                         .work_bytes = order->n * sizeof(uint32_t)};
}

static void loop_short_queues_generate(const input_order *order, const loop_input *in) {
    const uint32_t n = (uint32_t)order->n;
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    uint32_t *pick = in->picks, *queue_of = in->work;
    for (uint32_t record = 0; record < n; record++)
        *pick++ = queue_of[record] = rng_below(&random, n);
    for (size_t step = 0; step < order->steps; step++) {
        const uint32_t record = rng_below(&random, n);
        *pick++ = queue_of[record];
        *pick++ = queue_of[record] = rng_below(&random, n);
    }
}

#else

static bool loop_short_queues_set_up(loop *state) {
    for (; state->cursor < state->in.n; state->cursor++)
        if (!loop_join(state, state->in.picks[state->cursor]))
            return false;
    return true;
}

LOOP_TIMED loop_short_queues_run(loop *state, size_t steps) {
    const uint32_t *pick = state->in.picks + state->cursor;
    void *const *lists = state->lists;
    loop_tally tally = loop_begin(state);
    for (const uint32_t *end = pick + 2 * steps; pick != end; pick += 2)
        if (!loop_pop_front(loop_picked_list(lists, pick, &tally), &tally) ||
            !loop_push_back(loop_picked_list(lists, pick + 1, &tally), &tally))
            return false;
    state->cursor += 2 * steps;
    return loop_end(state, &tally);
}

#endif
