/* The event list of a packet network, made beforehand and carried out as a trace is. The delays and
 * their shares are modelled on the packet simulator htsim, whose ticks are picoseconds. */
#if defined(LOOP_PATTERN)
LOOP_PATTERN(network, LIST_ORDERED | LIST_CANCEL, NULL)
#elif defined(LOOP_MAKES_INPUT)

enum {
    SHORT_PACKET = 5120, /* the time to send one */
    LONG_PACKET = 332000,
    LONGEST_SPREAD = 1000000,
    FAR_TIMEOUT = 200000000,
    RECORDS_PER_TIMER = 14,
    STEPS_PER_RESET = 140,
};

static const workload loop_network_workloads[] = {
    {"network", "A packet network: three fixed delays, many ties, and far timers that are put off",
     .cycle = 2, .warm_up = 4, .long_span = 8},
};

static size_t network_timers(size_t n) {
    return n / RECORDS_PER_TIMER + (n > 1);
}

static input_shape loop_network_shape(const input_order *order) {
    return recording_shape(order, order->n, order->n, network_timers(order->n));
}

/* A spread delay ends on a multiple of SHORT_PACKET, which keeps the sources in step. */
static double network_next_time(rng *random, double now) {
    const uint32_t percent = rng_below(random, 100);
    if (percent < 90)
        return now + (percent < 36 ? LONG_PACKET : percent < 65 ? SHORT_PACKET : 0);
    return ceil((now + rng_unit(random) * LONGEST_SPREAD) / SHORT_PACKET) * SHORT_PACKET;
}

static void loop_network_generate(const input_order *order, const loop_input *in) {
    const uint32_t n = (uint32_t)order->n, timers = (uint32_t)network_timers(n);
    rng random = rng_stream(order->seed, STREAM_VALUES);
    recording events = recording_start(in, n, timers);
    for (uint32_t item = 0; item < n; item++)
        recording_insert(&events, item,
                         SHORT_PACKET * rng_below(&random, LONG_PACKET / SHORT_PACKET) +
                             (item < timers ? FAR_TIMEOUT : 0));
    while (!recording_is_full(&events)) {
        uint32_t item = rng_below(&random, MAX(timers, 1) * STEPS_PER_RESET);
        /* A timer that is due now might have left a list whose ties are unstable. */
        if (item < timers && recording_key(&events, item) > events.now)
            recording_cancel(&events, item);
        else
            item = recording_pop(&events);
        recording_insert(&events, item,
                         item < timers ? events.now + FAR_TIMEOUT
                                       : network_next_time(&random, events.now));
    }
}

#else

#define loop_network_set_up loop_trace_set_up
#define loop_network_run loop_trace_run

#endif
