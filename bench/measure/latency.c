/* The times of single steps. Each replay takes the same steps from the same state. What the
 * operating system adds falls on other steps each time, so a step's least time is its own. */
#include <math.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "measure/measure.h"
#include "worker/watch.h"

/* Enough steps for a 99.9th percentile, where they take no longer than this. */
enum { WANTED_STEPS = 1 << 14 };
static const double WANTED_STEPS_NS = 2e7;

enum { REPLAYS = 5, SLOW_REPLAYS = 3, CLOCK_READINGS = 101 };
static const double SLOW_SECONDS = 0.02; /* for one replay */

/* Shared with the children: each step's least time so far, and then those of the clock alone. */
static float *least_ns;

static bool plan(const measure_subject *subject, task *asked) {
    const workload *which = subject->workload;
    const size_t unit = workload_unit(which, subject->n);
    const size_t wanted = workload_repeats(which) ? WANTED_STEPS / unit * unit : 0;
    const size_t most = MAX(wanted, workload_long_span(which, subject->n));
    const bool cheap = subject->probe.ns * (double)most < WANTED_STEPS_NS;
    asked->steps = cheap ? most : MIN(subject->units * unit, most);
    const double seconds = MAX(subject->probe.seconds, (double)asked->steps * 5e-8);
    asked->replays = seconds < SLOW_SECONDS ? REPLAYS : SLOW_REPLAYS;
    return !which->whole_lists;
}

static void keep_least(float *least, int64_t ns) {
    *least = MIN(*least, (float)ns);
}

/* What reading the clock costs, or its tick if that is longer. */
static int64_t least_time_shown(void) {
    const int64_t before = clock_ns(CLOCK_MONOTONIC);
    int64_t after = clock_ns(CLOCK_MONOTONIC);
    while (after == before)
        after = clock_ns(CLOCK_MONOTONIC);
    return after - before;
}

static void take(const child_job *job, runner *running, double *metrics) {
    (void)metrics; /* they follow from all replays together */
    const size_t steps = job->task->steps;
    for (size_t i = 0; i < CLOCK_READINGS; i++) {
        keep_least(&least_ns[steps + i], least_time_shown());
    }
    runner_set_up(running);
    runner_warm_up(running);
    for (size_t i = 0; i < steps; i++) {
        runner_fetch_input(running);
        (void)*(const volatile float *)&least_ns[i];
        int64_t before = clock_ns(CLOCK_MONOTONIC);
        runner_step(running);
        keep_least(&least_ns[i], clock_ns(CLOCK_MONOTONIC) - before);
        runner_check(running);
        if (i % LOOPS_PULSE == 0)
            child_pulse();
    }
}

/* The value of rank `rank` (from 0), by selection in place: qsort would allocate. */
static float ranked(float *values, size_t count, size_t rank) {
    size_t low = 0, high = count;
    for (;;) {
        const float pivot = values[rank];
        size_t less = low, more = high;
        for (size_t i = low; i < more;) {
            float value = values[i];
            size_t other = value < pivot ? less++ : value > pivot ? --more : i;
            values[i] = values[other];
            values[other] = value;
            i += value <= pivot;
        }
        if (rank >= less && rank < more)
            return pivot;
        low = rank < less ? low : more;
        high = rank < less ? less : high;
    }
}

static double percentile(float *values, size_t count, double share) {
    return ranked(values, count, (size_t)ceil(share * (double)count) - 1);
}

static void serve(child_job *job) {
    const size_t steps = job->task->steps, count = steps + CLOCK_READINGS;
    task_outcome *outcome = &job->shared->outcome;
    if (!(least_ns = worker_memory(count * sizeof *least_ns, MAP_SHARED))) {
        *outcome = NO_MEMORY_FOR_INPUT;
        return;
    }
    for (size_t i = 0; i < count; i++)
        least_ns[i] = INFINITY;
    unsigned replays = 0;
    do
        watch_child(job);
    while (outcome->status == STATUS_OK && ++replays < job->task->replays);
    if (outcome->status == STATUS_OK) {
        outcome->metrics[METRIC_P50] = percentile(least_ns, steps, 0.5);
        outcome->metrics[METRIC_P99] = percentile(least_ns, steps, 0.99);
        outcome->metrics[METRIC_P999] = percentile(least_ns, steps, 0.999);
        outcome->metrics[METRIC_MAX] = percentile(least_ns, steps, 1);
        outcome->metrics[METRIC_CLOCK] = percentile(least_ns + steps, CLOCK_READINGS, 0.5);
    }
    munmap(least_ns, count * sizeof *least_ns);
}

const measure measure_latency = {MODULE_FOR_TIMING, .timed = true, .plan = plan, .serve = serve,
                                 .take = take};
