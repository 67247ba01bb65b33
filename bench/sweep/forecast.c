#include "sweep/forecast.h"

#include <math.h>

#include "measure/callgrind.h"
#include "sweep/limits.h"
#include "sweep/sampling.h"
#include "sweep/schedule.h"
#include "workload/generate.h"

/* Guesses, for the time left and for nothing else. A measure takes about three samples, and the
 * input, the oracle and the controls about four of the fastest contender's in each round. */
static const double PROCESS_SECONDS = 0.002, STEP_SECONDS = 4e-8, SLOW_SHARE = 0.1;
static const double SAMPLES_IN_A_MEASURE = 3, SAMPLES_BESIDE_A_ROUND = 4;

/* A sample of this many steps holds more than the caches do, and its steps wait for memory. */
static const double UNCACHED_STEPS = 1 << 20, UNCACHED_STEP_SECONDS = 2e-7;

/* No strategy is faster, and making the input costs more. */
static const double LEAST_STEP_SECONDS = 4e-10;

/* The cost of a step may grow this much from one size to the next through caches alone. */
static const double CACHE_GROWTH = 2;

/* Probes are noisy, so a cost worked out from them may be this many times too high. */
static const double PROBE_ERROR = 2;

const run_case *smaller_case(const run *planned, guint index) {
    const run_case *a_case = planned->cases->pdata[index];
    const run_case *before = index > 0 ? planned->cases->pdata[index - 1] : NULL;
    return before && case_keys_share_series(case_key_of(before), case_key_of(a_case)) ? before
                                                                                      : NULL;
}

/* The steps of the shortest sample, with those of the warm-up. A set-up that fills many lists of
 * the case's size outweighs them, and then counts instead. */
static double all_steps(const run_case *a_case) {
    const workload *which = case_workload(a_case);
    const size_t steps = workload_warm_up(which, a_case->size) + workload_unit(which, a_case->size);
    return (double)MAX(steps,
                       input_shape_of(&(input_order){which, a_case->size, steps, 0}).additions);
}

double forecast_sample_seconds(const run *planned, guint index, size_t which) {
    const run_case *a_case = planned->cases->pdata[index], *last = smaller_case(planned, index);
    const double at_best = all_steps(a_case) * LEAST_STEP_SECONDS;
    if (!last)
        return at_best;
    const run_result *known = &last->results[which];
    if (known->status == STATUS_OVER_BUDGET)
        return known->over_budget_by * case_budget(last, &planned->settings) * all_steps(a_case) /
               all_steps(last);
    if (!known->probe.steps)
        return at_best;
    /* If steps got much dearer with the last rise in size, they go on so, at most in proportion. */
    const run_case *first = smaller_case(planned, index - 1);
    double power = 0;
    if (first && first->results[which].probe.steps && last->size >= 2 * first->size) {
        double growth = known->probe.ns / first->results[which].probe.ns;
        if (growth > CACHE_GROWTH && a_case->size <= 16 * last->size)
            power = MIN(1, log(growth) / log((double)last->size / (double)first->size));
    }
    return known->probe.ns * 1e-9 * pow((double)a_case->size / (double)last->size, power) *
           all_steps(a_case) / PROBE_ERROR;
}

/* The cost of one of the result's samples. */
static double sample_seconds(const run_case *a_case, const run_result *result,
                             const run_settings *settings) {
    if (result->probe.steps) {
        const sample_length length = sample_length_of(a_case, result, settings);
        const double more_steps =
            (double)(length.untimed + length.timed) - (double)result->probe.steps;
        return MAX(result->probe.seconds + more_steps * result->probe.ns * 1e-9, PROCESS_SECONDS);
    }
    const double budget = case_budget(a_case, settings), steps = all_steps(a_case);
    const double quadratic = steps * (double)a_case->size * 1e-9;
    const double step = steps >= UNCACHED_STEPS ? UNCACHED_STEP_SECONDS : STEP_SECONDS;
    return PROCESS_SECONDS +
           MIN(budget, steps * step + (quadratic < budget ? SLOW_SHARE * quadratic : 0));
}

static double case_seconds(const run_case *a_case, const run_settings *settings) {
    double seconds = 0, cheapest = INFINITY, most_rounds = 0;
    FOR_EACH_RESULT (result, a_case) {
        if (result->status > STATUS_OK || !case_suits(a_case, result->contender))
            continue;
        const double cost = sample_seconds(a_case, result, settings);
        const run_result alike = {.probe.seconds = cost};
        const double rounds =
            MAX(0, (double)schedule_first_rounds(&alike, settings) - result->samples->len);
        double samples = rounds + !result->probe.steps;
        for (measure_kind kind = 0; kind < MEASURE_KINDS; kind++)
            if (settings_want(settings, kind) && !result->measured[kind] &&
                !case_workload(a_case)->program)
                samples += kind == MEASURE_explain ? CALLGRIND_SLOWDOWN : SAMPLES_IN_A_MEASURE;
        seconds += cost * samples;
        cheapest = MIN(cheapest, cost), most_rounds = MAX(most_rounds, rounds);
    }
    return seconds + (most_rounds > 0 ? most_rounds * SAMPLES_BESIDE_A_ROUND * cheapest : 0);
}

double forecast_least_seconds(const run *planned) {
    double seconds = 0;
    FOR_EACH (const run_case, a_case, planned->cases)
        seconds += case_seconds(a_case, &planned->settings);
    return seconds;
}

double forecast_narrowing_seconds(const run_settings *settings, double left, double spoken_for) {
    return settings->finish_by > 0 ? CLAMP(settings->finish_by - spoken_for, 0, left) : left;
}
