#include "workload/generate.h"

#include <math.h>

enum { MOST_QUEUES = 64, SHIFT = 1000 };
static const double BURST_BIAS = 0.75, FIRING_SHARE = 0.1;

/* Each part of an input has a stream of its own, so that none depends on another's length. */
enum { STREAM_SPREAD, STREAM_PREFILL, STREAM_VALUES, STREAM_CHOICES };

static void *take(char **memory, size_t bytes) {
    char *block = *memory;
    *memory += (bytes + 63) / 64 * 64;
    return block;
}

static void age(const input_order *order, loop_input *in, char **memory) {
    rng random = rng_stream(order->seed, STREAM_SPREAD);
    uint16_t *spread = take(memory, 2 * in->n * sizeof *spread);
    in->side_lists = CLAMP((size_t)sqrt((double)in->n), 2, LOOP_MAX_LISTS - 1);
    for (size_t i = 0; i < 2 * in->n; i++)
        spread[i] = (uint16_t)(1 + rng_below(&random, (uint32_t)in->side_lists));
    in->spread = spread;
}

/* The length drifts from n down to 0 and up again, by a biased coin. */
static void swing(rng *random, size_t n, uint8_t *choices, size_t count) {
    bool rising = false;
    for (size_t i = 0, held = n; i < count; i++) {
        bool at_end = held == 0 || held == n;
        rising = at_end ? held == 0 : rising;
        choices[i] = at_end || rng_unit(random) < BURST_BIAS ? rising : !rising;
        held = choices[i] ? held + 1 : held - 1;
    }
}

/* Half the steps move the crowd on to the next queue, and half move any record anywhere. */
static void crowd(rng *random, const loop_input *in, uint8_t *choices, size_t steps) {
    const uint32_t queues = (uint32_t)in->queues;
    g_assert(queues > 0);
    size_t held[MOST_QUEUES] = {0}, moved = 0;
    for (size_t i = 0; i < in->n; i++)
        held[loop_first_queue(in, i)]++;
    for (uint32_t crowded = 0; steps > 0; steps--) {
        uint32_t from, to;
        if (rng_next(random) & 1) {
            do
                from = rng_below(random, queues);
            while (held[from] == 0);
            to = rng_below(random, queues);
        } else {
            while (held[crowded] == 0 || moved >= MAX(in->n / 4, 1))
                crowded = (crowded + 1) % queues, moved = 0;
            from = crowded, to = (crowded + 1) % queues;
            moved++;
        }
        held[from]--, held[to]++;
        *choices++ = (uint8_t)from;
        *choices++ = (uint8_t)to;
    }
}

/* Residual lives of the user's delays. `totals` takes their running sums, scaled to stay finite. */
static void prefill_from_file(const input_order *order, rng *random, double *keys, double *totals) {
    double total = 0;
    bool whole = true;
    for (size_t i = 0; i < order->delay_count; i++) {
        totals[i] = total += order->delays[i] / (double)order->delay_count;
        whole = whole && order->delays[i] == floor(order->delays[i]);
    }
    for (size_t i = 0; i < order->n; i++) {
        double point = total * rng_unit(random);
        size_t low = 0, high = order->delay_count - 1;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (totals[middle] > point)
                high = middle;
            else
                low = middle + 1;
        }
        double left = order->delays[low] * rng_unit(random);
        keys[i] = whole ? ceil(left) : left;
    }
}

/* A shifting list starts as a phase of long delays leaves it, and goes on with short ones. */
static void hold(const input_order *order, loop_input *in, char **memory) {
    const workload *it = order->workload;
    const size_t n = order->n;
    double *keys = take(memory, (n + order->steps) * sizeof *keys), *delays = keys + n;
    rng prefill = rng_stream(order->seed, STREAM_PREFILL);
    rng random = rng_stream(order->seed, STREAM_VALUES);
    in->values = keys;
    if (it->source == SOURCE_DELAYS) {
        prefill_from_file(order, &prefill, keys, take(memory, order->delay_count * sizeof *keys));
        for (size_t i = 0; i < order->steps; i++)
            delays[i] = order->delays[rng_below(&random, (uint32_t)order->delay_count)];
        return;
    }
    for (size_t i = 0; i < n; i++)
        keys[i] = it->delays->residual(&prefill) * (it->shifting ? SHIFT : 1);
    for (size_t i = 0, phase = 0; i < order->steps; i++) {
        delays[i] = it->delays->delay(&random) * (it->shifting && phase >= 2 * n ? SHIFT : 1);
        phase = phase + 1 < 4 * n ? phase + 1 : 0;
    }
}

static void pick(const input_order *order, rng *random, loop_input *in, char **memory) {
    uint32_t *picks = take(memory, order->steps * sizeof *picks);
    for (size_t i = 0; i < order->steps; i++)
        picks[i] = in->kind == LOOP_TIMERS && rng_unit(random) < FIRING_SHARE
                       ? LOOP_FIRE
                       : rng_below(random, (uint32_t)in->n);
    in->picks = picks;
}

size_t input_bytes(const input_order *order) {
    const workload *it = order->workload;
    size_t bytes = 256 + (it->aged ? 2 * order->n * sizeof(uint16_t) : 0);
    if (it->kind == LOOP_BURST || it->kind == LOOP_LIFO || it->kind == LOOP_QUEUES)
        bytes += 2 * order->steps;
    if (it->kind == LOOP_INDEX || it->kind == LOOP_TIMERS)
        bytes += order->steps * sizeof(uint32_t);
    if (it->kind == LOOP_UP_DOWN || it->kind == LOOP_HOLD || it->kind == LOOP_TIMERS)
        bytes += (order->n + order->steps + order->delay_count) * sizeof(double);
    return bytes;
}

loop_input input_generate(const input_order *order, void *memory) {
    char *room = memory;
    loop_input in = {.kind = order->workload->kind, .n = order->n, .queues = 1};
    rng random = rng_stream(order->seed, STREAM_CHOICES);
    if (order->workload->aged)
        age(order, &in, &room);
    if (in.kind == LOOP_HOLD || in.kind == LOOP_TIMERS)
        hold(order, &in, &room);
    if (in.kind == LOOP_INDEX || in.kind == LOOP_TIMERS)
        pick(order, &random, &in, &room);
    if (in.kind == LOOP_BURST || in.kind == LOOP_LIFO) {
        in.choices = (uint8_t *)room;
        swing(&random, in.n, (uint8_t *)room, 2 * order->steps);
    } else if (in.kind == LOOP_QUEUES) {
        in.queues = MIN(in.n, MOST_QUEUES);
        in.choices = (uint8_t *)room;
        crowd(&random, &in, (uint8_t *)room, order->steps);
    } else if (in.kind == LOOP_UP_DOWN) {
        double *keys = take(&room, (in.n + order->steps) * sizeof *keys);
        for (size_t i = 0; i < in.n + order->steps; i++)
            keys[i] = rng_unit(&random);
        in.values = keys;
    }
    return in;
}
