/* An exponential hold in which a step with a negative value cancels a record and pops none.
 *
 * Each record stands for one of n timers, which is set again when it leaves. Only a sixteenth of
 * them are ever cancelled, so only those keep their handles, and the table takes little of the
 * cache. Exponential delays have no memory, so their keys are as random a choice as any. */
#define LOOP_CANCELLABLE(n) (((n) + 15) / 16)

#if defined(LOOP_PATTERN)
LOOP_PATTERN(hold_cancels, LIST_ORDERED | LIST_CANCEL, NULL)
#elif defined(LOOP_MAKES_INPUT)

static const workload loop_hold_cancels_workloads[] = {
    {"hold-cancels", "An exponential hold in which one step in a hundred cancels a random record",
     .cycle = 2, .warm_up = 1, .long_span = 16, .delays = &EXPONENTIAL,
     .barred_traits = LIST_WHOLE_KEYS},
};

static input_shape loop_hold_cancels_shape(const input_order *order) {
    input_shape shape = loop_hold_shape(order);
    shape.scratch_bytes = (LOOP_CANCELLABLE(order->n) + 1) * sizeof(loop_timer);
    return shape;
}

static void loop_hold_cancels_generate(const input_order *order, const loop_input *in) {
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    loop_hold_generate(order, in);
    for (size_t i = 0; i < order->steps; i++)
        if (rng_below(&random, 100) == 0)
            in->values[i] = -in->values[i];
}

#else

/* The timers that are never cancelled share the table's last entry, which is never read. */
LOOP_INLINE bool loop_set_cancellable(module_list *list, loop_tally *tally, loop_timer *timers,
                                      size_t cancellable, size_t which, double key) {
    loop_timer *timer = &timers[loop_min(which, cancellable)];
    const uint64_t id = loop_timer_id(tally, which);
    const list_handle handle = loop_add_in_order(list, key, id);
    timer->key = key;
    timer->id = id;
    timer->handle = handle;
    return handle != LIST_FAILED;
}

static bool loop_hold_cancels_set_up(loop *state) {
    for (size_t i = 0; i < state->in.n; i++) {
        loop_pulse(state, i);
        if (!loop_set_cancellable(loop_list(state, 0), &state->tally, (loop_timer *)state->scratch,
                                  LOOP_CANCELLABLE(state->in.n), i, state->in.first_keys[i]))
            return false;
    }
    return true;
}

/* The last bits of a cancelling step's value choose its timer. A second array, read so seldom,
 * would add a cache miss of the suite's own to every cancel. */
LOOP_TIMED loop_hold_cancels_run(loop *state, size_t steps) {
    module_list *list = loop_list(state, 0);
    const double *value = state->in.values + state->cursor;
    loop_timer *timers = (loop_timer *)state->scratch;
    const size_t cancellable = LOOP_CANCELLABLE(state->in.n);
    double now = state->now;
    loop_tally tally = loop_begin(state);
    for (const double *end = value + steps; value != end; value++) {
        double delay = *value;
        size_t which;
        if (__builtin_expect(delay < 0, 0)) {
            uint64_t bits;
            memcpy(&bits, &delay, sizeof bits);
            which = (size_t)((bits & UINT32_MAX) * cancellable >> 32);
            loop_cancel_timer(list, &timers[which]);
            delay = -delay;
        } else {
            if (!loop_pop_event(list, &tally))
                return false;
            which = loop_timer_number(tally.id);
            now = tally.key;
        }
        if (!loop_set_cancellable(list, &tally, timers, cancellable, which, now + delay))
            return false;
    }
    state->cursor += steps;
    state->now = now;
    return loop_end(state, &tally);
}

#endif
