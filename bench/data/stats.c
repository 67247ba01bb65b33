#include "data/stats.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

const char *const VERDICT_NAMES[] = {"", "best", "slower", "tie", "unresolved"};

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double stats_quantile(double *values, size_t count, double share) {
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, ascending);
    double position = share * (double)(count - 1);
    size_t below = (size_t)position, above = MIN(below + 1, count - 1);
    return values[below] + (position - (double)below) * (values[above] - values[below]);
}

/* Whether it is unlikely that only `below` of `count` values fall below their true median.
 *
 * This is a sign test that may be repeated after every value (Robbins 1970). It weighs a coin of
 * any bias, all biases alike, against a fair one. For a fair coin those odds are a martingale,
 * so the chance that they ever reach 1 / error_rate is at most error_rate. */
static bool unlikely(size_t below, size_t count, double error_rate) {
    double k = (double)below, n = (double)count;
    double log_odds = n * G_LN2 + lgamma(k + 1) + lgamma(n - k + 1) - lgamma(n + 2);
    return log_odds >= -log(error_rate);
}

size_t stats_rounds_needed(double error_rate) {
    size_t count = 1;
    while (!unlikely(0, count, error_rate))
        count++;
    return count;
}

interval stats_median(double *values, size_t count, double error_rate) {
    interval result = {stats_quantile(values, count, 0.5), NAN, NAN};
    if (count < STATS_FEW_ROUNDS)
        return result;
    size_t outside = 0; /* how many values are left out at each end */
    while (outside + 1 < count / 2 && unlikely(outside + 1, count, error_rate))
        outside++;
    result.low = values[outside];
    result.high = values[count - 1 - outside];
    return result;
}

interval stats_ratio(const double *a, const double *b, size_t count, double error_rate) {
    g_autofree double *logs = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(a[i] / b[i]);
    interval median = stats_median(logs, count, error_rate);
    return (interval){exp(median.mid), exp(median.low), exp(median.high)};
}

verdict stats_verdict(interval ratio, size_t rounds, double error_rate) {
    if (rounds < stats_rounds_needed(error_rate))
        return ratio.low > STATS_FAR_SLOWER ? VERDICT_SLOWER : VERDICT_UNRESOLVED;
    if (ratio.low > STATS_SLOWER)
        return VERDICT_SLOWER;
    if (ratio.low >= 1 - STATS_TIE && ratio.high <= 1 + STATS_TIE)
        return VERDICT_TIE;
    return VERDICT_UNRESOLVED;
}

double stats_precision(interval it) {
    return (it.high - it.low) / 2 / it.mid;
}
