/* Many queues share n records, and a quarter of them start as a crowd in the first. A step has two
 * choices: the queue to pop, and the queue to push. */
#define LOOP_FIRST_QUEUE(in, record) ((record) < (in)->n / 4 ? 0 : (record) % (in)->lists)

#if defined(LOOP_PATTERN)
LOOP_PATTERN(many_queues, LIST_QUEUE, NULL)
#elif defined(LOOP_MAKES_INPUT)

enum { MOST_QUEUES = 64 };

/* The crowd goes round all queues in 32n steps. A circular buffer grows in the first lap, and
 * first uses the rest of its new memory in the second. Those page faults would double its time. */
static const workload loop_many_queues_workloads[] = {
    {"many-queues", "Up to 64 queues share n records, and a crowd moves from one to the next",
     .cycle = 1, .warm_up = 64},
};

static input_shape loop_many_queues_shape(const input_order *order) {
    return (input_shape){
        .lists = MIN(order->n, MOST_QUEUES), .additions = order->n, .choices = 2 * order->steps};
}

/* Half the steps move the crowd on to the next queue, and half move any record anywhere. */
static void loop_many_queues_generate(const input_order *order, const loop_input *in) {
    const uint32_t queues = (uint32_t)in->lists;
    g_assert(queues > 0);
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    uint8_t *choices = in->choices;
    size_t held[MOST_QUEUES] = {0}, moved = 0, steps = order->steps;
    for (size_t i = 0; i < in->n; i++)
        held[LOOP_FIRST_QUEUE(in, i)]++;
    for (uint32_t crowded = 0; steps > 0; steps--) {
        uint32_t from, to;
        if (rng_next(&random) & 1) {
            do
                from = rng_below(&random, queues);
            while (held[from] == 0);
            to = rng_below(&random, queues);
        } else {
            while (held[crowded] == 0 || moved >= MAX(in->n / 4, 1))
                crowded = crowded + 1 < queues ? crowded + 1 : 0, moved = 0;
            from = crowded, to = crowded + 1 < queues ? crowded + 1 : 0;
            moved++;
        }
        held[from]--, held[to]++;
        *choices++ = (uint8_t)from;
        *choices++ = (uint8_t)to;
    }
}

#else

static bool loop_many_queues_set_up(loop *state) {
    for (size_t i = 0; i < state->in.n; i++)
        if (!loop_join(state, LOOP_FIRST_QUEUE(&state->in, i)))
            return false;
    return true;
}

LOOP_TIMED loop_many_queues_run(loop *state, size_t steps) {
    const uint8_t *choice = state->in.choices + 2 * state->cursor;
    void *const *lists = state->lists;
    loop_tally tally = loop_begin(state);
    for (const uint8_t *end = choice + 2 * steps; choice != end; choice += 2)
        if (!loop_pop_front((module_list *)lists[choice[0]], &tally) ||
            !loop_push_back((module_list *)lists[choice[1]], &tally))
            return false;
    state->cursor += steps;
    return loop_end(state, &tally);
}

#endif
