/* Statistics: pure functions from samples to values. docs/verdicts.md gives the reasons. */
#ifndef LISTBENCH_STATS_H
#define LISTBENCH_STATS_H

#include <stdbool.h>
#include <stddef.h>

/* What is not known is NaN. */
typedef struct {
    double mid, low, high;
} interval;

typedef enum {
    VERDICT_NONE,
    VERDICT_BEST,
    VERDICT_SLOWER,
    VERDICT_TIE,
    VERDICT_UNRESOLVED,
} verdict;

extern const char *const VERDICT_NAMES[]; /* "" for VERDICT_NONE */

#define STATS_ERROR_RATE 0.05 /* shared between the comparisons of one case */
#define STATS_SLOWER 1.02     /* slower: the whole interval is above this */
#define STATS_TIE 0.05        /* tie: the whole interval is within this of 1 */
#define STATS_FAR_SLOWER 3.0  /* so slow, in every round, that few rounds will do */
enum { STATS_FEW_ROUNDS = 6 };

/* Sorts the values and returns the one at `share` (0 to 1) of the way, interpolated. */
double stats_quantile(double *values, size_t count, double share);

/* How many values stats_median needs to keep to an error rate. */
size_t stats_rounds_needed(double error_rate);

/* Sorts the values and returns their median. The chance that the interval ever misses the true
 * median is at most `error_rate`, however often one looks and whenever one stops. With too few
 * values for that, but STATS_FEW_ROUNDS or more, the interval is their range. */
interval stats_median(double *values, size_t count, double error_rate);

/* The median of a[i] / b[i], taken over their logarithms. */
interval stats_ratio(const double *a, const double *b, size_t count, double error_rate);

/* The verdict on a ratio to the best that came from `rounds` rounds. */
verdict stats_verdict(interval ratio, size_t rounds, double error_rate);

/* Half an interval's width, as a share of its middle. NaN if there is no interval. */
double stats_precision(interval it);

#endif
