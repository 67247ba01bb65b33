/* n timers, most of which are set again before they fire. A step's pick is the timer to cancel, or
 * LOOP_FIRE to pop the earliest. Either way that timer is set again, with the delays of hold.h. */
#if defined(LOOP_PATTERN)
LOOP_PATTERN(timers, LIST_ORDERED | LIST_CANCEL, loop_drain_timers)
#elif defined(LOOP_MAKES_INPUT)

/* After 5n steps, 99% of the timers have been set again. Until then, a list that cancels lazily is
 * still adapting to the dead records, at up to twice its later cost. */
static const workload loop_timers_workloads[] = {
    {"timers", "Nine of ten events are cancelled and set again before they fire", .cycle = 2,
     .warm_up = 5, .long_span = 16, .delays = &EXPONENTIAL, .drains = true,
     .barred_traits = LIST_WHOLE_KEYS},
    {"timers-ticks", "Nine of ten events are cancelled and set again; delays in whole ticks",
     .cycle = 2, .warm_up = 5, .long_span = 16, .delays = &EXPONENTIAL, .adjust = count_in_ticks,
     .drains = true},
};

static input_shape loop_timers_shape(const input_order *order) {
    input_shape shape = loop_hold_shape(order);
    shape.picks = order->steps;
    shape.scratch_bytes = order->n * sizeof(loop_timer);
    shape.cancelled = 10 * order->n;
    return shape;
}

static void loop_timers_generate(const input_order *order, const loop_input *in) {
    const double firing_share = 0.1;
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    loop_hold_generate(order, in);
    for (size_t i = 0; i < order->steps; i++)
        in->picks[i] =
            rng_unit(&random) < firing_share ? LOOP_FIRE : rng_below(&random, (uint32_t)order->n);
}

#else

/* Which of two tied timers fires first changes every later key, so no checksum of the keys could
 * serve a strategy with unstable ties. Its any_ties counts its faults instead: a record that fires
 * is not as its timer was set, or a timer turns out to have been passed over. */
LOOP_INLINE void loop_note_firing(loop_tally *tally, const list_record *record) {
    tally->key = record->key;
    tally->id = record->id;
    if (LOOP_CHECKS_ANY_TIES)
        tally->answer.any_ties += loop_payload_damage(record);
    if (LOOP_CHECKS_IN_ORDER)
        loop_note(tally, record);
}

LOOP_DEFINE_READ(loop_fire, STRATEGY(pop_front)(list, record), loop_note_firing)

static bool loop_timers_set_up(loop *state) {
    for (size_t i = 0; i < state->in.n; i++) {
        loop_pulse(state, i);
        if (!loop_set_timer(loop_list(state, 0), &state->tally, (loop_timer *)state->scratch, i,
                            state->in.first_keys[i]))
            return false;
    }
    return true;
}

LOOP_TIMED loop_timers_run(loop *state, size_t steps) {
    module_list *list = loop_list(state, 0);
    const double *delay = state->in.values + state->cursor;
    const uint32_t *pick = state->in.picks + state->cursor;
    loop_timer *timers = (loop_timer *)state->scratch;
    double now = state->now;
    loop_tally tally = loop_begin(state);
    for (const uint32_t *end = pick + steps; pick != end; pick++, delay++) {
        size_t which = *pick;
        if (which == LOOP_FIRE) {
            if (!loop_fire(list, &tally))
                return false;
            which = loop_timer_number(tally.id);
            if (LOOP_CHECKS_ANY_TIES)
                tally.answer.any_ties += which >= state->in.n || tally.id != timers[which].id ||
                                         tally.key != timers[which].key || tally.key < now;
            now = tally.key;
        } else {
            if (LOOP_CHECKS_ANY_TIES)
                tally.answer.any_ties += timers[which].key < now;
            loop_cancel_timer(list, &timers[which]);
        }
        if (!loop_set_timer(list, &tally, timers, which, now + *delay))
            return false;
    }
    state->cursor += steps;
    state->now = now;
    return loop_end(state, &tally);
}

#endif
