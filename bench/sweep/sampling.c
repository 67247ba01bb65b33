#include "sweep/sampling.h"

#include <math.h>
#include <stdlib.h>

#include "sweep/limits.h"

/* The sample of a class's fastest lasts this long at a precision of 2%, and up to twice as long at
 * a finer one. A shorter sample would be mostly the start and end of its process. */
static const double SAMPLE_NS = 1e6, SAMPLE_PRECISION = 0.02;
enum { MOST_STEPS = 1 << 20 };

/* The warm-up is lengthened until it has a quarter as many steps as are timed. */
enum { WARM_UP_DIVISOR = 4 };

/* A class ends only at a gap that noise in a probe is unlikely to make, and only once it spans a
 * factor of two. */
static const double CLASS_GAP = 1.5, CLASS_SPAN = 2;

/* A class that is this many times as slow as the fastest takes that much less of the long span. */
enum { SPAN_DIVISOR = 4 };

/* The yardstick has no probe, and is about this many times as slow as the fastest. */
static const double YARDSTICK_SLOWNESS = 3;

static int faster_first(const void *a, const void *b) {
    const double x = ((const sample *)a)->ns, y = ((const sample *)b)->ns;
    return (x > y) - (x < y);
}

/* The class of a probe that took `ns`, which for 0 is the fastest class. A contender that has
 * failed since its probe still counts, so that no sample changes its length. */
static speed_class class_at(const run_case *a_case, double ns) {
    g_autofree sample *probes = g_new(sample, a_case->result_count + 1);
    size_t count = 0;
    for (size_t i = 0; i <= a_case->result_count; i++) {
        const run_result *result = i < a_case->result_count ? &a_case->results[i] : &a_case->twin;
        if (result->probe.steps > 0)
            probes[count++] = result->probe;
    }
    g_assert(count > 0);
    qsort(probes, count, sizeof *probes, faster_first);
    speed_class found = {probes[0], probes[0]};
    for (const sample *next = probes + 1; next < probes + count; next++) {
        if (next->ns > CLASS_GAP * found.slowest.ns && next->ns > CLASS_SPAN * found.fastest.ns) {
            if (next->ns > ns)
                break;
            found.fastest = *next;
        }
        found.slowest = *next;
    }
    return found;
}

speed_class speed_class_of(const run_case *a_case, const run_result *result) {
    return class_at(a_case, result->probe.ns);
}

/* The steps, in whole units, that take a list with this `ns` as long as a sample should last. */
static size_t lasting_units(double ns, size_t unit, const run_settings *settings) {
    const double finer = CLAMP(SAMPLE_PRECISION / settings->precision, 1, 2);
    return (size_t)round(MIN(SAMPLE_NS * finer / ns, MOST_STEPS) / (double)unit);
}

sample_length sample_length_of(const run_case *a_case, const run_result *result,
                               const run_settings *settings) {
    const workload *which = case_workload(a_case);
    const size_t unit = workload_unit(which, a_case->size);
    if (!workload_repeats(which))
        return (sample_length){0, unit};
    const double least_ns = class_at(a_case, 0).fastest.ns;
    if (result == &a_case->yardstick) /* it never rebuilds, so it needs no long span */
        return (sample_length){
            0, unit * MAX(1, lasting_units(YARDSTICK_SLOWNESS * least_ns, unit, settings))};
    const speed_class speed = speed_class_of(a_case, result); /* for the empty loop, the fastest */
    const size_t lasting = lasting_units(speed.fastest.ns, unit, settings);
    size_t span = workload_long_span(which, a_case->size) / unit;
    for (size_t reach = SPAN_DIVISOR; span > 0 && speed.fastest.ns > (double)reach * least_ns;
         reach *= SPAN_DIVISOR)
        span /= SPAN_DIVISOR;
    /* Half the budget is left for the set-up and the warm-up. */
    const double affordable =
        case_budget(a_case, settings) / 2 / (speed.slowest.ns * 1e-9 * (double)unit);
    const size_t units = MAX(1, (size_t)MIN((double)MAX(lasting, span), affordable));
    const size_t warm_units = units / WARM_UP_DIVISOR;
    const size_t own_warm_units = workload_warm_up(which, a_case->size) / unit;
    return (sample_length){unit * (warm_units - MIN(warm_units, own_warm_units)), unit * units};
}
